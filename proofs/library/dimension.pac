version 1
use definitions

section "Sauer's lemma"
text """Add one point x to a set A. A labeling of A then extends in one way or in both, so the labelings grow
  by the number of those that extend both ways. Whatever the latter shatter, the class shatters with x."""

def twinned(H : set(X -> bool), A : set(X), x : X) =
  {h in H : (g(x) != h(x) and (g(z) == h(z) for all z in A)) for some g in H}
  "The concepts whose labeling of A extends to x in both ways"

theorem one_more_point "The labelings of one more point" cite "Sauer 1972, On the density of families of sets"
  fix X : type, H : set(X -> bool), A : set(X), x : X
  given x not in A, finite(traces(H, A))
  let without = traces({h in H : not h(x)}, A)
  let within = traces({h in H : h(x)}, A)
  let longer = {union(B, {x}) : B in within}
  have subset(union(without, within), traces(H, A)) and subset(traces(twinned(H, A, x), A), traces(H, A))
  have subset(intersection(without, within), traces(twinned(H, A, x), A))
  have split: subset(traces(H, union(A, {x})), union(without, longer))
  calc card(traces(H, union(A, {x})))
    <= card(without) + card(within)   by split
    == card(union(without, within)) + card(intersection(without, within))
    <= card(traces(H, A)) + card(traces(twinned(H, A, x), A))

theorem finite_traces "A finite set has finitely many labelings" cite "standard combinatorics"
  fix X : type, H : set(X -> bool)
  show finite(A) implies finite(traces(H, A)) for all A : set(X)   by induction on A adding x proof
    have subset(traces(H, union(A, {x})), union(traces(H, A), {union(B, {x}) : B in traces(H, A)}))
  end

theorem pascal_sums "Pascal's rule, summed" cite "standard combinatorics"
  fix n : int
  given n >= 0
  show sum(binom(n + 1, i), i, 0, d) == sum(binom(n, i), i, 0, d) + sum(binom(n, i), i, 0, d - 1)
    for all d in 0..oo   by induction on d proof
    calc sum(binom(n + 1, i), i, 0, d + 1)
      == sum(binom(n + 1, i), i, 0, d) + binom(n + 1, d + 1)
      == sum(binom(n, i), i, 0, d) + sum(binom(n, i), i, 0, d - 1) + binom(n, d + 1) + binom(n, d)   by pascal
      == sum(binom(n, i), i, 0, d + 1) + sum(binom(n, i), i, 0, d)
  end

theorem few_traces "Sauer's lemma, for one set of points" cite "Sauer 1972, On the density of families of sets"
  fix X : type
  let small(G : set(X -> bool), B : set(X), k) = (subset(C, B) implies card(C) <= k for all C in shattered(G))
  have finite(B) implies finite(traces(G, B)) for all G : set(X -> bool) for all B : set(X)   by finite_traces
  have empty: small(G, B, k) and k < 0 implies not nonempty(G)
    for all k : int for all G : set(X -> bool) for all B : set(X) proof
    have nonempty(G) implies {} in shattered(G)
  end
  have first: sum(binom(n, i), i, 0, k) >= indicator(k >= 0) for all k : int for all n in 0..oo   by cases(k >= 0)
  show finite(A) implies (card(A) <= n and small(H, A, d) implies card(traces(H, A)) <= sum(binom(n, i), i, 0, d)
    for all n, d : int for all H : set(X -> bool)) for all A : set(X)   by induction on A adding x, empty, first proof
    case d < 0   by empty, first
    case d >= 0
      have card(union(A, {x})) == card(A) + 1
      have twins: subset(C, A) implies card(C) <= d - 1 for all C in shattered(twinned(H, A, x)) proof
        have union(C, {x}) in shattered(H)
      end
      calc card(traces(H, union(A, {x})))
        <= card(traces(H, A)) + card(traces(twinned(H, A, x), A))         by one_more_point
        <= sum(binom(n - 1, i), i, 0, d) + sum(binom(n - 1, i), i, 0, d - 1)   by hypothesis(n = n - 1), twins
        == sum(binom(n, i), i, 0, d)                                      by pascal_sums(n = n - 1)
  end

section "The quantities of a class, from their definitions"

theorem all_traces "A set of n points has at most 2^n labelings" cite "standard combinatorics"
  fix X : type
  have finite(B) implies finite(traces(G, B)) for all G : set(X -> bool) for all B : set(X)   by finite_traces
  show finite(A) implies (card(traces(H, A)) <= 2^card(A) for all H : set(X -> bool)) for all A : set(X)
    by induction on A adding x proof
    have card(union(A, {x})) == card(A) + 1
    calc card(traces(H, union(A, {x})))
      <= card(traces(H, A)) + card(traces(twinned(H, A, x), A))   by one_more_point
      <= 2^card(A) + 2^card(A)                                    by hypothesis
      == 2^card(union(A, {x}))
  end

theorem growth_is_least "The growth function is the least bound on the labelings of m points"
  cite "the definition of the growth function"
  fix H : class, m : int
  given m >= 0
  let few = {B : set(point) : finite(B) and card(B) <= m}
  have finite(traces(H, A)) for all A in few   by finite_traces
  have card(traces(H, A)) <= 2^m for all A in few proof
    calc card(traces(H, A)) <= 2^card(A)   by all_traces
      <= 2^m
  end
  have {} in few
  have bounded(A in few, card(traces(H, A)))   by sup_least(a = 2^m)
  show growth(H, m) == sup(A in few, card(traces(H, A)))   by growth

theorem traces_below_growth "The growth function bounds the labelings of m points"
  cite "the definition of the growth function"
  fix H : class, m : int
  given m >= 0
  show finite(A) implies card(A) <= m implies card(traces(H, A)) <= growth(H, m) for all A : set(point)
    by growth_is_least

theorem shattering_takes_many "Shattering n points takes 2^n concepts" cite "standard combinatorics"
  fix X : type
  show finite(A) implies (finite(H) and shatters(H, A) implies 2^card(A) <= card(H) for all H : set(X -> bool))
    for all A : set(X)   by induction on A adding x proof
    let labeling(b : bool) = {h in H : h(x) == b}
    have both: shatters(labeling(b), A) for all b : bool proof
      have (h(z) == y(z) for all z in A) for some h in labeling(b) for all y : X -> bool proof
        obtain h in H with h(z) == if(z == x, b, y(z)) for all z in union(A, {x})
      end
    end
    have card(union(A, {x})) == card(A) + 1
    calc 2^card(union(A, {x}))
      == 2^card(A) + 2^card(A)
      <= card(labeling(true)) + card(labeling(false))   by hypothesis, both
      == card(union(labeling(true), labeling(false)))
      <= card(H)
  end

theorem few_subsets "At most (em/d)^d subsets of m points have at most d of them" cite "standard combinatorics"
  fix m, d : int
  given 1 <= d <= m
  show sum(binom(m, i), i, 0, d) <= (e*m/d)^d
    "weight term i by (d/m)^(i - d) >= 1, complete the binomial theorem, and use 1 + x <= exp(x)"

section "Counting subsets"

theorem all_parts "A set of n points has at most 2^n subsets" cite "standard combinatorics"
  fix X : type, A : set(X)
  given finite(A)
  let every = {h : X -> bool : true}
  have B in traces(every, A) for all B in subsets(A) proof
    have B == trace(fun(x : X, x in B), A)
  end
  have subset(subsets(A), traces(every, A))
  have finite(traces(every, A))   by finite_traces
  calc card(subsets(A))
    <= card(traces(every, A))
    <= 2^card(A)   by all_traces

theorem small_parts "Counting the subsets of at most k points, by Sauer's lemma" cite "standard combinatorics"
  fix X : type, A : set(X), k, n : int
  given finite(A), card(A) <= n, n >= 0, k >= 0
  let sparse = {h : X -> bool : finite(trace(h, A)) and card(trace(h, A)) <= k}
  let parts = union(small_subsets(A, k), {{x : X : false}})
  have B in traces(sparse, A) for all B in parts proof
    have B == trace(fun(x : X, x in B), A)
  end
  have subset(parts, traces(sparse, A))
  have small: subset(C, A) implies card(C) <= k for all C in shattered(sparse) proof
    have whole: (h(x) == y(x) for all x in C) for some h in sparse for all y : X -> bool
    obtain h in sparse with h(x) == (x in C) for all x in C   by whole(y = fun(x : X, x in C))
    have subset(C, trace(h, A))
  end
  have finite(traces(sparse, A))   by finite_traces
  calc card(small_subsets(A, k))
    == card(parts) - 1
    <= sum(binom(n, i), i, 0, k) - 1   by few_traces, small
    == sum(binom(n, i), i, 1, k)
