version 1
section "A small course"
text """One tangent, `1 + x <= exp(x)`, does most of the work.

  Markup is text: <img src=x onerror="window.injected = 1"> and `<b>not a formula</b>`."""

def needed(eps, delta) = ln(1/delta)/eps   "Enough samples"

section "Tools"
fact doubling "More points, more labelings" cite "A <b>book</b>"
  fix H : class, m : int
  given m >= 0
  show growth(H, m) <= 2^m

theorem unused "Named, but of no use"
  fix y : real
  show y^2 >= 0

theorem survival "A bad hypothesis rarely survives"
  fix eps, delta : real, m : int
  given 0 < eps < 1, 0 < delta, m >= 1, m >= needed(eps, delta)
  calc (1 - eps)^m
    <= exp(-m*eps)   "the tangent"
    <= delta         "the choice of m"
  bound "survival"

theorem three_points "Three points"
  fix H : class
  show growth(H, 3) <= 8   by doubling(m = 3), unused(y = 0)

theorem top "</title><script>window.injected = 1</script>"
  fix H : class
  show growth(H, 3) < 9   by three_points   "</div><script>window.injected = 1</script>"

theorem nested "Theorem 3.2: a proof with a scope"
  fix f : int -> real, n : int
  given f(i) >= 1 for all i in 1..n
  show f(i)^2 >= f(i) for all i in 1..n proof
    have f(i) >= 1
  end

theorem wide "Theorem 2"
  fix m, d, eps, delta : real
  given d > 0, eps > 0, delta > 0, m > 0
  show d*ln(2*e*m/d) + ln(4/delta) + m*eps^2/64 <= m*eps^2/32 + d*ln(128/eps^2) + ln(4/delta)

section "Mistakes"
theorem coins "Probabilities multiply"
  fix X : type, D : dist(X), A, B : set(X)
  show Pr(x ~ D, x in A and x in B) == Pr(x ~ D, x in A) * Pr(x ~ D, x in B)
  expect refuted

theorem slip "Squaring always grows"
  fix x : real
  given x > 0
  show x^2 >= x
  expect refuted

theorem repair "Squaring grows from 1 on"
  fix x : real
  given x > 0, x >= 1
  show x^2 >= x
  repairs slip

theorem broken "A chain with a false link"
  fix x : real
  given x > 0
  calc x <= x + 1 <= x^2

theorem unfinished
  fix x : real
  show x^2 + 1 >= 2*x   admit
