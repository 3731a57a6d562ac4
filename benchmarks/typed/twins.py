"""Files of true steps, each with a false twin: `name ; givens ; claim ; twin`."""

import re
import statistics
import time
from pathlib import Path

from pacproof.language.formulas import parse_claim
from pacproof.language.tasks import Stage, Task
from pacproof.prover.decide import Decider


class Twins:
    def __init__(self, file, type_variables, types, *, shorthands=None, as_in_a_paper=False):
        lines = (Path(__file__).parents[1] / "claims" / file).read_text().splitlines()
        rows = ([field.strip() for field in line.split(";")] for line in lines if not line.startswith("#"))
        self.rows = {name: rest for name, *rest in rows}
        self._declared = [f"{type_variables} : type"]
        self._types = {name: sort for names, sort in types.items() for name in names.split()}
        self._shorthands, self._as_in_a_paper = shorthands or {}, as_in_a_paper

    def decider(self, name, *, false=False):
        return Decider(self.task(name, false=false), 120)

    def task(self, name, *, false=False):
        givens, claim, twin = self.rows[name]
        if false and "=>" in twin:
            old, new = map(str.strip, twin.split("=>"))
            assert old in claim
            twin = claim.replace(old, f" {new} ", 1)
        assumed = [self._shorthands.get(given, given) for given in givens.split(" & ") if given]
        said = twin if false else claim
        used = set(re.findall(r"\w+", " ".join([*assumed, said])))
        fixed = [*self._declared, *(f"{name} : {sort}" for name, sort in self._types.items() if name in used)]
        problem = parse_claim(said, assumed, fixed=fixed).problem
        return Task(problem.givens, (Stage(problem.claim),), problem.claim, "full", self._as_in_a_paper, True)

    def is_proved(self, name):
        return self.decider(name).prove(3.0) is not None

    def is_refuted(self, name):
        failure = self.decider(name, false=True).refute(1.0)
        return failure is not None and not failure.undefined

    def measure(self):
        for what, succeeds in (("proved", self.is_proved), ("refuted", self.is_refuted)):
            seconds, missed = [], []
            for name in self.rows:
                started = time.process_time()
                missed += [] if succeeds(name) else [name]
                seconds.append(time.process_time() - started)
            times = f"median {statistics.median(seconds):.2f} CPU s, longest {max(seconds):.2f}"
            print(f"{len(self.rows) - len(missed)} of {len(self.rows)} {what}; {times}; missed: {missed}")
