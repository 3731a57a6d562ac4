"""Waiting for the author to save a file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from watchfiles import Change, watch

from pacproof.checking.sources import SUFFIXES
from pacproof.runtime.errors import InputError, Span

# Specs name learners and tables, and papers name packages.
_WATCHED = (*SUFFIXES, ".py", ".csv", ".sty")


def now_and_on_change(paths: Iterable[Path]) -> Iterator[None]:
    """Yields once the watch is set, so that no save is missed, and then after each batch of saves.

    Folders are watched, not files: editors save by replacing the file, and papers \\input others.
    """
    folders = {(path if path.is_dir() else path.parent).resolve() for path in paths}
    if missing := [folder for folder in folders if not folder.is_dir()]:
        raise InputError("no such folder", Span(str(missing[0])))

    def matters(_: Change, changed: str) -> bool:
        path = Path(changed)
        return path.suffix.lower() in _WATCHED and not path.name.startswith(".")

    batches = watch(
        *folders, watch_filter=matters, rust_timeout=200, yield_on_timeout=True, ignore_permission_denied=True
    )
    for number, changes in enumerate(batches):
        if changes or number == 0:
            yield
