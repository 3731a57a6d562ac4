"""An integral of a formula is found by an antiderivative. Any other is split by linearity, and compared."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import permutations

from pacproof.kernel.certificate import Rejected
from pacproof.logic.build import lam
from pacproof.logic.relations import DESCENDING
from pacproof.logic.term import ONE, OO, ZERO, Term, absolute, bound_var, eq, ln
from pacproof.logic.traversal import at, substitute, subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import Poly, Ratio, monomial_term
from pacproof.prover.rewrite.atoms import foreign_in, outside_binders, polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import chain, follows, forwards, part
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.normalising.normal import with_equal_body
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, function_of
from pacproof.prover.sets.comparing import through
from pacproof.prover.work import charge

_LARGEST_INTEGRAND = 60
_PRICE_OF_SYMPY = 60_000


def _law(scope: Scope, name: str, *arguments: Term, effort: int = SIDE) -> Fact | None:
    """The last argument is the upper limit, and integrals to infinity have laws of their own."""
    if arguments[-1] is OO:
        return scope.law(f"tail_{name}", *arguments[:-1], effort=effort)
    return scope.law(f"integral_{name}", *arguments, effort=effort)


def exists(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """`has_integral`: by continuity, by linearity, or because it is so on the two parts of the interval."""
    if law := _layer_cake(scope, goal):
        return hence(goal, law)
    step = scope.normal(goal)
    if step is not None and step.formula.args[1].op == "has_integral":
        fact = scope.prove(step.formula.args[1], effort)
        return fact and follows(goal, fact, step)
    (x, _, body), (a, b) = scope.opened(goal), goal.args[2:]
    with suppress(Rejected):
        if b is not OO:
            return scope.use(lemma("continuous_integrand", body, x, a, b), max(effort, FULL))
        if rule := _to_infinity(scope, goal):
            return part(rule, 0)
    if (found := _linear(scope, goal)) is not None:
        return follows(goal, found[0], part(found[1], 0))
    f = function_of(goal)
    for fact in hypotheses(scope).ground:
        if fact.formula.op == "has_integral" and function_of(fact.formula) is f:
            lo, hi = fact.formula.args[2:]
            if (lo, hi) == (b, a):
                return part(
                    hence((rule := lemma("integral_reversed", f, b, a)).formula.args[1], rule, fact), 0
                )
            if hi is b is OO and lo is not a and (both := _law(scope, "split", f, lo, a, b)):
                return part(both, 2)
            if lo is a and hi is not OO and (both := _law(scope, "split", f, a, hi, b)):
                return part(both, 0)
    return None


def _linear(scope: Scope, term: Term) -> tuple[Fact, Fact] | None:
    """That the term is the same with the body p f + q g, and what linearity says of that."""
    x, _, body = scope.opened(term)
    groups = list(polynomial(body).grouped(lambda atom: atom.mentions(x)).items())
    if not groups or (len(groups) == 1 and groups[0][1] == Poly.constant(1)):
        return None
    (monomial, c), others = groups[0], groups[1:]
    first = monomial_term(monomial)
    rest = sum((k * polynomial(monomial_term(m)) for m, k in others), Poly()).term if others else first
    q = ONE if others else ZERO
    law = _law(scope, "linear", c.term, lam(x, first), q, lam(x, rest), *term.args[2:], effort=FULL)
    same = law and with_equal_body(scope, term, c.term * first + q * rest, SIDE)
    return (same, law) if same and law else None


def by_linearity(scope: Scope, term: Term) -> Fact | None:
    found = _linear(scope, term)
    return found and chain(found[0], part(found[1], 1))


def by_antiderivative(scope: Scope, term: Term) -> Fact | None:
    (x, _, body), (a, b) = scope.opened(term), term.args[2:]
    if b is OO:
        rule = _to_infinity(scope, term)
        return rule and part(rule, 1)
    if body.op == "derivative" and body.args[2] is x and not function_of(body).mentions(x):
        return scope.law("fundamental_theorem", function_of(body), a, b, effort=FULL)
    if (whole := _proposal(scope, body, x)) is None:
        return None
    try:
        if scope.prove(a <= b, FULL):
            return scope.law("antiderivative", whole, body, x, a, b, effort=FULL)
        backwards = scope.prove(b <= a, FULL) and scope.law(
            "antiderivative", whole, body, x, b, a, effort=FULL
        )
    except Rejected:
        return None
    turned = backwards and scope.law("integral_reversed", function_of(term), b, a, effort=FULL)
    return backwards and turned and follows(eq(term, -backwards.formula.args[1]), backwards, turned)


def _to_infinity(scope: Scope, term: Term) -> Fact | None:
    """That the integral exists, and its value."""
    (x, _, body), a = scope.opened(term), term.args[2]
    if body is ZERO:
        return scope.law("tail_antiderivative", ZERO, ZERO, x, a, a, ZERO)
    if not body.mentions(x) or (whole := _proposal(scope, body, x)) is None:
        return None
    # For powers and exponentials, this ratio is greatest at the start.
    start = polynomial(a + 1).term if scope.prove(a >= 0) else absolute(a) + 1
    factor = substitute(-whole / (x * body), {x: start})
    with suppress(Rejected):
        return scope.law("tail_antiderivative", whole, body, x, a, start, factor, effort=FULL)
    return None


def _proposal(scope: Scope, body: Term, x: Term) -> Term | None:
    if body.size > _LARGEST_INTEGRAND or any(atom.mentions(x) for atom in foreign_in(body)):
        return None
    if not body.mentions(x):
        return body * x
    scope.bare().remember(("antiderivative", body, x), lambda: charge(_PRICE_OF_SYMPY))
    return _antiderivative(body, x)


@lru_cache(maxsize=256)
def _antiderivative(body: Term, x: Term) -> Term | None:
    """SymPy's proposal, which the kernel differentiates."""
    import sympy
    from sympy.integrals.manualintegrate import manualintegrate

    from pacproof.prover.sums.sympy_bridge import Bridge, Untranslatable

    for root in [p for p in subterms(body) if p.op in ("sqrt", "log2")][::-1]:
        body = substitute(
            body, {root: root.args[0] ** (ONE / 2) if root.op == "sqrt" else _in_base_two(root)}
        )
    bridge = Bridge(x)
    try:
        found = manualintegrate(bridge.to_sympy(body), bridge.symbol)
        # The first case is the general one, as in x^(p + 1)/(p + 1). Its condition is left to the proof.
        return bridge.from_sympy(found.replace(sympy.Piecewise, lambda *cases: cases[0][0]))
    except (Untranslatable, NotImplementedError, sympy.PolynomialError):
        return None


def _in_base_two(logarithm: Term) -> Term:
    return ln(logarithm.args[0]) / ln(2)


def about_an_integral(scope: Scope, atom: Term) -> Iterator[Fact | None]:
    """Its sign, and that it is the sum of two parts that the hypotheses speak of."""
    f, (a, b) = function_of(atom), atom.args[2:]
    x = scope.fresh("real")
    for low, high in ((lam(x, ZERO), f), (f, lam(x, ZERO))):
        if fact := _law(scope, "monotone", low, high, a, b):
            yield forwards(fact, scope.normal(fact.formula, tidy=False))
            break


def by_splitting(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Integrals of one function over intervals that meet."""
    found = [p for p in outside_binders(goal) if p.op == "integral" and ("split", p) not in scope.spent]
    steps = [
        fact
        for one, other in permutations(found, 2)
        if function_of(one) is function_of(other) and one.args[3] is other.args[2]
        if (fact := _law(scope, "split", function_of(one), *one.args[2:], other.args[3], effort=FULL))
    ]
    steps += [
        fact
        for p in found
        for q in found
        if p.args[2:] == q.args[:1:-1]
        and (fact := scope.law("integral_reversed", function_of(p), *p.args[2:]))
    ]
    return (
        scope.knowing(*steps, spent=[("split", p) for p in found]).prove(goal, effort + 1) if steps else None
    )


def as_written(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Integrands are compared before any integral is worked out, piece by piece where one side has two."""
    found = [atom for atom in foreign_in(goal) if atom.op == "integral"]
    for whole, head, tail in permutations(found, 3):
        if whole.args[2:] == (head.args[2], tail.args[3]) and head.args[3] is tail.args[2]:
            rule = _law(scope, "split", function_of(whole), *head.args[2:], whole.args[3], effort=FULL)
            return rule and through(scope, goal, {whole: part(rule, 1)}, effort + 1)
    return by_comparison(scope, goal, effort + 1) if len(found) > 1 else None


def _layer_cake(scope: Scope, term: Term) -> Fact | None:
    """That the area under a tail exists, and is the mean."""
    level, _, chance = scope.opened(term)
    if term.args[2:] != (ZERO, OO) or chance.op != "Pr" or chance.args[0].op not in DESCENDING:
        return None
    outcome = bound_var("outcome", chance.args[1].sort)
    value, other = at(chance, outcome).args
    is_tail = other is level and not (value.mentions(level) or chance.args[2].mentions(level))
    return scope.law("layer_cake", lam(outcome, value), chance.args[2], effort=FULL) if is_tail else None


def by_layers(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Where the goal has the mean too, and not just a bound on the tail."""
    atoms = foreign_in(goal)
    for area in (atom for atom in atoms if atom.op == "integral" and any(a.op == "E" for a in atoms)):
        if law := _layer_cake(scope, area):
            step = next(fact for fact in facts.parts(law) if fact.formula.args[0] is area)
            return through(scope, goal, {area: step}, effort + 1)
    return None


def by_comparison(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """The integrals over one interval are compared point by point, with the rest spread evenly over it."""
    if not is_comparison(goal) or goal.op == "==":
        return None
    gap = polynomial(facts.gap(goal))
    for a, b in dict.fromkeys(atom.args[2:] for atom in gap.atoms if atom.op == "integral"):
        groups = gap.grouped(lambda atom, ends=(a, b): atom.op == "integral" and atom.args[2:] == ends)  # type: ignore[misc]
        if ("compared", a, b) in scope.spent or any(len(m) > 1 or k > 1 for m in groups for _, k in m):
            continue
        x, rest = scope.fresh("real"), groups.pop(frozenset(), Poly())
        body = sum((c * polynomial(at(atom, x)) for m, c in groups.items() for atom, _ in m), Poly()).term
        for floor in _floors(scope, body, x, a, b, rest):
            if fact := _law(scope, "monotone", lam(x, floor), lam(x, body), a, b, effort=effort):
                known = forwards(fact, scope.normal(fact.formula, tidy=False))
                if shown := scope.knowing(known, spent=[("compared", a, b)]).prove(goal, effort):
                    return shown
    return None


def _floors(scope: Scope, body: Term, x: Term, a: Term, b: Term, rest: Poly) -> Iterator[Term]:
    """Constants to compare the integrand with."""
    if b is OO:
        yield ZERO
        return
    even = Ratio(-rest, polynomial(b - a)) if polynomial(b - a).terms else Ratio(Poly())
    yield even.term
    if rest.terms:
        yield ZERO
        yield from (substitute(body, {x: end}) for end in (a, b))
