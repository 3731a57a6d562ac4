"""Classes by name: with keyword parameters in a spec, or as a call such as "k-dnf(4, 2)"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pacproof.classes.base import ConceptClass
from pacproof.classes.boxes import Boxes, Intervals
from pacproof.classes.computable import Computable
from pacproof.classes.conjunctions import Conjunctions
from pacproof.classes.decision_lists import DecisionLists
from pacproof.classes.formula import Formula
from pacproof.classes.halfspaces import Halfspaces
from pacproof.classes.k_dnf import KDnf
from pacproof.classes.table import Table
from pacproof.classes.thresholds import Thresholds
from pacproof.classes.unions import Unions
from pacproof.runtime import user_code
from pacproof.runtime.errors import InputError, suggestion
from pacproof.runtime.limits import require_at_most

BUILT_IN: dict[str, type[ConceptClass]] = {
    kind.name: kind
    for kind in (
        Thresholds,
        Intervals,
        Unions,
        Boxes,
        Halfspaces,
        Conjunctions,
        KDnf,
        DecisionLists,
        Table,
        Formula,
        Computable,
    )
}


@dataclass(frozen=True)
class _Parameter:
    name: str
    default: int
    limit: int


_FAMILIES: dict[str, tuple[Callable[..., ConceptClass], tuple[_Parameter, ...]]] = {
    "thresholds": (Thresholds, ()),
    "intervals": (Intervals, ()),
    "unions": (Unions, (_Parameter("k", 2, 16),)),
    "rectangles": (Boxes, ()),
    "boxes": (lambda n: Boxes([n]), (_Parameter("n", 3, 10),)),
    "halfspaces": (lambda n: Halfspaces([n]), (_Parameter("n", 2, 32),)),
    "conjunctions": (lambda n: Conjunctions([n]), (_Parameter("n", 4, 16),)),
    "k_dnf": (lambda n, k: KDnf([n], k), (_Parameter("n", 3, 8), _Parameter("k", 2, 4))),
    "decision_lists": (lambda n: DecisionLists([n]), (_Parameter("n", 3, 8),)),
    "all_labelings": (Table.of_all_labelings, (_Parameter("N", 4, 16),)),
}
_CALL = re.compile(r"\s*([A-Za-z][\w-]*)\s*(?:\(([^()]*)\))?\s*")


def parse_name(text: str) -> tuple[str, tuple[int, ...]]:
    """A name such as "k-dnf(4, 2)", as its family and arguments."""
    if not (call := _CALL.fullmatch(text)):
        raise InputError(f"{text!r} is not a class such as rectangles or boxes(3); a formula needs --point")
    arguments = [part.strip() for part in call[2].split(",")] if (call[2] or "").strip() else []
    if not all(re.fullmatch("[0-9]{1,9}", part) for part in arguments):
        raise InputError(f"the arguments of {call[1]} must be small whole numbers, not {call[2]!r}")
    return call[1].lower().replace("-", "_"), tuple(map(int, arguments))


def family_parameters(family: str) -> list[str]:
    if family not in _FAMILIES:
        hint = suggestion(family, _FAMILIES) or f"; the classes are {', '.join(_FAMILIES)}"
        raise InputError(f"unknown class {family}{hint}")
    return [parameter.name for parameter in _FAMILIES[family][1]]


def by_name(family: str, arguments: Sequence[int]) -> ConceptClass:
    """Arguments that are left out take their defaults."""
    if len(arguments) > len(family_parameters(family)):
        raise InputError(f"too many arguments in {call_text(family, arguments)}")
    build, parameters = _FAMILIES[family]
    values = [*arguments, *(parameter.default for parameter in parameters[len(arguments) :])]
    for parameter, value in zip(parameters, values, strict=True):
        if value < 1:
            raise InputError(f"the arguments of {family} must be at least 1")
        require_at_most(parameter.limit, value, f"{parameter.name} in {family}")
    return build(*values)


def call_text(family: str, arguments: Sequence[object]) -> str:
    return f"{family}({', '.join(map(str, arguments))})" if arguments else family


def own_class(reference: str, folder: Path | None = None) -> ConceptClass:
    """The class that FILE.py:NAME names, with its default parameters."""
    found = user_code.made(reference, folder)
    if not isinstance(found, ConceptClass):
        raise InputError(f"{reference} is not a pacproof.classes.ConceptClass")
    return found
