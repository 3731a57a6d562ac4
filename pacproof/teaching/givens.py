"""Why each hypothesis is there: the statement is checked again without it."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Literal

from pacproof.checking.statement import check_statement
from pacproof.language.document import Given, Hints, Statement, Step, Trial
from pacproof.logic.term import Term, call, num
from pacproof.logic.traversal import conjuncts
from pacproof.papers.context.steps import LatexStatement
from pacproof.papers.math.opaque import opaque_parts
from pacproof.results import Options, Result, Verdict
from pacproof.runtime.errors import InputError
from pacproof.runtime.workers import Lost, cores, run_limited
from pacproof.teaching.outline import Entry

# Where to look for a counterexample to a claim about classes, which the prover cannot evaluate.
_SMALL_VALUES = {
    "class": tuple(call(name, "class", num(4)) for name in ("thresholds", "intervals", "all_labelings")),
    "int": tuple(map(num, (1, 2, 4, 0))),
    "real": tuple(num(Fraction(text)) for text in ("1/4", "1/2", "1/10", "0")),
}
_GRACE_SECONDS = 3.0


@dataclass(frozen=True)
class Role:
    """What happens without one given. `failure` is the counterexample: to a step only, for "proof"."""

    given: Term
    outcome: Literal["needed", "proof", "spare", "undecided"]
    failure: Result | None = None

    @property
    def words(self) -> str:
        if self.outcome == "needed":
            is_false = self.failure is not None and self.failure.verdict is Verdict.REFUTED
            return "without it the claim is false" if is_false else "without it a term has no value"
        return {
            "proof": "without it a step of this proof fails; whether the claim holds is undecided",
            "spare": "the claim is proved without it, if the others stay",
            "undecided": "without it, neither a proof nor a counterexample was found in time",
        }[self.outcome]


def hypotheses(entry: Entry) -> list[Given]:
    """Each comparison of each given, for a statement that holds and means one thing."""
    statement = entry.item
    if not isinstance(statement, Statement) or not entry.holds or _depends_on_reading(statement):
        return []
    return [Given(part, given.span) for given in statement.givens for part in conjuncts(given.formula)]


def roles(entries: Iterable[Entry], options: Options) -> Iterator[tuple[Entry, Role]]:
    """A role for each of `hypotheses(entry)`, in order. The options' timeout is for one given."""
    dropped = [(entry, k, given) for entry in entries for k, given in enumerate(hypotheses(entry))]
    tasks = (partial(_role, given.formula, _without(entry, k), options) for entry, k, given in dropped)
    outcomes = run_limited(tasks, options.timeout + _GRACE_SECONDS, options.jobs or cores())
    for outcome, (entry, _, given) in zip(outcomes, dropped, strict=True):
        yield entry, Role(given.formula, "undecided") if isinstance(outcome, Lost) else outcome


def _depends_on_reading(statement: Statement) -> bool:
    """In a paper, a point refutes nothing if it gives a value to a term with a meaning of its own."""
    if not isinstance(statement, LatexStatement):
        return False
    first, *others = statement.readings
    opaque = opaque_parts(statement.claim, *(given.formula for given in statement.givens))
    return statement.kind == "fact" or any(
        (others, opaque, first.trusted, first.coincidences, first.radicands)
    )


def _without(entry: Entry, position: int) -> Statement:
    """It may use only what the checked proof used, as nothing else is known to hold."""
    old, givens = entry.item, hypotheses(entry)
    assert isinstance(old, Statement)
    del givens[position]
    sound = {need.item for need in entry.needs}
    steps = []
    for step in old.steps:
        references = tuple(reference for reference in step.hints.references if reference.statement in sound)
        steps.append(replace(step, hints=replace(step.hints, references=references)))
    return Statement(
        old.id, old.kind, old.variables, tuple(givens), tuple(steps), old.claim, old.span, lets=old.lets
    )


def _role(given: Term, weakened: Statement, options: Options) -> Role:
    deadline = time.monotonic() + options.timeout
    references = tuple(reference for step in weakened.steps for reference in step.hints.references)
    bare = replace(weakened, steps=(Step("show", weakened.claim, weakened.span, hints=Hints(references)),))
    if (failure := _counterexample(bare, options)) is not None:
        return Role(given, "needed", failure)
    broken_step = None
    for statement in [weakened, bare] if len(weakened.steps) > 1 else [weakened]:
        result = check_statement(statement, replace(options, timeout=max(deadline - time.monotonic(), 0.01)))
        # A cited step was cited under all the givens, so leaning on it now shows nothing.
        if result.verdict is Verdict.PROVED and not result.rests_on:
            return Role(given, "spare")
        if not result.verdict.is_wrong:
            break
        if len(statement.steps) == 1:
            return Role(given, "needed", result)
        broken_step = result
    return Role(given, "undecided" if broken_step is None else "proof", broken_step)


def _counterexample(bare: Statement, options: Options) -> Result | None:
    """A quick search alone: as a fact, the claim is attacked but no proof is sought."""
    claim = replace(bare, kind="fact", steps=(Step("show", bare.claim, bare.span),))
    if any(x.sort == "class" for x in claim.variables):
        trial = Trial(tuple((x, _SMALL_VALUES[x.sort]) for x in claim.variables), claim.span)
        claim = replace(claim, trials=(trial,))
    with suppress(InputError):
        result = check_statement(claim, replace(options, timeout=options.timeout / 2))
        if result.verdict in (Verdict.REFUTED, Verdict.UNDEFINED):
            return result
    return None
