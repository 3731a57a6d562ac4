"""Formulas whose quantifiers are unknowns: whether they can all hold, and why they do in one model."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import TypeAlias

import z3

from pacproof.kernel.smtlib import Encoding
from pacproof.logic.relations import IN_PYTHON
from pacproof.logic.term import BINDERS, Term
from pacproof.logic.types import NUMBERS
from pacproof.prover.facts import Fact
from pacproof.prover.work import charge

Literal: TypeAlias = tuple[Term, bool]

_RESOURCES = 300_000
_VALUE = re.compile(r"\(define-fun (u\d+) \(\) \w+\s+([^\n]*)")
_NUMERAL = re.compile(r"\d+(?:\.\d+)?")


class Ground:
    """A growing set of facts, in linear arithmetic."""

    def __init__(self, denied: Term, context: z3.Context) -> None:
        self._encoding, self._context = Encoding("linear"), context
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set("rlimit", _RESOURCES)
        self._encoding.lines.append(f"(assert (not {self._encoding.text(denied)}))")
        self._sent = 0
        self._switches: list[z3.BoolRef] = []
        self.facts: list[Fact] = []

    def add(self, fact: Fact) -> None:
        name, text = f"p{len(self.facts)}", self._encoding.text(fact.formula)
        self._encoding.lines.append(f"(declare-const {name} Bool)(assert (=> {name} {text}))")
        self._switches.append(z3.Bool(name, self._context))
        self.facts.append(fact)

    def check(self) -> "Model | list[Fact] | None":
        """A model, or else the facts that contradict the denial. None if Z3 gives up."""
        self._solver.from_string("\n".join(self._encoding.lines[self._sent :]))
        self._sent = len(self._encoding.lines)
        charge(800 + 25 * len(self.facts))
        answer = self._solver.check(*self._switches)
        if answer == z3.unsat:
            core = sorted(int(switch.decl().name()[1:]) for switch in self._solver.unsat_core())
            return [self.facts[k] for k in core]
        return Model(self._encoding.unknowns, self._solver.model().sexpr()) if answer == z3.sat else None


class Model:
    def __init__(self, unknowns: dict[Term, str], text: str) -> None:
        self._unknowns = unknowns
        self._written: dict[str, str] = dict(_VALUE.findall(text))
        self._values: dict[Term, Fraction | bool] = {}

    def value(self, term: Term) -> Fraction | bool:
        if term not in self._values:
            self._values[term] = self._evaluate(term)
        return self._values[term]

    def _evaluate(self, term: Term) -> Fraction | bool:
        if term in self._unknowns or not (term.args or term.op in ("num", "and", "or")):
            text = self._written.get(self._unknowns.get(term, ""), "0")
            if term.sort == "bool":
                return text.startswith("true")
            top, *bottom = map(Fraction, _NUMERAL.findall(text))
            return (-top if "-" in text else top) / math.prod(bottom)
        if term.op == "num":
            return term.value
        if not is_interpreted(term):
            return Fraction(0)  # no fact has spoken of it yet
        values = [self.value(arg) for arg in term.args]
        match term.op, values:
            case op, [a, b] if op in IN_PYTHON:
                return bool(IN_PYTHON[op](a, b))
            case "and" | "or", _:
                return all(values) if term.op == "and" else any(values)
            case "not", [a]:
                return not a
            case "implies", [a, b]:
                return not a or bool(b)
            case "if", [test, a, b]:
                return a if test else b
            case "integer", [a]:
                return Fraction(a).denominator == 1
            case "indicator" | "abs", [a]:
                return abs(Fraction(a))
            case "neg", [a]:
                return -Fraction(a)
            case "div", [a, b]:
                return Fraction(a) / b if b else Fraction(0)
            case "min" | "max", _:
                return min(values) if term.op == "min" else max(values)
        return Fraction(sum(values) if term.op == "add" else math.prod(values))

    def reasons(self, formula: Term) -> Iterator[Literal]:
        """The atoms whose values are enough to give the formula its own."""
        truth, op, args = bool(self.value(formula)), formula.op, formula.args
        if op in ("and", "or", "implies"):
            decisive = op != "and"
            values = [self.value(arg) != (op == "implies" and k == 0) for k, arg in enumerate(args)]
            enough = [arg for arg, value in zip(args, values, strict=True) if value == decisive]
            for arg in [min(enough, key=lambda arg: arg.size)] if truth == decisive and enough else args:
                yield from self.reasons(arg)
        elif op == "if":
            yield from self.reasons(args[0])
            yield from self.reasons(args[1 if self.value(args[0]) else 2])
        elif op == "not" or (op in ("==", "!=") and args[0].sort == "bool"):
            for arg in args:
                yield from self.reasons(arg)
        else:
            yield formula, truth

    def parts(self, term: Term) -> Iterator[Term]:
        """The term's arguments outside its binder, leaving out a branch that is not taken."""
        if term.op == "if":
            yield from (term.args[0], term.args[1 if self.value(term.args[0]) else 2])
        else:
            yield from term.args[2:] if term.op in BINDERS else term.args


def is_interpreted(term: Term) -> bool:
    if term.op == "mul":
        return sum(arg.op != "num" for arg in term.args) <= 1
    if term.op == "div":
        return term.args[1].op == "num"
    return term.op in IN_PYTHON or term.op in _INTERPRETED


def is_plain(term: Term) -> bool:
    """Whether linear arithmetic knows all about equality at the term's type."""
    return term.sort == "bool" or term.sort in NUMBERS


_INTERPRETED = (
    "num",
    "and",
    "or",
    "not",
    "implies",
    "if",
    "integer",
    "indicator",
    "abs",
    "neg",
    "add",
    "min",
    "max",
)
