"""Formulas as SMT-LIB problems about polynomials.

Whatever is not polynomial, and any term listed as opaque, becomes an unknown. That only forgets
things, so if the problem is unsatisfiable then so are the formulas. A set, a vector or any other value that
is no number is a real unknown too: the types let it meet only == and !=, and the reals have room for it.
"""

from collections.abc import Iterable
from fractions import Fraction

from pacproof.kernel.algebra import is_arithmetic
from pacproof.logic.signature import PIECEWISE
from pacproof.logic.term import Term

# linear: products of unknowns are unknowns too. real: integers are relaxed to reals. mixed: neither.
THEORIES = ("linear", "real", "mixed")
_SYMBOLS = {"add": "+", "mul": "*", "neg": "-", "==": "=", "!=": "distinct", "implies": "=>", "not": "not"}
_SYMBOLS |= {"if": "ite"}
_SYMBOLS |= {op: op for op in ("<", "<=", ">", ">=", "and", "or")}


def _number(value: Fraction) -> str:
    text = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return f"(- {text})" if value < 0 else text


class Encoding:
    def __init__(self, theory: str, opaque: Iterable[Term] = ()) -> None:
        self._theory, self._opaque = theory, set(opaque)
        self._texts: dict[Term, str] = {}
        self.lines: list[str] = []
        self.unknowns: dict[Term, str] = {}

    def require(self, formula: Term) -> None:
        self.lines.append(f"(assert {self.text(formula)})")

    def text(self, term: Term) -> str:
        if term not in self._texts:
            text = None if term in self._opaque else self._interpret(term)
            if text is None:
                text = self._unknown(term)
            elif len(text) > 200:
                # Naming a long subterm keeps the text linear in the term's size.
                name, kind = f"d{len(self.lines)}", "Bool" if term.sort == "bool" else "Real"
                self.lines.append(f"(define-fun {name} () {kind} {text})")
                text = name
            self._texts[term] = text
        return self._texts[term]

    def _unknown(self, term: Term) -> str:
        name = self.unknowns[term] = f"u{len(self.unknowns)}"
        whole = term.sort == "int" and self._theory != "real"
        kind = "Bool" if term.sort == "bool" else "Int" if whole else "Real"
        self.lines.append(f"(declare-const {name} {kind})")
        return f"(to_real {name})" if whole else name

    def _interpret(self, term: Term) -> str | None:
        op, args = term.op, term.args
        if op == "num":
            return _number(term.value)
        if op in ("and", "or") and len(args) < 2:
            return self.text(args[0]) if args else "true" if op == "and" else "false"
        if op == "integer":
            if args[0].sort == "int":
                return "true"
            return None if self._theory == "real" else f"(is_int {self.text(args[0])})"
        if op == "indicator":
            return f"(ite {self.text(args[0])} 1.0 0.0)"
        if op == "div" and args[1].op == "num" and args[1].value:
            return f"(* {_number(1 / args[1].value)} {self.text(args[0])})"
        if op in PIECEWISE:
            a, b = map(self.text, (args[0], -args[0]) if op == "abs" else args)
            return f"(ite ({'<=' if op == 'min' else '>='} {a} {b}) {a} {b})"
        nonlinear = op in ("div", "pow") or (op == "mul" and sum(arg.op != "num" for arg in args) > 1)
        if nonlinear and self._theory == "linear":
            return None
        if op == "div":
            return self._quotient(term, self.text(args[0]), self.text(args[1]))
        if op == "pow" and is_arithmetic(term):
            n = int(args[1].value)
            product = f"(* 1.0 1.0{f' {self.text(args[0])}' * abs(n)})"
            return product if n >= 0 else self._quotient(term, "1.0", product)
        if op in ("add", "mul") and len(args) == 1:
            return self.text(args[0])
        return f"({_SYMBOLS[op]} {' '.join(map(self.text, args))})" if op in _SYMBOLS else None

    def _quotient(self, term: Term, top: str, bottom: str) -> str:
        quotient = self._unknown(term)
        self.lines.append(f"(assert (or (= {bottom} 0.0) (= (* {quotient} {bottom}) {top})))")
        return quotient


def refutation_problem(theory: str, premises: Iterable[Term], goal: Term, opaque: Iterable[Term]) -> str:
    """Declarations and assertions that are unsatisfiable only if the goal follows from the premises."""
    encoding = Encoding(theory, opaque)
    for premise in premises:
        encoding.require(premise)
    encoding.lines.append(f"(assert (not {encoding.text(goal)}))")
    return "\n".join(encoding.lines)
