"""Theorem 4's learner, which asks a halting oracle instead of dovetailing, and oracles that can exist."""

import math
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from pacproof.learners.universal.enumeration import ALL_PROGRAMS
from pacproof.learners.universal.formulas import Number
from pacproof.learners.universal.machine.rewriting import RewritingProgram
from pacproof.learners.universal.programs import RUNNING, Program, resume
from pacproof.learners.universal.sampling import Oracle
from pacproof.learners.universal.search import Learned, Search, Watcher
from pacproof.runtime.budget import UNLIMITED, Budget


class Halting(Enum):
    HALTS = "halts"
    LOOPS = "loops"
    UNKNOWN = "unknown"


# An oracle may say UNKNOWN, but must never be wrong.
HaltingOracle: TypeAlias = Callable[[Program, str], Halting]


@dataclass(frozen=True)
class Simulation:
    """Runs the program: it halts, it proves that it loops, or after `steps` steps nothing is known."""

    steps: float = 1000

    def __call__(self, program: Program, bits: str) -> Halting:
        answer, _ = resume(program.run(bits), self.steps)
        if answer is RUNNING:
            return Halting.UNKNOWN
        return Halting.LOOPS if answer is None else Halting.HALTS


def exact_if_bounded(program: Program, bits: str) -> Halting:
    """Settles every query about `BOUNDED_PROGRAMS`, and simulates other programs for a while.

    A string that never grows has finitely many values, so the run halts or enters a cycle, and the machine
    notices every cycle.
    """
    bounded = isinstance(program, RewritingProgram) and all(rule.growth <= 0 for rule in program.rules)
    return (Simulation(math.inf) if bounded else Simulation())(program, bits)


def ask_and_check(
    oracle: Oracle,
    eps: Number,
    delta: Number,
    *,
    programs: Iterable[Program] = ALL_PROGRAMS,
    halts: HaltingOracle = exact_if_bounded,
    budget: Budget = UNLIMITED,
    watch: Watcher | None = None,
) -> Learned:
    """Theorem 4's learner: one program at a time, so a target h_i costs at most m(i) samples.

    Raises `NotLearned` on a query that `halts` cannot settle: skipping that program could break the bound.
    """
    search = Search(oracle, eps, delta, budget, watch)
    for index, program, _ in search.entries(programs):
        if program is not None and _passes(search, index, program, halts):
            return search.learned(index, program)
    raise search.exhausted()


def _passes(search: Search, index: int, program: Program, halts: HaltingOracle) -> bool:
    search.live, passed = 1, 0
    while not search.is_enough(index, passed):
        bits, label = search.example(passed)
        verdict = halts(program, bits)
        if verdict is Halting.UNKNOWN:
            question = f"program {index} ({program}) halts on {reprlib.repr(bits)}"
            raise search.stopped(f"the halting oracle cannot tell whether {question}")
        if verdict is Halting.LOOPS or search.resume(program.run(bits), math.inf) != label:
            search.live = 0
            return False
        passed += 1
    return True
