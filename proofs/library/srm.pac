version 1
use finite_classes

section "Structural risk minimisation"
text """Class number k of a sequence gets the share w(k) of the failure probability, and so a penalty.
  The learner minimises training error plus penalty."""

theorem square_weights "The weights 6/(pi k)^2 share out all of delta" cite "Euler's sum of 1/k^2"
  fix delta : real
  show sum(6*delta/(pi*k)^2, k, 1, oo) == delta

theorem telescoping_weights "The weights 1/(k(k + 1)) share out all of delta" cite "a telescoping series"
  fix delta : real
  show sum(delta/(k*(k + 1)), k, 1, oo) == delta

theorem srm_penalty "The penalty at which a finite class keeps to its share w of delta"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix H : class, m : int, w, penalty, delta : real
  given size(H) >= 1, m >= 1, 0 < w <= 1, 0 < delta <= 1, 0 < penalty <= 1
  given penalty >= sqrt(ln(2*size(H)/(w*delta))/(2*m))
  have penalty^2 >= ln(2*size(H)/(w*delta))/(2*m)
  show deviation(H, m, penalty) <= w*delta   by finite_uniform(eps = penalty, delta = w*delta)

theorem srm_union "The algebra of the union bound: numbers within their shares add up to at most delta"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix failure : int -> real, delta : real
  given delta > 0, 0 <= failure(k) <= 6*delta/(pi*k)^2 for all k in 1..oo
  show sum(failure(k), k, 1, oo) <= delta

theorem srm_oracle "The algebra of the oracle inequality, assuming that every penalty holds"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix risk, training, penalty : int -> real, chosen, rival : int
  given chosen >= 1, rival >= 1
  given abs(risk(k) - training(k)) <= penalty(k) for all k in 1..oo
  given training(chosen) + penalty(chosen) <= training(rival) + penalty(rival)
  show risk(chosen) <= risk(rival) + 2*penalty(rival)

theorem srm_sample_size "Samples at which class number k has a penalty of eps/2" bound "srm"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix H : class, m, k : int, eps, delta : real
  given size(H) >= 1, k >= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= 2*ln(size(H)*(pi*k)^2/(3*delta))/eps^2
  show deviation(H, m, eps/2) <= 6*delta/(pi*k)^2
    by finite_uniform(eps = eps/2, delta = 6*delta/(pi*k)^2)

theorem description_length_penalty "The algebra of the penalty for a code word of so many bits"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix m : int, bits, delta : real
  let penalty = sqrt((bits*ln(2) + ln(2/delta))/(2*m))
  given m >= 1, bits >= 0, 0 < delta <= 1
  show 2*exp(-2*m*penalty^2) <= delta/2^bits

section "The learner itself"

def penalty_for(size, k, m, delta) = sqrt(ln(size*(pi*k)^2/(3*delta))/(2*m))
  "The penalty of class number k, which has this many concepts"

theorem penalty_keeps_share "The algebra of that penalty: Hoeffding's tail is within the share 6/(pi k)^2"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix n, k, m : int, penalty, delta : real
  given n >= 1, k >= 1, m >= 1, 0 < delta <= 1
  given penalty >= penalty_for(n, k, m, delta)
  have penalty^2 >= ln(n*(pi*k)^2/(3*delta))/(2*m)
  show penalty >= 0 and 2*n*exp(-2*m*penalty^2) <= 6*delta/(pi*k)^2

theorem structural_risk "Structural risk minimisation over finite classes is probably within two penalties of every concept"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix X : type, D : dist(pair(X, bool)), H : int -> set(X -> bool), penalty : int -> real, m : int, delta : real
  fix chosen : (int -> pair(X, bool)) -> X -> bool, level : (int -> pair(X, bool)) -> int
  given m >= 1, 0 < delta <= 1, finite(H(k)) for all k in 1..oo, card(H(k)) >= 1 for all k in 1..oo
  given penalty(k) >= penalty_for(card(H(k)), k, m, delta) for all k in 1..oo
  given member: level(S) >= 1 and chosen(S) in H(level(S)) for all S : int -> pair(X, bool)
  given least: training_error(chosen(S), S, m) + penalty(level(S)) <= training_error(g, S, m) + penalty(k)
    for all g in H(k) for all k in 1..oo for all S : int -> pair(X, bool)
  let off(k : int, S : int -> pair(X, bool)) = deviates(H(k), D, S, m, penalty(k))
  let beaten(S : int -> pair(X, bool)) = (risk(chosen(S), D) >= risk(g, D) + 2*penalty(k) for some g in H(k) for some k in 1..oo)
  have each: Pr(S ~ D^m, off(k, S)) <= 6*delta/(pi*k)^2 for all k in 1..oo proof
    have penalty(k) >= 0 and 2*card(H(k))*exp(-2*m*penalty(k)^2) <= 6*delta/(pi*k)^2
      by penalty_keeps_share(n = card(H(k)), penalty = penalty(k), k = k, m = m, delta = delta)
    have Pr(S ~ D^m, off(k, S)) <= 2*card(H(k))*exp(-2*m*penalty(k)^2)   by finite_deviation(H = H(k), eps = penalty(k))
  end
  have beaten(S) implies (off(k, S) for some k in 1..oo) for all S : int -> pair(X, bool) proof
    obtain l in 1..oo, b in H(l) with risk(chosen(S), D) >= risk(b, D) + 2*penalty(l)
    have off(l, S) or off(level(S), S)   by least(S = S, k = l, g = b), member(S = S)
  end
  have sum(6*delta/(pi*k)^2, k, 1, oo) == delta   by square_weights
  calc Pr(S ~ D^m, beaten(S))
    <= Pr(S ~ D^m, off(k, S) for some k in 1..oo)   by Pr_monotone
    <= delta   by countable_boole(A = off, p = fun(k : int, 6*delta/(pi*k)^2)), each
  try D in {uniform({(0, true)})}, H in {fun(k : int, {fun(x : int, true)})}, m in {1}, delta in {1},
      penalty in {fun(k : int, 2*k)}, chosen in {fun(S : int -> pair(int, bool), x : int, true)},
      level in {fun(S : int -> pair(int, bool), 1)}
