"""The values of the language's quantities on finite classes."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from pacproof.finite.grids import Grid, finite_class
from pacproof.finite.quantities import family, worst_cases
from pacproof.finite.quantities.overrun import least_overrun
from pacproof.finite.table import Table
from pacproof.logic.term import Term
from pacproof.logic.values import value
from pacproof.runtime import limits
from pacproof.runtime.budget import Budget, Unsettled
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import require_at_most

# The quantities that are known only from below, each with the family that it is computed over.
FROM_BELOW = {
    "bad_consistent": family.WORDS,
    "erm_failure": f"{family.WORDS}, {worst_cases.NOISE_WORDS}",
    "deviation": f"{family.WORDS}, {worst_cases.NOISE_WORDS}",
    "bad_survivor": f"{family.WORDS}, and the least bad of the bad concepts numbered first",
}
_ON_SAMPLES = {
    "bad_consistent": worst_cases.bad_consistent,
    "erm_failure": worst_cases.erm_failure,
    "deviation": worst_cases.deviation,
}


@dataclass(frozen=True)
class Measured:
    """A quantity's value. For one that is known from below, `case` says where that much is reached."""

    value: Fraction
    case: str = ""


Computation: TypeAlias = Callable[[Budget], Measured]


def plan(call: Term) -> Computation:
    """How to compute a quantity whose arguments are all numbers and classes.

    Planning is quick. It raises InputError past a limit, and Unsettled where there is no way.
    """
    numbers = [_rational(argument) for argument in call.args if argument.sort != "class"]
    if call.name == "least_overrun":
        return _plan_overrun(call, *numbers)
    grid = grid_of(call.args[0])
    if call.name in FROM_BELOW:
        return _plan_probability(call, grid, *numbers)
    if call.name == "growth":
        _require_range(call, numbers[0] >= 0)
        return _counting(grid, lambda table, budget: table.growth(int(numbers[0]), budget))
    if call.name == "vc":
        return _counting(grid, lambda table, budget: len(table.largest_shattered(budget)))
    return _counting(grid, lambda table, _: len(table.concepts))


def grid_of(term: Term) -> Grid:
    arguments = [_rational(argument) for argument in term.args]
    if any(argument.denominator != 1 for argument in arguments):
        raise InputError(f"the arguments of {term} must be whole numbers")
    return finite_class(term.name, tuple(map(int, arguments)))


def _counting(grid: Grid, count: Callable[[Table, Budget], int]) -> Computation:
    return lambda budget: Measured(Fraction(count(grid.table(budget), budget)))


def _plan_probability(call: Term, grid: Grid, first: Fraction, second: Fraction) -> Computation:
    on_samples = call.name in _ON_SAMPLES
    most = limits.MAX_PROBABILITY_POINTS if on_samples else limits.MAX_SURVIVOR_POINTS
    require_at_most(most, len(grid.points), f"the number of points in {call}")
    if on_samples:
        require_at_most(limits.MAX_SAMPLES, int(first), f"the sample size in {call}")
        _require_range(call, first >= (call.name == "deviation") and 0 < second <= 1)
    else:
        _require_range(call, 0 < first <= 1 and 0 < second <= 1)

    def compute(budget: Budget) -> Measured:
        if on_samples:
            worst = _ON_SAMPLES[call.name](grid.table(budget), int(first), second, budget)
        else:
            worst = worst_cases.bad_survivor(grid.table(budget), first, second, budget)
        return Measured(worst.probability, worst.case)

    return compute


def _plan_overrun(call: Term, d: Fraction, n: Fraction, eps: Fraction, delta: Fraction) -> Computation:
    require_at_most(limits.MAX_OVERRUN_POINTS, int(max(d, n)), f"the number of points or samples in {call}")
    _require_range(call, d >= 1 and n >= 0 and 0 < eps <= 1 and 0 <= delta <= 1)
    return lambda _: Measured(least_overrun(int(d), int(n), eps, delta))


def _require_range(call: Term, in_range: bool) -> None:
    if not in_range:
        raise Unsettled(f"the arguments of {call} are outside the range where it is computed")


def _rational(term: Term) -> Fraction:
    number = value(term)
    if not isinstance(number, Fraction):
        raise Unsettled(f"a quantity needs rational arguments, and {term} is not known to be one")
    return number
