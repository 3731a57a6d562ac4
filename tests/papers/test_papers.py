"""Reading whole papers: displays, macros, files, comments and bad input. No prover runs here."""

import pytest

from pacproof.checking.sources import gather
from pacproof.papers.context.paper import load_paper


def steps(paper):
    return [(step.span.line, str(step.claim)) for step in paper.steps]


def claims(paper):
    return [str(step.claim) for step in paper.steps]


def givens(paper):
    return [[str(given.formula) for given in step.givens] for step in paper.steps]


def gaps(paper):
    return [(gap.span.line, gap.kind) for gap in paper.gaps]


@pytest.mark.parametrize(
    ("opener", "first", "second", "closer"),
    [
        (r"\begin{align}", r"2a &\le 2b \nonumber \\[2pt]", r"&< 2c.", r"\end{align}"),
        (r"\begin{align*}", r"&2a \le{} 2b, && \text{(as $b \ge a$)} \\", r"<{}& 2c", r"\end{align*}"),
        (r"\begin{alignat}{2}", r"2a &\le 2b &\quad& \text{by Jensen} \\", r"&< 2c", r"\end{alignat}"),
        (r"\begin{eqnarray*}", r"2a & \le & 2b \\", r"& < & 2c \\", r"\end{eqnarray*}"),
        (r"\begin{gather}", r"2a \le 2b \\", r"2b < 2c", r"\end{gather}"),
        (r"\begin{multline}", r"2a \le 2 \cdot \\ b \\", r"< 2c", r"\end{multline}"),
        (r"\begin{equation}\begin{split}", r"2a &\le 2b \\", r"&< 2c", r"\end{split}\end{equation}"),
        (r"\begin{align}", r"2a &\le 2b \\ \intertext{and so, if $x$,}", r"&< 2c", r"\end{align}"),
        (r"\begin{align}", r"2a &\le 2b \qquad (1 + x \le e^x) \\", r"&< 2c", r"\end{align}"),
        (r"\[", r"2a \le 2b", r"< 2c", r"\]"),
        ("$$", r"2a \le 2b^{\phantom{2}}", r"< 2c \eqno(3)", "$$"),
        (r"\[ \begin{array}{rcl}", r"2a &\le& 2b \\", r"&<& 2c", r"\end{array} \]"),
    ],
)
def test_each_link_of_a_chain_is_a_step_at_its_line(paper, opener, first, second, closer):
    read = paper("\n".join([opener, first, second, closer]))
    assert steps(read) == [(2, "2*a <= 2*b"), (3, "2*b < 2*c")]
    assert (read.gaps, givens(read)) == ([], [[], []])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (r"2a &\le 2b \\ &\quad - 2c", ["2*a <= 2*b - 2*c"]),
        (r"2a &\le 2b \\ &\quad - 2c \le 2d", ["2*a <= 2*b - 2*c", "2*b - 2*c <= 2*d"]),
        (r"2a &\le 2b \\ -2c &\le 2d", ["2*a <= 2*b", "-2*c <= 2*d"]),
        (r"2a &\le 2b & -2c &\le 2d", ["2*a <= 2*b", "-2*c <= 2*d"]),
        (r"2a &\le 2b & 2c &\le 2d", ["2*a <= 2*b", "2*c <= 2*d"]),
        (r"2a &\le 2\left(b \right. \\ &\quad \left. + c\right)", ["2*a <= 2*(b + c)"]),
        (r"2a &\le 2b \\ &\quad \times c", ["2*a <= 2*b*c"]),
        (r"2a &\le 2b \\ &\quad (c + 1)", []),
        (r"&2a \le 2b \\ &2c \le 2d", ["2*a <= 2*b", "2*c <= 2*d"]),
        (r"&2a \le 2b \\ &-2c \le 2d", []),
        (r"2a &\le 2b \\ &\quad (c + 1) \le 2d", []),
        (r"2a &\le 2b \\ &\quad \ln c \\ &\le 2d", []),
    ],
)
def test_rows_continue_or_start_anew_as_a_reader_would_take_them(paper, rows, expected):
    read = paper(rf"\begin{{align}} {rows} \end{{align}}")
    assert claims(read) == expected
    assert bool(read.gaps) == (not expected)


def test_implications_and_side_conditions_become_givens(paper):
    read = paper(r"""
        \begin{align}
          2x &> 2 \\
          \iff 3x &> 3 \\
          \implies 4x &> 0
        \end{align}
        \begin{gather} 2x > 0 \text{ for } x > 1 \\ 2x < 0, \quad x < -1 \end{gather}
    """)
    assert claims(read) == ["3*x > 3", "2*x > 2", "4*x > 0", "2*x > 0", "2*x < 0"]
    assert givens(read) == [["2*x > 2"], ["3*x > 3"], ["2*x > 2", "3*x > 3"], ["x > 1"], ["x < -1"]]


def test_what_tex_would_not_typeset_is_not_read(paper):
    read = paper(r"""
        % \[ 1 < 0 \]
        \begin{verbatim} \[ 1 < 0 \] { \end{verbatim} \verb|$$ {| \url{a%b}
        \iffalse \[ 1 < 0 \] \ifx a b \fi \[ 1 < 0 \] \else \[ 1 < 2 \] \fi
        $a$$b$ costs 5\% or \$3\\[2pt] \[ 2 < 3 \]
        \newenvironment{wrong}{\[ 1 < 0}{\]}
        \end{document}
        \[ 1 < 0 \]
    """)
    assert (steps(read), read.gaps) == ([(3, "1 < 2"), (4, "2 < 3")], [])


@pytest.mark.parametrize(
    ("definitions", "use", "meaning"),
    [
        (r"\newcommand{\eps}{\varepsilon}", r"2\eps", "2*eps"),
        (r"\newcommand*\half[1]{\frac{#1}{2}}", r"\half{\half x}", "x/2/2"),
        (r"\newcommand{\pow}[2][2]{{#2}^{#1}}", r"\pow{x} + \pow[3]{y}", "x^2 + y^3"),
        (r"\newcommand{\s}{a+b}", r"2\s", "2*a + b"),
        (r"\def\sq#1{#1^2}", r"\sq x", "x^2"),
        (r"\NewDocumentCommand{\q}{m m}{\frac{#1}{#2}}", r"\q{x}{y}", "x/y"),
        (r"\DeclareMathOperator*{\VC}{VCdim}", r"\VC(H)", "VCdim(H)"),
        (r"\DeclareMathOperator{\Ln}{ln}", r"\Ln x", "ln(x)"),
        (
            r"\DeclarePairedDelimiter{\ceil}{\lceil}{\rceil}",
            r"\ceil*{x} + \ceil[\big]{y}",
            "ceil(x) + ceil(y)",
        ),
        (r"\let\old\ln \renewcommand{\ln}{2\old}", r"\ln x", "2*ln(x)"),
        (r"\newcommand{\c}{2}\providecommand{\c}{3}{\renewcommand{\c}{4}}", r"\c x", "2*x"),
        (r"\newcommand{\e}{\ensuremath{\mathrm{e}}\xspace}", r"\e^x", "e^x"),
    ],
)
def test_macros(paper, definitions, use, meaning):
    assert claims(paper(rf"{definitions} \[ {use} > 0 \]")) == [f"{meaning} > 0"]


def test_macros_can_open_displays_and_come_from_a_local_package(write, paper):
    write(r"\newcommand{\be}{\begin{equation}} \def\ee{\end{equation}}", "short.sty")
    assert steps(paper("\\usepackage{amsmath,short}\n\\be 1 < 2 \\ee")) == [(2, "1 < 2")]


def test_a_macro_that_depends_on_a_conditional_is_not_guessed(paper):
    read = paper(r"\newif\ifa \ifa \def\c{1} \else \def\c{2} \fi \[ \c > 0 \]")
    assert (read.steps, gaps(read)) == ([], [(1, "unreadable")])
    assert r"depends on an \if" in read.gaps[0].cause


def test_inputs_are_read_in_place(write, paper):
    write("\\newcommand{\\two}{2}\n% pacproof: given x > 0", "macros.tex")
    write("text\n\\[ \\two x > 0 \\]", "parts/one.tex")
    read = paper(r"\input macros \include{parts/one.tex}")
    assert read.steps[0].span.file.endswith("one.tex")
    assert (steps(read), givens(read)) == ([(2, "2*x > 0")], [["x > 0"]])


DOUBLING = "".join(
    rf"\def\{a}{{\{b}\{b}\{b}\{b}}}" for a, b in zip("ABCDEFGHIJKLMN", "BCDEFGHIJKLMNO", strict=True)
)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (r"\[ \frac{1}{2 < 1 \]", "this { is never closed"),
        (r"\[ 1 < 2} \]", "this } closes nothing"),
        (r"\emph{never closed", "this { is never closed"),
        (r"stray } here", "this } closes nothing"),
        (r"\newcommand{\a}{\frac{1}{2}", "this { is never closed"),
        (r"\begin{align} 1 < 2", "is not closed"),
        (r"\newcommand{\a}{1+\a} \[ \a < 2 \]", r"\a is recursive"),
        (r"\def\a{\b\b} \def\b{\a\a} \[ \a < 2 \]", "is recursive"),
        (r"\def\a#1{#1#1} \[ \a\a < 2 \]", "is recursive"),
        (r"\def\a{\begin{center}\a\a} \a", "is recursive"),
        (DOUBLING + r"\[ \A < 2 \]", "limit"),
        (r"\newcommand{\a}[2]{#1} \[ 1 < \a x \]", "missing an argument"),
        (r"\input{paper}", r"circular \input: paper.tex -> paper.tex"),
        (r"\input{absent}", "no file absent.tex"),
        (r"\input{../secret}", "outside the paper's folder"),
        (r"\input{link}", "outside the paper's folder"),
        (r"\input{|date}", "no file"),
        (r"\input{latin}", "not UTF-8"),
        ("% pacproof: gven x > 0", "did you mean given"),
        (r"% pacproof: given x \approx 0", "not a comparison"),
        ("% pacproof: log 3", "log takes one of"),
        ("% pacproof: int 2m", "expected names"),
        ("% pacproof: by eq:absent", "unknown label"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_is_reported_at_its_line_and_the_rest_is_read(write, bad, cause):
    secret = write(r"\[ 7 < 8 \]", "secret.tex")
    path = write(f"\\[ 1 < 2 \\]\n{bad}\n\n\\[ 3 < 4 \\]\n", "own/paper.tex")
    path.with_name("link.tex").symlink_to(secret)
    path.with_name("latin.tex").write_bytes("é".encode("latin-1"))
    read = load_paper(path)
    assert steps(read) == [(1, "1 < 2"), (4, "3 < 4")]
    assert gaps(read) == [(2, "error")]
    assert cause in read.gaps[0].cause


def test_givens_last_as_long_as_their_theorem_and_its_proof(paper):
    read = paper(r"""
        \newtheorem{lem}{Lemma}
        % pacproof: given x > 0, y > 5
        \begin{lem} % pacproof: given x < 1
        \[ 2x > 1 \] \end{lem}
        \begin{proof} \[ 2x > 2 \] % pacproof: given x \ne 1/2
        \[ 2x > 3 \] \end{proof}
        \[ 2x > 4 \]
        % pacproof: forget
        \[ 2x > 5 \]
    """)
    lemma = ["x > 0", "x < 1"]
    assert givens(read) == [[*lemma], [*lemma, "x != 1/2"], lemma, ["x > 0"], []]


def test_comments_settle_ambiguities_once_for_the_file(paper):
    display = r"\[ \log x + a/bc + \ln 2k + f(x+1) + u(x+1) + \|w\| > 0 \]"
    read = paper(rf"""
        % pacproof: log 2; slash wide; argument narrow; naturals 0
        % pacproof: function f; real u; read \|w\| as W; given $k \in \mathbb N$
        {display}
    """)
    assert claims(read) == ["log2(x) + a/(b*c) + ln(2)*k + f(x + 1) + u*(x + 1) + W > 0"]
    assert (len(read.steps[0].readings), givens(read)) == (1, [["k >= 0"]])


def test_a_comment_speaks_of_its_own_row_or_the_next(paper):
    read = paper(r"""
        \begin{align}
          2a &\le 2b \\ % pacproof: cite Sauer; Shelah
             &\le 2c \\
          % pacproof: skip too long
             &\le 2d \\
             &\le 2n \label{eq:n} % pacproof: int n; cases n > 0; induction on n
        \end{align}
        \[ 2a \le 3n \] % pacproof: by \eqref{eq:n}(n = 2n)
    """)
    assert [step.cite for step in read.steps] == ["Sauer; Shelah", "", "", ""]
    assert [(gap.span.line, gap.cause) for gap in read.gaps] == [(5, "too long")]
    hints = read.steps[2].steps[0].hints
    assert (str(hints.cases[0]), str(hints.induction)) == ("n > 0", "n")
    assert [used.id for used in read.steps[3].references] == ["paper.tex:2", "paper.tex:3", "eq:n"]


def test_every_displayed_step_is_accounted_for(paper):
    read = paper(r"""
        \[ x^2 \ge 0 \]
        \[ x^2 + 1 \]
        \[ y := x^2 \]
        \[ m \ge 1/\epsilon \]
        \[ k \in [0, 1] \]
        \[ x^2 \approx 0 \le O(n) \]
        \[ \foo x \le 1 \]
        \[ \foo{ \] % pacproof: skip
        \[ z \ge 1 \] % pacproof: assume
        \[ z \ge 0 \]
    """)
    assert steps(read) == [(1, "x^2 >= 0"), (10, "z >= 0")]
    skipped = [(line, "skipped") for line in (2, 3, 4, 5, 6, 6)]
    assert gaps(read) == [*skipped, (7, "unreadable"), (8, "skipped"), (9, "assumed")]


def test_markdown(paper):
    read = paper(
        r"""
        # 100% of $5 and a stray { brace
        $\newcommand{\eps}{\varepsilon}$ <!-- pacproof: given \eps > 0 -->

        `$$ 1 < 0 $$` <!-- $$ 1 < 0 $$ --> \[1\] is a citation

        ```tex
        $$ 1 < 0 $$
        ```

            code: $$ 1 < 0 $$

        $$
        \begin{align}
        \eps &< 2\eps \\
        &< 3\eps
        \end{align}
        $$

        > ```math
        > 4\eps
        > > \eps
        > ```

        - item $$ 5\eps > 0 $$ <!-- pacproof: cite Euclid -->
        """,
        "notes.md",
    )
    assert steps(read) == [(14, "eps < 2*eps"), (15, "2*eps < 3*eps"), (21, "4*eps > eps"), (24, "5*eps > 0")]
    assert (read.gaps, givens(read), read.steps[-1].cite) == ([], [["eps > 0"]] * 4, "Euclid")


def test_an_unclosed_markdown_display_costs_only_itself(paper):
    read = paper("$$ 1 < 0\n\ntext\n\n$$ 1 < 2 $$\n", "notes.md")
    assert (steps(read), gaps(read)) == ([(5, "1 < 2")], [(1, "error")])


def test_a_folder_is_checked_paper_by_paper(write, tmp_path):
    write("\\documentclass{article}\\def\\two{2}\n\\input{a/part}\\[ 1 < \\two \\]", "main.tex")
    fragment = write(r"\[ \two < 3 \]", "a/part.tex")
    write("$$ 1 < 0 $$", "README.md")
    write("no displays", "todo.md")
    write("$$ 4 < 5 $$", "notes.md")
    assert sorted(str(step.claim) for step in gather([tmp_path]).statements) == ["1 < 2", "2 < 3", "4 < 5"]
    assert [str(step.claim) for step in gather([fragment]).statements] == ["2 < 3"]
    assert len(gather([tmp_path / "README.md"])) == 1


def test_a_paper_saved_on_windows_reads_the_same(write):
    path = write("% pacproof: given x > 0\n\\[ 2x\n> 0 \\] % pacproof: cite Euclid\n")
    clean = load_paper(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    saved = load_paper(path)
    assert (steps(saved), givens(saved), saved.steps[0].cite) == (steps(clean), [["x > 0"]], "Euclid")
