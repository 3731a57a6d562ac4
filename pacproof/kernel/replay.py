"""Checking a certificate, line by line."""

from collections.abc import Mapping
from dataclasses import dataclass

from pacproof.kernel import rules, solver
from pacproof.kernel.algebra import check_identity
from pacproof.kernel.certificate import Certificate, Line, Rejected, require
from pacproof.kernel.definedness import as_premise, obligation
from pacproof.kernel.laws import LAWS
from pacproof.kernel.rules import Sequent
from pacproof.kernel.smtlib import THEORIES, refutation_problem
from pacproof.logic.problem import Problem
from pacproof.logic.term import Term
from pacproof.logic.types import NUMBERS

SOLVER_SECONDS = 20.0


@dataclass(frozen=True)
class Theorem:
    """The problem is defined and true, provided that the `cited` problems are."""

    problem: Problem
    cited: Mapping[str, Problem]
    solver_problems: tuple[str, ...]  # in SMT-LIB; Z3 found each unsatisfiable


def replay(
    problem: Problem,
    certificate: Certificate,
    citable: Mapping[str, Problem],
    seconds: float = SOLVER_SECONDS,
) -> Theorem:
    """The theorem that the certificate proves, or Rejected. Z3 has `seconds` for each of its problems."""
    derivation = Derivation(citable, seconds)
    for line in certificate:
        derivation.sequents.append(derivation.conclusion(line))
    wanted = Sequent(frozenset(), obligation(problem))
    require(derivation.sequents[-1:] == [wanted], "it proves something else")
    cited = {line.name: citable[line.name] for line in certificate if line.rule == "cite"}
    return Theorem(problem, cited, tuple(derivation.solver_problems))


class Derivation:
    """The sequents shown so far, one for each line."""

    def __init__(self, citable: Mapping[str, Problem], seconds: float) -> None:
        self._citable, self._milliseconds = citable, max(1, round(1000 * seconds))
        self.sequents: list[Sequent] = []
        self.solver_problems: list[str] = []

    def conclusion(self, line: Line) -> Sequent:
        position = len(self.sequents)
        try:
            require(all(0 <= k < position for k in line.premises), "a premise is not an earlier line")
            sequent = self._infer(line, [self.sequents[k] for k in line.premises])
            require(sequent.formula.sort == "bool", "not a formula")
        except (Rejected, ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
            raise Rejected(f"line {position} ({line.rule} {line.name}): {error}") from None
        return sequent

    def _infer(self, line: Line, premises: list[Sequent]) -> Sequent:
        formulas = [premise.formula for premise in premises]
        match line.rule, premises, line.terms:
            case "assume", [], [formula]:
                return rules.assume(formula)
            case "cite", [], []:
                return rules.following([], as_premise(self._citable[line.name]))
            case "lemma", [], terms:
                return rules.following([], LAWS[line.name].instance(*terms))
            case "discharge", [premise], [assumption]:
                return rules.discharge(premise, assumption)
            case "generalize", [premise], [variable, bound]:
                return rules.generalize(premise, variable, bound)
            case "specialize", [premise], [value]:
                return rules.specialize(premise, value)
            case "instantiate", [premise], terms:
                return rules.instantiate(premise, dict(zip(terms[::2], terms[1::2], strict=True)))
            case "congruence", _, [term]:
                return rules.congruence(premises, term)
            case "algebra", _, [goal] if goal.op == "==" and goal.args[0].sort in NUMBERS:
                check_identity(goal.args[0], goal.args[1], formulas)
                return rules.following(premises, goal)
            case "arithmetic", _, [goal, *opaque] if line.name in THEORIES and goal.sort == "bool":
                if not rules.follows_by_logic(formulas, goal):
                    self._refute(line.name, refutation_problem(line.name, formulas, goal, opaque), goal)
                return rules.following(premises, goal)
        raise Rejected("no such rule")

    def _refute(self, theory: str, problem: str, goal: Term) -> None:
        if (answer := solver.ask(theory, problem, self._milliseconds)) != "unsat":
            raise Rejected(f"Z3 answers {answer[:80]} for {goal if goal.size < 500 else 'its goal'}")
        self.solver_problems.append(problem)
