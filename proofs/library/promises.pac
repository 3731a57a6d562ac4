version 1

section "The formulas of the bundled promises"
text """The tester takes its bounds from these definitions, and the reference implementations take their
  sizes from them. Each theorem checks the algebra that makes a formula enough."""

def interval_radius(n, delta) = sqrt(ln(2/delta)/(2*n))        "Half the width of Hoeffding's interval"
def estimate_size(eps, delta) = ln(2/delta)/(2*eps^2)          "Draws that estimate a mean within eps"
def conformal_rank(n, alpha) = ceil((n + 1)*(1 - alpha))       "The rank of the split conformal threshold"
def pulls_of_each_arm(n, eps, delta) = 2*ln(n/delta)/eps^2     "Pulls that find a good arm among n"
def hedge_rate(n, T) = sqrt(8*ln(n)/T)                         "The step size of exponential weights"
def regret_bound(n, T) = sqrt(T*ln(n)/2)                       "Regret against n experts in T rounds"
def mistake_bound(R, gamma) = (R/gamma)^2                      "Mistakes at radius R and margin gamma"

theorem interval_radius_suffices "Hoeffding's two tails at the interval's radius add up to delta"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix n : int, delta : real
  given n >= 1, 0 < delta <= 1
  show 2*exp(-2*n*interval_radius(n, delta)^2) <= delta

theorem estimate_size_suffices "Hoeffding's two tails at the estimate's size add up to at most delta"
  cite "Hoeffding 1963, Probability inequalities for sums of bounded random variables"
  fix m : int, eps, delta : real
  given eps > 0, 0 < delta <= 1, m >= estimate_size(eps, delta)
  show 2*exp(-2*m*eps^2) <= delta

theorem conformal_rank_suffices "At most a share alpha of n + 1 ranks lie above the conformal rank"
  cite "Vovk, Gammerman and Shafer, Algorithmic Learning in a Random World"
  fix n : int, alpha : real
  given n >= 1, 0 < alpha < 1
  show (n + 1 - conformal_rank(n, alpha))/(n + 1) <= alpha

theorem pulls_suffice "Hoeffding's tails for the rivals of the best arm add up to at most delta"
  cite "Even-Dar, Mannor and Mansour 2006, Action elimination and stopping conditions for the multi-armed bandit and reinforcement learning problems"
  fix m, n : int, eps, delta : real
  given n >= 1, eps > 0, 0 < delta <= 1, m >= pulls_of_each_arm(n, eps, delta)
  show n*exp(-m*eps^2/2) <= delta

theorem hedge_rate_suffices "The two terms of Hedge's regret add up to the bound at its step size"
  cite "Cesa-Bianchi and Lugosi, Prediction, Learning, and Games"
  fix T, n : int
  given T >= 1, n >= 2
  show ln(n)/hedge_rate(n, T) + hedge_rate(n, T)*T/8 <= regret_bound(n, T)

theorem mistake_bound_suffices "Novikoff's two bounds on the weights' length give the mistake bound"
  cite "Novikoff 1962, On convergence proofs on perceptrons"
  fix M : int, R, gamma : real
  given M >= 0, R > 0, gamma > 0, (M*gamma)^2 <= M*R^2
  show M <= mistake_bound(R, gamma)
