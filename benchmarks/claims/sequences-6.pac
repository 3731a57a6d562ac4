version 1

# Lagrange's identity
theorem lagrange_identity
  fix n : int, a : int -> real, b : int -> real
  given n>=0
  show sum(a(i)^2,i,1,n)*sum(b(i)^2,i,1,n)-sum(a(i)*b(i),i,1,n)^2 == sum(sum((a(i)*b(j)-a(j)*b(i))^2,j,1,n),i,1,n)/2

# sum of the partial sums as a weighted sum
theorem sum_of_partial_sums
  fix n : int, a : int -> real
  given n>=0
  show sum(sum(a(i),i,1,k),k,1,n) == sum((n+1-i)*a(i),i,1,n)

# chi-square divergence as a second moment minus one
theorem chi_square_second_moment
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum((p(i)-q(i))^2/q(i),i,1,n) == sum(p(i)^2/q(i),i,1,n)-1

# the incremental update computes the sample mean
theorem running_mean_update
  fix n : int, m : int -> real, x : int -> real
  given n>=1
  given m(t+1)==m(t)+(x(t)-m(t))/(t+1) for all t in 0..oo
  show m(n) == sum(x(t),t,0,n-1)/n

# Radon's inequality with exponent two
theorem radon_cubic
  fix n : int, a : int -> real, b : int -> real
  given n>=1
  given a(i)>=0 for all i in 1..n
  given b(i)>0 for all i in 1..n
  show sum(a(i),i,1,n)^3/sum(b(i),i,1,n)^2 <= sum(a(i)^3/b(i)^2,i,1,n)

# interpolation of the 2-norm between the 1-norm and the 4-norm
theorem l2_interpolation
  fix n : int, x : int -> real
  given n>=0
  show sum(x(i)^2,i,1,n)^3 <= sum(abs(x(i)),i,1,n)^2*sum(x(i)^4,i,1,n)

# Young's inequality for an inner product
theorem young_inner_product
  fix n : int, eta : real, g : int -> real, x : int -> real
  given n>=0
  given eta>0
  show abs(sum(g(i)*x(i),i,1,n)) <= eta/2*sum(g(i)^2,i,1,n)+sum(x(i)^2,i,1,n)/(2*eta)

# the mean is within a factor two of the best centre in absolute deviation
theorem mean_median_distance
  fix n : int, m : real, c : real, x : int -> real
  given n>=1
  given sum(x(i),i,1,n)==n*m
  show sum(abs(x(i)-m),i,1,n) <= 2*sum(abs(x(i)-c),i,1,n)

# discrete Opial inequality
theorem opial_discrete
  fix n : int, x : int -> real
  given n>=0
  given x(0)==0
  show sum(abs(x(i)*(x(i)-x(i-1))),i,1,n) <= (n+1)/2*sum((x(i)-x(i-1))^2,i,1,n)

# one plus a sum is at most the product of the one-plus terms (in logarithms)
theorem one_add_sum_le_product
  fix n : int, a : int -> real
  given n>=0
  given a(i)>=0 for all i in 1..n
  show ln(1+sum(a(i),i,1,n)) <= sum(ln(1+a(i)),i,1,n)

# rearrangement inequality against the reversed order
theorem rearrangement_reversed
  fix n : int, a : int -> real, b : int -> real
  given n>=1
  given a(i)<=a(i+1) for all i in 1..n-1
  given b(i)<=b(i+1) for all i in 1..n-1
  show sum(a(i)*b(n+1-i),i,1,n) <= sum(a(i)*b(i),i,1,n)

# Hermite-Hadamard upper bound for a convex sequence
theorem convex_sequence_trapezoid
  fix n : int, a : int -> real
  given n>=1
  given 2*a(i)<=a(i-1)+a(i+1) for all i in 1..n-1
  show sum(a(i),i,0,n) <= (n+1)*(a(0)+a(n))/2

# the log-determinant divergence of diagonal matrices is nonnegative
theorem itakura_saito_nonneg
  fix n : int, x : int -> real, y : int -> real
  given n>=0
  given x(i)>0 for all i in 1..n
  given y(i)>0 for all i in 1..n
  show n+sum(ln(x(i)),i,1,n)-sum(ln(y(i)),i,1,n) <= sum(x(i)/y(i),i,1,n)

# collision entropy is at most Shannon entropy
theorem collision_entropy_le_shannon
  fix n : int, p : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show -log2(sum(p(i)^2,i,1,n)) <= -sum(p(i)*log2(p(i)),i,1,n)

# relative entropy is convex in its second argument
theorem kl_convex_second_argument
  fix n : int, s : real, p : int -> real, q : int -> real, r : int -> real
  given n>=1
  given 0<=s<=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given r(i)>0 for all i in 1..n
  show sum(p(i)*ln(p(i)/(s*q(i)+(1-s)*r(i))),i,1,n) <= s*sum(p(i)*ln(p(i)/q(i)),i,1,n)+(1-s)*sum(p(i)*ln(p(i)/r(i)),i,1,n)

# total variation is bounded by the root of the chi-square divergence
theorem tv_le_sqrt_chi_square
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum(abs(p(i)-q(i)),i,1,n) <= sqrt(sum((p(i)-q(i))^2/q(i),i,1,n))

# weak form of Fano's inequality
theorem fano_first_symbol
  fix n : int, p : int -> real
  given n>=2
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show -sum(p(i)*log2(p(i)),i,1,n) <= 1+(1-p(1))*log2(n-1)

# min-entropy is at most Shannon entropy
theorem min_entropy_le_shannon
  fix n : int, c : real, p : int -> real
  given n>=1
  given c>0
  given 0<p(i)<=c for all i in 1..n
  given sum(p(i),i,1,n)==1
  show -ln(c) <= -sum(p(i)*ln(p(i)),i,1,n)

# pure differential privacy bounds the expected privacy loss
theorem pure_dp_kl_bound
  fix n : int, eps : real, p : int -> real, q : int -> real
  given n>=1
  given eps>=0
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  given abs(ln(p(i)/q(i)))<=eps for all i in 1..n
  show sum(p(i)*ln(p(i)/q(i)),i,1,n) <= eps*(exp(eps)-1)

# first step of the Paley-Zygmund inequality
theorem paley_zygmund_excess
  fix n : int, s : real, m : real, p : int -> real, x : int -> real
  given n>=1
  given 0<=s<=1
  given p(i)>=0 for all i in 1..n
  given x(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given m==sum(p(i)*x(i),i,1,n)
  show (1-s)*m <= sum(p(i)*max(x(i)-s*m,0),i,1,n)

# cumulant bound for a sum of independent Bernoulli variables
theorem poisson_binomial_mgf
  fix n : int, s : real, p : int -> real
  given n>=0
  given 0<=p(i)<=1 for all i in 1..n
  show sum(ln(1-p(i)+p(i)*exp(s)),i,1,n) <= (exp(s)-1)*sum(p(i),i,1,n)

# convexity of log-sum-exp
theorem log_sum_exp_convex
  fix n : int, s : real, x : int -> real, y : int -> real
  given n>=1
  given 0<=s<=1
  show ln(sum(exp(s*x(i)+(1-s)*y(i)),i,1,n)) <= s*ln(sum(exp(x(i)),i,1,n))+(1-s)*ln(sum(exp(y(i)),i,1,n))

# be-the-leader bound for a quadratic regulariser (one dimension)
theorem dual_averaging_regret
  fix n : int, eta : real, u : real, x : int -> real, g : int -> real
  given n>=0
  given eta>0
  given x(t)==-eta*sum(g(s),s,0,t-1) for all t in 0..oo
  show sum(g(t)*(x(t+1)-u),t,0,n-1) <= u^2/(2*eta)

# mistake bound of the weighted majority algorithm
theorem weighted_majority_mistakes
  fix n : int, m : int, N : real, W : int -> real
  given n>=0
  given m>=0
  given N>=1
  given W(0)==N
  given W(t+1)<=3/4*W(t) for all t in 0..n-1
  given (1/2)^m<=W(n)
  show n <= 2.41*(m+log2(N))

# square of the cumulative mixability gap in AdaHedge
theorem adahedge_gap_recursion
  fix n : int, c : real, D : int -> real, d : int -> real, v : int -> real
  given n>=0
  given c>=0
  given D(0)==0
  given 0<=d(t)<=1 for all t in 0..oo
  given D(t+1)==D(t)+d(t) for all t in 0..oo
  given 2*d(t)*D(t)<=c*v(t) for all t in 0..oo
  show D(n)^2 <= c*sum(v(t),t,0,n-1)+D(n)

# adaptive step-size lemma with the running total one step behind
theorem sum_div_sqrt_lagged
  fix n : int, a : int -> real
  given n>=0
  given 0<=a(i)<=1 for all i in 1..n
  show sum(a(i)/sqrt(1+sum(a(j),j,1,i-1)),i,1,n) <= 2*sqrt(sum(a(i),i,1,n))

# gap-free regret from bounds on the pull counts
theorem gap_free_bandit_regret
  fix n : int, C : real, d : int -> real, N : int -> real
  given n>=1
  given C>=0
  given d(i)>=0 for all i in 1..n
  given N(i)>=0 for all i in 1..n
  given N(i)*d(i)^2<=C for all i in 1..n
  show sum(d(i)*N(i),i,1,n) <= sqrt(C*n*sum(N(i),i,1,n))

# logarithmic regret of follow-the-leader for square loss
theorem follow_the_leader_square_loss
  fix n : int, u : real, m : int -> real, y : int -> real
  given n>=1
  given 0<=m(0)<=1
  given 0<=y(t)<=1 for all t in 0..oo
  given m(t+1)==m(t)+(y(t)-m(t))/(t+1) for all t in 0..oo
  show sum((m(t)-y(t))^2,t,0,n-1)-sum((u-y(t))^2,t,0,n-1) <= 1+ln(n)

# rate of strongly convex stochastic gradient descent with linearly weighted averaging
theorem sgd_linear_weights_rate
  fix n : int, mu : real, G : real, f : int -> real, d : int -> real
  given n>=1
  given mu>0
  given d(k)>=0 for all k in 1..oo
  given f(k)<=mu*(k-1)/4*d(k)-mu*(k+1)/4*d(k+1)+G^2/(mu*(k+1)) for all k in 1..oo
  show 2/(n*(n+1))*sum(k*f(k),k,1,n) <= 2*G^2/(mu*(n+1))

# Gronwall's inequality in summed form
theorem gronwall_sum_form
  fix n : int, A : real, c : real, u : int -> real
  given n>=0
  given c>=0
  given u(k)<=A+c*sum(u(j),j,0,k-1) for all k in 0..n
  show u(n) <= A*(1+c)^n

# doubly exponential convergence of Newton's method
theorem newton_quadratic_convergence
  fix n : int, c : real, r : int -> real
  given n>=0
  given c>0
  given r(t)>=0 for all t in 0..oo
  given c*r(0)<=1/2
  given r(t+1)<=c*r(t)^2 for all t in 0..oo
  show c*r(n) <= (1/2)^(2^n)

# quadratic growth of the weights of an estimate sequence
theorem estimate_sequence_growth
  fix n : int, c : real, A : int -> real
  given n>=0
  given c>0
  given A(0)==0
  given A(t)<A(t+1) for all t in 0..oo
  given c*A(t+1)<=(A(t+1)-A(t))^2 for all t in 0..oo
  show c*n^2/4 <= A(n)

# summed squares of a momentum buffer
theorem momentum_energy_bound
  fix n : int, b : real, m : int -> real, g : int -> real
  given n>=0
  given 0<=b<1
  given m(0)==0
  given m(t+1)==b*m(t)+g(t) for all t in 0..oo
  show sum(m(t+1)^2,t,0,n-1) <= sum(g(t)^2,t,0,n-1)/(1-b)^2

# best value of the subgradient method with arbitrary step sizes
theorem subgradient_best_value
  fix n : int, G : real, m : real, f : int -> real, d : int -> real, h : int -> real
  given n>=1
  given h(t)>0 for all t in 0..oo
  given d(t)>=0 for all t in 0..oo
  given m<=f(t) for all t in 0..n-1
  given d(t+1)<=d(t)-2*h(t)*f(t)+h(t)^2*G^2 for all t in 0..oo
  show m <= (d(0)+G^2*sum(h(t)^2,t,0,n-1))/(2*sum(h(t),t,0,n-1))

# value iteration with geometrically shrinking errors
theorem value_iteration_with_errors
  fix n : int, g : real, d : int -> real, r : int -> real
  given n>=0
  given 0<g<1
  given d(t+1)<=g*d(t)+r(t) for all t in 0..oo
  given r(t)<=g^(t+1) for all t in 0..oo
  show d(n) <= g^n*(d(0)+n)

# a ratio of sums is at most the largest ratio
theorem mediant_upper_bound
  fix n : int, c : real, a : int -> real, b : int -> real
  given n>=1
  given b(i)>0 for all i in 1..n
  given a(i)/b(i)<=c for all i in 1..n
  show sum(a(i),i,1,n)/sum(b(i),i,1,n) <= c

# summed Lyapunov drift of a queue
theorem lindley_queue_bound
  fix n : int, Q : int -> real, a : int -> real, s : int -> real
  given n>=0
  given Q(0)==0
  given Q(t+1)==max(Q(t)+a(t)-s(t),0) for all t in 0..oo
  show Q(n)^2 <= sum((a(t)-s(t))^2,t,0,n-1)+2*sum(Q(t)*(a(t)-s(t)),t,0,n-1)

# Pearson's inequality between skewness and kurtosis
theorem kurtosis_skewness
  fix n : int, p : int -> real, x : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(p(i)*x(i),i,1,n)==0
  given sum(p(i)*x(i)^2,i,1,n)==1
  show sum(p(i)*x(i)^3,i,1,n)^2+1 <= sum(p(i)*x(i)^4,i,1,n)

# mixing with the uniform distribution bounds relative entropy
theorem kl_uniform_smoothing
  fix n : int, s : real, p : int -> real, q : int -> real
  given n>=1
  given 0<s<1
  given p(i)>0 for all i in 1..n
  given q(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum(p(i)*ln(p(i)/((1-s)*q(i)+s/n)),i,1,n) <= ln(n/s)

# a geometrically growing sum is dominated by its last term
theorem geometric_growth_sum
  fix n : int, q : real, a : int -> real
  given n>=0
  given q>1
  given a(t)>=0 for all t in 0..oo
  given q*a(t)<=a(t+1) for all t in 0..oo
  show sum(a(t),t,0,n) <= q/(q-1)*a(n)
