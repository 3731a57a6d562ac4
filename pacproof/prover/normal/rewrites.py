"""One step of simplification for each function, as a proved equation. None means "this is an atom"."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from flint import fmpz

from pacproof.logic import term as t
from pacproof.logic.term import ONE, ZERO, Term, eq, num
from pacproof.logic.types import NUMBERS
from pacproof.logic.values import value
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.atoms import MAX_DEGREE
from pacproof.prover.normal.polynomials import Poly, Ratio, divided, monomial_term

if TYPE_CHECKING:
    from pacproof.prover.search.context import Context

# Offsets up to this are peeled off: (n + 2)! becomes (n + 2)(n + 1) n!.
MAX_OFFSET = 8


def rewriting_step(context: Context, term: Term) -> Fact | None:
    if term.op == "e":
        return lemma("e_is_exp")
    if term.op == "sum":
        return context.attempt.simplify_sum(context, term)
    if not term.args:
        return None
    if term.op == "sqrt" and term.args[0].op == "pow" and term.args[0].args[1] is num(2):
        square, x = term.args[0], term.args[0].args[0]
        laws = lemma("sqrt_is_power", square), lemma("root", square, 2)
        return hence(eq(term, t.absolute(x)), *laws, theory="real", opaque=[x] if x.args else [])
    if term.op in ("sqrt", "log2"):
        return context.use(lemma(f"{term.op}_is_{'power' if term.op == 'sqrt' else 'ln'}", *term.args))
    rule = _RULES.get(term.op)
    return _exact_value(term) or (rule and rule(context, term)) or _normal_arguments(context, term)


def _exact_value(term: Term) -> Fact | None:
    if term.free:
        return None
    try:
        exact = value(term)
    except ArithmeticError:
        return None
    small = isinstance(exact, Fraction) and max(map(abs, exact.as_integer_ratio())) < 2**600
    return lemma("evaluation", eq(term, exact)) if small else None


def _normal_arguments(context: Context, term: Term) -> Fact | None:
    arguments = tuple(context.normal(arg).term if arg.sort in NUMBERS else arg for arg in term.args)
    return None if arguments == term.args else through(context, term, term.with_args(arguments))


def through(context: Context, term: Term, other: Term, *rest: Fact) -> Fact | None:
    """term == other, as their arguments are equal; or, given `other == x` as well, term == x."""
    pairs = [(a, b) for a, b in zip(term.args, other.args, strict=True) if a is not b]
    equations = [context.normal.equal(a, b) for a, b in pairs]
    if None in equations:
        return None
    same = facts.congruence(term, filter(None, equations))
    if same.formula.args[1] is not other:
        return None  # the same argument stood in two places
    return hence(eq(term, rest[0].formula.args[1]), same, *rest) if rest else same


def by_lemma(context: Context, term: Term, name: str, *arguments: t.TermLike) -> Fact | None:
    """Rewrite by a lemma whose left side is the term, up to algebra in its arguments."""
    instance = context.use(lemma(name, *arguments))
    if instance is None or instance.formula.args[0] is term:
        return instance
    return through(context, term, instance.formula.args[0], instance)


def _prime_powers(number: Fraction) -> list[tuple[Term, int]]:
    found = [(p, k) for p, k in fmpz(number.numerator).factor(trial_limit=1000)]
    found += [(p, -k) for p, k in fmpz(number.denominator).factor(trial_limit=1000)]
    return [(num(int(p)), int(k)) for p, k in found]


def positive_factors(context: Context, ratio: Ratio, *, strict: bool) -> list[tuple[Term, int]] | None:
    """The ratio as a product of powers of positive terms; those of unknown sign are kept together."""
    constant, found = ratio.factors()
    factors, rest = [], Ratio(Poly.constant(1))
    for part, k in found:
        signed = context.sign(part.term)
        if signed and (signed.strict or not (strict or k < 0)):
            factors.append((part.scaled(signed.sign).term, k))
            constant *= signed.sign ** abs(k)
        else:
            rest *= Ratio(part) ** k
    if rest.atoms:
        factors.append(((rest if constant > 0 else -rest).term, 1))
    elif constant <= 0:
        return None
    return _prime_powers(abs(constant)) + factors


def _logarithm(context: Context, term: Term) -> Fact | None:
    if term.args[0].op == "exp":
        return lemma("ln_of_exp", *term.args[0].args)
    if term.args[0].op == "pow" and (split := by_lemma(context, term, "ln_of_product", *term.args[0].args)):
        return split
    factors = positive_factors(context, context.normal(term.args[0]), strict=True)
    if not factors or (len(factors) == 1 and factors[0][1] == 1):
        return None
    return by_lemma(context, term, "ln_of_product", *(x for pair in factors for x in pair))


def _exponential(context: Context, term: Term) -> Fact | None:
    exponent = context.normal(term.args[0])
    if exponent.number == 0:
        return None
    if len(exponent.bottom) == 1:
        pieces = [Ratio(Poly([piece]), exponent.bottom) for piece in exponent.top.terms.items()]
    elif _is_of_powers(exponent):
        # So that x^(p/(p - 1)) is x times x^(1/(p - 1)).
        whole, rest = divided(exponent.top, exponent.bottom)
        pieces = [Ratio(Poly([piece])) for piece in whole.terms.items()]
        pieces += [Ratio(Poly([piece]), exponent.bottom) for piece in rest.terms.items()]
    else:
        pieces = [exponent]
    parts = sorted((_exponent_part(piece) for piece in pieces), key=lambda part: str(part[0]))
    if len(parts) > 1 or (parts[0][1] != 1 and parts[0][0].op != "ln"):
        return by_lemma(context, term, "exp_of_sum", *(x for pair in parts for x in pair))
    body, k = parts[0]
    if body.op == "ln":
        power = context.use(lemma("power_is_exp", body.args[0], k))
        back = power and hence(eq(*reversed(power.formula.args)), power)
        return back and through(context, term, back.formula.args[0], back)
    return None


def _is_of_powers(exponent: Ratio) -> bool:
    """Whether it is a sum of logarithms, each times a quotient in other variables."""
    logarithms = [atom for atom in exponent.top.atoms if atom.op == "ln"]
    apart = not any(atom.free & other.free for atom in logarithms for other in exponent.bottom.atoms)
    return apart and all(any(atom in logarithms for atom, _ in m) for m in exponent.top.terms)


def _exponent_part(piece: Ratio) -> tuple[Term, Fraction]:
    """(a, k) with piece = k*a, where exp(a) is an atom or a is a logarithm, and k is small."""
    content, top = piece.top.primitive()
    sign = 1 if top.items[0][1] > 0 else -1
    unit = Ratio(top.scaled(sign), piece.bottom)
    if unit.term.op == "ln" and is_tame(content):
        return unit.term, sign * content
    k = content.numerator if is_tame(content) else 1
    return (unit * Ratio(Poly.constant(content / k))).term, Fraction(sign * k)


def is_tame(exponent: Fraction) -> bool:
    return exponent.denominator <= MAX_DEGREE and abs(exponent.numerator) <= 2 * MAX_DEGREE


def _power(context: Context, term: Term) -> Fact | None:
    base, exponent = term.args
    y = context.normal(exponent).number
    if y is not None and exponent.op != "num":
        return through(context, term, base ** num(y))
    if y is not None and is_tame(y):
        return _rational_power(context, term, y)
    signed = context.sign(base)
    if signed and signed.strict and signed.sign > 0:
        return context.use(lemma("power_is_exp", base, exponent))
    if context.normal(base).number == 0 or eq(base, 0) in context.facts:
        instance = lemma("power_of_zero", base, exponent)
        found = context.prove_all([eq(base, 0), exponent > 0])
        return found and hence(eq(term, 0), instance, found)
    if base is num(-1):
        return _parity(context, term)
    if signed and signed.strict and context.normal(base).number != -1:
        return context.use(lemma("power_of_negative", base, exponent))
    if whole_offset(context.normal(exponent)) and context.prove(exponent >= 1):
        return context.use(lemma("power_step", base, exponent))
    return None


def _parity(context: Context, term: Term) -> Fact | None:
    """(-1)^n is 1 or -1 if n is plainly even or odd, and else changes sign with each step of n."""
    n = context.normal(term.args[1])
    if n.term is not term.args[1] or n.term.sort != "int":
        return None
    odd = Poly((m, c / c) for m, c in n.top.terms.items() if m and c.p % 2)
    if odd == n.top:
        return None
    reduced = num(-1) ** odd.term
    sign = -1 if n.top.constant_term % 2 else 1
    rules = [
        lemma(name, x) for k in (n.term, odd.term) for name, x in (("parity", k), ("floor_bounds", k / 2))
    ]
    return hence(eq(term, sign * reduced), *rules)


def _rational_power(context: Context, term: Term, y: Fraction) -> Fact | None:
    base = context.normal(term.args[0])
    if base.number == 0 and y > 0:
        return None
    if y < 0:
        return _negative_power(context, term, y)
    factors = positive_factors(context, base, strict=False)
    if not factors:
        return None
    if len(factors) == 1 and factors[0][1] == 1:
        if factors[0][0].op == "exp":
            return by_lemma(context, term, "power_is_exp", factors[0][0], y)
        if y.numerator == 1:
            return None
    triples = [(a, k, (k * y).denominator) for a, k in factors]
    return by_lemma(context, term, "power_of_product", y, *(x for triple in triples for x in triple))


def _negative_power(context: Context, term: Term, y: Fraction) -> Fact | None:
    """x^-y is (x^-1)^y."""
    base = term.args[0]
    direct, inverted = (
        context.use(lemma("power_is_exp", *pair)) for pair in ((base, num(y)), (base**-1, num(-y)))
    )
    same = direct and inverted and through(context, direct.formula.args[1], inverted.formula.args[1])
    return same and direct and inverted and hence(eq(term, (base**-1) ** -y), direct, inverted, same)


def whole_offset(ratio: Ratio) -> int:
    """The small positive whole constant added to something else, or 0."""
    c = ratio.top.constant_term
    fits = ratio.atoms and not ratio.bottom.atoms and c.denominator == 1 and 0 < c <= MAX_OFFSET
    return int(c) if fits else 0


def _choice(context: Context, term: Term) -> Fact | None:
    """abs, min and max, where the context says which way they go."""
    a, b = (term.args[0], -term.args[0]) if term.op == "abs" else term.args
    for large, small in ((a, b), (b, a)):
        if order := context.prove(large >= small):
            return hence(eq(term, small if term.op == "min" else large), order)
    return None


def _conditional(context: Context, term: Term) -> Fact | None:
    test, (yes, no) = term.args[0], term.args[1:] or (ONE, ZERO)
    for case, branch in ((test, yes), (t.negation(test), no)):
        if known := context.prove(case):
            return hence(eq(term, branch), known)
    return None


def _rounding(context: Context, term: Term) -> Fact | None:
    """Integer parts move out: floor(x + n) is floor(x) + n."""
    x = context.normal(term.args[0])
    if x.bottom.atoms or x.term is not term.args[0]:
        return None
    whole = Poly((m, c) for m, c in x.top.terms.items() if m and c.q == 1 and monomial_term(m).sort == "int")
    whole += Poly.constant(math.floor(x.top.constant_term))
    if not whole.terms:
        return None
    rest = (x.top - whole).term
    instances = [lemma(f"{term.op}_bounds", arg) for arg in (x.term, rest)]
    return hence(eq(term, whole.term + t.apply(term.op, rest)), *instances)


def _factorial(context: Context, term: Term) -> Fact | None:
    n = context.normal(term.args[0])
    below = (n.top - Poly.constant(1)).term
    return by_lemma(context, term, "factorial_step", below) if whole_offset(n) else None


def _binomial(context: Context, term: Term) -> Fact | None:
    n, k = term.args
    count = context.normal(k).number
    if count == 0:
        signs = context.use(lemma("binom_sign", n, k))
        zero = context.normal.equal(k, ZERO)
        return signs and zero and hence(eq(term, ONE), signs, zero)
    if count is not None and 0 < count <= MAX_OFFSET:
        return by_lemma(context, term, "binom_step", n, count - 1)
    if beyond := context.prove(k > n):
        signs = context.use(lemma("binom_sign", n, k))
        return signs and hence(eq(term, 0), signs, beyond)
    if context.is_summand:
        return _symmetric(context, term)  # the lemmas about sums need to see a binomial
    context.attempt.binomials[term] = None
    return context.use(lemma("binom_factorials", n, k))


def _symmetric(context: Context, term: Term) -> Fact | None:
    n, k = term.args
    other = context.normal(n - k).term
    if other.size >= context.normal(k).term.size:
        return None
    one, two = (context.use(lemma("binom_factorials", n, x)) for x in (k, other))
    same = one and two and context.normal.equal(one.formula.args[1], two.formula.args[1])
    return one and two and same and hence(eq(term, t.binom(n, other)), one, two, same)


_RULES = {"ln": _logarithm, "exp": _exponential, "pow": _power, "factorial": _factorial, "binom": _binomial}
_RULES |= dict.fromkeys(("if", "indicator"), _conditional)
_RULES |= dict.fromkeys(("abs", "min", "max"), _choice) | dict.fromkeys(("floor", "ceil"), _rounding)
