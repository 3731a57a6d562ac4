import json

from pacproof.cli import main
from pacproof.kernel.laws import LAWS


def test_every_law_is_listed_with_its_formula(capsys):
    assert main(["laws", "--json"]) == 0
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert {row["id"]: row["formula"] for row in rows} == {
        name: str(law.formula) for name, law in LAWS.items()
    }


def test_words_narrow_the_list(capsys):
    main(["laws", "Tower", "rule"])
    shown = capsys.readouterr().out
    assert "tower" in shown
    assert "E_linear" not in shown
    main(["laws", "no such thing"])
    assert "no laws" in capsys.readouterr().out
