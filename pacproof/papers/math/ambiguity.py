"""Places where readers would disagree, and reading a formula in every way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from pacproof.papers.limits import MAX_READINGS
from pacproof.runtime.errors import InputError, Span

T = TypeVar("T")

TOO_MANY_READINGS = f"the formula has more readings than the limit of {MAX_READINGS}"
# What a comment such as `% pacproof: log e` can settle.
SETTINGS = {
    "log": ("e", "2", "10"),
    "slash": ("wide", "narrow"),
    "argument": ("wide", "narrow"),
    "naturals": ("1", "0"),
}


@dataclass(frozen=True)
class Ambiguity:
    """`subject` is the author's text. The same text is read the same way throughout a step."""

    subject: str
    options: tuple[str, ...]
    rewrite: str = field(compare=False)  # how to settle it in the formula
    span: Span = field(compare=False)
    comments: tuple[str, ...] = field(default=(), compare=False)  # how to settle it in a paper's comment

    def __str__(self) -> str:
        return f"{self.subject} is ambiguous: it may be {' or '.join(self.options)}"


Choices: TypeAlias = Mapping[Ambiguity, int]


class Chooser:
    """One way through the ambiguities: the planned options, and then the first of each."""

    def __init__(self, plan: Choices | None = None) -> None:
        self.choices = dict(plan or {})

    def choose(self, ambiguity: Ambiguity) -> int:
        return self.choices.setdefault(ambiguity, 0)


def every_reading(read: Callable[[Chooser], T]) -> list[tuple[Choices, T]]:
    """The result of `read` for each combination of the choices that it asks for."""
    readings: list[tuple[Choices, T]] = []
    plans: list[Choices] = [{}]
    for plan in plans:
        chooser = Chooser(plan)
        readings.append((chooser.choices, read(chooser)))
        met = list(chooser.choices.items())
        for position in range(len(plan), len(met)):
            ambiguity = met[position][0]
            plans += [{**dict(met[:position]), ambiguity: n} for n in range(1, len(ambiguity.options))]
        if len(plans) > MAX_READINGS:
            first = met[0][0]
            raise InputError(f"{TOO_MANY_READINGS}; {first}; {first.rewrite}", first.span)
    return readings


def describe(choices: Choices) -> str:
    return ", ".join(f"{ambiguity.subject} as {ambiguity.options[n]}" for ambiguity, n in choices.items())
