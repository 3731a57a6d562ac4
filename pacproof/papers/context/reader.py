"""Reading a document from top to bottom: its sections, theorems, proofs and sentences."""

import re
from contextlib import suppress
from dataclasses import replace

from pacproof.papers.context.closing import closed
from pacproof.papers.context.frames import Entry, Frame, Scope, View, doubted
from pacproof.papers.context.guards import read_guard
from pacproof.papers.context.hints import obey, rewritten
from pacproof.papers.context.names import defines, introduced
from pacproof.papers.context.places import Conventions, Place, PlaceKind, Unit
from pacproof.papers.context.prose import cues
from pacproof.papers.context.prose.meaning import Guard, Meaning, Mood, interpret
from pacproof.papers.context.prose.phrases import phrase_of
from pacproof.papers.context.prose.sentences import Sentence, is_display, sentences
from pacproof.papers.context.recorder import Recorder, Source
from pacproof.papers.context.scopes import Context, Paper, Theorem
from pacproof.papers.context.statements import SentenceReader
from pacproof.papers.math.api import as_definition, letters
from pacproof.papers.math.syntax import Expr
from pacproof.papers.tex.comments import ABOUT_SCOPE
from pacproof.papers.tex.document import (
    Block,
    Comment,
    Document,
    Environment,
    Heading,
    Math,
    Part,
    Reference,
    plain_text,
)
from pacproof.papers.tex.tokens import Token, made
from pacproof.runtime.errors import InputError, Span

_LONGEST_SOURCE = 300
_AT = Token("", "", 0, 0)


def read_paper(document: Document, only: set[str] | None = None) -> Paper:
    """With `only`, the steps and gaps are those of these files."""
    reader = _Reader(document)
    reader.blocks(document.body)
    reader.finish()
    paper = reader.paper
    if only is not None:
        paper.steps = [step for step in paper.steps if step.span.file in only]
        paper.gaps = [gap for gap in paper.gaps if gap.span.file in only]
        paper.remarks = [remark for remark in paper.remarks if remark[0].file in only]
    order = {str(path): number for number, path in enumerate(document.files)}
    paper.gaps.sort(key=lambda gap: (order.get(gap.span.file, 0), gap.span.line))
    return paper


def _labels(parts: list[Part]) -> list[str]:
    return [label for part in parts if isinstance(part, Reference) for label in part.labels]


def _is_naming(formula: Expr, scope: Scope, source: Source) -> bool:
    """ "If p = Pr[A], then ..." names p, where "if p = 0" is a case."""
    entries = scope.about(defines(formula) or "", "own", "other", "unread", local=True)
    is_new = all(entry.fact.source == source.text for entry in entries)
    return len(letters(formula)) > 2 and is_new


class _Reader:
    def __init__(self, document: Document) -> None:
        self.paper = Paper(document.path, document, remarks=list(document.remarks))
        self.units = [Unit()]
        self.chapter = self._unit(self.units[0])
        self.top = Frame(is_local=False)
        self.text = Place("text", self.top, [View(self.top)], self._unit(self.chapter))
        self.recorder = Recorder(self.paper, self.text)
        for error in document.errors:
            self.recorder.error(error)
        self.stated: dict[str, tuple[Place, int]] = {}  # theorems by label and by name, with the time of each
        self.assumptions: dict[str, str] = {}  # their headings, by label
        self.unproved: Place | None = None  # the latest theorem, until its proof begins
        self.announced: str = ""  # the label of the theorem whose proof is said to come next
        self.proof_section: tuple[int, Place] | None = None  # its level, and its place
        self.section_start = 0
        self.waiting: list[Comment] = []  # for the next display
        self.lead: tuple[Mood, list[Guard]] = ("plain", [])  # what the items of a list go on from
        self.last: Meaning | None = None
        self.last_steps: list[Context] = []
        self.last_labels: list[str] = []

    def _unit(self, parent: Unit) -> Unit:
        self.units.append(Unit(parent))
        return self.units[-1]

    def finish(self) -> None:
        self._end_proof_section(0)
        for comment in self.waiting:
            self.recorder.error(comment.place.error(f"no display follows this {comment.keyword}"))

    def blocks(self, blocks: list[Block]) -> None:
        for item in cues.with_explanations(sentences(blocks)):
            if isinstance(item, Sentence):
                self._sentence(item)
            elif isinstance(item, Heading):
                self._heading(item)
            elif isinstance(item, Environment):
                self._environment(item)

    def _lapse(self, *, section: bool = False) -> None:
        place, now = self.recorder.place, self.recorder.tick()
        for entry in [*place.passing, *(place.sectional if section else ())]:
            entry.doubted = min(entry.doubted, now)
            if entry.fact.role in ("step", "reason") or not entry.fact.letters:
                entry.gone = min(entry.gone, now)
        place.passing, place.sectional = [], [] if section else place.sectional

    def _heading(self, heading: Heading) -> None:
        recorder, title = self.recorder, plain_text(heading.title)
        self._end_proof_section(heading.level)
        place = recorder.place
        self.last, self.last_labels = None, []
        if place.kind == "proof" and cues.starts_case(title.lower()):
            recorder.close_case(place.case)
        if place is self.text:
            self._lapse(section=heading.level <= 1)
            if heading.level <= 3:
                place.heading, place.heading_span, self.unproved, self.announced = (
                    title,
                    heading.span,
                    None,
                    "",
                )
            if heading.level <= 1:
                self.chapter = self._unit(self.units[0]) if heading.level == 0 else self.chapter
                place.unit, self.section_start = self._unit(self.chapter), recorder.tick()
            is_inner = heading.level > 1
            place.is_setting = cues.is_setting(title) or (is_inner and place.is_setting)
            place.is_digression = cues.is_digression(title) or (is_inner and place.is_digression)
            if cues.is_proof(title) and (target := self._target(heading.title)):
                self.proof_section = (heading.level, self._begin_proof(target, heading.span, title))
                return
        if (any(isinstance(part, Math) for part in heading.title) and place.kind == "proof") or any(
            map(is_display, heading.title)
        ):
            self._sentence(Sentence(heading.title))

    def _end_proof_section(self, level: int) -> None:
        if (
            self.proof_section
            and level <= self.proof_section[0]
            and self.recorder.place is self.proof_section[1]
        ):
            self._end_proof(self.text)
            self.proof_section = None

    def _target(self, title: list[Part]) -> str:
        """The theorem that a title such as "Proof of Lemma 2" names."""
        named = re.findall(r"[A-Z][a-z]+ [A-Z\d][\d.]*\b", plain_text(title))
        return next((name for name in [*_labels(title), *named] if name in self.stated), "")

    def _environment(self, environment: Environment) -> None:
        recorder, outer, lead = self.recorder, self.recorder.place, self.lead
        if environment.kind == "list":
            is_led = self.last is not None and self.last.is_open
            self.lead = (self.last.mood, self.last.guards) if self.last and is_led else ("plain", [])
            self.blocks(environment.body)
        elif environment.kind == "item":
            self._item(environment)
        else:
            self.lead, last = ("plain", []), (self.last, self.last_steps, self.last_labels)
            self.last, self.last_steps, self.last_labels = None, [], []
            if environment.kind == "proof":
                self._proof(environment)
            else:
                self._statement(environment, "remark" if environment.kind == "aside" else environment.kind)
            recorder.place = outer
            self.last, self.last_steps, self.last_labels = (
                last if environment.kind == "aside" else (None, [], [])
            )
        self.lead = lead

    def _item(self, item: Environment) -> None:
        """The items of a proof are cases, and those of a theorem are separate statements."""
        recorder, place = self.recorder, self.recorder.place
        start, case, self.last = recorder.tick(), place.case, None
        if any(isinstance(part, Math) for part in item.title):
            self._sentence(Sentence(item.title))
        self.blocks(item.body)
        frames = [place.frame, *[place.conclusions] * bool(place.conclusions)]
        entries = [
            entry for frame in frames if frame for entry in View(frame, start).latest(frame.entries, 12)
        ]
        for label in item.labels:
            self.paper.labelled[label] = entries
            self.paper.owners.update({label: place.theorem} if place.theorem else {})
            self.assumptions.update({label: place.assumption} if place.assumption else {})
        if place.kind == "proof" and place.case != case:
            recorder.close_case(max(start, place.case or 0))
            place.case = case
        self.last = None

    def _inside(self, kind: PlaceKind, heading: str, span: Span) -> Place:
        outer, frame = self.recorder.place, Frame()
        unit = self._unit(outer.unit)
        return Place(
            kind, frame, [View(frame), *outer.views], unit, outer.conventions, heading, span, outer.theorem
        )

    def _statement(self, environment: Environment, kind: PlaceKind) -> None:
        recorder, outer = self.recorder, self.recorder.place
        is_aside = environment.kind in ("aside", "algorithm")
        place = self._inside(kind, outer.heading if is_aside else environment.heading, environment.span)
        if kind == "assumption":  # it holds from here on
            place.frame, place.views, place.unit = outer.frame, outer.views, outer.unit
            place.assumption = "" if cues.is_convention(environment.name) else environment.heading
            self.assumptions.update(dict.fromkeys(environment.labels, environment.heading))
        elif kind == "result":
            place.theorem, place.conclusions = Theorem(environment.heading, environment.span), Frame()
        start, recorder.place = recorder.tick(), place
        proofs = [
            block for block in environment.body if isinstance(block, Environment) and block.kind == "proof"
        ]
        self.blocks(
            [block for block in environment.body if block not in proofs] if proofs else environment.body
        )
        said = View(place.conclusions or place.frame, start).latest(
            (place.conclusions or place.frame).entries, 40
        )
        if kind == "result":
            self._conclude(place, environment, start)
        for proof in proofs:
            recorder.place = outer if kind == "result" else place
            self._environment(proof)
        recorder.place = outer
        if kind in ("definition", "algorithm"):
            outer.unit.formulas += place.unit.formulas
            said = [self._export(entry, kind) for entry in reversed(said) if entry.fact.letters]
        for entry in reversed(said) if kind == "result" else ():
            recorder.add(closed(entry, {view.frame for view in outer.views})).is_vague = True
        if kind != "remark":
            self.paper.labelled.update(dict.fromkeys(environment.labels, said))
            self.paper.owners.update(
                dict.fromkeys(environment.labels, place.theorem) if place.theorem else {}
            )

    def _export(self, entry: Entry, kind: PlaceKind) -> Entry:
        """A definition outlasts its environment. What that assumed may or may not be meant to."""
        recorder, fact = self.recorder, entry.fact
        is_kept = fact.role == "definition" or (kind == "algorithm" and fact.role == "hypothesis")
        if fact.role == "definition" and any(
            old.shape == entry.shape for old in recorder.scope().definitions(fact.defines)
        ):
            recorder.place.frame.change(fact.defines, "redefined", recorder.tick())
        new = recorder.add(fact if is_kept else doubted(fact), entry.names if is_kept else ())
        new.shape, new.is_vague = entry.shape, True
        return new

    def _conclude(self, place: Place, environment: Environment, start: int) -> None:
        """The proof may assume the conditions that all of a theorem's conclusions share."""
        recorder, frame = self.recorder, Frame()
        every = dict.fromkeys(guard for guards in place.guards for guard in guards)
        binders = [name for guard in every for name in read_guard(guard, recorder.scope()).variables]
        source = Source(environment.span, environment.heading)
        for guard in every:
            condition = read_guard(guard, recorder.scope())
            said = Source(guard.span, guard.source) if guard.span else source
            is_alone = guard.kind == "all" and all(binders.count(name) == 1 for name in condition.variables)
            is_shared = all(guard in guards for guards in place.guards) or (
                is_alone and bool(condition.variables)
            )
            for name in condition.variables if guard.is_explicit and guard.kind == "all" else ():
                frame.change(name, "bound", recorder.tick())
            for formula in condition.formulas:
                fact = recorder.fact("hypothesis", formula, said)
                is_kept = is_shared and guard.kind != "some"
                recorder.add(fact if is_kept else doubted(fact), tuple(introduced(formula)) * is_kept, frame)
            if condition.unread:
                recorder.unread(condition.unread, said, frame)
        place.views = [View(frame), *place.views]
        self.unproved = place
        self.stated.update(dict.fromkeys([*environment.labels, environment.name], (place, recorder.tick())))

    def _proof(self, proof: Environment) -> None:
        outer, target = self.recorder.place, self._target(proof.title)
        is_named = bool(_labels(proof.title)) and cues.is_proof(f"proof {plain_text(proof.title)}")
        target = target or ("" if is_named else self.announced)
        if outer.kind == "proof" and not target and not self.unproved and self.proof_section:
            self.blocks(proof.body)
            return
        if is_named and not target:
            self.unproved = None
        self._begin_proof(target, proof.span, proof.heading)
        self.blocks(proof.body)
        self._end_proof(outer)

    def _begin_proof(self, target: str, span: Span, title: str) -> Place:
        """A deferred proof has the scope of its theorem, after what its own section has said."""
        recorder, outer = self.recorder, self.recorder.place
        theorem, time = self.stated[target] if target else (self.unproved, recorder.time)
        place = self._inside("proof", title, span)
        self.unproved, self.announced = None if theorem is self.unproved else self.unproved, ""
        recorder.place = place
        if theorem is None or theorem.theorem is None:
            if title != "Proof" or outer.kind == "text":
                recorder.unread(frozenset(), Source(span, "the statement of this proof was not found"))
            return place
        own = [view for view in theorem.views if view.frame.is_local]
        nearer = [view for view in outer.views if view.frame.is_local and view not in own]
        shared = [view._replace(end=time) for view in theorem.views if not view.frame.is_local]
        later = (
            [View(self.top, max(time + 1, self.section_start))]
            if target and time < self.section_start
            else []
        )
        shared = [*later, *shared] if later else [view for view in theorem.views if not view.frame.is_local]
        place.views = [View(place.frame), *nearer, *own, *shared]
        place.unit, place.theorem = theorem.unit, theorem.theorem
        place.heading, place.heading_span = theorem.heading, theorem.heading_span
        settings = {**outer.conventions.settings, **theorem.conventions.settings}
        rewrites = max(outer.conventions.rewrites, theorem.conventions.rewrites, key=len)
        place.conventions = Conventions(settings, rewrites)
        theorem.theorem.proofs.append(place.frame)
        return place

    def _end_proof(self, outer: Place) -> None:
        """A theorem may use its proof's steps, but not what the proof supposed of the theorem's letters."""
        recorder, place = self.recorder, self.recorder.place
        self._lapse()
        recorder.close_case(place.case)
        free = frozenset(place.theorem.concerns if place.theorem else ())
        restricting = (
            entry.time
            for entry in place.frame.entries
            if entry.gone > recorder.time and entry.fact.role in ("hypothesis", "definition")
            if not free.isdisjoint(
                entry.names or (entry.fact.letters if entry.fact.role == "hypothesis" else ())
            )
        )
        recorder.close_case(next(restricting, None), also=free)
        recorder.place = outer

    def _sentence(self, sentence: Sentence) -> None:
        recorder, place, parts = self.recorder, self.recorder.place, sentence.parts
        if sentence.starts_paragraph and place.passing:
            self._lapse()
        comments = self._comments(parts)
        if all(isinstance(part, Comment) for part in parts):
            return
        words = plain_text(parts)
        lowered, labels = cues.wording(parts), _labels(parts)
        self._note_references(parts, lowered, labels)
        if settings := cues.conventions(words):
            for each in (place, self.text):
                each.conventions = replace(
                    each.conventions, settings={**settings, **each.conventions.settings}
                )
        if place.kind == "proof" and cues.starts_case(lowered):
            recorder.close_case(place.case)
        place.is_branching |= place.kind == "algorithm" and lowered.startswith(("if ", "otherwise", "else"))
        if (
            place.kind == "text"
            and not any(isinstance(part, Math) for part in parts)
            and not cues.matters(lowered)
        ):
            self.last, self.last_steps, self.last_labels = None, [], labels
            return
        conventions = self._with_own_rewrites(parts)
        if place.kind == "algorithm":
            arrows = [(made(_AT, arrow), made(_AT, "=")) for arrow in (r"\gets", r"\leftarrow")]
            conventions = replace(conventions, rewrites=(*arrows, *conventions.rewrites))
        phrase = phrase_of(parts, lambda tokens: rewritten(tokens, conventions))
        mood, guards = self.lead
        if self.last and cues.goes_on(lowered, is_statement=place.kind == "result"):
            guards = [guard for guard in self.last.guards if guard.kind != "some"]
            phrase.text = cues.without_link(phrase.text)
        meaning = interpret(phrase, mood, guards)
        source = Source(
            parts[0].span, words if len(words) <= _LONGEST_SOURCE else f"{words[:_LONGEST_SOURCE]}…"
        )
        for guard in [
            *meaning.idle,
            *(guard for statement in meaning.statements for guard in statement.guards),
        ]:
            guard.span, guard.source = guard.span or source.span, guard.source or source.text
        if place.kind == "proof":
            self._open_case(meaning, lowered)
        cited = [*labels, *self.last_labels]
        reader = SentenceReader(
            recorder, source.text, source.span, cited, comments, cues.is_standing(lowered)
        )
        reader.read(meaning)
        self._linger(meaning, source)
        if place.kind == "proof" and place.is_absurd and cues.ends_absurdly(lowered):
            recorder.close_case(place.case)
        if not reader.contexts:
            for context in self.last_steps:
                context.labels += labels
        self.last, self.last_steps, self.last_labels = (
            meaning,
            reader.contexts,
            [] if reader.contexts else cited[:12],
        )

    def _comments(self, parts: list[Part]) -> dict[Math, list[Comment]]:
        """Obey those about the scope, and say which display each of the others comes before."""
        found: dict[Math, list[Comment]] = {}
        for part in parts:
            if isinstance(part, Math) and part.environment:
                found[part], self.waiting = self.waiting, []
                self.paper.has_comments |= bool(part.comments)
            elif isinstance(part, Comment):
                self.paper.has_comments = True
                if part.keyword not in ABOUT_SCOPE:
                    self.waiting.append(part)
                    continue
                try:
                    obey(part, self.recorder)
                except InputError as error:
                    self.recorder.error(error)
        return found

    def _with_own_rewrites(self, parts: list[Part]) -> Conventions:
        """A `read` inside a display must be known before the display is parsed."""
        place = self.recorder.place
        outer = place.conventions
        for comment in (each for part in parts if isinstance(part, Math) for each in part.comments):
            if comment.keyword == "read":
                with suppress(InputError):  # it is reported with the display's other comments
                    obey(comment, self.recorder)
        own, place.conventions = place.conventions, outer
        return own

    def _note_references(self, parts: list[Part], lowered: str, labels: list[str]) -> None:
        place = self.recorder.place
        if place.theorem:
            place.theorem.cites.update(labels)
            named = [self.assumptions[label] for label in labels if label in self.assumptions]
            if place.kind == "result" or place.theorem.assumptions:
                place.theorem.assumptions.update(named)
            if len(named) > 1 and cues.names_range(lowered):
                every = list(dict.fromkeys(self.assumptions.values()))
                place.theorem.assumptions.update(every[every.index(named[0]) : every.index(named[-1])])
        is_restated = len(parts) <= 2 and isinstance(parts[0], Reference) and not parts[0].text
        if (place.kind == "text" or self.proof_section) and (is_restated or cues.announces_proof(lowered)):
            self.announced = next((label for label in reversed(labels) if label in self.stated), "")

    def _open_case(self, meaning: Meaning, lowered: str) -> None:
        place = self.recorder.place
        if any(statement.mood == "suppose" for statement in meaning.statements) or cues.is_absurd(lowered):
            place.case = place.case or self.recorder.tick()
        place.is_absurd |= cues.is_absurd(lowered)

    def _linger(self, meaning: Meaning, source: Source) -> None:
        """After "for all t > 0, ...", a proof goes on with such a t. After "if ...", it may or may not."""
        recorder, place = self.recorder, self.recorder.place
        if place.kind == "result":
            place.guards += [meaning.guards] * bool(meaning.idle and meaning.guards)
            return
        for guard in dict.fromkeys([*meaning.guards, *meaning.idle]):
            condition = read_guard(guard, recorder.scope())
            is_free = not any(recorder.scope().knows(name, local=True) for name in condition.variables)
            for formula in condition.formulas if not guard.is_witnessed else ():
                name = defines(formula) if guard.kind == "if" and place.kind == "proof" else None
                if name and _is_naming(formula, recorder.scope(), source):
                    recorder.define(name, formula, as_definition(formula), source, is_partial=False)
                elif (
                    place.kind == "proof"
                    and guard.kind in ("all", "some")
                    and condition.variables
                    and is_free
                ) or (guard.kind == "some" and place.kind == "assumption"):
                    recorder.assume(formula, formula, source)
                elif place.kind == "proof" or guard.kind != "all":
                    recorder.unread(letters(formula), source, is_vague=True)
            if place.kind == "proof" and condition.unread is not None:
                recorder.unread(condition.unread, source, is_vague=True)
