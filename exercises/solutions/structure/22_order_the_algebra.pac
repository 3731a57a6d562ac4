version 1

theorem log_tangent "The logarithm lies below its tangent at 1"
  fix x : real
  given x > 0
  show ln(x) <= x - 1

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem order_the_algebra "Order the steps: a polynomial against an exponential"
  fix m, d, rate, delta : real
  given m > 0, d > 0, rate > 0, delta > 0, rate*m >= d*ln(d/rate) + ln(1/delta)
  automation algebra
  have ln(rate*m/d) <= rate*m/d - 1        by log_tangent(x = rate*m/d)
  have d*ln(m) <= rate*m + d*ln(d/rate)    "split the logarithm, and multiply by d"
  have d*ln(m) - 2*rate*m <= ln(delta)     "this is the size of m"
  have exp(d*ln(m) - 2*rate*m) <= delta    by exp_below(x = d*ln(m) - 2*rate*m, y = delta)
  show m^d * exp(-2*rate*m) <= delta       "a power is an exponential"
