"""The polynomial problems behind a verdict, as SMT-LIB scripts, and what cvc5 says of them."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pacproof.results import Details, Result, Verdict
from pacproof.runtime.files import write_whole

_SECONDS_A_PROBLEM = 5.0


@dataclass(frozen=True)
class SecondOpinion(Details):
    problems: int
    agreed: int
    disputed: tuple[int, ...]  # counted from 1

    def as_json(self) -> Mapping[str, object]:
        counts = {"problems": self.problems, "agreed": self.agreed, "disputed": list(self.disputed)}
        return {"second_opinion": counts}


def _with_logic(problem: str) -> str:
    logic = "QF_NIRA" if " Int)" in problem or "(is_int " in problem else "QF_NRA"
    return f"(set-logic {logic})\n{problem}\n"


def export(problems: Sequence[str], folder: Path, stem: str) -> None:
    for number, problem in enumerate(problems, 1):
        write_whole(Path(folder, f"{stem}.{number}.smt2"), _with_logic(problem) + "(check-sat)\n")


def ask_cvc5(problem: str, seconds: float) -> str:
    """The answer: sat, unsat or unknown."""
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(max(1, round(1000 * seconds))))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, _with_logic(problem), "problem")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    answer = solver.checkSat()
    return "unsat" if answer.isUnsat() else "sat" if answer.isSat() else "unknown"


def with_second_opinion(result: Result, problems: Sequence[str], seconds: float) -> Result:
    """Z3 found each problem unsatisfiable. If cvc5 satisfies one, a solver is wrong and no verdict stands."""
    deadline, answers = time.monotonic() + seconds, []
    for problem in problems:
        share = min(_SECONDS_A_PROBLEM, (deadline - time.monotonic()) / 2)
        answers.append(ask_cvc5(problem, share) if share > 0 else "unknown")
    agreed, disputed = answers.count("unsat"), [n for n, answer in enumerate(answers, 1) if answer == "sat"]
    opinion = SecondOpinion(len(answers), agreed, tuple(disputed))
    if disputed:
        alarm = (
            f"SOLVERS DISAGREE: cvc5 satisfies problem {disputed[0]} of {len(answers)}, which Z3 found "
            "unsatisfiable; export it with --smtlib and report it"
        )
        return Result(result.id, Verdict.UNKNOWN, notes=(alarm,), details=(opinion,))
    note = f"cvc5 confirms {agreed} of {len(answers)} solver problems"
    note += "" if agreed == len(answers) else ", and could not decide the rest"
    return result.adding(opinion, notes=[note])
