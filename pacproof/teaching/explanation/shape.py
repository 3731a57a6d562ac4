"""A proof as it is shown: its steps inside the scopes that hold them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pacproof.language.document import Local, Statement, Step
from pacproof.logic.term import Term, all_of
from pacproof.results import Result, StepResult
from pacproof.teaching.explanation.kinds import Stretch, kind_of, outline_of, spans_of
from pacproof.teaching.explanation.notation import Notation, tidied
from pacproof.teaching.explanation.sentences import Explanation, Mention, Sentence, Words, joined, taking
from pacproof.teaching.explanation.situation import notation_of


@dataclass(frozen=True)
class Row:
    """`continues` marks a link that goes on from the row before it, and `concludes` the end of a block."""

    number: int
    step: Step
    checked: StepResult | None
    explanation: Explanation | None
    kind: str
    continues: bool
    concludes: bool

    @property
    def formula(self) -> Term:
        """What it says where it stands."""
        if not self.concludes:
            return self.step.formula
        return tidied(self.step.local) if self.step.kind in ("base", "step") else self.step.local

    @property
    def uses(self) -> list[str]:
        """The results that its certificate or its explanation applies."""
        words = (
            word for one in (self.explanation.sentences if self.explanation else ()) for word in one.words
        )
        return [
            *(self.checked.uses if self.checked else ()),
            *(w.id for w in words if isinstance(w, Mention)),
        ]


@dataclass(frozen=True)
class Block:
    """A step with a proof of its own, which is its last part. A `Local` opens a scope for what follows it."""

    claim: Step | None
    parts: list["Row | Block | Local"]


@dataclass(frozen=True)
class Shape:
    body: Block
    outline: list[Stretch]
    notation: Notation


def shape_of(statement: Statement, result: Result, explanations: Sequence[Explanation | None]) -> Shape:
    steps = statement.steps

    def row(k: int, before: int, concludes: bool) -> Row:
        step = steps[k]
        checked = result.steps[k] if k < len(result.steps) else None
        explanation = explanations[k] if k < len(explanations) else None
        if explanation and not concludes:
            opening = (Sentence(opening_words(local)) for local in step.inner if _matters(local))
            explanation = replace(explanation, sentences=joined([*opening, *explanation.sentences]))
        continues = before >= 0 and not concludes and _is_next_link(steps[before], step)
        kind = kind_of(step, checked, explanation.laws if explanation else ())
        return Row(k + 1, step, checked, explanation, kind, continues, concludes)

    def block(start: int, end: int, claim: Step | None) -> Block:
        parts: list[Row | Block | Local] = []
        depth = len(claim.scope) if claim else 0

        def enter(scope: Sequence[Local]) -> None:
            nonlocal depth
            parts.extend(local for local in scope[depth:] if _matters(local))
            depth = max(depth, len(scope))

        for first, k in spans_of(steps, start, end):
            enter(steps[k].scope)
            if first < k or steps[k].kind in ("case", "base", "step"):
                parts.append(block(first, k, steps[k]))
            else:
                parts.append(row(k, k - 1 if k > start else -1, False))
        if claim:
            enter((*claim.scope, *claim.inner))
            parts.append(row(end, -1, True))
        return Block(claim, parts)

    body = block(0, len(steps), None)
    return Shape(body, outline_of(statement, [one.kind for one in rows_of(body)]), notation_of(statement))


def rows_of(block: Block) -> Iterator[Row]:
    for part in block.parts:
        yield from rows_of(part) if isinstance(part, Block) else [part] if isinstance(part, Row) else []


def opening_words(local: Local) -> Words:
    assumption = () if local.assumption is None else (local.assumption,)
    if local.variable is not None:
        return taking(local.variable, all_of(*assumption))
    leads = {"case": "Consider the case ", "hypothesis": "The inductive hypothesis is "}
    return (leads.get(local.kind, "Suppose that "), *assumption)


def _matters(local: Local) -> bool:
    """A base case assumes such things as 0 <= 0, and the step before a witness has introduced it."""
    if local.kind == "obtain":
        return False
    return local.variable is not None or local.assumption is None or bool(local.assumption.free)


def _is_next_link(before: Step, step: Step) -> bool:
    return (
        before.scope == step.scope
        and before.kind == step.kind == "link"
        and before.formula.args[1] is step.formula.args[0]
    )
