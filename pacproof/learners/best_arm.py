"""Pull every arm equally often, and choose the best average."""

import math
from typing import Protocol

from pacproof.learners import Array
from pacproof.learners.formulas import formula


class Arms(Protocol):
    count: int

    def pull(self, arm: int, count: int, /) -> Array: ...


def choose(arms: Arms, eps: float, delta: float) -> int:
    pulls = math.ceil(formula("pulls_of_each_arm", arms.count, eps, delta))
    return max(range(arms.count), key=lambda arm: float(arms.pull(arm, pulls).sum(dtype=float)))
