"""An index that a step leaves free is meant to lie where its family has been described."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pacproof.papers.context.facts import Fact, Step
from pacproof.papers.context.frames import doubted
from pacproof.papers.context.names import indices, introduced, normalised, replaced, subject_of
from pacproof.papers.math.api import filled, head, is_name, letters, members
from pacproof.papers.math.reading.notation import is_calligraphic
from pacproof.papers.math.syntax import (
    DOTS,
    FOR_ALL,
    Bracket,
    Expr,
    Juxtaposed,
    Listing,
    Number,
    Operation,
    Quantified,
    Relation,
    Sub,
    Symbol,
    children,
    items,
    walk,
)


def implied_ranges(step: Step, facts: Sequence[Fact]) -> list[Fact]:
    """After "a_1, ..., a_n > 0", a step about a_i has i in [n].

    If the paper gives i some other range, or the step shifts it, a counterexample may only be out of range.
    """
    free = indices(step.claim)
    uses = [
        (head(node), place, index)
        for node in walk(step.claim)
        if isinstance(node, Sub)
        for place, index in enumerate(items(node.index))
        if letters(index) & free
    ]
    said = [fact for fact in facts if fact.role in ("hypothesis", "definition")] if uses else []
    stated = {fact.formula for fact in said}
    ranged = {name for each in stated if isinstance(each, Relation) for name in introduced(each)}
    found: dict[Expr | str | None, Fact] = {}
    for fact in said:
        for family, place, variable, condition in _described(fact.formula) if fact.formula else ():
            for index in (index for name, at, index in uses if (name, at) == (family, place)):
                wanted = replaced(condition, {variable: index})
                if isinstance(index, Symbol) and index.name not in ranged:
                    if index != variable and _has_one_variable(fact.formula):
                        continue  # the range of another letter is a condition, which the verdict lists
                    own = replace(
                        fact, role="hypothesis", formula=wanted, letters=letters(wanted), defines=index.name
                    )
                    found.setdefault(wanted, own)
                elif wanted not in stated and fact.role == "hypothesis":
                    found.setdefault(family, replace(doubted(fact), letters=letters(index)))
    return list(found.values())


def _has_one_variable(formula: Expr | None) -> bool:
    return formula is not None and [len(n.variables) for n in walk(formula) if isinstance(n, Quantified)] == [
        1
    ]


def _described(formula: Expr) -> Iterator[tuple[str | None, int, Symbol, Expr]]:
    """Each family that the formula is about, the place of an index, and that index with its range."""
    subject = subject_of(formula)
    if isinstance(subject, Listing) and DOTS in subject.items:
        for term, index, condition in members(subject):
            if index and isinstance(condition, Relation) and condition.sides[0] == Number("1"):
                yield from _places(term, index, filled(r"A \in [B]", index, condition.sides[-1]))
    while isinstance(formula, Quantified) and formula.sign == FOR_ALL:
        for condition in map(normalised, formula.conditions):
            variable = subject_of(condition)
            bound = letters(condition).intersection(formula.variables)
            if isinstance(variable, Symbol) and bound == {variable.name} and _is_count(condition):
                yield from _places(formula.body, variable, condition)
        formula = formula.body


def _places(body: Expr, index: Symbol, condition: Expr) -> Iterator[tuple[str | None, int, Symbol, Expr]]:
    for node in walk(body):
        if isinstance(node, Sub) and index in items(node.index):
            yield head(node), items(node.index).index(index), index, condition


def _is_count(condition: Expr) -> bool:
    """Whether it is a whole range from 0 or 1, and picks out nothing."""
    match condition:
        case Relation((_, Bracket("[", Symbol())), (r"\in",)):
            return True
        case Relation((_, Bracket(r"\{", Listing((Number("0" | "1"), *rest)))), (r"\in",)):
            return DOTS in rest
        case Relation((Number("0" | "1"), _, _), (r"\le", r"\le" | "<")):
            return True
    return False


def implied_members(step: Step, facts: Sequence[Fact]) -> list[Fact]:
    """A step that has f(A_s), for an f on a named set, takes every A_s to be in that set."""
    uses = {use for use in _arguments(step.claim) if isinstance(use[2], Sub) and is_name(use[2])}
    found: dict[Expr, Fact] = {}
    for fact in facts if uses else ():
        for name, place, whole in _domains(fact):
            for term in (term for *where, term in uses if where == [name, place]):
                if len(counters := letters(children(term)[1])) == 1:
                    said = Quantified(FOR_ALL, tuple(counters), (), Relation((term, whole), (r"\in",)))
                    own = replace(fact, role="hypothesis", formula=said, letters=letters(said), defines="")
                    found.setdefault(said, own)
    return sorted(found.values(), key=lambda fact: sorted(fact.letters))


def _arguments(formula: Expr) -> Iterator[tuple[str | None, int, Expr]]:
    for node in walk(formula):
        if isinstance(node, Sub):
            yield from ((head(node), place, each) for place, each in enumerate(items(node.index)))
        for name, after in pairwise(node.factors) if isinstance(node, Juxtaposed) else ():
            if isinstance(after, Bracket) and after.opener == "(":
                yield from ((head(name), place, each) for place, each in enumerate(items(after.inside)))


def _domains(fact: Fact) -> Iterator[tuple[str | None, int, Expr]]:
    """A function or a family, the place of an argument, and the calligraphic set that it is taken from."""
    match fact.formula:
        case Operation(":", (f, Relation((Symbol() as start, _), (r"\to",)))) if is_calligraphic(start.name):
            yield head(f), 0, start
        case Quantified(_, _, conditions, Relation((left, _), _)) if fact.role == "definition":
            for name, place, variable in _arguments(left):
                for each in conditions:
                    if isinstance(each, Relation) and (each.sides[0], each.signs) == (variable, (r"\in",)):
                        whole = each.sides[1]
                        if isinstance(whole, Symbol) and is_calligraphic(whole.name):
                            yield name, place, whole
