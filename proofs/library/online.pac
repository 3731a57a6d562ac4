version 1
use inversion

section "Mistake and regret bounds"
text """Each bound follows a potential, such as the experts' total weight. The givens say what the
  algorithm does to it, and the theorem turns that into a count of mistakes or a regret."""

theorem perceptron_squeeze "A length between M gamma and R sqrt(M) bounds M"
  cite "Novikoff 1962, On convergence proofs on perceptrons"
  fix M : int, length, R, gamma : real
  given M >= 0, R > 0, gamma > 0, length >= M*gamma, length^2 <= M*R^2
  show M <= (R/gamma)^2

theorem perceptron_mistakes "The algebra of the perceptron's bound, assuming how its weights grow"
  cite "Novikoff 1962, On convergence proofs on perceptrons"
  fix along, norm2 : int -> real, M : int, R, gamma : real
  # After t mistakes, the weights have this component along the unit target, and this squared length.
  given M >= 0, R > 0, gamma > 0, along(0) == 0, norm2(0) == 0
  given along(t) >= along(t - 1) + gamma for all t in 1..M
  given norm2(t) <= norm2(t - 1) + R^2 for all t in 1..M
  given along(M)^2 <= norm2(M)
  have along(M) >= M*gamma   by induction on M
  have norm2(M) <= M*R^2     by induction on M
  show M <= (R/gamma)^2      by perceptron_squeeze(length = along(M))

theorem halving_mistakes "The algebra of halving's bound, assuming that each mistake halves a count"
  cite "Littlestone 1988, Learning quickly when irrelevant attributes abound"
  fix alive : int -> real, M, N : int
  given M >= 0, N >= 1, alive(0) == N
  # After t mistakes, this many concepts of the class still agree with every label.
  given alive(t) >= 1 for all t in 0..M
  given alive(t) <= alive(t - 1)/2 for all t in 1..M
  have log2(alive(t)) <= log2(alive(t - 1)) - 1 for all t in 1..M
  have log2(alive(M)) <= log2(N) - M   by induction on M
  have log2(alive(M)) >= 0
  show M <= log2(N)

theorem weighted_majority_mistakes "The algebra of weighted majority's bound, assuming its two bounds on the total weight"
  cite "Littlestone and Warmuth 1994, The weighted majority algorithm"
  fix M, best, N : int, beta : real
  given M >= 0, best >= 0, N >= 1, 0 < beta < 1
  # The best expert's weight is at most the total, and each mistake shrinks that by (1 + beta)/2.
  given beta^best <= N * ((1 + beta)/2)^M
  show M <= (ln(N) + best*ln(1/beta)) / ln(2/(1 + beta))

theorem weighted_majority_halved "The algebra of weighted majority's bound at beta = 1/2"
  cite "Littlestone and Warmuth 1994, The weighted majority algorithm"
  fix M, best, N : int
  given M >= 0, best >= 0, N >= 1
  given (1/2)^best <= N * (3/4)^M
  show M <= 2.41 * (best + log2(N))

theorem hedge_round "The algebra of one round of Hedge, from the total weight before and after it"
  cite "Freund and Schapire 1997, A decision-theoretic generalization of on-line learning and an application to boosting"
  fix before, after, loss, beta : real
  given before > 0, after > 0, after <= before * (1 - (1 - beta)*loss)
  have ln(after/before) <= after/before - 1
  show (1 - beta)*loss <= ln(before) - ln(after)

theorem hedge_potential "The algebra of Hedge's potential, assuming how each round lowers it"
  cite "Freund and Schapire 1997, A decision-theoretic generalization of on-line learning and an application to boosting"
  # After round t the experts have weight(t) in all. In that round the learner has loss(t).
  fix weight, loss : int -> real, T : int, beta : real
  given T >= 0, 0 < beta < 1
  given weight(t) > 0 for all t in 0..T
  given weight(t) <= weight(t - 1) * (1 - (1 - beta)*loss(t)) for all t in 1..T
  have (1 - beta)*loss(t) <= ln(weight(t - 1)) - ln(weight(t)) for all t in 1..T   by hedge_round
  calc (1 - beta)*sum(loss(t), t, 1, T)
    == sum((1 - beta)*loss(t), t, 1, T)
    <= sum(ln(weight(t - 1)) - ln(weight(t)), t, 1, T)
    == ln(weight(0)) - ln(weight(T))

theorem hedge_loss "The algebra of Hedge's loss, assuming its two bounds on the total weight"
  cite "Freund and Schapire 1997, A decision-theoretic generalization of on-line learning and an application to boosting"
  fix N : int, weight, loss, best, beta : real
  given N >= 1, 0 < beta < 1, weight >= beta^best
  given (1 - beta)*loss <= ln(N) - ln(weight)   # what hedge_potential gives
  show loss <= (ln(N) + best*ln(1/beta))/(1 - beta)

theorem hedge_regret "The algebra of the best step size, assuming the regret bound of exponential weights"
  cite "Cesa-Bianchi and Lugosi, Prediction, Learning, and Games"
  fix T, N : int, regret : real
  let eta = sqrt(8*ln(N)/T)
  given T >= 1, N >= 2
  given regret <= ln(N)/eta + eta*T/8
  show regret <= sqrt(T*ln(N)/2)

theorem mistakes_to_samples "The algebra of the sample size that turns a mistake bound M into a PAC learner" bound "mistake-bound"
  cite "Angluin 1988, Queries and concept learning"
  fix m, M : int, eps, delta : real
  # Each of at most M + 1 hypotheses is kept if it survives a run of this many samples.
  let run = ceil(ln((M + 1)/delta)/eps)
  given M >= 0, 0 < eps < 1, 0 < delta < 1
  given m >= (M + 1)*run
  have floor(m/(M + 1)) >= run
  show (M + 1) * (1 - eps)^floor(m/(M + 1)) <= delta   by survival_union(count = M + 1, m = floor(m/(M + 1)))
