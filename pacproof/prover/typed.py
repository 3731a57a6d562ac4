"""The prover for typed goals: the theories, put together over the rewriter."""

from collections.abc import Callable, Sequence
from functools import partial

from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms
from pacproof.logic.types import IllTyped
from pacproof.prover.calculus import theory as calculus
from pacproof.prover.facts import Fact
from pacproof.prover.probability import (
    almost_surely,
    conditioning,
    events,
    expectation,
    independence,
    masses,
    tails,
    union_bound,
)
from pacproof.prover.rewrite import deciding
from pacproof.prover.rewrite.atoms import is_foreign
from pacproof.prover.rewrite.normalising import normal
from pacproof.prover.rewrite.normalising.definitions import (
    definitions,
    is_defined_on_one_side,
    lowest_offsets,
)
from pacproof.prover.rewrite.scalars import is_scalar_shaped
from pacproof.prover.rewrite.scope import FULL, Scope, Search, Theory
from pacproof.prover.rewrite.tactics import clearing, common_parts, logic
from pacproof.prover.search.context import Context
from pacproof.prover.sets import comparing, estimating, extremes, membership, merging, products, sums
from pacproof.prover.vectors import theory as vectors
from pacproof.prover.vectors.hiding import as_sequences

# Tactics are tried in this order: those that lose nothing, then estimates, then guesses.
THEORY = (
    extremes.WITNESSES
    | logic.THEORY
    | common_parts.THEORY
    | membership.THEORY
    | sums.THEORY
    | products.THEORY
    | vectors.THEORY
    | calculus.THEORY
    | extremes.THEORY
    | Theory(
        as_written=[
            comparing.side_by_side,
            comparing.by_the_last_term,
            events.by_inclusion,
            events.by_covering,
        ],
        tactics=[
            comparing.in_the_other_order,
            clearing.by_squaring,
            products.under_a_logarithm,
            estimating.by_a_stated_bound,
            estimating.by_cauchy_schwarz,
        ],
    )
    | union_bound.THEORY
    | masses.THEORY
    | Theory(as_written=[comparing.by_the_count])
    | common_parts.GUESSES
    | tails.THEORY
    | Theory(tactics=[merging.by_one_term, merging.under_one_sum])
    | vectors.COMPARISONS
    | expectation.THEORY
    | independence.THEORY
    | expectation.SUMS_OUTSIDE
    | conditioning.THEORY
    | almost_surely.THEORY
    | Theory(tactics=[comparing.by_reindexing, comparing.by_cutting, comparing.by_a_common_set])
    | Theory(
        tactics=[
            clearing.by_multiplying_out,
            events.by_cells,
            estimating.by_what_is_bounded,
            merging.beside_other_binders,
        ]
    )
    | tails.LAST_RESORTS
    | logic.LAST_RESORTS
    | extremes.LAST_RESORTS
    | Theory(tactics=[products.by_logarithms, comparing.by_exchanging, estimating.by_lifting])
)
_DEEPEST = FULL + 7
_FIRST_SHARE, _LATER_SHARE = 0.6, 0.85
_SOON = 1.2


def prove(context: Context, goal: Term, effort: int, cited: Sequence[Fact] = ()) -> Fact | None:
    """The goal, by this prover and the scalar one. Those `cited` hold for all values of their variables."""
    parts = list(subterms(goal, *context.facts))
    if not cited and not any(map(is_foreign, parts)):
        return context.prove(goal, effort)
    if fact := as_sequences(context, goal, lambda plain, about: prove(plain, about, effort)):
        return fact
    by_rewriting = partial(_by_rewriting, context, goal, effort, cited)
    if cited or any(map(_is_beyond_sequences, subterms(goal))):
        return by_rewriting() or _by_scalars(context, goal, effort)
    _learned(context, goal)
    return _by_either(context, goal, partial(_as_sequences, context, goal, effort), by_rewriting)


def _by_either(
    context: Context,
    goal: Term,
    as_sequence: Callable[[], Fact | None],
    by_rewriting: Callable[[], Fact | None],
) -> Fact | None:
    """What rewriting shows of sequences, it mostly shows soon. After that it gets a small share."""
    budget, spent = context.attempt.budget, context.remember(("rewriting", goal), list[float])

    def sparingly() -> Fact | None:
        start = budget.spent
        with budget.at_most(max(_SOON - sum(spent), budget.left / 2)):
            try:
                return by_rewriting()
            finally:
                spent.append(budget.spent - start)
        return None

    return _in_turn(context, as_sequence, sparingly, _FIRST_SHARE if sum(spent) < _SOON else _LATER_SHARE)


def _in_turn(
    context: Context,
    first: Callable[[], Fact | None],
    second: Callable[[], Fact | None],
    share: float = _FIRST_SHARE,
) -> Fact | None:
    """The first way leaves some of the work for the second."""
    budget = context.attempt.budget
    with budget.at_most(share * budget.left):
        if fact := first():
            return fact
    return second()


def _is_beyond_sequences(term: Term) -> bool:
    return term.op not in (*SCALAR_OPERATORS, "num", "var", "app", "call")


def _by_scalars(context: Context, goal: Term, effort: int) -> Fact | None:
    has_sums = any(part.op == "sum" for part in subterms(goal))
    return _as_sequences(context, goal, effort) if has_sums and is_scalar_shaped(goal) else None


def _as_sequences(context: Context, goal: Term, effort: int) -> Fact | None:
    try:
        return context.prove(goal, effort)
    except IllTyped:  # the scalar prover has met something that is no number
        return None


def _by_rewriting(context: Context, goal: Term, effort: int, cited: Sequence[Fact]) -> Fact | None:
    """First with definitions folded."""
    if context.attempt.automation == "algebra" and not cited:
        return None

    def within(scope: Scope) -> Fact | None:
        search = scope.search
        search.scalar_effort = effort
        if search.goal is not goal:
            search.goal, search.started = goal, context.attempt.budget.spent
            scope.memory.pop("samples", None)
        return scope.prove(goal, min(FULL + 2 + effort // 2, _DEEPEST))

    folded, unfolded = (scope_for(context, goal, cited, unfolds) for unfolds in (False, True))
    if not definitions(unfolded):
        return within(folded)
    first, second = (unfolded, folded) if is_defined_on_one_side(unfolded, goal) else (folded, unfolded)
    return _in_turn(context, partial(within, first), partial(within, second))


def _learned(context: Context, goal: Term) -> dict[Term, Fact]:
    """As at the first look at the goal. What the scalar prover learns in trying it would be noise here."""

    def collect() -> dict[Term, Fact]:
        learned = dict(context.facts)
        here: Context | None = context
        while here is not None:
            learned |= {formula: fact for formula, fact in here.learned.items() if formula not in learned}
            here = here.parent
        return learned

    return context.remember(("learned", goal), collect)


def scope_for(
    context: Context, goal: Term, cited: Sequence[Fact] = (), unfolds: bool = False, defers_long: bool = False
) -> Scope:
    """The scope keeps what it has worked out from one effort to the next."""
    learned = _learned(context, goal)
    lowest = lowest_offsets([goal]) if unfolds else {}
    attempt = context.attempt

    def make() -> Scope:
        search = Search(attempt, THEORY, deciding.prove, normal.normal, unfolds, lowest, cited)
        search.expectations_exist = attempt.expectations_exist
        search.defers_long = defers_long
        return Scope(search, learned.values())

    key = *learned, *(fact.formula for fact in cited), unfolds, defers_long, *lowest.items()
    scope: Scope = attempt.scopes.get(key) or attempt.scopes.setdefault(key, make())
    return scope
