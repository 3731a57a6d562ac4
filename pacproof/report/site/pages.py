"""A study as the site's files, by name. They all go in one folder."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pacproof.language.document import Definition, Prose, Statement
from pacproof.language.quantities import QUANTITIES
from pacproof.logic.term import Term, var
from pacproof.logic.traversal import subterms
from pacproof.report.site import charts, mathml, pictures, slack
from pacproof.report.site.graph import draw_map
from pacproof.report.site.svg import TOPICS, Figure
from pacproof.report.statuses import LEGEND, status_of
from pacproof.teaching import lemmas
from pacproof.teaching.exercises import Exercise
from pacproof.teaching.outline import Chapter, Entry
from pacproof.teaching.slack import chains
from pacproof.teaching.study import Study
from pacproof.typeset import math

STATIC_FILES = ("style.css", "report.js")
# Limits that keep every page small, and so the whole site linear in the statements.
_PAGE_ENTRIES, _MAP_BORROWED, _NEAREST = 60, 30, 16
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(eq=False)
class Part:
    """A chapter, or as much of a long one as fits a page."""

    title: str
    chapter: Chapter
    items: list[Entry | Prose]

    @property
    def entries(self) -> list[Entry]:
        return [item for item in self.items if isinstance(item, Entry)]


def render(study: Study, title: str, exercises: Sequence[Exercise] = ()) -> dict[str, str]:
    pages = {name: _CONTROL.sub("�", page) for name, page in _Site(study, title, exercises).pages()}
    static = files(__package__) / "static"
    return {name: (static / name).read_text(encoding="utf-8") for name in STATIC_FILES} | pages


class _Site:
    def __init__(self, study: Study, title: str, exercises: Sequence[Exercise]) -> None:
        self._study, self._exercises, self._entries = study, exercises, study.entries
        self._parts = [part for chapter in study.chapters for part in _parts(chapter)]
        self._taken: Counter[str] = Counter()
        self._addresses: dict[Entry | Part, str] = {e: self._name("result", e.name) for e in self._entries}
        for part in self._parts:
            self._addresses[part] = self._name("read", Path(part.chapter.file).stem or part.title)
        self._figures = {
            e: list(pictures.figures(e.result)) if e.result is not None else [] for e in self._entries
        }
        self._slips = [
            e for e in self._entries if e.kind != "check" and e.result is not None and e.result.expected
        ]
        self._gallery = self._by_topic()
        extras = {"Slips": self._slips, "Pictures": self._gallery, "Exercises": exercises}
        self._extras = [name for name, content in extras.items() if content]
        self._templates = _environment()
        self._templates.globals.update(site_title=title, extras=self._extras, address=self._address)

    def _name(self, prefix: str, words: str) -> str:
        """Safe on any file system, whatever the words hold."""
        stem = f"{prefix}-{re.sub('[^a-z0-9]+', '-', words.lower())[:60].strip('-') or 'x'}"
        self._taken[stem] += 1
        return f"{stem}.html" if self._taken[stem] == 1 else f"{stem}_{self._taken[stem]}.html"

    def _address(self, page: Entry | Part) -> str:
        return self._addresses[page]

    def _page(self, template: str, **values: Any) -> str:
        return self._templates.get_template(template).render(values)

    def pages(self) -> Iterator[tuple[str, str]]:
        yield "results.js", f"const RESULTS = {json.dumps(self._index())};\n"
        for part in self._parts:
            yield self._address(part), self._page("reading.html", part=part)
            entries = part.entries
            for before, entry, after in zip([None, *entries], entries, [*entries[1:], None], strict=False):
                yield self._address(entry), self._entry_page(entry, part, before, after)
        for name in self._extras:
            values = {"slips": self._slips, "gallery": self._gallery, "exercises": self._exercises}
            yield f"{name.lower()}.html", self._page(f"{name.lower()}.html", **values)
        yield "index.html", self._front_page()

    def _front_page(self) -> str:
        checked = [entry for entry in self._entries if entry.result is not None]
        return self._page(
            "index.html",
            parts=self._parts,
            tally=Counter(map(status_of, checked)).most_common(),
            troubles=[entry for entry in checked if not entry.result],
            maps=[(part, drawing) for part in self._parts if (drawing := self._part_map(part))],
        )

    def _part_map(self, part: Part) -> Markup | None:
        own = dict.fromkeys(entry for entry in part.entries if entry.kind != "check")
        borrowed = dict.fromkeys(need for entry in own for need in entry.needs if need not in own)
        return draw_map([*islice(borrowed, _MAP_BORROWED), *own], self._address) if own else None

    def _entry_page(self, entry: Entry, part: Part, before: Entry | None, after: Entry | None) -> str:
        nearest = list(islice(entry.foundations(), _NEAREST + 1))
        return self._page(
            "entry.html",
            entry=entry,
            part=part,
            before=before,
            after=after,
            map=nearest and draw_map([*reversed(nearest[:_NEAREST]), entry], self._address, entry),
            map_is_whole=len(nearest) <= _NEAREST,
            roles=self._study.roles.get(entry, []),
            plots=list(map(slack.plot, self._study.slack.get(entry, []))),
            sizes=self._study.sizes.get(entry, []),
            figures=self._figures[entry],
        )

    def _by_topic(self) -> dict[str, list[tuple[Figure, Entry | None]]]:
        shown: list[tuple[Figure, Entry | None]] = [(f, e) for e in self._entries for f in self._figures[e]]
        shown += [(figure, None) for figure in pictures.hardest_rates(self._entries)]
        if self._study.schedule:
            shown.append((pictures.schedule(self._study.schedule), None))
        topics = {topic: [pair for pair in shown if pair[0].topic == topic] for topic in TOPICS}
        return {topic: pairs for topic, pairs in topics.items() if pairs}

    def _index(self) -> dict[str, Any]:
        """For the script, which searches it and follows `needs` to the bottom."""
        return {
            self._address(entry): {
                "name": entry.name,
                "title": entry.item.title,
                **vars(status_of(entry)),
                "needs": list(map(self._address, entry.needs)),
            }
            for entry in self._entries
        }


def _parts(chapter: Chapter) -> list[Part]:
    runs: list[list[Entry | Prose]] = [[]]
    count = 0
    for item in chapter.parts:
        if count == _PAGE_ENTRIES and item is not chapter.parts[-1]:
            runs.append([])
            count = 0
        runs[-1].append(item)
        count += isinstance(item, Entry)
    numbered = [f"{chapter.title}, part {k} of {len(runs)}" for k in range(1, len(runs) + 1)]
    return [
        Part(title if len(runs) > 1 else chapter.title, chapter, run)
        for title, run in zip(numbered, runs, strict=True)
    ]


def _quantities(item: Statement | Definition) -> list[tuple[Term, str]]:
    """The first use of each built-in quantity, with its meaning."""
    terms = [item.body] if isinstance(item, Definition) else [item.claim, *(s.formula for s in item.steps)]
    calls = [term for term in subterms(*terms) if term.op == "call" and term.name in QUANTITIES]
    first = {term.name: term for term in reversed(calls)}
    return [(term, QUANTITIES[name].words) for name, term in sorted(first.items())]


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    functions = (math, mathml.sign, mathml.sentence, mathml.prose, mathml.quoted, mathml.paragraphs)
    others = (lemmas.telling, lemmas.routine, lemmas.parts_of, chains, status_of, charts.number, var)
    environment.globals.update({function.__name__: function for function in (*functions, *others)})
    environment.globals.update(legend=LEGEND, quantities=_quantities, file_name=lambda path: Path(path).name)
    return environment
