"""The named inequalities that the search applies unasked. `evidence/library.py` replays their proofs."""

from pacproof.language.document import Statement
from pacproof.language.library import bundled_document
from pacproof.logic.problem import Problem

HOEFFDING, HOEFFDINGS_LEMMA = "the library's hoeffding_sum", "the library's hoeffding_moment"
NAMED = (HOEFFDING, HOEFFDINGS_LEMMA)


def named_theorem(name: str) -> Statement:
    theorem = bundled_document("library/concentration").scope[name.split()[-1]]
    assert isinstance(theorem, Statement)
    return theorem


class WithLibrary(dict[str, Problem]):
    """Results by name. The library is read only for a proof that cites it."""

    def __missing__(self, name: str) -> Problem:
        if name not in NAMED:
            raise KeyError(name)
        return named_theorem(name).problem
