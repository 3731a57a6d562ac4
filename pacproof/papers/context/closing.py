"""A claim as it may be used elsewhere: under its hypotheses, and for all their variables."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from pacproof.papers.context.facts import Fact
from pacproof.papers.context.frames import Entry, Frame, Scope, doubted
from pacproof.papers.context.names import CONSTANTS, indices
from pacproof.papers.math.api import head, holds_arguments, letters
from pacproof.papers.math.syntax import (
    FOR_ALL,
    IMPLIES,
    Expr,
    Operation,
    Quantified,
    Sub,
    factors_of,
    implication,
    walk,
)
from pacproof.runtime.limits import MAX_SCOPE

_NEAR = 30  # in entries: the range of an index further back than this is that of another use


def quantified(names: Iterable[str], conditions: Iterable[Expr], body: Expr) -> Expr:
    variables, guards = tuple(sorted(names)), tuple(dict.fromkeys(conditions))
    return Quantified(FOR_ALL, variables, guards, body) if variables else implication(guards, body)


def with_formula(fact: Fact, formula: Expr) -> Fact:
    return replace(fact, formula=formula, letters=letters(formula))


def closed(entry: Entry, shared: set[Frame], *, is_cited: bool = False, everything: bool = False) -> Fact:
    """As a result, for a reader who has only the frames in `shared`.

    A hypothesis that was not understood cannot be checked. The result is then unread, unless the author cites
    it,
    and so vouches for that hypothesis; and even then it holds only of the letters that it was written with.
    With `everything`, it is under all the hypotheses on its letters, ready for values to be put in.
    """
    fact, scope = entry.fact, Scope(entry.views, entry.time)
    if fact.formula is None:
        return fact
    own = [
        (other, found)
        for depth, view in enumerate(scope.views)
        if view.frame not in shared and (view.frame.is_local or everything)
        for other in view.latest(view.frame.entries, MAX_SCOPE)
        if other is not entry and other.fact.role in ("hypothesis", "definition", "unread")
        if (found := scope.standing(other, depth, other.fact.letters))
    ][::-1]
    if everything:
        own = _connected(fact.letters, own)
    conditions = [found.formula for _, found in own if found.formula is not None]
    is_whole = all(other.is_vague or found.formula is not None for other, found in own)
    if not is_whole and not is_cited:
        return doubted(fact)
    outside = Scope(
        [view for view in entry.views if view.frame in shared or not view.frame.is_local], entry.time
    )
    declared = {name for other, _ in own for name in other.names}
    mentioned = fact.letters.union(*map(letters, conditions)) - CONSTANTS.difference(declared)
    variables = {name for name in mentioned if name in declared or not _is_known(name, outside, own)}
    stated = frozenset().union(*map(letters, [*conditions, *_premises(fact.formula)]))
    is_general = not everything and is_whole and variables == mentioned and fact.letters - CONSTANTS <= stated
    if not is_general:
        is_open = is_cited and is_whole and not everything
        variables = _arguments(fact.formula, conditions, declared, outside) if is_open else set()
    formula = quantified(variables, conditions, fact.formula)
    return replace(with_formula(fact, formula), role="result", defines="")


def _arguments(claim: Expr, conditions: list[Expr], declared: set[str], outside: Scope) -> set[str]:
    r"""The letters of `P_{2\epsilon}(A) \le N_\epsilon(A)`, where notation shows what depends on what.

    A constant of the paper's own may depend on any of them unseen, and then there are none.
    """
    heads, shown = set[str](), set[str]()
    for node in walk(claim, *conditions):
        if isinstance(node, Sub):
            shown |= letters(node.index)
        for first, after in pairwise(factors_of(node)):
            if holds_arguments(after) and (name := head(first)):
                heads.add(name)
                shown |= letters(after)
    mentioned = letters(claim).union(*map(letters, conditions)) - CONSTANTS
    if not mentioned <= heads | shown | declared:
        return set()
    unseen = {
        letter for name in heads for entry in outside.definitions(name) for letter in entry.fact.letters
    }

    def is_free(name: str) -> bool:
        said = outside.about(name, "own", "unread")
        return name in declared or all(entry.fact.role == "unread" and entry.is_vague for entry in said)

    return set(filter(is_free, (mentioned & shown) - heads - unseen))


def _premises(formula: Expr) -> list[Expr]:
    match formula:
        case Quantified(sign, _, conditions, body) if sign == FOR_ALL:
            return [*conditions, *_premises(body)]
        case Operation(sign, (premise, body)) if sign == IMPLIES:
            return [premise, *_premises(body)]
    return []


def _connected(free: frozenset[str], said: list[tuple[Entry, Fact]]) -> list[tuple[Entry, Fact]]:
    while (
        more := free.union(*(fact.letters for _, fact in said if fact.formula and fact.letters & free))
    ) != free:
        free = more
    return [(entry, fact) for entry, fact in said if fact.letters & free]


def _is_known(letter: str, outside: Scope, own: list[tuple[Entry, Fact]]) -> bool:
    """The paper's own quantities may depend on a theorem's variables in ways that no formula shows."""
    is_described = any(letter in other.fact.letters and other.is_vague for other, _ in own)
    return is_described or next(outside.about(letter, "own", "unread"), None) is not None


def for_all_indices(formula: Expr, scope: Scope, fixed: set[str], *, is_hypothesis: bool) -> Expr | None:
    """What is said of `x_t`, with nothing that singles t out, holds for every t in t's range."""
    names, conditions = set[str](), list[Expr]()
    for name in indices(formula) - fixed:
        entries = list(scope.about(name, "own", "other", local=not is_hypothesis, count=MAX_SCOPE // 5))
        ranges = [entry for entry in entries if name in entry.names]
        tied = ranges if is_hypothesis else [*entries, *scope.about(name, "unread", local=True)]
        if any(entry.fact.role in ("definition", "unread") for entry in tied):
            continue
        if is_hypothesis and any(scope.about(name, "own", local=True)):
            continue
        near = [entry for entry in ranges if scope.time - entry.time < _NEAR]
        said = near if is_hypothesis else [entry for entry in entries if entry.fact.role == "hypothesis"]
        names.add(name)
        conditions += [entry.fact.formula for entry in reversed(said) if entry.fact.formula is not None]
    return quantified(names, conditions, formula) if names else None
