r"""What `v \in [0, 1]^K` and "p is a distribution on [K]" say of coordinates, however those are written."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from pacproof.papers.math.binders import head, is_name, letters
from pacproof.papers.math.reading.notation import Notation, Use, is_capital
from pacproof.papers.math.reading.randomness import draws, is_moment
from pacproof.papers.math.reading.templates import LOCAL, filled
from pacproof.papers.math.syntax import (
    Bracket,
    Expr,
    Juxtaposed,
    Listing,
    Number,
    Operator,
    Property,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    conjunction,
    items,
    rebuilt,
    walk,
)

_SIMPLEX = Symbol(r"\Delta")
_INDEX = LOCAL["t"]


def with_coordinates(formulas: Sequence[Expr], uses: Notation) -> list[Expr]:
    """The first is the claim, which stays as it is."""

    def spelled(node: Expr) -> Expr:
        said = [
            _of_coordinates(vector, whole, lambda each: _coordinate(each, formulas, uses))
            for vector, whole in _memberships(node)
        ]
        if said and None not in said:
            return conjunction(*filter(None, said))
        return node if isinstance(node, Relation | Says) else _in_conclusions(node, spelled)

    return [formulas[0], *map(spelled, formulas[1:])]


def _in_conclusions(node: Expr, change: Callable[[Expr], Expr]) -> Expr:
    conditions = getattr(node, "conditions", ())  # of a "for all", which speak of its own variable
    return rebuilt(node, lambda part: part if part in conditions else change(part))


def _memberships(node: Expr) -> list[tuple[Expr, Expr]]:
    match node:
        case Relation((vectors, whole), (r"\in",)):
            return [(vector, whole) for vector in items(vectors)]
        case Says(Property.DISTRIBUTION, vectors, (over,)):
            return [(vector, Juxtaposed((_SIMPLEX, Bracket("(", over, ")")))) for vector in items(vectors)]
    return []


def _of_coordinates(vector: Expr, whole: Expr, coordinate: Callable[[Expr], Expr | None]) -> Expr | None:
    match whole:
        case Sup(Bracket(_, Listing()) as values, Symbol() | Number()) if each := coordinate(vector):
            return filled(r"\forall t : F \in A", values, subject=each)  # any that is written is in range
        case Sub(base, Symbol() | Number() as count) if base == _SIMPLEX:
            over = filled("[A]", count)
        case Juxtaposed((base, Bracket("(", over))) if base == _SIMPLEX:
            pass
        case _:
            return None
    each = coordinate(vector)
    templates = r"\forall t : F \ge 0", r"\sum_{t \in A} F = 1"
    return each and conjunction(*(filled(template, over, subject=each) for template in templates))


def _coordinate(vector: Expr, formulas: Sequence[Expr], uses: Notation) -> Expr | None:
    """`v_i`, `v(i)`, `v_{t,i}`, `v_{i,t}` or `v_t(i)`, if the formulas write one of these."""
    nodes = list(walk(*formulas))
    laws = (
        draw.sides[1]
        for node in nodes
        if isinstance(node, Operator) and is_moment(node)
        for draw in draws(node)
    )
    if not is_name(vector) or head(vector) in map(head, laws):
        return None
    for node in nodes:
        match node, vector:
            case Sub(base, Listing((first, second))), Sub(own, Symbol() as time) if base == own:
                is_last = time.name in letters(second) and time.name not in letters(first)
                return Sub(base, Listing((_INDEX, time) if is_last else (time, _INDEX)))
            case Sub(base, Symbol() as index), Symbol(name) if base == vector and not is_capital(index.name):
                if not uses[f"{name}_"] & Use.VECTOR and not uses[name] & Use.MEASURE:
                    return Sub(base, _INDEX)
            case Juxtaposed(factors), _:
                for first, after in pairwise(factors):
                    is_applied = isinstance(after, Bracket) and after.opener == "(" and is_name(after.inside)
                    if (
                        is_applied
                        and is_name(first)
                        and head(first) == head(vector)
                        and not uses[head(first) or ""] & Use.MEASURE
                    ):
                        return filled("F(t)", subject=vector)
    return None
