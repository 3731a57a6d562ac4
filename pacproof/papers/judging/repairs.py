"""The small edit that makes a false step provable. Samples sift the edits, and only a proof accepts one."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, takewhile

from pacproof.logic import term as t
from pacproof.logic.term import OO, Term
from pacproof.logic.traversal import subterms, variables
from pacproof.papers.judging.conditions import values_needed
from pacproof.papers.judging.edits import Edit, edits
from pacproof.papers.judging.proving import ProofSearch
from pacproof.papers.judging.searches import Searches
from pacproof.papers.judging.settings import givens_of
from pacproof.papers.judging.surveys import Survey
from pacproof.prover.refute.samples import Samples

_MOST_PROVED = 3
_MOST_SIFTED = 10
_MOST_NEARBY = 4
_ORDERS = ("<", "<=", ">", ">=")


class Repairs:
    """Of a claim that has sample counterexamples."""

    def __init__(self, survey: Survey, searches: Searches, *, is_thrifty: bool) -> None:
        self._survey, self._searches, self._claim = survey, searches, survey.claim
        self._premises, self._is_thrifty = survey.met or (), is_thrifty
        self._givens = survey.givens

    def find(self, is_wanted: Callable[[Edit], bool]) -> Edit | None:
        # Samples cannot add up a series, so there the prover sifts the edits.
        has_series = any(part is OO for part in subterms(self._claim))
        for place, edit in enumerate(
            islice(self._survivors(is_wanted), None if has_series else _MOST_PROVED)
        ):
            survey = Survey(self._survey.setting, self._searches, edit.claim, self._survey.signs)
            search = ProofSearch(survey, self._searches)
            if search.find(is_thrifty=self._is_thrifty or place > 0):
                return edit
            if place == 0 and not has_series and search.persist(is_thrifty=True):
                return edit
        return None

    def is_sharp(self, edit: Edit) -> bool:
        """Whether it is no mere weakening: it gives an equality somewhere that the step fails."""
        if edit.claim.op not in _ORDERS or edit.kind == "direction":
            return False
        return self._searches.seems_false(
            (*self._givens, *self._needs(edit), t.eq(*edit.claim.args)), self._claim
        )

    def _needs(self, edit: Edit) -> list[Term]:
        return [condition for condition in values_needed(edit.claim) if condition not in self._givens]

    @cached_property
    def _nearby(self) -> list[Term]:
        stated = variables(*(p.formula for p in self._premises if self._survey.setting.bears(p)))
        return [x for x in stated if not self._claim.mentions(x)][:_MOST_NEARBY]

    @cached_property
    def _samples(self) -> Samples:
        miss = self._searches.near_miss(self._givens, self._claim)
        return Samples(self._givens, [self._claim, *self._nearby], known=[miss] if miss else [])

    def _survivors(self, is_wanted: Callable[[Edit], bool]) -> Iterator[Edit]:
        timely = takewhile(
            lambda _: self._searches.clock.left > 0, edits(self._claim, self._nearby, is_wanted)
        )
        promising: Iterator[Edit] = (edit for edit in timely if not self._samples.refutes(edit.claim))
        if self._claim.op in _ORDERS:
            promising = self._tightest_first(list(promising))
        ranges = self._survey.setting.ranges
        for edit in islice(promising, _MOST_SIFTED):
            # It must also have a value wherever the step has one.
            needed = self._needs(edit)
            if any(map(self._samples.refutes, needed)):
                continue
            # Few givens are quick to sample, and most repairs need no more.
            bases = dict.fromkeys((givens_of(ranges, *self._survey.conditions(ranges)), self._givens))
            if not all(self._searches.seems_false((*base, *needed), edit.claim) for base in bases):
                yield edit

    def _tightest_first(self, found: list[Edit]) -> Iterator[Edit]:
        """Many edits weaken an inequality until it holds. The author meant the one that gives least away."""
        turned = [edit for edit in found if edit.kind == "direction"]
        rest = [edit for edit in found if edit.kind != "direction"][: 3 * _MOST_SIFTED]
        while rest:
            best = rest[0]
            for edit in rest[1:]:
                if self._samples.support(_slack(edit) < _slack(best)) > self._samples.support(
                    _slack(edit) > _slack(best)
                ) and (edit.kind not in ("letter", "factor") or best.kind in ("letter", "factor")):
                    best = edit
            if turned and not self.is_sharp(best):
                yield turned.pop()
            rest.remove(best)
            yield best
        yield from turned


def _slack(edit: Edit) -> Term:
    left, right = edit.claim.args
    return right - left if edit.claim.op[0] == "<" else left - right
