"""Folders of evidence: the cache, and the certificates that users ask for."""

import os
import re
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from pacproof.evidence.format import Evidence, Unreadable, decode, digest, encode
from pacproof.prover.tasks import Task
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import read_text, write_whole


def default_cache() -> Path:
    return Path(os.environ.get("PACPROOF_CACHE") or user_cache_path("pacproof") / "certificates")


def file_stem(identifier: str, task: Task) -> str:
    """The id is for people. The digest tells apart statements that share it, and goes stale with any edit."""
    return f"{re.sub(r'[^A-Za-z0-9_]+', '-', identifier).strip('-')[:60] or 'statement'}.{digest(task)}"


def saved_path(folder: Path, identifier: str, task: Task) -> Path:
    return Path(folder, f"{file_stem(identifier, task)}.json")


def cached_path(folder: Path, task: Task, seed: int) -> Path:
    """Another seed or release may find another point, so each has its own entry."""
    return Path(folder, f"{digest((task, seed, _release()))}.json")


@cache
def _release() -> str:
    return version("pacproof")


def load(path: Path) -> Evidence:
    try:
        return decode(read_text(path))
    except InputError as error:
        raise Unreadable(error.message) from None


def save(path: Path, evidence: Evidence) -> None:
    write_whole(path, encode(evidence))


def save_if_possible(path: Path, evidence: Evidence) -> None:
    with suppress(InputError):
        save(path, evidence)
