"""The few facts that bear on a step, so that a long paper costs no more a step than a short one."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from pacproof.papers.context.facts import Fact, Step
from pacproof.papers.math import syntax
from pacproof.papers.math.api import head, letters
from pacproof.papers.math.syntax import Expr

_MOST_DEFINITIONS = 8
_MOST_HYPOTHESES = 10
_MOST_RANGES = 16
_MOST_STEPS = 4
_MOST_RESULTS = 3
_LEAST_LIKENESS = 0.12
_RANGE = 12  # nodes in a hypothesis that only gives a range or a type
_NEARBY = 40  # lines


def offered(step: Step, read: Sequence[Fact], cited: Collection[Fact], *, is_long: bool) -> list[Fact]:
    """Of the facts that were `read`, nearest first, those that a proof is offered."""
    own = step.concerns
    read = [fact for fact in read if not _is_namesake(fact, step.claim)]
    direct = [fact for fact in read if fact.role == "definition" and fact.defines in own][:_MOST_DEFINITIONS]
    definitions, known = _definitions(own, read)
    claimed = [fact for fact in read if fact in cited][: _MOST_STEPS + 1]
    similar = _likeness_to([step.claim, *(fact.formula for fact in direct if fact.formula)])
    for roles, most in ((("step", "reason"), _MOST_STEPS), (("result",), _MOST_RESULTS)):
        claimed += _best((fact for fact in read if fact.role in roles and fact not in claimed), similar, most)
    hypotheses = [fact for fact in read if fact.role == "hypothesis" and fact.letters & known]
    hypotheses.sort(key=lambda fact: len(fact.letters - known) / len(fact.letters))
    hypotheses = [fact for fact in hypotheses if not _is_range(fact)][:_MOST_HYPOTHESES]
    ranges = [fact for fact in read if _is_range(fact) and fact.letters]
    # What was chosen brings new letters, whose meanings come along.
    near = (fact for fact in ranges if fact.letters & own)
    more, _ = _definitions(known.union(*(fact.letters for fact in (*claimed, *hypotheses, *near))), read)
    chosen = list(dict.fromkeys([*direct, *claimed, *hypotheses, *definitions, *more]))
    if is_long:
        chosen = _tied(step, chosen, direct, cited)
    wider = own.union(*(fact.letters for fact in chosen))
    # A range may go through one more letter, as in 0 < x <= y, y <= 1.
    bridged = wider.union(*(fact.letters for fact in ranges if fact.letters & (own if is_long else wider)))
    ranges = [fact for fact in ranges if fact.letters <= bridged]
    ranges.sort(key=lambda fact: (not fact.letters <= own, not fact.letters <= wider))
    distinct = list({fact.formula: fact for fact in reversed(ranges)}.values())[::-1]
    return list(dict.fromkeys([*chosen, *distinct[: _MOST_RANGES * (1 if is_long else 2)]]))


def _is_namesake(fact: Fact, claim: Expr) -> bool:
    """Whether it defines n_k(t), where the claim has only a number n_1."""
    name = fact.defines
    if fact.role != "definition" or not name.endswith("_") or name not in letters(claim):
        return False
    return fact.formula is not None and name in _applied(fact.formula) - _applied(claim)


@lru_cache(maxsize=4096)
def _applied(formula: Expr) -> frozenset[str | None]:
    """The names that stand before a bracket."""
    rows = (node.factors for node in syntax.walk(formula) if isinstance(node, syntax.Juxtaposed))
    return frozenset(head(a) for row in rows for a, b in pairwise(row) if isinstance(b, syntax.Bracket))


def _is_range(fact: Fact) -> bool:
    return fact.role == "hypothesis" and fact.formula is not None and _size(fact.formula) <= _RANGE


@lru_cache(maxsize=4096)
def _size(formula: Expr) -> int:
    while isinstance(formula, syntax.Quantified):
        formula = formula.body
    return sum(1 for _ in syntax.walk(formula))


def _tied(step: Step, facts: list[Fact], direct: Collection[Fact], cited: Collection[Fact]) -> list[Fact]:
    """A fact with a letter that occurs nowhere else can be met whatever the step's own letters are."""
    own = step.concerns

    def is_tied(fact: Fact, uses: Counter[str]) -> bool:
        lone = {letter for letter in fact.letters - own if uses[letter] == 1}
        is_near = fact.span.file == step.span.file and abs(fact.span.line - step.span.line) <= _NEARBY
        if fact.role == "definition" and fact.defines in lone:
            return False
        return fact in direct or len(lone) <= is_near + (fact in cited)

    while True:
        uses = Counter(letter for fact in facts for letter in fact.letters)
        tied = [fact for fact in facts if is_tied(fact, uses)]
        if len(tied) == len(facts):
            return _reached(own, facts, cited)
        facts = tied


def _reached(known: frozenset[str], facts: list[Fact], cited: Collection[Fact]) -> list[Fact]:
    """Those that the letters lead to. A definition is reached only by the letter that it defines."""

    def is_reached(fact: Fact) -> bool:
        if fact.role == "definition" and fact.defines:
            return fact.defines in known
        return fact in cited or not fact.letters or bool(fact.letters & known)

    while (wider := known.union(*(fact.letters for fact in facts if is_reached(fact)))) != known:
        known = wider
    return [fact for fact in facts if is_reached(fact)]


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
