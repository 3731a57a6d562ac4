version 1

theorem both "The union bound, for the failures of two events"
  fix W : type, D : dist(W), A, B : W -> bool
  show 1 - Pr(w ~ D, A(w) and B(w)) <= (1 - Pr(w ~ D, A(w))) + (1 - Pr(w ~ D, B(w)))

theorem slip_in_a_product "Find the slip: two events need not be independent"
  fix W : type, D : dist(W), A, B : W -> bool, delta : real
  given 0 <= delta <= 1, Pr(w ~ D, A(w)) >= 1 - delta, Pr(w ~ D, B(w)) >= 1 - delta
  automation algebra
  calc Pr(w ~ D, A(w) and B(w))
    >= Pr(w ~ D, A(w)) + Pr(w ~ D, B(w)) - 1   by both   "the union bound, for the two failures"
    >= 1 - 2*delta                             "each is at least 1 - delta"
