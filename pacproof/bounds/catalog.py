"""Finding results by name or by words, among the bundled proofs or in a user's file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pacproof.language.document import Document, Prose, Statement
from pacproof.language.names import canonical
from pacproof.language.pac import Loader
from pacproof.runtime.errors import InputError, suggestion
from pacproof.runtime.files import bundled, read_text


def documents(file: Path | None = None, mentioning: str = "") -> list[Document]:
    """A user's file, or else the bundled ones. Only those with some text in them need parsing."""
    loader = Loader()
    if file is not None:
        return [loader.load(file)]
    paths = sorted(bundled("proofs").rglob("*.pac"), key=lambda path: (len(path.parts), path))
    return [loader.load(path) for path in paths if mentioning in read_text(path)]


def split_reference(reference: str) -> tuple[Path | None, str]:
    """NAME, FILE.pac or FILE.pac:NAME."""
    if reference.lower().endswith(".pac"):
        return Path(reference), ""
    file, _, name = reference.rpartition(":")
    return (Path(file) if file else None), name


def statements(file: Path | None = None, mentioning: str = "") -> list[Statement]:
    return [statement for document in documents(file, mentioning) for statement in document.statements]


def named(name: str, file: Path | None = None, *, id_first: bool = False) -> Statement | None:
    """The result with this `bound` name, or else with this id. "hoeffding" is one of each."""
    candidates = statements(file, mentioning=name)
    bounds, ids = (
        [s for s in candidates if s.bound == name],
        [s for s in candidates if s.id == canonical(name)],
    )
    matches = (ids or bounds) if id_first else (bounds or ids)
    if len(matches) > 1:
        raise InputError(
            f"{name} names more than one result: at {' and '.join(str(s.span) for s in matches)}"
        )
    return next(iter(matches), None)


def result_named(name: str, file: Path | None = None) -> Statement:
    if (statement := named(name, file, id_first=True)) is None:
        hint = suggestion(name, (s.id for s in statements(file))) or "; `pacproof library` lists them"
        raise InputError(f"no result is named {name}{hint}")
    return statement


def search(words: Iterable[str], file: Path | None = None) -> list[Statement]:
    """The results that have every word in their name, title, section, source or formulas."""
    wanted = [_comparable(word) for text in words for word in text.split()]
    return [
        statement
        for document in documents(file)
        for statement, text in _descriptions(document)
        if all(word in text for word in wanted)
    ]


def _descriptions(document: Document) -> Iterator[tuple[Statement, str]]:
    section = ""
    for item in document.items:
        if isinstance(item, Prose) and item.kind == "section":
            section = item.text
        elif isinstance(item, Statement):
            formulas = [item.claim, *(given.formula for given in item.givens)]
            parts = [item.id, item.title, item.bound, item.cite, section, Path(document.path).stem]
            yield item, "\n".join(map(_comparable, [*parts, *map(str, formulas)]))


def _comparable(text: str) -> str:
    return canonical(text).casefold().replace(" ", "").replace("_", "").replace("’", "'")
