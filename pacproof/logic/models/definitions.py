"""Givens that define a variable, outright or by recursion, and so can be made true by construction."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from pacproof.logic.relations import ASCENDING, DESCENDING
from pacproof.logic.term import BINDERS, Term, all_of, forall, implies, is_whole
from pacproof.logic.traversal import conjuncts, opened
from pacproof.logic.types import is_subtype, parts


@dataclass(frozen=True)
class Definition:
    """Wherever the guard holds, the function is the body, at each parameter plus its shift."""

    function: Term
    parameters: tuple[Term, ...]
    shifts: tuple[int, ...]
    guard: Term
    body: Term

    def uses(self, variable: Term) -> bool:
        return self.body.mentions(variable) or self.guard.mentions(variable)


def clauses(formula: Term) -> list[Term]:
    """Formulas that together say the same, with no conjunction under their `for all` and `implies`."""
    if formula.op == "and":
        return [clause for part in formula.args for clause in clauses(part)]
    if formula.op == "implies":
        return [implies(formula.args[0], clause) for clause in clauses(formula.args[1])]
    if formula.op == "forall" and len(clauses(formula.args[0])) > 1:
        body, x = opened(formula)
        return [forall(x, clause) for clause in clauses(body)]
    return [formula]


def definitions_in(clause: Term) -> Iterator[Definition]:
    """Each way of reading the clause as a definition."""
    bound, guards, equation = list[Term](), list[Term](), clause
    while equation.op in ("forall", "implies"):
        if equation.op == "implies":
            guards.append(equation.args[0])
            equation = equation.args[1]
        else:
            equation, x = opened(equation, [clause, *bound])
            bound.append(x)
    for head, body in (equation.args, equation.args[::-1]) if equation.op == "==" else ():
        function, *arguments = head.args if head.op == "app" else (head,)
        shifted = [_shifted(argument) for argument in arguments]
        parameters, sort = tuple(x for x, _ in shifted), function.sort
        fits = len(parameters) == len(bound) and set(parameters) == set(bound)
        for x in parameters:
            domain, sort = parts(sort)
            fits = fits and x.sort == domain
        if fits and function.op == "var" and function not in bound and is_subtype(body.sort, sort):
            yield Definition(function, parameters, tuple(k for _, k in shifted), all_of(*guards), body)


def _shifted(term: Term) -> tuple[Term, int]:
    """As another term plus a whole number."""
    if term.op == "add" and len(term.args) == 2:
        for rest, shift in (term.args, term.args[::-1]):
            if is_whole(shift):
                return _shifted(rest)[0], _shifted(rest)[1] + int(shift.value)
    return term, 0


def recursive(definitions: Sequence[Definition]) -> set[Term] | None:
    """The functions that are defined by recursion. None unless all can hold at once, whatever else does.

    In a cycle of definitions each has a first whole argument, its time, which the guard bounds from below.
    No call may go forward in time, and those that do not go back must form no cycle. Then induction on
    the time gives every value.
    """
    by_name = {d.function: d for d in definitions}
    reach = {f: {g for g in by_name if d.uses(g)} for f, d in by_name.items()}
    for middle in by_name:
        for reached in reach.values():
            reached |= reach[middle] if middle in reached else set()
    at_once: dict[Term, set[Term]] = {}
    for f, definition in by_name.items():
        if cycle := {g: _time(by_name[g]) for g in reach[f] if f in reach[g]}:
            if None in cycle.values() or not _starts(definition, list(cycle)):
                return None
            now = cycle[f] or 0
            calls = list(
                _calls(definition.body, cycle, {definition.parameters[now]: -definition.shifts[now]})
            )
            if any(lead is None or lead > 0 for _, lead in calls):
                return None
            at_once[f] = {g for g, lead in calls if lead == 0}
    try:
        TopologicalSorter(at_once).prepare()
    except CycleError:
        return None
    return set(at_once) if len(by_name) == len(definitions) else None


def _time(definition: Definition) -> int | None:
    return next((k for k, x in enumerate(definition.parameters) if x.sort == "int"), None)


def _starts(definition: Definition, cycle: list[Term]) -> bool:
    time = definition.parameters[_time(definition) or 0]
    for part in () if any(map(definition.guard.mentions, cycle)) else conjuncts(definition.guard):
        if part.op == "in" and part.args[1].op == "range":
            part = part.args[1].args[0] <= part.args[0]
        lo, x = (
            part.args if part.op in ASCENDING else part.args[::-1] if part.op in DESCENDING else (time, None)
        )
        if x is time and not any(map(lo.mentions, definition.parameters)):
            return True
    return False


def _calls(
    term: Term, times: Mapping[Term, int | None], leads: Mapping[Term, int]
) -> Iterator[tuple[Term, int | None]]:
    """The calls of these functions, each with how far ahead of the present it can be, if that is known."""

    def lead(moment: Term) -> int | None:
        x, shift = _shifted(moment)
        return leads[x] + shift if x in leads else None

    args = term.args
    if not any(map(term.mentions, times)):
        return
    if term.op == "var":
        yield term, None
    elif term.op == "app" and args[0] in times:
        position = 1 + (times[args[0]] or 0)
        yield args[0], lead(args[position]) if position < len(args) else None
        args = args[1:]
    elif term.op in BINDERS:
        inner = {x: k for x, k in leads.items() if x is not args[1]}
        is_ranged = term.op in ("sum_over", "prod_over", "vector_sum", "matrix_sum") and args[2].op == "range"
        last = lead(args[3]) if term.op == "sum" else lead(args[2].args[1]) if is_ranged else None
        yield from _calls(args[0], times, inner if last is None else {**inner, args[1]: last})
        args = args[2:]
    for arg in args:
        yield from _calls(arg, times, leads)
