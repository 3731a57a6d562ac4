"""Results as HTML for notebooks. Formulas are MathML, so they need no script and no network."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from pacproof.logic.term import eq, num, var
from pacproof.report.site.mathml import math
from pacproof.report.terminal import details, label

if TYPE_CHECKING:
    from pacproof.bounds.answers import Answer
    from pacproof.bounds.tightening import Bracket
    from pacproof.results import Result

_COLOURS = {0: "#1a7f37", 1: "#cf222e", 3: "#9a6700"}
_BLOCK = Markup('<div style="margin: 0.4em 0">{}</div>')
_VERDICT = Markup('<strong style="color: {}">{}</strong> {}')


def result_html(result: Result) -> Markup:
    # A bare claim has itself for a title.
    title = "" if result.title == str(result.claim) else f"{result.id} {result.title}"
    claim = "" if result.claim is None else math(result.claim, large=True)
    return _lines(_VERDICT.format(_COLOURS[result.status], label(result), title), claim, *details(result))


def answer_html(answer: Answer) -> Markup:
    values = {answer.theorem.size.name: num(answer.m), **answer.values}
    settings = Markup(", ").join(math(eq(var(name), value)) for name, value in values.items())
    provisos = (Markup("provided {}").format(math(given)) for given in answer.provided)
    return _lines(settings, *provisos, result_html(answer.standing))


def bracket_html(bracket: Bracket) -> Markup:
    probes = filter(None, (bracket.proved, bracket.refuted, *bracket.undecided))
    return _lines(
        *(
            Markup("{} {}").format(math(eq(bracket.constant, num(p.value))), result_html(p.result))
            for p in probes
        )
    )


def _lines(*lines: str) -> Markup:
    return _BLOCK.format(Markup().join(_BLOCK.format(line) for line in lines if line))
