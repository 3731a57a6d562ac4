"""The paper's two formulas, read from proofs/soloveichik.pac, and the range of their parameters."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from pacproof.language.document import Definition
from pacproof.language.library import bundled_document, find, rounded_up
from pacproof.logic.term import num
from pacproof.logic.values import bounds, value
from pacproof.runtime.errors import InputError

Number: TypeAlias = float | Fraction | str

_TOO_FINE = re.compile(r".{101}|[eE][-+]?[\d_]{4}")


def accuracy(eps: Number, delta: Number) -> tuple[Fraction, Fraction]:
    """eps and delta as the rationals that they are written as, within Definition 1's range."""
    return _below("eps", eps, Fraction(1, 2)), _below("delta", delta, Fraction(1))


def _below(name: str, number: Number, limit: Fraction) -> Fraction:
    if _TOO_FINE.search(str(number)):
        raise InputError(f"{name} is past the limit of 100 characters and an exponent of 3 digits")
    with suppress(ValueError, ZeroDivisionError):
        if 0 < (exact := Fraction(str(number))) < limit:
            return exact
    raise InputError(f"Definition 1 needs 0 < {name} < {limit}, but {name} is {number}")


@lru_cache(maxsize=4096)
def sample_size(index: int, eps: Fraction, delta: Fraction) -> int:
    """Lemma 3's m(i)."""
    return rounded_up(_definition("m"), index, eps, delta)


def overrun_bound(points: int, budget: int, eps: Fraction, delta: Fraction) -> Fraction:
    """Lemma 6's bound on the probability that a learner draws more than `budget` samples."""
    formula = _definition("overrun").applied(num(points), num(budget), num(eps), num(delta))
    return bounds(value(formula))[0]


def _definition(name: str) -> Definition:
    definition = find(name, bundled_document("soloveichik"))
    assert isinstance(definition, Definition)
    return definition
