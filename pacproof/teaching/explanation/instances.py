"""The values at which something that holds in general says what a step needs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.laws.table import instantiated
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import TRUE, Term, all_of, implies, integer, pattern_var
from pacproof.logic.traversal import conjuncts, opened, substitute, subterms, unfold
from pacproof.logic.types import IllTyped
from pacproof.prover.rewrite.matching import Binding, Matcher
from pacproof.results import Values
from pacproof.teaching.explanation import combining
from pacproof.teaching.explanation.sentences import Mention, Words

_MOST_MATCHES = 3


@dataclass(frozen=True)
class General:
    """A result, step or hypothesis, which holds for all values of its "for all"s and its `free` variables."""

    words: Words
    formula: Term
    free: Sequence[Term] = ()
    chosen: Values = ()  # by the author
    cited: tuple[Mention, Term] | None = None  # a result's name and claim


@dataclass(frozen=True)
class Instance:
    values: Values
    fact: Term
    conditions: tuple[Term, ...]


def instances(
    general: General, goal: Term, namesakes: Mapping[str, Term] | None = None, pool: Sequence[Term] = ()
) -> Iterator[Instance]:
    """Those whose conclusion has the goal's shape.

    With `namesakes`, it is enough that a part of the conclusion is in the goal. A variable that is still
    open then takes the value of its name. With a `pool`, the conclusion's unknowns are matched to those.
    """
    for unknowns, conditions, conclusion in _clauses(general.formula, list(general.free), []):
        # A result's variables may have the goal's names, and its types may be any.
        hidden = {x: pattern_var(x.name, x.sort) for x in unknowns}
        matcher = Matcher(list(hidden.values()), generic=bool(general.free))
        pattern, clause = substitute(unfold(conclusion), hidden), implies(all_of(*conditions), conclusion)
        chosen = {x.name: value for x, value in general.chosen}
        start = {hidden[x]: chosen[x.name] for x in unknowns if x.name in chosen}
        if pool:
            keys = sorted(combining.unknowns(pattern), key=lambda key: -key.size)
            found = _among(matcher, keys, pool, start)
        elif namesakes is None:
            found = matcher.match(pattern, goal, start)
        else:
            found = _in_part(matcher, pattern, goal, start)
        for binding in islice(found, _MOST_MATCHES * (2 if pool else 1)):
            values = {x: binding.get(hidden[x], (namesakes or {}).get(x.name)) for x in unknowns}
            known = {x: value for x, value in values.items() if value is not None}
            if any(clause.mentions(x) and x not in known for x in unknowns):
                continue
            whole = [integer(value) for x, value in known.items() if (x.sort, value.sort) == ("int", "real")]
            with suppress(Rejected, IllTyped):
                needs, fact = (instantiated if general.free else substitute)(clause, known).args
                needed = (part for part in (*whole, *conjuncts(needs)) if part is not TRUE)
                yield Instance(tuple(known.items()), fact, tuple(needed))


def _among(
    matcher: Matcher, keys: Sequence[Term], pool: Sequence[Term], binding: Binding
) -> Iterator[Binding]:
    """Each way to match the keys. One that fits nothing is passed over."""
    if not (keys := [key for key in keys if matcher.open_in(key, binding)]):
        yield binding
        return
    alike = (part for part in pool if part.op == keys[0].op)
    found = [one for part in alike for one in islice(matcher.match(keys[0], part, binding), 1)]
    for wider in found or [binding]:
        yield from _among(matcher, keys[1:], pool, wider)


def _in_part(matcher: Matcher, pattern: Term, goal: Term, start: Binding) -> Iterator[Binding]:
    """Each side is matched to the largest part of the goal that it fits."""
    parts = sorted(subterms(goal, under_binders=False), key=lambda part: -part.size)
    sides = pattern.args if pattern.op in RELATIONS else (pattern,)

    def matches(side: Term, binding: Binding) -> Iterator[Binding]:
        for part in parts if side.args and matcher.open_in(side, binding) else ():
            if part.op == side.op:
                yield from islice(matcher.match(side, part, binding), 1)

    for first, second in (sides, sides[::-1]) if len(sides) == 2 else [(pattern, pattern)]:
        for binding in islice(matches(first, start), 1):
            yield next(matches(second, binding), binding)
    yield start


def _clauses(
    formula: Term, unknowns: list[Term], conditions: list[Term]
) -> Iterator[tuple[list[Term], list[Term], Term]]:
    if formula.op == "forall":
        body, x = opened(formula, [*unknowns, *conditions])
        yield from _clauses(body, [*unknowns, x], conditions)
    elif formula.op == "implies":
        yield from _clauses(formula.args[1], unknowns, [*conditions, formula.args[0]])
    elif formula.op == "named" and formula.args[-1].op == "forall":
        yield from _clauses(formula.args[-1], unknowns, conditions)
    elif formula.op == "and":
        for part in formula.args:
            yield from _clauses(part, unknowns, conditions)
    elif unknowns:
        yield unknowns, conditions, formula


def chosen_for(formula: Term, values: Sequence[Term | None]) -> Values:
    """The author's values for the outermost "for all"s, by the letters that `instances` gives them."""
    unknowns = next(_clauses(formula, [], []), (list[Term](),))[0]
    return tuple((x, unfold(value)) for x, value in zip(unknowns, values, strict=False) if value is not None)
