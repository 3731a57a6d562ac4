version 1

# variance as half the mean squared difference of two independent copies
theorem variance_as_pair_differences
  fix n : int, p : int -> real, x : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show sum(sum(p(i)*p(j)*(x(i)-x(j))^2,j,1,n),i,1,n) == 2*(sum(p(i)*x(i)^2,i,1,n)-sum(p(i)*x(i),i,1,n)^2)

# tail-sum formula for the second moment
theorem tail_sum_formula
  fix n : int, p : int -> real
  given n>=0
  show sum(i^2*p(i),i,1,n) == sum((2*k-1)*sum(p(i),i,k,n),k,1,n)

# three-point identity for relative entropy
theorem kl_three_point_identity
  fix n : int, p : int -> real, q : int -> real, r : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given r(i)>0 for all i in 1..n
  show sum(p(i)*ln(p(i)/r(i)),i,1,n)-sum(p(i)*ln(p(i)/q(i)),i,1,n)-sum(q(i)*ln(q(i)/r(i)),i,1,n) == sum((p(i)-q(i))*(ln(q(i))-ln(r(i))),i,1,n)

# Welford's update computes the sum of squared deviations
theorem welford_update
  fix n : int, m : int -> real, s : int -> real, x : int -> real
  given n>=0
  given s(0)==0
  given m(t+1)==m(t)+(x(t)-m(t))/(t+1) for all t in 0..oo
  given s(t+1)==s(t)+(x(t)-m(t))*(x(t)-m(t+1)) for all t in 0..oo
  show s(n) == sum(x(t)^2,t,0,n-1)-n*m(n)^2

# weighted harmonic mean is at most the geometric mean (product as exp of a sum)
theorem harmonic_le_geometric_weighted
  fix n : int, w : int -> real, x : int -> real
  given n>=1
  given w(i)>=0 for all i in 1..n
  given x(i)>0 for all i in 1..n
  given sum(w(i),i,1,n)==1
  show 1/sum(w(i)/x(i),i,1,n) <= exp(sum(w(i)*ln(x(i)),i,1,n))

# subadditivity of a power with exponent at most one
theorem rpow_sum_subadditive
  fix n : int, p : real, x : int -> real
  given n>=1
  given 0<p<=1
  given x(i)>0 for all i in 1..n
  show sum(x(i),i,1,n)^p <= sum(x(i)^p,i,1,n)

# projection on a box brings a point closer to every point of the box
theorem clipping_nonexpansive
  fix n : int, a : real, b : real, x : int -> real, y : int -> real
  given n>=0
  given a<=b
  given a<=y(i)<=b for all i in 1..n
  show sum((max(a,min(b,x(i)))-y(i))^2,i,1,n) <= sum((x(i)-y(i))^2,i,1,n)

# Samuelson's bound on the deviation of one observation
theorem samuelson_inequality
  fix n : int, j : int, m : real, x : int -> real
  given 1<=j<=n
  given sum(x(i),i,1,n)==n*m
  show (x(j)-m)^2 <= (n-1)/n*sum((x(i)-m)^2,i,1,n)

# Carleman's inequality (products as exp of sums)
theorem carleman_inequality
  fix n : int, a : int -> real
  given n>=1
  given a(i)>0 for all i in 1..n
  show sum(exp(sum(ln(a(j)),j,1,i)/i),i,1,n) <= exp(1)*sum(a(i),i,1,n)

# upper Weierstrass bound on a product (product as a recurrence)
theorem product_one_sub_le_reciprocal
  fix n : int, a : int -> real, P : int -> real
  given n>=0
  given P(0)==1
  given 0<=a(t)<=1 for all t in 0..oo
  given P(t+1)==P(t)*(1-a(t)) for all t in 0..oo
  show P(n) <= 1/(1+sum(a(t),t,0,n-1))

# weak majorisation orders the sums of squares
theorem majorization_squares
  fix n : int, x : int -> real, y : int -> real
  given n>=1
  given y(i+1)<=y(i) for all i in 1..n-1
  given y(n)>=0
  given sum(y(j),j,1,k)<=sum(x(j),j,1,k) for all k in 1..n
  show sum(y(i)^2,i,1,n) <= sum(x(i)^2,i,1,n)

# Leibniz bound on an alternating sum
theorem alternating_sum_bound
  fix n : int, a : int -> real
  given n>=0
  given a(t)>=0 for all t in 0..oo
  given a(t+1)<=a(t) for all t in 0..oo
  show sum((-1)^t*a(t),t,0,n) <= a(0)

# Gibbs' inequality against a sub-probability
theorem gibbs_subprobability
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)<=1
  show sum(p(i)*ln(q(i)),i,1,n) <= sum(p(i)*ln(p(i)),i,1,n)

# Renyi divergence of order one half is at most relative entropy
theorem bhattacharyya_le_kl
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show -2*ln(sum(sqrt(p(i)*q(i)),i,1,n)) <= sum(p(i)*ln(p(i)/q(i)),i,1,n)

# the Jensen-Shannon divergence is at most one bit
theorem jensen_shannon_le_one_bit
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum(p(i)*log2(2*p(i)/(p(i)+q(i))),i,1,n)/2+sum(q(i)*log2(2*q(i)/(p(i)+q(i))),i,1,n)/2 <= 1

# Le Cam's bound of the overlap by the Hellinger affinity
theorem le_cam_affinity
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given q(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum(sqrt(p(i)*q(i)),i,1,n)^2 <= 2*sum(min(p(i),q(i)),i,1,n)

# the Shannon code is within one bit of the entropy
theorem shannon_code_length
  fix n : int, p : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show sum(p(i)*ceil(-log2(p(i))),i,1,n) <= 1-sum(p(i)*log2(p(i)),i,1,n)

# the overlap of two distributions is one minus their total variation
theorem overlap_eq_one_sub_tv
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given q(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show sum(min(p(i),q(i)),i,1,n) == 1-sum(abs(p(i)-q(i)),i,1,n)/2

# entropy of a Gibbs distribution
theorem gibbs_free_energy
  fix n : int, b : real, Z : real, h : int -> real, p : int -> real
  given n>=1
  given Z>0
  given Z==sum(exp(-b*h(i)),i,1,n)
  given p(i)>0 for all i in 1..n
  given p(i)==exp(-b*h(i))/Z for all i in 1..n
  show -sum(p(i)*ln(p(i)),i,1,n) == b*sum(p(i)*h(i),i,1,n)+ln(Z)

# Chernoff's bound, the event being a final block of outcomes
theorem chernoff_finite
  fix n : int, m : int, a : real, s : real, p : int -> real, x : int -> real
  given 1<=m<=n
  given s>=0
  given p(i)>=0 for all i in 1..n
  given x(i)>=a for all i in m..n
  show sum(p(i),i,m,n) <= exp(-s*a)*sum(p(i)*exp(s*x(i)),i,1,n)

# Freedman-type bound on a moment generating function
theorem bernstein_mgf_finite
  fix n : int, s : real, p : int -> real, x : int -> real
  given n>=1
  given 0<=s<=1
  given p(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given x(i)<=1 for all i in 1..n
  given sum(p(i)*x(i),i,1,n)==0
  show sum(p(i)*exp(s*x(i)),i,1,n) <= exp((exp(1)-2)*s^2*sum(p(i)*x(i)^2,i,1,n))

# the softmax average is close to the maximum
theorem softmax_mean_near_max
  fix n : int, j : int, eta : real, x : int -> real
  given 1<=j<=n
  given eta>0
  show x(j)-ln(n)/eta <= sum(x(i)*exp(eta*x(i)),i,1,n)/sum(exp(eta*x(i)),i,1,n)

# logarithmic regret of gradient descent on strongly convex losses (one dimension)
theorem strongly_convex_ogd_regret
  fix n : int, mu : real, G : real, u : real, x : int -> real, g : int -> real
  given n>=1
  given mu>0
  given abs(g(t))<=G for all t in 0..oo
  given x(t+1)==x(t)-g(t)/(mu*(t+1)) for all t in 0..oo
  show sum(g(t)*(x(t)-u)-mu/2*(x(t)-u)^2,t,0,n-1) <= G^2/(2*mu)*(1+ln(n))

# regret of exponential weights from the potential inequality
theorem hedge_regret_from_potential
  fix n : int, eta : real, N : real, B : real, W : int -> real, l : int -> real
  given n>=0
  given eta>0
  given N>=1
  given W(0)==N
  given W(t)>0 for all t in 0..oo
  given W(t+1)<=W(t)*exp(-eta*l(t)+eta^2/8) for all t in 0..oo
  given exp(-eta*B)<=W(n)
  show sum(l(t),t,0,n-1)-B <= ln(N)/eta+eta*n/8

# regret bound of regret matching plus (one coordinate)
theorem regret_matching_plus_potential
  fix n : int, Q : int -> real, r : int -> real
  given n>=0
  given Q(0)==0
  given Q(t+1)==max(Q(t)+r(t),0) for all t in 0..oo
  given sum(Q(t)*r(t),t,0,n-1)<=0
  show sum(r(t),t,0,n-1) <= sqrt(sum(r(t)^2,t,0,n-1))

# adaptive step-size lemma with a general power
theorem sum_div_partial_sum_rpow
  fix n : int, p : real, a : int -> real
  given n>=1
  given 0<p<1
  given a(i)>0 for all i in 1..n
  show sum(a(i)/sum(a(j),j,1,i)^p,i,1,n) <= sum(a(i),i,1,n)^(1-p)/(1-p)

# self-bounding step in best-of-both-worlds bandit bounds
theorem self_bounding_regret
  fix n : int, c : real, p : int -> real, d : int -> real
  given n>=0
  given p(i)>=0 for all i in 1..n
  given d(i)>0 for all i in 1..n
  show sum(c*sqrt(p(i))-d(i)*p(i),i,1,n) <= c^2/4*sum(1/d(i),i,1,n)

# sum of squared gradients over a decaying accumulator, as in the analysis of Adam
theorem rmsprop_log_sum
  fix n : int, b : real, v : int -> real, g : int -> real
  given n>=0
  given 0<b<=1
  given v(t)>0 for all t in 0..oo
  given v(t+1)==b*v(t)+g(t)^2 for all t in 0..oo
  show sum(g(t)^2/v(t+1),t,0,n-1) <= ln(v(n)/v(0))-n*ln(b)

# deterministic Robbins-Siegmund bound on the summed decrease
theorem robbins_siegmund_finite
  fix n : int, v : int -> real, a : int -> real, b : int -> real, c : int -> real
  given n>=0
  given v(t)>=0 for all t in 0..oo
  given a(t)>=0 for all t in 0..oo
  given b(t)>=0 for all t in 0..oo
  given c(t)>=0 for all t in 0..oo
  given v(t+1)<=(1+a(t))*v(t)+b(t)-c(t) for all t in 0..oo
  show sum(c(t),t,0,n-1) <= exp(sum(a(t),t,0,n-1))*(v(0)+sum(b(t),t,0,n-1))

# growth under increments proportional to the square root
theorem sqrt_increment_growth
  fix n : int, x : int -> real, c : int -> real
  given n>=0
  given x(t)>=0 for all t in 0..oo
  given c(t)>=0 for all t in 0..oo
  given x(t+1)<=x(t)+2*c(t)*sqrt(x(t)) for all t in 0..oo
  show x(n) <= (sqrt(x(0))+sum(c(t),t,0,n-1))^2

# Heron's square-root iteration at least halves the error
theorem heron_error_halves
  fix n : int, a : real, x : int -> real
  given n>=0
  given a>0
  given x(0)>=sqrt(a)
  given x(t)>0 for all t in 0..oo
  given x(t+1)==(x(t)+a/x(t))/2 for all t in 0..oo
  show x(n)-sqrt(a) <= (x(0)-sqrt(a))/2^n

# decay of the averaging parameter in accelerated gradient methods
theorem accelerated_theta_decay
  fix n : int, h : int -> real
  given n>=0
  given h(0)==1
  given h(t)>0 for all t in 0..oo
  given h(t+1)^2==(1-h(t+1))*h(t)^2 for all t in 0..oo
  show h(n) <= 2/(n+2)

# Adam's first moment squared is at most the second moment when the decay rates agree
theorem ema_square_le_second_moment
  fix n : int, b : real, m : int -> real, v : int -> real, g : int -> real
  given n>=0
  given 0<=b<=1
  given m(0)==0
  given v(0)==0
  given m(t+1)==b*m(t)+(1-b)*g(t) for all t in 0..oo
  given v(t+1)==b*v(t)+(1-b)*g(t)^2 for all t in 0..oo
  show m(n)^2 <= v(n)

# linear rate under the Polyak-Lojasiewicz condition
theorem polyak_lojasiewicz_rate
  fix n : int, mu : real, K : real, f : int -> real, g : int -> real
  given n>=0
  given 0<mu<=K
  given f(t)>=0 for all t in 0..oo
  given 2*mu*f(t)<=g(t)^2 for all t in 0..oo
  given f(t+1)<=f(t)-g(t)^2/(2*K) for all t in 0..oo
  show f(n) <= exp(-mu*n/K)*f(0)

# backward propagation of errors over a finite horizon
theorem backward_error_propagation
  fix n : int, d : int -> real, b : int -> real
  given n>=1
  given d(n)==0
  given b(t)>=0 for all t in 0..n-1
  given d(t)<=(1+1/n)*d(t+1)+b(t) for all t in 0..n-1
  show d(0) <= exp(1)*sum(b(t),t,0,n-1)

# the path length bounds the distance from the start
theorem path_length_bounds_drift
  fix n : int, j : int, u : int -> real
  given 0<=j<=n
  show abs(u(j)-u(0)) <= sum(abs(u(t+1)-u(t)),t,0,n-1)

# linear convergence of a contraction with a delay of one step
theorem delayed_contraction
  fix n : int, q : real, x : int -> real
  given n>=0
  given 0<q<1
  given x(0)<=1
  given x(1)<=q
  given x(t+2)<=q^2*max(x(t),x(t+1)) for all t in 0..oo
  show x(n) <= q^n

# Cantelli's inequality, the event being a final block of outcomes
theorem cantelli_finite
  fix n : int, m : int, a : real, v : real, p : int -> real, x : int -> real
  given 1<=m<=n
  given a>0
  given v>=0
  given p(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(p(i)*x(i),i,1,n)==0
  given sum(p(i)*x(i)^2,i,1,n)<=v
  given x(i)>=a for all i in m..n
  show sum(p(i),i,m,n) <= v/(v+a^2)

# lower bound on the second moment of an importance sampling estimate
theorem importance_sampling_optimal
  fix n : int, q : int -> real, g : int -> real
  given n>=1
  given q(i)>0 for all i in 1..n
  given sum(q(i),i,1,n)==1
  show sum(abs(g(i)),i,1,n)^2 <= sum(g(i)^2/q(i),i,1,n)

# summed relative increments dominate the logarithmic growth
theorem sum_relative_increments
  fix n : int, x : int -> real
  given n>=0
  given x(t)>0 for all t in 0..oo
  show ln(x(n)/x(0)) <= sum((x(t+1)-x(t))/x(t),t,0,n-1)
