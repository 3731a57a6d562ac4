"""Sentences that hold a formula without assuming it, and how long the cases of a proof last."""

import pytest

STEP = r" We have \[ 2xy \le 7. \]"


def proof(text):
    return rf"\begin{{proof}} {text} \end{{proof}}"


@pytest.mark.parametrize(
    "words",
    [
        r"Without assuming $x > 0$, we go on.",
        r"Suppose the condition $x > 0$ is violated.",
        r"Suppose $x$ or $y$ is positive.",
        r"Suppose the overlap of $x$ and $y$ is positive.",
        r"Suppose at least one of $x$ and $y$ is positive.",
        r"Suppose that $x > 0$ with positive probability.",
        r"Suppose that $x > 0$ in expectation.",
        r"Suppose that $x > i$ for all but one $i$.",
        r"Let $x$ and $y$ be positive and negative, respectively.",
        r"Consider any number, such as $x = 1$.",
        r"Consider any number, except $x = 0$.",
        r"We ignore $x > 0$.",
        r"Sometimes $x > 0$.",
        r"It is unlikely that $x > 0$.",
        r"Is it true that $x > 0$?",
        r"Smith assumes $x > 0$.",
        r"Our result holds without the assumption $x > 0$.",
    ],
)
def test_these_words_give_a_step_nothing_but_a_doubt(read, words):
    paper = read(words + STEP)
    assert paper.usable() == set()
    assert paper.unread() & {"x", "y"}


@pytest.mark.parametrize(
    ("words", "assumed"),
    [
        (r"Suppose $x > 0$, $y > 0$ or $y < -1$.", {r"y>0lory<-1"}),
        (r"Let $x$ be a lower bound on $y$.", {"y>=x"}),
        (r"Let $x$ be an upper bound on $y$.", {"y<=x"}),
        (r"Suppose $x$ $> 0$.", {"x>0"}),
        (r"Suppose 2$x > 1$/3.", {"2x>1/3"}),
        (r"Suppose \sout{$x > 0$} \replaced{$y > 0$}{$y < 0$}.", {"y>0"}),
        (r"We run the method with a step $x > 0$.", {"x>0"}),
    ],
)
def test_what_is_assumed(read, words, assumed):
    assert read(words + STEP).assumed() == assumed


@pytest.mark.parametrize(
    ("words", "is_asserted"),
    [
        (r"We cannot have #.", False),
        (r"No real $x$ satisfies #.", False),
        (r"The identity # fails in general.", False),
        (r"The equation # has two solutions.", False),
        (r"Solve #.", False),
        (r"Does # hold?", False),
        (r"We have # except when $x > 0$.", False),
        (r"We have # only when $x > 0$.", False),
        (proof(r"Suppose $x > 1$. Then \[ 1 > 1, \] which is absurd."), False),
        (r"It is not hard to see that #.", True),
        (proof(r"If $x > 1$ we stop. Otherwise #."), True),
    ],
)
def test_only_what_is_asserted_can_raise_an_alarm(read, words, is_asserted):
    (*_, step) = read(words.replace("#", r"\[ 2x^2 = x + 1 \]")).paper.steps
    assert step.is_tentative != is_asserted


@pytest.mark.parametrize(
    ("words", "assumed"),
    [
        (r"Case 1: $x > 1$.", {"y>0", "x>1"}),
        (r"Case 1: $x > 1$. Then $x^2 > 1$. Case 2: $x < 1$.", {"y>0", "x<1"}),
        (r"Case 1: $x > 1$. Case 2: $x < 1$. In both cases we are done.", {"y>0"}),
        (r"Suppose $x > 1$. Then $x^2 > 1$. Suppose $1 \ge x$.", {"y>0", "1>=x"}),
        (r"Suppose for contradiction that $x > 1$. This is impossible.", {"y>0"}),
        (r"Assume first that $x > 1$. We now remove this assumption.", {"y>0"}),
        (r"Base case: $x = 1$. This is plain. Inductive step: we go on.", {"y>0"}),
        (r"\begin{itemize} \item If $x > 1$, then $x^2 > 1$. \end{itemize}", {"y>0"}),
        (r"For the second term we use convexity.", {"y>0"}),
    ],
)
def test_cases_end_and_what_was_supposed_before_them_goes_on(read, words, assumed):
    assert read(proof(rf"Assume $y > 0$. {words}{STEP}")).assumed() == assumed


def test_a_supposition_that_may_have_ended_is_a_doubt(read):
    paper = read(proof(r"Assume $y > 0$. Now suppose $x > 1$." + STEP))
    assert (paper.assumed(), paper.unread()) == ({"x>1"}, {"y"})


def test_a_theorem_about_any_real_number_does_not_inherit_a_range(read):
    assert (
        "x>0"
        not in read(rf"Let $x > 0$. \begin{{lemma}} Let $x$ be a real number.{STEP} \end{{lemma}}").assumed()
    )


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (r"Let $t$ be the first round with $a_t > 0$.", "a_t>0"),
        (r"Let $t$ be the best arm. Suppose $a_t > 0$.", "a_t>0"),
        (r"Suppose $a_t > 0$, where $t$ is the horizon.", "a_t>0"),
        (r"Choose $t$ with $a_t = b_t$.", "a_t=b_t"),
        (r"Let $t$ satisfy $f(t) = t$.", "f(t)=t"),
        (r"Suppose $a_t > 0$, where $t$ is the round.", "all t: a_t>0"),
        (r"Let $f(t) = t$.", "all t: f(t)=t"),
    ],
)
def test_what_is_said_of_one_thing_is_not_said_of_all(read, words, said):
    assert said in read(words + r" Then \[ 2a_s \le f(s). \]").assumed()


@pytest.mark.parametrize(
    "parts",
    [
        r"(a) Suppose $x > 0$. Then $x^3 > 0$. (b) Suppose $y > 0$. #",
        r"\begin{enumerate} \item Suppose $x > 0$. Then $x^3 > 0$. \item Suppose $y > 0$. # \end{enumerate}",
        r"Suppose $x > 0$. Then $x^3 > 0$. Conversely, suppose $y > 0$. #",
    ],
)
def test_the_parts_of_a_theorem_keep_their_suppositions_apart(read, parts):
    paper = read(rf"\begin{{lemma}} {parts.replace('#', STEP)} \end{{lemma}}")
    assert (paper.assumed(0), paper.assumed()) == ({"x>0"}, {"y>0"})


def test_words_between_the_rows_are_read(read):
    paper = read(r"\begin{align} 2a &< b \\ \intertext{Suppose now $b > 0$. Then} &< 2b \end{align}")
    assert (paper.claims, paper.assumed()) == (["2a<b", "b<2b"], {"b>0"})


def test_a_range_beside_a_step_is_a_reason(read):
    paper = read(r"\[ 2x^2 \le 2x \quad \text{since } 0 < x < 1 \]")
    assert paper.usable() == {"0<x", "x<1"}


@pytest.mark.parametrize(
    ("words", "norm"),
    [
        (r"Let $\|\cdot\|$ be an arbitrary norm.", "other"),
        (r"We write $\|x\|$ for the $\ell_1$ norm.", "other"),
        (r"We write $\|x\|_1$ for the $\ell_1$ norm.", None),
        (r"We write $\|x\|$ for the Euclidean norm.", "euclidean"),
    ],
)
def test_which_norm_is_meant(read, words, norm):
    assert read(words + STEP).paper.steps[0].settings.get("norm") == norm


def test_a_step_about_a_derivative_gets_the_definition_of_the_function(read):
    assert read(r"Define $f(s) = s^2$. " + proof(r"Then \[ f'(u) = 2u. \]")).assumed() == {"all s: f(s)=s^2"}


def test_an_event_in_words_speaks_of_every_point(read):
    words = r"Draw points $X_1, \dots, X_n$. Let $M$ be the event that no sample point lies in $T$."
    assert any("notinT" in each for each in read(words + r" Then \[ \Pr[M] \le 1. \]").assumed())


def test_a_macro_may_extend_one_of_latex(read):
    assert read(r"\edef\name{\name}\[ 2x < \name \]").gaps == []


def test_a_definition_by_cases_keeps_its_own_condition(read):
    paper = read(r"The mean is $m := S/N$ if $N > 0$, and $\infty$ otherwise. Then \[ 2mN = 2S. \]")
    assert paper.assumed() == {"if N>0: mcoloneqqS/N"}


def test_markdown_as_it_is_typed_for_mathjax(read):
    text = "~~Suppose $x > 0$.~~ So $`y`$ has\n```math\n2x > 0\n```\n\n$$2x\\_1 &lt; y$$"
    paper = read(text, "notes.md")
    assert (paper.claims, paper.assumed()) == (["2x>0", "2x_1<y"], set())
