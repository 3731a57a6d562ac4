"""A spec file to the checks that it asks for, on whichever leg."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pacproof.checking.folders import SPEC_KINDS
from pacproof.results import Check, Details, Result, Verdict, settled_check
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import bundled, note_read, read_toml

# Under any other key, text with a colon in it is taken to name code, so that a new key is safe by default.
_NEVER_CODE = ("id", "title", "samples", "target")
_REFERENCE_LEARNER = re.compile(r"pacproof\.learners\.\w+:learn")


@dataclass(frozen=True)
class NotRun(Details):
    """The code that a spec names, which nobody asked to run."""

    code: tuple[str, ...]

    def as_json(self) -> dict[str, object]:
        return {"not_run": list(self.code)}


def spec_checks(path: Path, *, run_code: bool) -> list[Check]:
    table = read_toml(path)
    code = tuple(dict.fromkeys(name for name in _code_named(table) if not _is_our_own(name)))
    if code and not run_code:
        note = f"not run: it names code outside pacproof ({', '.join(code)}); --run-code allows that"
        result = Result(path.stem, Verdict.UNKNOWN, "empirical", "not run", Span(str(path)), notes=(note,))
        return [settled_check(result.adding(NotRun(code)))]
    for file in (name.rpartition(":")[0] for name in code):
        if file.endswith(".py"):
            note_read(path.parent / file)
    kind = table.get("kind", "learner")
    try:
        # Each leg is imported when it is needed, since each is slow to load.
        if kind == "learner":
            from pacproof.testing.spec_checks import checks
        elif kind == "finite":
            from pacproof.finite.spec_checks import checks
        elif kind == "universal":
            from pacproof.learners.universal.spec_checks import checks
        else:
            raise InputError(f"unknown kind {kind!r}: the kinds are {', '.join(SPEC_KINDS)}")
        return checks(table, path)
    except InputError as error:
        raise InputError(error.message, error.span or Span(str(path)), error.source_line) from None


def _code_named(table: object) -> Iterator[str]:
    waiting = [table]
    for value in waiting:
        if isinstance(value, Mapping):
            waiting += [part for key, part in value.items() if key not in _NEVER_CODE]
        elif isinstance(value, list):
            waiting += value
        elif isinstance(value, str) and ":" in value:
            yield value


def _is_our_own(reference: str) -> bool:
    """Not any name in the package: through a module's attributes, one can reach `os.system`."""
    return bool(_REFERENCE_LEARNER.fullmatch(reference)) or reference in _named_by_bundled_specs()


@cache
def _named_by_bundled_specs() -> set[str]:
    return {name for path in bundled("specs").rglob("*.toml") for name in _code_named(read_toml(path))}
