"""Places where readers would disagree, and reading a formula in every way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import MAX_READINGS

T = TypeVar("T")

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
    span: Span | None = field(default=None, compare=False)
    comments: tuple[str, ...] = field(default=(), compare=False)  # how to settle it in a paper's comment

    def __str__(self) -> str:
        return f"{self.subject} is ambiguous: it may be {' or '.join(self.options)}"


def comments_for(setting: str) -> tuple[str, ...]:
    return tuple(f"{setting} {value}" for value in SETTINGS[setting])


class TooManyReadings(InputError):
    pass


class Chooser:
    """One way through the ambiguities: the planned options, and then the first of each.

    Where one reading includes the other, a proof needs only the `general` one and a counterexample only the
    special one, so such a place adds no readings.
    """

    def __init__(
        self,
        settings: Mapping[str, str],
        plan: Mapping[Ambiguity, int] | None = None,
        *,
        general: bool = True,
    ) -> None:
        self.settings, self.choices, self._general = settings, dict(plan or {}), general
        self.has_leaned = False  # the other of the two would read something differently
        self.ordered: list[Ambiguity] = []

    def choose(self, ambiguity: Ambiguity, setting: str = "") -> int:
        """A setting's first value picks the first option, and its last value the last."""
        if self.settings.get(setting) not in SETTINGS.get(setting, ()):
            return self.choices.setdefault(ambiguity, 0)
        values = SETTINGS[setting]
        chosen = values.index(self.settings[setting])
        return len(ambiguity.options) - 1 if chosen == len(values) - 1 else chosen

    def is_general(self, ambiguity: Ambiguity | None = None) -> bool:
        self.has_leaned = True
        self.ordered += [ambiguity] if ambiguity else []
        return self._general

    def describe(self) -> str:
        return ", ".join(f"{found.subject} as {found.options[n]}" for found, n in self.choices.items())


def every_reading(
    read: Callable[[Chooser], T], settings: Mapping[str, str], *, general: bool
) -> list[tuple[Chooser, T]]:
    """The result of `read` for each combination of the choices that it asks for."""
    readings: list[tuple[Chooser, T]] = []
    plans: list[dict[Ambiguity, int]] = [{}]
    for plan in plans:
        chooser = Chooser(settings, plan, general=general)
        readings.append((chooser, read(chooser)))
        met = list(chooser.choices.items())
        for position in range(len(plan), len(met)):
            ambiguity = met[position][0]
            plans += [{**dict(met[:position]), ambiguity: n} for n in range(1, len(ambiguity.options))]
        if len(plans) > MAX_READINGS:
            first = met[0][0]
            cause = f"the formula has more readings than the limit of {MAX_READINGS}"
            raise TooManyReadings(f"{cause}; {first}; {first.rewrite}", first.span)
    return readings
