"""Displays in all their layouts, as steps at their lines."""

import pytest


@pytest.mark.parametrize(
    ("opener", "first", "second", "closer"),
    [
        (r"\begin{align}", r"2a &\le 2b \nonumber \\[2pt]", r"&< 2c.", r"\end{align}"),
        (r"\begin{align*}", r"&2a \le{} 2b, && \text{(as $b \ge a$)} \\", r"<{}& 2c", r"\end{align*}"),
        (r"\begin{alignat}{2}", r"2a &\le 2b &\quad& \text{by Jensen} \\", r"&< 2c", r"\end{alignat}"),
        (r"\begin{eqnarray*}", r"2a & \le & 2b \\", r"& < & 2c \\", r"\end{eqnarray*}"),
        (r"\begin{gather}", r"2a \le 2b \\", r"2b < 2c", r"\end{gather}"),
        (r"\begin{multline}", r"2a \le 2 \\ b \\", r"< 2c", r"\end{multline}"),
        (r"\begin{equation}\begin{split}", r"2a &\le 2b \\", r"&< 2c", r"\end{split}\end{equation}"),
        (r"\begin{align}", r"2a &\le 2b \\ \intertext{and so, if $x$,}", r"&< 2c", r"\end{align}"),
        (r"\begin{align}", r"2a &\le 2b \qquad (1 + x \le e^x) \\", r"&< 2c", r"\end{align}"),
        (r"\[", r"2a \le 2b", r"< 2c", r"\]"),
        ("$$", r"2a \le 2b^{\phantom{2}}", r"< 2c \eqno(3)", "$$"),
        (r"\[ \begin{array}{rcl}", r"2a &\le& 2b \\", r"&<& 2c", r"\end{array} \]"),
    ],
)
def test_each_link_of_a_chain_is_a_step_at_its_line(read, opener, first, second, closer):
    paper = read("\n".join([opener, first, second, closer]))
    assert paper.steps == [(2, "2a<=2b"), (3, "2b<2c")]
    assert (paper.gaps, paper.assumed()) == ([], set())


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (r"2a &\le 2b \\ &\quad - 2c", ["2a<=2b-2c"]),
        (r"2a &\le 2b \\ &\quad - 2c \le 2d", ["2a<=2b-2c", "2b-2c<=2d"]),
        (r"2a &\le 2b \\ -2c &\le 2d", ["2a<=2b", "-2c<=2d"]),
        (r"2a &\le 2b & -2c &\le 2d", ["2a<=2b", "-2c<=2d"]),
        (r"2a &\le 2b & 2c &\le 2d", ["2a<=2b", "2c<=2d"]),
        (r"2a &\le 2\left(b \right. \\ &\quad \left. + c\right)", ["2a<=2(b+c)"]),
        (r"2a &\le 2b \\ &\quad \times c", ["2a<=2btimesc"]),
        (r"2a &\le 2b \\ &\quad (c + 1)", ["2a<=2b(c+1)"]),
        (r"&2a \le 2b \\ &2c \le 2d", ["2a<=2b", "2c<=2d"]),
        (r"&2a \le 2b \\ &-2c \le 2d", []),
        (r"2a &\le 2b \\ &\quad (c + 1) \le 2d", []),
        (r"2a &\le 2b \\ &\quad \ln c \\ &\le 2d", []),
    ],
)
def test_rows_continue_or_start_anew_as_a_reader_would_take_them(read, rows, expected):
    paper = read(rf"\begin{{align}} {rows} \end{{align}}")
    assert paper.claims == expected
    assert bool(paper.gaps) == (not expected)


def test_inputs_are_read_in_place(save, read):
    save("\\newcommand{\\two}{2}\n% pacproof: given x > 0", "macros.tex")
    save("text\n\\[ \\two x > 0 \\]", "parts/one.tex")
    paper = read(r"\input macros \include{parts/one.tex}")
    assert paper.paper.steps[0].span.file.endswith("one.tex")
    assert (paper.steps, paper.assumed()) == ([(2, "2x>0")], {"x>0"})


def test_macros_can_open_displays_and_come_from_a_local_package(save, read):
    save(r"\newcommand{\be}{\begin{equation}} \def\ee{\end{equation}}", "short.sty")
    assert read("\\usepackage{amsmath,short}\n\\be 1 < 2 \\ee").steps == [(2, "1<2")]


def test_reading_stops_where_it_would_take_quadratic_time(read):
    gaps = read("\\newcommand{\\a}{\n" * 1000 + "\n$$1 < 2$$").paper.gaps
    assert (gaps[-1].span.line, gaps[-1].cause.startswith("reading stops here")) == (21, True)
