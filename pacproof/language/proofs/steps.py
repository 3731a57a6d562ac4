"""The steps of a proof, with their scopes. A block's steps come before the step that concludes it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from lark import Token

from pacproof.language.definitions import read_let
from pacproof.language.document import Definition, Given, Hints, Local, Step, closed
from pacproof.language.parsing import Node, unquote
from pacproof.language.proofs.hints import HintReader, Label
from pacproof.language.proofs.induction import by_induction
from pacproof.language.terms.binders import declare_all
from pacproof.language.terms.reader import Reader, relation_of
from pacproof.logic import term as t
from pacproof.logic.build import exists
from pacproof.logic.term import Term
from pacproof.logic.traversal import unfold
from pacproof.logic.types import function
from pacproof.runtime.limits import MAX_BLOCK_DEPTH


@dataclass
class Block:
    """Reads the steps of a statement, or of one block in it. Blocks share `steps` and `lets`."""

    reader: Reader
    results: Mapping[str, object]  # what the file has named so far
    steps: list[Step] = field(default_factory=list)
    lets: list[Definition] = field(default_factory=list)
    labels: dict[str, Label] = field(default_factory=dict)
    scope: tuple[Local, ...] = ()
    last: Term | Node | None = None  # what was last shown here: a formula, or the calc that ends the steps

    def read(self, node: Node) -> None:
        if node.data in ("fix", "assume", "case"):
            home = "a `proof`" if node.data == "case" else "a block from `begin` to `end`"
            raise self.reader.source.error(f"here {node.data} belongs in {home}", node)
        readers = {
            "let": self._let,
            "folded_let": self._folded_let,
            "have": self._have,
            "show": self._show,
            "calc": self._calc,
            "obtain": self._obtain,
            "block": self._block,
        }
        readers[node.data](node)

    def assumptions(self, node: Node) -> list[Given]:
        found = []
        for label, formula in (part.children for part in node.children):
            found.append(Given(self.reader.formula(formula), self.reader.source.span(formula)))
            self._name(label, found[-1].formula, formula)
        return found

    def result(self) -> Term | None:
        """What was last shown. For a calc, that joins its ends."""
        if self.last is None or isinstance(self.last, Term):
            return self.last
        count = len(self.last.children) - 1
        links = [step.formula for step in self.steps if step.scope == self.scope][-count:]
        relations = {link.op for link in links} - {"=="} or {"=="}
        for joined in ("<", "<=", ">", ">=", "=="):
            if joined in relations and relations <= {joined, joined[0] + "="}:
                return t.apply(joined, links[0].args[0], links[-1].args[1])
        raise self.reader.source.error("this chain's comparisons do not all point the same way", self.last)

    def conclude(self, step: Step, outer: tuple[Local, ...], goal: Term, node: Node) -> Step:
        """The step, standing in the outer scope, as it follows from a goal in this one."""
        inner = self.scope[len(outer) :]
        for local in inner:
            if (
                local.kind == "obtain"
                and local.variable is not None
                and unfold(goal).mentions(local.variable)
            ):
                cause = f"{local.variable} was obtained on the way, and cannot appear in what is concluded"
                raise self.reader.source.error(cause, node)
        formula = self.reader.checked(closed(inner, goal), node)
        return replace(step, formula=formula, scope=outer, inner=inner, goal=goal if inner else None)

    def _inside(self, node: Node, *more: Local) -> Block:
        block = replace(self, reader=self.reader.nested(), labels=dict(self.labels), last=None)
        block.reader.depth += 1
        block._extend(node, *more)
        return block

    def _extend(self, node: Node, *more: Local) -> None:
        self.scope += more
        if len(self.scope) + self.reader.depth > MAX_BLOCK_DEPTH:
            cause = f"the proof's scopes are nested deeper than the limit of {MAX_BLOCK_DEPTH}"
            raise self.reader.source.error(cause, node)

    def _name(self, label: Node | None, formula: Term, node: Node) -> str:
        if label is None:
            return ""
        name = self.reader.name(label.children[0])
        if name in self.labels:
            raise self.reader.source.error(f"a step is already named {name}", label)
        fixed = [
            local.variable for local in _opening(self.reader.nested(), node)[0] if local.variable is not None
        ]
        self.labels[name] = Label(formula, tuple(fixed))
        return name

    def _let(self, node: Node) -> None:
        self.lets.append(read_let(node, self.reader))
        self.reader.declare(node.children[0], self.lets[-1])

    def _folded_let(self, node: Node) -> None:
        """A new variable, of which only its equation is known, and that only to the steps that name it."""
        meaning, span = read_let(node, self.reader), self.reader.source.span(node)
        if meaning.generic:
            raise self.reader.source.error(f"state the types of the parameters of {meaning.name}", node)
        f = t.var(meaning.name, function(*(x.sort for x in meaning.parameters), meaning.body.sort))
        equation = t.eq(f(*meaning.parameters), meaning.body)
        for x in reversed(meaning.parameters):
            equation = t.forall(x, equation)
        self.reader.declare(node.children[0], f)
        witness = Local("obtain", f, equation, span, is_folded=True)
        self.steps.append(self._step("obtain", exists(f, equation), node))
        self._extend(node, witness)
        self.labels[meaning.name], self.last = Label(equation, meaning.parameters), None

    def _have(self, node: Node) -> None:
        label, said, justification = node.children
        step = self._step("have", self.reader.formula(said), node)
        self._justified(step, justification, said)
        self.steps[-1] = replace(self.steps[-1], name=self._name(label, step.formula, said))
        self.last = step.formula

    def _show(self, node: Node) -> None:
        said, justification = node.children
        self.last = self.reader.formula(said)
        self._justified(self._step("show", self.last, node), justification, said)

    def _calc(self, node: Node) -> None:
        links = node.children[1:]
        relations = [relation_of(link.children[0]) for link in links]
        sides = self.reader.sides([node.children[0], *(link.children[1] for link in links)], relations)
        for link, formula in zip(links, map(t.apply, relations, sides, sides[1:]), strict=True):
            self._justified(self._step("link", formula, link), link.children[2])
        self.last = node

    def _obtain(self, node: Node) -> None:
        *declarations, label, said, justification = node.children
        later = self.reader.nested()
        fixed = later.fix(declarations)
        formula = wanted = later.formula(said)
        witnesses: list[Local] = []
        for local in reversed(fixed):
            known = formula if local.assumption is None else t.all_of(local.assumption, formula)
            witnesses.insert(0, replace(local, kind="obtain", assumption=known))
            formula = local.for_some(formula)
        self._justified(self._step("obtain", formula, node), justification)
        self.reader.scope, self.last = later.scope, None
        self._extend(node, *witnesses)
        self._name(label, wanted, said)

    def _block(self, node: Node) -> None:
        block = self._inside(node)
        for clause in node.children:
            if clause.data == "fix":
                block._extend(clause, *block.reader.fix(clause.children))
            elif clause.data == "assume":
                given = block.assumptions(clause)
                block._extend(clause, *(Local("assume", None, part.formula, part.span) for part in given))
            else:
                block.read(clause)
                continue
            block.last = None
        if (goal := block.result()) is None:
            raise self.reader.source.error("this block shows nothing: end it with have or calc", node)
        self.steps.append(block.conclude(self._step("block", goal, node), self.scope, goal, node))
        self.last = self.steps[-1].formula

    def _step(
        self, kind: Literal["have", "link", "show", "obtain", "block", "case"], formula: Term, node: Node
    ) -> Step:
        return Step(kind, formula, self.reader.source.span(node), scope=self.scope)

    def _justified(self, step: Step, justification: Node, said: Node | None = None) -> None:
        """Add the step after those of its proof. These and its hints see the variables of its "for all"s."""
        parts = [part for part in justification.children if not isinstance(part, Token)]
        proofs = [part for part in parts if part.data == "proof"]
        if len(proofs) > 1:
            raise self.reader.source.error("a step has one proof", proofs[1])
        block, goal = self._inside(justification), step.formula
        if said is not None and (proofs or any(part.data == "by" for part in parts)):
            opened, body = _opening(block.reader, said)
            hidden = [
                x.variable
                for x in opened
                if x.variable is not None and x.variable.name in self.reader.scope.maps[0]
            ]
            if hidden and proofs:
                raise self.reader.source.error(
                    f"{hidden[0]} is already in use here; choose another name", said
                )
            if hidden or not opened:
                block = self._inside(justification)
            else:
                block._extend(said, *opened)
                goal = block.reader.formula(body)
        hints = [hint for part in parts if part.data == "by" for hint in part.children]
        inductive = by_induction(block.reader, block.scope[len(self.scope) :], goal, hints)
        if inductive is not None:
            hints = [hint for hint in hints if hint.data != "induction"]
            block.scope, goal = self.scope + inductive.step, inductive.goal
            block.labels["hypothesis"] = Label(inductive.hypothesis, inductive.general)
        step = block._annotated(step, justification, hints)
        if inductive is not None:
            self.steps.append(inductive.base(step))
        block._prove(proofs[0].children if proofs else [], goal)
        concluded = block.conclude(step, self.scope, goal, justification if proofs else said or justification)
        if inductive is None:
            self.steps.append(replace(concluded, formula=step.formula))
        else:
            whole = Hints(induction=inductive.variable, on_quantifier=True)
            self.steps += [
                replace(concluded, kind="step"),
                Step(step.kind, step.formula, step.span, hints=whole, scope=self.scope),
            ]

    def _prove(self, clauses: Sequence[Node], goal: Term) -> None:
        """Each case runs up to the next, and has to reach the goal."""
        starts = [k for k, clause in enumerate(clauses) if clause.data == "case"]
        for clause in clauses[: starts[0] if starts else None]:
            self.read(clause)
        for start, end in zip(starts, [*starts[1:], len(clauses)], strict=False):
            node = clauses[start]
            step = self._step("case", self.reader.formula(node.children[0]), node)
            case = self._inside(node, Local("case", None, step.formula, step.span))
            parts = [part for part in node.children[1].children if not isinstance(part, Token)]
            if any(part.data == "proof" for part in parts):
                raise self.reader.source.error("the steps of a case follow it, with no `proof`", node)
            hints = [hint for part in parts if part.data == "by" for hint in part.children]
            step = case._annotated(step, node.children[1], hints)
            case._prove(clauses[start + 1 : end], goal)
            self.steps.append(case.conclude(step, self.scope, goal, node))

    def _annotated(self, step: Step, justification: Node, hints: list[Node]) -> Step:
        for part in justification.children:
            if not isinstance(part, Token):
                if part.data == "cited":
                    step = replace(step, cite=unquote(part.children[0]) or "no source given")
            elif part.type == "STRING":
                step = replace(step, reason=f"{step.reason} {unquote(part)}".strip())
            else:
                step = replace(step, admitted=True) if part.type == "ADMIT" else replace(step, hole=True)
        return replace(step, hints=HintReader(self.reader, self.results, self.labels).read(hints))


def _opening(reader: Reader, node: Node) -> tuple[list[Local], Node]:
    """What a formula's "for all"s fix and its conditions assume, and what is left to show."""
    opened: list[Local] = []
    while node.data in ("for_all", "implication"):
        if node.data == "for_all":
            node, declaration = node.children
            opened += declare_all(reader, declaration)
        else:
            condition, node = node.children
            opened.append(Local("assume", None, reader.formula(condition), reader.source.span(condition)))
    return opened, node
