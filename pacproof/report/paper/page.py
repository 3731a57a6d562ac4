"""The annotated paper: the author's text with a mark at each relation sign, in one file with no script."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from jinja2 import Environment as Templates
from jinja2 import PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from pacproof.checking.papers import check_papers, unread
from pacproof.evidence.store import plain_name
from pacproof.papers.context.facts import Step
from pacproof.papers.context.scopes import Paper
from pacproof.papers.tex import document
from pacproof.papers.tex.document import (
    Block,
    Comment,
    Environment,
    Heading,
    Math,
    Paragraph,
    Reference,
    Word,
)
from pacproof.report.paper import findings
from pacproof.report.paper.formulas import formula, marked, place_of, relation
from pacproof.report.paper.screen import GRANTED, print_paper
from pacproof.report.terminal import out, with_progress
from pacproof.results import Options, Result, exit_status
from pacproof.runtime.errors import Span

SIGNS = {"proved": "✓", "conditional": "if", "refuted": "✗", "undefined": "✗", "unknown": "?"}
SIGNS |= {"unreadable": "–", "cited": "c"}
_MARK = Markup(
    '<button class="mark {0}" id="at-{1}" popovertarget="step-{1}" aria-label="line {2}: {0}">{3}</button>'
)
_TEMPLATES = Templates(
    loader=PackageLoader("pacproof.report.paper", "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def annotated_papers(
    papers: Sequence[Paper], options: Options, title: str | None
) -> tuple[dict[str, str], int]:
    """Checks the papers. Gives each one's page, by its file name, and the exit status."""
    results = dict(with_progress(check_papers(papers, options), sum(len(paper.steps) for paper in papers)))
    pages: dict[str, str] = {}
    for paper in papers:
        print_paper(paper, results, out, everything=False)
        stem = f"paper-{plain_name(paper.path.stem).lower()}"
        name = f"{stem}-{len(pages) + 1}.html" if f"{stem}.html" in pages else f"{stem}.html"
        pages[name] = annotated(paper, results, title or paper.path.name)
    gaps = (check.run(options) for paper in papers for check in unread(paper))
    return pages, exit_status(result.exit_status for result in (*results.values(), *gaps))


def annotated(paper: Paper, results: Mapping[Step, Result], title: str) -> str:
    parts = findings.parts_of(paper, results)
    steps = [one for part in parts for one in part.steps]
    gaps = [gap for gap in paper.gaps if gap.kind == "unreadable"]
    places = [*((one.step.span, one.label) for one in steps), *((gap.span, "unreadable") for gap in gaps)]
    text, by_id = _Text(paper, places), {one.step.id: one for one in steps}
    proved = {name for name, one in by_id.items() if one.label == "proved"}
    return _TEMPLATES.get_template("paper.html").render(
        title=title,
        body=text.blocks(paper.document.body),
        parts=parts,
        steps=steps,
        gaps=gaps,
        errors=[gap for gap in paper.gaps if gap.kind == "error"],
        number={one.step: k for k, one in enumerate(steps)},
        by_id=by_id,
        proved_steps=lambda one: [by_id[name] for name in one.result.uses if name in proved],
        sentences_used=lambda one: {x.source: x for x in one.result.rests_on}.values(),
        unplaced=text.unplaced(),
        coverage=findings.coverage(paper, parts),
        counts=findings.tally(steps, len(gaps)),
        granted=GRANTED if findings.takes_expectations(parts) else "",
        signs=SIGNS,
        formula=formula,
        relation=relation,
        sentence=sentence,
        where=lambda span: f"{Path(span.file).name}:{span.line}",
    )


def sentence(source: str) -> Markup:
    """The author's words, with the formulas between dollar signs typeset."""
    pieces = re.split(r"\$+([^$]+)\$+", source)
    return Markup().join(formula(piece) if k % 2 else escape(piece) for k, piece in enumerate(pieces))


def _quoted(text: str) -> Markup:
    return escape(text.replace("``", "“").replace("''", "”"))


def _labelled(blocks: Sequence[Block]) -> Iterator[tuple[str, str]]:
    for block in blocks:
        if isinstance(block, Environment):
            if block.kind in ("result", "definition", "assumption", "algorithm", "remark"):
                yield from ((label, block.name) for label in block.labels)
            yield from _labelled(block.body)
        elif isinstance(block, Paragraph):
            for math in (part for part in block.parts if isinstance(part, Math)):
                labels = (token.text for token in math.tokens if token.text.startswith(r"\label{"))
                yield from ((label[len(r"\label{") : -1], f"(line {math.opener.line})") for label in labels)


class _Text:
    def __init__(self, paper: Paper, places: Sequence[tuple[Span, str]]) -> None:
        self._marks: dict[tuple[str, int, int], list[Markup]] = {}
        for k, (span, label) in enumerate(places):
            self._marks.setdefault(place_of(span), []).append(_MARK.format(label, k, span.line, SIGNS[label]))
        # Of a fragment, only its own text is shown.
        is_whole = paper.path.resolve() == paper.document.path.resolve()
        self._files = None if is_whole else {span.file for span, _ in places}
        self._shown: set[Markup] = set()
        self._names = dict(_labelled(paper.document.body))

    def unplaced(self) -> list[Markup]:
        return [mark for marks in self._marks.values() for mark in marks if mark not in self._shown]

    def blocks(self, blocks: Sequence[Block]) -> Markup:
        return Markup("\n").join(filter(None, map(self._block, blocks)))

    def _is_shown(self, span: Span) -> bool:
        return self._files is None or span.file in self._files

    def _block(self, block: Block) -> Markup:
        if isinstance(block, Paragraph):
            inside = self._parts([part for part in block.parts if self._is_shown(part.span)])
            return inside and Markup('<div class="paragraph">{}</div>').format(inside)
        if isinstance(block, Heading):
            heading = Markup("<h{0}>{1}</h{0}>").format(
                min(6, max(2, block.level + 1)), self._parts(block.title)
            )
            return heading if self._is_shown(block.span) else Markup()
        return self._environment(block)

    def _environment(self, block: Environment) -> Markup:
        body = self.blocks(block.body)
        if not body:
            return body
        name = escape(block.name) if block.kind not in ("list", "item", "aside") else Markup()
        title = self._parts(block.title)
        label = Markup("{} ({})").format(name, title) if name and title else name or title
        label = label and Markup('<span class="name">{}.</span>').format(label)
        return Markup('<div class="{}">{}{}</div>').format(block.kind, label, body)

    def _parts(self, parts: Sequence[document.Part]) -> Markup:
        return Markup().join(self._pieces(parts))

    def _pieces(self, parts: Sequence[document.Part]) -> Iterator[Markup]:
        waiting, text = deque(part for part in parts if not isinstance(part, Comment)), ""
        while waiting:
            part = waiting.popleft()
            text += " " * part.spaced
            if not isinstance(part, Math):
                text += self._referred_to(part, text) if isinstance(part, Reference) else part.text
                continue
            # A full stop stays on the line of the formula that it follows.
            after = waiting[0] if waiting and not part.environment and not waiting[0].spaced else None
            stop = after.text if isinstance(after, Word) and after.text in ".,;:)" else ""
            if stop:
                waiting.popleft()
            yield _quoted(text) + self._math(part, stop)
            text = ""
        yield _quoted(text)

    def _referred_to(self, reference: Reference, before: str) -> str:
        """A label means nothing to a reader, who is given the result's name or the display's line."""
        if not reference.text or not reference.labels or not self._names.keys() >= set(reference.labels):
            return reference.text
        names = ", ".join(self._names[label] for label in reference.labels)
        kind, _, number = names.partition(" ")
        is_said = before.lower().split()[-1:] in ([kind.lower()], [f"{kind.lower()}s"])
        return number if is_said and number else names

    def _math(self, math: Math, stop: str) -> Markup:
        start, end = place_of(math.opener), place_of(math.closer)
        inside = {place for token in (math.opener, *math.tokens) if (place := place_of(token)) in self._marks}
        if math.error is not None:
            inside |= {place for place in self._marks if start <= place <= end}
        marks = {
            place: [mark for mark in self._marks[place] if mark not in self._shown]
            for place in sorted(inside)
        }
        html, shown = marked(math, marks)
        rest = Markup().join(mark for group in marks.values() for mark in group if mark not in shown)
        self._shown.update(mark for group in marks.values() for mark in group)
        if not math.environment:
            return Markup('<span class="inline">{}{}{}</span>').format(html, rest, stop)
        frame = Markup(
            '<div class="display"><span class="line">{}</span>'
            '<div class="scroll" tabindex="0">{}{}</div></div>'
        )
        return frame.format(math.opener.line, html, rest)
