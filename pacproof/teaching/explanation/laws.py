"""Which of the kernel's laws carry a step's idea, and how to say one."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from pacproof.logic.term import Term, all_of, apply, exp, ln, var
from pacproof.logic.traversal import conjuncts, substitute, subterms
from pacproof.results import LemmaUse
from pacproof.teaching.explanation.notation import Notation, written_size
from pacproof.teaching.explanation.sentences import Sentence

_BY_DERIVATIVES = "Differentiate: a function whose derivative keeps its sign is monotone"
# What a lecturer says for each law that carries an idea. The other laws are rewriting and bookkeeping, which
# a textbook does without a word.
_IDEAS = {
    "exp_tangent": "",
    "ln_tangent": "",
    "increasing": _BY_DERIVATIVES,
    "strictly_increasing": _BY_DERIVATIVES,
    "concave": "A concave function is least at an end of its range",
    "bernoulli": "Use Bernoulli's inequality",
    "parity": "The powers of -1 alternate",
    "ceil_bounds": "Rounding up never lowers a number",
    "floor_bounds": "Rounding down never raises a number",
    "exp_taylor": "Compare exp with its Taylor polynomial",
    "ln_series": "Compare ln with the start of its series",
    "positive_on_box": "Check the rest of the range numerically, with error bounds",
    "factorial_step": "Take the last factor off the factorial",
    "stirling": "Use Stirling's formula",
    "binom_factorials": "Write the binomial coefficient in factorials",
    "binom_step": "Go from one binomial coefficient to the next",
    "pascal": "Use Pascal's rule",
    "binom_bounds": "Use the standard bounds on a binomial coefficient",
    "binom_term": "One term of the binomial theorem is at most the whole",
    "binomial_theorem": "Use the binomial theorem",
    "binomial_mean": "Differentiate the binomial theorem",
    "induction": "Argue by induction",
    "finite_induction": "Argue by induction, adding one member at a time",
    "choice": "Choose a witness for each",
    "sum_compare": "Compare the sums term by term",
    "sum_last": "Take the last term off the sum",
    "telescope": "The sum telescopes",
    "telescope_series": "The series telescopes",
    "series_bounded": "The partial sums are bounded, so the series converges",
    "series_diverges": "Compare with the harmonic series",
    "series_persists": "The terms do not tend to 0",
    "geometric_series": "Sum the geometric series",
    "weighted_geometric_series": "Differentiate the geometric series",
    "exponential_series": "Use the exponential series",
    "logarithmic_series": "Use the logarithmic series",
    "euler_series": "Use Euler's sum",
    "finite_image": "A function takes no more values than it has arguments",
    "sum_over_image": "Reindex the sum",
    "sums_exchange": "Exchange the two sums",
    "prod_constant": "The factors are all equal",
    "prod_step": "Take one factor out of the product",
    "prod_of_exp": "The exponential of a sum is the product of the exponentials",
    "prod_of_indicators": "All the events happen exactly when the product of their indicators is 1",
    "prod_monotone": "Compare the products factor by factor",
    "sup_above": "A supremum is at least each of its terms",
    "sup_least": "A bound on every term is a bound on the supremum",
    "Var_means": "Write out the variance",
    "E_of_sum": "The expectation of a sum is the sum of the expectations",
    "monotone_convergence": "By monotone convergence, exchange the series with the expectation",
    "E_exchange": "Exchange the two expectations",
    "E_uniform": "The distribution is uniform, so the expectation is an average",
    "E_bernoulli": "Write out the two outcomes of the coin",
    "iid_step": "Treat the last draw apart from the others",
    "iid_draws": "The draws are independent, and each has the same distribution",
    "E_independent": "By independence, average over one value with the other held fixed",
    "E_of_product": "By independence, the expectation of the product is the product of the expectations",
    "tower": "Condition, and use the tower rule",
    "given_knows": "What is conditioned on can be treated as a constant",
    "given_event": "Write out the conditional probability",
    "inverse_undoes": "The inverse undoes its matrix",
    "act_transpose": "Move the matrix to the other side of the inner product, as its transpose",
    "antiderivative": "Integrate",
    "fundamental_theorem": "Use the fundamental theorem of calculus",
    "integral_monotone": "Compare the integrands point by point",
    "integral_split": "Split the integral in two",
}
# These are said only of a step that has no such idea, and only the first that applies.
_MINOR = {
    "card_counts": "Count the members",
    "sum_over_monotone": "Compare the sums term by term",
    "sum_over_point": "Only one term of the sum is not 0",
    "sum_over_part": "Sum over a part of the set",
    "E_monotone": "Compare the two sides at each outcome, and take expectations",
    "E_linear": "Expectation is linear",
    "E_scaled": "A constant factor comes out of an expectation",
    "E_almost_surely": "An event of probability 0 changes no expectation",
    "E_pushforward": "The random value has this distribution",
    "E_constant": "The expectation of a constant is that constant",
    "Pr_means": "A probability is the expectation of an indicator",
    "sum_over_linear": "Sums are linear",
    "sum_linear": "Sums are linear",
    "sum_over_scaled": "A constant factor comes out of a sum",
    "prod_of_products": "Regroup the factors",
    "norm_means": "Write squared lengths as inner products, and expand",
    "inner_add": "Expand the inner product",
    "differentiation": "Differentiate",
    "integral_linear": "Integrals are linear",
    "exp_increasing": "The exponential is increasing",
    "ln_increasing": "The logarithm is increasing",
    "power_increasing": "A positive power is increasing",
    "factorial_increasing": "Factorials do not decrease",
    "same_members": "Show that the two sets have the same members",
    "subset_means": "Follow a member of the smaller set",
}
_BOOKKEEPING = ("integrable", "summable", "finite", "bounded", "converges", "integer", "attains")
_LONGEST = 45  # nodes in a formula that is still worth showing
_x = var("x")
_FIRST_TANGENT, _SECOND_TANGENT = 1 + _x <= exp(_x), ln(_x) <= _x - 1
_AS_FORMULAS = {"exp_tangent": _FIRST_TANGENT, "ln_tangent": _SECOND_TANGENT}


def telling(
    lemmas: Sequence[LemmaUse], named: Collection[str] = (), has_reason: bool = False
) -> list[LemmaUse]:
    """Those that the author `named` always are. A step that `has_reason` already needs no minor law."""
    ideas = [lemma for lemma in lemmas if lemma.name in named or lemma.name in _IDEAS]
    minor = (lemma for name in _MINOR for lemma in lemmas if lemma.name == name)
    return ideas if ideas or has_reason else list(islice(minor, 1))


def is_minor(lemma: LemmaUse) -> bool:
    return lemma.name in _MINOR


def is_bookkeeping(formula: Term) -> bool:
    """That something exists or is finite, which a lecturer mentions last if at all."""
    while formula.op in ("forall", "implies"):
        formula = formula.args[formula.op == "implies"]
    return formula.op in _BOOKKEEPING


def parts_of(lemma: LemmaUse, notation: Notation) -> tuple[Term, list[Term]]:
    """Its conclusion and its conditions, in the author's notation, without those about numbers alone."""
    formula = notation(lemma.formula)
    conclusion, conditions = formula.args[::-1] if formula.op == "implies" else (formula, all_of())
    return conclusion, [condition for condition in dict.fromkeys(conjuncts(conditions)) if condition.free]


def sentence(lemma: LemmaUse, notation: Notation) -> Sentence:
    values = [(x, notation(value)) for x, value in lemma.values]
    if lemma.name in _AS_FORMULAS:
        fact, value = _AS_FORMULAS[lemma.name], values[0][1]
        is_short = written_size(value) <= _LONGEST // 5 and notation.has_names_for(value)
        return putting(fact, value) if is_short else Sentence(("Use the inequality ", fact))
    if lemma.name in ("increasing", "strictly_increasing"):
        function, t, low, high = (value for _, value in values)
        if written_size(function) <= _LONGEST // 3:
            growth = "increases" if lemma.name == "strictly_increasing" else "does not decrease"
            between = (" as ", t, " goes from ", low, " to ", high)
            return Sentence(("By its derivative, ", function, f" {growth}", *between))
        return Sentence((_BY_DERIVATIVES,))
    claims = [part for part in conjuncts(parts_of(lemma, notation)[0]) if not is_bookkeeping(part)]
    claims = [claim for claim in claims if claim.op != "implies"] or claims[:1]
    if lemma.name in ("ceil_bounds", "floor_bounds") and written_size(all_of(*claims)) > _LONGEST // 2:
        claims = claims[:1] if lemma.name == "ceil_bounds" else claims[1:]
    is_readable = written_size(all_of(*claims)) <= _LONGEST and notation.has_names_for(all_of(*claims))
    shown = all_of(*claims) if claims and is_readable and lemma.name not in _MINOR else None
    words = _IDEAS.get(lemma.name) or _MINOR.get(lemma.name, f"Use the law “{lemma.words}”")
    if lemma.name in ("ceil_bounds", "floor_bounds") and (shown is None or claims[1:]):
        words += ", and moves it by less than 1"
    return Sentence((words,), shown)


def putting(fact: Term, value: Term) -> Sentence:
    instance = Notation([value])(substitute(fact, {_x: value}))
    return Sentence(
        ("Put ", _x, " = ", value, " in ", fact) if value is not _x else ("Recall that",), instance
    )


def standard_facts(goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """The first inequalities of a course, each with a value that the goal suggests, and that instance."""
    for part in subterms(goal, under_binders=False):
        if part.op in ("exp", "ln", "ceil", "floor"):
            known = {
                "exp": [_FIRST_TANGENT, 1 + _x < exp(_x)],
                "ln": [_SECOND_TANGENT, ln(_x) < _x - 1, 1 - 1 / _x <= ln(_x)],
                "ceil": [apply("ceil", _x) >= _x, apply("ceil", _x) < _x + 1],
                "floor": [apply("floor", _x) <= _x, apply("floor", _x) > _x - 1],
            }
            for fact in known[part.op]:
                yield fact, part.args[0], substitute(fact, {_x: part.args[0]})
