"""Grounding with unknown numbers, called cells. Where the shape of a value depends on one, it is chosen."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from random import Random
from typing import cast

from pacproof.kernel.grounding import Grounding
from pacproof.logic.models import folding as f
from pacproof.logic.models.core import Scope
from pacproof.logic.models.model import Model
from pacproof.logic.models.objects import Distribution, Object
from pacproof.logic.relations import ASCENDING
from pacproof.logic.term import FALSE, TRUE, ZERO, Sort, Term, num, pattern_var
from pacproof.logic.traversal import conjuncts, subterms, variables
from pacproof.prover.refute.finite.shape import Shape
from pacproof.prover.work import charge

_STEPS = 20_000
_PLAIN_REALS = [Fraction(text) for text in ("1", "2", "1/2", "3", "1/4", "3/4", "0", "-1", "1/10", "10")]


class Conflict(Exception):
    """The choices so far contradict a constraint, or are not worth pursuing."""


class Allowance:
    """The counted work that one part of an attempt may do."""

    def __init__(self, work: int) -> None:
        self._left = work

    def spend(self, work: int) -> None:
        charge(work)
        self._left -= work
        if self._left < 0:
            raise Conflict


class Unknowns(Grounding):
    def __init__(self, shape: Shape, definitions: Iterable[tuple[Term, Term]], rng: Random) -> None:
        super().__init__(Model((), shape.elements, shape.dimension, tuple(definitions)), _STEPS)
        self.shape, self.rng = shape, rng
        self.cells: dict[Term, None] = {}
        self.constraints: list[Term] = []
        self.chosen: dict[Term, Term] = {}  # the cells that have their values already
        self.is_assuming = True  # whether the formula in hand is to be true
        self._decided: dict[Term, bool] = {}
        self._states: list[dict[object, object]] = []
        self.keep(self.known, self.chosen, self._decided)

    def keep(self, *states: object) -> None:
        """Name dictionaries that hold choices, and that `retrying` therefore has to put back."""
        self._states += cast(tuple[dict[object, object]], states)

    def retrying(self, step: Callable[[], None], tries: int) -> None:
        """Do the step, taking back the choices that it made as long as they lead to a conflict."""
        saved = [dict(state) for state in self._states]
        constraints, conditions = len(self.constraints), len(self.conditions)
        for left in reversed(range(tries)):
            before = self.rng.getstate()
            try:
                step()
                return
            except Conflict:
                if not left or self.rng.getstate() == before:
                    raise
            for state, earlier in zip(self._states, saved, strict=True):
                state.clear()
                state.update(earlier)
            del self.constraints[constraints:], self.conditions[conditions:]

    def cell(self, sort: Sort = "real") -> Term:
        cell = pattern_var(str(len(self.cells)), sort)
        self.cells[cell] = None
        return cell

    def variable(self, x: Term) -> Object:
        return self.chosen.get(x, x) if x in self.cells else super().variable(x)

    def now(self, term: Term) -> Term:
        """With the cells put in that have been chosen since it was grounded."""
        return f.folded(term, self.chosen)

    def require(self, formula: Term) -> None:
        if (formula := self.now(formula)) is FALSE:
            raise Conflict
        for part in conjuncts(formula):
            cell, value = (
                part.args if part.op == "==" else (part.args[0], FALSE) if part.op == "not" else (part, TRUE)
            )
            is_value = not value.free and (value.op == "num" or value.sort == "bool")
            if (
                cell in self.cells
                and cell not in self.chosen
                and is_value
                and cell.sort in ("real", value.sort)
            ):
                self._choose(cell, [value])
            else:
                self.constraints.append(part)

    def _choose(self, cell: Term, candidates: Iterable[Term]) -> None:
        about = [self.now(constraint) for constraint in self.constraints if constraint.mentions(cell)]
        for candidate in candidates:
            if not any(f.folded(constraint, {cell: candidate}) is FALSE for constraint in about):
                self.chosen[cell] = candidate
                return
        raise Conflict

    def _candidates(self, cell: Term) -> Iterable[Term]:
        rng, size = self.rng, self.shape.size
        if cell.sort == "bool":
            yield from (
                (TRUE, FALSE) if rng.random() < (0.4 if self.shape.is_degenerate else 0.7) else (FALSE, TRUE)
            )
            return
        if cell.sort == "real":
            yield from map(
                num, sorted(_PLAIN_REALS, key=lambda x: rng.random() * (1 + _PLAIN_REALS.index(x)))
            )
        about = [constraint for constraint in self.constraints if constraint.mentions(cell)]
        # What is bounded by another unknown is likely an index, and the bound a count.
        usual = rng.sample(range(1, size + 1), size)
        is_index = any(c.op in ASCENDING and c.args[0] is cell and c.args[1].free for c in about)
        if self.shape.is_degenerate and rng.random() < 0.5:
            yield num(rng.choice([0, 0, -1]))
        elif not is_index and rng.random() < 0.6:
            yield num(size)
        yield from map(num, [*usual, 0, *range(size + 1, size + 5)])
        for part in subterms(*map(self.now, about)):
            yield from (num(round(part.value) + k) for k in (0, 1, -1) if part.op == "num")

    def whole(self, term: Term) -> int:
        return super().whole(self.pinned(term))

    def pinned(self, term: Term) -> Term:
        for cell in variables(self.now(term)):
            if cell in self.cells:
                self._choose(cell, self._candidates(cell))
        return self.now(term)

    def checks_out(self, guess: Term) -> bool:
        return guess is not FALSE

    def settle(self, condition: Term, likely: bool | None) -> bool:
        condition = self.now(condition)
        if all(sort != "real" for _, sort in condition.free):
            condition = self.pinned(condition)
        if condition is TRUE or condition is FALSE:
            return condition is TRUE
        if condition.op == "==" and f.compare("==", *condition.args[::-1]) in self._decided:
            condition = f.compare("==", *condition.args[::-1])
        if condition not in self._decided:
            if condition in self.constraints or f.negated(condition) in self.constraints:
                return condition in self.constraints
            answer = self.rng.random() < 0.6 if likely is None else likely
            self.require(condition if answer else f.negated(condition))
            self._decided[condition] = answer
        return self._decided[condition]

    def same_distribution(self, a: Distribution, b: Distribution) -> Term:
        """Where it is assumed, the atoms are paired off: one way for it to hold, which gives equations."""
        many, few = sorted((a.atoms, b.atoms), key=len, reverse=True)
        if not self.is_assuming or not any(self._is_open(x) for x, _ in many + few):
            return super().same_distribution(a, b)
        masses, same = [ZERO] * len(few), []
        for k, (x, p) in enumerate(many):
            partner = next((j for j, (y, _) in enumerate(few) if x == y), k % len(few))
            masses[partner] = f.plus(masses[partner], p)
            same.append(self.equal(x, few[partner][0]))
        return f.every([*same, *(f.compare("==", p, q) for p, (_, q) in zip(masses, few, strict=True))])

    def _is_open(self, x: Object) -> bool:
        return any(map(self._is_open, x)) if isinstance(x, tuple) else not isinstance(x, Term) or bool(x.free)

    def quantified(self, term: Term, scope: Scope) -> Term:
        witness = self.witness(term)
        return super().quantified(term, scope) if witness is None else self.scalar_body(term, scope)(witness)

    def witness(self, quantified: Term) -> "Object | None":
        return None
