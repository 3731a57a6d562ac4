"""`pacproof explain`: a result's proof and all that it rests on, as a tree or as JSON."""

from collections.abc import Iterator

from rich.text import Text
from rich.tree import Tree

from pacproof.language.document import Definition, Local, Statement
from pacproof.prover.refute.failures import readable
from pacproof.report.json_lines import as_json
from pacproof.report.statuses import status_of
from pacproof.report.terminal import out, plain
from pacproof.teaching.explanation.kinds import HEADINGS, PLAIN
from pacproof.teaching.explanation.sentences import Sentence
from pacproof.teaching.explanation.shape import Block, Row, opening_words, rows_of, shape_of
from pacproof.teaching.outline import Entry
from pacproof.teaching.study import Study

_STYLES = {"good": "green", "cited": "cyan", "slip": "magenta", "wrong": "bold red", "open": "bold yellow"}
# Below this many results, one continues in a tree of its own, so that the text keeps its room.
_DEEPEST = 4


def print_tree(root: Entry, study: Study, *, lemmas: bool, every_proof: bool = False) -> None:
    """Each result is spelled out once: its claim and what it uses, and with `every_proof` its steps."""
    trees = _Trees(root, study, lemmas, every_proof)
    for entry in trees.roots:
        out.print(trees.spelled_out(entry, 0), soft_wrap=False)


class _Trees:
    def __init__(self, root: Entry, study: Study, lemmas: bool, every_proof: bool) -> None:
        self.roots, self._seen, self._study, self._lemmas = [root], {root}, study, lemmas
        self._every_proof = every_proof

    def spelled_out(self, entry: Entry, depth: int) -> Tree:
        tree, item = Tree(_heading(entry), guide_style="dim"), entry.item
        if isinstance(item, Definition):
            tree.add(plain(f"{item.applied(*item.parameters)} = {item.body}"))
        elif isinstance(item, Statement) and entry.result is not None:
            if self._every_proof or entry is self.roots[0] or not entry.result.ok:
                self._add_statement(tree, entry, item, depth)
            else:
                tree.add(plain(str(item.claim)))
        tree.children += [
            self._used(need, depth)
            for need in entry.needs
            if need.result is not None or need not in self._seen
        ]
        if entry.result is not None and (depth == 0 or not entry.result.ok or entry.kind == "fact"):
            for detail in entry.result.lines:
                tree.add(plain(detail, "dim" if entry.result.ok else ""))
        return tree

    def _add_statement(self, tree: Tree, entry: Entry, statement: Statement, depth: int) -> None:
        for let in statement.lets:
            tree.add(plain(f"let {let.applied(*let.parameters)} = {let.body}"))
        if statement.givens:
            givens = tree.add(plain("given " + ", ".join(str(given.formula) for given in statement.givens)))
            for role in self._study.roles.get(entry, ()):
                branch = givens.add(Text.assemble(plain(str(role.given), "bold"), plain(f": {role}")))
                for detail in role.failure.lines if role.failure is not None else ():
                    branch.add(plain(detail, "dim"))
        if statement.steps[-1].kind == "link":
            tree.add(plain(f"claim {statement.claim}"))
        assert entry.result is not None
        shape = shape_of(statement, entry.result, self._study.explanations.get(entry, ()))
        if shape.outline and depth == 0:
            outline = tree.add("outline")
            for part in shape.outline:
                outline.add(plain(f"{part.first} to {part.last}, {part.kind}: {part.gist}"))
        self._add_block(tree, shape.body)

    def _add_block(self, tree: Tree, block: Block) -> None:
        for part in block.parts:
            if isinstance(part, Local):
                tree.add(plain(str(Sentence(opening_words(part))), "italic"))
                continue
            if isinstance(part, Block):
                assert part.claim is not None
                heading = HEADINGS.get(part.claim.kind) or f"Claim: {part.claim.formula}"
                self._add_block(tree.add(plain(heading)), part)
                continue
            branch = tree.add(_step_line(part))
            for sentence in part.explanation.sentences if part.explanation else ():
                branch.add(plain(str(sentence), "dim"))
            for lemma in part.checked.lemmas if part.checked and self._lemmas else ():
                branch.add(plain(f"{lemma.words}: {readable(lemma.formula)}", "dim"))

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


def _step_line(row: Row) -> Text:
    step = row.step
    trust = "open goal" if step.hole else "admitted" if step.admitted else step.cite and f"cited: {step.cite}"
    line = plain(f"{row.number}. {row.formula}")
    line.append(plain(f'  "{step.reason}"' if step.reason else "", "italic"))
    line.append(f"  ({row.kind})" if row.kind != PLAIN else "", "cyan")
    return line.append(plain(f"  [{trust}]" if trust else "", "yellow"))


def as_json_lines(root: Entry, study: Study) -> Iterator[dict[str, object]]:
    """The root, and then each thing that it rests on."""
    for entry in (root, *root.foundations()):
        item, result = entry.item, entry.result
        line: dict[str, object] = (
            {"id": entry.name, "title": item.title} if result is None else as_json(result)
        )
        line |= {"kind": entry.kind, "needs": [need.name for need in entry.needs], "steps": []}
        if isinstance(item, Statement) and result is not None:
            body = shape_of(item, result, study.explanations.get(entry, ())).body
            line["steps"] = list(map(_step_json, rows_of(body)))
        if roles := study.roles.get(entry):
            line["givens"] = [
                {
                    "given": str(role.given),
                    "outcome": role.outcome,
                    "witness": None if role.failure is None else role.failure.witness,
                    "weaker": None if role.weaker is None else str(role.weaker),
                }
                for role in roles
            ]
        yield line


def _step_json(row: Row) -> dict[str, object]:
    lemmas = row.checked.lemmas if row.checked else ()
    return {
        "formula": str(row.step.formula),
        "reason": row.step.reason,
        "argument": row.kind,
        "explanation": list(map(str, row.explanation.sentences if row.explanation else ())),
        "uses": row.checked.uses if row.checked else (),
        "lemmas": [{"name": x.name, "words": x.words, "formula": str(readable(x.formula))} for x in lemmas],
    }
