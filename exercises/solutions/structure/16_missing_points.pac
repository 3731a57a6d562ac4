version 1

theorem missing_points "Supply the hypothesis: Sauer's estimate"
  fix m, d : int
  given d >= 1, m >= 1
  given m >= d
  try d in {1, 3}, m in {3, 10}
  show sum(binom(m, i), i, 0, d) <= (e*m/d)^d
