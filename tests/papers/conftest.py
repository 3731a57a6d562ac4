import textwrap

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves a file in an empty working folder. Line 1 is the first line after the opening quotes."""
    monkeypatch.chdir(tmp_path)

    def save(text, name="paper.tex"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).removeprefix("\n"), encoding="utf-8")
        return path

    return save
