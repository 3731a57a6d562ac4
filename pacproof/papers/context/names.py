"""What a formula is about: its subject, and the letters that it introduces or uses as indices."""

import re

from pacproof.papers.math.api import defined_name, head, informality, letters
from pacproof.papers.math.binders import NUMBER_SETS
from pacproof.papers.math.syntax import (
    AND,
    DEFINES,
    DOTS,
    Bracket,
    Expr,
    Juxtaposed,
    Listing,
    Operation,
    Property,
    Quantified,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    children,
    items,
    rebuilt,
    walk,
)

_ORDER = ("<", ">", r"\le", r"\ge", r"\ne")
_MEMBERSHIP = (r"\in", r"\subseteq", r"\subset", r"\sim", ":")
_JOINT = (Property.INDEPENDENT, Property.IID, Property.DISJOINT, Property.COPIES_OF)
_MOMENTS = ("E", "P", r"\mathbf{P}")
COUNTERS = frozenset("ijkt")
CONSTANTS = frozenset(("e", r"\pi"))


def letter_of(variable: str) -> str:
    """A quantifier may bind `x_{1}`, whose letter is the family `x_`."""
    return re.sub(r"_\{.*\}$", "_", variable)


def is_name(expr: Expr) -> bool:
    return head(expr) is not None


def is_word(name: str) -> bool:
    r"""As `\mathrm{err}` is, and `\hat{\mu}` is not."""
    return bool(re.search(r"\{[A-Za-z]{2,}\}", name))


def _are_names(expr: Expr, *, applied: bool = True) -> bool:
    names = [item for item in items(expr) if item != DOTS]
    return all(is_name(item) and (applied or not isinstance(item, Juxtaposed)) for item in names)


def subject_of(expr: Expr, *, is_plural: bool = False) -> Expr | None:
    """The n of `n \\ge 1` and the f of `f: A \\to B`. A term is its own subject."""
    match expr:
        case Says(_, subject, _):
            return subject
        case Operation(":", (subject, *_)):
            return subject
        case Operation(sign, parts) if sign == AND:
            found = [item for part in parts if (each := subject_of(part)) for item in items(each)]
            return Listing(tuple(found)) if found else None
        case Quantified() | Relation(_, (r"\mapsto" | r"\to", *_)):
            return None
        case Relation(sides, signs) if signs[0] in _ORDER or (is_plural and "subset" in signs[0]):
            named = [side for side in sides if _are_names(side) and head(side) not in NUMBER_SETS]
            if len(sides) > 2 and not is_plural:
                named = [side for side in sides[1:-1] if side in named] or named
            is_list = isinstance(sides[0], Listing | Sub)  # in "a, b < c are integers", c may be none
            if is_plural and len(named) > 1 and (len(sides) > 2 or not is_list):
                return Listing(tuple(item for side in named for item in items(side)))
            return named[0] if named else None
        case Relation(sides, _):
            return sides[0] if _are_names(sides[0]) or isinstance(sides[0], Bracket) else None
    return expr


def introduced(expr: Expr) -> list[str]:
    """The letters whose kind or range the formula states."""
    subject = subject_of(expr) if isinstance(expr, Says) or is_declaration(expr) else None
    while isinstance(subject, Sub | Sup) and isinstance(inner := children(subject)[0], Bracket | Sub):
        subject = inner.inside if isinstance(inner, Bracket) else inner
    found = (head(item) for item in items(subject)) if subject else ()
    return list(dict.fromkeys(name for name in found if name))


def is_declaration(expr: Expr) -> bool:
    """Whether it only gives the range of some names, as `0 < a \\le b`, `x \\in S` and `f: A \\to B` do."""
    match expr:
        case Operation(":", (subject, *_)):
            return _are_names(subject)
        case Operation(sign, parts) if sign == AND:
            return all(map(is_declaration, parts))
        case Relation((first, *_), (sign, *_)) if sign in _MEMBERSHIP:
            return _are_names(first.inside if isinstance(first, Bracket) and first.opener == "(" else first)
        case Relation(sides, signs) if set(signs) <= set(_ORDER):
            variable = [side for side in sides if letters(side)]
            return any(_are_names(side, applied=len(variable) == 1) for side in variable)
    return False


def is_typing(expr: Expr) -> bool:
    r"""`X \sim D` or `f: A \to B`."""
    return is_declaration(expr) and (not isinstance(expr, Relation) or expr.signs == (r"\sim",))


def is_loose(expr: Expr) -> bool:
    """Whether it states nothing exact, as an approximation or a limit does."""
    return not isinstance(expr, Says) and not is_typing(expr) and bool(informality(expr))


def is_range(expr: Expr) -> bool:
    """A declaration that ties its names to no others, unless as the bounds of a set."""
    if not is_declaration(expr):
        return False
    if isinstance(expr, Relation) and expr.signs[0] in _ORDER:
        return all(_are_names(side, applied=False) or not letters(side) for side in expr.sides)
    return True


def defines(expr: Expr) -> str | None:
    """The name that the formula could define. One that has its left side on its right is no definition."""
    name = defined_name(expr)
    if name is None or not isinstance(expr, Relation) or _is_circular(*expr.sides[:2]):
        return None
    is_operator = name in _MOMENTS and isinstance(expr.sides[0], Juxtaposed)
    return None if is_operator and expr.signs[0] != DEFINES else name


def _is_circular(left: Expr, right: Expr) -> bool:
    return left.name in letters(right) if isinstance(left, Symbol) else left in walk(right)


def shape(expr: Expr) -> Expr:
    """The left side of a definition, without the names of its indices and arguments."""

    def blank(part: Expr) -> Expr:
        is_small = isinstance(part, Symbol) and part.letter.lstrip("\\")[:1].islower()
        return Symbol("") if is_small else rebuilt(part, blank)

    left = expr.sides[0] if isinstance(expr, Relation) else expr
    return Juxtaposed((Symbol(head(left) or ""), blank(left)))


def is_joint(expr: Expr) -> bool:
    """Whether it speaks of a family as a whole, as "the X_i are independent" does."""
    if not isinstance(expr, Says):
        return False
    inner = expr.subject
    while isinstance(inner, Sub | Sup):
        inner = inner.base
    return expr.property in _JOINT or isinstance(inner, Bracket)


def indices(expr: Expr) -> frozenset[str]:
    """The small letters that are free in its subscripts, and are not the ends of lists with dots."""
    found, ends = set[str](), set[str]()
    if is_joint(expr):
        return frozenset()
    is_kind = isinstance(expr, Says) or (
        isinstance(expr, Relation) and expr.signs == (r"\in",) and is_range(expr)
    )
    for node in walk(expr):
        if isinstance(node, Sub):
            found |= letters(node.index)
        elif isinstance(node, Sup) and isinstance(node.exponent, Symbol | Bracket) and is_kind:
            found |= letters(node.exponent) & COUNTERS
        elif isinstance(node, Juxtaposed) and isinstance(node.factors[0], Sub) and is_kind and is_name(node):
            found |= letters(node.factors[-1]) & COUNTERS
        elif isinstance(node, Listing | Operation | Relation) and DOTS in children(node):
            ends |= letters(node)
    return frozenset(name for name in (found - ends) & letters(expr) if len(name) == 1 and name.islower())


def normalised(expr: Expr) -> Expr:
    r"""`k = 1, \dots, n` is a range, and `f: x \mapsto 2x` a definition."""
    match expr:
        case Operation(":", (name, Relation((argument, value), (r"\mapsto",)))) if is_name(name):
            arguments = argument if isinstance(argument, Bracket) else Bracket("(", argument, ")")
            if _are_names(arguments.inside, applied=False):
                return Relation((Juxtaposed((name, arguments)), value), (DEFINES,))
        case Relation((left, Listing(values) as right), ("=",)) if DOTS in values and _are_names(left):
            return Relation((left, Bracket(r"\{", right, r"\}")), (r"\in",))
    return expr


def replaced(expr: Expr, values: dict[Expr, Expr]) -> Expr:
    """With values put in for free names. Each goes in brackets, unless it is a name itself."""
    if expr in values:
        value = values[expr]
        return value if is_name(value) else Bracket("(", value, ")")
    free = letters(expr)
    wanted = {
        name: value for name, value in values.items() if head(name) in free or isinstance(expr, Relation)
    }
    return rebuilt(expr, lambda part: replaced(part, wanted)) if wanted else expr
