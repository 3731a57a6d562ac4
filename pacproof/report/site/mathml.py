"""Formulas and prose as HTML. Whatever cannot be typeset is shown as escaped text."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress

from markupsafe import Markup, escape

from pacproof.language.document import Definition
from pacproof.language.formulas import parse_formulas, parse_term
from pacproof.language.parsing import Source
from pacproof.language.quantities import QUANTITIES
from pacproof.logic.models.model import Model
from pacproof.logic.relations import RELATIONS
from pacproof.logic.signature import FUNCTIONS
from pacproof.logic.term import Term, eq, var
from pacproof.logic.text import is_chain
from pacproof.logic.traversal import opened
from pacproof.logic.types import NUMBERS, function
from pacproof.report.site.breaking import wrapping
from pacproof.runtime.errors import InputError
from pacproof.teaching.outline import Scope

_SIGNS = dict(zip(RELATIONS, "<≤>≥=≠", strict=True))
_BACKTICKS = re.compile(r"`([^`]+)`")
_CLASS = {"H": var("H", "class")}  # prose declares nothing, and this is the usual name of a class
_GREEK = {
    "alpha",
    "beta",
    "gamma",
    "delta",
    "eps",
    "eta",
    "lambda",
    "mu",
    "rho",
    "sigma",
    "tau",
    "theta",
    "pi",
}
_WORD = re.compile(r"[^\W\d_]\w*")
_OPERATION = re.compile(r"[<>=^/*+]|\w\(| - ")
_MOST_TOKENS = 25


def sign(relation: Term) -> Markup:
    return Markup("<math><mo>{}</mo></math>").format(_SIGNS.get(relation.op, relation.op))


def sentence(formula: Term, large: bool = False) -> Markup:
    """Connectives and quantifiers in words, so that a long formula reads aloud and can wrap."""

    def enclosed(part: Term) -> Markup:
        written = sentence(part, large)
        return Markup("({})").format(written) if part.op in ("or", "implies", "forall", "exists") else written

    if formula.op == "implies":
        condition = formula.args[0]
        said = enclosed(condition) if condition.op in ("implies", "forall") else sentence(condition, large)
        return Markup("if {}, then {}").format(said, sentence(formula.args[1], large))
    if formula.op in ("and", "or") and formula.args and not is_chain(formula):
        return Markup(f" {formula.op} ").join(map(enclosed, formula.args))
    if _is_by_cases(formula):
        condition, value, other = formula.args[1].args
        first = wrapping(eq(formula.args[0], value), large)
        return Markup("{} if {}, and {} otherwise").format(first, sentence(condition), wrapping(other))
    if formula.op == "forall" and _is_compound(formula):
        ranges: list[Term] = []
        while formula.op == "forall":
            formula, x = opened(formula)
            guard = formula.args[0] if formula.op == "implies" else None
            is_range = guard is not None and guard.op == "in" and guard.args[0] is x
            ranges.append(formula.args[0] if is_range else x)
            formula = formula.args[1] if is_range else formula
        return Markup("for all {}: {}").format(
            Markup(", ").join(map(wrapping, ranges)), sentence(formula, large)
        )
    return wrapping(formula, large)


def choice(formula: Term) -> Markup:
    """What "for some" says, after the word "choose"."""
    witnesses = []
    while formula.op == "exists":
        formula, x = opened(formula)
        witnesses.append(wrapping(x))
    return Markup("{} such that {}").format(Markup(", ").join(witnesses), sentence(formula, True))


def _is_by_cases(formula: Term) -> bool:
    """A brace with two rows cannot wrap."""
    return formula.op == "==" and formula.args[1].op == "if"


def _is_compound(formula: Term) -> bool:
    """One comparison under one "for all" is better left as a paper has it, with the range at its end."""
    body = formula.args[0]
    body = (
        body.args[1]
        if body.op == "implies" and body.args[0].size <= 9 and body.args[0].mentions(formula.args[1])
        else body
    )
    return (
        body.op in ("forall", "implies", "or")
        or _is_by_cases(body)
        or (body.op == "and" and not is_chain(body))
    )


def prose(text: str, scope: Scope, names: Iterable[Term] = ()) -> Markup:
    """Formulas are typeset if they stand between backticks, or can be nothing else. `names` are variables."""
    known = {*_GREEK, *FUNCTIONS, *QUANTITIES, "sum", *(x.name for x in names)}
    pieces = _BACKTICKS.split(text)
    parts = (
        quoted(part, scope) if k % 2 else _with_formulas(part, scope, known) for k, part in enumerate(pieces)
    )
    return Markup().join(parts)


def _with_formulas(text: str, scope: Scope, known: set[str]) -> Markup:
    def is_mathematical(token: str) -> bool:
        calls = {name for name in re.findall(r"(\w+)\(", token) if isinstance(scope.get(name), Definition)}
        words = _WORD.findall(_with_products(token))
        return all(len(word) == 1 or word in known or word in calls for word in words)

    tokens, written, start = text.split(" "), [], 0
    while start < len(tokens):
        end = start
        while end < min(len(tokens), start + _MOST_TOKENS) and tokens[end] and is_mathematical(tokens[end]):
            end += 1
        runs = ((stop, _formula(" ".join(tokens[start:stop]), scope)) for stop in range(end, start, -1))
        found = ((stop, html) for stop, html in runs if html is not None)
        stop, html = next(found, (start + 1, escape(tokens[start])))
        written.append(html)
        start = stop
    return Markup(" ").join(written)


def _with_products(text: str) -> str:
    """2m and 2em as people write them in a sentence, but not 2nd or 1e-9."""
    return re.sub(r"\b(\d+)(?!nd|rd|st|th|e-?\d)([a-z]{1,2})\b", lambda m: "*".join([m[1], *m[2]]), text)


def _formula(text: str, scope: Scope) -> Markup | None:
    formula = text.rstrip(".,;:")
    is_formula = _OPERATION.search(formula) or formula in _GREEK or _with_products(formula) != formula
    html = next(_readings(_with_products(formula), scope), None) if is_formula else None
    return None if html is None else html + text[len(formula) :]


def _readings(text: str, scope: Scope) -> Iterator[Markup]:
    """A defined name may also stand alone, as a letter, or with fewer arguments, as a function."""
    called = {name: var(name, function("real", "real")) for name in re.findall(r"\b([a-z])\(", text)}
    for names in (scope, {}, {**scope, **_CLASS}, called):
        with suppress(InputError):
            yield wrapping(parse_term(text, names))
        with suppress(InputError):
            formulas = [part.formula for part in parse_formulas(Source(text, "text"), names)]
            yield Markup(", ").join(map(wrapping, formulas))


def quoted(text: str, scope: Scope) -> Markup:
    """A term or formula in the formula grammar."""
    return next(_readings(text, scope), Markup("<code>{}</code>").format(text))


def settings(
    witness: Mapping[str, str], model: Model | None, drawn: Collection[str] = ()
) -> Iterator[Markup]:
    """A number is typeset from the model. Anything else is told in the witness's words, unless `drawn`."""
    numbers = {x.name: (x, term) for x, term in (model.values if model else ()) if x.sort in NUMBERS}
    for key, words in witness.items():
        name, _, where = key.partition(" for ")
        if name in drawn:
            continue
        if name in numbers and not numbers[name][1].free and str(numbers[name][1]) == words:
            said = wrapping(eq(*numbers[name]))
        elif " with " in words or " at " in words or words.startswith("the "):
            said = prose(name, {}) if " " in name else quoted(name, {})
            said += " is " + prose(words, {})
        else:
            equation = next(_readings(f"{name} == {words}", {}), None)
            said = equation or (prose(name, {}) if " " in name else quoted(name, {})) + " = " + prose(
                words, {}
            )
        yield said + " for " + prose(where, {}) if where else said


def paragraphs(text: str) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text)]
