"""The command on papers, as an author runs it."""

import json
import shlex
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "pacproof"]
SLIP = r"&=   2\abs{\Hyp}e^{-m\eps^2}"


def pacproof(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300)


@pytest.fixture
def example(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples" / "paper", tmp_path / "paper"))


@pytest.mark.skipif(shutil.which("pdflatex") is None, reason="pdflatex is not installed")
def test_the_example_compiles(example):
    compiled = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper.tex"], timeout=300
    )
    assert compiled.returncode == 0
    assert Path("paper.pdf").stat().st_size > 0


def test_the_slip_in_the_example_is_found_at_its_line_and_nothing_else_is(example):
    lines = Path("agnostic.tex").read_text().splitlines()
    (line,) = [number for number, text in enumerate(lines, 1) if SLIP in text]
    run = pacproof("check", "paper.tex", "--json", "--github")
    results = [json.loads(text) for text in run.stdout.splitlines()]
    wrong = [(result["file"], result["line"], result["verdict"]) for result in results if not result["ok"]]
    assert (run.returncode, wrong) == (1, [("agnostic.tex", line, "refuted")])
    assert f"::error file=agnostic.tex,line={line},col=6,title=pacproof%3A refuted::" in run.stderr
    assert "1 refuted" in run.stderr


NOTE = r"""
    Let $a > 0$, and let $b$ be chosen well. Then \[ (a + 1)^2 = a^2 + a + 1. \]
    Also \[ \epsilon/2 < \epsilon. \]
    Also \[ 2a^2 + 2 \ge 4a. \]
    Also \[ a + e^b \le a + e^c. \]
"""


def test_the_first_screen_has_the_slip_the_conditions_and_the_count(write):
    run = pacproof("check", write(NOTE).name, "--no-cache")
    lines = run.stdout.splitlines()
    assert lines[0].startswith("paper.tex:1:") and ": refuted: " in lines[0]
    for expected in [
        "it holds with a^{2} + 2 a + 1 in place of a^{2} + a + 1",
        r"line 2: \epsilon > 0",
        r"unknown: it needs b \le c",
        "4 steps: 1 proved, 1 conditional, 1 refuted, 1 unknown",
    ]:
        assert expected in run.stdout
    assert (run.returncode, ": proved: " in run.stdout) == (1, False)


def test_json_has_a_line_for_each_step_with_the_key_of_its_verdict(write):
    rows = [json.loads(line) for line in pacproof("check", write(NOTE), "--json").stdout.splitlines()]
    found = [(row["line"], row["verdict"], {"repair", "conditions", "needs"} & set(row)) for row in rows]
    assert found == [
        (1, "refuted", {"repair"}),
        (2, "conditional", {"conditions"}),
        (3, "proved", set()),
        (4, "unknown", {"needs"}),
    ]


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (r"\input{absent}", 2, "paper.tex:1:1: error: no TeX file absent to input"),
        (r"\[ 2^10 < 1 \]", 3, ": unreadable: "),
        (r"\[ 2^10 < 1 \] % pacproof: skip", 0, "skipped: marked skip"),
    ],
)
def test_what_is_unread_never_passes_and_the_rest_is_checked(write, text, status, message):
    write(text + "\n\\[ 1 < 2 \\]")
    run = pacproof("check", "paper.tex", "--all")
    assert run.returncode == status
    assert message in run.stdout + run.stderr
    assert "paper.tex:2:6: proved: 1 < 2" in run.stdout


def test_prove_shows_how_it_read_the_formula():
    run = pacproof(
        "prove", "--latex", r"-\frac12 m\epsilon^2 \le 0", "--given", r"m \in [1, 2]", "--int", "m"
    )
    assert run.returncode == 0
    assert "-1/2*m*eps^2 <= 0" in run.stdout
    assert "given 1 <= m <= 2" in run.stdout


def test_the_hook_passes_prose_and_stops_a_slip(write):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    arguments = shlex.split(hook["entry"])[1:]
    prose, slip = write("No formulas.", "notes.md"), write(r"\[ 2 < 1 \]")
    assert pacproof("check", prose).returncode == 2
    assert (
        pacproof(*arguments, prose, write(r"Clearly \[ \epsilon/2 < \epsilon. \]", "a.tex")).returncode == 0
    )
    assert pacproof(*arguments, prose, slip).returncode == 1


def test_watch_checks_again_when_an_input_is_saved(write):
    write(r"\input{parts/one}")
    write(r"\[ 2 < 1 \]", "parts/one.tex")
    command = [*COMMAND, "check", "paper.tex", "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as watcher:
        give_up = threading.Timer(120, watcher.kill)  # in case the second run never comes
        give_up.start()
        try:
            assert json.loads(watcher.stdout.readline())["verdict"] == "refuted"
            write(r"\[ 1 < 2 \]", "parts/one.tex")
            assert json.loads(watcher.stdout.readline())["verdict"] == "proved"
        finally:
            give_up.cancel()
            watcher.terminate()
