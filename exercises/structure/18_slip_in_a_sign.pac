version 1

text """The claim is true, and the proof looks right, but one of its lines is false. Find the slip, mend it,
  and then justify the last step."""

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
  have -m*eps >= -ln(1/delta)   "change the sign of both sides"
  calc (1 - eps)^m
    <= exp(-m*eps)   by survival
    <= delta         ?
