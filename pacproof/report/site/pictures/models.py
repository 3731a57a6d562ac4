"""A small counterexample, drawn: each outcome with its probability, and what every function does there."""

from contextlib import suppress

from markupsafe import Markup

from pacproof.kernel.confirmation import ModelChecker
from pacproof.logic.build import member, probability
from pacproof.logic.models.model import Model
from pacproof.logic.term import Term, eq, var
from pacproof.logic.types import NUMBERS, kind_of, parts
from pacproof.report.site.pictures.svg import element, table
from pacproof.typeset import math

_MOST_OUTCOMES = 8


def drawn(model: Model | None) -> tuple[Markup, list[str]]:
    """A table for each type that has a few elements, and the names of what the tables show."""
    if model is None:
        return Markup(), []
    tables: list[Markup] = []
    names: list[str] = []
    for sort in dict.fromkeys(x.sort for x in model.elements):
        outcomes = [x for x in model.elements if x.sort == sort]
        over = [x for x, _ in (*model.values, *model.definitions) if parts(x.sort)[:1] == (sort,)]
        rows = {x.name: row for x in dict.fromkeys(over) if (row := _row(x, outcomes, model))}
        if rows and len(outcomes) <= _MOST_OUTCOMES:
            tables.append(table(["", *map(math, outcomes)], list(rows.values())))
            names += rows
    return Markup().join(tables), names


def _row(x: Term, outcomes: list[Term], model: Model) -> list[Markup] | None:
    judge, kind = ModelChecker(model), kind_of(x.sort)
    with suppress(ArithmeticError):
        if kind == "dist":
            w = var("outcome", outcomes[0].sort)
            masses = [judge.grounding.scalar(probability(eq(w, one), w, x), {}) for one in outcomes]
            return [math(x), *map(_bar, masses)]
        if kind == "set" or (kind == "function" and parts(x.sort)[1] == "bool"):
            truths = [judge.truth(member(one, x) if kind == "set" else x(one)) for one in outcomes]
            return [math(x), *(_dot(truth, kind == "set") for truth in truths)]
        if kind == "function" and parts(x.sort)[1] in NUMBERS:
            return [math(x), *(math(judge.grounding.scalar(x(one), {})) for one in outcomes)]
    return None


def _bar(mass: Term) -> Markup:
    height = f"height: {3 * float(mass.value):.2f}em" if mass.op == "num" else ""
    return element("span", "mass", style=height) + math(mass)


def _dot(truth: bool | None, is_member: bool) -> Markup:
    words = ("in it", "not in it") if is_member else ("true", "false")
    return Markup("?") if truth is None else element("span", "", "○●"[truth], title=words[not truth])
