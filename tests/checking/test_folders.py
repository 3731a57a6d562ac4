"""Real folders: other people's files, bad files, code, and what a run may overwrite."""

import multiprocessing
import sys
import threading
from pathlib import Path

import pytest

import pacproof as api
from pacproof.checking.sources import gather
from pacproof.checking.watching import now_and_on_change
from pacproof.runtime.workers import run_limited

TRUE, FALSE = "theorem good show 1 < 2", "theorem bad show 2 < 1"
MARKING = "import pathlib\npathlib.Path('ran').touch()\nfrom pacproof.learners.thresholds import learn\n"
CONSISTENCY = 'kind = "finite"\n[[consistency]]\nclass = "thresholds"\nsamples = 1\nlearner = "{}"'


def test_other_tools_files_and_folders_are_passed_over(pacproof):
    files = {
        "a.pac": TRUE,
        "Cargo.toml": '[package]\nname = "x"',
        "broken.toml": "[[[",
        "data.jsonl": '{"claim": "Paris is in Spain", "label": 0}\n[1, 2]',
        ".gitignore": "build/\n*.pac\n!a.pac\n!kept.pac",
        "scratch.pac": FALSE,
        "build/a.pac": FALSE,
        "node_modules/x/a.pac": FALSE,
        "env/pyvenv.cfg": "",
        "env/a.pac": FALSE,
        "sub/kept.pac": TRUE.replace("good", "kept"),
    }
    run = pacproof("check", ".", "--json", files=files)
    assert (run.status, run.verdicts) == (0, {"good": "proved", "kept": "proved"})
    assert pacproof("check", "build", "scratch.pac").status == 1
    assert pacproof("check", "Cargo.toml").status == 2


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("b.pac", "theorem"),
        ("b.pac", b"\xff"),
        ("b.toml", 'kind = "finite'),
        ("b.toml", 'kind = "finte"'),
        ("b.toml", CONSISTENCY.format("pacproof.learners.nothing:learn")),
        ("b.jsonl", '{"claim": "1 < (2"}'),
    ],
)
def test_a_bad_file_is_reported_and_stops_no_other(pacproof, name, content):
    for paths in (["."], [name, "c.pac"]):
        run = pacproof("check", *paths, "--json", files={name: content, "c.pac": TRUE})
        assert (run.status, run.verdicts["good"]) == (2, "proved") and "error" in run.err


@pytest.mark.parametrize(
    "spec",
    [
        CONSISTENCY.format("theirs.py:learn"),
        CONSISTENCY.format("theirs:learn"),
        'class = "theirs.py:learn"',
        'class = "thresholds"\nlearner = "exec:touch ran"',
        'class = "pacproof.runtime.files:os.mkdir"\nparameters = {path = "ran"}',
    ],
)
def test_a_spec_found_in_a_folder_runs_no_code_unasked(pacproof, spec):
    run = pacproof("check", ".", "--json", files={"s.toml": spec, "theirs.py": MARKING, "a.pac": TRUE})
    assert run.status == 3 and "--run-code" in run.by_id["s"]["notes"][0] and not Path("ran").exists()
    assert not all(api.check(".")) and not Path("ran").exists()


@pytest.mark.parametrize("arguments", [["s.toml"], [".", "--run-code"], [".", "s.toml"]])
def test_a_spec_runs_its_code_when_asked(pacproof, arguments):
    files = {"s.toml": CONSISTENCY.format("theirs.py:learn"), "theirs.py": MARKING}
    assert pacproof("check", *arguments, files=files).status == 0 and Path("ran").exists()


def test_a_spec_that_names_our_own_learner_runs(pacproof):
    files = {"s.toml": CONSISTENCY.format("pacproof.learners.thresholds:learn")}
    assert pacproof("check", ".", files=files).status == 0


@pytest.mark.parametrize("name", ["a.pac", "other.xml"])
def test_junit_replaces_no_file_of_anyone_elses(pacproof, name):
    files = {"a.pac": FALSE, "b.pac": TRUE, "other.xml": '<?xml version="1.0"?><testsuites/>'}
    assert pacproof("check", "--junit", name, "b.pac", files=files).status == 2
    assert pacproof("check", "--junit", name, "--no-such-option").status == 2
    assert Path(name).read_text() == files[name]


def test_a_failed_run_leaves_no_green_report(pacproof):
    for arguments, written in [
        (("check", "--junit", "r.xml"), "r.xml"),
        (("report", "--out", "s"), "s/index.html"),
    ]:
        assert pacproof(*arguments, "a.pac", files={"a.pac": TRUE}).status == 0
        for bad in (["bad.pac"], ["a.pac", "--timeout", "soon"]):
            assert pacproof(*arguments, "a.pac").status == 0 and Path(written).exists()
            assert pacproof(*arguments, *bad, files={"bad.pac": "theorem"}).status == 2
            assert not Path(written).exists()


def test_watching_follows_a_used_file_outside_the_folder(tmp_path):
    (tmp_path / "d").mkdir()
    (tmp_path / "lib.pac").write_text("def k = 1")
    (main := tmp_path / "d" / "u.pac").write_text('use "../lib.pac" theorem z show k > 0')
    claims = []

    def watch():
        for _, _ in zip(range(2), now_and_on_change([main]), strict=False):
            claims.append(str(gather([main]).statements[0].problem.claim))
            (tmp_path / "lib.pac").write_text("def k = 100")

    (watcher := threading.Thread(target=watch, daemon=True)).start()
    watcher.join(60)
    assert claims == ["1 > 0", "100 > 0"]


def test_a_result_is_true_only_if_it_is_ok():
    assert api.prove("1 < 2") and not api.prove("1 > 2")


def test_prove_works_inside_a_pool():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(api.prove, ["1 < 2"]).verdict == "proved"


def hoard():
    return len(bytearray(300 * 2**20))


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux")
def test_a_worker_has_a_memory_limit(monkeypatch):
    monkeypatch.setenv("PACPROOF_MEMORY_MIB", "100")
    lost, answer = run_limited([hoard, int], 60, 1)
    assert "out of memory" in lost.cause and answer == 0
