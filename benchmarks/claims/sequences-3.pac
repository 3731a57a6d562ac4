version 1

# leanprover-community/mathlib4 Mathlib/Analysis/MeanInequalitiesPow.lean pow_sum_div_card_le_sum_pow
theorem pow_sum_div_card_le_sum_pow
  fix n : int, m : int, f : int -> real
  given n>=1
  given m>=0
  given f(i)>=0 for all i in 1..n
  show sum(f(i),i,1,n)^(m+1)/n^m <= sum(f(i)^(m+1),i,1,n)

# spm_sum_le_sqrt
theorem spm_sum_le_sqrt
  fix n : int, B : real, Z : real, b : int -> real, z : int -> real, h : int -> real
  given n>=0
  given b(t)>0 for all t in 0..oo
  given 0<=z(t)<=Z for all t in 0..oo
  given 0<h(t)<=B for all t in 0..oo
  given b(t+1)==b(t)+z(t)/(b(t)*h(t)) for all t in 0..oo
  given B>0
  show sum(z(t)/b(t),t,0,n-1) <= 2*sqrt(2*B*sum(z(t),t,0,n-1))+2*Z/b(0)

# lividgreen/lean-algorithmic-learning-theory ALT/BayesRedundancy.lean cumulative_hellinger (in terms of the mixture mass)
theorem cumulative_hellinger
  fix n : int, k : int, P : int -> real
  given n>=0
  given k>=0
  given P(t)>0 for all t in 0..oo
  given P(0)==1
  given P(n)>=2^(-k)
  show sum(1-sqrt(P(t+1)/P(t)),t,0,n-1) <= k*ln(2)/2

# Zetetic-Dhruv/formal-learning-theory-kernel FLT_Proofs/PureMath/ApproxMinimax.lean mwu_potential_T_bound (from the one-step bound)
theorem mwu_potential_T_bound
  fix n : int, N : real, eta : real, v : real, P : int -> real
  given n>=0
  given 0<=eta<1
  given v<=1
  given P(0)==N
  given P(t+1)<=P(t)*(1-eta*v) for all t in 0..oo
  show P(n) <= N*(1-eta*v)^n

# recurrence_bound
theorem two_step_recurrence_bound
  fix n : int, u : int -> real
  given n>=0
  given abs(u(0))<=1
  given abs(u(1))<=4
  given u(k+2)==(2*k+4)*u(k+1)-(k+1)^2*u(k) for all k in 0..oo
  show abs(u(n)) <= 4^n*factorial(n)

# haoyuzhao123/LeanIneqComp benchmark/real.jsonl real_p32
theorem real_p32
  fix n : int, a : int -> real, b : int -> real, c : int -> real, d : int -> real
  given n>=1
  given a(i)>0 for all i in 1..n
  given b(i)>0 for all i in 1..n
  given c(i)>0 for all i in 1..n
  given d(i)>0 for all i in 1..n
  show sum(a(i)*b(i)*c(i)*d(i),i,1,n)^4 <= sum(a(i)^4,i,1,n)*sum(b(i)^4,i,1,n)*sum(c(i)^4,i,1,n)*sum(d(i)^4,i,1,n)

# haoyuzhao123/LeanIneqComp benchmark/real.jsonl real_p37
theorem real_p37
  fix n : int, x : int -> real
  given n>=2
  given 0<x(i)<1 for all i in 1..n
  given sum(x(i),i,1,n)==1
  show sum(x(i)/sqrt(1-x(i)),i,1,n) >= sum(sqrt(x(i)),i,1,n)/sqrt(n-1)

# haoyuzhao123/LeanIneqComp benchmark/cauchy_type2.jsonl cauchy_p71
theorem cauchy_p71
  fix n : int, a : int -> real, b : int -> real
  given n>=1
  given a(i)>0 for all i in 1..n
  given b(i)>0 for all i in 1..n
  given sum(1/a(i),i,1,n)==sum(b(i),i,1,n)
  show sum(1/(a(i)*(1+a(i)*b(i))),i,1,n) >= sum(1/a(i),i,1,n)/2

# standard
theorem kl_le_chi_square
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum(p(i)*ln(p(i)/q(i)),i,1,n) <= ln(1+sum((p(i)-q(i))^2/q(i),i,1,n))

# source coding bound from Kraft's inequality
theorem kraft_source_coding
  fix n : int, p : int -> real, l : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(2^(-l(i)),i,1,n)<=1
  show -sum(p(i)*log2(p(i)),i,1,n) <= sum(p(i)*l(i),i,1,n)

# standard
theorem expectation_diff_le_tv
  fix n : int, B : real, p : int -> real, q : int -> real, f : int -> real
  given n>=1
  given abs(f(i))<=B for all i in 1..n
  show abs(sum(p(i)*f(i),i,1,n)-sum(q(i)*f(i),i,1,n)) <= B*sum(abs(p(i)-q(i)),i,1,n)

# post-processing for pure differential privacy
theorem dp_post_processing
  fix n : int, eps : real, p : int -> real, q : int -> real, k : int -> real
  given n>=0
  given p(i)<=exp(eps)*q(i) for all i in 1..n
  given 0<=k(i)<=1 for all i in 1..n
  show sum(k(i)*p(i),i,1,n) <= exp(eps)*sum(k(i)*q(i),i,1,n)

# Hoeffding's lemma
theorem hoeffding_lemma_finite
  fix n : int, t : real, p : int -> real, x : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given abs(x(i))<=1 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(p(i)*x(i),i,1,n)==0
  show sum(p(i)*exp(t*x(i)),i,1,n) <= exp(t^2/2)

# standard
theorem log_potential_sum
  fix n : int, a : int -> real
  given n>=0
  given a(i)>=0 for all i in 1..n
  show sum(a(i)/(1+sum(a(j),j,1,i)),i,1,n) <= ln(1+sum(a(i),i,1,n))

# rate of the Frank-Wolfe method
theorem frank_wolfe_rate
  fix n : int, C : real, h : int -> real
  given n>=1
  given C>=0
  given h(k+1)<=(1-2/(k+2))*h(k)+C/2*(2/(k+2))^2 for all k in 0..oo
  show h(n) <= 2*C/(n+2)

# growth of Nesterov's momentum sequence
theorem nesterov_weights
  fix n : int, t : int -> real
  given n>=0
  given t(0)==1
  given t(k+1)==(1+sqrt(1+4*t(k)^2))/2 for all k in 0..oo
  show (n+2)/2 <= t(n)

# standard
theorem descent_sum_bound
  fix n : int, eta : real, m : real, s : real, f : int -> real, g : int -> real
  given n>=1
  given eta>0
  given f(k)>=m for all k in 0..oo
  given f(k+1)<=f(k)-eta/2*g(k)^2+eta^2*s for all k in 0..oo
  show sum(g(k)^2,k,0,n-1)/n <= 2*(f(0)-m)/(eta*n)+2*eta*s

# Hardy's inequality
theorem hardy_discrete
  fix n : int, a : int -> real
  given n>=0
  given a(i)>=0 for all i in 1..n
  show sum((sum(a(j),j,1,i)/i)^2,i,1,n) <= 4*sum(a(i)^2,i,1,n)

# Kantorovich inequality
theorem kantorovich
  fix n : int, a : real, b : real, p : int -> real, x : int -> real
  given n>=1
  given 0<a<=b
  given p(i)>=0 for all i in 1..n
  given a<=x(i)<=b for all i in 1..n
  given sum(p(i),i,1,n)==1
  show sum(p(i)*x(i),i,1,n)*sum(p(i)/x(i),i,1,n) <= (a+b)^2/(4*a*b)

# standard
theorem discounted_td_telescope
  fix n : int, g : real, r : int -> real, v : int -> real
  given n>=0
  given 0<g<1
  show sum(g^t*(r(t)+g*v(t+1)-v(t)),t,0,n-1) == sum(g^t*r(t),t,0,n-1)+g^n*v(n)-v(0)
