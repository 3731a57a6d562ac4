"""A formula that is typed on the command line or given to the API, with its givens."""

import re
from collections.abc import Iterable, Sequence

from pacproof.papers.math.binders import letters
from pacproof.papers.math.elaboration.scope import plain_name
from pacproof.papers.math.elaboration.step import Elaboration, elaborate
from pacproof.papers.math.informal import informality
from pacproof.papers.math.parsing.links import Kind, Link, parse_display, parse_formula
from pacproof.papers.math.printing import latex
from pacproof.papers.math.syntax import (
    Bracket,
    Expr,
    Listing,
    Mark,
    Operation,
    Property,
    Says,
    Sub,
    Symbol,
    conjunction,
    items,
    walk,
)
from pacproof.papers.math.vocabulary import KNOWN_COMMANDS, VARIANTS
from pacproof.papers.tex.formulas import CLOSERS
from pacproof.papers.tex.tokens import Token, Tokens, tokenize
from pacproof.runtime.errors import InputError, Span, suggestion
from pacproof.runtime.limits import MAX_FORMULA_TOKENS

_COMPARISON = re.compile(r"[<>=]|\\(le|ge|ne)\b")


def parse_latex_claim(
    claim: str, givens: Iterable[str] = (), integers: Iterable[str] = ()
) -> tuple[Elaboration, list[str]]:
    """The readings, and remarks on them. A name in `integers` may be in LaTeX or in its plain spelling."""
    texts = {f"given {number}": text for number, text in enumerate(givens, 1)} | {"claim": claim}
    try:
        *stated, tokens = (_tokens(text, place) for place, text in texts.items())
        assumptions = list(map(_given, stated))
        conditions, formula = _claim(parse_display(tokens), assumptions, tokens[0].span)
        written = [formula, *assumptions, *conditions]
        _check_commands(written, [token for part in (*stated, tokens) for token in part])
        whole = [Says(Property.INTEGER, name) for text in integers for name in _named(text, written)]
        return elaborate(formula, [*whole, *written[1:]], is_paper=False), _both_shapes(written)
    except InputError as error:
        span = error.span or Span("claim")
        lines = texts.get(span.file, "").split("\n")
        line = lines[span.line - 1] if 0 < span.line <= len(lines) else ""
        raise InputError(error.message, span, line) from None


def _tokens(text: str, place: str) -> list[Token]:
    if control := next((letter for letter in text if letter in "\0\a\b\f\v"), ""):
        raise InputError(f"the text holds {control!r}: was a backslash lost on the way?", Span(place))
    if "%" in text.replace(r"\%", ""):
        raise InputError("in LaTeX, % starts a comment, which would hide the rest", Span(place))
    tokens = list(tokenize(text, place))
    while len(tokens) > 1 and CLOSERS.get(tokens[0].text) == tokens[-1].text:
        tokens = tokens[1:-1]
    if not tokens:
        raise InputError("the formula is empty", Span(place))
    if len(tokens) > MAX_FORMULA_TOKENS:
        raise InputError(f"the formula is longer than the limit of {MAX_FORMULA_TOKENS} tokens", Span(place))
    return tokens


def _check_commands(formulas: list[Expr], tokens: Tokens) -> None:
    """With no preamble to define it, a command that is not known is most likely mistyped."""
    marks = {node.text for node in walk(*formulas) if isinstance(node, Mark)}
    marks |= {node.sign for node in walk(*formulas) if isinstance(node, Operation)}
    for token in tokens:
        if token.text in marks - KNOWN_COMMANDS and token.text[1:].isalpha():
            hint = suggestion(token.text, KNOWN_COMMANDS)
            raise token.error(f"{token.text} is outside the grammar{hint}")


def _given(tokens: Tokens) -> Expr:
    formula = parse_formula(tokens)
    if problem := informality(formula, is_assumed=True):
        raise tokens[0].error(f"this is no assumption: {problem}")
    return formula


def _claim(links: Sequence[Link], givens: list[Expr], start: Span) -> tuple[tuple[Expr, ...], Expr]:
    """The conditions that all the links share, which are givens too, and the rest as one formula."""
    for link in links:
        if link.kind is Kind.INFORMAL:
            raise InputError(rf"expected a comparison, such as \le: {link.problem}", link.span)
        if link.kind is Kind.UNREADABLE:
            raise InputError(link.problem, link.span)
        if link.unread:
            raise InputError(f"cannot read the words '{link.unread[0]}'", link.span)
        if link.guessed or _COMPARISON.search(link.remark):
            raise InputError(r"this may be a condition or a second claim; use --given, or \land", link.span)
    if not links:
        raise InputError(r"expected a comparison, such as \le", start)
    is_shared = len({(link.conditions, link.variables) for link in links}) == 1
    # A letter that the givens speak of is another one than that which a "for all" binds.
    if is_shared and not any(letters(given) & {*links[0].variables} for given in givens):
        return links[0].conditions, conjunction(*(link.bare for link in links if link.bare))
    return (), conjunction(*(link.formula for link in links if link.formula))


def _named(text: str, formulas: list[Expr]) -> list[Expr]:
    known: dict[str, Expr] = {}
    for node in walk(*formulas):
        if isinstance(node, Symbol | Sub):
            known.setdefault(plain_name(latex(node)), node)
        elif isinstance(node, Bracket) and node.opener == "|":
            known.setdefault("card_" + plain_name(latex(node.inside)).replace("_cal", ""), node)
    is_plain = text.strip() in known or (text.isascii() and text.isidentifier())
    listed = Listing(()) if is_plain else parse_formula(_tokens(text, "--int"))
    names = [plain_name(latex(name)) for name in items(listed)] or [text.strip()]
    if unused := [name for name in names if name not in known]:
        cause = f"{unused[0]} is declared an integer but appears nowhere{suggestion(unused[0], known)}"
        raise InputError(cause, Span("--int"))
    return [known[name] for name in names]


def _both_shapes(formulas: list[Expr]) -> list[str]:
    written = {node.shape or node.letter for node in walk(*formulas) if isinstance(node, Symbol)}
    return [
        f"{shape} and {letter} both appear, and are read as one name, {plain_name(letter)}"
        for shape, letter in VARIANTS.items()
        if {shape, letter} <= written
    ]
