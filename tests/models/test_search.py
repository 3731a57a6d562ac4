"""The search for finite models, on claims with the givens that papers have."""

import pytest
from typed.notation import decider, problem
from typed.slips import SLIPS

from pacproof.kernel.confirmation import satisfies


@pytest.mark.parametrize("name", [name for name in SLIPS if name != "noisy_descent"])
def test_a_slip_is_refuted(name):
    givens, slip, _ = SLIPS[name]()
    search = decider(problem(givens, slip))
    failure = search.refute()
    assert failure is not None and not failure.undefined and failure.witness
    assert satisfies(tuple(givens), search.model, search.closed_proofs.__contains__)
