"""The two papers stop checking when a constant is made false. `bounds/test_library.py` checks them whole."""

import shutil

import pytest

import pacproof
from pacproof.runtime.files import bundled


@pytest.mark.parametrize(
    ("paper", "right", "wrong", "broken"),
    [
        ("soloveichik", "pi^2/6", "pi^2/7", "one_bad_hypothesis"),
        ("agarwal", "ln(12/eps)", "ln(2/eps)", "realizable_algebra"),
        ("agarwal", "64", "16", "agnostic_algebra"),
    ],
)
def test_a_false_constant_is_refuted_with_a_point(tmp_path, paper, right, wrong, broken):
    shutil.copy(bundled("proofs") / "facts.pac", tmp_path)
    text = (bundled("proofs") / f"{paper}.pac").read_text().replace(right, wrong)
    end = text.index("\n\n", text.index(f"theorem {broken}"))
    (tmp_path / "changed.pac").write_text(text[:end])
    result = pacproof.check(tmp_path / "changed.pac", timeout=120)[-1]
    assert (result.id, result.verdict, result.status) == (broken, "refuted", 1)
    assert {"eps", "delta"} <= result.witness.keys()
