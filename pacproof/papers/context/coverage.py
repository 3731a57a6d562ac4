"""A paper as statements, with an account of every displayed step that is not one."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pacproof.language.document import Document
from pacproof.papers.context.steps import LatexStatement
from pacproof.papers.math.context import NotAStep
from pacproof.runtime.errors import InputError, Span


@dataclass(frozen=True)
class Gap:
    """Something that is not checked. An error is bad input; the other kinds are displayed steps."""

    kind: Literal["skipped", "assumed", "unreadable", "error"]
    span: Span
    cause: str


@dataclass
class Paper:
    path: Path
    steps: list[LatexStatement] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    remarks: list[tuple[Span, str]] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    has_comments: bool = False

    @property
    def document(self) -> Document:
        return Document(str(self.path), tuple(self.steps))

    def note_error(self, error: InputError) -> None:
        self.gaps.append(Gap("error", error.span or Span(str(self.path)), error.message))

    def note_unread(self, error: InputError) -> None:
        kind: Literal["skipped", "unreadable"] = "skipped" if isinstance(error, NotAStep) else "unreadable"
        self.gaps.append(Gap(kind, error.span or Span(str(self.path)), error.message))
