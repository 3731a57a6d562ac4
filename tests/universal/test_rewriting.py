from itertools import islice, product

import pytest

from pacproof.learners.universal.enumeration import ALL_PROGRAMS
from pacproof.learners.universal.machine.rewriting import parse_program
from pacproof.learners.universal.programs import RUNNING, resume
from pacproof.runtime.errors import InputError

STRINGS = ["".join(bits) for length in range(8) for bits in product("01", repeat=length)]


@pytest.mark.parametrize(
    ("text", "concept"),
    [
        ("else accept", lambda s: True),
        ("^?1 -> accept; else reject", lambda s: s[1:2] == "1"),
        ("01$ -> reject; else accept", lambda s: not s.endswith("01")),
        ("1*1 -> *; 1 -> accept; else reject", lambda s: s.count("1") % 2),
        ("xy -> ''; 1 -> accept; else reject", lambda s: 2 * s.count("1") > len(s)),
        ("^x*x$ -> *; ?? -> reject; else accept", lambda s: s == s[::-1]),
        ("10 -> 01; ^??0 -> accept; else reject", lambda s: s.count("0") >= 3),
        ("ax -> ya; ^1*a$ -> accept; a -> reject; ^x -> ax; else reject", lambda s: s[:1] == "0"),
    ],
)
def test_programs_compute_what_they_say(text, concept):
    program = parse_program(text)
    assert str(program) == text
    assert [program(s) for s in STRINGS] == [int(concept(s)) for s in STRINGS]


def compile_turing_machine(table):
    """The head is a b...b a, just before its cell, with as many b as the number of the state."""
    rules = []
    for (state, read), action in table.items():
        head = f"a{'b' * state}a"
        if isinstance(action, str):
            rules.append(f"{head}{read or '$'} -> {action}")
            continue
        write, move, following = action
        pattern, next_head = f"{head}{read or '$'}", f"a{'b' * following}a"
        if move == "right":
            rules.append(f"{pattern} -> {write}{next_head}")
        else:
            rules += [f"x{pattern} -> {next_head}x{write}", f"^{pattern} -> {next_head}0{write}"]
    return parse_program("; ".join([*rules, "^x -> abax", "else reject"]))


def test_it_simulates_a_turing_machine_that_extends_its_tape():
    # Append a 1, add one to the input, and answer with the bit before the last one changed. "" is the blank.
    program = compile_turing_machine(
        {
            (1, "0"): ("0", "right", 1),
            (1, "1"): ("1", "right", 1),
            (1, ""): ("1", "left", 2),
            (2, "1"): ("0", "left", 2),
            (2, "0"): ("1", "left", 3),
            (3, "0"): "reject",
            (3, "1"): "accept",
        }
    )
    for s in STRINGS[1:]:
        assert program(s) == (("00" + s).rstrip("1")[-2] == "1")


@pytest.mark.parametrize(
    "text", ["0 -> 0", "0 -> 1; 1 -> 0", "01 -> 10; 10 -> 01", "0 -> 00", "a -> accept; ^0*1 -> 00*11"]
)
def test_cycles_and_plain_growth_are_recognised(text):
    assert resume(parse_program(f"{text}; else accept").run("01"), 100)[0] is None


def test_growth_that_an_earlier_rule_ends_is_not_taken_for_a_loop():
    assert parse_program("00000 -> accept; 0 -> 00; else reject")("0") == 1
    assert parse_program("111 -> accept; 0 -> 01; else reject")("0") == 1


def test_some_programs_run_on_with_no_proof():
    assert resume(parse_program("10 -> accept; 0 -> 00; else reject").run("01"), 500)[0] is RUNNING


def halts_within(program, text, steps):
    for _ in range(steps):
        rule = next((rule for rule in program.rules if rule.regex.search(text)), None)
        if rule is None or isinstance(rule.action, int):
            return True
        text = rule.rewritten(rule.regex.search(text))
    return False


def test_no_run_that_is_said_to_loop_halts():
    loops = [
        (program, s)
        for program in islice(ALL_PROGRAMS, 0, 250_000, 41)
        for s in ("0", "10", "0111")
        if resume(program.run(s), 40)[0] is None
    ]
    assert len(loops) > 200
    assert not any(halts_within(program, s, 60) for program, s in loops)


@pytest.mark.parametrize(
    "rule",
    ["0", "2 -> 1", " -> 1", "*1 -> *", "0*1 -> 1", "0 -> x", "yx -> 0", "x -> 0", "0 -> ?", "0 -> yes"],
)
def test_a_bad_rule_is_refused(rule):
    with pytest.raises(InputError, match="cannot read the rule"):
        parse_program(f"{rule}; else accept")


def test_a_program_needs_a_default():
    with pytest.raises(InputError, match="else accept"):
        parse_program("0 -> accept")
