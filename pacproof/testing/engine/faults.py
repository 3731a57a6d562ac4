"""The ways of failing that one run is enough to show."""

import traceback
from dataclasses import dataclass
from pathlib import Path

_LONGEST = 300


@dataclass(frozen=True)
class Fault:
    """`cause` is a word for scripts, and `detail` a sentence for people."""

    cause: str
    detail: str


class Violation(BaseException):
    """Ends a run with a fault. A learner's own `except Exception` does not swallow it."""

    def __init__(self, cause: str, detail: str) -> None:
        super().__init__(cause, detail)
        self.fault = Fault(cause, detail)


class Expired(BaseException):
    """Raised inside the learner's code when its time is up."""


def described(error: BaseException) -> str:
    """The exception's type and message, and the line of the user's code that it came from."""
    message = " ".join(str(error).split())[:_LONGEST]
    return f"{type(error).__name__}{': ' * bool(message)}{message}{place_of(error)}"


def place_of(error: BaseException) -> str:
    ours = Path(__file__).parents[1]
    places = [
        (Path(frame.f_code.co_filename), line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    theirs = [
        (file, line) for file, line in places if ours not in file.parents and file.name != "contextlib.py"
    ]
    outside_libraries = [(file, line) for file, line in theirs if "site-packages" not in file.parts]
    if not theirs:
        return ""
    file, line = (outside_libraries or theirs)[-1]
    return (
        f" (at {file.name}:{line})" if file.suffix else f" (at line {line})"
    )  # a pickled closure has no file
