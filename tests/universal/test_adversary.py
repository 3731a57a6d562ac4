from fractions import Fraction
from itertools import count, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.learners.universal.adversary import (
    Adversary,
    points_needed,
    worst_as_printed,
    worst_by_symmetry,
)
from pacproof.learners.universal.dovetailing import dovetail
from pacproof.learners.universal.formulas import overrun_bound
from pacproof.learners.universal.questions import Question, decode
from pacproof.learners.universal.sampling import TargetOracle
from pacproof.learners.universal.symmetry import CountingLearner, memorize
from pacproof.runtime.errors import InputError

TENTH = Fraction(1, 10)
QUICK = settings(max_examples=30, deadline=None, derandomize=True, database=None)
until_a_repeat = CountingLearner(lambda counts, eps, delta: counts.draws > counts.zeros + counts.ones)


def test_points_decode_to_their_question():
    question = Question(Fraction(1, 20), Fraction(3, 7), 0, 9)
    assert [decode(bits) for bits in question.domain] == [(question, i) for i in range(1, 10)]


def test_p_is_zero_on_anything_else():
    question, concept = Question(TENTH, TENTH, 140, 150), Adversary(memorize)
    point = question.point(5)
    others = [
        "",
        "0",
        "1" * 7,
        point + "0",
        point[:-1],
        question.point(151),
        Question(TENTH, 5 * TENTH, 1, 2).point(1),
    ]
    assert concept(point) == 1
    assert [decode(bits) for bits in others] == [None] * len(others)
    assert not any(map(concept, others))


def test_p_runs_as_printed_on_seven_points():
    defeat = Adversary(lambda *arguments: until_a_repeat(*arguments)).defeat(3, 7)
    assert defeat.overrun == Fraction(7 * 6 * 5, 7**3)


def test_p_finds_the_labeling_that_hurts():
    def learner(oracle, eps, delta):
        (bits,), (label,) = oracle.draw(1)
        if label == decode(bits)[1] % 2:
            oracle.draw(5)

    defeat = Adversary(learner).defeat(2, 5)
    assert (defeat.labels, defeat.overrun) == ((1, 0, 1, 0, 1), 1)
    assert [defeat.concept(bits) for bits in defeat.question.domain] == [1, 0, 1, 0, 1]


@QUICK
@given(
    st.sets(st.sampled_from(list(product(range(1, 4), range(3), range(3))))),
    st.integers(1, 4),
    st.integers(0, 3),
)
def test_symmetry_gives_the_printed_answer(stopping_counts, points, budget):
    learner = CountingLearner(lambda counts, eps, delta: counts in stopping_counts)
    question = Question(TENTH, TENTH, budget, points)
    assert worst_by_symmetry(learner, question) == worst_as_printed(learner, question)


def test_theorem_2s_learner_overruns_on_p():
    defeat = Adversary(dovetail).defeat(2, 4)
    assert defeat.overrun >= defeat.question.bound > 0
    assert dovetail(TargetOracle(defeat.concept, defeat.distribution), 0.1, 0.05).samples > 2


def test_one_concept_defeats_every_budget():
    concept = Adversary(memorize)
    for budget in (10, 125, 140):
        defeat = concept.defeat(budget, points_needed(budget, 0.4, 0.1, 0.1), 0.1, 0.1)
        assert defeat.overrun >= defeat.question.bound >= Fraction(2, 5)
        assert defeat.observed_overruns(10) == 10
    assert memorize.overruns(defeat.question)[0] == 0  # the labeling matters: all zeros is learned in time


def test_a_hasty_learner_falls_short_of_lemma_6_and_runs_show_the_same_rate():
    defeat = Adversary(until_a_repeat).defeat(30, 400)
    assert 0.3 < defeat.overrun < 0.4 < defeat.question.bound
    assert defeat.observed_overruns(2000) / 2000 == pytest.approx(defeat.overrun, abs=0.04)


def test_a_learner_cannot_hide_an_overrun():
    def learner(oracle, eps, delta):
        try:
            oracle.draw(9)
        except BaseException:
            return

    assert Adversary(learner).defeat(1, 2).overrun == 1


def test_points_needed_is_the_least():
    d = points_needed(50, 0.6, 0.1, 0.1)
    assert overrun_bound(d - 1, 50, TENTH, TENTH) < Fraction(3, 5) <= overrun_bound(d, 50, TENTH, TENTH)
    with pytest.raises(InputError, match="promises no overrun"):
        points_needed(50, 0.62, 0.1, 0.1)


def fickle(oracle, eps, delta, calls=count()):  # noqa: B008
    oracle.draw(next(calls) % 2 * 9)


@pytest.mark.parametrize(
    ("learner", "budget", "points", "cause"),
    [
        (dovetail, 140, 400, "only a CountingLearner"),
        (memorize, 5000, 6000, "past the limits"),
        (memorize, 4, 4, "m < d"),
        (fickle, 1, 2, "not deterministic"),
        (lambda oracle, eps, delta: 1 / 0, 1, 2, "ZeroDivisionError"),
    ],
)
def test_what_p_cannot_do_is_refused(learner, budget, points, cause):
    with pytest.raises(InputError, match=cause):
        Adversary(learner).defeat(budget, points)
