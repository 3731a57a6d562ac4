"""The basic ways to relate one sum to another."""

from collections.abc import Sequence

from pacproof.logic.relations import DESCENDING
from pacproof.logic.term import ONE, OO, ZERO, Term, add, converges, eq, total, within
from pacproof.logic.traversal import substitute
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.search.context import SIDE_EFFORT, Context


def inside(context: Context, s: Term) -> tuple[Context, Term, Term]:
    """A context for a typical index of the sum, that index, and the term there."""
    body, i, lo, hi = s.args
    k = context.new_variable("int")
    inner = context.assuming(within(k, lo, hi))
    inner.sums_around = context.sums_around + 1
    return inner, k, substitute(body, {i: k})


def with_body(s: Term, body: Term, k: Term) -> Term:
    """The same range with another body, which is written in k."""
    return total(body, k, *s.args[2:])


def applying(context: Context, name: str, *arguments: Term | int, effort: int = SIDE_EFFORT) -> Fact | None:
    """A sum lemma's conclusion. What it says about convergence is remembered."""
    fact = context.use(lemma(name, *arguments), effort)
    return fact and context.learn(fact)


def sum_sign(
    context: Context,
    s: Term,
    effort: int = SIDE_EFFORT,
    *,
    strictly_too: bool = False,
    signs: Sequence[int] = (1, -1),
) -> Fact | None:
    inner, _, term = inside(context, s)
    body, i, lo, hi = s.args
    for sign in signs:
        if inner.prove(term * sign >= 0, effort) and (
            nothing := applying(context, "sum_linear", i, lo, hi, 0, body)
        ):
            zero = total(0 * body, i, lo, hi)
            rule = applying(context, "sum_compare", *((zero, s) if sign > 0 else (s, zero)), effort=effort)
            if rule is None:
                return None
            order, strictly = rule.formula.args
            if inner.prove(term * sign > 0, effort if strictly_too else SIDE_EFFORT) and (
                strict := context.use(hence(strictly, rule))
            ):
                return hence(s > 0 if sign > 0 else s < 0, strict, nothing)
            return hence(s >= 0 if sign > 0 else s <= 0, hence(order, rule), nothing)
    return None


def termwise(context: Context, small: Term, large: Term, effort: int) -> Fact | None:
    """small <= large, for sums over one range. A series below a convergent one is shown to converge."""
    if small.args[3] is OO and not context.recall(converges(small)):
        applying(context, "series_dominated", small, large, effort=effort)
    rule = applying(context, "sum_compare", small, large, effort=effort + 2)
    return rule and hence(small <= large, rule)


def split(context: Context, s: Term, k: Term, effort: int = SIDE_EFFORT) -> Fact | None:
    """s == (the terms up to k) + (the rest)."""
    rule = applying(context, "sum_split", s, k, effort=effort)
    return rule and hence(rule.formula.args[0], rule)


def _not_negative(context: Context, s: Term, effort: int) -> Fact | None:
    signed = sum_sign(context, s, effort)
    return signed if signed and signed.formula.op in DESCENDING else None


def extended(context: Context, s: Term, lo: Term, hi: Term, effort: int) -> Fact | None:
    """s is at most the sum of the same terms over a wider range, where the extra terms are not negative."""
    body, i, own_lo, own_hi = s.args
    wide = total(body, i, lo, hi)
    shown = []
    if hi is not own_hi:
        cut = split(context, wide, own_hi, effort)
        shown += [cut, cut and _not_negative(context, cut.formula.args[1].args[1], effort)]
    if lo is not own_lo:
        cut = split(context, total(body, i, lo, own_hi), own_lo - 1, effort)
        head, tail = cut.formula.args[1].args if cut else (s, s)
        shown += [cut, cut and _not_negative(context, head, effort), context.prove(eq(tail, s))]
    known = list(filter(None, shown))
    strict = any(fact.formula.op == ">" for fact in known)
    return None if None in shown else hence(s < wide if strict else s <= wide, *known)


def linear_form(term: Term, chosen: Sequence[Term]) -> tuple[list[tuple[Term, Term]], Term]:
    """The term as multiples of the chosen parts, and a rest, as far as its own shape shows."""
    if term in chosen:
        return [(ONE, term)], ZERO
    if term.op == "add":
        forms = [linear_form(arg, chosen) for arg in term.args]
        return [pair for pairs, _ in forms for pair in pairs], add(*(r for _, r in forms if r is not ZERO))
    for k in reversed(range(len(term.args) if term.op == "mul" else term.op in ("neg", "div"))):
        pairs, rest = linear_form(term.args[k], chosen)
        if pairs:

            def around(part: Term, k: int = k) -> Term:
                return term.with_args((*term.args[:k], part, *term.args[k + 1 :]))

            return [(around(c), s) for c, s in pairs], rest if rest is ZERO else around(rest)
    return [], term
