version 1

# leanprover-community/mathlib4 Mathlib/Analysis/MeanInequalitiesPow.lean rpow_arith_mean_le_arith_mean_rpow
theorem rpow_arith_mean_le_arith_mean_rpow
  fix n : int, p : real, w : int -> real, z : int -> real
  given n>=1
  given p>=1
  given w(i)>=0 for all i in 1..n
  given z(i)>0 for all i in 1..n
  given sum(w(i),i,1,n)==1
  show sum(w(i)*z(i),i,1,n)^p <= sum(w(i)*z(i)^p,i,1,n)

# leanprover-community/mathlib4 Mathlib/Analysis/PSeries.lean sum_condensed_le
theorem sum_condensed_le
  fix n : int, f : int -> real
  given n>=0
  given f(i+1)<=f(i) for all i in 2..oo
  show sum(2^k*f(floor(2^k)),k,0,n) <= f(1)+2*sum(f(k),k,2,2^n)

# sum_div_le_two_mul_sum_div_succ
theorem sum_div_le_two_mul_sum_div_succ
  fix n : int, Z : real, b : int -> real, z : int -> real
  given n>=0
  given b(t)>0 for all t in 0..oo
  given b(t)<=b(t+1) for all t in 0..oo
  given 0<=z(t)<=Z for all t in 0..oo
  show sum(z(t)/b(t),t,0,n-1) <= 2*sum(z(t)/b(t+1),t,0,n-1)+2*Z/b(0)

# lividgreen/lean-algorithmic-learning-theory ALT/BayesRedundancy.lean mixture_regret_log
theorem mixture_regret_log
  fix n : int, j : int, w : int -> real, l : int -> real
  given 1<=j<=n
  given w(i)>=0 for all i in 1..n
  given l(i)>=0 for all i in 1..n
  given w(j)>0
  given l(j)>0
  show -ln(sum(w(i)*l(i),i,1,n)) <= -ln(w(j))-ln(l(j))

# Zetetic-Dhruv/formal-learning-theory-kernel FLT_Proofs/PureMath/ApproxMinimax.lean potential_one_step_bound (payoffs in [0,1])
theorem potential_one_step_bound
  fix n : int, eta : real, v : real, w : int -> real, m : int -> real
  given n>=1
  given 0<=eta<1
  given w(i)>0 for all i in 1..n
  given 0<=m(i)<=1 for all i in 1..n
  given v*sum(w(i),i,1,n)<=sum(w(i)*m(i),i,1,n)
  show sum(w(i)*(1-eta*m(i)),i,1,n) <= sum(w(i),i,1,n)*(1-eta*v)

# recurrence_bound
theorem contraction_with_noise
  fix n : int, rho : real, B : real, a : int -> real
  given n>=0
  given 0<rho<1
  given B>=0
  given a(t+1)<=rho*a(t)+B for all t in 0..oo
  show a(n) <= rho^n*a(0)+B/(1-rho)

# hellinger_le_divergence
theorem hellinger_le_divergence
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum((sqrt(p(i))-sqrt(q(i)))^2,i,1,n) <= sum(p(i)*ln(p(i)/q(i)),i,1,n)

# sum_min_one_ge_min_sum
theorem sum_min_one_ge_min_sum
  fix n : int, a : int -> real
  given n>=0
  given a(i)>=0 for all i in 1..n
  show min(sum(a(i),i,1,n),1) <= sum(min(a(i),1),i,1,n)

# sum_min_one_mahalanobisSq_inv_regGram_le (scalar core)
theorem elliptical_potential_scalar
  fix n : int, v : int -> real, w : int -> real
  given n>=0
  given v(t)>0 for all t in 0..oo
  given w(t)>=0 for all t in 0..oo
  given v(t+1)==v(t)*(1+w(t)) for all t in 0..oo
  show sum(min(1,w(t)),t,0,n-1) <= 2*(ln(v(n))-ln(v(0)))

# haoyuzhao123/LeanIneqComp benchmark/real.jsonl real_p16
theorem real_p16
  fix n : int, a : int -> real, b : int -> real
  given n>=1
  show sum(a(i)*b(i),i,1,n)+sqrt(sum(a(i)^2,i,1,n)*sum(b(i)^2,i,1,n)) >= 2/n*sum(a(i),i,1,n)*sum(b(i),i,1,n)

# haoyuzhao123/LeanIneqComp benchmark/real.jsonl real_p36
theorem real_p36
  fix n : int, a : int -> real
  given n>=2
  given a(i)>0 for all i in 1..n
  given sum(a(i),i,1,n)==1
  show sum(a(i)/(2-a(i)),i,1,n) >= n/(2*n-1)

# haoyuzhao123/LeanIneqComp benchmark/cauchy_type2.jsonl cauchy_p65
theorem cauchy_p65
  fix n : int, a : int -> real, b : int -> real
  given n>=1
  given a(i)>0 for all i in 1..n
  given b(i)>0 for all i in 1..n
  show sum(1/(a(i)*b(i)^2),i,1,n) >= sum(1/b(i),i,1,n)^2/sum(a(i),i,1,n)

# hellinger_le_tvDist (finite case)
theorem hellinger_le_tv
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given q(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show 1-sum(sqrt(p(i))*sqrt(q(i)),i,1,n) <= sum(abs(p(i)-q(i)),i,1,n)/2

# standard
theorem entropy_le_log_card
  fix n : int, p : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show -sum(p(i)*log2(p(i)),i,1,n) <= log2(n)

# Donsker-Varadhan inequality
theorem donsker_varadhan
  fix n : int, p : int -> real, q : int -> real, f : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(q(i),i,1,n)==1
  show sum(q(i)*f(i),i,1,n) <= sum(q(i)*ln(q(i)/p(i)),i,1,n)+ln(sum(p(i)*exp(f(i)),i,1,n))

# Hoelder's inequality
theorem holder
  fix n : int, p : real, q : real, f : int -> real, g : int -> real
  given n>=1
  given p>1
  given q>1
  given 1/p+1/q==1
  given f(i)>0 for all i in 1..n
  given g(i)>0 for all i in 1..n
  show sum(f(i)*g(i),i,1,n) <= sum(f(i)^p,i,1,n)^(1/p)*sum(g(i)^q,i,1,n)^(1/q)

# second-order bound for exponential weights
theorem hedge_mix_loss
  fix n : int, eta : real, p : int -> real, l : int -> real
  given n>=1
  given eta>0
  given p(i)>0 for all i in 1..n
  given l(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show ln(sum(p(i)*exp(-eta*l(i)),i,1,n)) <= -eta*sum(p(i)*l(i),i,1,n)+eta^2/2*sum(p(i)*l(i)^2,i,1,n)

# regret of online gradient descent (one dimension)
theorem gradient_descent_regret
  fix n : int, eta : real, u : real, x : int -> real, g : int -> real
  given n>=0
  given eta>0
  given x(t+1)==x(t)-eta*g(t) for all t in 0..oo
  show sum(g(t)*(x(t)-u),t,0,n-1) <= (x(0)-u)^2/(2*eta)+eta/2*sum(g(t)^2,t,0,n-1)

# standard
theorem quadratic_decrease_rate
  fix n : int, c : real, a : int -> real
  given n>=1
  given c>0
  given a(k)>=0 for all k in 0..oo
  given a(k+1)<=a(k)-c*a(k)^2 for all k in 0..oo
  show a(n) <= 1/(c*n)

# Popoviciu's variance inequality
theorem popoviciu_variance
  fix n : int, a : real, b : real, p : int -> real, x : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given a<=x(i)<=b for all i in 1..n
  given sum(p(i),i,1,n)==1
  show sum(p(i)*x(i)^2,i,1,n)-sum(p(i)*x(i),i,1,n)^2 <= (b-a)^2/4

# standard
theorem log_sum_exp_lipschitz
  fix n : int, d : real, f : int -> real, g : int -> real
  given n>=1
  given abs(f(i)-g(i))<=d for all i in 1..n
  show abs(ln(sum(exp(f(i)),i,1,n))-ln(sum(exp(g(i)),i,1,n))) <= d

# standard
theorem discounted_return_bound
  fix n : int, g : real, B : real, r : int -> real
  given n>=0
  given 0<g<1
  given B>=0
  given abs(r(t))<=B for all t in 0..oo
  show abs(sum(g^t*r(t),t,0,n-1)) <= B/(1-g)

# Abel's inequality
theorem abel_inequality
  fix n : int, B : real, a : int -> real, b : int -> real
  given n>=1
  given b(i+1)<=b(i) for all i in 1..n-1
  given b(n)>=0
  given sum(a(j),j,1,k)<=B for all k in 1..n
  show sum(a(i)*b(i),i,1,n) <= B*b(1)

# Weierstrass product inequality (product as exp of a sum)
theorem weierstrass_product
  fix n : int, a : int -> real
  given n>=0
  given 0<=a(i)<1 for all i in 1..n
  show 1-sum(a(i),i,1,n) <= exp(sum(ln(1-a(i)),i,1,n))

# standard
theorem bias_variance_identity
  fix n : int, c : real, x : int -> real
  given n>=1
  show sum((x(i)-c)^2,i,1,n) == sum((x(i)-sum(x(j),j,1,n)/n)^2,i,1,n)+n*(sum(x(j),j,1,n)/n-c)^2
