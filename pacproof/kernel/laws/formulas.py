"""The laws that are single formulas. Each holds for all values of its variables, and for all types.

Where a term has no value it stands for a default: 0, the empty set, or the point mass at a default. The
laws of probability hold of every discrete distribution. They hold of any other probability measure where
the sets and functions that they name are measurable, and its conditional distributions exist.
"""

from fractions import Fraction

from pacproof.kernel.laws.table import Table, when
from pacproof.logic import build as b
from pacproof.logic import term as t
from pacproof.logic.build import (
    card,
    exists,
    exists_in,
    finite,
    forall_in,
    indicator,
    integrable,
    member,
    prod_over,
    sum_over,
    summable,
)
from pacproof.logic.build import expectation as E
from pacproof.logic.build import probability as Pr
from pacproof.logic.signature import A, B, C
from pacproof.logic.term import (
    Term,
    all_of,
    any_of,
    binom,
    eq,
    exp,
    factorial,
    forall,
    implies,
    integer,
    ln,
    ne,
    var,
)
from pacproof.logic.types import dist, function, pair_of, set_of

TABLE = Table()
law = TABLE.law


def _keeps_order(x: Term, y: Term, fx: Term, fy: Term) -> Term:
    return all_of(implies(x <= y, fx <= fy), implies(x < y, fx < fy))


def _natural(*terms: Term) -> list[Term]:
    return [condition for n in terms for condition in (integer(n), n >= 0)]


# fmt: off
# exp, ln, powers and rounding.
x, y, p, k, m, n = map(var, "xypkmn")
sign, line = t.num(-1) ** n, 1 + p * (x - 1)

law("e_is_exp", "e is exp(1)", [], eq(t.E, exp(1)))
law("log2_is_ln", "log2 in terms of ln", [x], when([x > 0], eq(t.log2(x), ln(x) / ln(2))))
law("sqrt_is_power", "a square root is a power", [x], when([x >= 0], eq(t.sqrt(x), x ** Fraction(1, 2))))
law("power_is_exp", "a power in terms of exp and ln", [x, y], when([x > 0], eq(x**y, exp(y * ln(x)))))
law("ln_of_exp", "ln undoes exp", [x], eq(ln(exp(x)), x))
law("power_of_zero", "powers of 0", [x, y],
    all_of(when([eq(x, 0), y > 0], eq(x**y, 0)), when([eq(y, 0)], eq(x**y, 1))))
law("power_of_negative", "an integer power of a negative number", [x, n],
    when([x < 0, integer(n)], eq(x**n, sign * (-x) ** n)))
law("parity", "powers of -1 follow the parity", [n],
    when([integer(n)], eq(sign, 1 - 2 * (n - 2 * t.floor(n / 2))), any_of(eq(sign, 1), eq(sign, -1))))
law("integer_power", "a natural power of an integer is an integer", [x, n],
    when([integer(x), integer(n), n >= 0], integer(x**n)))
law("power_step", "one more factor of a power", [x, n],
    when([integer(n), n >= 1], eq(x**n, x ** (n - 1) * x)))
law("exp_positive", "exp is positive", [x], exp(x) > 0)
law("exp_increasing", "exp is increasing", [x, y], _keeps_order(x, y, exp(x), exp(y)))
law("ln_increasing", "ln is increasing", [x, y], when([x > 0, y > 0], _keeps_order(x, y, ln(x), ln(y))))
law("power_increasing", "a positive power is increasing", [x, y, p],
    when([x >= 0, y >= 0, p > 0], _keeps_order(x, y, x**p, y**p), x**p >= 0))
law("exp_tangent", "1 + x <= exp(x), with equality only at 0", [x],
    all_of(1 + x <= exp(x), implies(ne(x, 0), 1 + x < exp(x))))
law("ln_tangent", "ln(x) <= x - 1, with equality only at 1", [x],
    when([x > 0], ln(x) <= x - 1, implies(ne(x, 1), ln(x) < x - 1)))
law("bernoulli", "Bernoulli's inequality", [x, p],
    when([x > 0], when([any_of(p <= 0, p >= 1)], x**p >= line), when([p >= 0, p <= 1], x**p <= line)))
law("floor_bounds", "floor(x) is the integer in (x - 1, x]", [x], all_of(x - 1 < t.floor(x), t.floor(x) <= x))
law("ceil_bounds", "ceil(x) is the integer in [x, x + 1)", [x], all_of(x <= t.ceil(x), t.ceil(x) < x + 1))

# Factorials and binomials.
stirling = n * ln(n) - n + ln(2 * t.PI * n) / 2

law("factorial_step", "(n + 1)! = (n + 1) n!", [n],
    when(_natural(n), eq(factorial(n + 1), (n + 1) * factorial(n))))
law("factorial_increasing", "factorials are at least 1, and do not decrease", [m, n],
    when([*_natural(m, n), m <= n], factorial(m) >= 1, factorial(m) <= factorial(n)))
law("stirling", "Stirling's formula, with Robbins's bounds", [n],
    when([integer(n), n >= 1],
         stirling + 1 / (12 * n + 1) < ln(factorial(n)), ln(factorial(n)) < stirling + 1 / (12 * n)))
law("binom_factorials", "a binomial in terms of factorials", [n, k],
    when([*_natural(n, k), k <= n], eq(binom(n, k), factorial(n) / (factorial(k) * factorial(n - k)))))
law("binom_sign", "a binomial is 0 past its top, and at least 1 before", [n, k],
    when(_natural(n, k), binom(n, k) >= 0, implies(k > n, eq(binom(n, k), 0)),
         implies(k <= n, binom(n, k) >= 1), implies(eq(k, 0), eq(binom(n, k), 1))))
law("binom_step", "from one binomial to the next", [n, k],
    when(_natural(n, k), eq(binom(n, k + 1), binom(n, k) * (n - k) / (k + 1))))
law("pascal", "Pascal's rule", [n, k],
    when(_natural(n - 1, k - 1), eq(binom(n, k), binom(n - 1, k) + binom(n - 1, k - 1))))
law("binom_bounds", "(n/k)^k <= binom(n, k) <= n^k/k!", [n, k],
    when(_natural(n, k),
         implies(all_of(k >= 1, k <= n), (n / k) ** k <= binom(n, k)), binom(n, k) <= n**k / factorial(k)))
law("binom_term", "one term of the binomial theorem is at most the whole", [n, k, x],
    when([*_natural(n, k), x > 0], binom(n, k) <= (1 + x) ** n / x**k))

# Logic. From here on x and y are anything; a, c, m and n are numbers; i is an integer.
x, y, z = var("x", A), var("y", A), var("z", B)
a, c, i = var("a"), var("c"), var("i", "int")
f, g, P = var("f", function(A, "real")), var("g", function(A, "real")), var("P", function(A, "bool"))
X, Y, Z = var("X", function(A, B)), var("Y", function(A, B)), var("Z", function(A, C))
h, F, R = var("h", function(B, "real")), var("F", function(A, B, "real")), var("R", function(A, B, "bool"))
q = var("q", pair_of(A, B))

law("exists_means", "for some means not for none", [P],
    eq(exists(x, P(x)), t.negation(forall(x, t.negation(P(x))))))
law("choice", "a witness can be chosen for each", [R],
    implies(forall(x, exists(z, R(x, z))), exists(X, forall(x, R(x, X(x))))))
law("same_function", "functions with the same values are equal", [X, Y],
    implies(forall(x, eq(X(x), Y(x))), eq(X, Y)))
law("pair_parts", "the parts of a pair", [x, z],
    all_of(eq(b.first(b.pair(x, z)), x), eq(b.second(b.pair(x, z)), z)))
law("pair_whole", "a pair is its parts", [q], eq(b.pair(b.first(q), b.second(q)), q))

# Sets.
S, T, U = var("S", set_of(A)), var("T", set_of(A)), var("U", set_of(B))
Q, one_more = var("Q", function(set_of(A), "bool")), b.union(S, b.elements(x))

law("in_set", "the members of a set builder", [x, P], eq(member(x, b.such_that(y, P(y))), P(x)))
law("in_range", "the members of a range", [a, m, n],
    eq(member(a, b.range_(m, n)), all_of(integer(a), m <= a, a <= n)))
law("in_endless_range", "the members of an endless range", [a, m],
    eq(member(a, b.range_(m, t.OO)), all_of(integer(a), m <= a)))
law("in_union", "the members of a union", [x, S, T],
    eq(member(x, b.union(S, T)), any_of(member(x, S), member(x, T))))
law("in_intersection", "the members of an intersection", [x, S, T],
    eq(member(x, b.intersection(S, T)), all_of(member(x, S), member(x, T))))
law("in_difference", "the members of a difference", [x, S, T],
    eq(member(x, b.difference(S, T)), all_of(member(x, S), t.negation(member(x, T)))))
law("in_image", "the members of an image", [z, X, S],
    eq(member(z, b.image(X(x), x, S)), exists_in(x, S, eq(z, X(x)))))
law("subset_means", "what a subset is", [S, T], eq(b.subset(S, T), forall_in(x, S, member(x, T))))
law("nonempty_means", "a set with a member", [S], eq(b.nonempty(S), exists(x, member(x, S))))
law("same_members", "sets with the same members are equal", [S, T],
    implies(forall(x, eq(member(x, S), member(x, T))), eq(S, T)))
law("finite_single", "one element is a finite set", [x], finite(b.elements(x)))
law("finite_range", "a range is finite", [m, n],
    all_of(finite(b.range_(m, n)), when([integer(m), integer(n), m <= n + 1],
         eq(card(b.range_(m, n)), n - m + 1))))
law("finite_subset", "a part of a finite set is finite", [S, T], when([finite(T), b.subset(S, T)], finite(S)))
law("finite_union", "a union of two finite sets is finite", [S, T],
    when([finite(S), finite(T)], finite(b.union(S, T))))
law("finite_image", "an image of a finite set is no larger", [X, S],
    when([finite(S)], finite(b.image(X(x), x, S)), card(b.image(X(x), x, S)) <= card(S)))
law("finite_induction", "induction on finite sets", [Q, T],
    when([Q(b.empty(A)),
          forall(S, forall(x, when([finite(S), t.negation(member(x, S)), Q(S)], Q(one_more)))), finite(T)],
               Q(T)))
law("card_counts", "a size is a sum of ones", [S],
    when([finite(S)], eq(card(S), sum_over(1, x, S)), eq(b.nonempty(S), card(S) >= 1), card(S) >= 0))

# Sums and products over sets.
sum_f, sum_g, both = sum_over(f(x), x, S), sum_over(g(x), x, S), a * f(x) + c * g(x)
summable_f, summable_g = summable(f(x), x, S), summable(g(x), x, S)
u, within_T = var("u", function("int", "real")), indicator(member(x, T)) * f(x)
one_to_one = forall_in(x, S, forall_in(y, S, implies(eq(X(x), X(y)), eq(x, y))))
prod_f, prod_g = prod_over(f(x), x, S), prod_over(g(x), x, S)

law("finite_sum", "a finite sum has a value", [f, S], when([finite(S)], summable_f))
law("summable_dominated", "a sum below a finite one is finite", [f, g, S],
    when([summable_g, forall_in(x, S, t.absolute(f(x)) <= t.absolute(g(x)))], summable_f))
law("sum_over_linear", "sums are linear", [a, f, c, g, S],
    when([summable_f, summable_g], summable(both, x, S), eq(sum_over(both, x, S), a * sum_f + c * sum_g)))
law("sum_over_scaled", "a constant factor comes out of a sum", [a, f, S],
    eq(sum_over(a * f(x), x, S), a * sum_f))
law("sum_over_monotone", "sums compare term by term", [f, g, S],
    when([summable_f, summable_g, forall_in(x, S, f(x) <= g(x))],
         sum_f <= sum_g, implies(exists_in(x, S, f(x) < g(x)), sum_f < sum_g)))
law("sum_over_point", "a sum with one term that is not 0", [a, y, S],
    all_of(summable(indicator(eq(x, y)) * a, x, S),
           eq(sum_over(indicator(eq(x, y)) * a, x, S), indicator(member(y, S)) * a)))
law("sum_over_part", "a sum over a part of a set", [f, T, S],
    when([b.subset(T, S)],
         eq(sum_over(f(x), x, T), sum_over(within_T, x, S)),
              eq(summable(f(x), x, T), summable(within_T, x, S))))
law("sum_over_image", "a sum, reindexed", [h, X, S],
    when([one_to_one], eq(sum_over(h(z), z, b.image(X(x), x, S)), sum_over(h(X(x)), x, S))))
law("sums_exchange", "a finite sum exchanges with any other", [F, S, U],
    when([finite(S), forall_in(x, S, summable(F(x, z), z, U))], summable(sum_over(F(x, z), x, S), z, U),
         eq(sum_over(sum_over(F(x, z), z, U), x, S), sum_over(sum_over(F(x, z), x, S), z, U))))
law("sum_over_range", "a sum between limits is a sum over a range", [u, m, n],
    when([integer(m), integer(n)], eq(t.total(u(i), i, m, n), sum_over(u(i), i, b.range_(m, n)))))
law("sum_over_endless_range", "a series that converges absolutely is a sum over a set", [u, m],
    when([integer(m)],
         eq(summable(u(i), i, b.range_(m, t.OO)), t.converges(t.total(t.absolute(u(i)), i, m, t.OO))),
         when([summable(u(i), i, b.range_(m, t.OO))], t.converges(t.total(u(i), i, m, t.OO)),
              eq(t.total(u(i), i, m, t.OO), sum_over(u(i), i, b.range_(m, t.OO))))))
law("prod_constant", "a product of equal factors", [a, S],
    when([finite(S)], eq(prod_over(a, x, S), a ** card(S))))
law("prod_step", "one factor of a product, taken out", [f, S, y],
    when([finite(S), member(y, S)], eq(prod_f, f(y) * prod_over(f(x), x, b.difference(S, b.elements(y))))))
law("prod_of_products", "a product of products", [f, g, S],
    when([finite(S)], eq(prod_over(f(x) * g(x), x, S), prod_f * prod_g)))
law("prod_of_exp", "exp turns a sum into a product", [f, S],
    when([finite(S)], eq(prod_over(exp(f(x)), x, S), exp(sum_f))))
law("prod_of_indicators", "all hold when no factor is 0", [P, S],
    when([finite(S)], eq(prod_over(indicator(P(x)), x, S), indicator(forall_in(x, S, P(x))))))
law("prod_monotone", "products of non-negative factors compare factor by factor", [f, g, S],
    when([finite(S), forall_in(x, S, all_of(f(x) >= 0, f(x) <= g(x)))], prod_f >= 0, prod_f <= prod_g))

# sup, inf, max and min.
sup_f, bounded_f, attains_f = b.sup(f(x), x, S), b.bounded(f(x), x, S), b.attains(f(x), x, S)

law("bounded_means", "having an upper bound", [f, S], eq(bounded_f, exists(a, forall_in(x, S, f(x) <= a))))
law("attains_means", "having a greatest value", [f, S],
    all_of(eq(attains_f, exists_in(y, S, forall_in(x, S, f(x) <= f(y)))), implies(attains_f, bounded_f)))
law("finite_attains", "finitely many values have a greatest", [f, S],
    when([finite(S)], bounded_f, implies(b.nonempty(S), attains_f)))
law("sup_above", "a sup is an upper bound", [f, S, y], when([bounded_f, member(y, S)], f(y) <= sup_f))
law("sup_least", "a sup is the least upper bound", [f, S, a],
    when([forall_in(x, S, f(x) <= a)], bounded_f, implies(b.nonempty(S), sup_f <= a)))
law("inf_is_sup", "an inf is a sup, upside down", [f, S], eq(b.inf(f(x), x, S), -b.sup(-f(x), x, S)))
law("max_is_sup", "a max is a sup, and a min is an inf", [f, S],
    all_of(eq(b.max_over(f(x), x, S), sup_f), eq(b.min_over(f(x), x, S), b.inf(f(x), x, S))))

# Expectation.
D, D2, N = var("D", dist(A)), var("D'", dist(B)), var("N", set_of("int"))
E_f, E_g = E(f(x), x, D), E(g(x), x, D)
integrable_f, integrable_g = integrable(f(x), x, D), integrable(g(x), x, D)
G = var("G", function(A, "int", "real"))

law("Pr_means", "a probability is the expectation of an indicator", [P, D],
    eq(Pr(P(x), x, D), E(indicator(P(x)), x, D)))
law("Var_means", "what a variance is", [f, D], eq(b.variance(f(x), x, D), E((f(y) - E_f) ** 2, y, D)))
law("E_constant", "the expectation of a constant", [a, D], all_of(integrable(a, x, D), eq(E(a, x, D), a)))
law("E_linear", "expectation is linear", [a, f, c, g, D],
    when([integrable_f, integrable_g], integrable(both, x, D), eq(E(both, x, D), a * E_f + c * E_g)))
law("E_scaled", "a constant factor comes out of an expectation", [a, f, D], eq(E(a * f(x), x, D), a * E_f))
law("E_monotone", "expectation is monotone", [f, g, D],
    when([integrable_f, integrable_g, forall(x, f(x) <= g(x))],
         E_f <= E_g, implies(eq(E_f, E_g), eq(Pr(eq(f(x), g(x)), x, D), 1))))
law("integrable_dominated", "what lies below an integrable function is integrable", [f, g, D],
    when([integrable_g, forall(x, t.absolute(f(x)) <= t.absolute(g(x)))], integrable_f))
law("E_almost_surely", "an event of probability 0 changes no expectation", [f, g, P, D],
    when([eq(Pr(P(x), x, D), 1), forall(x, implies(P(x), eq(f(x), g(x))))],
         eq(E_f, E_g), eq(integrable_f, integrable_g)))
law("E_of_sum", "expectation exchanges with a finite sum", [F, U, D],
    when([finite(U), forall_in(z, U, integrable(F(x, z), x, D))], integrable(sum_over(F(x, z), z, U), x, D),
         eq(E(sum_over(F(x, z), z, U), x, D), sum_over(E(F(x, z), x, D), z, U))))
law("monotone_convergence", "monotone convergence, for series", [f, G, N, D],
    when([forall_in(i, N, all_of(integrable(G(x, i), x, D), forall(x, G(x, i) >= 0))),
          summable(E(G(x, i), x, D), i, N),
          forall(x, all_of(f(x) >= 0, implies(summable(G(x, i), i, N), f(x) <= sum_over(G(x, i), i, N))))],
         integrable_f, E_f <= sum_over(E(G(x, i), x, D), i, N)))
law("layer_cake", "an expectation is the area under the tail", [f, D],
    when([integrable_f, eq(Pr(f(x) >= 0, x, D), 1)],
         *(part for tail in (Pr(f(x) > a, x, D), Pr(f(x) >= a, x, D))
           for part in (b.has_integral(tail, a, 0, t.OO), eq(b.integral(tail, a, 0, t.OO), E_f)))))
law("E_exchange", "two expectations exchange", [F, D, D2],
    when([forall(x, integrable(F(x, z), z, D2)), integrable(E(t.absolute(F(x, z)), z, D2), x, D)],
         integrable(E(F(x, z), x, D), z, D2), eq(E(E(F(x, z), z, D2), x, D), E(E(F(x, z), x, D), z, D2))))

# Particular distributions.
mapped, s = b.pushforward(X(x), x, D), var("s", function("int", A))
H = var("H", function(s.sort, "real"))
longer = b.lam(i, b.if_(eq(i, m + 1), x, s(i)))
j, v = var("j", "int"), var("v", function("real", "real"))

law("E_pushforward", "the expectation of a function of a random value", [h, X, D],
    all_of(eq(E(h(z), z, mapped), E(h(X(x)), x, D)),
         eq(integrable(h(z), z, mapped), integrable(h(X(x)), x, D))))
law("E_uniform", "a uniform distribution gives the average", [f, S],
    when([finite(S), b.nonempty(S)], integrable(f(x), x, b.uniform(S)),
         eq(E(f(x), x, b.uniform(S)), sum_f / card(S))))
law("E_bernoulli", "a coin", [u, p],
    when([p >= 0, p <= 1],
         integrable(u(i), i, b.bernoulli(p)), eq(E(u(i), i, b.bernoulli(p)), p * u(1) + (1 - p) * u(0))))
law("iid_step", "m + 1 draws are m draws and one more", [H, D, m],
    when([*_natural(m), integrable(H(s), s, b.iid(D, m + 1))], integrable(E(H(longer), x, D), s, b.iid(D, m)),
         eq(E(H(s), s, b.iid(D, m + 1)), E(E(H(longer), x, D), s, b.iid(D, m)))))
law("iid_none", "no draws are not random", [v, H, D],
    eq(E(v(H(s)), s, b.iid(D, 0)), v(E(H(s), s, b.iid(D, 0)))))
law("iid_draws", "the draws are independent, and each has the distribution", [D, m],
    when(_natural(m), b.mutually_independent(b.iid(D, m), b.range_(1, m), b.lam(j, b.lam(s, s(j)))),
         forall_in(j, b.range_(1, m), eq(b.pushforward(s(j), s, b.iid(D, m)), D))))

# Independence and conditioning.
W, V = var("W", function(B, A, C)), var("V", function(B, C, "real"))
U2, z2, knowing = var("U'", U.sort), var("z'", B), b.given(Y(x), x, D, Y(y))

law("E_independent", "one of two independent values can be drawn again", [V, X, Z, D],
    when([b.independent(D, X, Z), integrable(V(X(x), Z(x)), x, D)], integrable(E(V(X(x), Z(y)), y, D), x, D),
         eq(E(V(X(x), Z(x)), x, D), E(E(V(X(x), Z(y)), y, D), x, D))))
law("independent_symmetric", "independence goes both ways", [D, X, Z],
    eq(b.independent(D, X, Z), b.independent(D, Z, X)))
law("E_of_product", "the expectation of a product of independent factors", [V, W, U, U2, D],
    when([b.mutually_independent(D, U2, W), finite(U), b.subset(U, U2),
          forall_in(z, U, integrable(V(z, W(z, x)), x, D))],
         integrable(prod_over(V(z, W(z, x)), z, U), x, D),
         eq(E(prod_over(V(z, W(z, x)), z, U), x, D), prod_over(E(V(z, W(z, x)), x, D), z, U))))
law("pairwise_independent", "two of an independent family are independent", [W, U, z, z2, D],
    when([b.mutually_independent(D, U, W), member(z, U), member(z2, U), ne(z, z2)],
         b.independent(D, W(z), W(z2))))
law("measurable_means", "being determined by what is known", [Z, Y],
    eq(b.measurable(Z, Y), forall(x, forall(y, implies(eq(Y(x), Y(y)), eq(Z(x), Z(y)))))))
law("given_knows", "what is conditioned on is known", [Y, D, y], eq(Pr(eq(Y(x), Y(y)), x, knowing), 1))
law("tower", "the tower rule", [f, Y, D],
    when([integrable_f], integrable(E(f(x), x, knowing), y, D), eq(E(E(f(x), x, knowing), y, D), E_f)))
law("given_event", "conditioning on a value of positive probability", [f, Y, D, z],
    eq(E(f(x), x, b.given(Y(x), x, D, z)) * Pr(eq(Y(x), z), x, D), E(indicator(eq(Y(x), z)) * f(x), x, D)))
# fmt: on
