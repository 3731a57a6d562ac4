"""Any text at all is read or refused, and never ends in a traceback."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pacproof.cli import main
from pacproof.papers.context.formula import parse_latex_claim
from pacproof.runtime.errors import InputError

PARTS = re.findall(
    r"\S+",
    r"""
    x m i e f 1 2 0 . , ; : + - / = < ! ' ^ _ { } { } ( ) ( ) [ ] | & $ \\ \{ \} \| \le \in \quad \frac
    \sqrt \ln \log \exp \sum \sum_{i=1}^n \max \Pr \mathbb{E} \mathbb{N} \mathcal \hat \left \right \text
    \text{for} \text{and} \text{or} \rm \operatorname \forall \implies \iff \dots \infty \over \overset
    \label{a} \not \boxed {} () x_i \setminus \lfloor \rfloor \begin{aligned} \end{aligned} \begin{cases}
    \wedge \lnot \underbrace \mathrm \binom x>0
""",
)
COMMENTS = ["given", "int", "real", "by", "cite", "skip", "assume", "cases", "induction", "read", "log"]
PROSE = re.findall(
    r"\S+",
    r"""
    \[ \] $$ \begin{align} \end{align} \begin{proof} \end{proof} \def\a \a \newcommand \let \input #1
    \iffalse \fi \usepackage \newtheorem <!-- --> ```math ```
""",
)

formulas = st.lists(st.sampled_from(PARTS), max_size=9).map(" ".join)
comments = st.builds("% pacproof: {} {}\n".format, st.sampled_from(COMMENTS), formulas)
displays = st.builds(r"\[ {} \le {} \]".format, formulas, formulas)
papers = st.lists(st.sampled_from([*PROSE, "\n\n"]) | formulas | comments | displays, max_size=8).map(
    " ".join
)
quick = settings(
    max_examples=400,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@quick
@given(formulas, formulas, st.lists(formulas, max_size=1))
def test_any_formula_gives_a_comparison_or_a_located_refusal(left, right, givens):
    try:
        statement = parse_latex_claim(f"{left} < {right}", givens)
    except InputError as refusal:
        assert refusal.span is not None
    else:
        assert statement.claim.sort == "bool"


@quick
@given(papers, st.sampled_from(["paper.tex", "notes.md"]))
def test_any_paper_is_read_to_its_end(paper, text, name):
    read = paper(text, name)
    assert all(item.span.line > 0 for item in (*read.steps, *read.gaps))


@pytest.mark.parametrize(
    ("name", "repeated", "refusal"),
    [
        ("paper.tex", "\\newcommand{\\a}{\n", "paper.tex:21:16: error: reading stops here"),
        ("notes.md", "> ```\n1\n", "notes.md:201:1: error: more quotations than the limit"),
        ("notes.md", "> > ```\n> 1\n", "notes.md:201:1: error: more quotations than the limit"),
    ],
)
def test_what_would_take_quadratic_time_is_refused(write, capsys, name, repeated, refusal):
    write(repeated * 1000 + "\n$$1 < 2$$", name)
    assert main(["check", name]) == 2
    assert refusal in "".join(capsys.readouterr())


def test_any_number_of_quotations_may_stand_apart(paper):
    assert len(paper("> quoted\n\n" * 150 + "> $$1 < 2$$", "notes.md").steps) == 1
