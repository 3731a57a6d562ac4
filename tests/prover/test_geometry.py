"""One step of each kind about vectors, matrices and integrals is proved, and its false twin is refuted."""

import pytest
from typed.geometry import STEPS

KINDS = [
    "triangle", "normalised", "Cauchy-Schwarz for a form", "ridge", "symmetric inverse",
    "inverse of a product", "Jensen for a square", "Jensen for a norm", "centred points", "weighted iterate",
    "telescoping", "no antiderivative", "on an interval", "two parts",
]  # fmt: skip


@pytest.mark.parametrize("name", KINDS)
def test_a_true_step_is_proved_and_its_twin_refuted(name):
    assert STEPS.is_proved(name)
    assert STEPS.is_refuted(name)


def test_a_sup_over_a_ball_is_a_norm_and_no_other_multiple_of_it():
    assert STEPS.is_proved("duality")
    assert STEPS.decider("duality", false=True).prove(0.3) is None
