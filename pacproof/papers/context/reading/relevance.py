"""Which proofs and remarks of a long paper can bear on the files that are to be checked."""

from collections.abc import Iterator

from pacproof.papers.tex.document import Block, Document, Environment, Math, Paragraph, Part, Reference, walk
from pacproof.runtime.errors import Span


def _parts(blocks: list[Block]) -> Iterator[Part]:
    return (part for block in walk(blocks) if isinstance(block, Paragraph) for part in block.parts)


class Relevance:
    """What is said in a proof stays there, unless something refers to it."""

    def __init__(self, document: Document, only: set[str] | None) -> None:
        self._only = only
        own = [part for part in _parts(document.body) if part.span.file in only] if only else []
        self._labels = {label for part in own if isinstance(part, Reference) for label in part.labels}
        self._formulas = " ".join(part.text for part in own if isinstance(part, Math) and "ref" in part.text)

    @staticmethod
    def references(blocks: list[Block]) -> Iterator[str]:
        return (label for part in _parts(blocks) if isinstance(part, Reference) for label in part.labels)

    def matters(self, environment: Environment, theorem: Span | None = None) -> bool:
        if self._only is None or (theorem and theorem.file in self._only):
            return True
        if any(isinstance(block, Environment) and block.kind == "result" for block in walk(environment.body)):
            return True
        return any(part.span.file in self._only or self._is_cited(part) for part in _parts(environment.body))

    def _is_cited(self, part: Part) -> bool:
        tokens = part.tokens if isinstance(part, Math) and part.environment else ()
        labels = (token.text[len(r"\label{") : -1] for token in tokens if token.text.startswith(r"\label{"))
        return any(label in self._labels or label in self._formulas for label in labels)
