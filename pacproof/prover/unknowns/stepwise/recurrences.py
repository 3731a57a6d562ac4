"""What induction shows of a sequence that is given step by step: its sign, and that it is monotone."""

from collections.abc import Iterator

from pacproof.logic.term import OO, Term, all_of, apply, within
from pacproof.logic.text import index_range
from pacproof.logic.traversal import substitute
from pacproof.prover import facts
from pacproof.prover.arithmetic.integers import induct
from pacproof.prover.facts import Fact
from pacproof.prover.normal.atoms import leaves
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.unknowns.instances import family, scheme_of, universals


def with_invariants(context: Context) -> Context:
    """The context itself if there is nothing to add."""

    def build() -> Context:
        current = context
        for derive in (_sign, _monotone):
            found = [derive(current, *sequence) for sequence in sequences(context)]
            if new := [fact for fact in found if fact is not None and fact.formula not in current.facts]:
                current = current.knowing(*new)
        return current

    if context.has_invariants:
        return context
    context.has_invariants = True  # the proofs of the invariants do without them
    try:
        extended = context.remember("invariants", build)
        extended.has_invariants = True
    finally:
        context.has_invariants = False
    return extended


def is_of_second_order(context: Context, formula: Term) -> bool:
    """Whether a sequence in the formula is given by its last two values, so that a step needs both."""
    present = {family(u) for u in leaves(formula) if u.op == "app"}
    for general in universals(context):
        scheme = scheme_of(general.formula)
        if len(scheme.indices) == 1 and any([*map(family, scheme.patterns)].count(f) == 3 for f in present):
            return True
    return False


def recurrent(context: Context) -> set[tuple[str, str]]:
    """The families of the sequences that a hypothesis gives step by step."""
    return {family(value) for value, *_ in sequences(context)}


def sequences(context: Context) -> Iterator[tuple[Term, Term, Term, Term]]:
    """A value, its index, and the range in which a hypothesis ties it to the next value."""
    for general in universals(context):
        ranged, scheme = index_range(general.formula), scheme_of(general.formula)
        if ranged is None or len(scheme.indices) != 1 or ranged[0].sort != "int":
            continue
        k = scheme.indices[0]
        values = [u for u in scheme.patterns if u.op == "app"]
        try:
            normal = [context.normal(u).term for u in values]
            linked = [u for u in values if context.normal(substitute(u, {k: k + 1})).term in normal]
        except Stuck:
            continue
        yield from ((u, k, ranged[0], OO if ranged[1] is None else ranged[1]) for u in linked[:1])


def _sign(context: Context, value: Term, k: Term, lo: Term, hi: Term) -> Fact | None:
    j = context.new_variable("int")
    guard = within(j, lo, hi if hi is OO else hi + 1)
    inner = context.assuming(guard)
    for relation in (">", ">="):
        claim = apply(relation, substitute(value, {k: j}), 0)
        if inner.prove(claim):
            return None
        if shown := induct(inner, claim, j, lo, SIDE_EFFORT):
            return facts.generalize(facts.discharge(shown, guard), j)
    return None


def _monotone(context: Context, value: Term, k: Term, lo: Term, hi: Term) -> Fact | None:
    i = context.new_variable("int")
    j = context.remember("second index", lambda: context.attempt.new_variable("int"))
    guard = all_of(lo <= i, i <= j, *([] if hi is OO else [j <= hi + 1]))
    here, next_one, there = (substitute(value, {k: place}) for place in (i, i + 1, j))
    for relation in ("<=", ">="):
        if context.assuming(within(i, lo, hi)).prove(apply(relation, here, next_one)):
            shown = induct(context.assuming(guard), apply(relation, here, there), j, i, SIDE_EFFORT)
            return shown and facts.generalize(facts.generalize(facts.discharge(shown, guard), j), i)
    return None
