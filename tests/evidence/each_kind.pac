theorem tail
  fix eps : real, m : int
  given 0 < eps < 1, m >= 1
  show (1 - eps)^m <= exp(-m*eps)

theorem wrong
  fix x : real
  given x > 0
  show ln(x) <= x - 2

theorem hole
  fix x : real
  show x/x == 1

theorem empty
  fix x : real
  given x > 1, x^2 < 1
  show x > 5

theorem series
  show sum(1/i^2, i, 1, oo) == pi^2/7

fact smallness cite "a textbook"
  fix H : class
  show vc(H) <= size(H)

theorem corollary
  fix H : class
  given vc(H) >= 2
  show size(H) > 1 by smallness

theorem wrong_of_classes
  fix H : class
  show size(H) <= vc(H)
