"""A step's verdict, given what its paper has said: proofs, conditions, alarms and repairs."""

import json
from pathlib import Path

import pytest

from pacproof import api
from pacproof.papers.judging.judgements import PaperStep

CASES = Path(__file__).parents[2] / "benchmarks" / "papers" / "sets" / "developed"
PADDING = "This sentence is here to make the paper a long one. " * 30


@pytest.fixture
def check(write):
    def results(text, **options):
        found = api.check(write(text), jobs=1, **{"cache": None, **options})
        assert not any("internal error" in note for result in found for note in result.notes)
        return {result.span.line: result for result in found}

    return results


def details(result):
    return result.detail(PaperStep)


def verdicts(results):
    return [result.verdict for result in results.values()]


def test_a_proof_names_just_the_lines_that_it_uses(check):
    results = check(r"""
        Let $0 < \eta < 1$.
        Let $c > 5$.
        Put $u = \eta^2$. Then
        \[ u + 1 \le \eta + 1. \]
    """)
    assert results[4].verdict == "proved"
    assert {assumption.span.line for assumption in results[4].rests_on} == {1, 3}


@pytest.mark.parametrize(
    ("claim", "conditions"),
    [
        (r"\frac{\epsilon}{2} \le \epsilon", [r"\epsilon \ge 0"]),
        (r"\frac{a}{b} \cdot b = a", [r"b \ne 0"]),
        (r"\delta^2 + c \le \delta + c", [r"\delta \ge 0", r"\delta \le 1"]),
    ],
)
def test_the_fewest_and_weakest_customary_conditions_are_listed(check, claim, conditions):
    result = check(rf"We now see that \[ {claim}. \]")[1]
    assert (result.verdict, list(details(result).conditions)) == ("conditional", conditions)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $a > 0$. Then \[ \frac{1}{a^2} \le \frac{1}{a}. \]",
        r"Let $\epsilon > 1$. Then \[ \epsilon^2 \le \epsilon. \]",
        r"Let $a \in \mathbb{R}$. Then \[ a + 1 \le 2a + 1. \]",
        r"By the triangle inequality, \[ |a + b| \ge |a| + |b|. \]",
        r"By the triangle inequality, \[ |2a + b| \ge |2a| + |1 \cdot b|. \]",
        r"It is well known that \[ e^x > 1 + x. \]",
    ],
)
def test_a_custom_never_overrides_the_paper_or_hides_a_slip(check, text):
    assert check(text)[1].verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "change"),
    [
        (r"(a - b)^2 = a^2 + 2ab + b^2", "sign"),
        (r"(a + b)^2 = a^2 + 4ab + b^2", ("4 a b", "2 a b")),
        (r"(1 - a)^n \le e^{-2an}", None),
        (r"\sum_{i=0}^{n} a^i = \frac{1 - a^n}{1 - a}", ("a^{n}", "a^{n + 1}")),
        (r"2ab \ge a^2 + b^2", (r"\ge", r"\le")),
    ],
)
def test_a_slip_gets_a_counterexample_and_a_repair_that_is_proved(check, claim, change):
    setting = r"Let $a, b \in (0, 1)$, and let $n$ be a positive integer. Then "
    result = check(rf"{setting} \[ {claim}. \]")[1]
    assert (result.verdict, bool(result.witness)) == ("refuted", True)
    assert not isinstance(change, tuple) or details(result).change == change
    assert check(rf"{setting} \[ {details(result).repair}. \]")[1].verdict == "proved"


def test_of_the_edits_that_weaken_a_bound_the_tightest_is_the_repair(check):
    result = check(r"Let $p \in [0, 1]$. Then we have \[ p(1 - p) \le \frac{1}{8}. \]")[1]
    assert details(result).change in [("8", "4"), (r"\frac{1}{8}", r"\frac{1}{4}")]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $a, b > 0$, where $a$ is dominated by $b$ in the usual way. Then \[ a + b \le 2b. \]",
        r"Let $r, R > 0$ be such that the small ball fits the large. Then \[ 1 + 2R/r \le 3R/r. \]",
        r"Let $\gamma \in (0, 1)$ be suitably small. Then \[ \frac{1}{1 - \gamma} \le 2. \]",
        r"Let $\ell$ be a loss that ignores the order of its inputs. Then \[ 2\ell(a, b) = 2\ell(b, a). \]",
        r"Suppose, for a contradiction, that $a^2 < 0$. Then \[ a^2 + 1 < 1. \]",
    ],
)
def test_what_unread_words_might_justify_is_no_alarm(check, text):
    assert not check(text)[1].verdict.is_wrong


@pytest.mark.parametrize(
    "claim",
    [
        r"\Pr(|X - a| > 2\sqrt{p}) \le \frac{1}{4}",
        r"\Pr(h(x) = h(y)) \le \frac{r - 1}{p}",
    ],
)
def test_a_chance_under_a_law_that_was_not_read_is_no_alarm(check, claim):
    words = r"Let $X$ and the random function $h$ be as in our running example, with $p > 0$ and $r \ge 2$."
    assert not check(rf"{PADDING} {words} Then \[ {claim}. \]")[1].verdict.is_wrong


def test_a_step_that_is_never_true_hides_no_later_slip(check):
    results = check("\\[ x^2 + 1 = x^2 + 2 \\]\n\\[ e^x > 1 + x \\]")
    assert verdicts(results) == ["refuted", "refuted"]


def test_an_algebraic_slip_is_found_among_unread_words(check):
    results = check(rf"""
        {PADDING} Let $a$ and $b$ be tuned as in the appendix. Then
        \[ (a + b)^2 - a^2 = 2ab - b^2, \]
        \[ a^2 + ab \le 2b^2 + 1. \]
    """)
    assert verdicts(results) == ["refuted", "unknown"]
    assert "line 1 may supply what is missing" in " ".join(results[3].notes)


def test_an_unknown_step_says_what_is_left_of_it(check):
    result = check(r"Let $c > 0$, with $u$ chosen well. Then \[ c \, e^{u} + 3 \le c \, e^{v} + 3. \]")[1]
    assert (result.verdict, details(result).needs) == ("unknown", r"u \le v")


def test_a_slip_proves_nothing_and_its_neighbours_are_still_checked(check):
    results = check(r"""
        Let $a > 0$. We have, by expanding,
        \begin{align*}
          (a + 1)^2 &= a^2 + a + 1 \\
            &\ge a + 1.
        \end{align*}
        Hence \[ (a + 1)^2 - a^2 \le a + 1. \]
    """)
    assert verdicts(results) == ["refuted", "proved", "refuted"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $a > 1$. Assume that $a < 0$. Then \[ a + 1 = a + 2. \]",
        r"Let $a > 0$. Then \[ a + 1 \le 3, \] where we used that $a + 1 \le 3$.",
        r"""\begin{lemma} Let $a > 0$. Then $a^2 + 1 \le 3a$. \end{lemma}
            \begin{proof} Clearly \[ a^2 + 1 \le 3a. \] \end{proof}""",
    ],
)
def test_no_proof_is_circular_or_rests_on_a_contradiction(check, text):
    assert {"proved", "conditional"}.isdisjoint(verdicts(check(text)))


def test_a_bare_logarithm_is_natural_only_beside_an_exponential(check):
    setting = r"Let $u > 0$ be any positive number. Then"
    assert check(rf"{setting} \[ \exp(\log u) + 1 = u + 1. \]")[1].verdict == "proved"
    assert check(rf"{setting} \[ 1 + \log u \le u. \]")[1].verdict == "unknown"


def test_a_cited_step_is_trusted_and_whatever_uses_it_says_so(check):
    results = check(r"""
        \[ L + 1 \le R + 2 \label{eq:gap} \] % pacproof: cite Vapnik 1998
        \[ 2L \le 2R + 2 \] % pacproof: by eq:gap
        \[ 2R \le 2L + 2 \] % pacproof: by eq:gap
    """)
    assert verdicts(results) == ["cited", "proved", "refuted"]
    assert [assumption.source for assumption in results[2].rests_on] == ["Vapnik 1998"]


def test_a_rerun_searches_only_for_what_was_edited(check, tmp_path):
    text = r"""
        Let $a > 0$, with $b$ chosen well. Then \[ a + 1 \le (a + 1)^2. \]
        Also \[ a^2 + b \le a^3 + 7. \]
        Also \[ 2a + 2 = 3(a + 1). \]
    """
    cache = tmp_path / "cache"
    first = check(text, cache=cache)
    stored = {path: path.stat().st_mtime_ns for path in cache.rglob("*.json")}
    moved = check("\n        A new first line.\n" + text, cache=cache)
    assert verdicts(moved) == verdicts(first) == ["proved", "unknown", "refuted"]
    assert set(cache.rglob("*.json")) == set(stored)
    assert verdicts(check(text.replace("3(a", "2(a"), cache=cache)) == ["proved", "unknown", "proved"]


def test_a_forged_cache_entry_proves_nothing(check, tmp_path):
    text, cache = r"Let $b$ be chosen well. Then \[ b^4 + b \le b^3 + 7. \]", tmp_path / "cache"
    assert verdicts(check(text, cache=cache)) == ["unknown"]
    (entry,) = (cache / "steps").iterdir()
    entry.write_text(entry.read_text().replace('"verdict":"unknown"', '"verdict":"proved"'))
    assert '"proved"' in entry.read_text()
    assert verdicts(check(text, cache=cache)) == ["unknown"]


@pytest.mark.parametrize("name", ["contraction", "erm", "second_moment", "two_scopes", "union"])
def test_a_labelled_case(name):
    (case,) = (
        case for case in json.loads((CASES / "cases.json").read_text()) if case["file"] == f"{name}.tex"
    )
    found = {r.span.line: r.verdict for r in api.check(CASES / "cases" / case["file"], jobs=1, cache=None)}
    assert {found[line] for line in case["claim_lines"]} <= {"proved", "conditional"}
    assert [line for line in found if found[line] == "refuted"] == [case["slip_line"]] * bool(
        case["slip_line"]
    )


def test_a_definition_holds_wherever_its_terms_have_values(check):
    results = check(r"""
        Define $g(x) = x \ln\frac{1}{x}$. Let $a > 0$. Then
        \[ g(a) + a \ln a = 0, \]
        \[ 2g(a) + a \ln a = 3g(a) - a \ln a. \]
    """)
    assert verdicts(results) == ["proved", "refuted"]


def test_conditions_are_put_as_an_author_would_put_them(check):
    result = check(r"Let $c \in \mathbb{R}$. Then \[ \frac{4c}{2(1 - c)^2} = \frac{2c}{(1 - c)^2}. \]")[1]
    assert details(result).conditions == (r"1 - c \ne 0",)


def test_a_repair_shows_enough_to_be_found(check):
    result = check(r"Let $a > 1$ and $h > 0$. Then \[ a^{2} \cdot a^{h - 3} + h = a^{h + 1} + h. \]")[1]
    assert details(result).change == ("h + 1", "h - 1")


def test_a_long_paper_has_a_short_search_that_still_proves_and_refutes(check, tmp_path):
    text = rf"""
        {PADDING * 7} Let $0 < r < 1$, and put $u = r^2$.
        Let $b$ and $p$ be chosen well. Then
        \[ \frac{{u - 1}}{{r - 1}} = r + 1, \]
        \[ (u + b)^2 = r^4 - 2ub + b^2, \]
        \[ p + b^2 \le 1, \]
        \[ p \le 1. \]
    """
    first, again = (check(text, cache=tmp_path / "cache") for _ in range(2))
    assert verdicts(first) == verdicts(again) == ["proved", "refuted", "unknown", "proved"]


@pytest.mark.parametrize(
    "words", ["[Draft] Assume that $a < b$.", "Without loss of generality, $a < b$.", "Assume wlog $a < b$."]
)
def test_a_supposition_is_no_claim(check, words):
    results = check(rf"""
        \begin{{proof}} {words}
        Then \[ 2a < a + b. \] \end{{proof}}
    """)
    assert {line: result.verdict for line, result in results.items()} == {2: "proved"}


def test_a_definition_that_no_sample_meets_hides_no_other_premise(check):
    results = check(rf"""
        {PADDING * 7} Put $r_n = r_0 2^{{-n}}$. Let $\delta > 0$ be chosen well.
        Let $m$ be a natural number with $r_0 2^{{-m}} \le \delta$. Then \[ \delta \le r_0 2^{{-m+2}}. \]
        Hence \[ r_0 2^{{-m}} \ge \delta/4. \]
    """)
    assert verdicts(results) == ["unknown", "proved"]


@pytest.mark.parametrize(
    ("words", "is_settled"),
    [
        ("For each edge $e$ of the graph we find", False),
        ("Let $e$ be the error of the rule. Then", False),
        ("Our logarithms have the base $e$, so", True),
        ("We lose a factor of $e$, and find", True),
    ],
)
def test_an_e_that_words_introduce_is_not_the_constant(check, words, is_settled):
    assert (check(rf"{words} \[ \ln e = 1. \]")[1].verdict == "proved") == is_settled


def test_what_a_theorem_assumes_in_addition_is_not_for_its_whole_proof(check):
    results = check(r"""
        \begin{theorem} Let $x$ be real. Then $x^2 \ge 0$. Assume in addition that $x > 1$.
        Then $x^2 > x$. \end{theorem}
        \begin{proof} We have \[ x^3 \ge x. \] \end{proof}
    """)
    assert verdicts(results) == ["proved", "proved", "unknown"]


def test_a_dotted_square_is_of_a_vector_whatever_other_formulas_suggest(check):
    results = check(r"""
        \[ (x \cdot y)^2 = (x \cdot x)(y \cdot y) \]
        \[ \frac{1}{x} + \frac{1}{y} = \frac{x + y}{xy} \]
    """)
    assert results[1].verdict == "unknown"


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (r"Let $b > 0$, $K > 1$. Then \[ \frac{\ln(K e^{b M})}{b} = M + b \ln K. \]", r"\frac{\ln(K)}{b}"),
        (r"Let $0 < p < 1$, $q = 1 - p$. Then \[ h^2 q = p h^2. \]", "1 - p"),
        (r"Let $n > 1$. Then \[ \tau + \frac{n s}{n^2} = \frac{\tau + s}{n}. \]", r"\frac{s}{n}"),
        (r"Let $n > 0$. Then \[ \int_0^\infty e^{-n u}\,du = n. \]", "n"),
    ],
)
def test_slips_of_more_kinds_are_refuted(check, text, change):
    result = check(text)[1]
    assert result.verdict == "refuted" and change in details(result).reading + str(details(result).repair)


@pytest.mark.parametrize(
    ("words", "verdict"),
    [("the reward of the agent", "refuted"), ("the largest share of the budget", "unknown")],
)
def test_words_that_only_name_a_letter_hold_no_slip_back(check, words, verdict):
    results = check(rf"Let $r$ be {words}. Then \[ r^2 \ge \frac{{r}}{{2}} - \frac{{1}}{{20}}. \]")
    assert results[1].verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        r"It goes on thus: \[ t_{k+1} = \frac{1 + \sqrt{1 + 4 t_k^2}}{2}. \]",
        r"Let $c, T > 1$, and let $m \ge 1$ be large enough. Then \[ \frac{c T}{\sqrt{m}} \le c T^{2/3}. \]",
    ],
)
def test_a_recurrence_or_a_weakening_that_is_exact_only_at_1_is_no_alarm(check, text):
    assert not any(result.verdict.is_wrong for result in check(text).values())


def test_an_index_lies_where_its_family_is_spoken_of(check):
    result = check(r"Suppose that $g_i \le G$ for all $i \in [K]$. Then \[ 2 g_j \le 2 G. \]")[1]
    assert result.verdict == "conditional" and r"j \le K" in details(result).conditions


@pytest.mark.parametrize(
    ("space", "claim", "is_settled"),
    [
        (r"\mathbb{R}^d", r"|\langle u, v \rangle| \le \|u\|_1 \|v\|_\infty", True),
        (r"\mathbb{R}^d", r"\|u\|_\infty \le \|u\|_2", True),
        (r"\mathbb{R}^d", r"\|u\|_2 \le \|u\|_\infty", False),
        (r"L^2(\mu)", r"\|u\|_\infty \le \|u\|_2", False),
    ],
)
def test_what_is_known_of_the_norms_of_order_1_and_infinity(check, space, claim, is_settled):
    result = check(rf"Let $u, v \in {space}$. Then \[ {claim}. \]", effort=2)[1]
    assert (result.verdict in ("proved", "conditional")) == is_settled


@pytest.mark.parametrize(("words", "is_settled"), [("", True), ("Luck can bring $R$ below zero.", False)])
def test_no_sign_is_assumed_of_a_random_variable_that_unread_words_describe(check, words, is_settled):
    step = r"\[ \Pr(R \ge a) \le \mathbb{E}[R] / a. \]"
    result = check(f"Let $R$ be a random variable. {words} Let $a > 0$. Then {step}")[1]
    assert (result.verdict == "conditional") == is_settled


@pytest.mark.parametrize(("norm", "is_settled"), [("F", True), ("2", False)])
def test_the_trace_gives_the_frobenius_norm_alone(check, norm, is_settled):
    step = rf"\[ \|A\|_{norm}^2 = \operatorname{{tr}}(A^\top A). \]"
    assert (check(f"Let $A$ be a matrix. Then {step}", effort=1)[1].verdict == "proved") == is_settled
