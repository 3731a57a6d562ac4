"""Reading users' files, writing ours, and finding the bundled ones."""

import io
import os
import tomllib
import uuid
from pathlib import Path
from typing import Any

from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import MAX_FILE_BYTES


def read_text(path: Path) -> str:
    """A UTF-8 file, with or without a byte-order mark, and with any line ends."""
    place = Span(str(path))
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)  # a pipe or a device does not know its size
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", place) from None
    except ValueError as error:
        raise InputError(f"not a file name: {error}", place) from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB", place)
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("the file is not UTF-8 text; save it as UTF-8", Span(str(path), line)) from None


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except ValueError as error:  # also an integer with more digits than Python reads
        raise InputError(f"not valid TOML: {error}", Span(str(path))) from None
    except RecursionError:
        raise InputError("not valid TOML: it is nested too deeply", Span(str(path))) from None


def write_whole(path: Path, content: str | bytes) -> None:
    """Write the file whole or not at all, so that no reader sees half of it."""
    draft = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(
                content.encode(errors="backslashreplace") if isinstance(content, str) else content
            )
            os.replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write the file: {error.strerror}", Span(str(path))) from None


def bundled(folder: str) -> Path:
    """`proofs` or `specs`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder
