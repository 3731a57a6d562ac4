"""What the search hands to the kernel."""

from dataclasses import dataclass
from typing import TypeAlias

from pacproof.logic.term import Term


class Rejected(Exception):
    """The certificate does not prove the problem. That says nothing about the problem itself."""


@dataclass(frozen=True)
class Line:
    """One inference. `premises` are the positions of earlier lines."""

    rule: str
    name: str
    terms: tuple[Term, ...]
    premises: tuple[int, ...]


Certificate: TypeAlias = tuple[Line, ...]


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)
