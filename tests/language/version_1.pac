version 1
use facts

section "Every construct"
text """A paragraph
    over two lines."""

def half = 1/2
def scaled(x, k) = k*x "A multiple"

fact known "A cited \"fact\"" cite "A book"
  fix H : class, m : int
  given m >= 1
  show growth(H, m) <= 2^m
  try H in {thresholds(3), intervals(3)}, m in 1..3

theorem slip
  fix x : real
  show x <= scaled(x, 2)
  expect refuted

theorem mended "With its given" bound "doubling"
  repairs slip
  automation basic
  fix x : real
  given x >= 0  # a comment
  show x <= scaled(x, 2)

theorem long
  fix x, y : real, n : int, f : int -> real, g : (real, int) -> int
  let z = x + y
  given 0 < x < y, n >= 1
  given f(i) >= 0 for all i in 1..oo
  have z > 0 "both are positive"
  have g(x, n) >= 0 cited "A paper"
  have sum(f(i), i, 1, n) >= 0 by induction on n
  have y > half*x admit
  have y > 0 ?
  calc x
     < z             by cases(x < 1, y < 1)
    <= scaled(z, 2)  by mended(x = z)
    == 2*x + 2*y
