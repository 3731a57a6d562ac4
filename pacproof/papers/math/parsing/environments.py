"""What is not plain mathematics inside a formula: cases, matrices and words."""

import re
from collections.abc import Callable
from itertools import pairwise

from pacproof.papers.math.parsing.names import as_word
from pacproof.papers.math.parsing.spelling import respell
from pacproof.papers.math.syntax import (
    AND,
    EXISTS,
    FOR_ALL,
    IFF,
    IMPLIES,
    NOT,
    OR,
    Cases,
    Expr,
    Listing,
    Operation,
    Words,
)
from pacproof.papers.math.vocabulary import GAP, ROW
from pacproof.papers.tex.tokens import Cursor, Token, Tokens, closing, joined, split, text_at

_SIGN_WORDS = {"and": AND, "or": OR, "not": NOT, "implies": IMPLIES, "iff": IFF, "if and only if": IFF}
_SIGN_WORDS |= dict.fromkeys(["such that", "s t", "st"], ":") | dict.fromkeys(
    ["for some", "there exists"], EXISTS
)
_SIGN_WORDS |= dict.fromkeys(["for all", "for every", "for each", "for any"], FOR_ALL)
_CONDITION_WORDS = re.compile(r"(if|for|when|whenever)\b")
OTHERWISE = Words("otherwise")


def text_parts(inside: Tokens) -> list[Tokens]:
    """The argument of \\text: words, then a formula, then words again, and so on."""
    cuts = [n for n, token in enumerate(inside) if token.text in ("$", r"\(", r"\)")]
    return [inside[start + 1 : end] for start, end in pairwise([-1, *cuts, len(inside)])]


def phrase(tokens: Tokens) -> str:
    """The words alone, in lower case."""
    text = re.sub(r"\\[A-Za-z]+", " ", joined(tokens, spaces=True))
    return " ".join(re.findall("[a-z]+", text.lower()))


def prose(cursor: Cursor, parse: Callable[[Tokens], Expr]) -> list[Expr | Token] | None:
    """The words and formulas of the \\text that stands here, or None if it is a name such as \\text{err}."""
    if cursor.peek(1) != "{":
        return None
    end = closing(cursor.tokens, cursor.position + 1)
    inside = cursor.tokens[cursor.position + 2 : end]
    is_spaced = any(token.spaced for token in (*inside, cursor.tokens[end]))
    is_name = as_word(inside) or re.fullmatch(r"[\d.]+|\w+_\w+", joined(inside))
    if is_name and not is_spaced and phrase(inside) not in _SIGN_WORDS:
        return None
    command, said = cursor.here, list[Expr | Token]()
    cursor.position = end + 1
    for number, part in enumerate(text_parts(inside)):
        if number % 2:
            said.append(parse(respell(part)))
        elif phrase(part) in _SIGN_WORDS:
            said.append(command.spelled(_SIGN_WORDS[phrase(part)]))
        elif re.search(r"[^\s.,;:~\\]", text := joined(part, spaces=True)):
            said.append(Words(text.strip()))
    return said


def environment(
    begin: Token, inside: Tokens, parse: Callable[[Tokens], Expr], *, has_columns: bool = False
) -> Expr:
    name = begin.text.removeprefix(r"\begin{").removesuffix("}")
    if (has_columns or name in ("array", "subarray")) and text_at(inside, 0) == "{":
        inside = inside[closing(inside, 0) + 1 :]
    rows = [row for row in split(inside, [ROW]) if row]
    if name == "subarray":
        return parse([token.spelled(",") if token.text == ROW else token for token in inside])
    cells = [[_trimmed(cell) for cell in split(row, ["&"]) if _trimmed(cell)] for row in rows]
    if "cases" in name and cells and all(len(row) == 2 for row in cells):
        values = tuple(parse(row[0]) for row in cells)
        return Cases(values, tuple(_condition(row[1], parse) for row in cells))
    return Operation(begin.text, tuple(Listing(tuple(map(parse, row))) for row in cells))


def _trimmed(cell: Tokens) -> Tokens:
    while cell and cell[-1].text in (",", ".", ";", GAP) and text_at(cell, len(cell) - 2) not in ("^", "_"):
        cell = cell[:-1]
    return cell


def _condition(cell: Tokens, parse: Callable[[Tokens], Expr]) -> Expr:
    if phrase(cell) in ("otherwise", "else", "o w", "elsewhere"):
        return OTHERWISE
    if text_at(cell, 0) == r"\text" and text_at(cell, 1) == "{":
        end = closing(cell, 1)
        first, *others = text_parts(cell[2:end])
        if _CONDITION_WORDS.fullmatch(phrase(first)):
            rest = cell[2 + len(first) : end]
            cell = [*cell[:2], *rest, *cell[end:]] if others else cell[end + 1 :]
    return parse(cell)
