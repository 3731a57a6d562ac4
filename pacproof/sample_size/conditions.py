"""A theorem's givens, read as conditions on a sample size and on named parameters."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pacproof.language.document import Statement
from pacproof.logic.term import BINDERS, Term
from pacproof.logic.traversal import conjuncts, substitute, subterms, unfold, variables
from pacproof.logic.types import NUMBERS
from pacproof.logic.values import Undecided, Undefined, holds
from pacproof.runtime.errors import InputError


@dataclass(frozen=True)
class Condition:
    """One comparison of a given. `written` keeps the author's names, and `given` is its whole chain."""

    formula: Term
    written: Term
    given: Term

    def at(self, values: Mapping[Term, Term]) -> "Condition":
        return Condition(substitute(self.formula, values), self.written, self.given)

    @property
    def unknowns(self) -> list[Term]:
        return _unknowns(self.formula)


def truth(formula: Term) -> bool | None:
    """Whether a formula without variables is defined and true; None if ball arithmetic cannot tell."""
    try:
        return holds(formula)
    except Undefined:
        return False
    except Undecided:
        return None


def lower_limit(formula: Term, variable: Term) -> Term | None:
    """The other side, if the formula has the variable alone on its greater side."""
    sides = _smaller_and_greater(formula)
    return sides[0] if sides and sides[1] is variable and not sides[0].mentions(variable) else None


def _smaller_and_greater(formula: Term) -> tuple[Term, ...] | None:
    return {"<": formula.args, "<=": formula.args, ">": formula.args[::-1], ">=": formula.args[::-1]}.get(
        formula.op
    )


class SampleTheorem:
    """A theorem with one variable taken as its sample size: `m`, unless another is named or evident."""

    def __init__(self, statement: Statement, size: str | None = None) -> None:
        self.statement, self.name = statement, statement.bound or statement.id
        self.conditions = [
            Condition(unfold(part), part, given.formula)
            for given in statement.givens
            for part in conjuncts(given.formula)
        ]
        self.size = self._size(size)
        on_size = [condition for condition in self.conditions if condition.formula.mentions(self.size)]
        numeric = [c for c in on_size if {self.size, *self.parameters.values()}.issuperset(c.unknowns)]
        # Demands decide the sample size. Premises mention it too, but describe what is being bounded.
        subjects = self._subjects(numeric)
        self.demands = [c for c in numeric if subjects.isdisjoint(c.unknowns)] or numeric
        self.premises = [
            c
            for c in self.conditions
            if c not in self.demands and (c in on_size or not subjects.isdisjoint(c.unknowns))
        ]
        if not self.demands:
            cause = f"no given of {self.name} limits the sample size {self.size} by numbers alone"
            raise InputError(cause, statement.span)

    def _subjects(self, on_size: list[Condition]) -> set[Term]:
        """What the claim bounds from above, as p in `show p <= delta`, unless m's formula has it."""
        limits = filter(None, (lower_limit(condition.formula, self.size) for condition in on_size))
        sides = filter(None, map(_smaller_and_greater, conjuncts(self.statement.problem.claim)[:1]))
        return {smaller for smaller, _ in sides} - {self.size, *_unknowns(*limits)}

    def _size(self, wanted: str | None) -> Term:
        numbers = {x.name: x for x in self.statement.variables if x.sort in NUMBERS}
        if (wanted or "m") in numbers:
            return numbers[wanted or "m"]
        integers = [x for x in numbers.values() if x.sort == "int" and wanted is None]
        for condition in reversed(self.conditions):
            limited = [x for x in integers if lower_limit(condition.formula, x) is not None]
            if len(condition.formula.free) > 1 and limited:
                return limited[0]
            mentioned = [x for x in integers if condition.formula.mentions(x)]
            if len(mentioned) == 1 and len(condition.formula.free) > 1:
                return mentioned[0]
        raise InputError(
            f"{self.name} has no variable {wanted or 'm'} for the sample size; "
            f"its variables are {', '.join(numbers) or 'none'}",
            self.statement.span,
        )

    @cached_property
    def parameters(self) -> dict[str, Term]:
        """What can be given a value: variables, and quantities by their `let` or by their own name."""
        formulas = [condition.formula for condition in self.conditions]
        varying = [self.size, *(part.args[1] for part in subterms(*formulas) if part.op in BINDERS)]
        calls = [x for x in _unknowns(*formulas) if x.op == "call" and not any(map(x.mentions, varying))]
        numbers = [x for x in self.statement.variables if x.sort in NUMBERS and x is not self.size]
        lets = {unfold(let.body): let.name for let in self.statement.lets}
        uses = Counter(x.name for x in (*calls, *numbers))
        return {
            lets.get(x) or (x.name if uses[x.name] == 1 else str(x).replace(" ", "")): x for x in calls
        } | {x.name: x for x in numbers}

    @cached_property
    def required(self) -> list[str]:
        """The parameters that the sample size depends on."""
        needed = _unknowns(*(condition.formula for condition in self.demands))
        return [name for name, term in self.parameters.items() if term in needed]


def _unknowns(*formulas: Term) -> list[Term]:
    """The outermost calls of unknown functions, and the variables outside them."""
    found: dict[Term, None] = {}
    free, waiting = set(variables(*formulas)), list(reversed(formulas))
    while waiting:
        term = waiting.pop()
        if term.op == "call" or term in free:
            found[term] = None
        else:
            waiting += reversed(term.args)
    return list(found)
