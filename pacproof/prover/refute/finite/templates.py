"""Simple formulas for a function that has to meet a condition at every real number or vector."""

from collections.abc import Callable, Sequence

from pacproof.logic import build as b
from pacproof.logic.term import ZERO, Sort, Term, absolute, add, apply, num

Fresh = Callable[[Sort], Term]


def template(
    style: str, parameters: Sequence[Term], result: Sort, own: Fresh, shared: Fresh, axis: Term
) -> Term:
    """A term in the parameters. `own` makes a new coefficient, and `shared` one that all functions have.

    That makes the vector-valued ones the gradients of the real-valued ones, as smoothness and convexity need.
    """
    inputs = [b.act(x, axis) if x.sort == "matrix" else x for x in parameters]
    x, is_vector = inputs[0], inputs[0].sort == "vector"
    if style == "step":
        return b.if_((b.inner(x, axis) if is_vector else x) <= own("real"), own(result), own(result))
    if style == "constant" or result not in ("real", "int", "vector"):
        return own(result)
    if result == "int":
        return own("int") + own("int") * x if x.sort == "int" else own("int")
    if style == "free":
        pieces = [_quadratic(y, result, own("real"), own) for y in inputs]
        return add(own("real"), *pieces) if result == "real" else pieces[0]
    if len(inputs) > 1 and inputs[1].sort == x.sort and style in ("norm", "identity"):
        x = b.vector_add(x, b.scale(-1, inputs[1])) if is_vector else x - inputs[1]
    if result == "real" and style == "norm":
        return own("real") * (b.norm(x) if is_vector else absolute(x))
    if style in ("norm", "identity") and is_vector == (result == "vector"):
        return x
    if style == "identity" and is_vector:
        return own("real") * b.inner(x, x)
    shape = _quadratic(x, result, ZERO if style == "linear" else shared("real"), shared)
    return own("real") + shape if result == "real" else shape


def _quadratic(x: Term, result: Sort, curvature: Term, coefficient: Fresh) -> Term:
    """A quadratic in x, or for a vector its gradient."""
    slope = coefficient("vector")
    if result == "vector":
        return b.vector_add(b.scale(curvature, x), slope) if x.sort == "vector" else b.scale(x, slope)
    if x.sort == "vector":
        return curvature / 2 * b.inner(x, x) + b.inner(slope, x)
    return curvature / 2 * x**2 + slope.args[0] * x


def first_axis(dimension: int) -> Term:
    return apply("coordinates", *(num(int(k == 0)) for k in range(dimension)))
