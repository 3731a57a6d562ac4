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
