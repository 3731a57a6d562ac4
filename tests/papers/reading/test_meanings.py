"""What words mean to the prover: each settles a step that needs it, and not one that goes too far."""

import pytest

import pacproof

SETTLED = ("proved", "conditional")


@pytest.mark.parametrize(
    ("words", "true", "false"),
    [
        (r"$f$ is bounded below by $c$", r"f(x) - c \ge 0", r"f(x) - c \ge 1"),
        (r"$f$ is a nonnegative function", r"f(a) + f(b) \ge f(a)", r"f(a) - f(b) \ge 0"),
        (
            r"$f(\cdot, z)$ is $L$-Lipschitz for all $z$",
            r"f(a,z) - f(b,z) \le L|a-b|",
            r"f(z,a) - f(z,b) \le L|a-b|",
        ),
        (
            r"$f$ is $L$-Lipschitz on $[0, 1]$",
            r"f(1) - f(0) \le L",
            r"f(2) - f(1) \le L",
        ),
        (
            r"$\mathbb{E}_t$ is the mean given the past, and $c_t$ is known before round $t$",
            r"\mathbb{E}_t[c_t X_t] = c_t \mathbb{E}_t[X_t]",
            r"\mathbb{E}_t[c_t X_t] = X_t \mathbb{E}_t[c_t]",
        ),
        (
            r"$\mathbb{E}_t[\cdot] = \mathbb{E}[\cdot \mid H_t]$ and $\mathbb{E}[X_t \mid H_t] = 0$",
            r"\mathbb{E}_t[X_t] = 0",
            r"\mathbb{E}_{t-1}[X_{t+1}] = 1",
        ),
    ],
    ids=lambda text: text[:20],
)
def test_words_prove_what_they_say_and_no_more(save, words, true, false):
    lines = [rf"\begin{{lemma}} Suppose {words}. \end{{lemma}} \begin{{proof}} Then", rf"\[ {true} \] and"]
    path = save("\n".join([*lines, rf"\[ {false} \] \end{{proof}}"]))
    assert [result.verdict in SETTLED for result in pacproof.check(path, jobs=1, effort=0.5)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        (r"$a_t \in [0, 1]^K$", r"a_{t,i}^2 \le a_{t,i}"),
        (r"$p_t$ is a distribution over the $K$ arms", r"\sum_{i=1}^K 2p_{t,i} = 2"),
        (r"$a_1, \dots, a_n \in [0, 1]$", r"a_i^2 \le a_i"),
        (r"$U_1, \dots, U_k$ are independent", r"1/k \le 1"),
        (r"$X$ and $Y$ have the same distribution", r"\mathbb{E}[X^2] = \mathbb{E}[Y^2]"),
        (r"$f$ is $L$-smooth with minimiser $y$", r"f(x) - f(y) \le \frac{L}{2} \|x - y\|^2"),
    ],
    ids=lambda text: text[:20],
)
def test_words_give_a_step_what_it_needs(save, words, claim):
    path = save(rf"\begin{{lemma}} Suppose {words}. Then \[ {claim}. \] \end{{lemma}}")
    assert [result.verdict for result in pacproof.check(path, jobs=1)] == ["proved"]


@pytest.mark.parametrize(
    ("words", "verdict"),
    [("the risk", "refuted"), ("the optimal risk", "unknown"), ("tuned with care", "unknown")],
)
def test_a_name_alone_does_not_excuse_a_wrong_constant(save, words, verdict):
    path = save(rf"Let $L \in [0, 1]$ be {words}. Then we have \[ L + 1/7 \le 5/7. \]")
    assert [result.verdict for result in pacproof.check(path, jobs=1)] == [verdict]


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        (r"Let $g, h$ be elements of a group.", "gh = hg"),
        (r"Let $s, t$ be linear operators.", "(s + t)^2 = s^2 + 2st + t^2"),
        (r"Suppose that either $x > 1$, or $y > 1$ and $z > 1$.", "z^2 > 1"),
    ],
    ids=["group", "operators", "either"],
)
def test_words_that_leave_a_step_open(save, words, claim):
    path = save(rf"{words} Then \[ {claim}. \]")
    assert [result.verdict for result in pacproof.check(path, jobs=1)] == ["unknown"]


def test_a_recurrence_serves_though_its_index_was_never_called_whole(save):
    words = r"Let $x_t, g_t \in \mathbb{R}^d$ with $\|g_t\| \le L$, and let $x_{t+1} = x_t - g_t$."
    path = save(rf"{words} Then \[ \|x_{{t+1}}\|^2 = \|x_t\|^2 - 2\langle g_t, x_t \rangle + \|g_t\|^2. \]")
    assert [result.verdict for result in pacproof.check(path, jobs=1, timeout=120)] == ["proved"]


def test_what_a_choice_gives_is_a_step(save):
    path = save(r"Let $f(x) := x^2 + x$. We pick $a = 2$, and get \[ f(a) = 7. \]")
    assert [result.verdict for result in pacproof.check(path, jobs=1)] == ["refuted"]
