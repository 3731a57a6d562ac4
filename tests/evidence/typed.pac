theorem two_events
  fix W : type, D : dist(W), A, B : W -> bool
  show Pr(w ~ D, A(w) and B(w)) <= Pr(w ~ D, A(w))

theorem product
  fix W : type, D : dist(W), A, B : W -> bool
  show Pr(w ~ D, A(w) and B(w)) == Pr(w ~ D, A(w))*Pr(w ~ D, B(w))
