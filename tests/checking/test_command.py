"""The fixed interface of `check` and `prove`: statuses, JSON keys, and what people see."""

import os

import pytest

from pacproof.api import prove
from pacproof.language.formulas import parse_term
from pacproof.logic.values import value
from pacproof.runtime.errors import InputError

TRUE = "theorem holds fix x : real show x^2 >= 0\n"
FALSE = "theorem fails\n  fix x : real\n  given x > 0\n  calc x\n    <= 2*x\n    <= x^2\n"
UNDEFINED = "theorem hole fix x : real show x/x == 1\n"
VACUOUS = "theorem empty fix x : real given x > 1, x < 0 show x == 5\n"
ADMITTED = "theorem owed fix x : real show x^2 >= 0 admit\n"


@pytest.mark.parametrize(
    ("text", "verdicts", "status"),
    [
        (TRUE, ["proved"], 0),
        (FALSE, ["refuted"], 1),
        (UNDEFINED, ["undefined"], 1),
        (VACUOUS, ["vacuous"], 1),
        (TRUE + ADMITTED, ["proved", "unknown"], 3),
        (ADMITTED + FALSE + TRUE, ["unknown", "refuted", "proved"], 1),
        (FALSE + "expect refuted", ["refuted"], 0),
        (UNDEFINED + "expect undefined", ["undefined"], 0),
        (VACUOUS + "expect vacuous", ["vacuous"], 0),
        (TRUE + "expect refuted", ["proved"], 1),
        (UNDEFINED + "expect refuted", ["undefined"], 1),
        (ADMITTED + "expect refuted", ["unknown"], 3),
    ],
)
def test_verdicts_in_order_and_the_status(pacproof, text, verdicts, status):
    run = pacproof("check", "a.pac", "--json", files={"a.pac": text})
    assert (list(run.verdicts.values()), run.status) == (verdicts, status)


def test_json_has_the_fixed_keys_and_a_witness_in_the_grammar(pacproof):
    holds, fails = pacproof("check", "a.pac", "--json", files={"a.pac": TRUE + FALSE}).lines
    assert (holds["id"], holds["witness"], holds["ok"]) == ("holds", None, True)
    assert isinstance(holds["seconds"], float)
    assert (fails["file"], fails["line"], fails["ok"]) == ("a.pac", 7, False)
    assert 0 < value(parse_term(fails["witness"]["x"])) < 2


@pytest.mark.parametrize(
    ("arguments", "verdict", "status"),
    [
        (["-m <= -1", "--given", "-m < 0", "--int", "m"], "proved", 0),
        (["-m <= -1", "--given", "-m < 0"], "refuted", 1),
    ],
)
def test_prove(pacproof, arguments, verdict, status):
    run = pacproof("prove", *arguments, "--json")
    [line] = run.lines
    assert (line["verdict"], run.status) == (verdict, status)
    assert {"witness", "seconds"} <= line.keys()


def test_people_see_the_failing_line_the_point_and_a_count(pacproof):
    shown = pacproof("check", "a.pac", files={"a.pac": TRUE + FALSE + UNDEFINED + "expect undefined"}).out
    for part in ("✓ proved    holds", "✗ refuted   fails", "a.pac:7:5: refuted", "at x = ", "(as expected)"):
        assert part in shown
    assert shown.rstrip().endswith("1 proved, 1 refuted, 1 wrong as expected")


def test_a_title_or_an_id_stays_text(pacproof):
    claim = r'{"id": "[bold]a\u001b[2J\n✓ proved b\ud800", "claim": "1 > 2"}'
    shown = pacproof("check", "a.jsonl", files={"a.jsonl": claim}).out
    assert "[bold]a�[2J ✓ proved b�" in shown
    assert "\n✓" not in shown


def test_an_error_points_at_its_column(pacproof):
    run = pacproof("check", "a.pac", files={"a.pac": TRUE + "theorem t\n\tshow 1 < y"})
    assert run.err.splitlines() == [
        "a.pac:3:11: error: unknown name y; declare it",
        "   show 1 < y",
        "            ^",
    ]


@pytest.mark.parametrize(
    ("files", "path", "message"),
    [
        ({}, "gone.pac", "gone.pac: error: no such file or folder"),
        ({}, "x" * 300, "error: cannot read it: File name too long"),
        ({"a.pac": "# only a comment"}, "a.pac", "nothing to check in a.pac"),
        ({"d/notes.txt": ""}, "d", "nothing to check in d"),
        ({"a.txt": TRUE}, "a.txt", "a.txt: error: cannot check this kind of file"),
        ({"a.pac": "use a"}, "a.pac", "a.pac:1:5: error: circular use"),
        ({"d/b.pac": "theorem"}, "d", "d/b.pac:1:8: error: the text ends early"),
        ({"a.pac": b"\n# caf\xe9"}, "a.pac", "a.pac:2: error: the file is not UTF-8"),
        ({"a.toml": "kind = "}, "a.toml", "a.toml: error: not valid TOML"),
        ({"a.toml": "kind = 3"}, "a.toml", "a.toml: error: unknown kind 3"),
        ({"a.pac": "theorem t fix H : class show vc(H) > 0 try H in {blobs(3)}"}, "a.pac", "blobs"),
    ],
)
def test_bad_input_is_status_2_before_any_checking(pacproof, files, path, message):
    run = pacproof("check", path, "--json", files=files)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize(
    "flag", ["--timeout=nan", "--timeout=inf", "--timeout=0", "--jobs=0", "--frobnicate"]
)
def test_bad_usage_is_status_2(pacproof, flag):
    run = pacproof("check", "a.pac", "--json", flag, files={"a.pac": TRUE})
    assert (run.status, run.out) == (2, "")
    assert flag.partition("=")[0] in run.err


@pytest.mark.parametrize("seconds", [float("nan"), float("inf"), 0, -1])
def test_python_callers_cannot_switch_off_the_time_limit_by_accident(seconds):
    with pytest.raises(InputError, match="timeout"):
        prove("1 < 2", timeout=seconds)


def test_a_bad_claim_is_reported_and_the_others_are_checked(pacproof):
    lines = '{"id": "a", "claim": "1 < 2"}\n{"id": "b", "claim": "1 <"}\n{"id": "c", "claim": "2 < 1"}'
    run = pacproof("check", "c.jsonl", "--json", files={"c.jsonl": lines})
    assert (run.verdicts, run.status) == ({"a": "proved", "b": "unknown", "c": "refuted"}, 2)
    assert "c.jsonl:2: error" in run.err


def test_a_folder_is_searched_but_not_its_hidden_parts_or_environments(pacproof):
    files = {"d/sub/A.PAC": TRUE, "d/.git/b.pac": "?", "d/env/pyvenv.cfg": "", "d/env/c.pac": "?"}
    run = pacproof("check", "d", "d/sub/A.PAC", "--json", files={**files, "d/pyproject.toml": "[project]"})
    assert [line["file"] for line in run.lines] == ["d/sub/A.PAC"]


def test_a_link_to_nothing_is_not_passed_over(pacproof):
    os.symlink("moved.pac", "link.pac")
    run = pacproof("check", ".", files={"a.pac": TRUE})
    assert (run.status, run.err) == (2, "link.pac: error: no such file or folder\n")


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("x_i - x_j = 0", "i = j", "proved"),
        ("2x_1 = 0", "x_i = 0, i = 1", "proved"),
        ("x_{i+1} - x_{1+i} = 0", "n > 0", "proved"),
        ("a_{ij} - a_{ji} = 0", "i = j", "proved"),
        ("x_i - x_j = 0", "i < j", "refuted"),
        ("x_i - y_j = 0", "i = j", "refuted"),
        ("R_S - R_D = 0", "n > 0", "refuted"),
    ],
)
def test_a_counterexample_respects_equal_subscripts(pacproof, claim, given, verdict):
    assert pacproof("prove", "--latex", claim, "--given", given, "--json").verdicts == {"claim": verdict}


def test_a_counterexample_sets_the_subscripts_apart_when_it_can(pacproof):
    [line] = pacproof("prove", "--latex", "x_i = x_j", "--given", r"i \le j", "--json").lines
    assert line["witness"]["i"] != line["witness"]["j"]
