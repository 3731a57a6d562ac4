"""What a referee does with the steps of a thesis or a blueprint, where each step gets only a short search."""

import pytest

from pacproof import api

PADDING = "This sentence is here to make the paper a long one. " * 210
SETTLED = ("proved", "conditional")
PACKING = r"""
    \begin{lemma}\label{pack} $M_{2\varepsilon}(A) \le N_\varepsilon(A)$. \end{lemma}
    \begin{lemma}\label{cover} $N_\varepsilon(A) \le M_\varepsilon(A)$. \end{lemma}
    \begin{lemma} Let $r > 0$. Then all is well. \end{lemma}
    \begin{proof} By Lemma \ref{pack} and Lemma \ref{cover},
"""


@pytest.fixture
def last_verdict(write):
    def verdict(text):
        return list(api.check(write(f"{PADDING}\n\n{text}"), jobs=1, cache=None))[-1].verdict

    return verdict


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (PACKING + r"\[ N_{2r}(B) \le N_{%s}(B). \] \end{proof}", "r", "4r"),
        (r"Let $A$ be a matrix and $x$ a vector. Then \[ \|x\|_A^2 = %s x^\top A x. \]", "", "2"),
        (r"Let $\pi$ be a policy. Then \[ \frac{\pi^2}{6} \le %s. \]", "2", "1"),
        (
            r"Let $R(s, a)$ be the reward, and $R > 0$ a radius. Then \[ R(L + 1) = RL + %s. \]",
            "R",
            "1",
        ),
        (
            r"""Let $X$ and $Y$ be random variables. Then
            \[ \Pr(X + Y > 2t) \le \Pr(X > t) + \Pr(Y > %s). \]""",
            "t",
            "2t",
        ),
    ],
    ids=["cited lemmas", "a weighted norm", "a constant with a namesake", "a product", "a union bound"],
)
def test_a_step_is_settled_and_its_slip_is_not(last_verdict, text, true, false):
    assert last_verdict(text % true) in SETTLED
    assert last_verdict(text % false) not in SETTLED


def test_a_composition_in_a_superscript_is_no_power(last_verdict):
    assert last_verdict(r"Let $R > 0$. Then \[ R^{f \circ g} > 0. \]") not in SETTLED


def test_a_lemma_with_a_constant_of_its_own_holds_only_for_its_own_letters(last_verdict):
    text = r"""
        Let $\varepsilon > 0$, and let $C$ be large enough.
        \begin{lemma}\label{bound} $N_\varepsilon(A) \le C$. \end{lemma}
        \begin{proof} By Lemma \ref{bound}, \[ N_{\varepsilon/2}(A) \le C. \] \end{proof}
    """
    assert last_verdict(text) not in SETTLED


def test_an_event_may_imply_another_for_reasons_that_were_not_read(last_verdict):
    text = r"""
        Let $X$ and $Y$ be random variables, and suppose that $Y$ is chosen greedily. Then
        \[ \Pr(X > 1) \le \Pr(X > 1, Y > 0). \]
    """
    assert last_verdict(text) == "unknown"
