"""The small edits of a claim: each undoes one slip of a kind that authors make."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Literal, TypeAlias

from pacproof.logic import term as t
from pacproof.logic.relations import CONVERSE, RELATIONS
from pacproof.logic.term import BINDERS, Term, apply
from pacproof.logic.traversal import opened, substitute, subterms, variables
from pacproof.logic.types import NUMBERS, IllTyped, kind_of
from pacproof.papers.judging.shapes import flattened, outline

Kind: TypeAlias = Literal[
    "sign", "constant", "inversion", "operator", "exponent", "index", "complement", "factor", "letter",
    "order", "direction", "relation",
]  # fmt: skip
# Where several edits would do, the earliest kind is the likeliest slip.
KINDS: tuple[Kind, ...] = (
    "sign", "constant", "inversion", "operator", "index", "exponent", "complement", "factor", "order",
    "letter", "direction", "relation",
)  # fmt: skip

_TWINS = [("min", "max"), ("sup", "inf"), ("min_over", "max_over"), ("floor", "ceil"), ("and", "or")]
_TWINS += [("union", "intersection"), ("forall", "exists"), ("<", ">"), ("<=", ">=")]
_TWIN = dict(_TWINS) | {b: a for a, b in _TWINS}
_WEAKER = {"<": ("<=",), ">": (">=",), "==": ("<=", ">=")}
_SCALINGS = {"vector": "scale", "matrix": "matrix_scale"}
_QUANTITIES = ("app", "ln", "log2", "E", "Var", "sum", "sum_over", "card")
_LARGEST = 400  # nodes in a claim that is edited


@dataclass(frozen=True)
class Edit:
    """`claim` has `new` in place of `old`. `side` is 0 on the left, 1 on the right, and None for the sign."""

    kind: Kind
    claim: Term
    old: Term
    new: Term
    side: int | None
    inside: frozenset[str] = frozenset()  # the unknown functions and the binders within which it lies


@dataclass(frozen=True)
class _Stock:
    """What an edit may put in: the letters, and the exponents, that are at hand."""

    letters: tuple[Term, ...]
    exponents: tuple[Term, ...]


_Change: TypeAlias = tuple[Kind, Term, Term, Term, frozenset[str]]  # the whole, the old part, the new part


def edits(claim: Term, nearby: Sequence[Term], is_wanted: Callable[[Edit], bool]) -> list[Edit]:
    """Each distinct edit once, the likeliest first. `nearby` are further letters that may have been meant."""
    if claim.size > _LARGEST:
        return []
    powers = [part.args[1] for part in subterms(claim) if part.op == "pow" and part.args[0] is not t.E]
    stock = _Stock(
        tuple(dict.fromkeys([*variables(claim), *nearby])),
        tuple(dict.fromkeys(power for power in powers if power.op == "var" and claim.mentions(power))),
    )
    found = sorted(
        filter(is_wanted, _of_formula(claim, stock)),
        key=lambda e: (e.side == 0, KINDS.index(e.kind), e.new.size - e.old.size, e.old.size),
    )
    distinct = {outline(claim): None} | {outline(edit.claim): edit for edit in reversed(found)}
    return [edit for edit in found if distinct[outline(edit.claim)] is edit and edit.claim is not claim]


def _of_formula(claim: Term, stock: _Stock) -> Iterator[Edit]:
    if claim.op == "forall":
        body, x = opened(claim)
        for edit in _of_formula(body, _Stock((*stock.letters, x), stock.exponents)):
            yield Edit(edit.kind, t.forall(x, edit.claim), edit.old, edit.new, edit.side, edit.inside)
    elif claim.op == "implies":
        for edit in _of_formula(claim.args[1], stock):
            whole = t.implies(claim.args[0], edit.claim)
            yield Edit(edit.kind, whole, edit.old, edit.new, edit.side, edit.inside)
    elif claim.op in RELATIONS:
        yield from _of_comparison(claim, stock)


def _of_comparison(claim: Term, stock: _Stock) -> Iterator[Edit]:
    if claim.op not in ("==", "!="):
        flipped = apply(CONVERSE[claim.op], *claim.args)
        yield Edit("direction", flipped, claim, flipped, None)
    for sign in _WEAKER.get(claim.op, ()) if claim.args[0].sort in NUMBERS else ():
        yield Edit("relation", apply(sign, *claim.args), claim, apply(sign, *claim.args), None)
    for side, term in enumerate(claim.args):
        for turned in (part for part in subterms(term) if part.op == "transpose" and part.free <= term.free):
            for product in (p for p in subterms(term) if p.op == "inner" and turned in subterms(p)):
                one = substitute(product, {turned: turned.args[0], turned.args[0]: turned})
                yield Edit(
                    "order", _with_argument(claim, side, substitute(term, {product: one})), product, one, side
                )
        for a, b in combinations(variables(term), 2):
            if a.sort == b.sort:
                yield Edit("order", _with_argument(claim, side, substitute(term, {a: b, b: a})), a, b, side)
        for kind, whole, old, new, inside in _within(term, claim, stock):
            # A slip is often copied along its line.
            repeated = substitute(term, {old: new}) if old.args and old.free <= term.free else whole
            if old.op == new.op == "num" and term.op == "add":
                repeated = _with_coefficients(term, old, new)
            for changed in dict.fromkeys((whole, repeated)):
                with suppress(IllTyped):
                    yield Edit(kind, _with_argument(claim, side, changed), old, new, side, inside)


def _with_coefficients(side: Term, old: Term, new: Term) -> Term:
    """With the new number in place of the old in front of each summand."""
    if side.op == "add":
        return side.with_args(tuple(_with_coefficients(arg, old, new) for arg in side.args))
    return _with_argument(side, 0, new) if side.op == "mul" and side.args[0] is old else side


def _with_argument(term: Term, position: int, argument: Term) -> Term:
    if term.op == "pow" and position == 1 and argument is t.ONE:
        return term.args[0]
    return term.with_args((*term.args[:position], argument, *term.args[position + 1 :]))


def _within(term: Term, parent: Term, stock: _Stock) -> Iterator[_Change]:
    with suppress(IllTyped):
        for kind, new in _at(term, parent, stock):
            yield kind, new, term, new, frozenset()
    if term.op == "given":  # what is conditioned on stands there twice, and no edit may change just one
        return
    if term.op in BINDERS:
        body, x = opened(term, stock.letters)
        inner = _Stock((*stock.letters, x), stock.exponents)
        for moved in (_moved(body, x, by) for by in (1, -1) if x.sort == "int"):
            yield "index", term.with_args((moved, x, *term.args[2:])), body, moved, frozenset()
        for kind, whole, old, new, inside in _within(body, term, inner):
            with suppress(IllTyped):
                yield kind, term.with_args((whole, x, *term.args[2:])), old, new, inside | {term.op}
    applied = frozenset([term.name] if term.op in ("app", "call") else [])
    for position in range(2 if term.op in BINDERS else 0, len(term.args)):
        for kind, whole, old, new, inside in _within(term.args[position], term, stock):
            with suppress(IllTyped):
                yield kind, _with_argument(term, position, whole), old, new, inside | applied


def _at(term: Term, parent: Term, stock: _Stock) -> Iterator[tuple[Kind, Term]]:
    """What the author may have meant in place of this very term."""
    if term.sort in NUMBERS and term is not t.E:
        yield from _of_number(term, parent, stock)
    if term is t.E and parent.op == "pow":
        yield "constant", t.num(2)
    if term.sort in _SCALINGS and parent.op in (*RELATIONS, "vector_add", "matrix_add"):
        scaling = _SCALINGS[str(term.sort)]
        yield "sign", term.args[1] if term.args[:1] == (t.num(-1),) else apply(scaling, -1, term)
        yield from (("constant", apply(scaling, factor, term)) for factor in (2, Fraction(1, 2)))
        yield from (("factor", apply(scaling, x, term)) for x in stock.letters if x.sort in NUMBERS)
    if term.sort == "matrix" and term.op in ("var", "app", "transpose", "inverse"):
        for op in ("transpose", "inverse"):
            yield "exponent", term.args[0] if term.op == op else apply(op, term)
    if term.op in _TWIN:
        yield "operator", apply(_TWIN[term.op], *term.args, letter=term.letter)
    if term.op in ("matrix_product", "outer", "difference", "binom"):
        yield "order", term.with_args(term.args[::-1])
    if term.op == "act" and term.args[1].op == "act":
        yield "order", apply("act", term.args[1].args[0], apply("act", term.args[0], term.args[1].args[1]))
    if term.op == "app" and len(term.args) > 2 and term.args[1].sort == term.args[2].sort:
        yield "order", term.with_args((term.args[0], term.args[2], term.args[1], *term.args[3:]))
    if term.op == "var" and kind_of(term.sort) != "dist":
        yield from (("letter", x) for x in stock.letters if x is not term and x.sort == term.sort)


def _of_number(term: Term, parent: Term, stock: _Stock) -> Iterator[tuple[Kind, Term]]:
    is_exponent = parent.op == "pow" and parent.args[1] is term
    is_index = parent.op in ("app", "range", "binom", "factorial") or parent.op == "sum" != term.op
    is_index = is_index and term.sort == "int"
    if term.op == "num" and is_index and parent.op != "binom":
        yield from (("index", t.num(term.value + by)) for by in (1, -1))
    elif term.op == "num":
        is_base = parent.op == "pow" and not is_exponent
        yield from ((kind, new) for kind, new in _of_literal(term.value) if not (is_base and new is t.ONE))
        if is_base and term.value == 2:
            yield "constant", t.E
    elif term.op == "neg":
        yield "sign", term.args[0]
    elif parent.op not in ("neg", "mul", "div", "abs", "Var") and not is_index:
        yield "sign", -term
    if term.op == "div":
        yield "inversion", term.args[1] if term.args[0] is t.ONE else term.args[1] / term.args[0]
    if term.op != "num" and (is_index or is_exponent or (term.op == "var" and term.sort == "int")):
        yield from (("index", _shifted(term, by)) for by in (1, -1))
    if term.op in ("sqrt", "abs") or (term.op == "pow" and term.args[0] is not t.E):
        yield "exponent", term.args[0]
    if is_index:
        return
    if (term.op not in ("add", "neg") or parent.op in ("mul", "div")) and not (
        parent.op == "pow" and not is_exponent
    ):
        powers = stock.exponents if term.op == "num" else (t.num(2), *stock.exponents)
        yield from (("exponent", term**power) for power in powers if power is not term)
    is_norm_squared = term.op == "pow" and term.args[0].op == "norm" and term.args[1] is t.num(2)
    if term.op in ("var", "div", *_QUANTITIES) or (parent.op in RELATIONS and not is_norm_squared):
        yield "exponent", t.sqrt(term)
    if term.op == "var" and term.sort == "int" and parent.op in ("div", "mul"):
        yield "operator", t.factorial(term)
    if term.op == "factorial":
        yield "operator", term.args[0]
        yield from (("operator", term * t.factorial(x)) for x in stock.letters if x.sort == "int")
    yield from _of_a_product(term)
    yield from _of_a_chance(term)
    if (
        term.op in ("add", "mul")
        and len(term.args) == 2
        and not any(a.op in ("num", "neg") for a in term.args)
    ):
        yield "operator", apply("mul" if term.op == "add" else "add", *term.args)
    if term.op == "pow" and term.args[1].op == "var" and term.args[0] is not t.E:
        yield "operator", term.args[1] * term.args[0]
    if term.op == "add" and (raised := _exponents_of_summands(term)):
        yield "exponent", substitute(term, {power: power.args[0] for power in raised}) ** raised[0].args[1]
    if term.op == "pow" and term.args[0].op in ("E", "sum", "sum_over") and term.args[1].op == "num":
        yield "exponent", _with_argument(term.args[0], 0, term.args[0].args[0] ** term.args[1])
    if term.op in ("E", "sum", "sum_over") and term.args[0].op == "pow" and term.args[0].args[1].op == "num":
        yield "exponent", _with_argument(term, 0, term.args[0].args[0]) ** term.args[0].args[1]
    if parent.op != "mul" and term.op != "neg" and term is not t.ZERO:
        if term.op != "num":
            yield from (("constant", new) for k in (2, 4) for new in (_times(k, term), term / k))
        if term.op in ("var", "div") and parent.op in (
            *RELATIONS,
            "neg",
            "add",
        ):  # three terms, as a union has
            yield from (("constant", new) for new in (_times(3, term), _times(3, term) / 2))
        for x in (x for x in stock.letters if x.sort in NUMBERS):
            yield from (
                ("factor", new) for new in (x if term is t.ONE else x * term, *[term / x] * (x is not term))
            )


def _exponents_of_summands(total: Term) -> list[Term]:
    """The powers in 1 - c^2 or a^2 + b^2, whose exponent may belong outside the bracket."""
    parts = [arg.args[0] if arg.op == "neg" else arg for arg in total.args]
    return [part for part in parts if part.op == "pow" and part.args[1].op == "num"]


def _of_a_product(term: Term) -> Iterator[tuple[Kind, Term]]:
    """A factor goes, or crosses the fraction bar, alone or in exchange for another."""
    if term.op not in ("mul", "div"):
        return
    above = flattened(term.args[0] if term.op == "div" else term, "mul")
    below = flattened(term.args[1], "mul") if term.op == "div" else []
    for k, factor in enumerate(above):
        rest = [*above[:k], *above[k + 1 :]]
        if term.op == "mul":
            yield "constant" if factor.op == "num" else "factor", t.mul(*rest)
        if rest and factor.free:
            yield "inversion", _fraction(rest, [*below, factor])
        for j, other in enumerate(below if len(above) + len(below) > 2 else ()):
            yield "inversion", _fraction([*rest, other], [*below[:j], factor, *below[j + 1 :]])
    if below:
        yield "constant" if term.args[1].op == "num" else "factor", term.args[0]
    # A bracket that takes in one summand too many.
    for k, bracket in enumerate(above):
        for j in range(2) if bracket.op == "add" and len(bracket.args) == 2 else ():
            scaled = _fraction([*above[:k], bracket.args[j], *above[k + 1 :]], below)
            yield "factor", _with_argument(bracket, j, scaled)
    for j, other in enumerate(below):
        if other.free:
            yield "inversion", _fraction([*above, other], [*below[:j], *below[j + 1 :]])


def _fraction(above: Sequence[Term], below: Sequence[Term]) -> Term:
    top, bottom = (t.mul(*(factor for factor in side if factor is not t.ONE)) for side in (above, below))
    return top if bottom is t.ONE else top / bottom


def _of_a_chance(term: Term) -> Iterator[tuple[Kind, Term]]:
    """A chance and its complement are mistaken for each other."""
    if term.op in ("var", "app", "Pr") and term.sort == "real":
        yield "complement", 1 - term
    if term.op == "add" and len(term.args) == 2 and term.args[0] is t.ONE and term.args[1].op == "neg":
        yield "complement", term.args[1].args[0]


def _of_literal(value: Fraction) -> Iterator[tuple[Kind, Term]]:
    yield "sign", t.num(-value)
    near = [2 * value, value / 2, value + 1, value - 1, 4 * value, value / 4, value**2]
    if value.denominator > 1:
        near += [1 / value, *(Fraction(value.numerator, value.denominator + by) for by in (1, -1))]
    yield from (("constant", t.num(other)) for other in near if other and other != value)


def _times(number: int, term: Term) -> Term:
    return t.mul(t.num(number), *flattened(term, "mul"))


def _moved(body: Term, x: Term, by: int) -> Term:
    """A summand, one place further on."""
    sums = (part for part in subterms(body, under_binders=False) if part.op == "add" and x in part.args)
    return substitute(body, {x: _shifted(x, by)} | {part: _shifted(part, by) for part in sums})


def _shifted(index: Term, by: int) -> Term:
    """t + 1 less 1 is t."""
    *rest, last = flattened(index, "add")
    if rest and (last.op == "num" or (last.op == "neg" and last.args[0].op == "num")):
        offset = by + (last.value if last.op == "num" else -last.args[0].value)
        return t.add(*rest, *[t.num(offset)] * bool(offset))
    return index + t.num(by)
