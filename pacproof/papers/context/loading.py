"""From the files that were named or found to papers, with each step once."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path

from pacproof.papers.context.reading.reader import read_paper
from pacproof.papers.context.scopes import Paper
from pacproof.papers.tex.document import Document
from pacproof.papers.tex.projects import is_whole, main_files
from pacproof.papers.tex.reader import read_document

_ABOUT_THE_FOLDER = ("readme", "changelog", "contributing", "license")
_MOST_MAIN_FILES = 12


def load_paper(path: Path) -> Paper:
    """Only an unreadable main file raises. Any other bad input is a gap, and the rest is still read."""
    return read_paper(read_document(path))


def load_papers(paths: list[Path], named: list[Path]) -> list[Paper]:
    """A fragment is read as a part of its paper, which has its macros and its assumptions.

    Of the files that were only found in a folder, those with no steps are left out, and so is a README with
    no pacproof comment.
    """
    with _without_collection():
        return _papers(paths, named)


@contextmanager
def _without_collection() -> Iterator[None]:
    """Reading keeps nearly all that it makes, so the collector would spend a quarter of the time in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _papers(paths: list[Path], named: list[Path]) -> list[Paper]:
    read, papers, covered = cache(read_document), list[Paper](), set[Path]()
    fragments: dict[Path, list[Path]] = {}  # by main file
    for path in sorted(paths, key=lambda path: not is_whole(path)):
        if path.resolve() in covered:
            continue
        mains = [] if is_whole(path) else list(islice(main_files(path), _MOST_MAIN_FILES))
        if main := next((main for main in mains if _reads(read(main), path)), None):
            fragments.setdefault(main, []).append(path)
            covered.add(path.resolve())
            continue
        # One that no paper reads in, as when a script makes the main file, still needs the macros beside it.
        beside = next((main for main in mains if main.parent == path.parent), None)
        document = read_document(path, beside) if beside else read(path)
        covered.update(map(Path.resolve, [path] if beside else document.files))
        papers.append(read_paper(document, _names(document, [path]) if beside else None))
    for main, parts in fragments.items():
        papers.append(read_paper(read(main), _names(read(main), parts)))
        papers[-1].path = parts[0] if len(parts) == 1 else main
    wanted = {*named, *(main for main, parts in fragments.items() if set(parts) & set(named))}
    return [
        paper for paper in papers if paper.path in wanted or paper.has_comments or not _is_incidental(paper)
    ]


def _reads(document: Document, fragment: Path) -> bool:
    return fragment.resolve() in map(Path.resolve, document.files)


def _names(document: Document, fragments: list[Path]) -> set[str]:
    """The fragments as the document spells them, and the files that they read in."""
    wanted = {fragment.resolve() for fragment in fragments}
    names = {str(path) for path in document.files if path.resolve() in wanted}
    for child, parent in document.parents.items():
        if parent in names:
            names.add(child)
    return names


def _is_incidental(paper: Paper) -> bool:
    return paper.path.stem.lower() in _ABOUT_THE_FOLDER or not (paper.steps or paper.gaps)
