"""Text to TeX tokens that know their place, and brackets in lists of them."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import MAX_TEX_DEPTH

PARAGRAPH = r"\par"
BRACKETS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", r"\langle": r"\rangle"}
BRACKETS |= {rf"\l{name}": rf"\r{name}" for name in ("floor", "ceil", "vert", "Vert")}
CLOSERS = frozenset(BRACKETS.values())

_PIECES = r"""(?P<comment>%[^\n]*)
      | (?P<space>\s+)
      | (?P<verbatim>\\begin\{(?P<kind>[vVB]*[vV]erbatim\*?|comment|lstlisting|minted|filecontents\*?|alltt)\}
            .*?(?:\\end\{(?P=kind)\}|\Z)
          | \\(?:verb\*?|lstinline)(?P<fence>[^A-Za-z\s{\[])[^\n]{0,500}?(?P=fence)
          | \\(?:url|href)\{[^{}\n]*\})
      | (?P<named>\\(?:begin|end|label)\ *\{[^{}\#\\\n]*\})
      | \\[A-Za-z@]+ | \\. | ."""
_TOKEN = re.compile(_PIECES, re.VERBOSE | re.DOTALL)
_TOKEN_OR_WORD = re.compile(rf"[^\W\d_]+ | {_PIECES}", re.VERBOSE | re.DOTALL)
_DIRECTIVE = re.compile(r"%[%\s]*pacproof\s*:", re.IGNORECASE)


class Token(NamedTuple):
    """A character or a command. `\\begin{x}`, `\\label{x}` and a pacproof comment are one token each."""

    text: str
    file: str
    line: int
    column: int
    spaced: bool = False  # white space stands before it
    depth: int = 0  # how many macros it came through
    builtin: bool = False  # kept by \let: it has LaTeX's meaning, whatever is defined later

    @property
    def span(self) -> Span:
        return Span(self.file, self.line, self.column)

    def spelled(self, text: str) -> "Token":
        return Token(text, *self[1:])

    def error(self, message: str) -> InputError:
        return InputError(message, self.span)


Tokens: TypeAlias = Sequence[Token]


def tokenize(text: str, file: str, line: int = 1, column: int = 1, *, words: bool = False) -> Iterator[Token]:
    """Verbatim text and other comments are left out. A pacproof comment is `%` and its text.

    With `words`, a run of letters is one token, which makes prose several times quicker to read.
    """
    origin, spaced = -column, False
    for match in (_TOKEN_OR_WORD if words else _TOKEN).finditer(text):
        if (piece := match[0]) == " ":
            spaced = True
            continue
        kind, at = match.lastgroup, match.start() - origin
        if kind is None:
            yield Token(r"\ " if piece[0] == "\\" and piece[1:].isspace() else piece, file, line, at, spaced)
        elif kind == "named":
            yield Token(re.sub(r" *\{", "{", piece, count=1), file, line, at, spaced)
        elif kind == "comment" and (marker := _DIRECTIVE.match(piece)):
            yield Token("%" + piece[marker.end() :], file, line, at + marker.end() - 1)
        elif kind == "space" and piece.count("\n") > 1:
            yield Token(PARAGRAPH, file, line, at)
        spaced = kind == "space" or (spaced and kind == "verbatim")
        if "\n" in piece:
            line, origin = line + piece.count("\n"), match.start() + piece.rindex("\n")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def spelled_out(token: Token) -> list[Token]:
    """A run of letters as one token for each."""
    if len(token.text) == 1 or not token.text.isalpha():
        return [token]
    text, file, line, column, spaced, depth, _ = token
    return [
        Token(letter, file, line, column + n * (not depth), spaced and not n, depth)
        for n, letter in enumerate(text)
    ]


def made(like: Token, *texts: str) -> list[Token]:
    """New tokens at another token's place."""
    return [Token(text, like.file, like.line, like.column) for text in texts]


def text_at(tokens: Tokens, position: int) -> str:
    return tokens[position].text if 0 <= position < len(tokens) else ""


def joined(tokens: Tokens, *, spaces: bool = False) -> str:
    """The tokens as source text, with the author's spaces or with only those that TeX needs."""
    parts: list[str] = []
    for token in tokens:
        needed = parts and parts[-1][0] == "\\" and parts[-1][-1].isalpha() and token.text[0].isalpha()
        parts += [" ", token.text] if needed or (parts and spaces and token.spaced) else [token.text]
    return "".join(parts)


def nesting(token: Token) -> int:
    """1 for any opening bracket and -1 for any closing one, so that (0, 1] is a pair."""
    text = token.text
    if text in BRACKETS or text.startswith(r"\begin{"):
        return 1
    return -(text in CLOSERS or text.startswith(r"\end{"))


def closing(tokens: Tokens, start: int) -> int:
    """The position of the partner of the bracket at `start`. Braces pair with braces alone, as in TeX."""
    depth, braces = 0, tokens[start].text == "{"
    for position in range(start, len(tokens)):
        text = tokens[position].text
        depth += (text == "{") - (text == "}") if braces else nesting(tokens[position])
        if depth == 0:
            return position
    raise tokens[start].error(f"this {tokens[start].text} is never closed")


def outermost(tokens: Tokens, texts: Container[str]) -> list[int]:
    """The positions of these tokens outside all brackets."""
    depth, positions = 0, []
    for position, token in enumerate(tokens):
        if depth == 0 and token.text in texts:
            positions.append(position)
        depth = max(0, depth + nesting(token))
    return positions


def split(tokens: Tokens, texts: Container[str]) -> list[Tokens]:
    cuts = outermost(tokens, texts)
    return [tokens[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(tokens)], strict=True)]


def is_wrapped(tokens: Tokens, opener: str) -> bool:
    """Whether one pair of brackets holds all the rest."""
    return text_at(tokens, 0) == opener and closing(tokens, 0) == len(tokens) - 1


def check_braces(tokens: Tokens) -> None:
    opened: list[Token] = []
    for token in tokens:
        if token.text == "{":
            opened.append(token)
            if len(opened) > MAX_TEX_DEPTH:
                raise too_deep(token)
        elif token.text == "}":
            if not opened:
                raise token.error("unbalanced braces: this } closes nothing")
            opened.pop()
    if opened:
        raise opened[-1].error("unbalanced braces: this { is never closed")


def too_deep(token: Token) -> InputError:
    return token.error(f"the formula is nested deeper than the limit of {MAX_TEX_DEPTH}")


class Cursor:
    """A position in a list of tokens. `near` places an error when the list is empty."""

    def __init__(self, tokens: Tokens, near: Token) -> None:
        self.tokens, self.position, self._near = list(tokens), 0, near

    def peek(self, ahead: int = 0) -> str:
        return text_at(self.tokens, self.position + ahead)

    @property
    def here(self) -> Token:
        return self.tokens[min(self.position, len(self.tokens) - 1)] if self.tokens else self._near

    def take(self) -> Token:
        if not self.peek():
            raise self.here.error(f"the formula ends early, after {self.here.text}")
        self.position += 1
        return self.tokens[self.position - 1]

    def accept(self, *texts: str) -> bool:
        found = self.peek() in texts
        self.position += found
        return found

    def since(self, start: int) -> Tokens:
        return self.tokens[start : self.position]

    def bracketed(self) -> Tokens:
        """What stands inside the brackets that open here."""
        start = self.position
        self.position = closing(self.tokens, start) + 1
        return self.tokens[start + 1 : self.position - 1]

    def argument(self) -> Tokens:
        """TeX's argument: a group in braces, or one token."""
        return self.bracketed() if self.peek() == "{" else [self.take()]
