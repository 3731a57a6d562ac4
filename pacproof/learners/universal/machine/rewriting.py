"""The machine: Markov's string rewriting, with anchors and wildcards.

A step applies the first rule whose pattern occurs in the string, at its leftmost occurrence. In a pattern
0, 1 and the markers a, b stand for themselves, ? for any symbol, x for a bit and y for the other bit,
* for a gap that the rule keeps, and ^ and $ for the two ends.
"""

import re
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pacproof.learners.universal.programs import Run, evaluate
from pacproof.runtime.errors import InputError

ANSWERS = ("reject", "accept")
_NOTHING = "''"
_PATTERN = re.compile(r"\^?[01ab?xy]+(\*[01ab?xy]+)?\$?")
_REPLACEMENT = re.compile(r"[01abxy]*(\*[01abxy]*)?")
_AS_REGEX = {"?": "[01ab]", "*": "(?P<gap>.*?)", "x": "(?P=x)", "y": "(?!(?P=x))[01]"}


@lru_cache(maxsize=2**14)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile("".join(_AS_REGEX.get(c, c) for c in pattern).replace("(?P=x)", "(?P<x>[01])", 1))


@dataclass(frozen=True)
class Rule:
    """Where the pattern occurs, write the replacement; or, if `action` is 0 or 1, halt with that label."""

    pattern: str
    action: str | int

    def __str__(self) -> str:
        action = ANSWERS[self.action] if isinstance(self.action, int) else self.action or _NOTHING
        return f"{self.pattern} -> {action}"

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return _compiled(self.pattern)

    @property
    def growth(self) -> int:
        """How much longer it makes the string."""
        return len(self.action) - len(self.pattern.strip("^$")) if isinstance(self.action, str) else 0

    @property
    def fault(self) -> str | None:
        """Why this is not a rule of the language."""
        written = self.action if isinstance(self.action, str) else None
        if not _PATTERN.fullmatch(self.pattern):
            return "a pattern is symbols from 0 1 a b ? x y, with at most one * inside and ^ or $ outside"
        if written is not None and not _REPLACEMENT.fullmatch(written):
            return "a replacement is '', accept, reject, or symbols from 0 1 a b x y"
        if written is not None and ("*" in written) != ("*" in self.pattern):
            return "a gap * must be on both sides or on neither"
        variables = re.sub("[^xy]", "", self.pattern + (written or ""))
        if variables and ("x" not in self.pattern or variables[0] != "x"):
            return "the pattern must name x before y or the replacement uses it"
        return "a single x is written ?" if variables == "x" else None

    def rewritten(self, match: re.Match[str]) -> str:
        written = str(self.action)
        if "x" in self.pattern:
            written = _with_bit(written, match["x"])
        if "*" in written:
            written = written.replace("*", match["gap"])
        return match.string[: match.start()] + written + match.string[match.end() :]

    @cached_property
    def feeds_itself(self) -> bool:
        """Whether what it writes always holds its own pattern. Only a gap can match the * left in."""
        return all(self.regex.search(_with_bit(str(self.action), bit)) for bit in "01")


def _with_bit(text: str, bit: str) -> str:
    return text.replace("x", bit).replace("y", "10"[int(bit)])


def rewrite(rules: Sequence[Rule], text: str) -> Generator[None, None, str | int | None]:
    """Ends with a rule's label, with the string to which no rule applies, or with None on a certain loop."""
    landmark, steps = text, 0
    while True:
        for rule in rules:
            if match := rule.regex.search(text):
                break
        else:
            return text
        if isinstance(rule.action, int):
            return rule.action
        text = rule.rewritten(match)
        if text == landmark:
            return None
        # Brent's method: moving the landmark at each power of two finds every cycle.
        steps += 1
        if steps.bit_count() == 1:
            landmark = text
            if rule.feeds_itself and _never_preempted(rule, rules, text):
                return None
        yield


def _never_preempted(rule: Rule, rules: Sequence[Rule], text: str) -> bool:
    """Whether each earlier rule needs a symbol that is not in the string and that `rule` never writes."""
    written = str(rule.action)
    missing = set("01ab").difference(text, _with_bit(written, "0"), _with_bit(written, "1"))
    return all(missing.intersection(earlier.pattern) for earlier in rules[: rules.index(rule)])


@dataclass(frozen=True)
class RewritingProgram:
    """Rules in order of priority, and the label for a string to which none applies."""

    rules: tuple[Rule, ...]
    default: int

    def __str__(self) -> str:
        return "; ".join([*map(str, self.rules), f"else {ANSWERS[self.default]}"])

    def run(self, bits: str) -> Run:
        end = yield from rewrite(self.rules, bits)
        return self.default if isinstance(end, str) else end

    def __call__(self, bits: str) -> int | None:
        """The label, so that a program can be a target. None if it has not halted in good time."""
        return evaluate(self, bits)


def parse_program(text: str) -> RewritingProgram:
    """A program as it is printed, such as `0 -> ''; 11 -> ''; 1 -> accept; else reject`."""
    *lines, last = (line.strip() for line in text.split(";"))
    if last.split() not in (["else", answer] for answer in ANSWERS):
        raise InputError(f"a program ends with 'else accept' or 'else reject', not {last!r}")
    return RewritingProgram(tuple(map(_parse_rule, lines)), ANSWERS.index(last.split()[1]))


def _parse_rule(line: str) -> Rule:
    pattern, arrow, action = (part.strip() for part in line.partition("->"))
    rule = Rule(pattern, ANSWERS.index(action) if action in ANSWERS else action.removeprefix(_NOTHING))
    if fault := rule.fault if arrow else "it has no ->":
        raise InputError(f"cannot read the rule {line!r}: {fault}")
    return rule
