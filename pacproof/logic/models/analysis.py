"""Grounding vectors, matrices, derivatives and integrals."""

from typing import cast

from pacproof.logic.models import folding as f
from pacproof.logic.models.core import Scope
from pacproof.logic.models.objects import Matrix, Object, Set, Vector, combination, dot
from pacproof.logic.models.probability import Probability
from pacproof.logic.term import ONE, OO, ZERO, Term, apply, num
from pacproof.logic.values import OutOfReach


class Analysis(Probability):
    def _compute(self, term: Term, scope: Scope) -> Object:
        op, args, axes = term.op, term.args, range(self.dimension)

        def vector(position: int) -> Vector:
            return cast(Vector, self.meaning(args[position], scope))

        def matrix(position: int) -> Matrix:
            return cast(Matrix, self.meaning(args[position], scope))

        match op:
            case "coordinates" | "rows":
                if len(args) != self.dimension:
                    raise OutOfReach(f"{term} is not of dimension {self.dimension}")
                return tuple(self.meaning(arg, scope) for arg in args)
            case "zero_vector":
                return (ZERO,) * self.dimension
            case "identity":
                return tuple(tuple(num(int(i == j)) for j in axes) for i in axes)
            case "vector_add" | "matrix_add":
                return combination([(ONE, self.meaning(arg, scope)) for arg in args])
            case "scale" | "matrix_scale":
                return combination([(self.scalar(args[0], scope), self.meaning(args[1], scope))])
            case "vector_sum" | "matrix_sum":
                row = (ZERO,) * self.dimension
                zero: Object = row if op == "vector_sum" else (row,) * self.dimension
                summands = self.over(self.of_kind(Set, args[2], scope), self.body(term, scope), zero)
                return combination([(ONE, summand) for summand in (zero, *summands)])
            case "inner":
                return dot(vector(0), vector(1))
            case "norm":
                nonzero = [x for x in vector(0) if x is not ZERO]
                return f.fold("abs", *nonzero) if len(nonzero) == 1 else f.fold("sqrt", dot(nonzero, nonzero))
            case "outer":
                return tuple(tuple(f.times(a, b) for b in vector(1)) for a in vector(0))
            case "act":
                return tuple(dot(row, vector(1)) for row in matrix(0))
            case "transpose":
                return tuple(zip(*matrix(0), strict=True))
            case "matrix_product":
                columns = list(zip(*matrix(1), strict=True))
                return tuple(tuple(dot(row, column) for column in columns) for row in matrix(0))
            case "invertible":
                return f.compare("!=", _determinant(matrix(0)), ZERO)
            case "inverse":
                rows, size = matrix(0), _determinant(matrix(0))
                return tuple(tuple(f.over(_cofactor(rows, j, i), size) for j in axes) for i in axes)
            case "derivative" | "differentiable" | "integral" | "has_integral":
                x = self.symbol("real")
                limits = (end if end is OO else self.scalar(end, scope) for end in args[2:])
                return apply(op, self.scalar_body(term, scope)(x), x, *limits)
        return super()._compute(term, scope)


def _determinant(rows: Matrix) -> Term:
    return dot(rows[0], [_cofactor(rows, 0, j) for j in range(len(rows))]) if rows else ONE


def _cofactor(rows: Matrix, i: int, j: int) -> Term:
    minor = tuple(row[:j] + row[j + 1 :] for row in rows[:i] + rows[i + 1 :])
    return f.times(num((-1) ** (i + j)), _determinant(minor))
