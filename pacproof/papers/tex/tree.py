"""Putting a document's tree together, as its parts arrive in order."""

from pacproof.papers.tex.document import Block, Environment, Heading, Paragraph, Part, Word
from pacproof.papers.tex.tokens import Token
from pacproof.runtime.limits import MAX_TEX_DEPTH

_ABBREVIATIONS = (
    "i.i.d",
    "i.e",
    "e.g",
    "a.s",
    "a.e",
    "w.r.t",
    "s.t",
    "w.l.o.g",
    "w.p",
    "w.h.p",
    "r.v",
    "p.s.d",
)
_BEGINNINGS = {word[:end] for word in _ABBREVIATIONS for end in range(2, len(word) + 1)}


class Tree:
    def __init__(self, body: list[Block]) -> None:
        self.spaced = False  # a space is owed before the next part
        self.open: list[Environment] = []
        self._body = body
        self._parts: list[Part] | None = None  # of the open paragraph
        self._labelled: list[str] | None = None  # the labels of the latest heading

    @property
    def _blocks(self) -> list[Block]:
        return self.open[-1].body if self.open else self._body

    def add(self, part: Part) -> None:
        if self._parts is None:
            self._parts = []
            self._blocks.append(Paragraph(self._parts))
        self._parts.append(part)
        self.spaced = False

    def word(self, text: str, token: Token) -> None:
        """The pieces of a word, a number or an abbreviation are put together again."""
        spaced = self.spaced or token.spaced
        last = self._parts[-1] if self._parts and not spaced else None
        if self._parts and isinstance(last, Word) and _continues(last.text, text):
            self._parts[-1] = Word(last.text + text, last.origin, last.spaced)
        else:
            self.add(Word(text, token, spaced))

    def end_paragraph(self) -> None:
        self._parts = None

    def heading(self, heading: Heading) -> None:
        self.end_paragraph()
        self._blocks.append(heading)
        self._labelled = heading.labels

    def label(self, name: str) -> None:
        inner = next((part for part in reversed(self.open) if part.kind != "list"), None)
        if inner is not None:
            inner.labels.append(name)
        elif self._labelled is not None:
            self._labelled.append(name)

    def begin(self, environment: Environment) -> None:
        if len(self.open) < MAX_TEX_DEPTH:
            self.end_paragraph()
            self._blocks.append(environment)
            self.open.append(environment)

    def end(self, environment: Environment) -> None:
        if environment in self.open:
            self.end_paragraph()
            del self.open[self.open.index(environment) :]

    def defer(self, aside: Environment) -> None:
        """A footnote comes after the paragraph that it interrupts."""
        if self._parts is None:
            self._parts = []
            self._blocks.append(Paragraph(self._parts))
        self._blocks.append(aside)


def _continues(word: str, piece: str) -> bool:
    if len(word) > 100:
        return False
    if piece.isalnum() and word[-1].isalnum():
        return True
    return (word + piece).lower() in _BEGINNINGS or (piece == "." and word.lower() in _ABBREVIATIONS)
