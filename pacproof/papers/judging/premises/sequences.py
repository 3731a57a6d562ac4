"""Subscripts that only ever count: what carries them is a sequence, and no function of a real number.

That lets a recurrence be unfolded, and a model give each round a value of its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pacproof.logic.latex import Spelling
from pacproof.logic.term import Term, all_of, forall, implies, is_whole, placeholder, var
from pacproof.logic.traversal import arguments, at, conjuncts, opened, substitute, subterms, variables
from pacproof.logic.types import NUMBERS, IllTyped, Sort, function, parts
from pacproof.papers.math.api import Reading

Place = tuple[Term, int]  # a function, and the position of a subscript among its arguments


def may_be_whole(special: Reading) -> set[Term]:
    return {fact.args[0] for fact in special.background if fact.op == "integer"}


def as_sequences(reading: Reading, deciding: int, whole: set[Term], *, is_special: bool) -> Reading:
    """The claim and the first so many assumptions decide, so that further ones change nothing before them.

    A fact about every real subscript is kept for the whole ones. Of the free subscripts that may be `whole`,
    the rounds of a sequence are. In a special reading all are, and a recurrence starts at 0.
    """
    stated = [formula for formula in reading.assumptions[:deciding] if formula is not None]
    whole = whole if is_special else whole & _rounds(reading, stated)
    places = _counting(reading.claim, stated, whole, reading.style.spellings)
    renamed = {f: _retyped(f, places) for f, _ in places}
    renamed |= {x: var(x.name, "int") for x in whole if x.op == "var"}
    recurrent = {f for formula in stated if is_special for f in _recurrent(formula) if f in renamed}

    def restated(formula: Term) -> Term:
        return substitute(_counted(formula, places, recurrent), renamed)

    if not places:
        return reading
    rounds = [
        substitute(bound, renamed)
        for (f, k), arg in arguments(reading.claim)
        if f in recurrent and (f, k) in places and arg.free and arg.free <= reading.claim.free
        for bound in (*(x >= 1 for x in variables(arg) if x.sort in NUMBERS), arg >= 0)
    ]
    try:
        return replace(
            reading,
            claim=substitute(reading.claim, renamed),
            assumptions=tuple(None if fact is None else restated(fact) for fact in reading.assumptions),
            background=tuple(dict.fromkeys([*map(restated, reading.background), *rounds])),
        )
    except IllTyped:
        return reading


def _rounds(reading: Reading, stated: Sequence[Term]) -> set[Term]:
    """The claim's subscripts at places that elsewhere hold a t + 1, or that run through the integers."""
    formulas = (reading.claim, *stated, *reading.background)
    stepping = {
        place
        for formula in formulas
        for place, arg in arguments(formula)
        if _is_subscript(place, reading.style.spellings) and arg.op != "num"
        if arg.sort == "int" or (arg.op == "add" and _shift(arg, arg.args[0]))
    }
    return {x for place, arg in arguments(reading.claim) if place in stepping for x in variables(arg)}


def _is_subscript(place: Place, spellings: Mapping[str, Spelling]) -> bool:
    (f, k), spelling = place, spellings.get(place[0].name, ())
    before = (
        "".join(part for part in spelling[: spelling.index(k)] if isinstance(part, str))
        if k in spelling
        else ""
    )
    return before.count("{") > before.count("}") and _domains(f)[k] == "real"


def _domains(f: Term) -> list[Sort]:
    sort, found = f.sort, list[Sort]()
    while not isinstance(sort, str) and sort.kind == "function":
        domain, sort = parts(sort)
        found.append(domain)
    return found


def _opened(formula: Term, general: list[Term]) -> Iterator[Term]:
    """The parts of a fact, with a new variable in `general` for each "for all" of a real number."""
    if formula.op == "forall":
        x = placeholder(f"general{len(general)}", formula.args[1].sort)
        general.append(x)
        yield from _opened(at(formula, x), general)
    elif formula.op in ("and", "implies"):
        yield from formula.args[: formula.op == "implies"]
        for part in formula.args[formula.op == "implies" :]:
            yield from _opened(part, general)
    else:
        yield formula


def _counting(
    claim: Term, stated: Sequence[Term], whole: set[Term], spellings: Mapping[str, Spelling]
) -> set[Place]:
    """Places that share a "for all" stand or fall together, and one of them has to be seen counting."""
    general = list[Term]()
    formulas = [claim, *(part for formula in stated for part in _opened(formula, general))]
    uses = [(place, arg) for f in formulas for place, arg in arguments(f) if _is_subscript(place, spellings)]
    bare = {arg for p in subterms(*formulas) for arg in p.args[p.op == "app" :] if arg.op == "var"}
    groups = {place: {place} for place, _ in uses}
    for x in general:
        joined = set[Place]().union(*(groups[place] for place, arg in uses if arg.mentions(x)))
        groups |= dict.fromkeys(joined if x.sort == "real" else (), joined)

    def is_count(term: Term) -> bool:
        if term.op in ("add", "neg", "mul"):
            return all(map(is_count, term.args))
        return term.sort == "int" or term in whole or term in general

    spoilt = {place for place, arg in uses if not is_count(arg) or place[0] in bare}
    seen = {place for place, arg in uses if not any(arg.mentions(x) for x in general if x.sort == "real")}
    return {place for place, group in groups.items() if group & seen and not group & spoilt}


def _retyped(f: Term, places: set[Place]) -> Term:
    sort, domains = f.sort, list[Sort]()
    for k in range(len(_domains(f))):
        domain, sort = parts(sort)
        domains.append("int" if (f, k) in places else domain)
    return var(f.name, function(*domains, sort))


def _shift(index: Term, x: Term) -> int | None:
    if index.op == "add" and len(index.args) == 2 and index.args[0] is x and is_whole(index.args[1]):
        return int(index.args[1].value)
    return 0 if index is x else None


def _recurrent(formula: Term) -> Iterator[Term]:
    """The functions that a general equation speaks of at two subscripts."""
    general = list[Term]()
    for equation in [part for part in _opened(formula, general) if part.op == "=="]:
        for x in general:
            shifts = {(place, _shift(arg, x)) for place, arg in arguments(equation) if arg.mentions(x)}
            yield from (place[0] for place, k in shifts if any(p == place and j != k for p, j in shifts))


def _counted(formula: Term, places: set[Place], recurrent: set[Term]) -> Term:
    if formula.op in ("and", "implies"):
        kept = formula.args[: formula.op == "implies"]
        return formula.with_args(
            (*kept, *(_counted(p, places, recurrent) for p in formula.args[len(kept) :]))
        )
    if formula.op != "forall":
        return formula
    body, x = opened(formula)
    body = _counted(body, places, recurrent)
    uses = [(place, arg) for place, arg in arguments(body) if place in places and arg.mentions(x)]
    shifts = {k for place, arg in uses if place[0] in recurrent and (k := _shift(arg, x)) is not None}
    guards = [part for p in subterms(body) if p.op == "implies" for part in conjuncts(p.args[0])]
    if len(shifts) > 1 and not any(guard.mentions(x) and guard.op != "integer" for guard in guards):
        body = implies(all_of(x >= -min(shifts)), body)
    i = var(x.name, "int") if uses else x
    return forall(i, substitute(body, {x: i}))
