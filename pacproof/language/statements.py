"""The tree of one `theorem` or `fact` to a Statement."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast, get_args

from lark import Token

from pacproof.language.document import Automation, Definition, Given, Hints, Reference, Statement, Step, Trial
from pacproof.language.formulas import Meaning, Reader, relation_of
from pacproof.language.names import canonical
from pacproof.language.parsing import Node, Source
from pacproof.language.quantities import QUANTITIES, Signature
from pacproof.logic import term as t
from pacproof.logic.term import Sort, Term
from pacproof.results import Verdict
from pacproof.runtime.errors import suggestion
from pacproof.runtime.limits import MAX_RANGE

_EXPECTABLE = (Verdict.REFUTED, Verdict.UNDEFINED, Verdict.VACUOUS)


def unquote(token: Token | None) -> str:
    if token is None:
        return ""
    if token.type == "LONG_STRING":
        first, _, rest = token[3:-3].partition("\n")
        return f"{first}\n{textwrap.dedent(rest)}".strip()
    return re.sub(r'\\(["\\])', r"\1", token[1:-1])


def read_statement(node: Node, source: Source, scope: Mapping[str, Meaning]) -> Statement:
    return _StatementReader(source, scope).read(node)


class _StatementReader:
    def __init__(self, source: Source, scope: Mapping[str, Meaning]) -> None:
        self.source, self.outer, self.reader = source, scope, Reader(source, scope)
        self.variables: list[Term] = []
        self.lets: list[Definition] = []
        self.givens: list[Given] = []
        self.steps: list[Step] = []
        self.trials: list[Trial] = []
        self.settings: dict[str, Any] = {}
        self.last_calc: Node | None = None

    def read(self, node: Node) -> Statement:
        kind, name, title, *clauses = node.children
        for clause in clauses:
            if self.steps and clause.data in ("fix", "given"):
                raise self.source.error(f"{clause.data} must come before the steps", clause)
            if self.steps and self.steps[-1].kind == "show" and clause.data in ("have", "calc", "show"):
                raise self.source.error("show must be the last step", clause)
            getattr(self, f"_{clause.data}")(clause)
        if kind == "fact":
            self._check_fact(name)
        return Statement(
            canonical(name),
            kind.value,
            tuple(self.variables),
            tuple(self.givens),
            tuple(self.steps),
            self._claim(name),
            self.source.span(node),
            unquote(title),
            lets=tuple(self.lets),
            trials=tuple(self.trials),
            **self.settings,
        )

    def _check_fact(self, name: Token) -> None:
        if not self.settings.get("cite"):
            raise self.source.error(f'the fact {name} needs its source: add cite "..."', name)
        if any(step.kind != "show" or step.hints != Hints() for step in self.steps):
            raise self.source.error("a fact has one show and no proof; make it a theorem", name)

    def _claim(self, name: Token) -> Term:
        if not self.steps or self.steps[-1].kind == "have":
            raise self.source.error(f"{name} claims nothing: end it with show or calc", name)
        if self.steps[-1].kind == "show":
            return self.steps[-1].formula
        assert self.last_calc is not None
        links = [step.formula for step in self.steps[1 - len(self.last_calc.children) :]]
        relations = {link.op for link in links} - {"=="} or {"=="}
        for joined in ("<", "<=", ">", ">=", "=="):
            if joined in relations and relations <= {joined, joined[0] + "="}:
                return t.apply(joined, links[0].args[0], links[-1].args[1])
        raise self.source.error("this chain's comparisons do not all point the same way", self.last_calc)

    def _fix(self, node: Node) -> None:
        for *names, kind in (declaration.children for declaration in node.children):
            *arguments, result = map(self._sort, kind.children)
            for name in names:
                if not arguments:
                    self.variables.append(t.var(canonical(name), result))
                    self.reader.declare(name, self.variables[-1])
                elif canonical(name) in QUANTITIES:
                    raise self.source.error(f"{name} is a built-in quantity; choose another name", name)
                else:
                    self.reader.declare(name, Signature(tuple(arguments), result))

    def _sort(self, token: Token) -> Sort:
        if token not in ("real", "int", "class"):
            raise self.source.error(f"unknown type {token}: the types are real, int and class", token)
        return cast(Sort, token.value)

    def _let(self, node: Node) -> None:
        name, body = node.children
        self.lets.append(Definition(canonical(name), (), self.reader.term(body), self.source.span(node)))
        self.reader.declare(name, self.lets[-1])

    def _given(self, node: Node) -> None:
        self.givens += [Given(self.reader.formula(part), self.source.span(part)) for part in node.children]

    def _have(self, node: Node) -> None:
        formula, justification = node.children
        kind = cast(Any, str(node.data))
        self._add(Step(kind, self.reader.formula(formula), self.source.span(node)), justification)

    _show = _have

    def _calc(self, node: Node) -> None:
        self.last_calc = node
        left = self.reader.number(node.children[0])
        for link in node.children[1:]:
            relation, side, justification = link.children
            right = self.reader.number(side)
            formula = t.apply(relation_of(relation), left, right)
            self._add(Step("link", formula, self.source.span(link)), justification)
            left = right

    def _add(self, step: Step, justification: Node) -> None:
        for part in justification.children:
            if not isinstance(part, Token):
                if part.data == "cited":
                    step = replace(step, cite=unquote(part.children[0]) or "no source given")
                else:
                    step = replace(step, hints=self._hints(step.hints, part.children))
            elif part.type == "STRING":
                step = replace(step, reason=f"{step.reason} {unquote(part)}".strip())
            else:
                step = replace(step, admitted=True) if part.type == "ADMIT" else replace(step, hole=True)
        self.steps.append(step)

    def _hints(self, hints: Hints, nodes: list[Node]) -> Hints:
        for node in nodes:
            if node.data == "cases":
                hints = replace(hints, cases=(*hints.cases, *map(self.reader.formula, node.children)))
            elif node.data == "induction":
                variable = self._variable(node.children[0], self.variables)
                if variable.sort != "int":
                    raise self.source.error(f"induction needs an integer, and {variable} is not one", node)
                hints = replace(hints, induction=variable)
            else:
                hints = replace(hints, references=(*hints.references, self._reference(node)))
        return hints

    def _reference(self, node: Node) -> Reference:
        name, *arguments = node.children
        statement = self._earlier(name)
        if statement.expect is not None:
            raise self.source.error(f"{name} is expected to be {statement.expect}, and cannot be used", name)
        chosen = self._assigned(arguments, statement.variables)
        return Reference(
            statement, tuple((x, self.reader.of_sort(node, x.sort)) for x, node in chosen.items())
        )

    def _assigned(self, pairs: list[Node], among: Sequence[Term]) -> dict[Term, Node]:
        chosen: dict[Term, Node] = {}
        for name, value in (pair.children for pair in pairs):
            if chosen.setdefault(self._variable(name, among), value) is not value:
                raise self.source.error(f"{name} is given two values", name)
        return chosen

    def _earlier(self, token: Token) -> Statement:
        statement = self.outer.get(canonical(token))
        if not isinstance(statement, Statement):
            hint = suggestion(token, self.outer) or "; a result must come before its use"
            raise self.source.error(f"unknown result {token}{hint}", token)
        return statement

    def _variable(self, token: Token, among: Sequence[Term]) -> Term:
        by_name = {variable.name: variable for variable in among}
        if canonical(token) not in by_name:
            raise self.source.error(f"{token} is not one of the variables {', '.join(by_name)}", token)
        return by_name[canonical(token)]

    def _trial(self, node: Node) -> None:
        choices = []
        for variable, values in self._assigned(node.children, self.variables).items():
            terms = [self.reader.of_sort(value, variable.sort) for value in values.children]
            if any(term.free for term in terms):
                raise self.source.error("try needs values with no variables in them", values)
            if values.data == "value_range":
                if not all(map(t.is_whole, terms)) or not 0 <= terms[1].value - terms[0].value < MAX_RANGE:
                    raise self.source.error(f"a range needs from 1 to {MAX_RANGE} whole numbers", values)
                terms = [t.num(n) for n in range(int(terms[0].value), int(terms[1].value) + 1)]
            choices.append((variable, tuple(terms)))
        self.trials.append(Trial(tuple(choices), self.source.span(node)))

    def _set(self, node: Node, value: object) -> None:
        if node.data in self.settings:
            raise self.source.error(f"{node.data} appears twice in this statement", node)
        self.settings[str(node.data)] = value

    def _one_of(self, node: Node, choices: tuple[str, ...]) -> None:
        if node.children[0] not in choices:
            raise self.source.error(f"{node.data} takes one of: {', '.join(choices)}", node.children[0])
        self._set(node, choices[choices.index(node.children[0])])

    def _cite(self, node: Node) -> None:
        self._set(node, unquote(node.children[0]))

    _bound = _cite

    def _repairs(self, node: Node) -> None:
        self._set(node, self._earlier(node.children[0]).id)

    def _expect(self, node: Node) -> None:
        self._one_of(node, _EXPECTABLE)

    def _automation(self, node: Node) -> None:
        self._one_of(node, get_args(Automation))
