version 1
use concentration
use elementary

section "Rademacher complexity"
text """A class that cannot fit random signs cannot overfit. Here `loss(h, z)` is the loss of the hypothesis h on
  the example z, and lies in [0, 1]."""

def coin = bernoulli(1/2)
def sign(k : int) = if(k == 1, 1, -1)
  "A toss of the coin, as a random sign"
def rademacher(H : set(I), loss : (I, Z) -> real, S : int -> Z, m : int) =
  E(s ~ coin^m, sup(h in H, sum(j in 1..m, sign(s(j))*loss(h, S(j)))))/m
  "The Rademacher complexity of the class on the sample"

theorem expected_max "The expected maximum, from the exponential moments"
  cite "Boucheron, Lugosi and Massart, Concentration Inequalities"
  fix W, I : type, D : dist(W), U : set(I), X : (I, W) -> real, t, g : real
  given finite(U), nonempty(U), t > 0
  given integrable(w ~ D, X(i, w)) and integrable(w ~ D, exp(t*X(i, w))) for all i in U
  given E(w ~ D, exp(t*X(i, w))) <= exp(g) for all i in U
  let L = ln(card(U)) + g
  have integrable(w ~ D, sum(i in U, abs(X(i, w))))
  have abs(max(i in U, X(i, w))) <= abs(sum(i in U, abs(X(i, w)))) for all w : W proof
    obtain k in U with X(k, w) == max(i in U, X(i, w))
    have abs(X(k, w)) <= sum(i in U, abs(X(i, w)))   by one_term(f = fun(i : I, abs(X(i, w))))
  end
  have integrable(w ~ D, max(i in U, X(i, w)))
    by integrable_dominated(f = fun(w : W, max(i in U, X(i, w))), g = fun(w : W, sum(i in U, abs(X(i, w)))), D = D)
  have soft: t*max(i in U, X(i, w)) <= L - 1 + sum(i in U, exp(t*X(i, w)))/exp(L) for all w : W proof
    obtain k in U with X(k, w) == max(i in U, X(i, w))
    have exp(t*X(k, w)) <= sum(i in U, exp(t*X(i, w)))
    have t*X(k, w) <= L - 1 + exp(t*X(k, w))/exp(L)   "1 + x <= exp(x)"
  end
  calc t*E(w ~ D, max(i in U, X(i, w)))
    == E(w ~ D, t*max(i in U, X(i, w)))
    <= E(w ~ D, L - 1 + sum(i in U, exp(t*X(i, w)))/exp(L))   by soft
    == L - 1 + sum(i in U, E(w ~ D, exp(t*X(i, w))))/exp(L)
    <= L - 1 + card(U)*exp(g)/exp(L)
    == L

theorem signs_moment "A sum with random signs is sub-Gaussian" cite "standard probability"
  fix a : int -> real, m : int, t : real
  given m >= 0
  calc E(s ~ coin^m, exp(t*sum(j in 1..m, sign(s(j))*a(j))))
    == prod(j in 1..m, (exp(t*a(j)) + exp(-t*a(j)))/2)   "the signs are independent"
    <= prod(j in 1..m, exp((t*a(j))^2/2))                by cosh_below_gaussian
    == exp(t^2*sum(j in 1..m, a(j)^2)/2)

theorem massart "Massart's lemma" cite "Massart 2000, Some applications of concentration inequalities to statistics"
  fix I : type, U : set(I), a : (I, int) -> real, m : int, r : real
  given finite(U), nonempty(U), m >= 0, r > 0, sum(j in 1..m, a(i, j)^2) <= r^2 for all i in U
  let M = E(s ~ coin^m, max(i in U, sum(j in 1..m, sign(s(j))*a(i, j))))
  have any: t > 0 implies t*M <= ln(card(U)) + t^2*r^2/2 for all t : real proof
    have E(s ~ coin^m, exp(t*sum(j in 1..m, sign(s(j))*a(i, j)))) <= exp(t^2*r^2/2) for all i in U   by signs_moment(a = a(i))
    have t*M <= ln(card(U)) + t^2*r^2/2
      by expected_max(D = coin^m, X = fun(i : I, s : int -> int, sum(j in 1..m, sign(s(j))*a(i, j))), g = t^2*r^2/2)
  end
  show M <= r*sqrt(2*ln(card(U)))   by any(t = M/r^2), cases(M > 0)

section "Symmetrization"
text """Replace the mean of one draw by a ghost draw, and split the sup in two: that is a random sign on the
  draw. Doing so for each draw in turn needs the claim with any bounded offset `u(h)`."""

theorem ghost_or_own "A ghost draw for one half, and the draw itself for the other, is a coin toss" cite "standard probability"
  fix Z : type, D : dist(Z), F : (int, Z) -> real
  given integrable(z ~ D, F(0, z)), integrable(z ~ D, F(1, z))
  show E(z ~ D, (E(y ~ D, F(1, y)) + F(0, z))/2) == E(z ~ D, s ~ coin, F(s, z))

theorem one_ghost "Symmetrization, for one draw" cite "standard probability"
  fix I, Z : type, H : set(I), D : dist(Z), loss : (I, Z) -> real, u : I -> real, B : real
  given nonempty(H), 0 <= loss(h, z) <= 1 for all z : Z for all h : I, abs(u(h)) <= B for all h : I
  let best(s : int, z : Z) = sup(h in H, u(h) + 2*sign(s)*loss(h, z))
  have ghost: u(h) + loss(h, y) - loss(h, z) <= (best(1, y) + best(0, z))/2 for all y, z : Z for all h in H
  have mean_ghost: u(h) + E(y ~ D, loss(h, y)) - loss(h, z) <= (E(y ~ D, best(1, y)) + best(0, z))/2
    for all z : Z for all h in H proof
    calc u(h) + E(y ~ D, loss(h, y)) - loss(h, z)
      == E(y ~ D, u(h) + loss(h, y) - loss(h, z))
      <= E(y ~ D, (best(1, y) + best(0, z))/2)   by ghost
      == (E(y ~ D, best(1, y)) + best(0, z))/2
  end
  calc E(z ~ D, sup(h in H, u(h) + E(y ~ D, loss(h, y)) - loss(h, z)))
    <= E(z ~ D, (E(y ~ D, best(1, y)) + best(0, z))/2)   by mean_ghost
    == E(z ~ D, s ~ coin, best(s, z))   by ghost_or_own(F = best, D = D)

theorem signed_draws "Symmetrization, with any bounded offset" cite "standard probability"
  fix I, Z : type, H : set(I), D : dist(Z), loss : (I, Z) -> real, m : int
  given m >= 0, nonempty(H), 0 <= loss(h, z) <= 1 for all z : Z for all h : I
  let L(h : I) = E(y ~ D, loss(h, y))
  let gap(h : I, S : int -> Z, n : int) = sum(j in 1..n, L(h) - loss(h, S(j)))
  let fit(h : I, s : int -> int, S : int -> Z, n : int) = sum(j in 1..n, 2*sign(s(j))*loss(h, S(j)))
  have every: (abs(u(h)) <= B for all h : I)
    implies E(S ~ D^n, sup(h in H, u(h) + gap(h, S, n))) <= E(S ~ D^n, s ~ coin^n, sup(h in H, u(h) + fit(h, s, S, n)))
    for all u : I -> real for all B : real for all n in 0..oo   by induction on n proof
    let v(r : int, z : Z, h : I) = u(h) + 2*sign(r)*loss(h, z)
    have last: E(z ~ D, sup(h in H, u(h) + gap(h, S, n) + L(h) - loss(h, z)))
      <= E(z ~ D, r ~ coin, sup(h in H, u(h) + gap(h, S, n) + 2*sign(r)*loss(h, z))) for all S : int -> Z
      by one_ghost(u = fun(h : I, u(h) + gap(h, S, n)), B = B + n, loss = loss, H = H, D = D) proof
      have abs(u(h) + gap(h, S, n)) <= B + n for all h : I
    end
    have longer: fit(h, extended(s, n + 1, r), extended(S, n + 1, z), n + 1) == fit(h, s, S, n) + 2*sign(r)*loss(h, z)
      for all h : I for all s : int -> int for all r : int for all S : int -> Z for all z : Z proof
      have fit(h, extended(s, n + 1, r), extended(S, n + 1, z), n) == fit(h, s, S, n)
      have sign(extended(s, n + 1, r, n + 1)) == sign(r) and loss(h, extended(S, n + 1, z, n + 1)) == loss(h, z)
    end
    have small: abs(v(r, z, h)) <= B + 2 for all h : I for all z : Z for all r : int
    calc E(S ~ D^(n + 1), sup(h in H, u(h) + gap(h, S, n + 1)))
      == E(S ~ D^n, z ~ D, sup(h in H, u(h) + gap(h, extended(S, n + 1, z), n + 1)))   by iid_step
      == E(S ~ D^n, z ~ D, sup(h in H, u(h) + gap(h, S, n) + L(h) - loss(h, z)))
      <= E(S ~ D^n, z ~ D, r ~ coin, sup(h in H, u(h) + gap(h, S, n) + 2*sign(r)*loss(h, z)))   by last
      == E(z ~ D, r ~ coin, S ~ D^n, sup(h in H, v(r, z, h) + gap(h, S, n)))                 by E_exchange
      <= E(z ~ D, r ~ coin, S ~ D^n, s ~ coin^n, sup(h in H, v(r, z, h) + fit(h, s, S, n)))   by hypothesis(B = B + 2), small
      == E(S ~ D^n, z ~ D, s ~ coin^n, r ~ coin, sup(h in H, v(r, z, h) + fit(h, s, S, n)))   by E_exchange
      == E(S ~ D^n, z ~ D, s ~ coin^n, r ~ coin, sup(h in H, u(h) + fit(h, extended(s, n + 1, r), extended(S, n + 1, z), n + 1)))
         by longer
      == E(S ~ D^n, z ~ D, s ~ coin^(n + 1), sup(h in H, u(h) + fit(h, s, extended(S, n + 1, z), n + 1)))   by iid_step
      == E(S ~ D^(n + 1), s ~ coin^(n + 1), sup(h in H, u(h) + fit(h, s, S, n + 1)))         by iid_step
  end
  show E(S ~ D^m, sup(h in H, gap(h, S, m))) <= E(S ~ D^m, s ~ coin^m, sup(h in H, fit(h, s, S, m)))
    by every(n = m, B = 0, u = fun(h : I, 0))

def worst_gap(H : set(I), loss : (I, Z) -> real, D : dist(Z), S : int -> Z, m : int) =
  sup(h in H, E(z ~ D, loss(h, z)) - mean(loss(h), S, m))
  "The most by which an expected loss exceeds its average on the sample"

theorem symmetrization "Symmetrization" cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix I, Z : type, H : set(I), D : dist(Z), loss : (I, Z) -> real, m : int
  given m >= 1, nonempty(H), 0 <= loss(h, z) <= 1 for all z : Z for all h : I
  calc E(S ~ D^m, worst_gap(H, loss, D, S, m))
    <= E(S ~ D^m, sup(h in H, sum(j in 1..m, E(y ~ D, loss(h, y)) - loss(h, S(j))))/m)
    == E(S ~ D^m, sup(h in H, sum(j in 1..m, E(y ~ D, loss(h, y)) - loss(h, S(j)))))/m
    <= E(S ~ D^m, s ~ coin^m, sup(h in H, sum(j in 1..m, 2*sign(s(j))*loss(h, S(j)))))/m   by signed_draws
    <= E(S ~ D^m, s ~ coin^m, 2*sup(h in H, sum(j in 1..m, sign(s(j))*loss(h, S(j)))))/m
    == 2*E(S ~ D^m, rademacher(H, loss, S, m))

theorem one_entry "Changing one entry changes an average of values in [0, 1] by at most 1/m" cite "standard algebra"
  fix Z : type, f : Z -> real, S, T : int -> Z, m, j : int
  given 1 <= j <= m, 0 <= f(z) <= 1 for all z : Z, S(i) == T(i) or i == j for all i : int
  have each: f(T(k)) - f(S(k)) <= indicator(k == j) for all k : int
  calc mean(f, T, m) - mean(f, S, m)
    == sum(k in 1..m, f(T(k)) - f(S(k)))/m
    <= sum(k in 1..m, indicator(k == j))/m   by each
    == 1/m

theorem rademacher_bound "The Rademacher bound on every expected loss at once"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix I, Z : type, H : set(I), D : dist(Z), loss : (I, Z) -> real, m : int, delta : real
  given m >= 1, 0 < delta <= 1, nonempty(H), 0 <= loss(h, z) <= 1 for all z : Z for all h : I
  let R = E(S ~ D^m, rademacher(H, loss, S, m))
  let eps = sqrt(ln(1/delta)/(2*m))
  let F(S : int -> Z) = worst_gap(H, loss, D, S, m)
  let gap(h : I, S : int -> Z) = E(z ~ D, loss(h, z)) - mean(loss(h), S, m)
  have small: abs(F(S)) <= 2 for all S : int -> Z proof
    have each: abs(gap(h, S)) <= 2 for all h : I proof
      have 0 <= mean(loss(h), S, m) <= 1 and 0 <= E(z ~ D, loss(h, z)) <= 1
    end
    obtain g in H with true
    have F(S) <= 2   by each
    have -2 <= gap(g, S) <= F(S)   by each(h = g)
  end
  have steady: (S(i) == T(i) or i == j for all i : int) implies F(S) - F(T) <= 1/m
    for all S, T : int -> Z for all j in 1..m proof
    have near: gap(h, S) <= F(T) + 1/m for all h in H proof
      have mean(loss(h), T, m) - mean(loss(h), S, m) <= 1/m   by one_entry(f = loss(h), S = S, T = T, j = j, m = m)
      have gap(h, T) <= F(T)
    end
    have F(S) <= F(T) + 1/m   by near
  end
  have E(S ~ D^m, F(S)) <= 2*R   by symmetrization
  calc Pr(S ~ D^m, E(z ~ D, loss(h, z)) >= mean(loss(h), S, m) + 2*R + eps for some h in H)
    <= Pr(S ~ D^m, F(S) >= E(T ~ D^m, F(T)) + eps)
    <= exp(-2*eps^2/sum(j in 1..m, (1/m)^2))   by mcdiarmid(F = F, c = fun(j : int, 1/m), B = 2, eps = eps), small, steady
    == delta
