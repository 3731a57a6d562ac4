"""Arithmetic and logic on terms that works out whatever is exact, and collects like terms.

A folded term equals the unfolded one wherever that has a value.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from pacproof.logic import term as t
from pacproof.logic.relations import NEGATION, RELATIONS
from pacproof.logic.signature import QUANTIFIERS, ROUNDINGS
from pacproof.logic.term import BINDERS, FALSE, ONE, TRUE, ZERO, Term, apply, num
from pacproof.logic.traversal import substitute
from pacproof.logic.values import SIGNS_WHERE_TRUE, holds, value

_MINUS_ONE = num(-1)


def summands(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "add" else (term,)


def factors(term: Term) -> tuple[Fraction, tuple[Term, ...]]:
    """The numerical coefficient, and the other factors."""
    if term.op == "num":
        return term.value, ()
    if term.op != "mul":
        return ONE.value, (term,)
    return (term.args[0].value, term.args[1:]) if term.args[0].op == "num" else (ONE.value, term.args)


def _monomial(coefficient: Fraction, rest: tuple[Term, ...]) -> Term:
    if not coefficient or not rest:
        return num(coefficient)
    if coefficient != 1:
        return apply("mul", num(coefficient), *rest)
    return rest[0] if len(rest) == 1 else apply("mul", *rest)


def plus(*terms: Term) -> Term:
    terms = tuple(term for term in terms if term is not ZERO)
    if len(terms) < 2:
        return terms[0] if terms else ZERO
    collected: dict[object, tuple[Fraction, tuple[Term, ...], Term | None]] = {}
    for part in (part for term in terms for part in summands(term)):
        coefficient, rest = factors(part)
        key = rest if len(rest) < 2 else frozenset(Counter(rest).items())
        earlier = collected.get(key)
        collected[key] = (
            (earlier[0] + coefficient, earlier[1], None) if earlier else (coefficient, rest, part)
        )
    kept = [part or _monomial(c, rest) for c, rest, part in collected.values() if c]
    return kept[0] if len(kept) == 1 else t.add(*kept)


def times(*terms: Term) -> Term:
    terms = tuple(term for term in terms if term is not ONE)
    if len(terms) < 2:
        return terms[0] if terms else ONE
    if ZERO in terms:
        return ZERO
    coefficient, rest = ONE.value, list[Term]()
    for term in terms:
        c, more = factors(term)
        coefficient = coefficient if c is ONE.value else coefficient * c
        rest += more
    if len(rest) == 1 and rest[0].op == "add":
        return plus(*(times(num(coefficient), part) for part in rest[0].args))
    return _monomial(coefficient, tuple(rest))


def minus(a: Term, b: Term) -> Term:
    return plus(a, times(_MINUS_ONE, b))


def over(a: Term, b: Term) -> Term:
    if b.op == "num" and b.value:
        return times(num(1 / b.value), a)
    if a is ZERO or b is ZERO:
        return a / b if b is ZERO else ZERO
    coefficient, rest = factors(a)
    return times(num(coefficient), ONE if _monomial(ONE.value, rest) is b else _monomial(ONE.value, rest) / b)


def compare(op: str, a: Term, b: Term) -> Term:
    if a.op == b.op == "num":
        return truth((a.value > b.value) - (a.value < b.value) in SIGNS_WHERE_TRUE[op])
    if a.free == b.free and (gap := minus(a, b)).op == "num":
        return compare(op, gap, ZERO)
    return _worked_out(apply(op, a, b))


def truth(is_true: bool) -> Term:
    return TRUE if is_true else FALSE


def _gathered(op: str, neutral: Term, decisive: Term, formulas: Iterable[Term]) -> Term:
    kept: dict[Term, None] = {}
    for formula in formulas:
        if formula is decisive:
            return decisive
        kept.update(dict.fromkeys(formula.args if formula.op == op else (formula,)))
    return neutral if not kept else next(iter(kept)) if len(kept) == 1 else apply(op, *kept)


def every(formulas: Iterable[Term]) -> Term:
    """It reads no further than the first that is false."""
    return _gathered("and", TRUE, FALSE, formulas)


def some(formulas: Iterable[Term]) -> Term:
    return _gathered("or", FALSE, TRUE, formulas)


def negated(formula: Term) -> Term:
    """With the negation pushed inward."""
    op, args = formula.op, formula.args
    if op in RELATIONS:
        return apply(NEGATION[op], *args)
    if op in ("and", "or"):
        return (some if op == "and" else every)(map(negated, args))
    if op == "implies":
        return every([args[0], negated(args[1])])
    if op in QUANTIFIERS:
        return apply("exists" if op == "forall" else "forall", negated(args[0]), args[1])
    return args[0] if op == "not" else t.negation(formula)


def implication(guard: Term, formula: Term) -> Term:
    if guard is FALSE or formula is TRUE or guard is formula:
        return TRUE
    return formula if guard is TRUE else negated(guard) if formula is FALSE else t.implies(guard, formula)


def either(condition: Term, a: Term, b: Term) -> Term:
    if condition is TRUE or condition is FALSE or a is b:
        return b if condition is FALSE else a
    if a.sort == "bool":
        return every([implication(condition, a), implication(negated(condition), b)])
    return apply("if", condition, a, b)


def _power(x: Term, y: Term) -> Term:
    if y is ONE or y is ZERO:
        return x if y is ONE else ONE
    if x.op == "sqrt" and t.is_whole(y) and y.value % 2 == 0:
        return _power(x.args[0], num(y.value / 2))
    return _worked_out(x**y)


def _worked_out(term: Term) -> Term:
    """A closed term as a rational or a truth value, if evaluation says which."""
    if term.free or (term.sort != "bool" and term.depth > 2 and term.op not in ROUNDINGS):
        return term
    try:
        if term.sort == "bool":
            return truth(holds(term))
        return num(result) if isinstance(result := value(term), Fraction) else term
    except ArithmeticError:
        return term


_RULES: dict[str, Callable[..., Term]] = {
    "add": plus,
    "mul": times,
    "neg": lambda x: times(_MINUS_ONE, x),
    "div": over,
    "pow": _power,
    "ln": lambda x: x.args[0] if x.op == "exp" else _worked_out(t.ln(x)),
    "floor": lambda x: x if x.sort == "int" else _worked_out(t.floor(x)),
    "ceil": lambda x: x if x.sort == "int" else _worked_out(t.ceil(x)),
    "min": lambda a, b: a if a is b else _worked_out(t.minimum(a, b)),
    "max": lambda a, b: a if a is b else _worked_out(t.maximum(a, b)),
    "integer": lambda x: TRUE if x.sort == "int" else _worked_out(t.integer(x)),
    "and": lambda *formulas: every(formulas),
    "or": lambda *formulas: some(formulas),
    "not": negated,
    "implies": implication,
    "if": either,
}


def fold(op: str, *args: Term) -> Term:
    """An operator on numbers or formulas, at folded arguments."""
    if op in RELATIONS:
        return compare(op, *args)
    return _RULES[op](*args) if op in _RULES else _worked_out(apply(op, *args))


def folded(term: Term, replacements: Mapping[Term, Term], done: dict[Term, Term] | None = None) -> Term:
    """Substitute for variables in a folded term. `done` remembers subterms between calls."""
    known = {} if done is None else done
    names = frozenset().union(*(x.free for x in replacements))

    def would_capture(bound: Term) -> bool:
        return any(new.mentions(bound) for new in replacements.values())

    def visit(node: Term) -> Term:
        if names.isdisjoint(node.free):
            return node
        if node not in known:
            if node.op == "var":
                known[node] = replacements[node]
            elif node.op in QUANTIFIERS and not would_capture(node.args[1]):
                body = folded(node.args[0], {x: y for x, y in replacements.items() if x is not node.args[1]})
                known[node] = node.with_args((body, node.args[1])) if body.mentions(node.args[1]) else body
            elif node.op in BINDERS or node.op == "converges":
                known[node] = substitute(node, replacements)
            else:
                known[node] = fold(node.op, *map(visit, node.args))
        return known[node]

    return visit(term)
