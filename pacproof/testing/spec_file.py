"""Specs in TOML."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import msgspec

from pacproof.classes import BUILT_IN, ConceptClass
from pacproof.runtime import user_code
from pacproof.runtime.errors import InputError, Span, suggestion
from pacproof.runtime.files import bundled, read_toml
from pacproof.testing.spec import Spec

VERSION = 1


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

    def given(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in _Settings.__struct_fields__}
        return {name: value for name, value in values.items() if value is not None}


class _File(_Settings, kw_only=True):
    concepts: str = msgspec.field(name="class")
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


def load_spec(spec: Spec | str | Path, **changes: Any) -> Spec:
    """A bundled spec by name, a TOML file, or `FILE.py:NAME` for a `Spec`, with some settings changed."""
    found = spec if isinstance(spec, Spec) else _find(str(spec))
    if changes.get("samples", found.samples) != found.samples:
        changes = {"folder": None, **changes}  # a file named here is found from the working folder
    return replace(found, **changes) if changes else found


def _find(name: str) -> Spec:
    if ":" in name and not name.lower().endswith(".toml"):
        found = user_code.load(name)
        if not isinstance(found, Spec):
            raise InputError(f"{name} is not a pacproof.testing.Spec")
        return replace(found, name=name)
    path = Path(name) if Path(name).suffix else bundled("specs") / f"{name}.toml"
    if not Path(name).suffix and not path.is_file():
        known = [file.stem for file in sorted(bundled("specs").glob("*.toml")) if "class" in read_toml(file)]
        hint = suggestion(name, known) or f"; the bundled ones are {', '.join(known)}"
        raise InputError(f"no spec is named {name}{hint}")
    return replace(read_spec(read_toml(path), path).spec, name=name)


def read_spec(table: Mapping[str, Any], path: Path) -> SpecFile:
    with _blaming(path):
        if table.get("version", VERSION) != VERSION:
            raise InputError(f"the spec has version {table['version']!r}, and this pacproof reads {VERSION}")
        file = msgspec.convert(table, _File)
        concepts = _concepts(file.concepts, file.parameters, path.parent)
        spec = Spec(concepts, name=str(path), folder=path.parent, **file.given())
        if not spec.adaptive:
            spec.sample_rule  # noqa: B018  (reports a bad theorem or formula now)
        return SpecFile(spec, replace(spec, **file.check.given()), file.title, file.learner)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise InputError(f"not a learner spec: {error}".replace("`$.", "`"), Span(str(path))) from None
    except InputError as error:
        raise InputError(str(error), Span(str(path))) from None


def _concepts(name: str, parameters: dict[str, Any], folder: Path) -> ConceptClass:
    if ":" not in name and name not in BUILT_IN:
        hint = suggestion(name, BUILT_IN) or f"; use {', '.join(BUILT_IN)} or FILE.py:NAME"
        raise InputError(f"no class is named {name}{hint}")
    found: Any = BUILT_IN.get(name) or user_code.load(name, folder)
    try:
        concepts: ConceptClass = (
            found if isinstance(found, ConceptClass) and not parameters else found(**parameters)
        )
    except (TypeError, ValueError) as error:
        raise InputError(f"cannot make the class {name}: {error}") from None
    return concepts
