"""Settling what the page leaves open: products or calls, powers or indices, and where an argument ends."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import bound_by, head, is_name, is_statement, letters, mentions
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.choices import Ambiguity, Chooser, comments_for
from pacproof.papers.math.reading.dots import find_run
from pacproof.papers.math.reading.notation import (
    Notation,
    Use,
    core,
    is_bold,
    is_calligraphic,
    is_capital,
    is_measure_name,
    is_word,
)
from pacproof.papers.math.reading.uses import (
    carriers,
    holds_arguments,
    is_complement,
    is_event,
    is_index,
    is_transpose,
    peeled,
)
from pacproof.papers.math.syntax import (
    DERIVATIVE,
    DIFFERENTIAL,
    DOTS,
    EXPECTATION,
    GIVEN,
    INDICATOR,
    MEASURE,
    PROBABILITY,
    TRANSPOSE,
    UPPER_INDEX,
    Bracket,
    Call,
    Expr,
    Juxtaposed,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Relation,
    Sub,
    Sup,
    Symbol,
    conjunction,
    factors_of,
    items,
    operands,
    product,
    rebuilt,
    unbracketed,
    unsigned,
    walk,
)
from pacproof.runtime.errors import Span

_REPEATED = {"+": r"\sum", r"\cdot": r"\prod", r"\times": r"\prod", r"\cup": r"\bigcup", r"\cap": r"\bigcap"}
_FUNCTION_LETTERS = words.commands("phi psi ell sigma") | {*"fghFG"}
_NUMERIC = ("|", r"\|", r"\lfloor", r"\lceil", r"\langle")
_EVENTS = frozenset("ABCEF")
_CONSTANT_BASES = (Symbol("e"), Symbol(r"\mathrm{e}"))


def span_of(node: Expr) -> Span | None:
    return next((part.span for part in walk(node) if isinstance(part, Symbol) and part.span), None)


def _bracketed(node: Expr) -> Expr:
    return Bracket("(", node, ")")


def _with_core(factor: Expr, inside: Expr) -> Expr:
    """The factor with something else in the place of the bracket that its scripts follow."""
    if isinstance(factor, Sub | Sup):
        return replace(factor, base=_with_core(factor.base, inside))
    return (
        Operation("!", (_with_core(factor.operands[0], inside),)) if isinstance(factor, Operation) else inside
    )


class Resolver:
    def __init__(self, notation: Notation, chooser: Chooser, *, is_paper: bool = True) -> None:
        self._uses, self._chooser, self._is_paper = notation, chooser, is_paper

    def resolve(self, node: Expr) -> Expr:
        match node:
            case Juxtaposed(factors):
                return product(*self._factors(factors))
            case Bracket("[", Juxtaposed(entries)) if DOTS in entries:  # a row, and no product
                return node
            case Sup():
                return self._superscript(node, is_followed=False)
            case Symbol(_, 1) if self._uses[node.name] & Use.TRANSPOSE:
                return Operation(TRANSPOSE, (replace(node, primes=0),))
            case Operation("/", (top, bottom)):
                return self._quotient(node, top, bottom)
            case Operation(sign, parts) if sign in _REPEATED and len(parts) > 1:
                parts = self._under_derivative(self._with_exponents(parts)) if sign == "+" else parts
                parts = _with_runs(parts, _REPEATED[sign])
                return (
                    self.resolve(parts[0])
                    if len(parts) == 1
                    else Operation(sign, tuple(map(self.resolve, parts)))
                )
            case Operator():
                return product(*self._operator(node))
        return rebuilt(node, self.resolve)

    def _choose(self, node: Expr, options: Sequence[Expr], rewrite: str, setting: str = "") -> int:
        comments = comments_for(setting) if setting else ()
        ambiguity = Ambiguity(latex(node), tuple(map(latex, options)), rewrite, span_of(node), comments)
        return self._chooser.choose(ambiguity, setting)

    def _with_exponents(self, terms: tuple[Expr, ...]) -> tuple[Expr, ...]:
        """1e-3 may be a thousandth."""
        match terms:
            case (Juxtaposed((Number("1"), Symbol("e"))), Operation("-", (Number(power),))) if (
                power.isdigit()
            ):
                small = Number(f"0.{'0' * (int(power[:3]) - 1)}1")
                if self._choose(Operation("+", terms), (Operation("+", terms), small), "write 10^{-n}"):
                    return (small,)
        return terms

    def _under_derivative(self, terms: tuple[Expr, ...]) -> tuple[Expr, ...]:
        """Some leave out the brackets of d/dx (x^2 + x)."""
        first, *rest = terms
        if not (isinstance(first, Operator) and first.name == DERIVATIVE and first.below and rest):
            return terms
        is_closed = head(first.body) or isinstance(factors_of(first.body)[0], Bracket)
        if is_closed or any(isinstance(part, Operator) and part.name == DERIVATIVE for part in walk(*rest)):
            return terms
        written, wide = (
            Operation("+", terms),
            replace(first, body=_bracketed(Operation("+", (first.body, *rest)))),
        )
        return (wide,) if self._choose(written, (written, wide), "add brackets") else terms

    def _factors(self, factors: Sequence[Expr]) -> list[Expr]:
        factors = _with_runs(tuple(factors), r"\prod")
        done: list[Expr] = []
        pending = list(reversed(factors))
        while pending:
            factor = pending.pop()
            while pending and (joined := self._joined(factor, pending[-1])) is not None:
                factor = joined
                pending.pop()
            if isinstance(factor, Operator):
                done += self._operator(factor)
            elif isinstance(factor, Sup):
                done.append(self._superscript(factor, is_followed=bool(pending)))
            else:
                done.append(self.resolve(factor))
        return done

    def _joined(self, factor: Expr, after: Expr) -> Expr | None:
        """The two as one factor, if they are a function and its arguments or the like."""
        bracket = peeled(after)
        if factor == Symbol(r"\Delta") and is_name(peeled(after)) and not self._uses[r"\Delta"] & Use.ALONE:
            return _with_core(after, Symbol(rf"\Delta {latex(bracket)}"))
        if (
            factor == Symbol("E")
            and is_name(bracket)
            and self._uses["E"] & (Use.APPLIED | Use.ALONE) == Use.APPLIED | Use.ALONE
        ):
            return Operator(EXPECTATION, after) if is_capital(head(bracket) or "") else None
        if isinstance(factor, Number) and isinstance(after, Operation) and after.sign == r"\frac":
            mixed = _bracketed(Operation("+", (factor, after)))
            if all(isinstance(part, Number) for part in after.operands):
                options: tuple[Expr, ...] = (Operation(r"\cdot", (factor, after)), mixed)
                return mixed if self._choose(product(factor, after), options, r"write \cdot or +") else None
        if not (isinstance(bracket, Bracket) and bracket.opener in ("(", "[", r"\{")):
            return None
        if isinstance(factor, Operator) and factor.name in words.LOGARITHMS and _are_sums(factor.body, after):
            wide = replace(factor, body=_bracketed(product(factor.body, after)))
            options = (Operation(r"\cdot", (factor, after)), wide)
            return wide if self._choose(product(factor, after), options, "add brackets") else None
        if functions := _composed(factor):
            calls: Expr = bracket
            for function in reversed(functions[1:]):
                calls = _bracketed(Call(function, calls))
            return _with_core(after, Call(functions[0], calls))
        if (operator := self._moment(factor, bracket, after)) is not None:
            return operator
        if (
            isinstance(factor, Sup)
            and factor.exponent == Number("2")
            and self._is_call(factor.base, after)
            and not self._uses[head(factor.base)] & (Use.UPPER_INDEX | Use.ALONE)
            and after is bracket
        ):
            return Sup(Call(factor.base, bracket), factor.exponent)
        if not self._is_call(factor, after):
            return None
        if isinstance(factor, Sup) and isinstance(factor.base, Symbol | Sub):
            factor = Operation(UPPER_INDEX, (factor.base, factor.exponent))
        return _with_core(after, Call(factor, bracket))

    def _moment(self, factor: Expr, bracket: Bracket, after: Expr) -> Expr | None:
        """E[X], P(A), I[x > 0] and mu(A), whose letters are plain."""
        symbol, below = (factor.base, factor.index) if isinstance(factor, Sub) else (factor, None)
        name, use = symbol.name if isinstance(symbol, Symbol) else "", self._uses[head(factor)]
        inside = bracket.inside
        is_capital_name = is_name(inside) and is_capital(head(inside) or "")
        if name in ("I", r"\chi", r"\mathbf{I}", r"\mathrm{I}") and is_statement(inside) and below is None:
            return _with_core(after, Operator(INDICATOR, bracket))
        if name == "E" and not isinstance(inside, Listing):
            is_random = any(is_capital(letter) for letter in letters(inside)) and not use & Use.INTRODUCED
            if (
                bracket.opener == "["
                or (is_random and not is_name(inside))
                or (is_capital_name and is_random)
            ):
                return Operator(EXPECTATION, after, below)
        is_measured = is_event(bracket) or (use & Use.MEASURE and (is_capital_name or bracket.opener == "["))
        is_measured = is_measured or (
            name in ("P", r"\mathbf{P}", r"\mathbb{Q}")
            and not use & (Use.ALONE | Use.INTRODUCED)
            and _are_events(inside)
        )
        if name in ("P", r"\mathbf{P}") and (is_measured or (bracket.opener == "[" and not use & Use.ALONE)):
            return _with_core(after, Operator(PROBABILITY, bracket, below))
        base = factor.base if isinstance(factor, Sup) else factor
        is_measure = is_measure_name(head(base) or "")
        if isinstance(base, Bracket) and is_event(bracket) and all(map(is_measure_name, letters(base))):
            return _with_core(after, Operator(MEASURE, bracket, factor))
        if (
            is_name(base)
            and is_measure
            and (is_measured or (self._uses[head(base)] & Use.MEASURE and is_capital_name))
        ):
            return _with_core(after, Operator(MEASURE, bracket, factor))
        return None

    def _is_call(self, factor: Expr, after: Expr) -> bool:
        bracket, is_sure = peeled(after), holds_arguments(after)
        assert isinstance(bracket, Bracket)
        if isinstance(factor, Operator):
            return factor.name in words.GRADIENTS and bracket.opener == "("
        if isinstance(factor, Call | Bracket | Mark):
            is_function = not isinstance(factor, Bracket) or factor.opener in "(["
            return (
                is_sure
                and is_function
                and factor != DOTS
                and not is_statement(bracket.inside)
                and (not isinstance(bracket.inside, Number))
            )
        name = factor.base if isinstance(factor, Sup) and not is_name(factor) else factor
        use, text = self._uses[head(name)], head(name) or ""
        if not is_name(name) or (
            name is not factor
            and (
                name in _CONSTANT_BASES or is_transpose(factor.exponent if isinstance(factor, Sup) else name)
            )
        ):
            return False
        if name is not factor and use & (Use.ALONE | Use.COMPARED) and not use & Use.UPPER_INDEX:
            return is_sure and isinstance(bracket.inside, Listing)
        if is_sure or bracket.opener == r"\{":
            return is_sure
        if mentions(bracket, (name,)) and not any(name == p for n in walk(bracket) for p in _heads(n)):
            return False
        is_number = bool(use & (Use.ALONE | Use.MATRIX)) or (
            bool(use & Use.COMPARED) and core(text) not in "fgh"
        )
        is_number |= text in ("e", r"\pi", "m", "n") and not use & Use.APPLIED
        is_doubtful = text in ("f", "g") and not (self._is_paper or use & Use.DECLARED_NUMBER)
        if (
            is_number != bool(use & Use.APPLIED) and not (is_number and is_doubtful)
        ) or bracket.opener == "[":
            return not is_number and bool(use & Use.APPLIED)
        if is_word(text) and not is_number:
            return True
        options = (f"the function {latex(factor)}", "a product")
        comments = (f"function {latex(name)}", f"real {latex(name)}")
        subject = latex(product(factor, bracket))
        rewrite = rf"write {latex(factor)} \cdot for a product"
        ambiguity = Ambiguity(subject, options, rewrite, span_of(factor), comments)
        if is_number:
            return not self._chooser.choose(replace(ambiguity, subject=f"{latex(name)}(...)"))
        return after is not bracket or self._chooser.is_general(ambiguity)

    def _superscript(self, node: Sup, *, is_followed: bool) -> Expr:
        base, exponent = node.base, node.exponent
        inner = self.resolve(base)
        if is_transpose(exponent) or (exponent == Symbol("T") and self._is_transposed(base, is_followed)):
            return Operation(TRANSPOSE, (inner,))
        if isinstance(exponent, Operation) and exponent.sign == "-" and is_transpose(exponent.operands[0]):
            return Operation(TRANSPOSE, (Sup(inner, Operation("-", (Number("1"),))),))
        indexed = Operation(UPPER_INDEX, (inner, self.resolve(exponent)))
        if isinstance(base, Symbol | Sub) and is_name(base) and self._is_upper_index(node):
            return indexed
        return Sup(inner, indexed.operands[1])

    def _is_transposed(self, base: Expr, is_followed: bool) -> bool:
        """T is also the usual horizon."""
        found = [head(name) or "" for name in carriers(base)]
        if any(isinstance(unsigned(term), Number) for term in operands(unbracketed(base), "+")):
            return False
        if any(self._uses[name] & Use.UPPER_INDEX for name in found) or base in _CONSTANT_BASES:
            return False
        if any(self._uses[name] & (Use.VECTOR | Use.MATRIX) or is_bold(name) for name in found):
            return is_followed or not self._uses["T"] & Use.NUMBER
        if self._uses["T"] & (Use.NUMBER | Use.ALONE | Use.COMPARED):
            return False
        is_greek = all(name.startswith("\\") and not is_capital(name) for name in found)
        return not (is_greek and any(self._uses[name] & Use.NUMBER for name in found)) and bool(
            found or is_followed
        )

    def _is_upper_index(self, node: Sup) -> bool:
        name, exponent = head(node.base) or "", node.exponent
        use, bare = self._uses[name], unbracketed(exponent)
        if node.base in _CONSTANT_BASES or name.startswith(r"\mathbb"):
            return False
        if isinstance(exponent, Listing) or (isinstance(bare, Bracket) and bare.opener not in _NUMERIC):
            return True
        if is_complement(exponent) and core(name) in _EVENTS | {"G"} and not use & Use.UPPER_INDEX:
            return False
        if exponent == Symbol(r"\pi"):  # a policy
            return self._is_paper
        is_ranked = bare is not exponent
        if is_ranked and (is_name(bare) or isinstance(bare, Number) or use & (Use.UPPER_INDEX | Use.RANKED)):
            return True
        is_vector = (
            (bool(use & Use.VECTOR) or is_bold(name)) and not is_capital(name) and not use & Use.NUMBER
        )
        if not (self._is_paper or is_ranked or is_vector):
            return False
        if isinstance(exponent, Number):
            return exponent.text in "01" and not use & Use.DECLARED_NUMBER
        if not is_index(bare) or not (
            use & Use.UPPER_INDEX or is_vector or not any(isinstance(p, Sub) for p in walk(bare))
        ):
            return False
        if (
            is_vector
            or is_calligraphic(name)
            or (use & Use.UPPER_INDEX and not (use & Use.PLAIN and use & Use.DECLARED_NUMBER))
        ):
            return True
        subject, options = f"the superscript of {latex(node)}", ("an index", "a power")
        ambiguity = Ambiguity(subject, options, "write (x)^n for a power", span_of(node))
        is_member = name.endswith("_") and is_capital(name) and not use & Use.MATRIX
        return (is_ranked or is_member or not use & Use.PLAIN) and self._chooser.is_general(ambiguity)

    def _quotient(self, node: Expr, top: Expr, bottom: Expr) -> Expr:
        *before, last = factors_of(top)
        if (
            isinstance(last, Operator)
            and last.name in words.FUNCTIONS
            and not isinstance(peeled(last.body), Bracket)
        ):
            wide = product(*before, replace(last, body=_bracketed(Operation("/", (last.body, bottom)))))
            narrow = Operation("/", (product(*before, replace(last, body=_bracketed(last.body))), bottom))
            is_function = isinstance(factors_of(bottom)[0], Operator)
            if last.body == Number("1") or (
                not is_function and not self._choose(node, (wide, narrow), "add brackets", "argument")
            ):
                return self.resolve(wide)
        below = self._factors(factors_of(bottom))
        options = [
            product(_bracketed(Operation("/", (top, _grouped(below[:count])))), *below[count:])
            for count in range(len(below), 0, -1)
        ]
        count = len(below) - (
            self._choose(node, options, r"write it with \frac", "slash") if len(below) > 1 else 0
        )
        return product(Operation("/", (self.resolve(top), product(*below[:count]))), *below[count:])

    def _operator(self, node: Operator) -> list[Expr]:
        """The operator, and the factors that turn out to follow its argument."""
        if node.name in (r"\sum", r"\prod") and isinstance(node.below, Symbol) and node.above is not None:
            node = self._from_the_start(node, node.below, node.above)
        match node:
            case Operator(name, body, Relation((Symbol() as x, whole), (r"\in",))) if name in words.MOMENTS:
                law = Call(Symbol(r"\mathrm{Unif}"), _bracketed(whole))
                node = replace(node, below=Relation((x, law), (r"\sim",))) if mentions(body, (x,)) else node
            case Operator(name, body, Sup(x, Number("2")), Number("2")) if name == DERIVATIVE:
                node = Operator(name, Operator(name, body, x), x)
            case Operator(name, Symbol(letter)) if name == PROBABILITY and letter in "fgh":
                node = replace(node, name=EXPECTATION)  # as in the theory of empirical processes
            case Operator(name, _, Relation((Listing(drawn), law), (r"\sim",))) if name in words.MOMENTS:
                node = node if DOTS in drawn else replace(node, below=_drawn_together(drawn, law))
            case Operator(name, Juxtaposed(parts) | Operation(r"\cdot", parts)) if name == DERIVATIVE:
                # Its brackets, or a dot, may be where the argument ends, as in the product rule.
                first, *rest = (*factors_of(parts[0]), *parts[1:]) if _opens(parts[0]) else parts
                if isinstance(first, Bracket) or isinstance(node.body, Operation):
                    narrow = product(_bracketed(replace(node, body=_bracketed(first))), *rest)
                    if self._choose(
                        node, (replace(node, body=_bracketed(node.body)), narrow), "add brackets"
                    ):
                        return [self.resolve(narrow)]
        if node.name == r"\int" and len(parts := operands(node.body, DIFFERENTIAL)) == 2:
            return [self._integral(node, *parts)]
        below, above = (part and self.resolve(part) for part in (node.below, node.above))
        name, body = node.name, node.body
        is_tight = name in words.FUNCTIONS or name in words.MOMENTS or name == INDICATOR
        is_tight |= name in words.EXTREMES and below is None
        if (
            is_tight
            and isinstance(body, Sup)
            and isinstance(body.base, Bracket)
            and body.base.opener in ("(", "[", r"\{")
        ):
            outside = Sup(replace(node, body=body.base), body.exponent)
            inside = replace(node, body=_bracketed(body))
            is_sum = len(operands(body.base.inside, "+")) > 1 or body.base.opener == "("
            may_be_inside = name in words.LOGARITHMS or (
                name in words.MOMENTS - {PROBABILITY} and is_sum and not is_name(body.base.inside)
            )
            options: tuple[Expr, ...] = (Sup(_bracketed(outside.base), body.exponent), inside)
            if may_be_inside and self._choose(node, options, "add brackets"):
                return [self.resolve(inside)]
            return [self._superscript(outside, is_followed=True)]
        if name in words.FUNCTIONS and isinstance(body, Juxtaposed):
            factors = self._factors(body.factors)
            counts = range(len(factors), 0, -1)
            options = tuple(
                product(replace(node, body=_bracketed(product(*factors[:n]))), *factors[n:]) for n in counts
            )
            count = counts[self._choose(node, options, "add brackets", "argument") if len(factors) > 1 else 0]
            return [Operator(name, product(*factors[:count]), below, above), *factors[count:]]
        if name == r"\prod" and below is not None:
            return self._repeated_product(Operator(name, self.resolve(body), below, above), bound_by(below))
        body = rebuilt(body, self.resolve) if isinstance(body, Bracket) else self.resolve(body)
        return [Operator(name, body, below, above)]

    def _from_the_start(self, node: Operator, index: Symbol, count: Expr) -> Operator:
        """With no lower limit, the n terms are counted from 1 or from 0."""
        ends = ((Number("1"), count), (Number("0"), Operation("+", (count, Operation("-", (Number("1"),))))))
        options = [replace(node, below=Relation((index, first), ("=",)), above=last) for first, last in ends]
        ambiguity = Ambiguity("a missing lower limit", ("1", "0"), "write the limit", span_of(node))
        return options[self._chooser.choose(ambiguity)]

    def _integral(self, node: Operator, integrand: Expr, differential: Expr) -> Expr:
        """With no variable of integration, the integral of f under a measure is a mean, mu[f]."""
        below, above = (part and self.resolve(part) for part in (node.below, node.above))
        body, (*measure, variable) = self.resolve(integrand), factors_of(differential)
        name = head(variable) or ""
        if measure:
            differential = Call(self.resolve(product(*measure)), variable)
        elif below is None and is_measure_name(name) and name != r"\lambda" and name not in letters(body):
            mean = Bracket("[", Operation("+", (body,)), "]")
            return Operator(EXPECTATION, mean) if name == r"\mathbb{P}" else Operator(MEASURE, mean, variable)
        return Operator(node.name, Operation(DIFFERENTIAL, (body, differential)), below, above)

    def _repeated_product(self, node: Operator, bound: tuple[Expr, ...]) -> list[Expr]:
        """A last factor or a divisor that lacks the variable may be taken once, or each time."""
        inner, *divisor = operands(node.body, "/")
        factors = factors_of(inner)
        count = max((n + 1 for n, factor in enumerate(factors) if mentions(factor, bound)), default=0)
        if not count or any(mentions(part, bound) for part in divisor) or not (divisor or factors[count:]):
            return [node]
        once = product(_bracketed(replace(node, body=product(*factors[:count]))), *factors[count:])
        once = Operation("/", (once, *divisor)) if divisor else once
        each = replace(node, body=_bracketed(node.body))
        return [once if self._choose(node, (each, once), "add brackets") else node]


def _opens(node: Expr) -> bool:
    return isinstance(factors_of(node)[0], Bracket)


def _are_sums(*nodes: Expr) -> bool:
    return all(isinstance(n, Bracket) and n.opener == "(" and operands(n.inside, "+")[1:] for n in nodes)


def _drawn_together(names: tuple[Expr, ...], law: Expr) -> Expr:
    r"""`x, x' \sim D` are two draws, and `x, y \sim D` is taken for one draw of a pair."""
    if len({core(head(name) or "") for name in names}) == 1:
        return conjunction(*(Relation((name, law), (r"\sim",)) for name in names))
    return Relation((_bracketed(Listing(names)), law), (r"\sim",))


def _composed(factor: Expr) -> tuple[Expr, ...]:
    """The functions in (f o g). Kernels and measures compose in another way."""
    parts = operands(factor.inside, r"\circ") if isinstance(factor, Bracket) and factor.opener == "(" else ()
    is_plain = all(is_name(part) and core(head(part) or "") in _FUNCTION_LETTERS for part in parts)
    return parts if len(parts) > 1 and is_plain else ()


def _are_events(node: Expr) -> bool:
    """Whether it is the `A`, `A, B` or `A | B` of a probability, in the letters that events have."""
    names = [name for side in operands(node, GIVEN) for name in items(side)]
    return all(is_name(name) and core(head(name) or "") in _EVENTS for name in names)


def _heads(node: Expr) -> list[Expr]:
    """The factors that brackets follow."""
    factors = factors_of(node)
    return [
        a.base if isinstance(a, Sup) else a
        for a, b in itertools.pairwise(factors)
        if isinstance(peeled(b), Bracket)
    ]


def _grouped(factors: list[Expr]) -> Expr:
    return factors[0] if len(factors) == 1 else _bracketed(product(*factors))


def _with_runs(parts: tuple[Expr, ...], operator: str) -> tuple[Expr, ...]:
    while (run := find_run(parts)) is not None:
        parts = (*parts[: run.start], _bracketed(run.under(operator)), *parts[run.end :])
    return parts
