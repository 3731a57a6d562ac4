version 1

theorem log_tangent "The logarithm lies below its tangent at 1"
  fix x : real
  given x > 0
  show ln(x) <= x - 1

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem vc_bound "The algebra of Theorem 3.2"
  fix m, d : int, eps, delta : real
  given d >= 1, m >= 1, eps > 0, delta > 0, m*eps/4 >= d*ln(8/eps) + ln(2/delta)
  automation algebra
  have ln(m*eps/(4*d)) <= m*eps/(4*d) - 1   by log_tangent(x = m*eps/(4*d))
  have d*ln(2*e*m/d) <= m*eps/4 + d*ln(8/eps)   "split the logarithms, and multiply by d"
  have exp(d*ln(2*e*m/d) - m*eps/2) <= delta/2   by exp_below(x = d*ln(2*e*m/d) - m*eps/2, y = delta/2)
  show 2 * (2*e*m/d)^d * exp(-m*eps/2) <= delta   "a power is an exponential"
