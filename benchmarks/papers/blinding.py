"""How often a true step gets an alarm when a sentence that it needs is not understood.

    python benchmarks/papers/blinding.py FOLDER [--every N]

Each labelled true step is judged, and then judged again with each assumption that its proof used taken for
unread words. The step is still true, so every alarm is false.
"""

import argparse
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

from pacproof.papers.context.loading import load_papers
from pacproof.papers.judging.memory import judged
from pacproof.papers.judging.questions import Questions
from pacproof.results import Options


def true_steps(folder):
    for case in json.loads((folder / "cases.json").read_text()):
        path = folder / "cases" / case["file"]
        for paper in load_papers([path], [path]):
            questions, slip = Questions(paper), case["slip_line"]
            slips = {step.id for step in paper.steps if step.span.line == slip}
            for step in (step for step in paper.steps if step.span.line in case["claim_lines"]):
                yield questions, step, lambda fact, slips=slips: not slips.isdisjoint(fact.steps)


def blinded(questions, step, is_barred, fact):
    """The question, with that fact unread."""
    asked = questions.about(step, lambda other: other is fact or is_barred(other))
    return replace(asked, unread=(*asked.unread, replace(fact, role="unread", formula=None)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every so-manyth step")
    parser.add_argument("--timeout", type=float, default=5)
    arguments = parser.parse_args()
    options, counts = Options(arguments.timeout, cache=None), Counter()
    for questions, step, is_barred in list(true_steps(arguments.folder))[:: arguments.every]:
        asked = questions.about(step, is_barred)
        used = [asked.facts[k] for k in judged(asked, options).used]
        for fact in (fact for fact in used if fact.role in ("hypothesis", "definition")):
            found = judged(blinded(questions, step, is_barred, fact), options)
            counts[found.verdict.value] += 1
            if found.verdict.is_wrong:
                print(
                    f"{step.span}, without line {fact.span.line}: {step.source}\n    {found.details.repair}"
                )
    print(json.dumps(counts))


if __name__ == "__main__":
    main()
