"""The lengths of the bundled proofs, in lines that are not blank: `python benchmarks/lengths.py [NAME...]`.

A result's lines include its title and statement, and leave out its `try` lines.
"""

import re
import sys
from pathlib import Path

from pacproof.bounds import catalog
from pacproof.checking.runner import with_dependencies
from pacproof.language.document import Definition

RESULTS = [
    "lemma_3",
    "few_traces",
    "sauer",
    "hoeffding_moment",
    "hoeffding",
    "mcdiarmid",
    "finite_realizable",
    "rademacher_bound",
    "perceptron",
    "no_quick_learner",
    "vc_agnostic",
    "vc_realizable",
]


def lines(item):
    last = item.trials[0].span.line - 1 if getattr(item, "trials", ()) else item.span.end_line
    text = Path(item.span.file).read_text(encoding="utf-8").splitlines()[item.span.line - 1 : last]
    return [line for line in text if line.strip()]


def definitions(statements):
    """Those that the statements name, and those that these name in turn."""
    scopes = {document.path: document.scope for document in catalog.documents()}
    found, waiting = set(), list(statements)
    for item in waiting:
        for name in re.findall(r"\w+(?=\()", re.sub(r'"[^"]*"', "", "\n".join(lines(item)))):
            meaning = scopes[item.span.file].get(name)
            if isinstance(meaning, Definition) and meaning not in found:
                found.add(meaning)
                waiting.append(meaning)
    return found


def main(names):
    print(f"{'':<20}{'own':>5}{'with its lemmas':>17}{'and definitions':>17}")
    for name in names:
        result = catalog.result_named(name)
        needed = with_dependencies([result])
        proofs, defined = (sum(len(lines(item)) for item in part) for part in (needed, definitions(needed)))
        print(f"{name:<20}{len(lines(result)):>5}{proofs:>17}{proofs + defined:>17}")


if __name__ == "__main__":
    main(sys.argv[1:] or RESULTS)
