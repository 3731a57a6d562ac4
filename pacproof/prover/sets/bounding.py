"""Bounds on a body, from what is known about its atoms."""

from collections.abc import Iterator
from itertools import islice, product

from pacproof.logic.build import bounded, card, finite, lam, nonempty
from pacproof.logic.term import ONE, ZERO, Term, absolute, add, all_of, eq, exp
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.rewrite.atoms import foreign_in, is_polynomial_step, polynomial, replaced
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import follows, forwards, part
from pacproof.prover.rewrite.knowledge import gather, hypotheses
from pacproof.prover.rewrite.matching import Matcher
from pacproof.prover.rewrite.normalising.normal import enter
from pacproof.prover.rewrite.scalars import by_solver
from pacproof.prover.rewrite.scope import EVIDENT, FULL, Scope, for_all, function_of, with_body
from pacproof.prover.rewrite.tactics.logic import eliminate


def bounds_on(scope: Scope, atom: Term, goal: Term | None = None) -> Iterator[Term]:
    """What the facts about the atom compare it with. These are guesses, with no direction."""
    for fact in gather(scope, eq(atom, 0), FULL, goal):
        if is_comparison(fact.formula) and atom in foreign_in(fact.formula):
            gap = polynomial(fact.formula.args[0] - fact.formula.args[1])
            for size in (atom, absolute(atom)):
                line = gap.in_powers_of(size)
                if max(line, default=0) == 1 and not line[1].atoms:
                    value = Ratio(-line.get(0, Poly()), line[1]).term
                    if atom not in subterms(value):
                        yield from (value,) if size is atom else (value, -value)


def bounds_on_body(scope: Scope, binder: Term, goal: Term | None = None) -> list[Term]:
    """The body with its atoms replaced by bounds on them, in the scope's fresh variable.

    General hypotheses are also taken at the terms of the `goal`, as a tangent is at the mean.
    """
    inner, x, body = enter(scope, binder)
    atoms = [atom for atom in foreign_in(body) if atom.mentions(x)][:3]
    options = [
        [*sorted(dict.fromkeys(bounds_on(inner, a, goal)), key=lambda t: t.op == "num")[:3], a] for a in atoms
    ]
    found = (replaced(body, dict(zip(atoms, values, strict=True))) for values in islice(product(*options), 8))
    return [candidate for candidate in dict.fromkeys(found) if candidate is not body]


def magnitude(scope: Scope, term: Term, x: Term) -> Fact | None:
    """abs(term) <= something that does not mention x."""
    return scope.remember(("magnitude", term, x), lambda: _magnitude(scope, term, x))


def _magnitude(scope: Scope, term: Term, x: Term) -> Fact | None:
    size = absolute(term)
    if not term.mentions(x):
        return follows(size <= size, hiding=[size])
    if term.op == "indicator":
        return follows(size <= ONE, hiding=term.args)
    if fact := _as_stated(scope, term, x) or _over_a_binder(scope, term, x):
        return fact
    if term.op == "div" and not term.args[1].mentions(x):
        as_product = scope.prove(eq(term, term.args[0] * (1 / term.args[1])))
        known = as_product and magnitude(scope, as_product.formula.args[1], x)
        return known and follows(size <= known.formula.args[1], known, as_product)
    is_power = term.op == "pow" and term.args[1].op == "num" and term.args[1].value in range(1, 7)
    if term.op in ("add", "neg", "abs", "min", "max", "if", "mul", "exp") or is_power:
        args = term.args[:1] if is_power else term.args[term.op == "if" :]
        parts = [magnitude(scope, arg, x) for arg in args]
        return None if None in parts else _composed(term, args, list(filter(None, parts)))
    for bound in _guesses(scope, term, x):
        if fact := scope.prove(all_of(term <= bound, -bound <= term), FULL + 2 * bool(term.nesting)):
            return follows(size <= bound, fact, hiding=[term, bound])
    return None


def _as_stated(scope: Scope, term: Term, x: Term) -> Fact | None:
    """From general hypotheses that compare the term, or its absolute value, with something constant."""
    found: list[tuple[Fact, Term]] = []
    for rule in hypotheses(scope).rules:
        sides = rule.conclusion.args if is_comparison(rule.conclusion) and not rule.free else ()
        for own, other in (sides, sides[::-1]) if sides else ():
            pattern = own.args[0] if own.op == "abs" else own
            if pattern.op != term.op or is_polynomial_step(term):
                continue
            binding = next(Matcher(rule.unknowns).match(pattern, term, {}), {})
            if len(binding) == len(rule.unknowns) and not (limit := substitute(other, binding)).mentions(x):
                found += [(fact, limit) for fact in [rule.at(scope, binding, EVIDENT)] if fact]
    limits = [absolute(limit) for limit in dict.fromkeys(limit for _, limit in found) if limit is not ZERO]
    goal = absolute(term) <= (add(*limits) if limits else ZERO)
    return by_solver(scope, goal, [fact for fact, _ in found]) if found else None


def _over_a_binder(scope: Scope, term: Term, x: Term) -> Fact | None:
    """A mean, a finite sum or a sup is bounded if its body is."""
    if term.op in ("Pr", "max_over"):
        same = part(
            lemma("Pr_means" if term.op == "Pr" else "max_is_sup", function_of(term), term.args[2]), 0
        )
        known = magnitude(scope, same.formula.args[1], x)
        return known and follows(absolute(term) <= known.formula.args[1], known, same)
    if term.op not in ("E", "sum_over", "sup") or (term.op != "E" and term.args[2].mentions(x)):
        return None
    y, guard, body = scope.opened(term)
    inner, over = scope.assuming(guard, y), term.args[2]
    if (each := magnitude(inner, body, x)) is None:
        return None
    if term.op != "sum_over" and each.formula.args[1].mentions(y):
        size = each.formula.args[1]
        if (further := magnitude(inner, size, y)) is None or further.formula.args[1].mentions(x):
            return None
        each = follows(absolute(body) <= further.formula.args[1], each, further, hiding=[body, size])
    bound, f = each.formula.args[1], function_of(term)
    hidden = [body] if bound is absolute(body) else [body, bound]  # a constant is bounded by its own size

    def always(formula: Term) -> Fact:
        return for_all(follows(formula, each, hiding=hidden), y, guard)

    if term.op == "sup":
        if (inhabited := scope.prove(nonempty(over))) is None:
            return None
        least = hence(
            all_of(bounded(*term.args), term <= bound),
            lemma("sup_least", f, over, bound),
            always(body <= bound),
            inhabited,
        )
        above = follows(
            -bound <= term,
            each,
            facts.assume(guard),
            least,
            lemma("sup_above", f, over, y),
            hiding=hidden,
        )
        below = eliminate(forwards(inhabited, lemma("nonempty_means", over)), y, above)
        return follows(absolute(term) <= bound, least, below, hiding=[bound])
    high, low = lam(y, bound), lam(y, -1 * bound)
    orders = [always(body <= bound), always(-1 * bound <= body)]
    if term.op == "E":
        rules = [lemma("E_constant", value, over) for value in (bound, -1 * bound)]
        rules += [lemma("integrable_dominated", f, high, over), always(absolute(body) <= absolute(bound))]
        rules += [lemma("E_monotone", *pair, over) for pair in ((f, high), (low, f))]
        return follows(absolute(term) <= bound, *rules, *orders, hiding=[bound])
    if (is_finite := scope.prove(finite(over))) is None:
        return None
    rules = [lemma("finite_sum", g, over) for g in (f, high, low)]
    rules += [lemma("sum_over_monotone", *pair, over) for pair in ((f, high), (low, f))]
    rules.append(lemma("sum_over_scaled", -1, high, over))
    return follows(absolute(term) <= with_body(term, bound, y), is_finite, *rules, *orders)


def _composed(term: Term, args: tuple[Term, ...], parts: list[Fact]) -> Fact:
    bounds = [part.formula.args[1] for part in parts]
    hidden = [t for t in args if t.args]
    if term.op == "exp":
        laws = lemma("exp_positive", args[0]), lemma("exp_increasing", args[0], bounds[0])
        return follows(absolute(term) <= exp(bounds[0]), *laws, *parts)
    if term.op == "pow":
        return hence(
            absolute(term) <= bounds[0] ** term.args[1], *parts, theory="real", opaque=hidden + bounds
        )
    if term.op != "mul":
        return follows(absolute(term) <= add(*bounds), *parts, hiding=hidden)
    so_far, shown = args[0], parts[0]
    for arg, known in zip(args[1:], parts[1:], strict=True):
        opaque = [t for t in (so_far, arg, shown.formula.args[1], known.formula.args[1]) if t.args]
        goal = absolute(so_far * arg) <= shown.formula.args[1] * known.formula.args[1]
        shown, so_far = hence(goal, shown, known, theory="real", opaque=_outermost(opaque)), so_far * arg
    if so_far is term:
        return shown
    same = hence(eq(term, so_far), theory="real", opaque=hidden)
    return follows(absolute(term) <= shown.formula.args[1], shown, same, hiding=[term, so_far])


def _outermost(terms: list[Term]) -> list[Term]:
    """An absolute value must stay visible, as it relates a term to its own bound."""
    return [term for term in terms if term.op != "abs"]


def _guesses(scope: Scope, term: Term, x: Term) -> Iterator[Term]:
    if term.op == "prod_over" and not term.args[2].mentions(x):
        inner, y, body = enter(scope, term)
        first = magnitude(inner, body, x)
        second = first and (magnitude(inner, first.formula.args[1], y))
        if second is not None:
            yield second.formula.args[1] ** card(term.args[2])
    atoms = [atom for atom in foreign_in(term) if atom.mentions(x)]
    options = [[b for b in dict.fromkeys(bounds_on(scope, a)) if not b.mentions(x)][:3] for a in atoms]
    corners = [replaced(term, dict(zip(atoms, v, strict=True))) for v in islice(product(*options), 4)]
    if corners and not any(corner.mentions(x) for corner in corners):
        yield add(*map(absolute, corners))
