"""Each example in docs/notation.md reads as the page says."""

import re
from pathlib import Path

import pytest

from pacproof.papers.math.api import elaborate, is_statement, parse_formula
from pacproof.papers.tex.tokens import tokenize
from pacproof.runtime.errors import InputError

PAGE = (Path(__file__).parents[3] / "docs" / "notation.md").read_text(encoding="utf-8")


def rows(heading):
    tables = re.findall(rf"\| \w+ \| {heading} \|\n\|---\|---\|\n((?:\|.*\n)+)", PAGE)
    assert tables
    return [line[2:-2].split(" | ") for table in tables for line in table.splitlines()]


def readings(latex):
    is_term = not is_statement(parse_formula(list(tokenize(latex, "page"))))
    found = elaborate(parse_formula(list(tokenize(latex + " = 0" * is_term, "page"))))
    claims = [reading.claim for reading in (*found.general, *found.special)]
    return list(dict.fromkeys(str(claim.args[0] if is_term else claim) for claim in claims))


@pytest.mark.parametrize(("latex", "shown"), rows("reads as"))
def test_what_is_read(latex, shown):
    assert readings(latex.strip("`")) == re.findall("`([^`]*)`", shown)


@pytest.mark.parametrize(("latex", "cause"), rows("is refused"))
def test_what_is_refused(latex, cause):
    with pytest.raises(InputError) as refusal:
        readings(latex.strip("`"))
    assert refusal.value.message == cause.replace("`", "")
