"""What exact and ball arithmetic say about a problem at one point. Every counterexample passes here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pacproof.kernel.definedness import defined
from pacproof.logic.problem import Problem
from pacproof.logic.term import RELATIONS, Term, negation
from pacproof.logic.traversal import conjuncts, substitute, subterms
from pacproof.logic.values import Undecided, Undefined, holds
from pacproof.prover.search.combining import opposite

Point = Mapping[Term, Term]  # each value is a closed term
# Whether the kernel proves a closed formula: for exact ties between irrationals, and for series.
Oracle = Callable[[Term], bool]
# Long sums are added up only at a point that already looks false.
FEW_TERMS = 600


@dataclass(frozen=True)
class Counterexample:
    point: Point
    culprit: Term  # the false comparison, or the formula with an undefined term
    undefined: str = ""  # which term has no value, and why
    given: int | None = None  # the position of the given that is undefined


def examine(
    problem: Problem, point: Point, oracle: Oracle | None = None, most_terms: int = FEW_TERMS
) -> Counterexample | None:
    """The problem's failure at the point, if that is certain."""
    if any(x.sort == "int" and v.sort != "int" for x, v in point.items()):
        return None
    for position, formula in enumerate((*problem.givens, problem.claim)):
        is_claim = position == len(problem.givens)
        truths = []
        for part in conjuncts(formula):
            try:
                truths.append(truth_at(part, point, oracle, most_terms))
            except Undefined as error:
                return Counterexample(point, part, str(error), None if is_claim else position)
        if is_claim and False in truths:
            return Counterexample(point, conjuncts(formula)[truths.index(False)])
        if not all(truths):
            break
    return None


def satisfies(givens: tuple[Term, ...], point: Point, oracle: Oracle | None = None) -> bool:
    try:
        return all(truth_at(part, point, oracle) for given in givens for part in conjuncts(given))
    except Undefined:
        return False


def truth_at(formula: Term, point: Point, oracle: Oracle | None, most_terms: int = FEW_TERMS) -> bool | None:
    """None if it cannot be told. Raises Undefined if a term certainly has no value."""
    try:
        if all(v.op == "num" for v in point.values()):
            return holds(formula, {x: v.value for x, v in point.items()}, most_terms)
        return holds(substitute(formula, point), None, most_terms)
    except Undecided:
        if oracle is None or any(part.op in ("call", "app") for part in subterms(formula)):
            return None
    closed = substitute(formula, point)
    if formula.op in RELATIONS and oracle(opposite(closed)):
        return False
    if oracle(closed):
        return True
    for condition in defined(closed):
        if condition.op == "converges" and oracle(negation(condition)):
            raise Undefined(condition.args[0], "the series diverges")
        if condition.op in RELATIONS and _is_open(condition) and oracle(opposite(condition)):
            raise Undefined(formula, f"it needs {condition}")
    return None


def _is_open(condition: Term) -> bool:
    try:
        return not holds(condition, None, FEW_TERMS)
    except ArithmeticError:
        return True
