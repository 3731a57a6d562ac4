"""Finding and opening the files that a paper reads in. Only TeX sources are ever opened."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pacproof.papers.tex.tokens import Token
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import read_bytes
from pacproof.runtime.limits import MAX_INPUTS, MAX_TEX_DEPTH

TEX_SUFFIXES = (".tex", ".sty", ".cls", ".ltx", ".def", ".tikz")
MARKDOWN_SUFFIXES = (".md", ".markdown", ".qmd", ".rmd", ".ipynb")


def read_source(path: Path) -> str:
    """TeX's own syntax is ASCII, so a byte of another encoding costs at most its word or its formula."""
    content = read_bytes(path)
    if b"\0" in content[:8]:  # UTF-16, in which no display would be seen
        raise InputError("the file is not UTF-8 text; save it as UTF-8", Span(str(path)))
    return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig", errors="replace").read()


def is_tex_source(path: Path) -> bool:
    """A link counts as the file that it leads to."""
    return "\0" not in str(path) and os.path.isfile(path) and path.resolve().suffix.lower() in TEX_SUFFIXES


class Sources:
    def __init__(self, main: Path) -> None:
        self.read = [main]
        self._folder, self._open = main.parent, [main.resolve()]

    @property
    def in_main_file(self) -> bool:
        return len(self._open) == 1

    def find(self, name: str, command: Token, suffixes: tuple[str, ...] = (".tex", "")) -> Path | None:
        """From the paper's folder, as TeX does, or else from the folder of the file that names it."""
        folders = (self._folder, Path(command.file).parent)
        choices = (Path(os.path.normpath(folder / f"{name}{end}")) for folder in folders for end in suffixes)
        return next(filter(is_tex_source, choices), None) if re.fullmatch(r"[^\0|]{1,250}", name) else None

    @contextmanager
    def reading(self, path: Path, command: Token) -> Iterator[str]:
        if path.resolve() in self._open:
            circle = [*self._open[self._open.index(path.resolve()) :], path]
            raise command.error(f"circular {command.text}: {' -> '.join(step.name for step in circle)}")
        if len(self._open) >= MAX_TEX_DEPTH or len(self.read) > MAX_INPUTS:
            raise command.error(f"past the limit of {MAX_INPUTS} files, nested at most {MAX_TEX_DEPTH} deep")
        try:
            text = read_source(path)
        except InputError as error:
            raise command.error(str(error)) from None
        self.read.append(path)
        self._open.append(path.resolve())
        try:
            yield text
        finally:
            self._open.pop()
