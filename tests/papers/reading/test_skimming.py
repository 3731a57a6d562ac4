"""Work that is saved must change nothing: patterns that are not tried, and chapters that are not read."""

import re

import pytest

from pacproof.papers.context.loading import load_papers
from pacproof.papers.context.prose.patterns import Table
from pacproof.papers.context.reading import paragraphs

TEXTS = ["colour", "color", "the cat", "a dog", "dogs", "", "x y", "cab", "b", "T1 is"]


@pytest.mark.parametrize(
    "pattern",
    [
        r"colou?r",
        r"(?:the )?cat|dogs?",
        r"(?!cat)\w+",
        r"(?:cat)*",
        r"(?:ca|)b",
        r"ca{0,2}b",
        r"[a-z)]+ y",
        r"T\d+",
    ],
)
def test_a_pattern_is_tried_on_every_text_that_it_matches(pattern):
    table = Table([pattern])
    assert all(table.candidates(text) == [0] for text in TEXTS if re.search(pattern, text))


def test_a_pattern_is_not_tried_without_its_words():
    assert Table([r"\b(?:the )?(?:cat|dog)s?\b", r"\d"]).candidates("the bird") == [1]


@pytest.mark.parametrize(
    ("words", "later", "is_read"),
    [
        ("", r"Let $z > 0$.", False),
        (r"By Lemma \ref{late},", r"\begin{lemma}\label{late} $z \le z^2 + 1$. \end{lemma}", True),
        (r"By \eqref{late},", r"\begin{equation}\label{late} z \le z^2 + 1 \end{equation}", True),
        ("", r"\begin{proof}[Proof of Lemma \ref{own}] Let $z > 0$. \end{proof}", True),
        ("", r"We now prove Lemma \ref{own}. \begin{proof} Let $z > 0$. \end{proof}", True),
    ],
)
def test_a_later_chapter_is_read_only_if_it_bears_on_the_named_one(save, monkeypatch, words, later, is_read):
    chapter = save(
        rf"\chapter{{A}} \begin{{lemma}}\label{{own}} {words} $x \le x^2 + 1$. \end{{lemma}}", "a.tex"
    )
    save(rf"\documentclass{{book}} \begin{{document}} \input{{a}} \chapter{{B}} {later} \end{{document}}")
    letters, interpret = set(), paragraphs.interpret

    def watched(phrase, *rest):
        letters.update(*(formula.letters for formula in phrase.formulas))
        return interpret(phrase, *rest)

    monkeypatch.setattr(paragraphs, "interpret", watched)
    [paper] = load_papers([chapter], [chapter])
    assert (len(paper.steps), "z" in letters) == (1, is_read)
