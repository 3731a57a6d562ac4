"""A step that is arithmetic in the terms as they are written, given the evident facts about those terms.

Nothing is brought to a normal form here, so the cost does not grow with what the terms have inside them.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from pacproof.kernel.certificate import Rejected
from pacproof.logic.build import expectation, indicator, lam, range_
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import ONE, OO, TRUE, ZERO, Term, all_of, any_of, eq, total
from pacproof.logic.traversal import at, fresh
from pacproof.logic.types import IllTyped
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.quantifiers.alike import tidying
from pacproof.prover.quantifiers.instances import General, from_fact
from pacproof.prover.quantifiers.meanings import meanings
from pacproof.prover.quantifiers.monotone import Prove
from pacproof.prover.rewrite.atoms import foreign_in, is_foreign, outside_binders, polynomial, unknowns_in
from pacproof.prover.rewrite.equations import backwards, follows, forwards, result, rewritten
from pacproof.prover.rewrite.matching import Matcher
from pacproof.prover.rewrite.scalars import by_scalar_prover, by_solver
from pacproof.prover.rewrite.scope import Scope, function_of

_MOST_INSTANCES = 16
_ROUNDS = 2


def by_arithmetic(scope: Scope, goal: Term, known: Sequence[Fact], effort: int = 0) -> Fact | None:
    """With no effort it is left to Z3, and with more the scalar prover may reason about exp and ln."""
    step = _tidied(scope, goal)
    goal = result(goal, step)
    key = "at hand", goal, *(fact.formula for fact in known)
    near = scope.remember(key, lambda: _facts(scope, goal, known))
    fact = by_scalar_prover(scope, goal, near, effort) if effort else by_solver(scope, goal, near)
    if fact is None and not effort and _is_nonlinear(goal, *(fact.formula for fact in near)):
        fact = by_solver(scope, goal, near, "real")
    return fact and backwards(step, fact)


def _tidied(scope: Scope, formula: Term) -> Fact | None:
    """The formula equals itself with the arithmetic inside its atoms written in one way."""
    steps = {
        atom: scope.home(atom).remember(("tidy", atom), partial(tidying, atom))
        for atom in foreign_in(formula)
    }
    return rewritten(formula, {atom: step for atom, step in steps.items() if step})


def surely(scope: Scope, goal: Term, prove: Prove) -> Fact | None:
    """An event that always holds has probability 1."""
    chance = goal.args[0]
    (x, _, event), D = scope.opened(chance), chance.args[2]
    if (shown := prove(scope.assuming(TRUE, x), event)) is None:
        return None
    always = facts.generalize(follows(eq(indicator(event), ONE), shown, hiding=[event]), x)
    same = lemma("same_values", expectation(indicator(event), x, D), expectation(ONE, x, D))
    return hence(goal, same, always, lemma("E_constant", ONE, D), lemma("Pr_means", function_of(chance), D))


def _is_nonlinear(*formulas: Term) -> bool:
    return formulas[0].op in RELATIONS and any(
        part.op in ("mul", "div", "pow") and sum(arg.op != "num" for arg in part.args) > (part.op == "mul")
        for part in outside_binders(*formulas)
    )


def _facts(scope: Scope, goal: Term, known: Sequence[Fact]) -> list[Fact]:
    def tidy(found: Iterable[Fact]) -> list[Fact]:
        return [
            forwards(fact, _tidied(scope, fact.formula)) for fact in found if _is_arithmetic(fact.formula)
        ]

    known = [part for fact in known for part in facts.parts(fact)]
    ground = [fact for fact in known if fact.formula.op != "forall"]
    ground += _in_ranges(goal, *(fact.formula for fact in ground if fact.formula.op == "in"))
    rules = [rule for fact in known if fact.formula.op == "forall" for rule in _rules(scope, fact)]
    pool = tidy(ground)
    for _ in range(_ROUNDS):
        atoms = _atoms(goal, *(fact.formula for fact in _connected([goal], pool)))
        new = [
            fact for atom in atoms for fact in scope.remember(("evident", atom), partial(_about, atom), [])
        ]
        new += [fact for atom in atoms for fact in _last_term(atom, atoms)]
        new += [one for rule in rules for one in _instances(rule, atoms)][:_MOST_INSTANCES]
        for fact in new:
            pool += tidy(scope.remember(("released", fact.formula), partial(_released, scope, fact, ground)))
        pool = list({fact.formula: fact for fact in pool}.values())
    return _connected([goal], pool)


def _is_arithmetic(formula: Term) -> bool:
    """Whether it compares numbers, or is a plain condition that an indicator may ask about."""
    if formula.op == "implies":
        return not formula.nesting
    return formula.op not in ("forall", "exists", "summable", "integrable", "bounded", "attains")


def _connected(formulas: list[Term], pool: list[Fact]) -> list[Fact]:
    """Those that share an unknown with the formulas, or with others that do."""
    reached = {atom for formula in formulas for atom in unknowns_in(formula)}
    chosen: list[Fact] = []
    for _ in range(4):
        more = [f for f in pool if f not in chosen and (not reached or reached & set(unknowns_in(f.formula)))]
        reached.update(atom for fact in more for atom in unknowns_in(fact.formula))
        chosen += more
    return chosen


def _atoms(*formulas: Term) -> list[Term]:
    return [part for part in outside_binders(*formulas) if part.args and is_foreign(part)]


def _released(scope: Scope, fact: Fact, ground: list[Fact]) -> list[Fact]:
    if fact.formula.op != "implies":
        return facts.parts(fact)
    condition, conclusion = fact.formula.args
    near = [known for known in ground if condition.nesting or not known.formula.nesting]
    met = scope.recall(condition) or by_solver(scope, condition, [*near, *_in_ranges(condition)])
    return facts.parts(hence(conclusion, fact, met)) if met else []


def _in_ranges(*formulas: Term) -> list[Fact]:
    atoms = (atom for atom in _atoms(*formulas) if atom.op == "in" and atom.args[1].op == "range")
    return [fact for atom in atoms for fact in meanings(atom)]


def _rules(scope: Scope, fact: Fact) -> list[General]:
    return scope.home(fact.formula).remember(("rule", fact), lambda: [from_fact("", fact)])


def _instances(rule: General, atoms: list[Term]) -> Iterator[Fact]:
    """At each atom that settles all the rule's unknowns. The first is what an equation defines."""
    patterns = [p for p in _atoms(rule.conclusion) if all(map(p.mentions, rule.unknowns))]
    if rule.conclusion.op == "==" and rule.conclusion.args[0] in patterns:
        patterns = [rule.conclusion.args[0]]
    matcher, seen = Matcher(rule.unknowns), []
    for pattern in patterns:
        for atom in (atom for atom in atoms if atom.op == pattern.op):
            binding = next(matcher.match(pattern, atom, {}), {})
            if len(binding) == len(rule.unknowns) and binding not in seen:
                seen.append(binding)
                with suppress(IllTyped, Rejected):
                    yield rule.at(binding).fact


def _about(atom: Term) -> list[Fact]:
    match atom.op:
        case "Pr":
            return [_between_0_and_1(atom)]
        case "card":
            return [lemma("card_counts", atom.args[0])]
        case "norm":
            return [hence(atom >= 0, lemma("norm_means", atom.args[0]))]
        case "indicator":
            return [follows(any_of(eq(atom, 0), eq(atom, 1)), hiding=atom.args)]
    return []


def _between_0_and_1(chance: Term) -> Fact:
    x, D = fresh("x", chance.args[1].sort, [chance]), chance.args[2]
    event = at(chance, x)
    one, zero, own = (lam(x, body) for body in (ONE, ZERO, indicator(event)))
    rules = [
        lemma("integrable_dominated", own, one, D),
        *(lemma("E_monotone", *pair, D) for pair in ((zero, own), (own, one))),
    ]
    always = [
        facts.generalize(follows(at(rule.formula.args[0].args[-1], x), hiding=[event]), x) for rule in rules
    ]
    constants = (lemma("E_constant", value, D) for value in (ZERO, ONE))
    means = lemma("Pr_means", function_of(chance), D)
    return hence(all_of(chance >= 0, chance <= 1), *rules, *always, *constants, means)


def _last_term(atom: Term, atoms: list[Term]) -> Iterator[Fact]:
    """An empty sum is 0, and a sum that is one term longer than another gives that term up."""
    if atom.op != "sum_over" or atom.args[2].op != "range" or atom.args[1].sort != "int":
        return
    lo, hi = atom.args[2].args
    if hi is OO or lo.sort != "int" or hi.sort != "int":
        return
    series, f = total(*atom.args[:2], lo, hi), function_of(atom)
    link = lemma("sum_over_range", f, lo, hi)
    if not (span := polynomial(hi - lo)).atoms and span.constant_term < 0:
        yield hence(eq(atom, 0), link, lemma("sum_empty", series))
    ends = (other.args[2] for other in atoms if other.op == "sum_over" and other.args[2].op == "range")
    is_next = bool(span.atoms) and polynomial(hi).constant_term == 1
    if is_next or any(end.args[1] is not OO and not polynomial(hi - 1 - end.args[1]).terms for end in ends):
        shorter = lemma("sum_over_range", f, lo, hi - 1)
        split = eq(atom, atom.with_args((*atom.args[:2], range_(lo, hi - 1))) + at(atom, hi))
        shown = hence(split, facts.assume(lo <= hi), link, shorter, lemma("sum_last", series))
        yield facts.discharge(shown, lo <= hi)
