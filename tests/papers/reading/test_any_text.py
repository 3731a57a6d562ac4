"""Whatever the words and the markup, reading ends without a crash and no display vanishes."""

import random

import pytest

PIECES = [
    r"Let",
    r"let",
    r"suppose",
    r"Assume",
    r"if",
    r"If",
    r"then",
    r",",
    r",",
    r".",
    r".",
    r";",
    r":",
    r"and",
    r"or",
    r"not",
    r"for",
    r"all",
    r"every",
    r"some",
    r"there",
    r"exists",
    r"such",
    r"that",
    r"with",
    r"where",
    r"since",
    r"we",
    r"have",
    r"be",
    r"is",
    r"are",
    r"a",
    r"the",
    r"positive",
    r"integer",
    r"convex",
    r"independent",
    r"of",
    r"at",
    r"most",
    r"respectively",
    r"otherwise",
    r"Case",
    r"only",
    r"which",
    r"whose",
    r"i.e.",
    r"(",
    r")",
    r"-",
    r"\dots",
    r"$x$",
    r"$y_t$",
    r"$L$-smooth",
    r"$x>0$",
    r"$t=1$",
    r"$y=2x$",
    r"$f(x)=x$",
    r"$a,b\in{S}$",
    r"$+$",
    r"$$",
    r"\ref{a}",
    r"\label{a}",
    r"\item",
    r"\par",
    r"\begin{lemma}",
    r"\end{lemma}",
    r"\begin{proof}",
    r"\end{proof}",
    r"\begin{proof}[\ref{a}]",
    r"\begin{itemize}",
    r"\end{itemize}",
    r"Proof.",
    r"Lemma",
    r"\begin{assumption}",
    r"\end{assumption}",
    r"\begin{definition}",
    r"\end{definition}",
    r"\section{Proof~of~\ref{a}}",
    r"\chapter{B}",
]
MARKUP = [
    r"\def\a",
    r"\a",
    r"#1",
    r"{",
    r"}",
    r"[",
    r"]",
    r"\let",
    r"\ifx",
    r"\else",
    r"\fi",
    r"\csname",
    r"\expandafter",
    r"\footnote",
    r"\foreach",
    r"\newcommand",
    r"`",
    r">",
    r"-",
    r":::",
    r"```",
]


def soup(generator, pieces, length):
    return " ".join(generator.choice([*pieces, "\n", "\n\n"]) for _ in range(length))


@pytest.mark.parametrize("seed", range(4))
def test_every_display_among_random_words_is_a_step_or_a_gap(read, seed):
    generator, words = random.Random(seed), [piece for piece in PIECES if piece != "$$"]
    rows = [soup(generator, words, generator.randrange(25)).replace("\n", " ") for _ in range(120)]
    paper = read("\n".join(rf"{row} \[ 2x \le {number} \]" for number, row in enumerate(rows)))
    shown = {step.span.line for step in paper.paper.steps if step.kind == "display"}
    assert shown | {line for line, _ in paper.gaps} == set(range(1, len(rows) + 1))
    for step in paper.paper.steps:
        assert all(step.id not in fact.steps for fact in paper.paper.scope(step))


@pytest.mark.parametrize("name", ["paper.tex", "paper.md"])
def test_random_markup_gives_gaps_at_its_own_lines(read, name):
    generator = random.Random(0)
    for _ in range(30):
        text = soup(generator, PIECES + MARKUP, 80)
        assert all(0 <= line <= text.count("\n") + 1 for line, _ in read(text, name).gaps)
