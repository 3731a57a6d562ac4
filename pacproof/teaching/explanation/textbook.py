"""What a first course says of lengths, sizes and sums. Each fact holds wherever its terms have values."""

from collections.abc import Iterator, Sequence

from pacproof.logic.build import card, inner, intersection, member, norm, range_
from pacproof.logic.term import OO, Term, eq, negation
from pacproof.logic.traversal import substitute, unfold
from pacproof.teaching.explanation.notation import fingerprint, meaning_of, tidied
from pacproof.teaching.explanation.sentences import Sentence

Fact = tuple[Sentence, tuple[Term, ...]]  # with its conditions


def textbook_facts(unknowns: Sequence[Term], known: Sequence[Term]) -> Iterator[Fact]:
    """About these unknowns, and about the sizes of sets of which one is known to lie inside the other."""
    pool = {fingerprint(term): term for term in unknowns}
    for inclusion in (one for one in known if one.op == "subset"):
        small, large = map(card, inclusion.args)
        if fingerprint(small) in pool or fingerprint(large) in pool:
            pool = {fingerprint(small): small, fingerprint(large): large} | pool
            yield Sentence(("Count the members, since ", inclusion), small <= large), (inclusion,)
    waiting = list(pool.values())
    for term in waiting:
        meaning = meaning_of(term)
        if meaning.op in ("inner", "norm"):
            yield from _lengths(term, meaning, pool)
        elif meaning.op == "card":
            yield from _sizes(term, meaning_of(meaning.args[0]))
            if (members := meaning_of(meaning.args[0])).op == "union":
                waiting += map(card, members.args)
        elif meaning.op in ("sum", "sum_over"):
            yield from _last_term(term, meaning, pool)


def _lengths(term: Term, meaning: Term, pool: dict[int, Term]) -> Iterator[Fact]:
    if meaning.op == "inner" and any(fingerprint(norm(x)) in pool for x in meaning.args):
        for side in (term, -term):
            bound = side <= norm(meaning.args[0]) * norm(meaning.args[1])
            yield Sentence(("By the Cauchy-Schwarz inequality",), bound), ()
    elif meaning.op == "norm" and meaning.args[0].op == "vector_add" and len(meaning.args[0].args) == 2:
        u, v = meaning.args[0].args
        yield Sentence(("By the triangle inequality",), term <= norm(u) + norm(v)), ()
        yield Sentence(("Expand the square",), eq(term**2, norm(u) ** 2 + 2 * inner(u, v) + norm(v) ** 2)), ()


def _sizes(size: Term, members: Term) -> Iterator[Fact]:
    if members.op == "image":
        fewer = size <= card(members.args[2])
        yield Sentence(("A function takes no more values than it has arguments",), fewer), ()
    elif members.op == "union" and len(members.args) == 2:
        a, b = members.args
        if b.op == "elements" and len(b.args) == 1:
            is_new = negation(member(b.args[0], a))
            yield Sentence(("There is one more member, since ", is_new), eq(size, card(a) + 1)), (is_new,)
        yield Sentence(("A union is no larger than its parts together",), size <= card(a) + card(b)), ()
        both = eq(size + card(intersection(a, b)), card(a) + card(b))
        yield Sentence(("By inclusion and exclusion",), both), ()


def _last_term(term: Term, meaning: Term, pool: dict[int, Term]) -> Iterator[Fact]:
    body, index, *rest = meaning.args
    ends = rest if meaning.op == "sum" else rest[0].args if rest[0].op == "range" else ()
    if not ends or ends[1] is OO:
        return
    if fingerprint(ends[0] - 1) == fingerprint(ends[1]):
        yield Sentence(("A sum with no terms is 0",), eq(term, 0)), ()
    shorter = (ends[0], ends[1] - 1)
    fewer = meaning.with_args((body, index, *(shorter if meaning.op == "sum" else [range_(*shorter)])))
    if (known := pool.get(fingerprint(unfold(fewer)))) is not None:
        split = eq(term, known + tidied(substitute(body, {index: ends[1]})))
        yield Sentence(("Take the last term off the sum",), split), (ends[0] <= ends[1],)
