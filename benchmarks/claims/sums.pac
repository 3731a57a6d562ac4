version 1

# Standard steps about sums of any length and about recurrences, written for this project.

theorem shift
  fix n : int, f : int -> real
  given n >= 0
  show sum(f(k+1), k, 0, n-1) == sum(f(k), k, 1, n)

theorem power_defined
  fix n : int, p : real, f : int -> real
  given n >= 1
  given p >= 1
  show sum(abs(f(i))^p, i, 1, n) >= 0

theorem combine_sums
  fix n : int, f : int -> real, g : int -> real, h : int -> real
  given n >= 1
  given f(i) >= g(i)-h(i) for all i in 1..n
  given sum(g(i), i, 1, n) == 1
  given sum(h(i), i, 1, n) == 1
  show sum(f(i), i, 1, n) >= 0

theorem gibbs
  fix n : int, f : int -> real, g : int -> real
  given n >= 1
  given f(i) > 0 for all i in 1..n
  given g(i) > 0 for all i in 1..n
  given sum(f(i), i, 1, n) == 1
  given sum(g(i), i, 1, n) == 1
  show sum(f(i)*ln(f(i)/g(i)), i, 1, n) >= 0

theorem entropy
  fix n : int, f : int -> real
  given n >= 1
  given f(i) > 0 for all i in 1..n
  given sum(f(i), i, 1, n) == 1
  show -sum(f(i)*ln(f(i)), i, 1, n) <= ln(n)

theorem cauchy_schwarz
  fix n : int, f : int -> real, g : int -> real
  given n >= 0
  show sum(f(i)*g(i), i, 1, n)^2 <= sum(f(i)^2, i, 1, n)*sum(g(i)^2, i, 1, n)

theorem cauchy_schwarz_roots
  fix n : int, f : int -> real, g : int -> real
  given n >= 0
  show sum(f(i)*g(i), i, 1, n) <= sqrt(sum(f(i)^2, i, 1, n))*sqrt(sum(g(i)^2, i, 1, n))

theorem triangle
  fix n : int, f : int -> real, g : int -> real
  given n >= 0
  show sqrt(sum((f(i)+g(i))^2, i, 1, n)) <= sqrt(sum(f(i)^2, i, 1, n))+sqrt(sum(g(i)^2, i, 1, n))

theorem holder
  fix n : int, p : real, q : real, f : int -> real, g : int -> real
  given n >= 0
  given p > 1
  given q > 1
  given 1/p+1/q == 1
  given f(i) >= 0 for all i in 1..n
  given g(i) >= 0 for all i in 1..n
  show sum(f(i)*g(i), i, 1, n) <= sum(f(i)^p, i, 1, n)^(1/p)*sum(g(i)^q, i, 1, n)^(1/q)

theorem power_mean
  fix n : int, p : real, f : int -> real
  given n >= 1
  given p >= 1
  given f(i) >= 0 for all i in 1..n
  show sum(f(i), i, 1, n)^p <= n^(p-1)*sum(f(i)^p, i, 1, n)

theorem titu
  fix n : int, f : int -> real, g : int -> real
  given n >= 1
  given g(i) > 0 for all i in 1..n
  show sum(f(i), i, 1, n)^2/sum(g(i), i, 1, n) <= sum(f(i)^2/g(i), i, 1, n)

theorem harmonic_mean
  fix n : int, f : int -> real
  given n >= 1
  given f(i) > 0 for all i in 1..n
  show sum(f(i), i, 1, n)*sum(1/f(i), i, 1, n) >= n^2

theorem weighted_jensen
  fix n : int, f : int -> real, g : int -> real
  given n >= 1
  given g(i) >= 0 for all i in 1..n
  given sum(g(i), i, 1, n) == 1
  show exp(sum(g(i)*f(i), i, 1, n)) <= sum(g(i)*exp(f(i)), i, 1, n)

theorem weighted_squares
  fix n : int, f : int -> real, g : int -> real
  given n >= 1
  given g(i) >= 0 for all i in 1..n
  given sum(g(i), i, 1, n) == 1
  show sum(g(i)*f(i), i, 1, n)^2 <= sum(g(i)*f(i)^2, i, 1, n)

theorem means
  fix n : int, f : int -> real
  given n >= 1
  given f(i) > 0 for all i in 1..n
  show sum(ln(f(i)), i, 1, n)/n <= ln(sum(f(i), i, 1, n)/n)

theorem variance
  fix n : int, p : real, f : int -> real
  given n >= 1
  given p == sum(f(i), i, 1, n)/n
  show sum((f(i)-p)^2, i, 1, n) == sum(f(i)^2, i, 1, n) - n*p^2

theorem mean_is_closest
  fix n : int, p : real, q : real, f : int -> real
  given n >= 1
  given p == sum(f(i), i, 1, n)/n
  show sum((f(i)-p)^2, i, 1, n) <= sum((f(i)-q)^2, i, 1, n)

theorem absolute
  fix n : int, f : int -> real
  given n >= 0
  show abs(sum(f(i), i, 1, n)) <= sum(abs(f(i)), i, 1, n)

theorem squares_below
  fix n : int, f : int -> real
  given n >= 0
  given f(i) >= 0 for all i in 1..n
  show sum(f(i)^2, i, 1, n) <= sum(f(i), i, 1, n)^2

theorem bounded_gradients
  fix n : int, p : real, g : int -> real
  given n >= 1
  given p > 0
  given abs(g(i)) <= p for all i in 1..n
  show sqrt(sum(g(i)^2, i, 1, n)) <= p*sqrt(n)

theorem regret
  fix n : int, p : real, q : real, f : int -> real, g : int -> real, h : int -> real
  given n >= 1
  given p > 0
  given h(i) >= 0 for all i in 1..oo
  given f(i) <= (h(i)-h(i+1))/(2*p) + p/2*g(i)^2 for all i in 1..n
  given abs(g(i)) <= q for all i in 1..n
  show sum(f(i), i, 1, n) <= h(1)/(2*p) + p*n*q^2/2

theorem decreasing_steps
  fix n : int, p : real, f : int -> real
  given n >= 1
  given p > 0
  given 0 <= f(i) <= p/sqrt(i) for all i in 1..n
  show sum(f(i), i, 1, n) <= 2*p*sqrt(n)

theorem contraction
  fix n : int, p : real, q : real, f : int -> real
  given n >= 0
  given 0 < p < 1
  given q >= 0
  given f(i+1) <= p*f(i)+q for all i in 0..oo
  show f(n) <= p^n*f(0) + q/(1-p)

theorem unrolled
  fix n : int, p : real, f : int -> real, g : int -> real
  given n >= 0
  given p > 0
  given f(i+1) <= p*f(i)+g(i) for all i in 0..oo
  show f(n) <= p^n*f(0) + sum(p^(n-1-i)*g(i), i, 0, n-1)

theorem rate
  fix n : int, f : int -> real
  given n >= 1
  given 0 <= f(1) <= 1/2
  given f(i+1) <= f(i)-f(i)^2 for all i in 1..oo
  show f(n) <= 1/(n+1)

theorem monotone
  fix m : int, n : int, f : int -> real
  given 1 <= m <= n
  given f(i+1) <= f(i) for all i in 1..oo
  show f(n) <= f(m)

theorem last_is_best
  fix n : int, f : int -> real
  given n >= 1
  given f(i+1) <= f(i) for all i in 1..n-1
  show f(n) <= sum(f(i), i, 1, n)/n

theorem stays_positive
  fix n : int, f : int -> real, g : int -> real
  given n >= 0
  given f(0) >= 1
  given f(i+1) == f(i)+g(i)^2 for all i in 0..oo
  show sum(g(i)^2/f(i+1), i, 0, n-1) <= ln(f(n)/f(0))

theorem adagrad_log
  fix n : int, f : int -> real
  given n >= 0
  given f(i) >= 0 for all i in 1..n
  show sum(f(i)/(1+sum(f(j), j, 1, i)), i, 1, n) <= ln(1+sum(f(i), i, 1, n))

theorem gronwall_sum
  fix n : int, p : real, f : int -> real, g : int -> real
  given n >= 0
  given p >= 0
  given g(i) >= 0 for all i in 0..oo
  given f(i) <= p+sum(g(j)*f(j), j, 0, i-1) for all i in 0..oo
  show f(n) <= p*exp(sum(g(j), j, 0, n-1))

theorem at_most_one
  fix m : int, n : int, f : int -> real
  given 1 <= m <= n
  given f(i) >= 0 for all i in 1..n
  given sum(f(i), i, 1, n) == 1
  show f(m) <= 1

theorem longer_range
  fix m : int, n : int, f : int -> real
  given 0 <= m <= n
  given f(i) >= 0 for all i in 1..n
  show sum(f(i), i, 1, m) <= sum(f(i), i, 1, n)

theorem hellinger
  fix n : int, f : int -> real, g : int -> real
  given n >= 1
  given f(i) >= 0 for all i in 1..n
  given g(i) >= 0 for all i in 1..n
  show sum((sqrt(f(i))-sqrt(g(i)))^2, i, 1, n) <= sum(abs(f(i)-g(i)), i, 1, n)

theorem chi_square
  fix n : int, f : int -> real, g : int -> real
  given n >= 1
  given f(i) > 0 for all i in 1..n
  given g(i) > 0 for all i in 1..n
  given sum(f(i), i, 1, n) == 1
  given sum(g(i), i, 1, n) == 1
  show sum(f(i)*ln(f(i)/g(i)), i, 1, n) <= sum((f(i)-g(i))^2/g(i), i, 1, n)

theorem total_variation
  fix n : int, f : int -> real, g : int -> real
  given n >= 1
  given g(i) > 0 for all i in 1..n
  given sum(g(i), i, 1, n) == 1
  show sum(abs(f(i)-g(i)), i, 1, n)^2 <= sum((f(i)-g(i))^2/g(i), i, 1, n)

theorem variational
  fix n : int, f : int -> real, g : int -> real, h : int -> real
  given n >= 1
  given f(i) > 0 for all i in 1..n
  given g(i) > 0 for all i in 1..n
  given sum(f(i), i, 1, n) == 1
  show sum(f(i)*h(i), i, 1, n) <= sum(f(i)*ln(f(i)/g(i)), i, 1, n) + ln(sum(g(i)*exp(h(i)), i, 1, n))

theorem soft_maximum
  fix n : int, p : real, f : int -> real
  given n >= 1
  given f(i) <= p for all i in 1..n
  show ln(sum(exp(f(i)), i, 1, n)) <= p + ln(n)

theorem triangular
  fix n : int, f : int -> real
  given n >= 0
  show sum(sum(f(j), j, 1, i), i, 1, n) == sum((n+1-j)*f(j), j, 1, n)

theorem double_sum
  fix m : int, n : int, f : int -> real, g : int -> real
  given n >= 0
  given m >= 0
  show sum(sum(f(i)*g(j), j, 1, m), i, 1, n) == sum(f(i), i, 1, n)*sum(g(j), j, 1, m)

theorem potential
  fix n : int, p : real, f : int -> real, g : int -> real
  given n >= 1
  given 0 <= p <= 1
  given g(i) >= 0 for all i in 1..n
  given abs(f(i)) <= 1 for all i in 1..n
  show sum(g(i)*exp(-p*f(i)), i, 1, n) <= sum(g(i), i, 1, n) - p*sum(g(i)*f(i), i, 1, n) + p^2*sum(g(i)*f(i)^2, i, 1, n)
