"""Collecting the uses of letters from formulas as they are written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import (
    conclusion,
    defined_name,
    free_names,
    head,
    is_name,
    is_statement,
    letters,
)
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.notation import (
    NONE,
    NORM,
    Notation,
    Use,
    is_bold,
    is_capital,
)
from pacproof.papers.math.reading.values import WITH_NUMBERS, is_a_value, parameters_of
from pacproof.papers.math.syntax import (
    DEFINES,
    DOTS,
    GIVEN,
    Bracket,
    Call,
    Expr,
    Juxtaposed,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Property,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    Words,
    factors_of,
    items,
    operands,
    unbracketed,
    unsigned,
    walk,
)

Found = Iterator[tuple[Expr, Use]]
REALS = Symbol(r"\mathbb{R}")
SEPARATORS = (";", GIVEN, r"\parallel")
_TRANSPOSES = {Mark(r"\top"), *(Symbol(rf"\math{font}{{T}}") for font in ("rm", "sf", "tt"))}
_COMPLEMENTS = {Symbol("c"), Symbol(r"\mathrm{c}"), Symbol(r"\mathsf{c}"), Mark(r"\complement")}
_NUMBER = Use.DECLARED_NUMBER | Use.NUMBER | Use.ALONE
_OF_NUMBERS = {r"\sum", r"\exp", *words.LOGARITHMS}
_FUNCTION = Use.APPLIED | Use.UNARY
_SAID = {
    _NUMBER: "REAL INTEGER NATURAL",
    Use.COMPARED: "POSITIVE NONNEGATIVE",
    Use.VECTOR | Use.ALONE: "VECTOR UNIT",
    Use.MATRIX
    | Use.ALONE: "MATRIX SYMMETRIC SEMIDEFINITE DEFINITE PROJECTION ORTHOGONAL INVERTIBLE IDENTITY",
    Use.SET: "SET FINITE NONEMPTY HAS_SIZE",
    _FUNCTION: "FUNCTION REAL_FUNCTION CONCAVE STRONGLY_CONVEX SMOOTH LIPSCHITZ DIFFERENTIABLE",
    Use.MEASURE: "DISTRIBUTION",
}
_INTRODUCING = (Property.RANDOM, Property.INDEPENDENT, Property.VECTOR, Property.MATRIX)
_USE_OF = {Property[name]: use for use, names in _SAID.items() for name in names.split()}


def is_transpose(exponent: Expr) -> bool:
    return exponent in _TRANSPOSES


def is_complement(exponent: Expr) -> bool:
    return exponent in _COMPLEMENTS


def peeled(node: Expr) -> Expr:
    """Without the scripts and the factorial that follow a bracket."""
    while isinstance(node, Sub | Sup) or (isinstance(node, Operation) and node.sign == "!"):
        node = node.operands[0] if isinstance(node, Operation) else node.base
    return node


def is_event(node: Expr) -> bool:
    """Whether it is written as only an event or a set could be."""
    node = unbracketed(node, ("(", "[", r"\{"))
    if isinstance(node, Operation) and node.sign in (GIVEN, r"\cup", r"\sqcup", r"\cap"):
        return node.sign != GIVEN or any(map(is_event, node.operands))
    if isinstance(node, Sup):
        return is_complement(node.exponent) and is_capital(head(node.base) or "A")
    if any(isinstance(part, Words) for part in factors_of(node)):
        return True
    return is_statement(node) or (isinstance(node, Operator) and node.name in (r"\bigcup", r"\bigcap"))


def holds_arguments(factor: Expr) -> bool:
    """Whether these brackets would be needless around a factor, as those of f(x) and f(x, y) are."""
    bracket = peeled(factor)
    if not isinstance(bracket, Bracket) or bracket.opener not in ("(", "["):
        return isinstance(bracket, Bracket) and bracket.opener == r"\{" and is_statement(bracket.inside)
    inside = bracket.inside
    if isinstance(inside, Listing | Symbol | Number | Mark) or is_event(inside):
        return True
    if isinstance(inside, Operation):
        return inside.sign in SEPARATORS
    parts = factors_of(inside)
    return bracket is factor and is_name(parts[0]) and len(parts) < 3 and all(map(holds_arguments, parts[1:]))


def is_index(script: Expr) -> bool:
    """A letter, perhaps moved by a number."""
    terms = operands(script, "+")
    return is_name(terms[0]) and all(isinstance(unsigned(term), Number) for term in terms[1:])


def carriers(node: Expr) -> list[Expr]:
    """The names that are vectors if the expression is one: the last of each summand."""
    node = unbracketed(unsigned(node))
    match node:
        case Operation("+", terms):
            return [name for term in terms for name in carriers(term)]
        case Operation(r"\frac" | "/", (top, _)) | Operator(r"\sum", top):
            return carriers(top)
        case Juxtaposed((*_, before, last)) if isinstance(peeled(last), Bracket) and head(before):
            return []
        case Juxtaposed(parts):
            return carriers(parts[-1])
        case Sup(base, exponent) if is_index(unbracketed(exponent)) and not is_transpose(exponent):
            return carriers(base)
    return [node] if is_name(node) else []


def _not_scalar(node: Expr) -> Found:
    for name in carriers(node):
        yield name, Use.MATRIX if is_capital(head(name) or "") else Use.VECTOR


def _numbers(node: Expr) -> Found:
    for term in operands(unbracketed(node), "+"):
        factors = factors_of(unsigned(term))
        if all(is_name(factor) or isinstance(factor, Number) for factor in factors):
            yield from ((factor, Use.NUMBER) for factor in factors)
        elif len(factors) == 2 and isinstance(factors[1], Operator) and factors[1].name in _OF_NUMBERS:
            yield factors[0], Use.NUMBER


def space_use(space: Expr) -> Use:
    r"""What `x \in space` makes of x."""
    match space:
        case Sup(base, Operation(r"\times")) if base == REALS:
            return Use.MATRIX | Use.ALONE
        case Sup(base, exponent) if _is_numbers(base) or _is_listed_numbers(base):
            is_sign = isinstance(exponent, Mark | Operation) and exponent != DOTS and not letters(exponent)
            return _NUMBER if is_sign else Use.VECTOR | Use.ALONE
    return _NUMBER if _is_numbers(space) else NONE


def _is_numbers(space: Expr) -> bool:
    match space:
        case Symbol(letter) | Sub(Symbol(letter), _):
            return letter in (r"\mathbb{R}", r"\mathbb{N}", r"\mathbb{Z}")
        case Bracket("(" | "[", Listing((_, _))):
            return True
    return False


def _is_listed_numbers(space: Expr) -> bool:
    return isinstance(space, Bracket) and space.opener == r"\{" and not letters(space)


def subjects(node: Expr) -> list[Expr]:
    r"""The names in `X, Y`, `X_1, \dots, X_n` or `(X_t)_{t \ge 1}`."""
    if isinstance(node, Sup) and isinstance(node.base, Sub) and isinstance(node.base.base, Bracket):
        node = node.base
    if isinstance(node, Sub) and isinstance(node.base, Bracket):
        node = node.base
    if isinstance(node, Bracket) and node.opener in ("(", r"\{"):
        node = node.inside
    return [item for item in items(node) if item != DOTS]


def _of_product(factors: tuple[Expr, ...]) -> Found:
    for before, factor, after in zip((None, *factors), factors, (*factors[1:], None), strict=False):
        if isinstance(before, Sup) and is_transpose(before.exponent) and after and not holds_arguments(after):
            yield factor, Use.ALONE
        following = peeled(after) if after else None
        name = factor.base if isinstance(factor, Sup) and not is_name(factor) else factor
        if after and isinstance(following, Bracket) and following.opener in ("(", "[", r"\{"):
            if holds_arguments(after) and is_name(name) and not (name is not factor and name == Symbol("e")):
                yield name, Use.APPLIED | Use.VARIABLE | (Use.MEASURE if is_event(following) else NONE)
                yield name, NONE if isinstance(following.inside, Listing) else Use.UNARY
                if isinstance(factor, Sup) and is_index(factor.exponent):
                    yield name, Use.UPPER_INDEX
        elif not (factor == Symbol(r"\Delta") and after and is_name(after)):
            yield name, Use.ALONE
        if isinstance(factor, Sup) and factor.exponent == Symbol("T") and after and is_bold(head(name) or ""):
            yield from _not_scalar(name)


def _of_primes(factors: tuple[Expr, ...]) -> Found:
    """x'Ax and X'X, as statisticians write them."""
    for start, factor in enumerate(factors):
        if not (isinstance(factor, Symbol) and factor.primes == 1) or factor.letter in "fghFG":
            continue
        plain, later = Symbol(factor.letter), factors[start + 1 :]
        if plain not in later:
            continue
        between = [part.base if isinstance(part, Sup) else part for part in later[: later.index(plain)]]
        is_form = all(is_name(part) and is_capital(head(part) or "") for part in between)
        if is_form and (between or is_bold(plain.name) or plain.name in "XA"):
            yield factor, Use.TRANSPOSE
            yield from _not_scalar(plain)


def _is_other_norm(left: Expr, right: Expr) -> bool:
    """Whether a norm with no subscript is said to be a sum or a maximum of absolute values."""
    match left, right:
        case Bracket(r"\|", Symbol()), Operator(r"\sum" | r"\max" | r"\sup" | r"\int", body, below):
            has_norm = any(isinstance(n, Bracket) and n.opener == r"\|" for n in walk(body, below or body))
            return not has_norm
    return False


def _of_relation(sides: tuple[Expr, ...], signs: tuple[str, ...]) -> Found:
    for left, sign, right in zip(sides, signs, sides[1:], strict=False):
        if sign in (r"\in", r"\notin"):
            yield from ((name, space_use(right) | Use.INTRODUCED) for name in subjects(left))
            yield right, Use.SET
        elif sign in words.INCLUSIONS:
            yield from ((side, Use.SET) for side in (left, right))
        elif sign in ("=", DEFINES) and _is_other_norm(left, right):
            yield Symbol(NORM), Use.DUAL
        elif sign in ("=", DEFINES):
            yield from ((a, Use.VALUED) for a, b in ((left, right), (right, left)) if is_a_value(b))
        elif sign == r"\sim":
            yield from ((name, Use.VALUED) for name in parameters_of(right))
        elif sign in words.MATRIX_ORDERS:
            yield from (found for side in (left, right) for found in _not_scalar(side))
        elif sign in words.ORDERS:
            for side, other in ((left, right), (right, left)):
                for name in items(side):
                    yield name, Use.COMPARED | (Use.VARIABLE if other in (Number("0"), Number("1")) else NONE)
                if other != Number("0") or not any(is_capital(name) for name in letters(side)):
                    yield from _numbers(side)


def _of_superscript(base: Expr, exponent: Expr) -> Found:
    is_ranked = isinstance(exponent, Bracket) and exponent.opener in "([" and is_name(exponent.inside)
    is_ranked |= isinstance(exponent, Bracket) and isinstance(exponent.inside, Number)
    if is_transpose(exponent):
        yield from _not_scalar(base)
    elif is_ranked:
        yield base, Use.RANKED
    elif isinstance(exponent, Listing) or exponent in (Number("0"), Number("1")):
        yield base, Use.UPPER_INDEX
    elif base == Symbol("e"):
        yield from ((name, use) for name, use in _numbers(exponent) if not is_capital(head(name) or ""))
    if isinstance(exponent, Sub):
        yield exponent, Use.ALONE
    if exponent == Symbol(r"\pi"):
        yield exponent, Use.VARIABLE


def _of_node(node: Expr) -> Found:
    match node:
        case Juxtaposed(factors):
            yield from _of_product(factors)
            yield from _of_primes(factors)
        case Call(function, _):
            yield function, _FUNCTION
        case Operation(sign, parts) if sign in (*words.SIGNS, *words.TIMES, "/", r"\frac", r"\sqrt"):
            yield from ((p.base if isinstance(p, Sup) and not is_name(p) else p, Use.ALONE) for p in parts)
            if sign in ("/", r"\frac", r"\sqrt"):
                yield from _numbers(parts[-1])
            elif sign == "+" and any(isinstance(unsigned(part), Number) for part in parts):
                yield from _numbers(node)
                if parts[0] == Number("1") and len(parts) == 2 and isinstance(parts[1], Operation):
                    yield unsigned(parts[1]), Use.VARIABLE
        case Operation(":", (name, Relation(_, (r"\to", *_)))):
            yield from ((function, _FUNCTION | Use.INTRODUCED) for function in items(name))
        case Relation(sides, signs):
            yield from _of_relation(sides, signs)
        case Sup(base, exponent):
            yield from _of_superscript(base, exponent)
        case Sub(Bracket(r"\|"), Mark("*")):
            yield Symbol(NORM), Use.DUAL
        case Sub(_, Symbol(r"\pi") as index):
            yield index, Use.VARIABLE
        case Bracket(r"\|", inside) | Bracket(r"\langle", inside):
            names = [name for part in items(inside) for name in carriers(part)]
            yield from ((name, Use.VECTOR) for name in names if not is_capital(head(name) or ""))
        case Operator(r"\tr" | r"\det" | r"\rank", body):
            found = [name for name in free_names(body) if is_capital(head(name) or "")]
            yield from ((name, Use.MATRIX) for name in found)
        case Operator(name, body, _, above):
            if name in words.GRADIENTS:
                yield body, _FUNCTION
            elif name in words.LOGARITHMS:
                yield from _numbers(body)
            elif above is not None and name in words.BIG_OPERATORS:
                yield from ((limit, use | Use.ALONE) for limit, use in _numbers(above))
        case Says(property, subject, details):
            for name in subjects(subject):
                yield name, _USE_OF.get(property, NONE) | Use.INTRODUCED
                if property is Property.FUNCTION and is_capital(head(name) or ""):
                    yield name, Use.MAP
                if isinstance(name, Sup) and isinstance(name.base, Sub) and property in _INTRODUCING:
                    yield (
                        name.base,
                        Use.UPPER_INDEX if is_index(name.exponent) else NONE,
                    )  # no power is declared
            if property in (Property.MINIMISES, Property.MAXIMISES, Property.LEAST_VALUE):
                yield details[0], _FUNCTION
            elif property in WITH_NUMBERS and details:
                yield details[0], Use.VALUED


@lru_cache(maxsize=4096)
def _of_formula(formula: Expr) -> dict[str, Use]:
    uses: dict[str, Use] = defaultdict(lambda: NONE)
    raised: set[int] = set()
    shapes: dict[str, set[str]] = defaultdict(set)
    for node in walk(formula):
        for name, use in _of_node(node):
            if is_name(name):
                uses[head(name) or ""] |= use
                if isinstance(name, Sub) and isinstance(name.index, Number):  # n_0 need not be like n_k
                    uses[latex(name)] |= use
        if isinstance(node, Sup) and is_index(unbracketed(node.exponent)):
            raised.add(id(node.base))
        if isinstance(node, Sub):
            raised.add(id(node.base))
        if isinstance(node, Symbol):
            shapes[node.letter].add(node.shape)
        if isinstance(node, Symbol | Sub) and id(node) not in raised and (found := head(node)):
            uses[found] |= Use.PLAIN
    for letter in (letter for letter, found in shapes.items() if len(found) > 1):
        uses[letter] |= Use.BOTH_SHAPES
    if isinstance(formula, Symbol):  # words have introduced it
        uses[formula.name] |= Use.VARIABLE
    if (defined := defined_name(formula)) and not _gives_a_chance(conclusion(formula)):
        uses[defined] |= Use.INTRODUCED
    for free in letters(formula):
        if free.endswith("_") and not _is_under_its_letter(formula, free):
            uses[free] |= Use.FREE
    return dict(uses)


def _gives_a_chance(equation: Expr) -> bool:
    """P(B | A) = 1/2 introduces no function P."""
    match equation:
        case Relation((Juxtaposed((Symbol("P" | r"\mathbf{P}"), Bracket(_, inside))), *_), ("=", *_)):
            return all(map(is_capital, letters(inside)))
    return False


def _is_under_its_letter(formula: Expr, name: str) -> bool:
    bare = name.removesuffix("_")
    return bare not in letters(formula) and any(
        isinstance(node, Operator) and node.below and bare in letters(node.below) and name in letters(node)
        for node in walk(formula)
    )


def with_shared_indices(formulas: Iterable[Expr], uses: Notation) -> Notation:
    """Where the k of S_j^k is an index, so is that of R_j^k."""
    families: dict[tuple[Expr, Expr], set[str]] = defaultdict(set)
    for node in walk(*formulas):
        match node:
            case Sup(Sub(Symbol(), index) as base, Symbol() as upper) if is_capital(name := head(base) or ""):
                families[index, upper].add(name)
    indexed = (names for names in families.values() if any(uses[name] & Use.UPPER_INDEX for name in names))
    return uses | Notation({name: Use.UPPER_INDEX for names in indexed for name in names})


def written_uses(formulas: Iterable[Expr]) -> Notation:
    uses: dict[str, Use] = defaultdict(lambda: NONE)
    for formula in formulas:
        for name, use in _of_formula(formula).items():
            uses[name] |= use
    return Notation(uses)
