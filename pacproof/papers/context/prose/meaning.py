"""What a sentence assumes, defines and claims, and under which conditions."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pacproof.papers.context.names import (
    subject_of,
)
from pacproof.papers.context.prose.manners import Manner
from pacproof.papers.context.prose.phrases import Formula
from pacproof.papers.math.syntax import Expr
from pacproof.runtime.errors import Span

# `plain` is a statement with no word that says what it is for: its place in the paper decides.
Mood: TypeAlias = Literal[
    "plain", "let", "choose", "define", "suppose", "standing", "where", "instance", "claim", "reason", "goal"
]
GuardKind: TypeAlias = Literal["all", "some", "if", "hedge", "chance"]
ASSUMING = ("let", "choose", "define", "suppose", "standing")


@dataclass(eq=False)
class Statement:
    """A formula or a description. With neither, it stands for words that were not understood."""

    mood: Mood
    letters: frozenset[str]
    formula: Formula | None = None
    expr: Expr | None = None  # None for a display, whose links are in `formula`
    manner: Manner = "mentioned"
    guards: list["Guard"] = field(default_factory=list)  # outermost first
    is_named: bool = False  # words such as "is given by" lead to it
    predicates: bool = True  # its words say that something is so, and do not only name it
    is_required: bool = False  # it comes after "such that" or "with"
    qualifies: bool = False  # and that goes on from a statement in words, as in "it is a point with ..."
    is_presented: bool = False  # a noun leads to it, as in "we arrive at the loss ..."
    is_after_noun: bool = False  # any noun does, as in "give it the weight ..."
    is_postulated: bool = False  # it is said of the model's own parts: "the noise satisfies ..."
    is_derived: bool = False  # a reason or words such as "Expanding," lead to it
    restricts: bool = False  # its unread words pick out some of the things that they name
    only_names: bool = False  # they say what a thing is called
    trails: bool = False  # it comes after the formula that it is said for


@dataclass(eq=False)
class Guard:
    """A "for all", an "if" or the like.

    A `hedge` or a `chance` is a condition that no formula here states.
    """

    kind: GuardKind
    statements: list[Statement] = field(default_factory=list)
    bound: list[Expr] = field(default_factory=list)  # the subjects of a "for all" or a "for some"
    is_explicit: bool = (
        False  # it says "all", "every" or "any", where a mere "for" may only state a condition
    )
    span: Span | None = None  # of its sentence
    source: str = ""
    cue: str = ""  # the words that begin it
    outlasts_sentence: bool = True  # its variables stay in their range after the sentence
    is_loose: bool = False  # what it governs holds only on average, as a rule, or in some other setting
    follows: bool = False  # it comes after what it governs
    is_noted: bool = False  # its displays have been listed
    opposite: "Guard | None" = None  # of an "otherwise", the "if" before it
    is_witnessed: bool = False  # what it says there is has been given a name


@dataclass
class Meaning:
    statements: list[Statement]
    guards: list[Guard]  # those still in force at its end, for a list or a "Then" that follows
    mood: Mood
    is_open: bool  # it ends before saying what it is about, as "Assume that:" does
    idle: list[Guard]  # those that govern no formula
    absorbed: list[Formula]  # displays that are a part of a term, as after "the event that"
    topic: Formula | None = None  # what its last "let" or "define" introduces, and so what an "it" stands for
    listed: Formula | None = None  # its one list with dots, and so what a "they" stands for
    has_alternatives: bool = False

    def as_alternatives(self) -> None:
        """One of its formulas holds, so that none may be used."""
        self.has_alternatives = True
        for statement in self.statements:
            if statement.manner in ("stated", "described") and statement.mood != "where":
                statement.manner = "mentioned"

    def as_unasserted(self) -> None:
        """Its formulas are wrong, or wished for, or somebody else's."""
        for statement in self.statements:
            if statement.mood in ("plain", "claim", "define", "choose", "reason") and statement.formula:
                statement.mood, statement.manner = "plain", "mentioned"

    @property
    def only_condition(self) -> Guard | None:
        guards = {*self.idle, *(guard for statement in self.statements for guard in statement.guards)}
        return next((guard for guard in guards if guard.kind == "if"), None) if len(guards) == 1 else None

    @property
    def subject(self) -> Expr | None:
        """What a "they" in the next sentence stands for: the last thing that this one introduced."""
        named = (
            subject_of(each.expr)
            for each in reversed(self.statements)
            if each.expr and each.mood in ("let", "define") and each.manner != "mentioned"
        )
        return next(named, None)
