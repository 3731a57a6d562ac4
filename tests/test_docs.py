"""The manual's examples run, page by page, in an empty folder with a copy of examples/.

A block marked like ```pac title="name.pac" is saved as that file. A ```python block is run, by pytest if it
defines a test. In a ```console block each `$` line is run, and each line shown must appear in its output,
where `...` matches anything. Other blocks are left alone.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "benchmarks/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def run(command, folder):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return subprocess.run(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env={**os.environ, "PATH": path, "COLUMNS": "200", "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=400,
    )


def appears(shown, output):
    return re.search(".*".join(map(re.escape, shown.strip().split("..."))), output) is not None


def console_faults(text, folder):
    for command, *shown in (entry.splitlines() for entry in re.split(r"(?m)^\$ ", text)[1:]):
        output = run(command, folder).stdout
        missing = [line for line in shown if not appears(line, output)]
        if missing or "Traceback (most recent call last)" in output:
            yield "\n".join([f"$ {command}", "lacks:", *missing, "in:", output])


def python_faults(text, folder):
    (folder / "example.py").write_text(text, encoding="utf-8")
    runner = ["-m", "pytest", "-q"] if "def test_" in text else []
    finished = run([sys.executable, *runner, "example.py"], folder)
    if finished.returncode:
        yield finished.stdout


def example_faults(page, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    blocks = [token for token in tokens(page) if token.type == "fence"]
    for block in blocks:
        if title := re.search(r'title="(.+)"', block.info):
            (folder / title[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / title[1]).write_text(block.content, encoding="utf-8")
    runners = {"console": console_faults, "python": python_faults}
    return [
        f"{page.name}:{block.map[0] + 1}: {fault}"
        for block in blocks
        if block.info in runners
        for fault in runners[block.info](block.content, folder)
    ]


def links(page):
    parts = [part for token in tokens(page) for part in token.children or ()]
    targets = [part.attrs.get("href") or part.attrs.get("src") for part in parts]
    return [target for target in targets if target and "://" not in target]


def anchors(page):
    found = tokens(page)
    headings = [found[k + 1].content for k, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_the_examples_do_as_shown(page, tmp_path):
    if faults := example_faults(page, tmp_path):
        pytest.fail("\n\n".join(faults), pytrace=False)


@each_page
def test_the_links_lead_somewhere(page):
    for link in links(page):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    listed = {link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert {page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")} <= listed


@pytest.mark.parametrize(
    "block", ["console\n$ echo one two\none...three", "python\nassert 0", "python\ndef test_it(): assert 0"]
)
def test_a_wrong_example_is_caught(block, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"```{block}\n```\n")
    assert len(example_faults(page, tmp_path)) == 1
