"""Writing the site into a folder that may hold other people's files.

A manifest lists the digest of each file that a report wrote. Only such a file, still unchanged, is ever
replaced or removed.
"""

import hashlib
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import Literal

import msgspec

from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import read_text, write_whole

MANIFEST = ".pacproof-report.json"
_ADVICE = "move it away, or choose another folder for --out"


class _Manifest(msgspec.Struct):
    version: Literal[1]
    files: dict[str, list[str]]


class Folder:
    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise InputError("--out needs a folder, and this is a file", Span(str(path)))
        self._path, self._written = path, _read_manifest(path / MANIFEST)

    def require_free(self, names: Iterable[str]) -> None:
        for name in names:
            path = self._path / name
            if (path.exists() or path.is_symlink()) and not self._is_ours(path):
                cause = (
                    "was changed after a report wrote it" if name in self._written else "is not a report's"
                )
                raise InputError(f"this file {cause}, so nothing was written; {_ADVICE}", Span(str(path)))

    def clear(self) -> None:
        """Before a run, so that one that fails leaves no verdicts that are out of date."""
        self._remove_all_but(())

    def _remove_all_but(self, names: Container[str]) -> None:
        for path in list(self._path.iterdir()) if self._written else ():
            if path.name not in names and self._is_ours(path):
                path.unlink()

    def write(self, pages: Mapping[str, str]) -> None:
        self.require_free(pages)
        contents = {name: page.encode() for name, page in pages.items()}
        digests = {name: [_digest(content)] for name, content in contents.items()}
        # Until the end the manifest lists old and new, so that an interrupted run can be repeated.
        self._record(
            {name: self._written.get(name, []) + digests.get(name, []) for name in self._written | digests}
        )
        for name, content in contents.items():
            write_whole(self._path / name, content)
        self._remove_all_but(pages)
        self._record(digests)

    def _is_ours(self, path: Path) -> bool:
        try:
            listed = path.name in self._written and path.is_file() and not path.is_symlink()
            return listed and _digest(path.read_bytes()) in self._written[path.name]
        except OSError:
            return False

    def _record(self, files: dict[str, list[str]]) -> None:
        write_whole(self._path / MANIFEST, msgspec.json.encode(_Manifest(1, files)))
        self._written = files


def _read_manifest(path: Path) -> dict[str, list[str]]:
    try:
        return msgspec.json.decode(read_text(path), type=_Manifest).files if path.exists() else {}
    except msgspec.DecodeError as error:
        raise InputError(f"not a version 1 report manifest ({error}); {_ADVICE}", Span(str(path))) from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
