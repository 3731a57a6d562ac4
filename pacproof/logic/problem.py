"""What a verdict is about."""

from dataclasses import dataclass

from pacproof.logic.term import Term


@dataclass(frozen=True)
class Problem:
    """A claim under givens that are read in order. Free variables stand for every value of their sort."""

    givens: tuple[Term, ...]
    claim: Term
