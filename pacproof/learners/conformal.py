"""The threshold of split conformal prediction."""

import math

import numpy as np

from pacproof.learners import Array
from pacproof.learners.formulas import formula


def threshold(scores: Array, alpha: float) -> float:
    rank = round(formula("conformal_rank", len(scores), alpha))
    return math.inf if rank > len(scores) else float(np.partition(scores, rank - 1)[rank - 1])
