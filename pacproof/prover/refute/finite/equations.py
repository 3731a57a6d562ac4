"""Equations between cells, solved one at a time and put into the other constraints."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import zip_longest
from random import Random

from pacproof.logic.models import folding as f
from pacproof.logic.roles import stem_of
from pacproof.logic.term import FALSE, ONE, TRUE, ZERO, Term, num
from pacproof.logic.traversal import conjuncts, variables
from pacproof.prover.refute.finite.scores import vanishes
from pacproof.prover.refute.finite.unknowns import Allowance, Conflict

_LARGEST = 600  # a solution with more nodes would swamp what it is put into
_MOST_WORK = 200_000


def eliminated(
    constraints: Iterable[Term], rng: Random, *, with_roots: bool
) -> tuple[list[Term], dict[Term, Term]]:
    """The constraints that are left, and the solved cells. Each is in terms of free cells and later ones."""
    left = dict.fromkeys(part for formula in constraints for part in _parts(formula, rng))
    solved: dict[Term, Term] = {}
    tried: set[Term] = set()
    allowance = Allowance(_MOST_WORK)
    while equations := [c for c in left if c not in tried and (c.op in ("==", "var", "not"))]:
        equation = min(equations, key=lambda c: c.size)
        tried.add(equation)
        allowance.spend(150 + 20 * min(equation.size, _LARGEST))
        if (found := _solution(equation, left, rng, with_roots)) is None:
            continue
        cell, value, condition = found
        solved[cell] = value
        del left[equation]
        done: dict[Term, Term] = {}
        changed = [c for c in left if c.mentions(cell)]
        for constraint in changed:
            del left[constraint]
        for constraint in (condition, *changed):
            left.update(dict.fromkeys(_parts(f.folded(constraint, {cell: value}, done), rng, instances=0)))
        allowance.spend(20 * len(done))
    return list(left), solved


def _parts(formula: Term, rng: Random, instances: int = 3) -> Iterator[Term]:
    """The conjuncts, with a few instances of each equation that is to hold for all numbers."""
    if formula is FALSE:
        raise Conflict
    for part in conjuncts(formula):
        yield part
        core = part
        while core.op in ("forall", "implies"):
            core = core.args[core.op == "implies"]
        for _ in range(
            instances if part.op == "forall" and any(c.op == "==" for c in conjuncts(core)) else 0
        ):
            instance = part
            while instance.op == "forall":
                x = instance.args[1]
                instance = f.folded(
                    instance.args[0], {x: num(Fraction(rng.randint(1, 12), 1 if x.sort == "int" else 4))}
                )
            yield from _parts(instance, rng, 0)


def _solution(
    equation: Term, others: Iterable[Term], rng: Random, with_roots: bool
) -> tuple[Term, Term, Term] | None:
    """A cell, a value for it, and what must hold for that value to solve the equation."""
    if equation.op != "==":
        cell = equation if equation.op == "var" else equation.args[0]
        return (cell, f.truth(cell is equation), TRUE) if cell.op == "var" else None
    if (gap := f.minus(*equation.args)).size > _LARGEST:
        return None
    inequalities = [c for c in others if c.op != "==" and len(c.free) == 1]
    options: list[tuple[float, int, tuple[Term, Term, Term]]] = []
    # Cells with bounds are parameters, such as a rate or a mass, and are better left free.
    for cell in sorted(
        variables(gap), key=lambda x: (any(c.mentions(x) for c in inequalities), -int(stem_of(x.name)))
    ):
        rest, is_exact = _unwrapped(gap, cell, rng)
        coefficients = _polynomial(rest, cell) if cell.sort != "bool" else None
        if coefficients is None or len(coefficients) < 2:
            continue
        top, is_bounded = coefficients[-1], any(c.mentions(cell) for c in inequalities)
        if len(coefficients) == 2:
            value = f.over(f.minus(ZERO, coefficients[0]), top)
        elif with_roots:
            c, middle, _ = coefficients
            root = f.fold("sqrt", f.minus(f.times(middle, middle), f.times(num(4), top, c)))
            value = f.over(f.minus(f.times(num(rng.choice([1, 1, -1])), root), middle), f.times(num(2), top))
            is_exact = False
        else:
            continue
        if (cell.sort == "real" or value.sort == "int") and (top.op == "num" or not vanishes(top)):
            cost = (
                4 * len(coefficients)
                + (top.op != "num")
                + 2 * is_bounded
                + 2 * (not is_exact)
                + 2.5 * rng.random() ** 3
            )
            condition = f.compare("!=", top, ZERO) if is_exact else equation
            options.append((cost, len(options), (cell, value, condition)))
            if cost < 9 or len(options) == 4:
                break
    return min(options)[2] if options else None


def _unwrapped(gap: Term, cell: Term, rng: Random) -> tuple[Term, bool]:
    """With the one function that holds the cell undone, and whether there was none to undo."""
    holders = [part for part in f.summands(gap) if part.mentions(cell)]
    coefficient, factors = f.factors(holders[0]) if len(holders) == 1 else (ONE.value, ())
    inner = [factor for factor in factors if factor.mentions(cell)]
    if len(inner) != 1 or inner[0].op not in ("sqrt", "abs", "exp", "ln", "div"):
        return gap, True
    outside = f.times(num(coefficient), *(factor for factor in factors if factor is not inner[0]))
    target, argument = f.over(f.minus(holders[0], gap), outside), inner[0].args[0]
    if inner[0].op == "div":
        return (
            (f.minus(argument, f.times(target, inner[0].args[1])), False)
            if inner[0].args[1].mentions(cell)
            else (gap, True)
        )
    undone = {
        "sqrt": f.times(target, target),
        "abs": f.times(num(rng.choice([1, 1, -1])), target),
        "exp": f.fold("ln", target),
        "ln": f.fold("exp", target),
    }
    return _unwrapped(f.minus(argument, undone[inner[0].op]), cell, rng)[0], False


def _polynomial(term: Term, cell: Term) -> list[Term] | None:
    """The coefficients of the term in the cell, lowest first, if its degree is at most 2."""
    if not term.mentions(cell) or term is cell:
        return [ZERO, ONE] if term is cell else [term]
    op, args = term.op, term.args
    if op == "pow" and args[1] is num(2):
        op, args = "mul", (args[0], args[0])
    fixed = {"div": args[1:], "if": args[:1], "add": (), "mul": ()}.get(op, (cell,))
    if any(arg.mentions(cell) for arg in fixed):
        return None
    inner = [
        _polynomial(arg, cell) for arg in (args[:1] if op == "div" else args[1:] if op == "if" else args)
    ]
    known = [p for p in inner if p is not None]
    if len(known) < len(inner) or (op == "mul" and sum(len(p) - 1 for p in known) > 2):
        return None
    if op == "mul":
        found = [ONE]
        for p in known:
            found = [
                f.plus(*(f.times(a, p[k - i]) for i, a in enumerate(found) if 0 <= k - i < len(p)))
                for k in range(len(found) + len(p) - 1)
            ]
    else:
        columns = zip_longest(*known, fillvalue=ZERO)
        found = [
            f.over(c[0], args[1]) if op == "div" else f.either(args[0], *c) if op == "if" else f.plus(*c)
            for c in columns
        ]
    while len(found) > 1 and found[-1] is ZERO:
        found.pop()
    return found
