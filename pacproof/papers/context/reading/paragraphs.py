"""Sentences in sequence: the comments among them, the cases of a proof, and what each hands to the next."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from pacproof.papers.context.frames import View
from pacproof.papers.context.names import CONSTANTS, COUNTERS, defines, introduced, subject_of
from pacproof.papers.context.prose import cues
from pacproof.papers.context.prose.conventions import conventions
from pacproof.papers.context.prose.glossary import Glossary
from pacproof.papers.context.prose.interpreter import interpret
from pacproof.papers.context.prose.meaning import ASSUMING, Guard, Meaning, Mood
from pacproof.papers.context.prose.phrases import Formula, Phrase, phrase_of, read
from pacproof.papers.context.prose.sentences import Sentence
from pacproof.papers.context.prose.words.changes import may_revise, widens
from pacproof.papers.context.reading.cautions import note_mentions, note_restriction, varying_constants
from pacproof.papers.context.reading.domains import Domains
from pacproof.papers.context.reading.events import assume_events, leaves_event
from pacproof.papers.context.reading.hints import obey, rewritten
from pacproof.papers.context.reading.places import Case
from pacproof.papers.context.reading.recorder import Recorder, Source
from pacproof.papers.context.reading.revisions import Revisions
from pacproof.papers.context.reading.sentences.displays import read_sentence
from pacproof.papers.context.reading.sentences.guards import Condition, are_exclusive, negation_of, read_guard
from pacproof.papers.context.reading.sentences.statements import Statements
from pacproof.papers.context.reading.theorems import Theorems
from pacproof.papers.context.reading.variants import Variants
from pacproof.papers.context.scopes import Context
from pacproof.papers.math.api import as_definition, letters
from pacproof.papers.math.syntax import Expr, Symbol, items
from pacproof.papers.tex.comments import ABOUT_SCOPE
from pacproof.papers.tex.document import Comment, Math, Part, Word, labels_in, plain_text
from pacproof.papers.tex.tokens import Token, made
from pacproof.runtime.errors import InputError

_LONGEST_SOURCE = 300
_MOST_LABELS = 12
_MOST_CASES = 60
_NOWHERE = Token("", "", 0, 0)
_ASSIGNMENTS = tuple((made(_NOWHERE, arrow), made(_NOWHERE, "=")) for arrow in (r"\gets", r"\leftarrow"))


@dataclass
class Flow:
    """The items of a list go on from the `mood` and the `guards` of the words that lead to it."""

    mood: Mood = "plain"
    guards: list[Guard] = field(default_factory=list)
    last: Meaning | None = None  # of the sentence before
    steps: list[Context] = field(default_factory=list)  # that it claimed
    are_alternatives: bool = False  # not all of the items hold, but one
    opens_item: bool = False  # the next sentence is the first of an item
    labels: list[str] = field(default_factory=list)  # referred to since the last step
    undecided: list[tuple[frozenset[str], Source]] = field(default_factory=list)  # unread, in a theorem


def _own_constants(phrase: Phrase) -> list[Expr]:
    """After "for each edge e", that letter is the author's own."""
    if not any(formula.letters & CONSTANTS for formula in phrase.formulas):
        return []
    named = (phrase.formula(mark).expr for mark in cues.introduced_in_words(phrase.text))
    found = (item for expr in named if expr for item in items(expr))
    return [item for item in found if isinstance(item, Symbol) and item.name in CONSTANTS]


class Paragraphs:
    def __init__(self, recorder: Recorder, theorems: Theorems) -> None:
        self.flow = Flow()
        self._recorder, self._theorems = recorder, theorems
        self._glossary = Glossary(recorder.paper.document, lambda math: read(math, lambda tokens: tokens))
        self._domains, self._revisions, self._variants = Domains(recorder), Revisions(recorder), Variants()
        self._waiting: list[Comment] = []  # for the next display

    def finish(self) -> None:
        for comment in self._waiting:
            self._recorder.error(comment.place.error(f"no display follows this {comment.keyword}"))

    def skim(self, sentence: Sentence) -> None:
        """Only its comments, references and conventions can matter."""
        parts, self.flow.last = sentence.parts, None
        self._comments(parts)
        self._steer(parts, plain_text(parts), cues.wording(parts))

    def read(self, sentence: Sentence) -> None:
        recorder, place, parts, flow = self._recorder, self._recorder.place, sentence.parts, self.flow
        if sentence.starts_paragraph and (place.passing or place.is_in_case):
            recorder.lapse()
        comments = self._comments(parts)
        if sentence.starts_paragraph and place.kind == "text":
            place.singled.clear()
        if sentence.starts_paragraph:
            self._revisions.begin_paragraph()
        if all(isinstance(part, Comment) for part in parts):
            return
        text, words, labels = plain_text(parts), cues.wording(parts), labels_in(parts)
        self._steer(parts, text, words)
        if place.kind == "text" and not (
            any(isinstance(part, Math) for part in parts) or cues.matters(words) or may_revise(words)
        ):
            flow.last, flow.steps, flow.labels = None, [], labels
            note_restriction(parts, words, None, recorder)
            return
        source = Source(parts[0].span, text if len(text) <= _LONGEST_SOURCE else f"{text[:_LONGEST_SOURCE]}…")
        source = replace(source, widens=widens(words))
        phrase = self._phrase(parts)
        nouns = (
            self._glossary.letters_named(phrase.text, source.span) if may_revise(phrase.text) else frozenset()
        )
        cited = {self._theorems.assumptions[label] for label in labels if label in self._theorems.assumptions}
        if may_revise(phrase.text):
            self._revisions.retract(phrase, nouns, cited, labels)
        self._revisions.describe_anew(phrase)
        named = (phrase.formula(mark).expr for mark in cues.singled_out(phrase.text))
        singled = frozenset(name.name for name in named if isinstance(name, Symbol))
        place.singled |= singled
        place.unit.formulas += _own_constants(phrase)
        is_on_event = assume_events(phrase, recorder.scope(), lasts=place.kind == "proof")
        if place.on_event is not None and (is_on_event or leaves_event(words, phrase.formulas)):
            recorder.leave_event()
        note_mentions(parts, phrase, recorder)
        meaning = self._meaning(phrase, words, source)
        note_restriction(parts, words, meaning, recorder)
        if place.kind == "proof":
            self._open_case(meaning, words)
        is_pointwise = is_on_event or (cues.is_by_chance(words) and bool(meaning.guards or meaning.idle))
        if place.kind == "proof" and is_pointwise and place.on_event is None:
            place.on_event, place.event_source = recorder.tick(), source.text
        if any(statement.mood in (*ASSUMING, "claim") for statement in meaning.statements):
            self._doubt_undecided()
        self._domains.end(phrase)
        recorder.begin_sentence()
        statements = Statements(
            recorder,
            source,
            [*labels, *flow.labels],
            cues.is_standing(words),
            cues.extends_arithmetic(words, text),
            singled,
        )
        place.claimed_at = recorder.time if meaning.mood == "claim" else place.claimed_at
        limited = _limited_indices(meaning) - place.singled
        place.singled |= limited
        read_sentence(meaning, statements, comments)
        place.singled -= limited
        if not (place.kind == "proof" and self._excludes(meaning, words, source)):
            self._linger(meaning, source)
        self._revisions.note(phrase, nouns, source)
        if place.kind == "text":
            self._domains.begin(statements)
        if place.cases and cues.ends_absurdly(words):
            recorder.end_case()
        for context in () if statements.contexts else flow.steps:
            context.labels += labels
        flow.undecided += [(free, source) for free in statements.undecided]
        flow.opens_item = False
        flow.last, flow.steps = meaning, statements.contexts
        flow.labels = [] if statements.contexts else statements.labels[:_MOST_LABELS]

    def _doubt_undecided(self) -> None:
        """A theorem's bare remark that comes before a "let" or a "then" is among its hypotheses."""
        for free, source in self.flow.undecided:
            self._recorder.unread(free, source, is_vague=bool(free))
        self.flow.undecided.clear()

    def _steer(self, parts: list[Part], text: str, words: str) -> None:
        recorder, place = self._recorder, self._recorder.place
        self._theorems.note_references(parts, words)
        recorder.paper.varying |= varying_constants(parts, words)
        if settings := conventions(text):
            recorder.settle(settings)
        if place.kind == "result" and cues.turns_round(words):
            recorder.end_part(0)
        elif place.kind == "result" and cues.starts_part(words):
            if place.part:
                recorder.end_part(place.part)
            place.part = recorder.tick()
        place.is_branching |= place.kind == "algorithm" and words.startswith(("if ", "otherwise", "else"))

    def _comments(self, parts: list[Part]) -> dict[Math, list[Comment]]:
        """Obey those about the scope, and say which display each of the others comes before."""
        recorder, found = self._recorder, dict[Math, list[Comment]]()
        for part in [part for part in parts if not isinstance(part, Word)]:
            if isinstance(part, Math) and part.environment:
                found[part], self._waiting = self._waiting, []
            recorder.paper.has_comments |= isinstance(part, Comment) or (
                isinstance(part, Math) and bool(part.comments)
            )
            if isinstance(part, Comment) and part.keyword not in ABOUT_SCOPE:
                self._waiting.append(part)
            elif isinstance(part, Comment):
                try:
                    obey(part, recorder)
                except InputError as error:
                    recorder.error(error)
        return found

    def _phrase(self, parts: list[Part]) -> Phrase:
        """A `read` inside a display must be known before the display is parsed."""
        place = self._recorder.place
        outer = place.conventions
        for comment in (each for part in parts if isinstance(part, Math) for each in part.comments):
            if comment.keyword == "read":
                with suppress(InputError):  # it is reported with the display's other comments
                    obey(comment, self._recorder)
        own, place.conventions = place.conventions, outer
        if place.kind == "algorithm":
            own = replace(own, rewrites=(*_ASSIGNMENTS, *own.rewrites))
        self._variants.note(parts)
        phrase = phrase_of(
            parts, lambda tokens: self._variants.told_apart(rewritten(tokens, own)), place.last_link
        )
        place.last_link = phrase.last or place.last_link
        self._glossary.resolve(phrase, parts[0].span)
        return phrase

    def _meaning(self, phrase: Phrase, words: str, source: Source) -> Meaning:
        flow, guards = self.flow, self.flow.guards
        is_explaining = bool(flow.last and flow.last.idle) and cues.explains_a_remark(words)
        if flow.last and (
            is_explaining or cues.goes_on(words, is_statement=self._recorder.place.kind == "result")
        ):
            if flow.last.mood not in ASSUMING:
                guards = [guard for guard in flow.last.guards if guard.kind != "some"]
            phrase.text = cues.without_link(phrase.text)
        if flow.last:
            _resolve_pronoun(phrase, flow.last)
        meaning = interpret(phrase, flow.mood, guards, flow.last)
        if flow.are_alternatives or cues.offers_alternatives(words):
            meaning.as_alternatives()
        if cues.disowns(words) or (self._recorder.place.kind == "text" and cues.is_hearsay(words)):
            meaning.as_unasserted()
        for guard in [
            *meaning.idle,
            *(guard for statement in meaning.statements for guard in statement.guards),
        ]:
            guard.span, guard.source = guard.span or source.span, guard.source or source.text
        return meaning

    def _open_case(self, meaning: Meaning, words: str) -> None:
        recorder, place = self._recorder, self._recorder.place
        excluded = self._excluded_case(meaning)
        if excluded is not None:
            recorder.close_case(excluded)
        elif cues.starts_case(words):
            self.next_case(words)
        is_marked = excluded is not None or cues.is_absurd(words) or cues.is_for_now(words)
        if cues.is_absurd(words) or any(statement.mood == "suppose" for statement in meaning.statements):
            place.cases.append(Case(recorder.tick(), is_marked))
            del place.cases[1:-_MOST_CASES]
        # No supposition can bear on a claim with no letters, such as the 1 < 1 that ends a case.
        is_closed = any(statement.formula and not statement.letters for statement in meaning.statements)
        place.is_absurd |= cues.is_absurd(words) or bool(
            place.cases and is_closed and cues.ends_absurdly(words)
        )
        guards = [guard for guard in (*meaning.guards, *meaning.idle) if not guard.is_noted]
        bound = {name for guard in guards for binder in guard.bound for name in introduced(binder)}
        for name in bound & place.lingering.keys():  # "For x < 0, ... For x > 0, ..."
            for entry in View(place.frame, place.lingering.pop(name)).about(name, "own", 5):
                entry.gone = min(entry.gone, recorder.tick())
            for guard in guards:
                guard.outlasts_sentence = False

    def next_case(self, words: str) -> None:
        """The words turn to another case or another part of the proof."""
        recorder, last = self._recorder, self.flow.last
        has_marked = any(case.is_marked for case in recorder.place.cases)
        answers_if = words.startswith(("otherwise", "else")) and last and last.only_condition
        if has_marked or not (answers_if or cues.stays_within(words)):
            recorder.end_case()
        if not cues.ends_cases(words):
            recorder.place.cases.append(Case(recorder.tick(), is_marked=True))

    def _excluded_case(self, meaning: Meaning) -> int | None:
        """The start of the case that rules out what the sentence supposes."""
        cases = self._recorder.place.cases
        new = [each for each in meaning.statements if each.mood == "suppose"]
        new += [each for guard in meaning.guards if guard.kind == "if" for each in guard.statements]
        for entry in self._recorder.supposed_since(cases[0].start) if cases and new else ():
            if any(are_exclusive(each.expr, entry.fact.formula) for each in new):
                return max(case.start for case in cases if case.start <= entry.time)
        return None

    def _excludes(self, meaning: Meaning, words: str, source: Source) -> bool:
        """After "If a = 0 there is nothing to prove", a is not 0."""
        recorder, guard = self._recorder, meaning.only_condition
        opposite = negation_of(guard) if guard and guard in meaning.idle and cues.is_trivial(words) else None
        if opposite:
            recorder.assume(opposite, opposite, source)
        return opposite is not None

    def _linger(self, meaning: Meaning, source: Source) -> None:
        """After "for all t > 0, ...", a proof goes on with such a t. After "if ...", it may or may not."""
        recorder, place = self._recorder, self._recorder.place
        if place.kind == "result":
            place.guards += [meaning.guards] * bool(meaning.idle and meaning.guards)
            return
        for guard in dict.fromkeys([*meaning.guards, *meaning.idle]):
            condition = read_guard(guard, recorder.scope())
            stays = self._stays(condition)
            if place.kind == "proof" and guard.kind == "if" and guard in meaning.guards:
                stays |= self.flow.opens_item and condition.is_whole  # the item is that case
                place.cases += [Case(recorder.tick(), is_marked=True)] * stays
                place.is_in_case |= not stays
            for formula in () if guard.is_witnessed else condition.formulas:
                if (
                    (name := defines(formula))
                    and guard.kind == "if"
                    and self._is_naming(name, formula, source)
                ):
                    recorder.define(name, formula, as_definition(formula), source, is_partial=False)
                elif stays and (not name or guard.kind in ("some", "if")):
                    entry = recorder.assume(formula, formula, source)
                    place.lingering.update(dict.fromkeys(condition.variables, entry.time))
                elif place.kind == "proof" or guard.kind != "all" or _opens_a_range(guard, meaning):
                    recorder.unread(letters(formula), source, is_vague=True)
            if place.kind == "proof" and condition.unread is not None:
                recorder.unread(condition.unread, source, is_vague=True)

    def _stays(self, condition: Condition) -> bool:
        kind, scope, guard = self._recorder.place.kind, self._recorder.scope(), condition.guard
        is_new = bool(condition.variables) and not any(
            scope.knows(name, local=True) for name in condition.variables
        )
        return (kind == "proof" and is_new and guard.outlasts_sentence) or (
            kind in ("assumption", "text") and guard.kind == "some"
        )

    def _is_naming(self, name: str, formula: Expr, source: Source) -> bool:
        """In a proof, "if p = Pr[X > t]" names a new p, where "if p = 0" is a case."""
        entries = self._recorder.scope().about(name, "own", "other", "unread", local=True)
        is_new = all(entry.fact.source == source.text for entry in entries)
        return self._recorder.place.kind == "proof" and len(letters(formula)) > 2 and is_new


def _limited_indices(meaning: Meaning) -> frozenset[str]:
    """What is said of a_t is not for all t, if the sentence gives t a range in words that are unread."""
    unread = (each for each in meaning.statements if each.manner == "mentioned" and not each.guards)
    ranged = (introduced(each.expr) for each in unread if each.expr)
    return COUNTERS.intersection(name for names in ranged for name in names)


def _opens_a_range(guard: Guard, meaning: Meaning) -> bool:
    """After "for 0 < t < b, the tail is light", the text may go on about such a t."""
    free = frozenset().union(*(each.letters for each in guard.statements))
    return (
        guard in meaning.idle
        and not guard.is_explicit
        and len(free) > 1
        and free.isdisjoint(COUNTERS - {"t"})
    )


def _resolve_pronoun(phrase: Phrase, before: Meaning) -> None:
    """Put what the sentence before introduced for an opening "it" or "they"."""
    said, subject = next((each.formula for each in before.statements if each.formula), None), before.subject
    if phrase.text.startswith("it ") and before.topic and before.topic.expr:
        said, subject = before.topic, subject_of(before.topic.expr)
    elif before.listed and not phrase.text.startswith("it "):
        said, subject = before.listed, before.listed.expr
    if said and subject and (pronoun := cues.pronoun(phrase.text, subject)):
        phrase.formulas.append(Formula(replace(said.math, environment=""), letters(subject), subject))
        phrase.text = f"T{len(phrase.formulas) - 1}{phrase.text.removeprefix(pronoun)}"
