"""Which file is the main one of the paper that a fragment belongs to."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pacproof.papers.tex.sources import MARKDOWN_SUFFIXES, is_tex_source, read_source
from pacproof.runtime.errors import InputError

_DOCUMENT_CLASS = re.compile(r"^[^%\n]*\\(?:documentclass(?![^\n]*\{subfiles\}))", re.MULTILINE)
_NAMED_ROOT = re.compile(r"!\s*TeX\s+root\s*=\s*(.*\S)|\\documentclass\[(.*)\]\{subfiles\}", re.IGNORECASE)
_LEVELS = 8


def is_whole(path: Path) -> bool:
    with suppress(InputError):
        return path.suffix.lower() in MARKDOWN_SUFFIXES or bool(_DOCUMENT_CLASS.search(read_source(path)))
    return False


def main_files(fragment: Path) -> Iterator[Path]:
    """The file that it names as its root, and then the papers in its folder and above, nearest first."""
    with suppress(InputError):
        if named := _NAMED_ROOT.search(read_source(fragment)[:2000]):
            root = os.path.normpath(fragment.parent / (named[1] or named[2])).removesuffix(".tex") + ".tex"
            if is_tex_source(Path(root)) and is_whole(Path(root)):
                yield Path(root)
    folder = fragment.parent
    for _ in range(_LEVELS):
        yield from (path for path in sorted(folder.glob("*.tex")) if is_tex_source(path) and is_whole(path))
        if (folder / ".git").exists() or folder.resolve() == folder.resolve().parent:
            break
        folder = Path(os.path.normpath(folder / ".."))
