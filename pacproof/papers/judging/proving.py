"""Looking for a proof from as little as will do, and saying exactly what it rests on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts
from pacproof.papers.judging.conditions import weakened
from pacproof.papers.judging.searches import Searches, assumed
from pacproof.papers.judging.settings import Premises, Setting, givens_of
from pacproof.papers.judging.shapes import comparison, denied
from pacproof.prover.tasks import Proof, Stage

# Work, in the prover's units. Most true steps need the least, and most of the rest are beyond any.
GLANCE, QUICK, THOROUGH = 0.06, 0.25, 1.2
_MOST_TRIES = 4


@dataclass(frozen=True)
class Support:
    """A proof, with the premises and the customary conditions that its certificate uses."""

    proof: Proof
    premises: Premises
    conditions: tuple[Term, ...]


class ProofSearch:
    def __init__(self, setting: Setting, searches: Searches, goal: Stage, values: Sequence[Term]) -> None:
        self._setting, self._searches, self._goal, self._values = setting, searches, goal, tuple(values)
        self.met_contradiction = False

    def find(self, rungs: Sequence[Premises], works: Sequence[float]) -> Support | None:
        """Rungs on which a sample refutes the goal are passed over, and conditions are the last resort."""
        tried: list[tuple[Premises, tuple[Term, ...]]] = []
        for premises, conditions in self._plausible(rungs):
            tried.append((premises, conditions))
            if support := self._attempt(premises, conditions, works[0]):
                return support
        for work in works[1:]:
            for premises, conditions in tried[: 1 if work >= THOROUGH else None]:
                if support := self._attempt(premises, conditions, work):
                    return support
        return None

    def _plausible(self, rungs: Sequence[Premises]) -> Iterator[tuple[Premises, tuple[Term, ...]]]:
        signed, tries = (*self._values, *self._setting.signs), 0
        for conditions in dict.fromkeys((self._values, signed)):
            for premises in rungs:
                if tries >= _MOST_TRIES and premises is not rungs[-1]:
                    continue
                if not self._seems_false(premises, conditions):
                    tries += 1
                    yield premises, conditions
                elif premises is rungs[0] and self._seems_false(rungs[-1], signed):
                    return

    def _seems_false(self, premises: Premises, conditions: Sequence[Term]) -> bool:
        return self._searches.seems_false(givens_of(premises, *conditions), self._goal.formula)

    def _proved(self, premises: Premises, conditions: Sequence[Term], work: float) -> Support | None:
        proof = self._searches.prove(givens_of(premises, *conditions), self._goal, work)
        if proof is None:
            return None
        used = assumed(proof)
        kept = tuple(c for c in conditions if not used.isdisjoint(conjuncts(c)))
        stated = {
            part for premise in premises if not premise.is_claimed for part in conjuncts(premise.formula)
        }
        kept = tuple(c for c in kept if c not in stated)
        # A premise is also used if it alone says that some term has a value.
        direct = [p for p in premises if not used.isdisjoint(conjuncts(p.givens[-1]))]
        rest = used - {part for given in givens_of(direct, *kept) for part in conjuncts(given)}
        for premise in sorted(premises, key=lambda premise: premise.is_claimed):
            if premise not in direct and rest & (
                own := {part for g in premise.givens for part in conjuncts(g)}
            ):
                direct.append(premise)
                rest -= own
        return Support(proof, tuple(p for p in premises if p in direct), kept)

    def _attempt(self, premises: Premises, conditions: Sequence[Term], work: float) -> Support | None:
        support = self._proved(premises, conditions, work)
        if support is None:
            return None
        if not self._is_consistent(support, work):
            self.met_contradiction = True
            return None
        return self._with_fewest_conditions(support, max(work, QUICK)) if support.conditions else support

    def _is_consistent(self, support: Support, work: float) -> bool:
        """Whether what the proof used can all hold, and its conditions can hold beside the hypotheses."""
        searches, claim = self._searches, self._goal.formula
        for premises in dict.fromkeys(
            (support.premises, *[self._setting.assumed] * bool(support.conditions))
        ):
            givens = givens_of(premises, *support.conditions)
            if searches.has_model(givens):
                continue
            if support.conditions and searches.has_model(givens_of(premises)):
                signs = [condition for condition in support.conditions if condition not in self._values]
                if signs:
                    return False
            # No model is known. Contradictory premises would prove the opposite as easily.
            denial = Stage(denied(claim))
            if searches.prove(
                givens_of(premises, *support.conditions, *self._values), denial, min(work, QUICK)
            ):
                return False
        return True

    def _with_fewest_conditions(self, support: Support, work: float) -> Support:
        """Most conditions follow from the hypotheses, and some of the others are stronger than need be."""
        setting, searches = self._setting, self._searches
        nearby = setting.rungs[0]
        ranges = setting.ranges_for(support.conditions)
        premises = tuple(p for p in setting.premises if p in support.premises or p in nearby or p in ranges)
        in_turn = reduce(lambda later, c: t.all_of(c, t.implies(c, later)), reversed(support.conditions))
        any_fails = searches.seems_false(givens_of(premises), in_turn)
        doubtful = [
            condition
            for k, condition in enumerate(support.conditions)
            if any_fails and searches.seems_false(givens_of(premises, *support.conditions[:k]), condition)
        ]
        best = None
        if len(doubtful) < len(support.conditions):
            best = self._proved(premises, doubtful, work)
        if best is None and len(doubtful) < len(support.conditions):
            unshown = [
                condition
                for k, condition in enumerate(support.conditions)
                if condition in doubtful
                or not searches.prove(givens_of(premises, *support.conditions[:k]), Stage(condition), GLANCE)
            ]
            best = self._proved(premises, unshown, work) if len(unshown) < len(support.conditions) else None
        best = best if best is not None and self._is_consistent(best, work) else support
        return self._with_weakest_signs(best, premises, work)

    def _with_weakest_signs(self, support: Support, premises: Premises, work: float) -> Support:
        """A sign may make a condition on a value needless, or be needless itself."""
        conditions = list(support.conditions)
        for condition in (c for c in support.conditions if comparison(c) is not None or c.op == "or"):
            others = [other for other in conditions if other is not condition]
            weaker = weakened(condition) if condition not in self._values else None
            for fewer in (others, *([[*others, weaker]] if weaker is not None else [])):
                givens = givens_of(premises, *fewer)
                whole = t.all_of(*self._values, self._goal.formula)
                if not self._searches.seems_false(givens, whole):
                    conditions = fewer
                    break
        if conditions == list(support.conditions):
            return support
        found = self._proved(premises, conditions, work)
        return support if found is None or not self._is_consistent(found, work) else found
