"""Conditional distributions: taking out what is known, the tower rule, and conditioning on an event."""

from collections.abc import Iterator

from pacproof.logic.build import lam, measurable
from pacproof.logic.relations import ORDERS
from pacproof.logic.term import FALSE, TRUE, Term, apply, eq, negation, var
from pacproof.logic.traversal import at, substitute, subterms, variables
from pacproof.logic.types import parts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.atoms import foreign_in, is_closed
from pacproof.prover.rewrite.equations import backwards, follows, forwards, part, turned
from pacproof.prover.rewrite.knowledge import bindings, hypotheses, instances
from pacproof.prover.rewrite.normalising.normal import enter
from pacproof.prover.rewrite.scope import FULL, Scope, Theory, function_of
from pacproof.prover.sets.comparing import through

_LONGEST_CHAIN = 3


def _outcome(D: Term) -> Term | None:
    """For a distribution that is conditioned on Y == Y(y), that y."""
    if D.op != "given":
        return None
    x, value = D.args[1], D.args[3]
    options = (p for p in subterms(value, under_binders=False) if p.sort == x.sort)
    return next((y for y in (*options, *variables(value)) if y.sort == x.sort and at(D, y) is value), None)


def _known(scope: Scope, D: Term, *_: object) -> Iterator[Fact]:
    if (y := _outcome(D)) is not None:
        yield lemma("given_knows", function_of(D), D.args[2], y)


def _agreements(scope: Scope) -> Iterator[tuple[Term, Term, Fact]]:
    """Outcomes x and y, with the assumption that something is the same at both."""
    here: Scope | None = scope
    while here is not None:
        for fact in here.own if here.about is not None else ():
            x, formula = here.about, fact.formula
            if x is not None and formula.op == "==" and formula.args[0].mentions(x):
                for y in variables(formula.args[1]):
                    if (
                        y.sort == x.sort
                        and y is not x
                        and substitute(formula.args[0], {x: y}) is formula.args[1]
                    ):
                        yield x, y, fact
        here = here.parent


def _taken_out(scope: Scope, term: Term) -> Fact | None:
    """What the conditioning determines has the same value as at the outcome that it started from."""
    for x, y, agreement in _agreements(scope):
        if x in term.args and (fact := _same_at_both(scope, term, x, y, agreement, _LONGEST_CHAIN)):
            return fact
    return None


def _same_at_both(scope: Scope, term: Term, x: Term, y: Term, agreement: Fact, depth: int) -> Fact | None:
    wanted, known = eq(term, substitute(term, {x: y})), agreement.formula.args[0]
    if term is known:
        return agreement
    if known.op == "pair":
        halves = [lemma("pair_parts", *side.args) for side in agreement.formula.args]
        for k, name in enumerate(("first", "second")):
            same = facts.congruence(apply(name, known), [agreement])
            half = follows(eq(*(side.args[k] for side in agreement.formula.args)), same, *halves)
            if fact := _same_at_both(scope, term, x, y, half, depth):
                return fact
    if depth == 0:
        return None
    for fact in _measurable(scope, lam(x, term), lam(x, known)):
        if through_it := _same_at_both(scope, fact.formula.args[1](x), x, y, agreement, depth - 1):
            everywhere = forwards(fact, lemma("measurable_means", *fact.formula.args))
            return hence(wanted, facts.specialize(facts.specialize(everywhere, x), y), through_it)
    return None


def _measurable(scope: Scope, f: Term, known: Term) -> list[Fact]:
    """Facts that something determines f. Those that name what is known come first."""
    stated = hypotheses(scope)
    rules = [rule for rule in stated.rules if rule.conclusion.op == "measurable"]
    general = [fact for rule in rules for fact in instances(scope, rule, [measurable(f, known)], FULL)]
    found = [k for k in (*stated.ground, *general) if k.formula.op == "measurable" and k.formula.args[0] is f]
    return sorted(
        (k for k in found if k.formula.args[1] is not f), key=lambda k: k.formula.args[1] is not known
    )


def _is_measurable(scope: Scope, goal: Term, effort: int) -> Fact | None:
    if effort < FULL:
        return None
    f, Y = goal.args
    rule = lemma("measurable_means", f, Y)
    y = scope.fresh(parts(f.sort)[0])
    outer = scope.assuming(TRUE, y)
    x = outer.fresh(y.sort)
    same = outer.assuming(eq(Y(x), Y(y)), x).prove(eq(f(x), f(y)), effort)
    if same is None:
        return None
    return backwards(rule, facts.generalize(facts.generalize(facts.discharge(same, eq(Y(x), Y(y))), y), x))


def _on_an_event(scope: Scope, atom: Term) -> Iterator[Fact]:
    D = atom.args[2]
    if D.op == "given" and _outcome(D) is None:
        rule = lemma("given_event", function_of(atom), function_of(D), *D.args[2:])
        yield forwards(rule, scope.normal(rule.formula, tidy=False))


def _conditional_terms(scope: Scope, goal: Term) -> list[Term]:
    """The parts of the goal, and of the hypotheses that may condition on something."""
    stated = hypotheses(scope)
    conditional = [r for r in stated.rules if any(p.op == "given" for p in subterms(r.conclusion))]
    terms = [goal, *(fact.formula for fact in stated.ground)]
    outcomes = _outcomes(scope, goal)
    at_hand = {y.sort: y for y in (*variables(goal), *outcomes)}
    for rule in conditional:
        found = bindings(scope, rule, [goal, *outcomes])
        # The goal may hold only the plain mean, which matches nothing in the rule.
        if not found and all(x.sort in at_hand for x in rule.unknowns):
            found = [{x: at_hand[x.sort] for x in rule.unknowns}]
        terms += [substitute(rule.conclusion, binding) for binding in found]
    return list(subterms(*terms))


def _outcomes(scope: Scope, goal: Term) -> list[Term]:
    """Any outcome will do for finding out what a general hypothesis conditions on."""
    return [var("outcome", atom.args[1].sort) for atom in foreign_in(goal) if atom.op == "E"][:1]


def _by_the_tower_rule(scope: Scope, goal: Term, effort: int) -> Fact | None:
    atoms = [atom for atom in foreign_in(goal) if atom.op == "E"]
    terms = _conditional_terms(scope, goal) if atoms else []
    given = (p for p in terms if _outcome(p) is not None and is_closed(function_of(p)))
    for Y, D in list({function_of(p): p.args[2] for p in given}.items())[:3]:
        steps = {}
        for atom in atoms if ("tower", Y) not in scope.spent else ():
            is_new = atom.args[2] is D and not _is_conditioned(atom, Y)
            if is_new and (rule := scope.law("tower", function_of(atom), Y, D)):
                steps[atom] = turned(part(rule, 1))
        # To take expectations of E(X | Y) <= Z is to condition X alone.
        spoken = {function_of(p) for p in terms if p.op == "E" and _is_given(p.args[2], Y)}
        some = {atom: step for atom, step in steps.items() if function_of(atom) in spoken}
        for chosen in [some] * (len(some) < len(steps)) + [steps]:
            if fact := through(scope, goal, chosen, effort + 1, ("tower", Y)):
                return fact
    return None


def _is_given(D: Term, Y: Term) -> bool:
    return D.op == "given" and function_of(D) is Y


def _is_conditioned(mean: Term, Y: Term) -> bool:
    """Whether all that is random in it has been conditioned on Y already, which is not so in Z E(Z | Y)."""
    random = [atom for atom in foreign_in(mean.args[0]) if atom.mentions(mean.args[1])]
    given = [atom for atom in random if any(_is_given(p, Y) for p in subterms(atom))]
    averaged = {x for atom in given for x in atom.free} - Y.free - mean.args[1].free
    return bool(given) and all(atom in given or averaged.isdisjoint(atom.free) for atom in random)


def _bounds_a_conditional_mean(scope: Scope) -> bool:
    def own() -> bool:
        orders = (p for p in subterms(*(fact.formula for fact in scope.own)) if p.op in ORDERS)
        return any(p.op == "given" for p in subterms(*orders))

    above = scope.parent
    return scope.remember("bounds given", own) or (above is not None and _bounds_a_conditional_mean(above))


def _averaged(scope: Scope, atom: Term) -> Fact | None:
    """The mean of a conditional mean is the mean."""
    _, x, body = enter(scope, atom)
    if body.op != "E" or _outcome(D := body.args[2]) is not x or D.args[2] is not atom.args[2]:
        return None
    f, Y = function_of(body), function_of(D)
    if f.mentions(x) or Y.mentions(x) or ("tower", Y) in scope.spent or _bounds_a_conditional_mean(scope):
        return None
    rule = scope.law("tower", f, Y, atom.args[2])
    return rule and part(rule, 1)


def _truth(scope: Scope, term: Term) -> Fact | None:
    """p == true is p."""
    for formula, other in (term.args, term.args[::-1]):
        if other is TRUE or other is FALSE:
            return follows(
                eq(term, formula if other is TRUE else negation(formula)),
                hiding=[formula] * (formula is not other),
            )
    return None


THEORY = Theory(
    steps={"app": [_taken_out], "==": [_truth], "E": [_averaged]},
    facts={"E": [_on_an_event]},
    predicates={"measurable": _is_measurable},
    tactics=[_by_the_tower_rule],
    certainties=[_known],
)
