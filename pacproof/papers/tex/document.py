"""A paper as a tree: headings, environments and paragraphs, down to words and formulas."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from pacproof.papers.tex.tokens import Token, Tokens, joined
from pacproof.runtime.errors import InputError, Span


@dataclass(slots=True)
class Word:
    """A word, a number or a mark of punctuation. Few are ever asked where they stand."""

    text: str
    origin: Token | Span
    spaced: bool = True  # white space stands before it

    @property
    def span(self) -> Span:
        return self.origin.span if isinstance(self.origin, Token) else self.origin


@dataclass(frozen=True, eq=False)
class Math:
    """A formula, with the paper's macros expanded. `error` says why there are no tokens."""

    tokens: Tokens
    opener: Token
    closer: Token
    environment: str = ""  # of a display: align, equation and so on; empty for an inline formula
    comments: tuple["Comment", ...] = ()  # inside it, and after it on its last line
    error: InputError | None = None

    @property
    def span(self) -> Span:
        return Span(
            self.opener.file, self.opener.line, self.opener.column, self.closer.line, self.closer.column
        )

    @property
    def spaced(self) -> bool:
        return self.opener.spaced or bool(self.environment)

    @cached_property
    def text(self) -> str:
        return f"${joined(self.tokens, spaces=True)}$"


@dataclass(frozen=True)
class Reference:
    """A \\ref or one of its kin. A citation of another work has no labels."""

    labels: tuple[str, ...]
    text: str
    span: Span
    spaced: bool = True


@dataclass(frozen=True)
class Comment:
    """One directive of a `% pacproof:` comment. `tokens` is its text with the paper's macros expanded."""

    keyword: str
    text: str
    place: Token
    tokens: Tokens = ()

    @property
    def span(self) -> Span:
        return self.place.span


Part: TypeAlias = Word | Math | Reference | Comment
Kind: TypeAlias = Literal[
    "result", "definition", "assumption", "remark", "exercise", "proof", "algorithm", "list", "item", "aside"
]


@dataclass
class Paragraph:
    parts: list[Part] = field(default_factory=list)


@dataclass
class Heading:
    level: int  # 0 for a chapter, 1 for a section, and so on
    title: list[Part]
    span: Span
    labels: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Environment:
    """A theorem, a proof, a list or the like.

    An aside, such as a footnote or a caption, is out of the flow.
    """

    kind: Kind
    name: str  # as printed, such as "Lemma 3" or "Proof"
    span: Span
    title: list[Part] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    body: list["Block"] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return f"{self.name} ({plain_text(self.title)})" if self.title else self.name


Block: TypeAlias = Paragraph | Heading | Environment


@dataclass
class Document:
    path: Path
    body: list[Block] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)  # every file that was read
    parents: dict[str, str] = field(default_factory=dict)  # for each of those, the one that read it in
    errors: list[InputError] = field(default_factory=list)  # bad input, which may have hidden a step
    remarks: list[tuple[Span, str]] = field(
        default_factory=list
    )  # what was passed over, such as a missing file


def plain_text(parts: list[Part]) -> str:
    shown = [
        " " * part.spaced + text for part in parts if not isinstance(part, Comment) and (text := part.text)
    ]
    return "".join(shown).strip()


def labels_in(parts: list[Part]) -> list[str]:
    return [label for part in parts if isinstance(part, Reference) for label in part.labels]


def walk(blocks: list[Block]) -> Iterator[Block]:
    """Every block in order, each environment before what it holds."""
    for block in blocks:
        yield block
        if isinstance(block, Environment):
            yield from walk(block.body)
