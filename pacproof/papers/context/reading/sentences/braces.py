r"""The names that a display gives to its parts, as in `\underbrace{a + b}_{=: A}`."""

from collections.abc import Iterator
from contextlib import suppress

from pacproof.papers.math.api import is_name, is_statement, letters, parse_formula
from pacproof.papers.math.syntax import DEFINES, Relation, unbracketed
from pacproof.papers.tex.tokens import Tokens, closing, commands, text_at
from pacproof.runtime.errors import InputError

_SCRIPTS = {r"\underbrace": "_", r"\overbrace": "^"}
_NAMING = commands("eqqcolon coloneqq triangleq eqdef equiv") | {"=", ":"}
_MOST = 12


def named_parts(tokens: Tokens, free: frozenset[str]) -> Iterator[Relation]:
    """`free` are the display's letters: a part with another in it stands under a sum, and varies."""
    starts = [number for number, token in enumerate(tokens) if token.text in _SCRIPTS]
    for start in starts[:_MOST]:
        with suppress(InputError):
            end = closing(tokens, start + 1) if text_at(tokens, start + 1) == "{" else start
            if end == start or text_at(tokens, end + 1) != _SCRIPTS[tokens[start].text]:
                continue
            is_group = text_at(tokens, end + 2) == "{"
            label = tokens[end + 3 : closing(tokens, end + 2)] if is_group else tokens[end + 2 : end + 3]
            label = [token for token in label if token.text not in _NAMING]
            if not label or end == start + 2:
                continue
            name, value = unbracketed(parse_formula(label)), parse_formula(tokens[start + 2 : end])
            if is_name(name) and not is_statement(value) and letters(value) <= free | letters(name):
                yield Relation((name, value), (DEFINES,))
