version 1

theorem tangent "The exponential lies above its tangent at 0"
  fix x : real
  show 1 + x <= exp(x)

theorem one_sample "One sample"
  fix eps : real
  given 0 < eps < 1
  automation algebra
  show 1 - eps <= exp(-eps)   by tangent(x = -eps)
