import json
from pathlib import Path

import pytest

from pacproof.checking.statement import check_statement
from pacproof.language.pac import Loader
from pacproof.results import Options, Verdict
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import bundled
from pacproof.teaching.exercises import LEVELS, bundled_exercises, goals_of
from pacproof.teaching.grading import grade
from pacproof.teaching.setting import make_exercise, without_holes

EXERCISES = bundled_exercises()
SET = """def f(x) = 1 + x
fact known cite "a book" fix H : class show vc(H) >= -1
theorem tangent fix x : real show 1 + x <= exp(x)
theorem goal fix y : real given y > 0 automation algebra show f(-y) <= exp(-y) ?
"""
SOLVED = SET.replace("?", "by tangent(x = -y)")


def test_there_are_exercises_at_every_level():
    assert len(EXERCISES) >= 12
    assert list(dict.fromkeys(exercise.level for exercise in EXERCISES)) == list(LEVELS)


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
def test_the_solution_passes_and_deleting_the_hole_does_not(exercise):
    [result] = grade(exercise.document, exercise.solution_path, Options(jobs=1))
    assert result.verdict is Verdict.PROVED
    assert check_statement(without_holes(exercise.goals[0]), Options(timeout=1)).verdict is Verdict.UNKNOWN


def test_a_student_starts_sees_the_goal_and_finishes(write, command):
    assert "one_sample" in command("exercise", "list")[1]
    assert command("exercise", "start", "1")[0] == 0
    status, out, _ = command("check", "one_sample.pac", "--timeout", "10")
    assert status == 3 and "open goal" in out and "1 - eps <= exp(-eps)" in out
    assert command("exercise", "grade", "one_sample", "one_sample.pac")[0] == 3
    work = write(command("exercise", "solution", "one_sample")[1], "one_sample.pac").read_text()
    assert command("exercise", "grade", "one_sample", "one_sample.pac")[0] == 0
    assert command("exercise", "start", "1")[0] == 2 and Path("one_sample.pac").read_text() == work


def graded(write, submission, as_set=SET, seconds=30):
    exercise = Loader().load(write(as_set, "set.pac"))
    return list(grade(exercise, write(submission), Options(jobs=1, timeout=seconds)))[-1]


@pytest.mark.parametrize(
    ("submission", "cause"),
    [
        (SOLVED.replace("y > 0", "y > 1"), "givens"),
        (SOLVED.replace("y : real", "y : int"), "givens"),
        (SOLVED.replace("f(x) = 1 + x", "f(x) = x"), "claim"),
        (SOLVED.replace("goal", "other"), "no theorem named goal"),
        (SOLVED.replace("show 1 + x <= exp(x)", "show 1 + x <= 0"), "tangent is not as set"),
        (SET.replace("?", "admit"), "admitted"),
        (SET.replace("?", 'cited "a book"'), "newly cited"),
        (SET.replace("theorem goal", "fact goal").replace("?", 'cite "a book"'), "does not offer"),
        (
            SET.replace("theorem goal", 'fact new cite "me" show 1 < 2 theorem goal').replace("?", "by new"),
            "new",
        ),
        (
            SET.replace("theorem goal", "theorem aid show 1 < 2 admit theorem goal").replace("?", "by aid"),
            "admitted",
        ),
        ("use facts " + SET.replace("?", "by sauer"), "does not offer"),
        ("use set", "no theorem named goal"),
        ("theorem goal show", "expected"),
    ],
)
def test_a_submission_that_breaks_a_rule_fails(write, submission, cause):
    result = graded(write, submission)
    assert result.verdict is Verdict.FAIL and cause in result.notes[0]


@pytest.mark.parametrize(
    "submission",
    [
        SET.replace("automation algebra", "").replace("?", ""),
        SET.replace("theorem goal", "theorem aid fix z : real show 1 - z <= exp(-z) theorem goal").replace(
            "?", "by aid(z = y)"
        ),
    ],
)
def test_the_limit_on_automation_cannot_be_lifted_or_dodged(write, submission):
    assert graded(write, submission, seconds=2).verdict is Verdict.UNKNOWN


def test_own_lemmas_and_earlier_parts_of_the_exercise_may_be_used(write):
    aid = "theorem aid fix z : real show 1 - z <= exp(-z) by tangent(x = -z) theorem goal"
    assert graded(write, SET.replace("theorem goal", aid).replace("?", "by aid(z = y)")).ok
    two_parts = SET.replace("<= exp(x)", "<= exp(x) ?")
    assert graded(write, SOLVED, two_parts).ok
    assert not graded(write, SOLVED.replace("<= exp(x)", "<= exp(x) ?"), two_parts).ok


def test_one_bad_submission_does_not_stop_the_class(write, command):
    files = write(SET, "set.pac"), write("((", "ann.pac"), write(SOLVED, "bo.pac")
    status, out, _ = command("exercise", "grade", *files, "--json")
    grades = {line["submission"]: line["verdict"] for line in map(json.loads, out.splitlines())}
    assert status == 1 and grades == {"ann.pac": "fail", "bo.pac": "proved"}
    assert command("exercise", "grade", "bo.pac", "bo.pac")[0] == 2


@pytest.mark.parametrize("path", sorted(bundled("proofs").glob("*.pac")), ids=lambda path: path.stem)
@pytest.mark.parametrize("bare", [False, True])
def test_any_bundled_proof_makes_an_exercise_with_the_same_statement(path, bare):
    document = Loader().load(path)
    for theorem in document.statements:
        if theorem.kind == "fact" or theorem.expect:
            with pytest.raises(InputError, match="only a theorem"):
                make_exercise(theorem, document.scope)
            continue
        text = make_exercise(theorem, document.scope, bare=bare, automation="basic")
        [goal] = goals_of(Loader().read(text, Path("made.pac")))
        assert goal.problem.claim is theorem.problem.claim and goal.problem.givens == theorem.problem.givens
        assert goal.automation == "basic" and len(goal.steps) == (1 if bare else len(theorem.steps))
        assert all(step.hole and not step.reason for step in goal.steps) and not goal.references


def test_a_teacher_makes_an_exercise_and_is_warned_of_a_trivial_one(write, command):
    proof = write('theorem t fix x : real given x > 1 calc x^3 > (x^2) "first" > (x) > 1 "last"')
    status, _, err = command("exercise", "make", "t", proof, "--hole", "2", "--out", "set.pac")
    assert status == 0 and "deleting each ?" in err
    [goal] = Loader().load(Path("set.pac")).statements
    assert [(step.hole, step.reason) for step in goal.steps] == [
        (False, "first"),
        (True, ""),
        (False, "last"),
    ]
    assert command("exercise", "grade", "set.pac", proof)[0] == 0
    assert command("exercise", "make", "t", proof, "--hole", "4", "--out", "new.pac")[0] == 2
    assert command("exercise", "make", "t", proof, "--out", proof)[0] == 2


def test_a_hole_does_not_end_up_in_a_comment(write):
    document = Loader().load(
        write('theorem t fix x : real\n show x <= x  # plain\n "reason" automation basic')
    )
    text = make_exercise(document.scope["t"], document.scope)
    assert [goal.automation for goal in goals_of(Loader().read(text, Path("made.pac")))] == ["basic"]
