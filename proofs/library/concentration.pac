version 1
use probability

section "Concentration"
text """The algebra of the tail bounds: from a moment generating function to a tail, and from a tail
  to a sample size or a radius. The next section proves that these tails bound probabilities."""

theorem hoeffding_lemma "Hoeffding's lemma, for a coin of bias p"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix p, t : real
  given 0 <= p <= 1
  show ln(1 - p + p*exp(t)) <= p*t + t^2/8

theorem hoeffding_exponent "Hoeffding's tail is the best that the exponential moment gives"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix m : int, eps, t : real
  given m >= 1
  show exp(m*(t^2/8 - t*eps)) >= exp(-2*m*eps^2)

theorem hoeffding_sample_size "The algebra of Hoeffding's sample size, for a mean in [0, 1]" bound "hoeffding"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix m : int, eps, delta : real
  given 0 < eps <= 1, 0 < delta <= 1
  given m >= ln(2/delta)/(2*eps^2)
  show 2*exp(-2*m*eps^2) <= delta

theorem hoeffding_radius "The algebra of the radius of Hoeffding's confidence interval"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix m : int, eps, delta : real
  given m >= 1, 0 < delta <= 1
  given eps >= sqrt(ln(2/delta)/(2*m))
  have eps^2 >= ln(2/delta)/(2*m)
  show 2*exp(-2*m*eps^2) <= delta

theorem pinsker "Pinsker's inequality, for two coins: the relative entropy tail implies Hoeffding's"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix p, q : real
  given 0 < p < 1, 0 < q < 1
  show p*ln(p/q) + (1 - p)*ln((1 - p)/(1 - q)) >= 2*(p - q)^2

theorem coin_moment "A coin's exponential moment is below a Poisson's"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix p, t : real
  show 1 - p + p*exp(t) <= exp(p*(exp(t) - 1))

theorem chernoff_upper_tail "The algebra of the multiplicative Chernoff bound, above the mean"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix mu, gamma : real
  given mu >= 0, 0 <= gamma <= 1
  have (1 + gamma)*ln(1 + gamma) - gamma >= gamma^2/3
  show (exp(gamma)/(1 + gamma)^(1 + gamma))^mu <= exp(-mu*gamma^2/3)

theorem chernoff_lower_tail "The algebra of the multiplicative Chernoff bound, below the mean"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix mu, gamma : real
  given mu >= 0, 0 <= gamma < 1
  have (1 - gamma)*ln(1 - gamma) + gamma >= gamma^2/2
  show (exp(-gamma)/(1 - gamma)^(1 - gamma))^mu <= exp(-mu*gamma^2/2)

theorem chernoff_sample_size "The algebra of Chernoff's sample size, for a probability p within a factor 1 ± eps" bound "chernoff"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix m : int, p, eps, delta : real
  given 0 < p <= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= 3*ln(2/delta)/(p*eps^2)
  show 2*exp(-m*p*eps^2/3) <= delta

theorem bennett_to_bernstein "Bennett's exponent is at least Bernstein's"
  cite "Boucheron, Lugosi and Massart, Concentration Inequalities"
  fix u : real
  given u >= 0
  show (1 + u)*ln(1 + u) - u >= u^2/(2 + 2*u/3)

theorem bernstein_sample_size "The algebra of Bernstein's sample size, for a mean in [0, 1] of known variance"
  bound "bernstein" cite "Boucheron, Lugosi and Massart, Concentration Inequalities"
  fix m : int, variance, eps, delta : real
  given 0 <= variance <= 1/4, 0 < eps <= 1, 0 < delta <= 1
  given m >= (2*variance + 2*eps/3)/eps^2 * ln(2/delta)
  show 2*exp(-m*eps^2/(2*variance + 2*eps/3)) <= delta

theorem bernstein_radius "The algebra of the radius of Bernstein's confidence interval"
  cite "Boucheron, Lugosi and Massart, Concentration Inequalities"
  fix m : int, variance, eps, delta : real
  let L = ln(2/delta)/m
  given m >= 1, variance >= 0, eps > 0, 0 < delta <= 1
  given eps >= sqrt(2*variance*L) + 2*L/3
  have L > 0
  have eps^2 >= (2*variance + 2*eps/3) * L
  show 2*exp(-m*eps^2/(2*variance + 2*eps/3)) <= delta

section "Tail bounds"
text """Each bound is Chernoff's method with another estimate of one draw's exponential moment."""

def mean(f : Z -> real, S : int -> Z, m) = sum(j in 1..m, f(S(j)))/m
  "The average of f over the sample"

theorem exp_below_chord "exp lies below its chord" cite "standard calculus"
  fix x, t : real
  given 0 <= x <= 1
  show exp(t*x) <= 1 - x + x*exp(t)

theorem no_worse_than_coin "A variable in [0, 1] has an exponential moment below a coin's"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix Z : type, D : dist(Z), f : Z -> real, t : real
  given 0 <= f(z) <= 1 for all z : Z
  let p = E(z ~ D, f(z))
  calc E(z ~ D, exp(t*f(z)))
    <= E(z ~ D, 1 - f(z) + f(z)*exp(t))   by exp_below_chord
    == 1 - p + p*exp(t)

theorem unit_moment "Hoeffding's lemma, for a variable in [0, 1]"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix Z : type, D : dist(Z), f : Z -> real, t : real
  given 0 <= f(z) <= 1 for all z : Z
  let p = E(z ~ D, f(z))
  have 0 <= p <= 1
  have coin: ln(1 - p + p*exp(t)) <= p*t + t^2/8   by hoeffding_lemma(p = p)
  calc E(z ~ D, exp(t*f(z)))
    <= 1 - p + p*exp(t)      by no_worse_than_coin
    <= exp(p*t + t^2/8)      by coin

theorem bounded_moment "Hoeffding's lemma, for a variable that is bounded everywhere"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix Z : type, D : dist(Z), f : Z -> real, a, b, t : real
  given a < b, a <= f(z) <= b for all z : Z
  let g(z : Z) = (f(z) - a)/(b - a)
  have 0 <= g(z) <= 1 for all z : Z
  calc E(z ~ D, exp(t*f(z)))
    == exp(t*a) * E(z ~ D, exp(t*(b - a)*g(z)))
    <= exp(t*a) * exp(E(z ~ D, g(z))*t*(b - a) + (t*(b - a))^2/8)   by unit_moment(f = g, t = t*(b - a))
    == exp(t*E(z ~ D, f(z)) + t^2*(b - a)^2/8)

theorem chernoff_draws "Chernoff's method, for a sum of independent draws" cite "standard probability"
  fix Z : type, D : dist(Z), f : Z -> real, m : int, a, t, g : real
  given m >= 1, t >= 0, integrable(z ~ D, exp(t*f(z))), E(z ~ D, exp(t*f(z))) <= exp(g)
  have product: E(S ~ D^m, exp(t*sum(j in 1..m, f(S(j))))) == E(z ~ D, exp(t*f(z)))^m   by draws_moment(f = fun(j : int, f))
  calc Pr(S ~ D^m, mean(f, S, m) >= a)
    <= Pr(S ~ D^m, sum(j in 1..m, f(S(j))) >= m*a)
    <= E(S ~ D^m, exp(t*sum(j in 1..m, f(S(j)))))/exp(t*(m*a))   by chernoff
    == E(z ~ D, exp(t*f(z)))^m/exp(t*(m*a))                      by product
    <= exp(m*(g - t*a))

theorem hoeffding_upper "Hoeffding's inequality, above the mean"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix Z : type, D : dist(Z), f : Z -> real, m : int, eps : real
  given m >= 1, eps >= 0, 0 <= f(z) <= 1 for all z : Z
  let p = E(z ~ D, f(z))
  have E(z ~ D, exp(4*eps*f(z))) <= exp(4*eps*p + 2*eps^2)   by unit_moment(t = 4*eps)
  show Pr(S ~ D^m, mean(f, S, m) >= p + eps) <= exp(-2*m*eps^2)
    by chernoff_draws(a = p + eps, t = 4*eps, g = 4*eps*p + 2*eps^2)

theorem hoeffding_lower "Hoeffding's inequality, below the mean"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix Z : type, D : dist(Z), f : Z -> real, m : int, eps : real
  given m >= 1, eps >= 0, 0 <= f(z) <= 1 for all z : Z
  let g(z : Z) = 1 - f(z)
  calc Pr(S ~ D^m, mean(f, S, m) <= E(z ~ D, f(z)) - eps)
    <= Pr(S ~ D^m, mean(g, S, m) >= E(z ~ D, g(z)) + eps)
    <= exp(-2*m*eps^2)   by hoeffding_upper(f = g)

theorem hoeffding "Hoeffding's inequality"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix Z : type, D : dist(Z), f : Z -> real, m : int, eps : real
  given m >= 1, eps >= 0, 0 <= f(z) <= 1 for all z : Z
  let p = E(z ~ D, f(z))
  calc Pr(S ~ D^m, abs(mean(f, S, m) - p) >= eps)
    <= Pr(S ~ D^m, mean(f, S, m) >= p + eps or mean(f, S, m) <= p - eps)
    <= Pr(S ~ D^m, mean(f, S, m) >= p + eps) + Pr(S ~ D^m, mean(f, S, m) <= p - eps)   by either_event
    <= 2*exp(-2*m*eps^2)   by hoeffding_upper, hoeffding_lower

theorem hoeffding_moment "Hoeffding's lemma"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix W : type, D : dist(W), f : W -> real, a, b, t : real
  given Pr(w ~ D, a <= f(w) <= b) == 1
  let g(w : W) = min(max(f(w), a), b)
  have a <= b proof
    calc Pr(w ~ D, a <= f(w) <= b) <= Pr(w ~ D, a <= b) == indicator(a <= b)
  end
  have a <= g(w) <= b for all w : W
  have E(w ~ D, exp(t*g(w))) <= exp(t*E(w ~ D, g(w)) + t^2*(b - a)^2/8) proof
    case a < b   by bounded_moment(f = g)
    case a == b
      have E(w ~ D, exp(t*g(w))) == E(w ~ D, exp(t*a)) and E(w ~ D, g(w)) == E(w ~ D, a)
  end
  have integrable(w ~ D, f(w)) and E(w ~ D, f(w)) == E(w ~ D, g(w))
    by E_almost_surely(f = f, g = g, P = fun(w : W, a <= f(w) <= b), D = D)
  have integrable(w ~ D, exp(t*f(w))) and E(w ~ D, exp(t*f(w))) == E(w ~ D, exp(t*g(w)))
    by E_almost_surely(f = fun(w : W, exp(t*f(w))), g = fun(w : W, exp(t*g(w))), P = fun(w : W, a <= f(w) <= b), D = D)
  show E(w ~ D, exp(t*f(w))) <= exp(t*E(w ~ D, f(w)) + t^2*(b - a)^2/8)

theorem hoeffding_sum "Hoeffding's inequality, for any independent bounded variables"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix W, I, V : type, D : dist(W), U, J : set(I), X : (I, W) -> V, f : (I, V) -> real, a, b : I -> real, t : real
  given finite(U), subset(U, J), mutually_independent(D, J, X), t >= 0
  given Pr(w ~ D, a(i) <= f(i, X(i, w)) <= b(i)) == 1 for all i in U
  let spread = sum(i in U, (b(i) - a(i))^2)
  given spread > 0
  let mu(i : I) = E(v ~ D, f(i, X(i, v)))
  let s = 4*t/spread
  have s >= 0
  have integrable(w ~ D, f(i, X(i, w))) and integrable(w ~ D, exp(s*f(i, X(i, w)))) for all i in U
  have each: E(w ~ D, exp(s*f(i, X(i, w)))) <= exp(s*mu(i) + s^2*(b(i) - a(i))^2/8) for all i in U
    by hoeffding_moment(f = fun(w : W, f(i, X(i, w))), a = a(i), b = b(i), t = s)
  have product: E(w ~ D, exp(s*sum(i in U, f(i, X(i, w))))) == prod(i in U, E(w ~ D, exp(s*f(i, X(i, w)))))
    by product_moment(f = f, t = s)
  calc Pr(w ~ D, sum(i in U, f(i, X(i, w)) - mu(i)) >= t)
    <= Pr(w ~ D, sum(i in U, f(i, X(i, w))) >= t + sum(i in U, mu(i)))
    <= E(w ~ D, exp(s*sum(i in U, f(i, X(i, w)))))/exp(s*(t + sum(i in U, mu(i))))   by chernoff
    <= prod(i in U, exp(s*mu(i) + s^2*(b(i) - a(i))^2/8))/exp(s*(t + sum(i in U, mu(i))))   by product, each
    == exp(sum(i in U, s*mu(i) + s^2*(b(i) - a(i))^2/8))/exp(s*(t + sum(i in U, mu(i))))
    == exp(s*sum(i in U, mu(i)) + s^2*spread/8)/exp(s*(t + sum(i in U, mu(i))))
    == exp(-2*t^2/spread)

theorem poisson_moment "A variable in [0, 1] has an exponential moment below a Poisson's"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix Z : type, D : dist(Z), f : Z -> real, t : real
  given 0 <= f(z) <= 1 for all z : Z
  let p = E(z ~ D, f(z))
  calc E(z ~ D, exp(t*f(z)))
    <= 1 - p + p*exp(t)        by no_worse_than_coin
    <= exp(p*(exp(t) - 1))     by coin_moment

theorem chernoff_upper "The multiplicative Chernoff bound, above the mean"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix Z : type, D : dist(Z), f : Z -> real, m : int, gamma : real
  given m >= 1, 0 <= gamma <= 1, 0 <= f(z) <= 1 for all z : Z
  let p = E(z ~ D, f(z))
  let t = ln(1 + gamma)
  have p >= 0 and (1 + gamma)*t - gamma >= gamma^2/3
  have E(z ~ D, exp(t*f(z))) <= exp(p*gamma)   by poisson_moment(t = t)
  calc Pr(S ~ D^m, mean(f, S, m) >= (1 + gamma)*p)
    <= exp(m*(p*gamma - t*(1 + gamma)*p))   by chernoff_draws(a = (1 + gamma)*p, t = t, g = p*gamma)
    <= exp(-m*p*gamma^2/3)

theorem chernoff_lower "The multiplicative Chernoff bound, below the mean"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix Z : type, D : dist(Z), f : Z -> real, m : int, gamma : real
  given m >= 1, 0 <= gamma <= 1, 0 <= f(z) <= 1 for all z : Z
  let p = E(z ~ D, f(z))
  let minus(z : Z) = -f(z)
  have p >= 0 and exp(-gamma) - 1 + gamma <= gamma^2/2
  have E(z ~ D, exp(gamma*minus(z))) <= exp(p*(exp(-gamma) - 1))   by poisson_moment(t = -gamma)
  calc Pr(S ~ D^m, mean(f, S, m) <= (1 - gamma)*p)
    <= Pr(S ~ D^m, mean(minus, S, m) >= (gamma - 1)*p)
    <= exp(m*p*(exp(-gamma) - 1 + gamma - gamma^2))
       by chernoff_draws(f = minus, a = (gamma - 1)*p, t = gamma, g = p*(exp(-gamma) - 1))
    <= exp(-m*p*gamma^2/2)

theorem exp_below_fraction "A quadratic above exp, up to c" cite "standard calculus"
  fix x, c : real
  given x <= c < 3
  have exp(x)*(1 - x/3) <= 1 + 2*x/3 + x^2/6
  calc exp(x) <= 1 + x + x^2/(2 - 2*x/3) <= 1 + x + x^2/(2 - 2*c/3)

theorem bernstein "Bernstein's inequality" cite "Boucheron, Lugosi and Massart, Concentration Inequalities"
  fix Z : type, D : dist(Z), f : Z -> real, m : int, b, v, eps : real
  let mu = E(z ~ D, f(z))
  given m >= 1, eps >= 0, b > 0, v > 0, integrable(z ~ D, f(z))
  given mu - b <= f(z) <= mu + b for all z : Z, Var(z ~ D, f(z)) <= v
  obtain t : real with t == eps/(v + b*eps/3)
  have t >= 0 and t*b < 3
  have E(z ~ D, exp(t*f(z))) <= exp(t*mu + t*eps/2) proof
    calc E(z ~ D, exp(t*f(z)))
      == exp(t*mu) * E(z ~ D, exp(t*(f(z) - mu)))
      <= exp(t*mu) * E(z ~ D, 1 + t*(f(z) - mu) + (t*(f(z) - mu))^2/(2 - 2*(t*b)/3))   by exp_below_fraction(c = t*b)
      == exp(t*mu) * (1 + t^2*Var(z ~ D, f(z))/(2 - 2*t*b/3))
      <= exp(t*mu) * (1 + t*eps/2)
      <= exp(t*mu + t*eps/2)
  end
  calc Pr(S ~ D^m, mean(f, S, m) >= mu + eps)
    <= exp(-m*t*eps/2)   by chernoff_draws(a = mu + eps, t = t, g = t*mu + t*eps/2)
    == exp(-m*eps^2/(2*v + 2*b*eps/3))

section "McDiarmid's inequality"
text """Average out the draws one at a time, from the last. Each moves the function within a range of width
  `c(j)`, so Hoeffding's lemma applies to it."""

def has_differences(F : (int -> Z) -> real, c : int -> real, m) =
  ((S(i) == T(i) or i == j for all i : int) implies F(S) - F(T) <= c(j) for all S, T : int -> Z for all j in 1..m)
  "Changing entry number j changes F by at most c(j)"

theorem narrow_moment "Hoeffding's lemma, for a variable whose values differ by at most c"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix Z : type, D : dist(Z), f : Z -> real, c, t : real
  given c > 0, f(x) - f(y) <= c for all x, y : Z
  let top = sup(x in Z, f(x))
  have top <= f(z) + c for all z : Z   by sup_least(f = f, S = Z, a = f(z) + c)
  have top - c <= f(z) <= top for all z : Z
  show E(z ~ D, exp(t*f(z))) <= exp(t*E(z ~ D, f(z)) + t^2*c^2/8)   by bounded_moment(a = top - c, b = top)

theorem differences_moment "The exponential moment of a function with bounded differences"
  cite "McDiarmid 1989, On the method of bounded differences"
  fix Z : type, D : dist(Z), F : (int -> Z) -> real, c : int -> real, m : int, B, t : real
  given m >= 0, c(j) > 0 for all j in 1..m, abs(F(S)) <= B for all S : int -> Z, has_differences(F, c, m)
  let slack(n) = t^2*sum(j in 1..n, c(j)^2)/8
  have every: (abs(G(S)) <= B for all S : int -> Z) and has_differences(G, c, n)
    implies E(S ~ D^n, exp(t*G(S))) <= exp(t*E(S ~ D^n, G(S)) + slack(n))
    for all G : (int -> Z) -> real for all n in 0..m
    by induction on n, iid_none(v = fun(x : real, exp(t*x)), H = G, D = D) proof
    let averaged(S : int -> Z) = E(z ~ D, G(extended(S, n + 1, z)))
    have last: E(z ~ D, exp(t*G(extended(S, n + 1, z)))) <= exp(t*averaged(S) + t^2*c(n + 1)^2/8) for all S : int -> Z
      by narrow_moment(f = fun(z : Z, G(extended(S, n + 1, z))), c = c(n + 1))
    have small: abs(averaged(S)) <= B for all S : int -> Z
    have steady: has_differences(averaged, c, n)
    calc E(S ~ D^(n + 1), exp(t*G(S)))
      == E(S ~ D^n, z ~ D, exp(t*G(extended(S, n + 1, z))))                by iid_step
      <= E(S ~ D^n, exp(t*averaged(S) + t^2*c(n + 1)^2/8))                 by last
      == exp(t^2*c(n + 1)^2/8) * E(S ~ D^n, exp(t*averaged(S)))
      <= exp(t^2*c(n + 1)^2/8) * exp(t*E(S ~ D^n, averaged(S)) + slack(n))   by hypothesis(G = averaged), small, steady
      == exp(t*E(S ~ D^(n + 1), G(S)) + slack(n + 1))                      by iid_step
  end
  show E(S ~ D^m, exp(t*F(S))) <= exp(t*E(S ~ D^m, F(S)) + slack(m))   by every(n = m, G = F)
  try D in {bernoulli(1/2)}, F in {fun(S : int -> int, indicator(S(1) == 1))}, c in {fun(j : int, 1)}, m in {1}, B in {1}, t in {1/2}

theorem mcdiarmid "McDiarmid's inequality, for a bounded function"
  cite "McDiarmid 1989, On the method of bounded differences"
  fix Z : type, D : dist(Z), F : (int -> Z) -> real, c : int -> real, m : int, B, eps : real
  given m >= 1, eps >= 0, c(j) > 0 for all j in 1..m
  given abs(F(S)) <= B for all S : int -> Z, has_differences(F, c, m)
  let V = sum(j in 1..m, c(j)^2)
  let mu = E(S ~ D^m, F(S))
  let t = 4*eps/V
  have V > 0
  calc Pr(S ~ D^m, F(S) >= mu + eps)
    <= E(S ~ D^m, exp(t*F(S)))/exp(t*(mu + eps))   by chernoff(t = t)
    <= exp(t*mu + t^2*V/8)/exp(t*(mu + eps))       by differences_moment(t = t)
    == exp(-2*eps^2/V)
  try D in {bernoulli(1/2)}, F in {fun(S : int -> int, indicator(S(1) == 1))}, c in {fun(j : int, 1)}, m in {1}, B in {1}, eps in {1/2}
