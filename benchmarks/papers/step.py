"""How the steps on some lines of a paper were read, and what was asked of the prover.

    python benchmarks/papers/step.py FILE LINE... [--givens] [--scope] [--replace OLD NEW]

Each step is judged alone, with no cache, and as if every earlier step were right.
"""

import argparse
import time
from pathlib import Path
from unittest import mock

from pacproof.papers.context.loading import load_papers
from pacproof.papers.judging.questions import Questions
from pacproof.papers.judging.searches import Searches
from pacproof.papers.judging.verdicts import Judge
from pacproof.results import Options
from pacproof.runtime.errors import InputError


class Traced(Searches):
    """Prints each question with its answer. A formula is written out once, and after that has a number."""

    def __init__(self, options, *, is_thrifty, shows_givens):
        super().__init__("step", options, {}, is_thrifty=is_thrifty)
        self.numbers, self.shows_givens, self.asked = {}, shows_givens, set()

    def number(self, formula, *, is_shown=True):
        if formula not in self.numbers:
            self.numbers[formula] = len(self.numbers) + 1
            if is_shown:
                print(f"      [{self.numbers[formula]}] {formula}")
        return str(self.numbers[formula])

    def traced(self, question, givens, goal, search):
        started, answer = time.process_time(), search()
        seconds = time.process_time() - started
        if (question, givens, goal) not in self.asked:
            self.asked.add((question, givens, goal))
            listed = " ".join(self.number(given) for given in givens) if self.shows_givens else len(givens)
            about = "" if goal is None else f" [{self.number(goal)}]"
            print(f"  {seconds:5.2f}s {question}{about} from ({listed}): {'yes' if answer else 'no'}")
        return answer

    def prove(self, givens, goal, work, lemmas=()):
        search = super().prove
        return self.traced(
            f"prove (work {work})", givens, goal.formula, lambda: search(givens, goal, work, lemmas)
        )

    def refute(self, givens, claim, work):
        search = super().refute
        return self.traced("refute", givens, claim, lambda: search(givens, claim, work))

    def seems_false(self, givens, formula):
        search = super().seems_false
        return self.traced("seems false", givens, formula, lambda: search(givens, formula))

    def has_model(self, givens):
        search = super().has_model
        return self.traced("has a model", givens, None, lambda: search(givens))


def words(fact):
    return f"line {fact.span.line} {fact.role}: {' '.join(fact.source.split())[:110]}"


def show(question, options):
    step = question.step
    print(f"\n== {step.span}: {' '.join(step.source.split())}")
    searches = Traced(
        Options(options.timeout), is_thrifty=question.extent.has_many_steps, shows_givens=options.givens
    )
    started = time.process_time()
    try:
        judge = Judge(question, searches)
    except InputError as error:
        print(f"unreadable: {error.message}")
        return
    reading = judge.general[0].reading
    for k, (fact, formula) in enumerate(zip(question.facts, reading.assumptions, strict=False)):
        marks = " (cited)" * (k in question.cited) + " (in part)" * (k in reading.partial)
        print(f"{words(fact)}{marks}\n      {'NOT ELABORATED' if formula is None else formula}")
    for formula in reading.background:
        print(f"implied: {formula}")
    for name, facts in (("further", question.further), ("unread", question.unread)):
        for fact in facts if options.scope else facts[: 6 * (name == "unread")]:
            print(f"{name}, on {' '.join(sorted(fact.letters))}: {words(fact)}")
    for name, settings in (("general", judge.general), ("special", judge.special)):
        for setting in settings[:4] if name == "general" or settings != judge.general else ():
            print(f"{name} reading {setting.reading.choices}: {setting.claim}")
    print("variables:", ", ".join(sorted(f"{name}: {sort}" for name, sort in reading.claim.free)))
    print(f"opaque: {sorted(reading.opaque)}; {len(judge.special)} special readings")
    print(f"  {time.process_time() - started:5.2f}s reading")
    found = judge.judgement()
    details = found.details
    print(f"=> {found.verdict.value} in {time.process_time() - started:.2f} CPU s")
    extras = (*details.conditions, details.repair, details.needs, found.witness, *found.notes)
    for line in (*filter(None, extras), *(f"doubt: {words(question.all_facts[k])}" for k in found.doubted)):
        print(f"   {line}")


def read(path, lines, replacement):
    """The papers of that file, with the replacement made in memory."""

    def edited(file):
        rows = file.read_bytes().split(b"\n")
        for line in lines if replacement and file.resolve() == path else ():
            rows[line - 1] = rows[line - 1].replace(*(text.encode() for text in replacement))
        return b"\n".join(rows)

    with mock.patch("pacproof.papers.tex.sources.read_bytes", edited):
        return load_papers([path], [path])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("lines", type=int, nargs="+")
    parser.add_argument("--givens", action="store_true", help="list the givens of each search")
    parser.add_argument("--scope", action="store_true", help="list the facts that no proof was offered")
    parser.add_argument("--replace", nargs=2, metavar=("OLD", "NEW"), help="plant a slip on these lines")
    parser.add_argument("--timeout", type=float, default=120)
    options = parser.parse_args()
    path = options.file.resolve()
    for paper in read(path, options.lines, options.replace):
        questions = Questions(paper)
        for item in (*paper.gaps, *paper.steps):
            if item.span.line in options.lines and Path(item.span.file).resolve() == path:
                print(item) if item in paper.gaps else show(questions.about(item), options)


if __name__ == "__main__":
    main()
