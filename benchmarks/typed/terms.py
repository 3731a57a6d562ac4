"""Random terms of any type, read off the signature, and finite models of their variables.

Unlike the claims of `generators.py` they resemble nothing. They mix integers with reals, nest binders that
share their letters, and put terms with no value under guards.
"""

from contextlib import suppress
from fractions import Fraction

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.confirmation import ModelChecker
from pacproof.logic import build as b
from pacproof.logic import term as t
from pacproof.logic.models.model import Model
from pacproof.logic.relations import RELATIONS
from pacproof.logic.signature import OPERATORS
from pacproof.logic.term import var
from pacproof.logic.types import (
    IllTyped,
    dist,
    function,
    instance,
    is_subtype,
    kind_of,
    pair_of,
    parts,
    set_of,
    type_variables,
    widen,
)
from typed.notation import ITEM

ELEMENTS = [var(f"item{k}", ITEM) for k in range(3)]
PLAIN = [ITEM, ITEM, "int", "int", "real", "bool", pair_of("int", ITEM), pair_of("real", ITEM), set_of(ITEM)]
SORTS = [*dict.fromkeys(PLAIN), "vector", "matrix"]
SORTS += [make(sort) for make in (set_of, dist) for sort in (ITEM, "int", "real")]
SORTS += [function(a, result) for a in (ITEM, "int") for result in ("real", "int", "bool", ITEM)]
VARIABLES = [var(f"v{k}", sort) for k, sort in enumerate(dict.fromkeys(SORTS))]
NUMBERS = [t.num(Fraction(text)) for text in ("0", "0", "1", "1", "2", "3", "-1", "1/2", "-3/2")]
# The reference sees an infinite type through a window, which is too little for arbitrary terms.
_LEFT_OUT = {"oo", "converges", "iid", "measurable", "mutually_independent", "coordinates", "rows", "e", "pi"}
_OPERATORS = [
    op
    for op, row in OPERATORS.items()
    if op not in _LEFT_OUT and row.scope not in ("point", "interval")
    for _ in range(1 if kind_of(row.result) == "variable" else 6 if op in RELATIONS else 3)
]


class Terms:
    def __init__(self, rng):
        self.rng, self.elements, self.dimension = rng, ELEMENTS, 2
        self._giving = {}

    def model(self):
        """A judge of new values for all the variables, and its model."""
        self.elements, self.dimension = ELEMENTS[: self.rng.randint(1, 3)], self.rng.randint(1, 2)
        while True:
            values = tuple((x, self.literal(x.sort)) for x in VARIABLES)
            model = Model(values, tuple(self.elements), self.dimension)
            with suppress(Rejected):
                return ModelChecker(model), model

    def literal(self, sort):
        rng, kind, inner = self.rng, kind_of(sort), parts(sort)
        match kind:
            case "real" | "int":
                return rng.choice([x for x in NUMBERS if is_subtype(x.sort, sort)])
            case "bool" | "variable":
                return rng.choice([t.TRUE, t.FALSE] if kind == "bool" else self.elements)
            case "vector" | "matrix":
                op, entry = ("coordinates", "real") if kind == "vector" else ("rows", "vector")
                return t.apply(op, *(self.literal(entry) for _ in range(self.dimension)))
            case "pair":
                return b.pair(*map(self.literal, inner))
        x, listed = var("x", inner[0]), [self.literal(inner[0]) for _ in range(rng.randint(1, 3))]
        if kind == "function":
            body = self.literal(inner[1])
            for key in listed:
                body = b.if_(t.eq(x, key), self.literal(inner[1]), body)
            return b.lam(x, body)
        if kind == "dist":
            return t.apply("weighted", b.if_(t.eq(x, listed[0]), 2, 1), x, b.elements(*listed))
        return b.elements(*listed) if rng.random() < 0.85 else b.difference(*[b.elements(*listed)] * 2)

    def term(self, sort, depth, bound=()):
        """Of this type or a narrower one."""
        rng = self.rng
        while depth and rng.random() < 0.9:
            with suppress(IllTyped):
                found = self._application(sort, depth, bound) if rng.random() < 0.12 else None
                found = self._operation(sort, depth, bound) if found is None else found
                if is_subtype(found.sort, sort):
                    return found
        for among, chance in ((bound, 0.8), (VARIABLES, 0.6)):
            if (fitting := [x for x in among if is_subtype(x.sort, sort)]) and rng.random() < chance:
                return rng.choice(fitting)
        return self.literal(sort)

    def _application(self, sort, depth, bound):
        domain = self.rng.choice([ITEM, "int"])
        argument = self.term(self.rng.choice([domain] * 5 + ["real"]), depth - 1, bound)
        return self.term(function(domain, sort), depth - 1, bound)(argument)

    def _operation(self, sort, depth, bound):
        rng = self.rng
        if sort not in self._giving:
            self._giving[sort] = [(op, types) for op in _OPERATORS for types in _types_for(op, sort)]
        op, types = rng.choice(self._giving[sort])
        row = OPERATORS[op]
        types = {x: rng.choice(PLAIN) for part in row.arguments for x in type_variables(part)} | types
        wanted = [instance(part, types) for part in row.arguments * (2 if row.variadic else 1)]
        if sort == "int" and row.keeps_integers:
            wanted = ["int" if part == "real" else part for part in wanted]
        if not row.scope:
            return t.apply(op, *(self.term(part, depth - 1, bound) for part in wanted))
        x = var(rng.choice("xy"), wanted[1])
        body, rest = self.term(wanted[0], depth - 1, (*bound, x)), wanted[2:]
        if op in ("forall", "exists", "set") and x.sort not in (ITEM, "bool", set_of(ITEM)):
            inside = b.member(x, self.term(set_of(x.sort), depth - 1, bound))
            body = t.implies(inside, body) if op == "forall" else t.all_of(inside, body)
        return t.apply(op, body, x, *(self.term(part, depth - 1, bound) for part in rest))


def _types_for(op, sort):
    """The types at which the operator gives this sort, if it can."""
    row, types = OPERATORS[op], {}
    widen(types, row.result, sort)
    if is_subtype(instance(row.result, types), sort) or (sort == "int" and row.keeps_integers):
        yield types
