"""Bounds on a body, from what is known about its atoms."""

from collections.abc import Iterator
from itertools import islice, product

from pacproof.logic.build import card
from pacproof.logic.term import ONE, Term, absolute, add, all_of, eq, exp
from pacproof.logic.traversal import subterms
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.rewrite.atoms import foreign_in, polynomial, replaced
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import follows
from pacproof.prover.rewrite.knowledge import gather
from pacproof.prover.rewrite.normal import enter
from pacproof.prover.rewrite.scope import FULL, Scope


def bounds_on(scope: Scope, atom: Term, goal: Term | None = None) -> Iterator[Term]:
    """What the facts about the atom compare it with. These are guesses, with no direction."""
    for fact in gather(scope, eq(atom, 0), FULL, goal):
        if is_comparison(fact.formula) and atom in foreign_in(fact.formula):
            gap = polynomial(fact.formula.args[0] - fact.formula.args[1])
            for part in (atom, absolute(atom)):
                line = gap.in_powers_of(part)
                if max(line, default=0) == 1 and not line[1].atoms:
                    value = Ratio(-line.get(0, Poly()), line[1]).term
                    if atom not in subterms(value):
                        yield from (value,) if part is atom else (value, -value)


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
    for arg, part in zip(args[1:], parts[1:], strict=True):
        opaque = [t for t in (so_far, arg, shown.formula.args[1], part.formula.args[1]) if t.args]
        goal = absolute(so_far * arg) <= shown.formula.args[1] * part.formula.args[1]
        shown, so_far = hence(goal, shown, part, theory="real", opaque=_outermost(opaque)), so_far * arg
    if so_far is term:
        return shown
    same = hence(eq(term, so_far), theory="real", opaque=hidden)
    return follows(absolute(term) <= shown.formula.args[1], shown, same, hiding=[term, so_far])


def _outermost(terms: list[Term]) -> list[Term]:
    """An absolute value must stay visible, as it relates a term to its own bound."""
    return [term for term in terms if term.op != "abs"]


def _guesses(scope: Scope, term: Term, x: Term) -> Iterator[Term]:
    if term.op in ("E", "sum_over", "prod_over", "sup") and not (term.op != "E" and term.args[2].mentions(x)):
        inner, y, body = enter(scope, term)
        first = magnitude(inner, body, x)
        second = first and (magnitude(inner, first.formula.args[1], y))
        if second is not None:
            each, count = second.formula.args[1], card(term.args[2]) if term.op.endswith("over") else ONE
            yield each * count if term.op == "sum_over" else each**count if term.op == "prod_over" else each
    atoms = [atom for atom in foreign_in(term) if atom.mentions(x)]
    options = [[b for b in dict.fromkeys(bounds_on(scope, a)) if not b.mentions(x)][:3] for a in atoms]
    corners = [replaced(term, dict(zip(atoms, v, strict=True))) for v in islice(product(*options), 4)]
    if corners and not any(corner.mentions(x) for corner in corners):
        yield add(*map(absolute, corners))
