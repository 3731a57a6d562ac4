"""The theorem-like environments that a paper declares, and their numbers."""

import re
from collections import Counter
from dataclasses import dataclass

from pacproof.papers.tex.document import Kind
from pacproof.papers.tex.expansion.stream import Stream
from pacproof.papers.tex.tokens import Token, joined
from pacproof.papers.tex.vocabulary import STANDARD, kind_of

_WITHIN = {"chapter": 0, "section": 1, "subsection": 2}


@dataclass(frozen=True)
class _Declared:
    caption: str
    kind: Kind
    counter: str  # empty if it has no number


class Theorems:
    def __init__(self) -> None:
        self._declared: dict[str, _Declared] = {}
        self._within: dict[str, int] = {}
        self._counts: Counter[str] = Counter()
        self._sections = [0, 0, 0]
        self._appendix = False

    def declare(self, command: Token, stream: Stream) -> None:
        is_numbered = not stream.accept("*")
        options = joined(stream.optional(command) or (), spaces=True)
        name = counter = stream.name(command)
        shared = joined(stream.optional(command) or (), spaces=True)
        if command.text == r"\declaretheorem":
            keys = dict(re.findall(r"(\w+) *= *\{?([\w ]+)", f"{options},{shared}"))
            caption = keys.get("name") or keys.get("title") or name.capitalize()
            shared, within = keys.get("sibling", ""), keys.get("numberwithin", "")
        else:
            caption = " ".join(token.text for token in stream.argument(command) if token.text.isalpha())
            within = joined(stream.optional(command) or ())
        if within in _WITHIN:
            self._within[counter] = _WITHIN[within]
        kind = kind_of(caption) or kind_of(name) or "remark"
        self._declared[name] = _Declared(
            caption or name.capitalize(), kind, (shared or counter) * is_numbered
        )

    def knows(self, name: str) -> bool:
        return name in self._declared or name.rstrip("*") in STANDARD or kind_of(name) == "proof"

    def begin(self, name: str) -> tuple[Kind, str]:
        """Its kind, and its caption with its number."""
        kind = kind_of(name) or "remark"
        usual = _Declared(name.rstrip("*").capitalize(), kind, "" if name.endswith("*") else name)
        declared = self._declared.get(name, usual)
        if declared.kind == "proof" or not declared.counter:
            return declared.kind, "Proof" if declared.kind == "proof" else declared.caption
        self._counts[declared.counter] += 1
        sections = self._sections[: self._within.get(declared.counter, -1) + 1]
        numbers = [str(number) for number in sections[not self._sections[0] :]]
        if numbers and self._appendix:
            numbers[0] = chr(ord("A") + (int(numbers[0]) - 1) % 26)
        return (
            declared.kind,
            f"{declared.caption} {'.'.join([*numbers, str(self._counts[declared.counter])])}",
        )

    def section(self, level: int) -> None:
        if level < len(self._sections):
            self._sections[level:] = [self._sections[level] + 1, 0, 0][: 3 - level]
            for counter, within in self._within.items():
                self._counts[counter] *= within < level

    def appendix(self) -> None:
        self._appendix, self._sections = True, [0, 0, 0]
