r"""Names, and which of them a formula leaves free.

A letter alone and the same letter with subscripts are different things, as in `\|x_t - x\|`. The first is
named `x`, and the whole family `x_`. A quantifier may also bind one member, `x_{1}`.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.printing import latex
from pacproof.papers.math.syntax import (
    AND,
    DEFINES,
    DIFFERENTIAL,
    DOTS,
    EXISTS,
    FOR_ALL,
    GIVEN,
    IMPLIES,
    NOT,
    UPPER_INDEX,
    Bracket,
    Call,
    Expr,
    Juxtaposed,
    Listing,
    Number,
    Operation,
    Operator,
    Quantified,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    children,
    factors_of,
    items,
    operands,
    unbracketed,
    walk,
)

NUMBER_SETS = frozenset(rf"\mathbb{{{letter}}}" for letter in "RNZQC")


def family(symbol: Symbol) -> str:
    return symbol.name + "_"


def is_name(node: Expr) -> bool:
    """A letter, perhaps with a subscript or a superscript in brackets."""
    if isinstance(node, Sup) and isinstance(node.exponent, Bracket):
        node = node.base
    elif isinstance(node, Operation) and node.sign == UPPER_INDEX:
        node = node.operands[0]
    return isinstance(node.base if isinstance(node, Sub) else node, Symbol)


def is_statement(node: Expr) -> bool:
    match node:
        case Relation() | Quantified() | Says():
            return True
        case Operation(":", (_, Relation(_, (r"\to" | r"\mapsto", *_)))):
            return True
        case Operation(sign, parts) if sign in words.CONNECTIVES or sign == NOT:
            return sign in words.ARROWS or any(map(is_statement, parts))
        case Bracket("(" | "[", inside):
            return is_statement(inside)
    return False


def head(node: Expr) -> str | None:
    """The name of `x`, `x_t`, `w^{(t)}` or `f(x)`."""
    match node:
        case Symbol():
            return node.name
        case Sub(Symbol() as symbol, _):
            return family(symbol)
        case Sup(base, exponent) if not isinstance(exponent, Number) or exponent.text in "01":
            return head(base) if is_name(base) else None
        case Call(function, _) | Operation("^", (function, _)):
            return head(function)
        case Juxtaposed((first, *rest)) if all(isinstance(p, Bracket) and p.opener in "([" for p in rest):
            return head(first)
    return None


def ranges(below: Expr) -> tuple[Expr, ...]:
    """The parts of what stands under an operator or after a quantifier."""
    if isinstance(below, Operation) and below.sign in (AND, ":", ";", GIVEN):
        return tuple(part for operand in below.operands for part in ranges(operand))
    return (below,)


@lru_cache(maxsize=2**12)
def bound_by(below: Expr) -> tuple[Expr, ...]:
    r"""The variables that `i = 1`, `x, y \in S`, `1 \le i < j \le n` or `a : \Delta_a > 0` introduces."""
    if isinstance(below, Operation) and below.sign in (":", GIVEN):
        return bound_by(below.operands[0])
    found: list[Expr] = []
    for part in ranges(below):
        is_membership = isinstance(part, Relation) and part.signs[0] in (r"\in", r"\sim", "=")
        if found and mentions(part, found) and not is_membership:
            continue
        subjects = _subjects(part, may_be_compound=not found)
        found += [name for name in subjects if name not in found and not mentions(name, found)]
    return tuple(found)


def _subjects(part: Expr, *, may_be_compound: bool) -> list[Expr]:
    sides: Sequence[Expr] = (part,)
    if isinstance(part, Relation):
        if part.signs[-1] == r"\in":
            sides = part.sides[:-1]
        elif len(part.sides) > 2 and part.signs[0] in words.ORDERS:
            sides = part.sides[1:-1]
        else:
            sides = part.sides[1:2] if isinstance(part.sides[0], Number) else part.sides[:1]
    names = [name for side in sides for name in _tupled(side)]
    if all(is_name(name) or name == DOTS for name in names):
        return names
    inside = [node.inside for node in walk(*names) if isinstance(node, Bracket)]
    first = next((node for node in walk(*inside, *names) if is_name(node)), None)
    return [first] if first and may_be_compound and isinstance(part, Relation) else []


def _tupled(side: Expr) -> tuple[Expr, ...]:
    is_tuple = isinstance(side, Bracket) and side.opener == "(" and isinstance(side.inside, Listing)
    return items(side.inside if is_tuple and isinstance(side, Bracket) else side)


def operator_variables(node: Operator) -> tuple[Expr, ...]:
    if node.name in words.INTEGRALS:
        parts = operands(node.body, DIFFERENTIAL)
        last = factors_of(parts[-1])[-1]
        return (unbracketed(last.arguments if isinstance(last, Call) else last),) if len(parts) == 2 else ()
    if node.below is None:
        return ()
    if node.name in words.MOMENTS:
        drawn = [p for p in ranges(node.below) if isinstance(p, Relation) and p.signs[0] == r"\sim"]
        return tuple(name for part in drawn for name in bound_by(part))
    return bound_by(node.below) if node.name in words.BIG_OPERATORS else ()


def builder_parts(node: Expr) -> tuple[Expr, Expr] | None:
    r"""The two sides of `\{x : P(x)\}`."""
    match node:
        case Bracket(r"\{", Operation(":" | r"\mid" | ";", (left, right))):
            return left, right
    return None


def builder_variables(left: Expr, right: Expr) -> tuple[Expr, ...]:
    r"""In `\{f(x) : x \in S\}` they are on the right."""
    is_pattern = isinstance(left, Relation) or all(isinstance(name, Symbol) for name in _tupled(left))
    if is_pattern or (is_name(left) and mentions(right, (left,))):
        return bound_by(left)
    return bound_by(right)


def free_names(node: Expr, bound: frozenset[str] = frozenset()) -> Iterator[Symbol | Sub]:
    """Each free occurrence of a letter, with its subscript."""
    match node:
        case Symbol():
            if node.name not in bound and node.letter not in NUMBER_SETS:
                yield node
            return
        case Sub(Symbol() as symbol, index):
            if bound and latex(node) in bound:
                return
            if family(symbol) not in bound and symbol.letter not in NUMBER_SETS:
                yield node
            yield from free_names(index, bound)
            return
        case Quantified(_, variables):
            bound = bound.union(variables)
        case Operator(_, _, _, above):
            if above is not None:
                yield from free_names(above, bound)
            bound = bound.union(map(latex, operator_variables(node)))
            for part in (node.below, node.body):
                yield from free_names(part, bound) if part else ()
            return
        case Bracket() if parts := builder_parts(node):
            bound = bound.union(map(latex, builder_variables(*parts)))
        case Sub(Bracket(), Relation() as index):
            bound = bound.union(map(latex, bound_by(index)))
        case Relation((name, _), (r"\mapsto",)):
            bound = bound.union(map(latex, _tupled(name)))
    for child in children(node):
        yield from free_names(child, bound)


@lru_cache(maxsize=2**14)
def letters(node: Expr) -> frozenset[str]:
    return frozenset(name for part in free_names(node) if (name := head(part)))


@lru_cache(maxsize=2**14)
def free_symbols(node: Expr) -> frozenset[Expr]:
    return frozenset(free_names(node))


def mentions(node: Expr, variables: Collection[Expr]) -> bool:
    return not free_symbols(node).isdisjoint(variables)


def quantified(sign: str, binders: Sequence[Expr], body: Expr) -> Expr:
    variables: list[str] = []
    for binder in binders:
        names = bound_by(binder)
        whole = DOTS in names
        variables += [head(name) or "" if whole else latex(name) for name in names if name != DOTS]
    parts = [part for binder in binders for part in ranges(binder)]
    conditions = tuple(part for part in parts if not all(is_name(n) or n == DOTS for n in _tupled(part)))
    return Quantified(sign, tuple(dict.fromkeys(variables)), conditions, body)


def for_all(binders: Sequence[Expr], body: Expr) -> Expr:
    return quantified(FOR_ALL, binders, body)


def exists(binders: Sequence[Expr], body: Expr) -> Expr:
    return quantified(EXISTS, binders, body)


def conclusion(formula: Expr) -> Expr:
    """The formula without its "for all"s and conditions."""
    while True:
        match formula:
            case Quantified(sign, _, _, body) if sign == FOR_ALL:
                formula = body
            case Operation(sign, (_, body)) if sign == IMPLIES:
                formula = body
            case _:
                return formula


def _defined(formula: Expr) -> Expr | None:
    match conclusion(formula):
        case Relation((left, *_), (sign, *_)) if sign in ("=", DEFINES):
            return left
        case Relation((left, Operator(name)), (r"\in",)) if name in words.OPTIMISERS:
            return left
    return None


def _arguments(left: Expr) -> list[Expr]:
    """The indices and arguments on the left of a definition."""
    match left:
        case Sub(base, script) | Sup(base, script):
            return [*_arguments(base), *_separated(unbracketed(script), is_script=True)]
        case Juxtaposed((first, *rest)):
            inside = [part.inside for part in rest if isinstance(part, Bracket)]
            return [*_arguments(first), *(a for part in inside for a in _separated(part, is_script=False))]
    return []


def _separated(node: Expr, *, is_script: bool) -> list[Expr]:
    if isinstance(node, Listing) or (is_script and isinstance(node, Juxtaposed)):
        return [part for child in children(node) for part in _separated(child, is_script=is_script)]
    if isinstance(node, Operation) and node.sign in (";", ":", GIVEN, r"\parallel"):
        return [part for child in node.operands for part in _separated(child, is_script=is_script)]
    return [node]


def _parameter(argument: Expr) -> Symbol | None:
    """The t of `t` or `t + 1`."""
    match argument:
        case Symbol() | Operation("+", (Symbol(), Number() | Operation("-", (Number(),)))):
            return next(node for node in walk(argument) if isinstance(node, Symbol))
    return None


def defined_name(formula: Expr) -> str | None:
    r"""The name that a formula such as `f_t(x) = ...` or `w \in \argmin ...` could be defining."""
    left = _defined(formula)
    if left is None or (isinstance(left, Sup) and not _parameter(unbracketed(left.exponent))):
        return head(left) if left and isinstance(left, Sup) and isinstance(left.exponent, Number) else None
    is_plain = all(
        _parameter(a) or is_name(a) or isinstance(a, Number) or a == DOTS for a in _arguments(left)
    )
    return head(left) if is_plain else None


def _conditioned_on(sides: Sequence[Expr]) -> set[str]:
    r"""The X of `m(X) = E[Y \mid X]` is one random variable, and no parameter."""
    splits = (node for node in walk(*sides) if isinstance(node, Operation) and node.sign == GIVEN)
    given = (item for node in splits for item in items(node.operands[-1]))
    return {item.name for item in given if isinstance(item, Symbol) and item.name in tuple("SUVWXYZ")}


def _averaged(sides: Sequence[Expr]) -> set[str]:
    """The X of `H(X) = E[f(X)]` is a random variable, and no value that one takes."""
    means = (node for node in walk(*sides) if isinstance(node, Operator) and node.name in words.MOMENTS)
    return {name for node in means for name in letters(node) if name in tuple("UVWXYZ")}


def as_definition(formula: Expr, conditions: Sequence[Expr] = (), fixed: Collection[str] = ()) -> Expr:
    r"""Closed over its parameters: `x_{t+1} = x_t - g_t` holds for all t.

    A letter that the right side lacks is no parameter: it may be a label, or one particular value. Nor is
    one that is `fixed`.
    """
    left, body = _defined(formula), conclusion(formula)
    rest = children(body)[1:]
    candidates = [_parameter(argument) for argument in _arguments(left)] if left else []
    # The gradient of the psi in B_psi(x, y) = ... is known only for the function that the paper has fixed.
    subscripts = {part.index for part in walk(left) if isinstance(part, Sub)} if left else set()
    differentiated = {p.body for p in walk(*rest) if isinstance(p, Operator) and p.name in words.GRADIENTS}
    free = letters(formula) - {*map(latex, subscripts & differentiated), *fixed}
    free -= {name for name in free if "*" in name}  # x^* is one particular point
    free -= _conditioned_on(rest) | _averaged(rest)
    names = [
        p.name for p in candidates if p and p.name in free and any(mentions(side, (p,)) for side in rest)
    ]
    if not names:
        return Operation(IMPLIES, (Operation(AND, tuple(conditions)), formula)) if conditions else formula
    return Quantified(FOR_ALL, tuple(dict.fromkeys(names)), tuple(conditions), formula)
