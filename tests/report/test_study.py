"""What the report says is what was checked."""

import math
from fractions import Fraction

import pytest

from pacproof.checking.sources import gather
from pacproof.results import Options
from pacproof.teaching import study
from pacproof.teaching.slack import MAX_FRAMES, slack_plots


def names(entries):
    return [entry.name for entry in entries]


def checked(path):
    return study.check(gather([path]), Options(jobs=1))


def outcomes(path):
    found = checked(path)
    study.add_roles(found, Options(jobs=1, timeout=30))
    return {str(role.given): role.outcome for role in found.roles[found.entries[-1]]}


def test_links_come_from_the_certificate_and_not_from_the_hints(entries):
    assert names(entries["three_points"].needs) == ["doubling"]
    assert names(entries["top"].foundations()) == ["three_points", "doubling"]
    assert names(entries["survival"].needs) == ["needed"]
    assert entries["repair"].slip is entries["slip"]


def test_results_used_from_another_file_are_included(write):
    write(
        'def f(x) = x^2\ndef g(x) = f(x) + 1\nfact far cite "a" fix H : class show vc(H) >= -g(1)',
        "other.pac",
    )
    found = checked(write("use other theorem near fix H : class show vc(H) > -3 by far"))
    assert names(found.entries[0].foundations()) == ["far", "g", "f"]
    assert found.chapters[-1].title == "Used from other files"


def test_a_needed_given_comes_with_a_real_counterexample(course, entries):
    spare, needed = course.roles[entries["repair"]]
    assert (spare.outcome, needed.outcome) == ("spare", "needed")
    assert 0 < Fraction(needed.failure.witness["x"]) < 1


def test_each_comparison_of_a_chain_is_dropped_alone(course, entries):
    roles = {str(role.given): role for role in course.roles[entries["survival"]]}
    assert roles["0 < eps"].outcome == roles["eps < 1"].outcome == "needed"
    assert str(roles["0 < delta"]) == "without it a term has no value"
    assert entries["broken"] not in course.roles


def test_a_broken_step_does_not_make_a_given_needed(write):
    path = write("theorem t fix x : real given x > 0 have x > -1 show x^2 >= 0")
    assert outcomes(path) == {"x > 0": "spare"}


def test_a_cited_step_does_not_make_a_given_spare(write):
    path = write('theorem t fix H : class given size(H) >= 1 show growth(H, 1) <= 2 cited "a book"')
    assert outcomes(path) == {"size(H) >= 1": "undecided"}


def test_a_claim_about_classes_is_broken_on_a_small_class(write):
    text = """fact f cite "a" fix H : class, m : int given vc(H) <= 1, m >= 0 show growth(H, m) <= m + 1"""
    assert outcomes(write(text))["vc(H) <= 1"] == "needed"


def test_the_counterexample_is_at_the_edge_and_a_weaker_hypothesis_is_offered(write):
    text = "theorem t fix x : real, n : int given 0 < x < 1/2, n >= 3 show x^2 < x and n^2 > 2*n"
    study.add_roles(found := checked(write(text)), Options(jobs=1))
    positive, small, large = found.roles[found.entries[0]]
    assert (positive.failure.witness["x"], positive.weaker) == ("0", None)
    assert (str(small.weaker), small.failure.witness["x"]) == ("x < 1", "1")
    assert (large.failure.witness["n"], large.weaker) == ("2", None)


def test_a_proof_is_told_where_it_would_stop(write):
    text = """fact f cite "a" fix H : class, m : int given m >= 0 show growth(H, m) <= 2^m
      theorem t fix H : class let d = vc(H) given d >= 1 have 1/d <= 1 show growth(H, 1) <= 2 by f"""
    study.add_roles(found := checked(write(text)), Options(jobs=1, effort=0.001))
    assert str(found.roles[found.entries[1]][0]) == "step 1 needs it: at d = 0, 1/d has no value"


def test_a_term_with_no_value_is_named_as_the_author_wrote_it(write):
    text = """def half(x) = 1/(2*x)
      theorem t fix x : real, D : dist(real) given x > 0 show Pr(z ~ D, z > half(x)) <= 1"""
    study.add_roles(found := checked(write(text)), Options(jobs=1))
    assert found.roles[found.entries[1]][0].failure.notes[0].startswith("half(x) has no value")


def test_a_control_that_changes_nothing_is_left_out(write):
    [statement] = gather([write("theorem t fix a, x : real given a > 0, x > 1 calc x <= x^2")]).statements
    assert [plot.controls for plot in slack_plots(statement)] == [[]]


def test_a_plot_has_each_line_at_points_that_the_givens_allow(course, entries):
    [plot] = course.slack[entries["survival"]]
    assert (str(plot.axis), list(map(str, plot.controls))) == ("m", ["eps", "delta"])
    assert 1 < len(plot.frames) <= MAX_FRAMES
    for frame in plot.frames:
        eps, delta = frame.values
        for m, *lines in zip(frame.axis, *frame.lines, strict=True):
            assert 0 < eps < 1 and m >= max(1, math.log(1 / delta) / eps)
            assert lines == pytest.approx([(1 - eps) ** m, math.exp(-m * eps), delta])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("fix x : real given 0 < x < 1/1000 calc x^2 <= x <= 1", [[1, 2, 3]]),
        ("fix H : class let d = vc(H) given d >= 1 calc growth(H, 1) <= d + 1 <= 2*d", [[2, 3]]),
        ("fix x : real calc x <= x + 1 calc 2*x <= 2*x + 1", [[1, 2], [1, 2]]),
        ("fix x : real given x > 1, x < 0 calc x <= 2*x", []),
        ("calc 1 <= 2", []),
    ],
)
def test_which_lines_are_plotted(write, text, lines):
    [statement] = gather([write(f"theorem t {text}")]).statements
    assert [[number for number, _ in plot.lines] for plot in slack_plots(statement)] == lines


def test_a_bounds_own_formula_is_not_passed_off_as_the_exact_size(course, entries):
    assert course.sizes[entries["survival"]] == []


def test_a_learners_size_is_measured_beside_the_exact_and_the_proved(write):
    write(
        """fact enough cite "a" fix H : class, m : int, eps, delta : real
           given eps > 0, delta > 0, m >= 4/(eps*delta) show bad_consistent(H, m, eps) <= delta"""
    )
    spec = 'class = "thresholds"\nlearner = "pacproof.learners.thresholds:learn"\neps = 0.4\ndelta = 0.3\n'
    write(spec + 'samples = "proof.pac:enough"\nfits = 100\n', "spec.toml")
    found = checked(".")
    study.add_sizes(found, Options(jobs=1))
    [row] = found.sizes[found.entries[0]]
    # The tightest threshold fails with probability 0.6^m, which is at most 0.3 from m = 3 on.
    assert row.proved == 34 and 3 <= row.exact < 10 and row.learner.endswith("thresholds:learn")
    assert row.measured == 3


@pytest.mark.parametrize(("lemma", "weaker"), [("x^2 < x", "x < 1"), ("2*x^2 < x", "None")])
def test_a_weaker_hypothesis_is_carried_through_the_results_beneath(write, lemma, weaker):
    text = f"""theorem small fix x : real given 0 < x < 1/2 show {lemma}
      theorem t fix x : real, u : vector given 0 < x < 1/2
        have {lemma} by small show 0*norm(u) <= x + 1"""
    study.add_roles(found := checked(write(text)), Options(jobs=1), entries=found.entries[1:])
    assert str(found.roles[found.entries[1]][1].weaker) == weaker


def test_a_counterexample_is_moved_to_the_edge(write):
    text = """theorem t fix D : dist(int), delta : real given 0 < delta
      show Pr(i ~ D, i > ln(1/delta)) <= 1"""
    study.add_roles(found := checked(write(text)), Options(jobs=1))
    assert found.roles[found.entries[0]][0].failure.witness["delta"] == "0"
