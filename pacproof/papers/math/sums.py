"""Operators that act on what follows them: sums, \\min and \\max, and opaque ones such as \\sup and \\Pr."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.math.atoms import inside_brackets
from pacproof.papers.math.names import letter, whole_name
from pacproof.papers.math.opaque import opaque
from pacproof.papers.math.sets import integer_range
from pacproof.papers.tex.spelling import read_scripts
from pacproof.papers.tex.symbols import BIG_OPERATORS, EXTREMES, OPENERS, RELATIONS, SIGNS
from pacproof.papers.tex.tokens import BRACKETS, Tokens, is_wrapped, joined, outermost, split

if TYPE_CHECKING:
    from pacproof.papers.math.parser import Parser

# With brackets after it, one of these ends at the closing bracket. A \sup or a \sum goes on.
_ENDS_AT_BRACKET = (r"\Pr", r"\det", r"\dim", r"\deg", r"\gcd", r"\mathbb", r"\mathbf", r"\operatorname")


def big_operator(parser: Parser) -> Term:
    start, command = parser.position, parser.take()
    if command.text in EXTREMES and parser.peek() in (*OPENERS, "{"):
        inside = inside_brackets(parser)
        while any(is_wrapped(inside, opener) for opener in OPENERS):
            inside = inside[1:-1]
        parts = split(inside, ",")
        if len(parts) < 2 or outermost(inside, {":", r"\dots", *RELATIONS}):
            return opaque(parser.since(start), parser.context)
        terms = map(parser.term, parts)
        return reduce(lambda a, b: parser.checked(t.apply(command.text[1:], a, b)), terms)
    if command.text == r"\sum" and (limits := _limits(parser, read_scripts(parser))):
        return _sum(parser, *limits)
    parser.position = start + 1
    return opaque_operator(parser, start)


def _limits(parser: Parser, scripts: dict[str, Tokens]) -> tuple[Tokens, Term, Term] | None:
    """The index and the limits of a sum over a range of integers."""
    below, above = scripts.get("_", ()), scripts.get("^")
    parts = split(below, RELATIONS)
    relations = [below[position].text for position in outermost(below, RELATIONS)]
    if outermost(below, ",") or len(parts) not in (2, 3) or not whole_name(parts[-2]):
        return None
    if above is not None:
        if relations != ["="]:
            return None
        return parts[0], parser.term(parts[1]), _upper(parser, above)
    if relations == [r"\in"] and (limits := integer_range(parts[1], parser.term)):
        return parts[0], *limits
    if relations in ([r"\ge"], [">"]) and all(part.text.isdigit() for part in parts[1]):
        return parts[0], _inward(parser.term(parts[1]), relations[0], 1), t.OO
    if len(parts) == 3 and set(relations) <= {"<", r"\le"}:
        lo, hi = parser.term(parts[0]), _upper(parser, parts[2])
        # A limit such as n/2 need not be whole here: the index runs over the integers within it.
        lo = _inward(
            lo if lo.sort == "int" else (t.floor if relations[0] == "<" else t.ceil)(lo), relations[0], 1
        )
        if hi is not t.OO:
            hi = _inward(
                hi if hi.sort == "int" else (t.ceil if relations[1] == "<" else t.floor)(hi), relations[1], -1
            )
        return parts[1], lo, hi
    return None


def _upper(parser: Parser, tokens: Tokens) -> Term:
    return t.OO if joined(tokens) in (r"\infty", r"+\infty") else parser.term(tokens)


def _inward(limit: Term, relation: str, step: int) -> Term:
    if relation not in "<>":
        return limit
    return t.num(limit.value + step) if limit.op == "num" else limit + step


def _sum(parser: Parser, written: Tokens, lo: Term, hi: Term) -> Term:
    name = whole_name(written)
    assert name is not None
    if name.text in ("e", "pi") or any(used == name.text for used, _ in lo.free | hi.free):
        raise written[0].error(f"{name.text} is already in use here; choose another index")
    index = t.var(name.text, "int")
    parser.context.bound.append(index)
    try:
        body = parser.product()
    finally:
        parser.context.bound.pop()
    parser.indices.append(index.name)
    return t.total(body, index, lo, hi)


def opaque_operator(parser: Parser, start: int, subscript: Tokens = ()) -> Term:
    """The operator that began at `start`, with its operand, as one opaque term."""
    subscript = read_scripts(parser).get("_", subscript)
    head = parser.tokens[start].text
    if head in _ENDS_AT_BRACKET and parser.peek() in OPENERS:
        parser.bracketed()
    elif parser.peek() not in ("", *SIGNS) or head in BIG_OPERATORS:
        bound = {token.text for token in split(subscript, RELATIONS)[0] if letter(token.text)}
        _skip_summand(parser)
        # In \sup_h L(h) - R(h), the second term can only be under the \sup.
        while parser.peek() in SIGNS:
            end = parser.position
            _skip_summand(parser)
            texts = {token.text for token in parser.since(end)}
            if head != r"\int" and (not texts & bound or texts & BIG_OPERATORS or head in texts):
                parser.position = end
                break
    return opaque(parser.since(start), parser.context)


def _skip_summand(parser: Parser) -> None:
    parser.take()
    parser.position -= parser.peek(-1) not in SIGNS
    bars = 0
    while parser.peek() and (bars % 2 or parser.peek() not in SIGNS):
        if parser.peek() == "|" and parser.open_bars and not bars % 2:
            return
        bars += parser.peek() in ("|", r"\|")
        if parser.peek() in BRACKETS:
            parser.bracketed()
        else:
            parser.take()
