"""What checking a statement gives, on any of the three legs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, TypeAlias

from pacproof.logic.term import Term
from pacproof.runtime.errors import InputError, Span

Leg: TypeAlias = Literal["symbolic", "finite", "empirical"]


class Verdict(StrEnum):
    PROVED = "proved"  # the kernel accepted a certificate; nothing else may say this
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


@dataclass(frozen=True)
class Assumption:
    """Something that a result takes on trust. `source` is the citation, or the admitted step's place."""

    id: str
    kind: Literal["cited", "admitted"]
    source: str = ""


@dataclass(frozen=True)
class LemmaUse:
    """An instance of one of the kernel's lemmas, with its name in words."""

    name: str
    words: str
    formula: Term


@dataclass(frozen=True)
class StepResult:
    """The outcome for one of a statement's steps; `uses` names the results that its certificate cites."""

    verdict: Verdict
    lemmas: tuple[LemmaUse, ...] = ()
    uses: tuple[str, ...] = ()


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
    data: Mapping[str, Any] = field(default_factory=dict)  # further JSON keys
    claim: Term | None = field(default=None, compare=False, repr=False)  # for display

    def _repr_html_(self) -> str:
        from pacproof.report.notebook import result_html

        return result_html(self)

    @property
    def status(self) -> int:
        """0 if it holds or fails as expected, 1 if something is wrong, 3 if that is unknown."""
        if self.verdict is Verdict.UNKNOWN:
            return 3
        if self.expected is not None:
            return int(self.verdict is not self.expected)
        return int(self.verdict.is_wrong)

    @property
    def ok(self) -> bool:
        return self.status == 0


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
    second_opinion: bool = False
    explain: bool = False  # keep each step's lemma instances in the results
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
