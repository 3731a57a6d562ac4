"""Handing a goal to Z3 or to the scalar prover, with a variable for each foreign atom."""

from collections.abc import Sequence

import z3

from pacproof.kernel.smtlib import Encoding, refutation_problem
from pacproof.logic.term import Term, all_of, eq
from pacproof.logic.types import NUMBERS
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.atoms import leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, Ratio, TooLarge
from pacproof.prover.rewrite.atoms import foreign_in, is_polynomial_step, polynomial, same_polynomial
from pacproof.prover.rewrite.knowledge import gather
from pacproof.prover.rewrite.scope import SIDE, Scope
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.abstraction import Abstraction
from pacproof.prover.work import charge

_RESOURCES = 20_000
_MOST_HYPOTHESES = 24


def by_solver(scope: Scope, goal: Term, known: Sequence[Fact], theory: str = "linear") -> Fact | None:
    problem = refutation_problem(theory, [fact.formula for fact in known], goal, ())
    if len(problem) > 12_000 and theory != "linear":
        return None
    if scope.search.attempt.budget.ask(theory, problem, _RESOURCES) != "unsat":
        return None
    return hence(goal, *_needed(scope, goal, known, theory), theory=theory)


def _needed(scope: Scope, goal: Term, known: Sequence[Fact], theory: str) -> Sequence[Fact]:
    """An unsatisfiable core, so that a proof rests only on what it uses."""
    if not known:
        return known
    if theory != "linear":
        for fact in reversed(known):
            fewer = [other for other in known if other is not fact]
            problem = refutation_problem(theory, [other.formula for other in fewer], goal, ())
            known = (
                fewer if scope.search.attempt.budget.ask(theory, problem, _RESOURCES) == "unsat" else known
            )
        return known
    encoding = Encoding(theory)
    for k, fact in enumerate(known):
        encoding.lines.append(f"(declare-const p{k} Bool)(assert (=> p{k} {encoding.text(fact.formula)}))")
    encoding.lines.append(f"(assert (not {encoding.text(goal)}))")
    context = scope.search.attempt.z3_context
    solver = z3.SimpleSolver(ctx=context)
    solver.set("rlimit", _RESOURCES, "core.minimize", True)
    solver.from_string("\n".join(encoding.lines))
    charge(1500)
    if solver.check(*(z3.Bool(f"p{k}", context) for k in range(len(known)))) != z3.unsat:
        return known
    return [known[k] for k in sorted(int(name.decl().name()[1:]) for name in solver.unsat_core())]


def _root(scope: Scope) -> Scope:
    return _root(scope.parent) if scope.parent else scope


def is_scalar_shaped(formula: Term) -> bool:
    return all(atom.sort in NUMBERS for atom in foreign_in(formula))


def abstracted(scope: Scope, terms: Sequence[Term], known: Sequence[Fact]) -> Abstraction:
    empty = _root(scope).remember("context", lambda: Context(scope.search.attempt, []))
    return Abstraction(empty, terms, known)


def _usable(known: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in known if fact.formula.op != "implies" and is_scalar_shaped(fact.formula)]


def _circles(goal: Term, known: Sequence[Fact]) -> list[list[Fact]]:
    """The facts about the goal's own unknowns alone, and then all that are connected to them."""
    keys = {fact: set(leaves(fact.formula)) for fact in _usable(known)}
    reached = set(leaves(goal))
    near = [fact for fact, own in keys.items() if own and own <= reached]
    far = dict.fromkeys(near)
    for _ in range(3):
        for fact, own in list(keys.items()):
            if (own & reached or not reached) and len(far) < _MOST_HYPOTHESES:
                far[fact] = None
        reached = reached.union(*(keys[fact] for fact in far))
    return [near, list(far)] if len(far) > len(near) else [near]


def by_scalar_prover(scope: Scope, goal: Term, known: Sequence[Fact], effort: int) -> Fact | None:
    if not is_scalar_shaped(goal):
        return None
    for circle in _circles(goal, known):
        if fact := abstracted(scope, [goal], circle).prove(goal, effort):
            return fact
    return None


class Algebra:
    """Terms as quotients of polynomials. Only if they are not polynomials is the scalar prover called."""

    def __init__(self, scope: Scope, *terms: Term) -> None:
        self._deep: Abstraction | None = None
        if not all(map(_is_polynomial, terms)):
            whole = all_of(*(eq(term, 0) for term in terms))
            signs = [fact for fact in gather(scope, whole, SIDE) if fact.formula.op != "=="]
            self._deep = abstracted(scope, terms, _circles(whole, signs)[-1])
            try:
                for term in terms:
                    self.ratio(term)
            except (Stuck, TooLarge):
                self._deep = None

    def ratio(self, term: Term) -> Ratio:
        """May raise Stuck or TooLarge for a term that was not named at the start."""
        if self._deep is None:
            return Ratio(polynomial(term))
        hidden = self._deep.plain.normal(self._deep.forward(term))
        return Ratio(*(self._shown(poly) for poly in (hidden.top, hidden.bottom)))

    def _shown(self, poly: Poly) -> Poly:
        assert self._deep is not None
        show = self._deep.back
        return Poly((frozenset((show(a), k) for a, k in monomial), c) for monomial, c in poly.terms.items())

    def equal(self, left: Term, right: Term) -> Fact | None:
        if left is right:
            return hence(eq(left, right))
        try:
            if not (polynomial(left) - polynomial(right)).terms:
                return same_polynomial(left, right)
            return self._deep.prove(eq(left, right), 0) if self._deep else None
        except (Stuck, TooLarge):
            return None


def _is_polynomial(term: Term) -> bool:
    if is_polynomial_step(term):
        return all(map(_is_polynomial, term.args))
    return term.op == "var" or foreign_in(term) == (term,)
