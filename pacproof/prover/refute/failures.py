"""A confirmed point, in the words of the task."""

import re

from pacproof.logic.problem import Problem
from pacproof.logic.term import RELATIONS, Term, var
from pacproof.logic.traversal import conjuncts, substitute, subterms
from pacproof.logic.values import ball, value
from pacproof.prover.refute.confirming import Counterexample
from pacproof.prover.refute.interpretation import interpret
from pacproof.prover.tasks import Failure, Task


def failure_at(task: Task, found: Counterexample) -> Failure:
    interpretation = interpret(task.problem)
    shifted = len(interpretation.problem.givens) - len(task.givens)
    stages = [interpret(Problem((), stage.formula)).problem.claim for stage in task.stages]
    stage = next((k for k, formula in enumerate(stages) if found.culprit in conjuncts(formula)), None)
    given = None if found.given is None else found.given - shifted
    witness = interpretation.witness(found.point)
    return Failure(witness, found.culprit, found.undefined, describe_sides(found), given, stage)


def readable(term: Term) -> Term:
    """With plain names for the variables that the search introduced."""
    names: dict[Term, Term] = {}
    taken = {part.name for part in subterms(term)}
    for part in subterms(term):
        if part.op == "var" and "·" in part.name:
            name = re.sub("·.*", "", part.name)
            while name in taken:
                name += "'"
            taken.add(name)
            names[part] = var(name, part.sort)
    done = dict(names)
    for part in subterms(term):
        done.setdefault(part, part.with_args(tuple(done[arg] for arg in part.args)))
    return done[term]


def describe_sides(found: Counterexample) -> str:
    if found.undefined or found.culprit.op not in RELATIONS:
        return ""
    try:
        left, right = (ball(value(substitute(side, found.point))) for side in found.culprit.args)
    except ArithmeticError:
        return ""
    for digits in (5, 8, 12, 18, 26):
        texts = [
            re.sub(r"\.?0+(?=e|$)", "", t) if "." in (t := side.mid().str(digits, radius=False)) else t
            for side in (left, right)
        ]
        if texts[0] != texts[1]:
            break
    return f"the left side is {texts[0]} and the right side is {texts[1]}"
