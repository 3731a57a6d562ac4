"""A statement as its author wrote it, to the task that the prover sees."""

from pacproof.language.document import Reference, Statement, Step
from pacproof.logic.term import Term
from pacproof.logic.traversal import unfold, variables
from pacproof.logic.types import join
from pacproof.prover.tasks import Citation, Stage, Task


def task_for(statement: Statement) -> Task:
    stages = tuple(_stage(statement, position, step) for position, step in enumerate(statement.steps))
    return Task(statement.problem.givens, stages, statement.problem.claim, statement.automation)


def step_id(statement: Statement, position: int) -> str:
    return f"{statement.id}, step {position + 1}"


def _stage(statement: Statement, position: int, step: Step) -> Stage:
    trusted = step.admitted or step.hole or step.cite or statement.kind == "fact"
    return Stage(
        unfold(step.formula),
        step.kind == "link",
        tuple(_citation(statement, reference) for reference in step.hints.references),
        tuple(map(unfold, step.hints.cases)),
        step.hints.induction,
        step_id(statement, position) if trusted else "",
    )


def _citation(statement: Statement, reference: Reference) -> Citation:
    problem = reference.statement.problem
    in_scope: dict[str, Term] = {x.name: x for x in statement.variables}
    in_scope |= {x.name: x for x in variables(*statement.problem.givens, statement.problem.claim)}
    in_scope |= {let.name: unfold(let.body) for let in statement.lets}
    namesakes = tuple(
        (x, in_scope[x.name])
        for x in variables(*problem.givens, problem.claim)
        if x.name in in_scope and join(x.sort, in_scope[x.name].sort)
    )
    chosen = tuple((x, unfold(value)) for x, value in reference.arguments)
    return Citation(reference.statement.id, problem, chosen, namesakes)
