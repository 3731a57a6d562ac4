"""The small edit that makes a false step provable. Samples sift the edits, and only a proof accepts one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from pacproof.logic.term import OO
from pacproof.logic.traversal import subterms, variables
from pacproof.papers.judging.conditions import values_needed
from pacproof.papers.judging.edits import Edit, edits
from pacproof.papers.judging.proving import QUICK, THOROUGH, ProofSearch, Support
from pacproof.papers.judging.searches import Searches
from pacproof.papers.judging.settings import Premises, Setting, givens_of
from pacproof.prover.refute.samples import Samples
from pacproof.prover.tasks import Stage

_MOST_PROVED = 3
_MOST_SIFTED = 12
_MOST_NEARBY = 4


@dataclass(frozen=True)
class Repair:
    edit: Edit
    support: Support


def find_repair(
    setting: Setting, searches: Searches, premises: Premises, is_wanted: Callable[[Edit], bool]
) -> Repair | None:
    """The step has sample counterexamples under `premises`."""
    rungs = [rung for rung in setting.rungs if set(rung) < set(premises)] + [premises]
    survivors = _survivors(setting, searches, premises, is_wanted)
    # Samples cannot add up a series, so there the prover sifts the edits.
    has_series = any(part is OO for part in subterms(setting.claim))
    for place, edit in enumerate(islice(survivors, _MOST_SIFTED if has_series else _MOST_PROVED)):
        search = ProofSearch(setting, searches, Stage(edit.claim), values_needed(edit.claim))
        if support := search.find(rungs, (QUICK, THOROUGH) if place == 0 and not has_series else (QUICK,)):
            return Repair(edit, support)
    return None


def _survivors(
    setting: Setting, searches: Searches, premises: Premises, is_wanted: Callable[[Edit], bool]
) -> Iterator[Edit]:
    givens = givens_of(premises, *setting.values, *setting.signs)
    stated = variables(*(premise.formula for premise in premises if setting.bears(premise)))
    nearby = [x for x in stated if not setting.claim.mentions(x)][:_MOST_NEARBY]
    miss = searches.near_miss(givens, setting.claim)
    samples = Samples(givens, [setting.claim, *nearby], known=[miss] if miss else [])
    timely = takewhile(lambda _: searches.clock.left > 0, edits(setting.claim, nearby))
    promising = (edit for edit in timely if not samples.refutes(edit.claim) and is_wanted(edit))
    for edit in islice(promising, _MOST_SIFTED):
        # It must also have a value wherever the step has one.
        needed = [c for c in values_needed(edit.claim) if c not in givens]
        if not any(samples.refutes(c) for c in needed) and not searches.seems_false(
            (*givens, *needed), edit.claim
        ):
            yield edit
