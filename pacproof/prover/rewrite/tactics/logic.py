"""Indicators, choices, pairs and quantifiers."""

from collections.abc import Iterator
from itertools import combinations

from pacproof.logic.build import exists, indicator
from pacproof.logic.relations import ASCENDING, REFLEXIVE, RELATIONS, ascending
from pacproof.logic.roles import INTRODUCED
from pacproof.logic.term import (
    ONE,
    ZERO,
    E,
    Term,
    all_of,
    apply,
    eq,
    exp,
    implies,
    mul,
    negation,
    pattern_var,
)
from pacproof.logic.traversal import at, conjuncts
from pacproof.logic.types import NUMBERS, is_subtype
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import rank
from pacproof.prover.rewrite.atoms import foreign_in, is_closed, outside_binders, polynomial, same_polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import follows, part
from pacproof.prover.rewrite.knowledge import bindings, gather, hypotheses
from pacproof.prover.rewrite.matching import Matcher
from pacproof.prover.rewrite.rules import Rule
from pacproof.prover.rewrite.scalars import by_scalar_prover, by_solver
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope, Theory, function_of
from pacproof.prover.search.combining import opposite
from pacproof.prover.search.context import SIDE_EFFORT

_MOST_WITNESSES = 3


def _decided(scope: Scope, test: Term) -> tuple[bool, Fact] | None:
    if scope.parent is None and test.free:
        return None  # a hypothesis about an event should not rewrite itself away
    known = gather(scope, test, EVIDENT)
    for truth, formula in ((True, test), (False, negation(test))):
        if fact := scope.recall(formula) or by_solver(scope, formula, known):
            return truth, fact
    return None


def _indicator(scope: Scope, term: Term) -> Fact | None:
    test = term.args[0]
    if found := _decided(scope, test):
        return follows(eq(term, ONE if found[0] else ZERO), found[1], hiding=[test])
    if test.op == "not":
        return follows(eq(term, 1 - indicator(test.args[0])), hiding=test.args)
    if test.op in ("and", "or", "implies") and 0 < len(test.args) <= 4:
        flips = [test.op == "or" or (test.op == "implies" and k == 1) for k in range(len(test.args))]
        factors = mul(
            *(1 - indicator(a) if flip else indicator(a) for a, flip in zip(test.args, flips, strict=True))
        )
        goal = eq(term, factors if test.op == "and" else 1 - factors)
        return hence(goal, theory="real", opaque=[arg for arg in test.args if arg.args])
    if test.op == "exists":
        rule = lemma("exists_means", function_of(test))
        return follows(eq(term, 1 - indicator(rule.formula.args[1].args[0])), rule)
    if test.op == "!=":
        return follows(eq(term, 1 - indicator(eq(*test.args))), hiding=test.args)
    if test.op == "==" and test.args[0].sort not in NUMBERS:
        ordered = eq(*sorted(test.args, key=rank))
        return follows(eq(term, indicator(ordered)), hiding=test.args)
    return _one_sided(scope, term) if test.op in RELATIONS else None


def _one_sided(scope: Scope, term: Term) -> Fact | None:
    """A comparison becomes p > 0, p >= 0 or p == 0, where p has leading coefficient 1."""
    test = term.args[0]
    poly = polynomial(test.args[0] - test.args[1])
    if not poly.atoms:
        return None
    lead = poly.items[0][1]
    monic = poly.scaled(1 / lead).term
    op = test.op if lead > 0 or test.op == "==" else test.op.translate(str.maketrans("<>", "><"))
    canonical = apply(op, monic, 0)
    if canonical is test and op not in ASCENDING:
        return None
    value = 1 - indicator(opposite(canonical)) if op in ASCENDING else indicator(canonical)
    same = same_polynomial(test.args[0] - test.args[1], lead * monic)
    return follows(eq(term, value), same)


def _choice(scope: Scope, term: Term) -> Fact | None:
    found = _decided(scope, term.args[0])
    return found and follows(eq(term, term.args[1 if found[0] else 2]), found[1], hiding=term.args)


def power_of_e(scope: Scope, term: Term) -> Fact | None:
    if term.args[0] is not E:
        return None
    x = pattern_var("exponent")
    general = by_scalar_prover(scope.bare(), eq(E**x, exp(x)), [], SIDE_EFFORT)
    return general and facts.instance(general, {x: term.args[1]})


def _half(scope: Scope, term: Term) -> Fact | None:
    if term.args[0].op != "pair":
        return None
    return part(lemma("pair_parts", *term.args[0].args), int(term.op == "second"))


def _whole(scope: Scope, term: Term) -> Fact | None:
    first, second = term.args
    is_split = (first.op, second.op) == ("first", "second") and first.args == second.args
    return lemma("pair_whole", first.args[0]) if is_split else None


def _negation(scope: Scope, term: Term) -> Fact | None:
    denied = term.args[0]
    if denied.op == "not":
        return follows(eq(term, denied.args[0]), hiding=denied.args)
    if denied.op in RELATIONS:
        return follows(eq(term, opposite(denied)), hiding=denied.args)
    if denied.op == "or":
        return follows(eq(term, all_of(*map(negation, denied.args))), hiding=denied.args)
    if denied.op == "and" and len(denied.args) > 1:
        rest = negation(denied.args[-1])
        return follows(eq(term, implies(all_of(*denied.args[:-1]), rest)), hiding=denied.args)
    if denied.op == "exists":
        rule = lemma("exists_means", function_of(denied))
        return follows(eq(term, rule.formula.args[1].args[0]), rule)
    return None


def _zero_or_one(scope: Scope, atom: Term) -> Iterator[Fact]:
    yield follows(all_of(atom >= 0, atom <= 1), hiding=atom.args)


def introduce(goal: Term, value: Term, shown: Fact) -> Fact:
    """`exists`, from its body at a value."""
    rule = lemma("exists_means", function_of(goal))
    none = rule.formula.args[1].args[0]
    denied = facts.discharge(facts.specialize(facts.assume(none), value), none)
    return follows(goal, rule, denied, shown, hiding=[shown.formula])


def eliminate(existence: Fact, x: Term, shown: Fact) -> Fact:
    """What follows from the body at a fresh x, and does not mention x, follows from the existence."""
    goal, body = shown.formula, at(existence.formula, x)
    rule = lemma("exists_means", function_of(existence.formula))
    denial = facts.assume(negation(goal))
    none = facts.generalize(
        follows(negation(body), facts.discharge(shown, body), denial, hiding=[body, goal]), x
    )
    return follows(
        goal,
        facts.discharge(none, negation(goal)),
        rule,
        existence,
        hiding=[goal] * (goal is not existence.formula),
    )


def obtaining(scope: Scope, existence: Fact, goal: Term, effort: int, spent: Term) -> Fact | None:
    x = scope.fresh(existence.formula.args[1].sort)
    shown = scope.assuming(at(existence.formula, x), spent=[("witness", spent)]).prove(goal, effort)
    return shown and eliminate(existence, x, shown)


def may_obtain(scope: Scope, atom: Term) -> bool:
    obtained = [key for key in scope.spent if isinstance(key, tuple) and key[0] == "witness"]
    return ("witness", atom) not in obtained and len(obtained) < _MOST_WITNESSES


def values_at_hand(scope: Scope, sort_of: Term, *terms: Term) -> list[Term]:
    """Terms that could stand for the variable: the newest variables first, then arguments of functions."""
    known = [fact.formula for fact in reversed(hypotheses(scope).ground)]
    parts = list(outside_binders(*terms, *known))
    arguments = [a for p in parts if p.op in ("app", "in", "call") for a in p.args[p.op == "app" :]]
    introduced = (p for p in parts if p.op == "var" and p.role in INTRODUCED)
    newest = sorted(introduced, key=lambda p: p.name, reverse=True)
    others = [p for p in parts if p.op == "var" and p.sort not in NUMBERS]
    fitting = (t for t in (*newest, *arguments, *others) if is_subtype(t.sort, sort_of.sort) and is_closed(t))
    return list(dict.fromkeys(fitting))


def existential(scope: Scope, goal: Term, effort: int) -> Fact | None:
    if effort < SIDE:
        return None
    x = goal.args[1]
    unknown = pattern_var("witness", x.sort)
    comparisons = [c for c in conjuncts(at(goal, unknown)) if c.op in REFLEXIVE]
    sides = [
        binding[unknown]
        for comparison in sorted(comparisons, key=lambda c: c.op != "==")
        for pattern, other in (comparison.args, comparison.args[::-1])
        if pattern.mentions(unknown) and not other.mentions(unknown)
        for binding in Matcher([unknown]).match(pattern, other, {})
        if unknown in binding and is_subtype(binding[unknown].sort, x.sort)
    ]
    wanted = Rule(facts.assume(goal), (), (unknown,), at(goal, unknown))
    known = [fact.formula for fact in hypotheses(scope).ground]
    values = (binding.get(unknown) for binding in bindings(scope, wanted, known))  # a match may leave it open
    plain = [ZERO] * (x.sort in NUMBERS and not goal.free)
    matched = [value for value in values if value is not None and is_subtype(value.sort, x.sort)]
    for value in list(dict.fromkeys([*sides, *matched, *values_at_hand(scope, x, goal), *plain]))[:5]:
        if shown := scope.prove(at(goal, value), max(SIDE, effort - 1)):
            return introduce(goal, value, shown)
    return None


def _failure_of(universal: Fact) -> Fact:
    """From `not forall x. p`, `exists x. not p`."""
    whole = universal.formula.args[0]
    x = whole.args[1]
    wanted = exists(x, negation(whole.args[0]))
    rule = lemma("exists_means", function_of(wanted))
    doubled = rule.formula.args[1].args[0]
    each = follows(whole.args[0], facts.specialize(facts.assume(doubled), x), hiding=whole.args[:1])
    return follows(wanted, rule, universal, facts.discharge(facts.generalize(each, x), doubled))


def _by_a_witness(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Something is known to exist: give it a name."""
    known = [
        fact for fact in reversed(hypotheses(scope).ground) if not goal.free or fact.formula.free & goal.free
    ]
    for fact in (*known, *gather(scope, goal, FULL)):
        formula = fact.formula
        is_failure = formula.op == "not" and formula.args[0].op == "forall"
        if (formula.op == "exists" or is_failure) and may_obtain(scope, formula):
            return obtaining(scope, _failure_of(fact) if is_failure else fact, goal, effort + 1, formula)
    return None


def _by_arguments(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Compare the arguments of two uses of one function, as in exp(E(...)) against exp(...)."""
    if not is_comparison(goal) and goal.op != "==":
        return None
    uses = [p for p in outside_binders(goal) if p.op in _MONOTONE or (p.op in _OPAQUE and p.args)]
    found: list[Fact] = []
    for a, b in combinations(uses, 2):
        if a.op != b.op or a.name != b.name or len(a.args) != len(b.args) or len(found) > 3:
            continue
        for x, y in zip(a.args, b.args, strict=True):
            worthwhile = x.nesting or y.nesting or (a.op in _OPAQUE and foreign_in(eq(x, y)))
            if x is not y and worthwhile and ("compared", x, y) not in scope.spent:
                ordered = a.op in _MONOTONE and goal.op != "=="
                options = [x <= y, y <= x] if ordered else [eq(x, y)]
                found += [fact for option in options if (fact := scope.prove(option, effort))]
    if not found:
        return None
    spent = [("compared", *order) for fact in found for order in (fact.formula.args, fact.formula.args[::-1])]
    return scope.knowing(*found, spent=spent).prove(goal, effort)


def _by_two_bounds(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """An equation is two inequalities, and so is a bound on an absolute value, a max or a min."""
    if not is_comparison(goal):
        return None
    if goal.op == "==":
        extreme = any(atom.op == "sup" for atom in foreign_in(goal))
        cases = [goal.args[0] <= goal.args[1], goal.args[0] >= goal.args[1]] if extreme else []
    else:
        (small, large), op = facts.sides(goal), ascending(goal.op)
        if small.op in ("abs", "max") and small.nesting:
            options = small.args if small.op == "max" else (small.args[0], -small.args[0])
            cases = [apply(op, option, large) for option in options]
        else:
            cases = [apply(op, small, option) for option in large.args if large.op == "min" and large.nesting]
    both = scope.prove(all_of(*cases), effort + 1) if cases else None
    return both and hence(goal, both)


def _same_function(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Functions are equal if their values are."""
    if goal.op != "==" or not any(side.op == "lambda" for side in goal.args):
        return None
    return scope.law("same_function", *goal.args, effort=effort)


_MONOTONE = ("exp", "ln", "log2", "sqrt", "pow", "abs", "min", "max", "floor", "ceil")
_OPAQUE = ("app", "call", "norm", "inner", "card", "binom")

THEORY = Theory(
    steps={
        "indicator": [_indicator],
        "if": [_choice],
        "pow": [power_of_e],
        "first": [_half],
        "second": [_half],
        "pair": [_whole],
        "not": [_negation],
    },
    facts={"indicator": [_zero_or_one]},
    predicates={"exists": existential},
    tactics=[_by_two_bounds, _by_a_witness, _same_function],
)
LAST_RESORTS = Theory(tactics=[_by_arguments])
