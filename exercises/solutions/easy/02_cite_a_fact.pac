version 1

fact sauer "Sauer's lemma at dimension 1" cite "Sauer 1972, On the density of families of sets"
  fix H : class, m : int
  given vc(H) == 1, m >= 0
  show growth(H, m) <= m + 1

theorem cite_a_fact "A class of dimension 1 cannot shatter three points"
  fix H : class
  given vc(H) == 1
  automation algebra
  show growth(H, 3) < 2^3   by sauer(m = 3)
