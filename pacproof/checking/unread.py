"""What could not be read is `unknown`, so that it never passes for success."""

from functools import partial
from typing import Literal

from pacproof.results import Check, Options, Result, Unread, Verdict
from pacproof.runtime.errors import Span


def unread_check(name: str, span: Span, cause: str, kind: Literal["error", "unreadable"] = "error") -> Check:
    """An "error" makes the run's status 2. What is only "unreadable" is outside the grammar."""
    result = Result(name, Verdict.UNKNOWN, title=kind, span=span, notes=(cause,), details=(Unread(kind),))
    return Check(name, "symbolic", kind, span, partial(_as_read, result), own_workers=True)


def _as_read(result: Result, _: Options) -> Result:
    return result
