"""Parts of an inequality as it is written, replaced by textbook bounds before anything is expanded."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache

from pacproof.logic.relations import ascending
from pacproof.logic.term import E, Term, add, all_of, apply, eq, exp, is_whole, mul, num, var
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover.facts import Fact, discharge, hence, sides
from pacproof.prover.normal.written import factors, summands
from pacproof.prover.search.combining import conclude
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.sums.derived import derived

_MOST_TERMS = 4
_PAIRS = [(var(f"x{k}"), var(f"w{k}")) for k in range(_MOST_TERMS)]


def by_bounding_a_factor(context: Context, formula: Term, effort: int) -> Fact | None:
    small, large = sides(formula)
    parts = [part for power, part in factors(small) if power > 0 and part.free]
    if len(parts) < 2 or not any(_counts(part) for part in parts):
        return None
    for part in sorted(parts, key=lambda part: not _counts(part)):
        for bound in _bounds(part):
            larger = substitute(small, {part: bound})
            links = [apply(ascending(formula.op), larger, large), part <= bound]
            if all(map(context.allows, links)) and (shown := context.prove_all(links, effort - 1)):
                order = context.prove(small <= larger, effort)
                return order and hence(formula, shown, order)
    return None


def _counts(term: Term) -> bool:
    """Whether it is a binomial, or a sum of them. Its normal form would hide that."""
    return (term.args[0] if term.op == "sum" else term).op == "binom"


def _bounds(part: Term) -> Iterator[Term]:
    if _counts(part):
        n, k = part.args if part.op == "binom" else (part.args[0].args[0], part.args[3])
        yield from (n**k, (E * n / k) ** k, (n + 1) ** k, 2**n)
    elif part.op == "pow" and part.args[0].op == "add" and part.args[1].free:
        yield exp(part.args[1] * (part.args[0] - 1))


def by_the_means(context: Context, formula: Term, effort: int) -> Fact | None:
    """Powers whose exponents add up to 1 give way to their weighted mean, and a sum to its geometric mean."""
    small, large = sides(formula)
    relation, parts = ascending(formula.op), factors(small)
    powers = [x for k, x in parts if k > 0 and x.op == "pow" and x.args[1].free]
    if 2 <= len(powers) < len(parts) and context.allows(eq(add(*(x.args[1] for x in powers)), 1)):
        rest = mul(*(x if k > 0 else 1 / x for k, x in parts if k < 0 or x not in powers))
        mean = add(*(x.args[1] * x.args[0] for x in powers))
        needs = [apply(relation, rest * mean, large), rest >= 0]
        if shown := context.prove_all(needs, effort):
            order = _means(context, [(x.args[0], x.args[1]) for x in powers], effort)
            room, sign = (hence(need, shown) for need in needs)
            return order and conclude(context, formula, room.gap + rest * order.gap, room, sign, order)
    terms = [x for sign, x in summands(large) if sign > 0 and any(map(_is_power, subterms(x)))]
    if 2 <= len(terms) == len(summands(large)) <= _MOST_TERMS and len(large.free) > 2:
        weight = num(Fraction(1, len(terms)))
        enough = apply(relation, small, len(terms) * mul(*(x**weight for x in terms)))
        if context.allows(enough) and (order := _means(context, [(x, weight) for x in terms], effort)):
            left = context.prove(enough, effort - 1)
            return left and conclude(context, formula, left.gap + len(terms) * order.gap, left, order)
    return None


def _is_power(term: Term) -> bool:
    return bool(term.free) and (
        term.op in ("exp", "sqrt") or (term.op == "pow" and not is_whole(term.args[1]))
    )


def _means(context: Context, pairs: list[tuple[Term, Term]], effort: int) -> Fact | None:
    values = {
        name: value
        for names, pair in zip(_PAIRS, pairs, strict=False)
        for name, value in zip(names, pair, strict=True)
    }
    rule = derived(context, _derivation(len(pairs)), values) if len(pairs) <= _MOST_TERMS else None
    return rule and context.use(rule, effort)


@cache
def _derivation(count: int) -> Callable[[Context], Fact | None]:
    pairs = _PAIRS[:count]
    given = all_of(*(x > 0 for pair in pairs for x in pair), eq(add(*(w for _, w in pairs)), 1))

    def derive(empty: Context) -> Fact | None:
        claim = mul(*(x**w for x, w in pairs)) <= add(*(w * x for x, w in pairs))
        shown = empty.assuming(given).prove(claim, SIDE_EFFORT + 2)
        return shown and discharge(shown, given)

    return derive
