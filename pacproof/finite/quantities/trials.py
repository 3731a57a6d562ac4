"""A statement is evaluated exactly at each instance of its `try` lines."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from pacproof.finite.quantities.direction import trend
from pacproof.finite.quantities.instances import Instance, grounded, instance_text, instances, quantities_in
from pacproof.finite.quantities.looseness import Gap, Looseness, shown
from pacproof.finite.quantities.structures import evaluated, model_for
from pacproof.finite.quantities.values import FROM_BELOW, Measured, plan
from pacproof.kernel.confirmation import by_arithmetic, examine, is_scalar
from pacproof.language.document import Statement, Trial
from pacproof.logic.models.model import Model
from pacproof.logic.problem import Problem
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import Term, is_whole, num
from pacproof.logic.text import index_range
from pacproof.logic.traversal import conjuncts, substitute, subterms
from pacproof.logic.values import Point, Undecided, Undefined, holds, value
from pacproof.results import Details, Refutation, Result, Verdict
from pacproof.runtime.budget import Budget, OutOfTime, Unsettled
from pacproof.runtime.errors import InputError


@dataclass(frozen=True)
class Tried(Details):
    """What the `try` lines covered. `instances` met the givens, and the claim held on them."""

    instances: int
    outside_givens: int
    unsettled: int
    covered: list[str]
    families: dict[str, str]
    looseness: dict[str, Gap] | None

    def as_json(self) -> dict[str, object]:
        return {"trial": asdict(self)}


def try_statement(statement: Statement, seconds: float) -> Result:
    """Refuted or undefined with the instance; pass if every instance stands; and otherwise unknown."""
    evaluator = _Evaluator(statement, Budget(seconds))
    for trial in statement.trials:
        for instance in instances(trial):
            try:
                if (wrong := evaluator.failure_at(instance)) is not None:
                    return wrong
            except OutOfTime:
                evaluator.unsettled[f"the time ran out at {instance_text(instance)}"] += 1
                return evaluator.summary()
            except (Unsettled, Undecided, InputError) as cause:
                evaluator.unsettled[str(cause)] += 1
    return evaluator.summary()


class _Evaluator:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        self.statement, self.problem, self.budget = statement, statement.problem, budget
        self.measured: dict[Term, Measured] = {}
        self.looseness = Looseness()
        self.held = self.outside = 0
        self.unsettled: Counter[str] = Counter()
        self._used: dict[Term, Measured] = {}  # at the current instance
        self._closed: list[Term] = []  # its givens, and then its claim, as far as they have been reached

    def failure_at(self, instance: Instance) -> Result | None:
        """The verdict, if this instance shows the statement to be wrong."""
        self.budget.check()
        self._used, self._closed = {}, []
        try:
            for given in self.problem.givens:
                formula, point = self._ground(given, instance)
                if not self._holds(formula, point):
                    self.outside += 1
                    return None
                if trend(formula, point.keys(), point) not in (0, 1):
                    raise Unsettled(f"a lower bound on a probability cannot show that {given}")
            claim, point = self._ground(self.problem.claim, instance)
            if not _is_about_numbers(claim, point):
                return self._failure_in_structures(claim, instance)
            broken = [part for part in conjuncts(claim) if not holds(part, point)]
        except Undefined as error:
            if quantities_in(error.term):
                raise Unsettled(f"with a probability known only from below, {error}") from None
            return self._wrong(Verdict.UNDEFINED, instance, error.term, [str(error)])
        for part in broken:
            if trend(part, point.keys(), point) in (0, -1):
                return self._wrong(Verdict.REFUTED, instance, self.statement.claim, _falsehood(part, point))
        if broken:
            raise Unsettled("the claim fails on the distributions tried, but a worse one could mend it")
        self.held += 1
        self.looseness.record(claim, point, instance_text(instance))
        return None

    def _holds(self, given: Term, point: Point) -> bool:
        if _is_about_numbers(given, point):
            return holds(given, point)
        return all(part.holds for part in evaluated(given, self.budget))

    def _failure_in_structures(self, claim: Term, instance: Instance) -> Result | None:
        parts = evaluated(claim, self.budget)
        for part in parts:
            if not part.holds:
                notes = (
                    [f"{part.part} is false"] if part.numerical is None else _falsehood(part.numerical, {})
                )
                return self._wrong(Verdict.REFUTED, instance, self.statement.claim, notes)
        self.held += 1
        if parts and parts[-1].numerical is not None:
            self.looseness.record(parts[-1].numerical, {}, instance_text(instance))
        return None

    def _ground(self, formula: Term, instance: Instance) -> tuple[Term, Point]:
        """Exact quantities become numbers. Those known from below stay, and the point has their bounds."""
        formula = grounded(formula, instance, self._measure)
        self._closed.append(formula)
        return formula, {call: self.measured[call].value for call in quantities_in(formula)}

    def _measure(self, call: Term) -> Term:
        if call not in self.measured:
            self.measured[call] = plan(call)(self.budget)
        self._used[call] = self.measured[call]
        return call if call.name in FROM_BELOW else num(self.measured[call].value)

    def _confirm(self, verdict: Verdict) -> None:
        """The kernel has the last word, with each quantity's value put in."""
        numbers = {call: num(found.value) for call, found in self._used.items()}
        *givens, last = (substitute(formula, numbers) for formula in self._closed)
        found = examine(Problem(tuple(givens), last), model_for(*givens, last), by_arithmetic)
        if found is None or bool(found.undefined) != (verdict is Verdict.UNDEFINED):
            raise Unsettled("the claim seems to fail, but the kernel cannot confirm it")

    def _wrong(self, verdict: Verdict, instance: Instance, culprit: Term, notes: list[str]) -> Result:
        self._confirm(verdict)
        values = [
            f"{call} >= {shown(found.value)}, with {found.case}"
            if found.case
            else f"{call} = {shown(found.value)}"
            for call, found in self._used.items()
        ]
        witness = {str(variable): str(choice) for variable, choice in instance.items()}
        result = Result(self.statement.id, verdict, "finite", witness=witness, notes=(*values, *notes))
        return result.adding(Refutation(culprit, result.notes, Model(tuple(instance.items()))))

    def summary(self) -> Result:
        covered = [_trial_text(trial) for trial in self.statement.trials]
        families = {call.name: FROM_BELOW[call.name] for call in self.measured if call.name in FROM_BELOW}
        outside = f" ({self.outside} more are outside the givens)" if self.outside else ""
        count = f"{self.held} small instance{'s' * (self.held != 1)}"
        notes = [f"tried, which is no proof: stood on {count}{outside} of {'; '.join(covered)}"]
        notes += [f"{name} was computed over {words}" for name, words in families.items()]
        notes += self.looseness.notes()
        notes += [f"not settled ({times}×): {cause}" for cause, times in self.unsettled.most_common(3)]
        if not self.held and not self.unsettled:
            notes = [f"no instance meets the givens, so nothing was tried: {'; '.join(covered)}"]
        tried = Tried(self.held, self.outside, self.unsettled.total(), covered, families, self.looseness.ends)
        result = Result(self.statement.id, Verdict.PASS, "finite", notes=tuple(notes), details=(tried,))
        return result if self.held and not self.unsettled else replace(result, verdict=Verdict.UNKNOWN)


def _is_about_numbers(formula: Term, point: Point) -> bool:
    """Whether plain evaluation reaches it. Nothing else can use quantities that are known from below."""
    ranges = [index_range(part) for part in subterms(formula) if part.op == "forall"]
    is_listed = all(ranged and ranged[1] is not None for ranged in ranges)
    return bool(point) or (is_listed and is_scalar(formula))


def _falsehood(part: Term, point: Point) -> list[str]:
    if part.op not in RELATIONS:
        return [f"{part} is false"]
    left, right = (shown(value(side, point)) for side in part.args)
    return [f"the claim needs {left} {part.op} {right}"]


def _trial_text(trial: Trial) -> str:
    return ", ".join(f"{variable} in {_values_text(values)}" for variable, values in trial.values)


def _values_text(values: Sequence[Term]) -> str:
    if len(values) > 2 and all(is_whole(x) and x.value == values[0].value + i for i, x in enumerate(values)):
        return f"{values[0]}..{values[-1]}"
    return f"{{{', '.join(map(str, values))}}}"
