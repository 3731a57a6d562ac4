version 1

section "Error and consistency"
text """A concept labels points true or false, and a class is a set of concepts. A sample is a sequence, of
  which a learner sees the first `m` entries. `D^m` is the distribution of `m` independent draws."""

def error(h, c, D) = Pr(x ~ D, h(x) != c(x))
  "The error of h against the target c"
def consistent(h, c, S, m) = (h(S(j)) == c(S(j)) for all j in 1..m)
  "h agrees with the target on the sample"

text "With any labels allowed, an example is a pair of a point and its label."

def risk(h : X -> bool, D : dist(pair(X, bool))) = Pr(z ~ D, h(first(z)) != second(z))
  "The error of h on labeled examples"
def training_error(h : X -> bool, S : int -> pair(X, bool), m) =
  sum(j in 1..m, indicator(h(first(S(j))) != second(S(j))))/m
  "The share of the sample that h gets wrong"
def is_erm(h : X -> bool, H : set(X -> bool), S : int -> pair(X, bool), m) =
  (training_error(h, S, m) <= training_error(g, S, m) for all g in H)
  "No concept of H has a smaller training error than h"
def best_risk(H : set(X -> bool), D : dist(pair(X, bool))) = inf(g in H, risk(g, D))
  "The least error that H can approach"

section "Learnability"
text """These are Agarwal's definitions. A learner is any function from a number `m` and a sample of that length to
  a concept. Its running time is outside the logic, so efficient learnability is not defined here."""

def labeled(S : int -> X, c : X -> bool) = fun(j : int, (S(j), c(S(j))))
  "The sample, labeled by the target c"
def is_learner(L : (int, int -> pair(X, bool)) -> X -> bool, G : set(X -> bool)) =
  (L(m, S) in G and ((S(j) == T(j) for all j in 1..m) implies L(m, S) == L(m, T))
   for all S, T : int -> pair(X, bool) for all m in 1..oo)
  "L answers with a concept of G, and looks at nothing but its sample"
def competes(L : (int, int -> pair(X, bool)) -> X -> bool, H : set(X -> bool), D : dist(pair(X, bool)), m : int, eps, delta) =
  (Pr(S ~ D^m, risk(L(m, S), D) - best_risk(H, D) >= eps) <= delta)
  "Equation (1): under D, L comes within eps of the best concept of H, except with probability delta"
def approximates(L : (int, int -> pair(X, bool)) -> X -> bool, c : X -> bool, D : dist(X), m : int, eps, delta) =
  (Pr(S ~ D^m, error(L(m, labeled(S, c)), c, D) >= eps) <= delta)
  "Equation (3): under D, L comes within eps of the target c, except with probability delta"
def in_the_end(P : (int, real, real) -> bool) =
  (0 < eps <= 1 and 0 < delta <= 1 implies ((P(m, eps, delta) for all m in enough..oo) for some enough in 1..oo)
   for all eps, delta : real)
  "For every eps and delta, P holds from some sample size on"

def learnable_by(H : set(X -> bool), G : set(X -> bool)) =
  ((is_learner(L, G) and in_the_end(fun(m : int, eps : real, delta : real,
      competes(L, H, D, m, eps, delta) for all D : dist(pair(X, bool)))))
   for some L : (int, int -> pair(X, bool)) -> X -> bool)
  "Section 2.6: H is learnable with answers from G"
def learnable(H : set(X -> bool)) = learnable_by(H, H)
  "Section 2.1: H is learnable, whatever the labels"
def target_learnable(H : set(X -> bool)) =
  ((is_learner(L, H) and in_the_end(fun(m : int, eps : real, delta : real,
      approximates(L, c, D, m, eps, delta) for all D : dist(X) for all c in H)))
   for some L : (int, int -> pair(X, bool)) -> X -> bool)
  "Section 2.2: H is learnable in the target function setting"
def learnable_by_dimension(H : int -> set(X -> bool)) = (learnable(H(n)) for all n in 1..oo)
  "Section 2.3: the sample size may depend on the dimension n, which the learner can read off its sample"
def learnable_by_target_size(H : set(X -> bool), bits : (X -> bool) -> int) =
  ((is_learner(L, H) and (in_the_end(fun(m : int, eps : real, delta : real,
      bits(c) <= s implies approximates(L, c, D, m, eps, delta) for all D : dist(X) for all c in H)) for all s : int))
   for some L : (int, int -> pair(X, bool)) -> X -> bool)
  "Section 2.4: the sample size may depend on a bound s on the size of the target"

section "Shattering and growth"

def trace(h : X -> bool, A : set(X)) = {x in A : h(x)}
  "The points of A that h labels true"
def traces(H : set(X -> bool), A : set(X)) = {trace(h, A) : h in H}
  "The labelings that H gives to A"
def shatters(H : set(X -> bool), A : set(X)) =
  ((h(x) == y(x) for all x in A) for some h in H for all y : X -> bool)
  "H gives A every labeling"
def shattered(H : set(X -> bool)) = {A : set(X) : finite(A) and shatters(H, A)}
  "The finite sets that H shatters"

section "The quantities of a class"
text """These names stay folded: a proof sees inside one only with `by`. The finite leg computes each of them
  on small classes. Where there is nothing to take the greatest of, each has a conventional value."""

folded def size(H : class) = if(finite(H), card(H), 0)
  "The number of concepts"
folded def vc(H : class) =
  if(nonempty(shattered(H)) and bounded(A in shattered(H), card(A)), sup(A in shattered(H), card(A)), -1)
  "The VC dimension"
folded def growth(H : class, m : int) =
  sup(A in {B : set(point) : finite(B) and card(B) <= m}, card(traces(H, A)))
  "The growth function"

folded def bad_consistent(H : class, m : int, eps : real) =
  if(nonempty(H),
     sup(c in H, D : dist(point), Pr(S ~ D^m, (error(h, c, D) >= eps and consistent(h, c, S, m)) for some h in H)),
     0)
  "The worst chance that a concept with error at least eps fits the sample"
folded def deviation(H : class, m : int, eps : real) =
  sup(D : dist(pair(point, bool)), Pr(S ~ D^m, abs(training_error(h, S, m) - risk(h, D)) >= eps for some h in H))
  "The worst chance that some training error is off by eps"
folded def erm_failure(H : class, m : int, eps : real) =
  sup(D : dist(pair(point, bool)),
      Pr(S ~ D^m, (is_erm(h, H, S, m) and risk(h, D) - best_risk(H, D) >= eps) for some h in H))
  "The worst chance that an empirical risk minimiser is eps worse than the best"

def test_length(i, eps, delta) = ceil((2*ln(i) + ln(1/delta) + ln(pi^2/6)) / eps)
  "Soloveichik's m(i): the samples that hypothesis number i of a list must get right"
def survives_badly(H : set(X -> bool), h : int -> X -> bool, c : X -> bool, D : dist(X), S : int -> X, n, eps, delta) =
  ((h(i) in H and (h(k) != h(i) for all k in 1..i - 1) and test_length(i, eps, delta) <= n
    and error(h(i), c, D) >= eps and consistent(h(i), c, S, test_length(i, eps, delta))) for some i in 1..oo)
  "A concept of H with error at least eps passes, within n draws, the test of its first place in the list h"
folded def bad_survivor(H : class, eps : real, delta : real) =
  if(nonempty(H) and eps > 0 and delta > 0,
     sup(c in H, D : dist(point), h : int -> point -> bool, n in 0..oo, Pr(S ~ D^n, survives_badly(H, h, c, D, S, n, eps, delta))),
     0)
  "The worst chance that a concept with error at least eps passes its test, however the class is numbered"

section "k-DNF"
text "Literal `l` is coordinate `l` of the point if `l <= n`, and otherwise the negation of coordinate `l - n`."

def literal(n : int, l : int, x : point) = if(l <= n, coordinate(x, l), not coordinate(x, l - n))
def small_subsets(A : set(X), k : int) = {T : set(X) : finite(T) and subset(T, A) and 1 <= card(T) <= k}
  "The subsets of A with from 1 to k members"
def subsets(A : set(X)) = {B : set(X) : subset(B, A)}
folded def k_dnf(n : int, k : int) =
  {fun(x : point, (literal(n, l, x) for all l in T) for some T in F) : F in subsets(small_subsets(1..2*n, k))}
  "The disjunctions of terms of at most k literals"
