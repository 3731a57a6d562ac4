# Each construct of the typed language, for the tests and as a seed for fuzzing.
def error(h, c, D) = Pr(x ~ D, h(x) != c(x))
folded def spread(f : X -> real, S : set(X)) = sup(x in S, f(x)) - inf(x in S, f(x))

theorem constructs "Every construct"
  fix X : type, D : dist(X), h, c : X -> bool, S : set(X), f : X -> real, u : vector, A : matrix
  fix m in 1..oo
  let gap(x) = abs(f(x) - E(y ~ D, f(y) | h(y)))
  given small: gap(x) <= 1 for all x in S
  given norm(A*u - 2*u) > 0 or not {x in S : c(x)} == {}
  have fits: Pr(s ~ D^m, h(s(j)) == c(s(j)) for all j in 1..m) == (1 - error(h, c, D))^m   admit
  have finite(T) implies card(T) >= 0 for all T : set(X)   by induction on T adding z
  have n >= 0 for all n in 0..m   by induction on n proof
    case n == 0
    case n > 0   by hypothesis
      have n + 1 > 1
  end
  begin
    fix z in S
    assume close: f(z) > 0
    obtain w : X with f(w) >= f(z)   by close
    calc gap(z) <= 1   by small(x = z)
      < 2
  end
  show spread(f, S) >= 0 implies true   by spread, sup_above(S = S), fits
