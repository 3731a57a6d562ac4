"""The small edit that makes a false step provable. Samples sift the edits, and only a proof accepts one."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, reduce
from itertools import chain, islice

from pacproof.language.tasks import Stage
from pacproof.logic import term as t
from pacproof.logic.relations import ASCENDING, ORDERS
from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms, variables
from pacproof.papers.judging.alarms.edits import Edit, edits
from pacproof.papers.judging.premises.conditions import comfortable, values_needed
from pacproof.papers.judging.premises.settings import Premises, givens_of
from pacproof.papers.judging.premises.skeletons import Sieve, Skeleton, spread_out
from pacproof.papers.judging.proving import QUICK, THOROUGH, ProofSearch
from pacproof.papers.judging.searches import Searches
from pacproof.papers.judging.shapes import symbols
from pacproof.papers.judging.surveys import Survey
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.refute.samples import Samples
from pacproof.prover.rewrite.atoms import polynomial

_MOST_PROVED = 3
_MOST_SIFTED = 10
_MOST_NEARBY = 4
_OF_LETTERS = ("letter", "factor")


class Repairs:
    """Of a claim that has sample counterexamples."""

    def __init__(self, survey: Survey, searches: Searches) -> None:
        self._survey, self._searches, self._claim = survey, searches, survey.claim
        self._premises = survey.met or ()
        self._givens = survey.givens
        self._more: list[Samples] = []  # what has refuted one edit may refute the next

    def find(self, is_wanted: Callable[[Edit], bool], *, is_sharp: bool = False) -> Edit | None:
        """With `is_sharp`, the first that is proved has to be sharp."""
        tried: list[tuple[Edit | None, ProofSearch]] = []
        with self._searches.until_spent():
            for edit in islice(self._survivors(is_wanted), _MOST_PROVED):
                is_blunt = is_sharp and not self.is_sharp(edit)
                if is_blunt and self._searches.is_thrifty:
                    return None
                survey = Survey(self._survey.setting, self._searches, edit.claim, self._survey.signs)
                if edit.claim.nesting and (premises := self._for_numbers(edit)):
                    survey.begin_with(premises)
                tried.append((None if is_blunt else edit, ProofSearch(survey, self._searches)))
                with self._searches.allowance(math.inf):
                    if tried[-1][1].find(2, THOROUGH / 2 if edit.kind == "direction" else QUICK):
                        return tried[-1][0]
        # Samples let some false edits through, so none has a long search before each has had a short one.
        if self._searches.is_spent and not self._searches.is_thrifty:
            return None
        with self._searches.allowance(math.inf):
            return tried[0][0] if tried and tried[0][0] and tried[0][1].persist() else None

    def is_sharp(self, edit: Edit) -> bool:
        """Whether it is no mere weakening: it gives an equality somewhere that the step fails.

        That must be at ordinary values, since most weakenings are exact where a count is 1.
        """
        if edit.claim.op not in ORDERS or edit.kind == "direction":
            return False
        setting = self._survey.setting
        defined = frozenset[str]().union(*map(setting.defined_by, setting.definitions))
        usual = [c for c in comfortable([self._claim], setting.letter) if defined.isdisjoint(symbols(c))]
        exact = (*self._needs(edit), _as_an_equation(edit.claim))
        if self._searches.seems_false((*self._givens, *usual, *exact), self._claim):
            return True
        # An index that is moved up may leave the sampler with no model at all.
        indices = symbols(*(index for p in subterms(self._claim) if p.op == "app" for index in p.args[1:]))
        others = [condition for condition in usual if indices.isdisjoint(symbols(condition))]
        return others != usual and self._searches.seems_false((*self._givens, *others, *exact), self._claim)

    def _is_vacuous(self, edit: Edit) -> bool:
        left, right = edit.claim.args
        if t.ZERO in (left, right):
            return False
        small, large = (left, right) if edit.claim.op in ASCENDING else (right, left)
        samples = self._samples
        return not samples.refutes(small <= 0) and not samples.refutes(large >= 0)

    def _is_certain(self, edit: Edit) -> bool:
        """Whether it bounds a chance by what is never below 1, as exp(t) does in place of exp(-t)."""
        if edit.claim.op not in ORDERS:
            return False
        small, large = edit.claim.args if edit.claim.op in ASCENDING else edit.claim.args[::-1]
        return small.op == "Pr" and not large.nesting and not self._samples.refutes(large >= 1)

    def _needs(self, edit: Edit) -> list[Term]:
        return [condition for condition in values_needed(edit.claim) if condition not in self._givens]

    @cached_property
    def _nearby(self) -> list[Term]:
        stated = variables(*(p.formula for p in self._premises if self._survey.setting.bears(p)))
        return [x for x in stated if not self._claim.mentions(x)][:_MOST_NEARBY]

    @cached_property
    def _samples(self) -> Samples:
        miss = self._searches.near_miss(self._givens, self._claim)
        plane = self._searches.plane
        about = [plane.formula(term) for term in (self._claim, *self._nearby)]
        givens = self._searches.for_models(self._givens, self._claim)
        return Samples(givens, about, known=[miss] if miss else [], reading=plane.formula)

    def _cancels(self, edit: Edit) -> bool:
        """Whether a factor makes an inequality's sides one and the same, which would mend any such step."""
        if edit.kind != "factor" or edit.claim.op not in ORDERS or edit.claim.nesting:
            return False
        return not self._searches.seems_false(tuple(values_needed(edit.claim)), t.eq(*edit.claim.args))

    def _keeps_the_range(self, edit: Edit) -> bool:
        """Whether it provably has a value wherever the step has one, and complements nothing but a chance."""
        needs = self._needs(edit)
        wanted = [need for need in needs if need.op != "!="]
        if edit.kind == "complement" and edit.old.op != "add":
            wanted += [edit.old >= 0, edit.old <= 1]
        givens = (*self._givens, *givens_of((), *(need for need in needs if need.op == "!=")))
        return not wanted or self._searches.prove(givens, Stage(t.all_of(*wanted)), QUICK) is not None

    def _is_promising(self, edit: Edit, *, is_tested: bool) -> bool:
        """Whether it holds in the samples, and has a value wherever the step has one."""
        refutes, spell = self._samples.refutes, self._survey.setting.spell
        # A new divisor rules out next to nothing, where a new root or logarithm may hide the slip.
        tests = [*[edit.claim] * is_tested, *(need for need in self._needs(edit) if need.op != "!=")]
        if any(map(refutes, tests)):
            return False
        # To negate a positive side makes any bound hold.
        if (
            edit.kind == "sign"
            and self._claim.op in ORDERS
            and (self._is_vacuous(edit) or self._is_certain(edit))
        ):
            return False
        return spell(edit.claim) != spell(self._claim)  # or the edit is of an outcome, which is not written

    @cached_property
    def _sieves(self) -> list[tuple[Callable[[Term], Term], Sieve]]:
        """For the claim as it stands, and for what it turns on."""
        survey, found = self._survey, list[tuple[Callable[[Term], Term], Sieve]]()
        for view in (lambda claim: claim, *[spread_out] * bool(self._claim.nesting)):
            skeleton = Skeleton(survey.setting, self._searches, view(self._claim))
            found += (
                (view, sieve) for sieve in skeleton.sieves(survey.conditions(self._premises), self._nearby)
            )
        return sorted(found, key=lambda pair: len(pair[1].premises))

    def _for_numbers(self, edit: Edit) -> Premises | None:
        """The premises from which it follows if each mean or sum is taken for a mere number."""
        return next((sieve.premises for view, sieve in self._sieves if sieve.follows(view(edit.claim))), None)

    def _in_order(self, found: list[Edit], *, is_tested: bool = True) -> Iterator[Edit]:
        promising = (edit for edit in found if self._is_promising(edit, is_tested=is_tested))
        yield from self._tightest_first(list(promising)) if self._claim.op in ORDERS else promising

    def _survivors(self, is_wanted: Callable[[Edit], bool]) -> Iterator[Edit]:
        wanted = edits(self._claim, self._nearby, is_wanted)
        # Finite models are few and often degenerate, so what follows for mere numbers goes first.
        needing = {
            edit: len(premises) for edit in wanted if (premises := self._for_numbers(edit)) is not None
        }
        likely = sorted(needing, key=needing.__getitem__)
        others = [edit for edit in wanted if edit not in likely]
        promising = chain(self._in_order(likely, is_tested=not self._survey.untested), self._in_order(others))
        ranges = self._survey.setting.ranges
        # Few givens are quick to sample, and most repairs need no more.
        bases = dict.fromkeys((givens_of(ranges, *self._survey.conditions(ranges)), self._givens))
        unrefuted = (edit for edit in promising if not any(more.refutes(edit.claim) for more in self._more))
        for edit in islice(unrefuted, _MOST_SIFTED * (1 if self._searches.is_thrifty else 3)):
            needed = self._needs(edit)
            # It may follow from premises of which no sample was found.
            is_untestable = bool(self._survey.untested) and edit in likely
            if is_untestable or not all(self._searches.seems_false((*b, *needed), edit.claim) for b in bases):
                yield from [edit] * (self._keeps_the_range(edit) and not self._cancels(edit))
            elif miss := self._searches.near_miss((*self._givens, *needed), edit.claim):
                self._more.append(
                    Samples((), [], count=0, known=[miss], reading=self._searches.plane.formula)
                )

    def _tightest_first(self, found: list[Edit]) -> Iterator[Edit]:
        """Many edits weaken an inequality until it holds. The author meant the one that gives least away."""
        sides = [[edit for edit in found if edit.side == side][: 2 * _MOST_SIFTED] for side in (1, 0)]
        turned = [edit for edit in found if edit.kind == "direction"]
        weaker = [edit for edit in found if edit.kind == "relation"]
        yield from weaker
        while any(sides):
            tightest = [(side, reduce(self._tighter, side)) for side in sides if side]
            sharp = next((pair for pair in tightest if self.is_sharp(pair[1])), None)
            if turned and sharp is None:
                yield turned.pop()
            side, best = sharp or tightest[0]
            side.remove(best)
            yield best
        yield from turned

    def _tighter(self, best: Edit, other: Edit) -> Edit:
        """To change a letter changes more than to change a number."""
        if other.kind in _OF_LETTERS and best.kind not in _OF_LETTERS:
            return best
        support = self._samples.support
        return (
            other if support(_slack(other) < _slack(best)) > support(_slack(other) > _slack(best)) else best
        )


def _as_an_equation(claim: Term) -> Term:
    """Without the letters that cancel, for which the sampler might try to solve it."""
    with suppress(TooLarge):
        if (gap := polynomial(claim.args[0] - claim.args[1]).term).free < claim.free and gap.free:
            return t.eq(gap, 0)
    return t.eq(*claim.args)


def _slack(edit: Edit) -> Term:
    left, right = edit.claim.args
    return right - left if edit.claim.op in ASCENDING else left - right
