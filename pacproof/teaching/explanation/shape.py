"""A proof as it is shown: its steps inside the scopes that hold them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from pacproof.language.document import Local, Statement, Step
from pacproof.results import Result, StepResult
from pacproof.teaching.explanation.kinds import Stretch, kind_of, outline_of
from pacproof.teaching.explanation.notation import Notation
from pacproof.teaching.explanation.sentences import Explanation
from pacproof.teaching.explanation.steps import notation_of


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


@dataclass(frozen=True)
class Block:
    """What holds under some new variables and assumptions."""

    opening: list[Local]
    parts: list["Row | Block"] = field(default_factory=list)


@dataclass(frozen=True)
class Shape:
    body: Block
    outline: list[Stretch]
    notation: Notation


def shape_of(statement: Statement, result: Result, explanations: Sequence[Explanation | None]) -> Shape:
    body, kinds = Block([]), []
    opened: list[tuple[Local, Block]] = []
    for k, step in enumerate(statement.steps):
        before = statement.steps[k - 1] if k else None
        shared = sum(
            1 for _ in takewhile(lambda pair: pair[0][0] is pair[1], zip(opened, step.scope, strict=False))
        )
        del opened[shared:]
        block = opened[-1][1] if opened else body
        # The step before a witness has introduced it, and what follows stays at that step's depth.
        if fresh := [local for local in step.scope[shared:] if local.kind != "obtain"]:
            block.parts.append(block := Block(fresh))
        opened += [(local, block) for local in step.scope[shared:]]
        checked = result.steps[k] if k < len(result.steps) else None
        continues = before is not None and before.scope == step.scope and _is_next_link(before, step)
        concludes = before is not None and any(local in before.scope for local in step.inner)
        explanation = explanations[k] if k < len(explanations) else None
        kinds.append(kind_of(step, checked, explanation.laws if explanation else ()))
        block.parts.append(Row(k + 1, step, checked, explanation, kinds[-1], continues, concludes))
    return Shape(body, outline_of(statement, kinds), notation_of(statement))


def rows_of(block: Block) -> Iterator[Row]:
    for part in block.parts:
        yield from rows_of(part) if isinstance(part, Block) else [part]


def _is_next_link(before: Step, step: Step) -> bool:
    return before.kind == step.kind == "link" and before.formula.args[1] is step.formula.args[0]
