"""What checking a statement gives, on any of the three legs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar, get_args

from pacproof.logic.models.model import Model
from pacproof.logic.term import Term
from pacproof.runtime.errors import InputError, Span

Leg: TypeAlias = Literal["symbolic", "finite", "empirical"]


class Verdict(StrEnum):
    PROVED = "proved"  # the kernel accepted a certificate; nothing else may say this
    CONDITIONAL = "conditional"  # the same, under customary conditions that a paper does not state
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    VACUOUS = "vacuous"
    UNKNOWN = "unknown"
    CITED = "cited"  # a fact, taken on its source's word
    PASS = "pass"  # a finite or empirical check found nothing wrong in what it covered
    FAIL = "fail"

    @property
    def is_wrong(self) -> bool:
        return self in (Verdict.REFUTED, Verdict.UNDEFINED, Verdict.VACUOUS, Verdict.FAIL)


AssumptionKind: TypeAlias = Literal["cited", "admitted", "assumed", "unchecked"]


@dataclass(frozen=True)
class Assumption:
    """Something that a result takes on trust. `source` is the citation, the place, or a paper's words.

    A paper's hypothesis or definition is "assumed", and a result that it states without a proof that
    pacproof could check is "unchecked".
    """

    id: str
    kind: AssumptionKind
    source: str = ""
    span: Span | None = None

    def as_json(self) -> dict[str, object]:
        place = {"file": self.span.file, "line": self.span.line} if self.span else {}
        return {"id": self.id, "kind": self.kind, "source": self.source, **place}


class Details:
    """What one kind of check adds to a result. Each kind is a frozen dataclass, beside its check."""

    def as_json(self) -> Mapping[str, object]:
        """The keys that it adds to the result's JSON."""
        return {}


D = TypeVar("D", bound=Details)


@dataclass(frozen=True)
class Unread(Details):
    """An "error" is bad input. What is only "unreadable" is outside the grammar."""

    kind: Literal["error", "unreadable"]
    source_line: str = ""

    def as_json(self) -> Mapping[str, object]:
        return {"unread": self.kind}


@dataclass(frozen=True)
class NoInstance(Details):
    """No values are known that satisfy the givens, so a proof may hold only vacuously."""

    def as_json(self) -> Mapping[str, object]:
        return {"no_instance": True}


@dataclass(frozen=True)
class ProvedInstance(Details):
    """The kernel proved the givens at values from a `try` line, where evaluation could not reach them."""


@dataclass(frozen=True)
class Refutation(Details):
    """The formula that is false or has no value at the witness, and sentences about its values there."""

    culprit: Term
    remarks: tuple[str, ...]
    model: Model | None = None


Values: TypeAlias = tuple[tuple[Term, Term], ...]  # variables, each with its value


@dataclass(frozen=True)
class LemmaUse:
    """An instance of one of the kernel's laws, with its name in words."""

    name: str
    words: str
    formula: Term
    values: Values = ()


@dataclass(frozen=True)
class ResultUse:
    id: str
    values: Values = ()


@dataclass(frozen=True)
class StepResult:
    """The outcome for one of a statement's steps, and what its part of the certificate draws on."""

    verdict: Verdict
    lemmas: tuple[LemmaUse, ...] = ()
    applied: tuple[ResultUse, ...] = ()
    earlier: tuple[int, ...] = ()  # the positions of other steps
    assumed: tuple[Term, ...] = ()
    inferences: int = 0

    @property
    def uses(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(use.id for use in self.applied))


@dataclass(frozen=True)
class Result:
    """One statement's verdict. `span` is the failing step's place when there is one."""

    id: str
    verdict: Verdict
    leg: Leg = "symbolic"
    title: str = ""
    span: Span | None = None
    seconds: float = 0.0
    witness: Mapping[str, str] | None = None
    expected: Verdict | None = None
    notes: tuple[str, ...] = ()  # sentences for people: what broke, what was covered, what to try
    uses: tuple[str, ...] = ()  # results that the certificate cites directly
    rests_on: tuple[Assumption, ...] = ()  # inherited through every result used
    steps: tuple[StepResult, ...] = ()
    details: tuple[Details, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict)  # further JSON keys
    claim: Term | None = field(default=None, compare=False, repr=False)  # for display

    def __post_init__(self) -> None:
        keys = {key: value for details in self.details for key, value in details.as_json().items()}
        object.__setattr__(self, "data", {**self.data, **keys})

    def __bool__(self) -> bool:
        """So that `assert prove(...)` means what it says."""
        return self.ok

    def detail(self, kind: type[D]) -> D | None:
        return next((details for details in self.details if isinstance(details, kind)), None)

    def adding(self, *details: Details, notes: Iterable[str] = ()) -> "Result":
        """With these details in place of any of their kinds, and these notes after its own."""
        kept = (old for old in self.details if type(old) not in map(type, details))
        return replace(self, details=(*kept, *details), notes=(*self.notes, *notes))

    @property
    def status(self) -> int:
        """0 if it holds or fails as expected, 1 if something is wrong, 3 if that is unknown."""
        if self.verdict in (Verdict.UNKNOWN, Verdict.CONDITIONAL):
            return 3
        if self.expected is not None:
            return int(self.verdict is not self.expected)
        return 3 if self.detail(NoInstance) else int(self.verdict.is_wrong)

    @property
    def exit_status(self) -> int:
        """As `status`, but 2 for input that could not be read."""
        unread = self.detail(Unread)
        return 2 if unread and unread.kind == "error" else self.status

    @property
    def ok(self) -> bool:
        return self.status == 0

    @property
    def label(self) -> str:
        admitted = any(assumption.kind == "admitted" for assumption in self.rests_on)
        return "admitted" if admitted and self.verdict is Verdict.UNKNOWN else self.verdict.value

    @property
    def lines(self) -> list[str]:
        """What is said under the verdict: the point, the notes, and what is taken on trust."""
        lines = []
        if self.witness:
            lines.append("at " + ", ".join(f"{name} = {value}" for name, value in self.witness.items()))
        lines += self.notes
        if self.verdict is Verdict.CITED:
            return [*(f"from {assumption.source}" for assumption in self.rests_on), *lines]
        for kind in get_args(AssumptionKind):
            if names := [assumption.id for assumption in self.rests_on if assumption.kind == kind]:
                lines.append(f"rests on {kind}: {', '.join(names)}")
        return lines

    def _repr_html_(self) -> str:
        from pacproof import typeset

        # A bare claim has itself for a title.
        title = "" if self.title == str(self.claim) else f"{self.id} {self.title}"
        claim = "" if self.claim is None else typeset.math(self.claim, large=True)
        return typeset.block(typeset.verdict_line(self.status, self.label, title), claim, *self.lines)


def exit_status(statuses: Iterable[int]) -> int:
    """The status of a whole run: unreadable input, then anything wrong, then anything unknown."""
    seen = set(statuses)
    return next((status for status in (2, 1, 3) if status in seen), 0)


@dataclass(frozen=True)
class Options:
    """How to check. `timeout` is seconds a statement; `jobs` of None means every core."""

    timeout: float = 60.0
    jobs: int | None = None
    seed: int = 0
    cache: Path | None = None
    certificates: Path | None = None
    replay: Path | None = None  # take verdicts from the certificates there, and never search
    smtlib: Path | None = None
    search: bool = False  # ignore the cache's certificates, and those that ship with the package
    effort: float | None = None  # the prover's units of counted work a step, if not its default
    trials: bool = True  # evaluate `try` lines
    second_opinion: bool = False
    explain: bool = False  # say in the results what each step draws on
    cluster: str | None = None  # a Dask scheduler's address

    def __post_init__(self) -> None:
        if self.second_opinion and find_spec("cvc5") is None:
            raise InputError("a second opinion needs cvc5: pip install 'pacproof[cvc5]'")


@dataclass(frozen=True)
class Check:
    """One check that a spec file asks for.

    `run` is pickled to a worker that is killed at the time limit. A check with `own_workers` runs in
    the main process instead, and must itself keep users' code in workers and keep to the limit.
    """

    id: str
    leg: Leg
    title: str
    span: Span
    run: Callable[[Options], Result]
    own_workers: bool = False


def unread_result(
    name: str, span: Span, cause: str, kind: Literal["error", "unreadable"] = "error", source_line: str = ""
) -> Result:
    """What could not be read is `unknown`, so that it never passes for success."""
    details = (Unread(kind, source_line),)
    return Result(name, Verdict.UNKNOWN, title=kind, span=span, notes=(cause,), details=details)


def settled_check(result: Result) -> Check:
    """A check whose result is known before anything runs."""
    assert result.span is not None
    return Check(result.id, result.leg, result.title, result.span, partial(_as_known, result), True)


def _as_known(result: Result, _: Options) -> Result:
    return result
