"""Each construct of the language, read from the kept sample of version 1."""

import pickle
from pathlib import Path

import pytest

from pacproof.language.document import Prose
from pacproof.language.pac import Loader
from pacproof.logic.term import var
from pacproof.logic.traversal import unfold
from pacproof.results import Verdict
from pacproof.runtime.errors import Span

SAMPLE = Path(__file__).with_name("version_1.pac")


@pytest.fixture(scope="module")
def document():
    return Loader().load(SAMPLE)


def texts(terms):
    return [str(term) for term in terms]


def test_a_used_file_is_in_scope_and_is_not_among_the_statements(document):
    assert [statement.id for statement in document.statements] == ["known", "slip", "mended", "long"]
    assert document.scope["sauer"].title == "Sauer's lemma"


def test_prose(document):
    prose = [(item.kind, item.text) for item in document.items if isinstance(item, Prose)]
    assert prose == [("section", "Every construct"), ("text", "A paragraph\nover two lines.")]


def test_a_definition_keeps_its_name_until_unfolded(document):
    claim = document.scope["slip"].claim
    assert (str(claim), str(unfold(claim))) == ("x <= scaled(x, 2)", "x <= 2*x")
    assert document.scope["scaled"].title == "A multiple"


def test_a_fact_with_its_trials(document):
    fact = document.scope["known"]
    assert (fact.kind, fact.title, fact.cite) == ("fact", 'A cited "fact"', "A book")
    [trial] = fact.trials
    tried = {variable.name: texts(values) for variable, values in trial.values}
    assert tried == {"H": ["thresholds(3)", "intervals(3)"], "m": ["1", "2", "3"]}


def test_settings(document):
    mended = document.scope["mended"]
    assert (mended.bound, mended.repairs, mended.automation) == ("doubling", "slip", "basic")
    assert (document.scope["slip"].expect, mended.expect) == (Verdict.REFUTED, None)


def test_variables_functions_and_givens(document):
    long = document.scope["long"]
    assert long.variables[:3] == (var("x"), var("y"), var("n", "int"))
    givens = texts(given.formula for given in long.givens)
    assert givens == ["0 < x < y", "n >= 1", "f(i) >= 0 for all i in 1..oo"]
    assert long.steps[1].formula.args[0].sort == "int"
    assert str(unfold(long.steps[0].formula)) == "x + y > 0"


def test_justifications(document):
    reason, cited, induction, admitted, hole, cases, by, _ = document.scope["long"].steps
    assert (reason.reason, cited.cite) == ("both are positive", "A paper")
    assert induction.hints.induction is var("n", "int")
    assert [(step.admitted, step.hole) for step in (admitted, hole, by)] == [(1, 0), (0, 1), (0, 0)]
    assert texts(cases.hints.cases) == ["x < 1", "y < 1"]
    [reference] = by.hints.references
    assert reference.statement is document.scope["mended"]
    assert texts(*reference.arguments) == ["x", "z"]


def test_spans_count_lines_and_columns_from_one(document):
    assert document.scope["mended"].givens[0].span == Span(str(SAMPLE), 26, 9, 26, 15)


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("<=", "<", "<"),
        ("<", "==", "<"),
        ("==", "<=", "<="),
        ("=", "=", "=="),
        (">=", ">", ">"),
        ("≥", "=", ">="),
    ],
)
def test_a_chain_claims_the_relation_that_its_links_compose_to(first, second, joined):
    text = f"theorem t fix a, b, c : real calc a {first} b {second} c"
    [statement] = Loader().read(text, Path("t.pac")).statements
    assert texts(step.formula.args[1] for step in statement.steps) == ["b", "c"]
    assert str(statement.claim) == f"a {joined} c"


def test_a_file_used_twice_gives_one_statement(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "base.pac").write_text("theorem base show 1 < 2")
    (tmp_path / "left.pac").write_text('use "deep/base.pac"')
    (tmp_path / "top.pac").write_text('use left use "deep/../deep/base.pac"')
    loader = Loader()
    assert loader.load(tmp_path / "top.pac").scope["base"] is loader.load(tmp_path / "left.pac").scope["base"]


def test_a_file_beside_it_comes_before_a_bundled_one(tmp_path):
    (tmp_path / "facts.pac").write_text("def mine = 1")
    assert list(Loader().read("use facts", tmp_path / "top.pac").scope) == ["mine"]


def test_a_statement_is_sent_with_what_it_uses_but_not_with_their_proofs():
    text = "theorem t0 show 0 < 1\n" + "".join(f"theorem t{k + 1} show 0 < 1 by t{k}\n" for k in range(400))
    statements = Loader().read(text, Path("t.pac")).statements
    sent = pickle.dumps(statements[-1])
    assert len(sent) < 2 * len(pickle.dumps(statements[1]))
    [used] = pickle.loads(sent).references
    assert (used.id, used.problem) == ("t399", statements[-2].problem)


def test_a_blocks_steps_come_before_the_step_that_concludes_it():
    [statement] = Loader().load(SAMPLE.with_name("typed.pac")).statements
    outline = [(step.kind, len(step.scope), len(step.inner)) for step in statement.steps]
    assert outline == [
        ("have", 0, 0),
        *[("base", 0, 0), ("step", 0, 3), ("have", 0, 0)],
        *[("base", 0, 1), ("case", 2, 1), ("have", 3, 0), ("case", 2, 1), ("step", 0, 2), ("have", 0, 0)],
        *[("obtain", 2, 0), ("link", 3, 0), ("link", 3, 0), ("block", 0, 3)],
        ("show", 0, 1),
    ]
    assert str(statement.steps[-2].formula) == "(f(z) > 0 implies gap(z) < 2) for all z in S"
    assert str(statement.givens[0].formula) == "1 <= m"
    hints = statement.steps[-1].hints
    named = [hints.definitions[0][0].name, hints.laws[0].name, hints.steps[0].name]
    assert named == ["spread", "sup_above", "fits"]
