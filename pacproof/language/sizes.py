"""Refusing numbers and terms that are past the stated limits."""

from fractions import Fraction

from pacproof.logic.term import OO, Term, absolute
from pacproof.logic.values import holds
from pacproof.runtime import limits

TOO_DEEP = f"the formula is nested deeper than the limit of {limits.MAX_NESTING}"
TOO_LARGE = f"the formula has more parts than the limit of {limits.MAX_TERM_SIZE}"

# Reading has no time limit, so a constant is measured only if it is quick to add up.
_TERMS_TO_MEASURE = 50
_LARGEST = 10 ** (2 * limits.MAX_DIGITS)  # the most digits, with the largest exponent


def exact_number(text: str) -> Fraction:
    """A decimal such as 0.05 or 1e-3. Raises ValueError past the limit on digits."""
    digits, _, exponent = text.lower().replace("−", "-").partition("e")
    if len(text) > limits.MAX_DIGITS or abs(int(exponent or 0)) > limits.MAX_DIGITS:
        raise ValueError(f"the number has more digits than the limit of {limits.MAX_DIGITS}")
    return Fraction(digits) * Fraction(10) ** int(exponent or 0)


def past_limit(term: Term) -> str | None:
    """Why the term's top node is too large, if it is. Readers call it on each node that they build."""
    is_formula = term.sort == "bool"  # it has room for a chain of the largest terms, under a "for all"
    if term.depth > limits.MAX_NESTING + 4 * is_formula:
        return TOO_DEEP
    if term.size > limits.MAX_TERM_SIZE * (1 + 3 * is_formula):
        return TOO_LARGE
    if term.op == "num" and max(map(abs, term.value.as_integer_ratio())) > _LARGEST:
        return f"the number has more digits than the limit of {limits.MAX_DIGITS}"
    if term.op in ("pow", "exp") and _exceeds(term.args[-1], limits.MAX_EXPONENT):
        return f"the exponent is larger than the limit of {limits.MAX_EXPONENT:.0e}"
    if term.op == "factorial" and _exceeds(term.args[0], limits.MAX_FACTORIAL):
        return f"the factorial's argument is larger than the limit of {limits.MAX_FACTORIAL:.0e}"
    finite_sum = term.op == "sum" and term.args[3] is not OO
    if finite_sum and _exceeds(term.args[3] - term.args[2], limits.MAX_SUM_TERMS):
        return f"the sum has more terms than the limit of {limits.MAX_SUM_TERMS:.0e}"
    return None


def _exceeds(term: Term, limit: int) -> bool:
    if term.op == "num":
        return abs(term.value) > limit
    try:
        return not term.free and holds(absolute(term) > limit, most_terms=_TERMS_TO_MEASURE)
    except ArithmeticError:
        return False
