"""The facts that bear on a goal: hypotheses in normal form, their instances, and facts about its atoms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice

from pacproof.kernel.certificate import Rejected
from pacproof.logic.roles import Role
from pacproof.logic.signature import CONNECTIVES
from pacproof.logic.term import BINDERS, ONE, TRUE, E, Term, all_of, eq
from pacproof.logic.traversal import conjuncts, substitute, subterms, variables
from pacproof.logic.types import NUMBERS, IllTyped
from pacproof.prover import facts
from pacproof.prover.facts import Fact
from pacproof.prover.rewrite.atoms import (
    is_foreign,
    is_polynomial_step,
    outside_binders,
    polynomial,
    unknowns_in,
)
from pacproof.prover.rewrite.equations import forwards
from pacproof.prover.rewrite.matching import ANY_APPLICATION, Binding, Matcher, by_head, head
from pacproof.prover.rewrite.rules import Rule, rules_of
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope

_MOST_INSTANCES = 12
_MOST_FACTS = 80
_LONG = 24


@dataclass
class Hypotheses:
    ground: list[Fact] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)


def hypotheses(scope: Scope) -> Hypotheses:
    """Each as given and in normal form. Simple ones go first, as the others' normal forms may need them."""
    if "hypotheses" not in scope.memory:
        outer = hypotheses(scope.parent) if scope.parent else Hypotheses()
        known = scope.memory["hypotheses"] = Hypotheses(list(outer.ground), list(outer.rules))
        try:
            _digest(scope, known)
        except BaseException:
            del scope.memory["hypotheses"]
            raise
    found: Hypotheses = scope.memory["hypotheses"]
    return found


def is_long(formula: Term) -> bool:
    """Whether its normal form costs much to find, as that of an earlier step of a proof may."""
    binders = sum(part.op in BINDERS and part.op != "forall" for part in subterms(formula))
    return binders > 0 and formula.size > _LONG


def _digest(scope: Scope, known: Hypotheses) -> None:
    for fact in () if scope.parent else scope.search.cited:
        known.rules += rules_of(fact, cited=True)
    defers_long = scope.search.defers_long and scope.parent is None
    own = [fact for fact in scope.own if not (defers_long and is_long(fact.formula))]
    for fact in own:
        _enter(scope, known, fact)
    own = [fact for fact in own if not _says_nothing(scope, fact.formula)]
    for fact in sorted(own, key=lambda fact: (fact.formula.nesting, fact.formula.size)):
        if step := _without_itself(scope, fact):
            for part in facts.parts(forwards(fact, step)):
                scope.proved.setdefault(part.formula, part)
                _enter(scope, known, part)
    scope.failed.clear()
    for key in [key for key in scope.memory if isinstance(key, tuple) and key[0] in ("scope", "about")]:
        del scope.memory[key]  # those saw only some of the hypotheses


def _without_itself(scope: Scope, fact: Fact) -> Fact | None:
    step = scope.normal(fact.formula, tidy=False)
    return None if step is None or step.formula.args[1] is TRUE else step


def _enter(scope: Scope, known: Hypotheses, fact: Fact) -> None:
    if fact.formula.op in ("forall", "implies"):
        known.rules += (rule for rule in rules_of(fact) if not _says_nothing(scope, rule.conclusion))
    if fact.formula.op != "forall" and fact not in known.ground and not _says_nothing(scope, fact.formula):
        known.ground.append(fact)


def _says_nothing(scope: Scope, formula: Term) -> bool:
    """Such as that a power of a positive number has a value, which would match any arithmetic."""
    if formula.op == "==" and formula.args[0].op == "Pr" and formula.args[1] is ONE:
        events = conjuncts(formula.args[0].args[0])
        is_granted = scope.search.expectations_exist
        return all((is_granted and p.op == "integrable") or _says_nothing(scope, p) for p in events)
    if formula.op == "==":
        return formula.args[0] is formula.args[1]
    first = formula.args[0] if formula.op == "or" and formula.args else None
    if first is None or first.op != ">":
        return False
    return first is (E > 0) or bool(scope.recall(first) or scope.recall(first.args[1] < first.args[0]))


def gather(scope: Scope, goal: Term, effort: int, written: Term | None = None) -> list[Fact]:
    """Facts in normal form that share atoms with the goal, or with such facts. It was `written` so."""
    key = "about", goal, min(effort, FULL), written
    return scope.remember(key, lambda: _gather(scope, goal, effort, goal if written is None else written), [])


def _gather(scope: Scope, goal: Term, effort: int, written: Term) -> list[Fact]:
    known = hypotheses(scope)
    chosen: dict[Term, Fact] = {}
    atoms: dict[Term, None] = {}
    recent, candidates = [goal], list(known.ground)
    for turn in range(4):
        scope.search.attempt.tick(30 + 8 * len(candidates) + 25 * len(known.rules))
        new = [atom for formula in recent for atom in _atoms(formula) if atom not in atoms]
        atoms |= dict.fromkeys(new)
        if turn <= min(effort, FULL) - (effort >= FULL) and new:
            targets = [goal, written, *(atom for atom in atoms if atom.args)]
            candidates += [f for rule in list(known.rules) for f in instances(scope, rule, targets, effort)]
        about = [fact for atom in new for fact in facts_about(scope, atom)] if turn < 3 else []
        connected = [fact for fact in candidates if _bears_on(fact.formula, atoms)]
        recent = []
        for fact in (*about, *connected):
            if fact.formula not in chosen and len(chosen) < _MOST_FACTS:
                chosen[fact.formula] = fact
                recent.append(fact.formula)
    squares = filter(None, map(_square_of_two_valued, chosen.values()))
    return [*chosen.values(), *squares, *_congruences(list(atoms), list(chosen))]


def two_values(formula: Term) -> tuple[Term, Term, Term] | None:
    """From `y == u or y == v` for two numerals: y, u and v."""
    options = formula.args if formula.op == "or" else ()
    if len(options) != 2 or any(option.op != "==" or option.args[1].op != "num" for option in options):
        return None
    (y, u), (other, v) = (option.args for option in options)
    return (y, u, v) if y is other and u is not v else None


def _square_of_two_valued(either: Fact) -> Fact | None:
    """The square of a sign is 1, and that of a bit is the bit."""
    if (found := two_values(either.formula)) is None:
        return None
    y, u, v = found
    line = polynomial((u + v) * y - u * v).term
    return facts.hence(eq(y**2, line), either, theory="real", opaque=[y] * bool(y.args))


def _atoms(formula: Term) -> list[Term]:
    """Its unknowns, and those in the arguments of unknown functions."""
    found = list(unknowns_in(formula))
    for atom in found:
        args = atom.args[2:] if atom.op in BINDERS else atom.args[atom.op == "app" :]
        found += [inner for arg in args for inner in unknowns_in(arg) if inner not in found]
    return found


def _bears_on(formula: Term, atoms: dict[Term, None]) -> bool:
    own = unknowns_in(formula)
    return not own or not atoms or any(atom in atoms for atom in own)


def facts_about(scope: Scope, atom: Term) -> list[Fact]:
    finders = scope.search.theory.facts.get(atom.op)
    if not finders:
        return []
    home = scope.home(atom)

    def find() -> list[Fact]:
        found = [fact for finder in finders for fact in finder(home, atom) if fact]
        return [part for fact in found for part in facts.parts(fact)]

    return home.remember(("facts", atom), find, [])


def _congruences(atoms: list[Term], formulas: list[Term]) -> Iterator[Fact]:
    """Equal arguments give equal values, for the arguments that some fact speaks of."""
    spoken = {atom for formula in formulas for atom in unknowns_in(formula)}
    pairs = ((a, b) for a, b in combinations(atoms, 2) if _are_akin(a, b))
    for a, b in islice(pairs, 20):
        differing = [(x, y) for x, y in zip(a.args, b.args, strict=True) if x is not y]
        if any(atom in spoken for pair in differing for side in pair for atom in unknowns_in(side)):
            try:
                equations = [eq(x, y) for x, y in differing]
                same = facts.congruence(a, map(facts.assume, equations))
            except (IllTyped, Rejected):
                continue
            if same.formula.args[1] is b:
                yield facts.discharge(same, all_of(*equations))


def _are_akin(a: Term, b: Term) -> bool:
    if a.op != b.op or len(a.args) != len(b.args) or not a.args or a.op in ("indicator", "if"):
        return False
    return a.args[:2] == b.args[:2] if a.op in BINDERS else a.name == b.name


def instances(scope: Scope, rule: Rule, targets: Sequence[Term], effort: int) -> list[Fact]:
    """The rule's conclusion, in normal form, wherever it speaks of parts of the targets."""
    is_heavy = any(part.op in BINDERS for part in outside_binders(rule.conclusion) if part.sort != "bool")
    if (is_heavy or rule.free) and not any(target.nesting for target in targets) and effort < FULL:
        return []
    # A condition may need a proof of its own, but must not start the same search again.
    allowed = FULL + 1 if rule.free and effort >= FULL else SIDE if effort > SIDE else EVIDENT
    found = []
    for binding in bindings(scope, rule, targets):
        values = tuple(binding[x] for x in rule.unknowns)
        home = scope.home(all_of(rule.fact.formula, *(eq(value, value) for value in values)))
        home = scope if rule.fact.formula not in _formulas(home) and not rule.free else home
        key = "instance", rule.fact, rule.path, values
        if not home.memory.get(key) and home.memory.get((*key, "tried"), -1) < allowed:
            home.memory[*key, "tried"] = allowed
            try:
                home.memory[key] = _instance(home, rule, binding, allowed)
            except BaseException:
                del home.memory[*key, "tried"]
                raise
        found += home.memory.get(key, [])
    return found


def _formulas(scope: Scope) -> set[Term]:
    return {rule.fact.formula for rule in hypotheses(scope).rules}


def _instance(scope: Scope, rule: Rule, binding: Binding, effort: int) -> list[Fact]:
    scope.search.attempt.tick(200)
    try:
        fact = rule.at(scope, binding, effort)
    except (IllTyped, Rejected):
        return []
    if fact is None:
        return []
    return facts.parts(forwards(fact, scope.normal(fact.formula, tidy=False)))


def _triggers(formulas: Sequence[Term], matcher: Matcher) -> list[Term]:
    """The parts with unknowns in them that are worth looking for, those that fix the most first."""
    found = [
        part
        for part in subterms(*formulas)
        if part.args and matcher.open_in(part, {}) and part.op not in CONNECTIVES
        if not is_polynomial_step(part) or part.op == "pow"
    ]
    named = {x for part in found if is_foreign(part) for x in matcher.open_in(part, {})}
    # Arithmetic matches too much, and is a last resort.
    found = [p for p in found if is_foreign(p) or not named.issuperset(matcher.open_in(p, {}))]
    return sorted(found, key=lambda part: -len(matcher.open_in(part, {})))


def bindings(scope: Scope, rule: Rule, targets: Sequence[Term]) -> list[Binding]:
    if not rule.unknowns:
        return [{}] if not rule.conclusion.free or any(rule.conclusion.free & t.free for t in targets) else []
    for choose in scope.search.theory.values:
        if (chosen := choose(scope, rule, targets)) is not None:
            return chosen
    matcher = Matcher(rule.unknowns, tolerant=True, generic=bool(rule.free))
    root = scope.search.attempt
    triggers = _triggers([rule.conclusion], matcher)
    index = by_head(*targets)

    def extended(binding: Binding, trigger: Term, among: dict[tuple[str, str], list[Term]]) -> list[Binding]:
        flexible = trigger.op == "app" and trigger.args[0] in rule.unknowns
        options = among.get(ANY_APPLICATION if flexible else head(trigger), [])
        root.tick(5 * len(options))
        found = (b for term in options for b in islice(matcher.match(trigger, term, binding), 3))
        return [b for b in found if len(b) > len(binding)]

    found: dict[tuple[Term, ...], Binding] = {}
    if not rule.free and any(rule.conclusion.free & target.free for target in targets):
        for binding in _untriggered(rule, triggers, targets):
            for whole in _completed(scope, rule, matcher, binding, targets):
                found.setdefault(tuple(whole[x] for x in rule.unknowns), whole)
    for first in triggers:
        if found and rule.free:
            break
        current = extended({}, first, index)
        for trigger in triggers:
            current = [
                more
                for binding in current[:_MOST_INSTANCES]
                for more in (matcher.open_in(trigger, binding) and extended(binding, trigger, index))
                or [binding]
            ]
        for binding in current:
            for whole in _completed(scope, rule, matcher, binding, targets):
                found.setdefault(tuple(whole[x] for x in rule.unknowns), whole)
    return list(found.values())[:_MOST_INSTANCES]


def _untriggered(rule: Rule, triggers: Sequence[Term], targets: Sequence[Term]) -> list[Binding]:
    """A conclusion may mention none of its variables. One that holds for any number, as a bound with a free
    parameter does, is tried at the letters that are new in a goal about the same things.
    """
    own = [x for x in rule.unknowns if rule.conclusion.mentions(x)]
    if not own:
        return [{}]
    is_parameter = len(own) == 1 and own[0].sort == "real" and not any(map(is_foreign, triggers))
    fixed = rule.conclusion.free - own[0].free
    if not is_parameter or not fixed or not fixed <= targets[0].free:
        return []
    new = [x for x in variables(targets[0]) if x.sort in NUMBERS and not rule.conclusion.mentions(x)]
    return [{own[0]: x} for x in new[:2]]


def _completed(
    scope: Scope, rule: Rule, matcher: Matcher, binding: Binding, targets: Sequence[Term]
) -> Iterator[Binding]:
    """The unknowns that the conclusion left open, from the conditions, or else from the goal's variables."""
    missing = [x for x in rule.unknowns if x not in binding]
    if not missing:
        yield binding
        return
    for condition in rule.conditions:
        if matcher.open_in(condition, binding):
            known = hypotheses(scope)
            formulas = (*(fact.formula for fact in known.ground), *(r.fact.formula for r in known.rules))
            options = [
                b for f in formulas if f.op == condition.op for b in matcher.match(condition, f, binding)
            ]
            if condition.op == "==" and condition.args[1] in missing and not rule.free:
                value = substitute(condition.args[0], binding)
                options += [] if matcher.open_in(value, {}) else [{**binding, condition.args[1]: value}]
            if options := [option for option in options if len(option) > len(binding)]:
                for option in options[:3]:
                    yield from _completed(scope, rule, matcher, option, targets)
                return
    x = missing[0]
    if x.sort not in NUMBERS or not rule.conclusion.mentions(x):
        for value in [v for v in variables(*targets) if v.sort == x.sort and v.role is not Role.BOUND][:2]:
            yield from _completed(scope, rule, matcher, {**binding, x: value}, targets)
