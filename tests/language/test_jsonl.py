import pytest

from pacproof.language.jsonl import load_jsonl
from pacproof.runtime.errors import InputError

GOOD = '{"id": "c1", "vars": {"m": "int", "ε": "real"}, "given": ["m >= 1"], "claim": "m*eps < 1"}'


@pytest.fixture
def load(tmp_path):
    def read(*lines, bad_lines=None):
        (tmp_path / "c.jsonl").write_text("\n".join(lines), encoding="utf-8")
        return load_jsonl(tmp_path / "c.jsonl", bad_lines).statements

    return read


def test_a_claim(load):
    [claim] = load("", GOOD, " ")
    assert (claim.id, claim.span.line, str(claim.claim)) == ("c1", 2, "m*eps < 1")
    assert [(x.name, x.sort) for x in claim.variables] == [("m", "int"), ("eps", "real")]
    assert [str(given.formula) for given in claim.givens] == ["m >= 1"]


def test_only_the_claim_is_needed(load):
    bare, numbered = load('{"claim": "x > 0"}', '{"id": 0, "given": "x > 1", "claim": "x > 0"}')
    assert (bare.id, bare.variables[0].sort, numbered.id, len(numbered.givens)) == ("line 1", "real", "0", 1)


def test_other_keys_change_nothing(load):
    plain, labelled = load(GOOD, GOOD[:-1] + ', "expect": "refuted", "verdict": NaN, "note": "a\u2028b"}')
    assert (labelled.problem, labelled.expect) == (plain.problem, None)


def test_a_misspelt_key_is_pointed_out(load):
    plain, misspelt = load(GOOD, GOOD.replace('"given"', '"givens"'))
    assert (plain.title, misspelt.givens) == ("", ())
    assert misspelt.title == "(the key givens is not read; did you mean given?)"


@pytest.mark.parametrize(
    ("line", "name", "cause"),
    [
        ('{"id": "c2", "claim": "x >"}', "c2", "column 4 of 'x >'"),
        ('{"id": "c2"}', "c2", "missing required field `claim`"),
        ('{"id": "c2", "vars": {"x": "float"}, "claim": "x > 0"}', "c2", "float"),
        ('{"id": "c2", "vars": {"x": "real"}, "claim": "y > 0"}', "c2", "unknown name y"),
        ('{"id": "c2", "vars": {"e": "real"}, "claim": "e > 0"}', "c2", "built-in name"),
        ('{"vars": {"eps": "real", "ε": "int"}, "claim": "eps > 0"}', "line 2", "declared twice"),
        ('{"given": "x > 1", "given": "x < 2", "claim": "x > 0"}', "line 2", "given appears twice"),
        ('{"id": "c2", "claim": "x > 0"', "line 2", "not JSON at column 30"),
        (GOOD + GOOD, "line 2", "one whole claim"),
        ("[1, 2]", "line 2", "not a claim"),
        pytest.param("[" * 100_000, "line 2", "not", id="nested"),
    ],
)
def test_a_bad_line_is_an_error_or_is_noted_while_the_others_are_read(load, line, name, cause):
    with pytest.raises(InputError, match=r"c\.jsonl:2: "):
        load(GOOD, line, GOOD)
    noted = []
    assert [claim.span.line for claim in load(GOOD, line, GOOD, bad_lines=noted)] == [1, 3]
    assert [(bad.id, bad.span.line) for bad in noted] == [(name, 2)]
    assert cause in noted[0].cause


def test_a_file_of_indented_json_gives_one_error(load):
    with pytest.raises(InputError, match=r"c\.jsonl:1: not JSON"):
        load("{", '  "claim": "x > 0"', "}", bad_lines=[])
