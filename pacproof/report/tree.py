"""`pacproof explain`: a result's proof and all that it rests on, as a tree or as JSON."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from rich.text import Text
from rich.tree import Tree

from pacproof.language.document import Definition, Statement, Step
from pacproof.report.json_lines import as_json
from pacproof.report.statuses import status_of
from pacproof.report.terminal import out, plain
from pacproof.results import LemmaUse, StepResult
from pacproof.teaching.givens import Role
from pacproof.teaching.lemmas import routine, telling
from pacproof.teaching.outline import Entry

_STYLES = {"good": "green", "cited": "cyan", "slip": "magenta", "wrong": "bold red", "open": "bold yellow"}
# Below this many results, one continues in a tree of its own, so that the text keeps its room.
_DEEPEST = 4


def print_tree(root: Entry, roles: Sequence[Role], *, lemmas: bool) -> None:
    """Each result is spelled out once."""
    grower = _Grower(root, roles, lemmas)
    for entry in grower.roots:
        out.print(grower.spelled_out(entry, 0), soft_wrap=False)


class _Grower:
    def __init__(self, root: Entry, roles: Sequence[Role], lemmas: bool) -> None:
        self.roots, self._seen, self._roles, self._lemmas = [root], {root}, roles, lemmas

    def spelled_out(self, entry: Entry, depth: int) -> Tree:
        tree, item = Tree(_heading(entry), guide_style="dim"), entry.item
        if isinstance(item, Definition):
            tree.add(plain(f"{item.applied(*item.parameters)} = {item.body}"))
        elif isinstance(item, Statement):
            self._add_statement(tree, entry, item, depth)
        in_steps = (
            {name for step in entry.result.steps for name in step.uses} if entry.result is not None else set()
        )
        rest = (need for need in entry.needs if need.name not in in_steps)
        tree.children += [
            self._used(need, depth) for need in rest if need.result is not None or need not in self._seen
        ]
        if entry.result is not None and (depth == 0 or not entry.result.ok or entry.kind == "fact"):
            for detail in entry.result.lines:
                tree.add(plain(detail, "dim" if entry.result.ok else ""))
        return tree

    def _add_statement(self, tree: Tree, entry: Entry, statement: Statement, depth: int) -> None:
        for let in statement.lets:
            tree.add(plain(f"let {let.name} = {let.body}"))
        if statement.givens:
            givens = tree.add(plain("given " + ", ".join(str(given.formula) for given in statement.givens)))
            for role in self._roles if entry is self.roots[0] else ():
                branch = givens.add(Text.assemble(plain(str(role.given), "bold"), f": {role.words}"))
                for detail in role.failure.lines if role.failure is not None else ():
                    branch.add(plain(detail, "dim"))
        if statement.steps[-1].kind == "link":
            tree.add(plain(f"claim {statement.claim}"))
        for number, (step, checked) in enumerate(_steps(entry), 1):
            branch = tree.add(_step_line(number, step))
            if checked:
                self._add_lemmas(branch, checked.lemmas, depth)
                branch.children += [self._used(n, depth) for n in entry.needs if n.name in checked.uses]

    def _add_lemmas(self, branch: Tree, lemmas: Sequence[LemmaUse], depth: int) -> None:
        if self._lemmas:
            for lemma in [*telling(lemmas), *routine(lemmas)]:
                branch.add(plain(f"{lemma.words}: {lemma.formula}", "dim"))
        elif depth == 0 and (words := dict.fromkeys(lemma.words for lemma in telling(lemmas))):
            branch.add(plain(f"the kernel used: {'; '.join(words)}", "dim"))

    def _used(self, entry: Entry, depth: int) -> Tree:
        if entry in self._seen:
            return Tree(_heading(entry).append("  (spelled out elsewhere)", "dim"))
        self._seen.add(entry)
        if depth < _DEEPEST:
            return self.spelled_out(entry, depth + 1)
        self.roots.append(entry)
        return Tree(_heading(entry).append("  (below)", "dim"))


def _heading(entry: Entry) -> Text:
    status = status_of(entry)
    style = _STYLES.get(status.tone, "")
    title = plain(f"  {entry.item.title}" if entry.item.title else "")
    return Text.assemble(
        (f"{status.mark} ", style), plain(entry.name, "bold"), title, (f"  [{status.words}]", style)
    )


def _steps(entry: Entry) -> Iterator[tuple[Step, StepResult | None]]:
    if isinstance(entry.item, Statement) and entry.result is not None:
        yield from zip_longest(entry.item.steps, entry.result.steps[: len(entry.item.steps)])


def _step_line(number: int, step: Step) -> Text:
    trust = "open goal" if step.hole else "admitted" if step.admitted else step.cite and f"cited: {step.cite}"
    line = plain(f"{number}. {step.formula}")
    line.append(plain(f'  "{step.reason}"' if step.reason else "", "italic"))
    return line.append(plain(f"  [{trust}]" if trust else "", "yellow"))


def as_json_lines(root: Entry, roles: Sequence[Role]) -> Iterator[dict[str, Any]]:
    """The root, and then each thing that it rests on."""
    for entry in (root, *root.foundations()):
        line: dict[str, Any]
        line = (
            as_json(entry.result)
            if entry.result is not None
            else {"id": entry.name, "title": entry.item.title}
        )
        line |= {"kind": entry.kind, "needs": [need.name for need in entry.needs]}
        line["steps"] = [
            {
                "formula": str(step.formula),
                "reason": step.reason,
                "uses": checked.uses if checked else (),
                "lemmas": [
                    {"name": lemma.name, "words": lemma.words, "formula": str(lemma.formula)}
                    for lemma in (checked.lemmas if checked else ())
                ],
            }
            for step, checked in _steps(entry)
        ]
        if entry is root and roles:
            line["givens"] = [
                {
                    "given": str(role.given),
                    "outcome": role.outcome,
                    "witness": None if role.failure is None else role.failure.witness,
                }
                for role in roles
            ]
        yield line
