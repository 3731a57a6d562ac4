version 1

theorem every_draw "The chance that every draw has a property"
  fix Z : type, D : dist(Z), P : Z -> bool, m : int
  given m >= 0
  show Pr(S ~ D^m, P(S(j)) for all j in 1..m) == Pr(z ~ D, P(z))^m

theorem survival "One bad hypothesis rarely survives"
  fix eps : real, m : int
  given 0 < eps < 1, m >= 0
  show (1 - eps)^m <= exp(-m*eps)

theorem power_grows "A power grows with its base"
  fix a, b : real, n : int
  given 0 <= a <= b, n >= 1
  show a^n <= b^n

theorem a_bad_hypothesis "From one draw to a sample"
  fix X : type, D : dist(X), h, c : X -> bool, eps : real, m : int
  given 0 < eps < 1, m >= 1, Pr(x ~ D, h(x) == c(x)) <= 1 - eps
  automation algebra
  calc Pr(S ~ D^m, h(S(j)) == c(S(j)) for all j in 1..m)
    == Pr(x ~ D, h(x) == c(x))^m   by every_draw   "the draws are independent"
    <= (1 - eps)^m                 by power_grows(a = Pr(x ~ D, h(x) == c(x)), b = 1 - eps, n = m)
    <= exp(-m*eps)                 by survival
