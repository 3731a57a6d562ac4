"""Why each hypothesis is there: the statement is examined again without it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from pacproof.checking.symbolic import failure_result
from pacproof.kernel.confirmation import examine, satisfies
from pacproof.language.document import Statement, Step, Trial, closed
from pacproof.language.quantities import QUANTITIES
from pacproof.language.tasks import task_for
from pacproof.logic.relations import ORDERS
from pacproof.logic.term import Sort, Term, all_of, call, num
from pacproof.logic.traversal import subterms, unfold
from pacproof.logic.types import NUMBERS
from pacproof.prover.outcomes import Failure
from pacproof.prover.refute.failures import failure_at
from pacproof.prover.search.combining import opposite
from pacproof.results import Options, Result, Verdict
from pacproof.runtime.errors import InputError
from pacproof.teaching.explanation.relevance import has_series, is_about_numbers
from pacproof.teaching.explanation.sentences import Words
from pacproof.teaching.explanation.situation import notation_of
from pacproof.teaching.requirements import asked_by_law, just_outside, requirement, without_value
from pacproof.teaching.variants import (
    bare,
    changed,
    has_proof,
    hypotheses,
    is_arbitrary,
    proves,
    refuter,
    weakened,
    weaker_forms,
)

# Where to look for a counterexample to a claim about classes.
_SMALL_VALUES: dict[Sort, tuple[Term, ...]] = {
    "class": tuple(call(name, "class", num(4)) for name in ("thresholds", "intervals", "all_labelings")),
    "int": tuple(map(num, (1, 2, 4, 0))),
    "real": tuple(num(Fraction(text)) for text in ("1/4", "1/2", "1/10", "0")),
}
# Shares of the work that one hypothesis may take.
_GLANCE, _SEARCH, _PROOF = 0.02, 0.3, 0.3
_CHAIN = 4  # for each step of the results that are proved again: few hypotheses come to that
_SPARE = ("the claim is proved without it, if the others stay",)
_LONGEST_REMARK = 160
_SHORT_PROOF = 5  # steps, up to which a proof is sought again although it used the hypothesis


@dataclass(frozen=True)
class Role:
    """What happens without one given. `failure` is the counterexample: to a step only, for "proof"."""

    given: Term
    outcome: Literal["needed", "proof", "spare", "undecided"]
    words: Words
    failure: Result | None = None
    weaker: Term | None = None  # the kernel proves the statement with this in its place

    def __str__(self) -> str:
        weaker = "" if self.weaker is None else f"{self.weaker} would do, "
        return weaker + "".join(map(str, self.words))


def role_of(
    statement: Statement,
    position: int,
    checked: Result,
    options: Options,
    beneath: Sequence[Statement] = (),
) -> Role:
    """`checked` is its result, with its steps, and `options.effort` is the work for this one hypothesis.

    `beneath` are results that it rests on and that have the same hypothesis, each `as_checked`.
    """
    return _Examination(statement, position, checked, options, beneath).role()


def as_checked(statement: Statement, checked: Result) -> Statement:
    """It may use only what the checked proof used, as nothing else is known to hold."""
    steps = tuple(_citing_only(step, set(checked.uses)) for step in statement.steps)
    return replace(statement, steps=steps, trials=(), automation="full")


class _Examination:
    def __init__(
        self,
        statement: Statement,
        position: int,
        checked: Result,
        options: Options,
        beneath: Sequence[Statement],
    ) -> None:
        self._checked, self._options, self._position = checked.steps, options, position
        self._given, self._beneath = hypotheses(statement)[position].formula, {x.id: x for x in beneath}
        self._users = [k for k, step in enumerate(checked.steps) if unfold(self._given) in step.assumed]
        self._statement = as_checked(statement, checked)
        claim, steps = unfold(statement.claim), statement.steps
        self._is_short = len(steps) <= _SHORT_PROOF and is_about_numbers(claim) and not has_series(claim)
        self._searches: dict[tuple[Term | None, Term | None], Callable[[float], Failure | None]] = {}
        # A point is slow to confirm where there is a series to sum, so there is one search only.
        self._has_series = has_series(claim, *statement.problem.givens)
        self._is_numeric = is_about_numbers(unfold(self._given))
        # The statement is true, so a counterexample can lie only where the hypothesis fails.
        self._outside = opposite(self._given) if self._is_numeric and self._given.op in ORDERS else None

    def role(self) -> Role:
        """The cheap answers are tried first."""
        if (failure := self._counterexample(self._outside)) is not None:
            return self._needed(failure)
        if (on_class := self._on_small_classes()) is not None:
            return Role(self._given, "needed", (f"without it {_trouble(on_class)}",), on_class)
        if self._is_spare():
            return Role(self._given, "spare", _SPARE)
        rest = [given.formula for given in self._with(None).givens]
        words = requirement(self._statement, self._checked, self._given, rest, self._options)
        in_proof = Role(self._given, "proof", words) if words else self._broken_step()
        if in_proof is None and self._survives():
            return Role(self._given, "spare", _SPARE)
        # An answer about this proof is worth less than one about the claim, but spares a long search.
        if not self._has_series:
            share = 0 if words else _GLANCE if in_proof else _SEARCH
            if (failure := self._counterexample(self._outside, share)) is not None:
                return self._needed(failure)
        if self._beneath and (weaker := self._weaker()) is not None:
            return Role(self._given, "proof", ("here and in the results that it rests on",), None, weaker)
        if in_proof is not None:
            return in_proof
        if (by_law := asked_by_law(self._checked, self._given)) is not None:
            return Role(self._given, "proof", by_law)
        use = f"step {self._users[0] + 1} uses it, but " if self._users else ""
        return Role(
            self._given, "undecided", (f"{use}without it neither a proof nor a counterexample was found",)
        )

    def _with(self, other: Term | None) -> Statement:
        return changed(self._statement, self._position, other)

    def _work(self, share: float) -> float:
        return share * (self._options.effort or 1)

    def _counterexample(
        self, restriction: Term | None, share: float = 0, claim: Term | None = None
    ) -> Failure | None:
        """Its positions are those of the statement without the hypothesis."""
        if (restriction, claim) not in self._searches:
            self._searches[restriction, claim] = refuter(bare(self._with(restriction), claim), self._options)
        failure = self._searches[restriction, claim](self._work(share))
        if failure is None or restriction is None or failure.given is None or failure.given < self._position:
            return failure
        # A restriction that has no value is no fault of the statement's.
        return None if failure.given == self._position else replace(failure, given=failure.given - 1)

    def _result(self, failure: Failure, claim: Term | None = None) -> Result:
        without = bare(self._with(None), claim)
        return failure_result(without, _as_written(without, failure))

    def _nearest(self, given: Term, failure: Failure) -> Failure | None:
        """A counterexample at the edge of the hypothesis: this one, this one moved there, or another."""
        task = task_for(bare(self._with(None)))
        for edge in just_outside(given):
            if satisfies((unfold(edge),), failure.model):
                return failure
            if edge.op == "==" and edge.args[0].op == "var" and not edge.args[1].free:
                values = dict(failure.model.values) | {edge.args[0]: unfold(edge.args[1])}
                moved = replace(failure.model, values=tuple(values.items()))
                is_fit = edge.args[0].sort == "real" or edge.args[1].sort == "int"
                if is_fit and (found := examine(task.problem, moved)) is not None:
                    return failure_at(task, found)
        return next(filter(None, map(self._counterexample, just_outside(given))), None)

    def _proves(self, statement: Statement) -> bool:
        return proves(statement, self._work(_PROOF), self._options)

    def _is_spare(self) -> bool:
        without = self._with(None)
        is_short = self._is_short
        if self._users and self._is_numeric:
            numeric = tuple(given for given in without.givens if is_about_numbers(unfold(given.formula)))
            follows = replace(bare(without, self._given), givens=numeric, kind="theorem")
            if refuter(follows, self._options)(0) is None and self._proves(follows):
                return True
        if (is_short or not self._users) and self._proves(without):
            return True
        return (
            is_short and (len(without.steps) > 1 or bool(without.references)) and self._proves(bare(without))
        )

    def _survives(self) -> bool:
        """Whether a longer proof can do without a bound that it used. It starts where the bound was used."""
        if not self._users or self._is_short or not self._is_numeric:
            return False
        tried, steps = self._users[:1], self._statement.steps
        probe = [step if k in tried else replace(step, cite="proved before") for k, step in enumerate(steps)]
        task, options = task_for(replace(self._with(None), steps=tuple(probe))), self._options
        is_hopeful = has_proof(task, self._work(_PROOF), options.timeout, options.seed)
        return is_hopeful and self._proves(self._with(None))

    def _needed(self, failure: Failure) -> Role:
        """With no counterexample at the hypothesis's edge, a weaker one may do."""
        nearest = self._nearest(self._given, failure)
        weaker = None if nearest else self._weaker()
        result = self._result(nearest or (weaker is not None and self._nearest(weaker, failure)) or failure)
        words = f"{'without it' if weaker is None else 'but with no bound at all'} {_trouble(result)}"
        return Role(self._given, "needed", (words,), result, weaker)

    def _weaker(self) -> Term | None:
        is_worth_it = self._is_short or is_arbitrary(self._given)
        for candidate in weaker_forms(self._given) if is_worth_it else ():
            between = all_of(candidate, opposite(self._given))
            if not self._has_series and self._counterexample(between) is not None:
                continue
            if self._is_short and self._statement.references and not self._beneath:
                # The results that it cites may ask for the stronger hypothesis, so it does without them.
                is_proved = self._proves(bare(self._with(candidate)))
            else:
                work = self._work(_CHAIN if self._beneath else _PROOF)
                found = weakened(self._statement, self._given, candidate, self._beneath, work, self._options)
                is_proved = found is not None
            if is_proved:
                return candidate
        return None

    def _broken_step(self) -> Role | None:
        for k in self._users[:2] if len(self._statement.steps) > 1 and not self._has_series else ():
            step = self._statement.steps[k]
            if any(local.kind == "obtain" for local in step.scope):
                continue
            claim = closed(step.scope, step.formula)
            if (failure := self._counterexample(self._outside, 0, claim)) is not None:
                words = (f"without it step {k + 1} fails; whether the claim holds is undecided",)
                return Role(self._given, "proof", words, self._result(failure, claim))
        return None

    def _on_small_classes(self) -> Result | None:
        from pacproof.finite.quantities.trials import try_statement

        outside = bare(self._with(self._outside))
        calls = (part.name for part in subterms(outside.problem.claim) if part.op == "call")
        if QUANTITIES.keys().isdisjoint(calls) or any(x.sort not in _SMALL_VALUES for x in outside.variables):
            return None
        trial = Trial(tuple((x, _SMALL_VALUES[x.sort]) for x in outside.variables), outside.span)
        with suppress(InputError):
            result = try_statement(replace(outside, trials=(trial,)), self._options.timeout / 2)
            if result.verdict.is_wrong:
                return result
        return None


def _as_written(statement: Statement, failure: Failure) -> Failure:
    """The kernel names a term with no value with every definition written out."""
    if not failure.undefined:
        return failure
    numbers = {}
    for x in (x for x in statement.variables if x.sort in NUMBERS and x.name in failure.witness):
        with suppress(ValueError):
            numbers[x] = num(Fraction(failure.witness[x.name]))
    formula = statement.claim if failure.given is None else statement.givens[failure.given].formula
    if (found := without_value(formula, numbers)) is None:
        is_brief = len(failure.undefined) <= _LONGEST_REMARK
        return failure if is_brief else replace(failure, undefined=f"a part of {formula} has no value")
    term, condition = found[0], notation_of(statement)(found[1])
    return replace(failure, undefined=f"{term} has no value: it needs {condition}")


def _citing_only(step: Step, sound: set[str]) -> Step:
    references = tuple(one for one in step.hints.references if one.statement.id in sound)
    return replace(step, hints=replace(step.hints, references=references))


def _trouble(failure: Result) -> str:
    return "the claim is false" if failure.verdict is Verdict.REFUTED else "a term has no value"
