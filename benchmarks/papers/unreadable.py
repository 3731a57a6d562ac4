"""The steps of some papers that cannot be read, by cause. Nothing is proved.

    python benchmarks/papers/unreadable.py FOLDER... [--without PATTERN]

A step is unreadable if the grammar refuses it, or if it cannot be made a term.
"""

import argparse
import re
import time
from collections import Counter
from pathlib import Path
from unittest import mock

from pacproof.papers.context.loading import load_papers
from pacproof.papers.math.api import elaborate
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import read_bytes


def causes(paper):
    """One for each step; that of a step which is read is empty."""
    yield from (gap.cause for gap in paper.gaps if gap.kind == "unreadable")
    for step in paper.steps:
        try:
            elaborate(step.claim, (), step.notation, step.settings)
        except InputError as error:
            yield error.message
        else:
            yield ""


def summary(found):
    unread = found.total() - found[""]
    return f"{unread} of {found.total()} steps are unreadable ({unread / max(1, found.total()):.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--without", default="^$", help="files whose paths match this count as empty")
    options, total = parser.parse_args(), Counter()

    def content(path):
        return b"" if re.search(options.without, str(path.resolve())) else read_bytes(path)

    for folder in options.folders:
        files = sorted(path for path in folder.rglob("*") if path.suffix in (".tex", ".md"))
        files = [path for path in files if not re.search(options.without, str(path.resolve()))]
        started = time.process_time()
        with mock.patch("pacproof.papers.tex.sources.read_bytes", content):
            papers = load_papers(files, [])
        seconds = time.process_time() - started
        found = Counter(cause for paper in papers for cause in causes(paper))
        print(f"{folder.name}: {summary(found)}; read in {seconds:.1f} CPU s", flush=True)
        total += found
    print(summary(total))
    for cause, count in total.most_common():
        if cause:
            print(f"{count:5} {cause}")


if __name__ == "__main__":
    main()
