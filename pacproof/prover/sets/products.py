"""The normal form of a product over a set."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from pacproof.logic.build import card, indicator, lam
from pacproof.logic.term import ONE, ZERO, Term, add, eq, exp, ln, mul, negation
from pacproof.logic.traversal import at, variables
from pacproof.prover import facts
from pacproof.prover.facts import Fact
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.rewrite.atoms import foreign_in, outside_binders, polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import chain, follows, inside, part, result
from pacproof.prover.rewrite.normalising.normal import enter, with_equal_body
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, Theory, function_of, with_body
from pacproof.prover.sets.comparing import side_by_side, through, with_facts


def _product(scope: Scope, term: Term) -> Fact | None:
    x, _, body = scope.opened(term)
    members = term.args[2]
    if not body.mentions(x):
        return scope.law("prod_constant", body, members)
    if body.op == "exp":
        return scope.law("prod_of_exp", lam(x, body.args[0]), members)
    if body.op == "indicator":
        return scope.law("prod_of_indicators", lam(x, body.args[0]), members)
    if (halves := _halves(body)) is not None:
        step = with_equal_body(scope, term, halves[0] * halves[1], SIDE)
        rule = step and scope.law("prod_of_products", *(lam(x, half) for half in halves), members)
        return rule and chain(step, rule)
    complement = polynomial(1 - body).term
    if complement.op == "indicator":
        denied = indicator(negation(complement.args[0]))
        step = with_equal_body(scope, term, denied, SIDE)
        rule = step and scope.law("prod_of_indicators", lam(x, denied.args[0]), members)
        return rule and chain(step, rule)
    if body.op == "pow" and not body.args[0].mentions(x):
        return as_exponential(scope, term)
    return None


def _halves(body: Term) -> tuple[Term, Term] | None:
    if body.op == "mul":
        return body.args[0], mul(*body.args[1:])
    if body.op == "div" and body.args[0] is not ONE:
        return body.args[0], 1 / body.args[1]
    if body.op == "pow" and body.args[1].op == "num" and body.args[1].value in (2, 3):
        return body.args[0], mul(*[body.args[0]] * int(body.args[1].value - 1))
    return None


def as_exponential(scope: Scope, term: Term) -> Fact | None:
    """A product of positive factors is the exponential of the sum of their logarithms."""
    inner, x, body = enter(scope, term)
    step = inner.prove(body > 0, FULL) and with_equal_body(scope, term, exp(ln(body)), FULL)
    rule = step and scope.law("prod_of_exp", lam(x, ln(body)), term.args[2])
    return rule and chain(step, rule)


def _sign(scope: Scope, atom: Term) -> Iterator[Fact | None]:
    f = function_of(atom)
    if rule := scope.law("prod_monotone", f, f, atom.args[2]):
        yield part(rule, 0)
        if value := as_exponential(scope, atom):
            yield follows(atom > 0, value, scope.law("exp_positive", value.formula.args[1].args[0]))


def by_logarithms(scope: Scope, goal: Term, effort: int) -> Fact | None:
    products = [atom for atom in foreign_in(goal) if atom.op == "prod_over"]
    steps = {atom: step for atom in products if (step := as_exponential(scope, atom))}
    return through(scope, goal, steps, effort + 1)


def under_a_logarithm(scope: Scope, goal: Term, effort: int) -> Fact | None:
    logarithms = [p for p in outside_binders(goal) if p.op in ("ln", "log2")]
    has_one = any(atom.op == "prod_over" for p in logarithms for atom in foreign_in(p))
    return by_logarithms(scope, goal, effort) if has_one else None


def by_one_factor(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Of two products with the same factors, the one over the longer range gives up an end."""
    products = [atom for atom in foreign_in(goal) if atom.op == "prod_over" and atom.args[2].op == "range"]
    for a in products:
        for b in (b for b in products if b is not a and b.args[0] is a.args[0]):
            for end in (end for end in a.args[2].args if end.sort == "int"):
                rule = scope.law("prod_step", function_of(a), a.args[2], end)
                rest = rule and rule.formula.args[1].args[1]
                same = rest and scope.prove(eq(rest.args[2], b.args[2]), FULL + 1)
                if rule and rest and same:
                    step = chain(rule, inside(rule.formula.args[1], [inside(rest, [same])]))
                    return step and through(scope, goal, {a: step}, effort + 1)
    return None


def _share(power: Term, product: Term, x: Term, count: Term) -> Term | None:
    """What each factor of the product would have to be for it to equal this power."""
    exponent, shares = polynomial(power.args[-1]), []
    for atom in exponent.atoms:
        if atom.op == "sum_over" and atom.args[2] is product.args[2] and atom.args[1].sort == x.sort:
            line = exponent.in_powers_of(atom)
            if max(line) != 1:
                return None
            shares.append(line[1].term * at(atom, x))
            exponent = line.get(0, Poly())
    rest = Ratio(exponent, polynomial(count)) if count is not ZERO else None
    if rest is None or any(map(rest.bottom.term.mentions, variables(count))):
        return None
    each = polynomial(add(*shares, rest.term)).term
    return exp(each) if power.op == "exp" else power.args[0] if each is ONE else power.args[0] ** each


def _factor_by_factor(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A product is compared with an exponential or a power by writing that as a product too."""
    products = [atom for atom in foreign_in(goal) if atom.op == "prod_over"]
    if not is_comparison(goal) or len(products) != 1 or ("factors", product := products[0]) in scope.spent:
        return None
    small, large = facts.compared(goal)
    is_below, x = product in foreign_in(small), scope.opened(product)[0]
    count = result(card(product.args[2]), scope.normal(card(product.args[2])))
    for power in (p for p in outside_binders(large if is_below else small) if p.op in ("exp", "pow")):
        if (each := _share(power, product, x, count)) is not None:
            other = with_body(product, each, x)
            wanted = (
                eq(product, other) if goal.op == "==" else product <= other if is_below else other <= product
            )
            if order := side_by_side(scope, wanted, effort):
                return with_facts(scope, goal, [order], effort, ("factors", product))
    return None


def _multiplied_out(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """One product is two others multiplied, though its normal form no longer shows the factors."""
    products = [atom for atom in foreign_in(goal) if atom.op == "prod_over"][:4]
    for whole in (p for p in products if ("multiplied", p) not in scope.spent):
        x, _, body = scope.opened(whole)
        others = [p for p in products if p is not whole and p.args[2] is whole.args[2]]
        for a, b in combinations_with_replacement(others, 2):
            if polynomial(at(a, x) * at(b, x) - body).term is ZERO:
                step = with_equal_body(scope, whole, at(a, x) * at(b, x), SIDE)
                rule = step and scope.law("prod_of_products", function_of(a), function_of(b), whole.args[2])
                split = rule and chain(step, rule)
                return split and through(scope, goal, {whole: split}, effort, ("multiplied", whole))
    return None


THEORY = Theory(
    steps={"prod_over": [_product]},
    facts={"prod_over": [_sign]},
    tactics=[_multiplied_out, by_one_factor, _factor_by_factor],
)
