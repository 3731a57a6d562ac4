version 1
use dimension

section "Cited facts"
text """The counting and probability arguments that the theorems cite. None is proved here. Each is
  tried exactly on the small classes of its try line, which can refute it but never prove it."""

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

fact k_dnf_count "Example 2: each term is in a formula or out of it"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, Example 2"
  fix n, k : int
  given n >= 1, k >= 1
  show 1 <= size(k_dnf(n, k)) <= 2^sum(binom(2*n, j), j, 1, k)
  try n in 1..3, k in 1..3
  try n in {4}, k in 1..2
  repairs k_dnf_count_printed

fact finite_union "The union bound over a finite class"
  cite "Blumer, Ehrenfeucht, Haussler and Warmuth 1989, Learnability and the Vapnik-Chervonenkis dimension"
  fix H : class, m : int, eps : real
  given size(H) >= 1, m >= 0, 0 < eps <= 1
  show bad_consistent(H, m, eps) <= size(H) * (1 - eps)^m
  try H in {thresholds(8), intervals(8), conjunctions(3)}, m in 0..40, eps in {1/8, 1/4}

fact countable_union "Lemma 3, on finite classes"
  cite "Soloveichik, Statistical Learning of Arbitrary Computable Classifiers, Lemma 3"
  fix H : class, eps, delta : real
  given size(H) >= 1, 0 < eps < 1/2, 0 < delta < 1
  show bad_survivor(H, eps, delta) < delta
  try H in {thresholds(6), intervals(6), all_labelings(4)}, eps in {1/10, 1/3}, delta in {1/20, 1/2}

fact double_sample "Equation (10)"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, equation (10), after Blumer, Ehrenfeucht, Haussler and Warmuth 1989"
  fix H : class, m : int, eps : real
  given m >= 1, 0 < eps <= 1
  show bad_consistent(H, m, eps) <= 2 * growth(H, 2*m) * exp(-m*eps/2)
  try H in {thresholds(8), intervals(8), conjunctions(3)}, m in 1..80, eps in {1/8, 1/4}

fact erm_deviation_printed "Equation (8) as printed, for every m"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, equation (8)"
  fix H : class, m : int, eps : real
  let d = vc(H)
  given d >= 1, m >= 1, 0 < eps <= 1
  show erm_failure(H, m, eps) <= 4 * (2*e*m/d)^d * exp(-m*eps^2/32)
  try H in {thresholds(8), all_labelings(7)}, m in 1..4, eps in {1/2}
  expect refuted

fact erm_deviation "Equation (8), for 2m >= d"
  cite "Agarwal, Learnability: Basic Definitions, Examples, Results, equation (8)"
  fix H : class, m : int, eps : real
  let d = vc(H)
  given d >= 1, 2*m >= d, 0 < eps <= 1
  show erm_failure(H, m, eps) <= 4 * (2*e*m/d)^d * exp(-m*eps^2/32)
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
