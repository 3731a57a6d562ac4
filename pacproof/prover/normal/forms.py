"""The normal form of a term in a context.

Arithmetic is expanded. Any other term is rewritten one justified step at a time, until it is an atom.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pacproof.kernel.algebra import is_arithmetic
from pacproof.logic.term import Term, eq, ne
from pacproof.prover import facts
from pacproof.prover.facts import Fact
from pacproof.prover.normal.atoms import is_root, is_settled, is_unknown, root_degree
from pacproof.prover.normal.families import unifying_step
from pacproof.prover.normal.polynomials import Poly, Ratio, factor, rank
from pacproof.prover.normal.rewrites import rewriting_step
from pacproof.prover.search.combining import product

if TYPE_CHECKING:
    from pacproof.prover.search.context import Context


class Stuck(Exception):
    """The term has no normal form here, because a divisor may be 0."""


@dataclass(frozen=True)
class Form:
    """`support` lets the kernel's algebra rule see that the term equals the ratio."""

    ratio: Ratio
    support: tuple[Fact, ...]
    settled: bool  # more assumptions would not change it


class Normalizer:
    def __init__(self, context: Context, inherited: Normalizer | None) -> None:
        self._context, self._inherited = context, inherited
        self._forms: dict[Term, Form] = {}
        self._open: set[Term] = set()
        self.solved: dict[Term, Fact] = dict(inherited.solved) if inherited else {}

    def solve(self, equation: Fact) -> None:
        """From now on, replace the variable on the equation's left."""
        self.solved[equation.formula.args[0]] = equation
        self._forms, self._inherited = {}, None

    def forget_unsettled(self) -> None:
        self._forms = {term: form for term, form in self._forms.items() if form.settled}

    def __call__(self, term: Term) -> Ratio:
        return self.form(term).ratio

    def equal(self, left: Term, right: Term) -> Fact | None:
        form = self.form(left - right)
        if form.ratio.top.terms:
            return None
        return facts.algebra(left, right, _in_order(form.support))

    def form(self, term: Term) -> Form:
        form = self._forms.get(term)
        outer, informed = self, False
        while form is None and outer._inherited is not None:
            informed = informed or bool(outer._context.newly_constrained & term.free)
            outer = outer._inherited
            candidate = outer._forms.get(term)
            form = candidate if candidate and (candidate.settled or not informed) else None
        if form is None:
            form = self._arithmetic(term) if is_arithmetic(term) else self._atom(term)
        self._forms[term] = form
        return form

    def _atom(self, term: Term) -> Form:
        if (
            term.op == "sum"
            and is_unknown(term)
            and (home := self._context.origin(term)) is not self._context
        ):
            return home.normal.form(term)
        if term in self._open:
            raise Stuck(term)
        self._open.add(term)
        try:
            step = self.solved.get(term) or rewriting_step(self._context, term)
            if step is not None:
                form = self.form(step.formula.args[1])
                return Form(form.ratio, (step, *form.support), form.settled)
        finally:
            self._open.discard(term)
        return Form(Ratio(Poly.of(term)), (), is_settled(term))

    def _arithmetic(self, term: Term) -> Form:
        if term.op == "num":
            return Form(Ratio(Poly.constant(term.value)), (), True)
        forms = [self.form(arg) for arg in term.args]
        support = _merged(form.support for form in forms)
        ratio, *rest = (form.ratio for form in forms)
        if term.op == "neg":
            ratio = -ratio
        elif term.op == "pow":
            if term.args[1].value < 0:
                support += self._nonzero(term.args[0], forms[0])
            ratio **= int(term.args[1].value)
        elif term.op == "div":
            support += self._nonzero(term.args[1], forms[1])
            ratio *= rest[0] ** -1
        else:
            for other in rest:
                ratio = ratio + other if term.op == "add" else ratio * other
        self._context.attempt.tick(40 + 15 * (len(ratio.top) + len(ratio.bottom)))
        return self._tidied(Form(ratio, support, all(form.settled for form in forms)))

    def _nonzero(self, divisor: Term, form: Form) -> tuple[Fact, ...]:
        found = []
        for part, _ in factor(form.ratio.top)[1]:
            if (fact := self._context.nonzero(part.term)) is None:
                raise Stuck(divisor)
            found += [*self.form(part.term).support, fact]
        if not form.ratio.top.terms:
            raise Stuck(divisor)
        if any(map(_is_relation, form.support)):
            # The kernel meets the divisor before its roots are reduced, and so with other factors.
            constant, factors = factor(form.ratio.top)
            top = product(constant, [(part.term, k) for part, k in factors])
            signs = [fact for fact in found if fact.formula.op == "!="]
            bottom = self._context.nonzero(form.ratio.bottom.term)
            whole = top / form.ratio.bottom.term
            if bottom is None:
                raise Stuck(divisor)
            equation = facts.algebra(divisor, whole, _in_order([*form.support, *found, bottom]))
            hidden = [divisor, form.ratio.bottom.term, *(part.term for part, _ in factors)]
            opaque = [term for term in hidden if term.op != "num" and term not in (top, whole)]
            found.append(facts.hence(ne(divisor, 0), equation, *signs, bottom, theory="real", opaque=opaque))
        return tuple(found)

    def _tidied(self, form: Form) -> Form:
        """Related atoms, such as exp(x) and exp(x/2), are unified, and powers of roots reduced."""
        ratio, support = form.ratio, form.support
        while len(ratio.atoms) > 1 and (step := unifying_step(self._context, ratio.atoms)):
            atom, value = step.formula.args[0], self.form(step.formula.args[1])
            if value.ratio.bottom.atoms or atom in value.ratio.atoms:
                break
            ratio = Ratio(*(part.replaced(atom, 1, value.ratio.top) for part in (ratio.top, ratio.bottom)))
            support += (step, *value.support)
        while root := next((a for a in reversed(ratio.atoms) if self._is_reducible(a, ratio)), None):
            degree, relation = root_degree(root), self._relation(root)
            assert relation is not None
            base = self(root.args[0]).top
            lift = Poly.of(root, -min(ratio.bottom.in_powers_of(root)) % degree)
            ratio = Ratio(*((part * lift).replaced(root, degree, base) for part in (ratio.top, ratio.bottom)))
            support += (relation,)
        return Form(ratio, _merged([support]), form.settled)

    def _is_reducible(self, atom: Term, ratio: Ratio) -> bool:
        if not is_root(atom):
            return False
        above, below = ratio.top.in_powers_of(atom), ratio.bottom.in_powers_of(atom)
        untidy = max([*above, *below]) >= root_degree(atom) or (len(below) == 1 and min(below) > 0)
        return untidy and not self(atom.args[0]).bottom.atoms and self._relation(atom) is not None

    def _relation(self, root: Term) -> Fact | None:
        instance = self._context.use(facts.lemma("root", root.args[0], root_degree(root)))
        return instance and facts.hence(eq(root ** root_degree(root), root.args[0]), instance)


def _is_relation(fact: Fact) -> bool:
    return fact.formula.op == "==" and is_arithmetic(fact.formula.args[0])


def _in_order(support: Sequence[Fact]) -> list[Fact]:
    """Relations last, those of outer roots before those of inner ones."""
    relations = sorted(filter(_is_relation, support), key=lambda f: rank(f.formula.args[0]), reverse=True)
    return [*(fact for fact in support if not _is_relation(fact)), *relations]


def _merged(supports: Iterable[tuple[Fact, ...]]) -> tuple[Fact, ...]:
    by_formula: dict[Term, Fact] = {}
    for support in supports:
        for fact in support:
            by_formula.setdefault(fact.formula, fact)
    return tuple(by_formula.values())
