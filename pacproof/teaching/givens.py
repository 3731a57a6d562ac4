"""Why each hypothesis is there: the statement is examined again without it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from pacproof.checking.symbolic import failure_result
from pacproof.language.document import Given, Hints, Statement, Step, Trial, closed
from pacproof.language.quantities import QUANTITIES
from pacproof.language.tasks import task_for
from pacproof.logic.relations import ORDERS, STRICT
from pacproof.logic.term import ONE, ZERO, Sort, Term, call, num
from pacproof.logic.traversal import conjuncts, subterms, unfold
from pacproof.logic.types import NUMBERS
from pacproof.prover.facts import sides
from pacproof.prover.outcomes import Failure
from pacproof.results import Options, Result, StepResult, Verdict
from pacproof.runtime.errors import InputError
from pacproof.teaching.explanation.relevance import has_series, is_about_numbers
from pacproof.teaching.explanation.sentences import Words
from pacproof.teaching.explanation.steps import notation_of
from pacproof.teaching.requirements import just_outside, requirement, without_value

# Where to look for a counterexample to a claim about classes.
_SMALL_VALUES: dict[Sort, tuple[Term, ...]] = {
    "class": tuple(call(name, "class", num(4)) for name in ("thresholds", "intervals", "all_labelings")),
    "int": tuple(map(num, (1, 2, 4, 0))),
    "real": tuple(num(Fraction(text)) for text in ("1/4", "1/2", "1/10", "0")),
}
# Shares of the work that one hypothesis may take.
_GLANCE, _SEARCH, _PROOF = 0.02, 0.3, 0.3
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
        weaker = "" if self.weaker is None else f"{self.weaker} would do, but "
        return weaker + "".join(map(str, self.words))


def hypotheses(statement: Statement) -> list[Given]:
    """Each comparison of each given."""
    return [Given(part, given.span) for given in statement.givens for part in conjuncts(given.formula)]


def role_of(statement: Statement, position: int, checked: Sequence[StepResult], options: Options) -> Role:
    """`checked` are the steps of its proof, and `options.effort` is the work for this one hypothesis."""
    return _Examination(statement, position, checked, options).role()


class _Examination:
    def __init__(
        self, statement: Statement, position: int, checked: Sequence[StepResult], options: Options
    ) -> None:
        self._checked, self._options, self._position = checked, options, position
        self._all = hypotheses(statement)
        self._given = self._all[position].formula
        self._users = [k for k, step in enumerate(checked) if unfold(self._given) in step.assumed]
        # It may use only what the checked proof used, as nothing else is known to hold.
        sound = {name for step in checked for name in step.uses}
        steps = tuple(_citing_only(step, sound) for step in statement.steps)
        self._statement = replace(statement, steps=steps, trials=(), automation="full")
        claim = unfold(statement.claim)
        self._is_short = len(steps) <= _SHORT_PROOF and is_about_numbers(claim) and not has_series(claim)

    def role(self) -> Role:
        for restriction in (*just_outside(self._given), None):
            if (failure := self._counterexample(restriction, _GLANCE)) is not None:
                return self._needed(failure, is_nearest=restriction is not None)
        if (failure := self._on_small_classes()) is not None:
            return self._needed(failure, is_nearest=True)
        if self._is_spare():
            return Role(self._given, "spare", _SPARE)
        rest = [given.formula for given in self._with(None).givens]
        in_proof = requirement(self._statement, self._checked, self._given, rest, self._options)
        # An answer about this proof is worth less than one about the claim, but spares a long search.
        if in_proof is None and (failure := self._counterexample(None, _SEARCH)) is not None:
            return self._needed(failure, is_nearest=False)
        if in_proof is not None:
            return Role(self._given, "proof", in_proof)
        if role := self._broken_step():
            return role
        if self._users and not self._is_short and self._steps_survive() and self._proves(self._with(None)):
            return Role(self._given, "spare", _SPARE)
        use = f"step {self._users[0] + 1} uses it, but " if self._users else ""
        return Role(
            self._given, "undecided", (f"{use}without it neither a proof nor a counterexample was found",)
        )

    def _with(self, other: Term | None) -> Statement:
        """The statement with another formula, or none, in the hypothesis's place."""
        givens, k = list(self._all), self._position
        givens[k : k + 1] = [] if other is None else [replace(givens[k], formula=other)]
        return replace(self._statement, givens=tuple(givens))

    def _work(self, share: float) -> float:
        return share * (self._options.effort or 1)

    def _counterexample(
        self, restriction: Term | None, share: float, claim: Term | None = None
    ) -> Result | None:
        from pacproof.prover.decide import Decider

        bare = _bare(self._with(restriction), claim)
        failure = Decider(task_for(bare), self._options.timeout, self._options.seed).refute(self._work(share))
        # A restriction that has no value is no fault of the statement's.
        if failure is None or (restriction is not None and failure.given == self._position):
            return None
        return failure_result(bare, _as_written(bare, failure))

    def _proves(self, statement: Statement) -> bool:
        from pacproof.prover.decide import Decider

        task = task_for(statement)
        # A cited step was cited under all the givens, so leaning on it now shows nothing.
        if any(stage.trusted_as for stage in task.stages):
            return False
        return Decider(task, self._options.timeout, self._options.seed).prove(self._work(_PROOF)) is not None

    def _is_spare(self) -> bool:
        without = self._with(None)
        is_short = self._is_short
        if self._users and is_about_numbers(unfold(self._given)):
            numeric = tuple(given for given in without.givens if is_about_numbers(unfold(given.formula)))
            follows = replace(_bare(without, self._given), givens=numeric, kind="theorem")
            if self._counterexample(None, 0, self._given) is None and self._proves(follows):
                return True
        if (is_short or not self._users) and self._proves(without):
            return True
        return (
            is_short and (len(without.steps) > 1 or bool(without.references)) and self._proves(_bare(without))
        )

    def _steps_survive(self) -> bool:
        """Whether the first steps that use it can do without. If not, the whole proof is not worth trying."""
        from pacproof.prover.decide import Decider

        tried = self._users[:2]
        steps = self._statement.steps
        probe = [step if k in tried else replace(step, cite="proved before") for k, step in enumerate(steps)]
        task = task_for(replace(self._with(None), steps=tuple(probe)))
        return Decider(task, self._options.timeout, self._options.seed).prove(self._work(_PROOF)) is not None

    def _needed(self, failure: Result, is_nearest: bool) -> Role:
        """A counterexample far from the hypothesis's edge suggests that a weaker one would do."""
        weaker = None
        for candidate in () if is_nearest or not self._is_short else _weaker(self._given):
            if self._counterexample(candidate, _GLANCE) is None and self._proves_somehow(
                self._with(candidate)
            ):
                nearer = (self._counterexample(edge, _GLANCE) for edge in just_outside(candidate))
                weaker, failure = candidate, next((one for one in nearer if one is not None), failure)
                break
        trouble = "the claim is false" if failure.verdict is Verdict.REFUTED else "a term has no value"
        words = f"without it {trouble}" if weaker is None else f"with no bound at all {trouble}"
        return Role(self._given, "needed", (words,), failure, weaker)

    def _proves_somehow(self, statement: Statement) -> bool:
        """The results that it cites may ask for the stronger hypothesis, so it does without them."""
        return self._proves(_bare(statement) if statement.references else statement)

    def _broken_step(self) -> Role | None:
        for k in self._users[:2] if len(self._statement.steps) > 1 else ():
            step = self._statement.steps[k]
            if any(local.kind == "obtain" for local in step.scope):
                continue
            failure = self._counterexample(None, _GLANCE, closed(step.scope, step.formula))
            if failure is not None:
                words = (f"without it step {k + 1} fails; whether the claim holds is undecided",)
                return Role(self._given, "proof", words, failure)
        return None

    def _on_small_classes(self) -> Result | None:
        from pacproof.finite.quantities.trials import try_statement

        bare = _bare(self._with(None))
        has_quantity = any(
            part.op == "call" and part.name in QUANTITIES for part in subterms(bare.problem.claim)
        )
        if not has_quantity or any(x.sort not in _SMALL_VALUES for x in bare.variables):
            return None
        trial = Trial(tuple((x, _SMALL_VALUES[x.sort]) for x in bare.variables), bare.span)
        with suppress(InputError):
            if (
                result := try_statement(replace(bare, trials=(trial,)), self._options.timeout / 2)
            ).verdict.is_wrong:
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


def _bare(statement: Statement, claim: Term | None = None) -> Statement:
    """One claim, by default its own, with no steps toward it."""
    claim = statement.claim if claim is None else claim
    return replace(statement, steps=(Step("show", claim, statement.span, hints=Hints()),), claim=claim)


def _weaker(given: Term) -> Iterator[Term]:
    """The weakest first: a bound is moved to the next round number, or allowed to be reached."""
    if given.op not in ORDERS:
        return
    small, large = sides(given)
    is_whole = small.sort == large.sort == "int"
    if large.op == "num":
        bound = ONE if 0 < large.value < 1 else num(large.value + 1)
        yield from [small <= bound, small < bound][: 2 - is_whole]
    elif small.op == "num":
        bound = ZERO if small.value > 0 else num(small.value - 1)
        yield from [large >= bound, large > bound][: 2 - (is_whole and small.value <= 1)]
    if given.op in STRICT and not is_whole:
        yield small <= large if given.op == "<" else large >= small
