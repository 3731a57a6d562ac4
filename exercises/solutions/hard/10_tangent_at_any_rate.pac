version 1

theorem log_tangent "The logarithm lies below its tangent at 1"
  fix x : real
  given x > 0
  show ln(x) <= x - 1

theorem tangent_at_any_rate "A logarithm under any line"
  fix m, d, rate : real
  given m > 0, d > 0, rate > 0
  automation algebra
  have ln(rate*m/d) <= rate*m/d - 1   by log_tangent(x = rate*m/d)
  show d*ln(m) <= rate*m + d*ln(d/rate) - d   "split the logarithm, and multiply by d"
