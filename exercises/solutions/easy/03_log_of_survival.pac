version 1

theorem log_tangent "The logarithm lies below its tangent at 1"
  fix x : real
  given x > 0
  show ln(x) <= x - 1

theorem log_of_survival "The logarithm of the chance to survive"
  fix eps : real, m : int
  given 0 < eps < 1, m >= 0
  automation algebra
  have ln(1 - eps) <= -eps   by log_tangent(x = 1 - eps)
  show m*ln(1 - eps) <= -m*eps   "multiply by m"
