"""Verdicts on claims with binders, judged by `reference.py`."""

import random
import traceback
from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction

from generators import damaged_lines

from pacproof.evidence.format import digest
from pacproof.kernel.certificate import Rejected
from pacproof.kernel.confirmation import ModelChecker
from pacproof.kernel.definedness import defined, obligation
from pacproof.kernel.laws import LAWS
from pacproof.logic.models.definitions import definitions_in
from pacproof.logic.term import FALSE, all_of, implies, negation
from pacproof.logic.traversal import variables
from pacproof.logic.types import IllTyped, type_variables
from pacproof.logic.values import Undefined
from pacproof.prover.outcomes import Failure, Impasse
from pacproof.prover.refute.finite.search import ModelSearch
from typed import geometry, probability
from typed.generators import GIVENS, Generator
from typed.laws import typed_laws
from typed.notation import decider
from typed.random_models import RandomModel
from typed.reference import CannotTell, World
from typed.terms import Terms

MODELS_A_PROOF, MODELS_AN_INFERENCE = 40, 3
_STEPS, _SOLVER_SECONDS = 5000, 5


def _has_a_binder(sequent):
    return sequent.formula.nesting > 0 and sequent.formula.size < 200


def in_reference(model, formulas):
    """The product's model, as a world and a scope of the reference's own."""
    world = World(Counter(x.sort for x in model.elements), model.dimension)
    scope = {x: Fraction([y for y in model.elements if y.sort == x.sort].index(x)) for x in model.elements}
    scope |= {x: world.value(term, scope) for x, term in model.values}
    if model.roots or any(d.parameters for _, clause in model.definitions for d in definitions_in(clause)):
        raise CannotTell
    for x in variables(*formulas):
        world.sizes |= {sort: 1 for sort in type_variables(x.sort) if sort not in world.sizes}
        scope.setdefault(x, world.default(x.sort))
    for x, clause in model.definitions * len(model.definitions):
        scope[x] = world.value(clause.args[clause.args[0] is x], scope)
    return world, scope


class TypedRun:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.generator = Generator(self.rng)
        self.counts = defaultdict(Counter)
        self.wrong, self.faults = [], []
        self.certificates = {}

    def generated_claims(self, count, work):
        for _ in range(count):
            problem = self.generator.problem()
            self.counts["generated claims with binders"][self.verdict(problem, work)] += 1

    def true_steps(self, count):
        """Their proofs are longer than those of generated claims, and use more of the laws."""
        for steps in self.rng.choices([geometry.STEPS, probability.STEPS], k=count):
            if proof := steps.decider(self.rng.choice(list(steps.rows))).prove(0.5):
                self.certificates[proof.theorem.problem] = proof.certificate

    def verdict(self, problem, work):
        try:
            outcome = decider(problem, work).decide().outcome
        except Exception as error:  # as a worker would report it
            self.faults.append((problem, "".join(traceback.format_exception(error, limit=-2))))
            return "unknown"
        if isinstance(outcome, Impasse):
            self.faults += [(problem, note) for note in outcome.notes if "kernel rejected" in note]
            return "unknown"
        if isinstance(outcome, Failure):
            return self.judge_model(problem, outcome.model, bool(outcome.undefined))
        self.certificates[problem] = outcome.certificate
        is_vacuous = outcome.theorem.problem.claim is FALSE
        self.judge_proof(negation(all_of(*problem.givens)) if is_vacuous else obligation(problem))
        return "vacuous" if is_vacuous else "proved"

    def judge_proof(self, formula):
        for number in range(MODELS_A_PROOF):
            with suppress(CannotTell):
                model = RandomModel(self.rng, [formula], is_infinite=number % 8 == 7)
                if not model.holds(formula):
                    self.wrong.append(f"{formula} is proved, but false in a model with {model.world.sizes}")
                    return

    def judge_model(self, problem, model, is_undefined):
        conditions = all_of(*problem.givens, *defined(problem.claim), negation(problem.claim))
        wanted = negation(obligation(problem)) if is_undefined else conditions
        try:
            world, scope = in_reference(model, [wanted])
            if not world.value(wanted, scope):
                self.wrong.append(f"{problem} does not fail in {model}")
        except CannotTell:
            return "failing beyond the reference's reach"
        return "undefined" if is_undefined else "refuted"

    def inferences(self, count):
        """Lines of those proofs, changed at random. One that the kernel accepts must give a true sequent."""
        counts = self.counts["damaged lines of proofs with binders"]
        proofs = self.certificates.values()
        for derivation, line in damaged_lines(self.rng, proofs, count, _has_a_binder, _SOLVER_SECONDS):
            try:
                sequent = derivation.conclusion(line)
            except Rejected:
                counts["rejected"] += 1
                continue
            formula = implies(all_of(*sorted(sequent.assumptions, key=str)), sequent.formula)
            counts[self.judge_formula(formula, MODELS_AN_INFERENCE, f"{line.rule} {line.name}")] += 1

    def law_instances(self, count):
        """The laws at generated terms, whose free variables a careless substitution would capture."""
        counts, laws = self.counts["laws at generated terms"], [LAWS[name] for name in typed_laws()]
        while counts.total() < count:
            law = self.rng.choice([law for law in laws if not law.is_schema])
            with suppress(Rejected, IllTyped):
                formula = law.instance(*map(self.generator.like, law.variables))
                counts[self.judge_formula(formula, 1, law.words)] += 1

    def judge_formula(self, formula, models, source):
        outcome = "accepted, beyond the reference's reach"
        for _ in range(models):
            with suppress(CannotTell):
                model = RandomModel(self.rng, [formula])
                model.world.steps = _STEPS
                if not model.holds(formula):
                    self.wrong.append(f"{source} gave {formula}, which is false with {model.scope}")
                    return "accepted and false"
                outcome = "accepted and judged"
        return outcome

    def evaluations(self, models, each):
        """What the kernel says of formulas in arbitrary models, which costs far less than a verdict."""
        counts = self.counts["formulas evaluated in a finite model"]
        for _ in range(models):
            claims = [self.generator.problem().claim for _ in range(each)] + self.rng.sample(GIVENS, 2)
            search = ModelSearch([], claims, self.rng.randrange(10**6))
            search.attempts = self.rng.randrange(36)
            if (model := search.attempt(is_generic=True)) is None:
                continue
            try:
                judge, (world, scope) = ModelChecker(model), in_reference(model, claims)
            except CannotTell:
                counts["beyond the reference's reach"] += len(claims)
                continue
            for claim in claims:
                counts[self.judge_truth(judge, claim, world, scope, model)] += 1

    def arbitrary_formulas(self, models, each):
        """As `evaluations`, for formulas of any shape. No two are the same."""
        counts, terms, seen = self.counts["arbitrary formulas in a finite model"], Terms(self.rng), set()
        for number in range(1, models + 1):
            judge, model = terms.model()
            world, scope = in_reference(model, [])
            while len(seen) < number * each:
                formula = terms.term("bool", self.rng.choice([2, 3, 3, 4]))
                if (key := digest(formula)) not in seen:
                    seen.add(key)
                    counts[self.judge_truth(judge, formula, world, scope, model)] += 1

    def judge_truth(self, judge, claim, world, scope, model):
        try:
            truth = judge.truth(claim)
            wanted = all_of(*defined(claim), claim if truth else negation(claim))
        except Undefined:
            truth, wanted = "undefined", negation(all_of(*defined(claim)))
        world.steps = 100_000
        try:
            if truth is not None and not world.value(wanted, scope):
                self.wrong.append(f"{claim} is said to be {truth} in {model}")
        except CannotTell:
            return "beyond the reference's reach"
        return {True: "true", False: "false", None: "undecided"}.get(truth, truth)
