"""Radon's argument, for halfspaces and every other class cut out by a space of functions.

Let each concept be {g >= 0} for some g = g0 + c1*g1 + ... + cr*gr. Any r + 1 points have weights, not all
zero, under which each of g1 ... gr sums to zero, as r equations in r + 1 unknowns have a solution. That much
linear algebra is taken as known. So every g has the same weighted sum as g0, and Z3 checks the rest: no
concept contains just the points of positive weight. The concepts {g > 0} are complements of such
concepts, and shatter the same sets.
"""

import z3

from pacproof.classes.exact.solving import Expr, solve
from pacproof.runtime.budget import Budget


def refutes_shattering(size: int, budget: Budget) -> bool:
    """Whether Z3 rules out that `size` points with such weights are shattered."""
    weight, height = z3.Reals("weight height")
    one_point = z3.And((height >= 0) == (weight > 0), z3.Not(_pushes_up(weight, weight * height)))
    # With that settled, each product can be a variable of its own, and the question is linear.
    weights, products, total = z3.RealVector("weight", size), z3.RealVector("product", size), z3.Real("total")
    all_points = z3.And(*map(_pushes_up, weights, products), z3.Sum(products) == total)
    flipped = [-w for w in weights]
    some_sign_serves = z3.Implies(
        z3.Or([w != 0 for w in weights]), z3.Or(_oriented(weights, total), _oriented(flipped, -total))
    )
    return (
        solve(budget, one_point, linear=False) is None
        and solve(budget, z3.Not(some_sign_serves)) is None
        and solve(budget, _oriented(weights, total), all_points) is None
    )


def _pushes_up(weight: Expr, product: Expr) -> Expr:
    return z3.And(product >= 0, z3.Implies(weight < 0, product > 0))


def _oriented(weights: list[Expr], total: Expr) -> Expr:
    """True of the weights or of their negatives, which serve as well."""
    return z3.Or(total < 0, z3.And(total == 0, z3.Or([w < 0 for w in weights])))
