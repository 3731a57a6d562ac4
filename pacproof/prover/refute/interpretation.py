"""A counterexample has to choose the unknown functions."""

from collections.abc import Mapping
from dataclasses import dataclass

from pacproof.logic.problem import Problem
from pacproof.logic.term import Term, all_of, call, maximum, minimum, var
from pacproof.logic.traversal import substitute, subterms
from pacproof.logic.types import NUMBERS


def calls_in(*terms: Term) -> list[Term]:
    return [part for part in subterms(*terms) if is_unknown(part)]


def is_unknown(term: Term) -> bool:
    """Whether the term is a number that an unknown function gives."""
    return term.op in ("call", "app") and term.sort in NUMBERS


def _arguments(call: Term) -> tuple[Term, ...]:
    return call.args[1:] if call.op == "app" else call.args


@dataclass(frozen=True)
class Interpretation:
    """A problem whose unknown functions come from a simple family, with new variables as parameters."""

    problem: Problem
    choices: dict[str, Term]  # what to show in a witness, in terms of the parameters

    def witness(self, point: Mapping[Term, Term]) -> dict[str, str]:
        own = {x.name: str(value) for x, value in point.items() if "·" not in x.name}
        return own | {name: str(substitute(term, point)) for name, term in self.choices.items()}


def _constant_functions(problem: Problem) -> set[str]:
    """Those with no slope. It is settled by name, since every call must get the same function."""
    calls = calls_in(*problem.givens, problem.claim)
    if any(given.op == "forall" for given in problem.givens):
        return {call.name for call in calls}  # constants meet such givens most often
    return {c.name for c in calls if not c.args or (c.sort == "int" and _arguments(c)[0].sort != "int")}


def interpret(problem: Problem) -> Interpretation:
    """A class becomes all labelings of d points; a user's function becomes a + b*x."""
    choices: dict[str, Term] = {}
    ranges: dict[Term, None] = {}
    constant = _constant_functions(problem)

    def meaning(term: Term) -> Term:
        term = term.with_args(tuple(map(meaning, term.args)))
        if not is_unknown(term):
            return term
        if not any(arg.sort == "class" for arg in term.args):
            a, b = (var(f"{term.name}·{part}", term.sort) for part in "ab")
            slope = term.name not in constant
            choices[f"{term.name}(x)" if term.args else term.name] = a + b * var("x") if slope else a
            return a + b * _arguments(term)[0] if slope else a
        if term.args[0].op != "var" or term.name not in ("vc", "size", "growth"):
            return term
        d = var(f"{term.args[0].name}·d", "int")
        choices[term.args[0].name] = call("all_labelings", "class", d)
        ranges[d >= 1] = None
        return (
            d
            if term.name == "vc"
            else 2 ** (d if term.name == "size" else minimum(d, maximum(term.args[1], 0)))
        )

    if not calls_in(*problem.givens, problem.claim):
        return Interpretation(problem, {})
    givens, claim = tuple(map(meaning, problem.givens)), meaning(problem.claim)
    return Interpretation(Problem((all_of(*ranges), *givens), claim), choices)
