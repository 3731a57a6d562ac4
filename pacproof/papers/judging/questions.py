"""A step with the few facts that bear on it, so that a long paper costs no more a step than a short one."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pacproof.papers.context.facts import Fact, Step
from pacproof.papers.context.scopes import Paper
from pacproof.papers.math import syntax
from pacproof.papers.math.api import head, letters
from pacproof.papers.math.syntax import Expr
from pacproof.papers.tex.document import Paragraph, walk

_MOST_DEFINITIONS = 10
_MOST_HYPOTHESES = 22
_MOST_STEPS = 5
_MOST_RESULTS = 3
_MOST_FURTHER = 30
_LEAST_LIKENESS = 0.12
_SHORT_NOTE = 200  # words and formulas in a paper so short that nothing in it can be out of sight


@dataclass(frozen=True)
class Question:
    """`facts` are offered to a proof, and `cited` are positions in them.

    A counterexample must also meet the `further` facts, and those that are `unread` may rule it out.
    In a paper that `is_long`, something that was said may also have been missed altogether.
    """

    step: Step
    facts: tuple[Fact, ...]
    cited: frozenset[int]
    further: tuple[Fact, ...]
    unread: tuple[Fact, ...]
    is_long: bool

    @property
    def all_facts(self) -> tuple[Fact, ...]:
        return *self.facts, *self.further, *self.unread


class Questions:
    """The questions about one paper's steps."""

    def __init__(self, paper: Paper) -> None:
        self._paper, self._scopes = paper, dict[str, list[Fact]]()
        self.steps = {step.id: step for step in paper.steps}

    @cached_property
    def _is_long(self) -> bool:
        blocks = walk(self._paper.document.body)
        return sum(len(block.parts) for block in blocks if isinstance(block, Paragraph)) > _SHORT_NOTE

    def scope(self, step: Step) -> list[Fact]:
        if step.id not in self._scopes:
            self._scopes[step.id] = _usable(step, self._paper.scope(step), self.steps)
        return self._scopes[step.id]

    def about(self, step: Step, is_barred: Callable[[Fact], bool] = lambda _: False) -> Question:
        scope = [fact for fact in self.scope(step) if not is_barred(fact)]
        return _question(step, scope, self._paper.cited(step), is_long=self._is_long)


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


def _question(step: Step, scope: Sequence[Fact], cited: Collection[Fact], *, is_long: bool) -> Question:
    """`scope` is nearest first, and holds only what the step may use."""
    read = [fact for fact in scope if fact.formula is not None]
    own = letters(step.claim)
    definitions, known = _definitions(own, read)
    claimed = [fact for fact in read if fact in cited][:_MOST_STEPS]
    similar = _likeness_to([step.claim, *(fact.formula for fact in definitions if fact.formula)])
    for roles, most in ((("step", "reason"), _MOST_STEPS), (("result",), _MOST_RESULTS)):
        claimed += _best((fact for fact in read if fact.role in roles and fact not in claimed), similar, most)
    hypotheses = _hypotheses(known, read)
    # What was chosen brings new letters, whose meanings and ranges come along.
    more, wider = _definitions(known.union(*(fact.letters for fact in (*claimed, *hypotheses))), read)
    ranges = [fact for fact in read if fact.role == "hypothesis" and fact.letters <= wider]
    definitions = list(dict.fromkeys([*definitions, *more]))[:_MOST_DEFINITIONS]
    hypotheses = list(dict.fromkeys([*hypotheses, *ranges]))[:_MOST_HYPOTHESES]
    chosen = {*definitions, *hypotheses, *claimed}
    facts = tuple(fact for fact in reversed(read) if fact in chosen)
    further = [fact for fact in read if fact not in chosen and fact.letters & wider]
    mentioned = step.letters.union(*(fact.letters for fact in (*facts, *further[:_MOST_FURTHER])))
    formulas = (step.claim, *(fact.formula for fact in (*facts, *further[:_MOST_FURTHER]) if fact.formula))
    return Question(
        replace(step, notation=step.notation.only(mentioned.union(*map(_all_names, formulas)))),
        facts,
        frozenset(k for k, fact in enumerate(facts) if fact in cited),
        tuple(further[:_MOST_FURTHER]),
        (*(fact for fact in scope if fact.formula is None), *further[_MOST_FURTHER:]),
        is_long,
    )


@lru_cache(maxsize=4096)
def _all_names(formula: Expr) -> frozenset[str]:
    """The bound ones too."""
    return frozenset(node.name for node in syntax.walk(formula) if isinstance(node, syntax.Symbol))


def _definitions(wanted: frozenset[str], read: Sequence[Fact]) -> tuple[list[Fact], frozenset[str]]:
    """The definitions of these letters, and of the letters in those, and then all the letters."""
    found: list[Fact] = []
    while len(found) < _MOST_DEFINITIONS:
        new = [f for f in read if f.role == "definition" and f.defines in wanted and f not in found]
        if not new:
            break
        found += new
        wanted = wanted.union(*(fact.letters for fact in new))
    return found[:_MOST_DEFINITIONS], wanted


def _hypotheses(known: frozenset[str], read: Sequence[Fact]) -> list[Fact]:
    """Those about the known letters, with the ones that bring the fewest others first."""
    touching = [fact for fact in read if fact.role == "hypothesis" and fact.letters & known]
    ranked = sorted(touching, key=lambda fact: len(fact.letters - known) / len(fact.letters))
    return ranked[: _MOST_HYPOTHESES * 2 // 3]


def _best(facts: Iterable[Fact], likeness: Callable[[Fact], float], most: int) -> list[Fact]:
    # Of two that are as like, the nearer is likelier to be meant.
    scored = [(likeness(fact) * (1 + 1 / (1 + distance / 3)), fact) for distance, fact in enumerate(facts)]
    return [fact for score, fact in sorted(scored, key=lambda pair: -pair[0]) if score > _LEAST_LIKENESS][
        :most
    ]


def _likeness_to(formulas: Sequence[Expr]) -> Callable[[Fact], float]:
    """The share of a fact's parts that the formulas have too. A result may have them with other letters."""
    parts = frozenset().union(*(_parts(formula) for formula in formulas))
    shapes = frozenset().union(*(_shapes(formula) for formula in formulas))

    def likeness(fact: Fact) -> float:
        assert fact.formula is not None
        mine, theirs = (
            (shapes, _shapes(fact.formula)) if fact.role == "result" else (parts, _parts(fact.formula))
        )
        shared = len(mine & theirs)
        return (shared / (len(theirs) + 1) + shared / (len(mine) + 1)) / 2

    return likeness


@lru_cache(maxsize=4096)
def _parts(formula: Expr) -> frozenset[Expr]:
    return frozenset(node for node in syntax.walk(formula) if not isinstance(node, syntax.Number))


@lru_cache(maxsize=4096)
def _shapes(formula: Expr) -> frozenset[object]:
    """Each compound part, two levels deep and without its letters; and each name that is no single letter."""
    while isinstance(formula, syntax.Quantified):
        formula = formula.body
    nodes = list(syntax.walk(formula))
    compound = ((_head(node), *map(_head, below)) for node in nodes if (below := syntax.children(node)))
    applied = (node.factors[0] for node in nodes if isinstance(node, syntax.Juxtaposed))
    return frozenset([*compound, *(head(node) for node in applied)])


def _head(node: Expr) -> str:
    match node:
        case syntax.Operation(name, _) | syntax.Operator(name, _) | syntax.Bracket(name, _, _):
            return name
        case syntax.Symbol() | syntax.Sub():
            return ""
    return type(node).__name__
