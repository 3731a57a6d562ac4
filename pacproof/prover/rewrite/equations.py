"""Chains of proved equations. A step of None changes nothing."""

from collections.abc import Iterable, Mapping

from pacproof.logic.build import lam
from pacproof.logic.term import BINDERS, Term, eq, var
from pacproof.logic.traversal import conjuncts
from pacproof.logic.types import function
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence


def result(term: Term, step: Fact | None) -> Term:
    return term if step is None else step.formula.args[1]


def follows(goal: Term, *premises: Fact | None, hiding: Iterable[Term] = ()) -> Fact:
    """By linear arithmetic, in which the hidden terms are plain unknowns."""
    return hence(goal, *filter(None, premises), opaque=[term for term in dict.fromkeys(hiding) if term.args])


def chain(*steps: Fact | None) -> Fact | None:
    """The first left side equals the last right side."""
    real = list(filter(None, steps))
    if len(real) < 2:
        return real[0] if real else None
    first, last = real[0].formula.args[0], real[-1].formula.args[1]
    sides = [side for step in real for side in step.formula.args]
    return None if first is last else follows(eq(first, last), *real, hiding=sides)


def turned(step: Fact) -> Fact:
    return follows(eq(*step.formula.args[::-1]), step, hiding=step.formula.args)


def forwards(fact: Fact, step: Fact | None) -> Fact:
    """From p and p == q, q."""
    return fact if step is None else follows(step.formula.args[1], fact, step, hiding=step.formula.args)


def backwards(step: Fact | None, fact: Fact) -> Fact:
    """From p == q and q, p."""
    return fact if step is None else follows(step.formula.args[0], fact, step, hiding=step.formula.args)


def inside(term: Term, steps: Iterable[Fact | None]) -> Fact | None:
    """The term with its arguments rewritten."""
    real = list(filter(None, steps))
    step = facts.congruence(term, real) if real else None
    return None if step is None or step.formula.args[1] is term else step


def leibniz(term: Term, x: Term, a: Term, b: Term) -> Fact:
    """a == b implies that the term is the same with either for x."""
    f, p, q = var("f", function(x.sort, term.sort)), var("p", x.sort), var("q", x.sort)
    general = facts.discharge(facts.congruence(f(p), [facts.assume(eq(p, q))]), eq(p, q))
    return facts.instance(general, {f: lam(x, term), p: a, q: b})


def rewritten(term: Term, steps: Mapping[Term, Fact]) -> Fact | None:
    """The term with these subterms replaced, outside binders."""
    if term in steps or term.op in BINDERS:
        return steps.get(term)
    return inside(term, [rewritten(arg, steps) for arg in term.args])


def part(fact: Fact, position: int) -> Fact:
    whole = conjuncts(fact.formula)
    return hence(whole[position], fact)
