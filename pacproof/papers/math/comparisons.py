"""Comparisons, chains of them, and lists of conditions such as `0 < \\epsilon, \\delta < 1`."""

from functools import partial

from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.math.context import Context, NotAStep
from pacproof.papers.math.names import read_size, whole_name
from pacproof.papers.math.parser import read_term
from pacproof.papers.math.sets import membership
from pacproof.papers.tex.symbols import COMPARISONS, DEFINES, RELATIONS
from pacproof.papers.tex.tokens import Cursor, Token, Tokens, is_wrapped, joined, outermost, split

CONNECTIVES = {r"\implies": t.implies, r"\lor": t.any_of, r"\land": t.all_of}
_INFINITIES = (r"\infty", r"+\infty", r"-\infty")


def read_formula(tokens: Tokens, near: Token, context: Context) -> Term:
    """A chain, or chains joined by one kind of connective."""
    if cuts := outermost(tokens, CONNECTIVES):
        connective = tokens[cuts[0]]
        if any(tokens[cut].text != connective.text for cut in cuts) or (
            connective.text == r"\implies" and cuts[1:]
        ):
            raise connective.error("how these connectives group is ambiguous; add brackets")
        parts = [read_formula(part, connective, context) for part in split(tokens, CONNECTIVES)]
        return CONNECTIVES[connective.text](*parts)
    if tokens and tokens[0].text == r"\lnot" and is_wrapped(tokens[1:], "("):
        return t.negation(read_formula(tokens[1:], near, context))
    if is_wrapped(tokens, "(") or is_wrapped(tokens, "{"):
        return read_formula(tokens[1:-1], near, context)
    return t.all_of(*_chain(tokens, near, context))


def _chain(tokens: Tokens, near: Token, context: Context) -> list[Term]:
    signs, sides = [tokens[cut] for cut in outermost(tokens, RELATIONS)], split(tokens, RELATIONS)
    if not signs:
        raise (tokens[0] if tokens else near).error(r"expected a comparison, such as \le")
    if len(signs) > 1 and (lattice := outermost(tokens, (r"\wedge", r"\vee"))):
        raise tokens[lattice[0]].error(
            r"this may be a connective or an extreme; write \land, \lor, \min or \max"
        )
    links = []
    for left, sign, right in zip(sides, signs, sides[1:], strict=False):
        read = partial(read_term, near=sign, context=context)
        if sign.text == r"\in":
            links += membership(read(left), sign, right, read, context)
        elif sign.text not in COMPARISONS and sign.text != DEFINES:
            raise NotAStep(f"{sign.text} is not a comparison that can be checked", sign.span)
        elif _is_finite(left, sign, right):
            if len(signs) == 1:
                raise NotAStep("it says only that a number is finite", sign.span)
        else:
            links.append(t.apply(COMPARISONS.get(sign.text, "=="), read(left), read(right)))
    return links


def _is_finite(left: Tokens, sign: Token, right: Tokens) -> bool:
    """Whether the link says only that a number is finite, as the end of 0 < x < \\infty does."""
    return sign.text == "<" and (joined(left) == _INFINITIES[2] or joined(right) in _INFINITIES[:2])


def is_name(tokens: Tokens) -> bool:
    if whole_name(tokens):
        return True
    return bool(tokens) and read_size(cursor := Cursor(tokens, tokens[0])) is not None and not cursor.peek()


def is_numeral(tokens: Tokens) -> bool:
    allowed = (*"0123456789.-/{}", r"\frac", r"\infty")
    return bool(tokens) and all(token.text in allowed for token in tokens)


def read_conditions(tokens: Tokens, context: Context, *, quantified: bool = False) -> list[Term]:
    return [read_formula(part, tokens[0], context) for part in separate(tokens, quantified=quantified)]


def separate(tokens: Tokens, *, quantified: bool = False) -> list[Tokens]:
    """The formulas between commas. Several names may share one condition, and after "for all" have none."""
    groups: list[list[Tokens]] = []
    names: list[Tokens] = []
    for part in split(tokens, ","):
        if is_name(part):
            names.append(part)
            continue
        sides = split(part, RELATIONS)
        rest = part[len(sides[0]) :]
        if names and not is_name(sides[0]) and not quantified:
            raise names[0][0].error(f"no condition follows {joined(names[0])}")
        if not is_name(sides[0]):
            groups.append([part])
        elif groups and (opening := _shared_opening(groups[-1], rest, bool(names))):
            groups[-1] = [
                [*opening, *name, *rest] for name in (groups[-1][0][len(opening) :], *names, sides[0])
            ]
        else:
            groups.append([[*name, *rest] for name in (*names, sides[0])])
        names = []
    if names and not quantified:
        opening = _opening(groups[-1]) if groups else ()
        if not opening:
            raise names[0][0].error(f"no condition follows {joined(names[0])}")
        groups.append([[*opening, *name] for name in names])
    return [formula for group in groups for formula in group]


def _opening(group: list[Tokens]) -> Tokens:
    """The `0 <` of a condition `0 < x`."""
    sides = split(group[0], RELATIONS)
    is_open = len(group) == 1 and len(sides) == 2 and is_numeral(sides[0]) and is_name(sides[1])
    return group[0][: len(sides[0]) + 1] if is_open and group[0][len(sides[0])].text in ("<", r"\le") else ()


def _shared_opening(group: list[Tokens], rest: Tokens, has_more_names: bool) -> Tokens:
    """In `0 < x, y < 1` both names lie between both ends."""
    opening = _opening(group)
    if not opening or not rest or rest[0].text not in ("<", r"\le") or len(outermost(rest, RELATIONS)) > 1:
        return ()
    if is_numeral(rest[1:]) or has_more_names:
        return opening
    if joined(group[0][len(opening) :]) in joined(rest):
        return ()
    raise rest[0].error(
        "it is ambiguous whether the names around the comma share both bounds; give them apart"
    )


def quantified_names(tokens: Tokens) -> list[str]:
    """The i and j of "for all i, 1 \\le j \\le n"."""
    names = []
    for part in split(tokens, ","):
        sides = split(part, RELATIONS)
        candidates = map(whole_name, sides[1:2] if len(sides) == 3 else sides)
        names += [name.text for name in candidates if name][:1]
    return names
