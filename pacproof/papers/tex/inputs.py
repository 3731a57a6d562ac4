"""Finding the files that a paper reads in. None outside its folder is ever opened."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pacproof.papers.limits import MAX_DEPTH, MAX_INPUTS
from pacproof.papers.tex.macros import Stream
from pacproof.papers.tex.symbols import commands
from pacproof.papers.tex.tokens import Token, joined
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import read_text

INPUT_COMMANDS = commands("input include subfile import subimport")


class Inputs:
    def __init__(self, main: Path) -> None:
        self.read = [main]
        self._folder, self._open = main.parent, [main.resolve()]

    @property
    def in_main_file(self) -> bool:
        return len(self._open) == 1

    def find(self, command: Token, stream: Stream) -> Path:
        """The file that one of `INPUT_COMMANDS` names: from the paper's folder, or else the file's own."""
        name = _file_name(command, stream)
        if command.text.endswith("import"):
            name = os.path.join(name, _file_name(command, stream))
        folders = (self._folder, Path(command.file).parent)
        choices = [folder / f"{name}{suffix}" for folder in folders for suffix in (".tex", "")]
        if path := next(filter(self._is_own_file, choices), None):
            return path
        if not all(map(self._is_inside, choices[:2])):
            raise command.error(f"{name} is outside the paper's folder, and is not read")
        raise command.error(f"no file {name.removesuffix('.tex')}.tex to {command.text[1:]}")

    def packages(self, command: Token, stream: Stream) -> list[Path]:
        """Those of a \\usepackage that stand beside the paper, and so may hold its macros."""
        stream.optional(command)
        paths = [self._folder / f"{name}.sty" for name in joined(stream.argument(command)).split(",")]
        return list(filter(self._is_own_file, paths))

    @contextmanager
    def reading(self, path: Path, command: Token) -> Iterator[str]:
        if path.resolve() in self._open:
            circle = [*self._open[self._open.index(path.resolve()) :], path]
            raise command.error(f"circular {command.text}: {' -> '.join(step.name for step in circle)}")
        if len(self._open) >= MAX_DEPTH or len(self.read) > MAX_INPUTS:
            raise command.error(f"past the limit of {MAX_INPUTS} files, nested at most {MAX_DEPTH} deep")
        try:
            text = read_text(path)
        except InputError as error:
            raise command.error(str(error)) from None
        self.read.append(path)
        self._open.append(path.resolve())
        try:
            yield text
        finally:
            self._open.pop()

    def _is_inside(self, path: Path) -> bool:
        return "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(self._folder.resolve())

    def _is_own_file(self, path: Path) -> bool:
        return self._is_inside(path) and os.path.isfile(path)


def _file_name(command: Token, stream: Stream) -> str:
    """In braces, or bare as in `\\input intro`."""
    following = stream.peek()
    is_bare = following is not None and following.text != "{"
    tokens = list(stream.argument(command))
    while is_bare and (token := stream.peek()) and not token.spaced and re.fullmatch(r"[\w./-]", token.text):
        tokens.append(next(stream))
    return joined(tokens, spaces=True).strip('"')
