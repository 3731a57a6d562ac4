import json
from pathlib import Path

import pytest

from pacproof.checking.runner import with_dependencies
from pacproof.checking.statement import check_statement
from pacproof.language.document import Statement
from pacproof.language.library import bundled_document
from pacproof.language.pac import Loader
from pacproof.results import Options, Verdict
from pacproof.runtime.errors import InputError
from pacproof.teaching.exercises import LEVELS, bundled_exercises, goals_of
from pacproof.teaching.explanation.kinds import spans_of
from pacproof.teaching.grading import grade
from pacproof.teaching.setting import make_exercise, without_holes

EXERCISES = bundled_exercises()
SET = """def f(x) = 1 + x
fact known cite "a book" show 0 < 1
theorem tangent fix x : real show 1 + x <= exp(x)
theorem goal fix y : real given y > 0 automation algebra show f(-y) <= exp(-y) ?
"""
SOLVED = SET.replace("?", "by tangent(x = -y)")


def test_there_are_exercises_at_every_level():
    assert len(EXERCISES) >= 24
    assert list(dict.fromkeys(exercise.level for exercise in EXERCISES)) == list(LEVELS)


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
def test_the_solution_passes_and_deleting_the_hole_does_not(exercise):
    [result] = grade(exercise.document, exercise.solution_path, Options(jobs=1))
    assert result.verdict is Verdict.PROVED and result.ok
    assert not check_statement(without_holes(exercise.goals[0]), Options(effort=0.3))


@pytest.mark.usefixtures("brief_attack")
def test_a_student_starts_sees_the_goal_and_finishes(write, command):
    assert "one_sample" in command("exercise", "list")[1]
    assert command("exercise", "start", "1")[0] == 0
    status, out, _ = command("check", "one_sample.pac")
    assert status == 3 and "open goal" in out and "1 - eps <= exp(-eps)" in out
    assert command("exercise", "grade", "one_sample", "one_sample.pac")[0] == 3
    work = write(command("exercise", "solution", "one_sample")[1], "one_sample.pac").read_text()
    assert command("exercise", "grade", "one_sample", "one_sample.pac")[0] == 0
    assert command("exercise", "start", "1")[0] == 2 and Path("one_sample.pac").read_text() == work


def graded(write, submission, as_set=SET):
    exercise = Loader().load(write(as_set, "set.pac"))
    return list(grade(exercise, write(submission), Options(jobs=1, effort=0.5)))[-1]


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
    assert graded(write, submission).verdict is Verdict.UNKNOWN


def test_a_lemma_named_like_a_later_goal_does_not_get_its_automation(write):
    first = "theorem first fix x : real automation algebra show 1 + x <= exp(x) {}\n"
    exercise = Loader().load(write(first.format("?") + "theorem second show 1 < 2 ?", "set.pac"))
    borrowing = write("theorem second fix x : real show 1 + x <= exp(x)\n" + first.format("by second"))
    result, _ = grade(exercise, borrowing, Options(jobs=1, effort=0.5))
    assert result.verdict is Verdict.UNKNOWN and "add that line to second" in result.notes[-1]


def test_a_folded_definition_cannot_be_changed(write):
    as_set = "folded def f(x) = x + 1 theorem goal show f(1) == 3 ?"
    result = graded(write, as_set.replace("x + 1", "x + 2").replace("?", "by f"), as_set)
    assert result.verdict is Verdict.FAIL and "definition of f" in result.notes[0]


def test_grade_says_where_check_would_differ(write):
    result = graded(write, SOLVED + "theorem aside show 2 < 1")
    assert result.ok and "not graded" in result.notes[-1] and "aside" in result.notes[-1]


@pytest.mark.parametrize(
    ("hypothesis", "verdict", "words"),
    [
        ("x <= 1", "proved", ""),
        ("x <= 2", "refuted", ""),
        ("x < 1", "fail", "rules out x = 1"),
        ("x^2 <= x", "fail", "not a short comparison"),
    ],
)
def test_a_supplied_hypothesis_must_be_enough_and_fair(write, hypothesis, verdict, words):
    as_set = "theorem goal fix x : real given x >= 0 given ? try x in {0, 1} show x^2 <= x"
    result = graded(write, as_set.replace("?", hypothesis), as_set)
    assert result.verdict == verdict and words in " ".join(result.notes)


@pytest.mark.usefixtures("brief_attack")
def test_a_hint_fits_the_automation_and_gives_the_step_away_only_on_request(write, command):
    assert command("exercise", "start", "one_sample")[0] == 0
    brief, full = (command("exercise", "hint", "one_sample.pac", *more)[1] for more in ([], ["--more"]))
    assert "only algebra" in brief and "by tangent" not in brief and "by tangent" in full
    own = write("theorem t fix y : real automation algebra show 1 + 2*y <= exp(2*y) ?")
    assert "Put x = 2*y in 1 + x <= exp(x)" in command("exercise", "hint", own)[1]
    assert "Everything in the file is proved" in command("exercise", "hint", write("theorem t show 1 < 2"))[1]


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


def features(theorem):
    hints = [step.hints for step in theorem.steps]
    yield from (step.kind for step in theorem.steps)
    yield from (name for name in ("lets", "trials", "repairs", "references") if getattr(theorem, name))
    yield from (name for one in hints for name, value in vars(one).items() if value not in (None, (), False))


@pytest.mark.parametrize("bare", [False, True])
def test_each_kind_of_bundled_proof_makes_an_exercise_with_the_same_statement(bare):
    scope = bundled_document("agarwal").scope
    theorems = [one for one in scope.values() if isinstance(one, Statement) and not one.expect]
    theorems.sort(key=lambda one: -len(with_dependencies([one])))
    simplest = {feature: one for one in theorems for feature in features(one)}
    assert {"link", "obtain", "step", "lets", "definitions", "repairs"} <= simplest.keys()
    for theorem in dict.fromkeys(simplest.values()):
        text = make_exercise(theorem, scope, bare=bare, automation="basic")
        [goal] = goals_of(Loader().read(text, Path("made.pac")))
        assert goal.problem.claim is theorem.problem.claim and goal.problem.givens == theorem.problem.givens
        outermost = [theorem.steps[k].formula for _, k in spans_of(theorem.steps, 0, len(theorem.steps))]
        assert [step.formula for step in goal.steps] == ([theorem.claim] if bare else outermost)
        assert all(step.hole and not step.reason for step in goal.steps) and not goal.references
        assert goal.automation == "basic"


@pytest.mark.parametrize("text", ['fact t cite "a" show 1 < 2', "theorem t show 2 < 1 expect refuted"])
def test_a_fact_or_a_slip_makes_no_exercise(write, text):
    scope = Loader().load(write(text)).scope
    with pytest.raises(InputError, match="only a theorem"):
        make_exercise(scope["t"], scope)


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
