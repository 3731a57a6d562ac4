"""The one type of terms and formulas, and its constructors.

Terms are interned, so `a is b` is structural equality. Nothing is simplified as it is built, except
that `-3` and `1/2` are numbers: `x/x` stays a quotient, and keeps its hole at 0.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias
from weakref import WeakValueDictionary

Sort: TypeAlias = Literal["real", "int", "bool", "class"]
TermLike: TypeAlias = "Term | int | Fraction"

FUNCTIONS = {"exp": 1, "ln": 1, "log2": 1, "sqrt": 1, "abs": 1, "ceil": 1, "floor": 1, "factorial": 1}
FUNCTIONS |= {"min": 2, "max": 2, "binom": 2}
RELATIONS = ("<", "<=", ">", ">=", "==", "!=")
CONNECTIVES = ("and", "or", "not", "implies")
# A binder's arguments start with its body and its variable: sum(body, i, lo, hi), forall(body, i).
BINDERS = ("sum", "forall")

_PREDICATES = {*RELATIONS, *CONNECTIVES, "forall", "integer", "converges"}
_KEEPS_INTEGERS = {"add", "mul", "neg", "abs", "min", "max"}
_ZERO = Fraction(0)
_interned: WeakValueDictionary[tuple[object, ...], Term] = WeakValueDictionary()


class Term:
    """A node: `op` applied to `args`. Numbers have a `value`; variables and calls have a `name`.

    Arithmetic and order operators build terms. `==` stays identity: use `eq` for an equation.
    """

    __slots__ = ("__weakref__", "args", "depth", "free", "name", "op", "size", "sort", "value")
    op: str
    args: tuple[Term, ...]
    name: str
    value: Fraction
    sort: Sort
    free: frozenset[tuple[str, Sort]]
    size: int
    depth: int

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("terms are immutable")

    def __reduce__(self) -> tuple[object, ...]:
        return _intern, (self.op, self.args, self.name, self.value, self.sort)

    def __bool__(self) -> bool:
        if self.sort == "bool":
            raise TypeError("a formula has no truth value in Python; evaluate or prove it")
        return True

    def __repr__(self) -> str:
        from pacproof.logic.text import to_text

        return to_text(self)

    def _repr_latex_(self) -> str:
        from pacproof.logic.latex import to_latex

        return rf"$\displaystyle {to_latex(self)}$"

    def mentions(self, variable: Term) -> bool:
        return (variable.name, variable.sort) in self.free

    def with_args(self, args: tuple[Term, ...]) -> Term:
        if args == self.args:
            return self
        if self.op == "call":
            return call(self.name, self.sort, *args)
        if self.op == "named":
            return named(self.name, args[:-1], args[-1])
        return apply(self.op, *args)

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


def _intern(op: str, args: tuple[Term, ...], name: str, value: Fraction, sort: Sort) -> Term:
    key = (op, args, name, value.numerator, value.denominator, sort)
    if (known := _interned.get(key)) is not None:
        return known
    free: frozenset[tuple[str, Sort]] = frozenset([(name, sort)] if op == "var" else [])
    for position, arg in enumerate(args):
        free |= arg.free - args[1].free if op in BINDERS and position < 2 else arg.free
    term = Term()
    put = object.__setattr__
    put(term, "op", op)
    put(term, "args", args)
    put(term, "name", name)
    put(term, "value", value)
    put(term, "sort", sort)
    put(term, "free", free)
    put(term, "size", 1 + sum(arg.size for arg in args))
    put(term, "depth", 1 + max((arg.depth for arg in args), default=0))
    return _interned.setdefault(key, term)


@lru_cache(maxsize=1024)
def num(value: int | Fraction) -> Term:
    return _intern("num", (), "", Fraction(value), "int" if value.denominator == 1 else "real")


def var(name: str, sort: Sort = "real") -> Term:
    return _intern("var", (), name, _ZERO, sort)


def call(name: str, sort: Sort, *args: Term) -> Term:
    """An unknown total function, such as a quantity, applied to arguments."""
    return _intern("call", args, name, _ZERO, sort)


def named(name: str, args: tuple[Term, ...], meaning: Term) -> Term:
    """A use of a `def` or `let`: printed by its name, replaced by its meaning in `unfold`."""
    return _intern("named", (*args, meaning), name, _ZERO, meaning.sort)


def apply(op: str, *operands: TermLike) -> Term:
    args = tuple(arg if isinstance(arg, Term) else num(arg) for arg in operands)
    if op == "neg" and args[0].op == "num":
        return num(-args[0].value)
    if op == "div" and args[0].op == args[1].op == "num" and args[1].value:
        return num(args[0].value / args[1].value)
    return _intern(op, args, "", _ZERO, _sort_of(op, args))


def _sort_of(op: str, args: tuple[Term, ...]) -> Sort:
    """ "int" only for terms that are integers whatever their variables hold."""
    if op in _PREDICATES:
        return "bool"
    if op in ("floor", "ceil", "factorial", "binom"):
        return "int"
    if op in _KEEPS_INTEGERS and all(arg.sort == "int" for arg in args):
        return "int"
    if op == "pow" and args[0].sort == "int" and is_whole(args[1]) and args[1].value >= 0:
        return "int"
    return "real"


def is_whole(term: Term) -> bool:
    """Whether the term is an integer literal."""
    return term.op == "num" and term.value.denominator == 1


def _function(op: str) -> Callable[..., Term]:
    return lambda *args: apply(op, *args)


def _gathering(op: str, empty: Term) -> Callable[..., Term]:
    def build(*args: TermLike) -> Term:
        whole = apply(op, *args)
        return whole if len(args) > 1 else whole.args[0] if args else empty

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
