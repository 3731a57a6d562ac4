"""Settling what the page leaves open: products or calls, powers or indices, and where an argument ends."""

from collections.abc import Sequence
from dataclasses import replace

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import bound_by, head, is_name, letters, mentions
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.calls import as_moment, at_its_variable, composed, is_call, with_core
from pacproof.papers.math.reading.choices import Ambiguity, Chooser, comments_for
from pacproof.papers.math.reading.dots import find_run
from pacproof.papers.math.reading.notation import (
    NONE,
    Notation,
    Use,
    core,
    is_capital,
    is_measure_name,
)
from pacproof.papers.math.reading.superscripts import is_stopped_again, is_transposed, is_upper_index
from pacproof.papers.math.reading.uses import (
    carriers,
    is_transpose,
    peeled,
)
from pacproof.papers.math.syntax import (
    DERIVATIVE,
    DIFFERENTIAL,
    DOTS,
    EXPECTATION,
    INDICATOR,
    MATRIX_EXPONENTIAL,
    MEASURE,
    PROBABILITY,
    TRANSPOSE,
    UPPER_INDEX,
    Bracket,
    Call,
    Expr,
    Juxtaposed,
    Listing,
    Number,
    Operation,
    Operator,
    Relation,
    Sub,
    Sup,
    Symbol,
    conjunction,
    factors_of,
    operands,
    product,
    rebuilt,
    span_of,
    unbracketed,
    walk,
)

_REPEATED = {"+": r"\sum", r"\cdot": r"\prod", r"\times": r"\prod", r"\cup": r"\bigcup", r"\cap": r"\bigcap"}


def _bracketed(node: Expr) -> Expr:
    return Bracket("(", node, ")")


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
            case Operation(r"\circ", (first, second, third, *rest)):  # it is associative
                inner = Operation(r"\circ", (second, third, *rest))
                return Operation(r"\circ", (self.resolve(first), self.resolve(inner)))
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
        if isinstance(factor, Operator) and (slope := at_its_variable(factor, after, self._uses)):
            return slope
        if factor == Symbol(r"\Delta") and is_name(peeled(after)) and not self._uses[r"\Delta"] & Use.ALONE:
            return with_core(after, Symbol(rf"\Delta {latex(bracket)}"))
        if (
            factor == Symbol("E")
            and is_name(bracket)
            and self._uses["E"] & (Use.APPLIED | Use.ALONE) == Use.APPLIED | Use.ALONE
        ):
            return Operator(EXPECTATION, after) if is_capital(head(bracket) or "") else None
        if (
            isinstance(factor, Symbol)
            and self._uses[head(factor)] & (Use.MAP | Use.MATRIX | Use.DECLARED_NUMBER) == Use.MAP
        ):
            is_group = isinstance(bracket, Bracket) and bracket.opener == "("
            if is_name(after) or is_group:
                return (
                    with_core(after, Call(factor, bracket)) if is_group else Call(factor, _bracketed(after))
                )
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
        if functions := composed(factor):
            calls: Expr = bracket
            for function in reversed(functions[1:]):
                calls = _bracketed(Call(function, calls))
            return with_core(after, Call(functions[0], calls))
        if (operator := as_moment(self._uses, factor, bracket, after)) is not None:
            return operator
        if (
            isinstance(factor, Sup)
            and factor.exponent == Number("2")
            and is_call(self._uses, self._chooser, self._is_paper, factor.base, after)
            and not self._uses[head(factor.base)] & (Use.UPPER_INDEX | Use.ALONE)
            and after is bracket
        ):
            return Sup(Call(factor.base, bracket), factor.exponent)
        if not is_call(self._uses, self._chooser, self._is_paper, factor, after):
            return None
        if isinstance(factor, Sup) and isinstance(factor.base, Symbol | Sub):
            factor = Operation(UPPER_INDEX, (factor.base, factor.exponent))
        return with_core(after, Call(factor, bracket))

    def _superscript(self, node: Sup, *, is_followed: bool) -> Expr:
        base, exponent = node.base, node.exponent
        if base == Symbol("e") and self._is_matrix(exponent):  # it has none of the laws of exp
            return Operator(MATRIX_EXPONENTIAL, _bracketed(self.resolve(exponent)))
        inner = self.resolve(base)
        if is_transpose(exponent) or (
            exponent == Symbol("T") and is_transposed(self._uses, base, is_followed)
        ):
            return Operation(TRANSPOSE, (inner,))
        if isinstance(exponent, Operation) and exponent.sign == "-" and is_transpose(exponent.operands[0]):
            return Operation(TRANSPOSE, (Sup(inner, Operation("-", (Number("1"),))),))
        indexed = Operation(UPPER_INDEX, (inner, self.resolve(exponent)))
        if (
            isinstance(base, Symbol | Sub)
            and is_name(base)
            and is_upper_index(self._uses, self._chooser, self._is_paper, node)
        ):
            return indexed
        if self._is_paper and is_stopped_again(node):
            return Operator(r"\mathrm{stopped}", Bracket("(", Listing(indexed.operands), ")"))
        return Sup(inner, indexed.operands[1])

    def _is_matrix(self, node: Expr) -> bool:
        """Whether it surely is one: a product with a transpose may be a number."""
        uses = [self._uses[name.name] if isinstance(name, Symbol) else NONE for name in carriers(node)]
        is_plain = not any(isinstance(part, Sup) and is_transpose(part.exponent) for part in walk(node))
        return (
            bool(uses)
            and is_plain
            and all(use & Use.MATRIX and not use & Use.DECLARED_NUMBER for use in uses)
        )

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
        if node.name == r"\exp" and node.above is None and self._is_matrix(node.body):
            return [self._superscript(Sup(Symbol("e"), unbracketed(node.body)), is_followed=False)]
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
            may_be_inside &= not isinstance(body.base.inside, Listing)  # a pair has no power
            options: tuple[Expr, ...] = (Sup(_bracketed(outside.base), body.exponent), inside)
            if may_be_inside and self._choose(node, options, "add brackets"):
                return [self.resolve(inside)]
            return [self._superscript(outside, is_followed=True)]
        if name in words.FUNCTIONS and isinstance(body, Juxtaposed):
            factors = self._factors(body.factors)
            roots = [n for n, factor in enumerate(factors) if _is_root(factor) and is_name(factors[0])]
            counts = range(
                min(roots, default=len(factors)), 0, -1
            )  # no one writes ln N sqrt(T) for ln(N sqrt(T))
            options = tuple(
                product(replace(node, body=_bracketed(product(*factors[:n]))), *factors[n:]) for n in counts
            )
            count = counts[self._choose(node, options, "add brackets", "argument") if len(counts) > 1 else 0]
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


def _is_root(node: Expr) -> bool:
    """Of something large enough to stand apart."""
    is_root = isinstance(node, Operation) and node.sign == r"\sqrt"
    return is_root and any(isinstance(part, Operation) for part in walk(*node.children))


def _opens(node: Expr) -> bool:
    return isinstance(factors_of(node)[0], Bracket)


def _are_sums(*nodes: Expr) -> bool:
    return all(isinstance(n, Bracket) and n.opener == "(" and operands(n.inside, "+")[1:] for n in nodes)


def _drawn_together(names: tuple[Expr, ...], law: Expr) -> Expr:
    r"""`x, x' \sim D` are two draws, and `x, y \sim D` is taken for one draw of a pair."""
    if len({core(head(name) or "") for name in names}) == 1:
        return conjunction(*(Relation((name, law), (r"\sim",)) for name in names))
    return Relation((_bracketed(Listing(names)), law), (r"\sim",))


def _grouped(factors: list[Expr]) -> Expr:
    return factors[0] if len(factors) == 1 else _bracketed(product(*factors))


def _with_runs(parts: tuple[Expr, ...], operator: str) -> tuple[Expr, ...]:
    while (run := find_run(parts)) is not None:
        parts = (*parts[: run.start], _bracketed(run.under(operator)), *parts[run.end :])
    return parts
