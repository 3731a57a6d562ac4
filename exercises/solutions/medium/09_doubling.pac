version 1

theorem doubling "Labelings outnumber points"
  fix n : int
  given n >= 0
  automation algebra
  show n + 1 <= 2^n   by induction on n
