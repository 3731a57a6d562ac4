import json
import textwrap

import pytest

from pacproof.cli import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def one_worker_by_default(monkeypatch):
    """The suite's own processes fill the cores already."""
    monkeypatch.setattr("pacproof.runtime.workers.cores", lambda: 1)


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(textwrap.dedent(text))
        return tmp_path / name

    return write


@pytest.fixture
def command(capfd):
    """Runs `pacproof ... --json`, and gives the status, the objects printed, and standard error."""

    def command(*arguments):
        status = main([*map(str, arguments), "--json"])
        out, err = capfd.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return command
