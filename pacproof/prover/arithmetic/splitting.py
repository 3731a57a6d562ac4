"""Splitting a goal: into cases that let atoms simplify, or into parts that each have a sign."""

from collections.abc import Iterator
from functools import partial

from pacproof.logic.signature import PIECEWISE
from pacproof.logic.term import OO, ZERO, Term, add, eq, is_whole
from pacproof.logic.traversal import subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact
from pacproof.prover.normal.atoms import has_unknowns, is_root
from pacproof.prover.normal.polynomials import factor, monomial_term
from pacproof.prover.search.combining import opposite
from pacproof.prover.search.context import Context
from pacproof.prover.search.goals import Goal, Move, transcendental
from pacproof.prover.sums.comparing import inside
from pacproof.prover.sums.shapes import shape_of


def _is_open(context: Context, test: Term) -> bool:
    return not context.prove(test, 1) and not context.prove(opposite(test), 1)


def on_piecewise_atoms(goal: Goal) -> Iterator[Move]:
    """Only the innermost undecided atom: the others get their turn in the branches."""
    context = goal.context
    hypotheses = [known.poly.term for known in context.hypotheses.known]
    if any(atom.op == "abs" and transcendental(context.normal(atom.args[0]).top) for atom in goal.poly.atoms):
        # A given distance bounds each variable by the other, once it is known which is the larger.
        for part in subterms(*context.facts, under_binders=False):
            if part.op == "abs" and len(part.free) > 1 and part.free <= goal.term.free:
                x = part.args[0]
                if _is_open(context, x >= 0) and _is_open(context, x <= 0) and not has_unknowns(x):
                    yield goal.split(0, x > 0, x < 0, eq(x, 0))
                    return
    for terms, cost in ((goal.poly.atoms, 0), (hypotheses, 2)):
        for part in subterms(*terms, under_binders=False):
            for cases in _ways(context, part) if part.free else ():
                sums = sum(atom.op == "sum" for atom in goal.poly.atoms)
                # A hypothesis says little until it is known whether a base in it is 0.
                cost = min(cost, 1) if part.op == "pow" else cost
                yield goal.split(
                    cost + (sums if part.op == "sum" else part.op == "binom") + (sums > 1), *cases
                )
                return


def _ways(context: Context, atom: Term) -> Iterator[tuple[Term, ...]]:
    args = atom.args
    tests = []
    if atom.op in PIECEWISE:
        a, b = (args[0], 0) if atom.op == "abs" else args
        if not any(case in context.facts for case in (a >= b, a <= b)):
            yield a >= b, a <= b
    elif (
        atom.op == "pow" and not is_whole(args[1]) and not is_root(atom) and (args[0].free or args[0] is ZERO)
    ):
        for x in (args[0], args[1]):
            if (
                x.free
                and eq(x, 0) not in context.facts
                and not (context.prove(x > 0, 1) or context.prove(x < 0, 1))
            ):
                yield x > 0, eq(x, 0), x < 0
    elif atom.op == "binom":
        tests = [args[1] <= args[0]]
    elif atom.op == "sum" and args[3] is not OO:
        tops = [part.args[0] for part in subterms(args[0]) if part.op == "binom" and part.args[1] is args[1]]
        tests = [args[2] <= args[3] + 1, *(args[3] <= top for top in tops if not top.mentions(args[1]))]
        if not _is_open(context, tests[0]) and (rate := _geometric_rate(context, atom)):
            yield rate < 1, eq(rate, 1), rate > 1
    elif atom.op == "ln" or is_root(atom):
        # The argument stayed in one piece because its factors have no known sign.
        factors = context.normal(args[0]).factors()[1]
        if len(factors) > 1 or any(k != 1 for _, k in factors):
            for part, _ in factors:
                if _is_open(context, part.term >= 0) and _is_open(context, part.term <= 0):
                    yield part.term >= 0, part.term <= 0
    for test in tests:
        if _is_open(context, test) and not context.prove(test.args[0] >= test.args[1], 1):
            yield test, opposite(test)


def _geometric_rate(context: Context, s: Term) -> Term | None:
    """The rate of a geometric sum, if all that keeps it from its closed form is that the rate may be 1."""
    inner, k, term = inside(context, s)
    shape = shape_of(inner, term, k)
    is_open = shape.rest.number == 1 and shape.rate.free and not context.nonzero(shape.rate - 1)
    return shape.rate if is_open and not context.prove(eq(shape.rate, 1)) else None


def by_coefficients(goal: Goal) -> Iterator[Move]:
    """As a polynomial in its exponentials, or in one variable, each term of the goal may have a sign."""
    choices = [[atom for atom in transcendental(goal.poly) if atom.op == "exp"]]
    choices += [[x] for x in goal.variables if not transcendental(goal.poly, x)]
    for chosen in choices if transcendental(goal.poly) and not goal.strict else ():
        groups = goal.poly.grouped(chosen.__contains__)
        terms = [c.term * monomial_term(monomial) for monomial, c in groups.items()]
        if len(terms) > 1 and all(goal.context.allows(term >= 0) for term in terms):
            yield Move(1, partial(_each_part, goal, terms))
            return


def _each_part(goal: Goal, terms: list[Term], effort: int) -> Fact | None:
    shown = goal.context.prove_all([term >= 0 for term in terms], effort)
    return shown and goal.conclude(add(*terms), *facts.parts(shown))


def on_signs(goal: Goal) -> Iterator[Move]:
    """Splits on a factor or a coefficient that changes sign, and on a weak bound that may be attained."""
    context, points = goal.context, goal.points
    pieces = [part for part, _ in factor(goal.poly)[1] if part != goal.poly and -part != goal.poly]
    for atom in reversed(goal.poly.atoms):
        parts = goal.poly.in_powers_of(atom)
        pieces += [part for part, _ in factor(parts[max(parts)])[1]] if atom.free and atom.op != "var" else []
    terms = [piece.term for piece in pieces]
    terms += [a.args[0] - int(a.op == "ln") for a in goal.poly.atoms if a.op in ("exp", "ln") and a.free]
    terms += [a - b for a, b in zip(goal.variables, goal.variables[1:2], strict=False)]
    mixed = [x for x in dict.fromkeys(terms) if (points.signs(x) > 0).any() and (points.signs(x) < 0).any()]
    for x in mixed[:2]:
        yield goal.split(2, x >= 0, x <= 0)
    for known in context.hypotheses.known:
        x, whole = known.poly.term, all(atom.sort == "int" for atom in known.poly.atoms)
        simple = x.free <= goal.term.free and len(known.poly) <= (1 if whole else 2)
        if known.relation == ">=" and simple and _is_open(context, x > 0):
            yield goal.split(3, eq(x, 0), x > 0, cover=(known.fact,))
