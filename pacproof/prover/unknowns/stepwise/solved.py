"""Bounds at every index, from a recurrence that can be solved or that keeps what is given of its start."""

from collections.abc import Iterator
from contextlib import suppress

from pacproof.logic.relations import ORDERS
from pacproof.logic.term import ONE, OO, Term, absolute, add, apply, total, within
from pacproof.logic.text import index_range
from pacproof.logic.traversal import conjuncts, substitute
from pacproof.prover import facts
from pacproof.prover.facts import Fact, gap
from pacproof.prover.normal.atoms import has_unknowns, leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.search.context import Context
from pacproof.prover.unknowns.instances import universals
from pacproof.prover.unknowns.ranges import Combination, Range, combined
from pacproof.prover.unknowns.stepwise.recurrences import sequences
from pacproof.prover.unknowns.stepwise.steps import induct_plainly, seems_inductive
from pacproof.prover.unknowns.termwise.linear import expansion

_EFFORT = 4


def invariants(context: Context) -> Iterator[Fact]:
    j = context.new_variable("int")
    for claim, lo, hi in dict.fromkeys([*_solutions(context), *_kept(context, j)]):
        guard = within(j, lo, hi if hi is OO else hi + 1)
        inner = context.assuming(guard)
        with suppress(Stuck, TooLarge):
            is_new = seems_inductive(inner, claim, j, lo) and not inner.prove(claim)
            if is_new and (shown := induct_plainly(inner, claim, j, lo, _EFFORT)):
                yield facts.generalize(facts.discharge(shown, guard), j)


def _solutions(context: Context) -> Iterator[tuple[Term, Term, Term]]:
    for general in universals(context):
        if (ranged := index_range(general.formula)) is None or ranged[0].sort != "int":
            continue
        span = Range(context, ranged[0], OO if ranged[1] is None else ranged[1])
        for part in conjuncts(substitute(ranged[2], {general.formula.args[1]: span.index})):
            with suppress(Stuck, TooLarge):
                if part.op in (*ORDERS, "==") and (pair := _solved(span, expansion(span, gap(part)))):
                    yield apply("==" if part.op == "==" else "<=", *pair), span.lo, span.hi


def _solved(span: Range, step: Combination) -> tuple[Term, Term] | None:
    """Two terms that are equal at the start. If the step is not negative, the first stays the smaller."""
    k, lo, normal = span.index, span.lo, span.context.normal
    waiting = {piece: c for c, piece in step if piece.mentions(k) and has_unknowns(piece)}
    rest = [(c, piece) for c, piece in step if piece not in waiting]
    following = {piece: span.inner.normal(substitute(piece, {k: k + 1})).term for piece in waiting}
    chains = []
    for piece in (piece for piece in waiting if piece not in following.values()):
        chains.append([piece])
        while following[chains[-1][-1]] in waiting:
            chains[-1].append(following[chains[-1][-1]])
    loose = [(waiting[chain[0]], chain[0]) for chain in chains if len(chain) == 1]
    if not (chains := [chain for chain in chains if len(chain) > 1]):
        return None
    if all(normal(add(*map(waiting.__getitem__, chain))).number == 0 for chain in chains):
        # The step is the increase of this level.
        tails = [(chain[j], chain[j + 1 :]) for chain in chains for j in range(len(chain) - 1)]
        level = add(*(normal(add(*map(waiting.__getitem__, later))).term * x for x, later in tails))
        added = [total(combined(rest), k, lo, k - 1)] if rest else []
        if loose:  # a monotone term's sum is bounded by its last value
            added.append((k - lo) * substitute(combined(loose), {k: k - 1}))
        return substitute(level, {k: lo}), add(level, *added)
    if (
        loose
        or [len(chain) for chain in chains] != [2]
        or any(piece is not ONE and piece.mentions(k) for _, piece in rest)
    ):
        return None
    (value, later), steps = chains[0], normal(k - lo).term
    a, b = waiting[value], waiting[later]
    now = value + combined(rest) / (a + b) if rest else value
    first = substitute(now, {k: lo})
    if a.free or not b.free:
        scale, pair = b, (normal(-a / b).term ** steps * first, now)
    else:
        scale, pair = a, (normal(-b / a).term ** steps * now, first)
    return pair if span.context.allows(scale > 0) else (pair[1], pair[0])


def _kept(context: Context, j: Term) -> Iterator[tuple[Term, Term, Term]]:
    """What is given of a sequence's first value may hold of all its values."""
    found = list(sequences(context))
    for given in (given for given in context.facts if given.op in (*ORDERS, "==")):
        for _, _, lo, hi in found[:1]:
            first = {context.normal(substitute(u, {k: lo})).term: substitute(u, {k: j}) for u, k, *_ in found}
            if first.keys().isdisjoint(leaves(given)):
                continue
            claim = substitute(given, first)
            left, right = claim.args
            sizes = [absolute(left) <= absolute(right)] * (right.op == "num" and right.value != 0)
            yield from (
                (c, lo, hi) for c in ([left <= right, left >= right, *sizes] if claim.op == "==" else [claim])
            )
