"""Explanations say what a lecturer would, and nothing false."""

from pathlib import Path

import pytest

from pacproof.checking.sources import gather
from pacproof.checking.statement import check_statement
from pacproof.language.document import Given, claim_statement
from pacproof.language.formulas import parse_claim, parse_term
from pacproof.language.pac import Loader
from pacproof.language.tasks import task_for
from pacproof.logic.build import norm
from pacproof.logic.term import apply, named, var
from pacproof.prover.decide import Decider
from pacproof.results import Options
from pacproof.teaching import study
from pacproof.teaching.explanation.combining import combined, unknowns
from pacproof.teaching.explanation.kinds import kind_of, outline_of
from pacproof.teaching.explanation.notation import Notation
from pacproof.teaching.explanation.shape import shape_of
from pacproof.teaching.explanation.steps import explanations
from pacproof.teaching.explanation.textbook import textbook_facts

SIZE = "def m(i, eps) = ceil((2*ln(i) + ln(pi^2/6))/eps)\n"
SURVIVAL = (
    SIZE
    + """theorem t fix eps : real, i : int given 0 < eps < 1/2, i >= 1
  show (1 - eps)^m(i, eps) < exp(-m(i, eps)*eps)"""
)
CASES = {
    SURVIVAL: [
        "Put x = -eps in 1 + x < exp(x): 1 - eps < exp(-eps)",
        "Raise both sides to the power m(i, eps): (1 - eps)^m(i, eps) < exp(-m(i, eps)*eps)",
    ],
    "theorem t fix a, b, c : real given 0 < a <= b, c > 0 show ln(a)/c + 1 <= ln(b)/c + 1": [
        "Start from the hypothesis: a <= b",
        "Take logarithms of both sides: ln(a) <= ln(b)",
        "Divide both sides by c: ln(a)/c <= ln(b)/c",
        "Add 1 to both sides: ln(a)/c + 1 <= ln(b)/c + 1",
    ],
    """fact grows cite "a" fix H : class, m : int show growth(H, m) <= growth(H, m + 1)
       theorem t fix H : class, k : int show exp(growth(H, 2*k)) <= exp(growth(H, 2*k + 1)) by grows""": [
        "Recall grows: growth(H, m) <= growth(H, m + 1)",
        "Apply it with m = 2*k: growth(H, 2*k) <= growth(H, 2*k + 1)",
        "Take exp of both sides: exp(growth(H, 2*k)) <= exp(growth(H, 2*k + 1))",
    ],
    """theorem t fix W : type, D : dist(W), f : W -> real, a, t : real given t >= 0
       show Pr(w ~ D, f(w) >= a) <= Pr(w ~ D, t*f(w) >= t*a)""": [
        "Take any outcome w with: f(w) >= a",
        "Multiply both sides by t: t*f(w) >= t*a",
        "So one event lies inside the other. Take probabilities: "
        "Pr(w ~ D, f(w) >= a) <= Pr(w ~ D, t*f(w) >= t*a)",
    ],
    """theorem t fix W : type, D : dist(W), A, B : W -> bool
       show Pr(w ~ D, A(w) or B(w)) <= Pr(w ~ D, A(w)) + Pr(w ~ D, B(w))""": [
        "By algebra: indicator(A(w) or B(w)) <= indicator(A(w)) + indicator(B(w))",
        "This holds at every outcome, so take expectations: "
        "Pr(w ~ D, A(w) or B(w)) <= Pr(w ~ D, A(w)) + Pr(w ~ D, B(w))",
    ],
    """theorem t fix f : int -> real, n : int given n >= 1, f(k) <= k for all k in 1..oo
       show exp(f(2*n)) <= exp(2*n)""": [
        "Apply the hypothesis with k = 2*n: f(2*n) <= 2*n",
        "Take exp of both sides: exp(f(2*n)) <= exp(2*n)",
    ],
}


def explained(text):
    statement = Loader().read(text, Path("a.pac")).statements[-1]
    result = check_statement(statement, Options(explain=True))
    return statement, result, explanations(statement, result.steps, 60)


@pytest.mark.parametrize("text", CASES)
def test_a_known_fact_and_then_what_is_done_to_both_sides(text):
    assert list(map(str, explained(text)[2][0].sentences)) == CASES[text]


@pytest.mark.parametrize(
    "text",
    [
        "fix a, b, c : real given b <= a, c < 0 show c*a <= c*b",
        "fix a, b : real given b <= a < 0 show a^2 <= b^2",
        "fix x, m, n : real given x > 1, m <= n show x^m <= x^n",
        "fix x, m, n : real given 0 < x < 1, m >= n show x^m <= x^n",
    ],
)
def test_a_move_whose_condition_fails_is_not_shown(text):
    statement, _, [explanation] = explained(f"theorem t {text}")
    for formula in (sentence.gives for sentence in explanation.sentences if sentence.gives is not None):
        claim = claim_statement("line", list(statement.givens), formula, statement.span)
        assert check_statement(claim, Options()).verdict == "proved", formula


def test_a_general_fact_is_not_applied_outside_its_range():
    text = "fix f : int -> real given f(k) <= 1 for all k in 1..oo given f(0) == 0 show f(0) <= 1"
    assert "Apply" not in " ".join(map(str, explained(f"theorem t {text}")[2][0].sentences))


def test_a_claim_holds_its_own_proof():
    statement, result, found = explained(
        """theorem t fix n : int given n >= 0
           have every: 2^k >= 1 for all k in 0..oo by induction on k proof have 2^(k + 1) == 2*2^k end
           show 2^n >= 1 by every"""
    )
    claim, last = shape_of(statement, result, found).body.parts
    base, step, conclusion = claim.parts
    assert (claim.claim.name, base.claim.kind, step.claim.kind) == ("every", "base", "step")
    assert [type(part).__name__ for part in step.parts] == ["Local", "Local", "Row", "Row"]
    assert conclusion.concludes and not last.concludes


def test_the_provers_terms_go_back_into_the_authors_notation():
    statement = Loader().read(SURVIVAL, Path("a.pac")).statements[0]
    scope = {x.name: x for x in statement.variables}
    theirs = parse_term("1*ceil((2*ln(pi) + 2*ln(i) - ln(3) - ln(2))/eps) + 0", scope)
    assert str(Notation([statement.claim])(theirs)) == "m(i, eps)"
    assert "m(" not in str(Notation([statement.claim])(parse_term("ceil((2*ln(i) + ln(pi^2/7))/eps)", scope)))


def test_steps_are_marked_by_kind_and_a_long_proof_gets_an_outline():
    statement = (
        Loader()
        .read(
            """theorem t fix X : type, D : dist(X), A, B : set(X), x : real
          have x <= x + 1  have x <= x + 2  have x <= x + 3
          have Pr(w ~ D, w in A or w in B) <= Pr(w ~ D, w in A) + Pr(w ~ D, w in B)  "the union bound"
          have Pr(w ~ D, w in A) <= 1  "Hoeffding's inequality"
          have card(1..3) == 3
          show x < x + 1  "this is what the union bound needed" """,
            Path("a.pac"),
        )
        .statements[0]
    )
    kinds = [kind_of(step, None) for step in statement.steps]
    assert kinds[2:] == ["algebra", "union bound", "concentration", "counting", "algebra"]
    assert [(part.first, part.last) for part in outline_of(statement, kinds)][:2] == [(1, 3), (4, 4)]
    assert outline_of(parse_claim("1 < 2"), ["algebra"]) == []


def told(write, text):
    """The sentences for each step of the file's last theorem."""
    found = study.check(gather([write(text)]), Options(jobs=1))
    entry = found.entries[-1]
    return [list(map(str, one.sentences)) for one in explanations(entry.item, entry.result.steps, 60)]


def test_the_end_of_a_block_points_to_its_chain(write):
    text = "theorem t fix x : real given x > 1 show x < x^3 proof calc x < x^2 < x^3 end"
    assert told(write, text)[-1] == ["Read the chain from step 1 to step 2."]


def test_a_result_is_applied_at_the_values_that_serve_the_step(write):
    text = """theorem cap fix a, b : real given 0 <= a <= b show a + a^2 <= b + b^2
      theorem t fix a, b, c : real given 0 <= a <= b, c <= a + a^2 show c <= b + b^2 by cap"""
    assert told(write, text)[0][0] == "Apply cap: a + a^2 <= b + b^2"


def test_a_name_for_a_series_does_not_stand_where_the_series_must():
    series = parse_term("sum(1/i^2, i, 1, oo)", {})
    converges = apply("converges", series)
    assert Notation([named("total", (), series)])(converges) is converges


def test_a_result_is_recalled_with_its_values_and_what_it_asks_for(write):
    text = """fact tail "A tail bound" cite "a" fix W : type, D : dist(W), f : W -> real, a : real
        given a > 0, f(w) >= a/2 for all w : W show Pr(w ~ D, f(w) <= a) <= 1
      theorem t fix W : type, D : dist(W), g : W -> real
        have g(w)^2 + 1 >= 2/2 for all w : W show Pr(w ~ D, g(w)^2 + 1 <= 2) <= 1 by tail(a = 2)"""
    recall, applying, asks = told(write, text)[1]
    assert recall == "Recall tail (“A tail bound”): Pr(w ~ D, f(w) <= a) <= 1"
    assert "f(w) = g(w)^2 + 1" in applying and "a = 2" in applying and asks.endswith("(step 1).")


def test_one_fact_is_used_at_two_values_and_a_spare_one_is_left_out(write):
    text = """theorem t fix f : int -> real, n : int
      given n >= 1, f(0) <= 7, cap: f(k) <= k for all k in 1..oo show f(n) + f(2*n) <= 3*n by cap"""
    assert told(write, text)[0] == [
        "Apply the hypothesis (cap) with k = n: f(n) <= n",
        "Apply the hypothesis (cap) with k = 2*n: f(2*n) <= 2*n",
        "Add these inequalities.",
    ]


def test_sizes_of_sets_are_compared_by_the_facts_of_a_first_course(write):
    text = """theorem t fix X : type, A, B, C : set(X)
      given finite(A), finite(B), subset(C, union(A, B)) show card(C) <= card(A) + card(B)"""
    assert [line.partition(":")[0] for line in told(write, text)[0]] == [
        "Count the members, since subset(C, union(A, B))",
        "A union is no larger than its parts together",
        "Chain these together.",
    ]


def test_facts_that_do_not_give_the_step_are_not_said_to():
    u, v = var("u", "vector"), var("v", "vector")
    facts = [norm(u) <= 2, norm(u) <= 1, norm(v) <= norm(u)]
    assert combined(norm(v) <= 1, facts, 60) == facts[1:]
    assert combined(norm(v) < 1, facts, 60) is None


def test_the_kernel_proves_the_textbook_facts():
    text = """theorem t fix X, Y : type, A, B : set(X), x : X, g : X -> Y
      fix u, v : vector, f : int -> real, n : int given finite(A), finite(B)
      show card(union(A, B)) + card(union(A, {x})) + card({g(y) : y in A}) + norm(u + v)
        + inner(u, v) + norm(u) >= sum(i in 1..n, f(i)) - sum(i in 1..n - 1, f(i)) + sum(i in 1..0, f(i))"""
    statement = Loader().read(text, Path("a.pac")).statements[0]
    facts = list(textbook_facts(unknowns(statement.claim), []))
    assert len({sentence.words[0] for sentence, _ in facts}) == 9
    for sentence, conditions in facts:
        givens = [*statement.givens, *(Given(condition, statement.span) for condition in conditions)]
        claim = claim_statement("fact", givens, sentence.gives, statement.span)
        assert Decider(task_for(claim), 60).prove(2) is not None, sentence


def test_an_outcome_and_its_witness_are_followed_into_the_larger_event(write):
    text = """theorem t fix W : type, D : dist(W), A, B : (int, W) -> bool
      let both(i : int, w : W) = A(i, w) and B(i, w)
      show Pr(w ~ D, both(i, w) for some i in 1..oo) <= Pr(w ~ D, B(i, w) for some i in 1..oo)"""
    assert told(write, text)[0][:2] == [
        "Take any outcome w and i with: 1 <= i and both(i, w)",
        "By the definition of both(i, w): B(i, w)",
    ]
