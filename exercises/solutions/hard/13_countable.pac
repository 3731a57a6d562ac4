version 1

def m(i, eps, delta) = ceil((2*ln(i) + ln(1/delta) + ln(pi^2/6)) / eps)

theorem m_is_positive "Every hypothesis faces a sample"
  fix eps, delta : real, i : int
  given 0 < eps < 1/2, 0 < delta < 1, i >= 1
  show m(i, eps, delta) >= 1

theorem survival "One bad hypothesis rarely survives"
  fix eps : real, m : int
  given 0 < eps < 1, m >= 0
  show (1 - eps)^m <= exp(-m*eps)

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem countable "Lemma 3's chain"
  fix eps, delta : real, i : int
  given 0 < eps < 1/2, 0 < delta < 1, i >= 1
  automation algebra
  have m(i, eps, delta) >= 1   by m_is_positive
  have m(i, eps, delta)*eps >= 2*ln(i) + ln(1/delta) + ln(pi^2/6)   "rounding up only helps"
  calc (1 - eps)^m(i, eps, delta)
    <= exp(-m(i, eps, delta)*eps)   by survival(m = m(i, eps, delta))
    <= 6/pi^2 * delta/i^2           by exp_below(x = -m(i, eps, delta)*eps, y = 6/pi^2 * delta/i^2)
