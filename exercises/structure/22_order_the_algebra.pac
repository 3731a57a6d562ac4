version 1

text """These are the steps that take m out of its logarithm in the VC bounds. All are true, but they are in
  the wrong order. Put each after those that it needs, and remove the ?."""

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
  have exp(d*ln(m) - 2*rate*m) <= delta    by exp_below(x = d*ln(m) - 2*rate*m, y = delta)
  have d*ln(m) - 2*rate*m <= ln(delta)     "this is the size of m"
  have d*ln(m) <= rate*m + d*ln(d/rate)    "split the logarithm, and multiply by d"
  have ln(rate*m/d) <= rate*m/d - 1        by log_tangent(x = rate*m/d)
  show m^d * exp(-2*rate*m) <= delta       ?
