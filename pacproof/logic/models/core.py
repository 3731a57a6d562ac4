"""Grounding numbers, logic and functions, and going through the members of a type."""

from __future__ import annotations

import operator
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import count, product
from typing import TypeAlias, TypeVar, cast

from pacproof.logic.models import folding as f
from pacproof.logic.models.objects import Distribution, Function, Object, Piece, Set, T
from pacproof.logic.relations import RELATIONS
from pacproof.logic.roles import Role, spelled
from pacproof.logic.signature import FUNCTIONS
from pacproof.logic.term import BINDERS, FALSE, ONE, TRUE, ZERO, Sort, Term, apply, num, var
from pacproof.logic.traversal import conjuncts
from pacproof.logic.types import kind_of, parts
from pacproof.logic.values import OutOfReach, Undefined, value

Scope: TypeAlias = Mapping[Term, Object]  # the values of bound variables
Kind = TypeVar("Kind")

MAX_STEPS = 300_000
MAX_LISTED = 256
_ARITHMETIC = {*FUNCTIONS, "e", "pi", "add", "mul", "neg", "div", "pow", "integer", "not"}


class _Split(Exception):
    """A comparison has one answer while the symbol is at most `last`, and may have another after it."""

    def __init__(self, symbol: Term, last: int) -> None:
        self.symbol, self.last = symbol, last


def _has_a_wider(sort: Sort) -> bool:
    return sort == "int" or any(map(_has_a_wider, parts(sort)[kind_of(sort) == "function" :]))


class Core:
    """A variable that ranges over infinitely many values becomes a *symbol*, which stays in the result.

    The integers are cut into stretches on which every comparison of the symbol with a number has one
    answer. So a table with a default is read exactly at all its arguments, in finitely many steps.
    """

    def __init__(self, sizes: Mapping[Sort, int], dimension: int, steps: int, taken: Container[str]) -> None:
        """`taken` are the names of the other variables that stay in the result."""
        self.sizes, self.dimension, self.steps = sizes, dimension, steps
        self.known: dict[object, Object] = {}
        self._stretches: dict[Term, tuple[int | None, int | None]] = {}
        self._symbols: set[tuple[str, Sort]] = set()
        self._names = (name for k in count() if (name := spelled(Role.BOUND, f"s{k}")) not in taken)

    def variable(self, x: Term) -> Object:
        raise OutOfReach(f"{x} has no value")

    def settle(self, condition: Term, likely: bool | None) -> bool:
        """Whether a condition holds that folding left open. A search may choose, and follow the hint."""
        raise OutOfReach(f"cannot tell whether {condition}")

    def checks_out(self, guess: Term) -> bool:
        """Whether a closed formula holds. A search takes it on trust, since its model is confirmed later."""
        return self.decide(guess, likely=True)

    def pinned(self, term: Term) -> Term:
        """With no variable left but symbols, if a search can arrange that."""
        return term

    def whole(self, term: Term) -> int:
        try:
            number = term.value if term.op == "num" else value(term)
        except Undefined as error:  # grounding also visits branches that may never be taken
            raise OutOfReach(str(error)) from None
        if not isinstance(number, Fraction) or number.denominator != 1:
            raise OutOfReach(f"{term} is not known to be a whole number")
        return int(number)

    def decide(self, condition: Term, likely: bool | None = None) -> bool:
        if condition is TRUE or condition is FALSE:
            return condition is TRUE
        if self.is_symbolic(condition):
            raise OutOfReach("the shape of a value depends on a variable that has infinitely many")
        return self.settle(condition, likely)

    def is_symbolic(self, x: Object) -> bool:
        if isinstance(x, tuple):
            return any(map(self.is_symbolic, x))
        return isinstance(x, Term) and not self._symbols.isdisjoint(x.free)

    def meaning(self, term: Term, scope: Scope) -> Object:
        if term.op == "num":
            return term
        if term in scope:
            return scope[term]
        self.spend(1)
        bound = [item for item in scope.items() if term.mentions(item[0])]
        if bound and term.op not in BINDERS and term.op != "app":
            return self._compute(term, scope)
        if (key := (term, *bound)) not in self.known:
            self.known[key] = self._compute(term, scope)
        return self.known[key]

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfReach("the model is too large")

    def scalar(self, term: Term, scope: Scope) -> Term:
        """The meaning of a number or a formula."""
        return cast(Term, self.meaning(term, scope))

    def of_kind(self, _: type[Kind], term: Term, scope: Scope) -> Kind:
        return cast(Kind, self.meaning(term, scope))

    def body(self, binder: Term, scope: Scope) -> Callable[[Object], Object]:
        return lambda x: self.meaning(binder.args[0], {**scope, binder.args[1]: x})

    def scalar_body(self, binder: Term, scope: Scope) -> Callable[[Object], Term]:
        return cast(Callable[[Object], Term], self.body(binder, scope))

    def _compute(self, term: Term, scope: Scope) -> Object:
        op, args = term.op, term.args
        if op in _ARITHMETIC:
            return f.fold(op, *(self.scalar(arg, scope) for arg in args))
        match op:
            case "var":
                return self.variable(term)
            case "named":
                return self.meaning(args[-1], scope)
            case "==" | "!=":
                same = self.equal(self.meaning(args[0], scope), self.meaning(args[1], scope))
                return same if op == "==" else f.negated(same)
            case _ if op in RELATIONS:
                return self.compare(op, self.scalar(args[0], scope), self.scalar(args[1], scope))
            case "and" | "or":
                return (f.every if op == "and" else f.some)(self.scalar(arg, scope) for arg in args)
            case "implies":
                guard = self.scalar(args[0], scope)
                return TRUE if guard is FALSE else f.implication(guard, self.scalar(args[1], scope))
            case "forall" | "exists":
                return self.quantified(term, scope)
            case "if":
                condition = self.scalar(args[0], scope)
                return self.branch(
                    condition, lambda: self.meaning(args[1], scope), lambda: self.meaning(args[2], scope)
                )
            case "indicator":
                return f.either(self.scalar(args[0], scope), ONE, ZERO)
            case "lambda":
                return Function(args[1].sort, self.body(term, scope))
            case "app":
                return self.applied(self.meaning(args[0], scope), [self.meaning(x, scope) for x in args[1:]])
            case "pair":
                return self.meaning(args[0], scope), self.meaning(args[1], scope)
            case "first" | "second":
                return cast(Object, self.of_kind(tuple, args[0], scope)[op == "second"])
        raise OutOfReach(f"{term.name or op} has no meaning in a finite model")

    def applied(self, function: Object, arguments: Sequence[Object]) -> Object:
        return reduce(lambda g, x: cast(Function, g).at(x), arguments, function)

    def branch(self, condition: Term, yes: Callable[[], Object], no: Callable[[], Object]) -> Object:
        if condition is TRUE or condition is FALSE:
            return yes() if condition is TRUE else no()

        def merged(a: Object, b: Object) -> Object:
            if isinstance(a, Term) and isinstance(b, Term):
                return f.either(condition, a, b)
            if isinstance(a, tuple) and isinstance(b, tuple):
                return tuple(map(merged, a, b))
            if isinstance(a, Function) and isinstance(b, Function):
                return Function(a.domain, lambda x: merged(a.at(x), b.at(x)))
            return a if self.decide(condition) else b

        return merged(yes(), no())

    def compare(self, op: str, a: Term, b: Term) -> Term:
        if self.is_symbolic(a) or self.is_symbolic(b):
            gap = f.minus(a, b)
            moving = [part for part in f.summands(gap) if self.is_symbolic(part)]
            slope, rest = f.factors(moving[0]) if len(moving) == 1 else (ONE.value, ())
            if len(rest) == 1 and rest[0] in self._stretches:
                side = self._side(rest[0], f.times(num(-1 / slope), f.minus(gap, moving[0])))
                return f.compare(op, num(slope * side), ZERO)
        return f.compare(op, a, b)

    def _side(self, symbol: Term, point: Term) -> int:
        """1 if the symbol's whole stretch is above the point, and -1 if it is below."""
        lo, hi = self._stretches[symbol]
        below, above = self.whole(f.fold("floor", point)), self.whole(f.fold("ceil", point))
        if lo is not None and lo > below:
            return 1
        if hi is not None and hi < above:
            return -1
        raise _Split(symbol, below - 1 if hi == below else below)

    def equal(self, a: Object, b: Object) -> Term:
        if a is b:
            return TRUE
        match a, b:
            case Term(), Term():
                return f.either(a, b, f.negated(b)) if a.sort == "bool" else self.compare("==", a, b)
            case tuple(), tuple():
                return f.every(map(self.equal, a, b))
            case Function(), Function():
                return self.for_all(self.universe(a.domain), lambda x: self.equal(a.at(x), b.at(x)))
            case Set(), Set():
                return f.every(self.for_all(one, other.contains) for one, other in ((a, b), (b, a)))
            case Distribution(), Distribution():
                return self.same_distribution(a, b)
        raise OutOfReach("these cannot be compared")

    def is_of_type(self, sort: Sort, x: Object) -> Term:
        """Whether a value of this type, or of a wider one, is of this type."""
        if not _has_a_wider(sort):
            return TRUE
        match x:
            case Term():
                return f.fold("integer", x)
            case tuple():
                return f.every(map(self.is_of_type, parts(sort), x))
            case Set():
                return self.for_all(x, partial(self.is_of_type, parts(sort)[0]))
            case Function(domain, at):
                return self.for_all(self.universe(domain), lambda y: self.is_of_type(parts(sort)[1], at(y)))
        return f.every(
            f.some([self.is_of_type(parts(sort)[0], y), self.compare("==", p, ZERO)]) for y, p in x.atoms
        )

    def same_distribution(self, a: Distribution, b: Distribution) -> Term:
        def mass(of: Distribution, outcome: Object) -> Term:
            return f.plus(*(f.either(self.equal(x, outcome), p, ZERO) for x, p in of.atoms))

        outcomes = dict.fromkeys(x for x, _ in a.atoms + b.atoms)
        self.spend(len(outcomes) * len(a.atoms + b.atoms))
        return f.every(self.compare("==", mass(a, x), mass(b, x)) for x in outcomes)

    def quantified(self, term: Term, scope: Scope) -> Term:
        holds, domain = self.scalar_body(term, scope), self.domain(term, scope)
        if term.op == "forall":
            return self.for_all(domain, holds)
        return f.negated(self.for_all(domain, lambda x: f.negated(holds(x))))

    def domain(self, binder: Term, scope: Scope) -> Set:
        """A set outside which the body of a `forall` is true, or that of an `exists` or a builder false."""
        x, is_universal = binder.args[1], binder.op == "forall"

        def guards(body: Term, inner: tuple[Term, ...]) -> Iterator[Term]:
            if body.op == ("forall" if is_universal else "exists") and body.args[1] is not x:
                yield from guards(body.args[0], (*inner, body.args[1]))
            elif body.op == "implies" or not is_universal:
                for part in conjuncts(body.args[0] if is_universal else body):
                    if part.op == "in" and part.args[0] is x and not any(map(part.args[1].mentions, inner)):
                        yield part.args[1]
                yield from guards(body.args[1], inner) if is_universal else ()

        for members in guards(binder.args[0], (x,)):
            if parts(members.sort)[0] == x.sort:
                return self.of_kind(Set, members, scope)
        return self.universe(x.sort)

    def for_all(self, members: Set, holds: Callable[[Object], Term]) -> Term:
        def closed(symbols: tuple[Term, ...], formula: Term) -> Term:
            for x in reversed(symbols):
                if formula.mentions(x):
                    lo, hi = self._stretches.get(x, (None, None))
                    limits = [*([] if lo is None else [num(lo) <= x]), *([] if hi is None else [x <= hi])]
                    formula = apply("forall", f.implication(f.every(limits), formula), x)
            return formula

        return f.every(closed(*piece) for piece in members.each(lambda x, g: f.implication(g, holds(x))))

    def listed(self, members: Sequence[Object]) -> Set:
        def each(visit: Callable[[Object, Term], T | None]) -> list[Piece[T]]:
            self.spend(len(members))
            return [((), found) for x in members if (found := visit(x, TRUE)) is not None]

        return Set(lambda x: f.some(self.equal(x, y) for y in members), each, True)

    def universe(self, sort: Sort) -> Set:
        if (members := self.all_of_type(sort)) is not None:
            return Set(lambda _: TRUE, self.listed(members).each, True)

        def each(visit: Callable[[Object, Term], T | None]) -> list[Piece[T]]:
            if sort == "int":
                return self.integers(None, None, lambda i: visit(i, TRUE))
            symbols: list[Term] = []
            if kind_of(sort) == "dist" and (outcomes := self.all_of_type(parts(sort)[0])):
                masses = [cast(Term, self._generic("real", symbols)) for _ in outcomes[1:]]
                masses.append(f.minus(ONE, f.plus(*masses)))
                signs = f.every(f.compare(">=", mass, ZERO) for mass in masses)
                found = visit(Distribution(tuple(zip(outcomes, masses, strict=True))), signs)
            else:
                found = visit(self._generic(sort, symbols), TRUE)
            return [] if found is None else [(tuple(symbols), found)]

        return Set(lambda _: TRUE, each, False)

    def all_of_type(self, sort: Sort) -> list[Object] | None:
        """Every value of a finite type."""
        if sort == "bool" or sort in self.sizes:
            return [FALSE, TRUE] if sort == "bool" else [num(k) for k in range(self.sizes[sort])]
        kind, inner = kind_of(sort), [self.all_of_type(part) or [] for part in parts(sort)]
        if kind not in ("pair", "set", "function") or not all(inner):
            return None
        choices = inner if kind == "pair" else [[FALSE, TRUE] if kind == "set" else inner[1]] * len(inner[0])
        if reduce(operator.mul, map(len, choices)) > MAX_LISTED:
            raise OutOfReach(f"the type {sort} is too large")
        rows = list(product(*choices))
        if kind == "set":
            return [
                self.listed([x for x, is_in in zip(inner[0], row, strict=True) if is_in is TRUE])
                for row in rows
            ]
        return [row if kind == "pair" else self._table(parts(sort)[0], inner[0], row) for row in rows]

    def _table(self, domain: Sort, keys: Sequence[Object], entries: Sequence[Object]) -> Function:
        def at(x: Object, k: int = 0) -> Object:
            here = TRUE if k == len(keys) - 1 else self.equal(x, keys[k])
            return self.branch(here, lambda: entries[k], lambda: at(x, k + 1))

        return Function(domain, at)

    def symbol(self, sort: Sort) -> Term:
        x = var(next(self._names), sort)
        self._symbols |= x.free
        return x

    def _generic(self, sort: Sort, symbols: list[Term]) -> Object:
        """Any value of the type, written in new symbols."""
        if sort in ("real", "int"):
            symbols.append(self.symbol(sort))
            return symbols[-1]
        if sort in ("vector", "matrix"):
            entry: Sort = "real" if sort == "vector" else "vector"
            return tuple(self._generic(entry, symbols) for _ in range(self.dimension))
        if kind_of(sort) == "pair":
            return tuple(self._generic(half, symbols) for half in parts(sort))
        if kind_of(sort) == "function" and (keys := self.all_of_type(parts(sort)[0])):
            return self._table(parts(sort)[0], keys, [self._generic(parts(sort)[1], symbols) for _ in keys])
        raise OutOfReach(f"the type {sort} is too large")

    def integers(self, lo: int | None, hi: int | None, visit: Callable[[Term], T | None]) -> list[Piece[T]]:
        """Visit the integers between two limits. None is no limit."""
        pieces: list[Piece[T]] = []
        pending = [(lo, hi)]
        while pending:
            lo, hi = pending.pop()
            self.spend(20)
            if lo is not None and hi is not None and hi - lo < MAX_LISTED:
                pieces += [((), found) for i in range(lo, hi + 1) if (found := visit(num(i))) is not None]
                continue
            symbol = self.symbol("int")
            self._stretches[symbol] = lo, hi
            try:
                if (found := visit(symbol)) is not None:
                    pieces.append(((symbol,), found))
            except _Split as split:
                if split.symbol is not symbol:
                    raise
                pending += [(split.last + 1, hi), (lo, split.last)]
        return pieces

    def stretch(self, symbol: Term) -> tuple[int | None, int | None]:
        return self._stretches.get(symbol, (None, None))
