"""The forms that bind a variable: quantifiers, set builders, and the signature's binders."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lark import Token

from pacproof.language.document import Local
from pacproof.language.names import canonical
from pacproof.language.parsing import Node
from pacproof.language.quantities import concepts_of
from pacproof.language.terms.sorts import TypeName
from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.signature import OPERATORS
from pacproof.logic.term import Term
from pacproof.logic.types import Compound, Sort, dist, is_subtype, kind_of, parts, type_variable

if TYPE_CHECKING:
    from pacproof.language.terms.reader import Reader

_WRITTEN = {
    "set": "x in S, body",
    "distribution": "x ~ D, body",
    "type": "x : T, body",
    "limits": "body, i, lo, hi",
    "point": "body, x, at",
    "interval": "body, x, a, b",
}
_SCOPES = {"member": ("set",), "drawn": ("distribution",), "typed": ("type", "set")}


def declare_all(reader: Reader, declaration: Node) -> list[Local]:
    """Bind the names of `x, y : T` or `x, y in S` in the reader, each with what is assumed of it."""
    names, domain = declaration.children
    return _declare(reader, names.children, domain, is_type=declaration.data == "declaration")


def _declare(reader: Reader, names: Sequence[Token], domain: Node, *, is_type: bool) -> list[Local]:
    span = reader.source.span(names[0])
    meaning = reader.scope.get(canonical(domain.children[0])) if domain.data == "symbol" else None
    if is_type or isinstance(meaning, TypeName):
        sort = meaning.sort if isinstance(meaning, TypeName) else reader.sort(domain)
        return [Local("fix", reader.bind(name, sort), None, span) for name in names]
    if domain.data == "range":
        lo, hi = reader.number(domain.children[0]), reader.limit(domain.children[1])
        indices = [reader.bind(name, "int", lo, hi) for name in names]
        return [Local("fix", i, t.within(i, lo, hi), span) for i in indices]
    members = _collection(reader, domain, "set")
    variables = [reader.bind(name, parts(members.sort)[0], members) for name in names]
    return [Local("fix", x, build.member(x, members), span) for x in variables]


def _collection(reader: Reader, node: Node, kind: str) -> Term:
    """A set or a distribution, of any type."""
    term = reader.term(node, dist(type_variable("T")) if kind == "dist" else None)
    if (term.sort, kind) == ("class", "set"):
        return concepts_of(term)
    if kind_of(term.sort) != kind:
        if reader.inference:
            reader.inference.refine([(term.sort, Compound(kind, (reader.inference.unknown(),)))])  # type: ignore[arg-type]
        raise reader.mismatch(term, f"{kind}(...)", node)
    return term


def quantified(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    said, declaration = node.children
    inner = reader.nested()
    declared = declare_all(inner, declaration)
    formula = inner.formula(said)
    for local in reversed(declared):
        formula = local.for_all(formula) if node.data == "for_all" else local.for_some(formula)
        reader.checked(formula, node)
    return formula


def _introduces(node: Node) -> bool:
    return node.data in ("typed", "drawn") or (node.data == "member" and node.children[0].data == "symbol")


def _bound_name(node: Node) -> Token:
    first = node.children[0]
    name: Token = first if isinstance(first, Token) else first.children[0]
    return name


def set_builder(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    left, right = node.children
    if not _introduces(left):
        if right.data == "member" and _introduces(right):
            return binder(reader, node, ["image"], [right, left])
        raise reader.source.error("a set is written {x in S : P}, {x : T : P} or {f(x) : x in S}", node)
    inner = reader.nested()
    [local] = _declare(inner, [_bound_name(left)], left.children[1], is_type=left.data == "typed")
    assert local.variable is not None
    condition = inner.formula(right)
    return build.such_that(
        local.variable, condition if local.assumption is None else t.all_of(local.assumption, condition)
    )


def binder(reader: Reader, node: Node, ops: Sequence[str], args: Sequence[Node]) -> Term:
    """`ops` are the binders that share a spelling. The form and the body's type choose among them."""
    declared = {op: OPERATORS[op] for op in ops}
    if _introduces(args[0]) and len(args) > 1:
        if args[0].data == "drawn" and len(args) == 3 and "given" in ops:
            inner = reader.nested()
            x, rest = _domain(inner, args[0])
            observed = inner.term(args[1])
            return build.given(observed, x, *rest, reader.term(args[2], observed.sort))
        for scope in _SCOPES[args[0].data]:
            fitting = [op for op in ops if declared[op].scope == scope and op != "given"]
            if fitting and all(map(_introduces, args[:-1])):
                return _over_domain(reader, node, fitting, args)
    for op, operator in declared.items():
        positional = operator.scope in ("limits", "point", "interval")
        if positional and len(args) == len(operator.arguments) and args[1].data == "symbol":
            rest = [*map(reader.number, args[2:-1])]
            rest.append(reader.limit(args[-1]) if operator.may_be_endless else reader.number(args[-1]))
            inner = reader.nested()
            x = inner.bind(args[1].children[0], operator.arguments[1])
            return t.apply(op, inner.number(args[0]), x, *rest)
    name = declared[ops[0]].spelling or ops[0]
    forms = ("x ~ D, Y, y" if op == "given" else _WRITTEN[declared[op].scope or ""] for op in ops)
    written = " or ".join(f"{name}({form})" for form in dict.fromkeys(forms))
    raise reader.source.error(f"{name} is written {written}", node)


def _domain(inner: Reader, node: Node) -> tuple[Term, list[Term]]:
    if node.data == "typed":
        return inner.bind(_bound_name(node), inner.sort(node.children[1])), []
    domain = _collection(inner, node.children[1], "dist" if node.data == "drawn" else "set")
    return inner.bind(_bound_name(node), parts(domain.sort)[0]), [domain]


def _over_domain(reader: Reader, node: Node, ops: list[str], args: Sequence[Node]) -> Term:
    inner, said = reader.nested(), args[1]
    x, rest = _domain(inner, args[0])
    if not rest and OPERATORS[ops[0]].scope == "set":
        rest = [build.everything(x.sort)]
    if len(args) > 2:
        if OPERATORS[ops[0]].arguments[0] == "bool" and OPERATORS[ops[0]].result != "bool":
            raise reader.source.error(f"{ops[0]} takes one variable; use a pair, or nest the binders", said)
        inner.depth += 1
        inner.check_depth(said)
        body = binder(inner, node, ops, args[1:])
    else:
        if said.data == "conditioned" and args[0].data == "drawn":
            said, event = said.children
            rest = [build.given(inner.formula(event), x, rest[0], t.TRUE)]
        body = inner.term(said, "bool" if OPERATORS[ops[0]].arguments[0] == "bool" else None)
    for op in ops:
        needed = OPERATORS[op].arguments[0]
        if kind_of(needed) == "variable" or is_subtype(body.sort, needed):
            return t.apply(op, body, x, *rest)
    return inner.fitted(body, OPERATORS[ops[0]].arguments[0], said)
