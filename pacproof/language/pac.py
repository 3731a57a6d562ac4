"""`.pac` files to documents, following `use`."""

import os
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

from pacproof.language.definitions import read_definition
from pacproof.language.document import Definition, Document, Prose, Statement
from pacproof.language.parsing import Node, Source, unquote
from pacproof.language.proofs.statements import read_statement
from pacproof.language.quantities import CLASSES, QUANTITIES
from pacproof.language.terms.reader import Reader
from pacproof.runtime.errors import suggestion
from pacproof.runtime.files import Stamp, bundled, note_read, read_text, stamp
from pacproof.runtime.limits import MAX_USE_DEPTH

LANGUAGE_VERSION = 1


class Loader:
    """Reads each file once, so that a result used from two files is one statement."""

    def __init__(self) -> None:
        self._loaded: dict[Path, Document] = {}
        self._bundled: dict[Path, Document] | None = None
        self._open: list[Path] = []

    def load(self, path: Path) -> Document:
        key, loaded = path.resolve(), self._loaded
        if key.is_relative_to(home := bundled("proofs").resolve()):
            if self._bundled is None:
                # Results show a file's path as it was given, so a relative one is read afresh.
                self._bundled = _read_so_far(_stamps(home)) if path.is_absolute() else {}
            loaded = self._bundled
        return loaded[key] if key in loaded else loaded.setdefault(key, self.read(read_text(path), path))

    def read(self, text: str, path: Path) -> Document:
        """The text as if it were the file at `path`."""
        self._open.append(path.resolve())
        try:
            return self._document(Source(text, str(path)))
        finally:
            self._open.pop()

    def _document(self, source: Source, *, hides_not: bool = False) -> Document:
        items: list[Definition | Statement | Prose] = []
        scope: dict[str, Definition | Statement] = {}
        for node in source.parse("document", hides_not=hides_not).children:
            if node.data == "version":
                if node.children[0] != str(LANGUAGE_VERSION):
                    raise source.error(f"this release reads version {LANGUAGE_VERSION} of the language", node)
            elif node.data == "use":
                for name, item in self._used(node, source).scope.items():
                    _add(scope, name, item, node, source)
                if isinstance(scope.get("not"), Definition) and not hides_not:
                    return self._document(source, hides_not=True)
            elif node.data in ("section", "text"):
                items.append(Prose(cast(Any, str(node.data)), unquote(node.children[0]), source.span(node)))
            else:
                item = self._item(node, source, scope)
                _add(scope, item.name if isinstance(item, Definition) else item.id, item, node, source)
                items.append(item)
        return Document(source.file, tuple(items), scope)

    def _item(
        self, node: Node, source: Source, scope: dict[str, Definition | Statement]
    ) -> Definition | Statement:
        if node.data == "statement":
            return read_statement(node, source, scope)
        definition = read_definition(node, Reader(source, scope))
        home = bundled("proofs").resolve() / "definitions.pac"
        is_built_in = definition.name in QUANTITIES or (definition.folded and definition.name in CLASSES)
        if is_built_in and Path(source.file).resolve() != home:
            # An exercise repeats the library's definition. Any other would part from the finite leg's.
            own = self.load(home).scope.get(definition.name) if home.exists() else None
            if not isinstance(own, Definition) or own.equation != definition.equation:
                raise source.error(f"{definition.name} is a built-in name; choose another", node.children[1])
        return definition

    def _used(self, node: Node, source: Source) -> Document:
        """`use "a/b.pac"` is a path from this file; `use b` is b.pac beside it, or else a bundled file."""
        token, here, library = node.children[0], Path(source.file).parent, _library()
        if token.type == "STRING":
            candidates = [here / unquote(token), bundled("proofs") / unquote(token)]
        else:
            candidates = [here / f"{token}.pac", *([library[token]] if token in library else [])]
        path = next((path for path in candidates if os.path.isfile(path)), None)
        if path is None:
            raise source.error(f"no file {candidates[0]} to use{suggestion(token, library)}", token)
        if path.resolve() in self._open:
            circle = [*self._open[self._open.index(path.resolve()) :], path]
            raise source.error(f"circular use: {' -> '.join(step.name for step in circle)}", token)
        if len(self._open) > MAX_USE_DEPTH:
            raise source.error(f"use is nested deeper than the limit of {MAX_USE_DEPTH}", token)
        return self.load(path)


@lru_cache(maxsize=1)
def _read_so_far(stamps: tuple[tuple[Path, Stamp], ...]) -> dict[Path, Document]:
    """The bundled files take seconds to read, so a process reads each once, until one of them changes."""
    return {}


def _stamps(folder: Path) -> tuple[tuple[Path, Stamp], ...]:
    paths = sorted(folder.rglob("*.pac"))
    for path in paths:
        note_read(path)
    return tuple((path, stamp(path)) for path in paths)


@cache
def _library() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("proofs").rglob("*.pac"))}


def _add(
    scope: dict[str, Definition | Statement],
    name: str,
    item: Definition | Statement,
    node: Node,
    source: Source,
) -> None:
    """A user's name hides the library's, so that the library can grow. Two constants never share a name."""
    earlier = scope.setdefault(name, item)
    if earlier is item:
        return
    both_folded = all(isinstance(one, Definition) and one.folded for one in (earlier, item))
    if both_folded or _is_bundled(earlier) == _is_bundled(item):
        raise source.error(f"{name} is already defined at {earlier.span}", node)
    if _is_bundled(earlier):
        del scope[name]
        scope[name] = item


def _is_bundled(item: Definition | Statement) -> bool:
    return Path(item.span.file).resolve().is_relative_to(bundled("proofs").resolve())
