version 1
use agarwal

section "Finite VC dimension is enough for learning"
text """Theorems 3.1 and 3.2 bound the chance that any minimiser of the training error fails. The notes state them
  in the words of Sections 2.1 and 2.2, which ask for a learner. So it remains to choose a minimiser for
  each sample, in a way that depends on nothing else."""

theorem least_exists "Whole numbers that are not negative have a least" cite "standard algebra"
  fix I : type, U : set(I), f : I -> int
  given nonempty(U), f(i) >= 0 for all i in U
  let is_least(b : I) = (f(b) <= f(i) for all i in U)
  have every: (f(k) < t for some k in U) implies (is_least(b) for some b in U) for all t in 0..oo   by induction on t
  obtain a in U with true
  show is_least(b) for some b in U   by every(t = f(a) + 1)

def minimises(L : (int, int -> pair(X, bool)) -> X -> bool, H : set(X -> bool)) =
  (is_erm(L(m, S), H, S, m) for all S : int -> pair(X, bool) for all m in 1..oo)
  "L minimises the training error over H"

theorem erm_exists "A class that is not empty has a learner that minimises the training error"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, Theorem 3.1"
  fix X : type, H : set(X -> bool)
  given nonempty(H)
  let best(f : (X -> bool) -> int, h : X -> bool) = h in H and ((f(g) >= 0 for all g in H) implies (f(h) <= f(g) for all g in H))
  let misses(m : int, S : int -> pair(X, bool)) = fun(h : X -> bool, sum(j in 1..m, indicator(h(first(S(j))) != second(S(j)))))
  have some: best(f, h) for some h : X -> bool for all f : (X -> bool) -> int   by least_exists(U = H, f = f)
  obtain pick : ((X -> bool) -> int) -> X -> bool with picked: best(f, pick(f)) for all f : (X -> bool) -> int
    by choice(R = best), some
  let folded learner(m : int, S : int -> pair(X, bool)) = pick(misses(m, S))
  have member: learner(m, S) in H for all S : int -> pair(X, bool) for all m : int   by learner, picked(f = misses(m, S))
  have blind: (S(j) == T(j) for all j in 1..m) implies learner(m, S) == learner(m, T)
    for all S, T : int -> pair(X, bool) for all m : int proof
    have misses(m, S, h) == misses(m, T, h) for all h : X -> bool
    have misses(m, S) == misses(m, T)   by same_function(X = misses(m, S), Y = misses(m, T))
    have learner(m, S) == learner(m, T)   by learner
  end
  have least: training_error(learner(m, S), S, m) <= training_error(g, S, m)
    for all g in H for all S : int -> pair(X, bool) for all m in 1..oo proof
    have misses(m, S, h) >= 0 for all h in H
    calc misses(m, S, learner(m, S))
      == misses(m, S, pick(misses(m, S)))   by learner
      <= misses(m, S, g)                    by picked(f = misses(m, S))
  end
  have is_learner(learner, H) and minimises(learner, H)   by member, blind, least
  show (is_learner(L, H) and minimises(L, H)) for some L : (int, int -> pair(X, bool)) -> X -> bool

theorem vc_learnable "Theorem 3.1 in the notes' words: a class of finite VC dimension d >= 1 is learnable"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, Theorem 3.1"
  fix H : class
  given vc(H) >= 1
  have nonempty(H)   by vc
  obtain L : (int, int -> pair(point, bool)) -> point -> bool with erm: is_learner(L, H) and minimises(L, H)   by erm_exists(H = H)
  have large: 0 < eps <= 1 and 0 < delta <= 1 implies m >= agnostic_size(vc(H), eps, delta)
    implies competes(L, H, D, m, eps, delta) for all D : dist(pair(point, bool)) for all m in 1..oo for all eps, delta : real proof
    have one: L(m, S) in H and is_erm(L(m, S), H, S, m) for all S : int -> pair(point, bool)   by erm
    calc Pr(S ~ D^m, risk(L(m, S), D) - best_risk(H, D) >= eps)
      <= Pr(S ~ D^m, (is_erm(h, H, S, m) and risk(h, D) - best_risk(H, D) >= eps) for some h in H)   by one
      <= erm_failure(H, m, eps)   by erm_failure
      <= delta                    by vc_agnostic
  end
  have ends: 0 < eps <= 1 and 0 < delta <= 1
    implies ((competes(L, H, D, m, eps, delta) for all D : dist(pair(point, bool)) for all m in enough..oo) for some enough in 1..oo)
    for all eps, delta : real proof
    obtain n : int with n == max(1, ceil(agnostic_size(vc(H), eps, delta)))
    have n >= 1 and n >= agnostic_size(vc(H), eps, delta)
    have competes(L, H, D, m, eps, delta) for all D : dist(pair(point, bool)) for all m in n..oo   by large
  end
  show learnable(H)   by ends, erm

theorem erm_is_consistent "With the target in the class, a minimiser of the training error fits the sample"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, Theorem 3.2"
  fix X : type, H : set(X -> bool), h, c : X -> bool, S : int -> X, m : int
  given m >= 1, c in H, erm: is_erm(h, H, labeled(S, c), m)
  let missed(j : int) = indicator(h(S(j)) != c(S(j)))
  calc sum(j in 1..m, missed(j))/m
    == training_error(h, labeled(S, c), m)
    <= training_error(c, labeled(S, c), m)   by erm
    == 0
  show h(S(k)) == c(S(k)) for all k in 1..m proof
    have missed(k) <= sum(j in 1..m, missed(j))   by one_term(U = 1..m, f = missed)
  end

theorem vc_target_learnable "Theorem 3.2 in the notes' words: such a class is learnable in the target function setting"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, Theorem 3.2"
  fix H : class
  given vc(H) >= 1
  have nonempty(H)   by vc
  obtain L : (int, int -> pair(point, bool)) -> point -> bool with erm: is_learner(L, H) and minimises(L, H)   by erm_exists(H = H)
  have large: 0 < eps <= 1 and 0 < delta <= 1 implies m >= realizable_size(vc(H), eps, delta)
    implies approximates(L, c, D, m, eps, delta) for all D : dist(point) for all c in H for all m in 1..oo for all eps, delta : real proof
    have one: L(m, labeled(S, c)) in H and consistent(L(m, labeled(S, c)), c, S, m) for all S : int -> point proof
      have L(m, labeled(S, c)) in H and is_erm(L(m, labeled(S, c)), H, labeled(S, c), m)   by erm
      have consistent(L(m, labeled(S, c)), c, S, m)   by erm_is_consistent(H = H, h = L(m, labeled(S, c)), c = c, S = S, m = m)
    end
    let chance(t : point -> bool, mu : dist(point)) = Pr(S ~ mu^m, (error(h, t, mu) >= eps and consistent(h, t, S, m)) for some h in H)
    calc Pr(S ~ D^m, error(L(m, labeled(S, c)), c, D) >= eps)
      <= chance(c, D)                                 by one
      <= sup(mu : dist(point), chance(c, mu))
      <= sup(t in H, mu : dist(point), chance(t, mu))
      == bad_consistent(H, m, eps)                    by bad_consistent
      <= delta                                        by vc_realizable
  end
  have ends: 0 < eps <= 1 and 0 < delta <= 1
    implies ((approximates(L, c, D, m, eps, delta) for all D : dist(point) for all c in H for all m in enough..oo) for some enough in 1..oo)
    for all eps, delta : real proof
    obtain n : int with n == max(1, ceil(realizable_size(vc(H), eps, delta)))
    have n >= 1 and n >= realizable_size(vc(H), eps, delta)
    have approximates(L, c, D, m, eps, delta) for all D : dist(point) for all c in H for all m in n..oo   by large
  end
  show target_learnable(H)   by ends, erm
