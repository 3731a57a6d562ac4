version 1

# square of a sum as diagonal plus twice the lower triangle
theorem square_of_sum_by_prefixes
  fix n : int, a : int -> real
  given n>=0
  show sum(a(i),i,1,n)^2 == sum(a(i)^2,i,1,n)+2*sum(a(i)*sum(a(j),j,1,i-1),i,1,n)

# telescoping with linearly growing weights
theorem weighted_telescope_linear
  fix n : int, d : int -> real
  given n>=0
  show sum((t+1)*(d(t)-d(t+1)),t,0,n-1) == sum(d(t),t,0,n-1)-n*d(n)

# divergence from the uniform distribution is the entropy deficit
theorem kl_to_uniform
  fix n : int, p : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show sum(p(i)*log2(n*p(i)),i,1,n) == log2(n)+sum(p(i)*log2(p(i)),i,1,n)

# solution of a first-order linear recurrence
theorem variation_of_constants
  fix n : int, r : real, x : int -> real, b : int -> real
  given n>=0
  given r>0
  given x(t+1)==r*x(t)+b(t) for all t in 0..oo
  show x(n) == r^n*x(0)+sum(r^(n-1-t)*b(t),t,0,n-1)

# Aczel's reverse Cauchy-Schwarz inequality
theorem aczel_inequality
  fix n : int, A : real, B : real, a : int -> real, b : int -> real
  given n>=0
  given sum(a(i)^2,i,1,n)<=A^2
  given sum(b(i)^2,i,1,n)<=B^2
  show (A^2-sum(a(i)^2,i,1,n))*(B^2-sum(b(i)^2,i,1,n)) <= (A*B-sum(a(i)*b(i),i,1,n))^2

# the Euclidean norm is at most the sum of absolute values
theorem l2_le_l1
  fix n : int, x : int -> real
  given n>=0
  show sqrt(sum(x(i)^2,i,1,n)) <= sum(abs(x(i)),i,1,n)

# relaxed triangle inequality for squared norms
theorem relaxed_triangle_sq
  fix n : int, c : real, x : int -> real, y : int -> real
  given n>=0
  given c>0
  show sum((x(i)+y(i))^2,i,1,n) <= (1+c)*sum(x(i)^2,i,1,n)+(1+1/c)*sum(y(i)^2,i,1,n)

# Gruss's covariance bound on the unit interval
theorem gruss_inequality
  fix n : int, p : int -> real, x : int -> real, y : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given 0<=x(i)<=1 for all i in 1..n
  given 0<=y(i)<=1 for all i in 1..n
  show abs(sum(p(i)*x(i)*y(i),i,1,n)-sum(p(i)*x(i),i,1,n)*sum(p(i)*y(i),i,1,n)) <= 1/4

# discrete Poincare inequality with one end fixed
theorem poincare_discrete
  fix n : int, x : int -> real
  given n>=0
  given x(0)==0
  show sum(x(i)^2,i,1,n) <= n*(n+1)/2*sum((x(i)-x(i-1))^2,i,1,n)

# difference of two products of factors bounded by one (products as recurrences)
theorem product_difference_bound
  fix n : int, a : int -> real, b : int -> real, P : int -> real, Q : int -> real
  given n>=0
  given P(0)==1
  given Q(0)==1
  given abs(a(t))<=1 for all t in 0..oo
  given abs(b(t))<=1 for all t in 0..oo
  given P(t+1)==P(t)*a(t) for all t in 0..oo
  given Q(t+1)==Q(t)*b(t) for all t in 0..oo
  show abs(P(n)-Q(n)) <= sum(abs(a(t)-b(t)),t,0,n-1)

# first-order stochastic dominance orders the means of increasing functions
theorem stochastic_dominance_mean
  fix n : int, p : int -> real, q : int -> real, f : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given q(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  given sum(p(j),j,1,k)<=sum(q(j),j,1,k) for all k in 1..n
  given f(i)<=f(i+1) for all i in 1..n-1
  show sum(q(i)*f(i),i,1,n) <= sum(p(i)*f(i),i,1,n)

# the running means of an increasing sequence increase
theorem cesaro_mean_monotone
  fix n : int, a : int -> real
  given n>=1
  given a(i)<=a(i+1) for all i in 1..n
  show sum(a(i),i,1,n)/n <= sum(a(i),i,1,n+1)/(n+1)

# symmetrised relative entropy dominates the triangular discrimination
theorem jeffreys_ge_triangular
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  show 2*sum((p(i)-q(i))^2/(p(i)+q(i)),i,1,n) <= sum(p(i)*ln(p(i)/q(i)),i,1,n)+sum(q(i)*ln(q(i)/p(i)),i,1,n)

# Shannon entropy is at most Renyi entropy of order below one
theorem shannon_le_renyi_small_order
  fix n : int, a : real, p : int -> real
  given n>=1
  given 0<a<1
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show -sum(p(i)*ln(p(i)),i,1,n) <= ln(sum(p(i)^a,i,1,n))/(1-a)

# concavity of entropy
theorem entropy_concave
  fix n : int, s : real, p : int -> real, q : int -> real
  given n>=1
  given 0<=s<=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  show sum((s*p(i)+(1-s)*q(i))*ln(s*p(i)+(1-s)*q(i)),i,1,n) <= s*sum(p(i)*ln(p(i)),i,1,n)+(1-s)*sum(q(i)*ln(q(i)),i,1,n)

# Bretagnolle-Huber inequality
theorem bretagnolle_huber_overlap
  fix n : int, p : int -> real, q : int -> real
  given n>=1
  given p(i)>0 for all i in 1..n
  given q(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  show exp(-sum(p(i)*ln(p(i)/q(i)),i,1,n))/2 <= sum(min(p(i),q(i)),i,1,n)

# entropy of a positive integer variable in terms of its mean
theorem entropy_given_mean
  fix n : int, m : real, p : int -> real
  given n>=1
  given m>=1
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(i*p(i),i,1,n)==m
  show -sum(p(i)*ln(p(i)),i,1,n) <= 1+ln(m)

# the two errors of a randomised test add up to at least one minus total variation
theorem test_advantage_le_tv
  fix n : int, p : int -> real, q : int -> real, f : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given q(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given sum(q(i),i,1,n)==1
  given 0<=f(i)<=1 for all i in 1..n
  show 1-sum(abs(p(i)-q(i)),i,1,n)/2 <= sum(p(i)*f(i),i,1,n)+sum(q(i)*(1-f(i)),i,1,n)

# privacy of the exponential mechanism
theorem exponential_mechanism_privacy
  fix n : int, j : int, eps : real, u : int -> real, v : int -> real
  given 1<=j<=n
  given eps>=0
  given abs(u(i)-v(i))<=1 for all i in 1..n
  show exp(eps*u(j)/2)/sum(exp(eps*u(i)/2),i,1,n) <= exp(eps)*exp(eps*v(j)/2)/sum(exp(eps*v(i)/2),i,1,n)

# Markov's inequality, the event being a final block of outcomes
theorem markov_finite
  fix n : int, m : int, a : real, p : int -> real, x : int -> real
  given 1<=m<=n
  given a>0
  given p(i)>=0 for all i in 1..n
  given x(i)>=0 for all i in 1..n
  given x(i)>=a for all i in m..n
  show sum(p(i),i,m,n) <= sum(p(i)*x(i),i,1,n)/a

# multiplicative Chernoff bound on a moment generating function
theorem mgf_unit_interval
  fix n : int, s : real, p : int -> real, x : int -> real
  given n>=1
  given p(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given 0<=x(i)<=1 for all i in 1..n
  show sum(p(i)*exp(s*x(i)),i,1,n) <= exp((exp(s)-1)*sum(p(i)*x(i),i,1,n))

# exponential tilting increases the mean
theorem tilted_mean_increases
  fix n : int, eta : real, p : int -> real, x : int -> real
  given n>=1
  given eta>=0
  given p(i)>0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  show sum(p(i)*x(i),i,1,n) <= sum(p(i)*x(i)*exp(eta*x(i)),i,1,n)/sum(p(i)*exp(eta*x(i)),i,1,n)

# telescoping of distances against decreasing step sizes
theorem decreasing_step_telescope
  fix n : int, D : real, d : int -> real, eta : int -> real
  given n>=1
  given 0<=d(t)<=D for all t in 0..oo
  given eta(t)>0 for all t in 0..oo
  given eta(t+1)<=eta(t) for all t in 0..oo
  show sum((d(t)-d(t+1))/eta(t),t,0,n-1) <= D/eta(n-1)

# second-order lower bound on the log-weight in the Prod algorithm
theorem prod_log_wealth
  fix n : int, eta : real, r : int -> real
  given n>=0
  given 0<eta<=1/2
  given abs(r(i))<=1 for all i in 1..n
  show sum(r(i),i,1,n)-eta*sum(r(i)^2,i,1,n) <= sum(ln(1+eta*r(i)),i,1,n)/eta

# Novikoff's mistake bound for the perceptron (scalar core)
theorem perceptron_mistake_bound
  fix n : int, g : real, r : real, a : int -> real, b : int -> real
  given n>=0
  given g>0
  given a(0)==0
  given b(0)==0
  given a(t+1)>=a(t)+g for all t in 0..n-1
  given b(t+1)<=b(t)+r^2 for all t in 0..n-1
  given a(n)^2<=b(n)
  show n <= r^2/g^2

# increments over the squared running total have a bounded sum
theorem sum_div_partial_sum_sq
  fix n : int, c : real, a : int -> real
  given n>=0
  given c>0
  given a(i)>=0 for all i in 1..n
  show sum(a(i)/(c+sum(a(j),j,1,i))^2,i,1,n) <= 1/c

# the doubling trick
theorem doubling_epochs_regret
  fix n : int, c : real, r : int -> real
  given n>=0
  given c>=0
  given r(k)<=c*sqrt(2^k) for all k in 0..n
  show sum(r(k),k,0,n) <= c*sqrt(2)/(sqrt(2)-1)*sqrt(2^n)

# square loss on the unit interval is exp-concave
theorem exp_concave_mixture_loss
  fix n : int, y : real, p : int -> real, x : int -> real
  given n>=1
  given 0<=y<=1
  given p(i)>=0 for all i in 1..n
  given sum(p(i),i,1,n)==1
  given 0<=x(i)<=1 for all i in 1..n
  show sum(p(i)*exp(-(x(i)-y)^2/2),i,1,n) <= exp(-(sum(p(i)*x(i),i,1,n)-y)^2/2)

# Chung's lemma with a shifted step size
theorem chung_lemma
  fix n : int, a : real, c : real, u : int -> real
  given n>=1
  given a>1
  given c>=0
  given u(1)<=c/(a-1)/(1+a)
  given u(k+1)<=(1-a/(k+a))*u(k)+c/(k+a)^2 for all k in 1..oo
  show u(n) <= c/((a-1)*(n+a))

# Bihari-type lemma for inexact proximal gradient methods
theorem inexact_proximal_recursion
  fix n : int, A : real, u : int -> real, l : int -> real
  given n>=1
  given A>=0
  given u(i)>=0 for all i in 1..n
  given l(i)>=0 for all i in 1..n
  given u(k)^2<=A+sum(l(i)*u(i),i,1,k) for all k in 1..n
  show u(n) <= sqrt(A)+sum(l(i),i,1,n)

# a priori estimate for the iterates of a contraction
theorem picard_a_priori_bound
  fix n : int, m : int, q : real, x : int -> real
  given 0<=m<=n
  given 0<q<1
  given abs(x(t+2)-x(t+1))<=q*abs(x(t+1)-x(t)) for all t in 0..oo
  show abs(x(n)-x(m)) <= q^m/(1-q)*abs(x(1)-x(0))

# Nesterov's weights sum to the square of the last one
theorem momentum_weights_sum
  fix n : int, a : int -> real
  given n>=0
  given a(0)==1
  given a(t)>0 for all t in 0..oo
  given a(t+1)^2-a(t+1)==a(t)^2 for all t in 0..oo
  show sum(a(t),t,0,n) == a(n)^2

# bound on an exponential moving average started at zero
theorem ema_bias_corrected_bound
  fix n : int, b : real, G : real, m : int -> real, g : int -> real
  given n>=0
  given 0<b<1
  given m(0)==0
  given abs(g(t))<=G for all t in 0..oo
  given m(t+1)==b*m(t)+(1-b)*g(t) for all t in 0..oo
  show abs(m(n)) <= (1-b^n)*G

# last-iterate rate of gradient descent on a smooth convex function
theorem last_iterate_rate
  fix n : int, eta : real, f : int -> real, d : int -> real
  given n>=1
  given eta>0
  given d(t)>=0 for all t in 0..oo
  given f(t+1)<=f(t) for all t in 0..oo
  given 2*eta*f(t+1)<=d(t)-d(t+1) for all t in 0..oo
  show f(n) <= d(0)/(2*eta*n)

# weighted bonus sum under the learning rate of optimistic Q-learning
theorem q_learning_rate_recursion
  fix n : int, H : real, s : int -> real
  given n>=1
  given H>=1
  given s(t+1)==(1-(H+1)/(H+t+1))*s(t)+(H+1)/(H+t+1)/sqrt(t+1) for all t in 0..oo
  show s(n) <= 2/sqrt(n)

# bias of the loss estimate with implicit exploration
theorem implicit_exploration_bias
  fix n : int, g : real, p : int -> real, l : int -> real
  given n>=0
  given g>0
  given p(i)>=0 for all i in 1..n
  given 0<=l(i)<=1 for all i in 1..n
  show sum(p(i)*l(i),i,1,n)-sum(p(i)^2*l(i)/(p(i)+g),i,1,n) <= g*n

# finite length of the iterates under a Kurdyka-Lojasiewicz inequality
theorem finite_length_lemma
  fix n : int, d : int -> real, r : int -> real
  given n>=0
  given d(t)>=0 for all t in 0..oo
  given r(t)>=0 for all t in 0..oo
  given r(t+1)<=r(t) for all t in 0..oo
  given d(t+1)^2<=d(t)*(r(t)-r(t+1)) for all t in 0..oo
  show sum(d(t+1),t,0,n-1) <= d(0)+r(0)

# normalising weights is Lipschitz in the 1-norm
theorem normalisation_l1_stability
  fix n : int, a : int -> real, b : int -> real
  given n>=1
  given a(i)>0 for all i in 1..n
  given b(i)>0 for all i in 1..n
  show sum(abs(a(i)/sum(a(j),j,1,n)-b(i)/sum(b(j),j,1,n)),i,1,n) <= 2*sum(abs(a(i)-b(i)),i,1,n)/sum(a(i),i,1,n)

# training error bound of AdaBoost (product as exp of a sum)
theorem adaboost_training_error
  fix n : int, g : int -> real
  given n>=0
  given 0<=g(i)<1/2 for all i in 1..n
  show exp(sum(ln(2*sqrt((1/2-g(i))*(1/2+g(i)))),i,1,n)) <= exp(-2*sum(g(i)^2,i,1,n))

# cyclic autocorrelation is at most the energy
theorem cyclic_neighbour_products
  fix n : int, x : int -> real
  given n>=1
  given x(n+1)==x(1)
  show sum(x(i)*x(i+1),i,1,n) <= sum(x(i)^2,i,1,n)
