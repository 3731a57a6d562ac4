"""A true step has no alarm when what justifies it was said, but not understood. Without that, it has one."""

import pytest

import pacproof

SQUARE = r"\[ \mathbb{E}[R^2] \le \mathbb{E}[R] \]"
RISKS = "Let $a$ and $b$ be the risks of two rules."
RATES = r"Let $p \in (0, 1)$ be the success rate and $q \in (0, 1)$ the %s rate."
EVENTS = "Let $A$ be the event that the test accepts and $B$ the event that it %s."
TAIL = r"\[ \Pr(Z \ge t) \le \exp(-t^2 / 2) \]"


@pytest.fixture
def verdict(write):
    def last(statement, proof):
        path = write(rf"\begin{{lemma}} {statement} \end{{lemma}} \begin{{proof}} {proof} \end{{proof}}")
        results = pacproof.check(path, jobs=1, cache=None, effort=1)
        return max(results, key=lambda result: result.span.column).verdict

    return last


@pytest.mark.parametrize(
    ("said", "unsaid", "step"),
    [
        ("A random reward $R$ supported on the unit interval has a mean.", "Let $R$ be random.", SQUARE),
        ("A random reward $R$ that never tops one has a mean.", "Let $R$ be random.", SQUARE),
        (
            "Let $R$ be random. The value $R$ never tops one. Then it has a mean.",
            "Let $R$ be random.",
            SQUARE,
        ),
        (f"{RISKS} The first is the better. Then it wins.", "Let $a, b > 0$.", r"\[ 1 + (a - b) \le 1 \]"),
        (RATES % "failure", RATES % "learning", r"\[ pq \le 1/4 \]"),
        (EVENTS % "rejects", EVENTS % "stalls", r"\[ \Pr[A \cup B] = \Pr[A] + \Pr[B] \]"),
    ],
)
def test_words_that_may_justify_a_step_hold_its_alarm_back(verdict, said, unsaid, step):
    assert not verdict(said, step).is_wrong
    assert verdict(unsaid, step) == "refuted"


def test_a_named_law_is_not_swapped_for_another_with_its_moments(verdict):
    assert not verdict(r"Let $Z \sim \mathcal{N}(0, 1)$ and $t > 0$.", TAIL).is_wrong


@pytest.mark.parametrize(("kind", "expected"), [("real-valued", "refuted"), ("", "conditional")])
def test_a_real_random_variable_has_no_customary_sign(verdict, kind, expected):
    markov = r"\[ \Pr(Z \ge a) \le \mathbb{E}[Z] / a \]"
    assert verdict(f"Let $a > 0$, and let $Z$ be a {kind} random variable.", markov) == expected


def test_what_a_proof_concludes_with_is_a_step(verdict):
    assert (
        verdict(r"Let $a, b > 0$ and $0 < c \le a + 2b$.", r"We conclude with \[ c \le a + b \]") == "refuted"
    )


def test_a_bound_after_a_noun_is_not_the_value(verdict):
    said = r"Let $X$ be a random variable with variance $\mathrm{Var}(X) \le v$."
    assert verdict(said, r"\[ \mathrm{Var}(X) \le v + 1 \]") == "proved"
    assert verdict(said, r"\[ \mathrm{Var}(X) \ge v \]") not in ("proved", "conditional")


@pytest.mark.parametrize(
    ("said", "step"),
    [
        ("They cannot both happen.", r"\Pr(A) + \Pr(B) = \Pr(A \cup B)"),
        ("Without loss of generality the first is the larger.", "|a - b| = a - b"),
        (r"Note\footnote{Sizes never exceed one.} this.", r"a^2 \le a"),
        ("The constant $C$ may change from line to line.", r"C a^2 + a^2 \le C a^2"),
    ],
)
def test_a_condition_may_be_said_anywhere(write, said, step):
    def verdict(words):
        path = write(rf"Let $A, B$ be events, and $a, b, C > 0$. {words} Thus \[ {step}. \]")
        return pacproof.check(path, jobs=1, cache=None, effort=1)[-1].verdict

    assert not verdict(said).is_wrong
    assert verdict("") == "refuted"


def test_a_second_example_is_not_held_to_the_first(write):
    def example(members, size):
        rows = r" \\ ".join(f"s(x, {k}) = {size} - {k} = {size - k}" for k in range(3))
        return rf"Let $x = \{{{members}\}}$: \begin{{align*}} {rows} \end{{align*}}"

    path = write(f"{example('0, 1', 2)}\n\nThat is all.\n\n{example('0, 1, 2', 3)}")
    assert not any(result.verdict.is_wrong for result in pacproof.check(path, jobs=1, cache=None, effort=1))


@pytest.mark.parametrize(
    ("said", "unsaid", "step"),
    [
        (
            "For independent, centred $X$ and $Y$, means multiply.",
            "Let $X$ and $Y$ be random variables.",
            r"\[ \mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y] \]",
        ),
        ("The loss is affine in a bit $y$.", "Let $y > 0$.", r"\[ y^2 - 2y = -y \]"),
    ],
)
def test_a_letter_that_only_a_conclusion_describes_is_in_doubt(verdict, said, unsaid, step):
    assert not verdict(said, step).is_wrong
    assert verdict(unsaid, step) == "refuted"


def test_a_function_is_not_refuted_beyond_the_range_of_its_definition(verdict):
    said = r"Let $z > 0$, and define $f(x) = x^2$ for all $0 \le x \le 1$."
    assert not verdict(said, r"\[ f(z) \ge 0 \]").is_wrong
    assert verdict(said, r"\[ f(z) \ge z \]") == "refuted"


def test_a_function_with_a_least_value_has_no_customary_sign(verdict):
    said = r"Let $a > 0$, let $X$ be a random variable, and assume $f(x) \ge m$ for all $x$."
    markov = r"\[ \Pr(f(X) \ge a) \le \mathbb{E}[f(X)] / a \]"
    assert verdict(said, markov) not in ("proved", "conditional")


@pytest.mark.parametrize(("words", "is_slip"), [("wobbly", True), ("that stops wobbling at the end", False)])
def test_only_words_of_change_explain_an_index(verdict, words, is_slip):
    step = r"\[ \sum_{k=1}^n (d_k - d_{k+1}) = d_1 - d_n \]"
    assert verdict(rf"Let $n \ge 1$. Assume that $d_k$ is a sequence, {words}.", step).is_wrong == is_slip


@pytest.mark.parametrize(
    ("said", "true", "false"),
    [
        (r"$x, y \in \mathbb{R}^d$", r"\|x\|_1 \le \sqrt{d} \|x\|_2", r"\|x\|_1 \le \|x\|_2"),
        (r"$x, y \in \mathbb{R}^d$", r"\|x\|_2^2 \le d \|x\|_\infty^2", r"\|x\|_2^2 \le \|x\|_\infty^2"),
        (r"$A \in \mathbb{R}^{n \times n}$", r"\det(2A) = 2^n \det(A)", r"\det(2A) = 2 \det(A)"),
        (r"$A \in \mathbb{R}^{n \times n}$", r"\|A\|_2 \le \|A\|_F", r"\|A\|_F \le \|A\|_2"),
    ],
)
def test_other_norms_and_determinants_are_refuted_in_the_plane(verdict, said, true, false):
    assert not verdict(f"Let {said}.", rf"\[ {true} \]").is_wrong
    assert verdict(f"Let {said}.", rf"\[ {false} \]") == "refuted"


def test_the_norms_of_functions_are_not_taken_for_those_of_the_plane(verdict):
    assert not verdict("Let $f$ be a function.", r"\[ \|f\|_1 \le \|f\|_2 \]").is_wrong


def test_a_mean_is_repaired_term_by_term(verdict):
    said = r"Let $X_i$ be random, with $\mathbb{E}[X_i^2] = v$ for all $i$. Assume that $X_i$ is wobbly."
    step = r"\[ \sum_{i=1}^n \mathbb{E}[(a_i X_i)^2] = \sum_{i=1}^n a_i^{%s} v \]"
    assert verdict(said, step % 2) == "proved"
    assert verdict(said, step % 3) == "refuted"


@pytest.mark.parametrize(
    ("said", "step"),
    [
        (r"Let $\epsilon > 0$ be the {}.", r"\[ \epsilon^2 \le \epsilon \]"),
        (r"Let $a > 1$, and let $b$ be the {}.", r"\[ b \le a b \]"),
    ],
)
def test_a_custom_gives_way_to_words(verdict, said, step):
    assert verdict(said.format("accuracy"), step) == "conditional"
    assert verdict(said.format("privacy loss, which may be negative"), step) not in ("proved", "conditional")


def test_facts_that_leave_nothing_but_zero_prove_nothing(verdict):
    said = r"Let $m = 2n$, with $n \ge 0$, and assume that $m \ge %d n$."
    assert verdict(said % 3, r"\[ m/2 - m/3 = m/3 \]") not in ("proved", "conditional")
    assert verdict(said % 1, r"\[ m/2 + n = m \]") == "proved"


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (r"u = t \lor s - t \land s = |t - s|", r"u = u \land s = |t - s|"),
        (r"X^{\sigma \wedge \tau} = (X^\tau)^{\sigma \wedge \tau}", r"X^2 = (X^3)^2"),
    ],
)
def test_the_notation_of_processes_is_not_taken_for_other_notation(verdict, true, false):
    said = r"Let $s, t > 0$ and $u = |t - s|$."
    assert not verdict(said, rf"\[ {true} \]").is_wrong
    assert verdict(said, rf"\[ {false} \]") == "refuted"
