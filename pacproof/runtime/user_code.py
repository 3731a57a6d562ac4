"""Finding the Python object that a user names as `FILE.py:NAME` or `module:NAME`."""

import hashlib
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any

from pacproof.runtime.errors import InputError, Span, suggestion
from pacproof.runtime.files import note_read
from pacproof.runtime.limits import MAX_IMPORT_SECONDS
from pacproof.runtime.supervisor import interrupted_after


def load(reference: str, base: Path | None = None, *, importable: bool = False) -> object:
    """Import the file or module and return NAME, which may be dotted. A file is found from `base`.

    This runs the user's code in this process. What it prints while loading goes to standard error.
    If `importable`, a file keeps its own name where that is free, so that processes it spawns find it.
    """
    where, _, name = anchored(reference, base).rpartition(":")
    found: object = _import(where, importable)
    for part in name.split("."):
        if not hasattr(found, part):
            public = [known for known in dir(found) if not known.startswith("_")]
            raise InputError(f"nothing is named {name}{suggestion(part, public)}", Span(where))
        found = getattr(found, part)
    return found


def load_function(reference: str) -> Callable[..., Any]:
    found = load(reference)
    if not callable(found):
        raise InputError(f"{reference} is of type {type(found).__name__}, not a function")
    return found


def made(reference: str, base: Path | None = None, parameters: Mapping[str, object] | None = None) -> object:
    """As `load`, within a time limit. A class or a function is called with the parameters."""
    with interrupted_after(MAX_IMPORT_SECONDS, f"loading {reference}"):
        found = load(reference, base)
        return built(found, parameters or {}, reference) if parameters or callable(found) else found


def built(maker: Any, parameters: Mapping[str, object], name: str) -> object:
    try:
        return maker(**parameters)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"cannot make {name}: {error}") from None


def anchored(reference: str, base: Path | None = None) -> str:
    """The same reference with its file's absolute path, so that it means the same in any folder."""
    where, _, name = reference.rpartition(":")
    if not where or not name:
        raise InputError(f"expected FILE.py:NAME or module:NAME, but got {reference!r}")
    if not where.endswith(".py"):
        return reference
    return f"{((base or Path()) / Path(where).expanduser()).resolve()}:{name}"


def _import(where: str, importable: bool) -> ModuleType:
    if where.endswith(".py") and not Path(where).is_file():
        raise InputError("no such file", Span(where))
    try:
        with redirect_stdout(sys.stderr):
            return _import_file(Path(where), importable) if where.endswith(".py") else _import_module(where)
    except SyntaxError as error:
        place = Span(error.filename or where, error.lineno or 0, error.offset or 0)
        raise InputError(f"not valid Python: {error.msg}", place, (error.text or "").rstrip()) from None
    except (Exception, SystemExit) as error:
        lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == where]
        place = Span(where, lines[-1] if lines else 0)
        raise InputError(f"importing it raised {type(error).__name__}: {error}", place) from None


def _import_module(name: str) -> ModuleType:
    _search_also(Path.cwd())  # as `python -m` does
    return import_module(name)


def _import_file(path: Path, importable: bool) -> ModuleType:
    note_read(path)
    # Named by path and content, so that two learner.py files, or two versions of one, never mix.
    name = f"{path.stem}_{hashlib.sha256(bytes(path) + path.read_bytes()).hexdigest()[:12]}"
    if name not in sys.modules:
        _search_also(path.parent)  # as `python FILE` does, so that it finds its neighbours
        own = (
            find_spec(path.stem)
            if importable and path.stem.isidentifier() and path.stem not in sys.modules
            else None
        )
        spec = own if own and own.origin == str(path) else spec_from_file_location(name, path)
        assert spec is not None
        module = sys.modules[name] = sys.modules[spec.name] = module_from_spec(spec)
        try:
            exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
        except BaseException:
            for key in {name, spec.name}:
                del sys.modules[key]
            raise
    return sys.modules[name]


def _search_also(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
