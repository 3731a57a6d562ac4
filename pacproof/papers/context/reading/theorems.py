"""Theorems and their kin: what each keeps to itself, what it hands on, and which proof is whose."""

import re
from dataclasses import dataclass
from itertools import chain

from pacproof.papers.context.closing import closed
from pacproof.papers.context.frames import Entry, Frame, View, doubted
from pacproof.papers.context.names import CONSTANTS, introduced, is_word
from pacproof.papers.context.prose import cues
from pacproof.papers.context.reading.outline import Outline
from pacproof.papers.context.reading.places import Conventions, Place, PlaceKind, Unit
from pacproof.papers.context.reading.recorder import Recorder, Source
from pacproof.papers.context.reading.sentences.guards import read_guard
from pacproof.papers.context.scopes import Theorem
from pacproof.papers.math.syntax import Quantified
from pacproof.papers.tex.document import Environment, Part, Reference, labels_in, plain_text
from pacproof.runtime.errors import Span

_PLACES: dict[str, PlaceKind] = {"result": "result", "assumption": "assumption", "definition": "definition"}
_PLACES |= {"algorithm": "algorithm", "exercise": "result"}
_MOST_EXPORTED = 40


@dataclass(frozen=True)
class _Stated:
    place: Place
    time: int
    home: tuple[Frame, Unit]  # its chapter


class Theorems:
    def __init__(self, recorder: Recorder, outline: Outline) -> None:
        self.latest: _Stated | None = None  # until its proof begins
        self.assumptions: dict[str, str] = {}  # their headings, by label
        self._recorder, self._outline = recorder, outline
        self._stated: dict[str, _Stated] = {}  # by label and by name
        self._last: _Stated | None = None
        self._announced: _Stated | None = None  # the one whose proof is said to come next

    @property
    def is_waiting(self) -> bool:
        """Whether the next proof is that of a theorem."""
        return bool(self.latest or self._announced)

    def forget_latest(self) -> None:
        self.latest = self._announced = None

    def named_in(self, title: list[Part]) -> _Stated | None:
        """The theorem that a title such as "Proof of Lemma 2" names."""
        names = [*labels_in(title), *re.findall(r"[A-Z][a-z]+ [A-Z\d][\d.]*\b", plain_text(title))]
        return next((self._stated[name] for name in names if name in self._stated), None)

    def target_of(self, proof: Environment) -> _Stated | None:
        if labels_in(proof.title) and cues.is_proof(f"proof {plain_text(proof.title)}"):
            self.forget_latest()
        return self.named_in(proof.title) or self._announced

    def note_references(self, parts: list[Part], words: str) -> None:
        """A theorem that names some assumptions has those alone."""
        place, labels = self._recorder.place, labels_in(parts)
        if theorem := place.theorem:
            theorem.cites.update(labels)
            named = [self.assumptions[label] for label in labels if label in self.assumptions]
            if place.kind == "result" or theorem.assumptions:
                theorem.assumptions.update(named)
            if len(named) > 1 and place.kind == "result" and cues.names_range(words):
                every = list(dict.fromkeys(self.assumptions.values()))
                theorem.assumptions.update(every[every.index(named[0]) : every.index(named[-1])])
        if place.kind in ("result", "proof") and (borrowed := cues.borrows(words)):
            self._borrow(parts, has_hypotheses=borrowed == "hypotheses" and place.kind == "result")
        is_restated = len(parts) <= 2 and isinstance(parts[0], Reference) and not parts[0].text
        if (is_restated and place.kind == "text") or cues.announces_proof(words):
            self._announced = next(
                (self._stated[each] for each in labels[::-1] if each in self._stated), None
            )

    def _borrow(self, parts: list[Part], *, has_hypotheses: bool) -> None:
        """ "Under the assumptions of Lemma 2" has that lemma's, and "in its notation" has its definitions."""
        recorder, labels = self._recorder, labels_in(parts)
        other = self.named_in(parts) or (None if labels else self._last)
        source = Source(parts[0].span, plain_text(parts))
        if other is None or other.place.theorem is None:
            if has_hypotheses and not self.assumptions.keys() & labels:
                recorder.unread(frozenset(), source, is_vague=True)
            return
        frames = [view.frame for view in other.place.views[:2]][::-1]
        frames += [] if has_hypotheses else other.place.theorem.proofs
        for entry in [entry for frame in frames for entry in frame.entries[:_MOST_EXPORTED]]:
            fact = entry.fact
            is_new = fact.role == "definition" and not recorder.scope().knows(fact.defines, local=True)
            if is_new or (has_hypotheses and fact.role in ("hypothesis", "unread")):
                copy = recorder.add(fact, entry.names)
                copy.shape, copy.is_vague = entry.shape, entry.is_vague

    def _inside(self, kind: PlaceKind, heading: str, span: Span) -> Place:
        outer, frame = self._recorder.place, Frame()
        views = [View(frame), *outer.views]
        place = Place(kind, frame, views, outer.unit.inner(), outer.conventions, heading, span, outer.theorem)
        self._recorder.place = place
        return place

    def begin(self, environment: Environment) -> Place:
        outer = self._recorder.place
        heading = outer.heading if environment.kind in ("aside", "algorithm") else environment.heading
        place = self._inside(_PLACES.get(environment.kind, "remark"), heading, environment.span)
        if place.kind == "assumption":  # it holds from here on
            place.frame, place.views, place.unit = outer.frame, outer.views, outer.unit
            place.assumption = "" if cues.is_convention(environment.name) else heading
            self.assumptions.update(dict.fromkeys(environment.labels, heading) if place.assumption else {})
        elif place.kind == "result":
            place.theorem = Theorem(heading, environment.span, frozenset(environment.labels), outer.theorem)
            place.conclusions = Frame()
            self._announced = None
        return place

    def state(self, place: Place, environment: Environment) -> None:
        """The proof may assume the conditions that all of a theorem's conclusions share."""
        if place.kind != "result":
            return
        recorder, frame = self._recorder, Frame()
        recorder.end_conclusions()
        conditions = [read_guard(guard, recorder.scope()) for guard in dict.fromkeys(chain(*place.guards))]
        binders = [name for condition in conditions for name in condition.variables]
        for condition in conditions:
            guard = condition.guard
            source = Source(guard.span or environment.span, guard.source)
            is_alone = bool(condition.variables) and all(
                binders.count(name) == 1 for name in condition.variables
            )
            is_kept = guard.kind != "some" and (is_alone or all(guard in guards for guards in place.guards))
            for name in condition.variables if guard.is_explicit and guard.kind == "all" else ():
                frame.change(name, "bound", recorder.tick())
            for formula in condition.formulas:
                fact = recorder.fact("hypothesis", formula, source)
                recorder.add(fact if is_kept else doubted(fact), tuple(introduced(formula)) * is_kept, frame)
            if condition.unread or (condition.unread is not None and guard.kind == "if"):
                recorder.unread(condition.unread or frozenset(), source, frame)
        place.views = [View(frame), *place.views]
        self.latest = self._last = _Stated(place, recorder.tick(), self._outline.home)
        self._stated.update(dict.fromkeys([*environment.labels, environment.name], self.latest))

    def export(self, place: Place, environment: Environment, start: int) -> None:
        """Hand on what outlasts the environment, to the place around it and to its labels."""
        if environment.kind == "exercise":  # its solution may well disprove it
            return
        recorder, frame = self._recorder, place.conclusions or place.frame
        said = View(frame, start).latest(frame.entries, _MOST_EXPORTED)[::-1]
        if place.kind in ("definition", "algorithm"):
            recorder.place.unit.formulas += place.unit.formulas
            said = [self._defined(entry, place) for entry in said if entry.fact.letters]
        for entry in said if place.kind == "result" else ():
            result = recorder.add(closed(entry, {view.frame for view in recorder.place.views}))
            recorder.paper.results.update({result: place.theorem} if place.theorem else {})
            result.is_vague, result.is_lasting = (
                True,
                result.fact.formula is not None and not result.fact.letters,
            )
        own = View(place.frame).latest(place.frame.entries, _MOST_EXPORTED) if place.kind == "result" else []
        for entry in reversed(own):
            if entry.fact.role == "definition":
                self._lend(entry, place)
        for label in environment.labels if place.kind != "remark" else ():
            recorder.label(label, said[::-1], place.theorem)

    def _lend(self, entry: Entry, place: Place) -> None:
        """Later results go on using a function or a sequence that one defines, unless they have their own.

        One with a name such as kl, and no other letters, means the same everywhere.
        """
        recorder, fact, lent = self._recorder, entry.fact, self._outline.lent
        if is_word(fact.defines) and fact.letters - CONSTANTS == {fact.defines}:
            self._defined(entry, place).is_lasting = True
        elif isinstance(fact.formula, Quantified) and not recorder.scope().knows(fact.defines):
            if any(old.shape == entry.shape for old in View(lent).about(fact.defines, "own", 8)):
                lent.change(fact.defines, "redefined", recorder.tick())
            recorder.add(fact, entry.names, lent).shape = entry.shape

    def _defined(self, entry: Entry, place: Place) -> Entry:
        """A definition outlasts its environment. What that assumed may or may not be meant to."""
        recorder, fact = self._recorder, entry.fact
        is_definition = fact.role == "definition"
        is_kept = is_definition or (place.kind == "algorithm" and fact.role == "hypothesis")
        if is_definition and any(
            old.shape == entry.shape for old in recorder.scope().definitions(fact.defines)
        ):
            recorder.place.frame.change(fact.defines, "redefined", recorder.tick())
        new = recorder.add(fact if is_kept else doubted(fact), entry.names if is_kept else ())
        new.shape, new.is_vague, new.is_lasting = (
            entry.shape,
            True,
            is_definition and place.kind == "definition",
        )
        return new

    def begin_proof(self, target: _Stated | None, span: Span, title: str) -> Place:
        """A deferred proof has the scope of its theorem, after what its own section has said."""
        recorder, outer, stated = self._recorder, self._recorder.place, target or self.latest
        place = self._inside("proof", title, span)
        self.latest, self._announced = None if stated is self.latest else self.latest, None
        if stated is None or stated.place.theorem is None:
            if title != "Proof":
                recorder.unread(frozenset(), Source(span, "the statement of this proof was not found"))
            return place
        theorem, outline = stated.place, self._outline
        own = [view for view in theorem.views if view.frame.is_local]
        nearer = [view for view in outer.views if view.frame.is_local and view not in own]
        own = [view if view in outer.views else view._replace(end=min(view.end, stated.time)) for view in own]
        shared = [view for view in theorem.views if not view.frame.is_local]
        if stated.time < outline.section_start:
            outline.continues(*stated.home)
            earlier = [view._replace(end=min(view.end, stated.time)) for view in shared]
            shared = [View(outline.chapter, outline.section_start), *earlier]
        place.views = [View(place.frame), *nearer, *own, *shared]
        place.unit, place.theorem = theorem.unit, theorem.theorem
        place.heading, place.heading_span = theorem.heading, theorem.heading_span
        rewrites = max(outer.conventions.rewrites, theorem.conventions.rewrites, key=len)
        place.conventions = Conventions(
            {**outer.conventions.settings, **theorem.conventions.settings}, rewrites
        )
        stated.place.theorem.proofs.append(place.frame)
        return place

    def end_proof(self, outer: Place) -> None:
        """A theorem may use its proof's steps, but not what the proof supposed of the theorem's letters."""
        recorder, place = self._recorder, self._recorder.place
        recorder.lapse()
        recorder.close_case(place.cases[0].start if place.cases else None)
        free = frozenset(place.theorem.concerns if place.theorem else ())
        standing = (entry for entry in place.frame.entries if entry.gone > recorder.time)
        recorder.close_case(
            next((entry.time for entry in standing if _restricts(entry, free)), None), also=free
        )
        recorder.place = outer


def _restricts(entry: Entry, free: frozenset[str]) -> bool:
    role = entry.fact.role
    return role in ("hypothesis", "definition") and not free.isdisjoint(entry.names or entry.fact.letters)
