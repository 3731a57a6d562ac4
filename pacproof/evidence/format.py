"""The file format: JSON, with each distinct term written once. docs/trust.md describes it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, cast, get_args

import msgspec
from flint import fmpq, fmpz
from msgspec import Meta, Struct

from pacproof.kernel.evidence import Evidence
from pacproof.kernel.grounding import all_labelings
from pacproof.logic import term as t
from pacproof.logic.models.model import Model, linear
from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms
from pacproof.logic.types import Base, Compound, IllTyped, Sort, kind_of, type_variable
from pacproof.runtime.limits import (
    MAX_CERTIFICATE_DEPTH,
    MAX_CERTIFICATE_DIGITS,
    MAX_CERTIFICATE_TERMS,
    MAX_UNSHARED_SIZE,
)

VERSION = 2

_PARTS = {"function": 2, "pair": 2, "set": 1, "dist": 1}


class Unreadable(ValueError):
    """The text is not evidence in this format, or is past its limits."""


@dataclass(frozen=True)
class _WithPoint(Evidence):
    """Version 1 had a point of numbers in place of a model."""

    point: tuple[tuple[Term, Term], ...] | None = None


class _Number(Struct, array_like=True, tag="num"):
    value: Annotated[str, Meta(pattern=r"^-?[0-9]+(/[1-9][0-9]*)?$", max_length=MAX_CERTIFICATE_DIGITS)]


class _Variable(Struct, array_like=True, tag="var"):
    name: str
    sort: Any


class _Call(Struct, array_like=True, tag="call"):
    name: str
    sort: Any
    args: list[int]


class _Operation(Struct, array_like=True, tag="op"):
    op: str
    args: list[int]


_Node = _Number | _Variable | _Call | _Operation


class _Header(Struct):
    version: int


class _File(_Header):
    terms: Annotated[list[_Node], Meta(max_length=MAX_CERTIFICATE_TERMS)]
    evidence: msgspec.Raw


def encode(evidence: Evidence) -> bytes:
    return _with_terms(evidence) + b"\n"


def digest(value: object) -> str:
    """A name for any structure of dataclasses and terms, the same in every run."""
    return hashlib.sha256(_with_terms(value)).hexdigest()[:24]


def _with_terms(value: object) -> bytes:
    positions: dict[Term, int] = {}
    nodes: list[_Node] = []

    def position(term: Term) -> int:
        for part in () if term in positions else subterms(term):
            if part not in positions:
                positions[part] = len(nodes)
                nodes.append(_node(part, [positions[arg] for arg in part.args]))
        return positions[term]

    body = msgspec.json.encode(value, enc_hook=position)
    return msgspec.json.encode(_File(VERSION, nodes, msgspec.Raw(body)))


def _node(term: Term, args: list[int]) -> _Node:
    if term.op == "num":
        return _Number(str(fmpq(*term.value.as_integer_ratio())))  # Python's own digits stop at 4,300
    if term.op not in ("var", "call"):
        return _Operation(term.op, args)
    sort = _sort_entry(term.sort)
    return _Variable(term.name, sort) if term.op == "var" else _Call(term.name, sort, args)


def _sort_entry(sort: Sort) -> object:
    return (
        sort
        if isinstance(sort, str)
        else [sort.kind, *(map(_sort_entry, sort.args) if sort.args else [sort.name])]
    )


def _sort(entry: Any) -> Sort:
    match entry:
        case str() if entry in get_args(Base) and entry != "endless":
            return cast(Base, entry)
        case ["variable", str(name)]:
            return type_variable(name)
        case [str(kind), *args] if len(args) == _PARTS.get(kind):
            return Compound(cast(Any, kind), tuple(map(_sort, args)))
    raise ValueError(f"{entry!r:.40} is not a type")


def version_of(text: str | bytes) -> int:
    try:
        return msgspec.json.decode(text, type=_Header).version
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(str(error)) from None


def decode(text: str | bytes, variables: Sequence[Term] = ()) -> Evidence:
    """Version 1 wrote the statement's function `variables` as constants, without their types."""
    terms: list[Term] = []

    def earlier(position: Any) -> Term:
        if type(position) is not int or not 0 <= position < len(terms):
            raise ValueError(f"{position!r:.20} is not the position of an earlier term")
        return terms[position]

    try:
        if (version := version_of(text)) not in (1, VERSION):
            raise ValueError(f"it has version {version}, and this pacproof reads versions 1 and {VERSION}")
        functions = {x.name: x for x in variables if version == 1 and kind_of(x.sort) == "function"}
        file = msgspec.json.decode(text, type=_File)
        for node in file.terms:
            terms.append(_term(node, [earlier(k) for k in getattr(node, "args", ())], functions))
            if terms[-1].depth > MAX_CERTIFICATE_DEPTH or terms[-1].size > MAX_UNSHARED_SIZE:
                raise ValueError("a term is past the limit of depth or size")
        found = msgspec.json.decode(file.evidence, type=_WithPoint, dec_hook=lambda _, k: earlier(k))
        model = found.model if found.point is None else _model_of(dict(found.point), variables)
        return Evidence(found.kind, found.certificate, model, found.closed_proofs)
    except (msgspec.DecodeError, ValueError, IllTyped, IndexError, RecursionError) as error:
        raise Unreadable(str(error)) from None


def _model_of(point: dict[Term, Term], variables: Sequence[Term]) -> Model:
    """In a point, a function f was f·a + f·b * x, and a class H all the labelings of H·d points."""
    parameters = {x.name: point.pop(x) for x in list(point) if "·" in x.name}
    for x in variables:
        if f"{x.name}·d" in parameters:
            point[x] = all_labelings(parameters[f"{x.name}·d"])
        elif f"{x.name}·a" in parameters:
            point[x] = linear(x, parameters[f"{x.name}·a"], parameters.get(f"{x.name}·b"))
    return Model(tuple(point.items()))


def _term(node: _Node, args: list[Term], functions: Mapping[str, Term]) -> Term:
    """By the ordinary constructors, so that a file has no say in which terms are integers."""
    if isinstance(node, _Number):
        return t.num(Fraction(*(int(fmpz(part)) for part in node.value.split("/"))))
    if isinstance(node, _Variable):
        return t.var(node.name, _sort(node.sort))
    if isinstance(node, _Call):
        if node.name in functions:
            return functions[node.name](*args)
        return t.call(node.name, _sort(node.sort), *args)
    return t.apply(node.op, *args)
