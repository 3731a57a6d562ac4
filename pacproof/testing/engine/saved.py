"""Failures kept on disk, to be replayed before anything else is tried."""

import hashlib
import json
import re
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np

from pacproof.classes import Instance
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import read_text, write_whole
from pacproof.testing.adapters.subject import Subject
from pacproof.testing.engine.bench import Case
from pacproof.testing.engine.confirm import Finding
from pacproof.testing.spec import Spec
from pacproof.testing.spec_file import load_spec

FOLDER = Path(".pacproof/failures")


class _Instance(msgspec.Struct):
    target: Any
    points: list[Any]
    weights: list[int]
    ones: list[int] | None = None  # only where labels are noisy


class _Promise(msgspec.Struct):
    """The settings of the spec when it failed. A `Fraction` is kept as its text."""

    eps: float | str
    delta: float | str
    adaptive: bool
    agnostic: bool
    samples: int | str | None
    require: tuple[str, ...]
    guarantee: bool
    fit_seconds: float
    max_draws: int


class _File(msgspec.Struct, kw_only=True):
    format: Literal["pacproof-failure"]
    version: Literal[1]
    learner: str = ""
    spec: str = ""
    cause: str = ""
    promise: _Promise
    seed: Annotated[int, msgspec.Meta(ge=0)]
    runs: int = 0  # that came before a fault
    instance: _Instance
    history: list[_Instance] = msgspec.field(default_factory=list)


def _promise(spec: Spec) -> _Promise:
    settings = {name: getattr(spec, name) for name in _Promise.__struct_fields__}
    settings["require"] = tuple(sorted(spec.require))
    settings |= {name: str(v) for name, v in settings.items() if isinstance(v, Fraction)}
    return _Promise(**settings)


def path_for(folder: Path, subject: Subject, spec: Spec) -> Path:
    """One file for each learner and promise."""
    identity = (subject.reference or subject.name, spec.title, _promise(spec))
    readable = re.sub(r"\W+", "-", subject.name.rpartition("/")[2]).strip("-")[-40:]
    return folder / f"{readable}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:8]}.json"


def save(path: Path, finding: Finding, subject: Subject, spec: Spec) -> None:
    def stored(instance: Instance) -> _Instance:
        ones = instance.ones.tolist() if spec.agnostic else None
        return _Instance(instance.target, instance.points.tolist(), instance.weights.tolist(), ones)

    file = _File(
        format="pacproof-failure",
        version=1,
        learner=subject.name,
        spec=spec.title,
        cause=finding.cause,
        promise=_promise(spec),
        seed=finding.seed,
        runs=finding.tally.runs if finding.fault else 0,
        instance=stored(finding.case.instance),
        history=list(map(stored, finding.case.history)),
    )
    write_whole(path, json.dumps(msgspec.to_builtins(file)) + "\n")


class Saved(NamedTuple):
    case: Case
    seed: int
    min_runs: int
    cause: str


def load(path: Path, spec: Spec) -> Saved:
    """The class checks the points and gives the labels again."""

    def restored(stored: _Instance) -> Instance:
        ones = np.array(stored.ones) if spec.agnostic and stored.ones else None
        return spec.concepts.instance(stored.target, stored.points, stored.weights, ones)

    file = _read(path)
    try:
        case = Case(restored(file.instance), tuple(map(restored, file.history)))
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        message = f"this saved failure does not fit {spec.title} ({error}); delete it if the spec has changed"
        raise InputError(message, Span(str(path))) from None
    return Saved(case, file.seed, file.runs + 1, file.cause)


def as_it_was(path: Path, spec: Spec) -> Spec:
    """The spec with the settings under which the failure was found."""
    settings = msgspec.structs.asdict(_read(path).promise)
    try:
        exact = {
            name: Fraction(settings[name]) for name in ("eps", "delta") if isinstance(settings[name], str)
        }
        settings |= exact
        return load_spec(spec, **settings)
    except (ValueError, ZeroDivisionError) as error:
        raise InputError(str(error), Span(str(path))) from None


def _read(path: Path) -> _File:
    try:
        return msgspec.json.decode(read_text(path), type=_File)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"not a saved failure of version 1: {error}", Span(str(path))) from None
