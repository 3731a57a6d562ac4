version 1

section "AdaBoost"
text """In a round of weighted error 1/2 - gamma, the weights are divided by a normaliser. The product
  of the normalisers bounds the training error."""

def normaliser(error) = 2*sqrt(error*(1 - error))

theorem adaboost_vote "No vote alpha gives a smaller normaliser than AdaBoost's"
  cite "Schapire and Freund, Boosting: Foundations and Algorithms"
  fix error, alpha : real
  given 0 < error < 1
  show (1 - error)*exp(-alpha) + error*exp(alpha) >= normaliser(error)

theorem adaboost_normaliser "The normaliser at AdaBoost's vote"
  cite "Schapire and Freund, Boosting: Foundations and Algorithms"
  fix error : real
  let alpha = ln((1 - error)/error)/2
  given 0 < error < 1
  show (1 - error)*exp(-alpha) + error*exp(alpha) == normaliser(error)

theorem adaboost_round "The normaliser of one round with edge gamma"
  cite "Schapire and Freund, Boosting: Foundations and Algorithms"
  fix gamma : real
  given -1/2 < gamma < 1/2
  show ln(normaliser(1/2 - gamma)) <= -2*gamma^2

theorem adaboost_training_error "The algebra of AdaBoost's training error: the normalisers fall with the squared edges"
  cite "Schapire and Freund, Boosting: Foundations and Algorithms"
  # Round t has edge gamma(t) and normaliser Z(t). The left side is ln of the product of the normalisers.
  fix gamma, Z : int -> real, T : int
  given T >= 0
  given Z(t) > 0 for all t in 1..T
  given Z(t)^2 <= 1 - 4*gamma(t)^2 for all t in 1..T
  have ln(Z(t)) <= -2*gamma(t)^2 for all t in 1..T
  show sum(ln(Z(t)), t, 1, T) <= sum(-2*gamma(t)^2, t, 1, T)

theorem adaboost_steady_edge "The algebra of AdaBoost with an edge of gamma in every round"
  cite "Schapire and Freund, Boosting: Foundations and Algorithms"
  fix T : int, gamma : real
  given T >= 0, 0 <= gamma < 1/2
  have ln(normaliser(1/2 - gamma)) <= -2*gamma^2   by adaboost_round
  show normaliser(1/2 - gamma)^T <= exp(-2*gamma^2*T)

theorem adaboost_rounds "The algebra of the rounds that bring AdaBoost's bound below 1/m"
  cite "Schapire and Freund, Boosting: Foundations and Algorithms"
  fix T, m : int, gamma : real
  given m >= 1, 0 < gamma <= 1/2
  given T > ln(m)/(2*gamma^2)
  show exp(-2*gamma^2*T) < 1/m
