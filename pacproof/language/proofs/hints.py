"""What follows `by`: results, named steps, laws, folded definitions, cases and induction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from lark import Token

from pacproof.kernel.laws import LAWS
from pacproof.language.document import Arguments, Definition, Hints, LawUse, Recall, Reference, Statement
from pacproof.language.names import canonical
from pacproof.language.parsing import Node, Source
from pacproof.language.terms.reader import Reader
from pacproof.logic.term import Term
from pacproof.logic.types import type_variables
from pacproof.runtime.errors import suggestion


@dataclass(frozen=True)
class Label:
    """A named step, and the variables of its "for all"s, outermost first."""

    formula: Term
    variables: tuple[Term, ...]


@dataclass(frozen=True)
class HintReader:
    reader: Reader
    results: Mapping[str, object]
    labels: Mapping[str, Label]

    def read(self, nodes: Sequence[Node]) -> Hints:
        hints = Hints()
        for node in nodes:
            if node.data == "cases":
                hints = replace(hints, cases=(*hints.cases, *map(self.reader.formula, node.children)))
            elif node.data == "induction":
                hints = replace(hints, induction=self._integer(node))
            else:
                hints = self._with_reference(hints, *node.children)
        return hints

    def _integer(self, node: Node) -> Term:
        fixed = [meaning for meaning in self.reader.scope.maps[0].values() if isinstance(meaning, Term)]
        variable = variable_named(self.reader.source, node.children[0], fixed)
        if variable.sort != "int" or node.children[1] is not None:
            raise self.reader.source.error(f"induction needs an integer, and {variable} is not one", node)
        return variable

    def _with_reference(self, hints: Hints, token: Token, *pairs: Node) -> Hints:
        name = canonical(token)
        if label := self.labels.get(name):
            values = dict(self._arguments(pairs, label.variables, is_generic=False))
            recall = Recall(name, label.formula, tuple(values.get(x) for x in label.variables))
            return replace(hints, steps=(*hints.steps, recall))
        meaning = self.results.get(name)
        if isinstance(meaning, Definition):
            if not meaning.folded:
                raise self.reader.source.error(f"{name} is not folded, so it needs no `by`", token)
            unfolding = meaning, self._arguments(pairs, meaning.parameters)
            return replace(hints, definitions=(*hints.definitions, unfolding))
        if meaning is None and name in LAWS and not LAWS[name].is_schema:
            return replace(
                hints, laws=(*hints.laws, LawUse(name, self._arguments(pairs, LAWS[name].variables)))
            )
        statement = result_named(self.reader.source, token, self.results, [*self.labels, *LAWS])
        if statement.expect is not None:
            cause = f"{name} is expected to be {statement.expect}, and cannot be used"
            raise self.reader.source.error(cause, token)
        reference = Reference(statement, self._arguments(pairs, statement.variables))
        return replace(hints, references=(*hints.references, reference))

    def _arguments(self, pairs: Sequence[Node], among: Sequence[Term], is_generic: bool = True) -> Arguments:
        chosen = assigned(self.reader.source, pairs, among)
        generic = {x for variable in chosen for x in type_variables(variable.sort) if is_generic}
        values = self.reader.arguments(list(chosen.values()), [x.sort for x in chosen], generic)
        return tuple(zip(chosen, values, strict=True))


def assigned(source: Source, pairs: Sequence[Node], among: Sequence[Term]) -> dict[Term, Node]:
    chosen: dict[Term, Node] = {}
    for name, value in (pair.children for pair in pairs):
        if chosen.setdefault(variable_named(source, name, among), value) is not value:
            raise source.error(f"{name} is given two values", name)
    return chosen


def variable_named(source: Source, token: Token, among: Sequence[Term]) -> Term:
    by_name = {variable.name: variable for variable in among}
    if canonical(token) not in by_name:
        raise source.error(f"{token} is not one of the variables {', '.join(by_name)}", token)
    return by_name[canonical(token)]


def result_named(
    source: Source, token: Token, results: Mapping[str, object], others: Sequence[str] = ()
) -> Statement:
    statement = results.get(canonical(token))
    if not isinstance(statement, Statement):
        hint = suggestion(token, [*results, *others]) or "; a result must come before its use"
        raise source.error(f"unknown result {token}{hint}", token)
    return statement
