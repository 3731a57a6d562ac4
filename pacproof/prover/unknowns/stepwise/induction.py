"""Induction on a formula with unknown values, made stronger where a step would not go through."""

from collections.abc import Iterator, Sequence
from functools import partial

from pacproof.logic.relations import ORDERS, STRICT, ascending
from pacproof.logic.term import ZERO, Term, all_of, apply, within
from pacproof.logic.traversal import substitute, variables
from pacproof.prover import facts
from pacproof.prover.analysis.anchors import ends
from pacproof.prover.arithmetic.integers import induct
from pacproof.prover.facts import Fact, hence, sides
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import abstraction
from pacproof.prover.unknowns.instances import family, universals
from pacproof.prover.unknowns.stepwise import solved
from pacproof.prover.unknowns.stepwise.margins import margins
from pacproof.prover.unknowns.stepwise.potentials import potentials
from pacproof.prover.unknowns.stepwise.recurrences import is_of_second_order, recurrent
from pacproof.prover.unknowns.stepwise.steps import induct_plainly


def by_induction(context: Context, formula: Term, effort: int, *, is_plain: bool = True) -> Fact | None:
    starts = _starts(context, formula)
    for claim, bridge in _strengthenings(context, formula, starts) if starts else ():
        for n, start in starts:
            if shown := (induct_plainly if is_plain else induct)(context, claim, n, start, effort):
                return hence(formula, shown, *bridge)
    return None


def _starts(context: Context, formula: Term) -> list[tuple[Term, Term]]:
    """The variables that count a sum's terms or a sequence's steps, each with its least value."""
    unknowns = list(filter(is_unknown, leaves(formula)))
    if context.is_inductive or not (any(u.op == "sum" for u in unknowns) or universals(context)):
        return []
    places = [
        arg
        for u in unknowns
        for arg in (u.args[3:] if u.op == "sum" else u.args[1:] if u.op == "app" else ())
    ]
    counters = [n for n in variables(*places) or variables(formula) if n.sort == "int"]
    return [(n, s) for n in counters[:2] for s in [s for s in ends(context, n, -1) if s.sort == "int"][:1]]


def _strengthenings(
    context: Context, formula: Term, starts: Sequence[tuple[Term, Term]]
) -> Iterator[tuple[Term, list[Fact]]]:
    """The formula with a margin; as it is; and the same claim about a sum that bounds its smaller side."""
    if formula.op not in ORDERS:
        yield formula, []
        return
    (small, large), relation, (n, _) = sides(formula), ascending(formula.op), starts[0]
    for margin in context.collect(("margins", formula), partial(margins, context, formula)):
        yield apply(relation, small + margin.gap, large), [margin]
    if is_of_second_order(context, formula):
        yield all_of(formula, substitute(formula, {n: n + 1})), []
    yield formula, []
    for fact in abstraction(context, formula).known:
        if fact.formula.op in ORDERS and fact.formula not in context.facts:
            below, above = sides(fact.formula)
            if below is small and any(u.op == "sum" for u in leaves(above)):
                yield apply(relation, above, large), [fact]


def by_a_potential(context: Context, formula: Term, effort: int) -> Fact | None:
    for n, start in _starts(context, formula)[:1] if formula.op in ORDERS else ():
        for rest in context.collect(("fitted", formula), partial(potentials, context, formula, n, start)):
            for claim in (rest >= 0, *([rest > 0] if formula.op in STRICT else [])):
                view = abstraction(context, formula, more=[facts.assume(claim)])
                enough = view.prove(formula, effort) if view.allows(formula) else None
                if enough and (shown := induct_plainly(context, claim, n, start, effort)):
                    return hence(formula, shown, facts.discharge(enough, claim))
    return None


def by_solving(context: Context, formula: Term, effort: int) -> Fact | None:
    """With what the recurrences say of every index, once they are solved or bounded."""
    if context.is_inductive or not recurrent(context):
        return None
    found = context.collect("solved", partial(solved.invariants, context))
    if not found:
        return None
    informed = context.remember("informed", partial(context.knowing, *found))
    informed.remember("solved", list)
    return informed.prove(formula, effort)


def downwards(context: Context, formula: Term, effort: int) -> Fact | None:
    """Induction from the end, on a sequence whose last value is given."""
    if context.is_inductive or formula.op not in (*ORDERS, "=="):
        return None
    given = [u for u in leaves(*context.facts) if u.op == "app" and family(u) in recurrent(context)]
    for u in (u for u in leaves(formula) if u.op == "app" and u.args[-1].sort == "int"):
        place, m = u.args[-1], context.remember("steps back", partial(context.attempt.new_variable, "int"))
        for end in (v.args[-1] for v in given if v.args[:-1] == u.args[:-1] and v is not u):
            if not context.prove(place <= end):
                continue
            moved = {place: end - m} if place.op == "var" else {u: u.with_args((*u.args[:-1], end - m))}
            last, ranged = substitute(substitute(formula, moved), {m: ZERO}), within(m, ZERO, end - place)
            if not abstraction(context, last).follows(last):
                continue
            shown = induct_plainly(context.assuming(ranged), substitute(formula, moved), m, ZERO, effort)
            there = shown and context.use(facts.instantiate(facts.discharge(shown, ranged), {m: end - place}))
            if there and (same := context.normal.equal(facts.gap(formula), there.gap)):
                return hence(formula, there, same)
    return None
