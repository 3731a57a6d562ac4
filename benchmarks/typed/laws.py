"""Each law on random models, whole and with one side condition at a time taken away."""

import random
from contextlib import suppress
from dataclasses import dataclass, field

from pacproof.kernel.laws import LAWS
from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import TRUE, all_of, implies
from pacproof.logic.traversal import conjuncts, subterms
from typed.random_models import RandomModel
from typed.reference import CannotTell


def typed_laws():
    """Those that are not about numbers alone, which `tests/kernel/test_lemmas.py` judges by mpmath."""
    return [
        name
        for name, law in LAWS.items()
        if any(part.args and part.op not in SCALAR_OPERATORS for part in subterms(law.formula))
    ]


def weakenings(formula):
    """Each side condition, with what the law would say without it."""
    for part in conjuncts(formula):
        if part.op == "implies" and part.args[0] is not TRUE:
            conditions, conclusion = conjuncts(part.args[0]), part.args[1]
            for condition in conditions:
                yield condition, implies(all_of(*(c for c in conditions if c is not condition)), conclusion)
            for condition, inner in weakenings(conclusion):
                yield condition, implies(part.args[0], inner)


@dataclass
class Outcome:
    models: int = 0
    applied: int = 0  # the models that met the law's first conditions
    is_false: bool = False
    conditions: int = 0
    unneeded: list = field(default_factory=list)  # the conditions whose loss no model showed


def is_caught(wrong, count, seed=0):
    """Whether the formula is false in one of so many models."""
    rng = random.Random(seed)
    for number in range(count):
        with suppress(CannotTell):
            if not RandomModel(rng, [wrong], is_infinite=number % 2 == 1).holds(wrong):
                return True
    return False


def tried(formula, count, seed=0):
    rng, pending = random.Random(seed), list(weakenings(formula))
    outcome = Outcome(conditions=len(pending))
    for number in range(count):
        try:
            model = RandomModel(rng, [formula], is_infinite=number % 4 == 3)
            outcome.is_false |= not model.holds(formula)
            outcome.applied += formula.op != "implies" or model.holds(formula.args[0])
            outcome.models += 1
            pending = [(condition, weaker) for condition, weaker in pending if model.holds(weaker)]
        except CannotTell:
            continue
    outcome.unneeded = [condition for condition, _ in pending]
    return outcome
