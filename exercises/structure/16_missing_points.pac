version 1

text """Sauer's estimate is often quoted with no condition on the number of points. Find the values that break
  it, and replace `given ?` by a comparison of `m` and `d` that rules them out."""

theorem missing_points "Supply the hypothesis: Sauer's estimate"
  fix m, d : int
  given d >= 1, m >= 1
  given ?
  try d in {1, 3}, m in {3, 10}
  show sum(binom(m, i), i, 0, d) <= (e*m/d)^d
