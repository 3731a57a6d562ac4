"""Writing down facts and steps, each at its time and in its place."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path

from pacproof.papers.context.closing import for_all_indices, with_formula
from pacproof.papers.context.facts import Fact, Gap, Role, Step
from pacproof.papers.context.frames import Change, Entry, Frame, Scope, View
from pacproof.papers.context.names import introduced, is_range, shape
from pacproof.papers.context.reading.places import Place, Unit
from pacproof.papers.context.scopes import Context, Paper, Theorem
from pacproof.papers.math.api import conclusion, letters
from pacproof.papers.math.syntax import (
    Bracket,
    Expr,
    Property,
    Quantified,
    Relation,
    Says,
    children,
    implication,
    items,
)
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import MAX_SCOPE

_MOST_LABELLED = 20


@dataclass(frozen=True)
class Source:
    span: Span
    text: str
    is_comment: bool = False
    only_names: bool = False
    widens: bool = False


def _is_any_number(said: Expr, place: Place) -> bool:
    """A theorem's "let x be a real number" is about every such x, whatever the text before it has assumed."""
    return isinstance(said, Says) and said.property is Property.REAL and place.kind == "result"


def _listed_values(said: Expr | None) -> frozenset[Expr]:
    match said and conclusion(said):
        case Relation((_, Bracket(r"\{", values)), (r"\in",)) if not letters(values):
            return frozenset(items(values))
    return frozenset()


def _is_of_each(definition: Expr, general: Expr) -> bool:
    """The i of f(X_i) = ... is any index, and that of c = X_i is a particular one."""
    left = letters(children(definition)[0])
    return isinstance(general, Quantified) and left.issuperset(general.variables)


@dataclass
class Recorder:
    paper: Paper
    place: Place
    time: int = 0
    units: dict[str, Unit] = field(default_factory=dict)  # by the id of the step
    settings: Mapping[str, str] = field(default_factory=dict)  # conventions stated in words
    _settled: int = 0  # when the sentence began, or its latest step was made
    _ids: Counter[str] = field(default_factory=Counter)

    def tick(self) -> int:
        self.time += 1
        return self.time

    def begin_sentence(self) -> None:
        self._settled = self.tick()

    def settle(self, settings: Mapping[str, str]) -> None:
        """A convention that comes after some steps of its section holds for them too, if they had none."""
        self.settings, steps = {**self.settings, **settings}, self.paper.steps
        section = self.place.unit if self.place.kind == "text" else self.place.unit.parent
        for number in range(max(0, len(steps) - MAX_SCOPE), len(steps)):
            unit = self.units[steps[number].id]
            if section in (unit, unit.parent):
                steps[number] = replace(steps[number], settings={**settings, **steps[number].settings})

    def label(self, label: str, entries: Iterable[Entry | None], owner: Theorem | None = None) -> None:
        self.paper.labelled[label] = list(filter(None, entries))[:_MOST_LABELLED]
        if owner := owner or self.place.theorem:
            self.paper.owners[label] = owner

    def lapse(self, since: float = inf) -> None:
        """A paragraph ends, and with it the section that began at that time."""
        place, now = self.place, self.tick()
        while place.sectional and place.sectional[-1].time > since:
            place.passing.append(place.sectional.pop())
        for entry in place.passing:
            entry.doubted = min(entry.doubted, now)
            if entry.fact.role in ("step", "reason") or entry.is_incidental or not entry.fact.letters:
                entry.gone = min(entry.gone, now)
        place.passing, place.is_in_case = [], False

    def leave_event(self) -> None:
        """What was supposed of an outcome ends, and so does what followed. Ranges and definitions stay."""
        place, now = self.place, self.tick()
        if place.on_event is not None:
            for entry in View(place.frame, place.on_event).latest(
                place.frame.entries, len(place.frame.entries)
            ):
                is_supposed = entry.fact.source == place.event_source
                if entry.fact.role != "definition" and (is_supposed or not entry.names):
                    entry.gone = min(entry.gone, now)
        place.on_event = None

    def _change(self, name: str, change: Change, old: list[Entry]) -> None:
        """The letter has its new meaning in all that the sentence assumes, even before this point."""
        is_new = any(entry.time > self._settled for entry in old)
        self.place.frame.change(name, change, self.tick() if is_new else self._settled)

    def scope(self, *nearest: Frame) -> Scope:
        return Scope([*map(View, nearest), *self.place.views], self.time)

    def error(self, error: InputError) -> None:
        self.paper.gaps.append(Gap("error", error.span or Span(str(self.paper.path)), error.message))

    def fact(self, role: Role, formula: Expr, source: Source, steps: tuple[str, ...] = ()) -> Fact:
        heading = self.place.heading if self.place.kind != "text" else ""
        free = letters(formula)
        return Fact(
            role, formula, free, source.span, source.text, steps, heading, is_comment=source.is_comment
        )

    def add(self, fact: Fact, names: tuple[str, ...] = (), frame: Frame | None = None) -> Entry:
        place = self.place
        fact = replace(fact, defines=names[0]) if names and fact.role != "unread" else fact
        entry = Entry(fact, self.tick(), names, assumption=place.assumption, views=place.views)
        (frame or place.frame).add(entry)
        if place.is_digression and place.kind == "text":
            entry.is_incidental = True
            place.sectional.append(entry)
        return entry

    def unread(
        self, free: frozenset[str], source: Source, frame: Frame | None = None, *, is_vague: bool = False
    ) -> None:
        """With no letters it may concern any. It then lasts for a paragraph, unless it was supposed."""
        is_remark = is_vague and frame is None and self.place.kind == "text" and not self.place.is_setting
        scope = self.scope()
        is_remark = is_remark and all(any(scope.about(name, "own", "other", "unread")) for name in free)
        fact = Fact("unread", None, free, source.span, source.text, only_names=source.only_names)
        entry = self.add(fact, frame=frame)
        entry.is_vague = is_vague
        if is_remark and free:  # it introduces no letter, and is forgotten with its section
            entry.is_incidental = True
            self.place.sectional.append(entry)
        if not free and frame is None and (is_vague or self.place.kind == "text"):
            self.place.passing.append(entry)

    def assume(
        self, bare: Expr, formula: Expr, source: Source, *, restates: bool = False, is_general: bool = False
    ) -> Entry:
        """`formula` is `bare` under its conditions.

        A "let" `restates` its letters, unless it goes on about them.
        """
        names = tuple(name for name in introduced(bare) if name in letters(formula))
        if restates and (is_range(bare) or _is_any_number(bare, self.place)):
            for entry in self.recoded(bare):
                entry.gone = self.tick()
            self._restate(names, source)
        if is_general:
            general = for_all_indices(formula, self.scope(), self.place.singled, is_hypothesis=True)
            formula = general if general and set(names) <= letters(general) else formula
        self.place.unit.formulas.append(bare)
        return self.add(self.fact("hypothesis", formula, source), names)

    def recoded(self, said: Expr) -> list[Entry]:
        """What running text has said of its letters, where that lists a value which this list lacks."""
        new, frame = _listed_values(said), self.place.frame
        names = introduced(said) if new and self.place.kind == "text" else ()
        entries = (entry for name in names for entry in View(frame).about(name, "own", 8))
        return [each for each in entries if each.gone > self.time and _listed_values(each.fact.formula) - new]

    def _restate(self, names: tuple[str, ...], source: Source) -> None:
        """What a theorem has said of a letter holds throughout it and its proof, and so does one sentence."""
        scope, place = self.scope(), self.place
        for name in names:
            earlier = list(scope.about(name, "own"))
            is_fresh = any(entry.fact.source == source.text for entry in earlier)
            is_own = place.kind != "text" and any(scope.about(name, "own", "other", local=True))
            is_here = place.kind == "proof" and any(
                entry in earlier for entry in place.frame.by_letter.get((name, "own"), ())[-8:]
            )
            if is_fresh or (is_own and not is_here):
                continue
            self._change(name, "restated", earlier)
            for entry in earlier:
                said = entry.fact.formula
                if isinstance(said, Says) and said.property in (Property.INTEGER, Property.NATURAL):
                    self.add(entry.fact, (name,))

    def release(self, names: list[str], source: Source) -> None:
        """After "let f be a function", f is not the one that the running text has defined."""
        scope = self.scope()
        for name in names:
            old = scope.definitions(name)
            is_own = self.place.kind != "text" and scope.knows(name, local=True)
            if old and not is_own and all(entry.fact.source != source.text for entry in old):
                self._change(name, "redefined", old)

    def define(self, name: str, bare: Expr, formula: Expr, source: Source, *, is_partial: bool) -> Entry:
        """A second definition gives the name a new meaning, unless it `is_partial`: for some cases only."""
        left = shape(bare)
        same = [entry for entry in self.scope().definitions(name) if entry.shape == left]
        if same and not any(entry.fact.formula == formula for entry in same):
            is_one_sentence = is_partial and same[0].fact.source == source.text
            if not is_one_sentence:
                self._change(name, "redefined", same)
        self.place.unit.formulas.append(bare)
        entry = self.add(self.fact("definition", formula, source), (name,))
        entry.shape = left
        if isinstance(bare, Relation) and self._has_a_passing_value(letters(bare.sides[0]) - {name}):
            self.place.passing.append(entry)
        general = for_all_indices(formula, self.scope_before(entry), self.place.singled, is_hypothesis=False)
        entry.general = with_formula(entry.fact, general) if general and _is_of_each(bare, general) else None
        return entry

    def scope_before(self, entry: Entry) -> Scope:
        return Scope(self.place.views, entry.time - 1)

    def claimed(self, fact: Fact) -> Entry:
        """A claim, for later steps to use."""
        place = self.place
        entry = self.add(fact, frame=place.conclusions if place.kind == "result" else None)
        if fact.formula is not None and place.kind != "result":
            general = for_all_indices(fact.formula, self.scope(), place.singled, is_hypothesis=False)
            entry.general = with_formula(fact, general) if general else None
        if place.kind == "text" and not place.is_setting:
            place.sectional.append(entry)
        if place.is_in_case or self._has_a_passing_value(fact.letters):
            place.passing.append(entry)
        return entry

    def _has_a_passing_value(self, free: frozenset[str]) -> bool:
        """What is worked out for an example goes when the example does."""
        recent = self.place.passing[-MAX_SCOPE:] if self.place.kind == "text" else ()
        return any(entry.fact.role == "definition" and entry.fact.defines in free for entry in recent)

    def step(self, step: Step, guards: Frame, label: str = "") -> tuple[Step, Context]:
        place = self.place
        name = label or f"{Path(step.span.file).name}:{step.span.line}"
        self._ids[name] += 1
        step = replace(
            step,
            id=name if self._ids[name] == 1 else f"{name}#{self._ids[name]}",
            is_tentative=step.is_tentative or place.is_absurd,
            is_conclusion=place.kind == "result" and step.kind != "reason",
            heading=place.heading,
            heading_span=place.heading_span,
            settings={**self.settings, **place.conventions.settings},
        )
        nearest = [View(guards)] * bool(guards.entries or guards.changes)
        nearest += [View(place.conclusions)] if place.conclusions else []
        context = Context([*nearest, *place.views], self.tick(), place.theorem, step.is_conclusion)
        if step.is_conclusion and place.theorem:
            place.theorem.concerns |= step.letters
        self._settled = self.tick()
        self.paper.steps.append(step)
        self.paper.contexts[step.id], self.units[step.id] = context, place.unit
        return step, context

    def end_case(self) -> None:
        """The innermost that is marked, or else all.

        What is supposed with no mark may go on, and what is absurd leaves its opposite. Both stay as doubts.
        """
        place = self.place
        marked = [case.start for case in place.cases if case.is_marked]
        start = max(marked, default=place.cases[0].start if place.cases else None)
        supposed = self.supposed_since(start) if start and (place.is_absurd or not marked) else []
        self.close_case(start)
        for fact in (entry.fact for entry in supposed):
            self.unread(fact.letters, Source(fact.span, fact.source), is_vague=True)

    def end_part(self, start: int) -> None:
        """What one part of a theorem supposes may not be meant for the others, nor for the whole proof."""
        concluded = self.place.conclusions.entries if self.place.conclusions else []
        has_concluded = self.place.claimed_at > start or (bool(concluded) and concluded[-1].time > start)
        for entry in self.supposed_since(start) if has_concluded else ():
            if re.search(r"\b(Suppose|Assume)\b", entry.fact.source):
                entry.doubted = min(entry.doubted, self.tick())

    def end_conclusions(self) -> None:
        """What a theorem assumes once it has concluded something is not for the whole proof.

        A mere range for a new letter restricts nothing.
        """
        place = self.place
        concluded = place.conclusions.entries if place.conclusions else []
        if not concluded:
            return
        earlier = View(place.frame, end=concluded[0].time).latest(place.frame.entries, MAX_SCOPE)
        old = frozenset().union(*(entry.fact.letters for entry in (*earlier, concluded[0])))
        for entry in self.supposed_since(concluded[0].time):
            said = entry.fact.formula
            is_member = isinstance(said, Relation) and said.signs == (r"\in",) and bool(entry.names)
            if old.intersection(entry.names if is_member else entry.fact.letters):
                entry.doubted = min(entry.doubted, self.tick())

    def supposed_since(self, start: int) -> list[Entry]:
        entries = View(self.place.frame, start).latest(self.place.frame.entries, MAX_SCOPE)
        return [entry for entry in entries if entry.fact.role == "hypothesis" and entry.gone > self.time]

    def close_case(self, start: int | None, *, also: frozenset[str] = frozenset()) -> None:
        """What was supposed since that time ends, and what followed from it holds only under it.

        So does a definition of one of the letters in `also`.
        """
        place, now = self.place, self.tick()
        place.is_absurd = False
        if start is None:
            return
        place.cases = [case for case in place.cases if case.start < start]
        entries = View(place.frame, start).latest(place.frame.entries, len(place.frame.entries))[::-1]
        conditions, is_whole = list[Expr](), True
        for entry in (entry for entry in entries if entry.gone > now):
            fact = entry.fact
            if fact.role == "hypothesis" or (fact.role == "definition" and fact.defines in also):
                conditions += [fact.formula] if fact.formula else []
                entry.gone = now
            elif fact.role == "unread":
                is_whole &= entry.is_vague
                entry.gone = entry.gone if fact.letters else now
            elif fact.role != "definition" and fact.formula is not None and (conditions or not is_whole):
                entry.gone = now
                if is_whole and entry.doubted > now and len(conditions) <= 10:
                    self.add(with_formula(fact, implication(tuple(conditions), fact.formula)))
