version 1

theorem tangent "The exponential lies above its tangent at 0"
  fix x : real
  show 1 + x <= exp(x)

theorem power_grows "A power grows with its base"
  fix a, b : real, n : int
  given 0 < a <= b, n >= 0
  show a^n <= b^n

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem order_a_chain "Order the steps: from one sample to a sample size"
  fix eps, delta : real, m : int
  given 0 < eps < 1, delta > 0, m >= 0, m*eps >= ln(1/delta)
  automation algebra
  have 1 - eps <= exp(-eps)          by tangent(x = -eps)
  have (1 - eps)^m <= exp(-eps)^m    by power_grows(a = 1 - eps, b = exp(-eps), n = m)
  have (1 - eps)^m <= exp(-m*eps)    "a power of a power"
  have exp(-m*eps) <= delta          by exp_below(x = -m*eps, y = delta)
  show (1 - eps)^m <= delta          "the last two steps"
