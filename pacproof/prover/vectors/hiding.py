"""Recurrences and telescoping sums of lengths, which expanding would scatter, as claims about sequences."""

from collections.abc import Callable

from pacproof.logic.roles import Role
from pacproof.logic.term import Term, all_of, placeholder
from pacproof.logic.traversal import substitute, subterms
from pacproof.logic.types import NUMBERS, kind_of
from pacproof.prover import facts
from pacproof.prover.facts import Fact
from pacproof.prover.rewrite.placeholders import Placeholders
from pacproof.prover.search.context import Context


def _is_hidden(term: Term) -> bool:
    """A vector, a matrix, or a member of a sequence of states or the like."""
    is_member = term.op == "app" and all(arg.sort in NUMBERS for arg in term.args[1:])
    return term.sort in ("vector", "matrix") or (is_member and kind_of(term.sort) == "variable")


class _Hider:
    """Gives each number that is made from vectors or states the name of a function of its indices."""

    def __init__(self) -> None:
        self.placeholders = Placeholders("length")
        self.uses: dict[Term, set[Term]] = {}

    def hidden(self, term: Term) -> Term:
        if not any(_is_hidden(p) for p in subterms(term)):
            return term
        if term.sort != "real" or not any(_is_hidden(arg) for arg in term.args):
            return term.with_args(tuple(map(self.hidden, term.args)))
        places = [a for p in subterms(term) if p.op == "app" for a in p.args[1:] if not _is_hidden(a)]
        places += [p for p in subterms(term) if p.op == "var" and p.role is Role.BOUND]
        parameters: dict[Term, Term] = {}
        for place in dict.fromkeys(place for place in places if place.free <= term.free):
            parameters[place] = placeholder(f"index{len(parameters)}", place.sort)
        # A number such as the 1 of x(1) may also be a coefficient, which has to stay.
        shape = _at_parameters(term, parameters)
        parameters = {place: x for place, x in parameters.items() if shape.mentions(x)}
        name = self.placeholders.of(shape, list(parameters.values()))
        self.uses.setdefault(name, set()).add(name(*parameters))
        return name(*parameters)


def _at_parameters(term: Term, parameters: dict[Term, Term]) -> Term:
    calls = {
        call: call.with_args(tuple(parameters.get(arg, arg) for arg in call.args))
        for call in subterms(term)
        if call.op == "app" and not any(_is_hidden(arg) for arg in call.args)
    }
    return substitute(term, calls | {place: x for place, x in parameters.items() if place.free})


def as_sequences(context: Context, goal: Term, prove: Callable[[Context, Term], Fact | None]) -> Fact | None:
    if not any(_is_hidden(p) for p in subterms(goal)):
        return None
    found = context.remember(("as sequences", goal), lambda: _hidden(context, goal))
    if found is None:
        return None
    general_context, general, placeholders, reasons = found
    shown = prove(general_context, general)
    return shown and placeholders.restored(goal, shown, reasons)


def _hidden(context: Context, goal: Term) -> tuple[Context, Term, Placeholders, dict[Term, Fact]] | None:
    hider = _Hider()
    plain, own = hider.hidden(goal), list(hider.uses)
    has_ends = any(len(hider.uses[name]) > 2 for name in own)  # as a telescoping sum has
    reasons = {hider.hidden(formula): fact for formula, fact in context.facts.items()}
    reasons = {f: fact for f, fact in reasons.items() if not any(_is_hidden(p) for p in subterms(f))}
    general = all_of(*(formula for formula in reasons if formula.op == "forall"))
    is_recurrent = any(general.mentions(name) and len(hider.uses[name]) > 2 for name in own)
    is_shifted = any(place.op == "add" for name in own for use in hider.uses[name] for place in use.args)
    is_summed = has_ends and any(p.op in ("sum", "sum_over") for p in subterms(goal))
    if not is_shifted or not (is_recurrent or is_summed):
        return None
    reasons |= hider.placeholders.signs()
    return Context(context.attempt, map(facts.assume, reasons)), plain, hider.placeholders, reasons
