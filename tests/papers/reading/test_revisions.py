"""Words that weaken a formula, take an assumption back or give a symbol another meaning."""

import pytest

from pacproof.logic.text import to_text
from pacproof.papers.math.api import elaborate

STEP = r" We have \[ x_t y \le 7. \]"


def readings(paper):
    step = paper.paper.steps[-1]
    facts = [fact.formula for fact in paper.paper.scope(step) if fact.formula]
    found = elaborate(step.claim, facts, step.notation, step.settings)
    return {to_text(each.claim) for each in (*found.general, *found.special)}


def has_the_bound(paper):
    return any("x_t+1<=y" in fact for fact in paper.usable())


@pytest.mark.parametrize(
    "words",
    [
        "Every other round has #.",
        "Typically #.",
        "On average, #.",
        "After the burn-in, #.",
        "Apart from the first round, #.",
        "Once the iterates enter the basin, #.",
        "For Gaussian noise, #.",
        "In the overparametrised regime, #.",
        "Under independence, #.",
        "One might hope that #.",
        "For the baseline method, #.",
        "Rather than assuming #, we clip.",
        "Most papers assume that #.",
        "In theory, #, but not in our setting.",
    ],
)
def test_a_weakened_formula_is_unread(read, words):
    paper = read(words.replace("#", r"$x_t + 1 \le y$") + STEP)
    assert not has_the_bound(paper)
    assert "x_" in paper.unread()


@pytest.mark.parametrize(
    "words",
    ["Every round has #.", "As usual, #.", "In our setting, #.", "Under these assumptions, #."],
)
def test_other_words_do_not_weaken_it(read, words):
    assert has_the_bound(read(words.replace("#", r"$x_t + 1 \le y$") + STEP))


@pytest.mark.parametrize(
    ("words", "is_kept"),
    [
        ("We now drop this assumption.", False),
        ("The bound on $x_t$ no longer holds.", False),
        ("We make no such assumption here.", False),
        ("Unlike in the previous section, $x_t$ may be large.", False),
        ("From now on $y$ denotes the learning rate.", False),
        ("We halve $y$.", False),
        ("We now drop the bound on $z$.", True),
        ("We drop the second term.", True),
        ("We need no further assumption.", True),
    ],
)
def test_what_is_taken_back(read, words, is_kept):
    assert has_the_bound(read(rf"Assume $x_t + 1 \le y$. {words}" + STEP)) == is_kept


def test_an_earlier_step_keeps_what_is_taken_back_later(read):
    paper = read(r"Assume $y \le 1$." + STEP + " We now drop this assumption." + STEP)
    assert ["y<=1" in paper.assumed(number) for number in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    ("words", "is_random"), [("is chosen after seeing the data", True), ("is a constant", False)]
)
def test_what_is_made_from_the_data_may_be_random(read, words, is_random):
    paper = read(rf"The weight $w$ {words}. Let $w > 0$. We have \[ \mathbb{{E}}[wX] = w\mathbb{{E}}[X]. \]")
    assert any("w(omega)" in each for each in readings(paper)) == is_random


@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        ("All logarithms are to base ten.", "log", "10"),
        (r"Here $\log x$ means the larger of $\ln x$ and one.", "log", "other"),
        (r"Note that $\log x$ is concave.", "log", None),
        (r"We write $\|\cdot\|$ for the largest entry.", "norm", "other"),
        (r"Inequalities between matrices are in the semidefinite order.", "order", "semidefinite"),
    ],
)
@pytest.mark.parametrize("is_before", [True, False])
def test_a_convention_holds_wherever_it_is_stated(read, words, name, value, is_before):
    paper = read(words + STEP if is_before else f"{STEP} {words}").paper
    assert paper.steps[-1].settings.get(name) == value


def test_an_operator_is_applied(read):
    assert readings(read(r"Let $T$ be an operator. We have \[ Tv \le 2. \]")) == {"T(v) <= 2"}


def test_the_superscript_of_a_declared_variable_is_an_index(read):
    paper = read(r"Let $R_j^k$ be a Bernoulli random variable, and $R_j > 0$. We have \[ R_j^k \le 2. \]")
    assert not any("^" in each for each in readings(paper))


@pytest.mark.parametrize(
    ("words", "is_asserted"),
    [
        ("There is no guarantee that #.", False),
        ("Critics grumble that #.", False),
        ("We have # at one or more of the steps $t \\in [n]$.", False),
        ("It is not hard to see that #.", True),
        ("The lemma says that #.", True),
    ],
)
def test_a_formula_is_asserted_by_known_words_only(read, words, is_asserted):
    paper = read(words.replace("#", r"$x_t + 1 \le y$") + r" We have \[ x_n y \le 7. \]")
    assert any(fact.startswith("all t") for fact in paper.usable()) == bool(is_asserted)


@pytest.mark.parametrize(
    ("words", "is_kept"),
    [
        (r"\section{Next} Let $y$ denote the reciprocal of the stiffness.", False),
        (r"\section{Next} Let $y$ denote the stiffness.", True),
        (r"Let $y$ denote the reciprocal of the stiffness.", True),
    ],
)
def test_a_letter_that_is_described_anew(read, words, is_kept):
    paper = read(r"\section{Setting} The stiffness is $y = a/b$. " + words + STEP)
    assert ("y=a/b" in paper.assumed()) == is_kept


@pytest.mark.parametrize(("title", "lasts"), [("Classical regime", False), ("Data", True)])
def test_what_is_assumed_for_one_regime(read, title, lasts):
    paper = read(rf"\paragraph{{{title}.}} We assume $x_t + 1 \le y$. \paragraph{{Next.}}" + STEP)
    assert has_the_bound(paper) == lasts


def test_what_one_part_of_a_lemma_supposes_is_not_for_its_whole_proof(read):
    parts = r"\item Suppose $y \le 1$. Then all is well. \item Whatever $y$ is, the risk is small."
    lemma = rf"\begin{{lemma}} \begin{{enumerate}} {parts} \end{{enumerate}} \end{{lemma}}"
    assert "y<=1" not in read(lemma + r"\begin{proof}" + STEP + r"\end{proof}").assumed()


@pytest.mark.parametrize(("joint", "is_same"), [(" and", False), (". Assume", True)])
def test_two_epsilons_that_one_sentence_introduces(read, joint, is_same):
    paper = read(
        rf"Let $\epsilon < 1${joint} $\varepsilon > 0$. We have \[ \varepsilon^2 \le 2\varepsilon. \]"
    )
    assert ("varepsilon<1" in paper.assumed()) == is_same


@pytest.mark.parametrize(("noun", "is_matrix"), [("generator of the chain", True), ("price", False)])
def test_the_exponential_of_a_matrix_is_unknown(read, noun, is_matrix):
    paper = read(rf"Let $P$ be the {noun}. We have \[ e^{{2P}} = e^P e^P. \]")
    assert all("expm" in each for each in readings(paper)) == is_matrix
