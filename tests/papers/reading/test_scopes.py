"""What each step may use, and for how long a thing that is said holds."""

import pytest

from pacproof.runtime.limits import MAX_SCOPE


def test_hypotheses_last_as_long_as_their_theorem_and_its_proof(read):
    paper = read(r"""
        Let $y > 5$. \begin{lemma} Let $x < 1$. \end{lemma}
        \begin{proof} \[ xy < y \] \end{proof} \[ 2xy < y \]
    """)
    assert (paper.assumed(0), paper.usable(1)) == ({"y>5", "x<1"}, {"y>5"})


@pytest.mark.parametrize(
    "proof",
    [
        r"\begin{proof}[Proof of Lemma~\ref{A}] %s \end{proof}",
        r"\begin{proof}[Proof of Lemma 1] %s \end{proof}",
        r"\section{Proof of Lemma~\ref{A}} %s",
        r"\section{Proof of \Cref{A}} \begin{lemma} Let $q > 0$. "
        r"\end{lemma}\begin{proof}\end{proof} \begin{proof} %s \end{proof}",
        r"We now prove Lemma~\ref{A}. \begin{proof} %s \end{proof}",
        r"\first* \begin{proof} %s \end{proof}",
    ],
)
def test_a_deferred_proof_has_the_hypotheses_of_its_own_theorem(read, proof):
    paper = read(
        r"\begin{restatable}{lemma}{first}\label{A} Let $p < 1$. \end{restatable} "
        r"\begin{lemma} Let $p > 2$. \end{lemma}" + proof % r"\[ p^2 \ge p \]"
    )
    assert (paper.assumed(), paper.paper.steps[0].heading) == ({"p<1"}, "Lemma 1")


def test_a_proof_of_an_unknown_theorem_takes_nobody_else_s_hypotheses(read):
    paper = read(
        r"\begin{lemma} Let $p > 2$. \end{lemma} \begin{proof}[Proof of \ref{A}] \[ p^2 \ge p \] \end{proof}"
    )
    assert (paper.assumed(), paper.unread()) == (set(), {"p"})


def test_a_result_holds_for_all_its_own_variables_under_its_hypotheses(read):
    paper = read(r"\begin{lemma}\label{a} Let $x > 1$. Then $x^2 > x$. \end{lemma} By \ref{a}, \[ 4 > 2 \]")
    assert paper.cited() == {"all x with x>1: x^2>x"}
    assert [fact.steps for fact in paper.paper.cited(paper.paper.steps[1])] == [(paper.paper.steps[0].id,)]


def test_a_result_about_the_paper_s_own_quantities_is_not_for_other_values(read):
    paper = read(r"Put $r = 1/d$. \begin{lemma} Let $d > 1$. Then $r < 1$. \end{lemma} \[ 2r < 2 \]")
    assert paper.usable(-1, "result") == {"if d>1: r<1"}


def test_a_result_with_an_unread_hypothesis_is_used_only_where_it_is_cited(read):
    lemma = r"\begin{lemma}\label{a} Let $x$ be a prime. Then $x \ge 2$. \end{lemma}"
    assert read(lemma + r"\[ 2x > 3 \]").usable() == set()
    assert read(lemma + r"By \ref{a}, \[ 2x > 3 \]").usable() == {"x>=2"}


def test_no_argument_goes_in_a_circle(read):
    paper = read(r"""
        \begin{lemma}\label{a} \[ 2x > 1 \] \end{lemma}
        \begin{proof} By \ref{a}, \ref{b}, \ref{c} and \ref{later}, \[ 4x > 2 \] So \[ 6x > 3
        \label{later} \] \end{proof}
        \begin{lemma}\label{b} \[ 8x > 4 \] \end{lemma} \begin{proof} By \ref{a}. \end{proof}
        \begin{lemma}\label{c} \[ 9x > 4 \] \end{lemma}
    """)
    assert paper.usable(1) == {"9x>4"}
    assert paper.usable(0) == {"4x>2", "6x>3"}


def test_a_conclusion_may_not_use_what_its_proof_supposed(read):
    paper = read(
        r"\begin{lemma} $2x > x$. \end{lemma} \begin{proof} Take $x > 0$. Then \[ 3x > x \] \end{proof}"
    )
    assert paper.usable(0) == {"if x>0: 3x>x"}


@pytest.mark.parametrize(
    "cases",
    [
        r"Suppose $x < 0$. Then \[ 2x < 0 \] Now suppose $x > 0$. Then \[ 2x > 0 \]",
        r"\textbf{Case 1:} $x < 0$. Then \[ 2x < 0 \] \textbf{Case 2:} $x > 0$. Then \[ 2x > 0 \]",
        r"\begin{itemize} \item Assume $x < 0$. So \[ 2x < 0 \] \item Assume $x > 0$. So \[ 2x > 0 "
        r"\] \end{itemize}",
        r"If $x < 0$, then \[ 2x < 0 \] If $x > 0$, then \[ 2x > 0 \]",
    ],
)
def test_a_case_ends_where_the_next_begins(read, cases):
    assert read(rf"\begin{{proof}} {cases} \end{{proof}}").usable() == {"x>0", "if x<0: 2x<0"}


def test_a_name_that_is_defined_again_has_a_new_meaning(read):
    paper = read(
        r"\begin{proof} Let $u = x$ and $v = 2u$. So \[ 2u = 2x \] Now let $u = 3x$. So \[ 2u = 6x "
        r"\] \end{proof}"
    )
    assert (paper.assumed(0), paper.usable(1)) == ({"u=x", "v=2u"}, {"u=3x"})


@pytest.mark.parametrize("words", [r"Under the assumptions of Lemma~\ref{a},", "In the same setting,"])
def test_a_theorem_may_take_over_the_hypotheses_of_another(read, words):
    first = r"\begin{lemma}\label{a} Let $x > 1$ and $y = 2x$. If $z > 0$, then $2z > 0$. \end{lemma}"
    paper = read(rf"{first} \begin{{lemma}} {words} \[ xy > z. \] \end{{lemma}}")
    assert paper.assumed() == {"x>1", "y=2x", "z>0"}


def test_a_proof_may_take_over_the_notation_of_another(read):
    first = r"\begin{lemma}\label{a} Let $x > 1$. \end{lemma} \begin{proof} Put $y = 2x$. \end{proof}"
    second = r"\begin{proof} As in the proof of Lemma~\ref{a}, \[ 2y > x. \] \end{proof}"
    assert read(first + r"\begin{lemma} More holds. \end{lemma}" + second).assumed() == {"y=2x"}


@pytest.mark.parametrize(("own", "assumed"), [("", {"all x: g(x)=cx"}), ("Let $g$ be convex.", {"g convex"})])
def test_a_later_lemma_may_use_a_function_of_an_earlier_one_but_not_its_choices(read, own, assumed):
    first = r"\begin{lemma} Let $g(x) = cx$ and $c = 2$. \end{lemma}"
    assert read(rf"{first} \begin{{lemma}} {own} Then \[ g(1) \le 2c. \] \end{{lemma}}").assumed() == assumed


def test_let_frees_a_letter_from_its_definition(read):
    text = r"Take the loss $f(x) = x^2$. \begin{lemma} Let $f$ be a function. Then $f(1) \ge 0$. \end{lemma}"
    assert read(text).assumed() == {"f function"}


@pytest.mark.parametrize(
    ("words", "implied"),
    [
        (r"Let $a_1, \dots, a_n > 0$.", {"i in [n]"}),
        (r"Let $a_j > 0$ for all $j \in [n]$.", set()),
        (r"Let $a_j > 0$ for all $j \in S$.", set()),
        (r"Let $b_j > 0$ for all $j \in [n]$.", set()),
    ],
)
def test_a_free_index_lies_where_its_family_was_described(read, words, implied):
    paper = read(rf"\begin{{lemma}} {words} Then \[ 2a_i > a_i. \] \end{{lemma}}")
    assert {fact for fact in paper.assumed() if fact.startswith("i ")} == implied


def test_an_index_with_another_range_is_in_doubt(read):
    paper = read(r"\begin{lemma} Let $a_1, \dots, a_n > 0$ and $i \ge 2$. Then \[ 2a_i > a_i. \] \end{lemma}")
    assert "i in [n]" not in paper.assumed() and paper.unread() == {"i"}


def test_a_for_all_hides_what_was_known_of_its_letter(read):
    paper = read(r"Let $0 < c < 1$. \begin{proof} For all $c > 0$, \[ c^2 \le c \] \end{proof}")
    assert paper.assumed() == {"c>0"}


def test_a_step_about_an_arbitrary_index_holds_for_all(read):
    proof = r"\begin{proof} %s So \[ 2a_t \le 1 \] Summing, \[ \sum_{t=1}^n 2a_t \le n \] \end{proof}"
    assert "all t with t>=1: 2a_t<=1" in read(proof % r"Fix $t \ge 1$.").usable()
    assert "2a_t<=1" in read(proof % r"Let $t$ be the last time of a loss.").usable()


def test_a_theorem_that_names_assumptions_has_those_alone(read):
    assumptions = "".join(
        rf"\begin{{assumption}}\label{{{n}}} $x > {n}$. \end{{assumption}}" for n in (1, 2, 3, 4)
    )
    theorem = assumptions + r"\begin{theorem} %s \[ 2x > 0 \] \end{theorem}"
    assert read(theorem % "").assumed() == {"x>1", "x>2", "x>3", "x>4"}
    assert read(theorem % r"Under Assumption~\ref{2},").assumed() == {"x>2"}
    assert read(theorem % r"Under Assumptions~\ref{1}--\ref{3},").assumed() == {"x>1", "x>2", "x>3"}


@pytest.mark.parametrize(
    ("text", "lasts"),
    [
        (r"\section{A} We assume $x > 1$.", True),
        (r"\section{Setting} Suppose $x > 1$.", True),
        (r"\section{A} Suppose $x > 1$.", False),
        (r"\section{Experiments} Let $x > 1$.", False),
        (r"\section{A} \begin{example} Let $x > 1$. \end{example}", False),
        (r"\section{A} We use $x = 5$.", False),
        (r"\section{A} When $x > 1$ the method is fast.", False),
        (r"\section{A} Text.\footnote{Let $x > 1$.}", False),
    ],
)
def test_how_long_running_text_holds(read, text, lasts):
    assert bool(read(text + r"\section{B} \[ 2x > 2 \]").assumed()) == lasts


def test_a_chapter_keeps_its_letters_but_for_their_ranges(read):
    book = (
        r"\chapter{A}\label{a} Let $c > 0$ and $y = 2c$. \chapter{B} Let $y = 3$. \chapter{%s} \[ 2y > c \]"
    )
    assert read(book % "C").assumed() == {"c>0"}
    assert read(book % r"Proofs for \ref{a}").assumed() == {"c>0", "y=2c"}


def test_a_chain_gives_its_links_and_its_ends(read):
    paper = read(
        r"\begin{align} 2a &\le 2b \\ &< 2c \label{e} \\ &\le 2d \end{align} By \eqref{e}, \[ a < c \]"
    )
    assert paper.cited() == {"2a<=2b", "2b<2c", "2a<2c"}
    assert "2a<2d" in paper.usable() and paper.usable(0) == set()
    assert [step.previous for step in paper.paper.steps] == ["", "paper.tex:1", "e", ""]


def test_comments_hold_where_they_stand(read):
    paper = read(r"""
        % pacproof: given x > 0, y > 5; int n
        \begin{lemma} % pacproof: given x < 1
        \end{lemma}
        \begin{proof} \[ 2xy > n \] % pacproof: given x < 1/2
        \[ 3xy > n \] \end{proof}
        % pacproof: forget; read \lVert w\rVert as W
        \[ 2x > \|w\| \]
    """)
    lemma = {"x>0", "y>5", "n integer", "x<1"}
    assert [paper.assumed(number) for number in range(3)] == [{*lemma, "x<1/2"}, lemma, set()]
    assert (paper.claims[-1], paper.usable(1, "step")) == ("2x>W", {"if x<1/2: 2xy>n"})


def test_a_comment_speaks_of_its_own_row_or_the_next(read):
    paper = read(r"""
        % pacproof: given n > 0
        \begin{align}
          2a &\le 2b \\ % pacproof: cite Sauer; Shelah
          % pacproof: skip too long
             &\le 2d \\
          2d &\le 2n \label{eq:n} % pacproof: cases n > 1; induction on n
        \end{align}
        \[ 2a \ge 1 \] % pacproof: assume
        \[ 2d \le 6n \] % pacproof: by \eqref{eq:n}(n = 3n)
    """)
    first, second, _ = paper.paper.steps
    assert (first.hints.cite, second.hints.cite, second.hints.induction.name) == ("Sauer; Shelah", "", "n")
    assert paper.gaps == [(5, "skipped"), (8, "assumed")]
    assert paper.cited() == {"if (3n)>0: 2d<=2(3n)"}


def test_every_link_of_every_display_is_accounted_for(read):
    paper = read(r"""
        \[ x^2 \ge 0 \]
        \[ x^2 + 1 \]
        \[ y := x^2 \]
        \[ x^2 \approx 0 \le O(n) \]
        \[ x + \le 1 \]
        \[ \foo{ \] % pacproof: skip
        If \[ z \ge 1 \]
        then \[ z \ge 0 \]
    """)
    assert [line for line, _ in paper.steps] == [1, 8]
    kinds = ["skipped", "assumed", "skipped", "skipped", "unreadable", "skipped", "assumed"]
    assert paper.gaps == list(zip([2, 3, 4, 4, 5, 6, 7], kinds, strict=True))


def test_a_scope_stays_small_however_long_the_paper(read):
    paper = read("Let $c > 0$." + "".join(rf" We assume $cx > {n}$. So \[ 2cx > {n} \]" for n in range(300)))
    assert len(paper.paper.scope(paper.paper.steps[-1])) <= MAX_SCOPE
    assert {"c>0", "cx>299"} <= paper.assumed()


@pytest.mark.parametrize(
    "solution", [r"\begin{proof}[Solution] %s \end{proof}", r"\begin{solution} %s \end{solution}"]
)
def test_a_solution_has_the_hypotheses_of_its_exercise_and_nothing_outlasts_them(read, solution):
    exercise = r"\begin{exercise} Let $p < 1$. Prove or disprove that $p^2 < p$. \end{exercise}"
    paper = read(exercise + solution % r"\[ p^3 < p \]" + r"\[ p^4 < p \]")
    assert (paper.assumed(-2), paper.usable(-1)) == ({"p<1"}, set())


def test_a_remark_between_a_theorem_and_its_proof_lends_it_nothing(read):
    paper = read(r"""
        \begin{lemma} Let $p > 2$. \end{lemma} \begin{remark} Let $p < 3$. \end{remark}
        \begin{proof} \[ p^2 \ge p \] \end{proof}
    """)
    assert paper.assumed() == {"p>2"}
