"""`pytest --pacproof` collects proof files and specs. Every pytest run loads this, so it imports nothing."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pacproof")
    collect = "collect .pac files, and .toml files that are pacproof specs"
    group.addoption("--pacproof", action="store_true", help=collect)
    group.addoption("--pacproof-timeout", type=float, default=60.0, metavar="S", help="seconds a statement")
    group.addoption("--pacproof-seed", type=int, default=0, metavar="N", help="seeds the specs' searches")
    parser.addini("pacproof", collect, type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    config = parent.config
    if file_path.suffix not in (".pac", ".toml") or not (
        config.getoption("pacproof") or config.getini("pacproof")
    ):
        return None
    from pacproof.checking.folders import is_ours
    from pacproof.pytest_items import CheckedFile

    if not parent.session.isinitpath(file_path) and not is_ours(file_path):
        return None
    return CheckedFile.from_parent(parent, path=file_path)
