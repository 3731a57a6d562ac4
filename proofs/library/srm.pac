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
