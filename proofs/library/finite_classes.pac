version 1
use facts
use elementary
use concentration

section "Finite classes and Occam's razor"

theorem training_error_is_close "One concept's training error is near its error"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix X : type, D : dist(pair(X, bool)), h : X -> bool, m : int, eps : real
  given m >= 1, eps >= 0
  let missed(z : pair(X, bool)) = indicator(h(first(z)) != second(z))
  calc Pr(S ~ D^m, abs(training_error(h, S, m) - risk(h, D)) >= eps)
    == Pr(S ~ D^m, abs(mean(missed, S, m) - E(z ~ D, missed(z))) >= eps)   by Pr_means
    <= 2*exp(-2*m*eps^2)                                                   by hoeffding(f = missed)

def deviates(H : set(X -> bool), D : dist(pair(X, bool)), S : int -> pair(X, bool), m, eps) =
  (abs(training_error(h, S, m) - risk(h, D)) >= eps for some h in H)
  "Some concept's training error is off by eps"

theorem finite_deviation "Every training error in a finite class is near its error"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix X : type, D : dist(pair(X, bool)), H : set(X -> bool), m : int, eps : real
  given finite(H), m >= 1, eps >= 0
  calc Pr(S ~ D^m, deviates(H, D, S, m, eps))
    <= sum(h in H, Pr(S ~ D^m, abs(training_error(h, S, m) - risk(h, D)) >= eps))   by boole
    <= sum(h in H, 2*exp(-2*m*eps^2))                                               by training_error_is_close
    == 2*card(H)*exp(-2*m*eps^2)

theorem hoeffding_union "Hoeffding's inequality and the union bound over a finite class"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix H : class, m : int, eps : real
  given size(H) >= 1, m >= 1, 0 < eps <= 1
  have finite(H) and size(H) == card(H)   by size
  have each: Pr(S ~ D^m, deviates(H, D, S, m, eps)) <= 2*size(H)*exp(-2*m*eps^2) for all D : dist(pair(point, bool))
    by finite_deviation(H = H, D = D)
  show deviation(H, m, eps) <= 2 * size(H) * exp(-2*m*eps^2)   by deviation, each
  try H in {thresholds(6), intervals(5)}, m in {1, 4, 16, 64}, eps in {1/4, 1/2}

theorem erm_needs_deviation "An empirical risk minimiser fails only if some training error is off by eps/2"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix H : class, m : int, eps : real
  given size(H) >= 1, m >= 1, 0 < eps <= 1
  show erm_failure(H, m, eps) <= deviation(H, m, eps/2)   by erm_below_deviation
  try H in {thresholds(6), intervals(5)}, m in {1, 4, 16}, eps in {1/4, 1/2}

theorem finite_realizable "A consistent learner for a finite class" bound "finite-realizable"
  cite "Blumer, Ehrenfeucht, Haussler and Warmuth 1987, Occam's razor"
  fix H : class, m : int, eps, delta : real
  given size(H) >= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= ln(size(H)/delta)/eps
  have m >= 0
  calc bad_consistent(H, m, eps)
    <= size(H) * (1 - eps)^m   by finite_union
    <= size(H) * exp(-m*eps)   by survival_probability(x = eps)
    <= delta

theorem finite_uniform "Uniform convergence over a finite class" bound "finite-uniform"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix H : class, m : int, eps, delta : real
  given size(H) >= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= ln(2*size(H)/delta)/(2*eps^2)
  have m > 0
  calc deviation(H, m, eps)
    <= 2 * size(H) * exp(-2*m*eps^2)   by hoeffding_union
    <= delta

theorem finite_agnostic "An empirical risk minimiser for a finite class, with any labels"
  bound "finite-agnostic" cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix H : class, m : int, eps, delta : real
  given size(H) >= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= 2*ln(2*size(H)/delta)/eps^2
  have m > 0
  calc erm_failure(H, m, eps)
    <= deviation(H, m, eps/2)   by erm_needs_deviation
    <= delta                    by finite_uniform(eps = eps/2)

theorem occams_razor "Occam's razor: a consistent hypothesis with a short code word probably has a small error"
  cite "Blumer, Ehrenfeucht, Haussler and Warmuth 1987, Occam's razor"
  fix X, Y : type, D : dist(X), c : X -> Y, h : int -> X -> Y, bits : int -> real, m : int, delta : real
  given m >= 1, 0 < delta <= 1
  given converges(sum(2^(-bits(i)), i, 1, oo)), sum(2^(-bits(i)), i, 1, oo) <= 1   # as for any prefix-free code
  let allowed(i : int) = (bits(i)*ln(2) + ln(1/delta))/m
  let fools(i : int, S : int -> X) = error(h(i), c, D) >= allowed(i) and consistent(h(i), c, S, m)
  have each: Pr(S ~ D^m, fools(i, S)) <= delta*2^(-bits(i)) for all i in 1..oo proof
    case error(h(i), c, D) >= allowed(i)
      calc Pr(S ~ D^m, fools(i, S))
        <= Pr(S ~ D^m, consistent(h(i), c, S, m))
        <= (1 - error(h(i), c, D))^m   by bad_rarely_fits(eps = error(h(i), c, D))
        <= exp(-m*error(h(i), c, D))   by survival_probability
        <= delta*2^(-bits(i))
    case error(h(i), c, D) < allowed(i)
      calc Pr(S ~ D^m, fools(i, S)) <= Pr(S ~ D^m, false) == 0
  end
  have sum(delta*2^(-bits(i)), i, 1, oo) <= delta
  show Pr(S ~ D^m, fools(i, S) for some i in 1..oo) <= delta
    by countable_boole(A = fools, p = fun(i : int, delta*2^(-bits(i)))), each
  try D in {bernoulli(1/2)}, c in {fun(x : int, true)}, h in {fun(i : int, x : int, x == 1)},
      bits in {fun(i : int, i)}, m in {2}, delta in {1/2}

theorem occam_realizable "Occam's razor: a consistent hypothesis of few bits" bound "occam-realizable"
  cite "Blumer, Ehrenfeucht, Haussler and Warmuth 1987, Occam's razor"
  fix H : class, m : int, bits, eps, delta : real
  given bits >= 0, 1 <= size(H) <= 2^bits, 0 < eps <= 1, 0 < delta <= 1
  given m >= (bits*ln(2) + ln(1/delta))/eps
  have ln(size(H)) <= bits*ln(2)
  show bad_consistent(H, m, eps) <= delta   by finite_realizable

theorem occam_agnostic "Occam's razor with any labels: the best hypothesis of few bits" bound "occam-agnostic"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix H : class, m : int, bits, eps, delta : real
  given bits >= 0, 1 <= size(H) <= 2^bits, 0 < eps <= 1, 0 < delta <= 1
  given m >= 2*(bits*ln(2) + ln(2/delta))/eps^2
  have ln(size(H)) <= bits*ln(2)
  show erm_failure(H, m, eps) <= delta   by finite_agnostic

theorem occam_compression "The algebra of Occam's razor for m samples explained in c m^alpha bits" bound "occam-compression"
  cite "Blumer, Ehrenfeucht, Haussler and Warmuth 1987, Occam's razor"
  fix m : int, c, alpha, eps, delta : real
  given c > 0, 0 <= alpha < 1, 0 < eps <= 1, 0 < delta <= 1, m >= 1
  given m >= 2*ln(1/delta)/eps, m >= (2*c*ln(2)/eps)^(1/(1 - alpha))
  have m^(1 - alpha) >= 2*c*ln(2)/eps
  have c * m^alpha * ln(2) <= m*eps/2
  show 2^(c * m^alpha) * exp(-m*eps) <= delta
