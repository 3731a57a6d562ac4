"""Terms and prose as HTML. Whatever cannot be typeset is shown as escaped text."""

import re
from contextlib import suppress

from markupsafe import Markup, escape

from pacproof.language.formulas import parse_formulas, parse_term
from pacproof.language.parsing import Source
from pacproof.logic.term import RELATIONS, Term, all_of, var
from pacproof.logic.text import index_range, is_chain
from pacproof.runtime.errors import InputError
from pacproof.teaching.outline import Scope
from pacproof.typeset import math

_SIGNS = dict(zip(RELATIONS, "<≤>≥=≠", strict=True))
_BACKTICKS = re.compile(r"`([^`]+)`")
_CLASS = {"H": var("H", "class")}  # prose declares nothing, and this is the usual name of a class


def sign(relation: Term) -> Markup:
    return Markup("<math><mo>{}</mo></math>").format(_SIGNS[relation.op])


def sentence(formula: Term) -> Markup:
    """Connectives in words, so that a long instance of a lemma reads aloud and can wrap."""
    if formula.op == "implies":
        return Markup("if {}, then {}").format(sentence(formula.args[0]), _enclosed(formula.args[1]))
    if formula.op == "forall" and not index_range(formula):
        return Markup("(for all {}: {})").format(math(formula.args[1]), sentence(formula.args[0]))
    if formula.op in ("and", "or") and formula.args and not is_chain(formula):
        return Markup(f" {formula.op} ").join(map(_enclosed, formula.args))
    return math(formula)


def _enclosed(formula: Term) -> Markup:
    return Markup("({})").format(sentence(formula)) if formula.op in ("or", "implies") else sentence(formula)


def prose(text: str, scope: Scope) -> Markup:
    """Plain text, with formulas between backticks."""
    pieces = _BACKTICKS.split(text)
    return Markup().join(quoted(piece, scope) if k % 2 else escape(piece) for k, piece in enumerate(pieces))


def quoted(text: str, scope: Scope) -> Markup:
    """A term or formula in the formula grammar. A defined name may also stand alone, as a letter."""
    for names in (scope, {}, {**scope, **_CLASS}):
        with suppress(InputError):
            return math(parse_term(text, names))
        with suppress(InputError):
            return math(all_of(*(part.formula for part in parse_formulas(Source(text, "text"), names))))
    return Markup("<code>{}</code>").format(text)


def paragraphs(text: str) -> list[str]:
    return re.split(r"\n\s*\n", text)
