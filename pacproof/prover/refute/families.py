"""A problem about numbers alone, got by taking each unknown function and class from a simple family."""

from collections.abc import Callable
from dataclasses import dataclass

from pacproof.kernel.confirmation import is_scalar, with_values
from pacproof.kernel.grounding import all_labelings
from pacproof.logic.models.model import Model, linear
from pacproof.logic.problem import Problem
from pacproof.logic.term import ONE, Term, all_of, var
from pacproof.logic.traversal import conjuncts, substitute, variables
from pacproof.logic.types import NUMBERS, kind_of, parts


@dataclass(frozen=True)
class Family:
    """`choices` are in terms of new variables of the problem, the parameters."""

    problem: Problem
    choices: dict[Term, Term]

    def model(self, point: Model) -> Model:
        numbers = dict(point.values)
        parameters = variables(*self.choices.values())
        numbers = dict.fromkeys(parameters, ONE) | numbers
        own = [(x, number) for x, number in point.values if x not in parameters]
        chosen = [(x, substitute(term, numbers)) for x, term in self.choices.items()]
        return Model((*own, *chosen), roots=point.roots)


def family(problem: Problem, concepts: Callable[[Term], Term] = all_labelings) -> Family | None:
    """A class becomes those concepts on d points, and a function a + b*x. None if that is not enough."""
    formulas = (*problem.givens, problem.claim)
    # Constants meet a given about every argument most often.
    is_flat = any(given.op == "forall" for given in problem.givens)
    choices: dict[Term, Term] = {}
    ranges = []
    for x in variables(*formulas):
        result, first = x.sort, parts(x.sort)[:1]
        while kind_of(result) == "function":
            result = parts(result)[1]
        if x.sort == "class":
            choices[x] = concepts(points := var(f"points of {x.name}", "int"))
            ranges.append(points >= 1)
        elif first and result in NUMBERS:
            has_slope = not is_flat and first[0] in ("int", result)
            slope = var(f"slope of {x.name}", result) if has_slope else None
            choices[x] = linear(x, var(f"height of {x.name}", result), slope)
    *givens, claim = (with_values(formula, choices) for formula in formulas) if choices else formulas
    if not all(map(is_scalar, givens)):
        return None
    # The links of a chain that are about numbers can still be tested.
    claim = claim if is_scalar(claim) else all_of(*filter(is_scalar, conjuncts(claim)))
    return Family(Problem((*ranges, *givens), claim), choices)
