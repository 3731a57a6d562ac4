version 1

theorem confidence_budget "Another way to share out delta"
  fix delta : real, n : int
  given delta > 0, n >= 1
  automation algebra
  have sum(1/i^2, i, 1, n) <= 2 - 1/n   by induction on n
  show delta/2 * sum(1/i^2, i, 1, n) < delta   "something is always left"
