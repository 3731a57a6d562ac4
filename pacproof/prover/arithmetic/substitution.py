"""Changes of variable: to have fewer variables, or to bring infinity to 0."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import combinations

from pacproof.logic.signature import ROUNDINGS
from pacproof.logic.term import Term, all_of, eq, floor, ne
from pacproof.logic.traversal import subterms, variables
from pacproof.prover import facts
from pacproof.prover.analysis.anchors import ends
from pacproof.prover.facts import Fact
from pacproof.prover.normal.atoms import is_smooth
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import Poly, TooLarge, factor
from pacproof.prover.numeric.landmarks import meeting_points
from pacproof.prover.search.goals import Goal, Move, transcendental


def changes_of_variable(goal: Goal) -> Iterator[Move]:
    context = goal.context
    y = context.new_variable()
    for quantity in _recurring(goal)[:6]:
        for x in variables(quantity):
            values = meeting_points(quantity, y, x)
            if len(values) == 1 and _removes_a_variable(
                goal, assumption := _naming(goal, quantity, x, values[0])
            ):
                yield Move(1, partial(_renamed, goal, assumption, quantity))
                return
    inverted = [equation.formula.args[1] for equation in context.normal.solved.values()]
    for x in goal.variables:
        atoms = transcendental(goal.poly, x)
        fresh = not any(term.op == "div" and term.args[1] is x for term in inverted)
        if (
            atoms
            and fresh
            and is_smooth(goal.term, x)
            and all(atom.op != "exp" or atom.args[0].op == "div" for atom in atoms)
        ):
            unbounded = [side for side in (1, -1) if not ends(context, x, side)]
            if len(unbounded) == 1 and context.prove(x * unbounded[0] > 0):
                yield Move(2, partial(_renamed, goal, _naming(goal, 1 / x, x, 1 / y), 1 / x))
            elif unbounded and len(goal.variables) == 1:
                yield goal.split(2, x * unbounded[0] <= 1, x * unbounded[0] >= 1)


def by_scaling(goal: Goal) -> Iterator[Move]:
    """A form in three variables is a polynomial in two ratios, and Z3 decides those."""
    context, names = goal.context, goal.variables
    polys = [goal.poly, *(k.poly for k in context.hypotheses.known if k.poly.term.free & goal.term.free)]
    if len(names) == 3 and all(x.sort == "real" for x in names) and all(_is_form(p, names) for p in polys):
        unit = next((x for x in names if context.nonzero(x)), None)
        if unit is None:
            yield goal.split(0, eq(names[0], 0), ne(names[0], 0))
        else:
            yield Move(1, partial(_in_ratios, goal, unit))


def _is_form(poly: Poly, names: list[Term]) -> bool:
    degrees = {sum(k for atom, k in monomial if atom.free) for monomial in poly.terms}
    return len(degrees) == 1 and all(atom in names or not atom.free for atom in poly.atoms)


def _in_ratios(goal: Goal, unit: Term, effort: int) -> Fact | None:
    context = goal.context
    others = [x for x in goal.variables if x is not unit]
    ratios = {context.remember(("ratio", x), context.attempt.new_variable): x for x in others}
    assumption = all_of(*(eq(x, ratio * unit) for ratio, x in ratios.items()))
    shown = context.assuming(assumption).prove(goal.formula, effort)
    values = {ratio: x / unit for ratio, x in ratios.items()}
    return shown and context.use(facts.instantiate(facts.discharge(shown, assumption), values))


def by_residues(goal: Goal) -> Iterator[Move]:
    """n = q*j + r for each remainder r, where the goal rounds a fraction with denominator q."""
    context = goal.context
    for atom in goal.poly.atoms:
        inner = context.normal(atom.args[0]) if atom.op in ROUNDINGS else None
        if (
            inner
            and not inner.bottom.atoms
            and inner.atoms
            and all(x.op == "var" and x.sort == "int" for x in inner.atoms)
        ):
            n = inner.atoms[0]
            q = math.lcm(*(c.denominator for monomial, c in inner.top.items if n in dict(monomial)))
            if 1 < q <= 6:
                yield Move(1, partial(_each_residue, goal, n, q))
                return


def _each_residue(goal: Goal, n: Term, q: int, effort: int) -> Fact | None:
    j, branches = goal.context.new_variable("int"), []
    for case in (eq(n, q * j + r) for r in range(q)):
        if (shown := goal.context.assuming(case).prove(goal.formula, effort)) is None:
            return None
        branches.append(facts.instantiate(facts.discharge(shown, case), {j: floor(n / q)}))
    return facts.hence(goal.formula, *branches, facts.lemma("floor_bounds", n / q))


def _recurring(goal: Goal) -> list[Term]:
    """Arguments in several variables, and quotients of two variables."""
    atoms = [
        part
        for part in subterms(*transcendental(goal.poly), under_binders=False)
        if part.op in ("exp", "ln", "pow")
    ]
    arguments = [atom.args[0] for atom in atoms if len(atom.args[0].free) > 1]
    pairs = list(combinations(goal.variables, 2)) if atoms and len(goal.variables) <= 4 else []
    monomials = [
        a * b for a, b in pairs if any(x.op == "add" and x.mentions(a) and x.mentions(b) for x in arguments)
    ]
    differences = [a - b for a, b in pairs if any(atom.op == "exp" for atom in atoms)]
    return list(dict.fromkeys([*arguments, *(a / b for a, b in pairs), *monomials, *differences]))


def _naming(goal: Goal, quantity: Term, x: Term, value: Term) -> Term:
    """The new variable's sign, and the equation that replaces x."""
    y, signed = goal.context.new_variable(), goal.context.sign(quantity)
    sign = [signed.fact.formula.with_args((y, signed.fact.formula.args[1]))] if signed else []
    return all_of(*sign, eq(x, value))


def _removes_a_variable(goal: Goal, assumption: Term) -> bool:
    try:
        top = goal.context.assuming(assumption).normal(goal.term).top
    except (Stuck, TooLarge):
        return False
    return all(len(part.term.free) < len(goal.variables) for part, _ in factor(top)[1])


def _renamed(goal: Goal, assumption: Term, quantity: Term, effort: int) -> Fact | None:
    context = goal.context
    shown = context.assuming(assumption).prove(goal.formula, effort)
    if shown is None:
        return None
    general = facts.discharge(shown, assumption)
    return context.use(facts.instantiate(general, {context.new_variable(): quantity}), max(effort, 2))
