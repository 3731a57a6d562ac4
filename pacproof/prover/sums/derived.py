"""Rules about sums that the kernel lacks. Each is proved for an unknown function, then used at any term."""

from collections.abc import Callable

from pacproof.logic.build import lam
from pacproof.logic.term import OO, Term, absolute, all_of, converges, eq, forall, implies, total, var
from pacproof.logic.types import function
from pacproof.prover import facts
from pacproof.prover.arithmetic.integers import induct
from pacproof.prover.facts import Fact, hence
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.sums.comparing import applying, inside

_F, _RATE = var("F", function("int", "real")), var("rate")
_I, _LO, _HI, _AXIS = (var(name, "int") for name in ("i", "lo", "hi", "axis"))


def derived(
    context: Context, derive: Callable[[Context], Fact | None], values: dict[Term, Term]
) -> Fact | None:
    """The rule at these values. It is derived from no hypothesis, once in a search."""
    shared = context.attempt.plain_contexts
    empty = shared[()] if () in shared else shared.setdefault((), Context(context.attempt, []))
    general = empty.remember(derive, lambda: derive(empty))
    return general and facts.instance(general, values)


def _terms_of(s: Term) -> dict[Term, Term]:
    return {_F: lam(s.args[1], s.args[0]), _LO: s.args[2]}


def reflection(context: Context, s: Term, axis: Term) -> Fact | None:
    """s equals the sum of its terms at axis - i, over the mirror image of its range."""
    lo, hi = s.args[2:]
    if not lo.sort == hi.sort == axis.sort == "int":
        return None
    rule = derived(context, _reflection, _terms_of(s) | {_LO: axis - hi, _HI: axis - lo, _AXIS: axis})
    equation = rule and context.use(rule)
    if equation is None:
        return None
    mirrored, plain = equation.formula.args
    same = applying(context, "sum_same", s, plain, 0)
    return same and hence(eq(s, mirrored), same, equation)


def _reflection(empty: Context) -> Fact | None:
    claim = eq(total(_F(_AXIS - _I), _I, _LO, _HI), total(_F(_I), _I, _AXIS - _HI, _AXIS - _LO))
    shown = induct(empty.assuming(_LO <= _HI + 1), claim, _HI, _LO - 1, SIDE_EFFORT)
    return shown and facts.discharge(shown, _LO <= _HI + 1)


def ratio_test(context: Context, s: Term, rate: Term, effort: int) -> Fact | None:
    """A series whose terms shrink by this rate converges, and is within the geometric series' value of 0."""
    rule = derived(context, _ratio_test, _terms_of(s) | {_RATE: rate}) if s.args[2].sort == "int" else None
    shown = rule and context.use(rule, effort)
    return shown and context.learn(shown)


def _ratio_test(empty: Context) -> Fact | None:
    def size(k: Term) -> Term:
        return absolute(_F(k))

    given = all_of(_RATE >= 0, _RATE < 1, forall(_I, implies(_LO <= _I, size(_I + 1) <= _RATE * size(_I))))
    context, bound = empty.assuming(given), size(_LO) / (1 - _RATE)
    series, sizes, negated = (total(body, _I, _LO, OO) for body in (_F(_I), size(_I), -1 * size(_I)))
    inner, k, _ = inside(context, sizes)
    head = total(size(_I), _I, _LO, k)
    partial_sums = induct(inner, head + size(k + 1) / (1 - _RATE) <= bound, k, _LO, SIDE_EFFORT)
    spare = inner.prove(size(k + 1) / (1 - _RATE) >= 0)
    if partial_sums is None or spare is None:
        return None
    inner.learn(hence(head <= bound, partial_sums, spare))
    steps = [
        applying(context, "series_bounded", sizes, bound),
        applying(context, "series_dominated", series, sizes),
        applying(context, "sum_linear", _I, _LO, OO, -1, size(_I)),
        applying(context, "sum_compare", series, sizes),
        applying(context, "sum_compare", negated, series),
    ]
    conclusion = all_of(converges(series), series <= bound, series >= -bound)
    return None if None in steps else facts.discharge(hence(conclusion, *filter(None, steps)), given)
