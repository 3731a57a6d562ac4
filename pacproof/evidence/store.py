"""Folders of evidence: the cache, the certificates that ship, and those that users ask for."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from pacproof.evidence.format import VERSION, Unreadable, decode, digest, encode, version_of
from pacproof.kernel.evidence import Evidence
from pacproof.language.tasks import Task
from pacproof.logic.term import Term
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import bundled, read_text, write_whole
from pacproof.runtime.limits import MAX_CACHE_BYTES

_CACHE_ENTRY = re.compile(r"[0-9a-f]{24}\.json")
_BLOCK_BYTES = 4096


def default_cache() -> Path:
    return Path(os.environ.get("PACPROOF_CACHE") or user_cache_path("pacproof") / "certificates")


def file_stem(identifier: str, task: Task) -> str:
    """The id is for people. The digest tells apart statements that share it, and goes stale with any edit."""
    return f"{plain_name(identifier)}.{digest(task)}"


def plain_name(identifier: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", identifier).strip("-")[:60] or "statement"


def saved_candidates(folder: Path, identifier: str, task: Task) -> list[Path]:
    """The statement's own file or, failing that, the files of version 1 with its id, whose digests differ.

    The shipped one comes last: the library may have come to prove what it cited when the folder was saved.
    """
    if (own := saved_path(folder, identifier, task)).exists():
        return [own]
    older = filter(_is_version_1, sorted(Path(folder).glob(f"{plain_name(identifier)}.*.json")))
    return [*older, *filter(Path.exists, [shipped_path(identifier, task)])]


def _is_version_1(path: Path) -> bool:
    try:
        return version_of(read_text(path)) != VERSION
    except (InputError, Unreadable):
        return True  # so that the damage is reported


def saved_path(folder: Path, identifier: str, task: Task) -> Path:
    return Path(folder, f"{file_stem(identifier, task)}.json")


def cached_path(folder: Path, task: Task, seed: int) -> Path:
    """Another seed or release may find another point, so each has its own entry."""
    return Path(folder, f"{digest((task, seed, _release()))}.json")


@cache
def _release() -> str:
    return version("pacproof")


def shipped_folder() -> Path:
    return bundled("proofs") / "certificates"


def shipped_path(identifier: str, task: Task) -> Path:
    return saved_path(shipped_folder(), identifier, task)


def load(path: Path, variables: Sequence[Term] = ()) -> Evidence:
    try:
        evidence = decode(read_text(path, followed=False), variables)
    except InputError as error:
        raise Unreadable(error.message) from None
    if _CACHE_ENTRY.fullmatch(path.name):
        with suppress(OSError):
            os.utime(path)  # so that pruning spares what is in use
    return evidence


def save(path: Path, evidence: Evidence) -> None:
    write_whole(path, encode(evidence))


def save_if_possible(path: Path, evidence: Evidence) -> None:
    write_whole(path, encode(evidence), optional=True)


def prune(folder: Path, most_bytes: int = MAX_CACHE_BYTES, read: Callable[[bytes], object] = decode) -> None:
    """Remove the entries that were used longest ago. The folder may hold other files, and other runs.

    `read` raises ValueError for what is no entry.
    """
    entries = []
    with suppress(OSError), os.scandir(folder) as listing:
        for entry in listing:
            with suppress(OSError):
                if _CACHE_ENTRY.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
                    status = entry.stat()
                    entries.append((status.st_mtime, max(status.st_size, _BLOCK_BYTES), Path(entry.path)))
    kept = 0
    for _, size, path in sorted(entries, reverse=True):
        kept += size
        if kept > most_bytes:
            with suppress(OSError, ValueError):
                read(path.read_bytes())  # a file that only has such a name is not ours to remove
                path.unlink()
