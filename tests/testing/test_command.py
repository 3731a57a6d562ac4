import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pacproof.report.junit import write_junit
from pacproof.results import Result, Verdict
from pacproof.runtime.errors import Span
from pacproof.testing import check_learner

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
GOOD = "pacproof.learners.thresholds:learn"
OPEN = "def learn(X, y):\n    t = X[y == 1, 0].min(initial=1e99)\n    return lambda Z: Z[:, 0] > t\n"


def test_what_a_learner_prints_stays_out_of_the_json(command, write):
    write(
        "noisy.py",
        """
        import os
        from pacproof.learners import thresholds
        print("loading"); os.write(1, b"loading")
        def learn(X, y):
            print("fitting"); os.write(1, b"fitting")
            return thresholds.learn(X, y)
        """,
    )
    status, [result], _ = command("test", "noisy.py:learn", "--spec", "thresholds", "--fits", 40)
    assert (status, result["verdict"], result["counterexample"], result["samples"]) == (
        0,
        "pass",
        None,
        [340],
    )
    assert result["fits"] >= 40 and result["seconds"] > 0 and result["reason"]


def test_a_failure_is_saved_replayed_first_and_passes_once_mended(command, write):
    write("my learner.py", OPEN)
    arguments = ("test", "my learner.py:learn", "--spec", "thresholds", "--eps", 0.2, "--fits", 40)
    status, [first], _ = command(*arguments)
    _, [second], _ = command(*arguments, "--seed", 9)
    replay = shlex.split(first["replay"])[1:]
    _, [third], _ = command(*replay)
    assert status == 1 and second["instances"] == 1 and third["eps"] == 0.2
    assert first["counterexample"] == second["counterexample"] == third["counterexample"]
    write("my learner.py", OPEN.replace("> t", ">= t"))
    assert command(*replay)[0] == 0


def test_a_fault_that_comes_late_is_replayed_that_far(command, write):
    write(
        "learner.py",
        """
        import itertools
        from pacproof.learners import thresholds
        calls = itertools.count()
        def learn(X, y):
            assert next(calls) < 500
            return thresholds.learn(X, y)
        """,
    )
    late = (HERE / "failure-v1.json").read_text().replace('"runs": 0', '"runs": 500')
    arguments = ("test", "learner.py:learn", "--spec", "thresholds", "--replay")
    assert command(*arguments, HERE / "failure-v1.json")[0] == 0
    assert command(*arguments, write("late.json", late))[1][0]["cause"] == "raises"


def test_version_1_files_still_read(command, write):
    write("learner.py", OPEN)
    status, [result], _ = command(
        "test", "learner.py:learn", "--spec", HERE / "spec-v1.toml", "--replay", HERE / "failure-v1.json"
    )
    assert (status, result["counterexample"]["mass"]) == (1, ["9/10", "1/10"])
    assert command("check", HERE / "spec-v1.toml")[1][0]["samples"] == [30]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.py:learn --spec thresholds", "no such file"),
        ("learner.py:lern --spec thresholds", "did you mean learn?"),
        ("learner.py --spec thresholds", "expected FILE.py:NAME"),
        ("no_such_module:learn --spec thresholds", "No module named"),
        ("raises.py:learn --spec thresholds", "raises.py:2: error: importing it raised KeyError"),
        ("exits.py:learn --spec thresholds", "exit code 4"),
        ("math:pi --spec thresholds", "not a function"),
        ("learner.py:learn --spec thresholds --adaptive", "leave out --adaptive"),
        ("learner.py:learn --spec treshold", "did you mean thresholds?"),
        ("learner.py:learn --spec missing.toml", "cannot read"),
        ("learner.py:learn --spec thresholds --eps 0", "eps must be"),
        ("learner.py:learn --spec thresholds --delta nan", "delta must be"),
        ("learner.py:learn --spec thresholds --eps 0.000001", "above max_draws"),
        ("learner.py:learn --spec thresholds --require propper", "did you mean proper?"),
        ("learner.py:learn --spec thresholds --samples s/eps", "define `size`"),
        ("learner.py:learn --spec thresholds --samples 0", "it needs 0 > 0"),
        ("learner.py:learn --spec thresholds --replay learner.py", "not a saved failure"),
        (f"learner.py:learn --spec rectangles --replay {HERE / 'failure-v1.json'}", "does not fit"),
        ("exec:no-such-program --spec thresholds", "no such program"),
    ],
)
def test_bad_usage_is_status_2_with_the_cause(command, write, arguments, message):
    write("learner.py", OPEN)
    write("raises.py", "\n{}[0]")
    write("exits.py", "import os; os._exit(4)")
    status, printed, error = command("test", *arguments.split())
    assert (status, printed) == (2, []) and message in error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("eps = 0.1", "either the key `class`"),
        ("class = 'circles'", "no class is named circles"),
        ("class = 'boxes'\nepsilon = 0.1", "unknown field `epsilon`"),
        ("class = 'boxes'\neps = '0.1'", "at `eps`"),
        ("class = 'boxes'\nversion = 2", "version 2"),
        ("class = 'boxes'\nparameters = {dimensions = [0]}", "dimensions must be"),
        ("class = 'boxes'\nparameters = {k = 2}", "unexpected keyword argument 'k'"),
        ("class = 'boxes'\nsamples = 'vc_realisable'", "did you mean vc_realizable?"),
        ("class = 'boxes'\nsamples = '4/epz'", "did you mean eps?"),
        ("class = 'math:pi'", "must be a pacproof.classes.ConceptClass"),
        ("class = ", "not valid TOML"),
    ],
)
def test_a_bad_spec_is_status_2_with_its_file_and_the_cause(command, write, text, message):
    status, _, error = command("test", GOOD, "--spec", write("spec.toml", text))
    assert status == 2 and "spec.toml" in error and message in error


def test_a_sample_size_can_come_from_a_users_theorem_or_the_target_size(command, write):
    write("mine.pac", "theorem enough\n fix m : int, eps : real\n given eps > 0, m*eps > 10\n show m > 0\n")
    _, [result], _ = command(
        "test", GOOD, "--spec", "thresholds", "--samples", "mine.pac:enough", "--fits", 20
    )
    assert (result["samples"], result["uses"]) == ([101], ["enough"])
    learner = "pacproof.learners.conjunctions:learn"
    _, [result], _ = command("test", learner, "--spec", "conjunctions", "--samples", "1000 + s", "--fits", 40)
    assert len(result["samples"]) > 1 and set(result["samples"]) <= set(range(1001, 1011))


def test_a_users_own_class_passes_its_learner_and_fails_another(command):
    assert command("check", EXAMPLES / "parities.toml")[0] == 0
    other = check_learner("pacproof.learners.conjunctions:learn", EXAMPLES / "parities.toml", shrink=False)
    assert other.verdict == "fail"


def test_a_users_class_that_raises_is_bad_input(command, write):
    write("broken.py", (EXAMPLES / "parities.py").read_text().replace("X @ target % 2", "X.no_such"))
    status, _, error = command("test", GOOD, "--spec", write("spec.toml", "class = 'broken.py:Parities'"))
    assert status == 2 and "AttributeError" in error and "broken.py:" in error


def test_check_fails_a_spec_whose_learner_is_broken(command, write):
    write("learner.py", OPEN)
    status, [result], _ = command(
        "check", write("mine.toml", "class = 'thresholds'\nlearner = 'learner.py:learn'")
    )
    assert (status, result["id"], result["leg"]) == (1, "mine", "empirical")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize(
    ("flags", "status"), [("intervals", 0), ("intervals --adaptive", 0), ("rectangles", 1)]
)
def test_a_program_in_another_language(command, flags, status):
    program = f"exec:node {shlex.quote(str(EXAMPLES / 'interval_learner.js'))}"
    assert command("test", program, "--fits", 20, "--delta", 0.3, "--spec", *flags.split())[0] == status


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 3", "exits"),
        ("read line; echo hello", "protocol"),
        ("""read line; echo '{"type": "labels"}'""", "protocol"),
        ("""read line; echo '{"type": "error", "message": "singular"}'""", "raises"),
    ],
)
def test_a_program_that_breaks_the_protocol_fails(command, write, script, cause):
    write("learner.sh", script)
    assert command("test", "exec:sh learner.sh", "--spec", "thresholds")[1][0]["cause"] == cause


def test_junit_counts_failures_and_keeps_text_as_text(tmp_path):
    results = [
        Result("<a>", Verdict.PROVED, span=Span("proof.pac", 3)),
        Result("b", Verdict.FAIL, notes=("x < \x1b1",)),
        Result("c", Verdict.UNKNOWN),
        Result("d", Verdict.REFUTED, expected=Verdict.REFUTED),
    ]
    write_junit(results, tmp_path / "out.xml")
    [suite] = ElementTree.parse(tmp_path / "out.xml").getroot()
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["4", "1", "1"]
    assert (suite[0].get("name"), suite[0].get("line")) == ("<a>", "3")
    assert suite[1].find("failure").get("message") == "fail: x < �1"
