version 1

theorem either "The union bound, for an event that needs one of two others"
  fix W : type, D : dist(W), A, B, C : W -> bool
  given C(w) implies A(w) or B(w) for all w : W
  show Pr(w ~ D, C(w)) <= Pr(w ~ D, A(w)) + Pr(w ~ D, B(w))

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem survival "One bad hypothesis rarely survives"
  fix eps : real, m : int
  given 0 < eps < 1, m >= 0
  show (1 - eps)^m <= exp(-m*eps)

theorem two_strips "Fill in a union bound: the two ends of an interval"
  fix W : type, D : dist(W), fails, left, right : W -> bool, eps, delta : real, m : int
  given 0 < eps < 1, delta > 0, m >= 0, m*eps/2 >= ln(2/delta)
  given fails(w) implies left(w) or right(w) for all w : W
  given Pr(w ~ D, left(w)) <= (1 - eps/2)^m, Pr(w ~ D, right(w)) <= (1 - eps/2)^m
  automation algebra
  have (1 - eps/2)^m <= exp(-m*eps/2)   by survival(eps = eps/2)
  have exp(-m*eps/2) <= delta/2         by exp_below(x = -m*eps/2, y = delta/2)
  calc Pr(w ~ D, fails(w))
    <= Pr(w ~ D, left(w)) + Pr(w ~ D, right(w))   by either   "a failure misses a strip"
    <= delta   "each strip keeps within its half"
