"""The certificates of this package as moves on a goal."""

from collections.abc import Callable, Iterator
from functools import partial

from flint import fmpq_mpoly

from pacproof.prover.facts import Fact
from pacproof.prover.normal.polynomials import Poly, spelling
from pacproof.prover.positivity.squares import by_squares
from pacproof.prover.positivity.subdivision import by_subdivision
from pacproof.prover.positivity.system import System, system_of
from pacproof.prover.search.goals import Goal, Move
from pacproof.prover.work import WorkBudget

Method = Callable[[System, fmpq_mpoly, int, WorkBudget], Fact | None]
# Each method with its size, and the least effort at which it is tried.
_METHODS: tuple[tuple[Method, int, int], ...] = (
    (by_subdivision, 2500, 1),
    (by_squares, 0, 1),
    (by_subdivision, 12_000, 3),
    (by_squares, 1, 4),
    (by_subdivision, 24_000, 6),
    (by_squares, 2, 6),
)


def by_certificates(goal: Goal) -> Iterator[Move]:
    if (system := system_of(goal.context, goal.poly)) is None or len(system.atoms) < 2:
        return
    if max(poly.total_degree() for poly in (system.target, *(c.poly for c in system.others))) > 1:
        yield Move(0, partial(_with_a_margin, goal) if goal.strict else partial(_certified, goal, system))


def _certified(goal: Goal, system: System, effort: int) -> Fact | None:
    context = goal.context
    for method, size, least in _METHODS:
        context.attempt.tick(0)
        attempt = partial(method, system, system.target, size, context.attempt.budget)
        if effort >= least + 2 and (shown := context.remember((method, size, goal.term), attempt)):
            return goal.conclude(shown.gap, shown)
    return None


def _with_a_margin(goal: Goal, effort: int) -> Fact | None:
    """A strict goal follows from the weak one with a little of something positive taken off."""
    context = goal.context
    positive = [Poly([(monomial, c)]) for monomial, c in goal.poly.terms.items() if c > 0]
    positive.sort(key=lambda poly: spelling(poly.term))
    stated = [known.poly for known in context.hypotheses.known if known.relation == ">"]
    for margin in (Poly.constant(1), *positive[:12], *stated):
        small = margin.term / 1024
        if context.allows(goal.term >= small) and (sign := context.prove(small > 0)):
            shown = context.prove(goal.term - small >= 0, effort)
            return shown and goal.conclude(shown.gap + small, shown, sign)
    return None
