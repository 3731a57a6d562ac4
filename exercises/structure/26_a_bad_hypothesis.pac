version 1

text """This is the first step of every PAC bound, now with the probability in it. The sample `S` is `m`
  independent draws from `D`, and the hypothesis `h` is right on one draw with probability at most `1 - eps`.
  Bound the chance that it is right on them all."""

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
  show Pr(S ~ D^m, h(S(j)) == c(S(j)) for all j in 1..m) <= exp(-m*eps)   ?
