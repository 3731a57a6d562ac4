"""A step is settled with what the words before it give, and not with words that give less."""

import pytest

import pacproof

EVERY = r"Let $H$ be a finite set. Suppose that the risk $r(h)$ of %s $h \in H$ satisfies \[ r(h) \le 1. \]"
BOUNDED = r"Let $N, T \ge 1$ be integers. Here $\ell_t(%s) \in [0, 1]$ is a loss."
TAIL = (
    r"Let $Y$ be a random variable and $s \ge 1$. Recall that $\Pr[Y \ge t] = e^{-t}$ for every $t \ge %s$."
)
EVENTS = r"The events $F_1, \dots, F_R$ are then %s independent."


@pytest.mark.parametrize(
    ("words", "enough", "less", "step"),
    [
        (EVERY, "every", "some", r"\sum_{h \in H} r(h) \le |H|"),
        (BOUNDED, "i", "1", r"\sum_{t=1}^T \sum_{i=1}^N \ell_t(i) \le NT"),
        (TAIL, "0", "3", r"\Pr[Y \ge 2s] = e^{-2s}"),
        (EVENTS, "mutually", "pairwise", r"\Pr[\bigcap_{r=1}^R F_r] = \prod_{r=1}^R \Pr[F_r]"),
        (r"We argue on the good event, on which $a \le %s$.", "b", "2b", r"a - c \le b - c"),
        (r"Define \[ g_{\log}(z) := %s. \]", "2z", "3z", r"g_{\log}(y) - y = y"),
    ],
)
def test_words_give_a_premise(write, words, enough, less, step):
    def is_settled(filling):
        path = write(rf"{words % filling} Then \[ {step}. \]")
        return pacproof.check(path, jobs=1, cache=None, effort=1)[-1].verdict in ("proved", "conditional")

    assert is_settled(enough)
    assert not is_settled(less)


@pytest.mark.parametrize(("last", "is_settled"), [("N", True), ("M", False)])
def test_a_maximum_up_to_n_has_the_range_of_the_sum_beside_it(write, last, is_settled):
    step = rf"\max_{{i \le {last}}} a_i^2 \le \sum_{{i=1}}^N a_i^2"
    (result,) = pacproof.check(write(rf"Let $N \ge 1$. Then \[ {step}. \]"), jobs=1, cache=None, effort=1)
    assert (result.verdict in ("proved", "conditional")) == is_settled
