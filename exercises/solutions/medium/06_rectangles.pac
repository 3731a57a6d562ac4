version 1

theorem survival "One bad hypothesis rarely survives"
  fix eps : real, m : int
  given 0 < eps < 1, m >= 0
  show (1 - eps)^m <= exp(-m*eps)

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem rectangles "Four strips"
  fix eps, delta : real, m : int
  given 0 < eps < 1, 0 < delta < 1, m >= 0, m*eps/4 >= ln(4/delta)
  automation algebra
  calc (1 - eps/4)^m
    <= exp(-m*eps/4)   by survival(eps = eps/4)
    <= delta/4         by exp_below(x = -m*eps/4, y = delta/4)
  show 4 * (1 - eps/4)^m <= delta   "four strips"
