"""No fault gives a false success, a half-written file or a stray process."""

import json
import os
import resource
import signal
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from pacproof.checking import runner
from pacproof.cli import main
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import write_whole

PROOFS = "theorem a fix x : real show exp(x) >= 1 + x\ntheorem b fix x : real show x^2 >= 0"
STALLING_LEARNER = """
import os, pathlib, time
def learn(X, y):
    pathlib.Path(f"{os.getpid()}.pid").touch()
    time.sleep(600)
"""
STALLING_SPEC = 'version = 1\nkind = "finite"\n[[consistency]]\nlearner = "l.py:learn"\nclass = "thresholds"'
needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def _files(tmp_path):
    for name, text in {"a.pac": PROOFS, "l.py": STALLING_LEARNER, "stall.toml": STALLING_SPEC}.items():
        (tmp_path / name).write_text(text)


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def stalled_worker(folder):
    return psutil.Process(int(eventually(lambda: next(folder.glob("*.pid"), None)).stem))


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -signal.SIGKILL)],
    ids=["Ctrl-C", "killed"],
)
def test_a_stopped_run_leaves_no_process_and_no_report(start, tmp_path, send, number, status):
    process = start("check", "stall.toml", "--junit", "results.xml", "--timeout", "600")
    worker = stalled_worker(tmp_path)
    send(process.pid, number)
    assert (process.communicate(timeout=120), process.returncode) == (("", ""), status)
    eventually(lambda: has_ended(worker))
    assert not (tmp_path / "results.xml").exists()


def test_a_worker_killed_from_outside_is_unknown(start, tmp_path):
    process = start("check", "a.pac", "stall.toml", "--json", "--timeout", "600")
    stalled_worker(tmp_path).kill()
    lines = process.communicate(timeout=120)[0].splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == ["proved", "proved", "unknown"]
    assert process.returncode == 3


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_is_not_a_verdict(command, flags):
    reader, writer = os.pipe()
    os.close(reader)
    assert command("prove", "1 < 2", *flags, stdout=writer) == (141, None, "")
    os.close(writer)


@needs_full_device
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_results_that_cannot_be_written_are_not_a_success(command, flags):
    with open("/dev/full", "w") as full:
        status, _, err = command("prove", "1 < 2", *flags, stdout=full)
    assert (status, err) == (2, "pacproof: error: No space left on device\n")


@needs_full_device
def test_an_error_that_cannot_be_written_keeps_its_status(command):
    with open("/dev/full", "w") as full:
        assert command("prove", "1 <", stderr=full)[0] == 2


def test_with_no_output_at_all_the_status_is_the_verdict(command):
    assert command("prove", "2 < 1", preexec_fn=partial(os.close, 1))[0] == 1


def test_a_terminal_without_mathematical_symbols(command):
    status, out, _ = command("prove", "é < é + 1", env={"PYTHONIOENCODING": "ascii"})
    assert (status, out) == (0, "+ proved    claim  \\xe9 < \\xe9 + 1\n")


def test_a_disk_that_fills_leaves_no_half_file_and_no_draft(command, tmp_path):
    no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100, 100))
    arguments = ["check", "a.pac", "--junit", "results.xml"]
    status, out, err = command(*arguments, preexec_fn=no_room, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert (status, "2 proved" in out, "results.xml: error: cannot write" in err) == (2, True, True)
    assert not (tmp_path / "results.xml").exists()
    assert [*tmp_path.rglob("*.tmp"), *tmp_path.rglob("*.json")] == []


def test_a_folder_that_cannot_be_written_fails_a_request_but_not_the_cache(command):
    # Beneath a file, since permissions do not stop a test that runs as root.
    assert command("check", "a.pac", "--cache", "a.pac/cache")[0] == 0
    status, _, err = command("check", "a.pac", "--certificates", "a.pac/kept")
    assert (status, "cannot write the file" in err) == (2, True)


def test_writing_over_a_folder_leaves_no_draft(tmp_path):
    (tmp_path / "out" / "taken").mkdir(parents=True)
    with pytest.raises(InputError, match="cannot write"):
        write_whole(tmp_path / "out" / "taken", "text")
    assert os.listdir(tmp_path / "out") == ["taken"]


def test_two_runs_share_a_cache(start, tmp_path):
    runs = [start("check", "a.pac", "--json", "--jobs", "1") for _ in range(2)]
    for run in runs:
        assert [json.loads(line)["verdict"] for line in run.communicate()[0].splitlines()] == ["proved"] * 2
    assert [json.loads(path.read_text())["version"] for path in (tmp_path / "cache").iterdir()] == [2, 2]


def test_a_bug_of_ours_is_not_mistaken_for_a_verdict(monkeypatch, capsys):
    monkeypatch.setattr(runner, "run", lambda *_: {}["oops"])
    assert main(["prove", "1 < 2"]) == 70
    assert "internal error, worth reporting: KeyError" in capsys.readouterr().err
