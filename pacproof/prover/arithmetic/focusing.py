"""Projecting away the variables that a goal does not mention (Fourier-Motzkin), so its own bounds show."""

from dataclasses import replace

from pacproof.logic.term import Term
from pacproof.logic.traversal import variables
from pacproof.prover.arithmetic.estimates import basics
from pacproof.prover.facts import Fact
from pacproof.prover.search.combining import conclude
from pacproof.prover.search.context import Context
from pacproof.prover.search.goals import Goal
from pacproof.prover.search.hypotheses import Known, digest

_MOST_PAIRS = 12


def focused(goal: Goal) -> Goal:
    context = goal.context
    return replace(
        goal, context=context.remember(("focus", *goal.variables), lambda: _project(context, goal.variables))
    )


def _project(context: Context, wanted: list[Term]) -> Context:
    hypotheses = context.hypotheses
    known = list(hypotheses.known)
    needed = {*wanted, *variables(*(fact.formula for fact in hypotheses.undigested))}
    for x in reversed(variables(*(k.poly.term for k in known))):
        if x not in needed:
            known = _without(context, known, x) or known
    if [k.fact for k in known] == [k.fact for k in hypotheses.known]:
        return context
    projection = Context(context.attempt, [*(k.fact for k in known), *hypotheses.undigested], context)
    projection.newly_constrained = frozenset()  # its hypotheses only restate the old ones
    return projection


def _without(context: Context, known: list[Known], x: Term) -> list[Known] | None:
    """Atoms that depend on x go first, with what is plainly true of them, and x itself last."""
    atoms = [a for a in dict.fromkeys(a for k in known for a in k.poly.atoms) if a.mentions(x)]
    if len(atoms) > 2 or any(a.op not in ("var", "ln") or len(a.free) > 1 for a in atoms):
        return None
    tying = [k for k in known if len(k.poly.term.free) > 1]
    if sum(any(a in k.poly.atoms for k in tying) for a in atoms) > 1:
        return None  # taken one by one, x and ln(x) would lose their link
    remaining: list[Known] | None = known
    for atom in sorted(atoms, key=lambda atom: atom is x):
        plain = [k for fact in basics(context, atom) for k in digest(context, fact) or []]
        remaining = None if remaining is None else _eliminate(context, [*remaining, *plain], atom)
    return remaining


def _eliminate(context: Context, known: list[Known], atom: Term) -> list[Known] | None:
    kept = [k for k in known if atom not in k.poly.atoms]
    bounds: dict[int, list[tuple[Known, Fact]]] = {1: [], -1: []}
    for k in known:
        parts = k.poly.in_powers_of(atom)
        if k not in kept and k.relation != "!=":
            signed = context.sign(parts[1].term) if max(parts) == 1 and k.relation != "==" else None
            if signed is None or not signed.strict:
                return None
            bounds[signed.sign].append((k, signed.fact))
    if len(bounds[1]) * len(bounds[-1]) > _MOST_PAIRS:
        return None
    for lower, a in bounds[1]:
        for upper, b in bounds[-1]:
            skeleton = lower.poly.term * b.gap + upper.poly.term * a.gap
            combined = context.normal(skeleton).term
            formula = combined > 0 if lower.fact.strict or upper.fact.strict else combined >= 0
            fact = conclude(context, formula, skeleton, lower.fact, upper.fact, a, b)
            kept += (fact and digest(context, fact)) or []
    return list({k.fact.formula: k for k in kept}.values())
