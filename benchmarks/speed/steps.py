"""The work that each step of a theorem takes. A step that fails is reported and passed over.

python benchmarks/speed/steps.py FILE.pac [THEOREM...] [LINE...]

If lines are named, the steps on all others are admitted.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

from pacproof.kernel.replay import replay
from pacproof.language.document import Statement
from pacproof.language.pac import Loader
from pacproof.language.tasks import task_for
from pacproof.prover import facts
from pacproof.prover.strategy.logic import new_attempt
from pacproof.prover.strategy.stages import Builder
from pacproof.prover.work import WorkBudget

WORK, EFFORTS, SLOW = 2.0, (2, 4, 6, 8), 0.5


def measure(statement: Statement, lines: set[int]) -> None:
    if lines:
        steps = (replace(step, admitted=step.span.line not in lines) for step in statement.steps)
        statement = replace(statement, steps=tuple(steps))
    task, budget, started = task_for(statement), WorkBudget(1e6), time.process_time()
    attempt = new_attempt(budget)
    builder, failed, proof = Builder(task, attempt, None), 0, None
    while proof is None:
        done, before, clock = len(builder.stage_facts), budget.spent, time.process_time()
        attempt.unmet.clear()
        with budget.portion(WORK):
            for effort in EFFORTS:
                progress = -1
                while progress < builder.progress and len(builder.stage_facts) == done and proof is None:
                    progress, proof = builder.progress, builder.advance(effort)
        position, _, goal = builder.pending or (None, None, None)
        cost = f"work {budget.spent - before:.1f}, {time.process_time() - clock:.1f} s"
        place = f"  line {statement.steps[done].span.line} {statement.steps[done].kind}"
        if len(builder.stage_facts) > done:
            if budget.spent - before > SLOW:
                print(f"{place}: slow, {cost}")
            continue
        print(f"{place}: FAILED, {cost}: {goal!s:.300}")
        for name, condition in attempt.unmet.items():
            print(f"    {name} needs {condition!s:.400}")
        if position is None or task.stages[position].trusted_as:
            return
        failed += 1
        trusted = replace(task.stages[position], trusted_as=f"step {position}")
        task = replace(task, stages=(*task.stages[:position], trusted, *task.stages[position + 1 :]))
        builder._task, builder._goal_conditions = task, None
    certificate = facts.certificate(proof)
    searched = time.process_time()
    replay(task.problem, certificate, task.citable)
    cost = (
        f"work {budget.spent:.1f}, {searched - started:.1f} s, replay {time.process_time() - searched:.1f} s"
    )
    print(f"{statement.id}: {f'{failed} FAILED' if failed else 'proved'}, {len(certificate)} lines, {cost}")


if __name__ == "__main__":
    sys.setrecursionlimit(12_000)
    named = sys.argv[2:]
    for one in Loader().load(Path(sys.argv[1])).statements:
        if one.id in named or not (named or one.expect or one.kind == "fact"):
            measure(one, {int(word) for word in named if word.isdigit()})
