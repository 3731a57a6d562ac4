"""What a theorem's givens say at some values: the least sample size, or the best eps or delta for one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from pacproof.bounds.checked import proves
from pacproof.bounds.inversion import best_value
from pacproof.logic.term import Term, all_of, eq, is_whole, num, var
from pacproof.logic.traversal import substitute
from pacproof.results import Result
from pacproof.runtime.errors import InputError, suggestion
from pacproof.sample_size.conditions import Condition, SampleTheorem, truth
from pacproof.sample_size.least import LARGEST, least_solution


class DoesNotApply(InputError):
    """The values are well formed, but the theorem says nothing at them."""


@dataclass(frozen=True)
class Answer:
    """The givens hold at `m` and `values`. `result` says whether the theorem is proved, and from what."""

    theorem: SampleTheorem
    result: Result
    m: int
    values: Mapping[str, Term] = field(repr=False)
    parameter: str = ""  # the one that was solved for, if that was not the sample size
    # "sufficient" if a smaller value may do; None if every value was supplied.
    extreme: Literal["least", "greatest", "sufficient"] | None = None
    provided: tuple[Term, ...] = ()  # givens about things that were given no value

    @property
    def value(self) -> Fraction:
        """Whatever was solved for."""
        return self.values[self.parameter].value if self.parameter else Fraction(self.m)

    def _repr_html_(self) -> str:
        from markupsafe import Markup

        from pacproof.typeset import block, math

        values = {self.theorem.size.name: num(self.m), **self.values}
        settings = Markup(", ").join(math(eq(var(name), value)) for name, value in values.items())
        provisos = (Markup("provided {}").format(math(given)) for given in self.provided)
        return block(settings, *provisos, self.result._repr_html_())


def answer(theorem: SampleTheorem, result: Result, settings: Mapping[str, Term]) -> Answer:
    unknown = sought(theorem, settings)
    size = next((settings[name] for name in size_names(theorem) if name in settings), None)
    values = {name: settings[name] for name in theorem.parameters if name in settings}
    known = {theorem.parameters[name]: value for name, value in values.items()}
    conditions = [condition.at(known) for condition in theorem.conditions]
    _require(theorem, conditions, values)
    searched = {theorem.size, *([theorem.parameters[unknown]] if unknown in theorem.parameters else [])}
    active = [c for c in conditions if c.unknowns and searched.issuperset(c.unknowns)]
    provided = tuple(c.written for c in conditions if not searched.issuperset(c.unknowns))
    draft = Answer(theorem, result, 0 if size is None else int(size.value), values, provided=provided)
    if size is None:
        return _with_least_size(draft, active)
    _require(theorem, [c.at({theorem.size: size}) for c in active], {theorem.size.name: size, **values})
    return draft if unknown is None else _with_best_value(draft, active, unknown)


def size_names(theorem: SampleTheorem) -> list[str]:
    """The sample size answers to its own name, and to m."""
    return [name for name in dict.fromkeys((theorem.size.name, "m")) if name not in theorem.parameters]


def sought(theorem: SampleTheorem, settings: Mapping[str, Term]) -> str | None:
    """What the settings leave to be solved for. Raises InputError unless they are well formed."""
    sizes = size_names(theorem)
    usage = f"{theorem.name} takes {', '.join(theorem.required) or 'no parameter'}"
    for name, value in settings.items():
        if name not in theorem.parameters and name not in sizes:
            raise InputError(f"unknown parameter {name}: {usage}{suggestion(name, theorem.parameters)}")
        if name in sizes and not (is_whole(value) and 0 <= value.value <= LARGEST):
            raise InputError(f"{name} must be an integer from 0 to {LARGEST:.0e}, not {value}")
        if name not in sizes and theorem.parameters[name].sort == "int" and value.sort != "int":
            raise InputError(f"{name} must be an integer, in digits or a form such as 2^1000, not {value}")
    supplied = [name for name in sizes if name in settings]
    if len(supplied) > 1:
        raise InputError(f"{' and '.join(supplied)} are both the sample size: give one of them")
    missing = [name for name in theorem.required if name not in settings]
    if not missing:
        return None if supplied else theorem.size.name
    if supplied and len(missing) == 1 and theorem.parameters[missing[0]].sort == "real":
        return missing[0]
    raise DoesNotApply(f"missing {', '.join(missing)}: {usage}; or give m, and leave out one real parameter")


def _require(theorem: SampleTheorem, conditions: list[Condition], values: Mapping[str, Term]) -> None:
    """Each condition that has all its values must hold."""
    terms = {theorem.size.name: theorem.size, **theorem.parameters}
    for condition, original in ((c, _original(theorem, c)) for c in conditions if not c.unknowns):
        verdict = truth(condition.formula)
        if verdict or (verdict is None and proves(condition.formula)):
            continue
        at = ", ".join(f"{name} = {x}" for name, x in values.items() if terms[name] in original.unknowns)
        trouble = "breaks" if verdict is False else "cannot be shown to satisfy"
        raise DoesNotApply(f"{at or 'every value'} {trouble} the given {condition.given} of {theorem.name}")


def _original(theorem: SampleTheorem, condition: Condition) -> Condition:
    return next(other for other in theorem.conditions if other.written is condition.written)


def _with_least_size(draft: Answer, conditions: list[Condition]) -> Answer:
    size, formulas = draft.theorem.size, [condition.formula for condition in conditions]
    if (least := least_solution(formulas, size, 0)) is None:
        raise DoesNotApply(f"no {size} up to {LARGEST:.0e} is known to satisfy {_listed(draft, conditions)}")
    # No ball can confirm an exact tie, such as 3 >= ln(8)/ln(2), but the prover may.
    tie = substitute(all_of(*formulas), {size: num(least.fails_below)})
    m = least.fails_below if truth(tie) is None and proves(tie) else least.value
    return replace(draft, m=m, extreme="least" if m == least.fails_below else "sufficient")


def _with_best_value(draft: Answer, conditions: list[Condition], name: str) -> Answer:
    size, unknown = draft.theorem.size, draft.theorem.parameters[name]
    conditions = [condition for condition in conditions if unknown in condition.unknowns]
    ranges = [c.formula for c in conditions if size not in c.unknowns]
    demands = [c.at({size: num(draft.m)}).formula for c in conditions if size in c.unknowns]
    if (edge := best_value(ranges, demands, unknown)) is None:
        cause = f"at {size} = {draft.m}, no positive {name} was found to satisfy {_listed(draft, conditions)}"
        raise DoesNotApply(cause)
    return replace(
        draft, values={**draft.values, name: num(edge.value)}, parameter=name, extreme=edge.extreme
    )


def _listed(draft: Answer, conditions: list[Condition]) -> str:
    givens = dict.fromkeys(str(condition.given) for condition in conditions)
    return f"the given{'s' * (len(givens) > 1)} {' and '.join(givens)} of {draft.theorem.name}"
