"""Syntax trees as LaTeX again."""

import re
from functools import lru_cache
from itertools import pairwise

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.syntax import (
    DERIVATIVE,
    DIFFERENTIAL,
    MEASURE,
    NOT,
    NOTHING,
    TRANSPOSE,
    UPPER_INDEX,
    Bracket,
    Call,
    Cases,
    Expr,
    Juxtaposed,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Quantified,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    Words,
    items,
)
from pacproof.papers.tex.tokens import commands

_PREFIXES = {*words.SIGNS, *words.RELATIONS, NOT}
_INFIXES = {*words.INFIXES, *words.CONNECTIVES, ":", ";", r"\mid", r"\parallel"}
_OPERATORS = {name: rf"\operatorname{{{name[1:]}}}" for name in commands("argmin argmax tr rank esssup")}


@lru_cache(maxsize=2**12)
def _plain(node: Expr) -> str:
    return _latex(node, as_written=False)


def latex(node: Expr, *, as_written: bool = False) -> str:
    """With `as_written`, a letter that has two shapes keeps the one that the author gave it."""
    return _latex(node, as_written=True) if as_written else _plain(node)


def _latex(node: Expr, *, as_written: bool) -> str:
    def show(part: Expr) -> str:
        return latex(part, as_written=as_written)

    match node:
        case Number(text) | Mark(text):
            return text
        case Symbol(letter, primes):
            text = node.shape if as_written and node.shape else letter
            return (f"{{{text}}}" if primes and "^" in text else text) + "'" * primes
        case Words(text):
            return rf"\text{{ {text} }}"
        case Sub(base, script) | Sup(base, script):
            sign = "_" if isinstance(node, Sub) else "^"
            return f"{scriptable(show(base), sign)}{sign}{{{show(script)}}}"
        case Bracket(opener, inside, closer):
            return _side_by_side([opener, show(inside), closer])
        case Listing(parts):
            return ", ".join(map(show, parts))
        case Juxtaposed(parts):
            return _side_by_side(list(map(show, parts)))
        case Call(function, arguments):
            return _side_by_side([show(function), show(arguments)])
        case Operation(sign, parts):
            if sign.startswith(r"\begin"):
                rows = r" \\ ".join(" & ".join(map(show, items(row))) for row in parts)
                return f"{sign} {rows} {sign.replace('begin', 'end', 1)}"
            is_logic = sign in words.CONNECTIVES
            return _operation(sign, [f"({show(p)})" if is_logic and _is_loose(p) else show(p) for p in parts])
        case Operator(name, body, below, above):
            order = f"^{{{show(above)}}}" if above else ""
            if name == MEASURE:
                return show(below or NOTHING) + show(body)
            if name == DERIVATIVE and isinstance(body, Symbol | Sub):
                return rf"\frac{{d{order} {show(body)}}}{{d {show(below or NOTHING)}}}"
            if name == DERIVATIVE:
                return _side_by_side([rf"\frac{{d{order}}}{{d {show(below or NOTHING)}}}", show(body)])
            start = _OPERATORS.get(name, name) + (f"_{{{show(below)}}}" if below else "") + order
            return start + (" " if name in words.BIG_OPERATORS and below else "") + _spaced(start, show(body))
        case Relation(sides, signs):
            return show(sides[0]) + "".join(
                f" {s} {show(side)}" for s, side in zip(signs, sides[1:], strict=True)
            )
        case Quantified(sign, variables, conditions, body):
            ranges = [", ".join(name.removesuffix("_") for name in variables), *map(show, conditions)]
            return f"{sign} {', '.join(ranges)} : {show(body)}"
        case Cases(values, conditions):
            rows = r" \\ ".join(f"{show(v)} & {show(c)}" for v, c in zip(values, conditions, strict=True))
            return rf"\begin{{cases}} {rows} \end{{cases}}"
        case Says(property, subject, details):
            return show(subject) + _sentence(property.value, [show(detail) for detail in details])


def scriptable(text: str, sign: str) -> str:
    """In braces, if TeX would otherwise meet two scripts of one kind."""
    outer = text
    while (shorter := re.sub(r"\{[^{}]*\}", "", outer)) != outer:
        outer = shorter
    scripts = re.search(r"[_^']*$", outer)
    return f"{{{text}}}" if scripts and sign in scripts[0] else text


def _is_loose(node: Expr) -> bool:
    return isinstance(node, Quantified) or (isinstance(node, Operation) and node.sign in words.CONNECTIVES)


def _spaced(before: str, text: str) -> str:
    is_glued = re.search(r"\\[A-Za-z]+$", before) and text[:1].isalnum()
    return " " + text if is_glued or (before[-1:].isalnum() and text[:1].isalnum()) else text


def _side_by_side(texts: list[str]) -> str:
    return texts[0] + "".join(_spaced(before, text) for before, text in pairwise(texts))


def _operation(sign: str, parts: list[str]) -> str:
    if sign == "+":
        return parts[0] + "".join(f" - {p[1:]}" if p.startswith("-") else f" + {p}" for p in parts[1:])
    if sign in ("!", "!!"):
        return parts[0] + sign
    if sign in (TRANSPOSE, UPPER_INDEX):
        return scriptable(parts[0], "^") + (sign if sign == TRANSPOSE else f"^{{{parts[1]}}}")
    if sign == DIFFERENTIAL:
        return f"{parts[0]}{sign}{parts[1]}" if parts[1][0] != "\\" else f"{parts[0]}{sign} {parts[1]}"
    if sign == r"\sqrt" and len(parts) == 2:
        return rf"\sqrt[{parts[1]}]{{{parts[0]}}}"
    if sign in _PREFIXES and len(parts) == 1:
        return _side_by_side([sign, *parts])
    if sign in _INFIXES:
        return {"/": "/", ";": "; "}.get(sign, f" {sign} ").join(parts)
    return sign + "".join(f"{{{part}}}" for part in parts)


def _sentence(pattern: str, details: list[str]) -> str:
    if len(details) < pattern.count("{}"):
        pattern = re.sub(r"\[.*\]", "", pattern)
    first, *rest = re.sub(r"[\[\]]", "", pattern).split("{}")
    later = (
        detail + (rf"\text{{{text}}}" if text else "") for detail, text in zip(details, rest, strict=False)
    )
    return rf"\text{{ is {first}}}" + "".join(later)
