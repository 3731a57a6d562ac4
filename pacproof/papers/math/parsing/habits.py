"""Habits of typing that take several tokens to see: intervals, inner products, thousands, and systems."""

import re
from itertools import pairwise

from pacproof.papers.math.parsing.bars import nesting
from pacproof.papers.math.parsing.pieces import outermost, split
from pacproof.papers.math.parsing.spelling import is_annotation, respell
from pacproof.papers.math.vocabulary import DIGITS, GAP, INFIXES, RELATIONS, ROW
from pacproof.papers.tex.tokens import Token, Tokens, check_braces, closing, text_at, too_deep
from pacproof.runtime.limits import MAX_TEX_DEPTH

_BETWEEN_TERMS = {"", "&", ROW, GAP, ",", *RELATIONS, *INFIXES}
_LONGEST_PAIR = 80  # in tokens


def prepared(tokens: Tokens) -> list[Token]:
    check_braces(tokens)
    try:
        result = _with_angles(_with_usual_intervals(respell(tokens)))
    except RecursionError:  # font switches nest without braces
        raise too_deep(tokens[0]) from None
    depth = 0
    for token in result:
        if (depth := depth + nesting(token.text)) > MAX_TEX_DEPTH:
            raise too_deep(token)
    return _with_closed_cases(_with_thousands(result))


def _with_usual_intervals(tokens: list[Token]) -> list[Token]:
    """The French write ]0, 1[ for (0, 1)."""
    for start, token in enumerate(tokens):
        if token.text in "[]" and text_at(tokens, start - 1) == r"\in":
            rest = tokens[start + 1 : start + 60]
            end = next((n for n, other in enumerate(rest) if other.text in ("[", "]")), None)
            if end is not None and outermost(rest[:end], (",", ";")):
                if token.text == "]":
                    tokens[start] = token.spelled("(")
                if rest[end].text == "[" and text_at(rest, end - 1) not in (",", ";"):
                    tokens[start + 1 + end] = rest[end].spelled(")")
    return tokens


def _with_closed_cases(tokens: list[Token]) -> list[Token]:
    r"""An array after \left\{ has nothing on its right."""
    for start in reversed(range(len(tokens) - 1)):
        if tokens[start].text == r"\{" and tokens[start + 1].text == r"\begin{array}":
            end = next((n for n in range(start, len(tokens)) if tokens[n].text == r"\end{array}"), None)
            if end is not None and text_at(tokens, end + 1) != r"\}":
                tokens.insert(end + 1, tokens[end].spelled(r"\}"))
    return tokens


def _with_angles(tokens: list[Token]) -> list[Token]:
    """In <x, y>, the signs are brackets if either lacks a term on its outer side."""
    for start, token in enumerate(tokens):
        if token.text != "<":
            continue
        rest = tokens[start + 1 : start + _LONGEST_PAIR]
        end = next(iter(outermost(rest, RELATIONS | {ROW, GAP})), 0)
        if end and rest[end].text == ">" and len(outermost(rest[:end], (",",))) == 1:
            before, after = tokens[start - 1].text if start else "", text_at(tokens, start + end + 2)
            is_opened = before in _BETWEEN_TERMS and text_at(tokens, start - 2) not in ("^", "_")
            is_closed = after in _BETWEEN_TERMS - {"-", "&", ROW} or after in ("^", ".") or nesting(after) < 0
            if (is_opened and before not in ("&", ROW)) or is_closed:
                tokens[start], tokens[start + end + 1] = (
                    token.spelled(r"\langle"),
                    rest[end].spelled(r"\rangle"),
                )
    return tokens


def _with_thousands(tokens: list[Token]) -> list[Token]:
    """No item of a list starts with 0, as a part of 10,000 does. Outside brackets, 1,250 may be either."""
    if not any(a.text == "," and b.text in DIGITS for a, b in pairwise(tokens)):
        return tokens
    shown = (token.text if token.text in DIGITS or token.text in ",." else "x" for token in tokens)
    text = "".join(" " * token.spaced + sign for token, sign in zip(tokens, shown, strict=True))
    for found in reversed(list(re.finditer(r"(?<![\d.])[1-9]\d{0,2}(,\d{3})+(?!\d)", text))):
        start = found.start() - text.count(" ", 0, found.start())
        end = start + len(found[0])
        if ",0" in found[0]:
            tokens[start:end] = [token for token in tokens[start:end] if token.text != ","]
        elif not sum(nesting(t.text) for t in tokens[:start]) and all(t.text != r"\dots" for t in tokens):
            raise tokens[start].error(f"{found[0]} may be one number or a list; write {{,}} or add a space")
    return tokens


def rows_of_system(tokens: list[Token]) -> list[Token]:
    """A display that is only an array, or formulas after one large brace, is its rows."""
    while tokens and tokens[0].text == "{" and closing(tokens, 0) == len(tokens) - 1:
        tokens = tokens[1:-1]
    if text_at(tokens, 0) == r"\{" and sum(nesting(token.text) for token in tokens) == 1:
        return tokens[1:] if _are_formulas(tokens[1:]) else tokens
    start = text_at(tokens, 0) == r"\{"
    if text_at(tokens, start) not in (r"\begin{array}", r"\begin{cases}", r"\begin{dcases}"):
        return tokens
    end = closing(tokens, start)
    after = tokens[end + 1 + (start and text_at(tokens, end + 1) == r"\}") :]
    if not all(token.text in ".," or is_annotation(token) for token in after):
        return tokens
    has_columns = tokens[start].text == r"\begin{array}" and text_at(tokens, start + 1) == "{"
    rows = tokens[(closing(tokens, start + 1) if has_columns else start) + 1 : end]
    return rows + after if (has_columns and not start) or _are_formulas(rows) else tokens


def _are_formulas(rows: Tokens) -> bool:
    """As against values with their conditions."""
    cells = (split(row, ("&",)) for row in split(rows, (ROW,)) if row)
    return all(outermost([*first, *(rest[0][:1] if rest else ())], RELATIONS) for first, *rest in cells)
