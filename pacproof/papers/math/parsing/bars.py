"""Which bars open, which close, and which stand between two things, as in `\\Pr[|X| > 1 | Y]`."""

from collections import Counter
from functools import lru_cache

from pacproof.papers.math import vocabulary
from pacproof.papers.math.syntax import EXISTS, FOR_ALL, GIVEN, NOT
from pacproof.papers.tex.tokens import Token, Tokens, text_at

BETWEEN, EVALUATED = r"\parallel", r"\evaluated"  # as in KL(P || Q), and in f(x)|_{x = 0}
_SINGLE, _DOUBLE = ("|", r"\lvert", r"\rvert", GIVEN), (r"\|", r"\lVert", r"\rVert")
_OPENERS = {"(", "[", "{", r"\{", r"\langle", r"\lfloor", r"\lceil", r"\llbracket"}
_CLOSERS = {")", "]", "}", r"\}", r"\rangle", r"\rfloor", r"\rceil", r"\rrbracket"}
_SEPARATORS = vocabulary.RELATIONS | vocabulary.CONNECTIVES
_INFIXES = _SEPARATORS | vocabulary.INFIXES | {*",;:&", "", vocabulary.ROW, vocabulary.GAP}
_NO_OPERAND_BEFORE = _INFIXES | vocabulary.BIG_OPERATORS | vocabulary.FUNCTIONS | {FOR_ALL, EXISTS, NOT}
_MAX_TRIES = 2000


@lru_cache(maxsize=1024)
def nesting(text: str) -> int:
    """1 for an opening bracket that is no bar, and -1 for a closing one."""
    return (text in _OPENERS or text.startswith(r"\begin{")) - (text in _CLOSERS or text.startswith(r"\end{"))


def with_paired_bars(tokens: Tokens) -> list[Token]:
    """The bars outside all brackets become \\lvert, \\rvert, \\lVert, \\rVert or one of the middle signs."""
    result = list(tokens)
    if not any(token.text in _SINGLE or token.text in _DOUBLE for token in tokens):
        return result
    pairing = _Pairing(_doubled(result)).found() or _Pairing(result).found()
    if pairing is None:
        bar = next(token for token in tokens if token.text in _SINGLE or token.text in _DOUBLE)
        raise bar.error("these bars do not pair up")
    return pairing


def _doubled(tokens: list[Token]) -> list[Token]:
    """Many type || for a norm. If that pairs up, it is what they mean."""
    result: list[Token] = []
    for token in tokens:
        twice = result and token.text == result[-1].text and token.text in _SINGLE
        if twice and (not token.spaced or token.text == GIVEN):
            result[-1] = result[-1].spelled(r"\|")
        else:
            result.append(token)
    if any(token.text == r"\|" for token in tokens) or sum(t.text == r"\|" for t in result) % 2 == 0:
        return result
    return result if not any(token.text in _SINGLE for token in result) else tokens


class _Pairing:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.tries, depth = list(tokens), 0, 0
        self.places: list[int] = []  # of the bars, and of the signs that no pair of bars can hold
        for position, token in enumerate(tokens):
            is_script = text_at(tokens, position - 1) in ("^", "_")
            if depth == 0 and not is_script and token.text in (*_SINGLE, *_DOUBLE, *_SEPARATORS):
                self.places.append(position)
            depth += nesting(token.text)
        counts = Counter(tokens[position].text for position in self.places)
        self.is_sided = {left: counts[left] == counts[right] for _, left, right, *_ in (_SINGLE, _DOUBLE)}

    def found(self) -> list[Token] | None:
        """Depth first, likeliest role first."""
        written = [token.text for token in self.tokens]
        stack: list[tuple[int, str, tuple[str, ...]]] = [(-1, "", ())]
        while stack and self.tries < _MAX_TRIES + len(self.places):
            self.tries += 1
            number, role, opened = stack.pop()
            if number >= 0:
                self.tokens[self.places[number]] = self.tokens[self.places[number]].spelled(role)
            if number + 1 == len(self.places):
                if not opened:
                    return self.tokens
                continue
            position = self.places[number + 1]
            options = self._roles(position, written[position], opened)
            stack += [(number + 1, *option) for option in reversed(options)]
        return None

    def _roles(self, position: int, text: str, opened: tuple[str, ...]) -> list[tuple[str, tuple[str, ...]]]:
        if text in _SEPARATORS:
            return [] if opened else [(text, opened)]
        _, left, right = (_SINGLE if text in _SINGLE else _DOUBLE)[:3]
        before, after = text_at(self.tokens, position - 1), text_at(self.tokens, position + 1)
        is_script = text_at(self.tokens, position - 2) in ("^", "_")
        is_placeholder = before == r"\cdot" and text_at(self.tokens, position - 2) in ("", left)
        unfinished = before in _NO_OPERAND_BEFORE or before in (r"\lvert", r"\lVert", GIVEN, BETWEEN)
        follows_operand = is_script or is_placeholder or not unfinished
        starts_operand = after not in _INFIXES and after not in ("^", "_")
        is_signed = after in ("-", r"\cdot") and (not follows_operand or text == left)
        # Where each \left bar has its \right, those close only each other.
        awaited = right if text in (left, right) and self.is_sided[left] else left
        inside = (*opened, awaited)
        closes = (
            [(right, opened[:-1])] if opened[-1:] == (awaited,) and follows_operand and text != left else []
        )
        opens = [(left, inside)] if (starts_operand or is_signed) and text != right else []
        middle = []
        if follows_operand and not opened:
            if starts_operand or after in ("-", r"\cdot"):
                middle = [(GIVEN if text in _SINGLE else BETWEEN, opened)]
            elif after == "_":
                middle = [(EVALUATED, opened)]
        if after == "-" and follows_operand and not opens and not middle:
            opens = [(left, inside)] if text != right and not opened else []
        if after == "-" and middle and text != GIVEN:
            opens = [(left, inside)] if text != right else []
        return middle + closes + opens if text == GIVEN else closes + opens + middle
