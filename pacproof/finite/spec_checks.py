"""Specs of kind "finite": each table in one asks for a check."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct, field

from pacproof.classes.exact.encoding import Encoding
from pacproof.finite.consistency.checker import class_to_learn, consistency
from pacproof.finite.consistency.samples import loaded
from pacproof.finite.dimension import sauer
from pacproof.finite.dimension.search import Subject, search
from pacproof.finite.quantities import every_learner
from pacproof.finite.subjects import probability, read_subject
from pacproof.language.formulas import parse_term
from pacproof.logic.term import Term
from pacproof.logic.traversal import variables
from pacproof.logic.values import Undecided, Undefined
from pacproof.results import Check, Options, Result, Verdict
from pacproof.runtime import limits
from pacproof.runtime.budget import Budget, Unsettled
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import require_at_most
from pacproof.runtime.user_code import anchored

Count: TypeAlias = Annotated[int, Meta(ge=0)]
Positive: TypeAlias = Annotated[int, Meta(ge=1)]
Task: TypeAlias = Callable[[Budget], Result]


class _Entry(Struct, forbid_unknown_fields=True, kw_only=True):
    id: str = ""
    title: str = ""

    def plan(self, folder: Path) -> tuple[str, str, Task]:
        """A default id, a default title, and the work. Whatever is bad input is raised now."""
        raise NotImplementedError


class _Vc(_Entry):
    concepts: str = field(name="class")
    expect: Count | None = None
    point: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    integers: tuple[str, ...] = ()
    header: bool | None = None
    growth: Count = 0

    def plan(self, folder: Path) -> tuple[str, str, Task]:
        require_at_most(limits.MAX_GROWTH_POINTS, self.growth, "growth")
        subject = read_subject(
            self.concepts,
            point=self.point,
            givens=self.given,
            integers=self.integers,
            header=self.header,
            base=folder,
        )
        title = f"VC dimension of {subject.title}"
        return f"vc:{self.concepts}", title, partial(_vc, subject, self.expect, self.growth)


class _Sauer(_Entry):
    points: Positive
    bound: str = ""

    def plan(self, folder: Path) -> tuple[str, str, Task]:
        require_at_most(limits.MAX_SAUER_POINTS, self.points, "the number of points")
        bound = _bound(self.bound, sauer.M, sauer.D) if self.bound else sauer.cited_bound()
        title = (self.bound or "Sauer's lemma") + f", for every class on up to {self.points} points"
        return f"sauer:{self.points}", title, partial(sauer.every_class, bound, self.points)


class _Overrun(_Entry):
    sizes: Annotated[list[tuple[Positive, Count]], Meta(min_length=1)]
    eps: str | float
    delta: str | float
    method: Literal["symmetry", "z3"] = "symmetry"
    bound: str = ""

    def plan(self, folder: Path) -> tuple[str, str, Task]:
        for d, n in self.sizes:
            require_at_most(limits.MAX_OVERRUN_POINTS, d, "d")
            if n >= d:
                raise InputError(f"each size is [d, n] with n < d, and [{d}, {n}] is not")
            if self.method == "z3":
                require_at_most(limits.MAX_OVERRUN_Z3_POINTS, d, "d, for the method z3,")
        bound = _bound(self.bound, *every_learner.VARIABLES) if self.bound else every_learner.lemma_6()
        promise = probability("eps", self.eps), probability("delta", self.delta)
        task = partial(every_learner.every_learner, bound, self.sizes, *promise, self.method == "z3")
        return f"overrun:{self.method}", f"{self.bound or 'Lemma 6'}, against every learner", task


class _Consistency(_Entry):
    learner: str
    concepts: str = field(name="class")
    samples: int = 3

    def plan(self, folder: Path) -> tuple[str, str, Task]:
        concepts, learner = (
            class_to_learn(self.concepts, self.samples, folder),
            anchored(self.learner, folder),
        )
        if (file := learner.rpartition(":")[0]).endswith(".py") and not Path(file).is_file():
            raise InputError(f"no file {file}")
        task = partial(_consistency, learner, concepts, self.samples)
        return f"consistency:{self.concepts}", f"{self.learner} fits every small sample", task


class _Spec(Struct, forbid_unknown_fields=True):
    kind: Literal["finite"]
    version: Literal[1] = 1
    vc: tuple[_Vc, ...] = ()
    sauer: tuple[_Sauer, ...] = ()
    overrun: tuple[_Overrun, ...] = ()
    consistency: tuple[_Consistency, ...] = ()


def checks(table: Mapping[str, object], path: Path) -> list[Check]:
    span, found = Span(str(path)), dict[str, Check]()
    try:
        spec = msgspec.convert(table, _Spec)
    except msgspec.ValidationError as error:
        raise InputError(f"not a valid finite spec: {error}", span) from None
    for section in ("vc", "sauer", "overrun", "consistency"):
        for number, entry in enumerate(getattr(spec, section), 1):
            try:
                name, title, task = entry.plan(path.parent)
            except InputError as error:
                raise InputError(f"[[{section}]] number {number}: {error}", span) from None
            name, title = entry.id or name, entry.title or title
            name += f"#{number}" * (name in found)
            found[name] = Check(name, "finite", title, span, partial(_run, name, title, span, task))
    if not found:
        raise InputError("nothing to check: add [[vc]], [[sauer]], [[overrun]] or [[consistency]]", span)
    return list(found.values())


def _bound(text: str, *names: Term) -> Term:
    bound = parse_term(text, {name.name: name for name in names}, where="bound")
    if others := [variable for variable in variables(bound) if variable not in names]:
        raise InputError(f"the bound may use {', '.join(map(str, names))}, but not {others[0]}")
    return bound


def _run(name: str, title: str, span: Span, task: Task, options: Options) -> Result:
    started = perf_counter()
    try:
        result = task(Budget(options.timeout))
    except Undefined as cause:
        result = Result(name, Verdict.FAIL, "finite", notes=(str(cause),))
    except (Unsettled, Undecided) as cause:
        result = Result(name, Verdict.UNKNOWN, "finite", notes=(str(cause),))
    return replace(result, id=name, title=title, span=span, seconds=perf_counter() - started)


def _vc(subject: Subject, expect: int | None, growth: int, budget: Budget) -> Result:
    *_, known = search(subject, budget, growth)
    notes = known.sentences()
    if expect is not None and (expect < known.lower or (known.upper is not None and expect > known.upper)):
        verdict, notes = Verdict.FAIL, [f"expected {expect}", *notes]
    else:
        verdict = Verdict.UNKNOWN if known.stopped else Verdict.PASS
    if known.growth:
        notes.append("growth against Sauer's bound: " + ", ".join(map(str, known.growth)))
    return Result("vc", verdict, "finite", notes=tuple(notes), details=(known,))


def _consistency(learner: str, concepts: Encoding, samples: int, budget: Budget) -> Result:
    return consistency(loaded(learner), concepts, samples, budget)
