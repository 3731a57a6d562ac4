"""Sentences that take back or loosen what was said before, though the grammar cannot read them."""

import re
from collections.abc import Set

from pacproof.papers.context.facts import Fact
from pacproof.papers.context.frames import Entry
from pacproof.papers.context.names import introduced, is_declaration, is_name, is_typing, subject_of
from pacproof.papers.context.prose.phrases import Formula, Phrase
from pacproof.papers.context.prose.words import changes
from pacproof.papers.context.reading.recorder import Recorder, Source
from pacproof.papers.math.api import conclusion, head, is_statement, latex, letters
from pacproof.papers.math.syntax import Expr, Number, Property, Relation, Says, Sub, Symbol, items
from pacproof.runtime.limits import MAX_SCOPE

_KINDS = {
    Property[name] for name in ("REAL", "INTEGER", "VECTOR", "MATRIX", "SET", "EVENT", "FUNCTION", "RANDOM")
}


class Revisions:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._recent: list[list[Formula]] = []  # of the paragraph's sentences that had any
        self._has_stopped = False  # the sentence before told of a stopping rule

    def begin_paragraph(self) -> None:
        self._recent, self._has_stopped = [], False

    def retract(self, phrase: Phrase, nouns: Set[str], assumptions: Set[str], labels: list[str]) -> None:
        """`nouns` are the letters that its nouns stand for, and `assumptions` the headings that it cites."""
        text, terms = phrase.text, [each.expr for each in phrase.formulas if each.expr]
        named = [name for term in terms for item in items(term) if (name := head(item))]
        if changes.RETRACTING.search(text):
            said = {
                name for term in filter(is_statement, terms) for name in introduced(term) or letters(term)
            }
            if assumptions:
                self._withdraw([entry for entry in self._visible() if entry.assumption in assumptions])
            elif "R" not in text.split() or self._recorder.place.kind == "text":
                self._loosen(said or {*named} or nouns, text)
        elif changes.RENAMING.search(text):
            self._forget({*named} or nouns)
        elif changes.CHANGING.search(text) and changes.LASTING.search(text):
            self._forget({*named[:1]} or nouns)
        if changes.REPLACING.search(text) and self._recorder.place.kind == "text":
            cited = (self._recorder.paper.labelled.get(label, ()) for label in labels[:1])
            self._withdraw([entry for entries in cited for entry in entries])
            self._withdraw([entry for entry in self._visible() if entry.assumption in assumptions])

    def describe_anew(self, phrase: Phrase) -> None:
        """Under a new heading, "let x be the ..." in other words than before is about another x."""
        place, found = self._recorder.place, changes.DESCRIBING.search(phrase.text)
        name = phrase.formula(found[1]).expr if found and place.kind == "text" else None
        if not (found and isinstance(name, Symbol)):
            return
        words = changes.telling_words(found[2])
        old = [entry for entry in self._visible() if name.name in entry.names]
        if not words or any(each.time > place.headed_at for each in old):
            return
        before = set[str]().union(*(changes.telling_words(each.fact.source) for each in old))
        is_defined = any(each.fact.role == "definition" for each in old)
        if before and (
            words.isdisjoint(before) or (is_defined and words > words & before and " of " in found[2])
        ):
            self._withdraw(old)

    def _forget(self, free: Set[str]) -> None:
        self._withdraw([entry for entry in self._visible() if _is_about(entry.fact, free)])

    def _loosen(self, free: Set[str], text: str) -> None:
        """With no letter to go by, only kinds are left, and signs if it does not speak of them."""
        keeps_signs = not (free or changes.OF_SIGNS.search(text))
        assumed = [entry for entry in self._visible() if entry.fact.role == "hypothesis"]
        about = [entry for entry in assumed if not free or _is_about(entry.fact, free)]
        self._withdraw([each for each in about if not _is_a_kind(each.fact, with_signs=keeps_signs)])

    def _visible(self) -> list[Entry]:
        views = [view for view in self._recorder.scope().views if not view.frame.is_distant]
        entries = (entry for view in views for entry in view.latest(view.frame.entries, 2 * MAX_SCOPE))
        return [entry for entry in entries if entry.fact.formula is not None and not entry.fact.is_comment]

    def _withdraw(self, entries: list[Entry]) -> None:
        """What may have been drawn from them goes too."""
        if not entries:
            return
        free, now = frozenset().union(*(entry.fact.letters for entry in entries)), self._recorder.tick()
        claimed = (entry for entry in self._visible() if entry.fact.role in ("step", "reason", "result"))
        for entry in [*entries, *(each for each in claimed if each.fact.letters & free)]:
            self._recorder.place.frame.retracted.setdefault(entry, now)

    def note(self, phrase: Phrase, nouns: Set[str], source: Source) -> None:
        """After the sentence has been read."""
        before = frozenset().union(*(each.letters for sentence in self._recent[-2:] for each in sentence))
        if source.widens and (before or nouns) and "$" not in source.text:
            self._recorder.unread(before | nouns, source, is_vague=True)
        if (found := changes.NOT_WHOLE.search(phrase.text)) and not (phrase.formulas and "real" in found[0]):
            named = _subjects(phrase.marks(phrase.text[: found.start()])[-1:])
            free = {head(each) for each in named} or nouns or before
            whole = (entry for entry in self._visible() if _says_whole(entry.fact))
            self._withdraw([entry for entry in whole if entry.fact.letters & free])
        # This is a use of the letter, and no fact: a proof must allow for it, and a counterexample need not.
        self._recorder.place.unit.formulas += [
            Says(Property.RANDOM, each) for each in self._dependent(phrase)
        ]
        self._has_stopped = not phrase.formulas and changes.STOPPING.search(phrase.text) is not None
        self._recent += [phrase.formulas] * bool(phrase.formulas)

    def _dependent(self, phrase: Phrase) -> list[Expr]:
        """The things that its words make from the data."""
        text, found = phrase.text, _subjects(phrase.formulas[:1] if self._has_stopped else [])
        for words in changes.DEPENDING.finditer(text) if changes.may_revise(text) else ():
            named = re.match(r"(?: [a-z]+)? [TS]\d+", text[words.end() :]) if " on " not in words[0] else None
            earlier = _subjects(phrase.marks(text[: words.start()])[-1:])
            if named and not earlier:
                found += _subjects(phrase.marks(named[0]))
            elif not earlier and self._recent and re.match(r"(?:it|they|this|these|both|each) ", text):
                found += _subjects(self._recent[-1])
            found += earlier
        return found


def _subjects(formulas: list[Formula]) -> list[Expr]:
    said = (each.expr for each in formulas if each.expr)
    subjects = (subject_of(expr) for expr in said if not is_statement(expr) or is_declaration(expr))
    return [item for each in subjects if each for item in items(each) if isinstance(item, Symbol | Sub)]


def _is_about(fact: Fact, free: Set[str]) -> bool:
    return fact.defines in free if fact.role == "definition" else not fact.letters.isdisjoint(free)


def _says_whole(fact: Fact) -> bool:
    return isinstance(fact.formula, Says) and fact.formula.property is Property.INTEGER


def _is_a_kind(fact: Fact, *, with_signs: bool) -> bool:
    said = conclusion(fact.formula) if fact.formula else None
    match said:
        case Says(kind):
            return kind in _KINDS or (with_signs and kind in (Property.POSITIVE, Property.NONNEGATIVE))
        case Relation((_, space), (r"\in",)):
            return re.fullmatch(r"\\mathbb\{R\}(\^.*)?", latex(space)) is not None
        case Relation((name, Number()), (">" | r"\ge",)):
            return with_signs and all(map(is_name, items(name)))
    return said is not None and is_typing(said) and not isinstance(said, Relation)
