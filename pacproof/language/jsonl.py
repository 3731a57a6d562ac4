"""Claims in JSON Lines. Only `id`, `vars`, `given` and `claim` are read."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from pacproof.language.document import Document, Statement, claim_statement
from pacproof.language.formulas import parse_formulas, with_written_types
from pacproof.language.parsing import Source
from pacproof.logic.term import Term, all_of
from pacproof.runtime.errors import InputError, Span, suggestion
from pacproof.runtime.files import read_text


@dataclass(frozen=True)
class BadLine:
    id: str
    span: Span
    cause: str


class _Claim(msgspec.Struct):
    claim: str
    vars: dict[str, str] | None = None
    given: list[str] | str | None = None


def load_jsonl(path: Path, bad_lines: list[BadLine] | None = None) -> Document:
    """A line that cannot be read is an error. With `bad_lines` it is noted there, unless all are bad."""
    lines = enumerate(read_text(path).split("\n"), 1)
    read = [_read(line, Span(str(path), number)) for number, line in lines if line.strip()]
    bad = [item for item in read if isinstance(item, BadLine)]
    if bad:
        if bad_lines is None or len(bad) == len(read):
            raise InputError(bad[0].cause, bad[0].span)
        bad_lines += bad
    return Document(str(path), tuple(item for item in read if isinstance(item, Statement)))


def _read(line: str, span: Span) -> Statement | BadLine:
    identifier = f"line {span.line}"
    try:
        # Files that were joined together have a byte-order mark at each seam.
        fields = json.loads(line.strip().removeprefix("\ufeff"), object_pairs_hook=_with_one_value_a_key)
        if isinstance(fields, dict) and fields.get("id") is not None:
            identifier = str(fields["id"])
        statement = _statement(identifier, msgspec.convert(fields, _Claim), span)
        return replace(statement, title=_misspelt_key(fields))
    except InputError as error:
        cause = error.message
    except json.JSONDecodeError as error:
        cause = f"not JSON at column {error.colno} ({error.msg}); each line holds one whole claim"
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        cause = f"not a claim: {error}"
    return BadLine(identifier, span, cause)


def _with_one_value_a_key(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON readers keep the last of two `given`s, and the first would be lost in silence."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields and key in _Claim.__struct_fields__:
            raise InputError(f"the key {key} appears twice")
        fields[key] = value
    return fields


def _misspelt_key(fields: dict[str, object]) -> str:
    """Other keys never influence a verdict, but an author who wrote `givens` should be told so."""
    missing = [key for key in _Claim.__struct_fields__ if key not in fields]
    hints = ((key, suggestion(key.lower(), missing)) for key in fields)
    return next((f"(the key {key} is not read{hint})" for key, hint in hints if hint), "")


def _statement(identifier: str, entry: _Claim, span: Span) -> Statement:
    scope = with_written_types(
        {x: Source(kind, span.file, span.line) for x, kind in (entry.vars or {}).items()}
    )
    texts = [entry.given] if isinstance(entry.given, str) else entry.given or []
    *givens, claim = (
        parse_formulas(Source(text, span.file, span.line), scope, open_names=entry.vars is None)
        for text in (*filter(str.strip, texts), entry.claim)
    )
    assumed = [given for group in givens for given in group]
    statement = claim_statement(identifier, assumed, all_of(*(part.formula for part in claim)), span)
    if entry.vars is None:
        return statement
    return replace(statement, variables=tuple(v for v in scope.values() if isinstance(v, Term)))
