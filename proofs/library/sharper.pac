version 1
use agarwal

section "Sharper constants in the VC bounds"
text """Equations (8) and (10) allow about half the 12 of equations (7) and (9). The worst case is
  eps = delta = 1 with a large d, and there each constant below is within 0.2% of one that fails."""

def sharper_agnostic_size(d, eps, delta) = 64/eps^2 * (2*d*ln(5.94/eps) + ln(4/delta))
  "Equation (7), with 5.94 for 12"
def sharper_realizable_size(d, eps, delta) = 4/eps * (d*ln(6.34/eps) + ln(2/delta))
  "Equation (9), with 6.34 for 12"

theorem tangent_at_the_edge "The tangent that removes ln(m), drawn where m is least"
  cite "the tangent of ln at A"
  fix m, d, rate, A, slack : real
  given d > 0, rate > 0, A >= 1, slack >= 0, m > 0
  given rate*m >= d*A + slack
  given ln(2*e*A/rate) <= 2*A
  calc d*ln(2*e*m/d) + slack
    == d*ln(2*e*A/rate) + d*ln(rate*m/(d*A)) + slack
    <= 2*d*A + d*ln(rate*m/(d*A)) + slack
    <= 2*d*A + rate*m/A - d + slack
    <= 2*rate*m

theorem growth_under_tail "A sample size at which an exponential tail beats polynomial growth"
  cite "the tangent of ln at A"
  fix m, d, rate, A, c, delta : real
  given d > 0, rate > 0, A >= 1, 0 < delta <= c, m > 0
  given rate*m >= d*A + ln(c/delta)
  given ln(2*e*A/rate) <= 2*A
  have d*ln(2*e*m/d) + ln(c/delta) <= 2*rate*m   by tangent_at_the_edge(slack = ln(c/delta))
  show c * (2*e*m/d)^d * exp(-2*rate*m) <= delta

theorem vc_agnostic_sharper "Theorem 3.1, with 5.94 for 12" bound "vc-agnostic-sharper"
  cite "after Agarwal, Learnability: Basic Definitions, Examples, Results, Theorem 3.1"
  fix H : class, m : int, eps, delta : real
  let d = vc(H)
  let A = 2*ln(5.94/eps)
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= sharper_agnostic_size(d, eps, delta)
  have m >= d
  have ln(2*e*A/(eps^2/64)) <= 2*A   "this step fixes the constant"
  calc erm_failure(H, m, eps)
    <= 4 * (2*e*m/d)^d * exp(-m*eps^2/32)   by erm_deviation
    <= delta                                by growth_under_tail(rate = eps^2/64, c = 4)

theorem vc_realizable_sharper "Theorem 3.2, with 6.34 for 12" bound "vc-realizable-sharper"
  cite "after Agarwal, Learnability: Basic Definitions, Examples, Results, Theorem 3.2"
  fix H : class, m : int, eps, delta : real
  let d = vc(H)
  let A = ln(6.34/eps)
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= sharper_realizable_size(d, eps, delta)
  have m >= d
  have ln(2*e*A/(eps/4)) <= 2*A   "this step fixes the constant"
  calc bad_consistent(H, m, eps)
    <= 2 * growth(H, 2*m) * exp(-m*eps/2)   by double_sample
    <= 2 * (2*e*m/d)^d * exp(-m*eps/2)      by growth_is_polynomial
    <= delta                                by growth_under_tail(rate = eps/4, c = 2)

theorem agnostic_constant_too_small "With 5.93, (7) no longer follows from (8), at eps = delta = 1"
  cite "after Agarwal, Learnability: Basic Definitions, Examples, Results, Theorem 3.1"
  fix m, d : int
  given d >= 1, m >= 64 * (2*d*ln(5.93) + ln(4))
  show 4 * (2*e*m/d)^d * exp(-m/32) <= 1
  expect refuted

theorem realizable_constant_too_small "With 6.33, (9) no longer follows from (10) and Sauer's estimate"
  cite "after Agarwal, Learnability: Basic Definitions, Examples, Results, Theorem 3.2"
  fix m, d : int
  given d >= 1, m >= 4 * (d*ln(6.33) + ln(2))
  show 2 * (2*e*m/d)^d * exp(-m/2) <= 1
  expect refuted

section "Sample sizes from the swap lemma's own tails"
text """The swap lemma gives more than equations (8) and (10) ask of it: the rate `ln(1 + eps)` for `eps/2`, and
  `eps^2/8` for `eps^2/32`. A tangent that takes a sixth of the exponent, and not half, saves more."""

def size_at_rate(d, rate, c, delta) = 6/(5*rate) * (d*ln(12/rate) + ln(c/delta))
  "Samples that bring c growth(H, 2m) exp(-rate m) down to delta"

theorem growth_under_rate "A sample size at which an exponential tail beats the growth function"
  cite "the tangent of ln, and Sauer 1972"
  fix H : class, m : int, rate, c, delta : real
  let d = vc(H)
  given d >= 1, 0 < rate <= 1, 0 < delta <= c, m >= size_at_rate(d, rate, c, delta)
  have m >= d
  calc d*ln(2*e*m/d) + ln(c/delta)
    <= rate*m/6 + d*ln(12/rate) + ln(c/delta)   by logarithm_against_line(rate = rate/6)
    <= rate*m
  calc c * growth(H, 2*m) * exp(-rate*m)
    <= c * (2*e*m/d)^d * exp(-rate*m)   by growth_is_polynomial(m = 2*m)
    <= delta
  show m >= 1 and c * growth(H, 2*m) * exp(-rate*m) <= delta

theorem vc_agnostic_swap "A smaller sample size for Theorem 3.1, from the swap lemma" bound "vc-agnostic-swap"
  cite "after Vapnik and Chervonenkis 1971"
  fix H : class, m : int, eps, delta : real
  let d = vc(H)
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= size_at_rate(d, eps^2/8, 2, delta)
  have m >= 1 and 2 * growth(H, 2*m) * exp(-(eps^2/8)*m) <= delta   by growth_under_rate(rate = eps^2/8, c = 2)
  calc erm_failure(H, m, eps)
    <= deviation(H, m, eps/2)                     by erm_below_deviation
    <= 2 * growth(H, 2*m) * exp(-m*(eps/2)^2/2)   by uniform_tail
    <= delta

theorem vc_realizable_swap "A smaller sample size for Theorem 3.2, from the swap lemma" bound "vc-realizable-swap"
  cite "after Blumer, Ehrenfeucht, Haussler and Warmuth 1989"
  fix H : class, m : int, eps, delta : real
  let d = vc(H)
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= size_at_rate(d, ln(1 + eps), 1, delta)
  have m >= 1 and 1 * growth(H, 2*m) * exp(-ln(1 + eps)*m) <= delta   by growth_under_rate(rate = ln(1 + eps), c = 1)
  calc bad_consistent(H, m, eps)
    <= growth(H, 2*m)/(1 + eps)^m   by realizable_tail
    <= delta
