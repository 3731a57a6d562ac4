"""Precedence: a flat list of atoms becomes a tree, by cutting it at its loosest signs first."""

from collections.abc import Container, Sequence
from itertools import pairwise

from pacproof.papers.limits import MAX_ARGUMENTS, MAX_DEPTH
from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import bound_by, is_name, is_statement, mentions, quantified
from pacproof.papers.math.binders import head as name_of
from pacproof.papers.math.parsing.atoms import Atom, Atoms, Head, fraction, is_differential
from pacproof.papers.math.parsing.bars import BETWEEN
from pacproof.papers.math.parsing.names import letter
from pacproof.papers.math.syntax import (
    AND,
    DEFINES,
    DERIVATIVE,
    DIFFERENTIAL,
    DOTS,
    EXISTS,
    EXPECTATION,
    FOR_ALL,
    GIVEN,
    IMPLIES,
    INDICATOR,
    NOT,
    NOTHING,
    OR,
    PROBABILITY,
    Bracket,
    Expr,
    Juxtaposed,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Relation,
    Sub,
    Sup,
    Symbol,
    conjunction,
    items,
    product,
    unsigned,
)
from pacproof.papers.tex.tokens import Token, Tokens, outermost
from pacproof.runtime.errors import InputError

Run = Sequence[Atom]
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
    if sum(isinstance(atom, Head) for atom in atoms) > MAX_DEPTH:
        _check_runs(atoms)
    return _formula(_with_integrals(atoms)) if atoms else NOTHING


def _check_runs(atoms: Run) -> None:
    for term in _cut(atoms, words.SIGNS | words.RELATIONS)[0]:
        if len(heads := [atom for atom in term if isinstance(atom, Head)]) > MAX_DEPTH:
            raise heads[0].token.error(f"the formula is nested deeper than the limit of {MAX_DEPTH}")


def _is(atom: Atom | None, signs: Container[str]) -> bool:
    return isinstance(atom, Token) and atom.text in signs


def _cut(atoms: Run, signs: Container[str]) -> tuple[list[Run], list[Token]]:
    cuts = [(n, atom) for n, atom in enumerate(atoms) if isinstance(atom, Token) and atom.text in signs]
    edges = [-1, *(n for n, _ in cuts), len(atoms)]
    return [atoms[start + 1 : end] for start, end in pairwise(edges)], [sign for _, sign in cuts]


def _first(atoms: Run, signs: Container[str]) -> int:
    return next((n for n, atom in enumerate(atoms) if _is(atom, signs)), len(atoms))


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
        return _sum(atoms)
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
    if before and _is(before[-1], [NOT]) and len(before) == 1:
        return Operation(NOT, (_formula(atoms[1:]),))
    if before and isinstance(link := before[-1], Token) and link.text in words.CONNECTIVES:
        return _connected([_formula(before[:-1]), _formula(atoms[at:])], [link])
    if before:  # it follows what it quantifies
        before = before[:-1] if _is(before[-1], ",") else before
        later = _first(rest, (FOR_ALL, EXISTS))
        ranges = [atom for atom in rest if not _is(atom, [sign.text])] if later < len(rest) else list(rest)
        if not (before and ranges) or _first(ranges, (FOR_ALL, EXISTS)) < len(ranges):
            raise sign.error(f"cannot tell what {sign.text} covers")
        return quantified(sign.text, [_formula(ranges)], _formula(before))
    end = min(_first(rest, (FOR_ALL, EXISTS)), _first(rest, [":"]))
    if end == len(rest):
        end = _end_of_ranges(rest)
    ranges, body = list(rest[:end]), rest[end + _is(rest[end] if end < len(rest) else None, ":,") :]
    ranges = ranges[:-1] if ranges and _is(ranges[-1], ",") else ranges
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
        is_denied = any(part and _is(part[0], [NOT]) for part in parts)
        if signs and (
            compared == len(parts) or is_denied or (any(s.text == sign for s in signs) and compared != 1)
        ):
            return Operation(sign, tuple(map(_connective, _complete(parts, signs))))
        if signs and any(s.text == sign for s in signs):
            at = next(n for n, part in enumerate(parts) if _first(part, words.RELATIONS) < len(part))
            if not any(isinstance(part[0], Number) for part in parts[at + 1 :] if part):
                return Operation(sign, tuple(map(_connective, _complete(parts, signs))))
    if atoms and _is(atoms[0], [NOT]) and len(atoms) > 1:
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
        return _sum(atoms)
    texts = [{AND: r"\wedge", OR: r"\vee"}.get(sign.text, sign.text) for sign in signs]
    for before, after, sign in zip(texts, texts[1:], signs[1:], strict=False):
        if (before, after) in ((r"\cup", r"\cap"), (r"\vee", r"\wedge")):
            raise sign.error(f"readers differ on whether {before} or {after} comes first; add brackets")
    result = _sum(_complete(parts, signs)[0])
    for number, (text, part) in enumerate(zip(texts, parts[1:], strict=True)):
        goes_on = (
            number and text == texts[number - 1] and text != r"\setminus" and isinstance(result, Operation)
        )
        earlier = result.operands if goes_on and isinstance(result, Operation) else (result,)
        result = Operation(text, (*earlier, _sum(part)))
    return result


def _sum(atoms: Run) -> Expr:
    """A sign after another sign, or after an operator, belongs to the factor that follows."""
    starts = [
        n for n, atom in enumerate(atoms) if n and _is(atom, words.SIGNS) and not _awaits_term(atoms[n - 1])
    ]
    terms = [_signed(atoms[start:end]) for start, end in pairwise([0, *starts, len(atoms)])]
    return terms[0] if len(terms) == 1 else Operation("+", tuple(terms))


def _awaits_term(atom: Atom) -> bool:
    if isinstance(atom, Head):
        return not (atom.name == INDICATOR and atom.below is not None)
    return isinstance(atom, Token)


def _signed(atoms: Run) -> Expr:
    first = atoms[0]
    if not (isinstance(first, Token) and first.text in (*words.SIGNS, NOT)):
        return _term(atoms)
    if len(atoms) == 1:
        raise first.error(f"a term is missing beside {first.text}")
    if _is(atoms[1], words.SIGNS) and len(atoms) > 2 and _is(atoms[2], words.SIGNS):
        raise first.error("too many signs in a row")
    return _signed(atoms[1:]) if first.text == "+" else Operation(first.text, (_signed(atoms[1:]),))


def _term(atoms: Run) -> Expr:
    """Products and quotients, from left to right."""
    runs: list[list[Expr]] = [[]]
    signs: list[Token] = []
    position = 0
    while position < len(atoms):
        atom = atoms[position]
        position += 1
        if isinstance(atom, Head):
            operator, position = _operator(atom, atoms, position)
            runs[-1].append(operator)
        elif not isinstance(atom, Token):
            runs[-1].append(atom)
        elif atom.text in words.SIGNS or atom.text == NOT:
            runs[-1].append(_signed(atoms[position - 1 :]))
            break
        elif atom.text in words.INFIXES and not runs[-1] and (not signs or position == len(atoms)):
            runs[-1].append(Mark(atom.text))
        elif atom.text in words.INFIXES and runs[-1] and position < len(atoms):
            runs.append([])
            signs.append(atom)
        else:
            raise atom.error(f"a term is missing beside {atom.text}")
    if any(len(run) > MAX_ARGUMENTS for run in runs):
        raise InputError(f"a product has more factors than the limit of {MAX_ARGUMENTS}")
    result, last = product(*runs[0]), ""
    for sign, run in zip(signs, runs[1:], strict=True):
        slope = fraction(result, product(*run)) if sign.text == "/" else None
        if isinstance(slope, Operator) and slope.body != NOTHING and is_name(slope.below or NOTHING):
            result, last = slope, ""
            continue
        goes_on = sign.text == last != "/" and isinstance(result, Operation)
        earlier = result.operands if goes_on and isinstance(result, Operation) else (result,)
        result, last = Operation(sign.text, (*earlier, product(*run))), sign.text
    return result


def _bracket_of(atom: Atom | None) -> Bracket | None:
    atom = atom.base if isinstance(atom, Sup) else atom
    return atom if isinstance(atom, Bracket) and atom.opener in ("(", "[", r"\{", r"\llbracket") else None


def _operator(head: Head, atoms: Run, start: int) -> tuple[Expr, int]:
    """The operator with its argument, and where that ends."""
    end = _reach(head, atoms, start)
    if end == start and head.name not in (INDICATOR, *words.GRADIENTS, *words.MOMENTS):
        if head.below is None and head.above is None and len(atoms) == 1:
            return Mark(head.name), end
        raise head.token.error(f"a term is missing after {head.token.text}")
    body = _signed(atoms[start:end]) if end > start else NOTHING
    if head.is_grouped and not _bracket_of(body) and not isinstance(body, Sup):
        body = Bracket("(", body, ")")
    below = head.below
    if head.name in words.MOMENTS and isinstance(below, Relation) and below.signs == (r"\gets",):
        below = Relation(below.sides, (r"\sim",))  # a draw, as cryptographers write it
    return Operator(head.name, body, below, head.above), end


def _reach(head: Head, atoms: Run, start: int) -> int:
    following = atoms[start] if start < len(atoms) else None
    bracket = _bracket_of(following)
    if following is None or _is(following, words.INFIXES - words.SIGNS):
        return start
    if head.name == INDICATOR and head.below is not None:
        is_applied = bracket and bracket.opener == "(" and is_name(bracket.inside)
        return start + bool(is_applied and not is_statement(bracket.inside if bracket else NOTHING))
    if head.name in words.GRADIENTS:
        return _reach(following, atoms, start + 1) if isinstance(following, Head) else start + 1
    if head.name in words.BIG_OPERATORS or head.name == DERIVATIVE:
        if bracket and head.below is None and head.name in words.EXTREMES | words.OPTIMISERS:
            return start + 1
        return _reach_of_binder(head, atoms, start)
    if head.is_grouped:
        return start + 1
    if bracket:
        is_factor = head.name in words.MOMENTS - {PROBABILITY} and bracket.opener == "("
        after = _bracket_of(atoms[start + 1]) if start + 1 < len(atoms) else None
        is_sum = isinstance(bracket.inside, Operation) and bracket.inside.sign == "+"
        goes_on = (after and after.opener == "(") or (head.below is None and _is_variable(atoms, start + 1))
        if not (is_factor and is_sum and goes_on):
            return start + 1
    if isinstance(following, Head):
        inner = _reach(following, atoms, start + 1)
        if head.name not in words.MOMENTS:
            return inner
        start = inner - 1
    end = start + 1
    while end < len(atoms):
        if isinstance(atom := atoms[end], Token):
            if not (
                head.name == EXPECTATION and atom.text in (r"\cdot", "/") and _is_variable(atoms, end + 1)
            ):
                break
        elif isinstance(atom, Head):
            if head.name not in words.MOMENTS or atom.name in words.MOMENTS:
                break
            end = _reach(atom, atoms, end + 1) - 1
        end += 1
    return end


def _is_variable(atoms: Run, position: int) -> bool:
    """Whether an X, Y or Z stands there, which would not be left just outside an expectation."""
    atom = atoms[position] if position < len(atoms) else None
    atom = atom.base if isinstance(atom, Sup) else atom
    return isinstance(atom, Symbol | Sub) and (name_of(atom) or "").rstrip("_'") in ("X", "Y", "Z")


def _reach_of_binder(head: Head, atoms: Run, start: int) -> int:
    """The rest of the term, but for what is set off by a sign or an operator and lacks the variable."""
    bound = bound_by(head.below) if head.below else ()

    def uses(atom: Atom) -> bool:
        parts = (atom.below, atom.above) if isinstance(atom, Head) else (atom,)
        return any(not isinstance(p, Token | None) and mentions(p, bound) for p in parts)

    last = None
    for position in range(start, len(atoms)):
        atom = atoms[position]
        below = atom.below if isinstance(atom, Head) and atom.name in words.BIG_OPERATORS else None
        if last is not None and below and set(bound_by(below)) == set(bound):
            break
        if uses(atom):
            last = position
    if last is None:
        return len(atoms)
    for position in range(last + 1, len(atoms)):
        atom, before = atoms[position], atoms[position - 1]
        is_apart = _is(atom, words.TIMES) or (isinstance(atom, Head) and atom.name in words.BIG_OPERATORS)
        is_apart |= _is(atom, "/") and any(isinstance(after, Head) for after in atoms[position + 1 :][:1])
        if is_apart and not isinstance(before, Head | Token):
            return position
    return len(atoms)


def _measure_of(head: Head, first: Atom, second: Atom) -> tuple[Expr, Expr | None] | None:
    r"""The `\mu(dx)` or `\partial\mu` that ends an integral, as the mu(x) of `d\mu(x)`, and the range."""
    match first, second, head.below:
        case Symbol() | Sub(), Bracket("(", Juxtaposed((d, Symbol() as x))), below if is_differential(d):
            return product(first, Bracket("(", x, ")")), below
        case Head(r"\partial", _, None, None), Symbol(), Symbol() as x if x.letter.islower():
            return product(second, Bracket("(", x, ")")), None
        case Head(r"\partial", _, None, None), Symbol(), Relation((Symbol() as x, whole), (r"\in",)):
            return product(second, Bracket("(", x, ")")), whole
    return None


def _with_differential_last(atom: Atom) -> Expr | None:
    r"""`\frac{f \, dx}{g}` as `\frac{f}{g} \, dx`."""
    match atom:
        case Operation(r"\frac", (Juxtaposed((*top, d, Symbol() as x)), bottom)) if is_differential(d):
            return Operation(DIFFERENTIAL, (Operation(r"\frac", (product(*top or [Number("1")]), bottom)), x))
    return None


def _with_integrals(atoms: list[Atom]) -> list[Atom]:
    """An integral ends at its differential, whatever signs stand before that."""
    after_end = 0  # how many atoms follow the side that is being read
    for start in reversed(range(len(atoms))):
        head = atoms[start]
        if _is(head, words.RELATIONS) or _is(head, ","):
            after_end = len(atoms) - start
        if not (isinstance(head, Head) and head.name in words.INTEGRALS):
            continue
        limit = len(atoms) - after_end
        is_alone = start + 2 == limit or (start + 2 < limit and _is(atoms[start + 2], words.SIGNS))
        if is_alone and (opened := _with_differential_last(atoms[start + 1])):
            atoms[start : start + 2] = [Operator(head.name, opened, head.below, head.above)]
            continue
        for at in range(start + 1, limit - 1):
            variable = atoms[at + 1]
            if at > start + 1 and (found := _measure_of(head, atoms[at], variable)):
                if not _is(atoms[at - 1], words.INFIXES) and not isinstance(atoms[at - 1], Head):
                    body = Operation(DIFFERENTIAL, (_sum(atoms[start + 1 : at]), found[0]))
                    atoms[start : at + 2] = [Operator(head.name, body, found[1], head.above)]
                break
            if is_differential(atoms[at]) and not isinstance(variable, Token | Head) and is_name(variable):
                after = _bracket_of(atoms[at + 2]) if at + 2 < limit else None
                if after and after is atoms[at + 2] and is_name(after.inside):
                    variable = product(variable, after)
                if at > start + 1 and not _is(atoms[at - 1], words.INFIXES):
                    body = Operation(DIFFERENTIAL, (_sum(atoms[start + 1 : at]), variable))
                    end = at + 2 + (not isinstance(variable, Symbol) and not is_name(variable))
                    atoms[start:end] = [Operator(head.name, body, head.below, head.above)]
                break
    return atoms
