version 1

theorem boole "The union bound"
  fix W, I : type, D : dist(W), A : (I, W) -> bool, U : set(I)
  given finite(U)
  have indicator(A(i, w) for some i in U) <= sum(i in U, indicator(A(i, w))) for all w : W
  calc Pr(w ~ D, A(i, w) for some i in U)
    <= E(w ~ D, sum(i in U, indicator(A(i, w))))
    == sum(i in U, Pr(w ~ D, A(i, w)))

theorem each_at_most "A sum is at most the number of its terms, times a bound on each"
  fix I : type, U : set(I), f : I -> real, b : real
  given finite(U), f(i) <= b for all i in U
  show sum(i in U, f(i)) <= card(U)*b

theorem exp_below "To bound an exponential, bound its exponent"
  fix x, y : real
  given y > 0, x <= ln(y)
  show exp(x) <= y

theorem many_hypotheses "Fill in a union bound: a finite class"
  fix W, I : type, D : dist(W), survives : (I, W) -> bool, H : set(I), eps, delta : real, m : int
  given finite(H), card(H) >= 1, delta > 0, m*eps >= ln(card(H)/delta)
  given Pr(w ~ D, survives(h, w)) <= exp(-m*eps) for all h in H
  automation algebra
  have exp(-m*eps) <= delta/card(H)   by exp_below(x = -m*eps, y = delta/card(H))
  calc Pr(w ~ D, survives(h, w) for some h in H)
    <= sum(h in H, Pr(w ~ D, survives(h, w)))   by boole   "the union bound"
    <= card(H) * exp(-m*eps)                    by each_at_most(b = exp(-m*eps))   "term by term"
    <= delta                                    "each hypothesis keeps within its share"
