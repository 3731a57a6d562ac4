"""The one type of terms and formulas, and the constructors for numbers and connectives.

Terms are well typed, interned and beta-normal, and bound variables are nameless: `a is b` is equality up
to their names. Nothing else is simplified as it is built, except that `-3` and `1/2` are numbers: `x/x`
stays a quotient, and keeps its hole at 0.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias
from weakref import KeyedRef

from pacproof.logic.roles import Role, role_of, spelled
from pacproof.logic.signature import BINDERS as BINDERS
from pacproof.logic.signature import sort_of
from pacproof.logic.types import IllTyped, is_subtype, parts
from pacproof.logic.types import Sort as Sort

TermLike: TypeAlias = "Term | int | Fraction"


_ZERO = Fraction(0)
_CLOSED = frozenset[tuple[str, Sort]]()
_NAMED = frozenset(
    ["num", "var", "call", "named"]
)  # any other term is determined by its operator and arguments
# A WeakValueDictionary in all but name. Its lookups are Python calls, and took a tenth of every search.
_interned: dict[tuple[object, ...], KeyedRef[tuple[object, ...], Term]] = {}


class Term:
    """A node: `op` applied to `args`. Numbers have a `value`; variables and calls have a `name`.

    A binder's arguments start with its body and its variable, as in sum(body, i, lo, hi). That variable
    is renamed after the number of binders nested in the body; `letter` keeps the author's name for it.

    Arithmetic and order operators build terms. `==` stays identity: use `eq` for an equation.
    """

    __slots__ = (
        "__weakref__",
        "args",
        "depth",
        "free",
        "letter",
        "name",
        "nesting",
        "op",
        "size",
        "sort",
        "value",
    )
    op: str
    args: tuple[Term, ...]
    name: str
    value: Fraction
    sort: Sort
    free: frozenset[tuple[str, Sort]]
    size: int
    depth: int
    nesting: int
    letter: str  # no part of the term's identity

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("terms are immutable")

    def __reduce__(self) -> tuple[object, ...]:
        return _intern, (self.op, self.args, self.name, self.value, self.sort, self.letter)

    def __bool__(self) -> Literal[True]:
        if self.sort == "bool":
            raise TypeError("a formula has no truth value in Python; evaluate or prove it")
        return True

    def __repr__(self) -> str:
        from pacproof.logic.text import to_text

        return to_text(self)

    def _repr_latex_(self) -> str:
        from pacproof.logic.latex import to_latex

        return rf"$\displaystyle {to_latex(self)}$"

    @property
    def role(self) -> Role:
        """That of a variable, or of the variable that is applied."""
        return role_of(self.name)

    @property
    def roles(self) -> set[Role]:
        """Those of its free variables."""
        return {role_of(name) for name, _ in self.free}

    def mentions(self, variable: Term) -> bool:
        return (variable.name, variable.sort) in self.free

    def with_args(self, args: tuple[Term, ...]) -> Term:
        if args == self.args:
            return self
        if self.op == "call":
            return call(self.name, self.sort, *args)
        if self.op == "named":
            return named(self.name, args[:-1], args[-1])
        return apply(self.op, *args, letter=self.letter)

    def __call__(self, *args: TermLike) -> Term:
        return apply("app", self, *args)

    def __add__(self, other: TermLike) -> Term:
        return apply("add", self, other)

    def __radd__(self, other: TermLike) -> Term:
        return apply("add", other, self)

    def __sub__(self, other: TermLike) -> Term:
        return apply("add", self, apply("neg", other))

    def __rsub__(self, other: TermLike) -> Term:
        return apply("add", other, -self)

    def __mul__(self, other: TermLike) -> Term:
        return apply("mul", self, other)

    def __rmul__(self, other: TermLike) -> Term:
        return apply("mul", other, self)

    def __truediv__(self, other: TermLike) -> Term:
        return apply("div", self, other)

    def __rtruediv__(self, other: TermLike) -> Term:
        return apply("div", other, self)

    def __pow__(self, other: TermLike) -> Term:
        return apply("pow", self, other)

    def __rpow__(self, other: TermLike) -> Term:
        return apply("pow", other, self)

    def __neg__(self) -> Term:
        return apply("neg", self)

    def __lt__(self, other: TermLike) -> Term:
        return apply("<", self, other)

    def __le__(self, other: TermLike) -> Term:
        return apply("<=", self, other)

    def __gt__(self, other: TermLike) -> Term:
        return apply(">", self, other)

    def __ge__(self, other: TermLike) -> Term:
        return apply(">=", self, other)


def _intern(
    op: str, args: tuple[Term, ...], name: str, value: Fraction, sort: Sort, letter: str = ""
) -> Term:
    key: tuple[object, ...] = op, args
    if op in _NAMED:
        key = (op, *value.as_integer_ratio()) if op == "num" else (op, args, name, sort)
    if (found := _interned.get(key)) and (known := found()) is not None:
        if letter and not known.letter:
            object.__setattr__(known, "letter", letter)
        return known
    free = frozenset([(name, sort)]) if op == "var" else _CLOSED
    size = depth = nesting = 0
    for arg in args:
        size += arg.size
        depth = arg.depth if arg.depth > depth else depth
        nesting = arg.nesting if arg.nesting > nesting else nesting
        if arg.free and arg.free is not free:
            free = free | arg.free if free else arg.free
    if op in BINDERS:
        free = (args[0].free - args[1].free).union(*[arg.free for arg in args[2:]])
        nesting = max(nesting, args[0].nesting + 1)
    term = Term()
    put = object.__setattr__
    put(term, "op", op)
    put(term, "args", args)
    put(term, "name", name)
    put(term, "value", value)
    put(term, "sort", sort)
    put(term, "free", free)
    put(term, "size", 1 + size)
    put(term, "depth", 1 + depth)
    put(term, "nesting", nesting)
    put(term, "letter", letter)
    _interned[key] = KeyedRef(term, _forget, key)
    return term


def _forget(dead: KeyedRef[tuple[object, ...], Term]) -> None:
    if _interned.get(dead.key) is dead:
        del _interned[dead.key]


@lru_cache(maxsize=1024)
def num(value: int | Fraction) -> Term:
    return _intern("num", (), "", Fraction(value), "int" if value.denominator == 1 else "real")


def var(name: str, sort: Sort = "real") -> Term:
    if sort == "endless":
        raise IllTyped("no variable stands for oo")
    return _intern("var", (), name, _ZERO, sort)


def bound_var(stem: str, sort: Sort = "real") -> Term:
    return var(spelled(Role.BOUND, stem), sort)


def pattern_var(stem: str, sort: Sort = "real") -> Term:
    return var(spelled(Role.PATTERN, stem), sort)


def placeholder(stem: str, sort: Sort = "real") -> Term:
    return var(spelled(Role.PLACEHOLDER, stem), sort)


def fresh_var(stem: str, sort: Sort = "real", serial: str = "") -> Term:
    return var(spelled(Role.FRESH, stem, serial), sort)


def call(name: str, sort: Sort, *args: Term) -> Term:
    """A constant that is known only by its name, such as a quantity, applied to arguments."""
    return _intern("call", args, name, _ZERO, sort)


def named(name: str, args: tuple[Term, ...], meaning: Term) -> Term:
    """A use of a `def` or `let`: printed by its name, replaced by its meaning in `unfold`."""
    return _intern("named", (*args, meaning), name, _ZERO, meaning.sort)


def apply(op: str, *operands: TermLike, letter: str = "") -> Term:
    """The operator at these arguments, or IllTyped."""
    found = _interned.get((op, operands))
    if found and (known := found()) is not None and (known.letter or not letter):
        return known
    args = tuple([arg if isinstance(arg, Term) else num(arg) for arg in operands])
    if op == "neg" and len(args) == 1 and args[0].op == "num":
        return num(-args[0].value)
    if op == "div" and len(args) == 2 and args[0].op == args[1].op == "num" and args[1].value:
        return num(args[0].value / args[1].value)
    if op in BINDERS:
        return _bind(
            op, args, _sort_at(op, args) if args[1:] and args[1].op == "var" else sort_of(op, args), letter
        )
    if op == "app":
        return _application(args, _sort_at(op, args))
    return _intern(op, args, "", _ZERO, _sort_at(op, args))


_sorts: dict[tuple[object, ...], Sort] = {}


def _sort_at(op: str, args: tuple[Term, ...]) -> Sort:
    if op in ("pow", "converges") or len(args) > 4:  # the first two look past their arguments' sorts
        return sort_of(op, args)
    key = op, *[arg.sort for arg in args]
    return _sorts.get(key) or _sorts.setdefault(key, sort_of(op, args))


def _bind(op: str, args: tuple[Term, ...], sort: Sort, letter: str) -> Term:
    body, x, *rest = args
    if op == "lambda" and body.op == "app" and body.args[-1] is x:
        f = apply("app", *body.args[:-1])
        if not f.mentions(x) and parts(f.sort)[0] == x.sort:
            return f
    taken, number = {name for name, _ in body.free - x.free}, body.nesting + 1
    while (nameless := _numbered(number, x.sort)).name in taken:
        number += 1
    if nameless is not x:
        body = replaced(body, x, nameless)
    term = _intern(op, (body, nameless, *rest), "", _ZERO, sort, letter)
    if not letter and x.role is Role.WRITTEN and x.name.rstrip("'").isidentifier():
        object.__setattr__(term, "letter", x.name)
    return term


@lru_cache(maxsize=256)
def _numbered(number: int, sort: Sort) -> Term:
    return bound_var(str(number), sort)


@lru_cache(maxsize=8192)
def replaced(term: Term, old: Term, new: Term) -> Term:
    """The commonest substitution, which searches repeat many times over."""
    from pacproof.logic.traversal import substitute

    return substitute(term, {old: new})


def _application(args: tuple[Term, ...], sort: Sort) -> Term:
    f, *rest = args
    if not rest:
        return f
    if f.op == "app":
        return apply("app", *f.args, *rest)
    if f.op == "lambda" and is_subtype(rest[0].sort, f.args[1].sort):
        return apply("app", replaced(f.args[0], f.args[1], rest[0]), *rest[1:])
    return _intern("app", args, f.name if f.op == "var" else "", _ZERO, sort)


def is_whole(term: Term) -> bool:
    """Whether the term is an integer literal."""
    return term.op == "num" and term.value.denominator == 1


def _function(op: str) -> Callable[..., Term]:
    return lambda *args: apply(op, *args)


def _gathering(op: str, empty: Term) -> Callable[..., Term]:
    def build(*args: TermLike) -> Term:
        if len(args) > 1:
            return apply(op, *args)
        return apply(op, *args).args[0] if args else empty

    return build


ZERO, ONE, E, PI, OO = num(0), num(1), apply("e"), apply("pi"), apply("oo")
TRUE, FALSE = apply("and"), apply("or")

add, mul = _gathering("add", ZERO), _gathering("mul", ONE)
all_of, any_of = _gathering("and", TRUE), _gathering("or", FALSE)
exp, ln, log2, sqrt, absolute = map(_function, ("exp", "ln", "log2", "sqrt", "abs"))
floor, ceil, factorial, binom = map(_function, ("floor", "ceil", "factorial", "binom"))
minimum, maximum, total = map(_function, ("min", "max", "sum"))
eq, ne, negation, implies = map(_function, ("==", "!=", "not", "implies"))
integer, converges = map(_function, ("integer", "converges"))


def forall(variable: Term, body: Term) -> Term:
    return apply("forall", body, variable)


def within(index: Term, lo: Term, hi: Term) -> Term:
    """lo <= index <= hi, where hi may be `oo`."""
    return lo <= index if hi is OO else all_of(lo <= index, index <= hi)
