"""Removing an atom from the goal by a bound on it: goal = rest + multiplier * (a known inequality)."""

from collections.abc import Callable, Iterable, Iterator
from itertools import permutations

from pacproof.logic.relations import RELATIONS, STRICT
from pacproof.logic.signature import ROUNDINGS
from pacproof.logic.term import Term, add
from pacproof.prover.arithmetic.estimates import (
    Estimate,
    basics,
    from_fact,
    from_rule,
    in_logarithms,
    logarithms_of_hypotheses,
    orderings,
    powers_of_hypotheses,
)
from pacproof.prover.arithmetic.standard_bounds import (
    binomial_rules,
    finer_rules,
    standard_rules,
    terms_of_series,
)
from pacproof.prover.facts import Fact, gap, hence
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, Ratio, TooLarge
from pacproof.prover.search.combining import product
from pacproof.prover.search.goals import Goal, Move, transcendental
from pacproof.prover.search.hypotheses import digest
from pacproof.prover.sums.estimating import sum_estimates

# How much harder than exp or ln an atom is to be rid of.
FINER_COST = 2
_WEIGHTS = {"sum": 12, "binom": 6, "factorial": 3, "ceil": 4, "floor": 4}


def by_hypotheses(goal: Goal) -> list[Move]:
    context = goal.context
    known = [*context.hypotheses.known, *powers_of_hypotheses(context)]
    if any(atom.op == "ln" for atom in transcendental(goal.poly)):
        atoms = set(goal.poly.atoms)
        known += [
            k
            for k in logarithms_of_hypotheses(context)
            if all(a in atoms or not a.free for a in k.poly.atoms)
        ]
    plain = [fact for atom in transcendental(goal.poly) for fact in basics(context, atom)]
    roundings = [atom for atom in goal.poly.atoms if atom.op in ROUNDINGS and atom.free]
    known += [k for atom in roundings for fact in basics(context, atom) for k in digest(context, fact) or ()]
    return _moves(goal, [from_fact(fact) for fact in (*(k.fact for k in known), *plain)])


def by_logarithms_of_hypotheses(goal: Goal) -> list[Move]:
    """A variable in an exponent of a hypothesis is bounded by logarithms, even if the goal has none."""
    context, atoms = goal.context, set(goal.poly.atoms)
    powers = [a for known in context.hypotheses.known for a in transcendental(known.poly) if a.op == "exp"]
    if not any(a not in atoms and a.free & goal.term.free for a in powers):
        return []
    logarithms = logarithms_of_hypotheses(context)
    new = [k for k in logarithms if not atoms.issuperset(transcendental(k.poly))]
    return _moves(goal, [from_fact(k.fact, cost=0) for k in new if len(k.poly.term.free) > 1])[:2]


def by_half_a_hypothesis(goal: Goal) -> list[Move]:
    """When a bound is too crude to put in, half of it may pay for one part of the goal and leave the rest."""
    implicit = [known for known in goal.context.hypotheses.known if transcendental(known.poly)]
    return (
        _moves(goal, [from_fact(known.fact) for known in implicit], halves=True)[:2]
        if transcendental(goal.poly)
        else []
    )


def by_lemmas(goal: Goal) -> list[Move]:
    context, atoms = goal.context, transcendental(goal.poly)
    rules = [rule for a, b in permutations(atoms, 2) for rule in orderings(a, b)]
    rules += standard_rules(context, goal.poly)
    estimates = [estimate for rule in rules for estimate in from_rule(context, rule)]
    counting = [
        estimate for rule in binomial_rules(context, goal.poly) for estimate in from_rule(context, rule)
    ]
    estimates += terms_of_series(context, goal.poly)
    logged = any(atom.op == "ln" and atom.args[0].op == "factorial" for atom in atoms)
    estimates += [in_logarithms(context, estimate) for estimate in counting] if logged else counting
    return _moves(goal, estimates)


def by_bounds_on_sums(goal: Goal) -> list[Move]:
    sums = [atom for atom in goal.poly.atoms if atom.op == "sum"]
    return _moves(goal, [estimate for s in sums for estimate in sum_estimates(goal.context, s, goal.poly)])


def by_finer_lemmas(goal: Goal) -> list[Move]:
    rules = finer_rules(goal.context, goal.poly)
    estimates = [estimate for rule in rules for estimate in from_rule(goal.context, rule, cost=FINER_COST)]
    return _moves(goal, estimates)[:3]


def _moves(goal: Goal, estimates: Iterable[Estimate], halves: bool = False) -> list[Move]:
    """The eliminations that leave a true goal, the simplest remainder first."""
    found: dict[Term, tuple[tuple[int, int, int], Move]] = {}
    before = _difficulty(goal.poly)
    for estimate in estimates:
        try:
            for multiplier, rest in _eliminations(goal, estimate, halves):
                if goal.strict and not rest.top.terms and estimate.formula.op not in STRICT:
                    continue  # it would leave 0 > 0
                after = _difficulty(rest.top)
                move = Move(
                    estimate.cost + (after[:2] >= before[:2]), _attempt(goal, estimate, multiplier, rest.term)
                )
                found.setdefault(rest.top.primitive()[1].term, (after, move))
        except (Stuck, TooLarge):
            continue
    return [move for _, move in sorted(found.values(), key=lambda entry: entry[0])]


def _difficulty(poly: Poly) -> tuple[int, int, int]:
    weight = sum(_WEIGHTS.get(atom.op, 1) for atom in transcendental(poly))
    return weight, len(poly.term.free), poly.term.size


def _eliminations(goal: Goal, estimate: Estimate, halves: bool) -> Iterator[tuple[Term, Ratio]]:
    context, relation = goal.context, estimate.formula.op
    if relation not in RELATIONS or relation == "!=":
        return
    slack = context.normal(gap(estimate.formula))
    for atom in reversed(goal.poly.atoms):
        line = slack.top.in_powers_of(atom)
        if (not atom.free and atom.op != "sum") or max(line, default=0) != 1:
            continue
        bound = -line.get(0, Poly()).term / line[1].term
        # P(u) - P(bound) = (u - bound) * quotient
        parts = goal.poly.in_powers_of(atom)
        quotient = add(
            *(
                product(1, [(c.term, 1), (atom, j), (bound, k - 1 - j)])
                for k, c in parts.items()
                for j in range(k)
            )
        )
        multiplier = quotient * slack.bottom.term / line[1].term
        rest = add(*(c.term * bound**k for k, c in parts.items()))
        if relation != "==" and not context.allows(multiplier >= 0):
            continue
        if halves and not context.allows(rest >= 0):
            multiplier, rest = multiplier / 2, (goal.term + rest) / 2
        elif halves:
            continue
        if context.allows(rest >= 0):
            try:
                yield context.normal(multiplier).term, context.normal(rest)
            except Stuck:
                continue


def _attempt(goal: Goal, estimate: Estimate, multiplier: Term, rest: Term) -> Callable[[int], Fact | None]:
    context = goal.context

    def run(effort: int) -> Fact | None:
        is_equation = estimate.formula.op == "=="
        sign = None if is_equation else context.prove(multiplier >= 0, max(effort, 1))
        if not (is_equation or sign):
            return None
        if goal.strict and estimate.formula.op in STRICT:
            sign = context.prove(multiplier > 0) or sign
        has_margin = sign is not None and sign.strict and estimate.formula.op in STRICT
        remainder = context.prove(rest >= 0 if has_margin else goal.like(rest), effort)
        used = remainder and estimate.justify(max(effort, 2))
        if not remainder or not used:
            return None
        used = hence(estimate.formula, used)
        known = [remainder, used, *filter(None, [sign])]
        return goal.conclude(rest + multiplier * used.gap, *known, leaves=(multiplier,))

    return run
