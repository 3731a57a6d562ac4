"""Results as JSON, one object a line."""

import json
from collections.abc import Mapping

from pacproof.results import Result


def as_json(result: Result) -> dict[str, object]:
    return {
        **result.data,
        "id": result.id,
        "verdict": result.verdict,
        "witness": result.witness,
        "seconds": round(result.seconds, 4),
        "ok": result.ok,
        "leg": result.leg,
        "title": result.title,
        "file": result.span and result.span.file,
        "line": result.span and result.span.line,
        "column": result.span and result.span.column,
        "expected": result.expected,
        "notes": result.notes,
        "uses": result.uses,
        "rests_on": [assumption.as_json() for assumption in result.rests_on],
    }


def print_json(entry: Mapping[str, object]) -> None:
    print(json.dumps(entry), flush=True)
