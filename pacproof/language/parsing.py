"""Text to Lark trees, with errors that point at the column."""

import re
import textwrap
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

from lark import Lark, Token, UnexpectedInput, UnexpectedToken
from lark.lark import PostLex

from pacproof.language.sizes import TOO_DEEP
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import MAX_NESTING, MAX_TOKENS


class Node(Protocol):
    """A Lark tree. The grammar, and not the type, says which children are tokens."""

    data: str
    children: list[Any]

    @property
    def meta(self) -> Any: ...


_WORDS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "a quoted text",
    "$END": "the end",
    "_NOT_IN": "'not in'",
    "_TILDE": "'~'",
}
_INSTEAD = {
    "|": "write abs(x)",
    "!": "write factorial(n)",
    "√": "write sqrt(x)",
    "⌊⌈": "write floor(x) or ceil(x)",
    "∑": "write sum(body, i, lo, hi)",
    "[": "use round brackets",
    "%": "write 5% as 0.05, and start a comment with #",
    "—‐‑－": "write a minus as -",
    '"“': "the text is not closed",
    "\\$": "for LaTeX, use --latex",
}
_NOT = re.compile(r"\bnot\b")
_SPELLING = re.compile(r"\\b|\(\?!|\|(?=.)")  # where a keyword's pattern goes on past its first spelling
_DECIMAL_COMMA = re.compile(r"(?<![\w.])\d+,\d+")


class _PastLimit(Exception):
    """Its arguments are the cause and the token."""


_NESTING = {"LPAR": 1, "LBRACE": 1, "RPAR": -1, "RBRACE": -1}
_INSIDE_FORMULAS = {"NAME", "NOT", "FOR", "ALL", "_SOME", "_IN", "_AND", "_OR", "_IMPLIES"}
_not_is_a_name = ContextVar("not_is_a_name", default=False)


class _Gauge(PostLex):
    """Stops at a huge formula as it is lexed. Building its tree first could take minutes and gigabytes."""

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        depth = length = 0
        for token in stream:
            depth += _NESTING.get(token.type, 0)
            starts_part = token.type not in _INSIDE_FORMULAS and token.isalpha()
            length = 0 if starts_part or (token.type == "COMMA" and not depth) else length + 1
            if depth > MAX_NESTING:
                raise _PastLimit(TOO_DEEP, token)
            if length > MAX_TOKENS:
                raise _PastLimit(f"the formula has more symbols than the limit of {MAX_TOKENS}", token)
            yield token.update("NOT") if token == "not" and not _not_is_a_name.get() else token


@cache
def _parser() -> Lark:
    starts = ["document", "formulas", "term", "sort", "declarations"]
    return Lark.open(
        "grammar.lark",
        rel_to=__file__,
        parser="lalr",
        start=starts,
        propagate_positions=True,
        postlex=_Gauge(),
    )


def _tree(text: str, start: str, not_is_a_name: bool) -> Node:
    _not_is_a_name.set(not_is_a_name)
    return _parser().parse(text, start=start)


def unquote(token: Token | None) -> str:
    if token is None:
        return ""
    if token.type == "LONG_STRING":
        first, _, rest = token[3:-3].partition("\n")
        return f"{first}\n{textwrap.dedent(rest)}".strip()
    return re.sub(r'\\(["\\])', r"\1", token[1:-1])


@dataclass(frozen=True)
class Source:
    """A text and its name. `line` is set for a formula that stands inside one line of a larger file."""

    text: str
    file: str
    line: int = 0

    def parse(self, start: str, *, hides_not: bool = False) -> Node:
        """`not` is the connective, unless the text uses it as a name or `hides_not` says that it is one."""
        try:
            try:
                return _tree(self.text, start, hides_not)
            except UnexpectedToken as error:
                if hides_not or not _NOT.search(self.text, 0, (error.pos_in_stream or 0) + 4):
                    raise
                try:
                    return _tree(self.text, start, not_is_a_name=True)
                except UnexpectedInput as other:
                    raise max(error, other, key=lambda found: found.pos_in_stream or 0) from None
        except UnexpectedInput as error:
            refusal = self._explain(error)
        except _PastLimit as error:
            refusal = self.error(*error.args)
        # Dask pickles an error's context too, and Lark's errors cannot be pickled.
        raise refusal

    def span(self, node: Node | Token) -> Span:
        at: Any = node if isinstance(node, Token) else node.meta
        if self.line:
            return Span(self.file, self.line)
        return Span(self.file, at.line, at.column, at.end_line, at.end_column)

    def error(self, message: str, node: Node | Token) -> InputError:
        at: Any = node if isinstance(node, Token) else node.meta
        return self._error_at(message, at.line, at.column)

    def _error_at(self, message: str, line: int, column: int) -> InputError:
        source_line = self.text.split("\n")[line - 1]
        if self.line:
            return InputError(
                f"column {column} of {source_line[:80]!r}: {message}", Span(self.file, self.line)
            )
        return InputError(message, Span(self.file, line, column), source_line)

    def _explain(self, error: UnexpectedInput) -> InputError:
        line, column, position = error.line, error.column, error.pos_in_stream or 0
        if not isinstance(error, UnexpectedToken):
            found = self.text[position]
            advice = next((f"; {words}" for marks, words in _INSTEAD.items() if found in marks), "")
            return self._error_at(f"unexpected character {found!r}{advice}", line, column)
        token, expected = error.token, error.accepts or error.expected
        if token.type == "$END":
            line, column = token.end_line or 1, token.end_column or 1
        found = "the text ends early" if token.type == "$END" else f"unexpected {token.value[:40]!r}"
        for comma in _DECIMAL_COMMA.finditer(self.text, max(0, position - 60), position + 60):
            if comma.start() <= position <= comma.end() + 2:
                return self._error_at(
                    f"{found}; if {comma[0]} is a decimal, write it with a point", line, column
                )
        return self._error_at(f"{found}; {_advice(token, expected)}", line, column)


def _advice(token: Token, expected: set[str]) -> str:
    if token == "|":
        return _INSTEAD["|"]
    if "_END" in expected and token.type in ("$END", "THEOREM", "FACT", "SHOW", "DEF"):
        return "expected `end`" + "; inside a block, write have" * (token.type == "SHOW")
    if "STAR" in expected and token.type in ("NAME", "NUMBER", "LPAR") and "HAVE" not in expected:
        return "expected an operator (a product needs *)"
    if {"NUMBER", "LPAR"} <= expected:
        return "expected a term"
    if "RPAR" in expected:
        return "expected ')'"
    if "LESSTHAN" in expected and expected.isdisjoint({"$END", "SHOW"}):
        return "expected a comparison such as <="
    if "HAVE" in expected:
        return "expected an operator, or a keyword such as given, show, calc or theorem"
    patterns = {
        terminal.name: repr(_SPELLING.split(terminal.pattern.value)[0]) for terminal in _parser().terminals
    }
    words = sorted(_WORDS.get(name) or patterns[name] for name in expected - {"LONG_STRING", "SUPERSCRIPT"})
    return "expected " + (" or ".join(words) if len(words) < 10 else "an operator or the end")
