version 1
use inversion
use concentration

section "Mistake and regret bounds"
text """Each bound follows a potential, such as the experts' total weight. In this section the givens
  say what the algorithm does to it. The next section starts from the update rules."""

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

section "The algorithms themselves"
text """Here the givens are an algorithm's update rule and nothing else about it. The sequence that it meets is
  arbitrary, so it may depend on what the algorithm has done."""

theorem perceptron_round "What one mistake does to the perceptron's weights"
  cite "Novikoff 1962, On convergence proofs on perceptrons"
  fix old, new, x, u : vector, y, R, gamma : real
  let wrong = indicator(y*inner(old, x) <= 0)
  given abs(y) == 1, norm(x) <= R, y*inner(u, x) >= gamma, new == old + wrong*y*x
  have inner(u, new) == inner(u, old) + wrong*y*inner(u, x)
  have norm(new)^2 == norm(old)^2 + 2*wrong*y*inner(old, x) + (wrong*y)^2*norm(x)^2
  show inner(u, new) >= inner(u, old) + gamma*wrong and norm(new)^2 <= norm(old)^2 + R^2*wrong

theorem perceptron "The perceptron makes at most (R/gamma)^2 mistakes"
  cite "Novikoff 1962, On convergence proofs on perceptrons"
  fix x, w : int -> vector, y : int -> real, u : vector, T : int, R, gamma : real
  let wrong(t) = indicator(y(t)*inner(w(t - 1), x(t)) <= 0)
  let mistakes(n) = sum(t in 1..n, wrong(t))
  given T >= 0, R > 0, gamma > 0, norm(u) == 1
  given abs(y(t)) == 1 and norm(x(t)) <= R and y(t)*inner(u, x(t)) >= gamma for all t in 1..T
  given norm(w(0)) == 0, w(t) == w(t - 1) + wrong(t)*y(t)*x(t) for all t in 1..T
  have inner(u, w(0)) >= 0 and inner(u, w(T)) <= norm(w(T))   "Cauchy-Schwarz"
  have grows: inner(u, w(n)) >= gamma*mistakes(n) and norm(w(n))^2 <= R^2*mistakes(n) for all n in 0..T
    by induction on n, perceptron_round(old = w(n + 1 - 1), new = w(n + 1), x = x(n + 1), y = y(n + 1), gamma = gamma, R = R)
  show mistakes(T) <= (R/gamma)^2   by grows(n = T)

theorem halving "Halving makes at most log2 |H| mistakes"
  cite "Littlestone 1988, Learning quickly when irrelevant attributes abound"
  fix X : type, H : set(X -> bool), c : X -> bool, x : int -> X, V : int -> set(X -> bool), T : int
  given T >= 0, finite(H), c in H
  given V(0) == H, update: V(t) == {h in V(t - 1) : h(x(t)) == c(x(t))} for all t in 1..T
  let votes(t) = sum(h in H, indicator(h in V(t - 1) and h(x(t))))
  let alive(t) = sum(h in H, indicator(h in V(t)))
  let wrong(t) = indicator((2*votes(t) >= alive(t - 1)) != c(x(t)))
  have stays: (h in V(n + 1)) == (h in V(n) and h(x(n + 1)) == c(x(n + 1))) for all h : X -> bool for all n in 0..T - 1
    by update(t = n + 1)
  have kept: c in V(n) for all n in 0..T   by induction on n, stays(h = c)
  have alive(n) >= 1 for all n in 0..T proof
    have c in V(n)   by kept
  end
  have alive(0) <= card(H)
  have few: log2(alive(n)) <= log2(card(H)) - sum(t in 1..n, wrong(t)) for all n in 0..T   by induction on n proof
    calc alive(n + 1)
      == sum(h in H, indicator(h in V(n) and h(x(n + 1)) == c(x(n + 1))))   by stays
      == if(c(x(n + 1)), votes(n + 1), alive(n) - votes(n + 1))
    have 0 <= votes(n + 1) <= alive(n)
    have alive(n + 1)*(1 + wrong(n + 1)) <= alive(n)
    have log2(alive(n + 1)) <= log2(alive(n)) - wrong(n + 1) proof
      case wrong(n + 1) == 1
      case wrong(n + 1) == 0
    end
  end
  show sum(t in 1..T, wrong(t)) <= log2(card(H))   by few(n = T)

theorem weighted_moment "Hoeffding's lemma, for weights on a finite set"
  cite "Cesa-Bianchi and Lugosi, Prediction, Learning, and Games"
  fix I : type, U : set(I), w, f : I -> real, t : real
  let W = sum(i in U, w(i))
  let p = sum(i in U, w(i)*f(i))/W
  given finite(U), W > 0, w(i) >= 0 and 0 <= f(i) <= 1 for all i in U
  have 0 <= sum(i in U, w(i)*f(i)) <= W
  have coin: ln(1 - p + p*exp(t)) <= p*t + t^2/8   by hoeffding_lemma(p = p)
  calc sum(i in U, w(i)*exp(t*f(i)))
    <= sum(i in U, w(i)*(1 - f(i) + f(i)*exp(t)))   by exp_below_chord
    == W*(1 - p + p*exp(t))
    <= W*exp(p*t + t^2/8)   by coin

theorem hedge "Hedge's regret is at most ln(N)/eta + eta T/8"
  cite "Cesa-Bianchi and Lugosi, Prediction, Learning, and Games"
  fix loss, w : (int, int) -> real, N, T, best : int, eta : real
  given T >= 0, eta > 0, 1 <= best <= N, 0 <= loss(t, i) <= 1 for all i in 1..N for all t in 1..T
  given w(0, i) == 1 for all i in 1..N
  given w(t, i) == w(t - 1, i)*exp(-eta*loss(t, i)) for all i in 1..N for all t in 1..T
  let W(t) = sum(i in 1..N, w(t, i))
  let paid(t) = sum(i in 1..N, w(t - 1, i)*loss(t, i))/W(t - 1)
  have weights: w(n, i) == exp(-eta*sum(t in 1..n, loss(t, i))) for all i in 1..N for all n in 0..T
    by induction on n
  have w(n, i) > 0 for all i in 1..N for all n in 0..T   by weights
  have W(0) == N
  have W(n) > 0 for all n in 0..T
  have potential: ln(W(n)) <= ln(N) - eta*sum(t in 1..n, paid(t)) + n*eta^2/8 for all n in 0..T   by induction on n proof
    calc W(n + 1)
      == sum(i in 1..N, w(n, i)*exp(-eta*loss(n + 1, i)))
      <= W(n)*exp(-eta*paid(n + 1) + eta^2/8)   by weighted_moment(U = 1..N, w = w(n), f = loss(n + 1), t = -eta)
    have ln(W(n + 1)) <= ln(W(n)) - eta*paid(n + 1) + eta^2/8
  end
  have w(T, best) <= W(T)   by one_term(U = 1..N, f = w(T), k = best)
  have -eta*sum(t in 1..T, loss(t, best)) <= ln(W(T))   by weights(n = T, i = best)
  show sum(t in 1..T, paid(t)) - sum(t in 1..T, loss(t, best)) <= ln(N)/eta + eta*T/8   by potential(n = T)

def is_convex(K : set(vector)) = (u + s*(v - u) in K for all u, v in K for all s in {s : real : 0 <= s <= 1})
  "K holds the segment between any two of its points"
def is_nearest(p : vector, z : vector, K : set(vector)) = (p in K and (norm(p - z) <= norm(v - z) for all v in K))
  "p is the projection of z on K"

theorem projection_is_nearer "Projecting on a convex set brings a point nearer to every member"
  cite "Zinkevich 2003, Online convex programming and generalized infinitesimal gradient ascent"
  fix K : set(vector), p, z, u : vector
  given is_convex(K), is_nearest(p, z, K), u in K
  let a = inner(p - z, u - p)
  let b = norm(u - p)^2
  have towards: 0 <= s <= 1 implies 2*s*a + s^2*b >= 0 for all s : real proof
    have p + s*(u - p) in K
    have norm(p - z) <= norm(p + s*(u - p) - z)
    have norm(p + s*(u - p) - z)^2 == norm(p - z)^2 + 2*s*a + s^2*b
  end
  have a >= 0   by towards(s = min(a, 0)/(min(a, 0) - b - 1))
  show norm(p - u)^2 <= norm(z - u)^2

theorem gradient_descent_regret "Projected online gradient descent has regret at most B^2/(2 eta) + eta G^2 T/2"
  cite "Zinkevich 2003, Online convex programming and generalized infinitesimal gradient ascent"
  fix K : set(vector), f : (int, vector) -> real, w, g : int -> vector, u : vector, T : int, eta, B, G : real
  given T >= 0, eta > 0, is_convex(K), u in K, norm(w(1) - u) <= B
  # g(t) is a subgradient of the loss f(t) at the point played.
  given f(t, v) >= f(t, w(t)) + inner(g(t), v - w(t)) for all v in K for all t in 1..T
  given norm(g(t)) <= G for all t in 1..T
  given is_nearest(w(t + 1), w(t) - eta*g(t), K) for all t in 1..T
  let distance(t) = norm(w(t) - u)^2
  have round: 2*eta*(f(t, w(t)) - f(t, u)) <= distance(t) - distance(t + 1) + eta^2*G^2 for all t in 1..T proof
    calc distance(t + 1)
      <= norm(w(t) - eta*g(t) - u)^2   by projection_is_nearer(p = w(t + 1), z = w(t) - eta*g(t))
      == distance(t) + 2*eta*inner(g(t), u - w(t)) + eta^2*norm(g(t))^2
      <= distance(t) + 2*eta*(f(t, u) - f(t, w(t))) + eta^2*G^2
  end
  have total: 2*eta*sum(t in 1..n, f(t, w(t)) - f(t, u)) <= distance(1) - distance(n + 1) + n*eta^2*G^2
    for all n in 0..T   by induction on n, round
  show sum(t in 1..T, f(t, w(t)) - f(t, u)) <= B^2/(2*eta) + eta*G^2*T/2   by total(n = T)
