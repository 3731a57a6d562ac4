version 1

theorem root_of_sum "A square root is subadditive"
  fix x, y : real
  given x >= 0, y >= 0
  show sqrt(x + y) <= sqrt(x) + sqrt(y)

theorem sum_of_roots "Two roots are at most one of twice the sum"
  fix x, y : real
  given x >= 0, y >= 0
  show sqrt(x) + sqrt(y) <= sqrt(2*(x + y))

theorem slip_in_a_root "Find the slip: two deviations under one root"
  fix a, b, m : real
  given a >= 0, b >= 0, m > 0
  automation algebra
  calc sqrt(a/m) + sqrt(b/m)
    <= sqrt(2*(a/m + b/m))   by sum_of_roots(x = a/m, y = b/m)
    == sqrt(2*(a + b)/m)     "a common denominator"
