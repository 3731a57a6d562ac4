import json
from pathlib import Path

from speed.report_scaling import long_proof

COURSE = Path(__file__).with_name("course.pac")


def test_the_tree_goes_down_to_the_cited_fact(command):
    status, out, _ = command("explain", "top", COURSE)
    depths = [
        line.index(name)
        for name in ("top", "three_points", "doubling")
        for line in out.split("\n")
        if f" {name}  " in line
    ]
    assert status == 0 and len(depths) == 3 and depths == sorted(set(depths))
    assert "unused" not in out and "rests on cited: doubling" in out
    assert "growth(H, 3) <= 8" in out and "Apply doubling" not in out


def test_givens_and_lemmas_are_shown_on_request(command):
    out = command("explain", "repair", COURSE, "--givens")[1]
    assert "x >= 1: without it the claim is false" in out and "x > 0: the claim is proved without it" in out
    plain, full = (command("explain", "survival", COURSE, *flags)[1] for flags in ([], ["--lemmas"]))
    assert "a power in terms of exp and ln" in full and "a power in terms of exp and ln" not in plain


def test_the_steps_of_what_it_uses_are_shown_on_request(command):
    assert "Apply it with m = 3" in command("explain", "top", COURSE, "--all")[1]


def test_a_step_is_explained_in_the_terminal(command):
    assert "Put x = -eps in 1 + x <= exp(x)" in command("explain", "survival", COURSE)[1]


def test_json_has_a_line_for_each_result(command):
    lines = list(map(json.loads, command("explain", "Three points", COURSE, "--json")[1].splitlines()))
    assert [(line["id"], line["needs"]) for line in lines] == [
        ("three_points", ["doubling"]),
        ("doubling", []),
    ]
    assert lines[0]["steps"][0]["uses"] == ["doubling"]


def test_a_failure_is_explained_with_its_point(command):
    status, out, _ = command("explain", "broken", COURSE)
    assert status == 1 and "at x = " in out


def test_the_results_that_a_proof_uses_come_after_its_steps(write, command):
    text = """theorem f fix x : real show 1 + x <= exp(x)
      theorem t fix x : real automation algebra calc 1 + x <= exp(x) by f < exp(x) + 1"""
    out = command("explain", "t", write(text))[1]
    assert out.index("2. exp(x) <") < out.index("✓ f ")


def test_a_bundled_definition_needs_no_path(command):
    status, out, _ = command("explain", "share")
    assert status == 0 and "6/pi^2" in out


def test_a_wrong_or_ambiguous_name_is_bad_usage(write, command):
    status, _, err = command("explain", "survivl", COURSE)
    assert status == 2 and "survival" in err
    status, _, err = command("explain", "top", COURSE, write("theorem top show 1 < 2"))
    assert status == 2 and "several" in err


def test_a_deep_proof_is_split_into_trees_that_fit(write, command):
    out = command("explain", "step_5", write(long_proof(6)))[1]
    assert "(below)" in out and all(f"step_{k}  " in out for k in range(6))
