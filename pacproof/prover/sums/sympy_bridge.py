"""Terms to SymPy and back. SymPy simplifies as it builds, so what comes back is only a proposal."""

from fractions import Fraction
from typing import Any

import sympy

from pacproof.logic import term as t
from pacproof.logic.term import Term

_FUNCTIONS = {"exp": sympy.exp, "ln": sympy.log, "factorial": sympy.factorial, "binom": sympy.binomial}
_FUNCTIONS |= {"add": sympy.Add, "mul": sympy.Mul, "pow": sympy.Pow}
_OPERATORS = {function: op for op, function in _FUNCTIONS.items()}


class Untranslatable(ValueError):
    pass


class Bridge:
    """Translates functions of one variable. Parts that do not depend on it become positive symbols."""

    def __init__(self, variable: Term) -> None:
        self._variable = variable
        self._symbols: dict[Term, Any] = {}
        self.symbol = self._symbol(variable)

    def _symbol(self, term: Term) -> Any:
        return self._symbols.setdefault(term, sympy.Symbol(f"s{len(self._symbols)}", positive=True))

    def to_sympy(self, term: Term) -> Any:
        if term.op == "num":
            return sympy.Rational(term.value.numerator, term.value.denominator)
        if term is self._variable or not term.mentions(self._variable):
            return self._symbol(term)
        args = [self.to_sympy(arg) for arg in term.args]
        if term.op in ("neg", "div"):
            return -args[0] if term.op == "neg" else args[0] / args[1]
        if term.op not in _FUNCTIONS:
            raise Untranslatable(term.op)
        return _FUNCTIONS[term.op](*args)

    def from_sympy(self, expression: Any) -> Term:
        if expression.is_Rational:
            return t.num(Fraction(int(expression.p), int(expression.q)))
        for term, symbol in (*self._symbols.items(), (t.E, sympy.E), (t.PI, sympy.pi)):
            if symbol == expression:
                return term
        if expression.func not in _OPERATORS:
            raise Untranslatable(str(expression.func))
        return t.apply(_OPERATORS[expression.func], *map(self.from_sympy, expression.args))
