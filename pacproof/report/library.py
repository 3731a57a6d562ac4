"""Lists of results, and one result in full."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

from pacproof.kernel.laws.table import Law
from pacproof.language.document import Statement
from pacproof.language.quantities import QUANTITIES
from pacproof.logic.traversal import subterms
from pacproof.report.bounds import print_columns
from pacproof.report.json_lines import as_json, print_json
from pacproof.report.terminal import out, plain, print_result
from pacproof.results import Result


def print_results(statements: Sequence[Statement], *, json: bool) -> None:
    if json:
        for statement in statements:
            print_json(_entry(statement))
        return
    for module, group in groupby(statements, _module):
        out.print(plain(f"use {module}", "underline"))
        print_columns([(s.id, f"{s.title}{_tag(s)}") for s in group], "  ")
    out.print(f"{len(statements) or 'no'} result{'s' * (len(statements) != 1)}", style="dim")


def print_statement(statement: Statement, result: Result, *, json: bool) -> None:
    if json:
        print_json({**as_json(result), **_entry(statement)})
        return
    print_result(result)
    formulas = [*(given.formula for given in statement.givens), statement.claim]
    called = dict.fromkeys(part.name for part in subterms(*formulas) if part.op == "call")
    lets = {let.name for let in statement.lets}
    defined = {
        part.name: part for part in subterms(*formulas) if part.op == "named" and part.name not in lets
    }
    rows = [
        ("use", _module(statement)),
        ("fix", ", ".join(f"{x} : {x.sort}" for x in statement.variables)),
        *(("let", f"{let.name} = {let.body}") for let in statement.lets),
        *(("given", str(given.formula)) for given in statement.givens),
        ("show", str(statement.claim)),
        ("by", ", ".join(used.id for used in statement.references)),
        *(("where", f"{use} = {use.args[-1]}") for use in defined.values()),
        *(("where", f"{name} is {QUANTITIES[name].words}") for name in called if name in QUANTITIES),
        ("bound", statement.bound),
        ("source", statement.cite),
        *(("rests on", f"{fact.id}: {fact.source}") for fact in result.rests_on if fact.id != statement.id),
    ]
    print_columns([row for row in rows if row[1]], "  ")


def print_laws(laws: Mapping[str, Law], *, json: bool) -> None:
    for name, law in laws.items():
        if json:
            print_json({"id": name, "title": law.words, "formula": str(law.formula), "schema": law.is_schema})
            continue
        out.print(plain(name, "bold"), plain(f" {law.words}{', for example' * law.is_schema}"))
        variables = ", ".join(
            f"{x} : {x.sort}" for x in law.variables if x.sort != "real" and not law.is_schema
        )
        print_columns([row for row in (("fix", variables), ("then", str(law.formula))) if row[1]], "  ")
    if not json:
        out.print(f"{len(laws) or 'no'} law{'s' * (len(laws) != 1)}", style="dim")


def _module(statement: Statement) -> str:
    return Path(statement.span.file).stem


def _tag(statement: Statement) -> str:
    if statement.expect is not None:
        return f"  [{statement.expect}]"
    return "  [cited]" if statement.kind == "fact" else ""


def _entry(statement: Statement) -> dict[str, object]:
    return {
        "id": statement.id,
        "kind": statement.kind,
        "title": statement.title,
        "use": _module(statement),
        "vars": {x.name: x.sort for x in statement.variables},
        "lets": {let.name: str(let.body) for let in statement.lets},
        "given": [str(given.formula) for given in statement.givens],
        "claim": str(statement.claim),
        "source": statement.cite,
        "bound": statement.bound or None,
        "expected": statement.expect,
    }
