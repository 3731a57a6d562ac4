"""The benchmarks and CI scripts are too slow to run here, but must not fall behind the package."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("folder", ["benchmarks", ".ci", "examples"])
def test_what_they_import_from_the_package_exists(folder):
    for script in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(script.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("pacproof"):
                module = import_module(node.module)
                for name in (alias.name for alias in node.names):
                    assert hasattr(module, name) or import_module(f"{node.module}.{name}"), script
