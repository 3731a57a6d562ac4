"""Sums, products and the operators among them, from a run of atoms that holds no relation."""

from collections.abc import Container, Sequence
from itertools import pairwise

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import bound_by, is_name, is_statement, mentions
from pacproof.papers.math.binders import head as name_of
from pacproof.papers.math.parsing.atoms import Atom, Head, fraction, is_differential
from pacproof.papers.math.syntax import (
    DERIVATIVE,
    DIFFERENTIAL,
    EXPECTATION,
    INDICATOR,
    NOT,
    NOTHING,
    PROBABILITY,
    Bracket,
    Expr,
    Juxtaposed,
    Mark,
    Number,
    Operation,
    Operator,
    Relation,
    Sub,
    Sup,
    Symbol,
    Words,
    product,
)
from pacproof.papers.tex.tokens import Token
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_ARGUMENTS

Run = Sequence[Atom]


def is_sign(atom: Atom | None, signs: Container[str]) -> bool:
    return isinstance(atom, Token) and atom.text in signs


def parse_sum(atoms: Run) -> Expr:
    """A sign after another sign, or after an operator, belongs to the factor that follows."""
    starts = [
        n
        for n, atom in enumerate(atoms)
        if n and is_sign(atom, words.SIGNS) and not _awaits_term(atoms[n - 1])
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
    if is_sign(atoms[1], words.SIGNS) and len(atoms) > 2 and is_sign(atoms[2], words.SIGNS):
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
    elif head.name in words.BIG_OPERATORS and below:
        below = _with_its_variable(below)
    return Operator(head.name, body, below, head.above), end


def _reach(head: Head, atoms: Run, start: int) -> int:
    following = atoms[start] if start < len(atoms) else None
    bracket = _bracket_of(following)
    if following is None or is_sign(following, words.INFIXES - words.SIGNS):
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
        is_apart = is_sign(atom, words.TIMES) or (isinstance(atom, Head) and atom.name in words.BIG_OPERATORS)
        is_apart |= is_sign(atom, "/") and any(isinstance(after, Head) for after in atoms[position + 1 :][:1])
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


def with_integrals(atoms: list[Atom]) -> list[Atom]:
    """An integral ends at its differential, whatever signs stand before that."""
    after_end = 0  # how many atoms follow the side that is being read
    for start in reversed(range(len(atoms))):
        head = atoms[start]
        if is_sign(head, words.RELATIONS) or is_sign(head, ","):
            after_end = len(atoms) - start
        if not (isinstance(head, Head) and head.name in words.INTEGRALS):
            continue
        limit = len(atoms) - after_end
        is_alone = start + 2 == limit or (start + 2 < limit and is_sign(atoms[start + 2], words.SIGNS))
        if is_alone and (opened := _with_differential_last(atoms[start + 1])):
            atoms[start : start + 2] = [Operator(head.name, opened, head.below, head.above)]
            continue
        for at in range(start + 1, limit - 1):
            variable = atoms[at + 1]
            if at > start + 1 and (found := _measure_of(head, atoms[at], variable)):
                if not is_sign(atoms[at - 1], words.INFIXES) and not isinstance(atoms[at - 1], Head):
                    body = Operation(DIFFERENTIAL, (parse_sum(atoms[start + 1 : at]), found[0]))
                    atoms[start : at + 2] = [Operator(head.name, body, found[1], head.above)]
                break
            if is_differential(atoms[at]) and not isinstance(variable, Token | Head) and is_name(variable):
                after = _bracket_of(atoms[at + 2]) if at + 2 < limit else None
                if after and after is atoms[at + 2] and is_name(after.inside):
                    variable = product(variable, after)
                if at > start + 1 and not is_sign(atoms[at - 1], words.INFIXES):
                    body = Operation(DIFFERENTIAL, (parse_sum(atoms[start + 1 : at]), variable))
                    end = at + 2 + (not isinstance(variable, Symbol) and not is_name(variable))
                    atoms[start:end] = [Operator(head.name, body, head.below, head.above)]
                break
    return atoms


def _with_its_variable(below: Expr) -> Expr:
    r"""`k \text{ odd}` is a variable with a condition. To be an event is no condition."""
    match below:
        case Juxtaposed((Symbol() as name, Words(text))) | Juxtaposed((Words(text), Symbol() as name)):
            is_any = text.strip() in ("event", "an event", "measurable")
            return name if is_any else Operation(":", (name, below))
    return below
