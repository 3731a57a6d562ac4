"""How many typical formulas are read correctly, refused, or misread, beside SymPy's `parse_latex`.

A reading is correct if each of its comparisons has the labelled relation, and sides with the labelled
values at a few points. SymPy's symbols are matched to the label's in whichever way suits it best.
"""

import cmath
import itertools
import random
import warnings
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import partial
from pathlib import Path

import sympy
from sympy.parsing.latex import parse_latex

from pacproof.language.formulas import parse_claim
from pacproof.logic.term import OO, num
from pacproof.logic.traversal import conjuncts, substitute, subterms, variables
from pacproof.logic.values import ball, value
from pacproof.papers.math.api import parse_latex_claim
from pacproof.runtime.errors import InputError

CORPUS = Path(__file__).with_name("latex_formulas.txt")
# Infinite sums are compared by their first terms.
CUT_OFF = 12


def corpus():
    lines = CORPUS.read_text(encoding="utf-8").splitlines()
    return [tuple(line.split(" ==> ")) for line in lines if line and not line.startswith("#")]


def sides(formula):
    return [substitute(side, {OO: num(CUT_OFF)}) for link in conjuncts(formula) for side in link.args]


def evaluated(terms, point):
    return [
        float(ball(value(substitute(term, {v: num(point[v.name]) for v in variables(term)}))))
        for term in terms
    ]


def points(label):
    """Three points, with distinct coordinates, at which the label has a value."""
    generator, found = random.Random(0), []
    names = [variable.name for variable in variables(label)]
    counts = any(part.op in ("sum", "binom", "factorial") for part in subterms(label))
    while len(found) < 3:
        whole = dict(zip(names, generator.sample(range(2, 12), len(names)), strict=True))
        point = {
            name: Fraction(n, generator.choice([1, 1, 1, 13] if counts else [13, 3]))
            for name, n in whole.items()
        }
        with suppress(ArithmeticError):
            found.append((point, evaluated(sides(label), point)))
    return found


def close(these, those):
    return len(these) == len(those) and all(map(partial(cmath.isclose, rel_tol=1e-9), these, those))


def by_pacproof(latex, label):
    try:
        readings = [reading.claim for reading in parse_latex_claim(latex)[0].general]
    except InputError:
        return "refused"
    if not any(means(reading, label) for reading in readings):
        return "misread"
    return "correct" if len(readings) == 1 else "ambiguous"


def means(reading, label):
    """A label gives a member of a sequence, such as R_T, a name of its own."""
    members = {part for part in subterms(reading) if part.op in ("app", "card")}
    members -= {inner for member in members for part in member.args for inner in subterms(part)}
    names = [variable for variable in variables(label) if variable.name not in dict(reading.free)]
    return len(members) == len(names) and any(
        has_values_of(substitute(reading, dict(zip(order, names, strict=True))), label)
        for order in itertools.permutations(members)
    )


def has_values_of(reading, label):
    relations = [[link.op for link in conjuncts(formula)] for formula in (reading, label)]
    if relations[0] != relations[1] or dict(reading.free).keys() != dict(label.free).keys():
        return False
    try:
        return all(close(evaluated(sides(reading), point), wanted) for point, wanted in points(label))
    except ArithmeticError:
        return False


def by_sympy(latex, label, **options):
    """An exception, whether in reading or in using what was read, counts as a refusal."""
    try:
        return judged(parse_latex(latex, **options), label)
    except Exception:
        return "refused"


def judged(parsed, label):
    if getattr(parsed, "data", "") == "_ambig":
        return "ambiguous"
    links = sympy_links(parsed)
    if [link.rel_op for link in links] != [link.op for link in conjuncts(label)]:
        return "misread"
    constants = {sympy.Symbol("e"): sympy.E, sympy.Symbol("pi"): sympy.pi, sympy.oo: CUT_OFF}
    terms = [side.subs(constants) for link in links for side in link.args]
    symbols = sorted(set().union(*(term.free_symbols for term in terms)), key=str)
    names = [variable.name for variable in variables(label)]
    if len(symbols) != len(names):
        return "misread"
    unmatched = [name for name in names if name not in map(str, symbols)]
    for order in map(iter, itertools.permutations(unmatched)):
        naming = {symbol: str(symbol) if str(symbol) in names else next(order) for symbol in symbols}
        if all(close(sympy_values(terms, naming, point), wanted) for point, wanted in points(label)):
            return "correct"
    return "misread"


def sympy_links(parsed):
    if not isinstance(parsed, sympy.Rel):
        return []
    earlier = sympy_links(parsed.lhs)
    return [*earlier, type(parsed)(earlier[-1].rhs, parsed.rhs, evaluate=False)] if earlier else [parsed]


def sympy_values(terms, naming, point):
    values = {symbol: sympy.Rational(point[name]) for symbol, name in naming.items()}
    try:
        return [complex(term.subs(values).doit().evalf(30)) for term in terms]
    except (TypeError, ValueError):
        return []


def main():
    warnings.simplefilter("ignore")
    parse_latex("x")  # fail here if the ANTLR runtime is missing, and not as a refusal of everything
    formulas = [(latex, parse_claim(meaning).claim) for latex, meaning in corpus()]
    readers = {
        "pacproof": by_pacproof,
        "parse_latex": by_sympy,
        "parse_latex, strict": partial(by_sympy, strict=True),
        "parse_latex, lark": partial(by_sympy, backend="lark"),
    }
    outcomes = ("correct", "ambiguous", "refused", "misread")
    print(f"{len(formulas)} formulas; SymPy {sympy.__version__}")
    print(f"{'':22}" + "".join(f"{outcome:>11}" for outcome in outcomes))
    for name, read in readers.items():
        counts = Counter(read(latex, label) for latex, label in formulas)
        print(f"{name:22}" + "".join(f"{counts[outcome]:>11}" for outcome in outcomes))


if __name__ == "__main__":
    main()
