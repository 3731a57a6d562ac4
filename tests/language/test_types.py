"""Typed formulas: what each form builds, that it prints so as to read back, and polymorphic definitions."""

from pathlib import Path

import pytest

from pacproof.language.formulas import parse_claim
from pacproof.language.jsonl import load_jsonl
from pacproof.language.pac import Loader
from pacproof.logic import build as b
from pacproof.logic import term as t
from pacproof.logic.signature import OPERATORS
from pacproof.logic.traversal import subterms, unfold
from pacproof.logic.types import dist, function, set_of, type_variable
from pacproof.runtime.errors import InputError

FIXED = (
    "X : type, D : dist(X), f, g : X -> real, P, Q : X -> bool, S, T : set(X), z : X, a : real, k, m : int, "
    "s : int -> real, u, v : vector, A, B : matrix, F : (int, X) -> real, H : class"
)


def read(text):
    return Loader().read(text, Path("t.pac"))


def claim(text, before=""):
    return read(f"{before} theorem t fix {FIXED} show {text}").statements[-1].claim


FORMULAS = [
    "(P(z) and Q(z)) or not P(z)",
    "P(z) implies (Q(z) implies a > 0)",
    "f(x) >= 0 for all x in S",
    "(f(x) >= f(y) for all y : X) for some x in S",
    "s(i) > 0 for some i in 1..oo",
    "k in 1..m + 1",
    "{x in S : P(x)} == union({z}, {y : X : Q(y)})",
    "if(P(z), a, 0) == indicator(Q(z))",
    "E(x ~ D, f(x)) <= Var(x ~ D, g(x)) + Pr(x ~ D, P(x))",
    "integrable(w ~ D^m, f(w(1)))",
    "pushforward(x ~ D, indicator(P(x))) == bernoulli(a)",
    "E(x ~ given(y ~ D, f(y), a), g(x)) == 0",
    "sum(x in S, f(x)) + prod(i in 1..m, s(i)) == sum(s(i), i, 1, m)",
    "sup(x in S, f(x)) - inf(x in S, f(x)) >= max(x in S, f(x)) - min(x in T, max(f(x), a))",
    "summable(x in S, f(x)) and finite(image(x in S, pair(x, g(x))))",
    "derivative(x^2, x, a) == integral(2, y, 0, a)",
    "norm(u - a*v) <= inner(A*B*u + v, transpose(A)*v)",
    "sum(i in 1..m, s(i)*u) == vector_mean(x ~ D, f(x)*v)",
    "A - a*identity == inverse(B) + outer(u, v)",
    "independent(D, f, fun(x : X, g(x)^2)) and mutually_independent(D, 1..m, F)",
    "subset(difference(S, T), intersection(S, T))",
    "s(2^k) > F(k, z)",
]


@pytest.mark.parametrize("text", FORMULAS)
def test_a_formula_prints_so_that_it_reads_back(text):
    assert claim(str(claim(text))) is claim(text)


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("not P(z) and Q(z) or a > 0 implies a > 1", "(((not P(z)) and Q(z)) or (a > 0)) implies (a > 1)"),
        ("not (a + 1) > 0", "not (a + 1 > 0)"),
        ("¬P(z) ∧ z ∈ S ∨ z ∉ T ⇒ Q(z)", "not P(z) and z in S or not z in T implies Q(z)"),
        ("P(x) implies Q(x) for all x in S", "(x in S implies (P(x) implies Q(x))) for all x : X"),
        ("f(x) <= f(y) for all x, y in S", "(f(x) <= f(y) for all y in S) for all x in S"),
        ("P(x) for some x in X", "P(y) for some y : X"),
        ("Pr(x ~ D, P(x) | Q(x)) > 0", "Pr(x ~ given(y ~ D, Q(y), true), P(x)) > 0"),
        ("E(x ~ D, y ~ D, f(x)*g(y)) > 0", "E(x ~ D, E(y ~ D, f(x)*g(y))) > 0"),
        ("{f(x) : x in S} == {}", "image(x in S, f(x)) == {y : real : false}"),
        ("{x in S | P(x)} == S", "{x : X : x in S and P(x)} == S"),
        ("sup(x : X, f(x)) > 0", "sup(x in {y : X : true}, f(x)) > 0"),
        ("F(k)(z) == first((a, k))", "F(k, z) == first(pair(a, k))"),
        ("u == 0", "u == zero_vector"),
        ("2*a*u/3 == -v*a", "scale(1/3, scale(2*a, u)) == scale(a, scale(-1, v))"),
        ("A^-1*u == v", "act(inverse(A), u) == v"),
    ],
)
def test_two_ways_to_write_one_formula(short, long):
    assert claim(short) is claim(long)


def test_the_terms_are_those_of_the_signature():
    x = t.var("x", type_variable("X"))
    f, D = t.var("f", function(x.sort, "real")), t.var("D", dist(x.sort))
    S = t.var("S", set_of(x.sort))
    assert claim("E(x ~ D, f(x)) < sum(x in S, f(x))") is (b.expectation(f(x), x, D) < b.sum_over(f(x), x, S))


@pytest.mark.parametrize("op", [op for op, one in OPERATORS.items() if op.isidentifier() and one.arguments])
def test_every_operator_is_known_by_its_name(op):
    try:
        claim(f"{op}(H, H, H, H, H) == 0")
    except InputError as error:
        assert "unknown function" not in error.message
    else:
        pytest.fail("five classes are no operator's arguments")


def test_the_example_of_a_bad_hypothesis():
    document = read("""
def error(h, c, D) = Pr(x ~ D, h(x) != c(x))

theorem bad_rarely_fits "A bad hypothesis rarely fits the sample"
  fix X : type, D : dist(X), h, c : X -> bool, m : int, eps : real
  given m >= 0, 0 < eps < 1, error(h, c, D) >= eps
  calc Pr(S ~ D^m, h(S(j)) == c(S(j)) for all j in 1..m)
    == (1 - error(h, c, D))^m   "the draws are independent"
    <= exp(-m*eps)
""")
    assert str(document.statements[0].problem.givens[2]) == "Pr(x ~ D, h(x) != c(x)) >= eps"


@pytest.mark.parametrize(
    ("definition", "sorts", "result"),
    [
        ("d(x, n) = x^n", ["real", "real"], "real"),
        ("d(h, c, D) = Pr(x ~ D, h(x) != c(x))", ["A -> B", "A -> B", "dist(A)"], "real"),
        ("d(D, m, f) = E(S ~ D^m, f(S(1)))", ["dist(A)", "real", "A -> real"], "real"),
        ("d(f, n) = f(i) == 0 for all i in 1..n", ["int -> real", "real"], "bool"),
        ("d(S, x) = union(S, {x})", ["set(A)", "A"], "set(A)"),
        ("d(u, v : vector, c) = norm(u)*c*v", ["vector", "vector", "real"], "vector"),
        ("d(f : Y -> real, S) = {y in S : f(y) > 0}", ["Y -> real", "set(Y)"], "set(Y)"),
        ("d(H, m) = growth(H, m)", ["class", "int"], "int"),
    ],
)
def test_the_types_of_a_definition(definition, sorts, result):
    found = read(f"def {definition}").scope["d"]
    assert ([str(x.sort) for x in found.parameters], str(found.body.sort)) == (sorts, result)


def test_a_definition_is_used_at_several_types_without_capture():
    before = "def mean(f, D) = E(z ~ D, f(z))"
    used = claim("mean(fun(y : X, f(y) - f(z)), D) < mean(s, bernoulli(a))", before)
    assert unfold(used) is claim("E(y ~ D, f(y) - f(z)) < E(i ~ bernoulli(a), s(i))")


def test_a_folded_name_is_another_constant_at_each_type():
    before = "folded def whole(S : set(A)) = (x in S for all x : A)"
    formula = claim("whole(1..m) == whole({a})", before)
    assert len({part for part in subterms(formula) if part.op == "call"}) == 2


@pytest.mark.parametrize(
    "name", ["E", "sup", "not", "and", "or", "if", "fun", "true", "end", "proof", "case", "some", "identity"]
)
def test_a_scalar_file_may_use_a_newer_word_as_a_name(name):
    x = t.var(name)
    document = read(f"theorem {name} fix {name} : real given {name} > 0 show {name} - 1 < {name}")
    assert document.statements[0].claim is (x - 1 < x)
    assert parse_claim(f"{name} < {name} + 1").claim is (x < x + 1)
    assert str(unfold(claim(f"{name}(a) > 0", f"def {name}(x) = 2*x"))) == "2*a > 0"


def test_a_used_file_can_hide_the_word_not(tmp_path):
    (tmp_path / "old.pac").write_text("def not(p) = 1 - p")
    [statement] = Loader().read("use old theorem t show not(0) > 0", tmp_path / "t.pac").statements
    assert str(unfold(statement.claim)) == "1 + 0 > 0"


def test_a_name_of_ones_own_hides_the_librarys(tmp_path):
    (tmp_path / "mine.pac").write_text("def sauer = 1")
    for text in ("use facts use mine", "use mine use facts"):
        assert Loader().read(text, tmp_path / "t.pac").scope["sauer"].body is t.ONE


def test_types_in_json_lines_and_on_the_command_line(tmp_path):
    path = tmp_path / "claims.jsonl"
    path.write_text(
        '{"vars": {"D": "dist(X)", "X": "type", "f": "X -> real"}, "claim": "E(x ~ D, f(x)) > 0"}'
    )
    typed = parse_claim("E(x ~ D, f(x)) > 0", fixed=["X : type", "D : dist(X), f : X -> real"])
    assert load_jsonl(path).statements[0].claim is typed.claim is claim("E(x ~ D, f(x)) > 0")
