version 1

section "Concentration"
text """The algebra of the tail bounds: from a moment generating function to a tail, and from a tail
  to a sample size or a radius. That a tail bounds a probability is the cited part of your proof."""

theorem hoeffding_lemma "Hoeffding's lemma, for a coin of bias p"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix p, t : real
  given 0 <= p <= 1
  show ln(1 - p + p*exp(t)) <= p*t + t^2/8

theorem hoeffding_exponent "Hoeffding's tail is the best that the exponential moment gives"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix m : int, eps, t : real
  given m >= 1
  show exp(m*(t^2/8 - t*eps)) >= exp(-2*m*eps^2)

theorem hoeffding_sample_size "The algebra of Hoeffding's sample size, for a mean in [0, 1]" bound "hoeffding"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix m : int, eps, delta : real
  given 0 < eps <= 1, 0 < delta <= 1
  given m >= ln(2/delta)/(2*eps^2)
  show 2*exp(-2*m*eps^2) <= delta

theorem hoeffding_radius "The algebra of the radius of Hoeffding's confidence interval"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix m : int, eps, delta : real
  given m >= 1, 0 < delta <= 1
  given eps >= sqrt(ln(2/delta)/(2*m))
  have eps^2 >= ln(2/delta)/(2*m)
  show 2*exp(-2*m*eps^2) <= delta

theorem pinsker "Pinsker's inequality, for two coins: the relative entropy tail implies Hoeffding's"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix p, q : real
  given 0 < p < 1, 0 < q < 1
  show p*ln(p/q) + (1 - p)*ln((1 - p)/(1 - q)) >= 2*(p - q)^2

theorem coin_moment "A coin's exponential moment is below a Poisson's"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix p, t : real
  show 1 - p + p*exp(t) <= exp(p*(exp(t) - 1))

theorem chernoff_upper_tail "The algebra of the multiplicative Chernoff bound, above the mean"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix mu, gamma : real
  given mu >= 0, 0 <= gamma <= 1
  have (1 + gamma)*ln(1 + gamma) - gamma >= gamma^2/3
  show (exp(gamma)/(1 + gamma)^(1 + gamma))^mu <= exp(-mu*gamma^2/3)

theorem chernoff_lower_tail "The algebra of the multiplicative Chernoff bound, below the mean"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix mu, gamma : real
  given mu >= 0, 0 <= gamma < 1
  have (1 - gamma)*ln(1 - gamma) + gamma >= gamma^2/2
  show (exp(-gamma)/(1 - gamma)^(1 - gamma))^mu <= exp(-mu*gamma^2/2)

theorem chernoff_sample_size "The algebra of Chernoff's sample size, for a probability p within a factor 1 ± eps" bound "chernoff"
  cite "Mitzenmacher and Upfal, Probability and Computing"
  fix m : int, p, eps, delta : real
  given 0 < p <= 1, 0 < eps <= 1, 0 < delta <= 1
  given m >= 3*ln(2/delta)/(p*eps^2)
  show 2*exp(-m*p*eps^2/3) <= delta

theorem bennett_to_bernstein "Bennett's exponent is at least Bernstein's"
  cite "Boucheron, Lugosi and Massart, Concentration Inequalities"
  fix u : real
  given u >= 0
  show (1 + u)*ln(1 + u) - u >= u^2/(2 + 2*u/3)

theorem bernstein_sample_size "The algebra of Bernstein's sample size, for a mean in [0, 1] of known variance"
  bound "bernstein" cite "Boucheron, Lugosi and Massart, Concentration Inequalities"
  fix m : int, variance, eps, delta : real
  given 0 <= variance <= 1/4, 0 < eps <= 1, 0 < delta <= 1
  given m >= (2*variance + 2*eps/3)/eps^2 * ln(2/delta)
  show 2*exp(-m*eps^2/(2*variance + 2*eps/3)) <= delta

theorem bernstein_radius "The algebra of the radius of Bernstein's confidence interval"
  cite "Boucheron, Lugosi and Massart, Concentration Inequalities"
  fix m : int, variance, eps, delta : real
  let L = ln(2/delta)/m
  given m >= 1, variance >= 0, eps > 0, 0 < delta <= 1
  given eps >= sqrt(2*variance*L) + 2*L/3
  have L > 0
  have eps^2 >= (2*variance + 2*eps/3) * L
  show 2*exp(-m*eps^2/(2*variance + 2*eps/3)) <= delta
