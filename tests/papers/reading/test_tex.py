"""Macros, environments and files: no display vanishes, and nothing but TeX is opened."""

import pytest

from pacproof.papers.context.loading import load_paper, load_papers


def test_what_tex_would_not_typeset_is_not_read(read):
    paper = read(r"""
        % \[ 1 < 0 \]
        \begin{verbatim} \[ 1 < 0 \] { \end{verbatim} \verb|$$ {| \url{a%b}
        \iffalse \[ 1 < 0 \] \ifx a b \fi \[ 1 < 0 \] \else \[ 1 < 2 \] \fi
        $a$$b$ costs 5\% or \$3\\[2pt] \[ 2 < 3 \]
        \newenvironment{wrong}{\[ 1 < 0}{\]} \newif\iflong \iflong \[ 1 < 0 \] \fi
        \longtrue \iflong \[ 3 < 4 \] \else \[ 1 < 0 \] \fi \ifpdf \[ 4 < 5 \] \else \[ 5 < 6 \] \fi
        \end{document}
        \[ 1 < 0 \]
    """)
    assert (paper.steps, paper.gaps) == ([(3, "1<2"), (4, "2<3"), (6, "3<4"), (6, "4<5"), (6, "5<6")], [])


ALPHABET = r"""\def\loop#1{\ifx\loop#1\else\one{#1}\expandafter\loop\fi}
\def\one#1{\expandafter\def\csname twice#1\endcsname{2#1}}\loop abcdefghijklmnopqrstuvwxyz\loop"""


@pytest.mark.parametrize(
    ("definitions", "use", "meaning"),
    [
        (r"\newcommand*\twice[1]{2#1}", r"\twice{x}+\twice yz", "2x+2yz"),
        (r"\newcommand{\pow}[2][2]{{#2}^{#1}}", r"\pow{x} + \pow[3]{y}", "x^2+y^3"),
        (r"\def\pair(#1,#2){#1+#2}", r"\pair(x,y)", "x+y"),
        (
            r"\NewDocumentCommand{\q}{s o m}{\IfBooleanT{#1}{2}#3\IfValueT{#2}{^#2}}",
            r"\q*{x}+\q[3]{y}",
            "2x+y^3",
        ),
        (r"\newcommand{\r}[1][]{\ifthenelse{\equal{#1}{}}{x}{y_#1}}", r"\r+\r[1]", "x+y_1"),
        (r"\makeatletter\def\s{\@ifstar{2x}{3x}}", r"\s*+\s", "2x+3x"),
        (r"\DeclarePairedDelimiter{\bars}{\lvert}{\rvert}", r"\bars*{x}+\bars[\big]{y}", "|x|+|y|"),
        (r"\DeclarePairedDelimiterX{\gap}[2]{|}{|}{#1-#2}", r"\gap*{x}{y}", "|x-y|"),
        (r"\let\old\ln \renewcommand{\ln}{2\old}", r"\ln x", "2lnx"),
        (r"\newcommand{\c}{2}\providecommand{\c}{3}{\renewcommand{\c}{4}}", r"\c x", "2x"),
        (r"\newcommand{\c}{\ensuremath{2}\xspace}", r"\c x", "2x"),
        (r"\newif\ifa\atrue \ifa \def\c{2} \else \def\c{3} \fi", r"\c x", "2x"),
        (ALPHABET, r"\twicea+\twicez", "2a+2z"),
        (r"\foreach \x in {A,...,C}{\expandafter\xdef\csname t\x\endcsname{2\x}}", r"\tB", "2B"),
        (r"\newglossaryentry{rate}{name={$2x$},description={a rate}}", r"\gls{rate}", "2x"),
    ],
    ids=lambda text: text[:25],
)
def test_macros(read, definitions, use, meaning):
    assert read(rf"{definitions} \[ {use} > 0 \]").claims == [f"{meaning}>0"]


def test_a_macro_that_depends_on_an_unknown_test_is_not_guessed(read):
    paper = read(r"\ifpdf \def\c{1} \else \def\c{2} \fi \[ \c > 0 \]")
    assert (paper.steps, paper.gaps) == ([], [(1, "unreadable")])


@pytest.mark.parametrize(
    ("definitions", "display"),
    [
        (r"\newenvironment{eqn}{\begin{equation}}{\end{equation}}", r"\begin{eqn} 1<0 \end{eqn}"),
        (r"\newenvironment{eqn}{\small\align}{\endalign}", r"\begin{eqn} 1&<0 \end{eqn}"),
        (r"\NewDocumentEnvironment{eq}{}{\[}{\]}", r"\begin{eq} 1<0 \end{eq}"),
        (r"\NewEnviron{eq}{\begin{align}\BODY\end{align}}", r"\begin{eq} 1<0 \end{eq}"),
        (r"\def\be{\begin{equation}} \def\ee{\end{equation}}", r"\be 1<0 \ee"),
        (r"\newcommand{\show}[2]{\begin{#1}#2\end{#1}}", r"\show{gather}{1<0}"),
        ("", r"\begin{empheq}[box=\fbox]{align} 1&<0 \end{empheq}"),
        ("", r"\begin{xalignat}{1} 1&<0 \end{xalignat}"),
        ("", r"\begin{numcases}{} 1<0 \end{numcases}"),
        ("", r"Text.\footnote{Indeed \[ 1<0 \]}"),
        ("", r"\begin{figure}\caption{\[ 1<0 \]}\end{figure}"),
        ("", r"\begin{itemize}\item \begin{mybox} $$1<0$$ \end{mybox}\end{itemize}"),
    ],
)
def test_a_display_is_found_however_it_is_written(read, definitions, display):
    assert read(f"{definitions}%\n{display}").steps == [(2, "1<0")]


def test_an_unknown_kind_of_display_is_listed(read):
    assert read(r"\begin{fancy} 1 &\le 0 \end{fancy} \begin{box} Text $1 \le 2$. \end{box}").gaps == [
        (1, "unreadable")
    ]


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
        (r"\def\a#1{#1#1} \[ \a\a < 2 \]", "is recursive"),
        (r"\def\a{\begin{center}\a\a} \a", "is recursive"),
        (DOUBLING + r"\[ \A < 2 \]", "limit"),
        (DOUBLING + r"\A", "limit"),
        (r"\newcommand{\a}[2]{#1} \[ 1 < {\a x} \]", "missing an argument"),
        (r"\input{paper}", r"circular \input: paper.tex -> paper.tex"),
        (r"\input{absent}", "no TeX file absent"),
        (r"\input{../secret.txt}", "no TeX file"),
        (r"\input{link}", "no TeX file"),
        (r"\input{|date}", "no TeX file"),
        ("% pacproof: gven x > 0", "did you mean given"),
        ("% pacproof: given x + 1", "not a comparison"),
        ("% pacproof: log 3", "log takes one of"),
        ("% pacproof: int 2m", "expected names"),
        ("% pacproof: by eq:absent", "unknown label"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_is_reported_at_its_line_and_the_rest_is_read(save, view, bad, cause):
    secret = save(r"\[ 7 < 8 \]", "secret.txt")
    path = save(f"\\[ 1 < 2 \\]\n{bad}\n\n\\[ 3 < 4 \\]\n", "own/paper.tex")
    path.with_name("link.tex").symlink_to(secret)
    paper = view(load_paper(path))
    assert (paper.steps, paper.gaps) == ([(1, "1<2"), (4, "3<4")], [(2, "error")])
    assert cause in paper.paper.gaps[0].cause


def test_a_preamble_never_sinks_the_paper(save, view):
    save(r"\newcommand{\two}{2}", "common/macros.tex")
    save(r"\def\three{3} \long\def\@R#1#2\fi\fi{\fi\fi#1} }} \ifx\a\b { \[ $", "paper/odd.sty")
    path = save(
        r"\documentclass{article}\input{glyphtounicode}\usepackage{amsmath,odd}\input{../common/macros}",
        "paper/main.tex",
    )
    path.write_bytes(
        path.read_bytes() + "\\begin{document} Erd\xf6s: \\[ \\two < \\three \\]".encode("latin-1")
    )
    paper = view(load_paper(path))
    assert (paper.claims, paper.gaps) == (["2<3"], [])
    assert "glyphtounicode" in paper.paper.remarks[0][1]


def test_a_chapter_at_any_depth_is_read_as_a_part_of_its_paper(save, view):
    save(
        r"""\documentclass{book}\def\two{2}\begin{document} Let $x > 0$.
        \input{a/broken} \InputIfFileExists{a/b/c/part}{}{} \[ 1 < \two \] \end{document}""",
        "main.tex",
    )
    save(r"} \input{absent}", "a/broken.tex")
    save(r"\[ 3x > x \]", "a/b/c/inner.tex")
    part = save(r"\[ \two x > x \] \input{inner}", "a/b/c/part.tex")
    (paper,) = map(view, load_papers([part], [part]))
    assert (paper.claims, paper.gaps, paper.assumed()) == (["2x>x", "3x>x"], [], {"x>0"})


def test_a_fragment_that_nothing_reads_in_borrows_the_macros_beside_it(save, view):
    save(r"\documentclass{book}\def\two{2}\begin{document} \[ 0 < 1 \] \end{document}", "main.tex")
    part = save(r"\[ \two < 3 \]", "part.tex")
    assert [view(paper).claims for paper in load_papers([part], [part])] == [["2<3"]]


def test_a_folder_gives_each_step_once(save, view):
    paths = [
        save(r"\[ \two < 3 \]", "a/part.tex"),
        save(r"\documentclass{article}\def\two{2}\begin{document}\input{a/part}\[ 1 < \two \]", "main.tex"),
        save("$$ 1 < 0 $$", "README.md"),
        save("no displays", "todo.md"),
        save("$$ 4 < 5 $$", "notes.md"),
    ]
    assert sorted(view(paper).claims for paper in load_papers(paths, [])) == [["2<3", "1<2"], ["4<5"]]
    assert len(load_papers(paths[2:3], paths[2:3])) == 1


def test_a_paper_saved_on_windows_reads_the_same(save, view):
    path = save("Let $x > 0$.\n\n\\[ 2x\n> 0 \\] % pacproof: cite Euclid\n")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    paper = view(load_paper(path))
    assert (paper.steps, paper.assumed(), paper.paper.steps[0].hints.cite) == (
        [(4, "2x>0")],
        {"x>0"},
        "Euclid",
    )


def test_theorems_are_numbered_as_tex_would(read):
    paper = read(r"""
        \newtheorem{thm}{Theorem}[section] \newtheorem{lem}[thm]{Lemma}
        \section{One} \section{Two} \begin{thm} \[ 1 < 2 \] \end{thm}
        \begin{lem}[Young] \[ 1 < 3 \] \end{lem} \appendix \section{More} \begin{lem} \[ 1 < 4 \] \end{lem}
    """)
    assert [step.heading for step in paper.paper.steps] == ["Theorem 2.1", "Lemma 2.2 (Young)", "Lemma A.1"]
