"""A step as a claim about numbers, with a variable for each mean, sum or value of a function.

Such claims are quick to sample, so all that is in scope can be tried. That only chooses the premises.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pacproof.logic import term as t
from pacproof.logic.build import expectation, probability
from pacproof.logic.term import BINDERS, Term
from pacproof.logic.traversal import opened, variables
from pacproof.logic.types import NUMBERS
from pacproof.papers.judging.premises.instances import Instance, instances
from pacproof.papers.judging.premises.settings import Premise, Premises, Setting
from pacproof.papers.judging.searches import Givens, Searches
from pacproof.papers.judging.shapes import comparison, denied, outline, residual, symbols
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.refute.samples import Samples
from pacproof.prover.rewrite.atoms import apart, is_foreign, is_polynomial_step, polynomial

_ROUNDS = 3
_MOST_USED = 10
_LARGEST_ARGUMENT = 12  # nodes, to be expanded


@dataclass(frozen=True, eq=False)
class _Use:
    """A premise at the step's own terms, and what that says of the skeleton's variables."""

    premise: Premise
    plain: Term


@dataclass(frozen=True)
class Sieve:
    """A test of whether a claim follows from these premises at every point."""

    follows: Callable[[Term], bool]
    premises: Premises


class Skeleton:
    def __init__(self, setting: Setting, searches: Searches, claim: Term) -> None:
        self._setting, self._searches, self._claim = setting, searches, claim
        self._names: dict[str, Term] = {}
        self._atoms: dict[Term, None] = {}
        self._bounds: list[Term] = []  # that atoms have by their nature
        plain = self._plain(claim) if comparison(claim) is claim else None
        self._goal = t.TRUE if plain is None else plain
        self._base: Givens = ()

    def premises(self, values: Sequence[Term], signs: Sequence[Term]) -> tuple[Premises, bool] | None:
        """Few from which it follows in every sample, and whether that needs the signs."""
        if self._goal is t.TRUE:
            return None
        ranges = self._setting.ranges
        stated = [premise.formula for premise in ranges]
        self._base = self._ground([*stated, *values, *signs])
        uses = self._uses([premise for premise in self._setting.premises if premise not in ranges])
        unsigned = self._ground([*stated, *values])
        self._base = self._ground([*stated, *values, *signs])
        if (kept := self._enough(uses)) is None:
            return None
        needs_signs = self._fails(unsigned, kept)
        plain = [p for p in ranges if self._ground([p.formula]) or not p.formula.nesting]
        near = self._setting.with_ranges([use.premise for use in kept])
        near = tuple(p for p in near if p not in ranges and not p.formula.nesting)
        return self._setting.joined(tuple(plain), near, tuple(use.premise for use in kept)), needs_signs

    def sieves(self, conditions: Sequence[Term], letters: Sequence[Term]) -> list[Sieve]:
        """For variants of the claim, which may have those letters too: by its ranges, and by all else."""
        if self._goal is t.TRUE or not self._names:
            return []
        ranges = self._setting.ranges
        stated = [*(premise.formula for premise in ranges), *conditions]
        self._base = self._ground(stated)
        uses = self._uses([premise for premise in self._setting.tied if premise not in ranges])
        found = (self._sieve(self._ground(stated), some, letters) for some in ([], *[uses] * bool(uses)))
        return list(filter(None, found))

    def _sieve(self, base: Givens, uses: Sequence[_Use], letters: Sequence[Term]) -> Sieve | None:
        givens = self._givens(base, uses)
        numbers = [x for x in letters if x.sort in NUMBERS]
        samples, known = Samples(givens, [self._goal, *numbers]), variables(*givens, self._goal, *numbers)

        def follows(variant: Term) -> bool:
            plain = self._plain(variant, is_new=False)
            if plain is None or not set(variables(plain)) <= set(known):
                return False
            # One that divides by zero fails nowhere, and holds nowhere.
            return not samples.refutes(plain) and samples.refutes(denied(plain))

        used = self._setting.with_ranges(self._setting.tied_at({use.premise.position for use in uses}))
        return Sieve(follows, used) if samples.refutes(self._goal) else None

    def _enough(self, uses: list[_Use]) -> list[_Use] | None:
        if not self._fails(self._base, []):
            return [] if self._can_hold([]) else None
        # Definitions that hardly belong together may leave no sample.
        claimed = [use for use in uses if not self._setting.defined_by(use.premise)]
        for trial in (uses, claimed) if claimed != uses else (uses,):
            if not trial or self._fails(self._base, trial):
                return None
            if self._can_hold(trial):
                return self._fewest(trial)
        return None

    def _fewest(self, uses: list[_Use]) -> list[_Use]:
        for use in reversed(uses):
            fewer = [other for other in uses if other is not use]
            uses = uses if self._fails(self._base, fewer) else fewer
        return uses

    def _givens(self, base: Givens, uses: Sequence[_Use]) -> Givens:
        own = (*(use.plain for use in uses), self._goal)
        free = frozenset().union(*(formula.free for formula in own))
        ranges = [given for given in (*self._bounds, *base) if given.free & free]
        return tuple(dict.fromkeys([*ranges, *own[:-1]]))

    def _fails(self, base: Givens, uses: Sequence[_Use]) -> bool:
        return self._searches.seems_false(self._givens(base, uses), self._goal)

    def _can_hold(self, uses: Sequence[_Use]) -> bool:
        return self._searches.seems_false(self._givens(self._base, uses), denied(self._goal))

    def _uses(self, premises: Sequence[Premise]) -> list[_Use]:
        """What the step cites and the latest steps come first, and then what their terms lead to."""
        order = sorted(premises, key=lambda p: (not self._setting.is_cited(p), -(p.position or 0)))
        found: dict[Term, _Use] = {}
        for _ in range(_ROUNDS):
            atoms, count = list(self._atoms), len(found)
            for premise in order:
                for instance in instances(premise.givens[-1], atoms, variables(self._claim)):
                    is_wanted = instance.formula not in found and len(found) < _MOST_USED
                    if is_wanted and self._applies(premise, instance, atoms):
                        own = Premise(instance.formula, premise.position, premise.fact)
                        plain = self._plain(instance.conclusion)
                        found |= {instance.formula: _Use(own, plain)} if plain is not None else {}
            if len(found) == count:
                break
        return list(found.values())

    def _applies(self, premise: Premise, instance: Instance, atoms: Sequence[Term]) -> bool:
        """A definition is reached only by what it defines, and no sample may break a condition."""
        sides = instance.conclusion.args
        own = (
            _parts(sides[0]) if self._setting.defined_by(premise) else [*_parts(sides[0]), *_parts(sides[1])]
        )
        own = [part for part in own if part.args] or own
        if {*map(_key, own)}.isdisjoint(map(_key, atoms)):
            return False
        # The index of a sum that was opened lies in its range.
        open_ = (
            c for c in instance.conditions if c not in self._base and symbols(c) <= {*self._setting.letter}
        )
        plain = (self._plain(condition, is_new=False) for condition in open_)
        return not any(c is not None and self._searches.seems_false(self._base, c) for c in plain)

    def _ground(self, formulas: Sequence[Term]) -> Givens:
        """What these say of the numbers and atoms that have been met."""
        atoms, found = list(self._atoms), list[Term | None]()
        for formula in formulas:
            if formula.op in ("forall", "implies"):
                said = instances(formula, atoms, ()) if formula.op == "forall" else ()
                found += [self._plain(each.conclusion, is_new=False) for each in said]
            else:
                found.append(self._plain(formula, is_new=False))
        return tuple(formula for formula in found if formula is not None)

    def _plain(self, term: Term, *, is_new: bool = True) -> Term | None:
        """None if it is not about numbers. Unless it `is_new`, its atoms lead to no more facts."""
        parts = _parts(term)
        if any(part.sort not in NUMBERS for part in parts):
            return None
        self._atoms |= dict.fromkeys(parts if is_new else ())
        return self._hidden(term)

    def _hidden(self, term: Term) -> Term:
        if not _is_atom(term):
            return term.with_args(tuple(map(self._hidden, term.args))) if term.args else term
        if (key := _key(term)) not in self._names:
            name = self._names[key] = t.var(f"atom {len(self._names)}", term.sort)
            self._bounds += [name >= 0] * (term.op in ("Pr", "indicator", "card", "norm", "Var"))
            self._bounds += [name <= 1] * (term.op in ("Pr", "indicator"))
        return self._names[key]


def spread_out(claim: Term) -> Term:
    """What the claim turns on, with its means split up as hypotheses mostly have them."""
    return _spread(residual(claim))


@lru_cache(maxsize=1024)
def _spread(term: Term) -> Term:
    if term.op != "E":
        return term if _is_atom(term) else term.with_args(tuple(map(_spread, term.args)))
    (body, x), law = opened(term), term.args[2]
    try:
        fixed, moving = apart(body, x)
    except TooLarge:
        return term
    means = (
        factor * (probability(f.args[0], x, law) if f.op == "indicator" else expectation(f, x, law))
        for factor, f in moving
    )
    return t.add(fixed, *means)


def _is_atom(term: Term) -> bool:
    return term.op in (*BINDERS, "converges") or (
        is_foreign(term) and (bool(term.args) or term.sort not in NUMBERS)
    )


def _parts(term: Term) -> list[Term]:
    """Its atoms, and the variables outside them."""
    if _is_atom(term) or term.op == "var":
        return [term]
    return [part for arg in term.args for part in _parts(arg)]


def _key(atom: Term) -> str:
    """The same for f(2*(x/2)) and f(x)."""
    if atom.op != "app":
        return outline(atom)
    is_small = (is_polynomial_step(arg) and arg.size <= _LARGEST_ARGUMENT for arg in atom.args)
    return ",".join(
        outline(polynomial(a).term if small else a) for a, small in zip(atom.args, is_small, strict=True)
    )
