version 1

theorem missing_range "Supply the hypothesis: a second sample only helps"
  fix eps : real
  given eps >= 0
  given eps <= 1
  try eps in {0, 1/2, 1}
  show (1 - eps)^2 <= 1 - eps
