"""The statements of one sentence, as facts and steps."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from pacproof.papers.context.facts import Fact, Step
from pacproof.papers.context.frames import Entry, Frame, doubted
from pacproof.papers.context.names import (
    COUNTERS,
    defines,
    introduced,
    is_declaration,
    is_joint,
    is_loose,
    is_range,
    is_typing,
)
from pacproof.papers.context.prose.meaning import ASSUMING, Guard, Statement
from pacproof.papers.context.reading.recorder import Recorder, Source
from pacproof.papers.context.reading.sentences.guards import Condition, fixes_its_letters, governing, guarded
from pacproof.papers.context.reading.sentences.roles import (
    KINDS,
    Action,
    action_for,
    as_naming,
    is_comparison,
)
from pacproof.papers.context.scopes import Context
from pacproof.papers.math.api import as_definition, filled, latex, letters
from pacproof.papers.math.reading.randomness import is_moment
from pacproof.papers.math.syntax import (
    DOTS,
    OR,
    Bracket,
    Expr,
    Listing,
    Number,
    Operation,
    Relation,
    Says,
    Sub,
    Symbol,
    children,
    walk,
)
from pacproof.runtime.errors import Span

_ILLUSTRATING = re.compile(
    r"\b(?:[Ee]xamples? (?:of|with|where)|demo|illustrat|[Ff]igure|experiment|simulat|toy\b)"
)
_HERE = re.compile(
    r"(?:In|For|Throughout) this (?:sub)?section only|(?:Only|Just) (?:in|for) this (?:sub)?section"
)


@dataclass(frozen=True)
class Said:
    """A statement with its guards read."""

    statement: Statement
    conditions: list[Condition]
    source: Source

    def at(self, span: Span) -> "Said":
        return replace(self, source=replace(self.source, span=Span(span.file, span.line, span.column)))


@dataclass
class Statements:
    recorder: Recorder
    source: Source
    labels: list[str]  # that the sentence refers to
    is_standing: bool  # it says "throughout" or the like
    is_convention: bool
    singled: frozenset[str]  # the letters that it picks out
    contexts: list[Context] = field(default_factory=list)  # of its steps
    undecided: list[frozenset[str]] = field(default_factory=list)  # a theorem's words, assumed or concluded
    domains: list[Condition] = field(default_factory=list)  # of its definitions
    _reasons: list[Fact] = field(default_factory=list)
    _attributed: set[str] = field(default_factory=set)  # the letters that its nouns introduce

    def unread(self, statement: Statement) -> None:
        """Words that only claim something rule out no counterexample that the hypotheses allow."""
        place, mood = self.recorder.place, statement.mood
        is_assumed = mood in (*ASSUMING, "where") or place.kind == "assumption"
        is_condition = is_assumed and (mood in ("suppose", "standing") or statement.formula is not None)
        if place.kind == "result" and not is_assumed and mood != "reason":
            place.guards.append(statement.guards)
            # It may be a hypothesis, as in "A variable X with light tails has a mean".
            if statement.manner == "apposed" or statement.letters & self._attributed:
                self.recorder.unread(statement.letters, self.source, is_vague=True)
            elif mood == "plain" and not statement.guards:
                self.undecided.append(statement.letters)
        elif statement.letters and mood != "goal":
            if is_assumed or statement.predicates or statement.formula or place.kind != "proof":
                is_vague = not is_assumed or (place.kind == "proof" and not is_condition)
                source = replace(self.source, only_names=statement.only_names)
                self.recorder.unread(statement.letters, source, is_vague=is_vague)
        elif is_condition and mood != "goal":
            self.recorder.unread(frozenset(), self.source)

    def inline(self, said: Said, expr: Expr) -> None:
        expr = as_naming(said.statement, expr, self.recorder.scope())
        recorder, links = self.recorder, _links(expr)
        first = links[0] if defines(links[0]) else expr
        action = action_for(said.statement, first, recorder.place, recorder.scope(), is_chain=len(links) > 1)
        if action == "define" and len(links) > 1 and not is_loose(links[0]):
            self.define(said, links.pop(0))
            if declared := _declared_with(expr):
                self.assume(said, declared, declared)
                return
            action = "reason" if recorder.place.kind == "proof" else "asserted"
        if action in ("assume", "asserted") and (self.is_convention or _is_notation(expr)):
            return
        if action == "unread" or is_loose(expr):
            self.unread(replace(said.statement, letters=letters(expr)))
        elif action == "define":
            self.define(said, expr)
        elif action == "assume":
            self.assume(said, expr, expr)
        elif action == "goal":
            if (
                is_declaration(expr) and recorder.place.kind == "text"
            ):  # what "we need" may be taken for granted
                recorder.unread(letters(expr), said.source, is_vague=True)
        else:
            # In "A variable X supported on [0, 1] has a mean", what comes before the verb is assumed.
            is_described = said.statement.manner == "described" and said.statement.mood == "plain"
            if is_described and recorder.place.kind == "result" and letters(expr) & self._attributed:
                recorder.unread(letters(expr), said.source, is_vague=True)
            for link in links:
                self._claim(said, link, action)

    def define(self, said: Said, bare: Expr, own: tuple[Expr, ...] = ()) -> Entry | None:
        """`own` are the conditions in its display."""
        name = defines(bare)
        is_new = bool(name) and not self.recorder.scope().knows(name or "")
        if is_new:
            limits = [each for each in said.conditions if _limits_a_name(each, said, bare)]
            said = replace(said, conditions=limits)
        conditions = self._understood(said, bare)
        if name is None or conditions is None or not isinstance(bare, Relation):
            return None
        stated = [*own, *(part for each in conditions if each.guard.kind != "some" for part in each.formulas)]
        if not any(condition.guard.kind == "if" for condition in conditions):
            stated = [part for part in stated if not letters(part).isdisjoint(letters(bare.sides[0]))]
        fixed = letters(as_definition(bare, (), self.singled))
        stated = [_from_zero(part, bare) for part in stated if not _is_a_kind_of(part, fixed)]
        formula = as_definition(bare, tuple(stated), self.singled)
        if self.domains or not self.recorder.scope().definitions(name):  # or else it is one more case
            self.domains += filter(_is_a_domain, said.conditions)
        entry = self.recorder.define(name, bare, formula, said.source, is_partial=bool(stated))
        is_instance = said.statement.manner == "apposed" and entry.fact.letters == {
            name
        }  # "the example f(x) = 2x"
        is_choice = said.statement.mood == "choose" or (is_instance and name in ("f", "g"))
        return self._for_a_while(entry, bare, said, is_choice=is_choice)

    def assume(self, said: Said, bare: Expr, formula: Expr) -> Entry | None:
        """`formula` is `bare` under the conditions in its display."""
        recorder, place, mood = self.recorder, self.recorder.place, said.statement.mood
        if said.statement.manner == "attributed":
            self._attributed.update(introduced(bare))
        for each in said.conditions:  # what is assumed "for a given c" is not assumed for all
            is_given = re.fullmatch(r"for an? (given|fixed)", each.guard.cue) or fixes_its_letters(each, bare)
            is_argument = isinstance(bare, Says) and {*each.variables} <= letters(bare.subject) - {
                *introduced(bare)
            }
            is_argument |= said.statement.manner != "stated" and letters(bare).isdisjoint(each.variables)
            if is_given and COUNTERS.isdisjoint(each.variables) and not is_argument:
                each.guard.kind = "some"
        if (conditions := self._understood(said, formula)) is None:
            return None
        is_let = mood in ("let", "choose") or (mood in ("plain", "where") and place.kind == "text")
        if is_joint(bare) and isinstance(bare, Says) and not isinstance(bare.subject, Listing):
            conditions = [each for each in conditions if not set(each.variables) & COUNTERS]
        whole = guarded(formula, conditions, recorder.scope())
        restates, is_general = is_let and not conditions, place.kind != "proof"
        if mood == "let" and isinstance(bare, Says) and bare.property in KINDS:
            recorder.release(introduced(bare), said.source)
        entry = recorder.assume(bare, whole, said.source, restates=restates, is_general=is_general)
        return self._for_a_while(entry, bare, said, is_choice=mood == "suppose")

    def _understood(self, said: Said, formula: Expr) -> list[Condition] | None:
        """The conditions of an assumption. If one is unread, so is the assumption."""
        conditions = governing(formula, said.conditions, is_claim=False)
        if said.statement.manner in ("apposed", "attributed") and (
            is_range(formula) or isinstance(formula, Says)
        ):
            # What a noun introduces is what it is, however loosely the rest of the sentence is meant.
            conditions = [
                each
                for each in conditions
                if each.guard.kind not in ("hedge", "chance") or not each.guard.follows
            ]
        if self.recorder.place.is_branching or not all(condition.is_whole for condition in conditions):
            self.recorder.unread(letters(formula), said.source)
            return None
        self._witnesses(conditions, said.source)
        return conditions

    def _for_a_while(self, entry: Entry, bare: Expr, said: Said, *, is_choice: bool) -> Entry:
        """Running text supposes and chooses for a section, and tries a value for a paragraph."""
        place = self.recorder.place
        is_remark = said.statement.mood == "plain" and entry.fact.role == "hypothesis" and not entry.names
        is_free_text = place.kind == "text" and not (self.is_standing or place.is_setting)
        is_tried = is_free_text or (
            place.kind == "text" and _ILLUSTRATING.search(said.source.text) is not None
        )
        if said.statement.mood == "instance" or (is_tried and _is_example(bare, said.statement)):
            place.passing.append(entry)
        elif (
            (is_free_text and (is_choice or is_remark))
            or (place.kind == "text" and _HERE.match(said.source.text))
            or (is_free_text and place.is_a_case and said.statement.mood == "standing")
        ):
            place.sectional.append(entry)
        entry.is_lasting = place.kind == "text" and (
            self.is_standing or "harmonic number" in said.source.text
        )
        return entry

    def _witnesses(self, conditions: list[Condition], source: Source) -> None:
        """After "for some c > 0", c stands for such a number."""
        for condition in takewhile(lambda each: each.guard.kind == "some", conditions):
            self._grant(condition, source)

    def _grant(self, condition: Condition, source: Source) -> None:
        recorder = self.recorder
        if len(condition.variables) == 1:  # what holds of one index need not hold of all
            recorder.place.singled.update(condition.variables)
        for formula in () if condition.guard.is_witnessed else condition.formulas:
            recorder.assume(
                formula, formula, source, restates=True, is_general=recorder.place.kind != "proof"
            )
        condition.guard.is_witnessed = True

    def _claim(self, said: Said, expr: Expr, action: Action) -> None:
        """An inline comparison is a step. Any other inline claim is taken on the paper's word."""
        ids, is_reason = tuple[str, ...](), action == "reason"
        self.recorder.place.unit.formulas.append(expr)
        if action == "asserted" and not said.conditions and self.recorder.recoded(expr):
            self.recorder.assume(expr, expr, said.source, restates=True)
            return
        if action != "asserted" and is_comparison(expr) and len(children(expr)) == 2:
            step = Step(
                "", said.source.span, expr, letters(expr), latex(expr), "reason" if is_reason else "inline"
            )
            ids = (self.step(said, step, Frame())[0].id,)
        entry = self.claimed(said, expr, ids, is_reason=is_reason)
        if is_reason and entry.fact.formula is not None:
            self._reasons.append(entry.fact)

    def step(self, said: Said, step: Step, frame: Frame, label: str = "") -> tuple[Step, Context]:
        """What it is claimed under goes to `frame`, which is its own."""
        recorder, conditions = self.recorder, governing(step.claim, said.conditions)
        for condition in conditions:
            guard = condition.guard
            source = Source(guard.span or self.source.span, guard.source)
            for name in condition.variables if guard.is_explicit and not guard.is_witnessed else ():
                frame.change(name, "bound", recorder.tick())
            for formula in condition.formulas:
                recorder.add(recorder.fact("hypothesis", formula, source), tuple(introduced(formula)), frame)
            if condition.unread is not None:
                recorder.unread(condition.unread, source, frame)
        is_hedged = any(condition.is_hedge for condition in conditions)
        step, context = recorder.step(
            replace(step, is_tentative=step.is_tentative or is_hedged), frame, label
        )
        context.labels += self.labels
        context.reasons += self._reasons
        self.contexts.append(context)
        return step, context

    def claimed(self, said: Said, expr: Expr, ids: tuple[str, ...], *, is_reason: bool = False) -> Entry:
        """What was claimed under a condition that is not understood may be used only close by."""
        recorder, place, conditions = self.recorder, self.recorder.place, governing(expr, said.conditions)
        is_stated = place.kind == "result"
        if is_stated:
            place.guards.append(said.statement.guards)
        else:
            for each in [each for each in conditions if each.is_whole and fixes_its_letters(each, expr)]:
                conditions.remove(each)
                self._grant(each, said.source)
            self._witnesses(conditions, said.source)
        formula = guarded(expr, conditions, recorder.scope(), witness=not is_stated)
        fact = recorder.fact("reason" if is_reason else "step", formula, said.source, ids)
        unread = [condition for condition in conditions if not condition.is_whole]
        is_usable = not any(is_stated or c.guard.kind == "if" or _is_rare(c.guard) for c in unread)
        is_usable &= not any(_is_of_no_case(c.guard, expr) for c in unread)
        entry = recorder.claimed(fact if is_usable else doubted(fact))
        if entry.general and any(c.guard.kind == "hedge" and not _is_by_chance(c.guard) for c in unread):
            entry.general = None
            recorder.unread(letters(expr), said.source, is_vague=True)  # it holds for some other indices
        entry.is_likely = any(_is_by_chance(c.guard) for c in unread) and not any(map(is_moment, walk(expr)))
        is_example = place.kind == "text" and not place.is_setting and _is_example(expr, said.statement)
        place.passing += [entry] * bool(unread or (is_example and not ids))
        return entry


def _is_a_kind_of(said: Expr, fixed: frozenset[str]) -> bool:
    """A notation such as D_f is only used of an f of the kind that it was defined for."""
    return (isinstance(said, Says) or is_typing(said)) and letters(said) & fixed >= set(
        introduced(said)
    ) > set()


def _from_zero(condition: Expr, definition: Expr) -> Expr:
    """The natural numbers of a definition hold 0, if it has a sum from 0 to t - 1."""
    match condition:
        case Relation((t, Symbol(r"\mathbb{N}")), (r"\in",)) if f"= 0}}^{{{latex(t)} - 1}}" in latex(
            definition
        ):
            return filled(r"A \in \mathbb{N}_0", t)
    return condition


def _is_a_domain(condition: Condition) -> bool:
    guard = condition.guard
    is_plain = guard.kind == "all" and not guard.is_explicit and COUNTERS.isdisjoint(condition.variables)
    return is_plain and condition.is_whole and any(map(is_range, condition.formulas))


def _limits_a_name(condition: Condition, said: Said, definition: Expr) -> bool:
    """Words on when a quantity matters, or how exactly, leave it what a new name stands for."""
    guard = condition.guard
    is_in_words = guard.kind == "if" and not condition.formulas and said.statement.expr is None
    # One value among several, as in "I = i with probability p", is no meaning of a name.
    is_term = len(letters(children(definition)[1])) > 1 or said.statement.expr is None
    return not (
        is_in_words or (guard.kind == "chance" and is_term) or guard.cue.startswith("up to a constant")
    )


def _is_by_chance(guard: Guard) -> bool:
    return guard.kind == "chance" or bool(re.match(r"(?:on|under|outside)\b(?: .*event|$)", guard.cue))


def _is_of_no_case(guard: Guard, said: Expr) -> bool:
    """What holds on average or roughly need not hold in the case at hand."""
    is_averaged = guard.cue.startswith(("in expectation", "on average")) and not any(
        map(is_moment, walk(said))
    )
    return guard.is_loose or is_averaged


def _is_rare(guard: Guard) -> bool:
    """An argument goes on with what is likely, and not with what is unlikely."""
    return guard.kind == "chance" and bool(
        re.search(r"(small|low) prob|bility (at most|less|smaller)", guard.source)
    )


def _links(expr: Expr) -> list[Expr]:
    if isinstance(expr, Relation) and DOTS not in expr.sides:
        return [
            Relation(sides, (sign,)) for sides, sign in zip(pairwise(expr.sides), expr.signs, strict=True)
        ]
    return [expr]


def _is_notation(expr: Expr) -> bool:
    r"""`0 \log 0 = 0` is true of no numbers, and `[n] = \{1, \dots, n\}` is how `[n]` is read anyway."""
    match expr:
        case Relation((Bracket("[", Symbol()), Bracket(r"\{", Listing((Number("1"), *_))))):
            return True
    return not letters(expr)


def _declared_with(chain: Expr) -> Expr | None:
    r"""The end of `S = (x_1, \dots, x_m) \sim D^m`, which is no claim."""
    match chain:
        case Relation((name, Bracket("(", Listing()), whole), (_, r"\sim" | r"\in" as sign)):
            return Relation((name, whole), (sign,))
    return None


def _is_example(expr: Expr, statement: Statement) -> bool:
    """`T = 5000` in running text is a value for the time being, and so is a passing `M = K`."""
    if isinstance(expr, Operation) and expr.sign == OR:
        return all(_is_example(each, statement) for each in expr.operands)
    if not isinstance(expr, Relation) or expr.signs != ("=",):
        return False
    is_passing = isinstance(expr.sides[1], Symbol) and statement.mood == "plain" and not statement.is_named
    if letters(expr.sides[1]) and not is_passing:
        return False
    left = expr.sides[0]
    return isinstance(left, Symbol) or (isinstance(left, Sub) and isinstance(left.index, Symbol))
