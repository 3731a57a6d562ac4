version 1
use facts

section "Shivani Agarwal, Learnability: Basic Definitions, Examples, Results"
text """These notes show that a finite VC dimension d is enough for learning, and say how many samples
  it takes. Each theorem starts from a probability bound that the notes cite, and leaves the algebra to
  the reader. The bounds are proved in facts.pac, from the definitions, and the algebra is proved here."""

text """A learner gets `m` independent samples and returns a concept. In the agnostic setting the labels
  may be anything, and it has to come within `eps` of the best concept in the class. In the target
  setting some concept gives all the labels, so the best error is 0. Either way it may fail with
  probability `delta`, and one `m` has to serve every distribution. The later definitions let `m` grow
  with the dimension or the target's size, limit the running time, or allow an answer outside the class.

  Both theorems follow one plan. A union bound over an infinite class would be useless, but on a sample
  only finitely many concepts can be told apart. So count those, multiply by the chance that one of
  them misleads, and choose `m` to bring the product down to `delta`. These are the two choices."""

def agnostic_size(d, eps, delta) = 64/eps^2 * (2*d*ln(12/eps) + ln(4/delta))  "Equation (7)"
def realizable_size(d, eps, delta) = 4/eps * (d*ln(12/eps) + ln(2/delta))     "Equation (9)"

section "Sauer's estimate"
text """Sauer's lemma bounds the number of labelings of m points by a sum of binomials. The estimate
  turns that sum into a polynomial in m, which an exponential tail can then beat. It needs at least d
  points, and d of at least 1: the notes use it without saying either."""

theorem estimate_for_few_points "Slip: the estimate behind (8) fails when 2m < d"
  fix m, d : int
  given d >= 1, m >= 1
  show sum(binom(2*m, i), i, 0, d) <= (2*e*m/d)^d   "as (8) assumes for every m"
  expect refuted

theorem sauer_estimate "Repair: Sauer's estimate, for at least d points"
  fix m, d : int
  given 1 <= d <= m
  show sum(binom(m, i), i, 0, d) <= (e*m/d)^d   by few_subsets
  repairs estimate_for_few_points

theorem estimate_at_dimension_zero "Slip: (8) and (10) with (2em/d)^d have no value at d = 0"
  fix m, d : int
  given d >= 0, m >= 1
  show (2*e*m/d)^d >= 1   "the theorems allow any finite d"
  expect undefined

theorem estimate_is_defined "Repair: they need d >= 1"
  fix m, d : int
  given d >= 1, 2*m >= d
  show (2*e*m/d)^d >= 1   "the base is at least e"
  repairs estimate_at_dimension_zero

text """So the count of labelings doubles with each point only up to the VC dimension. From there on it
  is at most a polynomial of degree `d`. This is all that the theorems need to know about the class."""

theorem growth_is_polynomial "A class of VC dimension d has polynomial growth"
  fix H : class, m : int
  let d = vc(H)
  given 1 <= d <= m
  calc growth(H, m)
    <= sum(binom(m, i), i, 0, d)   by sauer            "Sauer's lemma"
    <= (e*m/d)^d                   by sauer_estimate   "and its estimate"

section "Theorem 3.1: the agnostic case"
text """The bound (8) has m both inside a logarithm and outside it. One tangent line, `ln(x) <= x - 1`,
  trades the inner m for half of the outer one. What remains is linear in m, and (7) solves it."""

theorem logarithm_against_line "The tangent that removes ln(m)"
  fix m, d, rate : real
  given m > 0, d > 0, rate > 0
  show d*ln(2*e*m/d) <= rate*m + d*ln(2/rate)   "ln(x) <= x - 1 at x = rate*m/d"

theorem agnostic_size_is_large "(7) puts m in the range where (8) holds"
  fix m, d : int, eps, delta : real
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1, m >= agnostic_size(d, eps, delta)
  show m >= d   "each factor beside d is at least 1"

theorem agnostic_algebra "(7) makes the right side of (8) at most delta"
  fix m, d : int, eps, delta : real
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1, m >= agnostic_size(d, eps, delta)
  have m >= d   by agnostic_size_is_large   "so the logarithms are defined"
  calc d*ln(2*e*m/d) + ln(4/delta)
    <= m*eps^2/64 + d*ln(128/eps^2) + ln(4/delta)
       by logarithm_against_line(rate = eps^2/64)      "the tangent, at rate eps^2/64"
    <= m*eps^2/64 + 2*d*ln(12/eps) + ln(4/delta)       "128 <= 12^2"
    <= m*eps^2/32                                      "this is (7)"
  show 4 * (2*e*m/d)^d * exp(-m*eps^2/32) <= delta     "take exp of both sides"

text """With the algebra done, the theorem is two lines: the bound (8), and the choice of `m`. The learner
  is any that minimises the error on the sample."""

theorem vc_agnostic "Theorem 3.1" bound "vc-agnostic"
  fix H : class, m : int, eps, delta : real
  let d = vc(H)
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= agnostic_size(d, eps, delta)
  have m >= d   by agnostic_size_is_large                         "(8) needs 2m >= d"
  calc erm_failure(H, m, eps)
    <= 4 * (2*e*m/d)^d * exp(-m*eps^2/32)   by erm_deviation      "equation (8)"
    <= delta                                by agnostic_algebra   "the choice of m"

section "Theorem 3.2: with a target in the class"
text """When some concept has no error, the tail in (10) has `eps` where (8) has `eps^2`. The same
  tangent then gives a sample size that is smaller by a factor of about `1/eps`."""

theorem realizable_size_is_large "(9) puts m in the range of Sauer's estimate"
  fix m, d : int, eps, delta : real
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1, m >= realizable_size(d, eps, delta)
  show m >= d   "each factor beside d is at least 1"

theorem realizable_algebra "(9) makes the right side of (10) at most delta"
  fix m, d : int, eps, delta : real
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1, m >= realizable_size(d, eps, delta)
  have m >= d   by realizable_size_is_large   "so the logarithms are defined"
  calc d*ln(2*e*m/d) + ln(2/delta)
    <= m*eps/4 + d*ln(8/eps) + ln(2/delta)
       by logarithm_against_line(rate = eps/4)     "the tangent, at rate eps/4"
    <= m*eps/2                                     "8 <= 12, and then this is (9)"
  show 2 * (2*e*m/d)^d * exp(-m*eps/2) <= delta    "take exp of both sides"

text """Equation (10) counts labelings of `2*m` points, because its proof compares the sample with a second,
  imagined one. Each line of the chain gives something away, and the losses add up: compare the proved
  sample size with the exact one for thresholds."""

theorem vc_realizable "Theorem 3.2" bound "vc-realizable"
  fix H : class, m : int, eps, delta : real
  let d = vc(H)
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= realizable_size(d, eps, delta)
  have m >= d   by realizable_size_is_large                             "the estimate needs 2m >= d"
  calc bad_consistent(H, m, eps)
    <= 2 * growth(H, 2*m) * exp(-m*eps/2)   by double_sample            "equation (10)"
    <= 2 * (2*e*m/d)^d * exp(-m*eps/2)      by growth_is_polynomial     "Sauer, on 2m points"
    <= delta                                by realizable_algebra       "the choice of m"

text """The classical form of (10) has the weaker tail `2^(-m*eps/2)`. From that tail this route does not
  reach (9), though it reaches a slightly larger size. That breaks a derivation, not the theorem."""

theorem classical_tail "Slip: (9) does not follow from the classical tail in this way"
  fix m, d : int, eps, delta : real
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1, m >= realizable_size(d, eps, delta)
  show 2 * (2*e*m/d)^d * 2^(-m*eps/2) <= delta   "(10) with 2 in place of e"
  expect refuted

theorem classical_tail_size "Repair: base-2 logarithms in (9) make up for it"
  fix m, d : int, eps, delta : real
  given d >= 1, 0 < eps <= 1, 0 < delta <= 1, m >= 4/eps * (d*log2(12/eps) + log2(2/delta))
  have m >= d   "each factor beside d is at least 1"
  calc d*ln(2*e*m/d) + ln(2/delta)
    <= m*eps*ln(2)/4 + d*ln(8/(eps*ln(2))) + ln(2/delta)
       by logarithm_against_line(rate = eps*ln(2)/4)   "the tangent, at rate eps ln(2)/4"
    <= m*eps*ln(2)/2                                   "8/ln(2) is just below 12"
  show 2 * (2*e*m/d)^d * 2^(-m*eps/2) <= delta         "take exp of both sides"
  repairs classical_tail

section "Example 1: axis-parallel rectangles"
text """Rectangles have VC dimension 4, and the smallest rectangle around the positive points is
  consistent: specs/finite checks both, and specs/rectangles.toml runs the learner. The notes leave out
  the sample with no positive point. It needs an empty rectangle, and their class has none."""

theorem no_empty_rectangle "Slip: with a <= b no side is empty, so some point is always labeled 1"
  fix a, b, x : real
  given a <= b
  show max(a - x, x - b) > 0   "x is outside [a, b]"
  expect refuted

theorem empty_rectangle "Repair: allow a > b"
  fix a, b, x : real
  given a > b
  show max(a - x, x - b) > 0   "x cannot be both at least a and at most b"
  repairs no_empty_rectangle

theorem rectangles_are_learnable "Example 1: the sample size for any class of VC dimension 4, such as rectangles"
  fix H : class, m : int, eps, delta : real
  given vc(H) == 4, 0 < eps <= 1, 0 < delta <= 1, m >= realizable_size(4, eps, delta)
  show bad_consistent(H, m, eps) <= delta   by vc_realizable   "Theorem 3.2 at d = 4"

section "Example 2: k-DNF"
text """A formula is a set of terms, and a term is a set of at most k of the 2n literals. Counting the
  terms bounds the size of the class, and so its VC dimension, by a polynomial in n."""

theorem count_of_terms "Example 2: there are fewer than (2n)^(k + 1) terms"
  fix n, k : int
  given n >= 1, k >= 1
  calc sum(binom(2*n, j), j, 1, k)
    <= sum((2*n)^j, j, 1, k)   "there are no more sets of j literals than lists"
     < (2*n)^(k + 1)           "a geometric sum with ratio at least 2"

theorem count_is_exact "Slip: the notes write = for the logarithm of the size"
  fix n, k : int
  given n >= 1, k >= 1
  show log2(2^sum(binom(2*n, j), j, 1, k)) == (2*n)^(k + 1)   "even if all formulas were distinct"
  expect refuted

theorem k_dnf_dimension "Repair: the VC dimension of k-DNF is below (2n)^(k + 1)"
  fix n, k : int
  given n >= 1, k >= 1
  have 1 <= size(k_dnf(n, k)) <= 2^sum(binom(2*n, j), j, 1, k)
    by k_dnf_count                                     "each term is in the formula or out of it"
  calc vc(k_dnf(n, k))
    <= log2(size(k_dnf(n, k)))       by vc_size        "shattering d points takes 2^d concepts"
    <= sum(binom(2*n, j), j, 1, k)                     "take log2 of the count"
     < (2*n)^(k + 1)                 by count_of_terms   "the count of terms"
  repairs count_is_exact

theorem k_dnf_running_time "The algebra of Example 2's running time: one pass over the terms for each sample"
  fix m, n, k : int
  given m >= 1, n >= 1, k >= 1
  show m*k*sum(binom(2*n, j), j, 1, k) < m*k*(2*n)^(k + 1)
    by count_of_terms   "each term has at most k literals to look at"
