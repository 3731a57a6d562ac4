"""Reading users' files, writing ours, and finding the bundled ones."""

import io
import os
import tomllib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import MAX_FILE_BYTES

Stamp: TypeAlias = tuple[int, int, int] | None  # changes when a file does; None if it is missing


@dataclass(frozen=True)
class Write:
    """If an `optional` file cannot be written, nothing is said."""

    path: Path
    content: bytes
    optional: bool = False

    def perform(self) -> None:
        """Whole or not at all, so that no reader sees half of it."""
        draft = self.path.parent / f".{uuid.uuid4().hex}.tmp"
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(self.content)
                os.replace(draft, self.path)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            if not self.optional:
                raise InputError(f"cannot write the file: {error.strerror}", Span(str(self.path))) from None


_reads: ContextVar[dict[Path, Stamp] | None] = ContextVar("reads", default=None)
_writes: ContextVar[list[Write] | None] = ContextVar("writes", default=None)


@contextmanager
def recording_reads() -> Iterator[dict[Path, Stamp]]:
    """Every file that is read or sought inside the block, as it was then."""
    read: dict[Path, Stamp] = {}
    _reads.set(read)
    try:
        yield read
    finally:
        _reads.set(None)


@contextmanager
def deferring_writes() -> Iterator[list[Write]]:
    """Files are collected and not written, for a task that runs on another machine than its user."""
    writes: list[Write] = []
    _writes.set(writes)
    try:
        yield writes
    finally:
        _writes.set(None)


def stamp(path: Path) -> Stamp:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


def note_read(path: Path) -> None:
    if (read := _reads.get()) is not None:
        read.setdefault(path, stamp(path))


def read_bytes(path: Path, *, followed: bool = True) -> bytes:
    """A `followed` file is one whose change should make `--watch` check again."""
    place = Span(str(path))
    if followed:
        note_read(path)
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)  # a pipe or a device does not know its size
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", place) from None
    except ValueError as error:
        raise InputError(f"not a file name: {error}", place) from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB", place)
    return content


def read_text(path: Path, *, followed: bool = True) -> str:
    """A UTF-8 file, with or without a byte-order mark, and with any line ends."""
    try:
        return io.TextIOWrapper(io.BytesIO(read_bytes(path, followed=followed)), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("the file is not UTF-8 text; save it as UTF-8", Span(str(path), line)) from None


def read_toml(path: Path) -> dict[str, object]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except ValueError as error:  # also an integer with more digits than Python reads
        raise InputError(f"not valid TOML: {error}", Span(str(path))) from None
    except RecursionError:
        raise InputError("not valid TOML: it is nested too deeply", Span(str(path))) from None


def write_whole(path: Path, content: str | bytes, *, optional: bool = False) -> None:
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if (deferred := _writes.get()) is None:
        Write(path, data, optional).perform()
    else:
        deferred.append(Write(path, data, optional))


def bundled(folder: str) -> Path:
    """`proofs` or `specs`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder
