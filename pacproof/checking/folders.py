"""Which of the files in a real folder are meant for pacproof."""

import re
import stat
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from pathspec import GitIgnoreSpec

from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import read_text

PAPER_SUFFIXES = (".tex", ".md", ".markdown", ".qmd", ".rmd", ".ipynb")
SUFFIXES = (".pac", ".jsonl", ".toml", *PAPER_SUFFIXES)
SPEC_KINDS = ("learner", "finite", "universal")

_VENDORED = {"node_modules", "site-packages", "vendor", "vendored", "third_party", "third-party"}
# What marks a folder as an environment or a build cache, whatever its name.
_MARKERS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
_HEAD_BYTES = 2**20
_SPEC_KEY = re.compile(rf"""^\W*((class|promise)\s*=|kind\s*=\s*\W?({"|".join(SPEC_KINDS)})\b)""", re.M)
_CLAIM = re.compile(
    r"""["']claim["']\s*:\s*["'][^"\n]*([<>=≤≥≠⩽⩾≦≧]|\\u(226[04-7]|2a7[de]|003[c-e]))""", re.I
)


def files_under(root: Path) -> Iterator[Path | InputError]:
    """Shallow ones first. A folder that cannot be listed is an error, since its proofs would go unchecked."""
    level: list[tuple[Path, tuple[tuple[Path, GitIgnoreSpec], ...]]] = [(root, ())]
    for folder, ignores in level:
        try:
            paths = sorted(folder.iterdir())
        except OSError as error:
            yield unreadable(error)
            continue
        with suppress(InputError, ValueError):
            ignores += ((folder, GitIgnoreSpec.from_lines(read_text(folder / ".gitignore").splitlines())),)
        for path in paths:
            try:
                if path.name.startswith(".") or _is_ignored(path, ignores):
                    continue
                if path.is_dir():
                    level += [] if _is_foreign(path) else [(path, ignores)]
                elif path.suffix.lower() in SUFFIXES and stat.S_ISREG(path.stat().st_mode) and is_ours(path):
                    yield path
            except OSError as error:
                yield unreadable(error)


def unreadable(error: OSError) -> InputError:
    missing = isinstance(error, FileNotFoundError)
    cause = "no such file or folder" if missing else f"cannot read it: {error.strerror}"
    return InputError(cause, Span(str(error.filename)))


def _is_ignored(path: Path, ignores: tuple[tuple[Path, GitIgnoreSpec], ...]) -> bool:
    """As in git, the nearest .gitignore that speaks of the path decides."""
    for folder, patterns in reversed(ignores):
        name = path.relative_to(folder).as_posix() + "/" * path.is_dir()
        if (ignored := patterns.check_file(name).include) is not None:
            return ignored
    return False


def _is_foreign(folder: Path) -> bool:
    return folder.is_symlink() or folder.name in _VENDORED or any((folder / m).exists() for m in _MARKERS)


def is_ours(path: Path) -> bool:
    """Other tools use TOML and JSON Lines too. A damaged file of ours still counts, and gets its error."""
    if path.suffix.lower() not in (".toml", ".jsonl"):
        return True
    with path.open("rb") as stream:
        head = (
            stream.read(_HEAD_BYTES).replace(b"\0", b"").replace(b"\r", b"\n").decode("utf-8-sig", "replace")
        )
    if path.suffix.lower() == ".jsonl":
        return bool(_CLAIM.search(head))
    try:
        table = tomllib.loads(head)
    except (ValueError, RecursionError):
        return bool(_SPEC_KEY.search(head))
    is_our_kind = get_close_matches(str(table.get("kind", ""))[:100], SPEC_KINDS, cutoff=0.8)
    return bool(is_our_kind or table.keys() & {"class", "promise", "vc", "sauer", "overrun"})
