"""Reading a term in a scope: names are resolved, and types and limits checked."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from copy import copy
from typing import TypeAlias

from lark import Token

from pacproof.language.document import Definition, Local, Statement
from pacproof.language.names import RESERVED, canonical, misleading
from pacproof.language.parsing import Node, Source
from pacproof.language.quantities import concepts_of
from pacproof.language.sizes import TOO_DEEP, past_limit
from pacproof.language.terms import applications, arithmetic, binders
from pacproof.language.terms.sorts import Inference, TypeName, is_type_of_types, read_sort
from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.signature import OPERATORS
from pacproof.logic.term import Term
from pacproof.logic.types import (
    IllTyped,
    Sort,
    TypeBinding,
    instance,
    is_subtype,
    kind_of,
    parts,
    type_variable,
    type_variables,
    widen,
)
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_NESTING

Meaning: TypeAlias = Term | Definition | TypeName | Statement

_RELATIONS = {"=": "==", "≤": "<=", "⩽": "<=", "≦": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "≠": "!="}
_CONNECTIVES = {"conjunction": "and", "disjunction": "or", "implication": "implies"}
_MEANT_AS_ENDLESS = ("inf", "infty", "infinity")


class Reader:
    """With `open_names`, an undeclared name is a real variable."""

    def __init__(self, source: Source, scope: Mapping[str, Meaning], *, open_names: bool = False) -> None:
        self.source, self.open_names = source, open_names
        self.scope: ChainMap[str, Meaning] = ChainMap({}, scope)  # type: ignore[arg-type]
        self.inference: Inference | None = None
        self.depth = 0

    def nested(self) -> Reader:
        """A reader whose declarations are its own."""
        inner = copy(self)
        inner.scope = ChainMap(dict(self.scope.maps[0]), self.scope.maps[1])
        return inner

    def name(self, token: Token) -> str:
        if cause := misleading(token):
            raise self.source.error(cause, token)
        return canonical(token)

    def declare(self, token: Token, meaning: Meaning) -> None:
        name = self.name(token)
        if name in RESERVED:
            raise self.source.error(f"{name} is a built-in name; choose another", token)
        if name in self.scope.maps[0]:
            raise self.source.error(f"{name} is declared twice", token)
        self.scope[name] = meaning

    def bind(self, token: Token, sort: Sort, *limits: Term) -> Term:
        """Declare a bound variable, which hides its namesake but captures nothing."""
        x = t.var(self.name(token), sort)
        lets = (m for m in self.scope.maps[0].values() if isinstance(m, Definition) and x not in m.parameters)
        if any(term.mentions(x) for term in (*limits, *(let.body for let in lets))):
            raise self.source.error(f"{x} is already in use here; choose another name", token)
        self.scope.maps[0].pop(x.name, None)
        self.declare(token, x)
        return x

    def fix(self, declarations: Sequence[Node]) -> list[Local]:
        """Declare new variables and types. Unlike a bound variable, none may hide another."""
        fixed: list[Local] = []
        for declaration in declarations:
            names, domain = declaration.children
            seen = set(self.scope.maps[0])
            for token in names.children:
                if (name := self.name(token)) in seen:
                    raise self.source.error(f"{name} is declared twice", token)
                seen.add(name)
                if is_type_of_types(domain):
                    self.declare(token, TypeName(type_variable(name)))
            fixed += [] if is_type_of_types(domain) else binders.declare_all(self, declaration)
        return fixed

    def sort(self, node: Node) -> Sort:
        return read_sort(node, self.source, self.scope)

    def formula(self, node: Node) -> Term:
        return self.fitted(self.term(node, "bool"), "bool", node)

    def number(self, node: Node) -> Term:
        return self.fitted(self.term(node), "real", node)

    def of_sort(self, node: Node, sort: Sort) -> Term:
        return self.fitted(self.term(node, sort), sort, node)

    def limit(self, node: Node) -> Term:
        """An upper limit, which may be oo."""
        name = canonical(node.children[0]) if node.data == "symbol" else ""
        if name.lower() in _MEANT_AS_ENDLESS and name not in self.scope:
            raise self.source.error(f"for no upper limit, write oo in place of {name}", node)
        return t.OO if name == "oo" else self.number(node)

    def fitted(self, term: Term, sort: Sort, node: Node) -> Term:
        if term.sort == "class" and kind_of(sort) == "set":
            term = concepts_of(term)
        if is_subtype(term.sort, sort):
            return term
        if self.inference:
            self.inference.refine([(term.sort, sort)])
        raise self.mismatch(term, str(sort), node)

    def mismatch(self, term: Term, needed: str, node: Node) -> InputError:
        advice = {
            ("real", "bool"): "; expected a comparison such as <=",
            ("int", "bool"): "; expected a comparison such as <=",
            ("bool", "real"): "; for 0 or 1, write indicator(...)",
        }.get((str(term.sort), needed), "")
        start, end = node.meta.start_pos, node.meta.end_pos
        if node.data == "number" and re.search(r"\d,\d", self.source.text[max(0, start - 2) : end + 2]):
            advice += "; if the comma is in a decimal, write it with a point"
        shown = term if term.size < 200 else "this term"
        return self.source.error(f"{shown} has type {term.sort}, and {needed} is needed here{advice}", node)

    def term(self, node: Node, wanted: Sort | None = None) -> Term:
        """`wanted` only says how to read what has several meanings, such as {} or 0."""
        self.check_depth(node)
        self.depth += 1
        try:
            return self.checked(_FORMS[node.data](self, node, wanted), node)
        except IllTyped as error:
            raise self.source.error(str(error), node) from None
        finally:
            self.depth -= 1

    def check_depth(self, node: Node) -> None:
        if self.depth > MAX_NESTING + 2:  # a comparison and a "for all" around the deepest term
            raise self.source.error(TOO_DEEP, node)

    def checked(self, term: Term, node: Node) -> Term:
        if cause := past_limit(term):
            raise self.source.error(cause, node)
        return term

    def arguments(self, nodes: Sequence[Node], patterns: Sequence[Sort], generic: set[Sort]) -> list[Term]:
        """Terms that fit the patterns, at one choice of types for the generic variables."""
        binding: TypeBinding = {}
        found: dict[int, Term] = {}
        for k in sorted(range(len(nodes)), key=lambda k: _depends_on_context(nodes[k])):
            own = generic.intersection(type_variables(patterns[k]))
            settled = own <= binding.keys() or kind_of(patterns[k]) == "dist"
            term = self.term(nodes[k], instance(patterns[k], binding) if settled else None)
            found[k] = concepts_of(term) if (term.sort, kind_of(patterns[k])) == ("class", "set") else term
            widen(binding, patterns[k], found[k].sort)
            binding = {x: sort for x, sort in binding.items() if x in generic}
        terms = [found[k] for k in range(len(nodes))]
        needed = [instance(pattern, binding) for pattern in patterns]
        if self.inference:
            renaming = {x: self.inference.unknown() for x in generic}
            self.inference.refine(
                (x.sort, instance(p, renaming)) for x, p in zip(terms, patterns, strict=True)
            )
        for term, sort, node in zip(terms, needed, nodes, strict=True):
            if not is_subtype(term.sort, sort):
                raise self.mismatch(term, str(sort), node)
        return terms

    def operator(self, op: str, nodes: Sequence[Node]) -> Term:
        """An operator that binds nothing, at the types that the signature gives it."""
        declared = OPERATORS[op]
        if declared.may_be_endless:
            return t.apply(op, *map(self.number, nodes[:-1]), self.limit(nodes[-1]))
        patterns = declared.arguments * len(nodes) if declared.variadic else declared.arguments
        generic = {x for pattern in declared.arguments for x in type_variables(pattern)}
        return t.apply(op, *self.arguments(nodes, patterns, generic))

    def sides(self, nodes: Sequence[Node], relations: Sequence[str]) -> list[Term]:
        """The sides of a chain: numbers, or else of one type and joined by == and !=."""
        if not {"==", "!="}.issuperset(relations):
            return [self.number(node) for node in nodes]
        (anything,) = set(OPERATORS["=="].arguments)
        return self.arguments(nodes, [anything] * len(nodes), {anything})


def relation_of(node: Node) -> str:
    return _RELATIONS.get(node.children[0], str(node.children[0]))


def _depends_on_context(node: Node) -> bool:
    return (node.data, node.children) in (
        ("elements", []),
        ("number", ["0"]),
        ("symbol", ["true"]),
        ("symbol", ["false"]),
    )


def _chain(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    relations = list(map(relation_of, node.children[1::2]))
    sides = reader.sides(node.children[::2], relations)
    return t.all_of(*map(t.apply, relations, sides, sides[1:]))


def _connective(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    return t.apply(_CONNECTIVES[node.data], *map(reader.formula, node.children))


def _elements(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    if node.children:
        return reader.operator("elements", node.children)
    if wanted is None or kind_of(wanted) != "set":
        raise reader.source.error("the type of this empty set is not known; write {x : T : false}", node)
    return build.empty(parts(wanted)[0])


def _misplaced(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    place = {
        "typed": "`x : T` declares the variable of a binder, as in fun(x : T, body)",
        "drawn": "`x ~ D` declares the variable of a binder, as in E(x ~ D, body)",
        "conditioned": "| is for conditioning, as in Pr(x ~ D, A | B)",
    }
    raise reader.source.error(place[node.data], node)


_FORMS = {
    **dict.fromkeys(_CONNECTIVES, _connective),
    **dict.fromkeys(("typed", "drawn", "conditioned"), _misplaced),
    "chain": _chain,
    "negation": lambda reader, node, _: t.negation(reader.formula(node.children[1])),
    "member": lambda reader, node, _: reader.operator("in", node.children),
    "non_member": lambda reader, node, _: t.negation(reader.operator("in", node.children)),
    "range": lambda reader, node, _: reader.operator("range", node.children),
    "pair": lambda reader, node, _: reader.operator("pair", node.children),
    "elements": _elements,
    "for_all": binders.quantified,
    "for_some": binders.quantified,
    "set_builder": binders.set_builder,
    "symbol": applications.symbol,
    "application": applications.application,
    "number": arithmetic.number,
    "sign": arithmetic.sign,
    "raised": arithmetic.power,
    "superscript": arithmetic.power,
    "expression": arithmetic.addition,
    "product": arithmetic.product,
}
