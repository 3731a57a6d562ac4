"""`pacproof report` on users' files, and what it does to the folder."""

import json
import shutil
from pathlib import Path

import pytest

from pacproof.report.site.folder import MANIFEST, Folder
from pacproof.runtime.errors import InputError

TRUE = "theorem square fix x : real show x^2 >= 0"


def test_a_file_with_failures_gets_its_report_and_the_status_of_check(write, command):
    status, out, _ = command("report", write(TRUE + " theorem wrong show 1 > 2"), "--out", "site")
    assert status == 1 and "wrong" in out
    assert "refuted" in Path("site/index.html").read_text(encoding="utf-8")


def test_any_id_gets_a_page_of_its_own_inside_the_folder(write, command):
    ids = ["../../escape", "A", "a", "index", "", "λ", "x" * 400, '"><b>\x1b\ud800']
    claims = "\n".join(json.dumps({"id": name or "?", "vars": {}, "claim": "1 < 2"}) for name in ids[:-1])
    assert command("report", write(claims, "claims.jsonl"), "--out", "site", "--title", ids[-1])[0] == 0
    assert len(list(Path("site").glob("result-*.html"))) == len(ids) - 1
    assert {path.name for path in Path().iterdir()} == {"claims.jsonl", "site"}


def test_a_paper_with_an_unreadable_step_is_reported(write, command):
    paper = write("\\[ x^2 + 1 > 0 \\]\n\\[ \\frac{1}{ \\le 2 \\]\n", "paper.tex")
    assert command("report", paper, "--out", "site")[0] == command("check", paper)[0]
    assert "proved" in Path("site/index.html").read_text(encoding="utf-8")


def test_unreadable_input_writes_nothing(write, command):
    status, _, err = command("report", write("theorem"), "--out", "site")
    assert status == 2 and "proof.pac:1" in err and not Path("site").exists()


@pytest.mark.parametrize("name", ["index.html", "style.css", "result-square.html", MANIFEST])
def test_someone_elses_file_is_never_overwritten(write, command, name):
    write("mine", name)
    status, _, err = command("report", write(TRUE), "--out", ".")
    assert status == 2 and name in err
    assert Path(name).read_text() == "mine" and len(list(Path().iterdir())) == 2


def test_out_must_be_a_folder(write, command):
    assert command("report", write(TRUE), "--out", "proof.pac")[0] == 2
    assert Path("proof.pac").read_text() == TRUE


def test_a_second_report_removes_only_its_own_unchanged_pages(tmp_path):
    Folder(tmp_path).write({"index.html": "1", "stale.html": "1", "edited.html": "1"})
    (tmp_path / "edited.html").write_text("my notes")
    (tmp_path / "notes.html").write_text("1")
    Folder(tmp_path).write({"index.html": "2"})
    left = {path.name: path.read_text() for path in tmp_path.glob("*.html")}
    assert left == {"index.html": "2", "edited.html": "my notes", "notes.html": "1"}


def test_an_edited_page_stops_the_report(tmp_path):
    Folder(tmp_path).write({"a.html": "1", "index.html": "1"})
    (tmp_path / "index.html").write_text("edited")
    with pytest.raises(InputError, match="was changed"):
        Folder(tmp_path).write({"a.html": "2", "index.html": "2"})
    assert (tmp_path / "a.html").read_text() == "1"


def test_a_version_1_manifest_is_read(tmp_path):
    shutil.copy(Path(__file__).with_name("manifest-v1.json"), tmp_path / MANIFEST)
    (tmp_path / "old.html").write_text("old")
    Folder(tmp_path).write({"index.html": "new"})
    assert not (tmp_path / "old.html").exists()


def test_a_manifest_cannot_name_a_file_outside_the_folder(tmp_path):
    (tmp_path / "site").mkdir()
    manifest = Path(__file__).with_name("manifest-v1.json").read_text()
    (tmp_path / "site" / MANIFEST).write_text(manifest.replace("old.html", "../old.html"))
    (tmp_path / "old.html").write_text("old")
    Folder(tmp_path / "site").write({"index.html": "new"})
    assert (tmp_path / "old.html").exists()
