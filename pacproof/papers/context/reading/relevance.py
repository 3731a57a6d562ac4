"""Which chapters, proofs and remarks of a long paper can bear on the files that are to be checked."""

from collections.abc import Iterator

from pacproof.papers.context.prose import cues
from pacproof.papers.tex.document import (
    Block,
    Document,
    Environment,
    Heading,
    Math,
    Paragraph,
    Part,
    Reference,
    Word,
    labels_in,
    plain_text,
    walk,
)
from pacproof.runtime.errors import Span


def _parts(blocks: list[Block]) -> Iterator[Part]:
    return (part for block in walk(blocks) if isinstance(block, Paragraph) for part in block.parts)


def _file(part: Part) -> str:
    return (part.origin if isinstance(part, Word) else part.span).file


class Relevance:
    """What is said in a proof stays there, and a chapter bears on no earlier one, unless it is cited."""

    def __init__(self, document: Document, only: set[str] | None) -> None:
        self._only = only
        own = [part for part in _parts(document.body) if _file(part) in only] if only else []
        self._labels = {label for part in own if isinstance(part, Reference) for label in part.labels}
        self._formulas = " ".join(part.text for part in own if isinstance(part, Math) and "ref" in part.text)
        blocks = walk(document.body) if only else ()
        results = [each for each in blocks if isinstance(each, Environment) and each.kind == "result"]
        self._stated = {label for each in results if each.span.file in (only or ()) for label in each.labels}
        self.apart: set[int] = set()  # the ids of the headings of the chapters that nothing ties to the files
        self.rest: Heading | None = None  # the first of those after which all are so
        self._find_chapters(document.body if only else [])

    @staticmethod
    def references(blocks: list[Block]) -> Iterator[str]:
        return (label for part in _parts(blocks) if isinstance(part, Reference) for label in part.labels)

    def _find_chapters(self, body: list[Block]) -> None:
        is_tied = is_any_tied = False
        for block in reversed(body):
            is_tied = is_tied or any(map(self._bears, walk([block])))
            is_any_tied |= is_tied
            if isinstance(block, Heading) and block.level == 0:
                self.apart.update([id(block)] * (not is_tied))
                self.rest, is_tied = self.rest if is_any_tied else block, False

    def _bears(self, block: Block) -> bool:
        """Whether it is one of the files' own, is cited by them, or may begin the proof of their theorem."""
        if isinstance(block, Paragraph):
            is_named = not self._stated.isdisjoint(labels := labels_in(block.parts))
            is_restated = any(isinstance(part, Reference) and not part.text for part in block.parts[:2])
            is_proof = bool(labels) and is_named and (is_restated or cues.may_announce_proof(block.parts))
            return is_proof or self.holds(block.parts)
        is_heading = isinstance(block, Heading) and cues.is_proof(plain_text(block.title))
        if is_heading or (isinstance(block, Environment) and block.kind == "proof" and block.title):
            named = labels_in(block.title)
            if not named or not self._stated.isdisjoint(named):
                return True
        is_cited = isinstance(block, Environment) and any(map(self._is_cited, block.labels))
        return is_cited or block.span.file in (self._only or ())

    def matters(self, environment: Environment, theorem: Span | None = None) -> bool:
        if self._only is None or (theorem and theorem.file in self._only):
            return True
        if any(isinstance(block, Environment) and block.kind == "result" for block in walk(environment.body)):
            return True
        return self.holds(list(_parts(environment.body)))

    def holds(self, parts: list[Part]) -> bool:
        """Whether any is the files' own, or is a display that they cite."""
        if self._only is None or any(_file(part) in self._only for part in parts):
            return True
        displays = (part for part in parts if isinstance(part, Math) and part.environment)
        texts = (token.text for display in displays for token in display.tokens)
        return any(
            self._is_cited(text[len(r"\label{") : -1]) for text in texts if text.startswith(r"\label{")
        )

    def _is_cited(self, label: str) -> bool:
        return label in self._labels or label in self._formulas
