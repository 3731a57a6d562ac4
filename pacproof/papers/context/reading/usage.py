"""How each step's letters are used around it, which tells their types."""

from dataclasses import replace
from functools import cache, reduce
from operator import or_

from pacproof.papers.context.facts import Step
from pacproof.papers.context.reading.places import Unit
from pacproof.papers.math.api import Notation, survey


def with_notation(steps: list[Step], homes: dict[str, Unit]) -> list[Step]:
    """For each letter the nearest use counts: in the theorem, then its section, its chapter and the paper."""

    @cache
    def own(unit: Unit) -> Notation:
        return survey(unit.formulas)

    @cache
    def within(unit: Unit) -> Notation:
        return reduce(or_, map(within, unit.children), own(unit))

    @cache
    def around(unit: Unit) -> Notation:
        near = own(unit).over(within(unit))
        near = near.over(within(unit.kin)) if unit.kin else near
        return near.over(around(unit.parent)) if unit.parent else near

    return [replace(step, notation=around(homes[step.id])) for step in steps]
