"""\\ln, \\log, \\exp and their kin, with or without brackets around the argument."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.math.ambiguity import Ambiguity
from pacproof.papers.math.atoms import inside_brackets
from pacproof.papers.math.context import comments_for
from pacproof.papers.tex.spelling import read_scripts
from pacproof.papers.tex.symbols import BIG_OPERATORS, FUNCTIONS, LOGARITHMS, OPENERS
from pacproof.papers.tex.tokens import Token, Tokens, closing, is_wrapped, joined, outermost

if TYPE_CHECKING:
    from pacproof.papers.math.parser import Parser

_BASES = {r"\ln": t.E, r"\log_2": t.num(2), r"\log_{10}": t.num(10)}
_MEANINGS: dict[str, Callable[[Term], Term]] = {
    r"\exp": t.exp,
    r"\cosh": lambda x: (t.exp(x) + t.exp(-x)) / 2,
    r"\sinh": lambda x: (t.exp(x) - t.exp(-x)) / 2,
    r"\tanh": lambda x: (t.exp(x) - t.exp(-x)) / (t.exp(x) + t.exp(-x)),
}


def function(parser: Parser) -> Term:
    start, command = parser.position, parser.take()
    scripts = read_scripts(parser)
    meaning = _meaning(parser, command, scripts.get("_"))
    power = parser.term(scripts["^"]) if "^" in scripts else None
    if power is not None and (is_wrapped(scripts["^"], "(") or scripts["^"][0].text == "-"):
        raise command.error(
            f"{joined(parser.since(start))} may be an inverse or an iterate; put the power outside"
        )
    _drop_braces_around_brackets(parser)
    if parser.peek() in OPENERS:
        argument = _bracketed_argument(parser, command, start)
    else:
        argument = _bare_argument(parser, command, start)
    value = parser.checked(meaning(argument))
    return value if power is None else value**power


def _meaning(parser: Parser, command: Token, subscript: Tokens | None) -> Callable[[Term], Term]:
    text = command.text
    if subscript is not None and text != r"\log":
        raise command.error(f"{text} takes no subscript")
    if text not in LOGARITHMS:
        return _MEANINGS.get(text) or (lambda x: t.call(text[1:], "real", x))
    base = (
        t.E if text == r"\ln" else parser.term(subscript) if subscript is not None else _base(parser, command)
    )
    return t.ln if base is t.E else t.log2 if base is t.num(2) else lambda x: t.ln(x) / t.ln(base)


def _base(parser: Parser, command: Token) -> Term:
    is_log = command.text == r"\log"
    options = tuple(_BASES)[0 if is_log else 1 :]
    comments = comments_for("log") if is_log else (r"read \lg as \log_2",)
    ambiguity = Ambiguity(command.text, options, f"write {' or '.join(options[:2])}", command.span, comments)
    return _BASES[options[parser.context.choose(ambiguity, "log" if is_log else "")]]


def _drop_braces_around_brackets(parser: Parser) -> None:
    if parser.peek() == "{" and parser.peek(1) in OPENERS:
        end = closing(parser.tokens, parser.position)
        if closing(parser.tokens, parser.position + 1) == end - 1:
            del parser.tokens[end], parser.tokens[parser.position]


def _bracketed_argument(parser: Parser, command: Token, start: int) -> Term:
    """In \\ln(x)^2 the power may be inside or outside."""
    first = parser.position
    argument = parser.term(inside_brackets(parser))
    if parser.peek() not in ("^", "!") or command.text == r"\exp":
        return argument
    end = parser.position
    raised = parser.raised(argument)
    head, brackets, tail = map(
        joined, (parser.tokens[start:first], parser.tokens[first:end], parser.since(end))
    )
    options = (f"({head}{brackets}){tail}", f"{head}({brackets}{tail})")
    if parser.context.choose(Ambiguity(head + brackets + tail, options, "add brackets", command.span)):
        return raised
    parser.position = end
    return argument


def _bare_argument(parser: Parser, command: Token, start: int) -> Term:
    """The argument of \\ln 2m or \\ln n/n may end after any factor, but never takes in another function."""
    first = parser.position
    arguments, ends = [parser.factor()], [parser.position]
    factors = arguments[:]
    while parser.peek(parser.peek() == "/") not in FUNCTIONS | BIG_OPERATORS:
        if parser.accept("/"):
            factors = [t.mul(*factors) / parser.factor()]
        elif parser.at_factor():
            factors.append(parser.factor())
            if factors[0].op == "div" and outermost(parser.since(first), "/"):
                raise command.error(f"how far {command.text} and the slash reach is ambiguous; add brackets")
        else:
            break
        arguments.append(t.mul(*factors))
        parser.mark_possible_end(ends)
    if len(ends) == 1:
        return arguments[0]
    head = joined(parser.tokens[start:first])
    options = tuple(
        f"{head}({joined(parser.tokens[first:end])}){joined(parser.since(end))}" for end in ends[::-1]
    )
    subject = joined(parser.since(start))
    ambiguity = Ambiguity(subject, options, "add brackets", command.span, comments_for("argument"))
    chosen = -1 - parser.context.choose(ambiguity, "argument")
    parser.position = ends[chosen]
    return arguments[chosen]
