"""Inequalities whose two sides have the same shape, compared part by part before anything is expanded."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from pacproof.logic.relations import DESCENDING, STRICT
from pacproof.logic.term import ZERO, Term, all_of, apply, mul
from pacproof.prover import facts
from pacproof.prover.arithmetic.integers import induct
from pacproof.prover.facts import Fact, hence, lemma, sides
from pacproof.prover.search.combining import conclude
from pacproof.prover.search.context import Context
from pacproof.prover.sums.comparing import applying, extended, sum_sign

_COMPARABLE = ("add", "neg", "mul", "div", "pow", "exp", "ln", "min", "max", "binom")


def as_written(context: Context, formula: Term, effort: int) -> Fact | None:
    """The author's grouping is a hint: one part usually changes from one line to the next."""
    small, large = sides(formula)
    if ZERO in (small, large) and "sum" in (small.op, large.op):
        signed = sum_sign(
            context, large if small is ZERO else small, effort - 1, strictly_too=formula.op in STRICT
        )
        fits = signed and (signed.formula.op in DESCENDING) == (small is ZERO)
        return (
            hence(formula, signed)
            if signed and fits and (signed.strict or formula.op not in STRICT)
            else None
        )
    if small.op != large.op or small is large or (small.op == "mul" and ZERO in small.args):
        return None
    relation = "<" if formula.op in STRICT else "<="
    shown = next(filter(None, _ways(context, small, large, relation, effort - 1)), None)
    return shown and hence(formula, shown)


def _ways(context: Context, small: Term, large: Term, relation: str, effort: int) -> Iterator[Fact | None]:
    if small.op == "sum":
        yield from _sums(context, small, large, relation, effort)
    elif small.op in _COMPARABLE and len(small.args) == len(large.args):
        changed = [k for k, (a, b) in enumerate(zip(small.args, large.args, strict=True)) if a is not b]
        if len(changed) == 1:
            yield _one_argument(context, small, large, changed[0], relation, effort)
        else:
            yield from (
                _in_turn(context, small, large, order, relation, effort) for order in (changed, changed[::-1])
            )


def _sums(context: Context, small: Term, large: Term, relation: str, effort: int) -> Iterator[Fact | None]:
    if small.args[2:] == large.args[2:] and (
        rule := applying(context, "sum_compare", small, large, effort=effort)
    ):
        strictly = context.use(hence(rule.formula.args[1], rule), effort) if relation == "<" else rule
        yield strictly and hence(apply(relation, small, large), strictly)
    if small.args[:2] == large.args[:2] and relation == "<=":
        yield extended(context, small, large.args[2], large.args[3], effort)


def _in_turn(
    context: Context, small: Term, large: Term, order: list[int], relation: str, effort: int
) -> Fact | None:
    """Change one argument at a time."""
    chain = [small]
    for k in order:
        chain.append(small.with_args((*chain[-1].args[:k], large.args[k], *chain[-1].args[k + 1 :])))
    links = list(pairwise(chain))
    weakly = context.prove_all([a <= b for a, b in links], effort + 1)
    if weakly is None or relation == "<=":
        return weakly and hence(small <= large, weakly)
    strictly = next(filter(None, (context.prove(a < b, effort + 1) for a, b in links)), None)
    return strictly and hence(small < large, weakly, strictly)


def _one_argument(
    context: Context, small: Term, large: Term, k: int, relation: str, effort: int
) -> Fact | None:
    a, b, goal = small.args[k], large.args[k], apply(relation, small, large)
    if small.op == "binom":
        return _step_by_step(context, small, large, k, effort) if relation == "<=" else None
    others = small.args[:k] + small.args[k + 1 :]
    falling = small.op == "neg" or (small.op == "div" and k == 1)
    needed = [apply(relation, b, a) if falling else apply(relation, a, b)]
    rules = []
    if small.op == "mul":
        needed.append(apply(relation, ZERO, mul(*others)))
    elif small.op == "div":
        needed += [b > 0, apply(relation, ZERO, *others)] if k else [others[0] > 0]
    elif small.op == "pow" and k == 0:
        needed += [a >= 0, b >= 0, others[0] > 0]
        rules.append(lemma("power_increasing", a, b, *others))
    elif small.op in ("exp", "ln"):
        needed += [a > 0] * (small.op == "ln")
        rules.append(lemma(f"{small.op}_increasing", a, b))
    elif small.op == "pow" or (small.op in ("min", "max") and relation == "<"):
        return None
    shown = context.prove_all(needed[::-1], effort + (small.op in ("add", "neg")))
    if shown is None:
        return None
    if small.op == "mul":
        order, sign = (hence(formula, shown) for formula in needed)
        return conclude(context, goal, sign.gap * order.gap, sign, order)
    if small.op == "div":
        return hence(goal, shown, theory="real", opaque=[term for term in (a, b, *others) if term.args])
    return hence(goal, shown, *rules)


def _step_by_step(context: Context, small: Term, large: Term, k: int, effort: int) -> Fact | None:
    """The value does not fall as a whole argument moves by ones from the one side's to the other's."""
    if context.is_summand and not context.is_inductive:  # there a binomial is not written in factorials
        context = context.remember("outside", partial(Context, context.attempt, context.facts.values()))
    a, b, j = small.args[k], large.args[k], context.new_variable("int")
    if not a.sort == b.sort == "int" or context.is_inductive or context.normal(a - b).number is not None:
        return None
    moving, branches = small.with_args((*small.args[:k], j, *small.args[k + 1 :])), []
    for start, end, claim in ((a, b, small <= moving), (b, a, moving <= large)):
        between = all_of(start <= j, j <= end)
        if beyond := context.prove(start > end):
            branches.append(beyond)
        elif shown := induct(context.assuming(between), claim, j, start, effort + 1):
            branches.append(facts.instantiate(facts.discharge(shown, between), {j: end}))
        else:
            return None
    return hence(small <= large, *branches)
