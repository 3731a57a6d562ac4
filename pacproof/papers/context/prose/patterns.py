"""Writing the grammar's patterns as tables, and finding the rows that a text may match."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

# A part of a pattern, and how often it is repeated.
_PIECE = re.compile(r"(\\.|\[[^\]]*\]|\((?:\?<?[:=!])?|[A-Za-z]+|.)((?:[?*+]|\{\d*,?\d*\})?)\??")


def either(lines: str) -> str:
    """A pattern that matches what any of the lines does."""
    return f"(?:{'|'.join(filter(None, map(str.strip, lines.splitlines())))})"


def any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


def alternatives(pattern: str) -> list[str]:
    """The branches of a pattern that `either` has made. Any other is its own one branch."""
    found, depth = [""], 0
    for piece in _PIECE.finditer(pattern[3:-1]) if pattern.startswith("(?:") else ():
        depth += (piece[1][0] == "(") - (piece[1] == ")")
        if depth < 0:
            return [pattern]
        if piece[0] == "|" and not depth:
            found.append("")
        else:
            found[-1] += piece[0]
    return found if found[0] else [pattern]


class Table:
    """Many patterns, of which a text can match few. Each is compiled when a text has a word that it needs."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = list(patterns)
        needs = [_needed(iter(_PIECE.findall(pattern))) for pattern in self._patterns]
        self._always = frozenset(number for number, parts in enumerate(needs) if not parts)
        self._needs = [(part, number) for number, parts in enumerate(needs) for part in parts]
        self._woken_by = lru_cache(maxsize=2**14)(self._woken)
        self.compiled = cache(lambda number: re.compile(self._patterns[number]))

    def _woken(self, word: str) -> tuple[int, ...]:
        return tuple(number for part, number in self._needs if part in word)

    def candidates(self, text: str) -> list[int]:
        """The numbers of the patterns that may match somewhere in the text, in order."""
        return sorted(self._always.union(*map(self._woken_by, text.split())))


def _needed(pieces: Iterator[tuple[str, str]]) -> frozenset[str]:
    """Runs of letters, one of which is in every match of the group that the pieces go on with.

    There are none if a match can do without letters.
    """
    branches: list[list[frozenset[str]]] = [[]]
    is_optional = False
    for piece, count in pieces:
        is_optional = count.startswith(("?", "*", "{0", "{,"))
        if piece == ")":
            break
        if piece == "|":
            branches.append([])
        elif piece[0] == "(":
            inner = _needed(pieces)
            branches[-1] += [inner] * (bool(inner) and "!" not in piece)
        elif piece.isalpha() and (run := piece[: len(piece) - is_optional]):
            branches[-1].append(frozenset([run]))
    else:
        is_optional = False
    if is_optional or not all(branches):
        return frozenset()
    return frozenset().union(*(max(branch, key=lambda runs: min(map(len, runs))) for branch in branches))
