"""`bound` and `tighten` from Python."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pacproof.bounds import catalog
from pacproof.bounds.answers import Answer, DoesNotApply, answer, size_names, sought
from pacproof.bounds.checked import TIMEOUT, Unproved, unless_wrong, verdict_of, verdicts_of
from pacproof.bounds.settings import Number, constant, rational
from pacproof.language.formulas import parse_claim
from pacproof.language.names import canonical
from pacproof.logic.term import Term
from pacproof.results import Options, Result
from pacproof.runtime.errors import InputError, Span, suggestion
from pacproof.sample_size.conditions import SampleTheorem

if TYPE_CHECKING:
    from pacproof.bounds.tightening import Bracket


def bound(name: str, /, **values: Number) -> Answer:
    """The least sample size from a theorem; or, given `m`, the best value of the parameter left out.

    `name` is a bundled bound, or FILE.pac:NAME. A theorem that is not proved raises `Unproved`.
    """
    row = {canonical(key): constant(key, value) for key, value in values.items()}
    file, name = catalog.split_reference(name)
    (found,) = evaluate(theorem_named(name, file), [row], TIMEOUT)
    if not found.result.ok:
        raise Unproved(found.result)
    return found


def named_bounds(file: Path | None = None) -> list[SampleTheorem]:
    """The theorems that have a `bound` clause."""
    return [SampleTheorem(s) for s in catalog.statements(file, mentioning='bound "') if s.bound]


def theorem_named(name: str, file: Path | None = None, size: str | None = None) -> SampleTheorem:
    """Any theorem will do, by its `bound` name or its id."""
    if (statement := catalog.named(name, file) if name else None) is None:
        names = [s.bound for s in catalog.statements(file) if s.bound]
        if file is not None:
            names += [s.id for s in catalog.statements(file) if not s.bound]
        cause = f"no bound is named {name}" if name else "name one bound, as in FILE.pac:NAME"
        known = f"the names are {', '.join(names)}" if names else "the file has no theorem"
        raise InputError(f"{cause}: {known}{suggestion(name, names)}", Span(str(file)) if file else None)
    return SampleTheorem(statement, size)


def evaluate(theorem: SampleTheorem, rows: Sequence[Mapping[str, Term]], timeout: float) -> list[Answer]:
    """An answer for each row of settings. A wrong theorem raises `Unproved`."""
    for row in rows:
        sought(theorem, row)  # a misspelling should not wait for a proof
    result = unless_wrong(verdict_of(theorem.statement, timeout))
    return [answer(theorem, result, row) for row in rows]


def compare(
    theorems: Sequence[SampleTheorem], rows: Sequence[Mapping[str, Term]], timeout: float
) -> tuple[list[Answer], list[str]]:
    """The answers of every theorem that has the values it needs, and why others that have them give none."""
    known = dict.fromkeys(name for t in theorems for name in (*t.parameters, *size_names(t)))
    for name in rows[0].keys() - known.keys():
        names = ", ".join(dict.fromkeys(name for theorem in theorems for name in theorem.required))
        raise InputError(f"unknown parameter {name}: the bounds take m, {names}{suggestion(name, known)}")
    answers, causes, fitting = list[Answer](), list[str](), []
    for theorem in theorems:
        own = {*theorem.parameters, *size_names(theorem)}
        settings = [{name: value for name, value in row.items() if name in own} for row in rows]
        # With m, a bound that lacks a parameter of its own would solve for that, and compare with nothing.
        with suppress(DoesNotApply):
            if sought(theorem, settings[0]) in (theorem.size.name, "eps", "delta", None):
                fitting.append((theorem, settings))
    results = verdicts_of([theorem.statement for theorem, _ in fitting], timeout)
    for theorem, settings in fitting:
        answers += _those_that_apply(theorem, results[theorem.statement], settings, causes)
    if not answers:
        usage = [f"{theorem.name} takes {', '.join(theorem.required)}" for theorem in theorems]
        raise InputError("\n  ".join(["no bound applies:", *dict.fromkeys(causes or usage)]))
    return answers, list(dict.fromkeys(causes))


def _those_that_apply(
    theorem: SampleTheorem, result: Result, rows: Sequence[Mapping[str, Term]], causes: list[str]
) -> Iterable[Answer]:
    try:
        unless_wrong(result)
    except Unproved as error:
        causes.append(str(error))
        return
    for row in {tuple(row.values()): row for row in rows}.values():
        try:
            yield answer(theorem, result, row)
        except DoesNotApply as error:
            causes.append(error.message)


def tighten(
    claim: str,
    *,
    between: tuple[Number, Number],
    least: str | None = None,
    greatest: str | None = None,
    given: Iterable[str] | str = (),
    integers: Iterable[str] | str = (),
    width: Number = 0.02,
    timeout: float = 15,
) -> Bracket:
    """Bracket the least or the greatest value of a constant at which the claim holds."""
    from pacproof.bounds.tightening import Bracket, constant_named, tightened

    if (least is None) == (greatest is None):
        raise InputError("name the constant with one of --least and --greatest")
    statement = parse_claim(claim, *([x] if isinstance(x, str) else x for x in (given, integers)))
    unknown = constant_named(least or greatest or "", statement)
    low, high = (rational("--between", end) for end in between)
    if low >= high:
        raise InputError(f"--between needs its smaller end first, not {between[0]} and then {between[1]}")
    if unknown.sort == "int" and (low.denominator, high.denominator) != (1, 1):
        raise InputError(f"{unknown} is an integer, so --between needs integers")
    if not 1e-9 <= (share := rational("--width", width)) <= 1:
        raise InputError(f"--width is a share from 1e-9 to 1, such as 0.02, not {width}")
    return tightened(statement, Bracket(unknown, least is not None, share), (low, high), Options(timeout))
