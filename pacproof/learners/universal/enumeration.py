"""Every rewriting program, in order of size, and the screening that rules out whole subtrees of them.

Programs of one size form a tree: a node is a list of first rules, and its subtree is every way to go on.
Later rules have lower priority, so they only ever see the strings on which the first rules get stuck. If the
first rules mislabel an example, loop on it, or leave two examples with different labels at the same string,
every program in the subtree fails, and the index can jump by the subtree's count.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import TypeAlias

from pacproof.learners.universal.machine.rewriting import RewritingProgram, Rule, rewrite
from pacproof.learners.universal.machine.rule_sizes import rule_size, rules_of_size
from pacproof.learners.universal.programs import RUNNING, Entry, Example, Program, resume
from pacproof.runtime.errors import InputError

# An example that takes longer than this says nothing in screening: it is left to the program's own thread.
SCREENING_STEPS = 32

# The strings at which some first rules leave the examples, with the labels that they still have to get.
Pending: TypeAlias = dict[str, int]


@dataclass(frozen=True)
class Rewriting:
    """h_1, h_2, ...: all rewriting programs, or with `growing=False` those that never lengthen the string."""

    growing: bool = True

    def __iter__(self) -> Iterator[Program]:
        return (entry.program for entry in self.screened(()) if entry.program)

    def screened(self, examples: Sequence[Example]) -> Iterator[Entry]:
        pending = dict(sorted(examples, key=lambda example: len(example[0])))
        before = 0
        for size in count():
            yield from self._subtree((), size, before, pending)
            before += self._count(size)

    def _subtree(self, first: tuple[Rule, ...], size: int, before: int, pending: Pending) -> Iterator[Entry]:
        if size == 0:
            for default in (0, 1):
                if 1 - default not in pending.values():
                    yield Entry(before + 1 + default, RewritingProgram(first, default))
        for rule, rest, programs in self._branches(size):
            rules = (*first, rule)
            still_pending, steps = _screen(rules, pending, last=rest == 0)
            if still_pending is None:
                yield Entry(before + programs, None, steps)
            else:
                yield Entry(before, None, steps)
                yield from self._subtree(rules, rest, before, still_pending)
            before += programs

    def _branches(self, size: int) -> Iterator[tuple[Rule, int, int]]:
        """Each first rule, the size that it leaves, and how many programs go on from it."""
        for rest in range(size):
            if programs := self._count(rest):
                for rule in _rules(size - rest, self.growing):
                    yield rule, rest, programs

    def _count(self, size: int) -> int:
        return _count(size, self.growing)

    def program(self, index: int) -> RewritingProgram:
        """h_index."""
        if index < 1:
            raise InputError(f"programs are numbered from 1, not {index}")
        size, rules = 0, []
        while index > self._count(size):
            index, size = index - self._count(size), size + 1
        while size:
            for rule, rest, programs in self._branches(size):
                if index <= programs:
                    rules.append(rule)
                    size = rest
                    break
                index -= programs
        return RewritingProgram(tuple(rules), index - 1)

    def index(self, program: RewritingProgram) -> int:
        """The i for which h_i is this program."""
        size = sum(map(rule_size, program.rules))
        before = sum(map(self._count, range(size)))
        for wanted in program.rules:
            for rule, _, programs in self._branches(size):
                if rule == wanted:
                    break
                before += programs
            else:
                raise InputError(f"the rule {wanted} is not in this enumeration")
            size -= rule_size(wanted)
        return before + 1 + program.default


ALL_PROGRAMS = Rewriting()
BOUNDED_PROGRAMS = Rewriting(growing=False)


@cache
def _rules(size: int, growing: bool) -> tuple[Rule, ...]:
    return tuple(rule for rule in rules_of_size(size) if growing or rule.growth <= 0)


@cache
def _count(size: int, growing: bool) -> int:
    if size == 0:
        return 2
    return sum(len(_rules(size - rest, growing)) * _count(rest, growing) for rest in range(size))


def _screen(rules: tuple[Rule, ...], pending: Pending, *, last: bool) -> tuple[Pending | None, int]:
    """What is pending after one more rule, or None if no program that starts so can fit; and the steps."""
    applies = rules[-1].regex.search
    # After the last rule only the default is left, and it gives every string one label.
    after: Pending = {}
    default, steps = None, 0
    for text, label in pending.items():
        end, taken = resume(rewrite(rules, text), SCREENING_STEPS) if applies(text) else (text, 1)
        steps += taken
        if isinstance(end, str):
            if after.setdefault(end, label) != label or (last and default == 1 - label):
                return None, steps
            default = label
        elif end is not RUNNING and end != label:
            return None, steps
    return after, steps
