"""The formulas of proofs/library/promises.pac as numbers, so that none has a second copy in Python."""

from fractions import Fraction
from functools import lru_cache

from pacproof.language.document import Definition
from pacproof.language.library import bundled_document
from pacproof.logic.term import num
from pacproof.logic.values import bounds, value

DEFINITIONS = {
    name: item
    for name, item in bundled_document("library/promises").scope.items()
    if isinstance(item, Definition)
}


@lru_cache(maxsize=4096)
def formula(name: str, *arguments: float) -> float:
    """Decimals are taken as they are written."""
    exact = (num(Fraction(str(argument))) for argument in arguments)
    return float(bounds(value(DEFINITIONS[name].applied(*exact)))[1])
