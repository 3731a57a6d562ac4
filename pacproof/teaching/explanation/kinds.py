"""The kind of argument that a step is, and a long proof in a few lines."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pacproof.kernel.laws import LAWS
from pacproof.language.document import Statement, Step
from pacproof.logic.relations import RELATIONS, WEAK
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts, subterms, unfold
from pacproof.logic.types import NUMBERS
from pacproof.results import StepResult

# A step is of the first kind that its reason, or a result or law that it uses, speaks of.
_KINDS = {
    "union bound": r"union.?bound|union\b(?! of)|boole\b|subadditiv",
    "symmetrization": r"symmetri[sz]|ghost|double.?sample|second sample|swap|rademacher",
    "concentration": r"hoeffding|markov|chebyshev|chernoff|bernstein|mcdiarmid|azuma|concentrat|tail bound",
    "independence": r"independen|\biid|e of product",
    "counting": r"sauer|shatter|growth|labelings|counting|\bcard\b|pascal|binomial|pigeonhole",
    "induction": r"induction",
    "calculus": r"derivative|concave|convex|taylor",
}
_OF_OPERATORS = {
    "probability": {"Pr", "E", "Var", "bad_consistent", "erm_failure", "deviation", "bad_survivor"},
    "counting": {"card", "binom", "growth", "size"},
    "geometry": {"inner", "norm", "act", "transpose"},
    "sets": {"in", "subset", "set"},
}
_BEYOND_ALGEBRA = set().union(*_OF_OPERATORS.values())
_SHORT_PROOF, _MOST_LINES, _MOST_TITLES = 6, 6, 2
_HALVES = ("base", "step")
# A block of any other kind is headed by what it claims.
HEADINGS = {"base": "The base case", "step": "The inductive step", "case": "A case"}
PLAIN, _LOGIC = "algebra", "logic"


def kind_of(step: Step, checked: StepResult | None, laws: Iterable[str] = ()) -> str:
    """`laws` are those that its explanation speaks of."""
    used = [use.statement for use in step.hints.references if not checked or use.statement.id in checked.uses]
    operators = {part.name if part.op == "call" else part.op for part in _what_changes(step)}
    if _bounds_a_union(step.local):
        return "union bound"
    sources = [
        step.reason if operators & (_BEYOND_ALGEBRA | {"sum", "sum_over"}) else "",
        # A title may only say what a piece of algebra is for.
        " ".join(f"{one.id} {one.title * bool(operators & _BEYOND_ALGEBRA)}" for one in used),
        " ".join(["induction"] * (step.hints.induction is not None) + [f"{x} {LAWS[x].words}" for x in laws]),
    ]
    for text in (source.lower().replace("_", " ") for source in sources):
        if kind := next((kind for kind, words in _KINDS.items() if re.search(words, text)), None):
            return kind
    plain = PLAIN if _compares_numbers(step.local) else _LOGIC
    return next((kind for kind, own in _OF_OPERATORS.items() if own & operators), plain)


def _compares_numbers(formula: Term) -> bool:
    while formula.op in ("forall", "implies"):
        formula = formula.args[formula.op == "implies"]
    return all(part.op in RELATIONS and part.args[0].sort in NUMBERS for part in conjuncts(formula))


def _bounds_a_union(formula: Term) -> bool:
    """Whether the chance of "this or that" is compared with a sum of chances."""
    if formula.op not in WEAK:
        return False
    small, large = formula.args if formula.op == "<=" else formula.args[::-1]
    is_union = small.op == "Pr" and unfold(small.args[0]).op in ("or", "exists")
    return is_union and (large.op in ("sum", "sum_over") or (large.op == "add" and large.args[0].op == "Pr"))


def _what_changes(step: Step) -> list[Term]:
    """The parts of a comparison that are on one side only."""
    formula = step.local
    if len(formula.args) != 2 or formula.op not in RELATIONS:
        return list(subterms(formula))
    left, right = (set(subterms(side)) for side in formula.args)
    return list(left ^ right)


@dataclass(frozen=True)
class Stretch:
    """Steps `first` to `last`, counted from 1, and the one of them that says most."""

    first: int
    last: int
    kind: str
    step: Step
    titles: tuple[str, ...] = ()  # of the results that its steps use
    half: str = ""  # "base" or "step", if it is that half of an induction

    @property
    def gist(self) -> str | Term:
        """The author's reason, or else the results that are used, or else what is shown."""
        words = self.step.reason or "; ".join(self.titles[-_MOST_TITLES:])
        if self.half:
            return HEADINGS[self.half] + f": {words}" * bool(words)
        return words or self.step.local


def spans_of(steps: Sequence[Step], start: int, end: int) -> list[tuple[int, int]]:
    """The outermost of these steps, each with the position at which its own proof begins.

    A step comes after the steps that prove it, and is written before them.
    """
    spans = []
    while end > start:
        first = end = end - 1
        while first > start and _proves(steps[first - 1], steps[end]):
            first -= 1
        spans.append((first, end))
        end = first
    return spans[::-1]


def _proves(part: Step, whole: Step) -> bool:
    if part.span == whole.span:
        return whole.hints.on_quantifier
    return (part.span.line, part.span.column) > (whole.span.line, whole.span.column)


def outline_of(statement: Statement, kinds: Sequence[str]) -> list[Stretch]:
    """The outermost steps, by kind, each with the steps inside it. A short proof needs none."""
    steps = statement.steps
    if len(steps) <= _SHORT_PROOF:
        return []
    spans = spans_of(steps, 0, len(steps))
    # One claim may hold most of the proof, and is then outlined in its turn.
    while True:
        first, last = longest = max(spans, key=lambda span: span[1] - span[0])
        share = 1 / 2 if steps[last].hints.on_quantifier else 2 / 3
        if last - first <= share * len(steps) or steps[last].kind in _HALVES:
            break
        k = spans.index(longest)
        spans[k : k + 1] = [*spans_of(steps, first, last), (last, last)]
    order = [*_KINDS, *_OF_OPERATORS, PLAIN, _LOGIC]

    def heading(span: tuple[int, int]) -> tuple[str, str]:
        half = steps[span[1]].kind
        return min(kinds[span[0] : span[1] + 1], key=order.index), half if half in _HALVES else ""

    stretches = []
    for (kind, half), run in groupby(spans, heading):
        own = list(run)
        first, last = own[0][0], own[-1][1]
        inside = range(first, last + 1)
        main = max(
            inside, key=lambda k: (bool(steps[k].reason), kinds[k] == kind, steps[k].kind != "obtain", k)
        )
        titles = dict.fromkeys(use.statement.title for k in inside for use in steps[k].hints.references)
        stretches.append(Stretch(first + 1, last + 1, kind, steps[main], tuple(filter(None, titles)), half))
    while len(stretches) > _MOST_LINES:
        # The plainest stretch only prepares the next.
        k = max(
            range(len(stretches) - 1),
            key=lambda k: (not stretches[k].half, not stretches[k + 1].half, order.index(stretches[k].kind)),
        )
        stretches[k : k + 2] = [replace(stretches[k + 1], first=stretches[k].first)]
    return stretches if len(stretches) > 1 else []
