"""What is known about the names while a formula is read, and what the reading finds out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from pacproof.logic.term import Term, var
from pacproof.papers.math.ambiguity import SETTINGS, Ambiguity, Chooser
from pacproof.papers.math.names import Name
from pacproof.runtime.errors import InputError


class NotAStep(InputError):
    """Sound mathematics that compares no numbers, such as a statement with O(n) in it."""


@dataclass
class Usage:
    """How names are used. Formulas are read twice: to collect this, and then in the light of it."""

    numbers: set[str] = field(default_factory=set)  # stand alone somewhere
    functions: set[str] = field(default_factory=set)  # have arguments that cannot be a factor
    sequences: set[str] = field(default_factory=set)  # have a bound index as a subscript
    integers: set[str] = field(default_factory=set)
    declared: set[str] = field(default_factory=set)  # said to be numbers, which settles f(x + 1)
    mentioned: set[str] = field(default_factory=set)  # every name, however it is used
    inside_names: set[str] = field(default_factory=set)  # the i of x_i, which no substitution reaches
    subscripted: dict[str, Name] = field(default_factory=dict)  # variables such as x_i and x_1

    def update(self, other: "Usage") -> None:
        for part in fields(self):
            getattr(self, part.name).update(getattr(other, part.name))


@dataclass
class Context:
    known: Usage = field(default_factory=Usage)
    settings: Mapping[str, str] = field(default_factory=dict)
    chooser: Chooser = field(default_factory=Chooser)
    found: Usage = field(default_factory=Usage)
    bound: list[Term] = field(default_factory=list)
    free_uses: list[str] = field(default_factory=list)  # in order, to notice an index outside its sum
    radicands: list[Term] = field(default_factory=list)  # of roots that may be odd ones
    depth: int = 0

    def variable(self, name: str) -> Term:
        self.found.mentioned.add(name)
        for index in reversed(self.bound):
            if index.name == name:
                return index
        self.free_uses.append(name)
        return var(name, "int" if name in self.known.integers else "real")

    def is_bound(self, name: str) -> bool:
        return any(index.name == name for index in self.bound)

    def choose(self, ambiguity: Ambiguity, setting: str = "") -> int:
        """The option to read. A setting's first value picks the first option, and its last the last."""
        if setting not in self.settings:
            return self.chooser.choose(ambiguity)
        values = SETTINGS[setting]
        chosen = values.index(self.settings[setting])
        return len(ambiguity.options) - 1 if chosen == len(values) - 1 else chosen


def comments_for(setting: str) -> tuple[str, ...]:
    return tuple(f"{setting} {value}" for value in SETTINGS[setting])
