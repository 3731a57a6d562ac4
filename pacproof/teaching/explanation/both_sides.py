"""What was done to both sides of a comparison, found by undoing it from the outside in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from pacproof.logic.build import finite, forall_in, indicator, member, subset
from pacproof.logic.relations import ASCENDING, CONVERSE, ORDERS, STRICT
from pacproof.logic.term import BINDERS, ONE, OO, ZERO, Term, add, all_of, apply, eq, ln, mul, within
from pacproof.logic.traversal import conjuncts, opened, substitute, subterms
from pacproof.logic.types import NUMBERS, join
from pacproof.teaching.explanation.notation import fingerprint, meaning_of
from pacproof.teaching.explanation.sentences import Words

_INCREASING = {
    "exp": "Take exp of both sides",
    "ln": "Take logarithms of both sides",
    "log2": "Take logarithms of both sides",
    "sqrt": "Take square roots of both sides",
}
_ROUNDING = {"ceil": "Round both sides up", "floor": "Round both sides down"}
_BINDERS = {
    "sum": "Add these up",
    "sum_over": "Add these up",
    "E": "Take expectations of both sides",
    "prod_over": "Multiply these together",
    "sup": "Take the supremum of both sides",
    "inf": "Take the infimum of both sides",
    "max_over": "Take the maximum of both sides",
    "min_over": "Take the minimum of both sides",
}
_EXTREMES = {"sup": "supremum", "max_over": "maximum", "inf": "infimum", "min_over": "minimum"}
SUBSTITUTE: Words = ("Substitute this",)
EXPECTATIONS: Words = ("This holds at every outcome, so take expectations",)
_MOST_MOVES = 4


@dataclass(frozen=True)
class Move:
    """If `conditions` hold, doing `words` to `premise` gives `conclusion`.

    If the premise has a new `variable`, it is needed for each value of it that satisfies `wherever`.
    """

    words: Words
    premise: Term
    conclusion: Term
    conditions: tuple[Term, ...] = ()
    variable: Term | None = None
    wherever: Term | None = None
    is_event: bool = False  # `wherever` is an event, and the premise is a larger one
    witness: Term | None = None  # of the event, if that says that something exists


def moves(goal: Term, context: list[Term]) -> list[Move]:
    """The last one first. Each is valid under its conditions, which are yet to be proved."""
    found: list[Move] = []
    while len(found) < _MOST_MOVES and goal.op in (*ORDERS, "=="):
        undoing = _substituting if goal.op == "==" else _undoing
        bare = _exposed(goal)
        if (move := next(chain(undoing(bare, context), _at_each_outcome(goal, context)), None)) is None:
            break
        found.append(replace(move, conclusion=goal))
        goal, context = move.premise, [*context, *(x for x in (move.variable, move.witness) if x is not None)]
    return found


def _exposed(goal: Term) -> Term:
    """A name on one side may stand for a probability or a sum like that on the other."""
    a, b = map(meaning_of, goal.args)
    is_hidden = a.op == b.op in (*_BINDERS, "Pr") and a.args[2:] == b.args[2:]
    return goal.with_args((a, b)) if is_hidden and goal.args[0].op != goal.args[1].op else goal


def _substituting(goal: Term, context: list[Term]) -> Iterator[Move]:
    """The sides of an equation may differ in one place only."""
    a, b = goal.args
    while (a.op, a.name, len(a.args)) == (b.op, b.name, len(b.args)) and a.op not in BINDERS:
        pairs = list(zip(a.args, b.args, strict=True))[: -1 if a.op == "named" else None]
        if len(different := [(x, y) for x, y in pairs if x is not y]) != 1:
            break
        if not join(*(x.sort for x in different[0])) or not (different[0][0].args or different[0][1].args):
            break
        a, b = different[0]
    if a is not goal.args[0]:
        yield Move(SUBSTITUTE, eq(a, b), goal)
    elif a.op == b.op and a.op in (*_BINDERS, "Pr") and a.args[2:] == b.args[2:] and a is not b:
        yield from _under_binder(goal, context)


def _at_each_outcome(goal: Term, context: list[Term]) -> Iterator[Move]:
    """Both sides may be linear in expectations and probabilities under one distribution."""
    means = (part for part in subterms(*goal.args) if part.op in ("E", "Pr") and part.free <= goal.free)
    if (
        goal.op in STRICT
        or goal.args[0].sort not in NUMBERS
        or (last := max(means, key=_size, default=None)) is None
    ):
        return
    _, x = opened(last, [goal, *context])
    conditions: list[Term] = []

    def at_outcome(term: Term) -> Term:
        if term.op in ("E", "Pr") and term.args[2] is last.args[2]:
            value = substitute(term.args[0], {term.args[1]: x})
            return value if term.op == "E" else indicator(value)
        if term.op in ("add", "neg"):
            return term.with_args(tuple(map(at_outcome, term.args)))
        if term.op in ("sum_over", "sum") and term.args[-1] is not OO:
            body, i = opened(term, [goal, x, *context])
            if (inside := at_outcome(body)) is not body:
                conditions.extend([finite(term.args[2])] if term.op == "sum_over" else [])
                return apply(term.op, inside, i, *term.args[2:], letter=term.letter)
        for k in range({"mul": len(term.args), "div": 1}.get(term.op, 0)):
            if (factor := at_outcome(term.args[k])) is not term.args[k]:
                return term.with_args((*term.args[:k], factor, *term.args[k + 1 :]))
        return term

    left, right = map(at_outcome, goal.args)
    if (left, right) != goal.args and not any(part.op == "iid" for part in subterms(left, right)):
        yield Move(EXPECTATIONS, apply(goal.op, left, right), goal, tuple(conditions), x)


def _size(term: Term) -> int:
    return term.size


def _undoing(goal: Term, context: list[Term]) -> Iterator[Move]:
    op, (a, b) = goal.op, goal.args
    is_strict = op in STRICT

    def move(words: Words, left: Term, right: Term, *conditions: Term, op: str = op) -> Move:
        needed = tuple(c for c in conditions if not all(side.op == "num" for side in c.args))
        return Move(words, apply(op, left, right), goal, needed)

    def positive(term: Term) -> Term:
        return term > 0 if is_strict else term >= 0

    same, left, right = _shared(_terms(a), _terms(b))
    if same and (left or right):
        yield move(("Add ", add(*same), " to both sides"), add(*left), add(*right))
    (sign_a, top_a, bottom_a), (sign_b, top_b, bottom_b) = _factors(a), _factors(b)
    (tops, top_a, top_b), (bottoms, bottom_a, bottom_b) = _shared(top_a, top_b), _shared(bottom_a, bottom_b)
    if tops or bottoms:
        factor = _product(1, tops, bottoms)
        words: Words = (
            ("Multiply both sides by ", factor) if tops else ("Divide both sides by ", mul(*bottoms))
        )
        rest = _product(sign_a, top_a, bottom_a), _product(sign_b, top_b, bottom_b)
        yield move(words, *rest, positive(factor if tops else mul(*bottoms)))
    if sign_a == sign_b == -1:
        rest = _product(1, top_a, bottom_a), _product(1, top_b, bottom_b)
        yield move(
            ("Change the sign of both sides, which turns the inequality round",), *rest, op=CONVERSE[op]
        )
    if a.op == b.op in _INCREASING:
        yield move((_INCREASING[a.op],), a.args[0], b.args[0])
    if a.op == b.op in _ROUNDING and not is_strict:
        yield move((_ROUNDING[a.op],), a.args[0], b.args[0])
    if a.op == b.op == "pow" and a.args[0] is b.args[0]:
        base = a.args[0]
        if base.op in ("num", "e") and (base.op == "e" or base.value > 1):
            yield move(("Raise ", base, " to the power of each side"), a.args[1], b.args[1])
        elif base.op != "num" or base.value > 0:
            words = ("Raise ", base, " to the power of each side, which turns the inequality round")
            yield move(words, a.args[1], b.args[1], base > 0, base < 1, op=CONVERSE[op])
    for power in (side.args[1] for side in (a, b) if side.op == "pow"):
        bases = _root(a, power), _root(b, power)
        if bases[0] is not None and bases[1] is not None and not (power.op == "num" and power.value <= 0):
            smaller = bases[0] if op in ASCENDING else bases[1]
            words = ("Raise both sides to the power ", power)
            yield move(words, bases[0], bases[1], smaller >= 0, positive(power))
    if (
        a.op == b.op
        and a.op in (*_BINDERS, "Pr")
        and a.args[2:] == b.args[2:]
        and (a.op == "sum" or not is_strict)
    ):
        yield from _under_binder(goal, context)
    small, large = (a, b) if op in ASCENDING else (b, a)
    if a.op == b.op in ("sum", "sum_over") and a.args[:2] == b.args[:2] and not is_strict:
        yield from _more_terms(goal, small, large, context)
    if a.op == b.op == "card" and not is_strict and a.args[0].sort == b.args[0].sort:
        yield Move(("Count the members of both",), subset(small.args[0], large.args[0]), goal)
    for side, extremes in ((small, ("sup", "max_over")), (large, ("inf", "min_over"))):
        if side.op in extremes and a.op != b.op and not is_strict:
            body, x = opened(side, [goal, *context])
            among = member(x, side.args[2])
            words = ("This holds for every ", among, f", and so for the {_EXTREMES[side.op]}")
            yield Move(words, apply(op, *((body, b) if side is a else (a, body))), goal, (), x, among)
    if a.op == b.op == "named" and a.name == b.name:
        yield move((f"That is the step, by the definition of {a.name}",), a.args[-1], b.args[-1])
    other = b if a.op == "exp" else a
    has_logarithm = other.op != "add" or ln(other) in subterms(*context)
    if (a.op == "exp") != (b.op == "exp") and has_logarithm and other is not ZERO:
        logarithms = (
            side.args[0] if side.op == "exp" else ZERO if side is ONE else ln(side) for side in (a, b)
        )
        yield move((_INCREASING["exp"],), *logarithms, other > 0)


def _under_binder(goal: Term, context: list[Term]) -> Iterator[Move]:
    a, b = goal.args
    if a.args[1].sort != b.args[1].sort:
        return
    left, x = opened(a, [goal, *context])
    right = substitute(b.args[0], {b.args[1]: x})
    if a.op == "Pr" and goal.op == "==":
        yield Move(("So the two events are the same. Take probabilities",), eq(left, right), goal, variable=x)
    elif a.op == "Pr":
        inner, outer = (left, right) if goal.op == "<=" else (right, left)
        witness = None
        # A step about the event as a whole needs no witness.
        wholes = (part.args[0] for part in subterms(*context) if part.op == "implies")
        if inner.op == "exists" and (outer.op == "exists" or all(one.op != "exists" for one in wholes)):
            inner, witness = opened(inner, [goal, x, *context])
            if outer.op == "exists" and outer.args[1].sort == witness.sort:
                outer = substitute(outer.args[0], {outer.args[1]: witness})
                outer = all_of(
                    *([part for part in conjuncts(outer) if part not in conjuncts(inner)] or [outer])
                )
        inside = ("So one event lies inside the other. Take probabilities",)
        yield Move(inside, outer, goal, (), x, inner, True, witness)
    else:
        wherever = within(x, *a.args[2:]) if a.op == "sum" else None if a.op == "E" else member(x, a.args[2])
        words: Words = (_BINDERS[a.op],) if wherever is None else (_BINDERS[a.op], ", over ", wherever)
        has_terms: tuple[Term, ...] = (
            (a.args[2] <= a.args[3],) if goal.op in STRICT and a.args[3] is not OO else ()
        )
        if a.op == "prod_over" and goal.op != "==":
            has_terms = (forall_in(x, a.args[2], (left if goal.op == "<=" else right) >= 0),)
        yield Move(words, apply(goal.op, left, right), goal, has_terms, x, wherever)


def _more_terms(goal: Term, small: Term, large: Term, context: list[Term]) -> Iterator[Move]:
    """Two sums of the same terms, over different ranges."""
    body, x = opened(large, [goal, *context])
    if small.op == "sum_over":
        among, ranges = member(x, large.args[2]), [subset(small.args[2], large.args[2])]
    else:
        ends = (large.args[2], small.args[2]), (small.args[3], large.args[3])
        if small.args[3] is OO and large.args[3] is not OO:
            return
        among, ranges = within(x, *large.args[2:]), [a <= b for a, b in ends if a is not b and b is not OO]
    yield Move(("So leaving terms out can only lower the sum",), body >= 0, goal, tuple(ranges), x, among)


def _terms(term: Term) -> list[Term]:
    return [part for arg in term.args for part in _terms(arg)] if term.op == "add" else [term]


def _factors(term: Term) -> tuple[int, list[Term], list[Term]]:
    """Its sign, and the factors above and below the line."""
    if term.op == "num":
        return (-1 if term.value < 0 else 1), [-term if term.value < 0 else term] * (abs(term.value) != 1), []
    if term.op not in ("mul", "div", "neg"):
        return 1, [term], []
    sign, top, bottom = -1 if term.op == "neg" else 1, list[Term](), list[Term]()
    for position, (own, above, below) in enumerate(map(_factors, term.args)):
        above, below = (below, above) if term.op == "div" and position else (above, below)
        sign, top, bottom = sign * own, top + above, bottom + below
    return sign, top, bottom


def _product(sign: int, top: list[Term], bottom: list[Term]) -> Term:
    size = mul(*top) / mul(*bottom) if bottom else mul(*top)
    return size if sign > 0 else -size


def _shared(left: list[Term], right: list[Term]) -> tuple[list[Term], list[Term], list[Term]]:
    """What both have, and what is left of each."""
    same, left_only, right_only = [], [], list(right)
    for part in left:
        twin = next((other for other in right_only if fingerprint(other) == fingerprint(part)), None)
        if twin is None or part is ZERO:
            left_only.append(part)
        else:
            same.append(part)
            right_only.remove(twin)
    return same, left_only, right_only


def _root(term: Term, power: Term) -> Term | None:
    """The term that gives this one when it is raised to the power."""
    if term.op == "pow" and fingerprint(term.args[1]) == fingerprint(power):
        return term.args[0]
    if term.op == "exp":
        sign, top, bottom = _factors(term.args[0])
        _, top, missing = _shared(top, _factors(power)[1])
        if not missing and _factors(power)[::2] == (1, []):
            return apply("exp", _product(sign, top, bottom))
    return ONE if term is ONE else None
