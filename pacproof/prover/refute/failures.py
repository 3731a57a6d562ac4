"""A confirmed counterexample, in the words of the task."""

from pacproof.kernel.confirmation import Counterexample, ModelChecker
from pacproof.language.tasks import Task
from pacproof.logic.relations import RELATIONS
from pacproof.logic.roles import INTRODUCED, stem_of
from pacproof.logic.term import Term, var
from pacproof.logic.traversal import conjuncts, subterms
from pacproof.logic.types import NUMBERS
from pacproof.prover.outcomes import Failure
from pacproof.prover.refute.wording import Wording, digits


def failure_at(task: Task, found: Counterexample) -> Failure:
    stages = [conjuncts(stage.formula) for stage in task.stages]
    stage = next((k for k, parts in enumerate(stages) if found.culprit in parts), None)
    wording = Wording((*task.givens, task.problem.claim), found.model)
    sides = "" if found.undefined or found.culprit.op not in RELATIONS else _sides(found, wording)
    return Failure(wording.witness(), found.culprit, found.undefined, sides, found.given, stage, found.model)


def readable(term: Term) -> Term:
    """With plain names for the variables that the search introduced."""
    names: dict[Term, Term] = {}
    taken = {part.name for part in subterms(term)}
    for part in subterms(term):
        if part.op == "var" and part.role in INTRODUCED:
            name = stem_of(part.name)
            while name in taken:
                name += "'"
            taken.add(name)
            names[part] = var(name, part.sort)
    done = dict(names)
    for part in subterms(term):
        done.setdefault(part, part.with_args(tuple(done[arg] for arg in part.args)))
    return done[term]


def _sides(found: Counterexample, wording: Wording) -> str:
    """Numbers are given to as many digits as tell them apart."""
    sides = found.culprit.args
    try:
        if sides[0].sort not in NUMBERS:
            texts = [wording.text(side) for side in sides]
        else:
            grounding = ModelChecker(found.model).grounding
            numbers = [grounding.scalar(side, {}) for side in sides]
            tries = [[digits(x, count, found.model) for x in numbers] for count in (5, 8, 12, 18, 26, 40, 60)]
            texts = next((pair for pair in tries if pair[0] != pair[1]), tries[0])
    except ArithmeticError:
        return ""
    return f"the left side is {texts[0]} and the right side is {texts[1]}"
