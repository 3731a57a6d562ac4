"""Pairs of claims under the givens that a paper would have: one with a slip, and one without."""

from fractions import Fraction

from pacproof.logic import build as b
from pacproof.logic.term import OO, absolute, all_of, any_of, eq, exp, ln, ne, negation, sqrt, total, var
from pacproof.logic.types import dist, function, set_of
from typed.notation import (
    ITEM,
    KNOWN,
    OUTCOME,
    E,
    P,
    Pr,
    Var,
    each,
    ints,
    knowing,
    minus,
    of_type,
    plus,
    reals,
    square,
    w,
    w0,
)

i, j, s, t, n, m, K, T = ints("i j s t n m K T")
a, c, p, r, z, eta, mu, L, sigma, eps, delta = reals("a c p r z eta mu L sigma eps delta")
u, v, x, y = of_type("u v x y", "vector")
X, Y = of_type("X Y", OUTCOME, "real")
A, B = of_type("A B", OUTCOME, "bool")
[F], [Xs] = of_type("F", "int", OUTCOME, KNOWN), of_type("X", "int", OUTCOME, "real")
[f], [grad] = of_type("f", "vector", "real"), of_type("grad", "vector", "vector")
h, g, H = var("h", ITEM), var("g", ITEM), var("H", set_of(ITEM))
HALF = Fraction(1, 2)

smooth = each([x, y], [], f(y) <= f(x) + b.inner(grad(x), minus(y, x)) + L / 2 * square(minus(y, x)))
convex = each([x, y], [], f(y) >= f(x) + b.inner(grad(x), minus(y, x)) + mu / 2 * square(minus(y, x)))
filtration = each([t], [t >= 0], b.measurable(F(t), F(t + 1)))
independent = b.mutually_independent(P, b.range_(1, n), Xs)
identical = each([i], [i >= 1, i <= n], eq(b.pushforward(Xs(i, w), w, P), b.pushforward(Xs(1, w), w, P)))
summed = total(Xs(i, w), i, 1, n)


def chebyshev():
    left, spread = Pr(absolute(X(w) - mu) >= a), E((X(w) - mu) ** 2)
    return [eq(E(X(w)), mu), a > 0], left <= spread / a, left <= spread / a**2


def mean_of_a_maximum():
    [Z] = of_type("Z", ITEM, OUTCOME, "real")
    left, right = E(b.max_over(Z(h, w), h, H)), b.max_over(E(Z(h, w)), h, H)
    return [b.finite(H), b.nonempty(H), b.forall_in(h, H, E(Z(h, w)) <= eps)], left <= right, left >= right


def variance_of_an_average():
    givens = [n >= 1, independent, each([i], [i >= 1, i <= n], eq(Var(Xs(i, w)), r))]
    return givens, eq(Var(summed / n), Var(summed) / n), eq(Var(summed / n), r / n)


def variance_without_independence():
    return [n >= 1, identical], eq(Var(summed), n * Var(Xs(1, w))), Var(summed) <= n**2 * Var(Xs(1, w))


def signs():
    fair = each([i], [i >= 1, i <= n], eq(b.pushforward(Xs(i, w), w, P), b.uniform(b.elements(-1, 1))))
    left = E(exp(c * summed))
    return [n >= 1, independent, fair], left <= exp(n * c**2 / 4), left <= exp(n * c**2 / 2)


def bounded_draws():
    givens = [n >= 1, independent, identical, each([i, w], [], all_of(Xs(i, w) >= 0, Xs(i, w) <= 1)), eps > 0]
    left = Pr(summed / n - E(Xs(1, w)) >= eps)
    return givens, left <= exp(-4 * n * eps**2), left <= exp(-2 * n * eps**2)


def union_bound():
    [Bs] = of_type("B", "int", OUTCOME, "bool")
    givens = [delta > 0, delta < 1, K >= 1, each([j], [j >= 1, j <= K], Pr(Bs(j, w)) <= delta / K)]
    left = Pr(b.exists_in(j, b.range_(1, K), Bs(j, w)))
    return givens, left <= delta / K, left <= delta


def good_event():
    givens = [
        delta > 0,
        delta < 1,
        Pr(B(w)) >= 1 - delta / 2,
        Pr(A(w), b.given(B(w), w, P, all_of())) <= delta / 2,
    ]
    return givens, Pr(A(w)) <= delta / 2, Pr(A(w)) <= delta


def uncorrelated():
    givens = [each([w0], [], eq(E(Y(w), knowing(X)), 0))]
    return givens, eq(E(X(w) * Y(w) ** 2), E(X(w)) * E(Y(w) ** 2)), eq(E(X(w) * Y(w)), 0)


def two_independent():
    return (
        [b.independent(P, X, Y)],
        eq(Var(X(w) - Y(w)), Var(X(w)) - Var(Y(w))),
        eq(Var(X(w) - Y(w)), Var(X(w)) + Var(Y(w))),
    )


def adaptive_rate():
    G, M, R, W = of_type("g mu eta x", "int", OUTCOME, "real")
    givens = [
        filtration,
        each([t], [t >= 1], b.measurable(G(t), F(t + 1))),
        each([t, w0], [t >= 1], eq(M(t, w0), E(G(t, w), knowing(F(t))))),
        each([t, w], [t >= 1], eq(R(t, w), 1 / sqrt(1 + total(G(s, w) ** 2, s, 1, t)))),
        each([t, w], [t >= 1], eq(W(t + 1, w), W(t, w) - R(t, w) * G(t, w))),
        t >= 1,
    ]
    left = E(M(t, w) * (W(t + 1, w) - W(t, w)), knowing(F(t)))
    return (
        givens,
        eq(left, -(M(t, w0) ** 2) * R(t, w0)),
        eq(left, -M(t, w0) * E(R(t, w) * G(t, w), knowing(F(t)))),
    )


def martingale():
    [M] = of_type("M", "int", OUTCOME, "real")
    givens = [
        filtration,
        each([t], [t >= 1], b.measurable(Xs(t), F(t))),
        each(
            [t, w0],
            [t >= 1],
            all_of(eq(E(Xs(t, w), knowing(F(t - 1))), 0), E(Xs(t, w) ** 2, knowing(F(t - 1))) <= r),
        ),
        each([w], [], eq(M(0, w), 0)),
        each([t, w], [t >= 1], eq(M(t, w), M(t - 1, w) + Xs(t, w))),
        each([t], [t >= 0], b.measurable(M(t), F(t))),
        t >= 1,
    ]
    return givens, E(M(t, w) ** 2) <= E(M(t - 1, w) ** 2) + r / 2, E(M(t, w) ** 2) <= E(M(t - 1, w) ** 2) + r


def importance_weights():
    [arm], (loss, prob) = of_type("A", "int", OUTCOME, "int"), of_type("l p", "int", "int", "real")
    givens = [
        K >= 2,
        t >= 1,
        each([i], [i >= 1, i <= K], all_of(loss(t, i) >= 0, loss(t, i) <= 1, prob(t, i) > 0)),
        eq(total(prob(t, i), i, 1, K), 1),
        each([i, w0], [i >= 1, i <= K], eq(Pr(eq(arm(t, w), i), knowing(F(t - 1))), prob(t, i))),
    ]
    left = total(loss(t, i) ** 2 / prob(t, i) * E(b.indicator(eq(arm(t, w), i)), knowing(F(t - 1))), i, 1, K)
    return givens, eq(left, total(prob(t, i) * loss(t, i) ** 2, i, 1, K)), left <= K


def noisy_descent():
    at, G = of_type("theta G", "int", OUTCOME, "vector")
    now = knowing(F(t))
    givens = [
        L > 0,
        smooth,
        filtration,
        each([t], [t >= 0], b.measurable(at(t), F(t))),
        each([t, w0], [t >= 0], eq(E(G(t, w), now), grad(at(t, w0)))),
        each([t, w0], [t >= 0], E(square(G(t, w)), now) <= square(grad(at(t, w0))) + sigma**2),
        eta > 0,
        eta <= 1 / L,
        each([t, w], [t >= 0], eq(at(t + 1, w), minus(at(t, w), b.scale(eta, G(t, w))))),
        t >= 0,
    ]
    left = L * eta**2 / 2 * (E(square(G(t, w)), now) - square(grad(at(t, w0))))
    return givens, left <= L * eta**2 * sigma**2 / 4, left <= L * eta**2 * sigma**2 / 2


def descent():
    [at] = of_type("x", "int", "vector")
    step = each([t], [t >= 0], eq(at(t + 1), minus(at(t), b.scale(1 / L, grad(at(t))))))
    givens = [mu > 0, mu <= L, smooth, convex, each([x], [], f(x) >= f(u)), step, t >= 0]
    drop = f(at(t)) - f(at(t + 1))
    return givens, drop >= square(grad(at(t))) / L, drop >= square(grad(at(t))) / (2 * L)


def cross_term():
    left, rest = square(minus(u, b.scale(a, v))), square(u) + a**2 * square(v)
    givens = [mu > 0, a > 0, b.inner(v, u) >= mu * square(u)]
    return givens, eq(left, rest - a * b.inner(v, u)), eq(left, rest - 2 * a * b.inner(v, u))


def carried_error():
    R, G = of_type("r g", "int", "vector")
    givens = [p > 0, p < 1, each([t], [], square(R(t + 1)) <= (1 - p) * square(plus(R(t), G(t))))]
    left, first = square(plus(R(t), G(t))), (1 + p / 2) * square(R(t))
    return givens, left <= first + (1 + 1 / p) * square(G(t)), left <= first + (1 + 2 / p) * square(G(t))


def unit_vectors():
    return (
        [eq(b.norm(u), 1), eq(b.norm(v), 1)],
        eq(square(minus(u, v)), 2 - b.inner(u, v)),
        b.inner(u, v) <= 1,
    )


def matrices():
    [M] = of_type("H", "int", "matrix")
    one, two = (b.act(b.matrix_product(M(k), M(3 - k)), u) for k in (1, 2))
    return [each([j], [], eq(b.transpose(M(j)), M(j)))], eq(one, two), eq(b.inner(u, one), b.inner(u, two))


def projection():
    [M] = of_type("P", "matrix")
    givens = [eq(b.transpose(M), M), eq(b.matrix_product(M, M), M)]
    left = square(minus(y, b.act(M, y)))
    return givens, eq(left, square(y) - 2 * square(b.act(M, y))), eq(left, square(y) - square(b.act(M, y)))


def divergence():
    first, second = of_type("p q", ITEM, "real")
    givens = [
        b.finite(H),
        *(eq(b.sum_over(d(h), h, H), 1) for d in (first, second)),
        b.forall_in(h, H, all_of(first(h) > 0, second(h) > 0)),
    ]
    one, other = (b.sum_over(d(h) * ln(d(h) / e(h)), h, H) for d, e in ((first, second), (second, first)))
    return givens, eq(one, other), one >= 0


def weights():
    W, loss = of_type("w l", "int", "real")
    givens = [
        T >= 1,
        each([t], [t >= 0, t <= T + 1], W(t) > 0),
        each([t], [], all_of(loss(t) >= 0, loss(t) <= 1)),
        eta > 0,
        eta < 1,
        each([t], [t >= 1, t <= T + 1], W(t) <= W(t - 1) * (1 - eta * loss(t))),
    ]
    steps = total(ln(W(t) / W(t - 1)), t, 1, T)
    return givens, eq(ln(W(T + 1) / W(1)), steps), eq(ln(W(T) / W(0)), steps)


def minimiser():
    R, S = of_type("R S", ITEM, "real")
    best = var("best", ITEM)
    givens = [
        b.forall_in(h, H, absolute(S(h) - R(h)) <= a),
        b.member(best, H),
        b.forall_in(h, H, S(best) <= S(h)),
        b.member(g, H),
    ]
    return givens, R(best) <= R(g) + a, R(best) <= R(g) + 2 * a


def sup_of_a_sum():
    R, S = of_type("R S", ITEM, "real")
    left, right = b.sup(R(h) + S(h), h, H), b.sup(R(h), h, H) + b.sup(S(h), h, H)
    return (
        [b.nonempty(H), b.exists(a, b.forall_in(h, H, all_of(R(h) <= a, S(h) <= a)))],
        left >= right,
        left <= right,
    )


def optimism():
    mean, estimate, radius = of_type("mu m rad", "int", "real")
    [pulls] = of_type("N", "int", "int")
    arms = b.range_(1, K)
    givens = [
        T >= 2,
        b.forall_in(i, arms, pulls(i) >= 1),
        b.forall_in(i, arms, eq(radius(i), sqrt(2 * ln(T) / pulls(i)))),
        b.member(j, arms),
        b.member(s, arms),
        b.forall_in(i, arms, estimate(i) + radius(i) <= estimate(j) + radius(j)),
        b.forall_in(i, arms, absolute(estimate(i) - mean(i)) <= radius(i)),
    ]
    return givens, mean(s) - mean(j) <= radius(j), mean(s) - mean(j) <= 2 * radius(j)


def samples():
    D, S = var("D", dist(ITEM)), var("S", function("int", ITEM))
    one, target = of_type("h c", ITEM, "bool")
    error = b.probability(ne(one(g), target(g)), g, D)
    fits = b.probability(each([i], [i >= 1, i <= m], eq(one(S(i)), target(S(i)))), S, b.iid(D, m))
    return [m >= 1, eps > 0, error >= eps], fits <= (1 - eps) ** (m + 1), fits <= (1 - eps) ** m


def every_temperature():
    givens = [m >= 1, z >= 2, each([c], [c > 0], m * r <= ln(z) / c + c * m / 2)]
    return givens, r <= sqrt(ln(z) / m), r <= sqrt(2 * ln(z) / m)


def slope():
    [loss] = of_type("l", "real", "real")
    left = b.derivative(loss(a), a, z)
    return (
        [each([a], [], eq(loss(a), ln(1 + exp(-a))))],
        eq(left, 1 / (1 + exp(z))),
        eq(left, -1 / (1 + exp(z))),
    )


def curvature():
    second = b.derivative(b.derivative(ln(1 - p + p * exp(a)), a, c), c, z)
    return [p > 0, p < 1], second <= Fraction(1, 8), second <= Fraction(1, 4)


def area():
    left = b.integral(1 / sqrt(a), a, 1, n)
    return [n >= 1], eq(left, sqrt(n) - 1), eq(left, 2 * sqrt(n) - 2)


def lipschitz():
    [loss] = of_type("l", "real", "real")
    givens = [L > 0, each([a, c], [], absolute(loss(a) - loss(c)) <= L * absolute(a - c))]
    return givens, loss(z) <= loss(0) + L * z, loss(z) <= loss(0) + L * absolute(z)


def summable_budget():
    [budget] = of_type("d", "int", "real")
    givens = [
        each([i], [i >= 1], budget(i) >= 0),
        b.summable(budget(i), i, b.range_(1, OO)),
        b.sum_over(budget(i), i, b.range_(1, OO)) <= delta,
    ]
    return givens, budget(2) <= delta * HALF, budget(2) <= delta


def counting():
    other = var("G", H.sort)
    left, right = b.card(b.union(H, other)), b.card(H) + b.card(other)
    return [b.finite(H), b.finite(other)], eq(left, right), left <= right


def best_step_size():
    best = b.inf(a / eta + c * eta, eta, b.such_that(eta, eta > 0))
    return [a > 0, c > 0], eq(best, sqrt(a * c)), eq(best, 2 * sqrt(a * c))


def for_all_in_the_claim():
    bound = each([x], [], b.inner(u, x) <= b.norm(x))
    return [b.norm(u) <= 2], bound, any_of(bound, negation(b.norm(u) <= 1))


SLIPS = {
    case.__name__: case
    for case in list(globals().values())
    if callable(case) and getattr(case, "__module__", "") == __name__
}
