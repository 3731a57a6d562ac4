version 1
use ghost_sample

section "Counting and probability"
text """The bounds that the papers cite, proved here from the definitions. Each is also tried exactly on the small
  classes of its try line, by code that shares nothing with the proof. The entries marked `fact` are misprints
  and misquotations, which those trials refute."""

theorem sauer "Sauer's lemma" cite "Sauer 1972, On the density of families of sets"
  fix H : class, m : int
  given vc(H) >= 0, m >= 0
  have card(C) <= vc(H) for all C in shattered(H)   by vc
  show growth(H, m) <= sum(binom(m, i), i, 0, vc(H))   by growth_is_least, few_traces
  try H in {thresholds(8), intervals(8), unions(2, 8), rectangles(3), conjunctions(3), k_dnf(3, 2)},
      m in 0..9

theorem vc_size "Shattering d points takes 2^d concepts"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, Example 2"
  fix H : class
  given size(H) >= 1
  have finite(H) and nonempty(H) and size(H) == card(H)   by size
  have most: card(C) <= log2(size(H)) for all C in shattered(H) proof
    have 2^card(C) <= size(H)   by shattering_takes_many
  end
  have {} in shattered(H)
  have bounded(C in shattered(H), card(C))   by sup_least(a = log2(size(H))), most
  calc vc(H)
    == sup(C in shattered(H), card(C))   by vc
    <= log2(size(H))                     by most
  have vc(H) >= 0
  show 1 <= 2^vc(H) <= size(H)
  try H in {thresholds(8), intervals(8), rectangles(3), conjunctions(4), k_dnf(3, 2), all_labelings(5)}

fact k_dnf_count_printed "Example 2's count as printed, with = for <="
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, Example 2"
  fix n, k : int
  given n >= 1, k >= 1
  show log2(size(k_dnf(n, k))) == (2*n)^(k + 1)
  try n in 1..3, k in 1..2
  expect refuted

theorem k_dnf_count "Example 2: each term is in a formula or out of it"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, Example 2"
  fix n, k : int
  given n >= 1, k >= 1
  let terms = small_subsets(1..2*n, k)
  have card(terms) <= sum(binom(2*n, j), j, 1, k)   by small_parts(n = 2*n)
  have card(subsets(terms)) <= 2^card(terms)   by all_parts
  have terms in subsets(terms)
  have 1 <= size(k_dnf(n, k)) <= card(subsets(terms))   by size, k_dnf
  have 2^card(terms) <= 2^sum(binom(2*n, j), j, 1, k)
  show 1 <= size(k_dnf(n, k)) <= 2^sum(binom(2*n, j), j, 1, k)
  try n in 1..3, k in 1..3
  try n in {4}, k in 1..2
  repairs k_dnf_count_printed

theorem finite_union "The union bound over a finite class"
  cite "Blumer, Ehrenfeucht, Haussler and Warmuth 1989, Learnability and the Vapnik-Chervonenkis dimension"
  fix H : class, m : int, eps : real
  given size(H) >= 1, m >= 0, 0 < eps <= 1
  have finite(H) and size(H) == card(H)   by size
  have each: Pr(S ~ D^m, (error(h, c, D) >= eps and consistent(h, c, S, m)) for some h in H) <= size(H) * (1 - eps)^m
    for all D : dist(point) for all c in H proof
    have one: Pr(S ~ D^m, error(h, c, D) >= eps and consistent(h, c, S, m)) <= (1 - eps)^m for all h in H proof
      case error(h, c, D) >= eps
        calc Pr(S ~ D^m, error(h, c, D) >= eps and consistent(h, c, S, m))
          <= Pr(S ~ D^m, consistent(h, c, S, m))
          == (1 - error(h, c, D))^m   "the draws are independent"
          <= (1 - eps)^m
      case error(h, c, D) < eps
    end
    calc Pr(S ~ D^m, (error(h, c, D) >= eps and consistent(h, c, S, m)) for some h in H)
      <= sum(h in H, Pr(S ~ D^m, error(h, c, D) >= eps and consistent(h, c, S, m)))   by boole
      <= sum(h in H, (1 - eps)^m)                                                    by one
      == size(H) * (1 - eps)^m
  end
  show bad_consistent(H, m, eps) <= size(H) * (1 - eps)^m   by worst_consistent, each
  try H in {thresholds(8), intervals(8), conjunctions(3)}, m in {0, 1, 2, 5, 10, 20, 40}, eps in {1/8, 1/4}

theorem within_shares "Numbers below the shares 6 delta/(pi i)^2 add up to less than delta"
  cite "Soloveichik, Statistical Learning of Arbitrary Computable Classifiers, Lemma 3"
  fix p : int -> real, delta : real
  given delta > 0, p(i) >= 0 for all i in 1..oo, p(i) < 6/pi^2 * delta/i^2 for all i in 1..oo
  calc sum(p(i), i, 1, oo) < sum(6/pi^2 * delta/i^2, i, 1, oo) == delta

theorem test_lengths_add_up "The algebra of Lemma 3's series"
  cite "Soloveichik, Statistical Learning of Arbitrary Computable Classifiers, Lemma 3"
  fix eps, delta : real
  given 0 < eps < 1/2, 0 < delta < 1
  let p(i : int) = (1 - eps)^test_length(i, eps, delta)
  have 0 <= p(i) < 6/pi^2 * delta/i^2 for all i in 1..oo proof
    calc p(i) < exp(-test_length(i, eps, delta)*eps) <= 6/pi^2 * delta/i^2
  end
  show sum(p(i), i, 1, oo) < delta   by within_shares(p = p, delta = delta)

theorem countable_union "Lemma 3, for every distribution, target and numbering of a class"
  cite "Soloveichik, Statistical Learning of Arbitrary Computable Classifiers, Lemma 3"
  fix H : class, eps, delta : real
  given 0 < eps < 1/2, 0 < delta < 1
  let length(i : int) = test_length(i, eps, delta)
  let total = sum((1 - eps)^length(i), i, 1, oo)
  have length(i) >= 0 for all i in 1..oo
  have total < delta   by test_lengths_add_up
  have each: Pr(S ~ D^n, survives_badly(H, h, c, D, S, n, eps, delta)) <= total
    for all n in 0..oo for all h : int -> point -> bool for all D : dist(point) for all c in H proof
    calc Pr(S ~ D^n, survives_badly(H, h, c, D, S, n, eps, delta))
      <= Pr(S ~ D^n, ((length(i) <= n and error(h(i), c, D) >= eps) and consistent(h(i), c, S, length(i))) for some i in 1..oo)
      <= total   by bad_rarely_survives(length = length, h = h, c = c, eps = eps)
  end
  calc bad_survivor(H, eps, delta) <= max(total, 0)   by worst_survivor(b = max(total, 0)), each
    < delta
  try H in {thresholds(6), intervals(5), all_labelings(3)}, eps in {1/10, 1/3}, delta in {1/20, 1/2}

theorem double_sample "Equation (10)"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, equation (10), after Blumer, Ehrenfeucht, Haussler and Warmuth 1989"
  fix H : class, m : int, eps : real
  given m >= 1, 0 < eps <= 1
  have growth(H, 2*m) >= 0   by growth_is_positive
  have 1/(1 + eps)^m <= exp(-m*eps/2)
  calc bad_consistent(H, m, eps)
    <= growth(H, 2*m)/(1 + eps)^m            by realizable_tail
    <= 2 * growth(H, 2*m) * exp(-m*eps/2)
  try H in {thresholds(8), intervals(8), conjunctions(3)}, m in {1, 2, 5, 10, 20, 40, 80}, eps in {1/8, 1/4}

fact erm_deviation_printed "Equation (8) as printed, for every m"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, equation (8)"
  fix H : class, m : int, eps : real
  let d = vc(H)
  given d >= 1, m >= 1, 0 < eps <= 1
  show erm_failure(H, m, eps) <= 4 * (2*e*m/d)^d * exp(-m*eps^2/32)
  try H in {thresholds(8), all_labelings(7)}, m in 1..4, eps in {1/2}
  expect refuted

theorem erm_deviation "Equation (8), for 2m >= d"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, equation (8)"
  fix H : class, m : int, eps : real
  let d = vc(H)
  given d >= 1, 2*m >= d, 0 < eps <= 1
  have m >= 1
  have growth(H, 2*m) <= (2*e*m/d)^d   by sauer, few_subsets(m = 2*m)
  calc erm_failure(H, m, eps)
    <= deviation(H, m, eps/2)                       by erm_below_deviation
    <= 2 * growth(H, 2*m) * exp(-m*(eps/2)^2/2)     by uniform_tail
    <= 2 * (2*e*m/d)^d * exp(-m*(eps/2)^2/2)
    <= 4 * (2*e*m/d)^d * exp(-m*eps^2/32)
  try H in {thresholds(8), intervals(8), all_labelings(7)}, m in {1, 2, 4, 16, 64, 600, 1500},
      eps in {1/2, 3/4}
  repairs erm_deviation_printed

section "A false citation"
text "A misquoted fact is refuted on a small class. A theorem that cited it would be flagged with it."

fact sauer_one_less "Sauer's lemma with d - 1 for d" cite "a misquotation of Sauer 1972"
  fix H : class, m : int
  given vc(H) >= 1, m >= 0
  show growth(H, m) <= sum(binom(m, i), i, 0, vc(H) - 1)
  try H in {intervals(8)}, m in 0..8
  expect refuted
