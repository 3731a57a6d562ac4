"""Comparisons, reduced to the signs of the irreducible factors of their gap."""

from pacproof.logic.relations import STRICT
from pacproof.logic.term import Term, apply, ne
from pacproof.prover.analysis.gaps import across_a_gap
from pacproof.prover.arithmetic.solving import by_evaluation, by_solver
from pacproof.prover.arithmetic.structure import as_written
from pacproof.prover.arithmetic.written_bounds import by_bounding_a_factor, by_the_means
from pacproof.prover.facts import Fact, gap, hence
from pacproof.prover.normal.polynomials import Poly
from pacproof.prover.positivity.homogenising import by_homogenising
from pacproof.prover.positivity.radicals import by_weights
from pacproof.prover.positivity.separating import by_separating
from pacproof.prover.search.combining import by_cases, conclude, product
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.search.goals import Goal
from pacproof.prover.strategy.schedule import settle
from pacproof.prover.sums.taylor import by_one_term, by_remainder


def prove_inequality(context: Context, formula: Term, effort: int) -> Fact | None:
    if not formula.free and (fact := by_evaluation(formula)):
        return fact
    if not context.allows(formula):
        return None
    if effort > SIDE_EFFORT:
        ways = (
            (
                as_written,
                by_bounding_a_factor,
                by_separating,
                across_a_gap,
                by_homogenising,
                by_weights,
                by_the_means,
                by_one_term,
                by_remainder,
            )
            if context.attempt.automation == "full"
            else (as_written,)
        )
        if fact := next(filter(None, (way(context, formula, effort) for way in ways)), None):
            return fact
    return _by_factors(context, formula, effort, weakly=formula.op not in STRICT)


def _by_factors(context: Context, formula: Term, effort: int, *, weakly: bool) -> Fact | None:
    """With `weakly`, a factor that may be 0 is taken out too."""
    strict = formula.op in STRICT
    constant, factors = context.normal(gap(formula)).factors()
    if not factors:
        fits = constant > 0 or (constant == 0 and not strict)
        return conclude(context, formula, product(constant, [])) if fits else None
    if len(factors) > 1 and (fact := _as_a_whole(context, formula)):
        return fact
    odd = sorted((item for item in factors if item[1] % 2), key=lambda item: (item[1] > 0, item[0].term.size))
    shown: list[Fact] = []
    powers: list[tuple[Term, int]] = []
    for part, k in factors:
        if k % 2 == 0:
            if strict or k < 0:
                if (fact := context.nonzero(part.term, effort)) is None:
                    return None
                shown.append(fact)
            powers.append((part.term, k))
    undecided = Poly.constant(1)
    for position, (part, k) in enumerate(odd):
        is_last = position == len(odd) - 1 and not undecided.atoms
        signed = None if is_last and k > 0 else _signed(context, part, not weakly or k < 0, effort)
        if signed is not None:
            sign, fact = signed
            constant *= sign
            shown.append(fact)
            powers.append((fact.gap, k))
        elif k < 0:
            return _by_sign_of(context, formula, part, effort)
        else:
            undecided *= part
            powers.append((part.term, k - 1))
    if undecided.atoms:
        goal = Goal(context, undecided if constant > 0 else -undecided, strict)
        is_weak = any(fact.formula.op == ">=" for fact in shown)
        if weakly and is_weak and effort > 0 and not context.allows(goal.formula):
            return _by_factors(context, formula, effort, weakly=False)  # it may fail only where another is 0
        main = settle(goal, effort) if goal.formula is formula else context.prove(goal.formula, effort)
        if main is None:
            return None
        constant = abs(constant)
        shown.append(main)
        powers.append((goal.term, 1))
    if constant < 0:
        return None
    return conclude(context, formula, product(constant, powers), *shown, leaves=[x for x, k in powers if k])


def _as_a_whole(context: Context, formula: Term) -> Fact | None:
    """x*y >= 0 may be known where a factor may be 0, and the other then has no sign."""
    ratio = context.normal(gap(formula))
    size, whole = ratio.top.primitive()
    known = context.recall(Goal(context, whole, formula.op in STRICT).formula)
    below = known and context.prove(ratio.bottom.term > 0)
    return known and below and conclude(context, formula, size * whole.term / ratio.bottom.term, known, below)


def _signed(context: Context, part: Poly, strict: bool, effort: int) -> tuple[int, Fact] | None:
    for sign in (1, -1):
        if fact := context.prove(Goal(context, part.scaled(sign), strict).formula, effort):
            return sign, fact
    return None


def _by_sign_of(context: Context, formula: Term, divisor: Poly, effort: int) -> Fact | None:
    nonzero = context.nonzero(divisor.term)
    cases = [divisor.term > 0, divisor.term < 0]
    return nonzero and by_cases(context, formula, cases, effort - 1, nonzero) if effort > 0 else None


def prove_equation(context: Context, formula: Term, effort: int) -> Fact | None:
    if not context.allows(formula):
        return None
    if fact := context.normal.equal(*formula.args):
        return fact
    below = context.prove(apply("<=", *formula.args), effort)
    above = below and context.prove(apply(">=", *formula.args), effort)
    return below and above and hence(formula, below, above)


def prove_difference(context: Context, formula: Term, effort: int) -> Fact | None:
    constant, factors = context.normal(gap(formula)).factors()
    if constant == 0:
        return None
    if len(factors) == 1 and formula is ne(factors[0][0].term, 0):
        return _irreducible_nonzero(context, factors[0][0], effort)
    shown = []
    for part, _ in factors:
        if (fact := context.nonzero(part.term, effort)) is None:
            return None
        shown.append(fact)
    return conclude(context, formula, product(constant, [(part.term, k) for part, k in factors]), *shown)


def _irreducible_nonzero(context: Context, poly: Poly, effort: int) -> Fact | None:
    formula = ne(poly.term, 0)
    for sign in (1, -1):
        if fact := context.prove(poly.scaled(sign).term > 0, effort):
            return conclude(context, formula, sign * fact.gap, fact)
    if fact := by_solver(context, formula, effort, everything=effort >= SIDE_EFFORT):
        return fact
    # Away from a point that the hypotheses exclude, the sign may be constant on either side.
    for known in context.hypotheses.known if effort > 0 else ():
        cases = [known.poly.term > 0, known.poly.term < 0]
        if known.relation == "!=" and not any(map(context.prove, cases)):
            return by_cases(context, formula, cases, effort, known.fact)
    return None
