"""Terms as LaTeX that amsmath compiles and that `syntax.latex` reads back as the same term."""

import re
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from pacproof.logic.term import OO, RELATIONS, Term, var
from pacproof.logic.text import (
    ATOM,
    LOGIC,
    POWER,
    PRODUCT,
    RELATION,
    SIGN,
    SUM,
    index_range,
    is_chain,
    number_text,
)
from pacproof.logic.traversal import opened

_GREEK = "alpha beta gamma delta zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi"
_GREEK += " psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega varpi varsigma ell"
# The commands for a name's letter, and for the suffixes that mark it: x_hat is \hat{x}.
LETTERS = {"eps": r"\varepsilon"} | {name: f"\\{name}" for name in _GREEK.split()}
MARKS = {mark: f"\\{mark}" for mark in ("hat", "bar", "tilde", "check", "underline")}
MARKS |= {"cal": r"\mathcal", "frak": r"\mathfrak", "bb": r"\mathbb"}

_LETTER = "|".join([*LETTERS, "[A-Za-z]"])
_NAME = re.compile(
    rf"(?P<letter>{_LETTER})(?:_(?P<mark>{'|'.join(MARKS)}))?(?:_(?!star)(?P<index>[A-Za-z0-9]+))?(?P<star>_star)?"
)
_SYMBOLS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_SYMBOLS |= {"and": r"\land", "or": r"\lor", "implies": r"\implies"}
_CONSTANTS = {"e": "e", "pi": r"\pi", "oo": r"\infty"}
_FUNCTIONS = {"exp": r"\exp", "ln": r"\ln", "log2": r"\log_2", "min": r"\min", "max": r"\max"}
_FENCES = {"abs": (r"\lvert", r"\rvert"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_TALL = re.compile(r"\\frac|\\sum|\\binom")


def to_latex(term: Term) -> str:
    """The term or formula, for use in math mode."""
    return _render(term)[0]


def name_to_latex(name: str, font: str = r"\mathit") -> str:
    """A name that is not an identifier is a paper's own LaTeX for an opaque term, and stays as it is."""
    stem = name.rstrip("'")
    if not stem.isidentifier():
        return name
    primes = name[len(stem) :]
    if re.fullmatch("card_[A-Z]", name):
        return rf"\lvert\mathcal{{{name[-1]}}}\rvert"
    parts = _NAME.fullmatch(stem)
    if parts is None or (parts["star"] and primes):
        return font + "{" + stem.replace("_", r"\_") + "}" + primes
    text = LETTERS.get(parts["letter"], parts["letter"])
    if parts["mark"]:
        text = f"{MARKS[parts['mark']]}{{{text}}}"
    if index := parts["index"]:
        upright = index if len(index) == 1 or index.isdigit() else rf"\mathrm{{{index}}}"
        text += f"_{{{LETTERS.get(index, upright)}}}"
    return text + ("^{*}" if parts["star"] else primes)


def _fenced(text: str, left: str = "(", right: str = ")") -> str:
    gap = " " * left[-1].isalpha()
    return rf"\left{left}{gap}{text}\right{right}" if _TALL.search(text) else f"{left}{gap}{text}{right}"


def _at(term: Term, least: int) -> str:
    text, strength = _render(term)
    return text if strength >= least else _fenced(text)


def _render(term: Term) -> tuple[str, int]:
    op, args = term.op, term.args
    match op:
        case "num":
            return _number(term.value)
        case "var":
            return name_to_latex(term.name), ATOM
        case "add":
            return _at(args[0], PRODUCT) + "".join(map(_summand, args[1:])), SUM
        case "mul":
            return _product(args), PRODUCT
        case "div":
            return rf"\frac{{{to_latex(args[0])}}}{{{to_latex(args[1])}}}", POWER
        case "neg":
            return f"-{_at(args[0], POWER)}", SIGN
        case "pow":
            return f"{_base(args[0])}^{{{to_latex(args[1])}}}", POWER
        case "factorial":
            return f"{_base(args[0])}!", POWER
        case "sqrt":
            return rf"\sqrt{{{to_latex(args[0])}}}", POWER
        case "binom":
            return rf"\binom{{{to_latex(args[0])}}}{{{to_latex(args[1])}}}", ATOM
        case "app":
            return _call(name_to_latex(term.name, r"\operatorname"), args[1:]), ATOM
        case "sum":
            (body, index), (lo, hi) = opened(term), args[2:]
            return rf"\sum_{{{to_latex(index)}={to_latex(lo)}}}^{{{to_latex(hi)}}} {_unsigned(body)}", PRODUCT
        case "call" if term.name.endswith("_"):
            return f"{_base(var(term.name[:-1]))}_{{{', '.join(map(to_latex, args))}}}", ATOM
        case "call" | "named":
            shown = args[:-1] if op == "named" else args
            return _call(name_to_latex(term.name, r"\operatorname" if shown else r"\mathit"), shown), ATOM
    if op in _CONSTANTS:
        return _CONSTANTS[op], ATOM
    if op in _FENCES:
        return _fenced(to_latex(args[0]), *_FENCES[op]), ATOM
    if op in _FUNCTIONS:
        return _call(_FUNCTIONS[op], args), POWER
    return _render_formula(term)


def _number(value: Fraction) -> tuple[str, int]:
    if value < 0:
        return f"-{_number(-value)[0]}", SIGN
    top, slash, bottom = number_text(value).partition("/")
    return (rf"\frac{{{top}}}{{{bottom}}}", POWER) if slash else (f"{Decimal(top):f}", ATOM)


def _base(term: Term) -> str:
    """A second superscript would not compile."""
    starred = term.name.endswith(("'", "_star")) and term.op != "call"
    return _fenced(to_latex(term)) if starred else _at(term, ATOM)


def _unsigned(term: Term) -> str:
    text = _at(term, PRODUCT)
    return _fenced(text) if text.startswith("-") else text


def _summand(term: Term) -> str:
    if term.op == "neg":
        return f" - {_unsigned(term.args[0])}"
    if term.op == "num" and term.value < 0:
        return f" - {_number(-term.value)[0]}"
    return f" + {_unsigned(term)}"


def _product(factors: tuple[Term, ...]) -> str:
    texts = [_at(factors[0], SIGN), *(_at(factor, POWER) for factor in factors[1:])]
    if factors[-1].op == "sum":
        texts[-1] = to_latex(factors[-1])
    return texts[0] + "".join(_times(left, right) + right for left, right in pairwise(texts))


def _times(left: str, right: str) -> str:
    """A dot wherever two factors side by side could be taken for something else."""
    numeral = re.match(r"\d|\\frac\{\d+\}\{\d+\}", right)
    applied = right.startswith(("(", r"\left(")) and not re.fullmatch(r"-?[\d.]+|\\frac.*\}|.*\)", left)
    differential = left == "d" and not right.startswith((r"\ln", r"\log", r"\exp", r"\sqrt", r"\frac"))
    word = right.startswith(r"\mathit") or re.search(r"\\mathit\{[^{}]*\}'*$", left)
    return r" \cdot " if numeral or applied or differential or word else " "


def _call(head: str, args: tuple[Term, ...]) -> str:
    return head + _fenced(", ".join(map(to_latex, args))) if args else head


def _render_formula(formula: Term) -> tuple[str, int]:
    op, args = formula.op, formula.args
    if op in RELATIONS or is_chain(formula):
        links = args if op == "and" else (formula,)
        rest = "".join(f" {_SYMBOLS[link.op]} {to_latex(link.args[1])}" for link in links)
        return to_latex(links[0].args[0]) + rest, RELATION
    if ranged := index_range(formula):
        lo, hi, body = ranged
        last = "" if hi is None or hi is OO else f", {to_latex(hi)}"
        indices = rf"{to_latex(args[1])} \in \{{{to_latex(lo)}, \dots{last}\}}"
        return rf"{_at(body, RELATION)} \text{{ for all }} {indices}", LOGIC
    match op:
        case "and" | "or" if not args:
            return (r"\mathrm{true}" if op == "and" else r"\mathrm{false}"), ATOM
        case "and" | "or" | "implies":
            return f" {_SYMBOLS[op]} ".join(_at(arg, RELATION) for arg in args), LOGIC
        case "not":
            return rf"\lnot {_at(args[0], ATOM)}", RELATION
        case "forall":
            return rf"{_at(args[0], RELATION)} \text{{ for all }} {to_latex(args[1])}", LOGIC
        case "integer":
            return rf"{to_latex(args[0])} \in \mathbb{{Z}}", RELATION
    return _call(rf"\operatorname{{{op}}}", args), ATOM
