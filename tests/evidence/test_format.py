import json
from fractions import Fraction
from pathlib import Path

import pytest

from pacproof.evidence.format import Unreadable, decode, encode
from pacproof.kernel.evidence import Evidence
from pacproof.logic.models.model import Model
from pacproof.logic.term import num, var
from pacproof.runtime.limits import MAX_CERTIFICATE_DEPTH

SAMPLES = sorted((Path(__file__).parent / "version_1").iterdir())


def file_with(terms, point=None):
    return json.dumps({"version": 1, "terms": terms, "evidence": {"kind": "proof", "point": point}})


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name.split(".")[0])
def test_version_1_is_kept_whole_when_written_again(path):
    assert decode(encode(decode(path.read_bytes()))) == decode(path.read_bytes())


def test_a_shared_subterm_is_written_once():
    term = x = var("x")
    for _ in range(20):
        term *= term
    text = encode(Evidence("proof", model=Model(((x, term),))))
    assert len(text) < 1000 and decode(text).model.values == ((x, term),)


def test_a_number_may_be_longer_than_python_prints():
    evidence = Evidence("proof", model=Model(((var("x"), num(Fraction(-1, 3**20_000))),)))
    assert decode(encode(evidence)) == evidence


@pytest.mark.parametrize(
    "text",
    [
        "[]",
        "[" * 100_000,
        '{"version": 2}',
        '{"version": 3}',
        file_with([["num", "1/0"]]),
        file_with([["num", "1e999999999"]]),
        file_with([["num", "9" * 100_000]]),
        file_with([["var", "p", "endless"]]),
        file_with([["var", "p", ["set"]]]),
        file_with([["var", "u", "vector"], ["op", "exp", [0]]]),
        file_with([["op", "num", []]]),
        file_with([["op", "forall", []], ["op", "forall", [0]]]),
        file_with([["op", "exp", [0]]]),
        file_with([["num", "1"], ["op", "exp", [-1]]]),
        file_with([["num", "1"]], [[0, 1]]),
        file_with([["num", "1"]], [[0, "0"]]),
        file_with([["num", "1"], *(["op", "exp", [k]] for k in range(MAX_CERTIFICATE_DEPTH))]),
        file_with([["num", "2"], *(["op", "mul", [k, k]] for k in range(60))]),
    ],
    ids=lambda text: text[24:70],
)
def test_unreadable(text):
    with pytest.raises(Unreadable):
        decode(text)
