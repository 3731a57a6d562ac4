"""Proof search over the logical structure of a formula. `effort` limits how many moves may be chained."""

from collections.abc import Callable

from pacproof.logic.relations import RELATIONS
from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import FALSE, TRUE, Term, all_of, any_of, integer
from pacproof.logic.traversal import conjuncts, substitute
from pacproof.logic.types import NUMBERS
from pacproof.prover import facts
from pacproof.prover.arithmetic.solving import by_solver, from_premises
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.atoms import has_unknowns
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.search.attempt import Attempt
from pacproof.prover.search.combining import by_cases, opposite
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.strategy import comparisons
from pacproof.prover.sums.convergence import prove_convergence, prove_divergence
from pacproof.prover.sums.simplifying import simplify_sum
from pacproof.prover.unknowns.abstraction import indexed_by
from pacproof.prover.unknowns.series import converges_by_comparison
from pacproof.prover.unknowns.strategy import prove_with_unknowns
from pacproof.prover.work import OutOfWork, WorkBudget


def new_attempt(budget: WorkBudget, automation: str = "full") -> Attempt:
    return Attempt(prove, simplify_sum, budget, automation)


def prove(context: Context, formula: Term, effort: int) -> Fact | None:
    if known := context.recall(formula) or (context.hypotheses and context.recall(formula)):
        return known
    key = formula, context.attempt.reordered and effort > SIDE_EFFORT
    tried = context.failed.get(key, -1)
    if tried >= effort:
        return None
    context.attempt.tick(250)
    context.failed[key] = effort  # this also ends circular reasoning
    cuts = context.attempt.budget.cuts
    try:
        fact = _by_shape(context, formula, effort)
    except (Stuck, TooLarge):
        fact = by_solver(context, formula, effort, everything=True) if effort > SIDE_EFFORT else None
    except OutOfWork:
        context.failed[key] = tried
        raise
    if fact is None and effort > SIDE_EFFORT and formula is not FALSE and not context.points.rows:
        absurd = context.prove(FALSE, effort)
        fact = absurd and hence(formula, absurd)
    if fact is not None:
        context.proved[formula] = fact
    elif context.attempt.budget.cuts > cuts and has_unknowns(formula):
        context.failed[key] = tried  # more work may yet do it
    return fact


def _by_shape(context: Context, formula: Term, effort: int) -> Fact | None:
    if formula.op not in SCALAR_OPERATORS or (
        formula.op in RELATIONS and formula.args[0].sort not in NUMBERS
    ):
        return None
    direct = _BY_OPERATOR.get(formula.op, comparisons.prove_inequality)
    if formula.op not in (*RELATIONS, "or", "integer"):
        return direct(context, formula, effort)
    if formula is FALSE:
        involved = has_unknowns(all_of(*context.facts))
        return direct(context, formula, effort) or (
            prove_with_unknowns(context, FALSE, effort) if involved else None
        )
    if has_unknowns(formula):
        if formula.op == "==" and (same := context.normal.equal(*formula.args)):
            return same
        fact = prove_with_unknowns(context, formula, effort) if effort > 0 else None
        return fact if fact or formula.op in RELATIONS else direct(context, formula, effort)
    fact = direct(context, formula, effort)
    is_tied = context.is_entangled(formula) or (effort > SIDE_EFFORT and indexed_by(context, formula))
    if fact is None and effort > 0 and is_tied:
        return prove_with_unknowns(context, formula, effort)
    return fact


def _conjunction(context: Context, formula: Term, effort: int) -> Fact | None:
    wanted = conjuncts(formula)
    if not all(context.recall(part) or context.may_hold(part) for part in wanted):
        return None
    found = []
    for part in wanted:
        if (fact := context.prove(part, effort)) is None:
            return None
        found.append(fact)
    return hence(formula, *found)


def _implication(context: Context, formula: Term, effort: int) -> Fact | None:
    condition, conclusion = formula.args
    fact = context.assuming(condition).prove(conclusion, effort)
    return fact and facts.discharge(fact, condition)


def _universal(context: Context, formula: Term, effort: int) -> Fact | None:
    body, bound = formula.args
    x = context.new_variable(bound.sort)
    inner = context if body.op == "implies" else context.assuming(TRUE)
    fact = inner.prove(substitute(body, {bound: x}), effort)
    return fact and facts.generalize(fact, x, bound)


def _disjunction(context: Context, formula: Term, effort: int) -> Fact | None:
    if formula is FALSE:
        return _contradiction(context, effort)
    options = sorted(formula.args, key=lambda option: context.recall(option) is None)
    attempts = [*options[:1], *_closed_up(formula), *options[1:]]
    for depth in dict.fromkeys((min(effort, SIDE_EFFORT), effort)):
        for option in attempts:
            if fact := context.prove(option, depth):
                return hence(formula, fact)
    if fact := by_solver(context, formula, effort, everything=True):
        return fact
    for test in (conjuncts(option)[0] for option in options):
        if test.op in RELATIONS and not context.prove(test) and not context.prove(opposite(test)):
            return by_cases(context, formula, [test, opposite(test)], effort)
    return None


def _closed_up(formula: Term) -> list[Term]:
    """`x > 0 or (x == 0 and P)`, which is when a power has a value, follows from `x >= 0 and P`."""
    first, (test, *rest) = formula.args[0], conjuncts(formula.args[1])
    fits = first.op == ">" and test.op == "==" and first.args == test.args
    return [all_of(first.args[0] >= first.args[1], *rest)] if fits else []


def _contradiction(context: Context, effort: int) -> Fact | None:
    """Either the solver sees it, or some hypothesis can be refuted from the others."""
    if fact := by_solver(context, FALSE, effort, everything=True):
        return fact
    hypotheses = list(context.facts.values())
    for doubted in reversed(hypotheses):
        if doubted.formula.op in RELATIONS:
            others = [fact for fact in hypotheses if fact is not doubted]
            rest = context.remember(("without", doubted), lambda: Context(context.attempt, others))  # noqa: B023
            denial = opposite(doubted.formula)
            if rest.points_for(denial).rows and (fact := rest.prove(denial, effort)):
                return hence(FALSE, fact, doubted)
    return None


def _integer(context: Context, formula: Term, effort: int) -> Fact | None:
    term = formula.args[0]
    if term.sort == "int":
        return hence(formula)
    if not context.allows(formula):
        return None
    if term.op in ("add", "neg", "min", "max") or (
        term.op == "mul" and term.args[0].op == "num" and len(term.args) == 2
    ):
        parts = context.prove(all_of(*map(integer, term.args)), effort)
        # Z3 may never see that a combination of whole reals is whole, so it is asked and not believed.
        if parts and (fact := from_premises(context, formula, [parts])):
            return fact
    if term.op == "pow" and (fact := context.use(lemma("integer_power", *term.args), effort)):
        return fact
    normal = context.normal(term).term
    if normal.sort == "int" and (equation := context.normal.equal(term, normal)):
        return hence(formula, equation)
    return by_solver(context, formula, effort, everything=True)


def _convergence(context: Context, formula: Term, effort: int) -> Fact | None:
    series = formula.args[0]
    return (converges_by_comparison if has_unknowns(series) else prove_convergence)(context, series, effort)


def _negation(context: Context, formula: Term, effort: int) -> Fact | None:
    denied = formula.args[0]
    if denied.op == "converges":
        return prove_divergence(context, denied.args[0], effort)
    options = [opposite(part) for part in conjuncts(denied) if part.op in RELATIONS]
    shown = context.prove(any_of(*options), effort)
    return shown and hence(formula, shown)


_BY_OPERATOR: dict[str, Callable[[Context, Term, int], Fact | None]] = {
    "and": _conjunction,
    "implies": _implication,
    "forall": _universal,
    "or": _disjunction,
    "not": _negation,
    "integer": _integer,
    "converges": _convergence,
    "==": comparisons.prove_equation,
    "!=": comparisons.prove_difference,
}
