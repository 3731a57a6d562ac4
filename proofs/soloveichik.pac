version 1
use no_free_lunch

section "David Soloveichik, Statistical Learning of Arbitrary Computable Classifiers"
text """The paper asks whether every computable classifier can be learned. No sample size fixed in
  advance can do it, so the learner decides for itself when it has seen enough. This file proves what the
  paper says about probability. That a learner or a target is computable is outside the logic: they run
  as code, in specs/universal.toml and specs/computable.toml."""

section "Definition 1: what a learner promises"
text """An unknown target labels strings, and an unknown distribution picks them. The learner is told an
  accuracy `eps` and a risk `delta`, and may ask for labeled samples one at a time. It must always stop.
  With probability at least `1 - delta`, its hypothesis must have error below `eps`. A hypothesis is a
  program, and where it runs for ever it counts as wrong.

  Two things stand in the way. There are infinitely many hypotheses, so at any fixed sample size some
  bad one fits by luck: Lemma 3 answers that. And we cannot wait for a program that may never halt:
  Theorem 2 answers that. The rest of the paper asks what the second answer costs in samples."""

text """To write that down, watch a deterministic learner for n draws. `stops(n, T)` says that it asks for no more
  than the n examples T, and `A(n, T)` is then its hypothesis. Where a hypothesis does not halt, give it any
  label: that only lowers its error, and so asks less of the learner."""

def learns(A : (int, int -> pair(X, bool)) -> X -> bool, stops : (int, int -> pair(X, bool)) -> bool, C : set(X -> bool), eps, delta) =
  (((stops(n, examples(S, c, n)) for some n in 0..oo) for all S : int -> X)
   and (Pr(S ~ D^n, stops(n, examples(S, c, n)) and error(A(n, examples(S, c, n)), c, D) >= eps) <= delta
        for all n in 0..oo for all D : dist(X))
   for all c in C)
  "Definition 1, at one eps and delta: on every target in C, the learner always stops, and rarely with a bad hypothesis"

section "Lemma 3: one confidence budget for infinitely many hypotheses"
text """List the hypotheses, and let number i spend the share `6/pi^2 * delta/i^2` of the allowed
  failure probability. The shares add up to exactly `delta`. A hypothesis stays within its share if it
  has to get `m(i, eps, delta)` samples right, so a later place in the list costs only a logarithm."""

def m(i, eps, delta) = ceil((2*ln(i) + ln(1/delta) + ln(pi^2/6)) / eps)
  "The samples that hypothesis number i must get right"
def share(i, delta) = 6/pi^2 * delta/i^2
  "The failure probability allowed to hypothesis number i"

theorem m_is_positive "Every hypothesis faces at least one sample"
  fix eps, delta : real, i : int
  given 0 < eps < 1/2, 0 < delta < 1, i >= 1
  show m(i, eps, delta) >= 1   "all three logarithms are at least 0, and the last two are positive"

text """Take one hypothesis with error `eps`. It gets a sample right with probability `1 - eps`, and the
  samples are independent, so its chance to get them all right is a power. Read the chain backwards to
  see where the sample size comes from: set the exponential equal to the share, and solve."""

theorem one_bad_hypothesis "The algebra of Lemma 3's chain: (1 - eps)^m(i) is below share number i"
  fix eps, delta : real, i : int
  given 0 < eps < 1/2, 0 < delta < 1, i >= 1
  calc (1 - eps)^m(i, eps, delta)
     < exp(-m(i, eps, delta) * eps)   "1 + x < exp(x) unless x = 0"
    <= share(i, delta)                "m(i) was chosen to make this so, and rounding up only helps"

theorem countable_samples "The algebra of Lemma 3's sample size" bound "countable"
  fix eps, delta : real, i, n : int
  given 0 < eps < 1/2, 0 < delta < 1, i >= 1
  given n >= m(i, eps, delta)
  calc (1 - eps)^n
    <= (1 - eps)^m(i, eps, delta)                "more samples only help"
     < share(i, delta)   by one_bad_hypothesis   "the chain"

text """Now take all the hypotheses together. The chance that some bad one survives is at most the sum
  of their chances, however those events depend on each other. Any shares with sum `delta` would do.
  These shrink slowly, which keeps the sample size small."""

theorem shares_add_up "Lemma 3's series"
  fix delta : real
  given 0 < delta < 1
  show sum(share(i, delta), i, 1, oo) == delta   "the reciprocal squares add up to pi^2/6"

theorem union_bound "The algebra of Lemma 3: numbers below the chain's bounds add up to less than delta"
  # survives(i) is the probability that hypothesis i is bad and yet gets its m(i) samples right.
  fix eps, delta : real, survives : int -> real
  given 0 < eps < 1/2, 0 < delta < 1
  given 0 <= survives(i) <= (1 - eps)^m(i, eps, delta) for all i in 1..oo
  have survives(i) < share(i, delta) for all i in 1..oo
    by one_bad_hypothesis                   "each hypothesis keeps within its share"
  calc sum(survives(i), i, 1, oo)
     < sum(share(i, delta), i, 1, oo)       "term by term"
    == delta   by shares_add_up             "the shares use up the budget exactly"

text """The lemma speaks of hypotheses with error above `eps`, but Definition 1 promises error below
  `eps`. An error of exactly `eps` falls between the two. Nothing is lost: the chain covers it too."""

theorem error_exactly_eps "Slip: not above eps does not mean below eps"
  fix eps, error : real
  given 0 < eps < 1/2, 0 <= error <= eps
  show error < eps   "what Theorem 2 needs of a hypothesis that Lemma 3 does not call bad"
  expect refuted

theorem error_at_least_eps "Repair: the algebra of Lemma 3 allows error at least eps"
  fix eps, delta, error : real, i, n : int
  given 0 < eps < 1/2, 0 < delta < 1, i >= 1, eps <= error <= 1, n >= m(i, eps, delta)
  have n >= 1   by m_is_positive                "so that 0^n is 0"
  calc (1 - error)^n
    <= (1 - eps)^n                              "a larger error is easier to catch"
     < share(i, delta)   by countable_samples   "Lemma 3's chain"
  repairs error_exactly_eps

theorem chain_adds_up "The algebra of Lemma 3: the chain's bounds add up to less than delta"
  fix eps, delta : real
  given 0 < eps < 1/2, 0 < delta < 1
  have (1 - eps)^m(i, eps, delta) >= 0 for all i in 1..oo
  show sum((1 - eps)^m(i, eps, delta), i, 1, oo) < delta
    by union_bound(survives = fun(i : int, (1 - eps)^m(i, eps, delta)), eps = eps, delta = delta)

text """Here is the lemma itself, with that repair. The labels have any type, so a hypothesis may answer
  "does not halt", which no target does. The sample has any length n, and the lemma covers every hypothesis
  whose test fits in it."""

def passes(h, c, S, i, eps, delta) = consistent(h, c, S, m(i, eps, delta))
  "h passes the test of hypothesis number i"

theorem lemma_3 "Lemma 3: probably no bad hypothesis passes its test"
  fix X, Y : type, D : dist(X), c : X -> Y, h : int -> X -> Y, n : int, eps, delta : real
  given 0 < eps < 1/2, 0 < delta < 1, n >= 0
  let fools(i : int, S : int -> X) =
    (m(i, eps, delta) <= n and error(h(i), c, D) >= eps) and passes(h(i), c, S, i, eps, delta)
  have m(i, eps, delta) >= 0 for all i in 1..oo   by m_is_positive   "each test has a length"
  calc Pr(S ~ D^n, fools(i, S) for some i in 1..oo)
    <= sum((1 - eps)^m(i, eps, delta), i, 1, oo)
       by bad_rarely_survives(length = fun(i : int, m(i, eps, delta)), h = h, c = c, eps = eps), chain_adds_up
       "the union bound, and a bad hypothesis must be lucky on each of its samples"
     < delta   by chain_adds_up   "each term is below its share of delta"

section "Theorem 2: learning by dovetailing"
text """Run every program at once, and return the first to get its own m(i) samples right. The target
  is among the programs, so some program finishes. The answer is bad only if a bad hypothesis
  survives, which is the event of Lemma 3."""

theorem dovetailing_learns "The algebra of Theorem 2, assuming its union bound"
  # `last` is any index that the learner can reach. It fails there only if a bad hypothesis survives.
  fix eps, delta, failure : real, last : int, survives : int -> real
  given 0 < eps < 1/2, 0 < delta < 1, last >= 1
  given 0 <= survives(i) <= (1 - eps)^m(i, eps, delta) for all i in 1..oo
  given failure <= sum(survives(i), i, 1, last)
  have sum(survives(i), i, 1, oo) < delta   by union_bound   "Lemma 3"
  have sum(survives(i), i, 1, last) <= sum(survives(i), i, 1, oo)   "probabilities are not negative"
  show 1 - failure > 1 - delta   "so it succeeds as Definition 1 demands"

text """The schedule does not matter. Let thread i, if it passes its test, do so at `time(i, S)`: any whole
  number, which may depend on the sample. That is what dovetailing provides, since a thread that passes has
  run its program only where it halts. The learner returns a first survivor."""

def is_first(i : int, survives : int -> bool, time : int -> int) =
  (i >= 1 and survives(i) and (survives(k) implies time(i) <= time(k) for all k in 1..oo))
  "Number i survives, and no other does so sooner"

theorem some_is_first "Among survivors with whole times, one is first"
  fix survives : int -> bool, time : int -> int, target : int
  given target >= 1, survives(target), time(k) >= 0 for all k in 1..oo
  have every: (survives(k) and time(k) < t for some k in 1..oo) implies (is_first(i, survives, time) for some i : int)
    for all t in 0..oo   by induction on t
  show is_first(i, survives, time) for some i : int   by every(t = time(target) + 1)

theorem first_survivor_learns "Theorem 2, but for computability: the first survivor exists, and is probably good"
  fix X, Y : type, D : dist(X), c : X -> Y, h : int -> X -> Y, time : (int -> X, int) -> int
  fix target, n : int, eps, delta : real
  given 0 < eps < 1/2, 0 < delta < 1, n >= 0, target >= 1, h(target) == c
  given time(S, k) >= 0 for all k in 1..oo for all S : int -> X
  let survives(S : int -> X) = fun(k : int, k >= 1 implies passes(h(k), c, S, k, eps, delta))
  let returns(S : int -> X, i : int) = is_first(i, survives(S), time(S))
  let halts = (returns(S, i) for some i : int for all S : int -> X)
  let failure = Pr(S ~ D^n, (returns(S, i) and m(i, eps, delta) <= n and error(h(i), c, D) >= eps) for some i in 1..oo)
  have returns(S, i) for some i : int for all S : int -> X
    by some_is_first(survives = survives(S), time = time(S))   "the target survives"
  calc failure
    <= Pr(S ~ D^n, (m(i, eps, delta) <= n and error(h(i), c, D) >= eps and passes(h(i), c, S, i, eps, delta))
                   for some i in 1..oo)
     < delta   by lemma_3
  show halts and failure < delta
  try D in {bernoulli(1/2)}, c in {fun(x : int, true)}, h in {fun(i : int, x : int, i == 2 or x == 1)},
      time in {fun(S : int -> int, k : int, k)}, target in {2}, n in {6}, eps in {1/3}, delta in {1/2}

section "Theorem 4: with a halting oracle"
text """An oracle lets the learner try the programs one at a time. It never gets past the target's own
  index, and `m(i, eps, delta)` grows with i, so the target alone bounds the number of samples."""

theorem m_is_monotone "The algebra of Theorem 4: m(i) does not decrease"
  fix eps, delta : real, i, target : int
  given 0 < eps < 1/2, 0 < delta < 1, 1 <= i <= target
  show m(i, eps, delta) <= m(target, eps, delta)   "ln and ceil are increasing"

theorem stops_before_target "Slip: the learner may return the target itself"
  fix i, target : int
  given 1 <= i <= target
  show i < target   "as printed in the proof of Theorem 4"
  expect refuted

theorem stops_by_target "Repair: the algebra of Theorem 4 needs only i <= i*"
  fix eps, delta : real, i, target, drawn : int
  given 0 < eps < 1/2, 0 < delta < 1, 1 <= i <= target
  given drawn <= m(i, eps, delta)
  show drawn <= m(target, eps, delta)   by m_is_monotone   "the bound needs only i <= i*"
  repairs stops_before_target

theorem oracle_learner_samples "Theorem 4, but for computability: testing in order needs at most m(target) samples"
  fix X, Y : type, D : dist(X), c : X -> Y, h : int -> X -> Y, target : int, eps, delta : real
  given 0 < eps < 1/2, 0 < delta < 1, target >= 1, h(target) == c
  let n = m(target, eps, delta)
  let survives(S : int -> X) = fun(k : int, k >= 1 implies passes(h(k), c, S, k, eps, delta))
  let returns(S : int -> X, i : int) = is_first(i, survives(S), fun(k : int, k))
  let halts = (returns(S, i) for some i : int for all S : int -> X)
  let quick = (returns(S, i) implies (m(k, eps, delta) <= n for all k in 1..i) for all i in 1..oo for all S : int -> X)
  let failure = Pr(S ~ D^n, (returns(S, i) and error(h(i), c, D) >= eps) for some i in 1..oo)
  have n >= 1   by m_is_positive(i = target)
  have returns(S, i) for some i : int for all S : int -> X
    by some_is_first(survives = survives(S), time = fun(k : int, k))
  have returns(S, i) implies i <= target for all i in 1..oo for all S : int -> X   "the target survives"
  have m(k, eps, delta) <= n for all k in 1..target   by m_is_monotone(i = k)
  calc failure
    <= Pr(S ~ D^n, (m(i, eps, delta) <= n and error(h(i), c, D) >= eps and passes(h(i), c, S, i, eps, delta))
                   for some i in 1..oo)
     < delta   by lemma_3(n = n)
  show halts and quick and failure < delta

section "Lemma 6: no learner is quick on every labeling"
text """Label d points by coin flips. A learner that stops after n samples has not seen `d - n` of
  them, and is wrong on half of those. Yet Definition 1 caps its average error. Both can hold only if
  it usually does not stop: `rho` is the probability that it draws more than n samples."""

def overrun(d, n, eps, delta) = 1 - 2*d*(delta + (1 - delta)*eps)/(d - n)
  "Lemma 6's bound on the probability of drawing more than n samples"
def overrun_limit(eps, delta) = 1 - 2*(delta + (1 - delta)*eps)
  "What that bound approaches as d grows"

text """The proof computes the average error twice: from below, by counting unseen points, and from
  above, by the promise. Comparing the two leaves `rho` no room."""

theorem unseen_points "The algebra of Lemma 6: half of the share of unseen points"
  fix seen, n, d : int
  given 0 <= seen <= n, n < d
  show 1/2 * (d - seen)/d >= 1/2 * (d - n)/d > 0   "n samples show at most n distinct points"

theorem average_error "The algebra of Lemma 6: the cap on the average error"
  # With probability `bad` the error may be 1, and otherwise it is `error`.
  fix eps, delta, bad, error : real
  given 0 < eps < 1/2, 0 < delta < 1, 0 <= bad <= delta, 0 <= error <= eps
  show bad + (1 - bad)*error <= delta + (1 - delta)*eps   "the left side grows with both"

theorem lemma_6 "The algebra of Lemma 6, assuming its two bounds on the average error"
  fix eps, delta, rho, bad, error : real, n, d : int
  given 0 < eps < 1/2, 0 < delta < 1, 0 <= n < d
  given 0 <= bad <= delta, 0 <= error <= eps
  given (1 - rho) * 1/2 * (d - n)/d <= bad + (1 - bad)*error
  have (1 - rho) * 1/2 * (d - n)/d <= delta + (1 - delta)*eps
    by average_error                        "the lower bound on the average error meets the upper"
  show rho >= overrun(d, n, eps, delta)     "solve for rho"

text """The lemma needs only a part of Definition 1: what it says of one number of draws, under the uniform
  distribution. So it also covers a learner that may never stop."""

def keeps_promise(A : (int -> pair(X, bool)) -> X -> bool, stops : (int -> pair(X, bool)) -> bool, P : set(X), n, eps, delta) =
  (Pr(S ~ uniform(P)^n, stops(examples(S, c, n)) and error(A(examples(S, c, n)), c, uniform(P)) >= eps) <= delta
   for all c in labelings(P))
  "What Definition 1 says of a learner's first n draws, when they are uniform on P"

theorem promise_is_kept "Definition 1 implies the promise that Lemma 6 and Theorem 5 assume"
  fix X : type, P : set(X), n : int, eps, delta : real
  fix A : (int, int -> pair(X, bool)) -> X -> bool, stops : (int, int -> pair(X, bool)) -> bool
  given finite(P), nonempty(P), n >= 0
  show learns(A, stops, labelings(P), eps, delta) implies keeps_promise(A(n), stops(n), P, n, eps, delta)

theorem no_quick_learner "Lemma 6: on some labeling of d points, a deterministic learner probably draws more than n"
  fix X : type, P : set(X), n : int, eps, delta : real
  fix A : (int -> pair(X, bool)) -> X -> bool, stops : (int -> pair(X, bool)) -> bool
  given 0 < eps < 1/2, 0 < delta < 1, finite(P), 0 <= n < card(P), keeps_promise(A, stops, P, n, eps, delta)
  let D = uniform(P)
  let done(c : X -> bool, S : int -> X) = stops(examples(S, c, n))
  let lost(c : X -> bool, S : int -> X) = error(A(examples(S, c, n)), c, D)
  have nonempty(P)
  obtain b in labelings(P) with E(S ~ D^n, indicator(done(b, S))*lost(b, S))
    >= (card(P) - n)/(2*card(P))*E(S ~ D^n, indicator(done(b, S)))   by hard_target(P = P, m = n, A = A, stops = stops)
  have Pr(S ~ D^n, done(b, S) and lost(b, S) >= eps) <= delta   "the promise"
  have Pr(S ~ D^n, not done(b, S)) == 1 - E(S ~ D^n, indicator(done(b, S)))
  calc E(S ~ D^n, indicator(done(b, S))*lost(b, S))
    <= eps + (1 - eps)*Pr(S ~ D^n, done(b, S) and lost(b, S) >= eps)
       by rarely_large(D = D^n, f = fun(S : int -> X, lost(b, S)), Q = fun(S : int -> X, done(b, S)), a = eps)
    <= delta + (1 - delta)*eps
  have Pr(S ~ D^n, not done(b, S)) >= overrun(card(P), n, eps, delta)
  show Pr(S ~ D^n, not done(c, S)) >= overrun(card(P), n, eps, delta) for some c in labelings(P)

text """The lemma is true but loose. At d = 100, n = 50 and `eps == 0.1`, `delta == 0.1` it gives 0.24,
  where the best learner still overruns with probability near 0.9: see specs/finite."""

theorem lemma_6_example "The value of Lemma 6's bound at d = 100, n = 50"
  show overrun(100, 50, 0.1, 0.1) == 0.24   "exact arithmetic"

section "Theorem 5: no bound that ignores the distribution"
text """One target hides every instance of Lemma 6, each on its own set of strings. The distribution
  picks the instance. Taking d large brings the lemma's bound as near to its limit as we like. The
  construction simulates the learner, so the learner must be computable and deterministic, and `eps`
  and `delta` rational."""

theorem below_the_limit "The bound stays below its limit"
  fix eps, delta : real, n, d : int
  given 0 < eps < 1/2, 0 < delta < 1, 1 <= n < d
  show overrun(d, n, eps, delta) < overrun_limit(eps, delta)   "d/(d - n) > 1"

theorem distance_to_the_limit "The bound tends to its limit like 1/d"
  fix eps, delta : real, n, d : int
  given 0 < eps < 1/2, 0 < delta < 1, 0 <= n < d
  calc overrun_limit(eps, delta) - overrun(d, n, eps, delta)
    == 2*n*(delta + (1 - delta)*eps)/(d - n)   "d/(d - n) = 1 + n/(d - n)"
    <= 2*n/(d - n)                             "the average error is at most 1"

theorem explicit_d "The algebra of Theorem 5: a d that brings Lemma 6's bound up to rho"
  fix eps, delta, rho : real, n, d : int
  given 0 < eps < 1/2, 0 < delta < 1, 0 <= rho < overrun_limit(eps, delta), 1 <= n < d
  given d >= n*(1 - rho)/(overrun_limit(eps, delta) - rho)
  show overrun(d, n, eps, delta) >= rho   "clear the denominator d - n"

text """A setting k stands for a pair of parameters `eps(k)` and `delta(k)`, such as any rational pair. A point
  encodes a setting, a number of samples n, a size d and a place i, and the places 1 to d form a block.
  The promise is asked only for targets that are false outside one block, which are computable. That the
  joined target is computable too is what the program P shows, and is not proved here."""

theorem same_on_the_support "Labels off the support change nothing that a learner does"
  fix X : type, P : set(X), b, c : X -> bool, n : int, Q : (int -> pair(X, bool)) -> bool
  given finite(P), nonempty(P), n >= 0, b(x) == c(x) for all x in P
  let inside(S : int -> X) = (S(j) in P for all j in 1..n)
  have Pr(S ~ uniform(P)^n, inside(S)) == 1
  have inside(S) implies examples(S, b, n) == examples(S, c, n) for all S : int -> X
  show Pr(S ~ uniform(P)^n, Q(examples(S, b, n))) == Pr(S ~ uniform(P)^n, Q(examples(S, c, n)))
    by almost_the_same(D = uniform(P)^n, P = inside, X = fun(S : int -> X, examples(S, b, n)),
                       Y = fun(S : int -> X, examples(S, c, n)), Q = Q)

theorem distinct_values "d values that can be told apart form a set of d"
  fix X : type, f : int -> X, back : X -> int, d : int
  given d >= 1, back(f(i)) == i for all i in 1..d
  let values = {f(i) : i in 1..d}
  have subset(1..d, {back(x) : x in values})
  calc d == card(1..d) <= card({back(x) : x in values}) <= card(values)
  show nonempty(values) and card(values) == d

theorem no_sample_bound "Theorem 5, but for computability: on one target, no bound holds for every distribution"
  fix X, K : type, eps, delta : K -> real
  fix encode : (K, int, int, int) -> X, read : X -> pair(K, pair(int, int)), place : X -> int
  fix A : (K, int, int -> pair(X, bool)) -> X -> bool, stops : (K, int, int -> pair(X, bool)) -> bool
  let block(k : K, n : int, d : int) = {encode(k, n, d, i) : i in 1..d}
  given decodes: read(encode(k, n, d, i)) == (k, (n, d)) and place(encode(k, n, d, i)) == i for all n, d, i : int for all k : K
  given 0 < eps(k) < 1/2 and 0 < delta(k) < 1 for all k : K
  given 0 <= n < d and finite(block(k, n, d)) and nonempty(block(k, n, d))
    implies keeps_promise(A(k, n), stops(k, n), block(k, n, d), n, eps(k), delta(k)) for all n, d : int for all k : K
  have reads: read(x) == (k, (n, d)) for all x in block(k, n, d) for all n, d : int for all k : K proof
    obtain i in 1..d with x == encode(k, n, d, i)
    have read(encode(k, n, d, i)) == (k, (n, d))   by decodes
  end
  have finite(block(k, n, d)) for all n, d : int for all k : K
  have 0 <= n < d implies (nonempty(block(k, n, d)) and card(block(k, n, d)) == d) for all n, d : int for all k : K
    by distinct_values(f = encode(k, n, d), back = place, d = d), decodes
  let slow(c : X -> bool, k : K, n : int, D : dist(X)) = Pr(S ~ D^n, not stops(k, n, examples(S, c, n)))
  let hard(c : X -> bool, k : K, n : int, d : int) =
    0 <= n < d implies slow(c, k, n, uniform(block(k, n, d))) >= overrun(d, n, eps(k), delta(k))
  have each: hard(c, k, n, d) for some c : X -> bool for all n, d : int for all k : K
    by no_quick_learner(P = block(k, n, d), A = A(k, n), stops = stops(k, n), eps = eps(k), delta = delta(k))
  let beats(q : pair(K, pair(int, int)), c : X -> bool) = hard(c, first(q), first(second(q)), second(second(q)))
  have every: beats(q, c) for some c : X -> bool for all q : pair(K, pair(int, int))
    by each(k = first(q), n = first(second(q)), d = second(second(q)))
  obtain worst : pair(K, pair(int, int)) -> X -> bool
    with chosen: beats(q, worst(q)) for all q : pair(K, pair(int, int))   by choice(R = beats), every
  obtain joined : X -> bool with joined(x) == worst(read(x), x) for all x : X
    by choice(R = fun(x : X, b : bool, b == worst(read(x), x)))
  have rho < overrun_limit(eps(k), delta(k)) implies (slow(joined, k, n, D) >= rho for some D : dist(X))
    for all rho : real for all n in 0..oo for all k : K proof
    let room = overrun_limit(eps(k), delta(k)) - rho
    obtain d : int with d == floor(n + 2*n/room) + 1
    have d > n and 2*n/(d - n) <= room
    have joined(x) == worst((k, (n, d)), x) for all x in block(k, n, d) proof
      have worst(read(x), x) == worst((k, (n, d)), x)   by reads(x = x, k = k, n = n, d = d)
    end
    calc slow(joined, k, n, uniform(block(k, n, d)))
      == slow(worst((k, (n, d))), k, n, uniform(block(k, n, d)))
         by same_on_the_support(P = block(k, n, d), b = joined, c = worst((k, (n, d))), Q = fun(T : int -> pair(X, bool), not stops(k, n, T)))
      >= overrun(d, n, eps(k), delta(k))   by chosen(q = (k, (n, d)))
      >= rho                               by distance_to_the_limit(eps = eps(k), delta = delta(k))
  end
  show rho < overrun_limit(eps(k), delta(k)) implies (slow(c, k, n, D) >= rho for some D : dist(X))
    for all rho : real for all n in 0..oo for all k : K for some c : X -> bool
  try eps in {fun(k : int, 1/10)}, delta in {fun(k : int, 1/10)},
      encode in {fun(k : int, n : int, d : int, i : int, ((k, (n, d)), i))},
      read in {fun(x : pair(pair(int, pair(int, int)), int), first(x))},
      place in {fun(x : pair(pair(int, pair(int, int)), int), second(x))},
      A in {fun(k : int, n : int, T : int -> pair(pair(pair(int, pair(int, int)), int), bool), x : pair(pair(int, pair(int, int)), int), true)},
      stops in {fun(k : int, n : int, T : int -> pair(pair(pair(int, pair(int, int)), int), bool), false)}

text "The theorem is stated for all `eps` and `delta`, but for large ones it promises nothing."

theorem always_informative "Slip: Theorem 5 does not always say something"
  fix eps, delta : real
  given 0 < eps < 1/2, 0 < delta < 1
  show overrun_limit(eps, delta) > 0   "or else no probability rho lies below it"
  expect refuted

theorem informative_when_small "Repair: it does when the average error is below 1/2"
  fix eps, delta : real
  given 0 < eps < 1/2, 0 < delta < 1, delta + (1 - delta)*eps < 1/2
  show overrun_limit(eps, delta) > 0   "the new given, doubled"
  repairs always_informative
