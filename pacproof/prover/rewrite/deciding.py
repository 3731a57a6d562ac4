"""Proving a typed formula: its connectives are taken apart, and the rest is normalised and handed on."""

from collections.abc import Iterator, Sequence

from pacproof.kernel.certificate import Rejected
from pacproof.logic.relations import REFLEXIVE, RELATIONS
from pacproof.logic.term import FALSE, TRUE, Term, all_of, implies, negation
from pacproof.logic.traversal import conjuncts
from pacproof.logic.types import NUMBERS, IllTyped
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.rewrite.atoms import foreign_in, outside_binders
from pacproof.prover.rewrite.equations import backwards, follows, result
from pacproof.prover.rewrite.knowledge import gather
from pacproof.prover.rewrite.pruning import is_hopeless
from pacproof.prover.rewrite.scalars import Algebra, by_scalar_prover, by_solver, is_scalar_shaped
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope, Tactic
from pacproof.prover.search.context import SIDE_EFFORT

_MOST_CASES = 6
# A guess may build a term that the signature or a rule refuses.
_DEAD_ENDS = (Stuck, TooLarge, IllTyped, Rejected)


def prove(scope: Scope, goal: Term, effort: int) -> Fact | None:
    if goal is TRUE:
        return hence(goal)
    if known := scope.recall(goal):
        return known
    strength = effort, scope.search.scalar_effort if effort >= FULL else 0
    tried = scope.failed.get(goal)
    if tried is not None and tried[0] >= strength[0] and tried[1] >= strength[1]:
        return None
    scope.search.attempt.tick(120)
    scope.failed[goal] = strength  # this also ends circular reasoning
    try:
        fact = _BY_CONNECTIVE.get(goal.op, _atomic)(scope, goal, effort)
    except _DEAD_ENDS:
        return None
    except BaseException:
        scope.failed.pop(goal, None)
        raise
    if fact is not None:
        scope.proved[goal] = fact
    return fact


def _conjunction(scope: Scope, goal: Term, effort: int) -> Fact | None:
    found = []
    for part in conjuncts(goal):
        if (fact := scope.prove(part, effort)) is None:
            return None
        found.append(fact)
    return hence(goal, *found)


def _implication(scope: Scope, goal: Term, effort: int, about: Term | None = None) -> Fact | None:
    condition, conclusion = goal.args
    fact = scope.assuming(condition, about).prove(conclusion, effort)
    return fact and facts.discharge(fact, condition)


def _universal(scope: Scope, goal: Term, effort: int) -> Fact | None:
    x, _, body = scope.opened(goal)
    if body.op == "implies" and all(part.mentions(x) for part in conjuncts(body.args[0])):
        fact = _implication(scope, body, effort, x)
    else:
        fact = scope.assuming(TRUE, x).prove(body, effort)
    return fact and facts.generalize(fact, x)


def _atomic(scope: Scope, written: Term, effort: int) -> Fact | None:
    theory = scope.search.theory
    if written.op in REFLEXIVE and written.args[0] is written.args[1]:
        return follows(written, hiding=written.args)
    is_numerical = not written.free and not written.nesting and not foreign_in(written)
    if is_numerical and (fact := by_solver(scope, written, [])):
        return fact
    if written.op == "or" and written.args and (fact := _as_a_fact_of_numbers(scope, written.args[0])):
        return follows(written, fact, hiding=written.args)
    if (by_operator := theory.predicates.get(written.op)) and (fact := by_operator(scope, written, effort)):
        return fact
    if (
        effort > FULL
        and is_comparison(written)
        and (fact := _first(theory.as_written, scope, written, effort))
    ):
        return fact
    step = scope.normal(written, tidy=False)
    goal = result(written, step)
    if goal.op in _BY_CONNECTIVE:
        fact = scope.prove(goal, effort)
    else:
        fact = scope.recall(goal) or _normalised(scope, goal, effort, written)
    return fact and backwards(step, fact)


def _as_a_fact_of_numbers(scope: Scope, case: Term) -> Fact | None:
    """With e > 0, the power e^x has a value without a look at x."""
    return None if case.free or case.nesting else scope.bare().prove(case, SIDE)


def _normalised(scope: Scope, goal: Term, effort: int, written: Term) -> Fact | None:
    if goal.op == "==" and goal.args[0] is goal.args[1]:
        return follows(goal, hiding=goal.args)
    if fact := by_solver(scope, goal, gather(scope, goal, EVIDENT, written)):
        return fact
    if effort == EVIDENT:
        return None
    theory = scope.search.theory
    by_operator = None if goal is written else theory.predicates.get(goal.op)
    if by_operator and (fact := by_operator(scope, goal, effort)):
        return fact
    if goal.op == "==" and is_comparison(goal) and (fact := _by_algebra(scope, goal)):
        return fact
    if effort >= FULL and is_hopeless(scope, goal):
        return None
    known = gather(scope, goal, effort, written)
    if fact := by_solver(scope, goal, known) or by_scalar_prover(scope, goal, known, SIDE_EFFORT):
        return fact
    if (test := _undecided_test(scope, goal)) is not None:
        listed = [fact for fact in known if _lists_values(fact.formula)]
        if listed and effort >= FULL and (fact := by_solver(scope, goal, listed, "real")):
            return fact
        return by_cases(scope, goal, test, effort)
    if fact := _by_logic(scope, goal, effort):
        return fact
    has_structure = any(atom.nesting and not _is_explicit(atom) for atom in foreign_in(goal))
    if effort > FULL and has_structure and (fact := _first(theory.tactics, scope, goal, effort)):
        return fact
    if effort >= FULL and (fact := by_scalar_prover(scope, goal, known, scope.search.scalar_effort + 2)):
        return fact
    return _first(theory.tactics, scope, goal, effort) if effort > FULL and not has_structure else None


def _lists_values(formula: Term) -> bool:
    return formula.op == "or" and bool(formula.args) and all(case.op == "==" for case in formula.args)


def _is_explicit(atom: Term) -> bool:
    """Whether it is a sum that the scalar prover can look into."""
    return atom.op == "sum_over" and atom.args[2].op == "range" and not foreign_in(atom.args[0])


def _by_algebra(scope: Scope, goal: Term) -> Fact | None:
    return Algebra(scope, *goal.args).equal(*goal.args)


def _first(tactics: Sequence[Tactic], scope: Scope, goal: Term, effort: int) -> Fact | None:
    for tactic in tactics:
        try:
            if fact := tactic(scope, goal, effort - 1):
                return fact
        except _DEAD_ENDS:
            continue
    return None


def is_comparison(formula: Term) -> bool:
    return formula.op in RELATIONS and formula.op != "!=" and formula.args[0].sort in NUMBERS


def _tests(goal: Term) -> Iterator[Term]:
    for part in outside_binders(goal):
        if part.op in ("indicator", "if"):
            yield part.args[0]


def _undecided_test(scope: Scope, goal: Term) -> Term | None:
    split = [key for key in scope.spent if isinstance(key, tuple) and key[0] == "case"]
    tests = (test for test in _tests(goal) if ("case", test) not in split)
    return next(tests, None) if len(split) < _MOST_CASES else None


def by_cases(scope: Scope, goal: Term, test: Term, effort: int) -> Fact | None:
    branches = []
    for case in (test, negation(test)):
        branch = scope.assuming(case, spent=[("case", test)])
        fact = branch.prove(goal, effort) or _absurd(branch, goal, case, effort)
        if fact is None:
            return None
        branches.append(facts.discharge(fact, case))
    return follows(goal, *branches, hiding=[goal] if goal is not test else [])


def _absurd(branch: Scope, goal: Term, case: Term, effort: int) -> Fact | None:
    """The case is ruled out by the cases before it."""
    outer = branch.parent
    assert outer is not None
    denial = case.args[0] if case.op == "not" else negation(case)
    refuted = outer.prove(denial, effort)
    return refuted and follows(goal, refuted, facts.assume(case), hiding=[goal])


def _by_logic(scope: Scope, goal: Term, effort: int) -> Fact | None:
    if goal.op == "==" and goal.args[0].sort == "bool":
        both = scope.prove(all_of(implies(*goal.args), implies(*goal.args[::-1])), effort)
        return both and follows(goal, both, hiding=goal.args)
    if goal.op == "or" and len(goal.args) == 3 and goal.args[0].op == ">" and goal.nesting:
        # A power has a value in three cases, and its base is mostly not negative.
        signed = scope.prove(goal.args[0].args[0] >= goal.args[0].args[1], effort)
        if fact := signed and scope.knowing(signed).prove(goal, EVIDENT):
            return fact
    if goal.op == "or" and goal.args:
        for k, option in enumerate(goal.args[:3]):
            others = all_of(*map(negation, goal.args[:k] + goal.args[k + 1 :]))
            if fact := scope.prove(implies(others, option), effort):
                return follows(goal, fact, hiding=goal.args)
    if goal.op == "!=" and goal.args[0].sort in NUMBERS and goal.nesting and effort > FULL:
        orders = (
            scope.prove(order, effort) for order in (goal.args[0] > goal.args[1], goal.args[0] < goal.args[1])
        )
        return next((follows(goal, order, hiding=goal.args) for order in orders if order), None)
    if goal.op == "not" and not is_scalar_shaped(goal):
        fact = scope.assuming(goal.args[0]).prove(FALSE, effort)
        return fact and follows(goal, facts.discharge(fact, goal.args[0]), hiding=goal.args)
    return None


_BY_CONNECTIVE = {"and": _conjunction, "implies": _implication, "forall": _universal}
