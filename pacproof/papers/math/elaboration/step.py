"""A claim and its assumptions as terms, in each way that they can be read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from pacproof.logic.latex import Style, to_latex
from pacproof.logic.term import TRUE, Term
from pacproof.logic.traversal import conjuncts
from pacproof.logic.types import IllTyped
from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import is_statement, letters
from pacproof.papers.math.elaboration import nodes
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import OUTCOME
from pacproof.papers.math.elaboration.scope import Typed
from pacproof.papers.math.elaboration.setting import Setting
from pacproof.papers.math.elaboration.statements import for_every_outcome
from pacproof.papers.math.informal import is_asymptotic
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.choices import Ambiguity, Chooser, TooManyReadings, every_reading
from pacproof.papers.math.reading.notation import Notation, Use
from pacproof.papers.math.reading.prose import spelled_out
from pacproof.papers.math.reading.randomness import randomness
from pacproof.papers.math.reading.resolver import Resolver, span_of
from pacproof.papers.math.reading.uses import written_uses
from pacproof.papers.math.syntax import Expr, Operator, Words, walk
from pacproof.runtime.errors import InputError

T = TypeVar("T")


@dataclass(frozen=True)
class Reading:
    claim: Term
    assumptions: tuple[Term | None, ...]  # None for one that could not be read
    background: tuple[Term, ...] = ()  # what the notation itself implies, such as that a size is not negative
    opaque: frozenset[str] = frozenset()  # variables whose usual meaning a counterexample might break
    partial: frozenset[int] = frozenset()  # assumptions of which only a consequence is kept
    choices: str = ""  # how ambiguous notation was taken
    style: Style = field(default_factory=Style, compare=False)

    def latex(self, term: Term) -> str:
        """Any term over this reading's variables, in the author's notation."""
        return to_latex(term, self.style)


@dataclass(frozen=True)
class Elaboration:
    """A proof must hold in each `general` reading, and a counterexample must exist in each `special` one.

    With no special reading, no counterexample can be trusted.
    """

    general: tuple[Reading, ...]
    special: tuple[Reading, ...]
    ambiguities: tuple[Ambiguity, ...] = ()


def survey(formulas: Iterable[Expr]) -> Notation:
    """How these formulas use their letters."""
    formulas = list(formulas)
    uses = written_uses(formulas)
    resolver = Resolver(uses, Chooser({}))
    found = randomness([resolver.resolve(formula) for formula in formulas], uses)
    return uses | Notation(dict.fromkeys(found.fixed, Use.FIXED) | dict.fromkeys(found.sure, Use.RANDOM))


def elaborate(
    claim: Expr,
    assumptions: Sequence[Expr] = (),
    notation: Notation | None = None,
    settings: Mapping[str, str] | None = None,
    *,
    is_paper: bool = True,
) -> Elaboration:
    """In a paper, notation implies types, as that a sum's limit is whole. A lone formula declares its own."""
    if not is_statement(claim):
        raise InputError(f"{latex(claim)} compares nothing", span_of(claim))
    step = _Step(claim, assumptions, notation or Notation(), is_paper=is_paper)
    try:
        return step.elaboration(settings or {})
    except TooManyReadings:
        if not is_paper or not step.drop_ambiguous_assumptions(settings or {}):
            raise
    return step.elaboration(settings or {})


class _Step:
    def __init__(
        self, claim: Expr, assumptions: Sequence[Expr], notation: Notation, *, is_paper: bool
    ) -> None:
        written = [claim, *assumptions]
        operators = [
            node for node in walk(*written) if isinstance(node, Operator) and node.name in words.GRADIENTS
        ]
        gradients = frozenset().union(*(letters(node.body) for node in operators))
        self.claim, self.is_paper = spelled_out(claim, gradients), is_paper
        self.assumptions = [
            None
            if is_asymptotic(formula) or not (is_statement(formula) or isinstance(formula, Words))
            else spelled_out(formula, gradients)
            for formula in assumptions
        ]
        self.uses = written_uses([*written, self.claim, *filter(None, self.assumptions)]).within(notation)

    def drop_ambiguous_assumptions(self, settings: Mapping[str, str]) -> bool:
        def ambiguities(formula: Expr) -> set[Ambiguity]:
            chooser = Chooser(settings)
            Resolver(self.uses, chooser).resolve(formula)
            return set(chooser.choices)

        own, before = ambiguities(self.claim), self.assumptions
        self.assumptions = [
            formula if formula and ambiguities(formula) <= own else None for formula in before
        ]
        return self.assumptions != before

    def elaboration(self, settings: Mapping[str, str]) -> Elaboration:
        general = every_reading(self._read, settings, general=True)
        has_leaned = any(chooser.has_leaned for chooser, _ in general)
        special = every_reading(self._read, settings, general=False) if has_leaned else general
        readings = tuple(reading for _, (reading, _) in general)
        trusted = tuple(reading for _, (reading, _) in special)
        met = [found for chooser, _ in (*general, *special) for found in (*chooser.choices, *chooser.ordered)]
        is_guessed = any(guessed for _, (_, guessed) in special)
        return Elaboration(
            readings,
            () if is_guessed else readings if trusted == readings else trusted,
            tuple(dict.fromkeys(met)),
        )

    def _read(self, chooser: Chooser) -> tuple[Reading, bool]:
        resolver = Resolver(self.uses, chooser)
        claim = resolver.resolve(self.claim)
        assumptions = [formula and resolver.resolve(formula) for formula in self.assumptions]
        cx = self._context([claim, *filter(None, assumptions)], chooser)
        with cx.position(False):
            goal = cx.statement(claim)
        typed, partial = list[Typed | None](), set[int]()
        for number, formula in enumerate(assumptions):
            cx.is_partial = False
            with cx.position(True, cx.frames[0]):
                typed.append(self._tolerantly(lambda: cx.statement(formula)) if formula else None)  # noqa: B023
            partial |= {number} if cx.is_partial else set()
        cx.inference.solve()
        try:
            term = goal.build()
        except IllTyped as error:
            raise InputError(str(error), span_of(claim)) from None
        givens = [part and self._tolerantly(lambda: for_every_outcome(cx, part.build())) for part in typed]  # noqa: B023
        background = [for_every_outcome(cx, fact) for make in cx.background for fact in conjuncts(make())]
        style = Style(cx.names.spellings, OUTCOME, cx.ambient.name, cx.logarithms)
        reading = Reading(
            term,
            tuple(givens),
            tuple(fact for fact in dict.fromkeys(background) if fact is not TRUE),
            frozenset(cx.names.opaque),
            frozenset(partial),
            chooser.describe(),
            style,
        )
        return reading, cx.is_guessed

    def _tolerantly(self, read: Callable[[], T]) -> T | None:
        """A paper's assumption that cannot be read is left out, and known to be."""
        try:
            return read()
        except (InputError, IllTyped) as error:
            if self.is_paper:
                return None
            raise error if isinstance(error, InputError) else InputError(str(error)) from None

    def _context(self, formulas: list[Expr], chooser: Chooser) -> Context:
        setting, random = Setting(formulas, self.uses), set[str]()
        if setting.has_moments:
            found = randomness(formulas, self.uses)
            free = frozenset().union(*map(letters, formulas))
            random = found.sure | (
                found.possible if found.possible & free and chooser.is_general() else set()
            )
        return Context(nodes.read, setting, frozenset(random), chooser, is_paper=self.is_paper)
