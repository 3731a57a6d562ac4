"""Paths to the work that they hold."""

import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from pacproof.checking.unread import unread_check
from pacproof.language.document import Document, Statement
from pacproof.language.jsonl import BadLine, load_jsonl
from pacproof.language.pac import Loader
from pacproof.results import Check
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import bundled, read_toml

if TYPE_CHECKING:
    from pacproof.papers.context.coverage import Paper

SUFFIXES = (".pac", ".jsonl", ".toml", ".tex", ".md")


@dataclass
class Work:
    documents: list[Document] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    papers: list["Paper"] = field(default_factory=list)  # their steps are among the documents

    @property
    def statements(self) -> list[Statement]:
        return [statement for document in self.documents for statement in document.statements]

    def __len__(self) -> int:
        return len(self.statements) + len(self.checks)


def gather(paths: Iterable[str | Path] = (), *, allow_empty: bool = False) -> Work:
    """Read everything first, so that bad input is reported before any checking. No paths: the bundled."""
    roots = [Path(path) for path in paths] or [bundled("proofs"), bundled("specs")]
    work, loader, papers = Work(), Loader(), []
    for path in {path.resolve(): path for root in roots for path in _files(root)}.values():
        match path.suffix.lower():
            case ".pac":
                work.documents.append(loader.load(path))
            case ".jsonl":
                _add_claims(work, path)
            case ".toml":
                work.checks += _spec_checks(path)
            case ".tex" | ".md":
                papers.append(path)
            case _:
                raise InputError(
                    f"cannot check this kind of file; use {', '.join(SUFFIXES)}", Span(str(path))
                )
    if papers:
        _add_papers(work, papers, roots)
    _validate_trials(work)
    if not work and not allow_empty:
        raise nothing_to_check(roots)
    return work


def nothing_to_check(paths: Iterable[Path]) -> InputError:
    return InputError(f"nothing to check in {', '.join(map(str, paths))}")


def _validate_trials(work: Work) -> None:
    in_scope = [item for document in work.documents for item in document.scope.values()]
    for statement in dict.fromkeys(item for item in in_scope if isinstance(item, Statement) and item.trials):
        from pacproof.finite.quantities.trial_input import validate

        validate(statement)


def _add_claims(work: Work, path: Path) -> None:
    bad_lines: list[BadLine] = []
    work.documents.append(load_jsonl(path, bad_lines))
    work.checks += [unread_check(line.id, line.span, line.cause) for line in bad_lines]


def _add_papers(work: Work, paths: list[Path], named: list[Path]) -> None:
    from pacproof.checking.papers import load_papers, unread

    work.papers = load_papers(paths, named)
    work.documents += [paper.document for paper in work.papers]
    work.checks += [check for paper in work.papers for check in unread(paper)]


def _files(root: Path) -> list[Path]:
    try:
        is_folder = stat.S_ISDIR(root.stat().st_mode)
        return sorted(_files_under(root), key=lambda path: (len(path.parts), path)) if is_folder else [root]
    except FileNotFoundError as error:
        raise InputError("no such file or folder", Span(error.filename)) from None
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", Span(error.filename)) from None


def _files_under(root: Path) -> Iterator[Path]:
    """A folder that cannot be listed, or a link to nothing, is an error: its proofs would go unchecked."""
    folders = [root]
    while folders:
        for path in folders.pop().iterdir():
            if path.name.startswith(".") or path.name == "pyproject.toml":
                continue
            if path.is_dir():
                folders += [] if path.is_symlink() or (path / "pyvenv.cfg").exists() else [path]
            elif path.suffix.lower() in SUFFIXES and stat.S_ISREG(path.stat().st_mode):
                yield path


def _spec_checks(path: Path) -> list[Check]:
    table = read_toml(path)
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
            raise InputError(f"unknown kind {kind!r}: the kinds are learner, finite, universal")
        return checks(table, path)
    except InputError as error:
        raise InputError(error.message, error.span or Span(str(path)), error.source_line) from None
