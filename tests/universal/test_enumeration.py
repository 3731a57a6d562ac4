from itertools import islice, product, takewhile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.learners.universal.enumeration import ALL_PROGRAMS, BOUNDED_PROGRAMS
from pacproof.learners.universal.machine.rewriting import Rule, parse_program
from pacproof.learners.universal.machine.rule_sizes import rule_size, rules_of_size
from pacproof.learners.universal.programs import evaluate
from pacproof.runtime.errors import InputError

FIRST = list(islice(ALL_PROGRAMS, 8000))


def test_programs_are_distinct_and_in_order_of_size():
    sizes = [sum(map(rule_size, program.rules)) for program in FIRST]
    assert len(set(FIRST)) == len(FIRST)
    assert sizes == sorted(sizes)


@pytest.mark.parametrize("index", [1, 2, 3, 20, 21, 777, 4096, 8000])
def test_indices_agree_with_iteration(index):
    assert ALL_PROGRAMS.program(index) == FIRST[index - 1]
    assert ALL_PROGRAMS.index(FIRST[index - 1]) == index


@pytest.mark.parametrize("index", [10**5, 1_234_567])
def test_far_programs_survive_printing_and_numbering(index):
    assert ALL_PROGRAMS.index(parse_program(str(ALL_PROGRAMS.program(index)))) == index


def words(alphabet, longest):
    return ["".join(word) for length in range(longest + 1) for word in product(alphabet, repeat=length)]


def test_every_rule_of_the_language_is_listed_at_its_size():
    listed = {size: set(rules_of_size(size)) for size in range(13)}
    actions = [0, 1, *words("0xa*", 2)]
    rules = [Rule(pattern, action) for pattern in words("01?xya^$*", 3) for action in actions]
    small = [rule for rule in rules if not rule.fault and rule_size(rule) in listed]
    assert len(small) > 500
    assert all(rule in listed[rule_size(rule)] for rule in small)


def test_the_bounded_family_leaves_out_only_growing_rules():
    programs = list(islice(ALL_PROGRAMS, 25_000))
    bounded = [program for program in programs if all(rule.growth <= 0 for rule in program.rules)]
    assert len(bounded) < len(programs)
    assert list(islice(BOUNDED_PROGRAMS, len(bounded))) == bounded
    with pytest.raises(InputError, match="not in this enumeration"):
        BOUNDED_PROGRAMS.index(parse_program("0 -> 11; else accept"))


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.dictionaries(st.text("01", max_size=6), st.integers(0, 1), min_size=1, max_size=6))
def test_screening_keeps_just_the_programs_that_fit(labels):
    entries = list(
        takewhile(lambda entry: entry.number <= len(FIRST), ALL_PROGRAMS.screened([*labels.items()]))
    )
    kept = {entry.number: entry.program for entry in entries if entry.program}
    fitting = {
        index: program
        for index, program in enumerate(FIRST, 1)
        if all(evaluate(program, bits) == label for bits, label in labels.items())
    }
    assert kept == fitting
    assert [entry.number for entry in entries] == sorted(entry.number for entry in entries)


def test_screening_keeps_a_program_that_is_too_slow_to_judge():
    slow = parse_program("?? -> ''; ? -> reject; else accept")
    index = ALL_PROGRAMS.index(slow)
    entries = takewhile(
        lambda entry: entry.number <= index, ALL_PROGRAMS.screened([("0" * 500, 1), ("0", 0)])
    )
    assert slow in [entry.program for entry in entries]
