"""The list of exercises, and a submission's grade."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pacproof.report.json_lines import as_json, print_json
from pacproof.report.terminal import out, plain, print_result
from pacproof.results import Result
from pacproof.teaching.exercises import Exercise


def print_exercises(exercises: Sequence[Exercise], json: bool) -> None:
    width = max(len(exercise.name) for exercise in exercises)
    for number, exercise in enumerate(exercises, 1):
        if json:
            print_json(
                {"number": number, "name": exercise.name, "level": exercise.level, "title": exercise.title}
            )
        else:
            out.print(f"{number:>2}  {exercise.level:<10} {exercise.name:<{width}}  {exercise.title}")


def print_grade(submission: Path, results: Sequence[Result], json: bool) -> None:
    if json:
        for result in results:
            print_json(as_json(result) | {"submission": str(submission)})
        return
    solved = sum(result.ok for result in results)
    out.print(plain(f"{submission}: {solved} of {len(results)} proved as set", "bold"))
    for result in results:
        print_result(result)


def print_hints(stuck: Result | None, hints: Sequence[str]) -> None:
    if stuck is None:
        out.print("Everything in the file is proved. `pacproof exercise grade` checks that it is as set.")
        return
    print_result(stuck if stuck.verdict.is_wrong else replace(stuck, notes=(), rests_on=()))
    for hint in hints:
        out.print(plain(hint, "bold"))
