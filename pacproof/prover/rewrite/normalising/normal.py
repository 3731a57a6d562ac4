"""Normal forms, from the inside out and under binders, each with its proof."""

from pacproof.logic.build import lam
from pacproof.logic.signature import OPERATORS
from pacproof.logic.term import BINDERS, TRUE, Term, eq
from pacproof.logic.types import parts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import TooLarge, powers
from pacproof.prover.rewrite.atoms import is_foreign, is_polynomial_step, polynomial, same_polynomial
from pacproof.prover.rewrite.equations import chain, follows, inside, part, result, rewritten
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.normalising.certainty import certain, relied_on
from pacproof.prover.rewrite.normalising.definitions import unfolded
from pacproof.prover.rewrite.scope import Scope, for_all, function_of, with_body

_MOST_MONOMIALS = 60


def normal(scope: Scope, term: Term, tidy: bool) -> Fact | None:
    if term.op in ("num", "converges") or (term.op == "var" and not scope.search.unfolds):
        return None
    scope, tidy = scope.home(term), tidy or is_foreign(term)
    hypotheses(scope)
    return scope.remember(("normal", term, tidy), lambda: _normal(scope, term, tidy))


def _normal(scope: Scope, term: Term, tidy: bool) -> Fact | None:
    scope.search.attempt.tick(80)
    for outer in scope.search.theory.outer_steps.get(term.op, ()):
        if step := outer(scope, term):
            return chain(step, normal(scope, step.formula.args[1], tidy))
    first = _in_arguments(scope, term, tidy)
    current = result(term, first)
    if current.op != term.op:
        return chain(first, normal(scope, current, tidy))
    if is_polynomial_step(current):
        return chain(first, expanded(scope, current) if tidy else None)
    for rule in (unfolded, *scope.search.theory.steps.get(current.op, ())):
        if (step := rule(scope, current)) and step.formula.args[1] is not current:
            scope.memory.setdefault(
                ("normal", current, tidy), None
            )  # a result that holds it again stops here
            whole = chain(step, normal(scope, step.formula.args[1], tidy))
            scope.memory["normal", current, tidy] = whole
            return chain(first, whole)
    return first


def expanded(scope: Scope, term: Term) -> Fact | None:
    try:
        poly = polynomial(term)
    except TooLarge:
        return None
    if len(poly) > _MOST_MONOMIALS:
        return None
    step = same_polynomial(term, poly.term)
    repeated = {
        atom**k: hence(eq(atom**k, lower), theory="real", opaque=[arg for arg in atom.args if arg.args])
        for monomial, _ in poly.items
        for atom, k in powers(monomial)
        if k > 1 and (lower := _lower_power(atom, k)) is not None
    }
    once = rewritten(poly.term, repeated) if repeated else None
    return chain(step, once, once and expanded(scope, once.formula.args[1]))


def _lower_power(atom: Term, k: int) -> Term | None:
    if atom.op == "abs":
        return atom.args[0] ** k if k % 2 == 0 else atom.args[0] ** (k - 1) * atom
    return atom if atom.op == "indicator" else None


def _in_arguments(scope: Scope, term: Term, tidy: bool) -> Fact | None:
    if term.op in ("implies", "and") and len(term.args) == 2 and _is_guard(term):
        return _guarded(scope, term, tidy)
    if term.op not in BINDERS:
        # Arithmetic is expanded once, at its top.
        steps = [
            _in_arguments(scope, arg, tidy)
            if is_polynomial_step(term) and is_polynomial_step(arg)
            else normal(scope, arg, tidy)
            for arg in term.args
        ]
        return inside(term, steps)
    ranged = inside(term, (normal(scope, arg, True) for arg in term.args[2:]))
    binder = result(term, ranged)
    if OPERATORS[binder.op].scope in ("set", "distribution") and (narrowed := _narrowed(binder)):
        return chain(ranged, narrowed, _in_arguments(scope, narrowed.formula.args[1], tidy))
    if binder.op == "sum":
        return ranged  # it becomes a sum over a set, or else is the scalar prover's
    inner, x, body = enter(scope, binder)
    step = normal(inner, body, binder.op != "forall")
    return chain(ranged, step and same_values(scope, binder, x, step))


def _narrowed(binder: Term) -> Fact | None:
    is_wider = binder.args[1].sort != parts(binder.args[2].sort)[0]
    return lemma("narrower_variable", binder) if is_wider else None


def _is_guard(term: Term) -> bool:
    return term.op == "implies" or term.args[0].op == "in" or term.args[1].nesting > 0


def _guarded(scope: Scope, term: Term, tidy: bool) -> Fact | None:
    """The second part matters only where the first holds."""
    guard, rest = term.args
    first = normal(scope, guard, tidy)
    about = scope.about if scope.about is not None and guard.mentions(scope.about) else None
    second = normal(scope.assuming(guard, about), rest, tidy)
    other = term.with_args((result(guard, first), result(rest, second)))
    if other is term:
        return None
    known = second and facts.discharge(second, guard)
    return follows(eq(term, other), first, known, hiding=[*term.args, *other.args])


def assumption(scope: Scope, binder: Term, *others: Term) -> tuple[Term, Term, Term]:
    """As `Scope.opened`, with what holds almost surely and bears on its body or on the others'."""
    x, guard, body = scope.opened(binder)
    return x, certain(scope, x, binder, *others) if binder.op in ("E", "integrable") else guard, body


def enter(scope: Scope, binder: Term, *others: Term) -> tuple[Scope, Term, Term]:
    """A scope for a typical value of the binder's variable, that value, and the body there."""
    x, guard, body = assumption(scope, binder, *others)
    return scope.assuming(guard, x), x, body


def same_values(scope: Scope, binder: Term, x: Term, step: Fact) -> Fact | None:
    """From body == other in the scope that `enter` gives, the binder equals the one with that other body."""
    other = with_body(binder, step.formula.args[1], x)
    if other.op != binder.op:
        return None
    if sure := relied_on(scope, binder, x, step):
        condition = function_of(sure.formula.args[0])
        bodies = (lam(x, side) for side in step.formula.args)
        rule = lemma("E_almost_surely", *bodies, condition, binder.args[2])
        each = for_all(step, x, condition(x))
        return part(hence(rule.formula.args[1], rule, sure, each), int(binder.op == "integrable"))
    each = for_all(step, x, scope.opened(binder)[1])
    return hence(eq(binder, other), lemma("same_values", binder, other), each)


def with_equal_body(scope: Scope, binder: Term, body: Term, effort: int) -> Fact | None:
    """The binder equals the one with this body, in the scope's fresh variable, if the bodies agree."""
    inner, x, own = enter(scope, binder, with_body(binder, body, scope.opened(binder)[0]))
    if own is body:
        return hence(eq(binder, binder))
    step = inner.prove(eq(own, body), effort)
    return step and same_values(scope, binder, x, step)


def truth(fact: Fact) -> Fact:
    return follows(eq(fact.formula, TRUE), fact, hiding=[fact.formula])
