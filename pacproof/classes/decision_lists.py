"""Decision lists whose rules each test one literal."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product

import numpy as np
import z3
from hypothesis import strategies as st

from pacproof.classes.base import Layout, generators
from pacproof.classes.boolean import BooleanFunctions, OnCube, negation_rates, random_term
from pacproof.classes.exact.cube import BooleanEncoding, satisfies, switches, where_true
from pacproof.classes.exact.encoding import (
    Concept,
    Encoding,
    Point,
    require_few_enough,
)
from pacproof.classes.exact.solving import Expr
from pacproof.learners import Array
from pacproof.runtime.budget import Budget


class Rules(OnCube):
    rules: list[list[int]]  # each a literal and its answer
    default: int


class DecisionLists(BooleanFunctions[Rules]):
    name = "decision-lists"

    def __init__(self, dimensions: Sequence[int] = range(1, 7)) -> None:
        super().__init__(dimensions)

    def targets(self) -> st.SearchStrategy[Rules]:
        def rules(n: int, negated: float, rng: np.random.Generator) -> Rules:
            literals = rng.permutation(
                random_term(n, min(n, int(rng.integers(2 * n))), negated, rng)
            ).tolist()
            *answers, default = rng.integers(2, size=len(literals) + 1).tolist()
            return {"n": n, "rules": list(map(list, zip(literals, answers, strict=True))), "default": default}

        return st.builds(rules, self._widths(), negation_rates, generators)

    def _covers(self, target: Rules, X: Array) -> Array:
        labels = np.full(len(X), target["default"])
        for literal, answer in reversed(target["rules"]):
            labels[X[:, abs(literal) - 1] == (literal > 0)] = answer
        return labels

    def describe(self, target: Rules) -> str:
        rules = "".join(
            f"if {'not ' * (i < 0)}x{abs(i)} then {answer} else " for i, answer in target["rules"]
        )
        return f"{rules}{target['default']}, with n = {target['n']}"

    def size(self, target: Rules) -> int:
        return max(1, len(target["rules"]))

    def vc_dimension(self, n: int) -> int:
        """A bound: each list is a halfspace."""
        return n + 1

    def simpler(self, target: Rules, points: Array) -> Iterator[Layout]:
        rules = target["rules"]
        return (({**target, "rules": rules[:i] + rules[i + 1 :]}, points) for i in range(len(rules)))

    def encoding(self, n: int) -> Encoding:
        return DecisionListsEncoding(n)


class DecisionListsEncoding(BooleanEncoding):
    """Lists of rules "if this literal holds, answer this", and a default.

    No variable need be tested twice, so n rules are enough. A rule here tests any of several literals,
    which is the same as several rules in a row.
    """

    @property
    def title(self) -> str:
        return f"decision lists over {{0, 1}}^{self.dimension}"

    def concept(self, tag: str) -> Concept:
        names = (f"{rule}:{part}" for rule in range(self.dimension) for part in (*self.literals, "answer"))
        return switches(tag, (*names, "default"))

    def contains(self, concept: Concept, point: Sequence[Expr]) -> Expr:
        answer, holds = concept["default"], {name: satisfies(x, point) for name, x in self.literals.items()}
        for rule in reversed(range(self.dimension)):
            fires = z3.Or([z3.And(concept[f"{rule}:{name}"], holds[name]) for name in holds])
            answer = z3.If(fires, concept[f"{rule}:answer"], answer)
        return answer

    def describe(self, values: Mapping[str, Fraction]) -> str:
        answers: dict[str, Fraction] = {}
        for rule, name in product(range(self.dimension), self.literals):
            if values[f"{rule}:{name}"]:
                answers.setdefault(name, values[f"{rule}:answer"])
        return "".join(f"if {x} then {y} else " for x, y in answers.items()) + str(values["default"])

    def labelings(self, points: Sequence[Point], budget: Budget) -> set[int]:
        tests = [where_true(literal, points) for literal in self.literals.values()]
        found = {0, (1 << len(points)) - 1}
        for _ in range(self.dimension):  # put one more rule in front
            found |= {new for rest in found for test in tests for new in (rest | test, rest & ~test)}
            require_few_enough(len(found))
        return found
