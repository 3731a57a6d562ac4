version 1

theorem log_tangent "The logarithm lies below its tangent at 1"
  fix x : real
  given x > 0
  show ln(x) <= x - 1

theorem solve_for_m "Getting m out of its logarithm"
  fix m, a, b : real
  given a > 0, m > 0, m >= 2*a*ln(2*a) + 2*b
  automation algebra
  have ln(m/(2*a)) <= m/(2*a) - 1   by log_tangent(x = m/(2*a))
  calc a*ln(m) + b
    <= m/2 + a*ln(2*a) + b   "split the logarithm, and multiply by a"
    <= m                     "the size is twice the last two terms"
