"""A statement with one hypothesis changed, and short searches for what then becomes of it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from pacproof.language.document import Given, Hints, Statement, Step
from pacproof.language.tasks import Task, task_for
from pacproof.logic.relations import ORDERS, STRICT
from pacproof.logic.term import ONE, ZERO, Term, num
from pacproof.logic.traversal import conjuncts
from pacproof.prover.facts import sides
from pacproof.prover.outcomes import Failure
from pacproof.results import Options

# Each step renews the work, so a search that fails late is cut off at a few times the work for one step.
_SHARES, _STEPS_A_SHARE = 1.2, 4


def hypotheses(statement: Statement) -> list[Given]:
    """Each comparison of each given."""
    return [Given(part, given.span) for given in statement.givens for part in conjuncts(given.formula)]


def changed(statement: Statement, position: int, other: Term | None) -> Statement:
    """With another formula, or none, in the place of that hypothesis."""
    givens = hypotheses(statement)
    givens[position : position + 1] = [] if other is None else [replace(givens[position], formula=other)]
    return replace(statement, givens=tuple(givens))


def bare(statement: Statement, claim: Term | None = None) -> Statement:
    """One claim, by default its own, with no steps toward it."""
    claim = statement.claim if claim is None else claim
    return replace(statement, steps=(Step("show", claim, statement.span, hints=Hints()),), claim=claim)


def refuter(statement: Statement, options: Options) -> Callable[[float], Failure | None]:
    """A search for a counterexample, which goes on at each call. Even with no work there is one round."""
    from pacproof.prover.decide import Decider

    return Decider(task_for(statement), options.timeout, options.seed).refute


def proves(statement: Statement, work: float, options: Options) -> bool:
    task = task_for(statement)
    # A cited step was cited under all the givens, so leaning on it now shows nothing.
    if any(stage.trusted_as for stage in task.stages):
        return False
    return has_proof(task, work, options.timeout, options.seed)


@lru_cache(maxsize=256)
def has_proof(task: Task, work: float, seconds: float, seed: int) -> bool:
    """Remembered, since many results may rest on the same weakened lemma."""
    from pacproof.prover.decide import Decider

    decider = Decider(task, seconds, seed)
    decider.budget.cap(work * (_SHARES + sum(not stage.trusted_as for stage in task.stages) / _STEPS_A_SHARE))
    return decider.prove(work) is not None


def weaker_forms(given: Term) -> Iterator[Term]:
    """The weakest first: a bound is moved to the next round number, or allowed to be reached."""
    if given.op not in ORDERS:
        return
    small, large = sides(given)
    is_whole = small.sort == large.sort == "int"
    is_open = given.op in STRICT and not is_whole
    if large.op == "num" and (is_whole or is_arbitrary(given)):
        bound = ONE if 0 < large.value < 1 else num(large.value + 1)
        yield from [small <= bound, small < bound][is_open : 2 - is_whole]
    elif small.op == "num" and small.value > 0:
        yield from [large >= ZERO, large > ZERO][is_open : 2 - (is_whole and small.value <= 1)]
    if is_open:
        yield small <= large if given.op == "<" else large >= small


def is_arbitrary(given: Term) -> bool:
    """A bound such as 1/2 makes a reader ask why. Bounds of 0 and 1 are the usual ranges."""
    return given.op in ORDERS and any(x.op == "num" and x not in (ZERO, ONE) for x in given.args)


def weakened(
    statement: Statement,
    given: Term,
    weaker: Term,
    beneath: Mapping[str, Statement],
    work: float,
    options: Options,
) -> Statement | None:
    """The statement, proved again with the weaker hypothesis, as is each result `beneath` that it cites."""
    position = [one.formula for one in hypotheses(statement)].index(given)
    statement = changed(statement, position, weaker)
    cited: dict[str, Statement] = {}
    for name in (one.id for one in statement.references if one.id in beneath):
        if (lemma := weakened(beneath[name], given, weaker, beneath, work, options)) is None:
            return None
        cited[name] = lemma

    def citing(step: Step) -> Step:
        uses = (replace(x, statement=cited.get(x.statement.id, x.statement)) for x in step.hints.references)
        return replace(step, hints=replace(step.hints, references=tuple(uses)))

    statement = replace(statement, steps=tuple(map(citing, statement.steps)))
    return statement if proves(statement, work, options) else None
