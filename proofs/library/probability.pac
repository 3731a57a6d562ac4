version 1
use definitions

section "Probability"
text """The first facts about expectation, from the kernel's laws. They hold of every discrete distribution, and
  of any other where the functions that they name are measurable."""

theorem one_term "One term is at most a sum with no negative term" cite "standard algebra"
  fix I : type, U : set(I), f : I -> real, k : I
  given finite(U), k in U, f(i) >= 0 for all i in U
  show f(k) <= sum(i in U, f(i))

theorem Pr_monotone "An event is no likelier than one that it implies" cite "standard probability"
  fix W : type, D : dist(W), P, Q : W -> bool
  given P(w) implies Q(w) for all w : W
  show Pr(w ~ D, P(w)) <= Pr(w ~ D, Q(w))

theorem markov "Markov's inequality" cite "standard probability"
  fix W : type, D : dist(W), f : W -> real, a : real
  given a > 0, integrable(w ~ D, f(w)), f(w) >= 0 for all w : W
  calc Pr(w ~ D, f(w) >= a)
    <= E(w ~ D, f(w)/a)   "the indicator of the event is at most f/a"
    == E(w ~ D, f(w))/a

theorem chebyshev "Chebyshev's inequality" cite "standard probability"
  fix W : type, D : dist(W), f : W -> real, a : real
  given a > 0, integrable(w ~ D, f(w)), integrable(w ~ D, f(w)^2)
  let mu = E(w ~ D, f(w))
  calc Pr(w ~ D, abs(f(w) - mu) >= a)
    <= Pr(w ~ D, (f(w) - mu)^2 >= a^2)
    <= E(w ~ D, (f(w) - mu)^2)/a^2   by markov
    == Var(w ~ D, f(w))/a^2

theorem chernoff "Chernoff's method: Markov's inequality for an exponential" cite "standard probability"
  fix W : type, D : dist(W), f : W -> real, a, t : real
  given t >= 0, integrable(w ~ D, exp(t*f(w)))
  calc Pr(w ~ D, f(w) >= a)
    <= Pr(w ~ D, exp(t*f(w)) >= exp(t*a))
    <= E(w ~ D, exp(t*f(w)))/exp(t*a)   by markov

theorem either_event "The union bound, for two events" cite "Boole's inequality"
  fix W : type, D : dist(W), A, B : W -> bool
  show Pr(w ~ D, A(w) or B(w)) <= Pr(w ~ D, A(w)) + Pr(w ~ D, B(w))

theorem boole "The union bound" cite "Boole's inequality"
  fix W, I : type, D : dist(W), A : (I, W) -> bool, U : set(I)
  given finite(U)
  show Pr(w ~ D, A(i, w) for some i in U) <= sum(i in U, Pr(w ~ D, A(i, w)))

theorem countable_boole "The union bound, for a sequence of events" cite "Boole's inequality"
  fix W : type, D : dist(W), A : (int, W) -> bool, p : int -> real
  given Pr(w ~ D, A(i, w)) <= p(i) for all i in 1..oo
  given converges(sum(p(i), i, 1, oo))
  have converges(sum(Pr(w ~ D, A(i, w)), i, 1, oo))
  have summable(i in 1..oo, Pr(w ~ D, A(i, w)))
  calc Pr(w ~ D, A(i, w) for some i in 1..oo)
    <= sum(i in 1..oo, Pr(w ~ D, A(i, w)))
    <= sum(p(i), i, 1, oo)

theorem almost_the_same "Values that are almost surely equal have the same probabilities" cite "standard probability"
  fix W, V : type, D : dist(W), P : W -> bool, X, Y : W -> V, Q : V -> bool
  given Pr(w ~ D, P(w)) == 1, P(w) implies X(w) == Y(w) for all w : W
  have P(w) implies indicator(Q(X(w))) == indicator(Q(Y(w))) for all w : W
  calc Pr(w ~ D, Q(X(w)))
    == E(w ~ D, indicator(Q(X(w))))
    == E(w ~ D, indicator(Q(Y(w))))
       by E_almost_surely(f = fun(w : W, indicator(Q(X(w)))), g = fun(w : W, indicator(Q(Y(w)))), P = P, D = D)
    == Pr(w ~ D, Q(Y(w)))

theorem no_worse_than_average "The probabilistic method: some outcome is at most the mean"
  cite "standard probability"
  fix W : type, D : dist(W), f : W -> real
  given integrable(w ~ D, f(w))
  let mu = E(w ~ D, f(w))
  show f(w) <= mu for some w : W proof
    case mu < f(w) for all w : W
      have Pr(w ~ D, mu == f(w)) == 1   by E_monotone(f = fun(w : W, mu), g = f, D = D)
      have Pr(w ~ D, mu == f(w)) == 0
  end

section "Samples"

def extended(S : int -> Z, k : int, z : Z) = fun(j : int, if(j == k, z, S(j)))
  "The sample with z as its entry number k"

theorem product_moment "The exponential moment of a sum of independent variables" cite "standard probability"
  fix W, I, V : type, D : dist(W), U, J : set(I), X : (I, W) -> V, f : (I, V) -> real, t : real
  given finite(U), subset(U, J), mutually_independent(D, J, X), integrable(w ~ D, exp(t*f(i, X(i, w)))) for all i in U
  calc E(w ~ D, exp(t*sum(i in U, f(i, X(i, w)))))
    == E(w ~ D, prod(i in U, exp(t*f(i, X(i, w)))))
    == prod(i in U, E(w ~ D, exp(t*f(i, X(i, w)))))

theorem draws_moment "The exponential moment of a sum over independent draws" cite "standard probability"
  fix Z : type, D : dist(Z), f : (int, Z) -> real, m : int, t : real
  given m >= 0, integrable(z ~ D, exp(t*f(j, z))) for all j in 1..m
  show E(S ~ D^m, exp(t*sum(j in 1..m, f(j, S(j))))) == prod(j in 1..m, E(z ~ D, exp(t*f(j, z))))

theorem every_draw "The chance that every draw has a property" cite "standard probability"
  fix Z : type, D : dist(Z), P : Z -> bool, m : int
  given m >= 0
  show Pr(S ~ D^m, P(S(j)) for all j in 1..m) == Pr(z ~ D, P(z))^m

theorem bad_rarely_fits "A bad hypothesis rarely fits the first k draws" cite "standard probability"
  fix X, Y : type, D : dist(X), h, c : X -> Y, k, n : int, eps : real
  given 0 <= k <= n, error(h, c, D) >= eps
  calc Pr(S ~ D^n, consistent(h, c, S, k))
    == (1 - error(h, c, D))^k   "the draws are independent"
    <= (1 - eps)^k

theorem bad_rarely_survives "The union bound over a list of hypotheses, each with a test of its own length"
  cite "Linial, Mansour and Rivest 1988, Results on learnability and the Vapnik-Chervonenkis dimension"
  fix X, Y : type, D : dist(X), c : X -> Y, h : int -> X -> Y, length : int -> int, n : int, eps : real
  given n >= 0, 0 < eps < 1, length(i) >= 0 for all i in 1..oo, converges(sum((1 - eps)^length(i), i, 1, oo))
  let tested(i : int) = length(i) <= n and error(h(i), c, D) >= eps
  let fools(i : int, S : int -> X) = tested(i) and consistent(h(i), c, S, length(i))
  have each: Pr(S ~ D^n, fools(i, S)) <= (1 - eps)^length(i) for all i in 1..oo proof
    case tested(i)
      calc Pr(S ~ D^n, fools(i, S))
        <= Pr(S ~ D^n, consistent(h(i), c, S, length(i)))
        <= (1 - eps)^length(i)   by bad_rarely_fits
    case not tested(i)
      calc Pr(S ~ D^n, fools(i, S)) <= Pr(S ~ D^n, false) == 0
  end
  show Pr(S ~ D^n, fools(i, S) for some i in 1..oo) <= sum((1 - eps)^length(i), i, 1, oo)
    by countable_boole(A = fools, p = fun(i : int, (1 - eps)^length(i))), each
  try D in {bernoulli(1/2)}, c in {fun(x : int, true)}, h in {fun(i : int, x : int, x == 1)},
      length in {fun(i : int, i)}, n in {2}, eps in {1/2}
