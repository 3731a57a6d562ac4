"""Markdown, its dialects, and notebooks."""

import json

import pytest

from pacproof.runtime.errors import InputError


def test_markdown(read):
    paper = read(
        r"""
        # 100% of $5 and a stray { brace
        $\newcommand{\y}{x}$ <!-- pacproof: given \y > 0 -->

        `$$ 1 < 0 $$` <!-- $$ 1 < 0 $$ --> \[1\] is a citation

        ```tex
        $$ 1 < 0 $$
        ```

            code: $$ 1 < 0 $$

        $$
        \begin{align}
        2\y &< 3\y \\
        &< 4\y
        \end{align}
        $$

        > ```math
        > 4\y
        > > \y
        > ```

        - item $$ 5\y > 0 $$ <!-- pacproof: cite Euclid -->
        """,
        "notes.md",
    )
    assert paper.steps == [(14, "2x<3x"), (15, "3x<4x"), (21, "4x>x"), (24, "5x>0")]
    assert (paper.gaps, paper.assumed(), paper.paper.steps[-1].hints.cite) == ([], {"x>0"}, "Euclid")


def test_inside_a_formula_a_line_is_never_a_quotation_or_an_item(read):
    paper = read("$$\n2x\n- 1\n> 3x\n$$\n\n> $$\n> 4x\n> > 5x\n> $$\n", "notes.md")
    assert paper.steps == [(4, "2x-1>3x"), (9, "4x>5x")]


def test_an_unclosed_display_costs_only_itself(read):
    paper = read("$$ 1 < 0\n\ntext\n\n$$ 1 < 2 $$\n", "notes.md")
    assert (paper.steps, paper.gaps) == ([(5, "1<2")], [(1, "error")])


def test_any_number_of_prompts_and_quotations_is_read(read):
    session = ">>> f(1)\n2\n" * 300
    assert read(f"```\n{session}```\n{session}\n{'>' * 5000}\n\n$$ 1 < 2 $$", "notes.md").claims == ["1<2"]


LEMMAS = {
    "notes.md": "**Lemma 1.** Let $x > 0$.\n\n*Proof.* We have\n\n$$ 2x > x $$\n\nas claimed. ∎\n",
    "notes.qmd": "::: {#lem-a}\n## Doubling\nLet $x > 0$.\n:::\n\n::: {.proof}\n$$ 2x > x $$ {#eq-a}\n:::\n",
    "myst.md": ":::{prf:lemma} Doubling\n:label: a\nLet {math}`x > 0`.\n:::\n\n"
    "````{prf:proof}\n```{math}\n:label: b\n2x > x\n```\n````\n",
    "post.md": "---\nlayout: post\n---\n### Lemma 1\nLet $$x > 0$$.\n\nProof:\n\n$$2x > x$$\n\nDone. QED\n",
}


@pytest.mark.parametrize("name", LEMMAS)
def test_a_lemma_keeps_its_hypotheses_to_itself_and_its_proof(read, name):
    paper = read(LEMMAS[name] + "\n$$ 3x > x $$\n", name)
    assert (paper.claims, paper.assumed(0), paper.assumed(1)) == (["2x>x", "3x>x"], {"x>0"}, set())
    assert paper.paper.steps[0].heading.startswith("Lemma 1")


@pytest.mark.parametrize(
    ("label", "reference"), [("{#eq-a}", "@eq-a"), ("(a)", "{eq}`a`"), ("\n:eqlabel:`a`", ":eqref:`a`")]
)
def test_labels_and_references(read, label, reference):
    assert read(f"$$ 2x > 1 $$ {label}\n\n# Next\n\nBy {reference},\n$$ 4x > 2 $$\n", "a.md").cited() == {
        "2x>1"
    }


def test_a_notebook_is_read_for_its_markdown_cells_at_the_lines_of_its_file(read):
    cells = [
        {"cell_type": "markdown", "source": ["Let $x > 0$."]},
        {"cell_type": "code", "source": ["# $$ 1 < 0 $$"], "outputs": []},
        {"cell_type": "markdown", "source": ["$$\n", "2x\n", "\\ge x\n", "$$"]},
    ]
    text = json.dumps({"cells": cells}, indent=1)
    line = next(number for number, row in enumerate(text.split("\n"), 1) if "ge x" in row)
    paper = read(text, "notes.ipynb")
    assert (paper.steps, paper.assumed()) == ([(line, "2x>=x")], {"x>0"})


@pytest.mark.parametrize(
    "text", ["", "[]", '{"cells": [1]}', '{"cells": [{"cell_type": "markdown", "source": [1]}]}']
)
def test_a_broken_notebook_is_refused(read, text):
    with pytest.raises(InputError, match="not a Jupyter notebook"):
        read(text, "notes.ipynb")
