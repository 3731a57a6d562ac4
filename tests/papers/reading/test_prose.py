"""What sentences assume, define and claim, and what they must not be taken to say."""

import pytest

PROBE = r"\begin{proof} \[ a+b+c+f+g+h+k+m+n+p+s+t+x+y+D+K+L+X+Y+a_t+r_t+x_t > 0 \] \end{proof}"


@pytest.fixture
def lemma(read):
    return lambda text: read(rf"\begin{{lemma}} {text} \end{{lemma}} {PROBE}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (r"Let $a, b > 0$ and $c \le 1$.", {"a,b>0", "c<=1"}),
        (r"Fix a positive integer $n$.", {"n positive", "n integer"}),
        (r"Let $p$ be at most one quarter.", {"p<=frac14"}),
        (r"Suppose $a < 1$ and that, with $c = 2a$, \[ b \le c. \]", {"a<1", "c=2a", "b<=c"}),
        (r"Let $n \ge 1$ and $k \ge 2$ be integers.", {"n>=1", "k>=2", "n,k integer"}),
        (r"Let $p$ be a number that is at most $1/2$.", {"p real", "p<=1/2"}),
        (r"Let $k$ be an integer between $1$ and $n$.", {"k integer", "1<=k<=n"}),
        (r"Let $p$ be strictly between zero and one.", {"0<p<1"}),
        (r"Let $x$ be a unit vector and $c$ a negative scalar.", {"x unit", "x vector", "c<0", "c real"}),
        (
            r"Let $f$ be $L$-smooth and convex, with minimizer $x$.",
            {"f smooth L", "f convex", "x minimises f"},
        ),
        (r"Suppose $f$ is convex, and that its gradient is $L$-Lipschitz.", {"f convex", "f smooth L"}),
        (
            r"Let $X$ and $Y$ be independent, each with variance $s$.",
            {"X,Y independent", "X,Y has_variance s"},
        ),
        (r"Let $X \sim D$ and $Y \sim K$ be independent.", {"XsimD", "YsimK", "X,Y independent"}),
        (r"Let $X$ and $Y$ have mean $a$ and $b$, respectively.", {"X has_mean a", "Y has_mean b"}),
        (r"Let $f$ be a real function on a finite set $K$.", {"f real_function K", "K finite", "K set"}),
        (r"Assume that the variance of $X$ is $s$.", {"{Var}(X)=s"}),
        (r"Let $X$ be random, and write $m$ for its mean.", {"X random", "m=E[X]"}),
        (r"Let $k \le n$ be two integers.", {"k<=n", "k,n integer"}),
        (r"Let $X$ be a Bernoulli($p$) variable.", {"X bernoulli p"}),
        (r"Let $X$ be Bernoulli with success probability $p > 0$.", {"X bernoulli p", "p>0"}),
        (r"Let $X$ equal $1$ with probability $p$ and $0$ otherwise.", {"X bernoulli p"}),
        (r"Let $X$ take the values $1$ and $2$ with equal probability.", {"X uniform {1,2}"}),
        (r"Let $X$ be sub-Gaussian with variance proxy $s^2$.", {"X subgaussian s"}),
        (r"Let $X$ be bounded by $b$ in absolute value.", {"|X|<=b"}),
        (r"Let $X$ be an event of probability at most $p$.", {"X event", "Pr[X]<=p"}),
        (r"Assume $f$ is strongly convex with parameter $m > 0$.", {"m>0", "f strongly_convex m"}),
        (r"Assume that the gradient of $f$ is Lipschitz with constant $L$.", {"f smooth L"}),
        (r"Let $f$ be $L$-smooth on $\mathbb{R}^d$.", {"f smooth L"}),
        (r"Let $f$ be convex, and let $x$ be its minimiser.", {"f convex", "x minimises f"}),
        (r"Let $g$ be a subgradient of $f$ at $x$.", {"all y: f(y)>=f(x)+langleg,y-xrangle"}),
        (r"Let $a, b$ be vectors of norm at most one.", {"a,b vector", "|a|<=1", "|b|<=1"}),
        (r"Let $c$ be an upper bound on $|r_t|$.", {"all t: |r_t|<=c"}),
        (r"Let $a, b$ be conjugate exponents.", {"1/a+1/b=1"}),
        (r"Suppose the method is run with $a = 1/L$.", {"a=1/L"}),
        (r"Let $K$ be the event that $X \le t$ and $Y \le t$.", {"K={X<=t and Y<=t}"}),
        (r"Let $K$ be the set of $h \in D$ with $f(h) > 0$.", {"K={h in D:f(h)>0}"}),
        (r"Let $K$ be the set of all good $h$ such that $h > 0$.", {"K set"}),
        (r"Let $K$ be the event that some bad $h$ has $f(h) = 0$ and $g(h) > 0$.", {"K event"}),
        (
            r"Let $(X_t)_{t \ge 1}$ be a martingale difference sequence with respect to $(D_t)_t$.",
            {"(X_t)_{t>=1} adapted (D_t)_t", "all t with t in Z and t>=1: E[X_tmidD_{t-1}]=0"},
        ),
        (
            r"Assume $f(x) \le 1$ and $g(x) \le 2$ for all $x \in K$.",
            {f"all x with x in K: {s}" for s in ("f(x)<=1", "g(x)<=2")},
        ),
        (r"Assume $f(x) \le c$ for all $x$ and some $c > 0$.", {"c>0", "all x: f(x)<=c"}),
        (
            r"Assume $a_j > 0$ for $j = 1$, $2$, \dots, $n$.",
            {"all j with j in {1,2,dots,n}: a_j>0"},
        ),
        (r"Assume $a_t > 0$, $t \in [n]$.", {"all t with t in [n]: a_t>0", "t in [n]"}),
        (r"Suppose $a > 1$ or $a < 0$.", {"a>1lora<0"}),
        (r"Suppose $f$ is small, that is, \[ f(0) \le 1. \]", {"f(0)<=1"}),
        (
            r"Assume: \begin{enumerate} \item $a > 0$; \item $f$ is convex. \end{enumerate}",
            {"a>0", "f convex"},
        ),
        (r"Write $f(x) = 2x$ for $x \ge 0$.", {"all x with x>=0: f(x)=2x"}),
        (r"Suppose $f(x, y)$ is convex in $x$.", {"f(cdot,y) convex"}),
        (r"Suppose $f$ is $L$-smooth on $K$.", {"f smooth L K"}),
        (r"Assume the condition \[ 2f(x) \ge c \] for all $x$, with $c > 0$.", {"c>0", "all x: 2f(x)>=c"}),
        (r"Let $f : x \mapsto 2x$.", {"all x: f(x)coloneqq2x"}),
        (r"Assume the mean of the reward $X$ is equal to the score $s$.", {"E[X]=s"}),
        ("Let $K$ be \ufb01nite and non\u2011empty.", {"K finite", "K nonempty"}),
        (r"Let $f$ be $L-$smooth, and $g$ be $L$--smooth.", {"f smooth L", "g smooth L"}),
        (r"Suppose $f(x) = 2x$.", {"all x: f(x)=2x"}),
        (r"Let $x > 0$, and suppose $f(x) = 2x$.", {"x>0", "f(x)=2x"}),
        (r"Choose $c > 0$ so that $cb \le 1$.", {"c>0", "cb<=1"}),
        (r"If $a \le 1$ and $b \ge 1$, then the method converges.", {"a<=1", "b>=1"}),
        (r"For $a \le 1/L$ the iterates satisfy $f(x_1) \le f(x_0)$.", {"a<=1/L"}),
        (r"Descent with step size $0 < a \le 1$ satisfies \[ f(x_1) \le f(x_0). \]", {"0<a<=1"}),
        (r"Then \[ 2a \le b, \] where $b = 3c$. ", {"b=3c"}),
        (r"Then \[ 2a \le b. \] Here $b \ge 1$.", {"b>=1"}),
    ],
)
def test_hypotheses_are_read(lemma, text, said):
    assert lemma(text).assumed() == said


@pytest.mark.parametrize(
    ("text", "letter"),
    [
        (r"Let $x$ be a vector space.", "x"),
        (r"Let $x$ be a convex combination of the points.", "x"),
        (r"Let $f$ be almost convex.", "f"),
        (r"Suppose that $f$ is not convex.", "f"),
        (r"Suppose it is not true that $a > 0$.", "a"),
        (r"Suppose $f$ is convex in its first argument.", "f"),
        (r"Suppose $f$ is convex near the origin.", "f"),
        (r"Suppose $X$ and $Y$ are independent given $K$.", "X"),
        (r"Suppose $X$ and $Y$ are pairwise independent.", "X"),
        (r"Suppose $f$ takes a negative value.", "f"),
        (r"Suppose $K$ has at most $n$ leaves.", "K"),
        (r"Suppose $f$ is convex or bounded below.", "f"),
        (r"Suppose $a_t \le 1$ for all sufficiently large $t$.", "a_"),
        (r"Suppose $X \le 1$ with probability at least $p$.", "X"),
        (r"Suppose $f(x) \le 1$ for all $x$ near the origin.", "f"),
        (r"Let $f$ be independent of $n$.", "f"),
        (r"Let $m$ be a measure on $K$.", "m"),
        (r"Assume that $a_t > 0$ for every suboptimal arm $t$.", "a_"),
        (r"Let $g$ be an unbiased estimate of $\nabla f(x_t)$.", "g"),
        (r"Assume that $K$ holds.", "K"),
    ],
)
def test_words_that_are_not_understood_prove_nothing_and_are_known_to_be_unread(lemma, text, letter):
    paper = lemma(text)
    assert paper.assumed() == set()
    assert letter in paper.unread()


@pytest.mark.parametrize(
    "text",
    [
        r"Then $a \le b$.",
        r"Also $a$ is positive and lies in $[0, 1]$.",
        r"The method is an estimator with error \[ \mathbb{E}[(X - m)^2] = 2s. \]",
        r"The method outputs $h$ with $f(h) \le c$.",
        r"The output $x$ is such that $x \le c$.",
        r"Then $f$ is convex and $a$ is at most $b$.",
        r"The following are equivalent: \begin{itemize} \item $a > 0$; \item $b > 0$. \end{itemize}",
        r"If $a > 0$ then $2a > 0$. If $a < 0$ then $2a < 0$.",
    ],
)
def test_a_proof_may_not_use_what_its_theorem_concludes_or_only_partly_assumes(lemma, text):
    assert lemma(text).usable() == set()


@pytest.mark.parametrize(
    ("text", "claims", "assumed"),
    [
        (r"Let \[ y = 2x. \] Then \[ 2y = 4x. \]", ["2y=4x"], {"y=2x"}),
        (r"Therefore \[ y \le x - 5. \]", ["y<=x-5"], set()),
        (r"Hence \[ y = 2x. \]", ["y=2x"], set()),
        (r"The gap is \[ y = 2x = x + x. \]", ["2x=x+x"], {"y=2x"}),
        (r"Put $y = 2x$. First, \[ y = x + x. \]", ["y=x+x"], {"y=2x"}),
        (r"Choosing $y = 2x$, \[ 2y \le x. \]", ["2y<=x"], {"y=2x"}),
        (r"The bound is minimised at $y = 2x$, which gives \[ 2y \le x. \]", ["2y<=x"], {"y=2x"}),
        (r"Summing from $t = 1$ to $n$ gives \[ 2t \le n. \]", ["2t<=n"], set()),
        (r"Expanding the square, \[ y = 2x. \]", ["y=2x"], set()),
        (r"It suffices to consider $x \ge 0$. Then \[ |x| = x. \]", ["|x|=x"], {"x>=0"}),
        (r"If $x \le 0$ there is nothing to prove. Hence \[ 2x > x. \]", ["2x>x"], {"x>0"}),
        (r"Here $x \le y$ need not hold. But \[ 2x > x. \]", ["2x>x"], set()),
        (r"We have \[ 2y \le x. \] The last step requires $y \le 0$.", ["2y<=x"], {"y<=0"}),
        (r"For $x < 1$ we have $2x < 2$, while for $x > 1$ \[ 2x > 2. \]", ["2x<2", "2x>2"], {"x>1"}),
        (r"Observe $y \le x$.", ["y<=x"], set()),
        (r"Put $g(x) = 2x$. We stop at $y$, with value \[ g(y) = 2. \]", ["g(y)=2"], {"all x: g(x)=2x"}),
        (r"Assume $x > y$. Then $2x > 2y$, a contradiction. So \[ x \le y. \]", ["2x>2y", "x<=y"], set()),
        (
            r"Split \[ 2x = \underbrace{x + y}_{=: A} + x - y. \] So \[ 2A > 0. \]",
            ["2x=(x+y)+x-y", "2A>0"],
            {"Acoloneqqx+y"},
        ),
        (r"Consider the first term: \[ 2y \le x. \]", ["2y<=x"], set()),
        (r"We have \[ 2y \le x, \] where we assume $y \le 0$.", ["2y<=x"], {"y<=0"}),
        (r"We have \[ 2y \le x, \] where we used $y \le 0$.", ["y<=0", "2y<=x"], set()),
        (r"We assume that $y$ is small, hence we have \[ 2y \le x. \]", ["2y<=x"], set()),
        (r"We have \[ 2y \le x \] as long as $y \le 0$ and $x \ge 0$.", ["2y<=x"], {"y<=0", "x>=0"}),
        (
            r"Using $\ln(1+y) \le y$, valid for $y > -1$, we get \[ 2x \le 1. \]",
            ["ln(1+y)<=y", "2x<=1"],
            set(),
        ),
    ],
)
def test_definitions_and_hypotheses_are_told_from_claims(read, text, claims, assumed):
    paper = read(rf"\begin{{proof}} {text} \end{{proof}}")
    assert (paper.claims, paper.assumed()) == (claims, assumed)
    assert not any(step.is_tentative for step in paper.paper.steps)


@pytest.mark.parametrize(
    "text",
    [
        r"It suffices to show that \[ 2x \le 1. \]",
        r"It is tempting to write \[ 2x \le 1, \] but this is false.",
        r"We have \[ 2x \le c, \] where $c$ is an absolute constant.",
        r"The claim reduces to \[ 2x \le 1. \]",
        r"For $x$ large, \[ 2x \ge 1. \]",
        r"Dropping the lower-order terms, \[ (1 + x)^2 = 1 + 2x. \]",
        r"We want \[ 2x \le 1. \]",
        r"Setting the derivative to zero gives \[ 2x - 1 = 0. \]",
        r"For large enough $x$, \[ 2x + 5 \le 3x. \]",
        r"With high probability, \[ 2x \le 1. \]",
        r"This holds if and only if \[ 2x \le 1. \]",
        r"Suppose for contradiction that $x > 1$. Then \[ 2x > 2. \]",
        r"There is some $c > 0$ such that \[ 2x \le c. \]",
    ],
)
def test_what_is_not_simply_asserted_may_raise_no_alarm(read, text):
    assert [step.is_tentative for step in read(rf"\begin{{proof}} {text} \end{{proof}}").paper.steps] == [
        True
    ]


@pytest.mark.parametrize(
    "text",
    [
        r"Then \[ 2a > 1 \] or \[ 2b > 1. \]",
        r"Then one of the following holds: \begin{itemize} \item $2a > 1$; \item \[ 2b > 1 \] \end{itemize}",
        r"Assume either \[ 2a > 1 \] or \[ 2b > 1. \]",
        r"Assume one of the following: \begin{itemize} \item $2a > 1$; \item $2b > 1$. \end{itemize}",
    ],
)
def test_no_alternative_holds_by_itself(read, text):
    paper = read(rf"\begin{{proof}} {text} So \[ a + b > 0. \] \end{{proof}}")
    assert paper.usable() == set()
    assert all(step.is_tentative for step in paper.paper.steps[:-1])


def test_an_item_that_begins_with_if_is_a_case(read):
    paper = read(
        r"""\begin{proof} \begin{itemize} \item If $x > 1$, then $2x > 2$. Hence \[ 3x > 3. \]
        \item If $x \le 1$, then $2x \le 2$. Hence \[ 3x \le 3. \] \end{itemize}
        So \[ x^2 \ge 0. \] \end{proof}"""
    )
    assert (paper.assumed(1), paper.assumed(3)) == ({"x>1"}, {"x<=1"})
    assert all(fact.startswith("if ") for fact in paper.usable())


def test_what_follows_an_if_is_not_trusted_beyond_its_paragraph(read):
    text = "If $x > 1$, then $2x > 2$. Hence $3x > 3$.\n\nNow \\[ 4x > 4. \\]"
    assert read(rf"\begin{{proof}} {text} \end{{proof}}").usable() == {"if x>1: 2x>2"}


def test_a_convention_about_undefined_terms_is_no_hypothesis(read):
    assert read(r"By convention $x / 0 = \infty$, and $0 \log 0 = 0$. \[ 2x > x \]").usable() == set()


def test_a_named_function_outlasts_the_lemma_that_defines_it(read):
    lemma = r"\begin{lemma} Let $\mathrm{sq}(x) = x^2$ and $g(x) = 2x$. \end{lemma}"
    assert read(lemma + r"\chapter{B} \chapter{C} \[ \mathrm{sq}(2) \ge g(2) \]").assumed() == {
        "all x: {sq}(x)=x^2"
    }


def test_definitions_side_by_side(read):
    assert read(r"Define \[ a = 2x \quad\text{and}\quad b = 3x. \] So \[ a < b. \]").assumed() == {
        "a=2x",
        "b=3x",
    }


def test_a_goal_cannot_be_used_to_reach_it(read):
    assert (
        read(r"\begin{proof} We must show that \[ 2x \le 1. \] Now \[ 4x \le 2. \] \end{proof}").usable()
        == set()
    )


def test_otherwise_is_not_under_the_condition_before_it(read):
    paper = read(r"\begin{proof} If $a > b$, then $2a > 2b$; otherwise $2a \le 2b$. \end{proof}")
    assert (paper.assumed(0), paper.assumed(1)) == ({"a>b"}, {"a<=b"})


def test_an_event_is_assumed_until_a_probability_is_taken(read):
    paper = read(
        r"""\begin{proof} Let $G = \{X \le r\}$ and $c > 0$. On the event $G$, \[ 2X \le 2r. \]
        Hence \[ cX \le cr. \] Therefore \[ \Pr[cX > cr] \le 0. \] \end{proof}"""
    )
    assert {"X<=r", "2X<=2r"} <= paper.usable(1)
    assert paper.usable(2) == {"G={X<=r}", "c>0"}


def test_what_holds_with_high_probability_is_not_almost_sure(read):
    text = r"With probability $1-d$, \[ 2X \le 1. \] Hence \[ 4X \le 2. \] So \[ \Pr[X > 1] = 0. \]"
    paper = read(rf"\begin{{proof}} {text} \end{{proof}}")
    assert (paper.usable(1), paper.usable(2)) == ({"2X<=1"}, set())


def test_a_pronoun_stands_for_what_was_just_introduced(read):
    paper = read(r"\begin{proof} Let $Z_i = f(x_i)$. These are independent. So \[ 2Z_1 > 0. \] \end{proof}")
    assert "Z_i independent" in paper.usable()


def test_a_noun_stands_for_its_letter(read):
    text = r"The learner gets a reward $r_t$. We assume that the rewards are nonnegative. \[ 2r_t \ge r_t \]"
    assert read(text).assumed() == {"all t: r_t nonnegative"}
    assert read(rf"Its rival gets a reward $s$. {text}").assumed() == set()


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("All logarithms are natural.", {"log": "e"}),
        (r"We write $\log$ for the natural logarithm.", {"log": "e"}),
        ("Logarithms are taken to base 2.", {"log": "2"}),
        ("Norms are Euclidean.", {"norm": "euclidean"}),
        ("All logarithms are natural. % pacproof: log 2", {"log": "2"}),
        ("The logarithm is a natural choice.", {}),
    ],
)
def test_conventions(read, text, settings):
    assert read(f"{text}\n\n\\[ \\log 2 < 1 \\]").paper.steps[0].settings == settings


def test_an_algorithm_defines_its_iterates_unless_it_branches(read):
    algorithm = (
        r"\begin{algorithm} \Require $c > 0$ \For{$t = 1, \dots, n$} %s \State $x_{t+1} "
        r"\gets x_t - c$ \end{algorithm}"
    )
    step = r"\[ 2x_{t+1} \le 2x_t \]"
    assert read(algorithm % "" + step).assumed() == {"c>0", "all t: x_{t+1}=x_t-c"}
    assert "all t: x_{t+1}=x_t-c" not in read(algorithm % r"\If{$x_t > 0$}" + step).assumed()


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        (r"Weight decay keeps $\|w\| \le B$.", "|w|<=B"),
        (r"The rule has been tuned on data, so that for a level $a > 0$, \[ f(w) \le a. \]", "f(w)<=a"),
        (r"We only consider the regime $w \ge 2 b$.", "w>=2b"),
        (r"The number of queries is large enough that $f(w) \le b$.", "f(w)<=b"),
        (r"Call them close when $w + b \le 1$, and assume that this is the case.", "w+b<=1"),
        (r"The branches meet at $w_0 = a/b$.", "w_0=a/b"),
        (r"The losses $w_1, w_2$ of the two models are positive.", "w_1,w_2 positive"),
        (r"We draw a point $w$ uniformly from $[0, 1]$.", "w uniform [0,1]"),
        (r"Up to a constant, the score is \[ w = a + b. \]", "w=a+b"),
    ],
)
def test_running_text_gives_a_premise_in_many_words(read, sentence, said):
    assert said in read(rf"{sentence} Hence \[ w + w_0 + f(w) \le 3. \]").usable()


def test_a_count_that_suffices_is_supposed_in_the_proof(read):
    paper = read(r"""
        \begin{lemma} A budget of $n \ge 3/q$ trials reaches the target. \end{lemma}
        \begin{proof} We have \[ nq \ge 3. \] \end{proof}
    """)
    assert "n>=3/q" in paper.assumed()


def test_what_is_said_of_a_function_with_no_meaning_may_be_a_postulate(read):
    said = r"For all $u, w$, \[ |B(u) - B(w)| \le |u - w|. \]"
    assert read(rf"There is an operator $B$. {said}").paper.steps[-1].is_tentative
    assert not read(rf"Define $B(u) = 2u$. {said}").paper.steps[-1].is_tentative


def test_a_starred_letter_is_no_parameter(read):
    assert read(r"Let $B(v^*) = v^*$. Then \[ B(1) \le v^* + 1. \]").assumed() == {"B(v^{*})=v^{*}"}


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        (r"It goes on, for $k \ge 1$, by \[ w_{k+1} = 2 w_k. \]", "all k with k>=1: w_{k+1}=2w_k"),
        (r"The bits $w_1, w_2$ are independent and take values in $[0, 1]$.", "w_1,w_2 values_in [0,1]"),
        (r"All we need about the noise is its size: \[ f(w) \le 2. \]", "f(w)<=2"),
        (r"The argument has produced a point for which $f(w) \ge 1$.", "f(w)>=1"),
        (r"We assume that $f(w) \le c$ for a given $c > 0$.", "f(w)<=c"),
        (r"Let $w$ be its shadow on a cone, so that \[ f(w) \le 0. \]", "f(w)<=0"),
    ],
)
def test_an_assumption_is_found_in_loose_words(read, sentence, said):
    assert said in read(rf"{sentence} Hence \[ w + w_1 + f(w) \le 3. \]").assumed()


def test_two_letters_are_equal_in_passing_for_a_paragraph(read):
    text = "Let $M, K > 0$.\n\nThe figure has two settings, and $M = K$.\n\n" r"Hence \[ M + 1 \le 2K. \]"
    assert "M=K" not in read(text).usable()


def test_an_it_stands_for_what_was_last_introduced(read):
    paper = read(rf"Let $X$ be the gain after $n \ge 1$ rounds. It is a random variable. {PROBE}")
    assert "X random" in paper.assumed()
