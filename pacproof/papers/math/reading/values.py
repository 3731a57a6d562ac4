"""Signs that a letter stands for a number, so that a bracket after it is a factor."""

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import head, is_statement, letters
from pacproof.papers.math.reading.notation import FUNCTION_LETTERS, core
from pacproof.papers.math.syntax import (
    Bracket,
    Expr,
    Juxtaposed,
    Mark,
    Number,
    Operation,
    Operator,
    Property,
    Symbol,
    factors_of,
    items,
    walk,
)
from pacproof.papers.tex.tokens import word_set

WITH_NUMBERS = {
    Property[name]
    for name in word_set(
        "HAS_MEAN HAS_VARIANCE HAS_SIZE BERNOULLI SUBGAUSSIAN SMOOTH LIPSCHITZ STRONGLY_CONVEX"
    )
}
_LAWS = word_set("Bernoulli Bern Ber Bin Binom Binomial Poisson Poi Pois Geom Exp Lap Laplace Beta")


def is_a_value(node: Expr) -> bool:
    """Whether it is no function, by its form and by the custom of its letters."""
    factors = factors_of(node)
    is_moment = isinstance(factors[0], Operator) and factors[0].name in words.MOMENTS
    is_moment |= len(factors) == 2 and head(factors[0]) in ("P", "E") and isinstance(factors[1], Bracket)
    if any(isinstance(part, Mark) and part.text == r"\cdot" for part in walk(node)):
        return False
    is_formed = isinstance(node, Number | Operation | Operator) and not is_statement(node)
    is_formed &= not any(isinstance(p, Operator) and p.name in words.GRADIENTS for p in walk(node))
    is_formed &= not any(isinstance(p, Operation) and p.sign == r"\circ" for p in walk(node))
    return is_moment or (is_formed and not any(core(name) in FUNCTION_LETTERS for name in letters(node)))


def parameters_of(law: Expr) -> tuple[Expr, ...]:
    match law:
        case Juxtaposed((Symbol(name), Bracket("(", inside))) if core(name) in _LAWS:
            return items(inside)
    return ()
