"""Terms as LaTeX that amsmath compiles and that `prove --latex` reads back as the same term."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from pacproof.logic.letters import LETTERS as LETTERS
from pacproof.logic.letters import MARKS as MARKS
from pacproof.logic.letters import name_to_latex
from pacproof.logic.relations import RELATIONS
from pacproof.logic.roles import printed
from pacproof.logic.signature import OPERATORS
from pacproof.logic.term import BINDERS, OO, TRUE, Sort, Term, num
from pacproof.logic.text import ATOM, LOGIC, POWER, PRODUCT, RELATION, SIGN, SUM, is_chain, number_text
from pacproof.logic.traversal import at, opened

# How a variable is written: pieces of LaTeX, and between them the numbers of the arguments that go there.
Spelling: TypeAlias = tuple[str | int, ...]
Shown: TypeAlias = tuple[str, int]  # text, and how strongly it binds


@dataclass(frozen=True)
class Style:
    """An author's notation. Arguments of the sort `outcome` are not shown, nor is the `ambient` measure."""

    spellings: Mapping[str, Spelling] = field(default_factory=dict)
    outcome: Sort | None = None
    ambient: str = ""
    logarithms: Mapping[str, str] = field(default_factory=dict)  # such as \log for \ln


_SYMBOLS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_SYMBOLS |= {"and": r"\land", "or": r"\lor", "implies": r"\implies"}
_CONSTANTS = {"e": "e", "pi": r"\pi", "oo": r"\infty", "zero_vector": r"\mathbf{0}", "identity": "I"}
_FUNCTIONS = {"exp": r"\exp", "ln": r"\ln", "log2": r"\log_2", "min": r"\min", "max": r"\max"}
_BARS = (r"\lvert", r"\rvert")
_FENCES = {"abs": _BARS, "card": _BARS, "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_FENCES |= {"norm": (r"\lVert", r"\rVert"), "inner": (r"\langle", r"\rangle"), "elements": (r"\{", r"\}")}
_FENCES |= dict.fromkeys(("pair", "coordinates"), ("(", ")"))
_SUMS = ("add", "vector_add", "matrix_add")
_MULTIPLES = ("scale", "matrix_scale")
_PRODUCTS = ("mul", "matrix_product", "act", *_MULTIPLES)
# The rest of the operators that bind nothing: how each is written, and how strongly that binds.
_PATTERNS: dict[str, tuple[str, int]] = {
    "div": (r"\frac{#0}{#1}", POWER),
    "sqrt": (r"\sqrt{#0}", POWER),
    "binom": (r"\binom{#0}{#1}", ATOM),
    "factorial": ("#0!", POWER),
    "integer": (r"#0 \in \mathbb{Z}", RELATION),
    "converges": (r"#0 \text{ converges}", RELATION),
    "indicator": (r"\mathbb{1}\{#0\}", ATOM),
    "in": (r"#0 \in #1", RELATION),
    "subset": (r"#0 \subseteq #1", RELATION),
    "union": (r"#0 \cup #1", SUM),
    "intersection": (r"#0 \cap #1", SUM),
    "difference": (r"#0 \setminus #1", SUM),
    "nonempty": (r"#0 \ne \emptyset", RELATION),
    "finite": (r"#0 \text{ is finite}", RELATION),
    "first": ("#0_{1}", POWER),
    "second": ("#0_{2}", POWER),
    "uniform": (r"\mathrm{Unif}(#0)", ATOM),
    "bernoulli": (r"\mathrm{Bernoulli}(#0)", ATOM),
    "measurable": (r"#0 \text{ is determined by } #1", RELATION),
    "independent": (r"#1 \perp #2", RELATION),
    "mutually_independent": (r"(#2) \text{ is independent over } #1", RELATION),
    "transpose": (r"#0^\top", POWER),
    "inverse": ("#0^{-1}", POWER),
    "invertible": (r"#0 \text{ is invertible}", RELATION),
    "outer": (r"#0 #1^\top", PRODUCT),
}
_BIG = dict.fromkeys(("sum_over", "vector_sum", "matrix_sum"), r"\sum") | {"prod_over": r"\prod"}
_BIG |= {"sup": r"\sup", "inf": r"\inf", "max_over": r"\max", "min_over": r"\min"}
_MOMENTS = {"E": r"\mathbb{E}", "vector_mean": r"\mathbb{E}", "Pr": r"\Pr", "Var": r"\mathrm{Var}"}
_MOMENTS |= {"pushforward": r"\mathrm{law}"}
_TALL = re.compile(r"\\frac|\\sum|\\binom|\\prod|\\int")
_OPENS = re.compile(r"([({\[,;|]|\\langle|\\mid|\\parallel)\s*$")
_CLOSES = re.compile(r"\s*([)}\],;|]|\\[|}]|\\rangle|\\mid|\\parallel)")


def to_latex(term: Term, style: Style | None = None) -> str:
    """The term or formula, for use in math mode."""
    return _Printer(style or Style()).text(term)


def _fenced(text: str, left: str = "(", right: str = ")") -> str:
    gap = " " * left[-1].isalpha()
    return rf"\left{left}{gap}{text}\right{right}" if _TALL.search(text) else f"{left}{gap}{text}{right}"


def _number(value: Fraction) -> Shown:
    if value < 0:
        return f"-{_number(-value)[0]}", SIGN
    top, slash, bottom = number_text(value).partition("/")
    return (rf"\frac{{{top}}}{{{bottom}}}", POWER) if slash else (f"{Decimal(top):f}", ATOM)


def _times(left: str, right: str) -> str:
    """A dot wherever two factors side by side could be taken for something else."""
    numeral = re.match(r"\d|\\frac\{\d+\}\{\d+\}", right)
    applied = right.startswith(("(", r"\left(")) and not re.fullmatch(r"-?[\d.]+|\\frac.*\}", left)
    differential = left in ("d", r"\Delta") and not right.startswith(
        (r"\ln", r"\log", r"\exp", r"\sqrt", r"\frac")
    )
    word = right.startswith(r"\mathit") or re.search(r"\\mathit\{[^{}]*\}'*$", left)
    return r" \cdot " if numeral or applied or differential or word else " "


def _scripted(text: str, sign: str) -> str:
    """In brackets if it already has such a script, since a second would not compile."""
    outer = text
    while (shorter := re.sub(r"\{[^{}]*\}", "", outer)) != outer:
        outer = shorter
    scripts = re.search(r"(\^\\top|[_^'])*$", outer)
    return _fenced(text) if scripts and sign in scripts[0].replace("'", "^") else text


class _Printer:
    def __init__(self, style: Style) -> None:
        self.style = style

    def text(self, term: Term) -> str:
        return self._render(term)[0]

    def _at(self, term: Term, least: int) -> str:
        text, strength = self._render(term)
        return text if strength >= least else _fenced(text)

    def _listed(self, terms: Sequence[Term]) -> str:
        return ", ".join(map(self.text, terms))

    def _call(self, head: str, args: Sequence[Term]) -> str:
        return head + _fenced(self._listed(args)) if args else head

    def _render(self, term: Term) -> Shown:
        op, args = term.op, term.args
        match op:
            case "num":
                return _number(term.value)
            case "var":
                return self._application(term, ())
            case "app":
                return self._application(args[0], args[1:])
            case "neg":
                return f"-{self._at(args[0], POWER)}", SIGN
            case "pow" | "iid":
                return f"{_scripted(self._at(args[0], ATOM), '^')}^{{{self.text(args[1])}}}", POWER
            case "call" | "named":
                shown = args[:-1] if op == "named" else args
                return self._call(
                    name_to_latex(term.name, r"\operatorname" if shown else r"\mathit"), shown
                ), ATOM
            case "range":
                last = "" if args[1] is OO else f", {self.text(args[1])}"
                return rf"\{{{self.text(args[0])}, \dots{last}\}}", ATOM
            case "rows":
                rows = (
                    " & ".join(map(self.text, row.args if row.op == "coordinates" else [row])) for row in args
                )
                return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}", ATOM
            case "if":
                return self._cases(term), ATOM
        if op in _SUMS:
            return self._sum(term), SUM
        if op in _PRODUCTS:
            return self._product(term)
        if op in _CONSTANTS:
            return _CONSTANTS[op], ATOM
        if op in _FENCES:
            return _fenced(self._listed(args), *_FENCES[op]), ATOM
        if op in _FUNCTIONS:
            return self._call(self.style.logarithms.get(_FUNCTIONS[op], _FUNCTIONS[op]), args), POWER
        if op in _PATTERNS:
            pattern, strength = _PATTERNS[op]
            pieces = re.split(r"#(\d)", pattern)
            spelling = tuple(int(piece) if n % 2 else piece for n, piece in enumerate(pieces))
            return self._filled(spelling, args, SUM if strength == RELATION else POWER), strength
        return self._binder(term) if op in BINDERS else self._formula(term)

    def _filled(self, spelling: Spelling, args: Sequence[Term], least: int) -> str:
        """An argument needs no brackets of its own between brackets or commas."""
        text = ""
        for piece, following in zip(spelling, (*spelling[1:], ""), strict=True):
            after = following if isinstance(following, str) else ""
            if isinstance(piece, str):
                shown = piece
            elif piece >= len(args):
                shown = r"\cdot"
            elif after[:1] in ("^", "_", "!") and after:
                shown = _scripted(self._at(args[piece], ATOM), after[0].replace("!", "^"))
            else:
                shown = self._at(
                    args[piece], LOGIC if _OPENS.search(text) and _CLOSES.match(after) else least
                )
            text += " " * bool(re.search(r"\\[A-Za-z]+$", text) and shown[:1].isalpha()) + shown
        return text

    def _application(self, function: Term, args: Sequence[Term]) -> Shown:
        shown = [arg for arg in args if arg.sort != self.style.outcome]
        if function.op != "var":
            return self._call(self._at(function, ATOM), shown), ATOM
        spelling = self.style.spellings.get(function.name)
        if spelling is None:
            name = printed(function.name)
            if not (name.endswith("_") and shown):
                return self._call(name_to_latex(name), shown), ATOM
            spelling = (_scripted(name_to_latex(name[:-1]), "_") + "_{", 0, "}")
        used = 1 + max((piece for piece in spelling if isinstance(piece, int)), default=-1)
        text = self._filled(spelling, shown, POWER)
        is_loose = "" in (spelling[0], spelling[-1]) and not text.endswith(("}", ")", "]", "|"))
        is_loose |= text.startswith((r"\sum", r"\prod", r"\int", r"\lim", r"\sup", r"\inf", r"\max", r"\min"))
        is_loose |= spelling[0] == "" and len(spelling) > 3
        text = self._call(_fenced(text) if is_loose and shown[used:] else text, shown[used:])
        return text, (RELATION if function.sort == "bool" else SUM) if is_loose and not shown[used:] else ATOM

    def _sum(self, term: Term) -> str:
        first, *rest = term.args
        is_chained = first.op == term.op != "add"
        return (self._sum(first) if is_chained else self._at(first, PRODUCT)) + "".join(
            map(self._summand, rest)
        )

    def _unsigned(self, term: Term) -> str:
        text = self._at(term, PRODUCT)
        return _fenced(text) if text.startswith("-") else text

    def _summand(self, term: Term) -> str:
        if term.op == "neg" or (term.op in _MULTIPLES and term.args[0] is num(-1)):
            return f" - {self._unsigned(term.args[-1])}"
        if term.op == "num" and term.value < 0:
            return f" - {_number(-term.value)[0]}"
        return f" + {self._unsigned(term)}"

    def _product(self, term: Term) -> Shown:
        if term.op in _MULTIPLES and term.args[0] is num(-1):
            return f"-{self._at(term.args[1], PRODUCT)}", SIGN
        factors = list(term.args)
        if term.op != "mul":  # these are binary, and associate
            factors = [part for arg in factors for part in _flattened(arg)]
        texts = [self._at(factors[0], SIGN), *(self._at(factor, POWER) for factor in factors[1:])]
        if factors[-1].op in ("sum", "integral", *_BIG):
            texts[-1] = self.text(factors[-1])
        return texts[0] + "".join(_times(left, right) + right for left, right in pairwise(texts)), PRODUCT

    def _cases(self, term: Term) -> str:
        rows = []
        while term.op == "if":
            condition, value, term = term.args
            rows.append(rf"{self.text(value)} & \text{{if }} {self.text(condition)}")
        rows.append(rf"{self.text(term)} & \text{{otherwise}}")
        return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"

    def _opened(self, binder: Term) -> tuple["_Printer", Term, Term]:
        """A printer for the body, in which the bound letter is no longer the free one of that name."""
        body, x = opened(binder)
        spellings = self.style.spellings
        if x.name in spellings:
            spellings = {name: written for name, written in spellings.items() if name != x.name}
        if (own := self.style.spellings.get(f"bound_{x.name}")) is not None:
            spellings = {**spellings, x.name: own}
        return _Printer(replace(self.style, spellings=spellings)), body, x

    def _binder(self, term: Term) -> Shown:
        op, rest = term.op, term.args[2:]
        inner, body, x = self._opened(term)
        letter, is_hidden = inner.text(x), x.sort == self.style.outcome
        if op in ("forall", "exists", "lambda") and is_hidden:
            return inner._render(body)
        if op in _MOMENTS:
            return self._moment(term, inner, body, x), ATOM
        if op in _BIG or op == "sum":
            ends = rest if op == "sum" else rest[0].args if rest[0].op == "range" else ()
            below = f"{letter}={self.text(ends[0])}" if ends else self._domain(inner, x, rest[0])
            above = f"^{{{self.text(ends[1])}}}" if ends else ""
            return f"{_BIG.get(op, _BIG['sum_over'])}_{{{below}}}{above} {inner._unsigned(body)}", PRODUCT
        match op:
            case "forall" | "exists":
                return inner._quantified(op, body, x), LOGIC
            case "lambda":
                return rf"{letter} \mapsto {inner.text(body)}", LOGIC
            case "set" if body.op in ("and", "or") and not body.args:
                return (_space(x.sort) or r"\text{everything}" if body is TRUE else r"\emptyset"), ATOM
            case "set":
                return _fenced(f"{letter} : {inner.text(body)}", r"\{", r"\}"), ATOM
            case "image":
                return _fenced(f"{inner.text(body)} : {self._domain(inner, x, rest[0])}", r"\{", r"\}"), ATOM
            case "given":
                return _fenced(rf"{self.text(rest[0])} \mid {self._condition(term)}"), ATOM
            case "integral":
                limits = f"_{{{self.text(rest[0])}}}^{{{self.text(rest[1])}}}"
                return rf"\int{limits} {inner._unsigned(body)} \,d {letter}", PRODUCT
            case "derivative":
                return self._derivative(term, inner, body, x)
        where = rf" \text{{ at }} {self._listed(rest)}" if OPERATORS[op].scope != "set" else ""
        if OPERATORS[op].scope == "interval":
            where = rf" \text{{ from }} {self.text(rest[0])} \text{{ to }} {self.text(rest[1])}"
        over = where or rf" \text{{ over }} {self._domain(inner, x, rest[0])}"
        words = {"has_integral": "integrable", "attains": "has a greatest value", "bounded": "bounded above"}
        verb = words.get(op, op) if op == "attains" else f"is {words.get(op, op)}"
        if op == "weighted":
            return rf"\text{{masses in proportion to }} {inner.text(body)}{over}", LOGIC
        return rf"{inner._at(body, SUM)} \text{{ {verb}}}{'' if is_hidden else over}", RELATION

    def _derivative(self, term: Term, inner: "_Printer", body: Term, x: Term) -> Shown:
        point, primes = term.args[2], "'"
        function = body
        while function.op == "derivative" and function.args[2] is x:
            (function, x), primes = opened(function), primes + "'"
        if (
            function.op == "app"
            and function.args[-1] is x
            and not any(a.mentions(x) for a in function.args[:-1])
        ):
            name = self._application(function.args[0], function.args[1:-1])[0]
            return self._call(_scripted(name, "^") + primes, [point]), ATOM
        letter = inner.text(opened(term)[1])
        text = rf"\frac{{d}}{{d {letter}}} {inner._unsigned(body)}"
        return (
            (text, PRODUCT)
            if self.text(point) == letter
            else (f"{_fenced(text)}_{{{letter} = {self.text(point)}}}", POWER)
        )

    def _domain(self, inner: "_Printer", x: Term, members: Term) -> str:
        if members.op != "set":
            return rf"{inner.text(x)} \in {self._at(members, SUM)}"
        holds = at(members, x) if members.args[1].sort == x.sort else None
        if holds is None:
            return rf"{inner.text(x)} \in {self.text(members)}"
        return inner._ranges(x, holds)

    def _ranges(self, x: Term, guard: Term) -> str:
        """The variable with the conditions on it."""
        parts = (
            []
            if guard is TRUE
            else list(guard.args if guard.op == "and" and not is_chain(guard) else [guard])
        )
        if (
            parts
            and x.sort == "int"
            and is_chain(first := parts[0])
            and [p.op for p in first.args] == ["<="] * 2
        ) and first.args[0].args[1] is x:
            ends = self.text(first.args[0].args[0]), self.text(first.args[1].args[1])
            return ", ".join(
                [rf"{self.text(x)} \in \{{{ends[0]}, \dots, {ends[1]}\}}", *map(self.text, parts[1:])]
            )
        if parts and parts[0].op == "<=" and parts[0].args[1] is x:
            parts[0] = x >= parts[0].args[0]
        opens_with_it = bool(parts) and parts[0].op in ("in", *RELATIONS) and parts[0].args[0] is x
        return ", ".join(
            [*([] if opens_with_it else [self.text(x)]), *(self._at(part, RELATION) for part in parts)]
        )

    def _quantified(self, op: str, body: Term, x: Term) -> str:
        guard = TRUE
        if (
            body.op == ("implies" if op == "forall" else "and")
            and len(body.args) == 2
            and body.args[0].mentions(x)
        ):
            guard, body = body.args
        if op == "exists":
            return rf"\exists {self._ranges(x, guard)} : {self.text(body)}"
        said = self.text(body) if body.op == "forall" else self._at(body, RELATION)
        return rf"{said} \text{{ for all }} {self._ranges(x, guard)}"

    def _condition(self, given: Term) -> str:
        inner, seen, _ = self._opened(given)
        value = given.args[3]
        is_own = value is TRUE or inner.text(seen) == self.text(value)
        shown = ", ".join(map(inner.text, _tupled(seen)))
        is_own |= all(
            b is TRUE or inner.text(a) == self.text(b)
            for a, b in zip(_tupled(seen), _tupled(value), strict=False)
        )
        return shown if is_own else f"{inner.text(seen)} = {self.text(value)}"

    def _moment(self, term: Term, inner: "_Printer", body: Term, x: Term) -> str:
        law, conditions = term.args[2], list[str]()
        while law.op == "given" and x.sort == self.style.outcome:
            law, conditions = law.args[2], [self._condition(law), *conditions]
        if x.sort != self.style.outcome:
            below = rf"_{{{inner.text(x)} \sim {self.text(law)}}}"
        else:
            below = "" if law.name == self.style.ambient and law.op == "var" else f"_{{{self.text(law)}}}"
        inside = inner.text(body) + (rf" \mid {', '.join(conditions)}" if conditions else "")
        return (
            _MOMENTS[term.op]
            + below
            + _fenced(inside, *("()" if term.op in ("Var", "pushforward") else "[]"))
        )

    def _formula(self, formula: Term) -> Shown:
        op, args = formula.op, formula.args
        if op == "==" and args[0].sort == "bool" and any(arg.op not in ("app", "second") for arg in args):
            return rf"{self._at(args[0], RELATION)} \iff {self._at(args[1], RELATION)}", LOGIC
        if op in RELATIONS or is_chain(formula):
            links = args if op == "and" else (formula,)
            rest = "".join(f" {_SYMBOLS[link.op]} {self._at(link.args[1], SUM)}" for link in links)
            return self._at(links[0].args[0], SUM) + rest, RELATION
        if op == "not" and args[0].op == "in":
            return r" \notin ".join(self._at(side, SUM) for side in args[0].args), RELATION
        if op == "not" and args[0].op == "nonempty":
            return rf"{self._at(args[0].args[0], SUM)} = \emptyset", RELATION
        if op == "not":
            return rf"\lnot {self._at(args[0], ATOM)}", RELATION
        if not args:
            return (r"\mathrm{true}" if op == "and" else r"\mathrm{false}"), ATOM
        return f" {_SYMBOLS[op]} ".join(self._at(arg, RELATION) for arg in args), LOGIC


def _flattened(term: Term) -> list[Term]:
    is_product = term.op in _PRODUCTS and not (term.op in _MULTIPLES and term.args[0] is num(-1))
    return [part for arg in term.args for part in _flattened(arg)] if is_product else [term]


def _tupled(term: Term) -> list[Term]:
    return [term.args[0], *_tupled(term.args[1])] if term.op == "pair" else [term]


def _space(sort: Sort) -> str:
    return {"real": r"\mathbb{R}", "int": r"\mathbb{Z}"}.get(str(sort), "")
