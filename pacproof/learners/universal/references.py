"""Loading the user's functions and enumerations, named as FILE.py:NAME."""

from collections.abc import Callable, Iterable
from typing import Any

from pacproof.learners.universal.programs import Program
from pacproof.runtime.errors import InputError
from pacproof.runtime.user_code import load


def load_function(reference: str) -> Callable[..., Any]:
    found = load(reference)
    if not callable(found):
        raise InputError(f"{reference} is of type {type(found).__name__}, not a function")
    return found


def load_programs(reference: str) -> Iterable[Program]:
    found = load(reference)
    programs = found() if callable(found) else found
    if not isinstance(programs, Iterable):
        raise InputError(f"{reference} is neither a list of programs nor a function that yields them")
    return programs
