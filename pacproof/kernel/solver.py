"""The one call to Z3. It is limited by Z3's own count of resources, which is the same on a busy machine."""

from dataclasses import dataclass
from functools import cache

import z3

# Z3 can search for ever on 0 < to_real(n) - to_real(m) < 1, unless it is first put in terms of integers.
_SMT = "(then (using-params simplify :elim_to_real true :arith_lhs true :gcd_rounding true) smt)"
_TACTICS = {"linear": _SMT, "real": "qfnra-nlsat", "mixed": _SMT}
# A hundred times what the search allows itself, since other releases of Z3 count differently.
REPLAY_RESOURCES = 30_000_000
# A timer is a thread that interrupts Z3 at any point, and it is slow on a busy machine. Most need none.
_WITHOUT_A_TIMER = 20_000
# Unknowns are numbered as they appear, so most small problems recur word for word.
_refuted: set[tuple[str, str]] = set()
_MOST_REMEMBERED = 2000


@dataclass(frozen=True)
class Answer:
    """Only the exact text "unsat" is a refutation: an error or "unknown" is not."""

    text: str
    resources: int


class Solver:
    """Z3's answers depend on what it was asked before, so each search has a solver of its own."""

    def __init__(self) -> None:
        self._context: z3.Context | None = None
        self._count = 0
        self._settled: dict[tuple[str, str], str] = {}

    def ask(self, theory: str, problem: str, resources: int, seconds: float) -> Answer:
        key, tactic = (theory, problem), _TACTICS[theory]
        if key in self._settled:
            return Answer(self._settled[key], 0)
        # In a used context, products of integers and hard problems now and then stall beyond any timer.
        # In a new one Z3 does just what it did when the proof was found.
        if theory == "mixed":
            self._context = None
        answer = self._run(problem, tactic, min(resources, _WITHOUT_A_TIMER))
        if answer.text == "unknown" and resources > _WITHOUT_A_TIMER:
            self._context = None
            answer = self._run(problem, f"(try-for {tactic} {max(1, round(1000 * seconds))})", resources)
        if answer.text in ("sat", "unsat"):
            _make_room(self._settled)
            self._settled[key] = answer.text
        if answer.text == "unsat":
            _make_room(_refuted)
            _refuted.add(key)
        return answer

    def _run(self, problem: str, tactic: str, resources: int) -> Answer:
        if self._context is None:
            self._context, self._count = z3.Context(), 0
        script = f"(reset)(set-option :rlimit {resources}){problem}\n(check-sat-using {tactic})"
        outer = z3.get_param("rlimit")  # the option is global, so it is put back for Z3's other users
        try:
            output = z3.Z3_eval_smtlib2_string(self._context.ref(), f"{script}(get-info :rlimit)")
        except z3.Z3Exception as error:
            self._context = None
            return Answer("unknown" if "resource limit" in str(error) else f"error {error}", resources)
        finally:
            z3.set_param("rlimit", outer)
        text, _, count = output.partition("(:rlimit")
        before, self._count = self._count, int(count.strip(" )\n"))
        if text.strip() == "unknown" and "try-for" in tactic:
            self._context = None  # whatever an interruption left half done goes with it
        return Answer(text.strip(), self._count - before)


def _make_room(memory: set[tuple[str, str]] | dict[tuple[str, str], str]) -> None:
    if len(memory) >= _MOST_REMEMBERED:
        memory.clear()


@cache
def _replaying() -> Solver:
    return Solver()


def ask(theory: str, problem: str, milliseconds: int, resources: int = REPLAY_RESOURCES) -> str:
    """Z3's whole answer, for the kernel. The time is a backstop."""
    if (theory, problem) in _refuted:
        return "unsat"
    answer = _replaying().ask(theory, problem, resources, milliseconds / 1000)
    gave_up = answer.text == "unknown" and answer.resources < resources
    return "unknown, or met the time limit," if gave_up else answer.text
