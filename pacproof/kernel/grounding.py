"""Grounding in a model: where variables get their values."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.definedness import defined
from pacproof.kernel.derivatives import differentiate
from pacproof.logic.models import folding as f
from pacproof.logic.models.analysis import Analysis
from pacproof.logic.models.core import MAX_STEPS, Scope
from pacproof.logic.models.definitions import Definition, definitions_in, recursive
from pacproof.logic.models.model import Model
from pacproof.logic.models.objects import Function, Object
from pacproof.logic.term import FALSE, TRUE, Term, call, maximum, minimum, num
from pacproof.logic.values import OutOfReach


class EndlessRecursion(OutOfReach):
    """A formula asks about a recurrence at infinitely many indices."""


def all_labelings(points: Term) -> Term:
    """Every labeling of so many points, at least one."""
    return call("all_labelings", "class", points)


def thresholds(points: Term) -> Term:
    """The thresholds on so many ordered points, at least one. Their number need not be a power of 2."""
    return call("thresholds", "class", points)


CLASSES = (all_labelings, thresholds)  # the only ones that a model can hold


def quantity(term: Term, concepts: Term) -> Term | None:
    """What vc, size or growth comes to for one of those classes."""
    d, is_whole = concepts.args[0], concepts.name == "all_labelings"
    match term.name, term.args[1:]:
        case "vc", []:
            return d if is_whole else num(1)
        case "size", []:
            return 2**d if is_whole else d + 1
        case "growth", [m]:
            points = minimum(d, maximum(m, 0))
            return 2**points if is_whole else points + 1
    return None


class Grounding(Analysis):
    """The meaning of a term that has a value. What it gives for any other term means nothing."""

    def __init__(self, model: Model, steps: int = MAX_STEPS) -> None:
        sizes, roots = Counter(x.sort for x in model.elements), {root.variable.name for root in model.roots}
        super().__init__(sizes, model.dimension, steps, roots)
        self._values, self._witnesses = dict(model.values), dict(model.witnesses)
        self._fixed: dict[Term, Object] = {root.variable: root.variable for root in model.roots}
        for x in model.elements:
            self._fixed[x] = num([y for y in model.elements if y.sort == x.sort].index(x))
        found = [d for x, clause in model.definitions for d in definitions_in(clause) if d.function is x]
        cyclic = recursive(found)
        if cyclic is None or [d.function for d in found] != [x for x, _ in model.definitions]:
            raise OutOfReach("the model's definitions cannot all hold")
        self._definitions, self._recursive = {d.function: d for d in found}, cyclic
        # What has to hold for the definitions to have values where they were used.
        self.conditions: list[Term] = []

    def variable(self, x: Term) -> Object:
        if x in self._definitions:
            return self._defined(self._definitions[x], ())
        return self._fixed[x] if x in self._fixed else self.value_of(x)

    def value_of(self, x: Term) -> Object:
        return self.meaning(self._values[x], {}) if x in self._values else super().variable(x)

    def _defined(self, definition: Definition, arguments: tuple[Object, ...]) -> Object:
        if len(arguments) < len(definition.parameters):
            domain = definition.parameters[len(arguments)].sort
            return Function(domain, lambda x: self._defined(definition, (*arguments, x)))
        if (key := (definition, arguments)) not in self.known:
            self.known[key] = self._unfolded(definition, arguments)
        return self.known[key]

    def _unfolded(self, definition: Definition, arguments: Sequence[Object]) -> Object:
        is_symbolic = self.is_symbolic(tuple(arguments))
        if is_symbolic and definition.function in self._recursive:
            raise EndlessRecursion("a recurrence cannot be followed to every index")
        self.spend(50)
        scope = {
            x: f.minus(cast(Term, argument), num(shift)) if shift else argument
            for x, argument, shift in zip(definition.parameters, arguments, definition.shifts, strict=True)
        }
        guard = self.scalar(definition.guard, scope)
        if definition.function in self._recursive:
            guard = f.truth(self.decide(guard, likely=True))
        if guard is not FALSE and not is_symbolic:
            needs = f.every(self.scalar(condition, scope) for condition in defined(definition.body))
            self.conditions += [] if self.is_symbolic((guard, needs)) else [f.implication(guard, needs)]
        inside: Callable[[], Object] = partial(self.meaning, definition.body, scope)
        return self.branch(guard, inside, lambda: self.applied(self.value_of(definition.function), arguments))

    def quantified(self, term: Term, scope: Scope) -> Term:
        if term in self._witnesses:
            there = self.scalar_body(term, scope)(self.meaning(self._witnesses[term], {}))
            if not self.is_symbolic(there) and self.decide(there) == (term.op == "exists"):
                return TRUE if term.op == "exists" else FALSE
        return super().quantified(term, scope)

    def _compute(self, term: Term, scope: Scope) -> Object:
        concepts = self.concepts(term.args[0]) if term.op == "call" and term.args else None
        if concepts and (meaning := quantity(term, concepts)) is not None:
            return self.meaning(meaning, scope)
        found = super()._compute(term, scope)
        return _by_the_rules(cast(Term, found)) if term.op in ("derivative", "differentiable") else found

    def concepts(self, x: Term) -> Term | None:
        return self._values.get(x) if x.sort == "class" and x not in self._definitions else None


def _by_the_rules(written: Term) -> Term:
    """A derivative worked out where the rules of calculus apply, and left as it is written elsewhere."""
    body, x, point = written.args
    try:
        slope, conditions = differentiate(body, x)
    except Rejected:
        return written
    applies = f.folded(f.every(conditions), {x: point})
    if written.op == "differentiable":
        return f.some([applies, written])
    return f.either(applies, f.folded(slope, {x: point}), written)
