from pathlib import Path

import pytest

from pacproof.checking.sources import gather
from pacproof.results import Options
from pacproof.runtime.errors import InputError

HEAD = 'version = 1\nkind = "universal"\n'


def verdicts(path, **options):
    return {check.id: check.run(Options(**options)).verdict for check in gather([path]).checks}


@pytest.fixture
def spec(tmp_path):
    def write(text):
        (tmp_path / "spec.toml").write_text(text)
        return tmp_path / "spec.toml"

    return write


def test_version_1_is_still_read():
    assert list(verdicts(Path(__file__).with_name("version_1.toml")).values()) == ["pass"] * 4


def test_a_learner_that_never_overruns_fails(spec, tmp_path, capsys):
    (tmp_path / "hasty.py").write_text("def learn(oracle, eps, delta):\n    print(oracle.draw(2))")
    path = spec(HEAD + '[[adversary]]\nid = "hasty"\nlearner = "hasty.py:learn"\nm = 2\nd = 5')
    assert verdicts(path) == {"hasty": "fail"}
    assert capsys.readouterr().out == ""


def test_an_experiment_in_which_nothing_rises_fails(spec):
    assert verdicts(spec(HEAD + '[[experiment]]\nid = "flat"\nlengths = [4, 4]')) == {"flat": "fail"}


def test_learning_that_runs_out_of_time_is_unknown(spec):
    path = spec(HEAD + '[[learning]]\nid = "late"\ntarget = "10011 -> accept; else reject"')
    assert verdicts(path, timeout=1e-9) == {"late": "unknown"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('version = 2\nkind = "universal"', "version"),
        (HEAD + '[[experiment]]\nid = "e"\nlenghts = [1, 2]', "lenghts"),
        (HEAD + '[[experiment]]\nid = "e"\neps = 0.5', "eps < 1/2"),
        (HEAD + '[[learning]]\nid = "l"\ntarget = "2 -> accept; else reject"', "cannot read the rule"),
        (HEAD + '[[adversary]]\nid = "a"\nlearner = "no_name"\nm = 1\nd = 2', "FILE.py:NAME"),
    ],
)
def test_a_bad_spec_is_refused_before_anything_runs(spec, text, cause):
    with pytest.raises(InputError, match=rf"spec\.toml: .*{cause}"):
        gather([spec(text)])
