"""Each kind of file reads the same however it was saved, and wherever."""

from itertools import product

import pytest

from pacproof.checking.sources import gather
from pacproof.finite.dimension.csv_table import read_table
from pacproof.runtime.errors import InputError

CLEAN = {
    ".pac": 'theorem t "Café"\n  fix x : real  # note\n  given x > 0\n  show x/2 < x\n',
    ".jsonl": '{"id": "a", "claim": "x/2 < x"}\n{"id": "é", "given": ["x > 0"], "claim": "x < 2*x"}\n',
    ".toml": 'version = 1\nkind = "finite"\n[[vc]]\n  title = "Café"\n  class = "intervals"\n  expect = 2\n',
    ".tex": "% pacproof: given x > 0\nCafé\n\\[\n  x/2 < x \\]\n",
    ".md": "<!-- pacproof: given x > 0 -->\n\nCafé\n\n$$ x/2 < x $$\n",
    ".csv": "a,b,é\n0,0,1\n1,0,1\n",
}
SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: f"\n\n{text}\n \n",
    "tabs": lambda text: text.replace("  ", "\t"),
    "spaces at line ends": lambda text: text.replace("\n", " \n"),
    "no last line end": str.rstrip,
}


def content(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    if path.suffix == ".csv":
        table = read_table(path)
        return [table.points, table.concepts]
    work = gather([path])
    steps = [len(paper.steps) for paper in work.papers]
    return [*(one.problem for one in work.statements), *(check.title for check in work.checks), *steps]


@pytest.mark.parametrize("suffix", CLEAN)
@pytest.mark.parametrize("how", SAVED)
def test_a_saved_file_reads_as_the_clean_one(tmp_path, suffix, how):
    clean = content(tmp_path / f"clean{suffix}", CLEAN[suffix])
    assert content(tmp_path / "Mes données" / f"été [1]{suffix}", SAVED[how](CLEAN[suffix])) == clean


@pytest.mark.parametrize(
    ("suffix", "encoding"),
    [*product([".pac", ".jsonl", ".toml"], ["utf-16", "cp1252"]), (".tex", "utf-16"), (".md", "utf-16")],
)
def test_another_encoding_is_refused_with_the_remedy(tmp_path, suffix, encoding):
    with pytest.raises(InputError, match="save it as UTF-8"):
        content(tmp_path / f"a{suffix}", CLEAN[suffix].encode(encoding))


@pytest.mark.parametrize(
    ("suffix", "typed"),
    [
        (".pac", "theorem t “Café”; fix x : real; given x\u00a0>\u00a00; show x÷2 < x;"),
        (".jsonl", "\ufeff" + CLEAN[".jsonl"].replace("\n{", "\n\ufeff{")),
        (".csv", "My concepts;;\n\na;b;é\nFALSE;FALSE;TRUE\nTRUE;FALSE;TRUE\n;;\n"),
    ],
)
def test_a_typed_or_exported_file_reads_as_the_clean_one(tmp_path, suffix, typed):
    assert content(tmp_path / f"typed{suffix}", typed) == content(tmp_path / f"clean{suffix}", CLEAN[suffix])
