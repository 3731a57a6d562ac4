"""A claim in LaTeX under each of its readings. It states all its givens, so nothing is assumed for it."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from pacproof.checking.symbolic import check_symbolically
from pacproof.language.document import Given, Statement, claim_statement
from pacproof.logic.term import TRUE, Term
from pacproof.papers.judging.judgements import PaperStep
from pacproof.papers.judging.shapes import symbols
from pacproof.papers.judging.verdicts import missing_conditions
from pacproof.papers.math.api import Elaboration, Reading, parse_latex_claim
from pacproof.results import Options, Result, Verdict
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import Span

_AT_A_POINT = (Verdict.REFUTED, Verdict.UNDEFINED)
_SPAN = Span("claim", 1, 1)


@dataclass(frozen=True, eq=False)
class LatexClaim(Statement):
    """Its own fields are those of its first reading."""

    has_readings: ClassVar[bool] = True
    readings: Elaboration | None = None
    remarks: tuple[str, ...] = ()


def latex_claim(claim: str, givens: Iterable[str], integers: Iterable[str]) -> LatexClaim:
    readings, remarks = parse_latex_claim(claim, givens, integers)
    return LatexClaim(**vars(_plain(readings.general[0])), readings=readings, remarks=tuple(remarks))


def _stated(reading: Reading) -> list[Term]:
    return [formula for formula in reading.assumptions if formula is not None and formula is not TRUE]


def _plain(reading: Reading) -> Statement:
    givens = [Given(formula, _SPAN) for formula in (*reading.background, *_stated(reading))]
    return claim_statement("claim", givens, reading.claim, _SPAN)


def check_readings(statement: Statement, options: Options, has_instance: bool) -> Result:
    assert isinstance(statement, LatexClaim) and statement.readings is not None
    general, special = statement.readings.general, statement.readings.special
    budget, results = Budget(options.timeout), dict[int, Result]()
    distinct = list({id(reading): reading for reading in (*general, *special)}.values())
    for done, reading in enumerate(distinct):
        share = replace(options, timeout=max(0.01, budget.left / (len(distinct) - done)))
        results[id(reading)] = check_symbolically(_plain(reading), share, has_instance)
    proofs, points = ([results[id(reading)] for reading in group] for group in (general, special))
    ambiguities = statement.readings.ambiguities
    advice = [f"{part}; {part.rewrite}" for part in ambiguities]
    details = PaperStep(
        read_as=tuple(dict.fromkeys(str(reading.claim) for reading in general)),
        given=tuple(map(str, _stated(general[0]))),
        ambiguous=tuple(part.subject for part in ambiguities),
    )
    if _agree(proofs, Verdict.PROVED, Verdict.VACUOUS):
        result = proofs[0]
    elif _agree(points, *_AT_A_POINT) and not any(map(_opaque, special)):
        result = points[0]
        if unstated := missing_conditions(general[0], replace(options, timeout=budget.left / 2)):
            details = replace(details, conditions=unstated)
            result = result.adding(notes=[f"it holds with --given {shlex.quote(', '.join(unstated))}"])
    else:
        result = Result(statement.id, Verdict.UNKNOWN, notes=_why_open(general, proofs))
    return result.adding(details, notes=[*advice, *statement.remarks])


def _agree(results: list[Result], *verdicts: Verdict) -> bool:
    return any({result.verdict for result in results} == {verdict} for verdict in verdicts)


def _opaque(reading: Reading) -> frozenset[str]:
    return reading.opaque & symbols(reading.claim, *_stated(reading))


def _why_open(readings: tuple[Reading, ...], results: list[Result]) -> tuple[str, ...]:
    if len({result.verdict for result in results}) > 1:
        pairs = zip(readings, results, strict=True)
        outcomes = (f"with {reading.choices}: {result.verdict}" for reading, result in pairs)
        return "it is ambiguous, and the verdict depends on the reading", *outcomes
    if results[0].verdict is Verdict.UNKNOWN:
        return results[0].notes
    if names := sorted(_opaque(readings[0])):
        return (f"{', '.join(names)}: its meaning is not known here; state what is known with --given",)
    return ("it is ambiguous: it fails in the most general reading, but might hold in the one that is meant",)
