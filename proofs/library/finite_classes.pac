version 1
use facts
use elementary

section "Finite classes and Occam's razor"

fact hoeffding_union "Hoeffding's inequality and the union bound over a finite class"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix H : class, m : int, eps : real
  given size(H) >= 1, m >= 1, 0 < eps <= 1
  show deviation(H, m, eps) <= 2 * size(H) * exp(-2*m*eps^2)
  try H in {thresholds(6), intervals(5)}, m in {1, 4, 16, 64}, eps in {1/4, 1/2}

fact erm_needs_deviation "An empirical risk minimiser fails only if some training error is off by eps/2"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix H : class, m : int, eps : real
  given size(H) >= 1, m >= 1, 0 < eps <= 1
  show erm_failure(H, m, eps) <= deviation(H, m, eps/2)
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
