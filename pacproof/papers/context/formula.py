"""Formulas typed on the command line, or given to the API."""

from collections.abc import Iterable
from dataclasses import replace

from pacproof.logic.traversal import subterms
from pacproof.papers.context.givens import Scope, declared_names
from pacproof.papers.context.steps import Justification, LatexStatement, read_step
from pacproof.papers.math.layout import arrange
from pacproof.papers.tex.macros import Macros, expand
from pacproof.papers.tex.scanner import DISPLAYS
from pacproof.papers.tex.spelling import both_shapes, respell
from pacproof.papers.tex.tokens import (
    Token,
    Tokens,
    check_braces,
    check_brackets,
    closing,
    is_wrapped,
    text_at,
    tokenize,
    too_deep,
)
from pacproof.runtime.errors import InputError, Span, suggestion

_WRAPPERS = {"$": "$", r"\(": r"\)", **DISPLAYS}


def prepared(tokens: Tokens, macros: Macros) -> list[Token]:
    """Ready for layout: without math delimiters around it, expanded and respelled."""
    while len(tokens) > 1 and _WRAPPERS.get(tokens[0].text) == tokens[-1].text:
        tokens = tokens[1:-1]
    check_braces(tokens)
    expanded = expand(tokens, macros)
    check_braces(expanded)
    if is_wrapped(expanded, r"\begin{array}") and text_at(expanded, 1) == "{":
        expanded = expanded[closing(expanded, 1) + 1 : -1]
    try:
        result = respell(expanded)
    except RecursionError:  # font switches nest without braces
        raise too_deep(expanded[0]) from None
    check_brackets(result)
    return result


def parse_latex_claim(claim: str, givens: Iterable[str] = (), integers: Iterable[str] = ()) -> LatexStatement:
    """As `parse_claim`, for LaTeX. A name in `integers` may be in LaTeX or in its plain spelling."""
    texts = {f"given {number}": text for number, text in enumerate(givens, 1)} | {"claim": claim}
    whole = [_tokens(text, "--int") for text in integers]
    try:
        return _statement({place: _tokens(text, place) for place, text in texts.items()}, whole)
    except InputError as error:
        lines = texts.get(error.span.file, "").split("\n") if error.span else []
        line = lines[error.span.line - 1] if error.span and 0 < error.span.line <= len(lines) else ""
        raise InputError(error.message, error.span, line) from None


def _tokens(text: str, place: str) -> list[Token]:
    if control := next((letter for letter in text if letter in "\a\b\f\v"), ""):
        raise InputError(f"the text holds {control!r}: was a backslash lost on the way?", Span(place))
    if "%" in text.replace(r"\%", ""):
        raise InputError("in LaTeX, % starts a comment, which would hide the rest", Span(place))
    tokens = prepared(list(tokenize(text, place)), {})
    if not tokens:
        raise InputError("the formula is empty", Span(place))
    return tokens


def _statement(formulas: dict[str, list[Token]], integers: list[list[Token]]) -> LatexStatement:
    *givens, claim = formulas.values()
    whole = {name for tokens in integers for name in declared_names(tokens, tokens[0])}
    scope = Scope(keeps_all=True).declaring("int", whole)
    for tokens in givens:
        scope = scope.giving(tokens, tokens[0])
    claims, _ = arrange(claim)
    if not claims:
        raise claim[0].error(r"expected a comparison, such as \le")
    if guessed := [part for link in claims for part in link.conditions if part.guessed]:
        raise guessed[0].tokens[0].error(r"this may be a condition or a second claim; use --given, or \land")
    statement = read_step("claim", claims, scope, Justification())
    parts = subterms(statement.claim, *(given.formula for given in statement.givens))
    used = {part.name for part in parts} | statement.usage.inside_names | scope.usage.mentioned
    if unused := sorted(whole - used):
        raise InputError(
            f"{unused[0]} is declared an integer but appears nowhere{suggestion(unused[0], used)}"
        )
    remarks = both_shapes(token for tokens in formulas.values() for token in tokens)
    return replace(statement, remarks=tuple(remark for _, remark in remarks), in_paper=False)
