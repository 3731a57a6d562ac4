version 1
use definitions
use probability

section "No free lunch"
text """A learner cannot know the label of a point that it has not seen. Flipping that label changes nothing that
  the learner does, so over all targets it is wrong there half the time."""

def examples(S : int -> X, c : X -> bool, m) = fun(j : int, (S(j), 1 <= j <= m and c(S(j))))
  "The first m points with their labels, which is all that a learner sees of the target"
def labelings(P : set(X)) = {c : X -> bool : c(x) implies x in P for all x : X}
  "The concepts that are false outside P"
def flipped(c : X -> bool, x : X) = fun(y : X, c(y) != (y == x))
  "c with the other label at x"

theorem flipped_twice "Flipping a label twice restores it" cite "standard combinatorics"
  fix X : type, c : X -> bool, x : X
  show flipped(flipped(c, x), x) == c

theorem few_labelings "A finite set has finitely many labelings" cite "standard combinatorics"
  fix X : type, P : set(X)
  given finite(P)
  let none(y : X) = false
  have subset(labelings({y : X : false}), {none}) and none in labelings(P)
  have every: finite(Q) implies finite(labelings(Q)) for all Q : set(X)   by induction on Q adding x proof
    let others = {flipped(b, x) : b in labelings(Q)}
    have c in union(labelings(Q), others) for all c in labelings(union(Q, {x})) proof
      case c(x)
        have flipped(c, x) in labelings(Q)
        have c in others   by flipped_twice(c = c, x = x), in_image(z = c, X = fun(b : X -> bool, flipped(b, x)), S = labelings(Q))
      case not c(x)
    end
    have subset(labelings(union(Q, {x})), union(labelings(Q), others))
    have finite(union(labelings(Q), others))
  end
  show finite(labelings(P)) and nonempty(labelings(P))   by every

theorem flips_sum "Flipping one label permutes the labelings" cite "standard combinatorics"
  fix X : type, P : set(X), x : X, f : (X -> bool) -> real
  given finite(P), x in P
  have finite(labelings(P))   by few_labelings
  have twice: flipped(flipped(c, x), x) == c for all c : X -> bool   by flipped_twice
  have {flipped(c, x) : c in labelings(P)} == labelings(P)   by twice
  show sum(c in labelings(P), f(flipped(c, x))) == sum(c in labelings(P), f(c))
    by sum_over_image(h = f, X = fun(c : X -> bool, flipped(c, x)), S = labelings(P)), twice

theorem half_the_unseen "A rule that looks at m labels is wrong on half of the others, over all targets"
  cite "Soloveichik, Statistical Learning of Arbitrary Computable Classifiers"
  fix X, V : type, P, seen : set(X), m : int, view : (X -> bool) -> V, A : V -> X -> bool, stops : V -> bool
  given finite(P), nonempty(P), finite(seen), card(seen) <= m
  given blind: x not in seen implies view(flipped(c, x)) == view(c) for all c : X -> bool for all x : X
  let C = labelings(P)
  let done(c : X -> bool) = indicator(stops(view(c)))
  let wrong(c : X -> bool, x : X) = done(c)*indicator(A(view(c), x) != c(x))
  have finite(C)   by few_labelings
  have sum(c in C, done(c)) >= 0
  have half: sum(c in C, wrong(c, x)) >= (1 - indicator(x in seen))*sum(c in C, done(c))/2 for all x in P proof
    case x in seen
      have sum(c in C, wrong(c, x)) >= 0
    case x not in seen
      have other: wrong(flipped(c, x), x) == done(c) - wrong(c, x) for all c : X -> bool   by blind(x = x, c = c)
      calc sum(c in C, wrong(c, x))
        == sum(c in C, wrong(flipped(c, x), x))   by flips_sum(f = fun(c : X -> bool, wrong(c, x)))
        == sum(c in C, done(c) - wrong(c, x))     by other
        == sum(c in C, done(c)) - sum(c in C, wrong(c, x))
  end
  have sum(x in P, indicator(x in seen)) <= m proof
    calc sum(x in P, indicator(x in seen)) == card(intersection(P, seen)) <= card(seen)
  end
  calc sum(c in C, done(c)*error(A(view(c)), c, uniform(P)))
    == sum(c in C, sum(x in P, wrong(c, x))/card(P))
    == sum(c in C, sum(x in P, wrong(c, x)))/card(P)
    == sum(x in P, sum(c in C, wrong(c, x)))/card(P)                            by sums_exchange
    >= sum(x in P, (1 - indicator(x in seen))*sum(c in C, done(c))/2)/card(P)   by half
    == (card(P) - sum(x in P, indicator(x in seen)))*sum(c in C, done(c))/(2*card(P))
    >= (card(P) - m)/(2*card(P))*sum(c in C, done(c))

theorem one_beats_average "If a sum of variables always beats another, one of them does on average"
  cite "standard probability"
  fix I, W : type, C : set(I), D : dist(W), f, g : (I, W) -> real, k : real
  given finite(C), nonempty(C), integrable(w ~ D, f(c, w)) and integrable(w ~ D, g(c, w)) for all c in C
  given always: sum(c in C, f(c, w)) >= k*sum(c in C, g(c, w)) for all w : W
  calc sum(c in C, E(w ~ D, f(c, w)))
    == E(w ~ D, sum(c in C, f(c, w)))
    >= E(w ~ D, k*sum(c in C, g(c, w)))   by always
    == sum(c in C, k*E(w ~ D, g(c, w)))
  show E(w ~ D, f(c, w)) >= k*E(w ~ D, g(c, w)) for some c in C
    by sum_over_monotone(f = fun(c : I, E(w ~ D, f(c, w))), g = fun(c : I, k*E(w ~ D, g(c, w))), S = C)

theorem hard_target "For some target, a learner that stops is wrong on half of the unseen points, on average"
  cite "Soloveichik, Statistical Learning of Arbitrary Computable Classifiers"
  fix X : type, P : set(X), m : int
  fix A : (int -> pair(X, bool)) -> X -> bool, stops : (int -> pair(X, bool)) -> bool
  given finite(P), nonempty(P), m >= 0
  let D = uniform(P)
  let unseen = (card(P) - m)/(2*card(P))
  let done(c : X -> bool, S : int -> X) = indicator(stops(examples(S, c, m)))
  let lost(c : X -> bool, S : int -> X) = done(c, S)*error(A(examples(S, c, m)), c, D)
  have finite(labelings(P)) and nonempty(labelings(P)) and card(P) >= 1   by few_labelings
  have always: sum(c in labelings(P), lost(c, S)) >= unseen*sum(c in labelings(P), done(c, S)) for all S : int -> X proof
    let seen = {S(j) : j in 1..m}
    have finite(seen) and card(seen) <= m
    have x not in seen implies examples(S, flipped(c, x), m) == examples(S, c, m) for all c : X -> bool for all x : X
    have sum(c in labelings(P), lost(c, S)) >= unseen*sum(c in labelings(P), done(c, S))
      by half_the_unseen(P = P, seen = seen, m = m, view = fun(c : X -> bool, examples(S, c, m)), A = A, stops = stops)
  end
  show E(S ~ D^m, lost(c, S)) >= unseen*E(S ~ D^m, done(c, S)) for some c in labelings(P)
    by one_beats_average(C = labelings(P), D = D^m, f = lost, g = done, k = unseen), always

theorem rarely_large "A variable that is at most 1 has a mean of at most a, but for its chance of reaching a"
  cite "standard probability"
  fix W : type, D : dist(W), f : W -> real, Q : W -> bool, a : real
  given 0 <= a <= 1, 0 <= f(w) <= 1 for all w : W
  calc E(w ~ D, indicator(Q(w))*f(w))
    <= E(w ~ D, a + (1 - a)*indicator(Q(w) and f(w) >= a))
    == a + (1 - a)*Pr(w ~ D, Q(w) and f(w) >= a)

theorem no_free_lunch "No free lunch: every learner fails on some target, with half of the points as its sample"
  cite "Shalev-Shwartz and Ben-David, Understanding Machine Learning"
  fix X : type, P : set(X), m : int, A : (int -> pair(X, bool)) -> X -> bool
  given finite(P), nonempty(P), 0 <= 2*m <= card(P)
  let D = uniform(P)
  let lost(c : X -> bool, S : int -> X) = error(A(examples(S, c, m)), c, D)
  let always(T : int -> pair(X, bool)) = true
  have card(P) >= 1
  obtain b in labelings(P) with E(S ~ D^m, indicator(true)*lost(b, S)) >= (card(P) - m)/(2*card(P))*E(S ~ D^m, indicator(true))
    by hard_target(P = P, m = m, A = A, stops = always)
  have E(S ~ D^m, indicator(true)) == 1
  calc 1/4
    <= E(S ~ D^m, indicator(true)*lost(b, S))
    <= 1/8 + 7/8*Pr(S ~ D^m, true and lost(b, S) >= 1/8)   by rarely_large(D = D^m, f = fun(S : int -> X, lost(b, S)), Q = fun(S : int -> X, true), a = 1/8)
    == 1/8 + 7/8*Pr(S ~ D^m, lost(b, S) >= 1/8)
  show Pr(S ~ D^m, lost(c, S) >= 1/8) >= 1/7 for some c in labelings(P)
