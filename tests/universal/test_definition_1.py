"""The tester passes the paper's learners, and catches each of three tempting shortcuts."""

from functools import partial
from itertools import count, product

import pytest

from pacproof.classes.computable import Computable
from pacproof.learners.universal.dovetailing import doubling, dovetail, first_to_finish
from pacproof.learners.universal.enumeration import BOUNDED_PROGRAMS
from pacproof.learners.universal.halting import Halting, ask_and_check
from pacproof.learners.universal.programs import RUNNING, Stepwise
from pacproof.learners.universal.search import Search
from pacproof.runtime.errors import InputError
from pacproof.testing import Spec, check_learner

CONSTANTS = Spec(Computable(programs=2, longest=5), adaptive=True, eps=0.25, delta=0.2, fits=300, budget=600)


def by_remainder(labels, bits):
    yield from ()
    return labels[int("1" + bits, 2) % len(labels)]


# Ones come first, so the first table that fits an all-zero sample is wrong on every remainder not seen.
TABLES = [Stepwise(str(labels), partial(by_remainder, labels)) for labels in product((1, 0), repeat=8)]
ENDLESS_FIRST = [Stepwise("never halts", lambda bits: (None for _ in count())), TABLES[0], TABLES[-1]]


def without_the_log_term(oracle, eps, delta, programs):
    class SameForAll(Search):
        def required(self, index):
            return super().required(1)

    search = SameForAll(oracle, eps, delta)
    return first_to_finish(search, doubling(search, programs))


def without_dovetailing(oracle, eps, delta, programs):
    return ask_and_check(oracle, eps, delta, programs=programs, halts=lambda program, bits: Halting.HALTS)


def silence_as_agreement(oracle, eps, delta, programs):
    search = Search(oracle, eps, delta)
    for index, program in enumerate(programs, 1):
        examples = map(search.example, range(search.required(index)))
        if all(search.resume(program.run(bits), 20) in (label, RUNNING) for bits, label in examples):
            return search.learned(index, program)
    raise search.exhausted()


@pytest.mark.parametrize("learner", [dovetail, partial(ask_and_check, programs=BOUNDED_PROGRAMS)])
def test_the_papers_learners_pass(learner):
    assert check_learner(learner, "computable", eps=0.25, delta=0.2, fits=50, jobs=1).verdict == "pass"


@pytest.mark.parametrize(
    ("variant", "programs", "seconds", "causes"),
    [
        (without_the_log_term, TABLES, 10, {"error"}),
        (silence_as_agreement, ENDLESS_FIRST, 10, {"error"}),
    ],
)
def test_a_shortcut_is_caught(variant, programs, seconds, causes):
    learner = partial(variant, programs=programs)
    result = check_learner(learner, CONSTANTS, fits=6000, fit_seconds=seconds, jobs=1)
    assert result.verdict == "fail"
    assert result.data["cause"] in causes


@pytest.mark.parametrize("programs", [TABLES, ENDLESS_FIRST])
def test_theorem_2s_learner_passes_on_the_same_enumerations(programs):
    assert check_learner(partial(dovetail, programs=programs), CONSTANTS, jobs=1).verdict == "pass"


def test_the_class_checks_its_parameters():
    with pytest.raises(InputError, match="programs must be an integer"):
        Computable(programs=0)


def test_without_dovetailing_no_run_halts():
    result = check_learner(
        partial(without_dovetailing, programs=ENDLESS_FIRST), CONSTANTS, fit_seconds=0.1, jobs=1
    )
    assert result.verdict == "unknown" and "did not halt" in result.data["reason"]
