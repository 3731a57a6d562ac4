"""Expectations that factor because of independence, or that depend only on one value's distribution."""

from collections.abc import Iterator

from pacproof.logic.build import forall_in, indicator, lam, prod_over, pushforward
from pacproof.logic.relations import ORDERS
from pacproof.logic.term import ONE, Term, apply, bound_var, exp, mul, pattern_var
from pacproof.logic.traversal import at, substitute, subterms
from pacproof.logic.types import parts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, lemma
from pacproof.prover.normal.written import factors
from pacproof.prover.rewrite.atoms import foreign_in, is_closed
from pacproof.prover.rewrite.equations import backwards, chain, inside, part, turned
from pacproof.prover.rewrite.knowledge import hypotheses, instances
from pacproof.prover.rewrite.matching import Matcher
from pacproof.prover.rewrite.normalising.definitions import unfolded
from pacproof.prover.rewrite.normalising.normal import with_equal_body
from pacproof.prover.rewrite.rules import Rule
from pacproof.prover.rewrite.scope import FULL, Scope, Theory
from pacproof.prover.sets.comparing import through
from pacproof.prover.sets.membership import base_of


def _stated(scope: Scope, term: Term, op: str) -> Iterator[Fact]:
    """What is known of independence under the expectation's distribution."""
    D, known = term.args[2], hypotheses(scope)
    if D.op == "iid" and op == "mutually_independent" and (draws := scope.law("iid_draws", *D.args)):
        yield part(draws, 0)
    general = (
        fact
        for rule in known.rules
        if rule.conclusion.op == op
        for fact in instances(scope, rule, [term, *_families_in(term, rule)], FULL)
    )
    yield from (
        fact for fact in (*known.ground, *general) if fact.formula.op == op and fact.formula.args[0] is D
    )


def _families_in(term: Term, rule: Rule) -> Iterator[Term]:
    """The rule's family, at those values of its unknowns at which the term uses a member of it."""
    family = rule.conclusion.args[2]
    if rule.conclusion.op == "mutually_independent" and rule.unknowns:
        index, rest = parts(family.sort)
        pattern = family(pattern_var("member", index), pattern_var("outcome", parts(rest)[0]))
        for use in subterms(term):
            if use.op == pattern.op == "app" and use.args[0] is pattern.args[0]:
                pairs = zip(pattern.args, use.args, strict=False)
                own = {x: value for x, value in pairs if x in rule.unknowns and is_closed(value)}
                yield substitute(rule.conclusion, own)


def families(scope: Scope, mean: Term) -> Iterator[tuple[Term, Term]]:
    """The independent families under the expectation's distribution, each after its set of indices."""
    for fact in _stated(scope, mean, "mutually_independent"):
        yield fact.formula.args[1], fact.formula.args[2]


def _sides(body: Term) -> list[Term]:
    """The factors, with an inner product counted as two."""
    return [side for _, x in factors(body) for side in (x.args if x.op == "inner" else [x])]


def _members(body: Term, x: Term, family: Term) -> list[Term]:
    """The indices at which the body uses the family."""
    k = pattern_var("member", parts(family.sort)[0])
    pattern, matcher = family(k, x), Matcher([k])
    found = (
        binding[k]
        for part in subterms(body)
        if part.op == pattern.op and part.mentions(x) and len(part.args) == len(pattern.args)
        for binding in matcher.match(pattern, part, {})
        if k in binding and not binding[k].mentions(x)
    )
    return list(dict.fromkeys(found))


def _pairs(scope: Scope, term: Term, x: Term, body: Term) -> Iterator[Fact]:
    yield from _stated(scope, term, "independent")
    for fact in _stated(scope, term, "mutually_independent"):
        D, indices, family = fact.formula.args
        members = _members(body, x, family)
        if len(members) == 2 and (pair := scope.law("pairwise_independent", family, indices, *members, D)):
            yield pair


def _of_two(scope: Scope, term: Term) -> Fact | None:
    x, _, body = scope.opened(term)
    if len(_sides(body)) < 2:
        return None
    for fact in _pairs(scope, term, x, body):
        D, X, Y = fact.formula.args
        u, v = bound_var("u", parts(X.sort)[1]), bound_var("v", parts(Y.sort)[1])
        hidden = substitute(body, _named(X(x), u) | _named(Y(x), v))
        apart = not any(factor.mentions(u) and factor.mentions(v) for factor in _sides(hidden))
        if apart and hidden.mentions(u) and hidden.mentions(v) and not hidden.mentions(x):
            rule = scope.law("E_independent", lam(u, lam(v, hidden)), X, Y, D)
            if rule and part(rule, 1).formula.args[0] is term:
                return part(rule, 1)
            if rule and "pair" in (X(x).op, Y(x).op):
                step = with_equal_body(scope, term, substitute(hidden, {u: X(x), v: Y(x)}), FULL)
                if step and step.formula.args[1] is part(rule, 1).formula.args[0]:
                    return chain(step, part(rule, 1))
    return None


def _named(value: Term, name: Term) -> dict[Term, Term]:
    """The value, and its parts if it is a tuple, in terms of a name for it."""
    halves = zip(value.args, ("first", "second"), strict=True) if value.op == "pair" else ()
    return {value: name} | {k: v for half, op in halves for k, v in _named(half, apply(op, name)).items()}


def _as_product(scope: Scope, body: Term, x: Term) -> tuple[Term, Term, Term] | None:
    """A guess at one product that equals the body: its factor, its index and its set."""
    found: list[tuple[Term, Term]] = []
    index = None
    for factor in (x if power > 0 else 1 / x for power, x in factors(body) if x is not ONE):
        inverted = factor.op == "div"
        factor = factor.args[1] if inverted else factor
        power = factor.args[1] if factor.op == "pow" and factor.args[1].op == "num" else ONE
        factor, power = factor.args[0] if power is not ONE else factor, -power if inverted else power
        binder = _binder_in(factor, x)
        if binder is None:
            return None
        index = bound_var("index", binder.args[1].sort) if index is None else index
        if binder.args[1].sort != index.sort:
            return None
        if factor.op == "exp":
            found.append(
                (exp(power * substitute(factor.args[0], {binder: at(binder, index)})), binder.args[2])
            )
        elif factor.op == "indicator":
            guard, said = at(binder, index).args
            members = base_of(apply("set", guard, index))
            if members is None:
                return None
            found.append((indicator(said), members))
        else:
            found.append((at(binder, index) if power is ONE else at(binder, index) ** power, binder.args[2]))
    if index is None or len({members for _, members in found}) != 1:
        return None
    return mul(*(factor for factor, _ in found)), index, found[0][1]


def _binder_in(factor: Term, x: Term) -> Term | None:
    if factor.op == "exp":
        sums = [atom for atom in foreign_in(factor.args[0]) if atom.mentions(x)]
        return sums[0] if len(sums) == 1 and sums[0].op == "sum_over" else None
    if factor.op == "indicator" and factor.args[0].op == "forall" and factor.args[0].args[0].op == "implies":
        return factor.args[0]
    return factor if factor.op == "prod_over" else None


def of_a_family(scope: Scope, term: Term) -> Fact | None:
    """The expectation of a product of independent factors, or that it is integrable."""
    x, _, body = scope.opened(term)
    if not body.nesting or (guess := _as_product(scope, body, x)) is None:
        return None
    factor, k, members = guess
    for fact in _stated(scope, term, "mutually_independent"):
        D, indices, family = fact.formula.args
        if parts(family.sort)[0] != k.sort:
            continue
        value = bound_var("value", family(k, x).sort)
        hidden = substitute(factor, {family(k, x): value})
        if hidden.mentions(x):
            continue
        step = with_equal_body(scope, term, prod_over(factor, k, members), FULL + 2)
        rule = step and scope.law("E_of_product", lam(k, lam(value, hidden)), family, members, indices, D)
        if rule is not None:
            return chain(step, part(rule, 1)) if term.op == "E" else backwards(step, part(rule, 0))
    return None


def _distribution_of(scope: Scope, value: Term, x: Term, D: Term) -> Fact | None:
    own = pushforward(value, x, D)
    if D.op == "iid" and value.op == "app" and value.args[0] is x and len(value.args) == 2:
        draws = scope.law("iid_draws", *D.args)
        whole = value.args[1].sort == "int" and draws
        return scope.use(facts.specialize(part(whole, 1), value.args[1])) if whole else None
    return unfolded(scope, own)


def _of_one_value(scope: Scope, term: Term) -> Fact | None:
    """The body depends on one random value, whose distribution is known."""
    x, _, body = scope.opened(term)
    D = term.args[2]
    values = [p for p in subterms(body) if p.op == "app" and x in p.args and is_closed(p)]
    values += [p.args[0](p.args[1]) for p in values if p.args[0] is x and len(p.args) > 2]
    for value in values:
        y = bound_var("value", value.sort)
        hidden = substitute(body, {value: y})
        known = None if hidden.mentions(x) else _distribution_of(scope, value, x, D)
        if known and known.formula.args[0] is not known.formula.args[1]:
            rule = turned(part(lemma("E_pushforward", lam(y, hidden), lam(x, value), D), int(term.op != "E")))
            if rule.formula.args[0] is term:
                return chain(rule, inside(rule.formula.args[1], [known]))
    return None


def _for_every_member(scope: Scope, chance: Term) -> Fact | None:
    """A maximum is below a level just when every value is, and those events may be independent."""
    event = scope.opened(chance)[2]
    if event.op not in ORDERS:
        return None
    lower, upper = facts.sides(event)
    extreme = lower if lower.op == "max_over" else upper if upper.op == "min_over" else None
    if extreme is None or next(families(scope, chance), None) is None:
        return None
    k = bound_var("member", extreme.args[1].sort)
    each = forall_in(k, extreme.args[2], substitute(event, {extreme: at(extreme, k)}))
    return with_equal_body(scope, chance, each, FULL + 3)


def _by_every_member(scope: Scope, goal: Term, effort: int) -> Fact | None:
    chances = (atom for atom in foreign_in(goal) if atom.op == "Pr")
    steps = {chance: step for chance in chances if (step := _for_every_member(scope, chance))}
    return through(scope, goal, steps, effort)


THEORY = Theory(
    steps={"E": [_of_one_value, _of_two, of_a_family], "integrable": [_of_one_value]},
    as_written=[_by_every_member],
)
