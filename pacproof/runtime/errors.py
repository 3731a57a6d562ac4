"""Places in users' files, and the one error that bad input raises."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    """Where something starts and ends. Lines and columns count from 1; 0 means the whole file or line."""

    file: str
    line: int = 0
    column: int = 0
    end_line: int = 0
    end_column: int = 0

    def __str__(self) -> str:
        return ":".join([self.file, *(str(part) for part in (self.line, self.column) if part)])


class InputError(ValueError):
    """Bad usage or unreadable input. The command prints it, without a traceback, and exits with 2."""

    def __init__(self, message: str, span: Span | None = None, source_line: str = "") -> None:
        super().__init__(message, span, source_line)
        self.message, self.span, self.source_line = message, span, source_line

    def __str__(self) -> str:
        return f"{self.span}: {self.message}" if self.span else self.message


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of an "unknown name" message."""
    close = difflib.get_close_matches(name[:100], list(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""
