"""A short, seeded run of benchmarks/fuzz.py."""

import fuzz
import pytest

from pacproof.runtime.errors import InputError


@pytest.mark.parametrize("reader", fuzz.READERS)
def test_damaged_input_is_read_or_refused_with_its_place(reader):
    counts, faults = fuzz.fuzz(reader, cases=100, seed=0)
    assert faults == {}
    assert counts["read"] > 0


def test_the_fuzzer_notices_each_kind_of_fault(monkeypatch):
    def unlocated():
        raise InputError("somewhere")

    monkeypatch.setattr(fuzz, "CPU_SECONDS_A_CASE", 0.2)
    assert fuzz.outcome(lambda: 1 / 0).startswith("ZeroDivisionError")
    assert fuzz.outcome(lambda: [0 for _ in iter(int, 1) if _]).startswith("Hang")
    assert fuzz.outcome(unlocated) == "no place: somewhere"
    assert fuzz.outcome(lambda: eval(repr(fuzz.MARKER))) == "ran its input"
