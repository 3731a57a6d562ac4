"""Finding a result or a formula by name, so that no formula has a second copy in Python."""

from fractions import Fraction
from functools import cache
from pathlib import Path

from pacproof.language.document import Definition, Document, Statement
from pacproof.language.pac import Loader
from pacproof.logic.term import ceil, num
from pacproof.logic.values import bounds, value
from pacproof.runtime.errors import InputError, Span, suggestion
from pacproof.runtime.files import bundled


@cache
def bundled_document(name: str) -> Document:
    """A bundled proof file, such as "agarwal"."""
    return Loader().load(bundled("proofs") / f"{name}.pac")


def is_bundled(statement: Statement) -> bool:
    path = Path(statement.span.file).resolve()
    return path.is_relative_to(bundled("proofs").resolve()) and path.is_file()


def find(name: str, document: Document | Path) -> Definition | Statement:
    document = Loader().load(document) if isinstance(document, Path) else document
    if name not in document.scope:
        raise InputError(f"nothing is named {name}{suggestion(name, document.scope)}", Span(document.path))
    return document.scope[name]


def rounded_up(definition: Definition, *arguments: int | Fraction) -> int:
    """The least integer that is at least the definition's value at these arguments."""
    return int(bounds(value(ceil(definition.applied(*map(num, arguments)))))[0])
