from pathlib import Path

import pytest

# Each command forks its workers, and every one of them would otherwise import the prover again.
import pacproof.checking.symbolic
import pacproof.prover.decide  # noqa: F401
from pacproof.checking.sources import gather
from pacproof.cli import main
from pacproof.report.site.folder import Folder
from pacproof.report.site.pages import render
from pacproof.results import Options
from pacproof.teaching import study
from pacproof.teaching.demonstration import starved_learner
from pacproof.teaching.exercises import bundled_exercises

HERE = Path(__file__).parent


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves a file in an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def save(text, name="proof.pac"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return Path(name)

    return save


@pytest.fixture
def command(capsys):
    """Runs pacproof, and gives its status, output and errors."""

    def run(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def course():
    """A file with every kind of entry, and checks that make every kind of picture."""
    work = gather([HERE / "course.pac", HERE / "shapes.toml", HERE / "experiment.toml"])
    work.checks.append(starved_learner())
    found = study.check(work, Options(jobs=1))
    study.add_explanations(found, Options(jobs=1))
    study.add_plots(found)
    study.add_roles(found, Options(jobs=1, timeout=30))
    study.add_sizes(found, Options(jobs=1))
    return found


@pytest.fixture(scope="session")
def entries(course):
    return {entry.name: entry for entry in course.entries}


@pytest.fixture(scope="session")
def site(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    Folder(folder).write(render(course, "A <course>", bundled_exercises()))
    return folder
