"""A statement as its author wrote it, to the task that the prover sees."""

from pacproof.kernel.laws import LAWS
from pacproof.language import document
from pacproof.language.document import Arguments, Statement, Step
from pacproof.language.library import is_bundled
from pacproof.logic.problem import Problem
from pacproof.logic.term import Term
from pacproof.logic.traversal import unfold, variables
from pacproof.logic.types import join, type_variables
from pacproof.prover.tasks import Citation, Local, Recall, Stage, Task


def task_for(statement: Statement) -> Task:
    stages = tuple(_stage(statement, position, step) for position, step in enumerate(statement.steps))
    # The bundled proofs name what they use, so that none can rest on itself.
    unasked = statement.automation == "full" and not is_bundled(statement)
    problem = statement.problem
    return Task(problem.givens, stages, problem.claim, statement.automation, uses_library=unasked)


def step_id(statement: Statement, position: int) -> str:
    return f"{statement.id}, step {position + 1}"


def _stage(statement: Statement, position: int, step: Step) -> Stage:
    trusted = step.admitted or step.hole or step.cite or statement.kind == "fact"
    return Stage(
        unfold(step.formula),
        step.kind == "link",
        _citations(statement, step),
        tuple(map(unfold, step.hints.cases)),
        step.hints.induction,
        step_id(statement, position) if trusted else "",
        tuple(map(_local, step.scope)),
        tuple(map(_local, step.inner)),
        _unfolded(step.goal),
        tuple(Recall(unfold(r.formula), tuple(map(_unfolded, r.values)), r.name) for r in step.hints.steps),
        bool(step.name) or step.kind in ("base", "step", "obtain"),
        step.hints.on_quantifier,
    )


def _unfolded(term: Term | None) -> Term | None:
    return None if term is None else unfold(term)


def _local(local: document.Local) -> Local:
    return Local(local.variable, _unfolded(local.assumption), local.kind == "obtain", local.is_folded)


def _citations(statement: Statement, step: Step) -> tuple[Citation, ...]:
    hints = step.hints
    if not (hints.references or hints.definitions or hints.laws):
        return ()
    fixed = [local.variable for local in (*step.scope, *step.inner) if local.variable is not None]
    in_scope = {x.name: x for x in (*statement.variables, *variables(*statement.problem.givens))}
    in_scope |= {let.name: unfold(let.body) for let in statement.lets if not let.parameters}
    in_scope |= {x.name: x for x in fixed}

    def citation(name: str, problem: Problem, arguments: Arguments) -> Citation:
        namesakes = tuple(
            (x, in_scope[x.name])
            for x in variables(*problem.givens, problem.claim)
            if x.name in in_scope and (join(x.sort, in_scope[x.name].sort) or any(type_variables(x.sort)))
        )
        return Citation(name, problem, _values(arguments), namesakes)

    return (
        *(citation(one.statement.id, one.statement.problem, one.arguments) for one in hints.references),
        *(
            citation(f"the definition of {one.name}", one.equation, values)
            for one, values in hints.definitions
        ),
        *(
            Citation(law.name, Problem((), LAWS[law.name].formula), _values(law.arguments), is_law=True)
            for law in hints.laws
        ),
    )


def _values(arguments: Arguments) -> Arguments:
    return tuple((x, unfold(value)) for x, value in arguments)
