"""Cutting a sentence into clauses, at its markers and its punctuation."""

import re
from dataclasses import dataclass

from pacproof.papers.context.prose.markers import ALSO_ALL, ANYWHERE, AT_START, MARKERS, SKIPPED, Marker
from pacproof.papers.context.prose.paraphrases.rules import paraphrased
from pacproof.papers.context.prose.phrases import Phrase
from pacproof.papers.tex.tokens import word_set

_JOINTS = (",", ";", ":", "and", "or", "while", "whereas", "whose")
_BEGINNINGS = word_set("the this these it its our we every each there")
_MAIN_CLAUSE = re.compile(r"(?:the|an?) (?:(?!that |which |where )[a-zT\d-]+ ){1,8}(?:is|are|D\d+)\b")
_MAIN_VERB = re.compile(
    r"satisf\w+|obeys?|achieves?|attains?|converges?|enjoys?|outputs?|returns?|has|have|we"
)


@dataclass(frozen=True)
class Clause:
    joint: str  # the punctuation and the "and" or "or" before it
    marker: Marker
    text: str
    cue: str = ""  # the words of the marker


def clauses(phrase: Phrase) -> list[Clause]:
    return _Cutter(paraphrased(phrase)).cut()


class _Cutter:
    def __init__(self, text: str) -> None:
        self._text, self._found = text, list[Clause]()
        self._joint, self._cue, self._words = "", "", list[str]()
        self._marker: Marker = ""

    def cut(self) -> list[Clause]:
        text, position = self._text, 0
        while position < len(text):
            word = text[position : end if (end := text.find(" ", position)) >= 0 else None]
            match = self._marker_at(position)
            if match and match.lastgroup:
                self._finish()
                self._marker, self._cue = MARKERS[match.lastgroup], match[0].strip()
            elif word in _JOINTS:
                self._finish()
                self._joint += f" {word}"
            elif not match:
                is_second = word[0] == "D" and any(other[0] == "D" for other in self._words)
                is_main = (
                    self._marker == "all" and self._is_guard_over() and _MAIN_CLAUSE.match(text, position)
                )
                if is_second or is_main or self._is_main_again(word):
                    self._finish()
                self._words.append(word)
            position += len(match[0].rstrip() if match else word) + 1
        self._finish()
        return self._found

    def _is_guard_over(self) -> bool:
        """The comma after "for all S0" is often left out."""
        is_guard = self._marker in ("all", "some", "if", "letting")
        return is_guard and bool(self._words) and self._words[-1][0] in "TS" and "-" not in self._words[-1]

    def _is_main_again(self, word: str) -> bool:
        last = self._words[-1] if self._words else ""
        if self._marker == "with":
            return last[:1] == "S" and bool(_MAIN_VERB.fullmatch(word))
        if self._marker in ("hedge", "chance"):
            is_condition = not self._words and (
                self._marker == "chance" or self._cue.startswith(("unless", "except"))
            )
            return word[0] == "D" or (word[0] == "S" and not is_condition)
        begins = (word[0] in "TSD" and "-" not in word) or (
            word in _BEGINNINGS and (word != "the" or last[:1] == "S")
        )
        return begins and self._is_guard_over()

    def _marker_at(self, position: int) -> re.Match[str] | None:
        text, words = self._text, self._words
        if match := (None if words else SKIPPED.match(text, position)) or ANYWHERE.match(text, position):
            return match
        if self._is_guard_over() or (
            not words and self._marker in ("", "then", "where", "standing", "since")
        ):
            match = AT_START.match(text, position)
        if not (match or words) and "and" in self._joint and self._found[-1:]:
            return ALSO_ALL.match(text, position) if self._found[-1].marker in ("all", "some") else None
        return match

    def _finish(self) -> None:
        if self._words or self._marker:
            self._found.append(Clause(self._joint.strip(), self._marker, " ".join(self._words), self._cue))
            self._joint, self._marker, self._cue, self._words = "", "", "", []
