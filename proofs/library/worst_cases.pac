version 1
use definitions

section "From one distribution to the worst"
text "Each quantity is a sup over distributions, so what bounds the chance for every one of them bounds it."

theorem worst_consistent "A bound for every target and distribution bounds bad_consistent"
  cite "the definition of bad_consistent"
  fix H : class, m : int, eps, b : real
  let chance(c : point -> bool, D : dist(point)) =
    Pr(S ~ D^m, (error(h, c, D) >= eps and consistent(h, c, S, m)) for some h in H)
  given m >= 0, b >= 0
  show (chance(c, D) <= b for all D : dist(point) for all c in H) implies bad_consistent(H, m, eps) <= b proof
    have bounded(D : dist(point), chance(c, D)) for all c in H
    have sup(D : dist(point), chance(c, D)) <= b for all c in H
    have bounded(c in H, sup(D : dist(point), chance(c, D)))   by sup_least(a = b)
    case nonempty(H)
      calc bad_consistent(H, m, eps)
        == sup(c in H, D : dist(point), chance(c, D))   by bad_consistent
        <= b
    case not nonempty(H)   by bad_consistent
  end

theorem worst_deviation "A bound for every distribution bounds deviation" cite "the definition of deviation"
  fix H : class, m : int, eps, b : real
  let chance(D : dist(pair(point, bool))) =
    Pr(S ~ D^m, abs(training_error(h, S, m) - risk(h, D)) >= eps for some h in H)
  given m >= 1
  show (chance(D) <= b for all D : dist(pair(point, bool))) implies deviation(H, m, eps) <= b proof
    calc deviation(H, m, eps)
      == sup(D : dist(pair(point, bool)), chance(D))   by deviation
      <= b
  end

theorem worst_survivor "A bound for every target, distribution, list and sample size bounds bad_survivor"
  cite "the definition of bad_survivor"
  fix H : class, eps, delta, b : real
  let chance(c : point -> bool, D : dist(point), h : int -> point -> bool, n : int) =
    Pr(S ~ D^n, survives_badly(H, h, c, D, S, n, eps, delta))
  given eps > 0, delta > 0, b >= 0
  show (chance(c, D, h, n) <= b for all n in 0..oo for all h : int -> point -> bool for all D : dist(point) for all c in H)
    implies bad_survivor(H, eps, delta) <= b proof
    have nonempty(0..oo)
    have sup(n in 0..oo, chance(c, D, h, n)) <= b for all h : int -> point -> bool for all D : dist(point) for all c in H
    have sup(h : int -> point -> bool, n in 0..oo, chance(c, D, h, n)) <= b for all D : dist(point) for all c in H
    have sup(D : dist(point), h : int -> point -> bool, n in 0..oo, chance(c, D, h, n)) <= b for all c in H
    have bounded(c in H, sup(D : dist(point), h : int -> point -> bool, n in 0..oo, chance(c, D, h, n)))   by sup_least(a = b)
    case nonempty(H)
      calc bad_survivor(H, eps, delta)
        == sup(c in H, D : dist(point), h : int -> point -> bool, n in 0..oo, chance(c, D, h, n))   by bad_survivor
        <= b
    case not nonempty(H)   by bad_survivor
  end

theorem erm_is_near_best "If no training error is off by eps/2, a minimiser is within eps of the best"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix X : type, H : set(X -> bool), D : dist(pair(X, bool)), S : int -> pair(X, bool), m : int, eps : real
  given m >= 1
  show is_erm(h, H, S, m) implies risk(h, D) - best_risk(H, D) >= eps
    implies (abs(training_error(g, S, m) - risk(g, D)) >= eps/2 for some g in H) for all h in H proof
    case abs(training_error(g, S, m) - risk(g, D)) < eps/2 for all g in H
      have best_risk(H, D) >= training_error(h, S, m) - eps/2
  end

theorem erm_below_deviation "A minimiser fails only if some training error is off by eps/2"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix H : class, m : int, eps : real
  given m >= 1
  calc erm_failure(H, m, eps)
    == sup(D : dist(pair(point, bool)),
           Pr(S ~ D^m, (is_erm(h, H, S, m) and risk(h, D) - best_risk(H, D) >= eps) for some h in H))   by erm_failure
    <= sup(D : dist(pair(point, bool)),
           Pr(S ~ D^m, abs(training_error(h, S, m) - risk(h, D)) >= eps/2 for some h in H))           by erm_is_near_best
    == deviation(H, m, eps/2)                                                                          by deviation
