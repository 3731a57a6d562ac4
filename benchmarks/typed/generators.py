"""Random claims with binders. Most are laws that need a side condition, or that only look like laws."""

from fractions import Fraction

from pacproof.logic import build as b
from pacproof.logic import term as t
from pacproof.logic.problem import Problem
from pacproof.logic.term import var
from pacproof.logic.types import kind_of, parts, set_of
from typed.notation import ITEM, OUTCOME, E, P, Pr, Var, each, ints, minus, of_type, plus, reals, square, w

a, c, z = reals("a c z")
i, j, n = ints("i j n")
h, k = var("h", ITEM), var("k", ITEM)
S, T = var("S", set_of(ITEM)), var("T", set_of(ITEM))
f, g = of_type("f g", ITEM, "real")
X, Y = of_type("X Y", OUTCOME, "real")
[Z], [q] = of_type("Z", ITEM, OUTCOME, "real"), of_type("q", "int", "real")
u, v, y = of_type("u v y", "vector")
M, N = of_type("M N", "matrix")
[U], [V] = of_type("U", ITEM, "vector"), of_type("V", OUTCOME, "vector")
CONSTANTS = [t.num(Fraction(text)) for text in ("0", "1", "2", "-1", "1/2")]
GIVENS = [
    b.finite(S),
    b.finite(T),
    b.nonempty(S),
    b.subset(T, S),
    b.member(k, S),
    b.forall_in(h, S, f(h) >= 0),
    b.forall_in(h, S, f(h) <= g(h)),
    b.bounded(f(h), h, S),
    each([w], [], X(w) >= 0),
    each([w], [], X(w) <= Y(w)),
    each([w], [], t.all_of(t.absolute(X(w)) <= 2, t.absolute(Y(w)) <= 2)),
    b.integrable(X(w), w, P),
    b.integrable(Y(w), w, P),
    b.independent(P, X, Y),
    b.measurable(X, Y),
    t.eq(E(X(w)), 0),
    each([i], [i >= 1], q(i) >= 0),
    each([i], [i >= 1], q(i + 1) <= q(i)),
    n >= 1,
    a > 0,
    c >= 0,
    b.norm(u) <= a,
    b.inner(u, v) >= 0,
    t.eq(b.transpose(M), M),
    t.eq(b.matrix_product(M, M), M),
    b.invertible(M),
]


class Generator:
    def __init__(self, rng):
        self.rng = rng

    def number(self, leaves, depth=1):
        rng = self.rng
        if depth == 0 or rng.random() < 0.5:
            return rng.choice(leaves if rng.random() < 0.85 else [a, c, *CONSTANTS])
        one, other = (self.number(leaves, depth - 1) for _ in range(2))
        return rng.choice(
            [
                one + other,
                one - other,
                one * other,
                a * one,
                one**2,
                t.absolute(one),
                t.maximum(one, other),
                t.exp(one),
                one / a,
                b.indicator(one <= other),
            ]
        )

    def vector(self, depth=1):
        if depth == 0 or self.rng.random() < 0.4:
            return self.rng.choice([u, v, y])
        one, other = self.vector(depth - 1), self.vector(depth - 1)
        return self.rng.choice(
            [plus(one, other), minus(one, other), b.scale(a, one), b.act(self.matrix(depth - 1), one)]
        )

    def matrix(self, depth=1):
        if depth == 0 or self.rng.random() < 0.4:
            return self.rng.choice([M, M, N, b.IDENTITY, b.transpose(M), b.inverse(M), b.outer(u, v)])
        return self.rng.choice([b.matrix_add, b.matrix_product])(
            self.matrix(depth - 1), self.matrix(depth - 1)
        )

    def members(self):
        return self.rng.choice(
            [
                S,
                S,
                S,
                T,
                b.union(S, T),
                b.intersection(S, T),
                b.difference(S, T),
                b.such_that(h, t.all_of(b.member(h, S), f(h) > 0)),
            ]
        )

    def like(self, x):
        """A term for a law's variable: of its type, and in the law's own letters as well as others."""
        rng, sort, bound = self.rng, x.sort, []
        while kind_of(sort) == "function" and rng.random() < 0.9:
            domain, sort = parts(sort)
            bound.append(var(rng.choice(["x", "y", "z"]) + "'" * len(bound), domain))
        value = x(*bound) if bound else x
        # The same function at a variable that is named as the law's bound ones are.
        stray = x(*(var(rng.choice(["x", "y", "z"]), y.sort) for y in bound)) if bound else x
        if sort == "real":
            value = self.number([value, value, stray])
        elif sort == "vector":
            value = rng.choice([value, plus(value, stray), minus(value, self.vector())])
        elif sort == "matrix":
            value = rng.choice([value, b.transpose(value), b.matrix_product(value, self.matrix())])
        elif sort == "bool":
            value = rng.choice([value, t.negation(value), t.all_of(value, stray), t.any_of(value, a > 0)])
        elif kind_of(sort) == "set":
            other = var("T", sort)
            value = rng.choice([value, value, b.union(value, other), b.difference(value, other)])
        for y in reversed(bound):
            value = b.lam(y, value)
        return value

    def about_sets(self):
        p, r, A, B = self.number([f(h), g(h)]), self.number([f(h), g(h)]), self.members(), self.members()
        over = self.rng.choice([b.sum_over, b.sum_over, b.sup, b.sup, b.inf, b.max_over, b.prod_over])
        return [
            (over(p + r, h, A), over(p, h, A) + over(r, h, A)),
            (over(p * r, h, A), over(p, h, A) * over(r, h, A)),
            (over(c * p, h, A), c * over(p, h, A)),
            (over(p, h, A), over(r, h, A)),
            (over(p, h, A), over(p, h, B)),
            (over(f(h), h, A), f(k)),
            (over(c, h, A), self.rng.choice([c, c * b.card(A)])),
            (t.absolute(over(p, h, A)), over(t.absolute(p), h, A)),
            (b.card(b.union(A, B)), b.card(A) + b.card(B)),
            (b.sum_over(p, h, A), b.card(A) * b.sup(p, h, A)),
            (over(b.sum_over(f(h) * g(k), k, B), h, A), b.sum_over(over(f(h) * g(k), h, A), k, B)),
            (E(over(Z(h, w), h, A)), over(E(Z(h, w)), h, A)),
            (Pr(b.exists_in(h, A, Z(h, w) > 0)), b.sum_over(Pr(Z(h, w) > 0), h, A)),
        ]

    def about_chance(self):
        p, r = self.number([X(w), Y(w)]), self.number([X(w), Y(w)])
        again = var("w'", OUTCOME)
        knowing = b.given(Y(w), w, P, Y(again))
        return [
            (E(p + r), E(p) + E(r)),
            (E(p * r), E(p) * E(r)),
            (E(X(w) * Y(w)), E(X(w)) * E(Y(w))),
            (E(p), E(r)),
            (E(p) ** 2, E(p**2)),
            (t.exp(E(p)), E(t.exp(p))),
            (Pr(p >= a), E(p) / a),
            (Pr(t.any_of(p > 0, r > 0)), Pr(p > 0) + Pr(r > 0)),
            (Pr(t.all_of(p > 0, r > 0)), Pr(p > 0) * Pr(r > 0)),
            (Pr(p > c), 1 - Pr(self.rng.choice([p < c, p <= c]))),
            (Var(p + r), Var(p) + Var(r)),
            (Var(a * p), self.rng.choice([a, a**2]) * Var(p)),
            (b.expectation(E(p, knowing), again, P), E(p)),
            (b.expectation(X(again) * E(Y(w), knowing), again, P), E(X(w) * Y(w))),
            (square(E(V(w))), E(square(V(w)))),
            (E(b.inner(V(w), u)), b.inner(E(V(w)), u)),
        ]

    def about_sequences(self):
        p, r = self.number([q(i), i]), self.number([q(i), i])
        return [
            (t.total(p * r, i, 1, n), t.total(p, i, 1, n) * t.total(r, i, 1, n)),
            (t.total(q(i + 1) - q(i), i, 1, n), q(n + 1) - q(1)),
            (t.total(p, i, 1, n) ** 2, n * t.total(p**2, i, 1, n)),
            (t.total(q(i), i, 1, n), n * q(self.rng.choice([t.ONE, n]))),
            (b.sum_over(p, i, b.range_(1, n)), t.total(p, i, 0, n)),
            (b.max_over(q(i), i, b.range_(1, n)), q(n)),
            (t.total(t.total(q(j), j, 1, i), i, 1, n), t.total((n - i + 1) * q(i), i, 1, n)),
        ]

    def about_vectors(self):
        p, r, A, B = self.vector(), self.vector(), self.matrix(), self.matrix()
        whole = b.vector_sum(U(h), h, S)
        return [
            (square(plus(p, r)), square(p) + square(r) + self.rng.choice([0, 1, 2]) * b.inner(p, r)),
            (square(plus(p, r)), (1 + a) * square(p) + (1 + 1 / a) * square(r)),
            (b.norm(plus(p, r)), b.norm(p) + b.norm(r)),
            (b.inner(p, r), self.rng.choice([a, b.norm(p)]) * b.norm(r)),
            (b.norm(b.scale(c, p)), c * b.norm(p)),
            (b.inner(p, b.act(A, r)), b.inner(b.act(self.rng.choice([A, b.transpose(A)]), p), r)),
            (b.inner(p, b.act(b.matrix_product(A, B), r)), b.inner(p, b.act(B, b.act(A, r)))),
            (square(b.act(M, p)), self.rng.choice([square(p), b.inner(p, b.act(M, p))])),
            (b.norm(whole), b.sum_over(b.norm(U(h)), h, S)),
            (b.inner(p, b.act(M, r)) ** 2, b.inner(p, b.act(M, p)) * b.inner(r, b.act(M, r))),
            (
                b.inner(p, b.act(b.inverse(b.matrix_product(M, N)), r)),
                b.inner(p, b.act(b.inverse(A), b.act(b.inverse(M), r))),
            ),
            (square(whole), self.rng.choice([1, b.card(S)]) * b.sum_over(square(U(h)), h, S)),
        ]

    def about_calculus(self):
        p = self.number([z, z, z**2])
        return [
            (b.derivative(p * z, z, a), b.derivative(p, z, a) * a + b.lam(z, p)(a)),
            (b.derivative(p**2, z, c), 2 * b.derivative(p, z, c)),
            (b.derivative(t.absolute(z), z, c), t.ONE),
            (b.integral(c * z**2, z, 0, a), c * a**3 / self.rng.choice([2, 3])),
            (b.integral(z**2, z, c, a), t.ZERO),
        ]

    def problem(self):
        rng = self.rng
        kinds = [
            self.about_sets,
            self.about_chance,
            self.about_sequences,
            self.about_vectors,
            self.about_calculus,
        ]
        sides = rng.choice(rng.choices(kinds, [6, 6, 2, 5, 1])[0]())
        claim = t.apply(rng.choice(["<=", "<=", "<=", ">=", "==", "==", "<"]), *sides)
        likely = {"finite": 0.85, "nonempty": 0.7, "integrable": 0.8, "invertible": 0.8}
        givens = [
            given
            for given in GIVENS
            if given.free - {(P.name, P.sort)} & claim.free and rng.random() < likely.get(given.op, 0.4)
        ]
        return Problem(tuple(givens), claim)
