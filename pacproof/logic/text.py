"""Terms as text in the formula grammar."""

from fractions import Fraction
from itertools import pairwise

from flint import fmpq, fmpz

from pacproof.logic.relations import RELATIONS
from pacproof.logic.roles import printed
from pacproof.logic.signature import OPERATORS
from pacproof.logic.term import BINDERS, Term, num
from pacproof.logic.traversal import opened

# Binding strength, weakest first.
LOGIC, RELATION, SUM, PRODUCT, SIGN, POWER, ATOM = range(7)


def to_text(term: Term) -> str:
    return _render(term)[0]


def number_text(value: Fraction) -> str:
    """The shortest exact spelling among 1/3, 2.41 and 1e-9."""
    spellings = [str(fmpq(*value.as_integer_ratio()))]  # Python's own digits stop at 4,300
    places = value.denominator.bit_length()
    scaled = abs(value) * 10**places
    if value and scaled.denominator == 1:
        written = str(fmpz(scaled.numerator))
        sign, digits = "-" * (value < 0), written.rstrip("0")
        exponent = len(written) - len(digits) - places
        if exponent < 0:
            padded = digits.rjust(1 - exponent, "0")
            spellings.append(f"{sign}{padded[:exponent]}.{padded[exponent:]}")
        if abs(exponent) > 4:
            spellings.append(f"{sign}{digits}e{exponent}")
    return min(spellings, key=len)


def is_chain(formula: Term) -> bool:
    """Whether a conjunction reads as a < b <= c."""
    links = formula.args
    return (
        formula.op == "and"
        and len(links) > 1
        and all(link.op in RELATIONS for link in links)
        and all(left.args[1] is right.args[0] for left, right in pairwise(links))
    )


def index_range(formula: Term) -> tuple[Term, Term | None, Term] | None:
    """For a formula that holds `for all i in lo..hi`: lo, hi (None if endless) and the body."""
    if formula.op != "forall" or formula.args[0].op != "implies":
        return None
    (guard, body), index = formula.args[0].args, formula.args[1]
    limits = _limits(guard, index)
    return limits and (*limits, body)


def _limits(guard: Term, index: Term) -> tuple[Term, Term | None] | None:
    links = guard.args if is_chain(guard) else (guard,)
    if index.sort != "int" or len(links) > 2 or any(link.op != "<=" for link in links):
        return None
    lo, hi = links[0].args[0], links[1].args[1] if len(links) == 2 else None
    if links[0].args[1] is not index or lo.mentions(index) or (hi is not None and hi.mentions(index)):
        return None
    return lo, hi


def _at(term: Term, least: int) -> str:
    text, strength = _render(term)
    return text if strength >= least else f"({text})"


def _render(term: Term) -> tuple[str, int]:
    op, args = term.op, term.args
    match op:
        case "num":
            text = number_text(term.value)
            return text, PRODUCT if "/" in text else SIGN if term.value < 0 else ATOM
        case "var":
            return printed(term.name), ATOM
        case "app":
            return _call(_at(args[0], ATOM), args[1:]), ATOM
        case "add" | "vector_add" | "matrix_add":
            return _at(args[0], PRODUCT) + "".join(map(_summand, args[1:])), SUM
        case "mul" | "scale" | "matrix_scale" | "matrix_product" | "act":
            return "*".join([_at(args[0], PRODUCT), *(_at(arg, POWER) for arg in args[1:])]), PRODUCT
        case "div":
            return f"{_at(args[0], PRODUCT)}/{_at(args[1], POWER)}", PRODUCT
        case "neg":
            return f"-{_at(args[0], POWER)}", SIGN
        case "pow" | "iid":
            return f"{_at(args[0], ATOM)}^{_at(args[1], ATOM)}", POWER
        case "named":
            return _call(term.name, args[:-1]), ATOM
        case "range":
            return f"{_at(args[0], SUM)}..{_at(args[1], SUM)}", RELATION
        case "elements":
            return f"{{{', '.join(map(to_text, args))}}}", ATOM
    if op in BINDERS:
        return _render_binder(term)
    return _render_formula(term)


def _render_binder(term: Term) -> tuple[str, int]:
    (body, x), rest = opened(term), term.args[2:]
    name = OPERATORS[term.op].spelling or term.op
    if term.op in ("forall", "exists", "set"):
        domain, body = _domain(x, body, "implies" if term.op == "forall" else "and")
        if term.op == "set":
            return f"{{{domain} : {body}}}", ATOM
        return f"{_at(body, RELATION)} for {'all' if term.op == 'forall' else 'some'} {domain}", LOGIC
    match OPERATORS[term.op].scope:
        case "set":
            return f"{name}({x} in {rest[0]}, {body})", ATOM
        case "distribution" | "type" if rest:
            return f"{name}({x} ~ {rest[0]}, {', '.join(map(to_text, (body, *rest[1:])))})", ATOM
        case "type":
            return f"{name}({x} : {x.sort}, {body})", ATOM
    return _call(name, (body, x, *rest)), ATOM


def _domain(x: Term, body: Term, connective: str) -> tuple[str, Term]:
    """Where the variable ranges, and what is then said of it."""
    if body.op == connective and len(body.args) == 2:
        guard, said = body.args
        if limits := _limits(guard, x):
            return f"{x} in {limits[0]}..{'oo' if limits[1] is None else limits[1]}", said
        if guard.op == "in" and guard.args[0] is x and not guard.args[1].mentions(x):
            return f"{x} in {guard.args[1]}", said
    return f"{x} : {x.sort}", body


def _summand(term: Term) -> str:
    if term.op == "neg":
        return f" - {_at(term.args[0], PRODUCT)}"
    if term.op == "num" and term.value < 0:
        return f" - {number_text(-term.value)}"
    if term.op in ("scale", "matrix_scale") and term.args[0] is num(-1):
        return f" - {_at(term.args[1], PRODUCT)}"
    return f" + {_at(term, PRODUCT)}"


def _call(name: str, args: tuple[Term, ...]) -> str:
    return f"{name}({', '.join(map(to_text, args))})" if args else name


def _render_formula(formula: Term) -> tuple[str, int]:
    op, args = formula.op, formula.args
    if op in RELATIONS or is_chain(formula):
        links = args if op == "and" else (formula,)
        rest = "".join(f" {link.op} {_side(link.args[1])}" for link in links)
        return _side(links[0].args[0]) + rest, RELATION
    match op:
        case "and" | "or" if not args:
            return ("true" if op == "and" else "false"), ATOM
        case "and" | "or" | "implies":
            return f" {op} ".join(_at(arg, RELATION) for arg in args), LOGIC
        case "not":
            return f"not {_at(args[0], ATOM)}", RELATION
        case "in":
            return f"{_side(args[0])} in {args[1]}", RELATION
    return _call(formula.name or op, args), ATOM


def _side(term: Term) -> str:
    return _at(term, SUM)
