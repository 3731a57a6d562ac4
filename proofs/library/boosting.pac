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

theorem normaliser_below "The normaliser falls with the squared edge"
  cite "Schapire and Freund, Boosting: Foundations and Algorithms"
  fix error : real
  given 0 < error < 1
  have ln(normaliser(error)) <= -2*(1/2 - error)^2   by adaboost_round(gamma = 1/2 - error)
  show 0 < normaliser(error) <= exp(-2*(1/2 - error)^2)

theorem two_signs "The factor on an example's weight, as its label is missed or not" cite "standard algebra"
  fix alpha, y, h : real
  given abs(y) == 1, abs(h) == 1
  show exp(-alpha*y*h) == exp(-alpha) + indicator(h != y)*(exp(alpha) - exp(-alpha))   by cases(y == 1, h == 1)

theorem adaboost "AdaBoost's training error falls exponentially with the squared edges"
  cite "Schapire and Freund, Boosting: Foundations and Algorithms"
  # Example i has the label y(i), and the weak hypothesis of round t gives it h(t, i).
  fix y, err, alpha, Z : int -> real, h, w : (int, int) -> real, m, T : int
  given m >= 1, T >= 0, abs(y(i)) == 1 and abs(h(t, i)) == 1 for all i in 1..m for all t in 1..T
  let missed(t, i) = indicator(h(t, i) != y(i))
  given w(0, i) == 1/m for all i in 1..m
  given err(t) == sum(i in 1..m, w(t - 1, i)*missed(t, i)) and 0 < err(t) < 1 for all t in 1..T
  given alpha(t) == ln((1 - err(t))/err(t))/2 for all t in 1..T
  given Z(t) == sum(i in 1..m, w(t - 1, i)*exp(-alpha(t)*y(i)*h(t, i))) for all t in 1..T
  given w(t, i)*Z(t) == w(t - 1, i)*exp(-alpha(t)*y(i)*h(t, i)) for all i in 1..m for all t in 1..T
  let margin(n, i) = sum(t in 1..n, alpha(t)*y(i)*h(t, i))
  have round: sum(i in 1..m, w(t - 1, i)) == 1 implies 0 < Z(t) <= exp(-2*(1/2 - err(t))^2) for all t in 1..T proof
    have factor: exp(-alpha(t)*y(i)*h(t, i)) == exp(-alpha(t)) + missed(t, i)*(exp(alpha(t)) - exp(-alpha(t)))
      for all i in 1..m   by two_signs(alpha = alpha(t), y = y(i), h = h(t, i))
    calc Z(t)
      == sum(i in 1..m, w(t - 1, i)*exp(-alpha(t)*y(i)*h(t, i)))
      == sum(i in 1..m, w(t - 1, i)*(exp(-alpha(t)) + missed(t, i)*(exp(alpha(t)) - exp(-alpha(t)))))   by factor
      == sum(i in 1..m, w(t - 1, i))*exp(-alpha(t))
         + sum(i in 1..m, w(t - 1, i)*missed(t, i))*(exp(alpha(t)) - exp(-alpha(t)))
      == (1 - err(t))*exp(-alpha(t)) + err(t)*exp(alpha(t))
      == normaliser(err(t))   by adaboost_normaliser(error = err(t))
    have 0 < normaliser(err(t)) <= exp(-2*(1/2 - err(t))^2)   by normaliser_below(error = err(t))
  end
  have unit: sum(i in 1..m, w(n, i)) == 1 for all n in 0..T   by induction on n proof
    have Z(n + 1) > 0   by round(t = n + 1)
    have sum(i in 1..m, w(n + 1, i)*Z(n + 1)) == Z(n + 1)
  end
  have small: 0 < Z(t) <= exp(-2*(1/2 - err(t))^2) for all t in 1..T   by round, unit(n = t - 1)
  let bound(n) = exp(-2*sum(t in 1..n, (1/2 - err(t))^2))
  have unrolled: exp(-margin(n, i)) <= m*w(n, i)*bound(n) for all i in 1..m for all n in 0..T   by induction on n proof
    have 0 < Z(n + 1) <= exp(-2*(1/2 - err(n + 1))^2)   by small
    calc exp(-margin(n + 1, i))
      == exp(-margin(n, i))*exp(-alpha(n + 1)*y(i)*h(n + 1, i))
      <= m*w(n, i)*bound(n)*exp(-alpha(n + 1)*y(i)*h(n + 1, i))
      == m*w(n + 1, i)*bound(n)*Z(n + 1)
    have exp(-margin(n + 1, i)) > 0 and bound(n) > 0
    have bound(n + 1) == bound(n)*exp(-2*(1/2 - err(n + 1))^2)
  end
  have soft: indicator(x <= 0) <= exp(-x) for all x : real
  calc sum(i in 1..m, indicator(margin(T, i) <= 0))/m
    <= sum(i in 1..m, exp(-margin(T, i)))/m   by soft
    <= sum(i in 1..m, m*w(T, i)*bound(T))/m   by unrolled
    == bound(T)                               by unit(n = T)
