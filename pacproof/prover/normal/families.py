"""Atoms that are secretly related when they meet in one expression: exp(x) and exp(x/2), n! and (n - 1)!."""

from __future__ import annotations

import math
from itertools import permutations
from typing import TYPE_CHECKING

from pacproof.logic.term import OO, Term, eq, total
from pacproof.prover.facts import Fact, congruence, hence, lemma
from pacproof.prover.normal.atoms import MAX_DEGREE, is_root, is_unknown, root_degree
from pacproof.prover.normal.rewrites import MAX_OFFSET, by_lemma

if TYPE_CHECKING:
    from pacproof.prover.search.context import Context


def unifying_step(context: Context, atoms: list[Term]) -> Fact | None:
    """An equation that writes one of the atoms in terms of something nearer to another."""
    compound = [a for a in atoms if a.op in ("exp", "pow", "factorial", "sum") or _is_log_factorial(a)]
    for a, b in permutations(compound, 2):
        if a.op == b.op and (a.free == b.free or (a.op == "sum" and a.args[0] is b.args[0])):
            if (a, b) not in context.unifications:
                context.unifications[a, b] = None
                context.unifications[a, b] = _towards(context, a, b)
            if step := context.unifications[a, b]:
                return step
    return None


def _is_log_factorial(atom: Term) -> bool:
    return atom.op == "ln" and atom.args[0].op == "factorial"


def _towards(context: Context, a: Term, b: Term) -> Fact | None:
    if a.op == "ln":
        inner = _towards(context, a.args[0], b.args[0])
        return inner and congruence(a, [inner])
    if a.op == "exp":
        x, y = context.normal(a.args[0]), context.normal(b.args[0])
        scale = (x * y**-1).number
        if scale is None or scale.numerator == 1:
            return None
        finer = context.normal(a.args[0] / scale.numerator).term
        is_atom = (
            scale.numerator <= 2 * MAX_DEGREE and context.normal.form(a.with_args((finer,))).support == ()
        )
        return by_lemma(context, a, "exp_of_sum", finer, scale.numerator) if is_atom else None
    if is_root(a) and is_root(b):
        degree = math.lcm(root_degree(a), root_degree(b))
        if a.args[0] is not b.args[0] or not root_degree(a) < degree <= MAX_DEGREE:
            return None
        return by_lemma(context, a, "power_of_product", a.args[1], a.args[0], 1, degree)
    if a.op == "sum" and a.args[0] is b.args[0] and (step := _other_range(context, a, b)):
        return step
    if a.args[:-1] != b.args[:-1] or "oo" in (a.args[-1].op, b.args[-1].op):
        return None
    distance = context.normal(a.args[-1] - b.args[-1]).number
    if distance is None or not 0 < distance <= MAX_OFFSET:
        return None
    if a.op == "factorial":
        return by_lemma(context, a, "factorial_step", a.args[0] - 1)
    return context.use(lemma("sum_last", a) if a.op == "sum" else lemma("power_step", *a.args))


def _other_range(context: Context, a: Term, b: Term) -> Fact | None:
    """A sum that starts a little later takes in one more term. One that goes much further is cut."""
    body, i, lo, hi = a.args
    late = context.normal(lo - b.args[2]).number
    if late is not None and 0 < late <= MAX_OFFSET and is_unknown(a):
        wider = total(body, i, lo - 1, hi)
        cut = context.use(lemma("sum_split", wider, lo - 1))
        if cut is None:
            return None
        head, tail = cut.formula.args[0].args[1].args
        same = context.normal.equal(a, tail)
        return same and hence(eq(a, total(body, i, lo - 1, hi) - head), cut, same)
    if not is_unknown(a):
        return None
    if late == 0 and b.args[3] is not OO and (hi is OO or context.normal(hi - b.args[3]).number is None):
        place = b.args[3]
    elif late is None and hi is b.args[3]:
        place = b.args[2] - 1
    else:
        return None
    cut = context.use(lemma("sum_split", a, place))
    return cut and hence(cut.formula.args[0], context.learn(cut))
