"""A result by its name, in the user's files or in the bundled proofs."""

from collections.abc import Sequence
from pathlib import Path

from pacproof.checking.sources import gather
from pacproof.language.document import Definition, Statement
from pacproof.language.names import canonical
from pacproof.runtime.errors import InputError, suggestion
from pacproof.runtime.files import bundled
from pacproof.teaching.outline import Scope


def find_result(name: str, paths: Sequence[Path]) -> tuple[Definition | Statement, Scope]:
    """With the names that it can see. A theorem also answers to its title and to its name as a bound."""
    found: dict[Definition | Statement, Scope] = {}
    known: list[str] = []
    for document in gather(paths or [bundled("proofs")]).documents:
        for item in dict.fromkeys([*document.statements, *document.scope.values()]):
            names = [item.name] if isinstance(item, Definition) else [item.id, item.bound, item.title]
            known.append(names[0])
            if name and (name in names or canonical(name) == names[0]):
                found.setdefault(item, document.scope)
    if not found:
        raise InputError(f"nothing is named {name}{suggestion(name, known)}")
    if len(found) > 1:
        places = " and ".join(str(item.span) for item in list(found)[:3])
        raise InputError(f"{name} names several results, at {places}; give the file too")
    return next(iter(found.items()))
