"""A step as a few known facts, each at its values, from which the rest is arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts, unfold
from pacproof.teaching.explanation import laws
from pacproof.teaching.explanation.applying import LONGEST
from pacproof.teaching.explanation.both_sides import Move
from pacproof.teaching.explanation.combining import combined, could_combine, joining, unknowns
from pacproof.teaching.explanation.ideas import closing, compares_numbers
from pacproof.teaching.explanation.instances import instances
from pacproof.teaching.explanation.notation import fingerprint, written_size
from pacproof.teaching.explanation.relevance import (
    is_bound,
)
from pacproof.teaching.explanation.sentences import Explanation, Sentence
from pacproof.teaching.explanation.situation import Situation, bears_on, gives
from pacproof.teaching.explanation.textbook import textbook_facts

_MOST_RETRIES, _MOST_INSTANCES, _MOST_LINES = 3, 6, 4


@dataclass(frozen=True, eq=False)
class _Offer:
    """A fact that a step may use, once what is `owed` has been proved."""

    sentence: Sentence
    fact: Term
    owed: tuple[Term, ...]
    is_named: bool  # by the author, as a reason for the step


def combination(at: Situation, level: Term, ladder: list[Move]) -> Explanation | None:
    local = [part for move in ladder if move.wherever is not None for part in conjuncts(move.wherever)]
    known = [*(one for one in at.known if unfold(one).op != "forall"), *local]
    offers = list(_offers(at, level, _connected(known, [level, *local], at.drawn_on), ladder))
    named = (offer.fact for offer in offers if offer.is_named)
    premises = _connected(known, [level, *local, *named], at.drawn_on)
    if (found := _chosen(at, level, ladder, premises, offers)) is None or at.proof(ladder, []) is None:
        return None
    used, chosen = found
    said = [offer.sentence for offer in chosen]
    bounds = [one for one in used if is_bound(one) or not unknowns(one)]
    weighty = [one for one in used if one not in (*bounds, *local)]
    lines = [Sentence((f"By {at.known[one]}",), _consequence(one)) for one in weighty] + said
    left: list[str | Term] = []
    if len(lines) > _MOST_LINES:
        sources = (at.known[one] if at.known[one].startswith("step") else one for one in weighty)
        lines, left = said, list(dict.fromkeys(sources))
    conditions = (
        *bounds,
        *(at.notation(c) for offer in chosen for c in offer.owed if c.size < LONGEST),
    )
    shown = [one.gives for one in lines if one.gives is not None]
    if len(lines) == 1 and gives(lines[0], level):
        return Explanation(tuple(lines), conditions)
    if how := joining([*shown, *(one for one in used if one in local and not is_bound(one))], level):
        last = Sentence((how,), level if ladder else None)
    elif not compares_numbers(level) and not left and (lines or ladder):
        last = Sentence(("It follows that",), level)
    else:
        last = closing([*left, *(x for x in bounds if x not in local)], level, bool(lines), bool(ladder))
    return Explanation((*lines, last), conditions)


def _chosen(
    at: Situation, level: Term, ladder: list[Move], premises: list[Term], offers: list[_Offer]
) -> tuple[list[Term], list[_Offer]] | None:
    """The fewest that give the level. What the author names may stand with its conditions only stated."""
    stated = None
    for _ in range(_MOST_RETRIES):
        by_fact = {offer.fact: offer for offer in reversed(offers) if offer.fact not in premises}
        # What is least likely to be the author's reason is dropped first.
        ranked = sorted(by_fact.values(), key=lambda offer: (offer.is_named, -len(offer.owed)))
        plain = sorted(premises, key=written_size, reverse=True)
        facts = [x.fact for x in ranked if not x.is_named] + plain + [x.fact for x in ranked if x.is_named]
        if not could_combine(level, facts) or (used := combined(level, facts, at.seconds)) is None:
            break
        chosen = [offer for offer in offers if offer.fact in used and by_fact.get(offer.fact) is offer]
        if at.step.hints.references and not any(offer.is_named for offer in chosen):
            break
        found = [one for one in premises if one in used], chosen
        if not (doubtful := [x for x in chosen if at.proof(ladder, list(x.owed), is_trial=True) is None]):
            return found
        if all(offer.is_named for offer in doubtful):
            stated = stated or found
        offers = [offer for offer in offers if offer not in doubtful]
    return stated


def _offers(at: Situation, level: Term, premises: list[Term], ladder: list[Move]) -> Iterator[_Offer]:
    """The author's own reasons first. Their unknowns may call for further facts."""
    written = unknowns(level, *(x.wherever for x in ladder if x.is_event and x.wherever is not None))
    in_sight = at.goal.free | at.fixed | level.free.union(*(one.free for one in premises))
    others = [one for one, formula in at.generals if unfold(formula) in at.drawn_on]
    known = set(map(fingerprint, (*at.known, *premises)))
    for general in dict.fromkeys((*at.named, *others)):
        pool, is_named = list(map(unfold, written)), general in at.named
        certified = [x for one, x in at.applied if one is general and x.fact.free <= in_sight]
        certified = [x for x in certified if unfold(x.fact).op not in ("forall", "implies")]
        matched = instances(general, level, at.namesakes if is_named else {}, pool or [unfold(level)])
        about = set(map(fingerprint, pool))
        apt = (
            one
            for one in certified or dict.fromkeys(matched)
            if about.intersection(map(fingerprint, unknowns(one.fact)))
            or (is_named and bears_on(unfold(one.fact), unfold(level)))
        )
        for instance in islice(apt, _MOST_INSTANCES):
            fact = at.notation(instance.fact)
            owed = tuple(c for c in instance.conditions if not certified and fingerprint(c) not in known)
            yield _Offer(at.applying(general, instance), fact, owed, is_named)
            written += unknowns(fact) if is_named else []
    for sentence, conditions in textbook_facts([*written, *unknowns(*premises)], premises):
        assert sentence.gives is not None
        fact = at.notation(sentence.gives)
        owed = tuple(c for c in conditions if fingerprint(c) not in known)
        yield _Offer(replace(sentence, gives=fact), fact, owed, False)


def _connected(known: list[Term], goals: list[Term], used: set[Term]) -> list[Term]:
    """Bounds, and what the certificate used or shares an unknown with the goals or with such a formula."""
    about = set(map(fingerprint, unknowns(*goals)))
    own = {one: set(map(fingerprint, unknowns(one))) for one in known if not laws.is_bookkeeping(one)}
    about = about.union(*(parts for parts in own.values() if parts & about))
    return [
        one
        for one, parts in own.items()
        if not parts or parts & about or unfold(one) in used or one.op == "subset"
    ]


def _consequence(formula: Term) -> Term:
    return (
        _consequence(formula.args[1])
        if formula.op == "implies" and all(map(is_bound, conjuncts(formula.args[0])))
        else formula
    )
