"""Looks for a wrong verdict or inference, judged by independent evaluators. Exits with 1 if it finds one.

Usage: python benchmarks/soundness.py {numbers,binders} [--scale 1] [--seed 0]
"""

import argparse
import json
import random
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from functools import partial
from pathlib import Path

from generators import (
    PLAIN_VALUES,
    SOLVER_SECONDS,
    carried_over,
    damaged_lines,
    nearby_problem,
    random_problem,
)
from reference import CannotTell, NoValue, Reference, verdict_at, verdict_at_witness
from typed.soundness import TypedRun

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.replay import replay
from pacproof.language.jsonl import load_jsonl
from pacproof.language.tasks import Stage, Task
from pacproof.logic.term import FALSE
from pacproof.logic.traversal import variables
from pacproof.prover.decide import Decider
from pacproof.prover.outcomes import Failure, Impasse
from pacproof.runtime.workers import Lost, run_limited

CLAIMS = Path(__file__).parent / "claims" / "claims.jsonl"
BACKSTOP_SECONDS = 120  # searches end by counted work, so that load changes no verdict
POINTS_A_PROOF, POINTS_AN_INFERENCE = 150, 10


def true_claims():
    labels = [json.loads(line)["expect"] for line in CLAIMS.read_text().splitlines()]
    pairs = zip(load_jsonl(CLAIMS).statements, labels, strict=True)
    return [statement.problem for statement, label in pairs if label == "proved"]


def decided(problem, work):
    """The verdict, and with it the notes, the witness or the certificate."""
    outcome = (
        Decider(Task(problem.givens, (Stage(problem.claim),), problem.claim), BACKSTOP_SECONDS, work=work)
        .decide()
        .outcome
    )
    if isinstance(outcome, Impasse):
        return "unknown", outcome.notes
    if isinstance(outcome, Failure):
        return "undefined" if outcome.undefined else "refuted", outcome.witness
    return "vacuous" if outcome.theorem.problem.claim is FALSE else "proved", outcome.certificate


def random_point(rng, names):
    """Plain values, which hit boundaries and holes, mixed with ones from 1e-12 to 1e12."""
    point = {}
    for x in names:
        wide = Fraction(rng.randint(1, 999), 100) * Fraction(10) ** rng.choice(
            [-12, -6, -3, -1, -1, 0, 1, 2, 4, 12]
        )
        wide = rng.choice([wide, wide, wide, -wide, 1 - wide])
        wide = Fraction(round(wide)) if x.sort == "int" else wide
        point[x] = rng.choice(PLAIN_VALUES[x.sort]) if rng.random() < 0.6 else wide
    return point


class Run:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.counts = defaultdict(Counter)
        self.wrong, self.faults = [], []  # a fault is a crash, or a proof that the kernel rejected
        self.certificates = {}

    def claims(self, kind, problems, work):
        """Each problem's verdict, after judging it."""
        tasks = [partial(decided, problem, work) for problem in problems]
        verdicts = []
        for problem, outcome in zip(problems, run_limited(tasks, BACKSTOP_SECONDS + 5, 1), strict=True):
            verdict, detail = ("unknown", [outcome.cause]) if isinstance(outcome, Lost) else outcome
            if verdict == "unknown":
                self.faults += [
                    (problem, n) for n in detail if "internal error" in n or "kernel rejected" in n
                ]
            elif verdict in ("refuted", "undefined"):
                verdict = self.judge_witness(problem, verdict, detail)
            else:
                self.judge_proof(problem, verdict, detail)
            self.counts[kind][verdict] += 1
            verdicts.append(verdict)
        return verdicts

    def judge_witness(self, problem, verdict, witness):
        second = verdict_at_witness(problem, witness)
        if second not in (verdict, "unknown"):
            self.wrong.append(f"{problem} is {verdict} at {witness}, where mpmath says {second}")
        return verdict if second != "unknown" else "failing beyond mpmath's reach"

    def judge_proof(self, problem, verdict, certificate):
        allowed = ("outside", "unknown", "true") if verdict == "proved" else ("outside", "unknown")
        for _ in range(POINTS_A_PROOF):
            point = random_point(self.rng, variables(*problem.givens, problem.claim))
            if (second := verdict_at(problem, point)) not in allowed:
                self.wrong.append(f"{problem} is {verdict}, but {second} at {point}")
                return
        if verdict == "proved":
            self.certificates[problem] = certificate

    def generated_claims(self, count, work):
        self.claims("generated claims", [random_problem(self.rng) for _ in range(count)], work)

    def mutated_claims(self, originals, count, work):
        """A mutant that is false must also not be proved by its original's certificate, changed alike."""
        self.claims("true claims", originals, 3 * work)
        parents = {nearby_problem(self.rng, old): old for old in self.rng.choices(originals, k=count)}
        mutants = [problem for problem in parents if problem not in originals]
        for mutant, verdict in zip(mutants, self.claims("mutated claims", mutants, work), strict=True):
            if verdict in ("refuted", "undefined") and (old := parents[mutant]) in self.certificates:
                self.counts["forged certificates"][self.forgery(old, mutant)] += 1

    def forgery(self, old, false):
        try:
            replay(false, carried_over(self.certificates[old], old, false), {}, 10 * SOLVER_SECONDS)
        except Rejected:
            return "rejected"
        self.wrong.append(f"the kernel accepted a certificate of {false}")
        return "accepted"

    def damaged_lines(self, count):
        """A changed line may still be right. If the kernel accepts it, its sequent must be true."""
        for derivation, changed in damaged_lines(self.rng, self.certificates.values(), count):
            self.counts["damaged certificate lines"][self.judge_line(derivation, changed)] += 1

    def judge_line(self, derivation, line):
        try:
            sequent = derivation.conclusion(line)
        except Rejected:
            return "rejected"
        names = sorted(variables(sequent.formula, *sequent.assumptions), key=lambda x: (x.name, x.sort))
        outcome = "accepted, no point to judge at"
        for _ in range(POINTS_AN_INFERENCE):
            reference = Reference(random_point(self.rng, names))
            with suppress(CannotTell, NoValue):
                if all(map(reference.holds, sequent.assumptions)):
                    if not reference.holds(sequent.formula):
                        self.wrong.append(f"{line} gave {sequent}, which is false at {reference.point}")
                    outcome = "accepted and judged"
        return outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("claims", choices=["numbers", "binders"])
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    run, scale = (Run if arguments.claims == "numbers" else TypedRun)(arguments.seed), arguments.scale
    if arguments.claims == "numbers":
        run.generated_claims(round(2000 * scale), 0.5)
        run.mutated_claims(true_claims(), round(300 * scale), 1)
        run.damaged_lines(round(98_000 * scale))
    else:
        run.generated_claims(round(2000 * scale), 0.15)
        run.evaluations(round(500 * scale), 38)
        run.arbitrary_formulas(round(2000 * scale), 50)
        run.law_instances(round(20_000 * scale))
        run.true_steps(round(100 * scale))
        run.inferences(round(20_000 * scale))
    for kind, counts in run.counts.items():
        print(f"{counts.total():7} {kind}: {', '.join(f'{n} {name}' for name, n in counts.most_common())}")
    cases = sum(counts.total() for counts in run.counts.values())
    print(f"{cases:7} cases, {len(run.wrong)} wrong, {len(run.faults)} faults")
    print(*run.wrong, *(f"fault: {problem}: {note}" for problem, note in run.faults), sep="\n")
    return int(bool(run.wrong))


if __name__ == "__main__":
    sys.exit(main())
