"""Sums, products and powers, whose meaning depends on whether things are numbers, vectors or matrices."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.math.binders import head, is_name, is_statement
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import NOT_SCALAR, Cell, Kind, Weight
from pacproof.papers.math.elaboration.scope import Typed, hole
from pacproof.papers.math.reading.notation import Use, is_bold, is_capital, looks_like_matrix
from pacproof.papers.math.syntax import (
    TRANSPOSE,
    Expr,
    Juxtaposed,
    Number,
    Operation,
    Sub,
    Sup,
    factors_of,
    operands,
    unbracketed,
    unsigned,
)
from pacproof.papers.math.vocabulary import GREEK

Factor = tuple[Kind, Term | None]  # with no term, only the kind of a product is worked out


def operand(cx: Context, node: Expr) -> Typed:
    """A statement in brackets counts as 1 or 0."""
    if is_statement(unbracketed(node, ("(", "[", r"\{", r"\llbracket"))):
        return cx.made("number", build.indicator, cx.formula(node))
    typed = cx.read(node)
    typed.cell.root.is_operand = True
    return typed


def numeral(cx: Context, node: Number) -> Typed:
    """A 0 is also the zero vector or matrix."""
    value, cell = t.num(Fraction(node.text)), Cell()
    cell.is_operand = True
    if value is not t.ZERO:
        cx.inference.expect(cell, "number", Weight.NUMBER)
        return Typed(cell, lambda: value)
    zeros = {"vector": build.ZERO_VECTOR, "matrix": build.matrix_scale(0, build.IDENTITY)}
    return Typed(cell, lambda: zeros.get(str(cell.sort), value))


def times(factor: Term, value: Term) -> Term:
    if value.sort in ("vector", "matrix"):
        return (build.scale if value.sort == "vector" else build.matrix_scale)(factor, value)
    return factor * value


def _linear(cx: Context, template: Expr, parts: Sequence[Typed], make: Callable[..., Term]) -> Typed:
    """An operation on numbers, vectors or matrices, all of the result's type."""
    cell = Cell()
    cell.is_operand = True
    cx.inference.same(cell, *(part.cell for part in parts))

    def built() -> Term:
        if cell.sort in ("real", "vector", "matrix") or cell.kind == "bool":
            return make(*(cx.built(part, "real" if cell.kind == "bool" else cell.sort) for part in parts))
        return cx.unknown_of(template, parts, cell).build()

    return Typed(cell, built)


def _negative(value: Term) -> Term:
    return times(t.num(-1), value) if value.sort in ("vector", "matrix") else -value


def negative(cx: Context, node: Expr, *, is_subtracted: bool = False) -> Typed:
    """As in the plain grammar, the sign that opens -ab belongs to the a."""
    if not is_subtracted and len(factors := _flattened(node)) > 1:
        return product(cx, [Operation("-", factors[:1]), *factors[1:]], is_dotted=_is_dotted(node))
    return _linear(cx, Operation("-", (hole(0),)), [operand(cx, node)], _negative)


def addition(cx: Context, terms: Sequence[Expr]) -> Typed:
    def total(*values: Term) -> Term:
        if values[0].sort in ("vector", "matrix"):
            return reduce(build.vector_add if values[0].sort == "vector" else build.matrix_add, values)
        return t.add(*values)

    parts = [
        negative(cx, unsigned(term), is_subtracted=True)
        if number and unsigned(term) is not term
        else operand(cx, term)
        for number, term in enumerate(terms)
    ]
    return _linear(cx, Operation("+", tuple(map(hole, range(len(parts))))), parts, total)


def quotient(cx: Context, top: Expr, bottom: Expr) -> Typed:
    above, below, cell = operand(cx, top), operand(cx, bottom), Cell()
    cx.inference.expect(below.cell, "number", Weight.NUMBER)
    cx.inference.same(cell, above.cell)

    def rule(must_guess: bool) -> bool:
        if below.cell.kind == "matrix":
            cell.become("matrix")
        return must_guess or below.cell.kind is not None

    cx.inference.watch(rule)

    def built() -> Term:
        if below.cell.sort != "real" or cell.sort not in ("real", "vector", "matrix"):
            return cx.unknown_of(Operation(r"\frac", (hole(0), hole(1))), [above, below], cell).build()
        value, divisor = cx.built(above, cell.sort), cx.built(below)
        return value / divisor if cell.sort == "real" else times(1 / divisor, value)

    return Typed(cell, built)


def _is_dotted(node: Expr) -> bool:
    return isinstance(node, Operation) and node.sign == r"\cdot"


def _flattened(node: Expr) -> tuple[Expr, ...]:
    if isinstance(node, Operation) and node.sign in (r"\cdot", r"\times", "*"):
        return tuple(factor for part in node.operands for factor in _flattened(part))
    return factors_of(node)


def multiplication(cx: Context, node: Expr) -> Typed:
    return product(cx, _flattened(node), is_dotted=_is_dotted(node))


def _fold(factors: Sequence[Factor], *, is_dotted: bool) -> Factor | None:
    """Multiply out from the left. None if the shapes do not fit."""

    def make(function: Callable[..., Term], *parts: Term | None) -> Term | None:
        return None if any(part is None for part in parts) else function(*parts)

    numbers: list[Term | None] = []
    stack: list[Factor] = []
    for kind, value in factors:
        while kind == "vector" and stack and stack[-1][0] == "matrix":
            value = make(build.act, stack.pop()[1], value)
        before = stack[-1][0] if stack else None
        if kind == "vector" and (before == "row" or (before == "vector" and is_dotted)):
            kind, value = "number", make(build.inner, stack.pop()[1], value)
        elif kind == "row" and before == "vector":
            kind, value = "matrix", make(build.outer, stack.pop()[1], value)
        if kind == "number":
            numbers.append(value)
        else:
            stack.append((kind, value))
    if not stack:
        return "number", make(t.mul, *numbers)
    kind, value = stack[0]
    for later, matrix in stack[1:]:
        if later != "matrix" or kind not in ("row", "matrix"):
            return None
        if kind == "row":
            value = make(build.act, make(build.transpose, matrix), value)
        else:
            value = make(build.matrix_product, value, matrix)
    if kind not in NOT_SCALAR:
        return None
    return kind, make(times, make(t.mul, *numbers), value) if numbers else value


def _shape_of(node: Expr) -> str:
    """The last letter, whose shape suggests the type."""
    last = unbracketed(unsigned(factors_of(unsigned(operands(unbracketed(node), "+")[-1]))[-1]))
    if isinstance(last, Sup) or (isinstance(last, Operation) and last.sign == TRANSPOSE):
        return _shape_of(last.base if isinstance(last, Sup) else last.operands[0])
    return head(last) or (_shape_of(last) if last != unbracketed(node) else "")


def _is_transpose(node: Expr) -> bool:
    return isinstance(node, Operation) and node.sign == TRANSPOSE


class _Product:
    """The rule that gives the factors of one product their kinds."""

    def __init__(
        self, cx: Context, factors: Sequence[Expr], cells: list[Cell], result: Cell, is_dotted: bool
    ) -> None:
        self.cx, self.factors, self.cells, self.result, self.is_dotted = cx, factors, cells, result, is_dotted

    def __call__(self, must_guess: bool) -> bool:
        if self.is_dotted and [cell.kind for cell in self.cells] in (["vector", None], [None, "vector"]):
            self._find_partner(must_guess=must_guess)
        if self.result.kind == "number":
            self._close_rows()
        elif self.result.kind in NOT_SCALAR:
            self._find_carrier(must_guess=must_guess)
        elif self._ends_in_a_matrix():
            self.result.become("matrix")
        if must_guess:
            self._guess()
        kinds = [cell.kind for cell in self.cells]
        if None in kinds:
            return False
        found = _fold(
            [("number" if kind == "bool" else kind, None) for kind in kinds if kind], is_dotted=self.is_dotted
        )
        if found:
            self.result.become(found[0])
        elif "set" in kinds:
            self.result.become("set")
        else:
            self.result.root.is_transposed |= self.result.kind is None
            self.result.become("matrix")
        return True

    def _shape(self, number: int) -> str:
        return _shape_of(self.factors[number])

    def _open(self) -> list[int]:
        return [number for number, cell in enumerate(self.cells) if cell.kind is None]

    def _ends_in_a_matrix(self) -> bool:
        """With only Greek letters and numbers before it, as in the second term of 1 - eta A."""
        return self.cells[-1].kind == "matrix" and all(
            cell.kind == "number" or (cell.kind is None and is_name(factor) and head(factor) in GREEK)
            for factor, cell in zip(self.factors[:-1], self.cells, strict=False)
        )

    def _find_partner(self, *, must_guess: bool) -> None:
        """A dot between a vector and a Latin letter of no known type is an inner product."""
        (number,) = self._open()
        is_latin = is_name(self.factors[number]) and self._shape(number)[:1] in tuple("uvwxyz")
        if must_guess and is_latin and self.result.kind is None:
            self.cells[number].become("vector")

    def _close_rows(self) -> None:
        """In a number, each row meets a vector, and what stands outside such a pair is a number."""
        cells, start = self.cells, None
        for number, cell in enumerate(cells):
            if start is None and cell.kind is None and _is_transpose(self.factors[number]):
                cell.become("row")
            start = number if cell.kind == "row" else None if cell.kind == "vector" else start
        if start is not None and (later := [n for n in self._open() if n > start]):
            if len(later) == 1 or cells[later[-1]].root.is_transposed:
                cells[later[-1]].become("vector")
        elif self.is_dotted and [cell.kind for cell in cells].count("vector") == 1 and len(self._open()) == 1:
            if not any(cell.kind == "row" for cell in cells):
                cells[self._open()[0]].become("vector")
        elif self.is_dotted and len(bold := [n for n in self._open() if is_bold(self._shape(n))]) == 2:
            for number in bold:
                cells[number].become("vector")
        elif not any(cell.kind in NOT_SCALAR or cell.root.is_transposed for cell in cells):
            for cell in cells:
                cell.become("number")

    def _find_carrier(self, *, must_guess: bool) -> None:
        wanted, unknown, kinds = self.result.kind, self._open(), [cell.kind for cell in self.cells]
        assert wanted is not None
        if (
            unknown
            and wanted not in kinds
            and not (wanted == "matrix" and {"vector", "row"} & {*kinds})
            and (len(unknown) == 1 or must_guess)
        ):
            self.cells[max(unknown, key=self._likelihood)].become(wanted)

    def _likelihood(self, number: int) -> tuple[bool, bool, int]:
        name = self._shape(number)
        return is_bold(name) or self.cells[number].root.is_transposed, not name.startswith("\\"), number

    def _may_not_commute(self) -> set[str]:
        """Letters that nothing shows to be numbers, as in AB or Tf."""
        names = {self._shape(number) for number in self._open()}
        names = {name for name in names if not self.cx.is_random(name)}
        operators = {name for name in names if looks_like_matrix(name)}
        bare = {self._shape(number) for number in self._open() if is_name(self.factors[number])}
        if bare & names & {"f", "g"} and any(map(is_capital, names)):
            operators |= {name for name in names if is_capital(name) or name in ("f", "g")}
        is_open = self.cx.is_paper and self.result.kind is None and len(operators) > 1
        return operators if is_open and self.cx.chooser.is_general() else set()

    def _guess(self) -> None:
        cells = self.cells
        rows = [n for n, cell in enumerate(cells) if cell.kind == "row"]
        if rows and not any(cell.kind == "vector" for cell in cells[rows[-1] :]):
            later = [n for n in self._open() if n > rows[-1]]
            if later and (self.result.kind == "number" or not is_capital(self._shape(later[-1]))):
                cells[later[-1]].become("vector")
        operators = self._may_not_commute()
        for number in self._open():
            if (
                self._shape(number) in operators
                or operands(unbracketed(self.factors[number]), r"\otimes")[1:]
            ):
                cells[number].become("matrix")
        for number in self._open():
            is_beside = any(cell.kind in NOT_SCALAR for cell in cells[number:])
            is_inside = any(cell.kind in ("row", "matrix") for cell in cells[:number])
            is_capital_letter = is_capital(self._shape(number))
            if (
                cells[number].root.is_transposed
                or (is_capital_letter and is_inside and is_beside)
                or (is_capital_letter and (is_beside or is_inside) and self.cx.chooser.is_general())
            ):
                cells[number].become("matrix")
            elif (
                cells[number - 1].kind == "matrix" and number == len(cells) - 1 > 0 and not is_capital_letter
            ):
                cells[number].become("vector")
            else:
                cells[number].become("number")


def product(cx: Context, factors: Sequence[Expr], *, is_dotted: bool = False) -> Typed:
    parts, cell = [operand(cx, factor) for factor in factors], Cell()
    cell.is_operand = True
    is_square = is_dotted and len(factors) == 2 and factors[0] == factors[1] and is_name(factors[0])
    if is_square and cx.is_paper and cx.chooser.is_general():  # of a number, one would write a power
        is_vector = cx.uses[head(factors[0])] & Use.VECTOR
        cx.inference.expect(parts[0].cell, "vector", Weight.NOT_SCALAR if is_vector else Weight.SQUARE)
    cx.inference.watch(_Product(cx, factors, [part.cell for part in parts], cell, is_dotted))

    def built() -> Term:
        kinds: list[Kind] = [
            p.cell.kind if p.cell.kind and p.cell.kind != "bool" else "number" for p in parts
        ]
        values = [
            cx.built(part, "real" if kind == "number" else None)
            for part, kind in zip(parts, kinds, strict=True)
        ]
        found = _fold(list(zip(kinds, values, strict=True)), is_dotted=is_dotted)
        if found and found[1] is not None and (found[0] == cell.kind or cell.kind not in ("vector", "row")):
            return found[1]
        return cx.unknown_of(Juxtaposed(tuple(map(hole, range(len(parts))))), parts, cell).build()

    return Typed(cell, built)


def transposed(cx: Context, node: Expr) -> Typed:
    inside, cell = operand(cx, node), Cell()
    flipped: dict[Kind | None, Kind] = {
        "vector": "row",
        "row": "vector",
        "matrix": "matrix",
        "number": "number",
    }

    def rule_out_numbers() -> None:
        inside.cell.root.is_transposed = cell.root.is_transposed = inside.cell.kind != "number"
        if not is_capital(_shape_of(node)) and not _is_transpose(factors_of(unbracketed(node))[-1]):
            inside.cell.become("vector")

    def rule(must_guess: bool) -> bool:
        if must_guess and cell.kind is None:
            inside.cell.become("matrix")
        for known, other in ((inside.cell, cell), (cell, inside.cell)):
            if known.kind in flipped:
                other.become(flipped[known.kind])
        return inside.cell.kind is not None

    def built() -> Term:
        if flipped.get(inside.cell.kind) != cell.kind:
            return cx.unknown_of(Operation(TRANSPOSE, (hole(0),)), [inside], cell).build()
        return build.transpose(cx.built(inside)) if cell.kind == "matrix" else cx.built(inside)

    cx.inference.later(Weight.NOT_SCALAR, rule_out_numbers)
    cx.inference.watch(rule)
    return Typed(cell, built)


def of_numbers(cx: Context, template: Expr, parts: Sequence[Typed], make: Callable[..., Term]) -> Typed:
    """A function of numbers. Of a matrix, say, it is an unknown function whose value is a matrix too."""
    cell = Cell()
    cell.is_operand = True

    def infer() -> None:
        others = [part.cell for part in parts if part.cell.kind != "bool" and not part.cell.become("number")]
        if others and (others[0].kind in NOT_SCALAR or others[0].kind is None):
            cell.unify(others[0])
        elif not others:
            cell.become("number")

    def built() -> Term:
        if all(part.cell.sort in ("real", "bool") for part in parts):
            return make(*(cx.built(part, "real") for part in parts))
        return cx.unknown_of(template, parts, cell).build()

    cx.inference.later(Weight.NUMBER, infer)
    return Typed(cell, built)


def power(cx: Context, base: Expr, exponent: Expr) -> Typed:
    below, above, cell = operand(cx, base), operand(cx, exponent), Cell()
    cell.is_operand = True
    cx.inference.expect(above.cell, "number", Weight.NUMBER)
    shown = Sup(hole(0), hole(1))

    def rule(must_guess: bool) -> bool:
        if cell.kind == "matrix" or (must_guess and below.cell.root.is_transposed):
            below.cell.become("matrix")
        elif cell.kind == "number" or must_guess:
            below.cell.become("number")
        if above.cell.kind is None and not must_guess:
            return False
        if "matrix" in (below.cell.kind, above.cell.kind) or above.cell.root.is_transposed:
            cell.become("matrix")
        elif below.cell.kind in ("number", "bool"):
            cell.become("number")
        return below.cell.kind is not None

    def built() -> Term:
        if above.cell.sort == "real" and below.cell.sort in ("real", "bool"):
            value = cx.built(below, "real")
            is_square = value.op == "sqrt" and exponent == Number("2") and isinstance(base, Sub)
            return value.args[0] if is_square else value ** cx.built(above)  # of a weighted norm
        if below.cell.kind == "matrix" and t.is_whole(count := cx.built(above)) and 0 < abs(count.value) < 5:
            matrix = build.inverse(cx.built(below)) if count.value < 0 else cx.built(below)
            return reduce(build.matrix_product, [matrix] * abs(int(count.value)))
        return cx.unknown_of(shown, [below, above], cell).build()

    cx.inference.watch(rule, guesses_last=True)
    return Typed(cell, built)


def inner_product(cx: Context, left: Expr, right: Expr, *, prefers_vectors: bool) -> Typed:
    parts = [operand(cx, left), operand(cx, right)]
    cx.inference.same(parts[0].cell, parts[1].cell)
    if prefers_vectors:
        cx.inference.expect(parts[0].cell, "vector", Weight.CUSTOM)

    def make(a: Term, b: Term) -> Term:
        if a.sort == b.sort == "vector":
            return build.inner(a, b)
        if all(part.cell.sort == "real" for part in parts):
            return a * b
        return cx.names.unknown((r"\langle ", 0, ", ", 1, r"\rangle"), [a, b], "real")

    return cx.made("number", make, *parts)
