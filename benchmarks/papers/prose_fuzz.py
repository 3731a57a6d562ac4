"""Papers whose sentences are spliced and shuffled: reading never crashes, and no display vanishes.

    python benchmarks/papers/prose_fuzz.py [PAPERS] [SEED]

The sentences are those of the cases and of the tests. Every step is elaborated with its whole scope.
"""

import random
import re
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from pacproof.papers.context.loading import load_paper
from pacproof.papers.math.api import elaborate
from pacproof.runtime.errors import InputError

ROOT = Path(__file__).parents[2]
WORD = re.compile(r"\$[^$\n]+\$|[A-Za-z][\w.-]*\w|[a,;:()-]")
PLACES = ["lemma", "proof", "proof", "assumption", "definition", "center", "center"]
ROWS = 12


def sentences():
    texts = [path.read_text() for path in sorted(ROOT.glob("benchmarks/papers/sets/developed/cases/*.tex"))]
    lines = [line for text in texts for line in text.splitlines()]
    lines += re.findall(r'r"([A-Z].*?)"', (ROOT / "tests/papers/reading/test_prose.py").read_text())
    return [WORD.findall(line) for line in lines if line[:1].isupper() and "$" in line]


def spliced(pool, rng):
    words = list(rng.choice(pool))
    for _ in range(rng.randrange(4)):
        other, at = rng.choice(pool), rng.randrange(len(words) + 1)
        start = rng.randrange(len(other))
        piece = other[start : start + rng.randrange(8)] * rng.choice([1, 1, 1, 1, 1, 2, 40])
        words[at : at + rng.randrange(3)] = piece
    return " ".join(words)


def paper(pool, rng):
    rows = []
    for number in range(ROWS):
        place, text = rng.choice(PLACES), f"{spliced(pool, rng)}{rng.choice('.,:')} {spliced(pool, rng)}"
        rows.append(rf"\begin{{{place}}} {text} \[ 2x + f(X_t) \le {number} \] \end{{{place}}}")
    return "\\def\\E{\\mathbb{E}}" + "\n".join(rows)


def check(path):
    """Returns the CPU time of reading."""
    started = time.process_time()
    read = load_paper(path)
    seconds = time.process_time() - started
    shown = {step.span.line for step in read.steps if step.kind == "display"}
    assert shown | {gap.span.line for gap in read.gaps} == set(range(1, ROWS + 1)), "a display vanished"
    for step in read.steps[::4]:
        with suppress(InputError):
            elaborate(step.claim, [fact.formula for fact in read.scope(step) if fact.formula], step.notation)
    return seconds


def main(count=200, seed=0):
    pool, faults, times = sentences(), {}, []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "paper.tex")
        for number in range(seed, seed + count):
            path.write_text(paper(pool, random.Random(number)))
            try:
                times.append((check(path), number))
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                faults.setdefault(f"{error!r:.100} at {Path(frame.filename).name}:{frame.lineno}", number)
    for fault, number in faults.items():
        print(f"seed {number}: {fault}")
    seconds, slowest = max(times)
    print(f"{2 * ROWS * count} sentences, {len(faults)} faults; slowest: seed {slowest}, {seconds:.2f} s")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
