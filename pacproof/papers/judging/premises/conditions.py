"""Customary conditions: what authors take for granted, and a proof may assume if it says so.

The list is closed. A term has a value, which covers sets that are finite or not empty. A number is positive,
non-negative, whole or at least 1. A probability or an accuracy is below 1.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from pacproof.kernel.definedness import defined
from pacproof.logic import term as t
from pacproof.logic.build import forall_in, probability, range_
from pacproof.logic.models.definitions import clauses
from pacproof.logic.relations import ASCENDING, DESCENDING, ORDERS, RELATIONS, STRICT
from pacproof.logic.roles import Role
from pacproof.logic.signature import ROUNDINGS
from pacproof.logic.term import Term, apply
from pacproof.logic.text import index_range
from pacproof.logic.traversal import arguments, conjuncts, fresh, opened, subterms, variables
from pacproof.logic.types import NUMBERS, Sort, kind_of, parts
from pacproof.logic.values import holds
from pacproof.papers.judging.shapes import comparison

_ACCURACY = re.compile(r"(\\(var)?epsilon|\\delta|p|q)(?![A-Za-z])")
_COUNT = re.compile(r"[dkKmnNtT](?![A-Za-z])")
_ANY_NUMBER = re.compile(r"[xyz](?![A-Za-z])")

Letters = Mapping[str, str]  # the paper's letter for each variable's name


def with_value(formula: Term) -> list[Term]:
    """What it means to assert a formula: its terms have values, and it holds.

    "f(x) = ln x for all x" is taken to speak only of the x at which its terms have values.
    """
    guarded = _where_defined(formula, ())
    return [*values_needed(guarded), guarded]


def _where_defined(formula: Term, bound: tuple[Term, ...]) -> Term:
    if formula.op == "forall":
        body, x = opened(formula, bound)
        return t.forall(x, _where_defined(body, (*bound, x)))
    if formula.op == "and":
        return t.all_of(*(_where_defined(part, bound) for part in formula.args))
    if formula.op == "==" and formula.args[0].sort == "bool" and values_needed(formula):
        both_ways = t.all_of(t.implies(*formula.args), t.implies(*formula.args[::-1]))
        return _where_defined(both_ways, bound)
    guard, body = formula.args if formula.op == "implies" else (t.TRUE, formula)
    if body.op == "forall":
        body = _where_defined(body, bound)
    needed = [*values_needed(guard), *([] if body.op == "forall" else values_needed(body))]
    limits = [condition for condition in needed if any(_restricts(condition, x) for x in bound)]
    own = values_needed(guard)
    for stage in reversed(_staged([*(c for c in limits if c in own), *conjuncts(guard), *limits])):
        body = t.implies(t.all_of(*stage), body)
    return body


def _staged(conditions: Sequence[Term]) -> list[list[Term]]:
    """A conjunction needs values for all its parts, so one that gets its value from another comes later."""
    stages: list[list[Term]] = []
    for condition in dict.fromkeys(conditions):
        if not stages or not set(values_needed(condition)).isdisjoint(stages[-1]):
            stages.append([])
        stages[-1].append(condition)
    return stages


def _restricts(condition: Term, x: Term) -> bool:
    """Whether x is a number in it, and not only a place at which an unknown function is taken."""
    if condition.op == "app" or not condition.mentions(x) or kind_of(x.sort) not in (*NUMBERS, "dist"):
        return False
    return condition is x or any(_restricts(arg, x) for arg in condition.args)


def values_needed(formula: Term) -> list[Term]:
    """The conditions under which its terms have values, without those that go without saying."""
    return list(dict.fromkeys(part for c in defined(formula) for part in _singly(_unobvious(c))))


def _singly(condition: Term) -> list[Term]:
    """One at a time, since each may need those before it in order to have a value."""
    found = []
    for clause in clauses(condition):
        if clause.op == "==" and clause.args[0].op == "Pr" and clause.args[1] is t.ONE:
            (body, outcome), law = opened(clause.args[0]), clause.args[0].args[2]
            parts = _singly(body)
            found += [t.eq(probability(p, outcome, law), 1) if p.mentions(outcome) else p for p in parts]
        else:
            found.append(clause)
    return found


def plain_values(formulas: Sequence[Term], stated: Sequence[Term]) -> list[Term]:
    """The same conditions as an author would put them: 1 - f is not 0, and not 2(1 - f)^2.

    Those that only repeat a `stated` bound are left out.
    """
    known = [gap > 0 for formula in stated for gap in _gaps(formula)]
    known += [formula for formula in stated if formula.op == "finite"]
    found = list(known)
    for condition in (condition for formula in formulas for condition in values_needed(formula)):
        for part in _plain(condition, found):
            if part.op == ">" and (weaker := apply("!=", *part.args)) in found:
                found[found.index(weaker)] = part
            elif part not in found and not (part.op == "!=" and apply(">", *part.args) in found):
                found.append(part)
    return [condition for condition in dict.fromkeys(found) if condition not in known]


def _gaps(bound: Term) -> Iterator[Term]:
    """Which of x and 1 - x a comparison of x with a number makes positive."""
    if bound.op in ORDERS:
        small, large = bound.args if bound.op in ASCENDING else bound.args[::-1]
        is_strict = len(bound.op) == 1
        if small.op == "num" and (small.value > 0 or (is_strict and small.value == 0)):
            yield large
        if large.op == "num" and (large.value < 1 or (is_strict and large.value == 1)):
            yield 1 - small


def _plain(condition: Term, known: Sequence[Term]) -> list[Term]:
    op, args = condition.op, condition.args
    if op == "or" and args[0] in known:
        return []
    if op in ("forall", "implies") and not _plain(args[op == "implies"], known):
        return []
    inner = args[0].args[0] if op == "==" and args[0].op == "Pr" else condition
    if inner.op in ("summable", "bounded") and inner.args[-1].free <= condition.free:
        finite = apply("finite", inner.args[-1])
        if finite in known or (inner.op == "summable" and inner.args[-1].op in ("var", "app")):
            return [finite]
    if op not in ("!=", ">") or args[1] is not t.ZERO:
        return [condition]
    term = args[0]
    factors = [f for f in (term.args if term.op in ("mul", "div") else (term,)) if not _is_positive(f, known)]
    if op == "!=" and term.op == "pow" and term.args[1].op == "num" and term.args[1].value > 0 and factors:
        factors = [term.args[0]]
    if (factors and factors[0] is term) or (op == ">" and len(factors) > 1):
        return [condition]
    return [part for factor in factors for part in _plain(apply(op, factor, t.ZERO), known)]


def _is_positive(term: Term, known: Sequence[Term]) -> bool:
    is_exponential = term.op == "exp" or (term.op == "pow" and _is_positive(term.args[0], known))
    return is_exponential or (term > 0) in known or _is_true(term > 0)


def _unobvious(condition: Term, known: frozenset[Term] = frozenset()) -> Term:
    """That expectations exist is taken for granted, and that 2 is not 0 needs no saying."""
    op, args = condition.op, condition.args
    if condition in known:
        return t.TRUE
    if op == "and":
        return t.all_of(*(part for arg in args if (part := _unobvious(arg, known)) is not t.TRUE))
    if op in ("forall", "implies") or (op == "==" and args[0].op == "Pr" and args[1] is t.ONE):
        holder, position = (args[0], 0) if op == "==" else (condition, int(op == "implies"))
        inner = _unobvious(holder.args[position], known.union(conjuncts(args[0]) if position else ()))
        rebuilt = holder.with_args((*holder.args[:position], inner, *holder.args[position + 1 :]))
        return t.TRUE if inner is t.TRUE else t.eq(rebuilt, 1) if op == "==" else rebuilt
    is_true = _is_obvious(condition) or _is_true(args[0] if op == "or" and args else condition)
    return t.TRUE if is_true else condition


def _is_obvious(condition: Term) -> bool:
    op, args = condition.op, condition.args
    if op in ("finite", "summable"):
        domain = args[-1]
        return domain.op == "elements" or (domain.op == "range" and t.OO not in subterms(domain))
    if op == "nonempty":
        return bool(args[0].args) and (
            args[0].op == "elements" or (args[0].op == "set" and args[0].args[0] is t.TRUE)
        )
    return op == "integrable" or (op == "integer" and args[0].sort == "int")


def _is_true(formula: Term) -> bool:
    with suppress(ArithmeticError):
        return not formula.free and not formula.nesting and formula.op in RELATIONS and holds(formula)
    return False


def as_said(condition: Term) -> Term:
    """A power has a value in three cases, of which an author means the first: its base is positive."""
    if condition.op == "or" and condition.args:
        return condition.args[0]
    if condition.op == "==" and condition.args[0].op == "Pr" and condition.args[1] is t.ONE:
        body, outcome = opened(condition.args[0])
        sure = t.eq(probability(as_said(body), outcome, condition.args[0].args[2]), 1)
        return sure if body.mentions(outcome) else as_said(body)
    if condition.op in ("forall", "implies", "and"):
        return condition.with_args(
            tuple(as_said(arg) if arg.sort == "bool" else arg for arg in condition.args)
        )
    return condition


def with_positive_bases(condition: Term, letter: Letters) -> Term:
    """As it is said, unless an exponent counts: such a power may well have a negative base."""
    if condition.op in ("forall", "implies", "and"):
        inner = (with_positive_bases(arg, letter) if arg.sort == "bool" else arg for arg in condition.args)
        return condition.with_args(tuple(inner))
    if condition.op != "or" or len(condition.args) != 3 or not condition.args[0].free:
        return condition
    exponent = conjuncts(condition.args[-1])[-1]
    return (
        condition
        if all(_COUNT.match(letter.get(name, "n")) for name, _ in exponent.free)
        else as_said(condition)
    )


def signs(
    formulas: Sequence[Term], stated: Sequence[Term], described: Collection[str], letter: Letters
) -> list[Term]:
    """The customary conditions on the numbers in `formulas`, the strongest that leave `stated` as it is.

    To tighten a bound that the author chose would hide a slip, so a side that has a bound gets no other.
    The variables in `described` have a definition, or were said to be any real number.
    """
    below, above = _bounded(stated)
    # To write |x| is to allow x either sign.
    below |= {part.args[0].name for part in subterms(*formulas) if part.op == "abs"}
    # The p of a moment or a norm is no probability.
    orders = variables(*(p.args[1] for p in subterms(*formulas) if p.op == "pow" and p.args[0] is not t.E))
    found = []
    for x in variables(*formulas):
        if x.name in described or not letter[x.name] or _result(x.sort) not in NUMBERS:
            continue
        is_count = x.sort in NUMBERS and (x.sort == "int" or bool(_COUNT.match(letter[x.name])))
        if x.name not in below:
            found.append(_throughout(x, lambda value: value >= 1) if is_count else _throughout(x, _positive))
        is_accuracy = _ACCURACY.match(letter[x.name]) and not (letter[x.name][0] in "pq" and x in orders)
        if x.name not in above and _result(x.sort) == "real" and is_accuracy:
            found.append(_throughout(x, lambda value: value < 1))
        if is_count and x.sort == "real" and x in _counted(formulas):
            found.append(t.integer(x))
    return list(dict.fromkeys([*found, *_positive_parts(formulas), *_weights(formulas[0])]))


def _weights(claim: Term) -> Iterator[Term]:
    """A difference by which both sides of an inequality weigh their terms, such as the width of a bin."""
    if claim.op in ORDERS and claim.args[0].op == claim.args[1].op == "sum":
        left, right = claim.args
        (body, i), other = opened(left), right.args[0]
        is_shared = left.args[1:] == right.args[1:] and body.op == other.op == "mul"
        if is_shared and left.args[0].args[0] is other.args[0] and _is_gap(body.args[0], body):
            yield forall_in(i, range_(*left.args[2:]), body.args[0] >= 0)


def in_range(formulas: Sequence[Term], stated: Sequence[Term]) -> list[Term]:
    """A family that is spoken of for i = 1, ..., K has a value only there, whatever its index is called."""
    ranges: dict[tuple[Term, int], Term] = {}
    for formula in stated:
        if (ends := index_range(formula)) and ends[1] is not None and ends[1].free:
            (body, i), over = opened(formula), apply("range", ends[0], ends[1])
            ranges |= {place: over for place, index in arguments(body) if index is i}
    compared = {x for f in stated if f.op in RELATIONS for x in f.args if all(side.free for side in f.args)}
    found = []
    for place, x in arguments(*formulas):
        is_free = x.op == "var" and any(formula.mentions(x) for formula in formulas)
        if is_free and place in ranges and x not in compared and not ranges[place].mentions(x):
            found += [
                *[t.integer(x)] * (x.sort != "int"),
                x >= ranges[place].args[0],
                x <= ranges[place].args[1],
            ]
    return list(dict.fromkeys(found))


def _positive(value: Term) -> Term:
    return value > 0


def _result(sort: Sort) -> Sort:
    return _result(parts(sort)[1]) if kind_of(sort) == "function" else sort


def _throughout(f: Term, condition: Callable[[Term], Term]) -> Term:
    """The condition on a number, or on each value of a sequence or a function."""
    if kind_of(f.sort) != "function":
        return condition(f)
    domain = parts(f.sort)[0]
    x = fresh("i" if domain == "int" else "u", domain, [f])
    return t.forall(x, _throughout(f(x), condition))


def _bounded(stated: Sequence[Term]) -> tuple[set[str], set[str]]:
    """The names that are compared with a constant: from below, and from above."""
    below, above = set[str](), set[str]()
    for formula in (part for whole in stated for part in _asserted(whole)):
        is_listed = formula.op == "in" and formula.args[1].op == "elements"
        if is_listed or (formula.op == "or" and formula.args and all(a.op == "==" for a in formula.args)):
            subject = formula.args[0] if is_listed else formula.args[0].args[0]
            below.add(subject.name)
            above.add(subject.name)
        if (core := comparison(formula)) is None or core.op == "!=":
            continue
        for position, (side, other) in enumerate((core.args, core.args[::-1])):
            # A mean or an absolute value that is bounded speaks of a quantity of either sign.
            if side.op in ("E", "abs") and side.args[0].op in ("var", "app") and not other.free:
                below.update([side.args[0].name] * (side.op == "abs" or other.value <= 0))
            is_lower = (core.op in DESCENDING) == (position == 0)
            # To write -T <= x is to allow x either sign.
            if side.op in ("var", "app") and is_lower and _is_negated(other):
                below.add(side.name)
            # So is to name a function's least value.
            if side.op == "app" and is_lower and other.op == "var" and _is_everywhere(side):
                below.add(side.name)
            if side.op in ("var", "app") and not other.free:
                pins = other.value >= 1 if is_lower else other.op == "num" and other.value <= 0
                below.update([side.name] * (is_lower or pins or core.op == "=="))
                above.update([side.name] * (not is_lower or pins or core.op == "=="))
    return below, above


def _is_everywhere(call: Term) -> bool:
    return all(x.op == "var" and x.sort != "int" for x in call.args[1:]) and Role.BOUND in call.roles


def _is_negated(bound: Term) -> bool:
    is_scaled = bound.op in ("mul", "div") and _is_negated(bound.args[0])
    return is_scaled or bound.op == "neg" or bound.value < 0


def _asserted(formula: Term) -> Iterator[Term]:
    for part in conjuncts(formula):
        if part.op in ("forall", "implies"):
            yield from _asserted(part.args[part.op == "implies"])
        else:
            yield part


def _counted(formulas: Sequence[Term]) -> list[Term]:
    nodes = list(subterms(*formulas))
    exponents = [node.args[1] for node in nodes if node.op == "pow" and node.args[0] is not t.E]
    return [*exponents, *variables(*(node for node in nodes if node.op in ROUNDINGS))]


def _positive_parts(formulas: Sequence[Term]) -> Iterator[Term]:
    """What is divided by or raised to a power, such as 1 - gamma, is positive and not merely allowed."""
    for node in subterms(*formulas, under_binders=False):
        is_power = node.op == "pow" and not t.is_whole(node.args[1]) and node.args[1].sort != "int"
        if node.op == "div" or is_power:
            part = node.args[node.op == "div"]
            yield from (p > 0 for p in subterms(part, under_binders=False) if p.free and _is_gap(p, part))


def _is_gap(part: Term, whole: Term) -> bool:
    direct = part is whole or (whole.op in ("mul", "div") and part in whole.args)
    return direct and part.op == "add" and any(arg.op == "neg" or arg.value < 0 for arg in part.args)


def weakened(condition: Term) -> list[Term]:
    """The weaker customary conditions, the weakest first."""
    if condition.op == "forall":
        body, x = opened(condition)
        return [t.forall(x, weaker) for weaker in weakened(body)]
    if condition.op in STRICT:
        return [apply(condition.op + "=", *condition.args)]
    is_count = condition.op == ">=" and condition.args[1] is t.ONE
    if not is_count:
        return []
    return [condition.args[0] >= 0, *[condition.args[0] > 0] * (condition.args[0].sort == "real")]


def restricts_any_number(condition: Term, letter: Letters) -> bool:
    """Whether it gives a sign to a letter such as x, which by custom has none."""
    side = condition.args[0] if condition.op in DESCENDING else condition
    return side.op == "var" and bool(_ANY_NUMBER.match(letter[side.name]))


def comfortable(formulas: Sequence[Term], letter: Letters) -> list[Term]:
    """Counts that are not tiny and accuracies that are not large, which an author may well have in mind."""
    found = []
    for x in (x for x in variables(*formulas) if x.sort in NUMBERS):
        if _COUNT.match(letter[x.name]):
            found.append(x >= 3)
        elif _ACCURACY.match(letter[x.name]) and x.sort == "real" and letter[x.name].startswith("\\"):
            found.append(4 * x <= 1)
    return found
