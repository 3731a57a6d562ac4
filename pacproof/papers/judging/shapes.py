"""The shape of a claim: its sides, and what is left once their common parts go."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from pacproof.logic import term as t
from pacproof.logic.relations import CONVERSE, DESCENDING, NEGATION, RELATIONS
from pacproof.logic.term import BINDERS, Term, apply
from pacproof.logic.traversal import at, opened, subterms
from pacproof.logic.types import kind_of

_INCREASING = ("exp", "ln", "log2", "sqrt", "floor", "ceil")
_KEEP_ORDER = ("sum", "sum_over", "prod_over", "E", "sup", "inf", "max_over", "min_over", "integral")
_SMOOTH = (
    "var", "num", "app", "add", "neg", "mul", "div", "exp", "sum", "sum_over", "E",
    "inner", "scale", "vector_add",
)  # fmt: skip
_TINY, _LEGIBLE = 3, 16  # nodes
_COMMUTATIVE = ("add", "mul", "min", "max", "and", "or", "inner", "vector_add", "matrix_add", "==", "!=")


def symbols(*terms: Term) -> frozenset[str]:
    return frozenset(name for term in terms for name, _ in term.free)


@lru_cache(maxsize=1024)
def comparison(formula: Term) -> Term | None:
    """The comparison that a formula asserts, under whatever quantifiers and conditions."""
    while formula.op in ("forall", "implies"):
        formula = opened(formula)[0] if formula.op == "forall" else formula.args[1]
    return formula if formula.op in RELATIONS else None


def denied(formula: Term) -> Term:
    return apply(NEGATION[formula.op], *formula.args) if formula.op in NEGATION else t.negation(formula)


def with_sign(formula: Term, sign: str) -> Term:
    """The formula, with this sign in its `comparison`."""
    if formula.op == "forall":
        body, x = opened(formula)
        return t.forall(x, with_sign(body, sign))
    if formula.op == "implies":
        return t.implies(formula.args[0], with_sign(formula.args[1], sign))
    return apply(sign, *formula.args)


def flattened(term: Term, op: str) -> list[Term]:
    return [part for arg in term.args for part in flattened(arg, op)] if term.op == op else [term]


@lru_cache(maxsize=4096)
def outline(term: Term) -> str:
    """The same text for terms that differ only in the order of summands, of factors or of sides."""
    if term.op in DESCENDING:
        return outline(apply(CONVERSE[term.op], *reversed(term.args)))
    if term.op == "pow" and term.args[0] is t.E:
        return outline(t.exp(term.args[1]))
    if term.op == "pow" and term.args[1] is t.ONE:
        return outline(term.args[0])
    args = flattened(term, term.op) if term.op in ("add", "mul") else term.args
    parts = [outline(arg) for arg in args if not (term.op == "mul" and arg is t.ONE)]
    if term.op == "mul" and len(parts) == 1:
        return parts[0]
    head = str(term.value) if term.op == "num" else term.op + term.name
    return f"{head}({','.join(sorted(parts) if term.op in _COMMUTATIVE else parts)})"


def bounded_name(formula: Term) -> str:
    """The p of p <= 1, or else nothing."""
    sides = () if (core := comparison(formula)) is None else core.args
    return next((a.name for a, b in zip(sides, sides[::-1], strict=True) if a.op == "var" and not b.free), "")


def signed_function(formula: Term) -> str:
    """The f of f(x) >= 0, or else nothing."""
    sides = () if (core := comparison(formula)) is None else core.args
    calls = (a for a, b in zip(sides, sides[::-1], strict=True) if a.op == "app" and b is t.ZERO)
    return next((call.args[0].name for call in calls), "")


def is_self_contained(formula: Term) -> bool:
    """Whether both sides are means or chances of the same functions, as in a union bound."""
    sides = () if (core := comparison(formula)) is None else core.args
    functions = {frozenset(x for x in side.free if kind_of(x[1]) == "function") for side in sides}
    return len(functions) == 1 and all(any(p.op in ("E", "Pr") for p in subterms(side)) for side in sides)


@lru_cache(maxsize=1024)
def is_identity(formula: Term) -> bool:
    """Whether it is an equation in which no operator tells a positive value from a negative one."""
    parts = (part for part in subterms(formula) if part is not formula)
    return formula.op == "==" and all(
        p.op in _SMOOTH or (p.op == "pow" and t.is_whole(p.args[1])) for p in parts
    )


def is_trivial(formula: Term) -> bool:
    """Whether it compares a term with itself, which no author would write."""
    core = comparison(formula)
    return core is not None and outline(core.args[0]) == outline(core.args[1])


def difference(old: Term, new: Term) -> tuple[Term, Term]:
    """Where two terms differ, with enough around it to be found: h + 1 and h - 1, and not 1 and -1."""
    path = [(old, new)]
    while (old.op, old.name, len(old.args)) == (new.op, new.name, len(new.args)):
        pairs = list(zip(old.args, new.args, strict=True))
        if old.op in BINDERS and old.args[1].sort == new.args[1].sort:
            body, x = opened(old, [new])
            pairs[:2] = [(body, at(new, x))]
        differing = [(a, b) for a, b in pairs if a is not b]
        if len(differing) != 1:
            break
        old, new = differing[0]
        path.append((old, new))
    inner, outer = path[-1], path[max(0, len(path) - 2)]
    is_lost = min(part.size for part in inner) <= _TINY and outer[0].size <= _LEGIBLE
    return outer if is_lost and outer[0].sort != "bool" and outer[0].op != "neg" else inner


def residual(claim: Term) -> Term:
    """What the claim turns on. It is a guide for people and for heuristics, and no proof relies on it."""
    core = comparison(claim)
    if core is None:
        return claim
    while core.op in RELATIONS and (smaller := _peeled(core.op, *core.args)) is not None:
        core = smaller
    return core


def _peeled(sign: str, left: Term, right: Term) -> Term | None:
    left, right = _as_exponential(left), _as_exponential(right)
    if outline(left) == outline(right):
        return None
    if left.sort in ("real", "int"):
        for op, join in (("add", t.add), ("mul", t.mul)):
            mine, theirs, common = _cancelled(flattened(left, op), flattened(right, op))
            if common:
                negative = op == "mul" and sum(map(_is_negative, common)) % 2
                return apply(CONVERSE[sign] if negative else sign, join(*mine), join(*theirs))
    if (left.op, left.name, len(left.args)) != (right.op, right.name, len(right.args)):
        return None
    if left.op in BINDERS:
        return _under_binder(sign, left, right)
    differing = [k for k, arg in enumerate(left.args) if outline(arg) != outline(right.args[k])]
    if len(differing) != 1 or left.op == "app":
        return None
    position = differing[0]
    if left.op == "neg" or (left.op, position) == ("div", 1):
        sign = CONVERSE[sign]
    elif sign != "==" and left.op not in _INCREASING and (left.op, position) not in (("div", 0), ("pow", 0)):
        return None
    return apply(sign, left.args[position], right.args[position])


def _under_binder(sign: str, left: Term, right: Term) -> Term | None:
    if left.args[2:] != right.args[2:] or left.args[1].sort != right.args[1].sort:
        return None
    mine, x = opened(left, [right])
    theirs = at(right, x)
    if left.op == "Pr" and sign != "==":
        return t.implies(mine, theirs) if sign[0] == "<" else t.implies(theirs, mine)
    return apply(sign, mine, theirs) if left.op in _KEEP_ORDER else None


def _as_exponential(term: Term) -> Term:
    return t.exp(term.args[1]) if term.op == "pow" and term.args[0] is t.E else term


def _is_negative(factor: Term) -> bool:
    return factor.op == "neg" or factor.value < 0


def _cancelled(mine: list[Term], theirs: list[Term]) -> tuple[list[Term], list[Term], list[Term]]:
    shared = Counter(map(outline, mine)) & Counter(map(outline, theirs))
    del shared[outline(t.ZERO)], shared[outline(t.ONE)]
    rest, common = _without(mine, shared)
    return rest, _without(theirs, shared)[0], common


def _without(parts: Iterable[Term], unwanted: Counter[str]) -> tuple[list[Term], list[Term]]:
    left, kept, dropped = unwanted.copy(), list[Term](), list[Term]()
    for part in parts:
        left[outline(part)] -= 1
        (dropped if left[outline(part)] >= 0 else kept).append(part)
    return kept, dropped
