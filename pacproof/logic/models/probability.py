"""Grounding distributions, expectations and independence."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, product
from typing import cast

from pacproof.logic.models import folding as f
from pacproof.logic.models.core import Scope
from pacproof.logic.models.objects import Distribution, Function, Object, Set, combination, dot
from pacproof.logic.models.sets import Sets
from pacproof.logic.term import ONE, TRUE, ZERO, Term, num
from pacproof.logic.values import OutOfReach

_MOST_DRAWS = 10_000


class Probability(Sets):
    def _compute(self, term: Term, scope: Scope) -> Object:
        op, args = term.op, term.args

        def atoms(position: int = 2) -> tuple[tuple[Object, Term], ...]:
            return self.of_kind(Distribution, args[position], scope).atoms

        def function(position: int) -> Function:
            return self.of_kind(Function, args[position], scope)

        match op:
            case "integrable":
                return f.truth(bool(atoms()))
            case "E" | "vector_mean":
                at = self.body(term, scope)
                return combination([(p, at(x)) for x, p in atoms()])
            case "Pr":
                holds = self.scalar_body(term, scope)
                return f.plus(*(f.either(holds(x), p, ZERO) for x, p in atoms()))
            case "Var":
                values, masses = (
                    [self.scalar_body(term, scope)(x) for x, _ in atoms()],
                    [p for _, p in atoms()],
                )
                mean = dot(values, masses)
                return dot([f.fold("pow", f.minus(x, mean), num(2)) for x in values], masses)
            case "pushforward":
                return _merged([(self.body(term, scope)(x), p) for x, p in atoms()])
            case "given":
                at, seen = self.body(term, scope), self.meaning(args[3], scope)
                likely = None if args[0].sort == "bool" else False
                return self._scaled(
                    [(x, p) for x, p in atoms() if self.decide(self.equal(at(x), seen), likely)]
                )
            case "weighted":
                members, weight = (
                    self.members(self.of_kind(Set, args[2], scope)),
                    self.scalar_body(term, scope),
                )
                return self._scaled([(x, weight(x)) for x in members])
            case "uniform":
                return self._scaled([(x, ONE) for x in self.members(self.of_kind(Set, args[0], scope))])
            case "bernoulli":
                p = self.scalar(args[0], scope)
                return _merged([(ZERO, f.minus(ONE, p)), (ONE, p)])
            case "iid":
                return self._draws(atoms(0), self.whole(self.scalar(args[1], scope)))
            case "measurable":
                known, knowing = function(0), function(1)
                return f.every(
                    f.implication(same, self.equal(known.at(a), known.at(b)))
                    for a, b in combinations(self.members(self.universe(known.domain)), 2)
                    for same in [self.equal(knowing.at(a), knowing.at(b))]
                )
            case "independent":
                return self._independent(atoms(0), [function(1).at, function(2).at])
            case "mutually_independent":
                return self._independent(atoms(0), self._family(atoms(0), args[1], function(2), scope))
        return super()._compute(term, scope)

    def members(self, members: Set) -> list[Object]:
        """Of a finite set, each once."""
        if any(symbols or self.is_symbolic(guard) for symbols, guard in members.each(lambda _, guard: guard)):
            raise OutOfReach("the set cannot be listed")
        return self.over(members, lambda x: x, ())

    def _scaled(self, weights: list[tuple[Object, Term]]) -> Distribution:
        whole = f.plus(*(p for _, p in weights))
        if not self.decide(f.compare(">", whole, ZERO), likely=True):
            raise OutOfReach("there is no mass to share")
        return _merged([(x, f.over(p, whole)) for x, p in weights])

    def _draws(self, atoms: Sequence[tuple[Object, Term]], m: int) -> Distribution:
        if not 0 <= m <= _MOST_DRAWS:
            raise OutOfReach("the sample is too large")
        self.spend((m + 1) * len(atoms) ** min(m, 64))

        def drawn(sample: tuple[tuple[Object, Term], ...], index: Object) -> Object:
            i = cast(Term, index)
            if not self.decide(f.every([self.compare("<=", ONE, i), self.compare("<=", i, num(m))]), True):
                raise OutOfReach("a sample is read outside its range")
            return sample[self.whole(i) - 1][0]

        return Distribution(
            tuple(
                (Function("int", partial(drawn, sample)), f.times(*(p for _, p in sample)))
                for sample in product(atoms, repeat=m)
            )
        )

    def _family(
        self, atoms: Sequence[tuple[Object, Term]], indices: Term, family: Function, scope: Scope
    ) -> list[Callable[[Object], Object]]:
        """The members that may vary. A constant is independent of everything, and has to be all the rest."""

        def unless_constant(i: Object) -> Object:
            member = cast(Function, family.at(i))
            return () if len({member.at(x) for x, _ in atoms}) == 1 else member

        found = self.over(self.of_kind(Set, indices, scope), unless_constant, ())
        return [member.at for member in found if isinstance(member, Function)]

    def _independent(
        self, atoms: Sequence[tuple[Object, Term]], functions: Sequence[Callable[[Object], Object]]
    ) -> Term:
        partitions = [self._level_sets([at(x) for x, _ in atoms]) for at in functions]
        self.spend(math.prod(map(len, partitions)) * len(atoms))

        def mass(event: set[int]) -> Term:
            return f.plus(*(atoms[k][1] for k in sorted(event)))

        return f.every(
            f.compare("==", mass(set.intersection(*events)), f.times(*map(mass, events))) if events else TRUE
            for events in product(*partitions)
        )

    def _level_sets(self, values: list[Object]) -> list[set[int]]:
        levels: dict[Object, set[int]] = {}
        for k, x in enumerate(values):
            same = (y for y in levels if self.decide(self.equal(x, y), likely=False))
            levels.setdefault(x if x in levels else next(same, x), set()).add(k)
        return list(levels.values())


def _merged(atoms: Sequence[tuple[Object, Term]]) -> Distribution:
    masses: dict[Object, Term] = {}
    for x, p in atoms:
        masses[x] = f.plus(masses.get(x, ZERO), p)
    return Distribution(tuple((x, p) for x, p in masses.items() if p is not ZERO))
