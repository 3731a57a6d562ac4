version 1

theorem tangent "The exponential lies above its tangent at 0"
  fix x : real
  show 1 + x <= exp(x)

theorem power_grows "A power grows with its base"
  fix a, b : real, n : int
  given 0 < a <= b, n >= 0
  show a^n <= b^n

theorem many_samples "Many samples"
  fix eps : real, m : int
  given 0 < eps < 1, m >= 0
  automation algebra
  have 1 - eps <= exp(-eps)   by tangent(x = -eps)
  calc (1 - eps)^m
    <= exp(-eps)^m    by power_grows(a = 1 - eps, b = exp(-eps), n = m)
    == exp(-m*eps)    "a power of a power"
