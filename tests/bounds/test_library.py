import pytest

import pacproof
from pacproof.bounds import catalog
from pacproof.bounds.api import bound, tighten
from pacproof.checking.statement import check_statement
from pacproof.language.formulas import parse_term
from pacproof.results import Options
from pacproof.runtime.files import bundled


def test_the_library_is_named_and_sourced():
    library = [s for s in catalog.statements() if "library" in s.span.file and s.expect is None]
    assert sum(s.kind == "theorem" for s in library) >= 40
    assert [s.id for s in library if not (s.title and s.cite)] == []
    (standard,) = catalog.documents(bundled("proofs") / "library" / "standard.pac")
    assert {s.id for s in library} <= standard.scope.keys()


def test_using_a_result_means_proving_its_givens(proof_file):
    proof = """use standard
        theorem t fix H : class, m : int
        given size(H) == 1000, m >= {}
        show erm_failure(H, m, 1/10) <= 1/20   by finite_agnostic(delta = 1/20)"""
    enough = bound("finite-agnostic", size=1000, eps=0.1, delta=0.05).m
    (result,) = pacproof.check(proof_file(proof.format(enough)))
    assert result.verdict == "proved"
    assert (result.uses, result.rests_on) == (("finite_agnostic",), ())
    (too_few,) = catalog.statements(proof_file(proof.format(enough - 1)))
    assert check_statement(too_few, Options(effort=0.5)).verdict == "unknown"


@pytest.mark.parametrize(
    ("words", "found", "not_found"),
    [
        ([], "halving_mistakes", "nothing"),
        (["search", "CHERNOFF", "below"], "chernoff_lower_tail", "chernoff_sample_size"),
        (["(1-x)^m"], "survival_probability", "exp_above_tangent"),
        (["Novikoff"], "perceptron_mistakes", "halving_mistakes"),
    ],
)
def test_search(as_json, words, found, not_found):
    names = [entry["id"] for entry in as_json("library", *words)[1]]
    assert found in names and not_found not in names


def test_show_gives_the_givens_and_what_it_rests_on(command, proof_file):
    status, out, _ = command("library", "show", "finite_realizable")
    assert status == 0 and "finite_classes" in out and "0 < eps <= 1" in out and "cited" not in out
    path = proof_file(
        'fact square cite "A book" fix x : real show x^2 >= 0 theorem t fix x : real show x^2 >= 0 by square'
    )
    assert "square: A book" in command("library", "show", "t", "--file", path)[1]


def test_show_checks_a_users_result(as_json, proof_file):
    path = proof_file("theorem wrong fix x : real show exp(x) <= 1 + x")
    status, (entry,) = as_json("library", "show", "wrong", "--file", path)
    assert (status, entry["verdict"]) == (1, "refuted")


def test_a_misspelt_result_is_bad_input(command):
    status, _, err = command("library", "show", "hoefding_lemma")
    assert status == 2 and "did you mean hoeffding_lemma?" in err


def test_terms_and_results_display_as_mathematics(proof_file):
    assert r"\frac{2}{\delta}" in parse_term("ln(2/delta)")._repr_latex_()
    (result,) = pacproof.check(proof_file('theorem t "<script>" fix x : real show x/2 < x'))
    html = result._repr_html_()
    assert "refuted" in html and "<mfrac>" in html and "<script>" not in html
    assert "<mn>914</mn>" in bound("vc-realizable", d=4, eps=0.1, delta=0.05)._repr_html_()
    assert "<mi>C</mi>" in tighten("x^2 + C >= 0", least="C", between=(1, 2))._repr_html_()
