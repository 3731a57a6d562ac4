"""A goal and its hypotheses as FLINT polynomials, and the facts that put a certificate together."""

from collections.abc import Sequence
from dataclasses import dataclass

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from pacproof.logic.term import ONE, Term, add, apply, mul, num
from pacproof.prover import facts
from pacproof.prover.arithmetic.estimates import basics
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.atoms import is_root, root_degree
from pacproof.prover.normal.polynomials import Poly, fraction
from pacproof.prover.search.combining import conclude
from pacproof.prover.search.context import Context
from pacproof.prover.search.hypotheses import Known, digest

_MOST_ATOMS = 9


@dataclass(frozen=True, eq=False)
class Constraint:
    """The fact compares a term for the polynomial with 0."""

    poly: fmpq_mpoly
    fact: Fact

    @property
    def term(self) -> Term:
        return self.fact.formula.args[0]


class System:
    """The unknowns are variables and roots. A variable whose root is there becomes a power of that root."""

    def __init__(self, context: Context, poly: Poly, atoms: list[Term], known: list[Known]) -> None:
        self._context = context
        self._roots = {atom.args[0]: atom for atom in atoms if is_root(atom) and atom.args[0].op == "var"}
        self.atoms = [atom for atom in atoms if atom not in self._roots]
        self.ring = fmpq_mpoly_ctx.get(("u", len(self.atoms)), "deglex")
        self.target = self._read(poly)
        self.inequalities: list[Constraint] = []
        self.equations: list[Constraint] = []
        for k in known:
            self._admit(self._read(k.poly), k.relation, k.poly.term, k.fact)
        for root in filter(is_root, self.atoms):
            for fact in basics(context, root):
                if fact.formula.op == "==" and (
                    radicand := context.normal(root.args[0])
                ).bottom == Poly.constant(1):
                    relation = self._read(Poly.of(root, root_degree(root)) - radicand.top)
                    self._admit(relation, "==", fact.gap, fact)
        # With the signs of the unknowns at hand, a polynomial with no negative coefficient adds nothing.
        signs = [c for c in self.inequalities if c.poly in self.ring.gens()]
        self.signed = {self.ring.gens().index(c.poly): c for c in sorted(signs, key=lambda c: c.fact.strict)}
        self.others = [c for c in self.inequalities if not self.is_evident(c.poly)]

    def is_evident(self, poly: fmpq_mpoly) -> bool:
        return all(
            c > 0 and all(k in self.signed or power % 2 == 0 for k, power in enumerate(monomial))
            for monomial, c in poly.terms()
        )

    def _admit(self, poly: fmpq_mpoly, relation: str, skeleton: Term, fact: Fact) -> None:
        if not poly.is_constant() and (
            restated := conclude(self._context, apply(relation, self.term(poly), 0), skeleton, fact)
        ):
            (self.equations if relation == "==" else self.inequalities).append(Constraint(poly, restated))

    def _read(self, poly: Poly) -> fmpq_mpoly:
        for x, root in self._roots.items():
            poly = poly.replaced(x, 1, Poly.of(root, root_degree(root))) if x in poly.atoms else poly
        return self.ring.from_dict(
            {tuple(dict(m).get(a, 0) for a in self.atoms): c for m, c in poly.terms.items()}
        )

    def term(self, poly: fmpq_mpoly) -> Term:
        def piece(monomial: Sequence[int], c: fmpq) -> Term:
            powers = (a if k == 1 else a ** int(k) for a, k in zip(self.atoms, monomial, strict=True) if k)
            return mul(*([] if c == 1 else [num(fraction(c))]), *powers)

        return add(*(piece(monomial, c) for monomial, c in poly.terms()))


def system_of(context: Context, poly: Poly) -> System | None:
    """None unless the goal is algebraic, in a few unknowns."""
    atoms, known, waiting = dict.fromkeys(poly.atoms), [], list(context.hypotheses.known)
    for root in (root for root in poly.atoms if is_root(root)):
        atoms |= dict.fromkeys(context.normal(root.args[0]).atoms)
    if not all(atom.op == "var" or is_root(atom) for atom in atoms) or len(atoms) > _MOST_ATOMS:
        return None
    for root in filter(is_root, atoms):
        signs = [
            fact
            for fact in basics(context, root)
            if fact.formula.op != "==" and fact.formula.size < root.size + 3
        ]
        waiting += [k for fact in signs for k in digest(context, fact) or ()]
    for k in sorted(waiting, key=lambda k: sum(atom not in atoms for atom in k.poly.atoms)):
        new = [atom for atom in k.poly.atoms if atom not in atoms]
        fits = (
            len(new) < len(k.poly.atoms)
            and all(a.op == "var" for a in new)
            and len(atoms) + len(new) <= _MOST_ATOMS
        )
        if k.relation != "!=" and fits:
            known.append(k)
            atoms |= dict.fromkeys(new)
    return System(context, poly, list(atoms), known)


UNIT = hence(ONE >= 0)


def times(a: Fact, b: Fact) -> Fact:
    """From x >= 0 and y >= 0, x*y >= 0. Z3 sees the same small problem every time."""
    x, y = a.formula.args[0], b.formula.args[0]
    if ONE in (x, y):
        return b if x is ONE else a
    return hence(x * y >= 0, a, b, theory="real", opaque=[x, y])


def as_combination(whole: Term, parts: Sequence[tuple[fmpq, Fact]]) -> Fact:
    """whole >= 0, as it is identically this combination of terms that are 0 or not negative."""
    skeleton = add(*(num(fraction(c)) * fact.formula.args[0] for c, fact in parts))
    return hence(whole >= 0, facts.algebra(whole, skeleton, []), *(fact for _, fact in parts))
