"""An equation such as a*b*c == 1 only fixes the scale: build it into the goal, and forget it.

So does a bound such as a*b*c <= 1, if building it in makes the goal no weaker.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations

from pacproof.logic.relations import WEAK
from pacproof.logic.term import ONE, Term, add, all_of, eq, implies
from pacproof.logic.traversal import conjuncts, substitute, variables
from pacproof.logic.values import value
from pacproof.prover import facts
from pacproof.prover.facts import Fact, gap, hence
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import monomial_term
from pacproof.prover.search.context import SIDE_EFFORT, Context

_EFFORT_FOR_ROOTS = 6  # a root of the equation multiplies the degree


class _NotAlgebraic(Exception):
    pass


@dataclass(frozen=True)
class _Form:
    """The template is homogeneous with the `values` for its variables, which meet the `conditions`."""

    free: Context  # without the equation
    template: Term
    values: dict[Term, Term]
    conditions: Term
    least_effort: int = 0


def by_homogenising(context: Context, formula: Term, effort: int) -> Fact | None:
    equations = [stated for stated in context.facts if stated.op == "=="]
    equations = equations or [f for f in context.facts if f.op in WEAK and _bounds_the_scale(f, formula)]
    if len(equations) != 1 or len(formula.free) < 2 or formula.free != equations[0].free:
        return None
    forms = context.collect(("homogeneous", formula), partial(_forms, context, equations[0], formula))
    shown = (_through(context, formula, form, effort) for form in forms if effort >= form.least_effort)
    return next(filter(None, shown), None)


def _bounds_the_scale(given: Term, formula: Term) -> bool:
    return given.free == formula.free and len(given.free) > 2 and any(not side.free for side in given.args)


def _forms(context: Context, equation: Term, formula: Term) -> Iterator[_Form]:
    one, s = (context.remember(("scale", k), context.attempt.new_variable) for k in range(2))
    with suppress(_NotAlgebraic, Stuck):
        _balanced(formula, one, s, 1)  # to refuse early what is not algebraic
        rest = Context(
            context.attempt, [fact for stated, fact in context.facts.items() if stated is not equation]
        )
        unit, degree = _unit(rest, equation)
        template = _balanced(formula, one, s, degree)[0]
        kept, scaled = [], []
        for given, fact in rest.facts.items():
            with suppress(_NotAlgebraic):
                if (balanced := _balanced(given, one, s, degree)[0]) is given:
                    kept.append(fact)
                elif not balanced.mentions(s):
                    scaled.append(substitute(balanced, {one: unit}))
        free = Context(context.attempt, [*kept, *filter(None, map(context.prove, scaled))])
        options = [({one: unit}, eq(one, 1), 0)]
        if equation.op != "==":
            side = one <= 1 if context.allows(unit <= 1) else one >= 1
            options = [] if template.mentions(s) else [({one: unit}, all_of(side, one > 0), 0)]
        elif template.mentions(s):
            means = _means(unit, degree)
            options = [
                ({one: unit, s: mean}, all_of(eq(one, 1), s > 0, side), 0)
                for mean in (means if formula.args[0] not in means else ())
                for side in (s >= 1, s <= 1)
                if context.allows(substitute(side, {s: mean})) and context.allows(mean > 0)
            ]
            options.append(
                ({one: unit, s: unit ** Fraction(1, degree)}, all_of(eq(one, 1), eq(s, 1)), _EFFORT_FOR_ROOTS)
            )
        for values, conditions, least_effort in options:
            is_stronger = context.assuming(conditions).allows(gap(formula) >= gap(template))
            if is_stronger and free.allows(substitute(template, values)):
                yield _Form(free, template, values, conditions, least_effort)


def _unit(rest: Context, equation: Term) -> tuple[Term, int]:
    """A homogeneous term that the equation makes 1, and its degree."""
    poly = rest.normal(gap(equation)).top
    by_degree: dict[int, list[Term]] = {}
    for monomial, c in poly.items:
        by_degree.setdefault(sum(k for _, k in monomial), []).append(c * monomial_term(monomial))
    if len(by_degree) != 2 or any(atom.op != "var" for atom in poly.atoms):
        raise _NotAlgebraic
    low, high = sorted(by_degree)
    unit = rest.normal(-add(*by_degree[high]) / add(*by_degree[low])).term
    if not rest.prove(unit >= 0):
        raise _NotAlgebraic
    return unit, high - low


def _means(unit: Term, degree: int) -> list[Term]:
    """Rational stand-ins for the root of the unit, which agree with it where the variables are equal."""
    names = variables(unit)
    with suppress(ArithmeticError):
        if isinstance(
            size := value(substitute(unit, dict.fromkeys(names, ONE)) ** Fraction(1, degree)), Fraction
        ):
            pairs = [a * b for a, b in combinations(names, 2)]
            mean, square = size * add(*names) / len(names), size**2 * add(*pairs) / len(pairs)
            if size and degree == 2:
                return [mean, unit / mean, (mean**2 + unit) / (2 * mean), 2 * mean * unit / (mean**2 + unit)]
            if size and degree > 2:
                return [mean, unit / mean ** (degree - 1), unit / (square * mean ** (degree - 3))]
    return []


def _balanced(term: Term, one: Term, s: Term, step: int) -> tuple[Term, Fraction | None]:
    """The term made homogeneous by powers of `one`, of degree `step`, and of s; and its degree. 0 has any."""
    if not term.free:
        return term, None if term.op == "num" and not term.value else Fraction(0)
    if term.op == "var" and term.sort == "real":
        return term, Fraction(1)
    if term.op not in (
        "add",
        "min",
        "max",
        "<",
        "<=",
        ">",
        ">=",
        "!=",
        "mul",
        "neg",
        "abs",
        "div",
        "sqrt",
        "pow",
    ):
        raise _NotAlgebraic
    args, degrees = zip(*(_balanced(arg, one, s, step) for arg in term.args), strict=True)
    known = [degree or Fraction(0) for degree in degrees]
    if term.op == "pow" and args[1].op != "num":
        raise _NotAlgebraic
    if term.op in ("pow", "sqrt"):
        return term.with_args(args), known[0] * (args[1].value if term.op == "pow" else Fraction(1, 2))
    if term.op in ("mul", "neg", "abs", "div"):
        return term.with_args(args), known[0] - known[1] if term.op == "div" else sum(known, Fraction(0))
    top, lifted = max(degree for degree in degrees if degree is not None), []
    for arg, degree in zip(args, degrees, strict=True):
        missing = Fraction(0) if degree is None else top - degree
        for x, power in ((one, Fraction(missing // step)), (s, missing % step)):
            arg = arg * x**power if power else arg
        lifted.append(arg)
    return term.with_args(tuple(lifted)), top


def _through(context: Context, formula: Term, form: _Form, effort: int) -> Fact | None:
    shown = form.free.prove(substitute(form.template, form.values), effort)
    stronger = shown and context.assuming(form.conditions).prove(
        gap(formula) >= gap(form.template), SIDE_EFFORT + 1
    )
    if not (shown and stronger):
        return None
    back = facts.discharge(hence(implies(form.template, formula), stronger), form.conditions)
    context.prove_all(substitute(c, form.values) for c in conjuncts(form.conditions)[:2])
    rule = context.use(facts.instantiate(back, form.values), max(effort, _EFFORT_FOR_ROOTS))
    return rule and hence(formula, rule, shown)
