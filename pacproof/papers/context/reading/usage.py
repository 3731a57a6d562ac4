"""How each step's letters are used around it, which tells their types."""

from dataclasses import replace
from functools import cache, reduce
from operator import or_

from pacproof.papers.context.facts import Step
from pacproof.papers.context.reading.places import Unit
from pacproof.papers.math.api import Notation, survey
from pacproof.papers.math.reading.notation import FUNCTION_LETTERS, Use
from pacproof.papers.math.syntax import DERIVATIVE, Operator, walk
from pacproof.papers.math.vocabulary import LOGARITHMS


def with_notation(steps: list[Step], homes: dict[str, Unit]) -> list[Step]:
    """For each letter the nearest use counts: in the theorem, its section, its chapter, earlier chapters."""

    @cache
    def own(unit: Unit) -> Notation:
        return survey(unit.formulas)

    @cache
    def within(unit: Unit) -> Notation:
        return reduce(or_, map(within, unit.children), own(unit))

    @cache
    def lent(unit: Unit) -> Notation:
        """What a chapter hands on."""
        return reduce(or_, (within(each) for each in unit.children if not each.is_digression), own(unit))

    @cache
    def around(unit: Unit) -> Notation:
        near = own(unit).over(within(unit))
        near = near.over(within(unit.kin)) if unit.kin else near
        if unit.parent is None:
            return near
        if unit.parent.parent:
            return near.over(around(unit.parent))
        chapters = unit.parent.children
        return near.over(reduce(or_, map(lent, chapters[: chapters.index(unit)]), Notation()))

    natural = {homes[step.id] for step in steps if _needs_natural_logarithm(step, around(homes[step.id]))}
    return [
        replace(
            step,
            notation=around(homes[step.id]),
            settings={"log": "e", **step.settings} if homes[step.id] in natural else step.settings,
        )
        for step in steps
    ]


def _needs_natural_logarithm(step: Step, uses: Notation) -> bool:
    """Calculus with a bare log tells its base, unless the step itself shows another logarithm."""
    operators = [node for node in walk(step.claim) if isinstance(node, Operator)]
    bare = {node.name == r"\log" and node.below is None for node in operators if node.name in LOGARITHMS}
    slopes = [name[:-1] for name in step.letters if name.endswith("'") and uses[name] & Use.APPLIED]
    has_slope = any(name in FUNCTION_LETTERS for name in slopes)
    return bare == {True} and (has_slope or any(node.name == DERIVATIVE for node in operators))
