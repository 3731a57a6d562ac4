"""Running again whenever the author saves a file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from watchfiles import Change, watch

from pacproof.checking.folders import SUFFIXES
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import Stamp, recording_reads, stamp

# Specs name learners and tables, and papers name packages.
_WATCHED = (*SUFFIXES, ".py", ".csv", ".sty")


def now_and_on_change(paths: Iterable[Path]) -> Iterator[None]:
    """Yields once the watch is set, so that no save is missed, and then after each batch of saves.

    The paths' folders are watched, since editors save by replacing a file and new files may appear. So is
    every file that the loop's body last read, wherever it is.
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
    read: dict[Path, Stamp] = {}
    for number, changes in enumerate(batches):
        if changes or number == 0 or any(stamp(path) != then for path, then in read.items()):
            with recording_reads() as read:
                yield
