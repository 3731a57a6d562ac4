"""A `def` or a `let`, with the types of its parameters stated or inferred."""

from dataclasses import replace
from itertools import count

from pacproof.language.document import Definition
from pacproof.language.names import RESERVED, canonical
from pacproof.language.parsing import Node, unquote
from pacproof.language.quantities import CLASSES, QUANTITIES
from pacproof.language.terms.reader import Reader
from pacproof.language.terms.sorts import Inference, Refined, TypeName, names_in
from pacproof.logic.types import NUMBERS, Sort, function, is_subtype, set_of, type_variable
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_INFERENCES


def read_definition(node: Node, reader: Reader) -> Definition:
    folded, name, parameters, body, title = node.children
    if canonical(name) in RESERVED or (canonical(name) in QUANTITIES and not folded):
        raise reader.source.error(f"{name} is a built-in name; choose another", name)
    definition = _abbreviation(node, reader, canonical(name), parameters, body)
    quantity = QUANTITIES.get(definition.name)
    if quantity and not (
        tuple(x.sort for x in definition.parameters) == quantity.arguments
        and is_subtype(definition.body.sort, quantity.result)
    ):
        raise reader.source.error(f"{name} is a built-in name; choose another", name)
    if folded and definition.name in CLASSES and definition.body.sort != set_of(function("point", "bool")):
        raise reader.source.error(f"{name} is a built-in name; choose another", name)
    return replace(definition, title=unquote(title), folded=bool(folded))


def read_let(node: Node, reader: Reader) -> Definition:
    name, parameters, body = node.children
    return _abbreviation(node, reader, canonical(name), parameters, body)


def _abbreviation(node: Node, outer: Reader, name: str, parameters: Node, body: Node) -> Definition:
    outer, pairs = outer.nested(), [parameter.children for parameter in parameters.children]
    generic = _declare_new_types(outer, [kind for _, kind in pairs if kind is not None])
    stated = {canonical(token): outer.sort(kind) for token, kind in pairs if kind is not None}
    names: list[str] = []
    for token, _ in pairs:
        if canonical(token) in names:
            raise outer.source.error(f"{canonical(token)} is declared twice", token)
        names.append(canonical(token))

    def read(sorts: dict[str, Sort], inference: Inference | None = None) -> Definition:
        reader = outer.nested()
        reader.inference = inference
        variables = tuple(reader.bind(token, sorts[canonical(token)]) for token, _ in pairs)
        return Definition(name, variables, reader.term(body), outer.source.span(node), generic=tuple(generic))

    if len(stated) == len(names):
        return read(stated)
    try:  # a function of numbers needs no inference
        if (scalar := read({x: stated.get(x, "real") for x in names})).body.sort in NUMBERS:
            return scalar
    except InputError:
        pass
    inference = Inference()
    inference.sorts = {x: stated.get(x) or inference.unknown() for x in names}
    for attempt in count():
        if attempt > MAX_INFERENCES:
            raise outer.source.error("the parameters' types are too hard to infer; state them", parameters)
        try:
            read(inference.sorts, inference)
            break
        except Refined:
            continue
    generic += inference.generalize(k for k, meaning in outer.scope.items() if isinstance(meaning, TypeName))
    return read(inference.sorts)


def _declare_new_types(reader: Reader, kinds: list[Node]) -> list[Sort]:
    """In a parameter's type, a capital name that is no type yet stands for any type."""
    new = dict.fromkeys(
        name
        for kind in kinds
        for name in names_in(kind)
        if name[0].isupper() and not isinstance(reader.scope.get(name), TypeName)
    )
    reader.scope.update({name: TypeName(type_variable(name)) for name in new})
    return [type_variable(name) for name in new]
