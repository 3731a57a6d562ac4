"""Names, alone or with arguments. What a file declares hides what is built in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from lark import Token

from pacproof.kernel.definedness import defined
from pacproof.language.document import Definition
from pacproof.language.names import RESERVED, canonical
from pacproof.language.parsing import Node
from pacproof.language.quantities import COORDINATE, QUANTITIES
from pacproof.language.sizes import TOO_DEEP
from pacproof.language.terms.binders import binder
from pacproof.language.terms.sorts import TypeName
from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.signature import OPERATORS
from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms
from pacproof.logic.types import NUMBERS, Sort, function, kind_of, parts
from pacproof.runtime.errors import suggestion
from pacproof.runtime.limits import MAX_NESTING

if TYPE_CHECKING:
    from pacproof.language.terms.reader import Reader

_ADVICE = {
    "log": "log is ambiguous: write ln for the natural logarithm, or log2",
    "lg": "lg is ambiguous: write log2(x), or ln(x)/ln(10)",
    "log10": "there is no log10: write ln(x)/ln(10)",
    **{name: f"there is no {name}: formulas have no trigonometry" for name in ("sin", "cos", "tan")},
}
_CONSTANTS = {"true": t.TRUE, "false": t.FALSE} | {
    op: t.apply(op) for op, operator in OPERATORS.items() if not operator.arguments and op != "oo"
}


def _by_spelling() -> dict[str, list[str]]:
    spelled: dict[str, list[str]] = {}
    for op, operator in OPERATORS.items():
        for name in {op, operator.spelling} if operator.arguments else ():
            if name.isidentifier():
                spelled.setdefault(name, []).append(op)
    return spelled


_FUNCTIONS = _by_spelling()


def symbol(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    token = node.children[0]
    name = reader.name(token)
    meaning = reader.scope.get(name)
    if isinstance(meaning, Term):
        return meaning
    if isinstance(meaning, TypeName):
        return build.everything(meaning.sort)
    if isinstance(meaning, Definition):
        if not meaning.parameters:
            return meaning.applied()
        if not meaning.generic:
            applied = meaning.applied(*meaning.parameters)
            return reduce(lambda body, x: build.lam(x, body), reversed(meaning.parameters), applied)
    if name == "oo":
        raise reader.source.error("oo can only be the upper limit of a sum or a range", token)
    if name in _CONSTANTS and (name in RESERVED or not _is_about_numbers(reader, wanted)):
        return _CONSTANTS[name]
    if name in RESERVED or isinstance(meaning, Definition):
        raise reader.source.error(f"{name} is a function and needs arguments in brackets", token)
    if reader.open_names:
        return t.var(name)
    raise reader.source.error(f"unknown name {name}{suggestion(name, reader.scope) or '; declare it'}", token)


def _is_about_numbers(reader: Reader, wanted: Sort | None) -> bool:
    """Whether a word such as `identity` is a real variable, as any undeclared name is in a scalar claim."""
    declared = (meaning.sort for meaning in reader.scope.values() if isinstance(meaning, Term))
    return reader.open_names and all(sort in NUMBERS for sort in (wanted or "real", *declared))


def application(reader: Reader, node: Node, wanted: Sort | None) -> Term:
    token, *args = node.children
    if not isinstance(token, Token):
        return _applied(reader, reader.term(token), token, args)
    name = canonical(token)
    meaning = reader.scope.get(name)
    if isinstance(meaning, Term):
        return _applied(reader, meaning, node, args)
    if isinstance(meaning, Definition):
        return _defined(reader, meaning, node, args)
    if quantity := COORDINATE if name == "coordinate" else QUANTITIES.get(name):
        _count(reader, token, args, len(quantity.arguments))
        return t.call(name, quantity.result, *map(reader.of_sort, args, quantity.arguments))
    if name in _FUNCTIONS:
        return _operator(reader, node, _FUNCTIONS[name], args)
    if wanted == "class":  # a concrete class, such as thresholds(8): the finite leg knows which there are
        return t.call(reader.name(token), "class", *map(reader.number, args))
    if name in _CONSTANTS:
        raise reader.source.error(f"{name} is not a function; for a product write {name}*(...)", token)
    known = [*RESERVED.intersection(_FUNCTIONS), *QUANTITIES, *reader.scope]
    hint = suggestion(name.lower(), known) or suggestion(name, _FUNCTIONS) or "; a product needs *"
    raise reader.source.error(_ADVICE.get(name, f"unknown function {name}{hint}"), token)


def _count(reader: Reader, token: Token, args: Sequence[Node], wanted: int) -> None:
    if len(args) != wanted:
        plural = "s" * (wanted != 1)
        raise reader.source.error(f"{token} takes {wanted} argument{plural}, not {len(args)}", token)


def _operator(reader: Reader, node: Node, ops: list[str], args: Sequence[Node]) -> Term:
    binders = [op for op in ops if OPERATORS[op].scope]
    if binders == ops or (binders and args[0].data in ("member", "typed")):
        return binder(reader, node, binders, args)
    op = next(op for op in ops if op not in binders)
    if op in ("min", "max") and len(args) > 2:
        return reduce(lambda a, b: reader.checked(t.apply(op, a, b), args[0]), map(reader.number, args))
    if not OPERATORS[op].variadic:
        _count(reader, node.children[0], args, len(OPERATORS[op].arguments))
    term = reader.operator(op, args)
    return _convergence(term) if op == "converges" else term


def _convergence(term: Term) -> Term:
    """The kernel's `converges` reads a term with no value as 0. An author's also says that each has one."""
    [series] = term.args
    needs = [part for part in defined(series) if part not in (term, t.integer(series.args[2]))]
    return t.named(term.op, term.args, t.all_of(*needs, term)) if needs else term


def _defined(reader: Reader, definition: Definition, node: Node, args: Sequence[Node]) -> Term:
    count = len(definition.parameters)
    if len(args) < count or (count and kind_of(definition.body.sort) != "function"):
        _count(reader, node.children[0], args, count)
    if not definition.folded and reader.depth + definition.body.depth > MAX_NESTING + 3:
        raise reader.source.error(TOO_DEEP, node)
    patterns = [x.sort for x in definition.parameters]
    use = definition.applied(*reader.arguments(args[:count], patterns, set(definition.generic)))
    for part in subterms(use):
        reader.checked(part, args[0])
    return _applied(reader, use, node, args[count:])


def _applied(reader: Reader, f: Term, node: Node, args: Sequence[Node]) -> Term:
    head = f
    for position, arg in enumerate(args):
        if kind_of(f.sort) != "function":
            if reader.inference:
                unknown = reader.inference.unknown
                reader.inference.refine([(f.sort, function(unknown(), unknown()))])
            if position:
                plural = "s" * (position != 1)
                raise reader.source.error(f"{head} takes {position} argument{plural}, not {len(args)}", node)
            advice = f"; for a product write {f}*(...)" if f.sort in NUMBERS else ""
            raise reader.source.error(f"{f} has type {f.sort}, and is not a function{advice}", node)
        domain = parts(f.sort)[0]
        value = reader.term(arg, domain)
        if reader.inference and value.sort == "int":
            reader.inference.refine([(f.sort, function("int", reader.inference.unknown()))])
        # An index such as 2^k may be any number. Where it is not whole, the term has no value.
        f = reader.checked(f(reader.fitted(value, "real" if domain == "int" else domain, arg)), arg)
    return f
