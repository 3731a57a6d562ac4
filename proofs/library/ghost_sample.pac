version 1
use dimension
use elementary
use probability
use worst_cases

section "The ghost sample"
text """Beside the sample S draw a second one, T. On the two together a class shows only finitely many patterns.
  Swapping S(j) with T(j) changes neither their distribution nor the patterns, so each pattern's factor for
  entry j may be replaced by its average over the two orders."""

def seen(S : int -> Z, T : int -> Z, m : int) = union({S(j) : j in 1..m}, {T(j) : j in 1..m})
  "The entries of both samples"

theorem either_order "Two independent draws may be swapped" cite "standard probability"
  fix Z : type, D : dist(Z), G : (Z, Z) -> real, M : real
  given 0 <= G(x, y) and G(x, y) + G(y, x) <= 2*M for all x, y : Z
  have 0 <= G(x, y) <= 2*M for all x, y : Z
  calc 2*E(x ~ D, y ~ D, G(x, y))
    == E(x ~ D, y ~ D, G(x, y)) + E(x ~ D, y ~ D, G(y, x))   by E_exchange
    == E(x ~ D, y ~ D, G(x, y) + G(y, x))
    <= 2*M
  show E(x ~ D, y ~ D, G(x, y)) <= M

theorem swap_in_turn "Swapping the entries of two samples, the last first" cite "standard probability"
  fix Z : type, D : dist(Z), F : (int, set(Z), int -> Z, int -> Z) -> real, K : int -> real, c : real
  let longer(n : int, A : set(Z), S : int -> Z, T : int -> Z, x : Z, y : Z) =
    F(n + 1, A, extended(S, n + 1, x), extended(T, n + 1, y))
  given c >= 0, 0 <= F(n, A, S, T) <= K(n) for all S, T : int -> Z for all A : set(Z) for all n in 0..oo
  given paired: longer(n, A, S, T, x, y) + longer(n, A, S, T, y, x) <= 2*c*F(n, union(A, {x, y}), S, T)
    for all x, y : Z for all S, T : int -> Z for all A : set(Z) for all n in 0..oo
  show E(S ~ D^k, T ~ D^k, F(k, B, S, T)) <= K(0)*c^k for all B : set(Z) for all k in 0..oo
    by induction on k proof
    let mean(x : Z, y : Z) = E(S ~ D^k, T ~ D^k, longer(k, B, S, T, x, y))
    have both: mean(x, y) + mean(y, x) <= 2*(K(0)*c^(k + 1)) for all x, y : Z proof
      calc mean(x, y) + mean(y, x)
        == E(S ~ D^k, T ~ D^k, longer(k, B, S, T, x, y) + longer(k, B, S, T, y, x))
        <= E(S ~ D^k, T ~ D^k, 2*c*F(k, union(B, {x, y}), S, T))   by paired
        == 2*c*E(S ~ D^k, T ~ D^k, F(k, union(B, {x, y}), S, T))
        <= 2*c*(K(0)*c^k)                                          by hypothesis
        == 2*(K(0)*c^(k + 1))
    end
    calc E(S ~ D^(k + 1), T ~ D^(k + 1), F(k + 1, B, S, T))
      == E(S ~ D^k, x ~ D, T ~ D^k, y ~ D, longer(k, B, S, T, x, y))   by iid_step
      == E(x ~ D, y ~ D, mean(x, y))                                   "the order of the draws does not matter"
      <= K(0)*c^(k + 1)                                                by either_order, both
  end
  try D in {bernoulli(1/2)}, F in {fun(n : int, A : set(int), S : int -> int, T : int -> int, 1)}, K in {fun(n : int, 1)}, c in {1}

theorem few_products "A sum of at most N products of bounded factors" cite "standard algebra"
  fix Y : type, U : set(Y), f : (Y, int) -> real, n : int, b, N : real
  given n >= 0, b >= 0, finite(U), card(U) <= N, 0 <= f(y, j) <= b for all j : int for all y : Y
  calc sum(y in U, prod(j in 1..n, f(y, j)))
    <= sum(y in U, prod(j in 1..n, b))
    <= N*b^n
  show 0 <= sum(y in U, prod(j in 1..n, f(y, j))) <= N*b^n

theorem swap_lemma "The swap lemma" cite "after Vapnik and Chervonenkis 1971"
  fix Z, Y : type, D : dist(Z), patterns : set(Z) -> set(Y), u : (Y, Z, Z) -> real, m : int, c, N : real
  fix F : (int -> Z, int -> Z) -> real
  given m >= 0, finite(patterns(A)) for all A : set(Z), card(patterns(A)) <= N for all A : set(Z)
  given 0 <= u(b, x, y) and u(b, x, y) + u(b, y, x) <= 2*c for all x, y : Z for all b : Y
  let product(b : Y, S : int -> Z, T : int -> Z, n : int) = prod(j in 1..n, u(b, S(j), T(j)))
  given sums: F(S, T) == sum(b in patterns(seen(S, T, m)), product(b, S, T, m)) for all S, T : int -> Z
  have c >= 0 and (0 <= u(b, x, y) <= 2*c for all x, y : Z for all b : Y)
  let folded total(n : int, A : set(Z), S : int -> Z, T : int -> Z) =
    sum(b in patterns(union(A, seen(S, T, n))), product(b, S, T, n))
  have 0 <= total(n, A, S, T) <= N*(2*c)^n for all S, T : int -> Z for all A : set(Z) for all n in 0..oo
    by total, few_products(b = 2*c)
  let longer(n : int, A : set(Z), S : int -> Z, T : int -> Z, x : Z, y : Z) =
    total(n + 1, A, extended(S, n + 1, x), extended(T, n + 1, y))
  have paired: longer(n, A, S, T, x, y) + longer(n, A, S, T, y, x) <= 2*c*total(n, union(A, {x, y}), S, T)
    for all x, y : Z for all S, T : int -> Z for all A : set(Z) for all n in 0..oo proof
    let both = union(union(A, {x, y}), seen(S, T, n))
    have either: {v, w} == {x, y} implies longer(n, A, S, T, v, w) == sum(b in patterns(both), u(b, v, w)*product(b, S, T, n))
      for all v, w : Z proof
      have same: union(A, seen(extended(S, n + 1, v), extended(T, n + 1, w), n + 1)) == both
      have last: product(b, extended(S, n + 1, v), extended(T, n + 1, w), n + 1) == u(b, v, w)*product(b, S, T, n)
        for all b : Y   by prod_step(y = n + 1)
      have longer(n, A, S, T, v, w) == sum(b in patterns(both), u(b, v, w)*product(b, S, T, n))   by total, same, last
    end
    calc longer(n, A, S, T, x, y) + longer(n, A, S, T, y, x)
      == sum(b in patterns(both), u(b, x, y)*product(b, S, T, n))
         + sum(b in patterns(both), u(b, y, x)*product(b, S, T, n))   by either
      <= 2*c*sum(b in patterns(both), product(b, S, T, n))
      == 2*c*total(n, union(A, {x, y}), S, T)                         by total
  end
  have same: F(S, T) == total(m, {}, S, T) for all S, T : int -> Z   by total, sums
  have 0 <= F(S, T) <= N*(2*c)^m for all S, T : int -> Z   by same
  calc E(S ~ D^m, T ~ D^m, F(S, T))
    == E(S ~ D^m, T ~ D^m, total(m, {}, S, T))   by same
    <= N*c^m                                     by swap_in_turn(F = total, K = fun(n : int, N*(2*c)^n)), paired

theorem ghost_sample "The chance that some concept does much better on the sample than on fresh draws"
  cite "after Vapnik and Chervonenkis 1971"
  fix Z : type, H : class, D : dist(Z), place : Z -> point, label : Z -> bool, g : (bool, bool) -> real
  fix m : int, c, K : real
  let factor(h : point -> bool, x : Z, y : Z) = g(h(place(x)) != label(x), h(place(y)) != label(y))
  given m >= 0, K > 0, 0 <= g(a, b) and g(a, b) + g(b, a) <= 2*c for all a, b : bool
  have 0 <= g(a, b) <= 2*c for all a, b : bool
  let folded patterns(A : set(Z)) =
    if(A in {B : set(Z) : finite(B) and card(B) <= 2*m}, traces(H, {place(z) : z in A}), {B : set(point) : false})
  have finite(patterns(A)) for all A : set(Z)   by patterns, finite_traces
  have card(patterns(A)) <= growth(H, 2*m) for all A : set(Z)   by patterns, traces_below_growth, growth_is_least
  let u(B : set(point), x : Z, y : Z) = factor(fun(p : point, p in B), x, y)
  let folded total(S : int -> Z, T : int -> Z) = sum(B in patterns(seen(S, T, m)), prod(j in 1..m, u(B, S(j), T(j))))
  have 0 <= total(S, T) <= growth(H, 2*m)*(2*c)^m for all S, T : int -> Z   by total, few_products(b = 2*c)
  have one: prod(j in 1..m, E(y ~ D, factor(h, S(j), y))) <= E(T ~ D^m, total(S, T))
    for all h in H for all S : int -> Z proof
    have each: prod(j in 1..m, factor(h, S(j), T(j))) <= total(S, T) for all T : int -> Z proof
      let B = trace(h, {place(z) : z in seen(S, T, m)})
      have finite(seen(S, T, m))
      have card(seen(S, T, m)) <= 2*m
      have B in patterns(seen(S, T, m))   by patterns
      calc prod(j in 1..m, factor(h, S(j), T(j)))
        == prod(j in 1..m, u(B, S(j), T(j)))
        <= total(S, T)   by total, one_term(k = B)
    end
    calc prod(j in 1..m, E(y ~ D, factor(h, S(j), y)))
      == E(T ~ D^m, prod(j in 1..m, factor(h, S(j), T(j))))   "the draws are independent"
      <= E(T ~ D^m, total(S, T))                              by each
  end
  calc Pr(S ~ D^m, prod(j in 1..m, E(y ~ D, factor(h, S(j), y))) >= K for some h in H)
    <= Pr(S ~ D^m, E(T ~ D^m, total(S, T)) >= K)   by one
    <= E(S ~ D^m, T ~ D^m, total(S, T))/K          by markov
    <= growth(H, 2*m)*c^m/K                        by swap_lemma(u = u, N = growth(H, 2*m)), total

section "Two tails from the one lemma"

theorem consistent_tail "A bad concept rarely fits the sample" cite "after Blumer, Ehrenfeucht, Haussler and Warmuth 1989"
  fix H : class, c : point -> bool, D : dist(point), m : int, eps : real
  given m >= 0, eps >= 0
  let g(a : bool, b : bool) = indicator(not a)*(1 + indicator(b))
  let gain(h : point -> bool, S : int -> point) = prod(j in 1..m, E(y ~ D, g(h(S(j)) != c(S(j)), h(y) != c(y))))
  have fits: error(h, c, D) >= eps and consistent(h, c, S, m) implies gain(h, S) >= (1 + eps)^m
    for all h : point -> bool for all S : int -> point proof
    calc gain(h, S)
      == prod(j in 1..m, 1 + error(h, c, D))
      >= (1 + eps)^m
  end
  calc Pr(S ~ D^m, (error(h, c, D) >= eps and consistent(h, c, S, m)) for some h in H)
    <= Pr(S ~ D^m, gain(h, S) >= (1 + eps)^m for some h in H)   by fits
    <= growth(H, 2*m)/(1 + eps)^m
       by ghost_sample(place = fun(x : point, x), label = c, g = g, c = 1, K = (1 + eps)^m)

theorem one_sided_tail "Training errors are rarely all off in one direction" cite "after Vapnik and Chervonenkis 1971"
  fix H : class, D : dist(pair(point, bool)), m : int, t : real
  given m >= 1
  let wrong(h : point -> bool, z : pair(point, bool)) = h(first(z)) != second(z)
  let g(a : bool, b : bool) = exp(t*(indicator(b) - indicator(a)))
  let gain(h : point -> bool, S : int -> pair(point, bool)) = prod(j in 1..m, E(y ~ D, g(wrong(h, S(j)), wrong(h, y))))
  have sign: g(a, b) + g(b, a) <= 2*exp(t^2/2) for all a, b : bool   by cosh_below_gaussian(x = t), cases(a, b)
  have off: t*(risk(h, D) - training_error(h, S, m)) >= t^2 implies gain(h, S) >= exp(m*t^2)
    for all h : point -> bool for all S : int -> pair(point, bool) proof
    have jensen: exp(t*(risk(h, D) - indicator(a))) <= E(y ~ D, g(a, wrong(h, y))) for all a : bool proof
      let mean = t*(risk(h, D) - indicator(a))
      calc exp(mean)
        == E(y ~ D, exp(mean)*(1 + t*(indicator(wrong(h, y)) - risk(h, D))))
        <= E(y ~ D, g(a, wrong(h, y)))
    end
    calc exp(m*t^2)
      <= exp(sum(j in 1..m, t*(risk(h, D) - indicator(wrong(h, S(j))))))
      == prod(j in 1..m, exp(t*(risk(h, D) - indicator(wrong(h, S(j))))))
      <= gain(h, S)   by jensen
  end
  calc Pr(S ~ D^m, t*(risk(h, D) - training_error(h, S, m)) >= t^2 for some h in H)
    <= Pr(S ~ D^m, gain(h, S) >= exp(m*t^2) for some h in H)   by off
    <= growth(H, 2*m)*exp(t^2/2)^m/exp(m*t^2)
       by ghost_sample(place = fun(z : pair(point, bool), first(z)), label = fun(z : pair(point, bool), second(z)),
                       g = g, c = exp(t^2/2), K = exp(m*t^2)), sign
    == growth(H, 2*m)*exp(-m*t^2/2)

theorem growth_is_positive "The growth function is not negative" cite "the definition of the growth function"
  fix H : class, m : int
  given m >= 0
  show growth(H, m) >= 0   by traces_below_growth, growth_is_least

theorem realizable_tail "A sharper form of equation (10)" cite "after Blumer, Ehrenfeucht, Haussler and Warmuth 1989"
  fix H : class, m : int, eps : real
  given m >= 0, eps >= 0
  have growth(H, 2*m) >= 0   by growth_is_positive
  show bad_consistent(H, m, eps) <= growth(H, 2*m)/(1 + eps)^m   by worst_consistent, consistent_tail

theorem uniform_tail "Uniform convergence, from the growth function" cite "after Vapnik and Chervonenkis 1971"
  fix H : class, m : int, eps : real
  given m >= 1, eps > 0
  let gap(h : point -> bool, S : int -> pair(point, bool), D : dist(pair(point, bool))) =
    risk(h, D) - training_error(h, S, m)
  let off(t : real, S : int -> pair(point, bool), D : dist(pair(point, bool))) = (t*gap(h, S, D) >= t^2 for some h in H)
  have each: Pr(S ~ D^m, abs(training_error(h, S, m) - risk(h, D)) >= eps for some h in H)
    <= 2*growth(H, 2*m)*exp(-m*eps^2/2) for all D : dist(pair(point, bool)) proof
    have sides: (abs(training_error(h, S, m) - risk(h, D)) >= eps for some h in H) implies off(eps, S, D) or off(-eps, S, D)
      for all S : int -> pair(point, bool) proof
      obtain g in H with abs(training_error(g, S, m) - risk(g, D)) >= eps
      have eps*gap(g, S, D) >= eps^2 or (-eps)*gap(g, S, D) >= (-eps)^2
    end
    calc Pr(S ~ D^m, abs(training_error(h, S, m) - risk(h, D)) >= eps for some h in H)
      <= Pr(S ~ D^m, off(eps, S, D) or off(-eps, S, D))              by sides
      <= Pr(S ~ D^m, off(eps, S, D)) + Pr(S ~ D^m, off(-eps, S, D))   by either_event
      <= 2*growth(H, 2*m)*exp(-m*eps^2/2)                            by one_sided_tail(t = eps), one_sided_tail(t = -eps)
  end
  show deviation(H, m, eps) <= 2*growth(H, 2*m)*exp(-m*eps^2/2)   by worst_deviation, each
