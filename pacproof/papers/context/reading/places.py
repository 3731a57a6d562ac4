"""Where in a paper the reader stands, and what holds there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pacproof.papers.context.frames import Entry, Frame, View
from pacproof.papers.context.prose.meaning import Guard
from pacproof.papers.context.scopes import Theorem
from pacproof.papers.math.api import Link
from pacproof.papers.math.syntax import Expr
from pacproof.papers.tex.tokens import Tokens
from pacproof.runtime.errors import Span

PlaceKind: TypeAlias = Literal["text", "result", "proof", "assumption", "definition", "remark", "algorithm"]


@dataclass(frozen=True)
class Conventions:
    settings: Mapping[str, str] = field(default_factory=dict)
    rewrites: tuple[tuple[Tokens, Tokens], ...] = ()


@dataclass(frozen=True)
class Case:
    """A supposition in a proof. Unless words mark it as a case, it may be meant for the rest of the proof."""

    start: int
    is_marked: bool


@dataclass(eq=False)
class Unit:
    """A theorem with its proof, a section or a chapter. Letters are used alike throughout one."""

    parent: "Unit | None" = None
    formulas: list[Expr] = field(default_factory=list)
    children: list["Unit"] = field(default_factory=list)
    is_digression: bool = False  # a section on experiments or other work
    kin: "Unit | None" = None  # of an appendix, the chapter that it completes

    def inner(self) -> "Unit":
        self.children.append(Unit(self))
        return self.children[-1]


@dataclass(eq=False)
class Place:
    kind: PlaceKind
    frame: Frame  # takes what is said here
    views: list[View]  # nearest first
    unit: Unit
    conventions: Conventions = Conventions()
    heading: str = ""
    heading_span: Span | None = None
    theorem: Theorem | None = None
    conclusions: Frame | None = None  # those of a theorem are kept apart, since its proof may not use them
    guards: list[list[Guard]] = field(default_factory=list)  # of each sentence in which a theorem concludes
    assumption: str = ""
    cases: list[Case] = field(default_factory=list)  # those that are open, outermost first
    on_event: int | None = None  # the time since which its steps hold on some event only
    event_source: str = ""  # the sentence that says so
    is_in_case: bool = False  # the paragraph has had an "if", which may still be meant
    is_absurd: bool = False  # what is supposed in that case is meant to be false
    lingering: dict[str, int] = field(
        default_factory=dict
    )  # letters that a "for" left in their range, and when
    singled: set[str] = field(
        default_factory=set
    )  # letters that stand for one thing, as "the best arm k" does
    part: int | None = None  # the time at which a theorem's part, such as "(a)", began
    last_link: Link | None = None
    is_branching: bool = False  # an algorithm has come to an "if"
    passing: list[Entry] = field(default_factory=list)  # what may not hold beyond this paragraph
    sectional: list[Entry] = field(default_factory=list)  # and beyond this section or subsection
    claimed_at: int = -1  # when a theorem last concluded something in words
    headed_at: int = 0  # when the latest heading came
    is_a_case: bool = False  # that heading is about one regime among several
    is_setting: bool = False  # the section fixes notation and assumptions for the rest of the paper
    is_digression: bool = False  # the section is about experiments or other work
