"""The laws of vectors and matrices. Each says what an operator does inside an inner product.

The vectors are a real Hilbert space, of any dimension, and the matrices its bounded linear maps. An inverse,
a sum or a mean that has no value stands for 0.
"""

from pacproof.kernel.laws.table import Table, when
from pacproof.logic import build as b
from pacproof.logic.build import IDENTITY, ZERO_VECTOR, act, inner, norm
from pacproof.logic.signature import A
from pacproof.logic.term import all_of, eq, forall, implies, var
from pacproof.logic.types import dist, function, set_of

TABLE = Table()
law = TABLE.law

c, x, S, D = var("c"), var("x", A), var("S", set_of(A)), var("D", dist(A))
u, v, w, y, z = (var(name, "vector") for name in "uvwyz")
M, N = var("M", "matrix"), var("N", "matrix")
f, F = var("f", function(A, "vector")), var("F", function(A, "matrix"))
is_inverse = all_of(eq(b.matrix_product(M, N), IDENTITY), eq(b.matrix_product(N, M), IDENTITY))

# fmt: off
law("inner_symmetric", "an inner product is symmetric", [u, v], eq(inner(u, v), inner(v, u)))
law("inner_zero", "the inner product with the zero vector", [w], eq(inner(ZERO_VECTOR, w), 0))
law("inner_add", "an inner product is additive", [u, v, w],
    eq(inner(b.vector_add(u, v), w), inner(u, w) + inner(v, w)))
law("inner_scale", "a factor comes out of an inner product", [c, u, w],
    eq(inner(b.scale(c, u), w), c * inner(u, w)))
law("inner_sum", "an inner product with a finite sum", [f, S, w],
    when([b.finite(S)], eq(inner(b.vector_sum(f(x), x, S), w), b.sum_over(inner(f(x), w), x, S))))
law("inner_mean", "an inner product with a mean", [f, D, w],
    when([b.integrable(norm(f(x)), x, D)], b.integrable(inner(f(x), w), x, D),
         eq(inner(b.vector_mean(f(x), x, D), w), b.expectation(inner(f(x), w), x, D))))
law("norm_means", "a length is the root of an inner product", [u],
    all_of(norm(u) >= 0, eq(norm(u) ** 2, inner(u, u))))
law("same_vector", "vectors with the same inner products are equal", [u, v],
    implies(forall(w, eq(inner(u, w), inner(v, w))), eq(u, v)))

law("act_transpose", "a transpose acts on the other side", [M, u, w],
    eq(inner(act(b.transpose(M), u), w), inner(u, act(M, w))))
law("act_identity", "the identity changes nothing", [u], eq(act(IDENTITY, u), u))
law("act_add", "a sum of matrices", [M, N, u],
    eq(act(b.matrix_add(M, N), u), b.vector_add(act(M, u), act(N, u))))
law("act_scale", "a multiple of a matrix", [c, M, u], eq(act(b.matrix_scale(c, M), u), b.scale(c, act(M, u))))
law("act_product", "a product of matrices", [M, N, u], eq(act(b.matrix_product(M, N), u), act(M, act(N, u))))
law("act_outer", "an outer product", [y, z, u], eq(act(b.outer(y, z), u), b.scale(inner(z, u), y)))
law("act_sum", "a finite sum of matrices", [F, S, u],
    eq(act(b.matrix_sum(F(x), x, S), u), b.vector_sum(act(F(x), u), x, S)))
law("same_matrix", "matrices that act alike are equal", [M, N],
    implies(forall(u, eq(act(M, u), act(N, u))), eq(M, N)))
law("inverse_undoes", "an inverse undoes its matrix", [M],
    when([b.invertible(M)], eq(b.matrix_product(M, b.inverse(M)), IDENTITY),
         eq(b.matrix_product(b.inverse(M), M), IDENTITY)))
law("inverse_unique", "what undoes a matrix on both sides is its inverse", [M, N],
    when([is_inverse], b.invertible(M), eq(b.inverse(M), N)))
# fmt: on
