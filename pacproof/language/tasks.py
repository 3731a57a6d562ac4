"""What a statement asks of the prover: its problem, its steps with their hints, and what it may cite."""

from dataclasses import dataclass

from pacproof.kernel.laws import LAWS
from pacproof.language import document
from pacproof.language.document import Arguments, Statement, Step
from pacproof.language.inequalities import WithLibrary
from pacproof.language.library import is_bundled
from pacproof.logic.build import integrable
from pacproof.logic.problem import Problem
from pacproof.logic.term import Term, all_of, forall, implies, var
from pacproof.logic.traversal import unfold, variables
from pacproof.logic.types import dist, function, join, type_variable, type_variables

_OUTCOME = var("x", type_variable("A"))
_INTEGRABLE = integrable(
    var("f", function(_OUTCOME.sort, "real"))(_OUTCOME), _OUTCOME, var("D", dist(_OUTCOME.sort))
)
EXPECTATIONS_EXIST = "expectations exist", Problem((), _INTEGRABLE)


@dataclass(frozen=True)
class Citation:
    """A result to use. `chosen` fixes some of its variables; `namesakes` are the last resort for the rest."""

    name: str
    problem: Problem
    chosen: tuple[tuple[Term, Term], ...] = ()
    namesakes: tuple[tuple[Term, Term], ...] = ()
    is_law: bool = False  # one of the kernel's own, which needs no citing


@dataclass(frozen=True)
class Recall:
    """An earlier step or assumption, with values for some of the variables of its "for all"s."""

    formula: Term
    values: tuple[Term | None, ...] = ()
    name: str = ""


@dataclass(frozen=True)
class Local:
    """A new variable, an assumption, or both. A witness is known to exist from the step before it."""

    variable: Term | None
    assumption: Term | None
    is_witness: bool = False
    is_folded: bool = False  # the assumption is known only to the steps that recall it


@dataclass(frozen=True)
class Stage:
    """One step of a proof, with its hints. Its formula holds in its scope, which starts from the givens.

    A step that concludes a block shows `goal` in the scope extended by `inner`, after the block's steps.
    """

    formula: Term
    is_link: bool = False
    citations: tuple[Citation, ...] = ()
    cases: tuple[Term, ...] = ()
    induction: Term | None = None
    trusted_as: str = ""  # the name under which an admitted or cited step is assumed
    scope: tuple[Local, ...] = ()
    inner: tuple[Local, ...] = ()
    goal: Term | None = None
    recalls: tuple[Recall, ...] = ()
    is_named: bool = False  # so the steps that need it are likely to say so
    ends_induction: bool = False  # it follows from the last two steps of its scope, a base and a step

    @property
    def closed(self) -> Term:
        """What it says under the givens alone."""
        formula = self.formula
        for local in reversed(self.scope):
            formula = formula if local.assumption is None else implies(local.assumption, formula)
            formula = formula if local.variable is None else forall(local.variable, formula)
        return formula


@dataclass(frozen=True)
class Task:
    givens: tuple[Term, ...]
    stages: tuple[Stage, ...]
    claim: Term
    automation: str = "full"
    expectations_exist: bool = False  # as papers take for granted
    uses_library: bool = False  # whether the library's named inequalities may be applied unasked

    @property
    def problem(self) -> Problem:
        """Every step has to be defined and true, and not only the claim. A block's steps serve its last."""
        outer = (stage.formula for stage in self.stages if not stage.scope)
        return Problem(self.givens, all_of(*dict.fromkeys([*outer, self.claim])))

    @property
    def citable(self) -> dict[str, Problem]:
        named = {c.name: c.problem for stage in self.stages for c in stage.citations if not c.is_law}
        named |= dict([EXPECTATIONS_EXIST] * self.expectations_exist)
        named |= {s.trusted_as: Problem(self.givens, s.closed) for s in self.stages if s.trusted_as}
        return WithLibrary(named) if self.uses_library else named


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
