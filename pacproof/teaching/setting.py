"""Making an exercise from a proof: the author's own text, with holes cut in it."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from pacproof.api import settle
from pacproof.checking.runner import with_dependencies
from pacproof.language.document import Automation, Definition, Document, Statement
from pacproof.language.pac import LANGUAGE_VERSION
from pacproof.language.parsing import Node, Source
from pacproof.logic.term import var
from pacproof.logic.traversal import substitute, subterms
from pacproof.results import Options
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import read_text
from pacproof.teaching.outline import Scope, definitions_in

Edit = tuple[int, int, str]  # the text from one position up to another, and what replaces it
_STEP_CLAUSES = ("have", "calc", "show", "obtain")


def make_exercise(
    theorem: Definition | Statement,
    scope: Scope,
    *,
    holes: Collection[int] = (),
    bare: bool = False,
    automation: Automation | None = None,
) -> str:
    """One file with the theorem and all that it uses. `holes` are step numbers; with none, every step.

    A `bare` exercise keeps only the claim.
    """
    if not isinstance(theorem, Statement) or theorem.kind != "theorem" or theorem.expect:
        raise InputError("only a theorem with a proof can become an exercise", theorem.span)
    if Path(theorem.span.file).suffix.lower() != ".pac":
        raise InputError("an exercise is made from a theorem in a .pac file", theorem.span)
    if bare and holes:
        raise InputError("--bare removes every step, so it cannot go with --hole")
    texts = _Texts()
    node = texts.node(theorem)
    count = len(_outermost_steps(node))
    if stray := [number for number in holes if not 1 <= number <= count]:
        raise InputError(f"{theorem.id} has no step {stray[0]}: its steps are 1 to {count}", theorem.span)
    results = with_dependencies([theorem])
    edits = list(_only_the_claim(node, theorem) if bare else _holes(node, holes or range(1, count + 1)))
    edits += _removing(node, "automation", "repairs")
    limit = automation or theorem.automation
    goal = texts.edited(theorem, edits) + f"\n  automation {limit}" * (limit != "full")
    tools: list[Definition | Statement] = [*_definitions(results, scope), *results[:-1]]
    written = [texts.edited(tool, _removing(texts.node(tool), "repairs")) for tool in tools]
    task = f'text "Replace each ? in {theorem.id} by a justification, and add any steps that it needs."'
    return "\n\n".join([f"version {LANGUAGE_VERSION}", task, *written, goal]) + "\n"


def doubts(exercise: Document, scope: Scope, options: Options) -> Iterator[str]:
    """Whether an exercise that was made from `scope` may be too hard, or needs no work at all."""
    goal = exercise.statements[-1]
    original = scope[goal.id]
    assert isinstance(original, Statement)
    if not settle(replace(original, automation=goal.automation), options).ok:
        yield f"the author's own proof does not pass with automation {goal.automation}: it needs more steps"
    elif settle(without_holes(goal), options).ok:
        yield "deleting each ? is enough to solve it; try --bare, or a lower --automation"


def without_holes(goal: Statement) -> Statement:
    """What is left when a student only deletes each `?`."""
    return replace(goal, steps=tuple(replace(step, hole=False) for step in goal.steps))


class _Texts:
    """Finds an item again in its file, which is parsed once."""

    def __init__(self) -> None:
        self._parsed = cache(self._parse)

    @staticmethod
    def _parse(file: str) -> tuple[str, dict[tuple[int, int], Node]]:
        source = Source(read_text(Path(file)), file)
        nodes = source.parse("document").children
        return source.text, {(node.meta.line, node.meta.column): node for node in nodes}

    def node(self, item: Definition | Statement) -> Node:
        return self._parsed(item.span.file)[1][item.span.line, item.span.column]

    def edited(self, item: Definition | Statement, edits: list[Edit]) -> str:
        text, meta = self._parsed(item.span.file)[0], self.node(item).meta
        kept, position = "", meta.start_pos
        for start, end, replacement in sorted(edits):
            kept = (kept + text[position:start]).rstrip()
            in_comment = "#" in kept.rpartition("\n")[2]
            kept, position = kept + "\n" * in_comment + replacement, end
        return kept + text[position : meta.end_pos]


def _clauses(node: Node, *names: str) -> list[Node]:
    return [child for child in node.children if getattr(child, "data", None) in names]


def _removing(node: Node, *names: str) -> list[Edit]:
    return [(clause.meta.start_pos, clause.meta.end_pos, "") for clause in _clauses(node, *names)]


def _outermost_steps(node: Node) -> list[Node]:
    """A hole takes the place of a step's whole `proof ... end`."""
    return [
        step for clause in _clauses(node, *_STEP_CLAUSES) for step in _clauses(clause, "link") or [clause]
    ]


def _holes(node: Node, numbers: Collection[int]) -> Iterator[Edit]:
    for number, step in enumerate(_outermost_steps(node), 1):
        if number in numbers:
            justification, end = step.children[-1], step.meta.end_pos
            yield (justification.meta.start_pos if justification.children else end), end, "   ?"


def _only_the_claim(node: Node, theorem: Statement) -> Iterator[Edit]:
    *earlier, (start, end, _) = _removing(node, *_STEP_CLAUSES, "block")
    yield from earlier
    # A class is written where the set of its concepts is meant.
    sets = (part for part in subterms(theorem.claim) if part.op == "call" and part.name == "concepts")
    claim = substitute(theorem.claim, {part: var(str(part.args[0]), part.sort) for part in sets})
    yield start, end, f"\n  show {claim}   ?"


def _definitions(items: list[Statement], scope: Scope) -> list[Definition]:
    """Those that the items need, each after its own needs."""
    needed: set[Definition] = set()
    waiting: list[Definition | Statement] = list(items)
    while waiting:
        new = set(definitions_in(waiting.pop(), scope)) - needed
        needed |= new
        waiting += new
    return [item for item in scope.values() if isinstance(item, Definition) and item in needed]
