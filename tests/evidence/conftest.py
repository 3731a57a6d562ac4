import json

import pytest

from pacproof.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command in an empty folder: its status, and its results by id, without their times."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        status = main([*map(str, arguments), "--json"])
        results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        return status, {result.get("id"): result | {"seconds": 0} for result in results}

    return command
