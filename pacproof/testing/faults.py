"""The ways of failing that one run is enough to show."""

import traceback
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from pathlib import Path

_LONGEST = 300
_OURS = (Path(__file__).parent, Path(__file__).parents[1] / "runtime")


@dataclass(frozen=True)
class Fault:
    """`cause` is a word for scripts, and `detail` a sentence for people."""

    cause: str
    detail: str
    pointwise: bool = False  # the hypothesis may be one that takes a single point
    passing: bool = False  # the machine may have caused it, so it counts only if it comes back


class Violation(BaseException):
    """Ends a run with a fault. A learner's own `except Exception` does not swallow it."""

    def __init__(self, cause: str, detail: str, *, pointwise: bool = False, passing: bool = False) -> None:
        super().__init__(cause, detail)
        self.fault = Fault(cause, detail, pointwise, passing)


def raised(error: Exception, how: str = "it raised") -> Violation:
    cause = "memory" if isinstance(error, MemoryError) else "raises"
    return Violation(cause, f"{how} {described(error)}", passing=isinstance(error, OSError | BrokenExecutor))


def hang(seconds: float, error: BaseException) -> Violation:
    return Violation("hangs", f"it hangs: it did not halt within {seconds:g} s of CPU time{place_of(error)}")


def described(error: BaseException) -> str:
    """The exception's type and message, and the line of the user's code that it came from."""
    message = " ".join(str(error).split())[:_LONGEST]
    return f"{type(error).__name__}{': ' * bool(message)}{message}{place_of(error)}"


def place_of(error: BaseException) -> str:
    places = [
        (Path(frame.f_code.co_filename), line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    theirs = [(file, line) for file, line in places if not any(map(file.is_relative_to, _OURS))]
    outside_libraries = [(file, line) for file, line in theirs if "site-packages" not in file.parts]
    if not theirs:
        return ""
    file, line = (outside_libraries or theirs)[-1]
    # A pickled closure has no file.
    return f" (at {file.name}:{line})" if file.suffix else f" (at line {line})"
