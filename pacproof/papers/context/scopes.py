"""A paper as it was read, and what is in scope at each of its steps."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pacproof.papers.context.closing import closed
from pacproof.papers.context.facts import Fact, Gap, Step
from pacproof.papers.context.frames import Entry, Frame, Scope, View, doubted
from pacproof.papers.context.ranges import implied_members, implied_ranges
from pacproof.papers.math.reading.randomness import is_moment
from pacproof.papers.math.syntax import Expr, walk
from pacproof.papers.tex.document import Document
from pacproof.runtime.errors import Span
from pacproof.runtime.limits import MAX_SCOPE

# How many of the latest entries on a letter come from each place: for a letter of the claim, for one that a
# definition or a hypothesis brings in, and for one further off.
_COUNTS = {"own": (8, 6, 4), "other": (10, 6, 0), "unread": (2, 1, 0), "result": (4, 0, 0)}
_REACH = {"definition": 5, "hypothesis": 2}  # up to which distance each brings in its own letters


@dataclass(eq=False)
class Theorem:
    heading: str
    span: Span
    labels: frozenset[str] = frozenset()
    within: "Theorem | None" = None  # in whose proof it stands
    proofs: list[Frame] = field(default_factory=list)
    concerns: set[str] = field(default_factory=set)  # the letters of its conclusions
    cites: set[str] = field(default_factory=set)  # the labels that its statement and its proofs refer to
    assumptions: set[str] = field(default_factory=set)  # the headings of those that its statement refers to

    def enclosing(self) -> list["Theorem"]:
        return [self, *(self.within.enclosing() if self.within else ())]

    def may_rest_on(self, other: "Theorem") -> bool:
        """Not on itself, on one that it helps to prove, or on what is drawn from those."""
        return not any(other is each or not other.cites.isdisjoint(each.labels) for each in self.enclosing())


@dataclass(eq=False)
class Context:
    """Where a step stands."""

    views: Sequence[View]
    time: int
    theorem: Theorem | None
    is_conclusion: bool = False
    labels: list[str] = field(default_factory=list)  # that it refers to
    reasons: list[Fact] = field(default_factory=list)  # given for it in its sentence or in a comment
    cited: list[Fact] | None = None  # once they have been looked up


@dataclass
class Paper:
    path: Path
    document: Document
    steps: list[Step] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    remarks: list[tuple[Span, str]] = field(default_factory=list)
    has_comments: bool = False
    contexts: dict[str, Context] = field(default_factory=dict)  # by the id of the step
    labelled: dict[str, list[Entry]] = field(default_factory=dict)
    results: dict[Entry, Theorem] = field(default_factory=dict)  # whose conclusion each is
    owners: dict[str, Theorem] = field(default_factory=dict)  # the theorem that a label stands in or names
    varying: set[str] = field(default_factory=set)  # constants whose value may change from line to line

    @property
    def files(self) -> list[Path]:
        return self.document.files

    def scope(self, step: Step) -> list[Fact]:
        """What the step may use, nearest first, after what it cites."""
        context, cited = self.contexts[step.id], self.cited(step)
        found = dict.fromkeys(cited)
        scope, said = self._scope(context), set[Expr | None]()
        is_averaged = any(map(is_moment, walk(step.claim)))
        for entry, fact in _in_scope(scope, step.concerns, cited, context.theorem):
            if (
                (owner := self.results.get(entry))
                and context.theorem
                and not context.theorem.may_rest_on(owner)
            ):
                continue
            fact = doubted(fact) if entry.is_likely and is_averaged else fact
            if len(found) >= MAX_SCOPE:
                break
            if step.id not in fact.steps and (fact.formula is None or fact.steps or fact.formula not in said):
                said.add(fact.formula)
                found[fact if fact.letters or fact.formula else replace(fact, letters=step.letters)] = None
        return [*implied_ranges(step, list(found)), *implied_members(step, list(found)), *found][:MAX_SCOPE]

    def cautions(self, step: Step) -> list[Fact]:
        """Words before it that may be conditions, though the grammar ties them to no letter or no role."""
        context, span = self.contexts[step.id], step.span
        return [
            fact
            for view in context.views
            for time, fact in view.frame.cautions
            # A footnote is read after its paragraph.
            if time <= context.time or (fact.span.file == span.file and fact.span.line <= span.line)
        ]

    def cited(self, step: Step) -> list[Fact]:
        context = self.contexts[step.id]
        if context.cited is None:
            facts = [
                fact for label in dict.fromkeys(context.labels) for fact in self._cited(label, context, step)
            ]
            context.cited = [
                fact for fact in dict.fromkeys([*context.reasons, *facts]) if step.id not in fact.steps
            ]
        return context.cited[: MAX_SCOPE // 3]

    def _scope(self, context: Context) -> Scope:
        proofs = context.theorem.proofs if context.theorem and context.is_conclusion else []
        scope = Scope(context.views, context.time)
        scope.views[:0] = map(View, proofs)
        return scope

    def _cited(self, label: str, context: Context, step: Step) -> Iterator[Fact]:
        scope, owner = self._scope(context), self.owners.get(label)
        for entry in self.labelled.get(label, ()):
            depth = scope.depth_of(entry)
            fact = None if depth is None else scope.standing(entry, depth, step.letters)
            if entry.is_likely and any(map(is_moment, walk(step.claim))):
                yield doubted(entry.fact)
            elif fact and (fact.formula is not None or scope.is_retracted(entry)):
                yield fact
            elif not self._is_circular(entry, owner, context):
                is_claim = entry.fact.role in ("step", "reason")
                shared = {view.frame for view in context.views}
                yield closed(entry, shared, is_cited=True) if is_claim else entry.fact

    def _is_circular(self, entry: Entry, owner: Theorem | None, context: Context) -> bool:
        """A step cannot rest on a later one of its argument, or on a result whose proof uses its own."""
        if owner is None or owner is context.theorem:
            is_stated = owner is not None and not any(view.frame in owner.proofs for view in entry.views)
            return entry.time > context.time or (is_stated and entry.fact.role == "step")
        seen, waiting = {owner}, [owner]
        while waiting and len(seen) < MAX_SCOPE:
            others = {self.owners[label] for label in waiting.pop().cites if label in self.owners} - seen
            waiting += others
            seen |= others
        return context.theorem is not None and not seen.isdisjoint(context.theorem.enclosing())


def _in_scope(
    scope: Scope, free: frozenset[str], cited: list[Fact], theorem: Theorem | None
) -> Iterator[tuple[Entry, Fact]]:
    """What is local, and then what the rest of the paper says of the letters that the claim leads to."""
    seen: set[Entry] = set()
    distances = dict.fromkeys([*sorted(free), ""], 0)  # in definitions and hypotheses, from the claim
    for name in [*sorted(map(_twin, free)), *(name for fact in cited for name in sorted(fact.letters))]:
        distances.setdefault(name, 1)
    wanted = deque(distances)

    def offer(entry: Entry, depth: int, distance: int) -> Iterator[tuple[Entry, Fact]]:
        if entry not in seen and (fact := scope.standing(entry, depth, free)):
            seen.add(entry)
            if (
                entry.assumption
                and theorem
                and theorem.assumptions
                and entry.assumption not in theorem.assumptions
            ):
                fact = doubted(fact)
            if (
                fact.formula is None
                and fact.letters
                and (entry.is_vague or scope.views[depth].frame.is_distant)
            ):
                fact = replace(fact, letters=fact.letters - scope.introduced_since(entry, depth))
                if not fact.letters:
                    return
            if distance < _REACH.get(fact.role, 0):
                new = sorted(fact.letters - distances.keys())
                distances.update(dict.fromkeys(new, distance + 1))
                wanted.extend(new)
            yield entry, fact

    for depth, view in enumerate(scope.views):
        latest = view.latest(view.frame.entries, 2 * MAX_SCOPE if view.frame.is_local else 0)
        older = set([entry for entry in latest if entry.fact.role in ("step", "reason")][MAX_SCOPE // 5 :])
        for entry in (entry for entry in latest if entry not in older):
            nearest = min((distances.get(name, MAX_SCOPE) for name in entry.fact.letters), default=MAX_SCOPE)
            yield from offer(entry, depth, nearest)
    while wanted:
        letter = wanted.popleft()
        distance = distances[letter]
        for depth, view in scope.asked(letter):
            for kind, counts in _COUNTS.items():
                for entry in view.about(letter, kind, counts[min(distance, 2)]):
                    is_tie = kind == "own" or distance == 0
                    yield from offer(entry, depth, distance if is_tie else MAX_SCOPE)


def _twin(letter: str) -> str:
    """What is said of a vector x may bear on its coordinates."""
    return letter.removesuffix("_") if letter.endswith("_") else f"{letter}_"
