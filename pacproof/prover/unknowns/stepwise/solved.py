"""Bounds at every index, from a recurrence that can be solved or that keeps what is given of its start."""

from collections.abc import Iterator
from contextlib import suppress

from pacproof.logic.relations import ORDERS
from pacproof.logic.term import OO, ZERO, Term, absolute, add, apply, total, within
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
                for pair in _solved(span, expansion(span, gap(part))) if part.op in (*ORDERS, "==") else ():
                    yield apply("==" if part.op == "==" else "<=", *pair), span.lo, span.hi


def _solved(span: Range, step: Combination) -> Iterator[tuple[Term, Term]]:
    """Two terms that are equal at the start. If the step is not negative, the first may stay the smaller."""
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
        return
    if all(normal(add(*map(waiting.__getitem__, chain))).number == 0 for chain in chains):
        # The step is the increase of this level.
        tails = [(chain[j], chain[j + 1 :]) for chain in chains for j in range(len(chain) - 1)]
        level = add(*(normal(add(*map(waiting.__getitem__, later))).term * x for x, later in tails))
        added = [total(combined(rest), k, lo, k - 1)] if rest else []
        if loose:  # a monotone term's sum is bounded by its last value
            added.append((k - lo) * substitute(combined(loose), {k: k - 1}))
        yield substitute(level, {k: lo}), add(level, *added)
    elif [len(chain) for chain in chains] == [2]:
        value, later = chains[0]
        yield from _geometric(span, value, waiting[value], waiting[later], combined([*rest, *loose]))


def _geometric(span: Range, value: Term, a: Term, b: Term, drift: Term) -> Iterator[tuple[Term, Term]]:
    """For the step a*value + b*(its next value) + drift. The rate is the one that needs no division."""
    k, lo, normal = span.index, span.lo, span.context.normal
    is_forward = bool(a.free or not b.free)
    scale, other = (b, a) if is_forward else (a, b)
    power = normal(-other / scale).term ** normal(k - lo).term
    now = value if drift.mentions(k) or drift is ZERO else value + drift / (a + b)
    alone, scaled = (now, substitute(now, {k: lo})) if is_forward else (substitute(now, {k: lo}), now)
    bounds = [power * scaled]
    if drift.mentions(k):  # each drift counts with at most the whole power, or at most once
        whole = total(span.inner.normal(-drift / scale).term, k, lo, k - 1)
        bounds = [power * (scaled + whole), power * scaled + whole]
    yield from ((bound, alone) if span.context.allows(scale > 0) else (alone, bound) for bound in bounds)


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
