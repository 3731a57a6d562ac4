"""Statements as their authors wrote them. Terms here keep the names of `def`s and `let`s."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from pacproof.logic.problem import Problem
from pacproof.logic.term import Term, named
from pacproof.logic.traversal import substitute, unfold, variables
from pacproof.results import Verdict
from pacproof.runtime.errors import Span

Automation = Literal["algebra", "basic", "full"]


@dataclass(frozen=True)
class Definition:
    name: str
    parameters: tuple[Term, ...]
    body: Term
    span: Span
    title: str = ""

    def applied(self, *args: Term) -> Term:
        return named(self.name, args, substitute(self.body, dict(zip(self.parameters, args, strict=True))))


@dataclass(frozen=True)
class Reference:
    """A result named after `by`, with values for some of its variables."""

    statement: Statement
    arguments: tuple[tuple[Term, Term], ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        """A worker gets what the result says, without its proof: that would bring along the whole library."""
        whole = self.statement
        said = Statement(whole.id, whole.kind, whole.variables, whole.givens, (), whole.claim, whole.span)
        return Reference, (said, self.arguments)


@dataclass(frozen=True)
class Hints:
    references: tuple[Reference, ...] = ()
    cases: tuple[Term, ...] = ()
    induction: Term | None = None


@dataclass(frozen=True)
class Given:
    formula: Term
    span: Span


@dataclass(frozen=True)
class Step:
    """A `have`, a link of a `calc`, or the `show`. Each may use the steps before it."""

    kind: Literal["have", "link", "show"]
    formula: Term
    span: Span
    reason: str = ""
    hints: Hints = Hints()
    admitted: bool = False
    cite: str = ""  # taken on this source's word
    hole: bool = False  # left for a student to fill in


@dataclass(frozen=True)
class Trial:
    """One `try` line: every combination of these values."""

    values: tuple[tuple[Term, tuple[Term, ...]], ...]
    span: Span


@dataclass(frozen=True, eq=False)
class Statement:
    """A theorem or a cited fact. With no `show` step, `claim` joins the ends of its last `calc`."""

    id: str
    kind: Literal["theorem", "fact"]
    variables: tuple[Term, ...]
    givens: tuple[Given, ...]
    steps: tuple[Step, ...]
    claim: Term
    span: Span
    title: str = ""
    cite: str = ""
    lets: tuple[Definition, ...] = ()
    expect: Verdict | None = None
    trials: tuple[Trial, ...] = ()
    repairs: str = ""  # the id of the slip that this statement mends
    bound: str = ""  # its name for `pacproof bound`
    automation: Automation = "full"

    @property
    def problem(self) -> Problem:
        return Problem(tuple(unfold(given.formula) for given in self.givens), unfold(self.claim))

    @property
    def references(self) -> list[Statement]:
        """The results that its hints name, each once."""
        named_results = (ref.statement for step in self.steps for ref in step.hints.references)
        return list(dict.fromkeys(named_results))


@dataclass(frozen=True)
class Prose:
    """A `section` heading or a `text` paragraph, for readers."""

    kind: Literal["section", "text"]
    text: str
    span: Span


@dataclass(frozen=True, eq=False)
class Document:
    path: str
    items: tuple[Definition | Statement | Prose, ...]
    # What its statements can name, from this file and from those it uses.
    scope: dict[str, Definition | Statement] = field(default_factory=dict)

    @property
    def statements(self) -> list[Statement]:
        return [item for item in self.items if isinstance(item, Statement)]


def claim_statement(identifier: str, givens: list[Given], claim: Term, span: Span) -> Statement:
    """A bare claim under givens, as a theorem of one step."""
    fixed = tuple(variables(*(given.formula for given in givens), claim))
    return Statement(identifier, "theorem", fixed, tuple(givens), (Step("show", claim, span),), claim, span)
