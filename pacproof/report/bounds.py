"""Sample-size bounds, and the brackets that `tighten` finds: at a terminal, as JSON and as CSV."""

import csv
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Context, Inexact
from fractions import Fraction

from rich.text import Text

from pacproof.bounds.answers import Answer
from pacproof.bounds.tightening import Bracket, Probe
from pacproof.logic.term import Term
from pacproof.report.json_lines import as_json, print_json
from pacproof.report.terminal import err, out, plain, print_result
from pacproof.results import Result
from pacproof.sample_size.conditions import SampleTheorem

_EXTREMES = {
    "least": "the least that the givens allow",
    "sufficient": "enough; not every smaller value could be ruled out",
    None: "the givens hold at these values",
}
_ROUNDINGS = _EXTREMES | {
    "least": "rounded up: the givens hold here, and not just below",
    "greatest": "rounded down: the givens hold here, and not just above",
}


def print_bounds(theorems: Sequence[SampleTheorem], *, json: bool) -> None:
    if json:
        for theorem in theorems:
            print_json({**_described(theorem), "parameters": theorem.required})
    else:
        print_columns([(t.name, ", ".join(t.required), t.statement.title) for t in theorems])


def print_columns(rows: Sequence[Sequence[str]], indent: str = "") -> None:
    """Aligned, with the first column in bold. Lines are never cut, so that they can be piped to grep."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        first, *rest = map(str.ljust, row, widths)
        out.print(Text.assemble(indent, plain(first, "bold"), plain("  ".join(["", *rest]).rstrip())))


def print_answer(answer: Answer) -> None:
    theorem, result = answer.theorem, answer.result
    note = (_ROUNDINGS if answer.parameter else _EXTREMES)[answer.extreme]
    style = "bold green" if result.ok else "bold yellow"
    out.print(Text.assemble(plain(_headline(answer), style), (f"  {note}", "dim")))
    rows = [
        (result.label if result.ok else "NOT PROVED", f"{result.id}  {result.title}"),
        *(("needs", str(demand.written)) for demand in theorem.demands),
        *(("provided", str(given)) for given in answer.provided),
        ("gives", str(theorem.statement.claim)),
        *(("rests on", f"{fact.id} ({fact.kind}): {fact.source}") for fact in result.rests_on),
        *(("why", note) for note in result.notes if not result.ok),
    ]
    print_columns(rows, "  ")


def _headline(answer: Answer) -> str:
    if answer.parameter:
        return f"{answer.parameter} = {_decimal(answer.values[answer.parameter])}"
    return f"{answer.theorem.size} = {answer.m}"


def print_comparison(answers: Sequence[Answer]) -> None:
    """Best first. Bounds promise different things, so each is shown with its conclusion."""
    rows = []
    for answer in sorted(answers, key=lambda answer: answer.value):
        result = answer.result
        promise = ", provided ".join(map(str, (answer.theorem.statement.claim, *answer.provided)))
        facts = ", ".join(fact.id for fact in result.rests_on)
        trust = "  (NOT PROVED)" if not result.ok else f"  (rests on {facts})" if facts else ""
        rows.append((answer.theorem.name, _headline(answer), promise + trust))
    print_columns(rows)


def print_omissions(causes: Iterable[str]) -> None:
    for cause in causes:
        err.print(plain(f"left out: {cause}", "dim"))


def print_unproved(result: Result, *, json: bool) -> None:
    if json:
        print_json({**as_json(result), "m": None})
    else:
        print_result(result)
        out.print("The theorem does not hold, so it gives no bound.")


def print_answers_as_json(answers: Iterable[Answer]) -> None:
    for answer in answers:
        solved = {answer.parameter: float(answer.value)} if answer.parameter else {}
        print_json(
            {
                **solved,
                **_described(answer.theorem),
                "m": answer.m,
                "solved": answer.extreme and (answer.parameter or "m"),
                "extreme": answer.extreme,
                "values": {name: str(value) for name, value in answer.values.items()},
                "verdict": answer.result.verdict,
                "provided": list(map(str, answer.provided)),
                "rests_on": [fact.as_json() for fact in answer.result.rests_on],
            }
        )


def _described(theorem: SampleTheorem) -> dict[str, object]:
    statement = theorem.statement
    return {
        "bound": theorem.name,
        "id": statement.id,
        "title": statement.title,
        "claim": str(statement.claim),
    }


def print_csv(answers: Sequence[Answer]) -> None:
    names = list(dict.fromkeys(name for answer in answers for name in answer.values))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["bound", *names, "m", "verdict"])
    for answer in answers:
        cells = [_decimal(answer.values[name]) if name in answer.values else "" for name in names]
        writer.writerow([_as_text(answer.theorem.name), *cells, answer.m, answer.result.label])


def _decimal(number: Term) -> str:
    """A spreadsheet would read 1/3 as a date."""
    if number.op != "num" or not 1e-307 < abs(number.value) < 1e307:
        return _as_text(str(number))
    return str(number.value if number.value.denominator == 1 else float(number.value))


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@")) else cell


def bracket_json(bracket: Bracket) -> dict[str, object]:
    proved, refuted = bracket.proved, bracket.refuted
    return {
        "constant": bracket.constant.name,
        "outcome": bracket.outcome,
        "proved": proved and _exactly(proved.value),
        "refuted": refuted and _exactly(refuted.value),
        "witness": refuted and refuted.result.witness,
        "undecided": [_exactly(probe.value) for probe in bracket.undecided],
        "tried": {_exactly(probe.value): probe.result.verdict for probe in bracket.probes},
        "notes": [_summary(bracket), *(proved.result.notes if proved else ())],
    }


def print_bracket(bracket: Bracket) -> None:
    shown = (bracket.proved, bracket.refuted, *bracket.undecided)
    for probe in bracket.probes:
        if probe in shown or len(bracket.probes) == 2:
            notes = probe.result.notes if probe not in bracket.undecided[1:] else ()
            print_result(replace(probe.result, id=_setting(bracket, probe), notes=notes), located=False)
    out.print(plain(_summary(bracket), "bold"))


def _summary(bracket: Bracket) -> str:
    best, better, other = ("least", "lower", "greatest") if bracket.least else ("greatest", "higher", "least")
    match bracket.outcome:
        case "both hold":
            return f"Both ends hold. The {best} {bracket.constant} may be {better}: widen --between."
        case "best end holds":
            return f"The {better} end holds already. The {best} {bracket.constant} may be {better} still."
        case "both fail":
            return "Both ends fail. Nothing between them was tried: move --between."
        case "reversed":
            return f"The {better} end holds and the other fails: did you mean --{other}?"
    if bracket.proved is None or bracket.refuted is None:
        lacking = [
            word for word, end in (("proof", bracket.proved), ("counterexample", bracket.refuted)) if not end
        ]
        return f"No bracket: no {' and no '.join(lacking)} was found at the values tried."
    ends = sorted((abs(bracket.proved.value), abs(bracket.refuted.value)))
    apart = f", {float(100 * (ends[1] / ends[0] - 1)):.2g}% apart" if 0 < ends[1] < 2 * ends[0] else ""
    found = (
        f"It holds at {_setting(bracket, bracket.proved)} and fails at {_setting(bracket, bracket.refuted)}"
    )
    rest = "; values between them are undecided" if bracket.outcome == "undecided" else ""
    return f"{found}{apart}{rest}."


def _setting(bracket: Bracket, probe: Probe) -> str:
    return f"{bracket.constant} = {_exactly(probe.value)}"


def _exactly(value: Fraction) -> str:
    """A decimal where there is one, and a fraction otherwise."""
    try:
        return f"{Context(prec=60, traps=[Inexact]).divide(value.numerator, value.denominator):f}"
    except Inexact:
        return str(value)
