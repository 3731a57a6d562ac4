version 1

fact finite_union "The union bound over a finite class"
  cite "Blumer, Ehrenfeucht, Haussler and Warmuth 1989"
  fix H : class, m : int, eps : real
  given size(H) >= 1, m >= 0, 0 < eps <= 1
  show bad_consistent(H, m, eps) <= size(H) * (1 - eps)^m

theorem survival "One bad hypothesis rarely survives"
  fix eps : real, m : int
  given 0 < eps < 1, m >= 0
  show (1 - eps)^m <= exp(-m*eps)

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem occam "Occam's razor"
  fix H : class, eps, delta : real, m : int
  given size(H) >= 1, 0 < eps < 1, 0 < delta < 1, m >= 0, m*eps >= ln(size(H)/delta)
  automation algebra
  have (1 - eps)^m <= exp(-m*eps)     by survival
  have exp(-m*eps) <= delta/size(H)   by exp_below(x = -m*eps, y = delta/size(H))
  calc bad_consistent(H, m, eps)
    <= size(H) * (1 - eps)^m   by finite_union
    <= delta                   "each concept keeps within its share"
