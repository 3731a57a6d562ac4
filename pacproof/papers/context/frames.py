"""Where facts are kept, so that all steps share them and each sees those that hold where it stands.

A frame holds what was said in one place: the running text, a theorem, a proof or one sentence. Everything has
a time, which counts up through the paper, and a step keeps only views: frames with a span of time each.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from pacproof.papers.context.facts import Fact
from pacproof.papers.math.syntax import Expr, Says

# A letter is `restated` by a new "let", `bound` by a "for all", and `redefined` by a second definition.
Change: TypeAlias = Literal["restated", "bound", "redefined"]
_LAST = 2**62  # a theorem sees its proof, which comes later, as that stands at its end


@dataclass(eq=False)
class Entry:
    fact: Fact
    time: int
    names: tuple[str, ...] = ()  # the letters that it declares or defines
    shape: Expr | None = None  # of the left side of a definition
    general: Fact | None = None  # the same for all values of its indices
    assumption: str = ""  # the heading of the assumption that it stands in
    views: Sequence["View"] = ()  # what held where it was said
    is_vague: bool = False  # unread words that only name something, and state no condition
    is_incidental: bool = False  # once it has lapsed, it casts no doubt either
    is_likely: bool = False  # it holds on some event only, and so not inside a probability or a mean
    is_lasting: bool = False  # it is meant for later chapters too
    gone: float = inf  # the time from which it does not hold
    doubted: float = inf  # the time from which it may not hold


@dataclass(eq=False)
class Frame:
    is_local: bool = True
    is_distant: bool = False  # it is asked only about letters that nothing nearer introduces
    is_lent: bool = False  # it holds other theorems' definitions, which do not make a letter taken
    entries: list[Entry] = field(default_factory=list)
    by_letter: dict[tuple[str, str], list[Entry]] = field(default_factory=dict)  # with the kind of entry
    retracted: dict[Entry, int] = field(default_factory=dict)  # what has been taken back here, and when
    cautions: list[tuple[int, Fact]] = field(default_factory=list)  # words that may be conditions, and when
    changes: dict[tuple[str, Change], list[int]] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        role = entry.fact.role
        for letter in entry.fact.letters | set(entry.names) or [""]:
            kind = "own" if letter in entry.names else role if role in ("unread", "result") else "other"
            self.by_letter.setdefault((letter, kind), []).append(entry)
        if role == "result" and entry.fact.letters:
            self.by_letter.setdefault(("", "result"), []).append(entry)

    def change(self, letter: str, change: Change, time: int) -> None:
        insort(self.changes.setdefault((letter, change), []), time)


class View(NamedTuple):
    frame: Frame
    start: float = 0
    end: float = inf

    def latest(self, entries: list[Entry], count: int) -> list[Entry]:
        """Those of a list in order of time that the view holds, newest first."""
        end = bisect_right(entries, self.end, key=_time)
        start = bisect_left(entries, self.start, key=_time)
        return entries[max(start, end - count) : end][::-1]

    def about(self, letter: str, kind: str, count: int) -> list[Entry]:
        entries = self.frame.by_letter.get((letter, kind))
        return self.latest(entries, count) if entries else []

    def last_change(self, letter: str, change: Change) -> float:
        times = self.frame.changes.get((letter, change), ())
        position = bisect_right(times, self.end)
        return times[position - 1] if position and times[position - 1] >= self.start else -1


def _time(entry: Entry) -> int:
    return entry.time


class Scope:
    """Views, nearest first, as they stand at one time."""

    def __init__(self, views: Sequence[View], time: float) -> None:
        self.views, self.time = [View(frame, start, min(end, time)) for frame, start, end in views], time
        self._changes: dict[tuple[str, Change], list[tuple[int, float]]] = {}  # the latest in each view

    @cached_property
    def _retracted(self) -> set[Entry]:
        return {
            entry for frame, _, end in self.views for entry, time in frame.retracted.items() if time <= end
        }

    def is_retracted(self, entry: Entry) -> bool:
        return entry in self._retracted

    def standing(self, entry: Entry, depth: int, free: frozenset[str] = frozenset()) -> Fact | None:
        """The fact as it may be used here: itself, for all its indices, as unread, or not at all.

        `depth` is the number of its view, and `free` the letters of the claim at hand.
        """
        fact, time = entry.fact, min(self.views[depth].end, _LAST)
        if entry.gone <= time or any(self._changed(name, "redefined", entry, depth) for name in entry.names):
            return None
        if self.views[depth].frame.is_distant and self.introduced_since(entry, depth).intersection(
            entry.names
        ):
            return None
        if entry.general:
            indices = fact.letters - entry.general.letters
            is_general = isinstance(fact.formula, Says) or not indices <= free
            if is_general or any(self._changed(name, "bound", entry, depth) for name in indices):
                fact = entry.general
        if fact.role == "unread":
            return fact
        if any(self._changed(name, "bound", entry, depth) for name in entry.names):
            return None
        if entry.doubted <= time or entry in self._retracted:
            return doubted(fact)
        if any(self._outdates(name, entry, fact, depth) for name in fact.letters):
            return doubted(fact)
        return fact

    def _outdates(self, letter: str, entry: Entry, fact: Fact, depth: int) -> bool:
        """A definition goes on holding as its other letters vary: it makes its name a function of them."""
        if self._changed(letter, "redefined", entry, depth):
            return True
        if fact.role != "definition" and self._changed(letter, "bound", entry, depth):
            return True
        is_about = letter in entry.names or fact.role in ("step", "reason")
        return is_about and not fact.is_comment and self._changed(letter, "restated", entry, depth)

    def _changed(self, letter: str, change: Change, entry: Entry, depth: int) -> bool:
        if (key := (letter, change)) not in self._changes:
            self._changes[key] = [
                (number, time)
                for number, view in enumerate(self.views)
                if key in view.frame.changes and (time := view.last_change(letter, change)) >= 0
            ]
        for number, time in self._changes[key]:
            if number < depth or (number == depth and time > entry.time):
                return True
        return False

    def introduced_since(self, entry: Entry, depth: int) -> set[str]:
        """The letters of an entry that a nearer place has introduced as its own."""
        nearer = [view for view in self.views[:depth] if not self.views[depth].frame.is_local]
        return {name for name in entry.fact.letters if any(view.about(name, "own", 1) for view in nearer)}

    def asked(self, letter: str) -> Iterator[tuple[int, View]]:
        """The views that may speak of a letter, with their numbers."""
        for depth, view in enumerate(self.views):
            if not view.frame.is_distant or not any(
                each.about(letter, "own", 1) for each in self.views[:depth]
            ):
                yield depth, view

    def about(self, letter: str, *kinds: str, local: bool = False, count: int = 8) -> Iterator[Entry]:
        """The latest entries on a letter that still hold."""
        for depth, view in self.asked(letter):
            for kind in kinds if (view.frame.is_local or not local) and not view.frame.is_lent else ():
                for entry in view.about(letter, kind, count):
                    if (fact := self.standing(entry, depth)) and (fact.role != "unread" or kind == "unread"):
                        yield entry

    def definitions(self, letter: str) -> list[Entry]:
        return [entry for entry in self.about(letter, "own") if entry.fact.role == "definition"]

    def knows(self, letter: str, *, local: bool = False) -> bool:
        """Whether some formula has had the letter in it."""
        return next(self.about(letter, "own", "other", local=local), None) is not None

    def depth_of(self, entry: Entry) -> int | None:
        for depth, view in enumerate(self.views):
            if view.start <= entry.time <= view.end:
                entries = view.frame.entries
                position = bisect_left(entries, entry.time, key=_time)
                if position < len(entries) and entries[position] is entry:
                    return depth
        return None


def doubted(fact: Fact) -> Fact:
    return replace(fact, role="unread", formula=None, steps=(), defines="")
