"""Precedence: a flat list of atoms becomes a tree, by cutting it at its loosest signs first."""

from collections.abc import Container
from itertools import pairwise

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import is_name, is_statement, mentions, quantified
from pacproof.papers.math.parsing.atoms import Atoms, Head
from pacproof.papers.math.parsing.bars import BETWEEN
from pacproof.papers.math.parsing.names import letter
from pacproof.papers.math.parsing.terms import Run, is_sign, parse_sum, with_integrals
from pacproof.papers.math.syntax import (
    AND,
    DEFINES,
    DOTS,
    EXISTS,
    FOR_ALL,
    GIVEN,
    IMPLIES,
    NOT,
    NOTHING,
    OR,
    Expr,
    Listing,
    Mark,
    Number,
    Operation,
    Relation,
    Sub,
    Symbol,
    conjunction,
    items,
    unsigned,
)
from pacproof.papers.tex.tokens import Token, Tokens, outermost
from pacproof.runtime.limits import MAX_TEX_DEPTH

_ARITHMETIC = words.SIGNS | words.TIMES | {"/"}
_INCREASING = ("<", r"\le")


def parse(tokens: Tokens, near: Token, is_script: bool = False) -> Expr:
    """The tokens are respelled, and hold no labels or tags."""
    if len(tokens) == 1 and (symbol := letter(tokens[0])):  # most scripts are one letter
        return symbol
    if cuts := outermost(tokens, (r"\over", r"\choose")):
        if len(cuts) > 1:
            raise tokens[cuts[1]].error(f"a second {tokens[cuts[1]].text} needs braces")
        sign = r"\frac" if tokens[cuts[0]].text == r"\over" else r"\binom"
        return Operation(sign, (parse(tokens[: cuts[0]], near), parse(tokens[cuts[0] + 1 :], near)))
    atoms = Atoms(tokens, near, parse, is_script=is_script).read()
    if sum(isinstance(atom, Head) for atom in atoms) > MAX_TEX_DEPTH:
        _check_runs(atoms)
    return _formula(with_integrals(atoms)) if atoms else NOTHING


def _check_runs(atoms: Run) -> None:
    for term in _cut(atoms, words.SIGNS | words.RELATIONS)[0]:
        if len(heads := [atom for atom in term if isinstance(atom, Head)]) > MAX_TEX_DEPTH:
            raise heads[0].token.error(f"the formula is nested deeper than the limit of {MAX_TEX_DEPTH}")


def _cut(atoms: Run, signs: Container[str]) -> tuple[list[Run], list[Token]]:
    cuts = [(n, atom) for n, atom in enumerate(atoms) if isinstance(atom, Token) and atom.text in signs]
    edges = [-1, *(n for n, _ in cuts), len(atoms)]
    return [atoms[start + 1 : end] for start, end in pairwise(edges)], [sign for _, sign in cuts]


def _first(atoms: Run, signs: Container[str]) -> int:
    return next((n for n, atom in enumerate(atoms) if is_sign(atom, signs)), len(atoms))


def _complete(parts: list[Run], signs: list[Token]) -> list[Run]:
    for part, sign in zip(parts, [signs[0], *signs], strict=True):
        if not part:
            raise sign.error(f"a term is missing beside {sign.text}")
    return parts


def _formula(atoms: Run) -> Expr:
    if len(atoms) == 1 and isinstance(atoms[0], Token):
        return Mark(atoms[0].text)  # the dot of f(\cdot)
    present = {atom.text for atom in atoms if isinstance(atom, Token)}
    if present <= _ARITHMETIC and atoms:
        return parse_sum(atoms)
    for middle in (GIVEN, BETWEEN):
        parts, signs = _cut(atoms, [middle])
        if signs:
            return Operation(middle, tuple(map(_formula, _complete(parts, signs))))
    quantifier = _first(atoms, (FOR_ALL, EXISTS))
    if quantifier < len(atoms) and _first(atoms, [":"]) > quantifier:
        return _quantified(atoms, quantifier)
    if (colon := _first(atoms, [":"])) < len(atoms):
        return Operation(
            ":", tuple(_formula(p) if p else NOTHING for p in (atoms[:colon], atoms[colon + 1 :]))
        )
    for signs_here in ([";"], words.ARROWS):
        parts, signs = _cut(atoms, signs_here)
        if signs:
            return _connected(list(map(_formula, _complete(parts, signs))), signs)
    return _listed(atoms)


def _connected(parts: list[Expr], signs: list[Token]) -> Expr:
    """A chain of arrows states each of its links."""
    if signs[0].text == ";":
        return Operation(";", tuple(parts))
    links = [
        Operation(IMPLIES, (right, left))
        if sign.text == words.IMPLIED_BY
        else Operation(sign.text, (left, right))
        for (left, right), sign in zip(pairwise(parts), signs, strict=True)
    ]
    return conjunction(*links)


def _quantified(atoms: Run, at: int) -> Expr:
    sign, before, rest = atoms[at], atoms[:at], atoms[at + 1 :]
    assert isinstance(sign, Token)
    if before and is_sign(before[-1], [NOT]) and len(before) == 1:
        return Operation(NOT, (_formula(atoms[1:]),))
    if before and isinstance(link := before[-1], Token) and link.text in words.CONNECTIVES:
        return _connected([_formula(before[:-1]), _formula(atoms[at:])], [link])
    if before:  # it follows what it quantifies
        before = before[:-1] if is_sign(before[-1], ",") else before
        later = _first(rest, (FOR_ALL, EXISTS))
        ranges = (
            [atom for atom in rest if not is_sign(atom, [sign.text])] if later < len(rest) else list(rest)
        )
        if not (before and ranges) or _first(ranges, (FOR_ALL, EXISTS)) < len(ranges):
            raise sign.error(f"cannot tell what {sign.text} covers")
        return quantified(sign.text, [_formula(ranges)], _formula(before))
    end = min(_first(rest, (FOR_ALL, EXISTS)), _first(rest, [":"]))
    if end == len(rest):
        end = _end_of_ranges(rest)
    ranges, body = list(rest[:end]), rest[end + is_sign(rest[end] if end < len(rest) else None, ":,") :]
    ranges = ranges[:-1] if ranges and is_sign(ranges[-1], ",") else ranges
    if not (ranges and body):
        raise sign.error(f"cannot tell what {sign.text} covers")
    return quantified(sign.text, [_formula(ranges)], _formula(body))


def _end_of_ranges(atoms: Run) -> int:
    """With no colon, the comma after the last of the leading parts that only name variables and ranges."""
    parts, end, has_range = _cut(atoms, ",")[0], len(atoms), False
    position, named = 0, list[Expr]()
    for part in parts[:-1]:
        sides = _cut(part, words.RELATIONS)[0]
        is_range = len(sides) == 1 or _first(part, [r"\in"]) == 1 or all(len(side) == 1 for side in sides)
        # In `i, a_i > 0, ...`, the a_i is what is spoken of.
        if has_range and (not is_range or any(isinstance(a, Sub) and mentions(a.index, named) for a in part)):
            break
        named += [atom for atom in sides[0] if isinstance(atom, Symbol)]
        has_range, end = True, position + len(part)
        position = end + 1
    return end


def _listed(atoms: Run) -> Expr:
    """Commas part formulas, or the terms that share a relation, as in `a, b > 0`."""
    runs, commas = _cut(atoms, ",")
    if not commas:
        return _connective(atoms)
    parts = [_formula(run) for run in runs if run]
    if not any(map(is_statement, parts)):
        return Listing(tuple(parts))
    formulas: list[Expr] = []
    waiting: list[Expr] = []
    for part in parts:
        if not is_statement(part):
            waiting.append(part)
            continue
        if formulas and (merged := _shared_bounds(formulas[-1], waiting, part)):
            formulas[-1] = merged
        else:
            if formulas and (kept := _continuing(formulas[-1], waiting, is_last=False)):
                formulas[-1], waiting = _with_last(formulas[-1], waiting[:kept]), waiting[kept:]
            if waiting and isinstance(part, Relation):
                formulas.append(Relation((Listing((*waiting, part.sides[0])), *part.sides[1:]), part.signs))
            else:
                formulas += [*waiting, part]
        waiting = []
    if kept := _continuing(formulas[-1], waiting, is_last=True):
        formulas[-1] = _with_last(formulas[-1], waiting[:kept])
    return conjunction(*formulas, *waiting[kept:])


def _continuing(formula: Expr, terms: list[Expr], *, is_last: bool) -> int:
    r"""How many of the terms belong to the formula before them, as in `i = 1, \dots, n`."""
    if not (terms and isinstance(formula, Relation)):
        return 0
    if formula.signs[-1] in ("=", r"\in") and DOTS in terms and not is_name(terms[0]):
        return min(len(terms), terms.index(DOTS) + 2)
    if all(isinstance(unsigned(term), Number) for term in terms):
        return len(terms)
    is_bounded = isinstance(formula.sides[0], Number) and all(is_name(t) or t == DOTS for t in terms)
    return len(terms) if is_last and is_bounded else 0


def _with_last(formula: Expr, terms: list[Expr]) -> Expr:
    assert isinstance(formula, Relation)
    return Relation((*formula.sides[:-1], Listing((*items(formula.sides[-1]), *terms))), formula.signs)


def _shared_bounds(first: Expr, between: list[Expr], second: Expr) -> Expr | None:
    """`0 < a, b < 1` bounds both letters on both sides."""
    match first, second:
        case Relation((low, left), (before,)), Relation((right, high), (after,)):
            names = (left, *between, right)
            rises = before in _INCREASING and after in _INCREASING
            if rises and isinstance(unsigned(low), Number) and all(is_name(n) or n == DOTS for n in names):
                return Relation((low, Listing(names), high), (before, after))
    return None


def _connective(atoms: Run) -> Expr:
    for signs_here, sign in (((OR, r"\vee"), OR), ((AND, r"\wedge"), AND)):
        parts, signs = _cut(atoms, signs_here)
        # Between numbers a wedge is the minimum. Between formulas it is "and".
        compared = sum(_first(part, words.RELATIONS) < len(part) for part in parts)
        is_denied = any(part and is_sign(part[0], [NOT]) for part in parts)
        if signs and (
            compared == len(parts) or is_denied or (any(s.text == sign for s in signs) and compared != 1)
        ):
            return Operation(sign, tuple(map(_connective, _complete(parts, signs))))
        if signs and any(s.text == sign for s in signs):
            at = next(n for n, part in enumerate(parts) if _first(part, words.RELATIONS) < len(part))
            if not any(isinstance(part[0], Number) for part in parts[at + 1 :] if part):
                return Operation(sign, tuple(map(_connective, _complete(parts, signs))))
    if atoms and is_sign(atoms[0], [NOT]) and len(atoms) > 1:
        return Operation(NOT, (_connective(atoms[1:]),))
    sides, signs = _cut(atoms, words.RELATIONS)
    if not signs:
        return _set_expression(atoms)
    if len(signs) == 1 and not sides[0] and sides[1]:
        return Operation(signs[0].text, (_set_expression(sides[1]),))  # as in x_{<t}
    terms, texts = tuple(map(_set_expression, _complete(sides, signs))), tuple(sign.text for sign in signs)
    return Relation(terms[::-1], (DEFINES,)) if texts == (words.DEFINED_AS,) else Relation(terms, texts)


def _set_expression(atoms: Run) -> Expr:
    parts, signs = _cut(atoms, words.SET_OPERATIONS | {AND, OR})
    if not signs:
        return parse_sum(atoms)
    texts = [{AND: r"\wedge", OR: r"\vee"}.get(sign.text, sign.text) for sign in signs]
    for before, after, sign in zip(texts, texts[1:], signs[1:], strict=False):
        if (before, after) in ((r"\cup", r"\cap"), (r"\vee", r"\wedge")):
            raise sign.error(f"readers differ on whether {before} or {after} comes first; add brackets")
    result = parse_sum(_complete(parts, signs)[0])
    for number, (text, part) in enumerate(zip(texts, parts[1:], strict=True)):
        goes_on = (
            number and text == texts[number - 1] and text != r"\setminus" and isinstance(result, Operation)
        )
        earlier = result.operands if goes_on and isinstance(result, Operation) else (result,)
        result = Operation(text, (*earlier, parse_sum(part)))
    return result
