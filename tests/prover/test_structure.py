"""Structured proofs reach one certificate, and nothing leaves a scope without its assumptions."""

from pathlib import Path

import pytest

from pacproof.language.pac import Loader
from pacproof.language.tasks import task_for
from pacproof.prover.decide import Decider
from pacproof.runtime.errors import InputError

HEAD = "theorem t fix X : type, P, Q : X -> bool, S : set(X), f : int -> real, a, b : real, m : int\n"


def proved(text, before="", work=1.0):
    statement = Loader().read(before + HEAD + text, Path("t.pac")).statements[-1]
    return Decider(task_for(statement), 60).prove(work) is not None


@pytest.mark.parametrize(
    "text",
    [
        "show x > 0 implies 1/x > 0 for all x : real proof have x != 0 end",
        "begin fix i in 1..m assume f(i) > 1 calc 1/f(i) < 1 <= i end "
        "show f(i) > 1 implies 1/f(i) < i for all i in 1..m",
        "show abs(a) >= a proof case a >= 0 have abs(a) == a case a < 0 have abs(a) == -a end",
        "given a < x < b for some x : real obtain x : real with a < x < b show a < b",
        "given a < x < b for some x : real obtain x : real with a < x < b calc a < x < b",
        "given f(j) < f(i) < 0 for some j in 1..m for some i in 1..m show m >= 1 "
        "proof obtain i in 1..m, j in 1..m with f(j) < f(i) < 0 end",
        "given f(0) == 1, f(i + 1) == 2*f(i) for all i in 0..m "
        "show f(n) >= 1 for all n in 0..m by induction on n proof have f(n + 1) == 2*f(n) end",
        "show 2^n >= n + 1 for all n in 0..oo by induction on n",
        "show x > 0 implies ln(x) < x for all x : real proof have ln(x) <= x - 1 admit end",
    ],
)
def test_a_structured_proof_is_accepted(text):
    assert proved(text)


@pytest.mark.parametrize(
    "text",
    [
        "begin assume a > 0 have a >= 0 end show a >= 0",
        "begin assume a > a have false end show a >= 0",
        "show a >= 0 proof case a > 0 end",
        "show a < b proof have a <= b end",
        "show n >= 1 for all n in 0..oo by induction on n",
        "show n <= 5 for all n in 0..oo by induction on n",
        "begin fix x : real assume 1/x > 0 have x >= 0 end show a == a",
        "show a == a proof have 1/a == 1/a end",
    ],
)
def test_a_gap_in_a_structured_proof_is_not_accepted(text):
    assert not proved(text, work=0.2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("obtain x : real with x > a show x > a", "cannot appear in what is concluded"),
        ("begin obtain x : real with x > a have x > a end show true", "cannot appear in what is concluded"),
        ("begin fix a : real have a == a end show true", "a is declared twice"),
        ("obtain a : real with a > 0 show a > 0", "a is declared twice"),
        ("show a > 0 for all a : real proof have true end", "a is already in use"),
        ("begin fix x : real have x == x end show x == x", "unknown name x"),
        ("begin have inside: a == a end show true by inside", "unknown result inside"),
        ("have one: true have one: true show true", "already named one"),
        ("have true assume a > 0 show a > 0", "belongs in a block"),
        ("show a > 0 proof assume a > 0 end", "belongs in a block"),
        ("case a > 0 show true", "belongs in a `proof`"),
        ("begin fix x : real end show true", "shows nothing"),
        ("show true proof have true", "expected `end`"),
        ("show i <= j for all i in 1..j for all j in 1..m by induction on i", "outermost variable"),
        ("show x == x for all x : real by induction on x", "starts at an integer"),
        ("show A == A for all A : set(X) by induction on A", "induction on a set is written"),
        ("begin " * 500 + "have true " + "end " * 500 + "show true", "nested deeper than the limit"),
        ("show true " + "proof have true " * 500 + "end " * 500, "nested deeper than the limit"),
    ],
    ids=lambda text: text[:40],
)
def test_a_misplaced_part_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        proved(text)
