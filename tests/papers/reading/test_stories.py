"""Words that leave a step with no doubt, words that must leave one, and what a story goes on to assume."""

import pytest

from pacproof.papers.math.api import elaborate

CHAIN = r"\begin{align} x + y &\le 2x \\ &\le 3x. \end{align}"
STEP = r" We have \[ 2xy \le 7. \]"


@pytest.mark.parametrize(
    ("words", "is_asserted"),
    [
        ("We need both at once:", True),
        ("It remains to bound the second term:", True),
        ("The search fails only if every draw does:", True),
        ("We commit only if the average is small, and", True),
        ("It is large only where the weight is small:", True),
        ("The cost is no more than", True),
        ("We need the following:", False),
        ("It suffices to show that", False),
        ("The test passes only if $x > 0$, so", False),
    ],
)
def test_a_calculation_after_complete_words_is_asserted(read, words, is_asserted):
    steps = read(f"{words} {CHAIN}").paper.steps
    assert [step.is_tentative for step in steps] == [not is_asserted] * 2


@pytest.mark.parametrize("words", ["Collect terms:", "Write it out:", "Consider the new total:"])
def test_a_chain_does_not_define_a_name_again(read, words):
    paper = read(rf"Put $w := x + y$. \begin{{proof}} {words} \[ w = 2x \le 3x \] \end{{proof}}")
    assert paper.claims == ["w=2x", "2x<=3x"]


@pytest.mark.parametrize(
    "words",
    [
        r"The regret $x$ is a random variable with values in $[0, y]$.",
        r"Let $x \in \mathbb{R}^d$ be the arm we just played.",
        r"Let $x \ge 0$ be the risk.",
        r"The environment has $x \ge 2$ states.",
        r"The hinge loss of a margin $x$ is \[ h(x) := \max\{0, 1 - x\}. \]",
        r"\begin{lemma} For $x > 0$, the forward step is a Lipschitz map. \end{lemma} \begin{proof}",
        r"\begin{proof} Suppose we make a mistake, that is, $x \le y$.",
        r"\begin{proof} Suppose the learner errs, so that $xy$ is nonpositive.",
        r"\begin{proof} Condition on whether the record is sampled.",
        r"\begin{proof} If we expand the square, \[ x^2 \ge 0. \]",
        r"Adding and subtracting $x$, \[ y = y + x - x. \]",
    ],
)
def test_these_words_leave_no_doubt(read, words):
    assert read(words + STEP + r"\end{proof}" * ("proof" in words)).unread() == set()


@pytest.mark.parametrize(
    "words",
    [
        r"Let $x \in \mathbb{R}^{d \times d}$ be the rotation.",
        r"Let $x \ge 0$ be the gain of the best expert.",
        r"Let $x \in \mathbb{R}$ be the median.",
        r"The clipped gain $x$ is a real number.",
        r"Let $x$ be the risk.",
        r"We see $x$ hits in $y$ trials.",
        r"Suppose the arm survives $x \ge 1$ rounds.",
        r"The matrices $x$ and $z$ commute.",
        r"We need $x \le 1/y$.",
        r"Given the past, $x = 1$ with probability $y$.",
    ],
)
def test_these_words_leave_a_doubt(read, words):
    assert "x" in read(words + STEP).unread()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (r"Let $x$ be the step size. The step size is at most $1/y$.", "x<=1/y"),
        (
            r"Fix a batch size $x$ and a budget $y$. The batch size is at most the budget.",
            "x<=y",
        ),
        (r"Keep the step size $x$ below $1/y$.", "x<1/y"),
        (r"The step size $x$ must not exceed $1/y$.", "x<=1/y"),
        (r"Here $x$ is never more than $y$.", "x<=y"),
        (r"We use a learning rate $x > 0$ of at most $y$.", "x<=y"),
        (r"This can only happen when $x \le 4y$, which we assume from here on.", "x<=4y"),
        (r"Say the current $z$ is wrong, and we move to $x = z + y$.", "x=z+y"),
        (r"The true sums $x$ and $y$ are constants.", "x,y fixed"),
        (r"Let $x = 1$ with probability $y$ and $x = 0$ otherwise.", "x bernoulli y"),
        (r"Let $z$ and $x$ be random variables, with $x$ centred.", "x has_mean 0"),
        (r"Let $z$ be bounded and $x$ positive.", "x positive"),
        (
            r"Let the forecast $x$ and the outcome $y$ be random variables with values in $[0, 1]$.",
            "x,y random",
        ),
        (r"The accuracy $x$ and the rate $y$ both lie strictly between zero and one.", "0<x,y<1"),
        (r"The loss $x$, defined on pairs, is nonnegative.", "x nonnegative"),
        (r"We write $x \equiv z/y$.", "xcoloneqqz/y"),
        (r"For $0 < x \le 1$, the entropy is \[ h(x) = -x \ln x. \]", "0<x<=1"),
        (r"Suppose $V = 2y$ for a positive scale $y$.", "V=2y"),
    ],
    ids=lambda text: text[:24],
)
def test_what_a_story_assumes(read, words, said):
    assert said in read(words + STEP).assumed()


@pytest.mark.parametrize(
    "words",
    [
        r"For $x > 0$, put $h(x) = x$. For $x \le 0$, put $h(x) = 0$.",
        r"For $x > 0$, put $h(x) = x$. If $x < 0$, it has no value.",
        r"For $x > 0$, put $h(x) = x$. \section{Next}",
        r"For all $x > 0$, put $h(x) = x$.",
    ],
)
def test_the_domain_of_a_definition_does_not_always_go_on(read, words):
    assert "x>0" not in read(words + STEP).assumed()


def test_a_congruence_defines_nothing(read):
    assert read(r"Let $x \equiv y + z \pmod n$." + STEP).assumed() == set()


def test_a_sentence_may_end_with_an_abbreviation(read):
    paper = read(r"Let $x_1, \dots, x_n$ be i.i.d. Pick $y > 0$. We have \[ x_1 y \le 7. \]")
    assert {"x_1,dots,x_n iid", "y>0"} <= paper.assumed()


def test_they_are_the_list_of_the_sentence_before(read):
    paper = read(r"We record $x_1, \dots, x_n$. These are i.i.d. and have mean $y$. So \[ x_1 y \le 7. \]")
    assert "x_1,dots,x_n has_mean y" in paper.assumed()


def test_a_mistake_is_made_in_one_round(read):
    paper = read(r"Suppose round $t$ is a mistake, meaning that $x_t \le 0$. Then \[ x_t + x_{t+1} \le 0. \]")
    assert paper.assumed() == {"t integer", "x_t<=0"}


@pytest.mark.parametrize(("first", "settings"), [(r"h'(x) = \log x", {"log": "e"}), (r"h(x) \le \log x", {})])
def test_a_derivative_tells_the_base_of_the_logarithms_around_it(read, first, settings):
    paper = read(rf"Put $h(x) = x \log x - x$. Then \[ {first} \le x. \]").paper
    assert paper.steps[-1].settings == settings


@pytest.mark.parametrize(
    ("words", "is_product"),
    [(r"$p = \Pr[A]$", True), (r"$X$ have mean $p$", True), (r"$p = f + g$", False), (r"$p = q$", False)],
)
def test_a_letter_that_equals_a_number_is_no_function(read, words, is_product):
    paper = read(rf"Let {words}. Then \[ p(x - 1) \le 1. \]").paper
    step = paper.steps[-1]
    reading = elaborate(step.claim, notation=step.notation).general[0]
    assert (reading.claim.args[0].op == "mul") == is_product


@pytest.mark.parametrize(
    "words",
    ["The algorithm then sets", "Then the learner moves to", r"For a real step $y$ the next point is"],
)
def test_what_an_algorithm_does_is_a_definition(read, words):
    paper = read(rf"{words} \[ x = z + y. \]" + STEP)
    assert (paper.claims, paper.usable(-1, "definition")) == (["2xy<=7"], {"x=z+y"})


@pytest.mark.parametrize(("before", "is_asserted"), [(r"Let $x > 0$.", False), (r"Let $x = 2z$.", True)])
def test_an_equation_for_a_name_that_nothing_ties_down_raises_no_alarm(read, before, is_asserted):
    [step] = read(rf"{before} The new point is thus \[ x = z + y. \]").paper.steps
    assert step.is_tentative != is_asserted


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (r"For a given $y \in (0, 1)$, we saw that $\Pr[A] \le y$.", "Pr[A]<=y"),
        (r"For $y > 0$ we have $\Pr[A > y] \le 1/y$.", "all y with y>0: Pr[A>y]<=1/y"),
    ],
)
def test_a_bound_by_a_given_letter_is_not_one_by_every_such_letter(read, words, said):
    assert said in read(words + r" Hence \[ \Pr[A] \le 2y. \]").usable()


@pytest.mark.parametrize(
    ("before", "count"),
    [
        ("They cannot both be large.", 1),
        (r"\begin{proof} They cannot both be large. \end{proof}", 0),
        (r"Let $x$ be the reward. The reward is positive.", 0),
    ],
)
def test_a_condition_with_no_letter_has_a_scope(read, before, count):
    paper = read(before + STEP + "\nThey cannot both be small.").paper
    assert len(paper.cautions(paper.steps[0])) == count


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("The two are balanced, and with this choice", 2),
        ("On the whole line it is not so, but here", 2),
        ("Condition on the state and use the lemma:", 2),
        ("It holds whenever both events do, and", 2),
        ("We go on with the bound", 2),
        ("Suppose that", 0),
        ("Take $x$ and $y$ such that", 0),
    ],
)
def test_a_chain_over_several_rows_is_assumed_only_if_words_say_so(read, words, count):
    assert len(read(f"{words} {CHAIN}").paper.steps) == count


@pytest.mark.parametrize("words", ["So from now on", "Hence"])
def test_new_values_replace_the_old(read, words):
    assert read(rf"Let $x \in \{{0, 1\}}$. {words} $x \in \{{-1, 1\}}$." + STEP).usable() == {"x in {-1,1}"}


def test_a_value_at_a_point_is_read_after_the_point(read):
    paper = read(r"Put $g(x) = x^2 - x$. It is least at $x^* = y/2$, where \[ g(x^*) = -1/4. \]")
    assert "x^{*}=y/2" in paper.assumed()


@pytest.mark.parametrize(
    ("claim", "is_usual"),
    [
        (r"\langle f, g \rangle_{\mathcal{H}} \le \|f\|_{\mathcal{H}} \|g\|_{\mathcal{H}}", True),
        (r"\|f\|_{\mathcal{H}} \le \|f\|", False),
        (r"\|f\|_{\mathcal{F}} \le \|g\|_{\mathcal{F}}", False),
    ],
)
def test_the_only_hilbert_space_of_a_step_has_the_usual_norm(read, claim, is_usual):
    [step] = read(rf"We have \[ {claim}. \]").paper.steps
    assert (not elaborate(step.claim).general[0].opaque) == is_usual


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (r"We hash $x \ge 2$ items.", "x>=2"),
        (r"Suppose there are $x \ge 2$ experts.", "x>=2"),
        (r"Recall that $x \ge 0$ is the distance.", "x>=0"),
        (r"Here $x > 0$ controls how far we may drift.", "x>0"),
        (r"Let $y > 0$, and suppose that the method guarantees \[ x \le y. \]", "x<=y"),
        (r"Let $y > 0$, and for $z > 1$ assume $f(z) > y$.", "all z with z>1: f(z)>y"),
    ],
)
def test_what_is_said_in_passing_is_assumed(read, words, said):
    assert said in read(words + STEP).assumed()


@pytest.mark.parametrize(
    ("words", "only_names"),
    [
        (r"Let $x$ be the gap between the two risks, a bounded random variable.", True),
        (r"The method perturbs its iterate by $x \in \mathbb{R}^d$.", True),
        (r"Let $x$ be the gap between the two risks.", False),
        (r"Let $x$ be the Gram matrix of the sample.", False),
        (r"The gradient $x \in \mathbb{R}^d$ is clipped.", False),
    ],
)
def test_words_only_name_what_formulas_declare(read, words, only_names):
    paper = read(words + STEP).paper
    assert {fact.only_names for fact in paper.scope(paper.steps[0]) if not fact.formula} == {only_names}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (r"As usual $x$ stands for $a/b$.", "x=a/b"),
        (r"Let $x$ be the ratio of $a$ to $b$.", "x=a/b"),
        (r"The rate $x$ is set to $1/y$.", "x=1/y"),
        (r"Suppose $x$ and $y$ differ by at most $c$.", "|x-y|<=c"),
        (r"Both $x$ and $y$ exceed $1$.", "x,y>1"),
        (r"We take for granted that $x + y \le 2$ for each pair.", "x+y<=2"),
        (r"Recall the two angle conditions \[ x + y \le 2. \]", "x+y<=2"),
        (r"Estimate $a$ by $x = \max_i z_i$.", "x=max_iz_i"),
        (r"For rates in the range $0 < x \le y$, the bound is light. Indeed \[ x \le 2y. \]", None),
    ],
    ids=lambda text: str(text)[:24],
)
def test_arithmetic_and_premises_in_words(read, words, said):
    assert (said or "0<x<=y") in read(words + STEP * bool(said)).assumed()


@pytest.mark.parametrize(
    "words",
    [
        r"Let $x$ be the distance between $a$ and $b$.",
        r"Let $x$ be the product of $A$ and $B$.",
        r"The weight $x$ is real and wobbles.",
        r"We observe $x \ge 1$ points with mean $m$ and standard deviation $s$.",
    ],
)
def test_words_that_only_look_like_arithmetic(read, words):
    paper = read(words + STEP)
    assert "x" in paper.unread()
    assert paper.assumed() <= {"x real", "x integer", "x>=1"}


@pytest.mark.parametrize(("whole", "is_implied"), [(r"\mathcal{A}", True), (r"(0, 1)", False)])
def test_an_argument_is_in_a_named_domain(read, whole, is_implied):
    paper = read(rf"Let $f : {whole} \to \mathbb{{R}}$. We have \[ \sum_{{s=1}}^n f(A_s) \le 2. \]")
    assert any("A_s in" in fact for fact in paper.assumed()) == is_implied


@pytest.mark.parametrize(("words", "lasts"), [("The model has", True), ("In this demo, we have", False)])
def test_the_value_of_a_demonstration_does_not_last(read, words, lasts):
    paper = read(rf"\section{{The model}} {words} $x = 100$ steps. \par" + STEP)
    assert ("x=100" in paper.assumed()) == lasts


@pytest.mark.parametrize(("words", "count"), [("We need no history, as", 2), ("We redefine it as", 1)])
def test_an_as_that_gives_a_reason_defines_nothing(read, words, count):
    paper = read(rf"Define $m_n = s_n / n$ for every $n$. {words} \[ m_{{n+1}} = a + b = c \]")
    assert len(paper.claims) == count
