"""A study as the site's files, by name. They all go in one folder."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import groupby, islice
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from pacproof.language.document import Definition, Local, Prose, Statement
from pacproof.language.quantities import QUANTITIES
from pacproof.logic.term import Term, var
from pacproof.logic.traversal import subterms
from pacproof.logic.types import Sort, kind_of, parts
from pacproof.report.site import mathml
from pacproof.report.site.breaking import wrapping
from pacproof.report.site.graph import draw_map
from pacproof.report.site.pictures import charts, figures, models, slack
from pacproof.report.site.pictures.svg import TOPICS, Figure
from pacproof.report.statuses import LEGEND, status_of
from pacproof.results import Refutation
from pacproof.teaching.exercises import Exercise
from pacproof.teaching.explanation import laws
from pacproof.teaching.explanation.kinds import HEADINGS
from pacproof.teaching.explanation.sentences import Mention, Sentence, joined
from pacproof.teaching.explanation.shape import Block, Shape, opening_words, shape_of
from pacproof.teaching.outline import Chapter, Entry
from pacproof.teaching.study import Study

STATIC_FILES = ("style.css", "report.js")
# Limits that keep every page small, and so the whole site linear in the statements.
_PAGE_ENTRIES, _MAP_BORROWED, _NEAREST, _MOST_TEXT = 60, 30, 16, 600
_EQUATION = re.compile(r"(?<![\w)])\((\d+)\)")
_SORT_WORDS = {
    "class": ("a class", "classes"),
    "int": ("an integer", "integers"),
    "real": ("real", "real"),
    "bool": ("true or false", "true or false"),
    "matrix": ("a matrix", "matrices"),
    "set": ("a subset of {}", "subsets of {}"),
    "pair": ("in {} × {}", "in {} × {}"),
    "dist": ("a distribution on {}", "distributions on {}"),
}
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


def render(
    study: Study, title: str, exercises: Sequence[Exercise] = (), papers: Sequence[str] = ()
) -> dict[str, str]:
    """`papers` are the pages of annotated papers that go beside it."""
    pages = {name: _CONTROL.sub("�", page) for name, page in _Site(study, title, exercises).pages(papers)}
    static = files(__package__) / "static"
    return {name: (static / name).read_text(encoding="utf-8") for name in STATIC_FILES} | pages


class _Site:
    def __init__(self, study: Study, title: str, exercises: Sequence[Exercise]) -> None:
        self._study, self._exercises, self._entries = study, exercises, study.entries
        self._parts = [part for chapter in study.chapters for part in _parts(chapter)]
        self._by_item = {entry.item: entry for entry in self._entries if entry.kind != "check"}
        self._taken: Counter[str] = Counter()
        self._addresses: dict[Entry | Part, str] = {e: self._name("result", e.name) for e in self._entries}
        for part in self._parts:
            self._addresses[part] = self._name("read", Path(part.chapter.file).stem or part.title)
        self._figures = {
            e: list(figures.figures(e.result)) if e.result is not None else [] for e in self._entries
        }
        self._slips = [
            e for e in self._entries if e.kind != "check" and e.result is not None and e.result.expected
        ]
        self._gallery = self._by_topic()
        extras = {"Slips": self._slips, "Pictures": self._gallery, "Exercises": exercises}
        self._extras = [name for name, content in extras.items() if content]
        self._templates = _environment()
        self._templates.globals.update(
            site_title=title,
            extras=self._extras,
            address=self._address,
            equations=self._equations,
            named=self._named,
        )

    def _named(self, entry: Entry, name: str) -> list[Entry]:
        """The result that its proof cites by this name, whether or not the certificate needs it."""
        cited = entry.item.references if isinstance(entry.item, Statement) else []
        return [self._by_item[one] for one in cited if one.id == name and one in self._by_item]

    def _name(self, prefix: str, words: str) -> str:
        """Safe on any file system, whatever the words hold."""
        stem = f"{prefix}-{re.sub('[^a-z0-9]+', '-', words.lower())[:60].strip('-') or 'x'}"
        self._taken[stem] += 1
        return f"{stem}.html" if self._taken[stem] == 1 else f"{stem}_{self._taken[stem]}.html"

    def _address(self, page: Entry | Part) -> str:
        return self._addresses[page]

    def _page(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(values)

    def pages(self, papers: Sequence[str]) -> Iterator[tuple[str, str]]:
        tables = {"RESULTS": self._index(), "SECTIONS": self._sections()}
        yield "results.js", "".join(f"const {name} = {json.dumps(rows)};\n" for name, rows in tables.items())
        for part in self._parts:
            yield self._address(part), self._page("reading.html", part=part)
            entries = part.entries
            for before, entry, after in zip([None, *entries], entries, [*entries[1:], None], strict=False):
                yield self._address(entry), self._entry_page(entry, part, before, after)
        for name in self._extras:
            values = {
                "slips": self._by_chapter(self._slips),
                "gallery": self._gallery,
                "exercises": self._exercises,
            }
            yield f"{name.lower()}.html", self._page(f"{name.lower()}.html", **values)
        yield "index.html", self._front_page(papers)

    def _front_page(self, papers: Sequence[str]) -> str:
        checked = [entry for entry in self._entries if entry.result is not None]
        return self._page(
            "index.html",
            parts=self._parts,
            papers=papers,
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
            shape=self._shape(entry),
            roles=self._study.roles.get(entry, []),
            plots=list(map(slack.plot, self._study.slack.get(entry, []))),
            sizes=self._study.sizes.get(entry, []),
            figures=self._figures[entry],
        )

    def _shape(self, entry: Entry) -> Shape | None:
        if not isinstance(entry.item, Statement) or entry.result is None:
            return None
        return shape_of(entry.item, entry.result, self._study.explanations.get(entry, []))

    def _by_chapter(self, entries: list[Entry]) -> list[tuple[Chapter, list[Entry]]]:
        wanted = set(entries)
        chosen = ((chapter, [e for e in chapter.entries if e in wanted]) for chapter in self._study.chapters)
        return [(chapter, own) for chapter, own in chosen if own]

    def _equations(self, entry: Entry) -> list[tuple[str, Entry]]:
        """The numbers such as (8) that its title mentions, each with the entry that is named after it."""
        numbers = dict.fromkeys(_EQUATION.findall(entry.item.title))
        in_scope = (
            [self._by_item[item] for item in entry.scope.values() if item in self._by_item] if numbers else []
        )
        named = (
            (number, next((e for e in in_scope if e.item.title.startswith(f"Equation ({number})")), entry))
            for number in numbers
        )
        return [(number, other) for number, other in named if other is not entry]

    def _sections(self) -> dict[str, dict[str, str]]:
        """Chapters and their sections, each with the start of its prose."""
        found: dict[str, dict[str, str]] = {}
        for part in self._parts:
            current = found[self._address(part)] = {"title": part.title, "text": ""}
            for item in (item for item in part.items if isinstance(item, Prose)):
                if item.kind == "section":
                    address = f"{self._address(part)}#at-{item.span.line}-{item.span.column}"
                    current = found[address] = {"title": item.text, "text": ""}
                else:
                    current["text"] = f"{current['text']} {item.text}"[: 4 * _MOST_TEXT]
        return found

    def _by_topic(self) -> dict[str, list[tuple[Figure, Entry | None]]]:
        shown: list[tuple[Figure, Entry | None]] = [(f, e) for e in self._entries for f in self._figures[e]]
        shown += [(figure, None) for figure in figures.hardest_rates(self._entries)]
        topics = {topic: [pair for pair in shown if pair[0].topic == topic] for topic in TOPICS}
        return {topic: pairs for topic, pairs in topics.items() if pairs}

    def _index(self) -> dict[str, object]:
        """For the script, which searches it and follows `needs` to the bottom."""
        return {
            self._address(entry): {
                "name": entry.name,
                "title": entry.item.title,
                **vars(status_of(entry)),
                "kind": entry.kind,
                "text": _searchable_text(entry),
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


def _searchable_text(entry: Entry) -> str:
    """What finds an entry besides its name and title: its source, its formulas, its reasons, its notes."""
    item = entry.item
    if isinstance(item, Statement):
        words = [item.cite, item.bound, str(item.claim), *(step.reason for step in item.steps)]
    elif isinstance(item, Definition):
        words = [str(item.body)]
    else:
        words = list(entry.result.notes) if entry.result is not None else []
    return " ".join(filter(None, words))[:_MOST_TEXT]


def _by_sort(variables: Sequence[Term]) -> list[tuple[Sort, list[Term]]]:
    groups: dict[Sort, list[Term]] = {}
    for x in variables:
        groups.setdefault(x.sort, []).append(x)
    return list(groups.items())


def _sort_words(sort: Sort, many: bool) -> Markup:
    """As in "let x be ..."."""
    kind, inner = kind_of(sort), parts(sort)
    if kind == "variable":
        return "in " + _space(sort)
    if kind == "function" and inner[0] == "int" and kind_of(inner[1]) != "function":
        return ("sequences" if many else "a sequence") + " in " + _space(inner[1])
    if kind == "function":
        return ("functions " if many else "a function ") + _space(sort)
    one, several = _SORT_WORDS.get(kind, (f"a {sort}", f"{sort}s"))
    return escape(several if many else one).format(*map(_space, inner))


def _space(sort: Sort) -> Markup:
    """The set of a type's values, as a paper writes it."""
    kind, inner = kind_of(sort), parts(sort)
    if kind in ("function", "pair"):
        first, second = map(_space, inner)
        first = Markup("({})").format(first) if kind_of(inner[0]) == "function" else first
        return first + (" → " if kind == "function" else " × ") + second
    if kind in ("set", "dist"):
        return escape("the subsets of " if kind == "set" else "the distributions on ") + _space(inner[0])
    known = {"real": "ℝ", "int": "ℤ", "bool": "{true, false}"}
    return escape(known[kind]) if kind in known else wrapping(var(str(sort)))


def _quantities(item: Statement | Definition) -> list[tuple[Term, str]]:
    """The first use of each built-in quantity, with its meaning."""
    terms = [item.body] if isinstance(item, Definition) else [item.claim, *(s.formula for s in item.steps)]
    calls = [term for term in subterms(*terms) if term.op == "call" and term.name in QUANTITIES]
    first = {term.name: term for term in reversed(calls)}
    return [(term, QUANTITIES[name].words) for name, term in sorted(first.items())]


def _lets(item: Statement, in_statement: bool) -> list[Definition]:
    """Those that are needed to state it, or else those of its proof alone."""
    written = subterms(item.claim, *(given.formula for given in item.givens))
    names = {part.name for part in written if part.op == "named"}
    return [let for let in item.lets if (let.name in names) == in_statement]


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    formulas = (
        mathml.choice,
        mathml.sign,
        mathml.sentence,
        mathml.prose,
        mathml.quoted,
        mathml.settings,
        mathml.paragraphs,
    )
    others = (laws.parts_of, status_of, charts.number, charts.series_key, models.drawn)
    environment.globals.update({function.__name__: function for function in (*formulas, *others)})
    environment.globals.update(math=wrapping, legend=LEGEND, quantities=_quantities, sort_words=_sort_words)
    environment.globals.update(
        Refutation=Refutation, by_sort=_by_sort, file_name=lambda path: Path(path).name
    )
    environment.globals.update(
        headings=HEADINGS,
        opening=lambda run: joined(Sentence(opening_words(local)) for local in run),
        lets=_lets,
        runs=lambda parts: [
            (k, list(run)) for k, run in groupby(parts, lambda part: isinstance(part, Local))
        ],
    )
    environment.tests.update(
        block=lambda part: isinstance(part, Block),
        term=lambda word: isinstance(word, Term),
        mention=lambda word: isinstance(word, Mention),
    )
    return environment
