"""Inner products expanded by linearity, with proofs. The laws are rewrite rules in one line of algebra."""

from collections.abc import Iterator

from pacproof.kernel.algebra import is_arithmetic
from pacproof.logic import build as b
from pacproof.logic.term import Term, eq, placeholder
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import Poly, TooLarge
from pacproof.prover.rewrite.atoms import is_polynomial_step, polynomial
from pacproof.prover.vectors import words
from pacproof.prover.work import charge

_MOST_REWRITES = 600
_ACTIONS = {
    "matrix_add": "act_add",
    "matrix_scale": "act_scale",
    "matrix_product": "act_product",
    "outer": "act_outer",
    "identity": "act_identity",
}


class Expansion:
    """The `opaque` matrices are taken for letters."""

    def __init__(self, *terms: Term, opaque: tuple[Term, ...] = ()) -> None:
        # The kernel's algebra would look into a quotient, and ask about its divisor.
        hidden = [*opaque, *dict.fromkeys(part for term in terms for part in _quotients(term))]
        self._names = {term: placeholder(f"hidden{k}", term.sort) for k, term in enumerate(hidden)}
        self._rewrites: dict[Term, Fact] = {}

    def _hidden(self, term: Term) -> Term:
        return substitute(term, self._names) if self._names else term

    def _shown(self, fact: Fact) -> Fact:
        values = {x: term for term, x in self._names.items() if fact.formula.mentions(x)}
        return facts.instance(fact, values) if values else fact

    def of(self, product: Term) -> Fact | None:
        """The inner product equals a polynomial in canonical ones."""
        term = self._hidden(product)
        expanded = self._polynomial(term).term
        return (
            None if expanded is term else self._shown(facts.algebra(term, expanded, self._rewrites.values()))
        )

    def equal(self, left: Term, right: Term) -> Fact | None:
        """That two numbers, vectors or matrices are equal by linearity alone."""
        fact = self._equal(self._hidden(left), self._hidden(right))
        return fact and self._shown(fact)

    def _equal(self, left: Term, right: Term) -> Fact | None:
        if left.sort not in ("vector", "matrix"):
            is_same = self._polynomial(left) == self._polynomial(right)
            return facts.algebra(left, right, self._rewrites.values()) if is_same else None
        z, test = placeholder(f"any {left.sort}", "vector"), b.inner if left.sort == "vector" else b.act
        each = self._equal(test(left, z), test(right, z))
        return each and hence(
            eq(left, right), lemma(f"same_{left.sort}", left, right), facts.generalize(each, z)
        )

    def _polynomial(self, term: Term) -> Poly:
        poly = polynomial(term)
        for atom in poly.atoms:
            if atom.op == "inner" and (step := self._step(atom)):
                poly = poly.replaced(atom, 1, self._polynomial(step.formula.args[1]))
        return poly

    def _step(self, product: Term) -> Fact | None:
        if product not in self._rewrites:
            charge(150)
            if len(self._rewrites) > _MOST_REWRITES:
                raise TooLarge
            if (step := _rewrite(product)) is None:
                return None
            self._rewrites[product] = step
        return self._rewrites[product]


def _quotients(term: Term) -> Iterator[Term]:
    for part in subterms(term, under_binders=False):
        if is_arithmetic(part) and not is_polynomial_step(part):
            yield part


def _rewrite(product: Term) -> Fact | None:
    """One step toward a sum of products <x, W y>. Only the left side is ever taken apart."""
    u, w = product.args
    if words.is_plain(u) and (not words.is_plain(w) or not words.is_canonical(*words.reading(product))):
        return lemma("inner_symmetric", u, w)
    if u.op in words.COMPOUND_VECTORS:
        return lemma(
            {"vector_add": "inner_add", "scale": "inner_scale", "zero_vector": "inner_zero"}[u.op], *u.args, w
        )
    if u.op != "act":
        return None
    matrix, v = u.args
    if matrix.op in _ACTIONS:
        return facts.congruence(product, [lemma(_ACTIONS[matrix.op], *matrix.args, v)])
    if matrix.op != "transpose":
        # <M v, w> = <w, M v> = <M' w, v> = <v, M' w>
        moved = b.act(b.transpose(matrix), w)
        steps = (
            lemma("inner_symmetric", u, w),
            lemma("act_transpose", matrix, w, v),
            lemma("inner_symmetric", moved, v),
        )
        return _by_rewriting(product, b.inner(v, moved), steps)
    step = lemma("act_transpose", matrix.args[0], v, w)
    if words.is_letter(matrix):
        return step
    moved = b.act(matrix.args[0], w)
    return _by_rewriting(product, b.inner(moved, v), (step, lemma("inner_symmetric", v, moved)))


def _by_rewriting(left: Term, right: Term, steps: tuple[Fact, ...]) -> Fact:
    sides = [side for step in steps for side in step.formula.args]
    return hence(eq(left, right), *steps, opaque=dict.fromkeys(sides))


def equal(left: Term, right: Term) -> Fact | None:
    return Expansion(left, right).equal(left, right)


def tested(equation: Fact, *, against: Term, on: Term | None = None) -> Fact:
    """From u == v, <u, z> == <v, z>. From M == N, <M y, z> == <N y, z>."""
    if on is not None:
        equation = facts.congruence(b.act(equation.formula.args[0], on), [equation])
    left, right = equation.formula.args
    step = facts.congruence(b.inner(left, against), [equation])
    if against is not left:
        return step
    # Congruence has replaced both arguments.
    z = placeholder("any vector", "vector")
    general = facts.discharge(
        facts.congruence(b.inner(left, z), [facts.assume(equation.formula)]), equation.formula
    )
    return hence(
        eq(b.inner(left, against), b.inner(right, against)), facts.instance(general, {z: against}), equation
    )
