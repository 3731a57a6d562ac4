"""The bundled proofs replay, rest on nothing, and have the names that the manual gives."""

import re
from pathlib import Path

import pytest

import pacproof
from pacproof.bounds import catalog
from pacproof.cli import main
from pacproof.evidence import store
from pacproof.language.pac import Loader
from pacproof.runtime.files import bundled
from pacproof.teaching.finding import find_result


def test_every_result_replays_with_an_instance_and_nothing_cited():
    results = pacproof.check(bundled("proofs"), timeout=300, replay=store.shipped_folder())
    assert len(results) == len(catalog.statements())
    assert [(result.id, result.lines) for result in results if not result or result.rests_on] == []


def test_the_only_facts_are_false_ones():
    assert {s.expect for s in catalog.statements() if s.kind == "fact"} == {"refuted"}


def test_the_manual_lists_results_that_exist():
    page = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
    rows = page.partition("## The two papers")[2].partition("## Finding")[0].splitlines()
    names = {name for row in rows if row.startswith("|") for name in re.findall(r"`(\w+)`", row)}
    documents = catalog.documents()
    known = {name for document in documents for name in (*document.scope, Path(document.path).stem)}
    assert len(names) > 50 and names - known == {"use"}


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Theorem 2", "first_survivor_learns"),
        ("Lemma 3", "lemma_3"),
        ("Theorem 4", "oracle_learner_samples"),
        ("Theorem 5", "no_sample_bound"),
        ("Lemma 6", "no_quick_learner"),
        ("Theorem 3.1", "vc_agnostic"),
        ("Theorem 3.2", "vc_realizable"),
    ],
)
def test_a_printed_name_finds_the_result_and_not_its_algebra(title, name):
    assert find_result(title, [])[0].id == name


@pytest.mark.parametrize("name", ["hoeffding", "chernoff", "bernstein"])
def test_a_name_that_a_bound_shares_means_the_theorem_except_to_bound(name):
    assert find_result(name, [])[0].id == catalog.result_named(name).id == name
    assert catalog.named(name).id == f"{name}_sample_size"


def test_the_swap_lemma_gives_smaller_sizes_than_the_notes(capsys):
    assert main(["bound", "d=4", "eps=0.1", "delta=0.05"]) == 0
    sizes = dict(re.findall(r"(vc-\S+) +m = (\d+)", capsys.readouterr().out))
    assert (sizes["vc-realizable-swap"], sizes["vc-realizable"]) == ("282", "914")
    assert (sizes["vc-agnostic-swap"], sizes["vc-agnostic"]) == ("38753", "273165")


def test_a_bundled_file_is_read_once_until_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr("pacproof.language.pac.bundled", lambda _: tmp_path)
    (path := tmp_path / "toy.pac").write_text("def a = 1")
    first = Loader().load(path)
    assert Loader().load(path) is first
    path.write_text("def other = 2")
    assert list(Loader().load(path).scope) == ["other"]
