"""Statements as their authors wrote them. Terms here keep the names of `def`s and `let`s."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, TypeAlias

from pacproof.kernel.definedness import defined
from pacproof.language.quantities import CLASSES, QUANTITIES, concepts_of
from pacproof.logic.build import exists
from pacproof.logic.problem import Problem
from pacproof.logic.term import Term, all_of, call, eq, forall, implies, named
from pacproof.logic.traversal import substitute, unfold, variables, with_types
from pacproof.logic.types import Sort, TypeBinding, function, instance, widen
from pacproof.results import Verdict
from pacproof.runtime.errors import Span

Automation = Literal["algebra", "basic", "full"]
Arguments: TypeAlias = tuple[tuple[Term, Term], ...]  # variables, each with its value


@dataclass(frozen=True)
class Definition:
    """An abbreviation or, if it is folded, a constant that is known only by its equation."""

    name: str
    parameters: tuple[Term, ...]
    body: Term
    span: Span
    title: str = ""
    generic: tuple[Sort, ...] = ()  # the type variables that each use chooses
    folded: bool = False

    def applied(self, *args: Term) -> Term:
        binding: TypeBinding = {}
        for parameter, arg in zip(self.parameters, args, strict=True):
            widen(binding, parameter.sort, arg.sort)
        types = {x: sort for x, sort in binding.items() if x in self.generic}
        if not self.folded:
            values = {with_types(x, types): arg for x, arg in zip(self.parameters, args, strict=True)}
            return named(self.name, args, substitute(with_types(self.body, types), values))
        if built_in := QUANTITIES.get(self.name) or CLASSES.get(self.name):
            return call(self.name, built_in.result, *args)
        # The constant's type records the choice of types, so that each choice has its own meaning.
        sort = function(*(x.sort for x in self.parameters), unfold(self.body).sort)
        return call(self.name, instance(sort, types))(*args)

    @property
    def equation(self) -> Problem:
        """All that is known of a folded name. Its body is closed and older, so this adds no assumption."""
        body, use = unfold(self.body), self.applied(*self.parameters)
        is_class = self.folded and self.name in CLASSES
        return Problem(tuple(defined(body)), eq(concepts_of(use) if is_class else use, body))


@dataclass(frozen=True)
class Reference:
    """A result named after `by`, with values for some of its variables."""

    statement: Statement
    arguments: Arguments = ()

    def __reduce__(self) -> tuple[object, ...]:
        """A worker gets what the result says, without its proof: that would bring along the whole library."""
        whole = self.statement
        said = replace(whole, steps=(), trials=())
        return Reference, (said, self.arguments)


@dataclass(frozen=True)
class LawUse:
    """One of the kernel's laws, named after `by`."""

    name: str
    arguments: Arguments = ()


@dataclass(frozen=True)
class Recall:
    """A named step or given, with values for some of the variables of its "for all"s, outermost first."""

    name: str
    formula: Term
    values: tuple[Term | None, ...] = ()


@dataclass(frozen=True)
class Hints:
    references: tuple[Reference, ...] = ()
    cases: tuple[Term, ...] = ()
    induction: Term | None = None
    on_quantifier: bool = False  # the induction is on the step's "for all", from the base and step before it
    laws: tuple[LawUse, ...] = ()
    steps: tuple[Recall, ...] = ()
    definitions: tuple[tuple[Definition, Arguments], ...] = ()  # folded ones, to be opened

    def at(self, values: Mapping[Term, Term], without: Sequence[Term] = ()) -> Hints:
        """With these values put in. What is said of the variables `without` is dropped."""

        def put(term: Term | None) -> Term | None:
            return None if term is None or any(map(term.mentions, without)) else substitute(term, values)

        def moved(arguments: Arguments) -> Arguments:
            return tuple((x, new) for x, value in arguments if (new := put(value)) is not None)

        def recalled(old: Recall) -> Recall:
            return replace(old, values=tuple(map(put, old.values)))

        return replace(
            self,
            references=tuple(replace(old, arguments=moved(old.arguments)) for old in self.references),
            cases=tuple(case for case in map(put, self.cases) if case is not None),
            laws=tuple(replace(old, arguments=moved(old.arguments)) for old in self.laws),
            steps=tuple(recalled(old) for old in self.steps if not any(map(old.formula.mentions, values))),
            definitions=tuple((definition, moved(arguments)) for definition, arguments in self.definitions),
        )


@dataclass(frozen=True, eq=False)
class Local:
    """What holds in a part of a proof: a new variable, an assumption, or both."""

    kind: Literal["fix", "assume", "case", "hypothesis", "obtain"]
    variable: Term | None
    assumption: Term | None
    span: Span
    is_folded: bool = False  # the assumption defines the variable, for the steps that name it

    def for_all(self, formula: Term) -> Term:
        formula = formula if self.assumption is None else implies(self.assumption, formula)
        return formula if self.variable is None else forall(self.variable, formula)

    def for_some(self, formula: Term) -> Term:
        assert self.variable is not None
        return exists(self.variable, formula if self.assumption is None else all_of(self.assumption, formula))


def closed(scope: Sequence[Local], formula: Term) -> Term:
    """What is known outside a scope, of a formula shown in it that mentions none of its witnesses."""
    for local in reversed(scope):
        formula = formula if local.kind == "obtain" else local.for_all(formula)
    return formula


@dataclass(frozen=True)
class Given:
    formula: Term
    span: Span


@dataclass(frozen=True)
class Step:
    """One step, which may use the earlier ones whose scope is a beginning of its own.

    A step that concludes a block comes after the block's steps. It shows `goal` in its scope extended by
    `inner`, and its formula says the same from outside. A `base` and a `step` are the halves of an induction.
    """

    kind: Literal["have", "link", "show", "obtain", "block", "case", "base", "step"]
    formula: Term
    span: Span
    reason: str = ""
    hints: Hints = Hints()
    admitted: bool = False
    cite: str = ""  # taken on this source's word
    hole: bool = False  # left for a student to fill in
    name: str = ""
    scope: tuple[Local, ...] = ()
    inner: tuple[Local, ...] = ()
    goal: Term | None = None

    @property
    def local(self) -> Term:
        return self.formula if self.goal is None else self.goal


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
    lacks_given: bool = False  # `given ?`: a student is to supply a hypothesis
    has_readings: ClassVar[bool] = False  # as a claim in LaTeX has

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
