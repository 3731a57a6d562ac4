"""Whether a bracket after a letter holds arguments or a factor."""

import itertools
from dataclasses import replace

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import head, is_name, is_statement, letters, mentions
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.choices import Ambiguity, Chooser
from pacproof.papers.math.reading.notation import (
    FUNCTION_LETTERS,
    Notation,
    Use,
    core,
    is_capital,
    is_measure_name,
    is_word,
)
from pacproof.papers.math.reading.superscripts import CONSTANT_BASES
from pacproof.papers.math.reading.uses import (
    holds_arguments,
    is_event,
    is_transpose,
    peeled,
)
from pacproof.papers.math.syntax import (
    DERIVATIVE,
    DOTS,
    EXPECTATION,
    GIVEN,
    INDICATOR,
    MEASURE,
    PROBABILITY,
    Bracket,
    Call,
    Expr,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Sub,
    Sup,
    Symbol,
    factors_of,
    items,
    operands,
    product,
    span_of,
    walk,
)
from pacproof.papers.math.vocabulary import EVENT_LETTERS


def with_core(factor: Expr, inside: Expr) -> Expr:
    """The factor with something else in the place of the bracket that its scripts follow."""
    if isinstance(factor, Sub | Sup):
        return replace(factor, base=with_core(factor.base, inside))
    return (
        Operation("!", (with_core(factor.operands[0], inside),)) if isinstance(factor, Operation) else inside
    )


def composed(factor: Expr) -> tuple[Expr, ...]:
    """The functions in (f o g). Kernels and measures compose in another way."""
    parts = operands(factor.inside, r"\circ") if isinstance(factor, Bracket) and factor.opener == "(" else ()
    is_plain = all(is_name(part) and core(head(part) or "") in FUNCTION_LETTERS for part in parts)
    return parts if len(parts) > 1 and is_plain else ()


def _are_events(node: Expr) -> bool:
    """Whether it is the `A`, `A, B` or `A | B` of a probability, in the letters that events have."""
    names = [name for side in operands(node, GIVEN) for name in items(side)]
    return all(is_name(name) and core(head(name) or "") in EVENT_LETTERS for name in names)


def _heads(node: Expr) -> list[Expr]:
    """The factors that brackets follow."""
    factors = factors_of(node)
    return [
        a.base if isinstance(a, Sup) else a
        for a, b in itertools.pairwise(factors)
        if isinstance(peeled(b), Bracket)
    ]


def as_moment(uses: Notation, factor: Expr, bracket: Bracket, after: Expr) -> Expr | None:
    """E[X], P(A), I[x > 0] and mu(A), whose letters are plain."""
    symbol, below = (factor.base, factor.index) if isinstance(factor, Sub) else (factor, None)
    name, use = symbol.name if isinstance(symbol, Symbol) else "", uses[head(factor)]
    inside = bracket.inside
    is_capital_name = is_name(inside) and is_capital(head(inside) or "")
    if name in ("I", r"\chi", r"\mathbf{I}", r"\mathrm{I}") and is_statement(inside) and below is None:
        return with_core(after, Operator(INDICATOR, bracket))
    if name == "E" and not isinstance(inside, Listing):
        is_random = any(is_capital(letter) for letter in letters(inside)) and not use & Use.INTRODUCED
        if bracket.opener == "[" or (is_random and not is_name(inside)) or (is_capital_name and is_random):
            return Operator(EXPECTATION, after, below)
    is_measured = is_event(bracket) or (use & Use.MEASURE and (is_capital_name or bracket.opener == "["))
    is_measured = is_measured or (
        name in ("P", r"\mathbf{P}", r"\mathbb{Q}")
        and not use & (Use.ALONE | Use.INTRODUCED)
        and _are_events(inside)
    )
    if name in ("P", r"\mathbf{P}") and (is_measured or (bracket.opener == "[" and not use & Use.ALONE)):
        return with_core(after, Operator(PROBABILITY, bracket, below))
    base = factor.base if isinstance(factor, Sup) else factor
    is_measure = is_measure_name(head(base) or "")
    if isinstance(base, Bracket) and is_event(bracket) and all(map(is_measure_name, letters(base))):
        return with_core(after, Operator(MEASURE, bracket, factor))
    if is_name(base) and is_measure and (is_measured or (uses[head(base)] & Use.MEASURE and is_capital_name)):
        return with_core(after, Operator(MEASURE, bracket, factor))
    return None


def is_call(uses: Notation, chooser: Chooser, is_paper: bool, factor: Expr, after: Expr) -> bool:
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
    use, text = uses[head(name)], head(name) or ""
    if not is_name(name) or (
        name is not factor
        and (name in CONSTANT_BASES or is_transpose(factor.exponent if isinstance(factor, Sup) else name))
    ):
        return False
    if name is not factor and use & (Use.ALONE | Use.COMPARED) and not use & Use.UPPER_INDEX:
        return is_sure and isinstance(bracket.inside, Listing)
    if is_sure or bracket.opener == r"\{":
        return is_sure
    if mentions(bracket, (name,)) and not any(name == p for n in walk(bracket) for p in _heads(n)):
        return False
    if isinstance(name, Sub) and uses[latex(name)] & (Use.ALONE | Use.APPLIED) == Use.ALONE:
        return False
    if use & Use.ALONE and not use & Use.UNARY:  # R(s, a) says nothing of R(L + 1)
        use &= ~Use.APPLIED
    is_number = bool(use & (Use.ALONE | Use.MATRIX)) or (bool(use & Use.COMPARED) and core(text) not in "fgh")
    is_number |= use & (Use.VALUED | Use.APPLIED) == Use.VALUED and core(text) not in FUNCTION_LETTERS
    is_number |= text in ("e", r"\pi", "m", "n") and not use & Use.APPLIED
    is_doubtful = text in ("f", "g") and not (is_paper or use & Use.DECLARED_NUMBER)
    if (is_number != bool(use & Use.APPLIED) and not (is_number and is_doubtful)) or bracket.opener == "[":
        return not is_number and bool(use & Use.APPLIED)
    if is_word(text) and not is_number:
        return True
    options = (f"the function {latex(factor)}", "a product")
    comments = (f"function {latex(name)}", f"real {latex(name)}")
    subject = latex(product(factor, bracket))
    rewrite = rf"write {latex(factor)} \cdot for a product"
    ambiguity = Ambiguity(subject, options, rewrite, span_of(factor), comments)
    if is_number:
        return not chooser.choose(replace(ambiguity, subject=f"{latex(name)}(...)"))
    return after is not bracket or chooser.is_general(ambiguity)


def at_its_variable(slope: Operator, after: Expr, uses: Notation) -> Expr | None:
    r"""`\frac{df}{dx}(x)` is a derivative of `f(x)`, where f is a function."""
    if slope.name != DERIVATIVE or not isinstance(slope.body, Symbol) or not isinstance(after, Bracket):
        return None
    arguments = items(after.inside)
    is_plain = (
        all(isinstance(each, Symbol) for each in arguments) and arguments.count(slope.below or after) == 1
    )
    is_function = uses[slope.body.name] & Use.APPLIED or slope.body.name in FUNCTION_LETTERS
    return (
        replace(slope, body=Call(slope.body, after))
        if is_plain and is_function and after.opener == "("
        else None
    )
