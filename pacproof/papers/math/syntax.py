"""Formulas as they are written, before any letter has a type.

The tree records what is on the page and no more: `f(x)` is two things side by side, and only the type of `f`
tells a product from a value of a function. What prose states in words is a node too, `Says`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from enum import Enum
from functools import cache
from operator import is_
from typing import TypeAlias

from pacproof.runtime.errors import Span


@dataclass(frozen=True, eq=False)
class Node:
    """Trees are compared and looked up all the time, so each node keeps its hash and its children."""

    _key: tuple[object, ...] = field(init=False, repr=False, compare=False)
    _hash: int = field(init=False, repr=False, compare=False)
    children: "tuple[Expr, ...]" = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        key = type(self), *(getattr(self, name) for name in self._compared())
        vars(self).update(_key=key, _hash=hash(key), children=_children(self))

    @classmethod
    @cache
    def _compared(cls) -> tuple[str, ...]:
        return tuple(part.name for part in fields(cls) if part.compare)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Node) and self._hash == other._hash and self._key == other._key
        )

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), tuple(getattr(self, part.name) for part in fields(self) if part.init)


@dataclass(frozen=True, eq=False)
class Number(Node):
    text: str


@dataclass(frozen=True, eq=False)
class Symbol(Node):
    r"""A letter or word with its fonts, accents and labels: `\hat{\mu}`, `h^{*}` or `\mathrm{err}`."""

    letter: str
    primes: int = 0
    span: Span | None = field(default=None, compare=False, repr=False)
    shape: str = field(default="", compare=False, repr=False)  # as written, if `letter` has the other shape

    @property
    def name(self) -> str:
        return self.letter + "'" * self.primes


@dataclass(frozen=True, eq=False)
class Mark(Node):
    r"""A sign that stands alone and is no variable: `\dots`, `\infty`, `\emptyset`, `\top`, `\cdot`."""

    text: str


@dataclass(frozen=True, eq=False)
class Words(Node):
    """Text inside a formula."""

    text: str


@dataclass(frozen=True, eq=False)
class Sub(Node):
    base: "Expr"
    index: "Expr"


@dataclass(frozen=True, eq=False)
class Sup(Node):
    """A superscript. Where there is a subscript too, that is inside."""

    base: "Expr"
    exponent: "Expr"


@dataclass(frozen=True, eq=False)
class Bracket(Node):
    r"""`opener` is `(`, `[`, `\{`, `|`, `\|`, `\langle`, `\lfloor` or `\lceil`."""

    opener: str
    inside: "Expr"
    closer: str


@dataclass(frozen=True, eq=False)
class Listing(Node):
    """Items between commas."""

    items: "tuple[Expr, ...]"


@dataclass(frozen=True, eq=False)
class Juxtaposed(Node):
    factors: "tuple[Expr, ...]"


@dataclass(frozen=True, eq=False)
class Call(Node):
    """A function and its arguments. The parser makes none: it cannot tell which letters are functions."""

    function: "Expr"
    arguments: "Expr"  # with their brackets


@dataclass(frozen=True, eq=False)
class Operation(Node):
    r"""An infix or prefix sign (`+`, `\cup`, `\land`, `\implies`, `|`, `:`), or a command such as `\frac`."""

    sign: str
    operands: "tuple[Expr, ...]"


@dataclass(frozen=True, eq=False)
class Operator(Node):
    r"""What acts on the term after it: `\sum`, `\max`, `\int`, `\ln`, `\nabla`, `\mathbb{E}`, `\Pr`."""

    name: str
    body: "Expr"
    below: "Expr | None" = None
    above: "Expr | None" = None


@dataclass(frozen=True, eq=False)
class Relation(Node):
    r"""A chain such as `0 < a \le 1`. A side may be a `Listing`, as in `a, b \in S`."""

    sides: "tuple[Expr, ...]"
    signs: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Quantified(Node):
    r"""`sign` is `\forall` or `\exists`. `variables` are names, as `letters` gives them."""

    sign: str
    variables: tuple[str, ...]
    conditions: "tuple[Expr, ...]"
    body: "Expr"


@dataclass(frozen=True, eq=False)
class Cases(Node):
    """Values and their conditions. The condition of "otherwise" is `Words`."""

    values: "tuple[Expr, ...]"
    conditions: "tuple[Expr, ...]"


class Property(Enum):
    """What prose can say of its subjects. Each {} is one of the details, and those in [] may be left out."""

    REAL = "a real number"
    INTEGER = "an integer"
    NATURAL = "a natural number"
    POSITIVE = "positive"
    NONNEGATIVE = "non-negative"
    VECTOR = "a vector"
    MATRIX = "a matrix"
    SET = "a set"
    EVENT = "an event[ that {}]"
    FUNCTION = "a function[ on {}]"
    REAL_FUNCTION = "a real function[ on {}]"
    REAL_VALUED = "real-valued"
    DISTRIBUTION = "a distribution[ on {}]"
    RANDOM = "random"
    FIXED = "not random"
    FINITE = "finite"
    NONEMPTY = "non-empty"
    HAS_SIZE = "a set of {} elements"
    DISJOINT = "pairwise disjoint"
    BOUNDED = "bounded"
    VALUES_IN = "valued in {}"
    INDEPENDENT = "independent"
    INDEPENDENT_OF = "independent of {}"
    IID = "i.i.d.[ from {}]"
    COPIES_OF = "independent copies of {}"
    HAS_MEAN = "of mean {}"
    HAS_VARIANCE = "of variance {}"
    RADEMACHER = "Rademacher"
    BERNOULLI = "Bernoulli[ with mean {}]"
    UNIFORM = "uniform on {}"
    SUBGAUSSIAN = "{}-sub-Gaussian"
    INDICATOR = "the indicator of an event"
    AVERAGE = "the average of {} independent variables in {} with mean {}"
    MEASURABLE = "{}-measurable"
    ADAPTED = "adapted to {}"
    FILTRATION = "a filtration"
    CONVEX = "convex[ on {}]"
    CONCAVE = "concave[ on {}]"
    STRONGLY_CONVEX = "{}-strongly convex[ on {}]"
    SMOOTH = "{}-smooth[ on {}]"
    LIPSCHITZ = "{}-Lipschitz[ on {}]"
    DIFFERENTIABLE = "differentiable"
    NONDECREASING = "non-decreasing"
    NONINCREASING = "non-increasing"
    MINIMISES = "a minimiser of {}[ over {}]"
    MAXIMISES = "a maximiser of {}[ over {}]"
    LEAST_VALUE = "the least value of {}"
    UNIT = "of norm 1"
    SYMMETRIC = "symmetric"
    SEMIDEFINITE = "positive semidefinite"
    DEFINITE = "positive definite"
    PROJECTION = "an orthogonal projection"
    ORTHOGONAL = "orthogonal"
    INVERTIBLE = "invertible"
    IDENTITY = "the identity"


@dataclass(frozen=True, eq=False)
class Says(Node):
    r"""A statement in words about `X`, `X, Y`, `X_1, \dots, X_n`, `X_i` or `(X_t)_{t \ge 1}`."""

    property: Property
    subject: "Expr"
    details: "tuple[Expr, ...]" = ()


Expr: TypeAlias = (
    Number
    | Symbol
    | Mark
    | Words
    | Sub
    | Sup
    | Bracket
    | Listing
    | Juxtaposed
    | Call
    | Operation
    | Operator
    | Relation
    | Quantified
    | Cases
    | Says
)

FOR_ALL, EXISTS = r"\forall", r"\exists"
AND, OR, NOT, IMPLIES, IFF = r"\land", r"\lor", r"\lnot", r"\implies", r"\iff"
DEFINES = r"\coloneqq"
GIVEN = r"\mid"
EXPECTATION, PROBABILITY, VARIANCE, COVARIANCE = r"\mathbb{E}", r"\Pr", r"\mathrm{Var}", r"\mathrm{Cov}"
# Only reading makes these: x^T, the x^t of an iterate, and mu(A), whose measure stands `below`.
TRANSPOSE, UPPER_INDEX, MEASURE = r"^\top", "^", r"\measure"
INDICATOR, DERIVATIVE, DIFFERENTIAL = r"\mathbb{1}", r"\frac{d}{d}", r"\,d"
MATRIX_EXPONENTIAL = r"\mathrm{expm}"


def children(node: Expr) -> tuple[Expr, ...]:
    return node.children


def _children(node: Node) -> tuple[Expr, ...]:
    match node:
        case Sub(first, second) | Sup(first, second) | Call(first, second):
            return first, second
        case Bracket(_, inside, _):
            return (inside,)
        case Listing(parts) | Juxtaposed(parts) | Operation(_, parts) | Relation(parts, _):
            return parts
        case Operator(_, body, below, above):
            return tuple(part for part in (below, above, body) if part is not None)
        case Quantified(_, _, conditions, body):
            return *conditions, body
        case Cases(values, conditions):
            return *values, *conditions
        case Says(_, subject, details):
            return subject, *details
    return ()


DOTS, NOTHING, INFINITY = Mark(r"\dots"), Mark(""), Mark(r"\infty")


def rebuilt(node: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The node with `change` applied to each of its children. If that changes none, it is the same node."""
    if not node.children:
        return node
    if isinstance(node, Operator):  # its body is changed first
        body, below, above = (part and change(part) for part in (node.body, node.below, node.above))
        is_same = body is node.body and below is node.below and above is node.above
        return node if is_same or body is None else Operator(node.name, body, below, above)
    parts = tuple(map(change, node.children))
    if all(map(is_, parts, node.children)):
        return node
    match node:
        case Sub() | Sup() | Call():
            return type(node)(*parts)
        case Bracket(opener, _, closer):
            return Bracket(opener, parts[0], closer)
        case Listing() | Juxtaposed():
            return type(node)(parts)
        case Operation(sign):
            return Operation(sign, parts)
        case Relation(_, signs):
            return Relation(parts, signs)
        case Quantified(sign, variables):
            return Quantified(sign, variables, parts[:-1], parts[-1])
        case Cases(values):
            return Cases(parts[: len(values)], parts[len(values) :])
        case Says(property):
            return Says(property, parts[0], parts[1:])
    return node


def replaced(node: Expr, old: Expr, new: Expr) -> Expr:
    return new if node == old else rebuilt(node, lambda part: replaced(part, old, new))


def walk(*nodes: Expr) -> Iterator[Expr]:
    """The nodes and all that they hold, parents first."""
    stack = list(reversed(nodes))
    while stack:
        node = stack.pop()
        yield node
        stack += node.children[::-1]


def items(node: Expr) -> tuple[Expr, ...]:
    return node.items if isinstance(node, Listing) else (node,)


def conjunction(*parts: Expr) -> Expr:
    return parts[0] if len(parts) == 1 else Operation(AND, parts)


def implication(conditions: tuple[Expr, ...], conclusion: Expr) -> Expr:
    return Operation(IMPLIES, (conjunction(*conditions), conclusion)) if conditions else conclusion


def product(*factors: Expr) -> Expr:
    return factors[0] if len(factors) == 1 else Juxtaposed(factors)


def factors_of(node: Expr) -> tuple[Expr, ...]:
    return node.factors if isinstance(node, Juxtaposed) else (node,)


def operands(node: Expr, sign: str) -> tuple[Expr, ...]:
    """The summands of a sum, the parts of a conjunction and so on; anything else is its own only one."""
    return node.operands if isinstance(node, Operation) and node.sign == sign else (node,)


def unsigned(node: Expr) -> Expr:
    return node.operands[0] if isinstance(node, Operation) and node.sign == "-" else node


def unbracketed(node: Expr, openers: tuple[str, ...] = ("(", "[")) -> Expr:
    while isinstance(node, Bracket) and node.opener in openers and not isinstance(node.inside, Listing):
        node = node.inside
    return node


def span_of(node: Expr) -> Span | None:
    return next((part.span for part in walk(node) if isinstance(part, Symbol) and part.span), None)
