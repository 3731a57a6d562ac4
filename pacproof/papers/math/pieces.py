"""Cutting a display at its rows, wide spaces, commas and words, and dropping the remarks in it."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from pacproof.papers.math.comparisons import is_name, is_numeral
from pacproof.papers.math.context import NotAStep
from pacproof.papers.tex.spelling import respell
from pacproof.papers.tex.symbols import GAP, OPERATORS, RELATIONS, ROW
from pacproof.papers.tex.tokens import Cursor, Token, Tokens, closing, joined, nesting, outermost, split

CLAIM, FOR_ALL, IF, WHERE, REASON = "claim", "for all", "if", "where", "reason"
ARROWS = (r"\implies", r"\impliedby", r"\iff")
AND = r"\land"

_ROLES = dict.fromkeys(["for", "forall"], FOR_ALL) | dict.fromkeys(["where", "with"], WHERE)
_ROLES |= dict.fromkeys(["if", "when", "whenever", "provided", "given", "assuming", "as long as"], IF)
_JOINERS = dict.fromkeys(["and", "so", "hence", "thus", "therefore", "and so", "and hence"], AND)
_JOINERS |= {"or": r"\lor", "implies": r"\implies", "iff": r"\iff", "if and only if": r"\iff", "then": ":"}
_FILLERS = {"all", "any", "every", "each", "and", "such", "that", "real", "reals"}
_REASONS = ("by", "since", "because", "as", "using", "from", "via", "see")
# Words that weaken a claim. To drop them as a remark would refute what the author never said.
_QUALIFIERS = re.compile(
    r"\b(large|small|enough|probability|w p|w h p|whp|eventually|asymptotically|unless|except|up to|only|"
    r"for|if|when|whenever|provided|assuming)\b"
)
_TAG = re.compile(r"[\d.]+[a-z']?|[A-Za-z][\d.]*|[ivx]+|(\*|\\d?dagger)+|\\(eq|c|C)?ref\{.*\}")


@dataclass
class Piece:
    """`breaks` holds what stands between it and the piece before: a row's end, a space, a comma, an arrow."""

    role: str
    row: int
    breaks: dict[str, Token]
    tokens: list[Token] = field(default_factory=list)
    before_ampersand: bool = False  # it starts to the left of an alignment point


def cut(tokens: Tokens) -> tuple[list[Piece], list[tuple[int, Token]]]:
    """The pieces, and each \\label with its row."""
    pieces: list[Piece] = []
    labels = []
    for number, row in enumerate(split(tokens, [ROW])):
        labels += [(number, token) for token in row if token.text.startswith(r"\label{")]
        if kept := _tidied(row):
            pieces += _Row(kept, number).pieces()
    return pieces, labels


def _tidied(row: Tokens) -> list[Token]:
    """Without labels, and without the line breaks that fall inside brackets."""
    kept, depth = [], 0
    for token in row:
        depth += nesting(token)
        if not token.text.startswith(r"\label{") and not (depth > 0 and token.text in ("&", ROW, GAP)):
            kept.append(token)
    return kept


class _Row(Cursor):
    def __init__(self, tokens: Tokens, number: int) -> None:
        super().__init__(tokens, tokens[0])
        self._done: list[Piece] = []
        self._piece = Piece(CLAIM, number, {ROW: tokens[0]})
        self._ampersands = 0

    def pieces(self) -> list[Piece]:
        while self.peek():
            text = self.peek()
            if text == "&":
                self._ampersand(self.take())
            elif text in (GAP, ",", ";", ":", AND, *ARROWS) or (text == "." and not self.peek(1).isdigit()):
                self._break("," if text in ";." else text, self.take())
            elif text == r"\forall":
                self._break(",", self.take(), FOR_ALL)
            elif text == r"\exists":
                raise NotAStep(r"a statement with \exists cannot be checked", self.here.span)
            elif text == r"\text" and self._is_prose():
                self._prose()
            elif text == "(" and self._is_aside():
                self._aside()
            else:
                start = self.position
                self.bracketed() if nesting(self.here) > 0 else self.take()
                self._piece.tokens += self.since(start)
        return [
            piece for piece in (*self._done, self._piece) if piece.tokens or set(piece.breaks) & {*ARROWS}
        ]

    def _ampersand(self, token: Token) -> None:
        """Odd ones align a formula at its relation, and even ones start another column."""
        self._ampersands += 1
        if self._ampersands % 2 == 0:
            self._break(GAP, token)
        elif self._piece.tokens:
            self._piece.before_ampersand = True
        else:
            self._piece.breaks["&"] = token

    def _break(self, kind: str, token: Token, role: str = "") -> None:
        if kind == GAP and self._piece.tokens and {self._piece.tokens[-1].text, self.peek()} & RELATIONS:
            return
        if self._piece.tokens:
            self._done.append(self._piece)
            self._piece = Piece(self._piece.role, self._piece.row, {})
        self._piece.breaks[kind] = token
        self._piece.role = role or (CLAIM if kind == ":" or kind in ARROWS else self._piece.role)

    def _is_set_off(self) -> bool:
        """Whether a wide space or a comma has just ended a term."""
        last = self._done[-1].tokens[-1].text if self._done else ""
        return not self._piece.tokens and bool(last) and last not in RELATIONS | OPERATORS

    def _is_prose(self) -> bool:
        """As against a name, such as \\text{err}."""
        if self.peek(1) != "{":
            return False
        end = closing(self.tokens, self.position + 1)
        inside = self.tokens[self.position + 2 : end + 1]
        word = joined(inside[:-1])
        has_more = any(token.spaced for token in inside) or not re.fullmatch(r"(\w|\\_|-)+", word)
        is_last = self._is_set_off() and not outermost(self.tokens[end + 1 :], RELATIONS)
        return has_more or is_last or word in (*_ROLES, *_JOINERS, *_REASONS)

    def _prose(self) -> None:
        command, inside = self.take(), self.bracketed()
        cuts = [-1, *(n for n, token in enumerate(inside) if token.text == "$"), len(inside)]
        parts = [inside[start + 1 : end] for start, end in pairwise(cuts)]
        written = " ".join(joined(part, spaces=True) for part in parts[::2])
        words = re.findall("[a-z]+", written.lower())
        phrase = " ".join(words)
        keyword = next((key for key in _ROLES if f"{phrase} ".startswith(f"{key} ")), "")
        if _JOINERS.get(phrase) == r"\lor":
            self._piece.tokens.append(command.spelled(r"\lor"))
        elif phrase in _JOINERS or not (words or parts[1:]):
            self._break(_JOINERS.get(phrase, GAP), command)
        elif keyword or (self._piece.role != CLAIM and set(words) <= _FILLERS):
            if not set(phrase.removeprefix(keyword).split()) <= _FILLERS:
                raise NotAStep(f'the condition "{written.strip()}" is in words', command.span)
            self._break(",", command, _ROLES.get(keyword, ""))
        else:
            self._remark(command, written.strip(), words)
            return
        self.tokens[self.position : self.position] = [
            token for part in parts[1::2] for token in (*respell(part), command.spelled(","))
        ]

    def _remark(self, command: Token, written: str, words: list[str]) -> None:
        """Drop the rest of the row, if it only says why the step holds."""
        rest = self.tokens[self.position :]
        is_reason = bool(words) and words[0] in _REASONS and not outermost(rest, (r"\to", r"\rightarrow"))
        if not is_reason and (_QUALIFIERS.search(" ".join(words)) or words == ["as"]):
            raise NotAStep(f'the condition "{written}" is in words', command.span)
        is_apart = self._is_set_off() and not outermost(rest, RELATIONS)
        if not (is_reason or is_apart or written.startswith(("(", "["))):
            raise command.error(f'cannot read the words "{written}"')
        self.position = len(self.tokens)

    def _is_aside(self) -> bool:
        end = closing(self.tokens, self.position)
        is_apart = (
            self._is_set_off() and GAP in self._piece.breaks and not {AND, *ARROWS} & {*self._piece.breaks}
        )
        return is_apart and all(token.text in (".", ",", GAP) for token in self.tokens[end + 1 :])

    def _aside(self) -> None:
        """Brackets at a row's end hold a condition, a reason, an equation's number, or else a factor."""
        start, inside = self.position, self.bracketed()
        sides = [side for part in split(inside, ",") for side in split(part, RELATIONS)]
        is_formula = bool(outermost(inside, RELATIONS))
        is_simple = all(is_name(side) or is_numeral(side) for side in sides) or outermost(inside, [r"\in"])
        if inside and (inside[0].text in (r"\text", r"\forall") or (is_formula and is_simple)):
            self._piece.role = IF if inside[0].text != r"\text" else self._piece.role
            self.tokens[self.position :] = inside
        elif is_formula:
            self._piece.role, self._piece.tokens = REASON, list(inside)
        elif not _TAG.fullmatch(joined(inside)):
            self._piece.tokens += self.since(start)
