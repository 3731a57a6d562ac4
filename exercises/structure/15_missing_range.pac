version 1

text """The claim is false as it stands, and `pacproof check` shows you where. Replace `given ?` by the
  hypothesis that it lacks. Do not assume more than you need: the cases in the `try` line must stay
  allowed."""

theorem missing_range "Supply the hypothesis: a second sample only helps"
  fix eps : real
  given eps >= 0
  given ?
  try eps in {0, 1/2, 1}
  show (1 - eps)^2 <= 1 - eps
