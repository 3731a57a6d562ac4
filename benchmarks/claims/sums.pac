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

theorem more_holder_abs
  fix n : int, p, q : real, f, g : int -> real
  given n>=0
  given p>1
  given q>1
  given 1/p+1/q==1
  show sum(f(i)*g(i),i,1,n) <= sum(abs(f(i))^p,i,1,n)^(1/p)*sum(abs(g(i))^q,i,1,n)^(1/q)

theorem more_rpow_mean
  fix n : int, p : real, w, z : int -> real
  given n>=1
  given p>=1
  given w(i)>=0 for all i in 1..n
  given z(i)>=0 for all i in 1..n
  given sum(w(i),i,1,n)==1
  show sum(w(i)*z(i),i,1,n)^p <= sum(w(i)*z(i)^p,i,1,n)

theorem more_pow_mean_int
  fix n, m : int, w, z : int -> real
  given n>=1
  given m>=0
  given w(i)>=0 for all i in 1..n
  given z(i)>=0 for all i in 1..n
  given sum(w(i),i,1,n)==1
  show sum(w(i)*z(i),i,1,n)^m <= sum(w(i)*z(i)^m,i,1,n)

theorem more_rpow_sum_abs
  fix n : int, p : real, f : int -> real
  given n>=1
  given p>=1
  show sum(abs(f(i)),i,1,n)^p <= n^(p-1)*sum(abs(f(i))^p,i,1,n)

theorem more_pow_sum_div_card
  fix n, m : int, f : int -> real
  given n>=1
  given m>=0
  given f(i)>=0 for all i in 1..n
  show sum(f(i),i,1,n)^(m+1)/n^m <= sum(f(i)^(m+1),i,1,n)

theorem more_antivary
  fix n : int, f, g : int -> real
  given n>=0
  given f(i)<=f(i+1) for all i in 1..n-1
  given g(i)>=g(i+1) for all i in 1..n-1
  show n*sum(f(i)*g(i),i,1,n) <= sum(f(i),i,1,n)*sum(g(i),i,1,n)

theorem more_condensed_le
  fix n : int, f : int -> real
  given n>=0
  given f(i+1)<=f(i) for all i in 1..oo
  show sum(2^k*f(floor(2^(k+1))),k,0,n-1) <= sum(f(k),k,2,2^n)

theorem more_gibbs2
  fix n : int, p, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)<=1
  show -sum(p(i)*log2(p(i)),i,1,n) <= -sum(p(i)*log2(q(i)),i,1,n)

theorem more_entropy_max2
  fix n : int, p : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show -sum(p(i)*log2(p(i)),i,1,n) <= log2(n)

theorem more_hellinger_kl
  fix n : int, p, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum((sqrt(p(i))-sqrt(q(i)))^2,i,1,n) <= sum(p(i)*ln(p(i)/q(i)),i,1,n)

theorem more_bhatt
  fix n : int, p, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show -2*ln(sum(sqrt(p(i)*q(i)),i,1,n)) <= sum(p(i)*ln(p(i)/q(i)),i,1,n)

theorem more_lecam
  fix n : int, p, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum(sqrt(p(i)*q(i)),i,1,n)^2 <= 2*sum(min(p(i),q(i)),i,1,n)

theorem more_tv_min
  fix n : int, p, q : int -> real
  given n>=1
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum(abs(p(i)-q(i)),i,1,n)/2 == 1-sum(min(p(i),q(i)),i,1,n)

theorem more_tv_test
  fix n : int, f, p, q : int -> real
  given n>=1
  given 0<=f(i)<=1 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show abs(sum(p(i)*f(i),i,1,n)-sum(q(i)*f(i),i,1,n)) <= sum(abs(p(i)-q(i)),i,1,n)/2

theorem more_markov
  fix n : int, a : real, f, p : int -> real
  given n>=0
  given a>0
  given p(i)>=0 for all i in 1..n
  given f(i)>=0 for all i in 1..n
  show sum(p(i)*indicator(f(i)>=a),i,1,n) <= sum(p(i)*f(i),i,1,n)/a

theorem more_hoeffding
  fix n : int, t : real, f, p : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given 0<=f(i)<=1 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show ln(sum(p(i)*exp(t*f(i)),i,1,n)) <= t*sum(p(i)*f(i),i,1,n)+t^2/8

theorem more_popoviciu
  fix n : int, a, b : real, f, p : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given a<=f(i)<=b for all i in 1..n
  given sum(p(i),i,1,n)==1
  show sum(p(i)*f(i)^2,i,1,n)-sum(p(i)*f(i),i,1,n)^2 <= (b-a)^2/4

theorem more_weierstrass
  fix n : int, a : int -> real
  given n>=0
  given 0<=a(i)<1 for all i in 1..n
  show 1-sum(a(i),i,1,n) <= exp(sum(ln(1-a(i)),i,1,n))

theorem more_prod_exp
  fix n : int, a : int -> real
  given n>=0
  given a(i)>=0 for all i in 1..n
  show 1+sum(a(i),i,1,n) <= exp(sum(ln(1+a(i)),i,1,n))

theorem more_sqrt_subadd
  fix n : int, a : int -> real
  given n>=0
  given a(i)>=0 for all i in 1..n
  show sqrt(sum(a(i),i,1,n)) <= sum(sqrt(a(i)),i,1,n)

theorem more_lp_l1
  fix n : int, p : real, a : int -> real
  given n>=0
  given p>=1
  given a(i)>=0 for all i in 1..n
  show sum(a(i)^p,i,1,n) <= sum(a(i),i,1,n)^p

theorem more_gronwall_ico
  fix n, m : int, c, u : int -> real
  given 0<=m<=n
  given u(m)>=0
  given u(k+1)<=(1+c(k))*u(k) for all k in m..oo
  given c(k)>=0 for all k in m..oo
  show u(n) <= u(m)*exp(sum(c(k),k,m,n-1))

theorem more_gronwall_const
  fix n : int, c, b : real, u : int -> real
  given n>=0
  given c>0
  given b>=0
  given u(0)>=0
  given u(k+1)<=(1+c)*u(k)+b for all k in 0..oo
  show u(n) <= exp(n*c)*u(0)+b*(exp(n*c)-1)/c

theorem more_decay
  fix n : int, a, u : int -> real
  given n>=0
  given u(0)>=0
  given 0<=a(k)<=1 for all k in 0..oo
  given u(k+1)<=(1-a(k))*u(k) for all k in 0..oo
  show u(n) <= u(0)*exp(-sum(a(k),k,0,n-1))

theorem more_sgd
  fix n : int, c : real, u : int -> real
  given n>=1
  given c>0
  given u(1)<=4*c
  given u(k+1)<=(1-2/(k+1))*u(k)+4*c/(k+1)^2 for all k in 1..oo
  show u(n) <= 4*c/n

theorem more_adagrad_lower
  fix n : int, z : int -> real
  given n>=0
  given z(i)>0 for all i in 1..n
  show sqrt(sum(z(i),i,1,n)) <= sum(z(i)/sqrt(sum(z(s),s,1,i)),i,1,n)

theorem more_adagrad_shift
  fix n : int, z : int -> real
  given n>=0
  given 0<=z(i)<=1 for all i in 1..n
  show sum(z(i)/sqrt(1+sum(z(s),s,1,i-1)),i,1,n) <= 3*sqrt(sum(z(i),i,1,n))

theorem more_elliptic
  fix n : int, z : int -> real
  given n>=0
  given 0<=z(i)<=1 for all i in 1..n
  show sum(z(i)/(1+sum(z(s),s,1,i-1)),i,1,n) <= 2*ln(1+sum(z(i),i,1,n))

theorem more_ogd_var
  fix n : int, D : real, d, h : int -> real
  given n>=1
  given 0<=d(t)<=D for all t in 1..n+1
  given 0<h(t+1)<=h(t) for all t in 1..n
  show sum((d(t)-d(t+1))/h(t),t,1,n) <= D/h(n)

theorem more_abel_ineq
  fix n : int, M : real, a, b : int -> real
  given n>=1
  given 0<=a(i+1)<=a(i) for all i in 1..n
  given sum(b(j),j,1,k)<=M for all k in 1..n
  show sum(a(i)*b(i),i,1,n) <= M*a(1)

theorem more_triangle_path
  fix n : int, f : int -> real
  given n>=0
  show abs(f(n)-f(0)) <= sum(abs(f(i+1)-f(i)),i,0,n-1)

theorem more_cauchy_geom
  fix n, m : int, r, C : real, f : int -> real
  given 0<=m<=n
  given 0<=r<1
  given abs(f(k+1)-f(k))<=C*r^k for all k in 0..oo
  show abs(f(n)-f(m)) <= C*r^m/(1-r)

theorem more_discount
  fix n : int, c, R : real, r : int -> real
  given n>=0
  given 0<=c<1
  given R>=0
  given abs(r(k))<=R for all k in 0..oo
  show abs(sum(c^k*r(k),k,0,n-1)) <= R/(1-c)

theorem more_spm_le
  fix n : int, b, h, z : int -> real
  given n>=0
  given b(t)>0 for all t in 0..oo
  given z(t)>=0 for all t in 0..oo
  given h(t)>0 for all t in 0..oo
  given b(t+1)==b(t)+z(t)/(b(t)*h(t)) for all t in 0..oo
  show sum((b(t+1)-b(t))*h(t),t,0,n-1) == sum(z(t)/b(t),t,0,n-1)

theorem more_nesbitt_n
  fix n : int, s : real, a : int -> real
  given n>=2
  given 0<a(i)<s for all i in 1..n
  given sum(a(i),i,1,n)==s
  show sum(a(i)/(s-a(i)),i,1,n) >= n/(n-1)

theorem more_sqrt_frac
  fix n : int, a : int -> real
  given n>=2
  given 0<a(i)<1 for all i in 1..n
  given sum(a(i),i,1,n)==1
  show sum(a(i)/sqrt(1-a(i)),i,1,n) >= sqrt(n/(n-1))

theorem more_apmo
  fix n : int, a, b : int -> real
  given n>=1
  given a(i)>0 for all i in 1..n
  given b(i)>0 for all i in 1..n
  given sum(a(i),i,1,n)==sum(b(i),i,1,n)
  show sum(a(i)^2/(a(i)+b(i)),i,1,n) >= sum(a(i),i,1,n)/2

theorem more_cyc
  fix n : int, a : int -> real
  given n>=1
  given a(i)>0 for all i in 1..n+1
  given a(n+1)==a(1)
  show sum(a(i)^2/a(i+1),i,1,n) >= sum(a(i),i,1,n)

theorem more_prod_one
  fix n : int, a : int -> real
  given n>=1
  given a(i)>0 for all i in 1..n
  given sum(ln(a(i)),i,1,n)==0
  show sum(ln(1+a(i)),i,1,n) >= n*ln(2)

theorem more_cube
  fix n : int, a : int -> real
  given n>=1
  given a(i)>0 for all i in 1..n
  show sum(a(i)^2,i,1,n)^2 <= sum(a(i),i,1,n)*sum(a(i)^3,i,1,n)

theorem more_mink2
  fix n : int, a, b : int -> real
  given n>=0
  show sqrt(sum(a(i),i,1,n)^2+sum(b(i),i,1,n)^2) <= sum(sqrt(a(i)^2+b(i)^2),i,1,n)

theorem more_milne
  fix n : int, a, b : int -> real
  given n>=1
  given a(i)>0 for all i in 1..n
  given b(i)>0 for all i in 1..n
  show sum(a(i)*b(i)/(a(i)+b(i)),i,1,n) <= sum(a(i),i,1,n)*sum(b(i),i,1,n)/(sum(a(i),i,1,n)+sum(b(i),i,1,n))

theorem more_softmax_lip
  fix n : int, c : real, f, g : int -> real
  given n>=1
  given abs(f(i)-g(i))<=c for all i in 1..n
  show ln(sum(exp(f(i)),i,1,n)) <= ln(sum(exp(g(i)),i,1,n))+c

theorem more_collision
  fix n : int, p : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show -ln(sum(p(i)^2,i,1,n)) <= -sum(p(i)*ln(p(i)),i,1,n)

theorem more_mw
  fix n : int, c : real, W, m : int -> real
  given n>=0
  given 0<c<=1/2
  given W(0)>0
  given 0<=m(t)<=1 for all t in 0..oo
  given W(t+1)==W(t)*(1-c*m(t)) for all t in 0..oo
  show W(n) <= W(0)*exp(-c*sum(m(t),t,0,n-1))

theorem more_ucb_pulls
  fix n : int, T, L : real, N : int -> real
  given n>=1
  given N(i)>=0 for all i in 1..n
  given sum(N(i),i,1,n)==T
  given L>=0
  show sum(sqrt(L*N(i)),i,1,n) <= sqrt(L*n*T)
