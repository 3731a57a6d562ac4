"""SymPy, Z3 and cvc5 on one problem, each called directly. An answer is a verdict and perhaps a witness."""

from fractions import Fraction
from itertools import permutations

from pacproof.logic import term as t
from pacproof.logic.relations import RELATIONS
from pacproof.logic.traversal import conjuncts, variables

UNKNOWN = "unknown", None
_SYMBOLS = {"add": "+", "mul": "*", "neg": "-", "div": "/", "==": "=", "!=": "distinct", "implies": "=>"}


def by_sympy(problem, _seconds):
    """`simplify` and then `ask`, with the signs that the givens state put on the symbols."""
    import sympy

    givens = [part for given in problem.givens for part in conjuncts(given)]
    symbols = {
        x: sympy.Symbol(x.name, **{"integer" if x.sort == "int" else "real": True}, **_sign(x, givens))
        for x in variables(*givens, problem.claim)
    }
    names = {"add": "Add", "mul": "Mul", "pow": "Pow", "ln": "log", "abs": "Abs", "ceil": "ceiling"}
    names |= {"min": "Min", "max": "Max", "binom": "binomial", "e": "E", "and": "And"}

    def convert(term):
        args = [convert(arg) for arg in term.args]
        match term.op:
            case "num":
                return sympy.Rational(*term.value.as_integer_ratio())
            case "var":
                return symbols.get(term) or sympy.Symbol(term.name, integer=True)
            case "neg" | "div":
                return -args[0] if term.op == "neg" else args[0] / args[1]
            case "log2":
                return sympy.log(args[0], 2)
            case "sum":
                return sympy.Sum(args[0], tuple(args[1:])).doit()
            case op if op in RELATIONS:
                return sympy.Rel(*args, op)
        function = getattr(sympy, names.get(term.op, term.op))
        return function(*args) if args else function

    def shown(link):
        relation = sympy.simplify(convert(link))
        if relation in (sympy.true, sympy.false):
            return relation == sympy.true
        gap = sympy.Rel(sympy.simplify(relation.lhs - relation.rhs), 0, relation.rel_op)
        return gap == sympy.true or sympy.ask(gap, sympy.And(*map(convert, givens))) is True

    return ("proved", None) if all(map(shown, conjuncts(problem.claim))) else UNKNOWN


def _sign(x, givens):
    lower = [
        (g.op, g.args[g.op[0] == ">"]) for g in givens if g.op[0] in "<>" and g.args[g.op[0] == "<"] is x
    ]
    ends = [(end.value, "=" not in op) for op, end in lower if end.op == "num" and end.value >= 0]
    return {"positive" if max(ends) > (0, False) else "nonnegative": True} if ends else {}


class _Script:
    """The problem in SMT-LIB. Sums, factorials and binomials become unknowns: neither solver has them."""

    def __init__(self, problem):
        self.lines, self.texts = [], {}
        self.names = {x: f"x{k}" for k, x in enumerate(variables(*problem.givens, problem.claim))}
        self.lines += [f"(declare-const {name} {x.sort.title()})" for x, name in self.names.items()]
        for formula in (*problem.givens, t.negation(problem.claim)):
            self.require(formula)

    def require(self, formula):
        text = self.text(formula)
        self.lines.append(f"(assert {text})")

    def unknown(self, term, *axioms):
        name = f"u{len(self.lines)}"
        self.lines.append(f"(declare-const {name} {term.sort.title()})")
        self.texts[term] = f"(to_real {name})" if term.sort == "int" else name
        for axiom in axioms:
            self.require(axiom)
        return self.texts[term]

    def text(self, term):
        if term not in self.texts:
            self.texts[term] = self.write(term)
        return self.texts[term]

    def write(self, term):
        match term.op, term.args:
            case "num", _:
                text = f"(/ {abs(term.value.numerator)}.0 {term.value.denominator}.0)"
                return f"(- {text})" if term.value < 0 else text
            case "var", _:
                return f"(to_real {self.names[term]})" if term.sort == "int" else self.names[term]
            case "sum", _:
                return self.unknown(term)
            case "factorial" | "binom", _:
                return self.unknown(term, term >= int(term.op == "factorial"))
            case "e" | "pi" | "exp" | "ln", _:
                return self.transcendental(term)
            case "log2", [x]:
                return self.text(t.ln(x) / t.ln(2))
            case "sqrt", [x]:
                return self.unknown(term, t.implies(x >= 0, t.all_of(term >= 0, t.eq(term * term, x))))
            case "pow", [x, n] if t.is_whole(n) and abs(n.value) <= 20:
                product = t.mul(*[x] * abs(int(n.value)))
                return self.text(product if n.value >= 0 else 1 / product)
            case "pow", [x, y]:
                at_zero = t.implies(t.all_of(t.eq(x, 0), y > 0), t.eq(term, 0))
                return self.unknown(term, t.implies(x > 0, t.eq(term, t.exp(y * t.ln(x)))), at_zero)
            case "floor", [x]:
                return self.unknown(term, term <= x, x < term + 1)
            case "ceil", [x]:
                return self.unknown(term, term - 1 < x, x <= term)
            case "abs", [x]:
                return self.text(t.maximum(x, -x))
            case "min" | "max", [a, b]:
                return (
                    f"(ite {self.text(a <= b if term.op == 'min' else a >= b)} {self.text(a)} {self.text(b)})"
                )
        return f"({_SYMBOLS.get(term.op, term.op)} {' '.join(map(self.text, term.args))})"


class _Z3Script(_Script):
    """Z3 has no exp or ln. They are unknowns, with their basic axioms at each argument and each pair."""

    def __init__(self, problem):
        super().__init__(problem)
        for op in ("exp", "ln"):
            for a, b in permutations([term for term in self.texts if term.op == op], 2):
                x, y = a.args[0], b.args[0]
                ordered = t.all_of(t.implies(x < y, a < b), t.implies(t.eq(x, y), t.eq(a, b)))
                self.require(ordered if op == "exp" else t.implies(x > 0, ordered))

    def transcendental(self, term):
        if term.op in ("e", "pi"):
            low = Fraction("2.718281828" if term.op == "e" else "3.141592653")
            return self.unknown(term, term > low, term < low + Fraction(1, 10**9))
        x = term.args[0]
        if term.op == "exp":
            return self.unknown(term, term > 0, term >= 1 + x, t.implies(x <= 0, term <= 1))
        return self.unknown(term, t.implies(x > 0, t.all_of(term <= x - 1, term * x >= x - 1)))


class _Cvc5Script(_Script):
    """cvc5 has exp and pi. A logarithm is the number whose exp is its argument."""

    def transcendental(self, term):
        if term.op == "ln":
            return self.unknown(term, t.implies(term.args[0] > 0, t.eq(t.exp(term), term.args[0])))
        return "real.pi" if term.op == "pi" else f"(exp {self.text(term.args[0]) if term.args else '1.0'})"


def by_z3(problem, seconds):
    import z3

    script, solver = _Z3Script(problem), z3.Solver()
    solver.set(timeout=round(1000 * seconds))
    solver.from_string("\n".join(script.lines))
    if (answer := solver.check()) != z3.sat:
        return ("proved", None) if answer == z3.unsat else UNKNOWN

    def number(x, name):
        value = solver.model().eval((z3.Int if x.sort == "int" else z3.Real)(name), model_completion=True)
        return str(value.approx(20) if z3.is_algebraic_value(value) else value)

    return "refuted", {x.name: number(x, name) for x, name in script.names.items()}


def by_cvc5(problem, seconds):
    import cvc5

    script, solver = _Cvc5Script(problem), cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(round(1000 * seconds)))
    solver.setOption("produce-models", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(
        cvc5.InputLanguage.SMT_LIB_2_6, "\n".join(["(set-logic ALL)", *script.lines]), "claim"
    )
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    if not (answer := solver.checkSat()).isSat():
        return ("proved", None) if answer.isUnsat() else UNKNOWN
    values = {
        str(x): solver.getValue(x) for x in parser.getSymbolManager().getDeclaredTerms() if str(x)[0] == "x"
    }
    if not all(value.isRealValue() for value in values.values()):
        return UNKNOWN
    return "refuted", {x.name: str(values[name].getRealValue()) for x, name in script.names.items()}


# Each with the module to import before its clock starts.
PEERS = {"SymPy": (by_sympy, "sympy"), "Z3": (by_z3, "z3"), "cvc5": (by_cvc5, "cvc5")}
