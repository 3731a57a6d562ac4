"""Formulas outside a proof file: on the command line, in JSON Lines and in specs."""

from collections.abc import Iterable, Mapping

from pacproof.language.document import Given, Statement, claim_statement
from pacproof.language.names import RESERVED, canonical
from pacproof.language.parsing import Source
from pacproof.language.terms.reader import Meaning as Meaning
from pacproof.language.terms.reader import Reader
from pacproof.language.terms.sorts import TypeName, is_type_of_types, read_sort
from pacproof.logic import term as t
from pacproof.logic.term import Sort, Term
from pacproof.logic.traversal import subterms
from pacproof.logic.types import type_variable
from pacproof.runtime.errors import InputError, suggestion


def parse_term(text: str, scope: Mapping[str, Meaning] | None = None, *, where: str = "term") -> Term:
    """One number, such as "1/3" or "ln(2/delta)". Undeclared names are real variables."""
    source = Source(text, where)
    return Reader(source, scope or {}, open_names=True).number(source.parse("term").children[0])


def parse_formulas(source: Source, scope: Mapping[str, Meaning], *, open_names: bool = True) -> list[Given]:
    """Formulas separated by commas."""
    reader = Reader(source, scope, open_names=open_names)
    nodes = source.parse("formulas", hides_not="not" in scope).children
    return [Given(reader.formula(node), source.span(node)) for node in nodes]


def parse_formula(text: str, where: str, scope: Mapping[str, Meaning]) -> Term:
    """One formula, or the conjunction of several. Undeclared names are real variables."""
    return t.all_of(*(part.formula for part in parse_formulas(Source(text, where), scope)))


def declared(sorts: Iterable[tuple[str, Sort]]) -> dict[str, Meaning]:
    """A scope of variables."""
    scope: dict[str, Meaning] = {}
    for name, sort in sorts:
        _enter(scope, name, t.var(canonical(name), sort))
    return scope


def with_written_types(types: Mapping[str, Source]) -> dict[str, Meaning]:
    """A scope of variables and type variables, in any order, from the text of each one's type."""
    nodes = {name: source.parse("sort").children[0] for name, source in types.items()}
    scope: dict[str, Meaning] = {}
    for name, node in sorted(nodes.items(), key=lambda item: not is_type_of_types(item[1])):
        if is_type_of_types(node):
            _enter(scope, name, TypeName(type_variable(canonical(name))))
        else:
            _enter(scope, name, t.var(canonical(name), read_sort(node, types[name], scope)))
    return scope


def _enter(scope: dict[str, Meaning], written: str, meaning: Meaning) -> None:
    name = canonical(written)
    if name in RESERVED:
        raise InputError(f"{name} is a built-in name, and cannot be a variable")
    if scope.setdefault(name, meaning) != meaning:
        raise InputError(f"{name} is declared twice")


def parse_claim(
    claim: str, givens: Iterable[str] = (), integers: Iterable[str] = (), fixed: Iterable[str] = ()
) -> Statement:
    """A claim as typed on the command line. A name is real, unless `integers` or `fixed` declares it."""
    whole = declared((name.strip(), "int") for names in integers for name in names.split(","))
    scope, assumed = dict(whole), []
    for number, text in enumerate(fixed, 1):
        reader = Reader(source := Source(text, f"fix {number}"), {}, open_names=True)
        reader.scope.update(scope)
        for local in reader.fix(source.parse("declarations").children):
            assumed += [] if local.assumption is None else [Given(local.assumption, local.span)]
        scope = dict(reader.scope)
    for number, text in enumerate(givens, 1):
        assumed += parse_formulas(Source(text, f"given {number}"), scope)
    parts = parse_formulas(Source(claim, "claim"), scope)
    statement = claim_statement("claim", assumed, t.all_of(*(part.formula for part in parts)), parts[0].span)
    used = {variable.name for variable in statement.variables}
    indices = {part.letter for part in subterms(statement.claim, *(given.formula for given in assumed))}
    for name in sorted(k for k, meaning in scope.items() if isinstance(meaning, Term)):
        if name not in used | indices:
            what = "declared an integer" if name in whole else "declared"
            raise InputError(f"{name} is {what} but appears nowhere{suggestion(name, used)}")
    return statement
