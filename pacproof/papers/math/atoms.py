"""Numbers, fractions, roots, and everything in brackets or bars."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from pacproof.language.sizes import exact_number
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.math.ambiguity import Ambiguity
from pacproof.papers.math.names import whole_name
from pacproof.papers.math.opaque import opaque
from pacproof.papers.tex.spelling import read_scripts, script, unglued
from pacproof.papers.tex.symbols import DIGITS, OPENERS, OPERATORS, SIGNS
from pacproof.papers.tex.tokens import BRACKETS, Tokens, is_wrapped, joined, made, outermost, split, text_at

if TYPE_CHECKING:
    from pacproof.papers.math.parser import Parser

_FENCES = {r"\lfloor": t.floor, r"\lceil": t.ceil, r"\lvert": t.absolute}
_MIXED = re.compile(r"\\frac(?:(\d)|\{(\d+)\})(?:(\d)|\{(\d+)\})")
_SCIENTIFIC = re.compile(r"[eE][-+]?\d+(?![\d.])")


def number(parser: Parser) -> Term:
    first, text = parser.here, _digits(parser)
    while "." not in text and (width := _thousands_separator(parser, text)) is not None:
        parser.position += width
        text += _digits(parser)
    if parser.peek() == "." and parser.peek(1) in DIGITS:
        text += parser.take().text + _digits(parser)
    if parser.peek() in DIGITS:
        raise parser.here.error(r"two numbers stand side by side; for a product write \cdot")
    if joined(parser.tokens[parser.position : parser.position + 3]) == "{,}" or re.match(r"0\d", text):
        raise first.error("a comma in a number is ambiguous; write decimals with a point, and 1000 without")
    try:
        return _with_tail(parser, text)
    except ValueError as error:
        raise first.error(str(error)) from None


def _digits(parser: Parser) -> str:
    text = ""
    while parser.peek() in DIGITS and not (text and parser.here.spaced):
        text += parser.take().text
    return text


def _thousands_separator(parser: Parser, before: str) -> int | None:
    """The number of tokens in the separator of 1\\,000 or 1{,}000."""
    width = 3 * (parser.peek() == "{" and parser.peek(1) == "," and parser.peek(2) == "}")
    ahead = [parser.peek(width + n) in DIGITS for n in range(4)]
    fourth_is_apart = not ahead[3] or parser.tokens[parser.position + width + 3].spaced
    return width if all(ahead[:3]) and fourth_is_apart and before[:1] != "0" else None


def _with_tail(parser: Parser, text: str) -> Term:
    """The number, with what some readers take as part of it: 2\\frac{1}{2} and 1e-3."""
    value, ahead = exact_number(text), parser.tokens[parser.position : parser.position + 24]
    mixed = _MIXED.match(joined(ahead)) if text.isdigit() and parser.peek() == r"\frac" else None
    if mixed and 0 < (top := int(mixed[1] or mixed[2])) < (bottom := int(mixed[3] or mixed[4])):
        options = (f"{text} times {top}/{bottom}", f"{text} plus {top}/{bottom}")
        if parser.context.choose(Ambiguity(text + mixed[0], options, r"write \cdot or +", parser.here.span)):
            return t.num(value) + _fraction(parser)
    power = _SCIENTIFIC.match(joined(ahead, spaces=True)) if parser.peek() in ("e", "E") else None
    if power and not parser.here.spaced:
        options = (f"{text} {' '.join(power[0][:2])}{power[0][2:]}", rf"{text}\cdot 10^{{{power[0][1:]}}}")
        advice = "write the power of 10, or put a space before e"
        if parser.context.choose(Ambiguity(text + power[0], options, advice, parser.here.span)):
            parser.position += len(power[0])
            return t.num(exact_number(text + power[0]))
    return t.num(value)


def _fraction(parser: Parser) -> Term:
    command = parser.take()
    top, bottom = parser.argument(), unglued(parser, parser.argument())
    if _is_derivative(top, bottom):
        raise command.error(r"this may be a derivative, which is not read; for a quotient write d \cdot")
    if parser.peek() in ("^", "!"):
        raise parser.here.error(f"a {parser.peek()} on a bare fraction is ambiguous; add brackets")
    return parser.term(top) / parser.term(bottom)


def _is_derivative(top: Tokens, bottom: Tokens) -> bool:
    above, below = (
        [token for token in part if token.text not in (r"\mathrm", r"\text", "{", "}")]
        for part in (top, bottom)
    )
    if text_at(above, 0) != "d" or text_at(below, 0) != "d" or outermost(top, SIGNS):
        return False
    return whole_name(split(below[1:], "^")[0]) is not None


def _binomial(parser: Parser) -> Term:
    parser.take()
    return t.binom(parser.term(parser.argument()), parser.term(unglued(parser, parser.argument())))


def _root(parser: Parser) -> Term:
    parser.take()
    degree = parser.term(parser.bracketed()) if parser.peek() == "[" else t.num(2)
    radicand = parser.script_term()
    if degree is t.num(2):
        return t.sqrt(radicand)
    if not t.is_whole(degree) or degree.value % 2:
        parser.context.radicands.append(radicand)
    return radicand ** (1 / degree)


def inside_brackets(parser: Parser) -> Tokens:
    opener, inside = parser.here, parser.bracketed()
    closer = parser.tokens[parser.position - 1]
    if closer.text != BRACKETS[opener.text]:
        raise closer.error(f"{closer.text} does not match the {opener.text} before it")
    return inside


def _brackets(parser: Parser) -> Term:
    opener, inside = parser.here, inside_brackets(parser)
    term = parser.term(inside)
    if opener.text in _FENCES:
        return _FENCES[opener.text](term)
    start = parser.position
    if parser.accept("_", "^") and joined(script(parser)) == "+":
        return t.maximum(term, 0)
    parser.position = start
    if opener.text != "(" and term.op in ("var", "num") and not outermost(inside, {"/", r"\frac", "-"}):
        raise opener.error(f"{opener.text}{joined(inside)}{BRACKETS[opener.text]} may be a set; write ( )")
    return term


def _group(parser: Parser) -> Term:
    """Braces do not print, so they may not change how the printed formula reads."""
    brace, before, inside = parser.here, parser.peek(-1), parser.bracketed()
    term = parser.term(inside)
    if outermost(inside, (r"\over", r"\choose")) and (term.op == "binom" or parser.peek() != "^"):
        return term
    signs, after = outermost(inside, SIGNS), parser.peek()
    if term.op == "add" and signs:
        misleads = before not in ("", "+", "|") or after not in ("", "|", *SIGNS)
    else:
        misleads = 0 in signs and before not in ("", "|", r"\exp", *OPERATORS)
    compound = term.op in ("add", "mul", "div", "neg", "pow") or outermost(inside, OPERATORS)
    if misleads or (compound and after in ("^", "!") and not is_wrapped(inside, "(")):
        raise brace.error("braces do not print, so readers will group this differently; write ( )")
    return term


def _bars(parser: Parser) -> Term:
    start, opener = parser.position, parser.take()
    parser.open_bars += 1
    term = parser.expression()
    parser.open_bars -= 1
    if not parser.accept("|"):
        raise opener.error(r"cannot pair this bar; write \lvert and \rvert")
    if term.op == "abs" and text_at(parser.tokens, start + 1) == "|":
        return _norm_from(parser, start)
    return t.absolute(term)


def _norm(parser: Parser) -> Term:
    """A norm or an inner product."""
    start = parser.position
    if parser.accept(r"\|"):
        ends = outermost(parser.tokens[parser.position :], [r"\|"])
        if not ends:
            raise parser.tokens[start].error(r"this \| is never closed")
        parser.position += ends[0] + 1
    else:
        inside_brackets(parser)
    return _norm_from(parser, start)


def _norm_from(parser: Parser, start: int) -> Term:
    tokens, scripts = list(parser.since(start)), read_scripts(parser)
    if "_" in scripts:
        tokens += [*made(tokens[-1], "_", "{"), *scripts["_"], tokens[-1].spelled("}")]
    norm = opaque(tokens, parser.context)
    return norm ** parser.term(scripts["^"]) if "^" in scripts else norm


READERS: dict[str, Callable[[Parser], Term]] = dict.fromkeys([*OPENERS, *_FENCES], _brackets)
READERS |= {r"\frac": _fraction, r"\binom": _binomial, r"\sqrt": _root, "{": _group, "|": _bars}
READERS |= dict.fromkeys([r"\|", r"\lVert", r"\langle"], _norm)
