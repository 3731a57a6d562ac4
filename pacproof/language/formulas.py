"""Lark trees to terms: names are resolved, and sorts and limits checked."""

import unicodedata
from collections import ChainMap
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import TypeAlias

from lark import Token

from pacproof.language.document import Definition, Given, Statement, claim_statement
from pacproof.language.names import canonical, misleading
from pacproof.language.parsing import Node, Source
from pacproof.language.quantities import QUANTITIES, Signature
from pacproof.language.sizes import TOO_DEEP, TOO_LARGE, exact_number, past_limit
from pacproof.logic import term as t
from pacproof.logic.signature import FUNCTIONS
from pacproof.logic.term import Sort, Term
from pacproof.logic.traversal import subterms
from pacproof.logic.types import function
from pacproof.runtime.errors import InputError, suggestion
from pacproof.runtime.limits import MAX_NESTING, MAX_TERM_SIZE

Meaning: TypeAlias = Term | Definition | Signature | Statement

CONSTANTS = {"e": t.E, "pi": t.PI}
RESERVED = {*CONSTANTS, *FUNCTIONS, "oo", "sum"}
_RELATIONS = {"=": "==", "≤": "<=", "⩽": "<=", "≦": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "≠": "!="}
_ADVICE = {
    "log": "log is ambiguous: write ln for the natural logarithm, or log2",
    "lg": "lg is ambiguous: write log2(x), or ln(x)/ln(10)",
    "log10": "there is no log10: write ln(x)/ln(10)",
    **{name: f"there is no {name}: formulas have no trigonometry" for name in ("sin", "cos", "tan")},
}
_MEANT_AS_ENDLESS = ("inf", "infty", "infinity")


class Reader:
    """Reads terms in a scope. With `open_names`, an undeclared name is a real variable."""

    def __init__(self, source: Source, scope: Mapping[str, Meaning], *, open_names: bool = False) -> None:
        self.source, self.open_names = source, open_names
        self.scope: ChainMap[str, Meaning] = ChainMap({}, scope)  # type: ignore[arg-type]
        self._depth = 0

    def declare(self, token: Token, meaning: Meaning) -> None:
        name = self._name(token)
        if name in RESERVED:
            raise self.source.error(f"{name} is a built-in name; choose another", token)
        if name in self.scope.maps[0]:
            raise self.source.error(f"{name} is declared twice", token)
        self.scope[name] = meaning

    def _name(self, token: Token) -> str:
        if cause := misleading(token):
            raise self.source.error(cause, token)
        return canonical(token)

    def formula(self, node: Node) -> Term:
        if node.data == "for_all":
            chain, name, limits = node.children
            lo, hi = self._limits(*limits.children)
            index, inner = self._with_index(name, lo, hi)
            return t.forall(index, t.implies(t.within(index, lo, hi), inner.formula(chain)))
        sides = [self.number(side) for side in node.children[::2]]
        if sum(side.size for side in sides) > 2 * MAX_TERM_SIZE:
            raise self.source.error(TOO_LARGE, node)
        return t.all_of(*map(t.apply, map(relation_of, node.children[1::2]), sides, sides[1:]))

    def number(self, node: Node) -> Term:
        term = self.term(node)
        if term.sort == "class":
            raise self.source.error(f"{term} is a class, and a number is needed here", node)
        return term

    def of_sort(self, node: Node, sort: Sort) -> Term:
        if sort != "class":
            term = self.number(node)
            if sort == "int" and term.sort != "int":
                raise self.source.error(f"{term} must be an integer here", node)
            return term
        if node.data == "application" and canonical(node.children[0]) not in self.scope:
            # A concrete class, such as thresholds(8). The finite leg knows which there are.
            return t.call(self._name(node.children[0]), "class", *map(self.number, node.children[1:]))
        term = self.term(node)
        if term.sort != "class":
            raise self.source.error(f"{term} must be a class here", node)
        return term

    def term(self, node: Node) -> Term:
        if self._depth > MAX_NESTING:
            raise self.source.error(TOO_DEEP, node)
        self._depth += 1
        try:
            return self._checked(self._build(node), node)
        finally:
            self._depth -= 1

    def _checked(self, term: Term, node: Node) -> Term:
        if cause := past_limit(term):
            raise self.source.error(cause, node)
        return term

    def _build(self, node: Node) -> Term:
        first, *rest = node.children
        match node.data:
            case "number":
                return self._literal(first, first)
            case "symbol":
                return self._symbol(first)
            case "application":
                return self._application(first, rest)
            case "sign":
                return _signed(first, self.number(rest[0]))
            case "raised":
                return self.number(first) ** self.number(rest[0])
            case "superscript":
                return self.number(first) ** self._literal(unicodedata.normalize("NFKC", rest[0]), rest[0])
            case "expression":
                return t.add(self.number(first), *map(_signed, rest[::2], map(self.number, rest[1::2])))
        factors = [self.number(first)]
        for operator, operand in zip(rest[::2], rest[1::2], strict=True):
            if operator.children[0] in "/÷∕":
                factors = [self._checked(t.mul(*factors) / self.number(operand), operand)]
            else:
                factors.append(self.number(operand))
        return t.mul(*factors)

    def _literal(self, text: str, token: Token) -> Term:
        before = self.source.text[max(0, (token.start_pos or 0) - 2) : token.start_pos]
        if before[:1].isdigit() and before[1:] == "," and text[0] == "0" and text[1:2].isdigit():
            raise self.source.error("this looks like a decimal comma; write decimals with a point", token)
        try:
            return t.num(exact_number(text))
        except ValueError as error:
            raise self.source.error(str(error), token) from None

    def _symbol(self, token: Token) -> Term:
        name = self._name(token)
        meaning = CONSTANTS.get(name) or self.scope.get(name)
        if isinstance(meaning, Term):
            return meaning
        if isinstance(meaning, Definition) and not meaning.parameters:
            return meaning.applied()
        if name == "oo":
            raise self.source.error("oo can only be the upper limit of a sum or a range", token)
        if name in RESERVED or isinstance(meaning, Definition | Signature):
            raise self.source.error(f"{name} is a function and needs arguments in brackets", token)
        if self.open_names:
            return t.var(name)
        raise self.source.error(f"unknown name {name}{suggestion(name, self.scope) or '; declare it'}", token)

    def _application(self, token: Token, args: list[Node]) -> Term:
        name = canonical(token)
        meaning = self.scope.get(name) or QUANTITIES.get(name)
        if name == "sum":
            return self._sum(token, args)
        if name in ("min", "max") and len(args) > 2:
            pairs = map(self.number, args)
            return reduce(lambda a, b: self._checked(t.apply(name, a, b), args[0]), pairs)
        if name in FUNCTIONS:
            self._count(token, args, FUNCTIONS[name])
            return t.apply(name, *map(self.number, args))
        if isinstance(meaning, Signature):
            self._count(token, args, len(meaning.arguments))
            values = map(self.of_sort, args, meaning.arguments)
            if name in QUANTITIES:
                return t.call(name, meaning.result, *values)
            return t.var(name, function(*meaning.arguments, meaning.result))(*values)
        if isinstance(meaning, Definition) and meaning.parameters:
            self._count(token, args, len(meaning.parameters))
            if self._depth + meaning.body.depth > MAX_NESTING + 1:
                raise self.source.error(TOO_DEEP, token)
            use = meaning.applied(*map(self.number, args))
            for part in subterms(use):
                self._checked(part, args[0])
            return use
        if isinstance(meaning, Term | Definition) or name in CONSTANTS:
            raise self.source.error(f"{name} is not a function; for a product write {name}*(...)", token)
        hint = suggestion(name.lower(), [*FUNCTIONS, *QUANTITIES, *self.scope]) or "; a product needs *"
        raise self.source.error(_ADVICE.get(name, f"unknown function {name}{hint}"), token)

    def _count(self, token: Token, args: list[Node], wanted: int) -> None:
        if len(args) != wanted:
            plural = "s" * (wanted != 1)
            raise self.source.error(f"{token} takes {wanted} argument{plural}, not {len(args)}", token)

    def _sum(self, token: Token, args: list[Node]) -> Term:
        if len(args) != 4 or args[1].data != "symbol":
            raise self.source.error("a sum is written sum(body, i, lo, hi)", token)
        lo, hi = self._limits(args[2], args[3])
        index, inner = self._with_index(args[1].children[0])
        return t.total(inner.number(args[0]), index, lo, hi)

    def _limits(self, lo: Node, hi: Node) -> tuple[Term, Term]:
        name = canonical(hi.children[0]) if hi.data == "symbol" else ""
        if name.lower() in _MEANT_AS_ENDLESS and name not in self.scope:
            raise self.source.error(f"for no upper limit, write oo in place of {name}", hi)
        return self.number(lo), t.OO if name == "oo" else self.number(hi)

    def _with_index(self, token: Token, *limits: Term) -> tuple[Term, "Reader"]:
        index = t.var(canonical(token), "int")
        lets = [m.body for m in self.scope.maps[0].values() if isinstance(m, Definition)]
        if any(term.mentions(index) for term in (*limits, *lets)):
            raise self.source.error(f"{index} is already in use here; choose another index", token)
        inner = Reader(self.source, self.scope.maps[1], open_names=self.open_names)
        inner.scope.maps[0].update((k, m) for k, m in self.scope.maps[0].items() if k != index.name)
        inner._depth = self._depth
        inner.declare(token, index)
        return index, inner


def relation_of(node: Node) -> str:
    return _RELATIONS.get(node.children[0], str(node.children[0]))


def _signed(operator: Node, term: Term) -> Term:
    return term if operator.children[0] == "+" else -term


def parse_term(text: str, scope: Mapping[str, Meaning] | None = None, *, where: str = "term") -> Term:
    """One term, such as "1/3" or "ln(2/delta)". Undeclared names are real variables."""
    source = Source(text, where)
    return Reader(source, scope or {}, open_names=True).number(source.parse("term").children[0])


def parse_formulas(source: Source, scope: Mapping[str, Meaning], *, open_names: bool = True) -> list[Given]:
    """Comparisons separated by commas."""
    reader = Reader(source, scope, open_names=open_names)
    return [Given(reader.formula(node), source.span(node)) for node in source.parse("formulas").children]


def declared(sorts: Iterable[tuple[str, Sort]]) -> dict[str, Meaning]:
    """A scope of variables."""
    scope: dict[str, Meaning] = {}
    for name, sort in sorts:
        variable = t.var(canonical(name), sort)
        if scope.setdefault(variable.name, variable) is not variable:
            raise InputError(f"{variable} is declared twice")
    if clash := sorted(RESERVED & scope.keys()):
        raise InputError(f"{clash[0]} is a built-in name, and cannot be a variable")
    return scope


def parse_claim(claim: str, givens: Iterable[str] = (), integers: Iterable[str] = ()) -> Statement:
    """A claim as typed on the command line: the names in `integers` are integers, and the rest real."""
    scope = declared((name.strip(), "int") for names in integers for name in names.split(","))
    sources = [Source(text, f"given {number}") for number, text in enumerate(givens, 1)]
    assumed = [given for source in sources for given in parse_formulas(source, scope)]
    parts = parse_formulas(Source(claim, "claim"), scope)
    statement = claim_statement("claim", assumed, t.all_of(*(part.formula for part in parts)), parts[0].span)
    used = {variable.name for variable in statement.variables}
    indices = {part.name for part in subterms(statement.claim, *(given.formula for given in assumed))}
    if unused := sorted(scope.keys() - used - indices):
        raise InputError(
            f"{unused[0]} is declared an integer but appears nowhere{suggestion(unused[0], used)}"
        )
    return statement
