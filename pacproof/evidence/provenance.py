"""What each step of a proof draws on, read off a certificate that the kernel has accepted."""

from collections.abc import Iterator
from functools import reduce

from pacproof.kernel.certificate import Certificate
from pacproof.kernel.laws import LAWS
from pacproof.kernel.laws.table import instantiated
from pacproof.kernel.replay import Derivation
from pacproof.language.tasks import Stage, Task
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts, variables
from pacproof.results import LemmaUse, ResultUse, StepResult, Verdict


class _Reading(Derivation):
    """Only the formulas are wanted here, so the solver is not asked a second time."""

    def _refute(self, theory: str, problem: str, goal: Term) -> None:
        pass


def provenance(task: Task, certificate: Certificate) -> Iterator[StepResult]:
    """One for each stage. One inside a block is no part of the obligation, so it needs a line of its own."""
    reading = _Reading(task.citable, 0)
    lines: dict[Term, list[int]] = {}
    for number, line in enumerate(certificate):
        reading.sequents.append(reading.conclusion(line))
        lines.setdefault(reading.sequents[-1].formula, []).append(number)
    ends: dict[int, int] = {}  # from a line to the stage that it concludes
    for position, stage in enumerate(task.stages):
        granted = _granted(task, stage)
        shown = [k for k in lines.get(stage.formula, ()) if reading.sequents[k].assumptions <= granted]
        last = next((k for k in shown if certificate[k].rule != "assume"), None)
        own, earlier = _behind(certificate, last, ends)
        lemmas, applied, assumed = [], [], []
        for number in own:
            line, formula = certificate[number], reading.sequents[number].formula
            if line.rule == "lemma":
                law = LAWS[line.name]
                values = tuple(zip(law.variables, line.terms, strict=False))
                lemmas.append(LemmaUse(line.name, law.words, formula, values))
            elif line.rule == "assume":
                assumed.append(formula)
        for number in _outermost_instances(certificate, own):
            applied.append(_application(task, certificate, number))
        verdict = Verdict.PROVED if shown or not stage.scope else Verdict.UNKNOWN
        yield StepResult(verdict, tuple(lemmas), tuple(applied), tuple(earlier), tuple(assumed), len(own))
        if last is not None:
            ends.setdefault(last, position)


def _granted(task: Task, stage: Stage) -> set[Term]:
    said = (*task.givens, *(local.assumption for local in stage.scope if local.assumption is not None))
    return {part for formula in said for part in (formula, *conjuncts(formula))}


def _behind(certificate: Certificate, last: int | None, ends: dict[int, int]) -> tuple[list[int], list[int]]:
    """The lines that lead to this one, and the earlier stages at which they start."""
    waiting = [] if last is None else [last]
    seen = set(waiting)
    for number in waiting:
        fresh = set() if number in ends else set(certificate[number].premises) - seen
        seen |= fresh
        waiting += fresh
    return sorted(seen - ends.keys()), sorted(ends[number] for number in seen if number in ends)


def _origin(certificate: Certificate, number: int) -> int:
    while certificate[number].rule in ("specialize", "generalize", "instantiate"):
        number = certificate[number].premises[0]
    return number


def _outermost_instances(certificate: Certificate, own: list[int]) -> list[int]:
    """The lines at which a cited result has all its values."""
    cited = [number for number in own if certificate[_origin(certificate, number)].rule == "cite"]
    inner = {premise for number in cited for premise in certificate[number].premises}
    return [number for number in cited if number not in inner]


def _application(task: Task, certificate: Certificate, number: int) -> ResultUse:
    name = certificate[_origin(certificate, number)].name
    problem, line = task.citable[name], certificate[number]
    if line.rule == "instantiate":
        # The values may be put in a few at a time.
        rounds = []
        while line.rule == "instantiate":
            rounds.append(dict(zip(line.terms[::2], line.terms[1::2], strict=True)))
            line = certificate[line.premises[0]]
        own = variables(*problem.givens, problem.claim)
        return ResultUse(name, tuple((x, reduce(instantiated, reversed(rounds), x)) for x in own))
    values, bound = list[Term](), list[Term]()
    while line.rule in ("specialize", "generalize"):
        (values if line.rule == "specialize" else bound).append(line.terms[0])
        line = certificate[line.premises[0]]
    # A cited result is closed over its variables, in their order.
    bound = bound or variables(*problem.givens, problem.claim)
    return ResultUse(name, tuple(zip(bound, reversed(values), strict=False)))
