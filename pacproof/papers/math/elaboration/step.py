"""A claim and its assumptions as terms, in each way that they can be read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from pacproof.logic.latex import Style, to_latex
from pacproof.logic.term import TRUE, Term, all_of, integer
from pacproof.logic.traversal import conjuncts, substitute
from pacproof.logic.types import IllTyped
from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import conclusion, is_statement, letters, operator_variables
from pacproof.papers.math.elaboration import nodes
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import OUTCOME
from pacproof.papers.math.elaboration.provisos import provisos
from pacproof.papers.math.elaboration.scope import Typed
from pacproof.papers.math.elaboration.theories.lengths import coordinate_laws, plane_of
from pacproof.papers.math.elaboration.theories.logarithms import (
    chosen_meaning,
    placeholder,
    with_unknown_logarithm,
)
from pacproof.papers.math.elaboration.theories.plane import Plane
from pacproof.papers.math.elaboration.theories.statements import for_every_outcome
from pacproof.papers.math.informal import is_asymptotic
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.choices import Ambiguity, Chooser, TooManyReadings, every_reading
from pacproof.papers.math.reading.coordinates import with_coordinates
from pacproof.papers.math.reading.notation import Notation, Use
from pacproof.papers.math.reading.past import with_past
from pacproof.papers.math.reading.prose import (
    convex_at_an_average,
    counts_of,
    curved_with_minimiser,
    spelled_out,
)
from pacproof.papers.math.reading.randomness import randomness
from pacproof.papers.math.reading.resolver import Resolver
from pacproof.papers.math.reading.setting import Setting
from pacproof.papers.math.reading.spaces import in_one_space, in_order
from pacproof.papers.math.reading.uses import with_shared_indices, written_uses
from pacproof.papers.math.syntax import Expr, Operator, Relation, Says, Words, conjunction, span_of, walk
from pacproof.runtime.errors import InputError, Span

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
    plane: Plane = field(default_factory=Plane, compare=False)  # the meanings of some that are `opaque`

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
    return uses | Notation(
        dict.fromkeys(found.fixed, Use.FIXED) | dict.fromkeys(found.sure - found.guessed, Use.RANDOM)
    )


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
    if order := (settings or {}).get("order"):
        claim, *assumptions = (in_order(formula, order) for formula in (claim, *assumptions))
    if (settings or {}).get("log") == "other":
        claim, *assumptions = map(with_unknown_logarithm, (claim, *assumptions))
    try:
        return _within_limit(
            _Step(claim, assumptions, notation or Notation(), is_paper=is_paper), settings or {}
        )
    except RecursionError:  # a long list is a deep term
        raise InputError("the formula is too large, or nested too deeply", span_of(claim)) from None


def _has_stray_index(claim: Expr, assumptions: list[Expr]) -> bool:
    """Whether a sum's letter occurs beyond its reach with no meaning there, which puts that in doubt."""
    relation = conclusion(claim)
    sides = relation.sides if isinstance(relation, Relation) else ()
    for side in sides:
        operators = (
            node for node in walk(side) if isinstance(node, Operator) and node.name not in words.INTEGRALS
        )
        stray = {latex(name) for node in operators for name in operator_variables(node)} & letters(side)
        elsewhere = (*(other for other in sides if other is not side), *assumptions)
        if (stray & letters(claim)).difference(*map(letters, elsewhere)):
            return True
    return False


def _declared(formula: Expr) -> frozenset[str]:
    """The letters of which it says outright what they are."""
    said = (node for node in walk(formula) if isinstance(node, Says))
    members = (node.sides[0] for node in walk(formula) if isinstance(node, Relation) and r"\in" in node.signs)
    return frozenset().union(*map(letters, (*said, *members)))


def _within_limit(step: "_Step", settings: Mapping[str, str]) -> Elaboration:
    try:
        found = step.elaboration(settings)
        return step.elaboration(settings) if step.drop_clashing_assumptions(settings) else found
    except TooManyReadings:
        if not step.is_paper or not step.drop_ambiguous_assumptions(settings):
            raise
    return step.elaboration(settings)


@dataclass(frozen=True)
class _Draft:
    """A reading whose logarithms have no base yet."""

    reading: Reading
    choices: dict[Ambiguity, int]
    is_general: bool | None  # None if it is the special reading too
    ordered: list[Ambiguity]
    logarithms: Mapping[str, Span | None]
    whole_indices: tuple[Term, ...]
    is_guessed: bool
    has_clash: bool  # of types, in the claim

    def serves(self, chooser: Chooser, *, is_general: bool) -> bool:
        is_alike = all(chooser.choices.get(found, 0) == option for found, option in self.choices.items())
        return is_alike and self.is_general in (None, is_general)

    def finished(self, chooser: Chooser, *, is_general: bool) -> Reading:
        meanings = {name: chosen_meaning(name, span, chooser) for name, span in self.logarithms.items()}
        bases = {placeholder(name): function for name, (_, function) in meanings.items()}
        written = {meaning: name for name, (meaning, _) in meanings.items()}
        reading = self.reading
        return replace(
            reading,
            claim=substitute(reading.claim, bases),
            assumptions=tuple(
                None if given is None else substitute(given, bases) for given in reading.assumptions
            ),
            background=(
                *(substitute(fact, bases) for fact in reading.background),
                *(() if is_general else self.whole_indices),
            ),
            choices=chooser.describe(),
            style=replace(reading.style, logarithms=written),
        )


class _Step:
    def __init__(
        self, claim: Expr, assumptions: Sequence[Expr], notation: Notation, *, is_paper: bool
    ) -> None:
        claim, *assumptions = written = with_past(in_one_space([claim, *assumptions]))
        operators = [
            node for node in walk(*written) if isinstance(node, Operator) and node.name in words.GRADIENTS
        ]
        gradients = frozenset().union(*(letters(node.body) for node in operators))
        gradients |= curved_with_minimiser(written) | convex_at_an_average(claim, assumptions)
        uses = written_uses(written).within(notation)
        claim, *assumptions = with_coordinates(written, uses)
        self.claim, self.is_paper = spelled_out(claim, gradients, uses), is_paper
        self.assumptions = [
            None
            if is_asymptotic(formula) or not (is_statement(formula) or isinstance(formula, Words))
            else conjunction(
                spelled_out(formula, gradients, uses), *(counts_of(formula, claim) if is_paper else ())
            )
            for formula in assumptions
        ]
        self._drafts: list[_Draft] = []
        uses = written_uses([claim, *assumptions, self.claim, *filter(None, self.assumptions)]).within(
            notation
        )
        self.uses = with_shared_indices(written, uses).for_claim(written_uses([claim]))

    def drop_ambiguous_assumptions(self, settings: Mapping[str, str]) -> bool:
        def ambiguities(formula: Expr) -> set[Ambiguity]:
            chooser = Chooser(settings)
            Resolver(self.uses, chooser).resolve(formula)
            return set(chooser.choices)

        own, before = ambiguities(self.claim), self.assumptions
        self.assumptions = [
            formula if formula and ambiguities(formula) <= own else None for formula in before
        ]
        self._drafts.clear()
        return self.assumptions != before

    def drop_clashing_assumptions(self, settings: Mapping[str, str]) -> bool:
        """What uses a letter of the claim in a way that the claim rules out is about some namesake."""
        before, own = self.assumptions, letters(self.claim)

        def clashes(*assumptions: Expr | None) -> bool:
            self.assumptions = list(assumptions)
            draft = self._tolerantly(partial(self._draft, Chooser(settings), is_general=True))
            return draft is None or draft.has_clash

        is_mended = self.is_paper and self._drafts[0].has_clash and not clashes()
        suspects = [f for f in before if is_mended and f and letters(f) & own and not _declared(f) & own]
        kept = [None if f in suspects and clashes(f) else f for f in before]
        self.assumptions = kept
        if kept != before:
            self._drafts.clear()
        return kept != before

    def elaboration(self, settings: Mapping[str, str]) -> Elaboration:
        general = every_reading(partial(self._read, is_general=True), settings, general=True)
        special = every_reading(partial(self._read, is_general=False), settings, general=False)
        readings, trusted = (tuple(reading for _, reading in found) for found in (general, special))
        is_guessed = any(draft.is_guessed for draft in self._drafts)
        met = [found for chooser, _ in general for found in chooser.choices]
        met += [found for draft in self._drafts for found in draft.ordered]
        trusted = () if is_guessed else readings if trusted == readings else trusted
        return Elaboration(readings, trusted, tuple(dict.fromkeys(met)))

    def _read(self, chooser: Chooser, *, is_general: bool) -> Reading:
        draft = next((d for d in self._drafts if d.serves(chooser, is_general=is_general)), None)
        if draft is None:
            self._drafts.append(draft := self._draft(chooser, is_general=is_general))
        chooser.choices = draft.choices | chooser.choices
        return draft.finished(chooser, is_general=is_general)

    def _draft(self, chooser: Chooser, *, is_general: bool) -> "_Draft":
        resolver = Resolver(self.uses, chooser, is_paper=self.is_paper)
        claim = resolver.resolve(self.claim)
        ordered = list(chooser.ordered)
        assumptions = [formula and resolver.resolve(formula) for formula in self.assumptions]
        cx = self._context([claim, *filter(None, assumptions)], chooser)
        with cx.position(False):
            goal = cx.statement(claim)
        is_guessed = cx.is_guessed or _has_stray_index(claim, [formula for formula in assumptions if formula])
        typed, partly_read = list[Typed | None](), set[int]()
        for number, formula in enumerate(assumptions):
            cx.is_partial = cx.is_guessed = False
            with cx.position(True, cx.frames[0]):
                typed.append(self._tolerantly(partial(cx.statement, formula)) if formula else None)
            partly_read |= {number} if cx.is_partial or cx.is_guessed else set()
        cx.inference.solve()
        cx.background.append(partial(coordinate_laws, cx))
        cx.is_guessed = is_guessed
        try:
            term = goal.build()
        except IllTyped as error:
            raise InputError(str(error), span_of(claim)) from None
        if doubted := list(provisos(cx, claim, term)):
            term = all_of(term, *doubted)
        is_guessed, built = cx.is_guessed, list[Term | None]()
        for number, part in enumerate(typed):
            cx.is_guessed = False
            built.append(self._tolerantly(part.build) if part else None)
            partly_read |= {number} if cx.is_guessed else set()
        # A fact whose types clash with the claim's is about some namesake.
        clashes = cx.names.coercions - term.free if self.is_paper else frozenset()
        givens = tuple(
            None if given is None or given.free & clashes else for_every_outcome(cx, given) for given in built
        )
        facts = [
            for_every_outcome(cx, fact)
            for make in cx.background
            for fact in conjuncts(make())
            if fact is not TRUE
        ]
        indices = [cx.names.term(variable) for variable in cx.likely_whole]
        style = Style(cx.names.spellings, OUTCOME, cx.ambient.name)
        reading = Reading(
            term,
            givens,
            tuple(dict.fromkeys(facts)),
            frozenset(cx.names.opaque),
            frozenset(partly_read),
            "",
            style,
            plane_of(cx),
        )
        used = frozenset().union(*(formula.free for formula in (term, *givens) if formula is not None))
        return _Draft(
            reading,
            {found: n for found, n in chooser.choices.items() if found.subject not in cx.logarithms},
            is_general if chooser.has_leaned else None,
            ordered if self.is_paper else chooser.ordered,
            cx.logarithms,
            tuple(integer(x) for x in indices if x.sort == "real" and (x.name, x.sort) in used),
            is_guessed or (bool(partly_read) and not self.is_paper),
            not cx.names.coercions.isdisjoint(term.free),
        )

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
