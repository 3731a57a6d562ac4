"""A LaTeX statement under each of its readings. A verdict stands only if they all agree on it."""

import shlex
import time
from collections.abc import Mapping
from dataclasses import replace

from pacproof.checking.symbolic import check_symbolically
from pacproof.language.document import Given, Statement, claim_statement
from pacproof.logic.latex import to_latex
from pacproof.logic.term import all_of, apply, eq
from pacproof.logic.traversal import conjuncts, substitute, subterms, unfold
from pacproof.logic.values import Undefined, holds, value
from pacproof.papers.context.steps import LatexStatement, Reading, defined_name
from pacproof.papers.judging.repairs import proves, suggest_givens
from pacproof.papers.judging.witnesses import breaks, point_of
from pacproof.papers.math.ambiguity import describe
from pacproof.papers.math.opaque import opaque_parts
from pacproof.results import Assumption, Options, Result, Verdict

_AT_A_POINT = (Verdict.REFUTED, Verdict.UNDEFINED)
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
# Searching for a repair may take this many seconds, and never more than half of what is left.
_REPAIR_SECONDS = 6.0


def check_readings(statement: Statement, options: Options) -> Result:
    assert isinstance(statement, LatexStatement)
    deadline = time.perf_counter() + options.timeout
    readings = statement.readings[:1] if statement.kind == "fact" else statement.readings
    results = []
    for done, reading in enumerate(readings):
        share = max(0.01, deadline - time.perf_counter()) / (len(readings) - done)
        results.append(_check(reading, statement.in_paper, replace(options, timeout=share)))
    result = _agreed(statement, results) if len(results) > 1 else results[0]
    if result.verdict in _AT_A_POINT:
        seconds = min(_REPAIR_SECONDS, (deadline - time.perf_counter()) / 2)
        result = _with_repair(result, statement, replace(options, timeout=seconds))
    data = {
        "read_as": [str(reading.statement.claim) for reading in statement.readings],
        "given": [str(given.formula) for given in statement.givens],
        "ambiguous": [ambiguity.subject for ambiguity in statement.ambiguities],
    }
    return replace(result, notes=(*result.notes, *statement.remarks), data={**result.data, **data})


def _check(reading: Reading, in_paper: bool, options: Options) -> Result:
    statement = reading.statement
    if statement.kind == "fact":
        # It speaks of the paper's own quantities, so no point counts against it.
        return Result(
            statement.id, Verdict.CITED, rests_on=(Assumption(statement.id, "cited", statement.cite),)
        )
    started = time.perf_counter()
    result = check_symbolically(statement, options)
    if result.verdict in _AT_A_POINT and reading.coincidences:
        left = max(0.01, options.timeout - (time.perf_counter() - started))
        result = _with_equal_subscripts(reading, result, replace(options, timeout=left))
    if reading.trusted:
        # Cited steps reach the prover as givens, so no certificate names them.
        result = replace(
            result, uses=tuple(dict.fromkeys([*result.uses, *(used.id for used in statement.references)]))
        )
    if result.verdict is Verdict.UNDEFINED and _takes_root_of_negative(reading, result.witness or {}):
        return _undecided(result, "an odd root of a negative number is not read; say that it is not negative")
    parts = opaque_parts(statement.claim, *(given.formula for given in statement.givens))
    is_open = result.verdict is Verdict.UNKNOWN or result.verdict in _AT_A_POINT
    if not parts or not is_open:
        return result
    if result.verdict in _AT_A_POINT and _fails_whatever_they_mean(statement, result, options):
        return replace(result, witness=_of_variables(statement, result.witness or {}))
    names = ", ".join(dict.fromkeys(map(str, parts[:3])))
    advice = (
        "mark it as cited with `pacproof: cite SOURCE`" if in_paper else "state what is known with --given"
    )
    return _undecided(result, f"{names}: opaque here; if the step needs its meaning, {advice}")


def _with_equal_subscripts(reading: Reading, first: Result, options: Options) -> Result:
    """A point that also respects the subscripts. No proof relies on them, since they may be mere labels."""
    plain = reading.statement
    givens = [*(Given(formula, plain.span) for formula in reading.coincidences), *plain.givens]
    result = check_symbolically(claim_statement(plain.id, givens, plain.claim, plain.span), options)
    if result.verdict is first.verdict:
        return result
    found = "it holds if" if result.verdict is Verdict.PROVED else "no counterexample was found in which"
    return _undecided(
        first, f"{found} names with equal subscripts are equal; if they are, give that equation"
    )


def _undecided(result: Result, note: str) -> Result:
    kept = result.notes if result.verdict is Verdict.UNKNOWN else ()
    return Result(result.id, Verdict.UNKNOWN, notes=(note, *kept))


def _of_variables(statement: Statement, witness: Mapping[str, str]) -> dict[str, str]:
    return {part.name: witness[part.name] for part in statement.variables if part.name in witness}


def _takes_root_of_negative(reading: Reading, witness: Mapping[str, str]) -> bool:
    point = point_of(reading.statement, witness)
    try:
        return any(holds(substitute(radicand, point) < 0) for radicand in reading.radicands)
    except ArithmeticError:
        return True


def _fails_whatever_they_mean(statement: Statement, result: Result, options: Options) -> bool:
    """Whether the step fails at the witness for every value of its opaque terms."""
    if opaque_parts(*(given.formula for given in statement.givens)):
        return False
    claim = substitute(unfold(statement.claim), point_of(statement, result.witness or {}))
    if result.verdict is Verdict.REFUTED:
        links = [link for link in conjuncts(claim) if link.op in _OPPOSITE]
        opposites = [apply(_OPPOSITE[link.op], *link.args) for link in links]
        return any(
            proves(
                claim_statement("", [], part, statement.span), options.timeout / 4 / len(links), options.seed
            )
            for part in opposites
        )
    for part in subterms(claim, under_binders=False):
        try:
            value(1 / part.args[1] if part.op == "div" else part)
        except Undefined:
            return claim.op not in ("implies", "or")
        except ArithmeticError:
            continue
    return False


def _agreed(statement: LatexStatement, results: list[Result]) -> Result:
    verdicts = {result.verdict for result in results}
    ambiguities = statement.ambiguities
    advice = () if statement.in_paper else tuple(f"{part}; {part.rewrite}" for part in ambiguities)
    if verdicts == {Verdict.UNKNOWN}:
        return replace(results[0], notes=(*results[0].notes, *advice))
    if len(verdicts) > 1:
        pairs = zip(statement.readings, results, strict=True)
        outcomes = [f"with {describe(reading.choices)}: {result.verdict}" for reading, result in pairs]
        return Result(
            statement.id,
            Verdict.UNKNOWN,
            notes=("it is ambiguous, and the verdict depends on the reading", *outcomes, *advice),
        )
    statements = [reading.statement for reading in statement.readings]
    common = [
        result for result in results if result.witness and all(breaks(s, result.witness) for s in statements)
    ]
    chosen = (common or results)[0]
    notes = [f"the same under every reading of {', '.join(part.subject for part in ambiguities)}", *advice]
    if chosen.witness and (not common or chosen.notes):
        notes.append(f"shown with {describe(statement.readings[results.index(chosen)].choices)}")
    return replace(
        chosen,
        notes=(*chosen.notes, *notes),
        uses=tuple(dict.fromkeys(name for result in results for name in result.uses)),
        rests_on=tuple(dict.fromkeys(part for result in results for part in result.rests_on)),
    )


def _with_repair(result: Result, statement: LatexStatement, options: Options) -> Result:
    """The givens that make the first reading true, or failing that, defined."""
    first, witness = statement.readings[0].statement, result.witness or {}
    aims = {"it holds": first}
    if result.verdict is Verdict.UNDEFINED:
        aims["every term has a value"] = _definedness(first)
    for outcome, aim in aims.items():
        if givens := suggest_givens(aim, witness, options.timeout / len(aims), options.seed):
            texts = [to_latex(given) for given in givens]
            listed = ", ".join(texts)
            advice = f"`pacproof: given {listed}`" if statement.in_paper else f"--given {shlex.quote(listed)}"
            note = "as first read, " * (len(statement.readings) > 1) + f"{outcome} with {advice}"
            return replace(result, notes=(*result.notes, note), data={**result.data, "repair": texts})
    if statement.in_paper and result.verdict is Verdict.REFUTED and (name := defined_name(statement)):
        note = f"if this is the choice of {name}, and not a claim, add `pacproof: assume`"
        return replace(result, notes=(*result.notes, note))
    return result


def _definedness(statement: Statement) -> Statement:
    """A claim that holds just where both sides of every link have values."""
    links = [link for link in conjuncts(statement.claim) if link.op in _OPPOSITE]
    claim = all_of(*(eq(side, side) for link in links for side in link.args))
    return claim_statement(statement.id, list(statement.givens), claim, statement.span)
