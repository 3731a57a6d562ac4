"""Saving certificates, replaying them, and the cache."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pacproof import Verdict, prove
from pacproof.checking.sources import gather
from pacproof.checking.symbolic import NO_POINT, check_symbolically
from pacproof.prover import decide
from pacproof.results import Options

HERE = Path(__file__).parent
PROOFS = HERE / "each_kind.pac"
VERDICTS = {"tail": "proved", "wrong": "refuted", "hole": "undefined", "empty": "vacuous"}
VERDICTS |= {"series": "refuted", "smallness": "cited", "corollary": "proved", "wrong_of_classes": "refuted"}
BRIEF = {"right": "proved", "wrong": "refuted", "told": "cited"}
STATEMENTS = {statement.id: statement for statement in gather([PROOFS]).statements}


def verdicts(results):
    return {name: result["verdict"] for name, result in results.items()}


@pytest.fixture
def saved(tmp_path):
    return shutil.copytree(HERE / "version_1", tmp_path / "saved")


@pytest.fixture
def brief(tmp_path):
    """Three statements that are settled at once. The fact has no entry in a cache."""
    path = tmp_path / "brief.pac"
    path.write_text(
        "theorem right fix x : real show x^2 >= 0\ntheorem wrong show 2 < 1\n"
        'fact told cite "a book" show 1 < 2'
    )
    return path


def edit(folder, name, change):
    (path,) = folder.glob(f"{name}.*")
    content = json.loads(path.read_text())
    change(content)
    path.write_text(json.dumps(content))


def replayed(name, folder):
    return check_symbolically(STATEMENTS[name], Options(replay=folder))


@pytest.mark.usefixtures("brief_attack")
def test_results_are_the_same_searched_cached_and_replayed(run):
    fresh = run("check", PROOFS, "--cache", "cache")
    assert verdicts(fresh[1]) == VERDICTS
    assert run("check", PROOFS, "--cache", "cache", "--certificates", "out") == fresh
    assert run("check", PROOFS, "--replay", "out") == fresh


def test_version_1_replays_without_loading_the_search():
    program = f"""
import sys
from pacproof.checking.sources import gather
from pacproof.checking.statement import check_statement
from pacproof.results import Options
for statement in gather([{str(PROOFS)!r}]).statements:
    if statement.kind != "fact":
        print(check_statement(statement, Options(replay={str(HERE / "version_1")!r})).verdict)
assert not {{"sympy", "numpy", "pacproof.prover.decide", "pacproof.prover.strategy.logic"}} & set(sys.modules)
"""
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert output.stdout.split() == [verdict for verdict in VERDICTS.values() if verdict != "cited"]


def test_version_2_replays_a_typed_proof_and_a_model(run):
    _, results = run("check", HERE / "typed.pac", "--replay", HERE / "version_2")
    assert verdicts(results) == {"two_events": "proved", "product": "refuted"}


def test_prove_saves_and_replays(run):
    claim = ("prove", "ln(x) <= x - 1", "--given")
    assert run(*claim, "x > 0", "--certificates", "out")[0] == 0
    assert run(*claim, "x > 0", "--replay", "out")[0] == 0
    status, results = run(*claim, "x > 1", "--replay", "out")
    assert status == 3 and "no certificate" in str(results)
    assert run(*claim, "x > 0", "--replay", "missing")[0] == 2


def test_a_certificate_proves_no_other_statement(saved):
    (source,), (target,) = saved.glob("tail.*"), saved.glob("wrong.*")
    shutil.copy(source, target)
    edit(saved, "wrong", lambda file: file["evidence"].update(point=None))
    result = replayed("wrong", saved)
    assert result.verdict is Verdict.UNKNOWN and "proves something else" in result.notes[0]


@pytest.mark.parametrize("kind", ["contradiction", "counterexample", "cited"])
def test_a_proof_passes_for_no_other_verdict(saved, kind):
    edit(saved, "tail", lambda file: file["evidence"].update(kind=kind))
    assert replayed("tail", saved).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize(
    ("name", "nodes"),
    [
        ("wrong", [["num", "100"]]),
        ("wrong", [["num", "-1"]]),
        ("wrong", [["num", "0"], ["op", "ln", [-1]]]),
        ("wrong", [["var", "y", "real"]]),
        ("wrong", [["op", "and", []]]),
        ("tail", [["num", "1/2"]]),
        ("tail", [["num", "7"]]),
    ],
)
def test_a_stored_point_is_checked(saved, name, nodes):
    def move(file):
        for node in nodes:
            args = [[len(file["terms"]) + k for k in node[2]]] if node[0] == "op" else node[2:]
            file["terms"].append([*node[:2], *args])
        for pair in file["evidence"]["point"]:
            pair[1] = len(file["terms"]) - 1

    edit(saved, name, move)
    result = replayed(name, saved)
    assert result.verdict is Verdict.UNKNOWN and "was rejected" in result.notes[0]


def test_a_proof_without_its_point_says_so(saved):
    assert NO_POINT not in replayed("tail", saved).notes
    edit(saved, "tail", lambda file: file["evidence"].update(point=None))
    result = replayed("tail", saved)
    assert NO_POINT in result.notes and result.status == 3


def test_a_counterexample_that_needs_a_proof_fails_without_it(saved):
    edit(saved, "series", lambda file: file["evidence"].update(closed_proofs=[]))
    assert replayed("series", saved).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("name", sorted(VERDICTS.keys() - {"smallness"}))
def test_the_cache_spares_the_search(name, tmp_path, monkeypatch):
    first = check_symbolically(STATEMENTS[name], Options(cache=tmp_path))
    monkeypatch.delattr(decide, "Decider")
    assert check_symbolically(STATEMENTS[name], Options(cache=tmp_path)) == first


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: b"",
        lambda text: text[: len(text) // 2],
        lambda text: b"\xff" + text,
        lambda text: text.replace(b'"version":2', b'"version":3'),
        lambda text: text.replace(b'"lemma"', b'"assume"'),
    ],
)
def test_a_damaged_entry_is_searched_for_again_and_mended(damage, tmp_path):
    first = check_symbolically(STATEMENTS["tail"], Options(cache=tmp_path))
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(damaged := damage(entry.read_bytes()))
    assert check_symbolically(STATEMENTS["tail"], Options(cache=tmp_path)) == first
    assert entry.read_bytes() != damaged


def test_an_edit_is_not_hidden_by_the_cache(tmp_path):
    assert prove("exp(x) >= 1 + x", cache=tmp_path).verdict is Verdict.PROVED
    assert prove("exp(x) > 1 + x", cache=tmp_path).verdict is Verdict.REFUTED


def test_the_cache_tells_a_fact_from_an_admitted_theorem(run):
    fact, theorem = 'fact a cite "a book" show 1 < 2', "theorem a show 1 < 2 admit"
    for text, verdict in [(fact, "cited"), (theorem, "unknown"), (fact, "cited")]:
        Path("a.pac").write_text(text)
        assert verdicts(run("check", "a.pac", "--cache", "cache")[1]) == {"a": verdict}


def test_an_unwritable_cache_is_ignored_but_unwritable_certificates_are_not(run, brief):
    Path("file").write_text("mine")
    assert verdicts(run("check", brief, "--cache", "file/cache")[1]) == BRIEF
    assert run("check", brief, "--certificates", "file/out")[0] == 2
    assert Path("file").read_text() == "mine"


def test_the_environment_names_the_cache(run, brief, monkeypatch):
    monkeypatch.setenv("PACPROOF_CACHE", "named")
    run("check", brief, "--no-cache")
    assert not Path("named").exists()
    run("check", brief)
    assert len(list(Path("named").iterdir())) == len(BRIEF) - 1


def test_two_runs_share_a_cache(brief, tmp_path):
    cache = tmp_path / "cache"
    command = [sys.executable, "-m", "pacproof", "check", brief, "--json", "--jobs", "1", "--cache", cache]
    for process in [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]:
        lines = process.communicate()[0].splitlines()
        assert [json.loads(line)["verdict"] for line in lines] == list(BRIEF.values())
    assert len(list(cache.iterdir())) == len(BRIEF) - 1


def test_an_id_cannot_lead_out_of_the_folder(run):
    Path("claims.jsonl").write_text(
        '{"id": "../../up", "claim": "1 < 2"}\n{"id": "../../up", "claim": "2 < 3"}'
    )
    run("check", "claims.jsonl", "--certificates", "a/b/out")
    assert [path.parent for path in Path("a").rglob("*.json")] == [Path("a/b/out")] * 2
