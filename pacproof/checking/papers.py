"""Which files are papers of their own, and results for what a paper leaves unread."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from pacproof.papers.context.coverage import Paper
from pacproof.papers.context.paper import load_paper
from pacproof.results import Check, settled_check, unread_result
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import read_text

_DOCUMENT_CLASS = re.compile(r"^[^%\n]*\\documentclass(?![^\n]*\{subfiles\})", re.MULTILINE)
_ABOUT_THE_FOLDER = ("readme", "changelog", "contributing", "license")


def load_papers(paths: list[Path], named: list[Path]) -> list[Paper]:
    """Each step once. A fragment is read as part of its paper, which has its macros and givens.

    Of the files that were only found in a folder, those with no displays are left out, and so is a
    README with no pacproof comment.
    """
    load, papers, covered = cache(load_paper), list[Paper](), set[Path]()
    for path in sorted(paths, key=lambda path: not _is_whole(path)):
        if path.resolve() in covered:
            continue
        wholes = () if _is_whole(path) else map(load, _wholes_near(path))
        whole = next((paper for paper in wholes if path.resolve() in map(Path.resolve, paper.files)), None)
        paper = _part_of(whole, path) if whole else load(path)
        covered.update(map(Path.resolve, [path] if whole else paper.files))
        is_incidental = path.stem.lower() in _ABOUT_THE_FOLDER or not (paper.steps or paper.gaps)
        if path in named or paper.has_comments or not is_incidental:
            papers.append(paper)
    return papers


def _is_whole(path: Path) -> bool:
    with suppress(InputError):
        return path.suffix.lower() == ".md" or bool(_DOCUMENT_CLASS.search(read_text(path)))
    return False


def _wholes_near(fragment: Path) -> list[Path]:
    folders = (fragment.parent, fragment.resolve().parent.parent)
    return [path for folder in folders for path in sorted(folder.glob("*.tex")) if _is_whole(path)]


def _part_of(paper: Paper, fragment: Path) -> Paper:
    own = {str(path) for path in paper.files if path.resolve() == fragment.resolve()}
    return replace(
        paper,
        path=fragment,
        steps=[step for step in paper.steps if step.span.file in own],
        gaps=[gap for gap in paper.gaps if gap.span.file in own or gap.kind == "error"],
    )


def unread(paper: Paper) -> list[Check]:
    return [
        settled_check(
            unread_result(
                str(replace(gap.span, file=Path(gap.span.file).name)), gap.span, gap.cause, gap.kind
            )
        )
        for gap in paper.gaps
        if gap.kind in ("unreadable", "error")
    ]
