"""Failures kept on disk, to be replayed before anything else is tried."""

import hashlib
import json
import re
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import read_text, write_whole
from pacproof.testing.adapters.subject import Subject
from pacproof.testing.engine.confirm import Finding
from pacproof.testing.engine.harness import Case
from pacproof.testing.spec import Spec
from pacproof.testing.spec_file import load_spec

FOLDER = Path(".pacproof/failures")


class _Promise(msgspec.Struct, omit_defaults=True, repr_omit_defaults=True):
    """The settings of the spec when it failed. A `Fraction` is kept as its text.

    The file's name depends on how this prints, so a new setting needs a default.
    """

    eps: float | str
    delta: float | str
    adaptive: bool
    agnostic: bool
    samples: int | str | None
    require: tuple[str, ...]
    guarantee: bool
    fit_seconds: float
    max_draws: int
    bound: str | None = None
    pointwise: bool = False
    range: tuple[float, float] | None = None
    resolution: float | None = None
    margin: float | None = None
    float32: bool = False
    labels: tuple[int, int] | None = None
    sizes: tuple[int, int] | None = None
    data: str | None = None  # a file's path, or "" for arrays


class _File(msgspec.Struct, kw_only=True):
    format: Literal["pacproof-failure"]
    version: Literal[1]
    learner: str = ""
    spec: str = ""
    cause: str = ""
    promise: _Promise
    seed: Annotated[int, msgspec.Meta(ge=0)]
    runs: int = 0  # that came before a fault
    instance: Any
    history: list[Any] = msgspec.field(default_factory=list)
    extreme: str | None = None


def _promise(spec: Spec) -> _Promise:
    domain = spec.domain
    settings = {
        name: getattr(domain if hasattr(domain, name) else spec, name) for name in _Promise.__struct_fields__
    }
    settings["require"] = tuple(sorted(spec.require))
    settings["labels"] = None if domain.labels == (0, 1) else domain.labels
    settings["data"] = str(spec.data) if isinstance(spec.data, str | Path) else domain.data and ""
    settings |= {name: str(v) for name, v in settings.items() if isinstance(v, Fraction)}
    return _Promise(**settings)


def path_for(folder: Path, subject: Subject, spec: Spec) -> Path:
    """One file for each piece of code and promise."""
    identity = repr((subject.reference or subject.name, spec.title, _promise(spec))).encode()
    if data := spec.domain.data:
        identity += data.rows.tobytes() + data.shares.tobytes()
    readable = re.sub(r"\W+", "-", subject.name.rpartition("/")[2]).strip("-")[-40:]
    return folder / f"{readable}-{hashlib.sha256(identity).hexdigest()[:8]}.json"


def save(path: Path, finding: Finding, subject: Subject, spec: Spec, extreme: str | None) -> None:
    file = _File(
        format="pacproof-failure",
        version=1,
        learner=subject.name,
        spec=spec.title,
        cause=finding.cause,
        promise=_promise(spec),
        seed=finding.seed,
        runs=finding.tally.runs if finding.fault else 0,
        instance=spec.tested.stored(finding.case.instance),
        history=list(map(spec.tested.stored, finding.case.history)),
        extreme=extreme,
    )
    write_whole(path, json.dumps(msgspec.to_builtins(file)) + "\n")


class Saved(NamedTuple):
    case: Case
    seed: int
    min_runs: int
    cause: str
    extreme: str | None = None
    pointwise: bool = False


def load(path: Path, spec: Spec) -> Saved:
    file, restored = _read(path), spec.tested.restored
    try:
        case = Case(restored(file.instance), tuple(map(restored, file.history)))
    except (ArithmeticError, LookupError, TypeError, ValueError, msgspec.ValidationError) as error:
        message = f"this saved failure does not fit {spec.title} ({error}); delete it if the spec has changed"
        raise InputError(message, Span(str(path))) from None
    return Saved(case, file.seed, file.runs + 1, file.cause, file.extreme, file.promise.pointwise)


def as_it_was(path: Path, spec: Spec) -> Spec:
    """The spec with the settings under which the failure was found."""
    settings = msgspec.structs.asdict(_read(path).promise)
    settings |= {"labels": settings["labels"] or (0, 1), "data": settings["data"] or spec.data}
    try:
        settings |= {
            name: Fraction(settings[name]) for name in ("eps", "delta") if isinstance(settings[name], str)
        }
        return load_spec(spec, **settings)
    except (ValueError, ZeroDivisionError) as error:
        raise InputError(str(error), Span(str(path))) from None


def _read(path: Path) -> _File:
    try:
        return msgspec.json.decode(read_text(path), type=_File)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"not a saved failure of version 1: {error}", Span(str(path))) from None
