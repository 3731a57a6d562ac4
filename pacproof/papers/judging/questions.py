"""What is asked about one step: all that its judgement depends on, and nothing of where it stands."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pacproof.papers.context.facts import Fact, Step
from pacproof.papers.context.scopes import Paper
from pacproof.papers.judging.premises.selection import offered
from pacproof.papers.math import syntax
from pacproof.papers.math.api import head, letters
from pacproof.papers.math.syntax import Expr
from pacproof.papers.tex.document import Comment, Math, Paragraph, walk

_MOST_FURTHER = 24
_FEW_WORDS = 5
_SHORT_NOTE = 250  # words and formulas
_SHORT_PAPER = 2000  # beyond which a chapter is searched alone as it is with the rest
_FEW_STEPS = 14


@dataclass(frozen=True)
class Extent:
    """A paper that `is_bare` is only formulas, so nothing is said of them. In one that `is_long`, something
    that was said may have been missed altogether. One that `has_many_steps` has less work for each.
    """

    is_bare: bool
    is_long: bool
    has_many_steps: bool
    varying: tuple[str, ...] = ()  # constants whose value may change from line to line


@dataclass(frozen=True)
class Question:
    """`facts` are offered to a proof, the nearest last, and `cited` are positions in them.

    A counterexample must also meet the `further` facts, and those that are `unread` may rule it out.
    """

    step: Step
    facts: tuple[Fact, ...]
    cited: frozenset[int]
    further: tuple[Fact, ...]
    unread: tuple[Fact, ...]
    extent: Extent

    @property
    def all_facts(self) -> tuple[Fact, ...]:
        return *self.facts, *self.further, *self.unread


class Questions:
    """The questions about one paper's steps."""

    def __init__(self, paper: Paper) -> None:
        self._paper, self._scopes = paper, dict[str, list[Fact]]()
        self.steps = {step.id: step for step in paper.steps}

    @cached_property
    def _extent(self) -> Extent:
        paragraphs = (block for block in walk(self._paper.document.body) if isinstance(block, Paragraph))
        parts = [part for paragraph in paragraphs for part in paragraph.parts]
        words = sum(not isinstance(part, Math | Comment) for part in parts)
        has_many_steps = len(self.steps) > _FEW_STEPS or len(parts) > _SHORT_PAPER
        varying = tuple(sorted(self._paper.varying))
        return Extent(words < _FEW_WORDS, len(parts) > _SHORT_NOTE, has_many_steps, varying)

    def _remarks(self, step: Step, scope: list[Fact]) -> list[Fact]:
        """Words that may be conditions: on any letter, or on those of which nothing else is said."""
        if self._extent.is_long:  # its alarms already allow for what was missed altogether
            return []
        unsaid = step.letters.difference(*(fact.letters for fact in scope if not fact.steps))
        cautions = self._paper.cautions(step)
        about = (replace(f, letters=f.letters & unsaid if f.letters else step.letters) for f in cautions)
        return [fact for fact in about if fact.letters]

    def scope(self, step: Step) -> list[Fact]:
        """What the step may use, nearest first."""
        if step.id not in self._scopes:
            self._scopes[step.id] = _usable(step, self._paper.scope(step), self.steps)
        return self._scopes[step.id]

    def about(self, step: Step, is_barred: Callable[[Fact], bool] = lambda _: False) -> Question:
        scope = [fact for fact in self.scope(step) if not is_barred(fact)]
        read, cited = [fact for fact in scope if fact.formula is not None], self._paper.cited(step)
        chosen = set(offered(step, read, cited, is_long=self._extent.is_long))
        facts = tuple(fact for fact in reversed(read) if fact in chosen)
        own = letters(step.claim)
        known = own.union(*(fact.letters for fact in facts))
        rest = [fact for fact in read if fact not in chosen and fact.letters & known]
        rest.sort(key=lambda fact: own.isdisjoint(fact.letters))
        further = tuple(rest[:_MOST_FURTHER])
        formulas = (step.claim, *(fact.formula for fact in (*facts, *further) if fact.formula))
        names = step.letters.union(*(fact.letters for fact in (*facts, *further)), *map(_all_names, formulas))
        remarks = self._remarks(step, scope)
        return Question(
            replace(step, notation=step.notation.only(names)),
            facts,
            frozenset(k for k, fact in enumerate(facts) if fact in cited),
            further,
            (*(fact for fact in scope if fact.formula is None), *rest[_MOST_FURTHER:], *remarks),
            self._extent,
        )


def _usable(step: Step, scope: Iterable[Fact], steps: Mapping[str, Step]) -> list[Fact]:
    """Without the step's own chain, in which a slip would make the next link follow from the one before.

    A link that gives a value to a letter of this step stays, as in x = a + b <= 2x.
    """
    chain, link = {step.id}, step
    while link.previous in steps and link.previous not in chain:
        link = steps[link.previous]
        chain.add(link.id)
    first = link.claim.sides[0] if isinstance(link.claim, syntax.Relation) else None
    if link is not step and first is not None and head(first) in letters(step.claim):
        chain.remove(link.id)
    return [fact for fact in scope if chain.isdisjoint(fact.steps)]


@lru_cache(maxsize=4096)
def _all_names(formula: Expr) -> frozenset[str]:
    """The bound ones too."""
    return frozenset(node.name for node in syntax.walk(formula) if isinstance(node, syntax.Symbol))
