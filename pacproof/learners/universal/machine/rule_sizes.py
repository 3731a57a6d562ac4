"""The size of a rule, and all rules of a size.

Size is a rough description length. A pattern's symbols each cost as many units as there are kinds of symbol
in it, so 111 costs 3 and 101 costs 6. Writing costs more than reading, and markers more than bits.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

from pacproof.learners.universal.machine.rewriting import Rule

RULE = 2
ANCHOR_OR_GAP = 1
WRITTEN_SYMBOL = 3
MARKER = 4


def rule_size(rule: Rule) -> int:
    written = rule.action.replace("*", "") if isinstance(rule.action, str) else ""
    word = rule.pattern.strip("^$").replace("*", "")
    shape = ANCHOR_OR_GAP * (len(rule.pattern) - len(word))
    return RULE + shape + _read_size(word) + _written_size(written)


def _read_size(word: str) -> int:
    return len(word) * len(set(word)) + _marker_size(word)


def _written_size(word: str) -> int:
    return len(word) * WRITTEN_SYMBOL + _marker_size(word)


def _marker_size(word: str) -> int:
    return MARKER * (("a" in word) + 2 * ("b" in word))


def rules_of_size(size: int) -> Iterator[Rule]:
    for written in range(size - RULE):
        for pattern in _patterns(size - RULE - written) if _replacements(written) else ():
            rules = (Rule(pattern, action) for action in _actions(written, "*" in pattern))
            yield from (rule for rule in rules if not rule.fault)


def _actions(size: int, gap: bool) -> Iterator[str | int]:
    if size == 0:
        yield from (1, 0)
    for word in _replacements(size):
        yield from _with_gap(word, range(len(word) + 1)) if gap else [word]


def _patterns(size: int) -> Iterator[str]:
    for gap, start, end in product((False, True), ("", "^"), ("", "$")):
        for word in _words(size - ANCHOR_OR_GAP * (gap + len(start + end))):
            for body in _with_gap(word, range(1, len(word))) if gap else [word]:
                yield start + body + end


def _with_gap(word: str, places: range) -> list[str]:
    return [f"{word[:place]}*{word[place:]}" for place in places]


def _words(size: int) -> Iterator[str]:
    for count in range(1, 8):
        for kinds in combinations("01?xyab", count):
            length, rest = divmod(size - _marker_size("".join(kinds)), count)
            if length >= count and not rest:
                yield from (
                    "".join(word) for word in product(kinds, repeat=length) if len(set(word)) == count
                )


@cache
def _replacements(size: int) -> tuple[str, ...]:
    lengths = range(size // WRITTEN_SYMBOL + 1)
    words = ("".join(word) for length in lengths for word in product("01xyab", repeat=length))
    return tuple(word for word in words if _written_size(word) == size)
