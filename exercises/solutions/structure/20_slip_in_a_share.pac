version 1

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem slip_in_a_share "Find the slip: sharing out the confidence"
  fix eps, delta : real, m, n : int
  given eps > 0, 0 < delta < 1, n >= 1, m*eps >= ln(n/delta)
  automation algebra
  have exp(-m*eps) <= delta/n   by exp_below(x = -m*eps, y = delta/n)
  calc n*exp(-m*eps)
    <= n*(delta/n)   "each hypothesis keeps within its share"
    <= delta         "the shares add up"
