"""A condition on a point's coordinates and on parameters, for Z3."""

import operator
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import comb, prod
from typing import Any, TypeAlias

import z3
from flint import fmpq, fmpq_mat, fmpq_mpoly_ctx

from pacproof.classes.exact.encoding import Concept, Encoding, Point, point_text
from pacproof.classes.exact.solving import Expr, greatest, least, real
from pacproof.language.formulas import declared, parse_formula
from pacproof.language.names import canonical
from pacproof.logic import term as t
from pacproof.logic.relations import IN_PYTHON, ORDERS
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts, subterms, variables
from pacproof.runtime.errors import InputError, suggestion
from pacproof.runtime.limits import MAX_DEGREE, MAX_FORMULA_NAMES, require_at_most

Operations: TypeAlias = Mapping[str, Callable[..., Any]]

_GUESSES = 40
_MOST_MONOMIALS = 100_000
_RING: dict[str, Callable[..., Any]] = {
    "add": lambda *parts: reduce(operator.add, parts),
    "mul": lambda *parts: reduce(operator.mul, parts),
    "neg": operator.neg,
    "div": operator.truediv,
}
OPERATIONS: Operations = {
    **_RING,
    **IN_PYTHON,
    "abs": z3.Abs,
    "min": least,
    "max": greatest,
    "and": z3.And,
    "or": z3.Or,
    "not": z3.Not,
}


@dataclass(frozen=True, eq=False)
class FormulaEncoding(Encoding):
    condition: Term
    coordinates: tuple[Term, ...]
    parameters: tuple[Term, ...]
    domain: Term  # what the points must meet
    constraint: Term  # what the parameters must meet
    dimension: int
    linear: bool = False

    @property
    def title(self) -> str:
        givens = [str(given) for given in (self.domain, self.constraint) if given is not t.TRUE]
        where = f", given {', '.join(givens)}" if givens else ""
        return f"{{{point_text(self.coordinates)} : {self.condition}}}{where}"

    def concept(self, tag: str) -> Concept:
        return {x.name: _unknown(tag, x) for x in self.parameters}

    def point(self, tag: str) -> list[Expr]:
        return [_unknown(tag, x) for x in self.coordinates]

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        return translated(self.condition, {**concept, **self._named(point)}, real)

    def allows(self, concept: Concept) -> Expr:
        return translated(self.constraint, concept, real)

    def in_domain(self, point: Sequence[Expr]) -> Expr:
        whole = [z3.IsInt(x) for name, x in zip(self.coordinates, point, strict=True) if name.sort == "int"]
        return z3.And(translated(self.domain, self._named(point), real), *whole)

    def _named(self, point: Sequence[Expr]) -> dict[str, Expr]:
        return {coordinate.name: x for coordinate, x in zip(self.coordinates, point, strict=True)}

    def guesses(self, size: int) -> Iterable[Sequence[Point]]:
        """Z3 is slow to move points and parameters at once when they multiply, and quick on fixed points."""
        chance = random.Random(size)
        for attempt in range(_GUESSES):
            if len(points := self.random_points(chance, size, size + attempt)) < size:
                return
            yield points

    def rank(self) -> int | None:
        """Multiplied out, one polynomial inequality is g0(x) + the sum of c_j(parameters) * g_j(x)."""
        arithmetic = {part.op for part in subterms(*self.condition.args)} <= {*_RING, "pow", "num", "var"}
        if self.condition.op not in ORDERS or not arithmetic:
            return None
        names = [x.name for x in (*self.coordinates, *self.parameters)]
        if _monomials(self.condition) > _MOST_MONOMIALS:
            return None
        ring = fmpq_mpoly_ctx.get(("v", len(names)))
        values = dict(zip(names, ring.gens(), strict=True))
        difference = self.condition.args[0] - self.condition.args[1]
        polynomial = translated(difference, values, lambda x: ring.constant(fmpq(*x.as_integer_ratio())))
        functions: dict[tuple[int, ...], dict[tuple[int, ...], Any]] = {}
        for powers, coefficient in polynomial.terms():
            if any(of_parameters := powers[self.dimension :]):
                functions.setdefault(of_parameters, {})[powers[: self.dimension]] = coefficient
        monomials = {monomial for function in functions.values() for monomial in function}
        return int(
            fmpq_mat([[g.get(monomial, 0) for monomial in monomials] for g in functions.values()]).rank()
        )


def formula_encoding(
    text: str, point: Iterable[str], givens: Iterable[str] = (), integers: Iterable[str] = ()
) -> FormulaEncoding:
    """The names in `point` are coordinates, and the rest parameters. A given restricts one or the other."""
    scope = declared((name, "int") for name in _names(integers))
    condition = parse_formula(text, "formula", scope)
    assumed = [
        part
        for i, given in enumerate(givens, 1)
        for part in conjuncts(parse_formula(given, f"given {i}", scope))
    ]
    for formula in (condition, *assumed):
        require_at_most(MAX_DEGREE, _degree(formula), "the degree of the formula")
    known = {x.name: x for x in variables(condition, *assumed)}
    require_at_most(MAX_FORMULA_NAMES, len(known), "the number of names in the formula")
    for name in (*_names(point), *scope):
        if name not in known:
            raise InputError(f"{name} appears nowhere in the formula{suggestion(name, known)}")
    coordinates = tuple(known.pop(name) for name in _names(point))
    if not coordinates:
        raise InputError("a formula needs --point, with the names of a point's coordinates")
    on_points = [given for given in assumed if any(map(given.mentions, coordinates))]
    if mixed := [given for given in on_points if any(map(given.mentions, known.values()))]:
        raise InputError(f"the given {mixed[0]} mixes coordinates and parameters; put it in the formula")
    constraint = t.all_of(*(given for given in assumed if given not in on_points))
    parameters = tuple(known.values())
    linear = all(_degree(formula) <= 1 for formula in (condition, *assumed))
    return FormulaEncoding(
        condition, coordinates, parameters, t.all_of(*on_points), constraint, len(coordinates), linear
    )


def _names(lists: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(canonical(name) for names in lists for name in names.replace(",", " ").split()))


def _degree(term: Term) -> int:
    """An upper bound on the degree. Whatever Z3 cannot decide, or could leave undefined, is refused."""
    if term.op in ("num", "var"):
        return int(term.op == "var")
    last = term.args[-1] if term.args else t.ZERO
    if term.op == "pow" and t.is_whole(last) and last.value >= 1:
        return max(1, _degree(term.args[0])) * int(last.value)
    if term.op not in OPERATIONS or (term.op == "div" and not (last.op == "num" and last.value)):
        raise InputError(
            f"a class cannot use {term}: it may use + - *, division by a number, positive whole powers, "
            "abs, min and max"
        )
    degrees = [_degree(arg) for arg in term.args]
    return sum(degrees) if term.op == "mul" else max(degrees, default=0)


def _monomials(term: Term) -> int:
    """An upper bound on the number of terms once it is multiplied out."""
    counts = [_monomials(arg) for arg in term.args]
    if term.op == "pow":
        return comb(counts[0] + int(term.args[1].value) - 1, int(term.args[1].value))
    return prod(counts) if term.op in ("mul", "div") else sum(counts) or 1


def _unknown(tag: str, variable: Term) -> Expr:
    name = f"{tag}.{variable.name}"
    return z3.ToReal(z3.Int(name)) if variable.sort == "int" else z3.Real(name)


def translated(
    term: Term,
    values: Mapping[str, Any],
    number: Callable[[Fraction], Any],
    operations: Operations = OPERATIONS,
) -> Any:
    """The term over Z3's expressions, FLINT's polynomials, or whatever else the operations take."""
    if term.op == "num":
        return number(term.value)
    if term.op == "var":
        return values[term.name]
    if term.op == "pow":
        return _RING["mul"](*[translated(term.args[0], values, number, operations)] * int(term.args[1].value))
    return operations[term.op](*(translated(arg, values, number, operations) for arg in term.args))
