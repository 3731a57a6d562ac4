"""Specs in TOML."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias

import msgspec

from pacproof.classes import ConceptClass
from pacproof.classes.catalog import BUILT_IN, by_name, parse_name
from pacproof.runtime import user_code
from pacproof.runtime.errors import InputError, Span, suggestion
from pacproof.runtime.files import bundled, read_toml
from pacproof.testing.promise import Promise
from pacproof.testing.promises.catalog import BUNDLED
from pacproof.testing.spec import Spec

VERSION = 1
SpecLike: TypeAlias = Spec | Promise[Any] | ConceptClass | str | Path


class _Settings(msgspec.Struct, forbid_unknown_fields=True):
    """The keys that are `Spec`'s own. One that is left out keeps `Spec`'s default."""

    eps: float | None = None
    delta: float | None = None
    adaptive: bool | None = None
    agnostic: bool | None = None
    samples: int | str | None = None
    require: tuple[str, ...] | None = None
    fits: int | None = None
    budget: float | None = None
    fit_seconds: float | None = None
    max_draws: int | None = None
    bound: str | None = None
    pointwise: bool | None = None
    range: tuple[float, float] | None = None
    resolution: float | None = None
    margin: float | None = None
    float32: bool | None = None
    labels: tuple[int, int] | None = None
    sizes: tuple[int, int] | None = None
    data: str | None = None

    def given(self, folder: Path) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in _Settings.__struct_fields__}
        values["data"] = self.data and folder / self.data
        return {name: value for name, value in values.items() if value is not None}


class _File(_Settings, kw_only=True):
    concepts: str | None = msgspec.field(name="class", default=None)
    promise: str | None = None
    version: int = VERSION
    kind: Literal["learner"] = "learner"
    title: str = ""
    learner: str | None = None
    parameters: dict[str, Any] = msgspec.field(default_factory=dict)
    check: _Settings = msgspec.field(default_factory=_Settings)


@dataclass(frozen=True)
class SpecFile:
    """`for_check` is the spec with the `[check]` table's settings, for the file's own `learner`."""

    spec: Spec
    for_check: Spec
    title: str
    learner: str | None


def load_spec(spec: SpecLike, **changes: Any) -> Spec:
    """A bundled spec by name, a TOML file, a promise, or `FILE.py:NAME`, with some settings changed."""
    known = [field.name for field in fields(Spec)]
    for name in changes.keys() - set(known):
        raise InputError(f"a spec has no setting {name}{suggestion(name, known)}")
    found = _find(str(spec)) if isinstance(spec, str | Path) else _as_spec(spec, repr(spec))
    if any(changes.get(name, getattr(found, name)) != getattr(found, name) for name in ("samples", "bound")):
        changes = {"folder": None, **changes}  # a file named here is found from the working folder
    return replace(found, **changes) if changes else found


def _as_spec(found: object, name: str) -> Spec:
    if isinstance(found, type) and issubclass(found, Promise | ConceptClass):
        found = user_code.built(found, {}, name)
    if isinstance(found, Promise):
        return Spec(promise=found)
    if not isinstance(found, Spec | ConceptClass):
        raise InputError(f"{name} is not a pacproof.testing.Spec, a Promise or a ConceptClass")
    return found if isinstance(found, Spec) else Spec(found)


def _find(name: str) -> Spec:
    if ":" in name and not name.lower().endswith(".toml"):
        return replace(_as_spec(user_code.made(name), name), name=name)
    if name.endswith(")"):
        return Spec(by_name(*parse_name(name)), name=name)
    path = Path(name) if Path(name).suffix else bundled("specs") / f"{name}.toml"
    if not Path(name).suffix and not path.is_file():
        files = sorted(bundled("specs").glob("*.toml"))
        known = [file.stem for file in files if {"class", "promise"} & read_toml(file).keys()]
        hint = suggestion(name, known) or f"; the bundled ones are {', '.join(known)}"
        raise InputError(f"no spec is named {name}{hint}")
    return replace(read_spec(read_toml(path), path).spec, name=name)


def read_spec(table: Mapping[str, object], path: Path) -> SpecFile:
    with _blaming(path):
        if table.get("version", VERSION) != VERSION:
            raise InputError(f"the spec has version {table['version']!r}, and this pacproof reads {VERSION}")
        file, folder = msgspec.convert(table, _File), path.parent
        if (file.concepts is None) == (file.promise is None):
            raise InputError("a spec needs either the key `class` or the key `promise`")
        concepts = _named("class", file.concepts, BUILT_IN, file.parameters, folder)
        promise = _named("promise", file.promise, BUNDLED, file.parameters, folder)
        spec = Spec(concepts, promise=promise, name=str(path), folder=folder, **file.given(folder))
        spec.tested  # noqa: B018  (reports a bad theorem or formula now)
        return SpecFile(spec, replace(spec, **file.check.given(folder)), file.title, file.learner)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise InputError(f"not a learner spec: {error}".replace("`$.", "`"), Span(str(path))) from None
    except InputError as error:
        raise InputError(str(error), Span(str(path))) from None


def _named(
    kind: str, name: str | None, ours: Mapping[str, Any], parameters: Mapping[str, Any], folder: Path
) -> Any:
    if name is None:
        return None
    if kind == "class" and ":" not in name and name.endswith(")") and not parameters:
        return by_name(*parse_name(name))
    if ":" not in name and name not in ours:
        hint = suggestion(name, ours) or f"; use {', '.join(ours)} or FILE.py:NAME"
        raise InputError(f"no {kind} is named {name}{hint}")
    return (
        user_code.built(ours[name], parameters, f"the {kind} {name}")
        if name in ours
        else user_code.made(name, folder, parameters)
    )
