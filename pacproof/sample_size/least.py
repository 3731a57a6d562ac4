"""The least sample size that a theorem's givens allow."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, ctx

from pacproof.language.document import Statement
from pacproof.logic.term import Term, all_of, num
from pacproof.logic.traversal import substitute
from pacproof.logic.values import PRECISIONS, Evaluation, bounds
from pacproof.runtime.errors import InputError
from pacproof.sample_size.conditions import SampleTheorem, lower_limit, truth

LARGEST = 10**300
_MOST_STEPS = 5000


@dataclass(frozen=True)
class Least:
    """The formulas certainly hold at `value`, and certainly fail at every size below `fails_below`."""

    value: int
    fails_below: int


def least_sample_size(theorem: Statement, values: Mapping[str, int | Fraction], name: str = "m") -> int:
    """The least positive `name` at which every given certainly holds.

    `values` maps the other variables, and quantities such as `vc` and `size`, by name.
    """
    sized = SampleTheorem(theorem, None if name == "m" else name)
    known = {x: num(values[x.name]) for x in sized.parameters.values() if x.name in values}
    demands = []
    for condition in (c.at(known) for c in sized.conditions if c not in sized.premises):
        if set(condition.unknowns) - {sized.size}:
            cause = f"the given {condition.given} of {theorem.id} needs a value that is not known"
            raise InputError(cause, theorem.span)
        if condition.unknowns:
            demands.append(condition.formula)
        elif not truth(condition.formula):
            raise InputError(f"{theorem.id} does not apply: it needs {condition.written}", theorem.span)
    if (least := least_solution(demands, sized.size, 1)) is None:
        raise InputError(f"no {name} up to {LARGEST:.0e} satisfies the givens of {theorem.id}", theorem.span)
    return least.value


def least_solution(formulas: Sequence[Term], size: Term, start: int) -> Least | None:
    """Sweeps upward, ruling out whole ranges by ball arithmetic, so that it assumes no monotonicity."""

    def truth_at(n: int) -> bool | None:
        return truth(substitute(all_of(*formulas), {size: num(n)}))

    n, width = max(start, *(_at_least(formula, size) for formula in formulas)), 1
    for _ in range(_MOST_STEPS):
        if n > LARGEST:
            return None
        if width > 1 and not _fails_throughout(formulas, size, n, n + width - 1):
            width //= 2
            continue
        if width == 1 and (verdict := truth_at(n)) is not False:
            if verdict:
                return Least(n, n)
            break
        n, width = n + width, 2 * width
    # Balls are too wide here to rule out everything: find a size that holds, next to one that does not.
    enough = least_such_that(lambda m: bool(truth_at(m)), n, LARGEST)
    return None if enough is None else Least(enough, n)


def least_such_that(suffices: Callable[[int], bool], start: int, limit: int) -> int | None:
    """The least integer from `start` to `limit` that suffices, by doubling steps and then halving."""
    too_small, enough = start - 1, start
    while not suffices(enough):
        if enough >= limit:
            return None
        too_small, enough = enough, min(limit, enough + 2 * (enough - too_small))
    while enough - too_small > 1:
        middle = (too_small + enough) // 2
        too_small, enough = (too_small, middle) if suffices(middle) else (middle, enough)
    return enough


def _at_least(formula: Term, size: Term) -> int:
    """Where an explicit bound, such as m >= f(eps), lets the sweep start."""
    if (limit := lower_limit(formula, size)) is not None:
        with suppress(ArithmeticError), ctx.workprec(PRECISIONS[-1]):
            return math.ceil(bounds(Evaluation({}).value(limit))[0])
    return 0


def _fails_throughout(formulas: Sequence[Term], size: Term, first: int, last: int) -> bool:
    with ctx.workprec(PRECISIONS[0] + 2 * last.bit_length()):
        over_range = Evaluation({size: arb(first).union(arb(last))})
        for formula in formulas:
            with suppress(ArithmeticError):
                if not over_range.holds(formula):
                    return True
    return False
