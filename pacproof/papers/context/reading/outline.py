"""Chapters and sections, and how much of what one says is still meant in the next."""

from dataclasses import replace
from math import inf

from pacproof.papers.context.frames import Entry, Frame, View, doubted
from pacproof.papers.context.names import is_range, is_word
from pacproof.papers.context.prose import cues
from pacproof.papers.context.reading.places import Place, Unit
from pacproof.papers.context.reading.recorder import Recorder
from pacproof.papers.math.syntax import Says
from pacproof.papers.tex.document import Heading, labels_in, plain_text


def _lent() -> Frame:
    return Frame(is_local=False, is_distant=True, is_lent=True)


class Outline:
    """Each chapter has letters of its own.

    What it defines for good goes to `book`, which all later ones see.
    """

    def __init__(self) -> None:
        self.book, self.chapter = Frame(is_local=False, is_distant=True), Frame(is_local=False)
        self.lent = _lent()
        self.section_start = 0
        self._starts = [0.0, 0.0, inf, inf]  # when the chapter, the section and so on began
        self._aside: tuple[int, int] | None = None  # the level of a digression or a case, and when it began
        self._whole = Unit()
        self._unit = self._whole.inner()
        self._chapters: dict[str, tuple[Frame, Unit]] = {}  # by the labels of their headings
        self._has_chapters = False
        self.text = Place("text", self.chapter, self._views(), self._unit.inner())

    def enter(self, heading: Heading, recorder: Recorder) -> None:
        text, title = self.text, plain_text(heading.title)
        level = min(heading.level, len(self._starts))
        if self._aside and heading.level <= self._aside[0]:
            recorder.lapse(self._aside[1])
            self._aside, text.is_digression, text.is_a_case = None, False, False
        if not self._aside and (cues.is_digression(title) or cues.is_a_case(title)):
            self._aside, text.is_a_case = (heading.level, recorder.tick()), cues.is_a_case(title)
        text.headed_at = recorder.time
        recorder.lapse(self._starts[level] if level < len(self._starts) else inf)
        self._starts[level:] = [recorder.tick(), recorder.time if level == 0 else inf, inf, inf][
            : len(self._starts) - level
        ]
        if heading.level == 0:
            self._begin_chapter(recorder)
        if heading.level <= 1:
            text.unit, self.section_start = self._unit.inner(), recorder.tick()
        if heading.level <= 3:
            text.heading, text.heading_span = title, heading.span
        is_inner = heading.level > 1
        text.is_setting = cues.is_setting(title) or (is_inner and text.is_setting)
        text.is_digression = cues.is_digression(title) or (is_inner and text.is_digression)
        if heading.level <= 1:
            text.unit.is_digression = text.is_digression
        for label in labels_in(heading.title):
            if label in self._chapters:
                self.continues(*self._chapters[label])
        self._chapters.update(dict.fromkeys(heading.labels, (self.chapter, self._unit)))

    def continues(self, chapter: Frame, unit: Unit) -> None:
        """An appendix goes on in the notation of the chapter that it completes."""
        if chapter is not self.chapter:
            self.text.views = self._views(chapter)
            self._unit.kin = unit

    @property
    def home(self) -> tuple[Frame, Unit]:
        return self.chapter, self._unit

    def _begin_chapter(self, recorder: Recorder) -> None:
        now = recorder.tick()
        for entry in self.chapter.entries:
            if entry.gone > now and (kept := self._lasting(entry, now)):
                self.book.add(kept)
        self.chapter, self._unit, self._has_chapters = Frame(is_local=False), self._whole.inner(), True
        self.lent = _lent()
        self.text.frame, self.text.views = self.chapter, self._views()

    def _views(self, *continued: Frame) -> list[View]:
        return list(map(View, (self.chapter, *continued, self.lent, self.book)))

    def _lasting(self, entry: Entry, now: int) -> Entry | None:
        """Results, ranges, and definitions of names that are no plain letters. Others may or may not last."""
        fact = entry.fact
        if fact.is_comment or entry.is_lasting or not self._has_chapters:
            return entry
        if fact.formula is None or entry.doubted <= now or not entry.names:
            return None
        is_kind = (isinstance(fact.formula, Says) or is_range(fact.formula)) and fact.letters <= set(
            entry.names
        )
        if (fact.role == "definition" and is_word(fact.defines)) or (fact.role == "hypothesis" and is_kind):
            return entry
        return replace(entry, fact=doubted(fact), general=None, names=())
