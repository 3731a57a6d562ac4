"""The textbook bounds that could remove an atom from a polynomial."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product

from pacproof.logic.term import ONE, Term, exp
from pacproof.logic.traversal import subterms
from pacproof.prover.arithmetic.estimates import Estimate
from pacproof.prover.facts import Fact, lemma
from pacproof.prover.normal.atoms import is_root
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.search.context import SIDE_EFFORT, Context


def standard_rules(context: Context, poly: Poly) -> Iterator[Fact]:
    for atom in poly.atoms:
        x = atom.args[0] if atom.args else atom
        if atom.op == "exp" and atom.free:
            for degree in {k for k in poly.in_powers_of(atom) if k}:
                yield lemma("exp_tangent", degree * x)
                yield lemma("exp_tangent", -degree * x)
        elif atom.op == "ln" and x.op == "factorial":
            yield lemma("stirling", *x.args)
        elif atom.op == "ln" and x.op == "add" and any(part.op == "exp" for part in subterms(x)):
            yield from (lemma("ln_increasing", part, x) for part in x.args[:3])
        elif atom.op == "binom":
            yield from (lemma(name, *atom.args) for name in ("pascal", "binom_factorials"))
    for z in _logarithm_arguments(context, poly):
        yield lemma("ln_tangent", z)
        yield lemma("ln_tangent", 1 / z)


def binomial_rules(context: Context, poly: Poly) -> Iterator[Fact]:
    """Bounds on the binomials in the polynomial, and on those that have become its factorials."""
    present = [
        part for part in subterms(*poly.atoms, under_binders=False) if part.op in ("binom", "factorial")
    ]
    met = [binomial for binomial in context.attempt.binomials if binomial.free <= poly.term.free and present]
    for binomial in list(dict.fromkeys([*(part for part in present if part.op == "binom"), *met]))[:3]:
        n, k = binomial.args
        yield lemma("binom_bounds", n, k)
        yield from (lemma("binom_term", n, k, x) for x in (1, k / n, k / (n - k)))
        # The binomial may stand beside the very powers that make it a term of the binomial theorem.
        bases = [b for a in poly.atoms if a.op == "exp" for b, power in _as_power(context, a) if power is k]
        yield from (lemma("binom_term", n, k, a / b) for a, b in permutations([*bases[:2], ONE], 2))


def terms_of_series(context: Context, poly: Poly) -> Iterator[Estimate]:
    """exp(y) is at least y^k/k!, which bounds the factorial."""
    orders = [atom for atom in poly.atoms if atom.op == "factorial"]
    exponents = [atom.args[0] for atom in poly.atoms if atom.op == "exp" and atom.free]
    for whole, x in product(orders, exponents) if len(orders) == 1 else ():
        for y in (x, -x) if not x.free & whole.free else ():
            if context.allows(y >= 0):
                formula = y ** whole.args[0] / whole <= exp(y)
                yield Estimate(formula, partial(_with_full_effort, context, formula))


def _with_full_effort(context: Context, formula: Term, effort: int) -> Fact | None:
    return context.prove(formula, max(effort, SIDE_EFFORT + 1))


def finer_rules(context: Context, poly: Poly) -> Iterator[Fact]:
    for atom in poly.atoms:
        if atom.op == "exp" and atom.free:
            for degree in (2, 3, 5):
                yield lemma("exp_taylor", atom.args[0], degree)
                yield lemma("exp_taylor", -atom.args[0], degree)
            yield from (lemma("bernoulli", *pair) for pair in _as_power(context, atom))
        elif is_root(atom) and atom.free:
            yield lemma("bernoulli", *atom.args)
    for a, b in combinations([atom for atom in poly.atoms if atom.op == "exp"], 2):
        yield lemma("exp_tangent", a.args[0] - b.args[0])
        yield lemma("exp_tangent", b.args[0] - a.args[0])
    for z in _logarithm_arguments(context, poly):
        yield lemma("ln_series", z, 1)
        yield lemma("ln_series", z, 2)


def _as_power(context: Context, atom: Term) -> Iterator[tuple[Term, Term]]:
    exponent = context.normal(atom.args[0])
    for logarithm in exponent.top.atoms:
        if logarithm.op == "ln" and list(exponent.top.in_powers_of(logarithm)) == [1]:
            yield logarithm.args[0], context.normal(atom.args[0] / logarithm).term


def _logarithm_arguments(context: Context, poly: Poly) -> list[Term]:
    """Single arguments, and the quotients that logarithms with proportional coefficients combine into."""
    logarithms = [atom for atom in poly.atoms if atom.op == "ln" and atom.args[0].op != "factorial"]
    varying = [atom for atom in logarithms if atom.free]
    found = [atom.args[0] for atom in varying]
    found += [a.args[0] / b.args[0] for a, b in combinations(varying[:5], 2)]
    for monomial_part in poly.grouped(lambda atom: atom not in logarithms).values():
        linear = all(len(m) <= 1 and all(k == 1 for _, k in m) for m in monomial_part.terms)
        pure = monomial_part - Poly.constant(monomial_part.constant_term)
        if linear and len(pure) > 1 and pure.term.free:
            found.append(context.normal(exp(Ratio(pure.primitive()[1]).term)).term)
    return list(dict.fromkeys(context.normal(z).term for z in found))
