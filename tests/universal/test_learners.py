import gc
import weakref
from fractions import Fraction
from itertools import count, islice, product, repeat

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.learners.universal.dovetailing import State, doubling, dovetail, triangular
from pacproof.learners.universal.enumeration import BOUNDED_PROGRAMS
from pacproof.learners.universal.experiment import parity, schedule_trace, slow_inputs
from pacproof.learners.universal.formulas import accuracy, sample_size
from pacproof.learners.universal.halting import Halting, Simulation, ask_and_check, exact_if_bounded
from pacproof.learners.universal.learning import learn
from pacproof.learners.universal.machine.rewriting import parse_program
from pacproof.learners.universal.programs import Stepwise
from pacproof.learners.universal.sampling import MixedLengths, TargetOracle, Uniform
from pacproof.learners.universal.search import NotLearned
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError

STRINGS = ["".join(bits) for length in range(1, 9) for bits in product("01", repeat=length)]
DEFAULTS = accuracy(0.1, 0.05)
PARITY = parse_program("1*1 -> *; 1 -> accept; else reject")
ENDLESS = Stepwise("never halts", lambda bits: (None for _ in count()))


class Counted(TargetOracle):
    drawn = 0

    def draw(self, count):
        self.drawn += count
        return super().draw(count)


def slowly(function, steps):
    def run(bits):
        yield from repeat(None, steps)
        return function(bits)

    return Stepwise(f"{steps} steps", run)


def test_sample_sizes_are_the_papers():
    assert [sample_size(index, *DEFAULTS) for index in (1, 1000)] == [35, 174]


@pytest.mark.parametrize("flip", [0, 1])
@pytest.mark.parametrize(
    "concept",
    [
        parity,
        lambda s: 2 * s.count("1") > len(s),
        lambda s: s[-1] == "1",
        lambda s: "11" in s,
        lambda s: len(s) % 3 == 0,
        lambda s: s == s[::-1],
    ],
)
def test_simple_concepts_are_learned(concept, flip):
    learned = learn(lambda s: concept(s) ^ flip, 0.02, 0.05, budget=Budget(steps=10**6))
    assert learned(STRINGS) == [concept(s) ^ flip for s in STRINGS]
    assert learned.samples >= learned.required == sample_size(learned.index, *accuracy(0.02, 0.05))


@pytest.mark.parametrize("method", ["doubling", "triangular", "oracle", "decidable"])
def test_every_method_finds_the_first_right_program(method):
    learned = learn(lambda s: s.endswith("01"), method=method)
    assert str(learned.program) == "01$ -> accept; else reject"


@pytest.mark.parametrize("schedule", [doubling, triangular])
class TestDovetailing:
    def test_the_count_of_samples_is_the_oracles(self, schedule):
        oracle = Counted(parity, MixedLengths())
        assert dovetail(oracle, 0.1, 0.05, schedule=schedule).samples == oracle.drawn

    def test_a_slow_right_program_wins_among_endless_ones(self, schedule):
        programs = [ENDLESS, slowly(parity, 200), ENDLESS]
        learned = dovetail(Counted(parity, MixedLengths()), 0.1, 0.05, programs=programs, schedule=schedule)
        assert (learned.index, learned.samples) == (2, sample_size(2, *DEFAULTS))

    def test_a_slip_on_the_last_check_is_fatal(self, schedule):
        checks = count(1)
        slips = slowly(lambda bits: parity(bits) ^ (next(checks) == sample_size(2, *DEFAULTS)), 0)
        programs = [parse_program("else accept"), slips]
        with pytest.raises(NotLearned, match="enumeration ended"):
            dovetail(Counted(parity, MixedLengths()), 0.1, 0.05, programs=programs, schedule=schedule)

    def test_only_live_programs_are_kept(self, schedule):
        alive, most = weakref.WeakSet(), []

        def programs():
            for _ in range(3000):
                alive.add(wrong := slowly(lambda bits: 1 - parity(bits), 2))
                yield wrong
            gc.collect()
            most.append(len(alive))
            yield PARITY

        dovetail(Counted(parity, MixedLengths()), 0.1, 0.05, programs=programs(), schedule=schedule)
        assert most[0] < 10

    def test_more_samples_on_slower_inputs(self, schedule):
        rows = slow_inputs((1, 8, 64), schedule=schedule)
        assert [row.oracle_samples for row in rows] == [35, 35, 35]
        first, second, third = (row.dovetailing_samples for row in rows)
        assert first < second < third


def test_the_triangular_schedule_is_the_papers():
    trace = schedule_trace(parity, 4, programs=repeat(ENDLESS))
    assert [(step.round, step.index) for step in trace] == [
        (k, i) for k in range(1, 5) for i in range(1, k + 1)
    ]


def test_a_failed_thread_gets_no_more_steps():
    trace = schedule_trace(parity, 30)
    failures = {step.index: step.round for step in trace if step.state is State.FAILED}
    assert len(failures) > 10
    assert all(step.round <= failures.get(step.index, 30) for step in trace)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.integers(1, 20_000), st.lists(st.text("01", max_size=12), min_size=1), st.integers(0, 99))
def test_theorem_4_draws_at_most_m_of_the_targets_index(index, strings, seed):
    target = BOUNDED_PROGRAMS.program(index)
    if support := [bits for bits in strings if target(bits) is not None]:
        oracle = Counted(target, Uniform(support), seed)
        learned = ask_and_check(oracle, 0.1, 0.05, programs=BOUNDED_PROGRAMS)
        assert learned.index <= index
        assert oracle.drawn <= sample_size(index, *DEFAULTS)


def test_theorem_4_skips_a_loop_and_waits_for_a_slow_program():
    programs = [parse_program("? -> 0; else accept"), slowly(parity, 500), PARITY]
    assert learn(parity, programs=programs, method="oracle").index == 2


def test_theorem_4_stops_at_a_query_that_it_cannot_settle():
    with pytest.raises(NotLearned, match=r"cannot tell whether program 1 \(never halts\) halts on '[01]+'"):
        learn(parity, programs=[ENDLESS, PARITY], method="oracle")


def test_the_oracle_has_three_answers():
    programs = [PARITY, parse_program("0 -> 00; else accept"), ENDLESS]
    assert [Simulation(50)(program, "01") for program in programs] == [*Halting]


def test_every_query_about_the_bounded_family_is_settled():
    programs = islice(BOUNDED_PROGRAMS, 0, 100_000, 53)
    answers = {exact_if_bounded(program, bits) for program in programs for bits in ("1", "0110100")}
    assert answers == {Halting.HALTS, Halting.LOOPS}


@pytest.mark.parametrize("method", ["doubling", "triangular", "oracle"])
def test_a_spent_budget_says_how_far_it_got(method):
    with pytest.raises(NotLearned, match="5,000 steps") as stop:
        learn(lambda s: int(s, 2) % 7 == 0, method=method, budget=Budget(steps=5000))
    assert stop.value.progress.reached > 100


@pytest.mark.parametrize("answer", [2, -1, 0.5, "1", None, [1], np.array([0, 1]), float("nan")])
def test_a_target_must_give_a_label(answer):
    with pytest.raises(InputError, match="not 0 or 1"):
        learn(lambda bits: answer)


@pytest.mark.parametrize("answer", [1, True, 1.0, np.uint8(1), np.True_])
def test_any_kind_of_one_is_a_label(answer):
    assert learn(lambda bits: answer).index == 2


def test_a_target_must_be_a_function():
    calls = count()
    with pytest.raises(InputError, match="both 0 and 1"):
        learn(lambda bits: next(calls) % 2, distribution=Uniform(["0"]))


@pytest.mark.parametrize(
    ("eps", "delta"),
    [(0, 0.1), (0.5, 0.1), (0.1, 1), (0.1, -1), ("nan", 0.1), ("1/0", 0.1), ("1e-999999999", 0.1)],
)
def test_parameters_outside_the_papers_range_are_refused(eps, delta):
    with pytest.raises(InputError, match=r"eps|delta"):
        learn(parity, eps, delta)


def test_parameters_are_read_as_written():
    assert accuracy(0.1, "1/3") == (Fraction(1, 10), Fraction(1, 3))
