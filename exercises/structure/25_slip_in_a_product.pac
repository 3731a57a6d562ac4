version 1

text """Two runs of a learner each fail with probability at most `delta`, and we want both to succeed. The
  claim is true, but the proof takes something for granted. Find the false line, and argue another way."""

theorem both "The union bound, for the failures of two events"
  fix W : type, D : dist(W), A, B : W -> bool
  show 1 - Pr(w ~ D, A(w) and B(w)) <= (1 - Pr(w ~ D, A(w))) + (1 - Pr(w ~ D, B(w)))

theorem slip_in_a_product "Find the slip: two events need not be independent"
  fix W : type, D : dist(W), A, B : W -> bool, delta : real
  given 0 <= delta <= 1, Pr(w ~ D, A(w)) >= 1 - delta, Pr(w ~ D, B(w)) >= 1 - delta
  automation algebra
  calc Pr(w ~ D, A(w) and B(w))
    == Pr(w ~ D, A(w)) * Pr(w ~ D, B(w))   ?
    >= (1 - delta)^2                       "each factor is at least 1 - delta"
    >= 1 - 2*delta                         "drop the square"
