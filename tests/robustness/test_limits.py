"""Input past a stated limit is refused, under a cap on memory and processor time."""

import json
import re
import resource
import sys
from collections import Counter
from pathlib import Path

import pytest

from pacproof.api import prove
from pacproof.language.formulas import parse_claim
from pacproof.language.pac import Loader
from pacproof.runtime import limits
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import read_text, read_toml

PAST_A_LIMIT = {
    "nested calls": "ln(" * 5000 + "x" + ")" * 5000,
    "nested brackets": "(" * 1_000_000 + "x" + ")" * 1_000_000,
    "quotients": "a" + "/b" * 5000,
    "signs": "- " * 5000 + "x",
    "tower": "x" + "^x" * 5000,
    "long sum": "x" + "+x" * 3_000_000,
    "many arguments": "min(x" + ", x" * 500 + ")",
    "power": "9^9^9^9",
    "exponential": "exp(exp(100))",
    "factorial": "factorial(10^12)",
    "sum": "sum(i, i, 1, 10^15)",
    "digits": "9" * 100_000,
    "decimal exponent": "1e999999999999",
    "growing fraction": "1e1000" + "/1e-1000" * 50,
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))


def test_each_formula_past_a_limit_is_refused_and_the_limit_is_named(command, tmp_path):
    claims = {**PAST_A_LIMIT, "sound": "2"}
    lines = [json.dumps({"id": name, "claim": f"{term} > 1"}) for name, term in claims.items()]
    (tmp_path / "big.jsonl").write_text("\n".join(lines))
    status, out, _ = command("check", "big.jsonl", "--json", preexec_fn=capped, env={"OMP_NUM_THREADS": "1"})
    sound, *refused = map(json.loads, out.splitlines())
    assert (status, sound["verdict"]) == (2, "proved")
    assert [line["id"] for line in refused if "the limit of" in line["notes"][0]] == list(PAST_A_LIMIT)


def test_definitions_that_double_are_refused():
    text = "def f0(x) = x + x\n" + "".join(f"def f{k + 1}(x) = f{k}(f{k}(x))\n" for k in range(60))
    with pytest.raises(InputError, match="than the limit"):
        Loader().read(text, Path("a.pac"))


def test_a_long_sum_in_an_exponent_is_not_added_up_while_reading():
    """Adding these up would take hours."""
    text = " + ".join(f"exp(sum(1/i^3, i, 1, {290_000 + k}))" for k in range(1500))
    assert len(parse_claim(f"{text} > 0").claim.args[0].args) == 1500


def test_the_deepest_formula_reaches_a_worker_and_comes_back():
    nested = "abs(" * (limits.MAX_NESTING - 1) + "x" + ")" * (limits.MAX_NESTING - 1)
    assert prove(f"{nested} < 0", timeout=120).verdict == "refuted"


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs /dev/zero")
def test_a_file_with_no_end():
    with pytest.raises(InputError, match="larger than the limit of 32 MiB"):
        read_text(Path("/dev/zero"))


@pytest.mark.parametrize("value", ["9" * 10_000, "[" * 50_000], ids=["digits", "nesting"])
def test_a_spec_that_python_cannot_hold(tmp_path, value):
    # Other tests run the workers' code in this process, and that lifts the limit.
    sys.set_int_max_str_digits(sys.int_info.default_max_str_digits)
    (tmp_path / "a.toml").write_text(f"fits = {value}")
    with pytest.raises(InputError, match="not valid TOML"):
        read_toml(tmp_path / "a.toml")


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    cells = re.findall(r"\| ([\d,]+)(?:\^(\d+))?( MiB)? \|$", page, re.MULTILINE)
    stated = [int(n.replace(",", "")) ** int(power or 1) * (2**20 if mib else 1) for n, power, mib in cells]
    kept = [value for name, value in vars(limits).items() if name.startswith("MAX_")]
    assert Counter(stated) == Counter(kept)
