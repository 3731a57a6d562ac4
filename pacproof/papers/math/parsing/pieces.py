"""Cutting a display at its rows, wide spaces, commas and words, and setting its remarks aside."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from pacproof.papers.math.parsing.bars import nesting
from pacproof.papers.math.parsing.environments import phrase, text_parts
from pacproof.papers.math.parsing.names import as_word
from pacproof.papers.math.parsing.spelling import LABEL, TAG, respell
from pacproof.papers.math.syntax import AND, EXISTS, FOR_ALL, IFF, IMPLIES, OR
from pacproof.papers.math.vocabulary import ARROWS, GAP, INFIXES, RELATIONS, ROW
from pacproof.papers.tex.tokens import Cursor, Token, Tokens, closing, joined, text_at


class Role(Enum):
    CLAIM = auto()
    FOR_ALL = auto()
    FOR = auto()  # "for x > 0", which may or may not bind the x
    IF = auto()
    UNREAD = auto()  # words that may weaken the claim


_OPENINGS = dict.fromkeys(["for all", "for every", "for each", "for any", "forall"], Role.FOR_ALL)
_OPENINGS |= {"for": Role.FOR}
_OPENINGS |= dict.fromkeys(
    ["if", "when", "whenever", "provided", "given", "assuming", "as long as", "where", "with"], Role.IF
)
_JOINERS = dict.fromkeys(["and", "so", "hence", "thus", "therefore", "and so", "and hence", "and thus"], AND)
_JOINERS |= dict.fromkeys(["i e", "that is", "but", "while", "whereas", "similarly", "so that"], AND)
_JOINERS |= {"or": OR, "implies": IMPLIES, "iff": IFF, "if and only if": IFF, "then": ":", "we have": ":"}
_FILLERS = {"all", "any", "every", "each", "and", "such", "that", "real", "reals", "s", "t"}
ALMOST_SURELY = ("a s", "almost surely", "a e", "almost everywhere")
_REASONS = ("by", "since", "because", "as", "using", "from", "via", "see", "due", "cf")
# Words that weaken a claim. To drop them as a remark would refute what the author never said.
_QUALIFIERS = re.compile(
    r"^(on|at|in|mod|modulo|over|under|near|subject|s t|such|otherwise|else|where|with)\b|"
    r"\b(large|small|enough|probability|w p|w h p|whp|eventually|asymptotically|unless|except|up to|only|"
    r"for|if|when|whenever|provided|assuming|often|approximately|roughly)\b"
    r"|^((this|which|it) )?(is )?(false|wrong)\b"
)
_CONNECTING = re.compile(
    r"(and|or) (letting|setting|also|then|similarly|equivalently|therefore|consequently)"
)
_NUMBER = re.compile(r"[\d.]+[a-z']?|[A-Za-z][\d.]*|[ivx]+|(\*|\\d?dagger)+|\\ref\{.*\}")


def outermost(tokens: Tokens, texts: frozenset[str] | tuple[str, ...]) -> list[int]:
    """The positions of these tokens outside all brackets and scripts."""
    depth, positions = 0, []
    for position, token in enumerate(tokens):
        if depth == 0 and token.text in texts and text_at(tokens, position - 1) not in ("^", "_"):
            positions.append(position)
        depth = max(0, depth + nesting(token.text))
    return positions


def split(tokens: Tokens, texts: frozenset[str] | tuple[str, ...]) -> list[Tokens]:
    cuts = outermost(tokens, texts)
    return [tokens[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(tokens)], strict=True)]


def is_simple(tokens: Tokens) -> bool:
    """One number, or one letter with its scripts."""
    if re.fullmatch(r"-?[\d.]+|\\infty", joined(tokens)):
        return True
    depth, letters = 0, 0
    for position, token in enumerate(tokens):
        is_letter = token.text[-1].isalnum() and text_at(tokens, position - 1) not in ("^", "_")
        if depth == 0 and (token.text in INFIXES or token.text in ("(", "[", "|", r"\frac", r"\sqrt")):
            return text_at(tokens, position - 1) in ("^", "_") and position == len(tokens) - 1
        letters += depth == 0 and is_letter
        depth += nesting(token.text)
    return letters == 1


@dataclass
class Piece:
    """`breaks` holds what stands between it and the piece before: a row's end, a space, a comma, an arrow."""

    role: Role
    row: int
    breaks: dict[str, Token]
    tokens: list[Token] = field(default_factory=list)
    before_ampersand: bool = False  # it starts to the left of an alignment point
    column: int = 0


@dataclass
class Notes:
    """What stands in a row beside its formulas."""

    labels: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def cut(tokens: Tokens) -> tuple[list[Piece], list[Notes]]:
    """The pieces, and the notes of each row."""
    pieces: list[Piece] = []
    notes: list[Notes] = []
    for number, row in enumerate(_rows(tokens)):
        notes.append(Notes())
        if kept := _tidied(row, notes[-1]):
            pieces += _Row(kept, number, notes[-1]).pieces()
    return _by_columns(pieces), notes


def _by_columns(pieces: list[Piece]) -> list[Piece]:
    """Where chains stand side by side, each goes on down its own column."""
    is_beside = any(p.column and p.before_ampersand and outermost(p.tokens, RELATIONS) for p in pieces)
    goes_on = any(piece.row and text_at(piece.tokens, 0) in RELATIONS for piece in pieces)
    if is_beside and goes_on and all(piece.role is Role.CLAIM for piece in pieces):
        return sorted(pieces, key=lambda piece: piece.column)
    return pieces


def _rows(tokens: Tokens) -> list[Tokens]:
    """A bracket may stay open over rows. If it is never closed, it must not hide the later steps."""
    if sum(nesting(token.text) for token in tokens) == 0:
        return split(tokens, (ROW,))
    rows: list[Tokens] = []
    start = braces = 0
    for position, token in enumerate(tokens):
        braces += nesting(token.text) if token.text[-1] in "{}" and token.text not in (r"\{", r"\}") else 0
        if token.text == ROW and braces == 0:
            rows.append(tokens[start:position])
            start = position + 1
    return [*rows, tokens[start:]]


def _tidied(row: Tokens, notes: Notes) -> list[Token]:
    kept = []
    for token in row:
        if token.text.startswith(LABEL):
            notes.labels.append(token.text[len(LABEL) : -1].strip())
        elif token.text.startswith(TAG):
            notes.remarks.append(token.text[len(TAG) : -1])
        else:
            kept.append(token)
    return kept


class _Row(Cursor):
    def __init__(self, tokens: Tokens, number: int, notes: Notes) -> None:
        super().__init__(tokens, tokens[0])
        self._done: list[Piece] = []
        self._piece = Piece(Role.CLAIM, number, {ROW: tokens[0]})
        self._ampersands, self._notes = 0, notes

    def pieces(self) -> list[Piece]:
        while self.peek():
            text = self.peek()
            if text == "&":
                self._ampersand(self.take())
            elif text in ("^", "_") and self.peek(1) != "{":
                self._keep(2)
            elif text == ":" and self._piece.role is Role.CLAIM and self._piece.tokens:
                self._keep(1)
            elif text == "," and self._is_decimal_comma():
                raise self.here.error("this may be a decimal comma; use a point, or a space after the comma")
            elif text == AND and self._follows_a_term():
                raise self.here.error(r"this \land may be a minimum; add brackets, or write \min")
            elif text in (GAP, ",", ";", ":", AND, *ARROWS) or (text == "." and not self.peek(1).isdigit()):
                self._break("," if text in ";." else text, self.take())
            elif text == FOR_ALL:
                self._break(",", self.take(), Role.FOR_ALL)
            elif text == EXISTS:
                self._exists()
            elif text in (r"\pmod", r"\bmod") and (text == r"\pmod" or self._is_set_off()):
                self._unread()
            elif text == r"\ref" and self._is_set_off():
                self._remark()
            elif text == r"\text" and self._is_prose():
                self._prose()
            elif text in ("(", "[") and self._is_aside():
                self._aside()
            else:
                self._keep(self._extent())
        return [p for p in (*self._done, self._piece) if p.tokens or set(p.breaks) & {*ARROWS}]

    def _is_decimal_comma(self) -> bool:
        is_bound = re.search(r"(<|>|\\le|\\ge)-?\d+$", joined(self._piece.tokens[-12:]))
        after = self.tokens[self.position + 1 :]
        is_glued = bool(after) and after[0].text.isdigit() and not after[0].spaced
        return bool(is_bound) and is_glued and not outermost(after, RELATIONS)

    def _extent(self) -> int:
        """The length of the bracket that opens here, or 1."""
        depth = 0
        for position in range(self.position, len(self.tokens)):
            depth += nesting(self.tokens[position].text)
            if depth <= 0:
                return position + 1 - self.position
        return len(self.tokens) - self.position

    def _keep(self, count: int) -> None:
        if not self._piece.tokens:
            self._piece.column = self._ampersands // 2
        self._piece.tokens += self.tokens[self.position : self.position + count]
        self.position += count

    def _exists(self) -> None:
        """It covers the rest of the row. Among conditions that follow a claim, the order is not clear."""
        if self._piece.role is not Role.CLAIM:
            if any(piece.role is Role.CLAIM for piece in self._done):
                self._unread()
                return
            self._break(":", self.here)
        self._keep(len(self.tokens))
        while self._piece.tokens[-1].text in (".", ",", ";", GAP, "&"):
            self._piece.tokens.pop()

    def _ampersand(self, token: Token) -> None:
        """Odd ones align a formula at its relation, and even ones start another column."""
        self._ampersands += 1
        if self._ampersands % 2 == 0:
            awaits_sign = self.peek() == "&" and self.peek(1) in RELATIONS
            if not awaits_sign or outermost(self._piece.tokens, RELATIONS) or not self._piece.tokens:
                self._break(GAP, token)
            if self._is_set_off() and self._is_comment_column():
                self._remark()
        elif self._piece.tokens:
            self._piece.before_ampersand = True
        else:
            self._piece.breaks["&"] = token

    def _is_comment_column(self) -> bool:
        """Words that open with a formula, as "d applications of the lemma" does, or that end inside one."""
        rest = self.tokens[self.position :]
        rest = rest[text_at(rest, 0) == "&" :]
        texts = [n for n in outermost(rest, (r"\text",)) if text_at(rest, n + 1) == "{"]
        said = phrase(rest[texts[0] : closing(rest, texts[0] + 1)]) if texts else ""
        if not texts or " " not in said or _QUALIFIERS.search(said) or outermost(rest, (*RELATIONS, "&")):
            return False
        return said.split()[0] in _REASONS or (texts[0] > 0 and is_simple(rest[: texts[0]]))

    def _break(self, kind: str, token: Token, role: Role | None = None) -> None:
        tokens = self._piece.tokens
        if kind == GAP and tokens and (tokens[-1].text in RELATIONS or self.peek() in RELATIONS):
            return
        if tokens:
            self._done.append(self._piece)
            self._piece = Piece(self._piece.role, self._piece.row, {})
        self._piece.breaks[kind] = token
        self._piece.role = role or (Role.CLAIM if kind == ":" or kind in ARROWS else self._piece.role)

    def _is_set_off(self) -> bool:
        """Whether a wide space or a comma has just ended a term."""
        return not self._piece.tokens and bool(self._done) and not is_unfinished(self._done[-1].tokens)

    def _is_prose(self) -> bool:
        r"""As against a name, such as \text{err}, or a term in words, such as `p = \text{the error}`."""
        if self.peek(1) != "{":
            return False
        end = closing(self.tokens, self.position + 1)
        inside, rest = self.tokens[self.position + 2 : end], self.tokens[end + 1 :]
        words = phrase(inside)
        if words in (*_OPENINGS, *_JOINERS, *_REASONS, *ALMOST_SURELY):
            return True
        if re.fullmatch(r"[^\w\s.,;:~\\$]+", joined(inside)):
            return False
        if self._piece.tokens and is_unfinished(self._piece.tokens):
            return False
        if _opens_bars(self._piece.tokens):
            return False
        if not self._piece.tokens and (text_at(rest, 0) in RELATIONS or text_at(rest, 0) in INFIXES):
            return False
        has_more = any(token.spaced for token in (*inside, self.tokens[end])) or not as_word(inside)
        return has_more or (self._is_set_off() and not outermost(rest, RELATIONS))

    def _prose(self) -> None:
        start, command = self.position, self.take()
        parts = text_parts(self.bracketed())
        said = " ".join(filter(None, map(phrase, parts[::2])))
        opening = next((key for key in _OPENINGS if f"{said} ".startswith(f"{key} ")), "")
        if _JOINERS.get(said) == OR:
            self._piece.tokens.append(command.spelled(OR))
        elif _CONNECTING.fullmatch(said) and said not in _JOINERS:
            self._break(AND, command)
        elif said in _JOINERS or said in ALMOST_SURELY or not said:
            self._break(_JOINERS.get(said, GAP), command)
        elif (opening or self._piece.role is not Role.CLAIM) and set(
            said[len(opening) :].split()
        ) <= _FILLERS:
            self._break(",", command, _OPENINGS.get(opening))
        else:
            self.position = start
            self._other_words(said)
            return
        self.tokens[self.position : self.position] = [
            token for part in parts[1::2] for token in (*respell(part), command.spelled(","))
        ]

    def _other_words(self, said: str) -> None:
        rest = self.tokens[self.position :]
        is_reason = said.split()[0] in _REASONS and said != "as" and not outermost(rest, (r"\to",))
        is_reason |= said == "as" and not any(token.text == r"\to" for token in rest)
        if not (self._done or self._piece.tokens) and outermost(rest, RELATIONS) and not is_reason:
            caption = rest[: closing(rest, 1) + 1]
            if _QUALIFIERS.search(said) or not joined(caption).endswith((":}", ")}")):
                self._done.append(Piece(Role.UNREAD, self._piece.row, {}, list(caption)))
            self.position += len(caption)
        elif is_reason or (not _QUALIFIERS.search(said) and said != "as" and self._is_apart(rest)):
            self._remark()
        else:
            self._unread()

    def _follows_a_term(self) -> bool:
        r"""After `t \lor s - t`, a `\land` joins no statements."""
        tokens = self._piece.tokens
        last = tokens[ors[-1] :] if (ors := outermost(tokens, (OR,))) else []
        return bool(outermost(last, ("+", "-"))) and not outermost(last, RELATIONS)

    def _is_apart(self, rest: Tokens) -> bool:
        """Words that run on into a formula after a comma say something of their own."""
        if self._ampersands > 1 or text_at(rest, 2) in ("(", "["):
            return True
        return not self._piece.tokens and (GAP in self._piece.breaks or not outermost(rest, RELATIONS))

    def _remark(self) -> None:
        """The rest of the row only says why the step holds."""
        self._notes.remarks.append(joined(self.tokens[self.position :], spaces=True))
        self.position = len(self.tokens)

    def _unread(self) -> None:
        self._break(",", self.here, Role.UNREAD)
        self._piece.role = Role.UNREAD
        self._keep(len(self.tokens))

    def _is_aside(self) -> bool:
        end = self.position + self._extent()
        is_apart = (
            self._is_set_off() and GAP in self._piece.breaks and not {AND, *ARROWS} & {*self._piece.breaks}
        )
        is_apart |= (
            self.peek(1) == r"\text"
            and not is_unfinished(self._piece.tokens or [self.here])
            and (
                self.here.spaced
                and bool(self._piece.tokens)
                and phrase(self.tokens[self.position : end]).count(" ") > 0
            )
        )
        return is_apart and all(token.text in (".", ",", GAP, "&") for token in self.tokens[end:])

    def _aside(self) -> None:
        """Brackets at a row's end hold a condition, a reason, an equation's number, or else a factor."""
        extent = self._extent()
        inside = self.tokens[self.position + 1 : self.position + extent - 1]
        sides = [side for part in split(inside, (",",)) for side in split(part, RELATIONS)]
        is_formula = bool(outermost(inside, RELATIONS))
        is_range = all(map(is_simple, sides)) or outermost(inside, (r"\in",))
        if outermost(inside, (r"\to", r"\bmod")):
            self._unread()
        elif text_at(inside, 0) in (r"\text", FOR_ALL) or (is_formula and is_range):
            self._break(GAP, self.here, None if inside[0].text == r"\text" else Role.FOR)
            self.tokens[self.position :] = inside
        elif is_formula or _NUMBER.fullmatch(joined(inside)) or text_at(inside, 0) == r"\because":
            self._remark()
        else:
            self._keep(extent)


def _opens_bars(tokens: Tokens) -> bool:
    if not tokens or tokens[-1].text not in ("|", r"\|"):
        return bool(tokens) and tokens[-1].text in (r"\lvert", r"\lVert")
    return len(tokens) == 1 or is_unfinished(tokens[:-1])


def is_unfinished(tokens: Tokens) -> bool:
    last, before = tokens[-1].text, text_at(tokens, len(tokens) - 2)
    return (last in RELATIONS or last in INFIXES or last in (OR, ":")) and before not in ("^", "_")
