version 1

theorem survival "One bad hypothesis rarely survives"
  fix eps : real, m : int
  given 0 < eps < 1, m >= 0
  show (1 - eps)^m <= exp(-m*eps)

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem slip_in_a_sign "Find the slip: solving for the sample size"
  fix eps, delta : real, m : int
  given 0 < eps < 1, 0 < delta < 1, m >= 0, m*eps >= ln(1/delta)
  automation algebra
  have -m*eps <= -ln(1/delta)   "changing the sign turns the inequality round"
  calc (1 - eps)^m
    <= exp(-m*eps)   by survival
    <= delta         by exp_below(x = -m*eps, y = delta)
