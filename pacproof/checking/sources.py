"""Paths to the work that they hold."""

import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pacproof.checking.folders import PAPER_SUFFIXES, SUFFIXES, files_under, unreadable
from pacproof.checking.specs import spec_checks
from pacproof.language.document import Document, Statement
from pacproof.language.jsonl import BadLine, load_jsonl
from pacproof.language.pac import Loader
from pacproof.results import Check, Options, Result, settled_check, unread_result
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import bundled

if TYPE_CHECKING:
    from pacproof.papers.context.scopes import Paper


@dataclass
class Work:
    documents: list[Document] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    papers: list["Paper"] = field(default_factory=list)

    @property
    def statements(self) -> list[Statement]:
        return [statement for document in self.documents for statement in document.statements]

    @property
    def unread_in_papers(self) -> int:
        """How many of the checks only stand for what a paper leaves unread."""
        return sum(gap.kind in ("unreadable", "error") for paper in self.papers for gap in paper.gaps)

    def __len__(self) -> int:
        return len(self.statements) + len(self.checks) + sum(len(paper.steps) for paper in self.papers)


def gather(
    paths: Iterable[str | Path] = (),
    *,
    allow_empty: bool = False,
    run_code: bool = False,
    keep_going: bool = False,
) -> Work:
    """Read everything first, so that bad input is known before any checking. No paths: the bundled.

    A bad file in a folder becomes a result, and stops no other. With `keep_going`, so does a named one.
    A spec in a folder may name its own code only with `run_code`.
    """
    roots = [Path(path) for path in paths] or [bundled("proofs"), bundled("specs")]
    reading = _Reading(roots, run_code, keep_going)
    work = reading.work()
    if not work and len(reading.errors) == 1:
        raise next(iter(reading.errors.values()))
    work.checks += [settled_check(_as_result(error)) for error in reading.errors.values()]
    if not work and not allow_empty:
        raise nothing_to_check(roots)
    return work


def nothing_to_check(paths: Iterable[Path]) -> InputError:
    return InputError(f"nothing to check in {', '.join(map(str, paths))}")


class _Reading:
    def __init__(self, roots: list[Path], run_code: bool, keep_going: bool) -> None:
        self._roots, self._run_code, self._keep_going = roots, run_code, keep_going
        self._work, self._loader = Work(), Loader()
        self._validated: set[Statement] = set()
        # By their text: every file that uses a damaged one meets the same error.
        self.errors: dict[str, InputError] = {}

    def work(self) -> Work:
        found = {path.resolve(): path for root in self._roots for path in self._files(root)}
        named = {root.resolve() for root in self._roots}
        papers = [path for path in found.values() if path.suffix.lower() in PAPER_SUFFIXES]
        for key, path in found.items():
            if path.suffix.lower() not in PAPER_SUFFIXES:
                with self._noting_errors(key not in named):
                    self._add(path, key in named, alone=len(found) == 1)
        if papers:
            with self._noting_errors(named.isdisjoint(path.resolve() for path in papers)):
                self._add_papers(papers)
        return self._work

    @contextmanager
    def _noting_errors(self, in_folder: bool) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not (in_folder or self._keep_going):
                raise
            self.errors[str(error)] = error

    def _files(self, root: Path) -> list[Path]:
        found: list[Path | InputError]
        try:
            is_folder = stat.S_ISDIR(root.stat().st_mode)
        except OSError as error:
            is_folder, found = False, [unreadable(error)]
        else:
            found = list(files_under(root)) if is_folder else [root]
        for failure in (item for item in found if isinstance(item, InputError)):
            with self._noting_errors(is_folder):
                raise failure
        return [item for item in found if isinstance(item, Path)]

    def _add(self, path: Path, is_named: bool, alone: bool) -> None:
        match path.suffix.lower():
            case ".pac":
                document = self._loader.load(path)
                self._validate_trials(document)
                self._work.documents.append(document)
            case ".jsonl":
                bad_lines: list[BadLine] = []
                self._work.documents.append(load_jsonl(path, bad_lines))
                self._work.checks += [settled_check(unread_result(b.id, b.span, b.cause)) for b in bad_lines]
            case ".toml":
                checks = spec_checks(path, run_code=is_named or self._run_code)
                if not alone and (self._keep_going or not is_named):
                    checks = [replace(c, run=partial(_or_its_error, c.run, c.span)) for c in checks]
                self._work.checks += checks
            case _:
                cause = f"cannot check this kind of file; use {', '.join(SUFFIXES)}"
                raise InputError(cause, Span(str(path)))

    def _validate_trials(self, document: Document) -> None:
        for item in document.scope.values():
            if isinstance(item, Statement) and item.trials and item not in self._validated:
                from pacproof.finite.quantities.trial_input import validate

                validate(item)
                self._validated.add(item)

    def _add_papers(self, paths: list[Path]) -> None:
        from pacproof.checking.papers import unread
        from pacproof.papers.context.loading import load_papers

        self._work.papers = load_papers(paths, self._roots)
        self._work.checks += [check for paper in self._work.papers for check in unread(paper)]


def _or_its_error(run: Callable[[Options], Result], span: Span, options: Options) -> Result:
    """Some bad input shows only when a check runs, such as a learner that cannot be imported."""
    try:
        return run(options)
    except InputError as error:
        return _as_result(InputError(error.message, error.span or span, error.source_line))


def _as_result(error: InputError) -> Result:
    span = error.span or Span("input")
    return unread_result(Path(span.file).name, span, error.message, source_line=error.source_line)
