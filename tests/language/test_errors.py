"""Each mistake is refused with its cause, at the place that @ marks."""

from pathlib import Path

import pytest

from pacproof.language.formulas import parse_claim
from pacproof.language.pac import Loader
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_USE_DEPTH

T = "theorem t\n  fix x : real, n : int, H : class\n  "
P = "theorem t fix X : type, D : dist(X), S : set(X), f : X -> real, u : vector\n"
LEMMA = "theorem lemma fix k : int show k <= k\n"

MISTAKES = [
    ("@version 2", "reads version 1"),
    ("@lemma t", "unexpected 'lemma'"),
    ("use @fcts", "did you mean facts?"),
    ('use @"nowhere/else.pac"', "no file"),
    ("def a = 1\n@def a = 2", "already defined at t.pac:1:1"),
    ("def @ln(x) = x", "built-in name"),
    ("def @vc = 1", "built-in name"),
    ("def f(x, @x) = x", "declared twice"),
    ("def f(x) = @y", "unknown name y"),
    ("def f(x) = @f(x)", "unknown function f"),
    ("def f(x) = @sin(x)", "no trigonometry"),
    ('section @"open', "not closed"),
    ("theorem @t fix x : real", "claims nothing"),
    ("fact @f show 1 < 2", "needs its source"),
    ('fact @f cite "s" have 1 < 2 show 1 < 2', "one show and no proof"),
    ("theorem t fix x : @float", "unknown type float"),
    ("theorem t fix @e : real", "built-in name"),
    ("theorem t fix eps : real, @ε : int", "declared twice"),
    ("theorem t fix delta : real show @detla > 0", "did you mean delta?"),
    (T + "show x <=@", "ends early"),
    (T + "show @x", "expected a comparison"),
    (T + "show (x + 1 <= 2 @show", "expected ')'"),
    (T + "show 2@x <= 2", "unexpected 'x'"),
    (T + "show @|x| >= 0", "write abs(x)"),
    (T + "show @x(1 + x) > 0", "for a product write x*(...)"),
    (T + "show @ln > 0", "needs arguments"),
    (T + "show @ln(x, 2) > 0", "takes 1 argument, not 2"),
    (T + "show @Ln(x) > 0", "did you mean ln?"),
    (T + "show @H > 0", "H has type class, and real is needed here"),
    (T + "show vc(@x) > 0", "x has type real, and class is needed here"),
    (T + "show growth(H, @x) > 0", "and int is needed here"),
    (T + "show x < @oo", "upper limit"),
    (T + "show @sum(x, 1, n) > 0", "sum(body, i, lo, hi)"),
    (T + "show sum(x, i, 1, @i) > 0", "unknown name i"),
    (T + "show sum(x, i, 1, n) > @i", "unknown name i"),
    (T + "let y = n + 1 show sum(y, @n, 1, 3) > 0", "already in use"),
    (T + "show n > 0 for all @n in 1..n", "already in use"),
    (T + "have x > 0 @given x > 1", "must come before the steps"),
    (T + "show x > 0 @show x > 1", "must be the last step"),
    (T + "@calc x < 1 > 0", "point the same way"),
    (T + "@calc x != 1 != 0", "point the same way"),
    (T + "show x > 0 by @t", "must come before its use"),
    (T + "show x > 0 by @induction on x", "needs an integer"),
    (T + "show x > 0 expect @proved", "takes one of: refuted, undefined, vacuous"),
    (T + "show x > 0 expect refuted @expect undefined", "appears twice"),
    (T + "show x > 0 try @y in {1}", "not one of the variables"),
    (T + "show x > 0 try x in @{n}", "no variables"),
    (T + "show x > 0 try n in @3..1", "a range needs"),
    (T + "show x > 0 try n in {@1/2}", "and int is needed here"),
    (LEMMA + T + "show x > 0 by lemma(@j = n)", "not one of the variables k"),
    (LEMMA + T + "show x > 0 by lemma(k = @x)", "and int is needed here"),
    (LEMMA + T + "show x > 0 by lemma(k = n, @k = 1)", "two values"),
    (T + "show x > 0 try n in {1}, @n in {2}", "two values"),
    ("theorem slip show 2 < 1 expect refuted\n" + T + "show x > 0 by @slip", "cannot be used"),
    ("theorem t fix D : dist(@Y)", "unknown type Y"),
    ("theorem t fix D : @dist(int, int)", "written dist(A)"),
    ("theorem t fix f : @" + "int -> " * 200 + "int", "more parts than the limit"),
    ("def d(f) = f(@f)", "is needed here"),
    ("def d(f) = f(1) + @f", "f has type int -> real, and real is needed here"),
    ("folded def @vc(H : class) = 0", "built-in name"),
    ("folded def f(x) = @f(x) + 1", "unknown function f"),
    ("folded def c = (x == y for all x, y : @A)", "unknown type A"),
    (P + "show E(z ~ D, @z in S) > 0", "z in S has type bool, and real is needed here; for 0 or 1"),
    (P + "show Pr(z ~ D, @f(z)) > 0", "f(z) has type real, and bool is needed here"),
    (P + "show E(z ~ @S, f(z)) > 0", "S has type set(X), and dist(...) is needed here"),
    (P + "show @E(z in S, f(z)) > 0", "E is written E(x ~ D, body)"),
    (P + "show f(@1) > 0", "1 has type int, and X is needed here"),
    (P + "show @f(z, z) > 0 for all z : X", "f takes 1 argument, not 2"),
    (P + "show S == @D", "D has type dist(X), and set(X) is needed here"),
    (P + "show @u <= u", "u has type vector, and real is needed here"),
    (P + "show u*@u == 0", "write inner(u, v)"),
    (P + "show u + @1 == u", "1 has type int, and vector is needed here"),
    (P + "show card(@{}) == 0", "type of this empty set"),
    (P + "show f(@z ~ D) == 0", "variable of a binder"),
]


@pytest.mark.parametrize(("marked", "cause"), MISTAKES)
def test_a_mistake_is_located_and_explained(marked, cause):
    before = marked[: marked.index("@")].split("\n")
    with pytest.raises(InputError) as refusal:
        Loader().read(marked.replace("@", ""), Path("t.pac"))
    assert str(refusal.value.span) == f"t.pac:{len(before)}:{len(before[-1]) + 1}"
    assert cause in refusal.value.message


def test_a_circular_use_names_the_circle(tmp_path):
    for name, used in ("ab", "bc", "cb"):
        (tmp_path / f"{name}.pac").write_text(f"\nuse {used}")
    with pytest.raises(InputError, match=r"c\.pac:2:5: circular use: b\.pac -> c\.pac -> b\.pac"):
        Loader().load(tmp_path / "a.pac")


def test_the_deepest_formula_is_read_at_the_end_of_the_longest_chain_of_uses(tmp_path):
    nested = "sum(" * 97 + "x" + "".join(f", i{k}, 1, 1)" for k in range(97))
    (tmp_path / "f0.pac").write_text(f"def deep(x) = {nested} theorem t show deep(1) > 0")
    for k in range(MAX_USE_DEPTH + 1):
        (tmp_path / f"f{k + 1}.pac").write_text(f"use f{k}")
    assert "t" in Loader().load(tmp_path / f"f{MAX_USE_DEPTH}.pac").scope
    with pytest.raises(InputError, match="use is nested deeper than the limit"):
        Loader().load(tmp_path / f"f{MAX_USE_DEPTH + 1}.pac")


def test_an_error_on_the_command_line_says_which_argument():
    with pytest.raises(InputError, match=r"^given 2:1:4: "):
        parse_claim("x > 0", ["x > 1", "x >"])


def test_a_misspelt_integer_is_not_left_real_in_silence():
    with pytest.raises(InputError, match="M is declared an integer but appears nowhere"):
        parse_claim("m >= 1", ["m > 0"], ["M"])
