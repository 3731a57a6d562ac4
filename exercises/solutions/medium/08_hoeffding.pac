version 1

fact uniform_hoeffding "Hoeffding's inequality, with a union bound"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix H : class, m : int, eps : real
  given size(H) >= 1, m >= 1, eps > 0
  show deviation(H, m, eps) <= 2 * size(H) * exp(-2*m*eps^2)

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem hoeffding "Uniform convergence for a finite class"
  fix H : class, eps, delta : real, m : int
  given size(H) >= 1, eps > 0, 0 < delta < 1, m >= 1, 2*m*eps^2 >= ln(2*size(H)/delta)
  automation algebra
  have exp(-2*m*eps^2) <= delta/(2*size(H))   by exp_below(x = -2*m*eps^2, y = delta/(2*size(H)))
  calc deviation(H, m, eps)
    <= 2 * size(H) * exp(-2*m*eps^2)   by uniform_hoeffding
    <= delta                           "the choice of m"
