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
    by_rank: dict[int, dict[Definition | Statement, Scope]] = {}
    known: list[str] = []
    for document in gather(paths or [bundled("proofs")]).documents:
        for item in dict.fromkeys([*document.statements, *document.scope.values()]):
            known.append(item.name if isinstance(item, Definition) else item.id)
            if name and (rank := _rank(name, item)) is not None:
                by_rank.setdefault(rank, {}).setdefault(item, document.scope)
    if not (found := by_rank.get(min(by_rank, default=0))):
        raise InputError(f"nothing is named {name}{suggestion(name, known)}")
    if len(found) > 1:
        places = " and ".join(str(item.span) for item in list(found)[:3])
        raise InputError(f"{name} names several results, at {places}; give the file too")
    return next(iter(found.items()))


def _rank(name: str, item: Definition | Statement) -> int | None:
    """Its own name comes first, and the start of a title such as "Lemma 6: on some labeling" last."""
    if isinstance(item, Definition):
        return 0 if canonical(name) == item.name else None
    is_head = item.title.startswith((f"{name}:", f"{name}, but "))
    fits = [canonical(name) == item.id, name in (item.bound, item.title), is_head]
    return fits.index(True) if any(fits) else None
