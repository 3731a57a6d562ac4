"""The tree of one `theorem` or `fact` to a Statement."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypedDict, TypeVar, get_args

from lark import Token

from pacproof.language.document import Automation, Given, Hints, Statement, Step, Trial
from pacproof.language.names import canonical
from pacproof.language.parsing import Node, Source, unquote
from pacproof.language.proofs.hints import assigned, result_named
from pacproof.language.proofs.steps import Block
from pacproof.language.terms.reader import Meaning, Reader
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.logic.types import type_variables
from pacproof.results import Verdict
from pacproof.runtime.limits import MAX_RANGE

T = TypeVar("T", bound=str)
_EXPECTABLE = (Verdict.REFUTED, Verdict.UNDEFINED, Verdict.VACUOUS)
_STEPS = ("have", "calc", "show", "obtain", "folded_let", "block", "assume", "case")


def read_statement(node: Node, source: Source, scope: Mapping[str, Meaning]) -> Statement:
    return _StatementReader(source, scope).read(node)


class _Settings(TypedDict, total=False):
    cite: str
    bound: str
    repairs: str
    expect: Verdict
    automation: Automation
    lacks_given: bool


class _StatementReader:
    def __init__(self, source: Source, scope: Mapping[str, Meaning]) -> None:
        self.source, self.outer, self.reader = source, scope, Reader(source, scope)
        self.proof = Block(self.reader, scope)
        self.variables: list[Term] = []
        self.givens: list[Given] = []
        self.trials: list[Trial] = []
        self.settings: _Settings = {}

    def read(self, node: Node) -> Statement:
        kind, name, title, *clauses = node.children
        steps = self.proof.steps
        readers = {"fix": self._fix, "given": self._given, "lacking": self._lacking, "trial": self._trial}
        for clause in clauses:
            if steps and clause.data in ("fix", "given"):
                raise self.source.error(f"{clause.data} must come before the steps", clause)
            if steps and steps[-1].kind == "show" and clause.data in _STEPS:
                raise self.source.error("show must be the last step", clause)
            if clause.data in (*_STEPS, "let"):
                self.proof.read(clause)
            else:
                readers.get(clause.data, self._setting)(clause)
        if kind == "fact":
            self._check_fact(name)
        claim = self._claim(name, next((c for c in reversed(clauses) if c.data in _STEPS), node))
        return Statement(
            canonical(name),
            kind.value,
            tuple(self.variables),
            tuple(self.givens),
            tuple(steps),
            claim,
            self.source.span(node),
            unquote(title),
            lets=tuple(self.proof.lets),
            trials=tuple(self.trials),
            **self.settings,
        )

    def _check_fact(self, name: Token) -> None:
        if not self.settings.get("cite"):
            raise self.source.error(f'the fact {name} needs its source: add cite "..."', name)
        if any(step.kind != "show" or step.hints != Hints() for step in self.proof.steps):
            raise self.source.error("a fact has one show and no proof; make it a theorem", name)

    def _claim(self, name: Token, last: Node) -> Term:
        proof = self.proof
        if last.data not in ("show", "calc") or (claim := proof.result()) is None:
            raise self.source.error(f"{name} claims nothing: end it with show or calc", name)
        if proof.scope:  # witnesses were obtained, and the claim does without them
            step = proof.steps.pop() if last.data == "show" else Step("show", claim, self.source.span(last))
            outer = proof.conclude(step, (), claim, last)
            proof.steps.append(replace(outer, inner=outer.inner + step.inner, goal=step.local))
        return claim

    def _fix(self, node: Node) -> None:
        for local in self.reader.fix(node.children):
            assert local.variable is not None
            self.variables.append(local.variable)
            self.givens += [] if local.assumption is None else [Given(local.assumption, local.span)]

    def _given(self, node: Node) -> None:
        self.givens += self.proof.assumptions(node)

    def _lacking(self, node: Node) -> None:
        self.settings["lacks_given"] = True

    def _trial(self, node: Node) -> None:
        chosen = assigned(self.source, node.children, self.variables)
        listed = {x: self._listed(values) for x, values in chosen.items()}
        nodes = [(x, value) for x, values in listed.items() for value in values]
        generic = {kind for x in chosen for kind in type_variables(x.sort)}
        read = iter(self.reader.arguments([n for _, n in nodes], [x.sort for x, _ in nodes], generic))
        choices = []
        for variable, values in chosen.items():
            terms = [next(read) for _ in listed[variable]]
            if any(term.free for term in terms):
                raise self.source.error("try needs values with no variables in them", values)
            if values.data == "range":
                if not all(map(t.is_whole, terms)) or not 0 <= terms[1].value - terms[0].value < MAX_RANGE:
                    raise self.source.error(f"a range needs from 1 to {MAX_RANGE} whole numbers", values)
                terms = [t.num(n) for n in range(int(terms[0].value), int(terms[1].value) + 1)]
            choices.append((variable, tuple(terms)))
        self.trials.append(Trial(tuple(choices), self.source.span(node)))

    def _listed(self, values: Node) -> list[Node]:
        if values.data not in ("elements", "range") or not values.children:
            raise self.source.error("try needs a list of values such as {1/2, 1}, or a range", values)
        return values.children

    def _setting(self, node: Node) -> None:
        if node.data in self.settings:
            raise self.source.error(f"{node.data} appears twice in this statement", node)
        match node.data:
            case "cite":
                self.settings["cite"] = unquote(node.children[0])
            case "bound":
                self.settings["bound"] = unquote(node.children[0])
            case "repairs":
                self.settings["repairs"] = result_named(self.source, node.children[0], self.outer).id
            case "expect":
                self.settings["expect"] = self._one_of(node, _EXPECTABLE)
            case "automation":
                self.settings["automation"] = self._one_of(node, get_args(Automation))

    def _one_of(self, node: Node, choices: Sequence[T]) -> T:
        if node.children[0] not in choices:
            raise self.source.error(f"{node.data} takes one of: {', '.join(choices)}", node.children[0])
        return choices[choices.index(node.children[0])]
