version 1

theorem missing_sign "Supply the hypothesis: a smaller error costs more samples"
  fix eps, smaller, delta : real
  given 0 < smaller <= eps, delta > 0
  given delta <= 1
  try eps in {1/2}, smaller in {1/4}, delta in {1/20, 1}
  show ln(1/delta)/eps <= ln(1/delta)/smaller
