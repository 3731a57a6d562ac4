"""How a paper uses its letters. This informs types and readings, and assumes nothing about values."""

import re
from collections.abc import Iterable, Mapping
from enum import IntFlag, auto
from functools import lru_cache


class Use(IntFlag):
    APPLIED = auto()  # to arguments that cannot be a factor
    UNARY = auto()  # it may be applied to one argument
    ALONE = auto()  # an operand, with no arguments
    COMPARED = auto()  # a whole side of a comparison
    NUMBER = auto()
    VECTOR = auto()
    MATRIX = auto()
    SET = auto()
    MEASURE = auto()  # applied to an event
    RANDOM = auto()
    FIXED = auto()  # outside every expectation, in a formula that has one
    PLAIN = auto()  # with no letter as its superscript
    UPPER_INDEX = auto()  # with a superscript that cannot be a power
    RANKED = auto()  # with an index in brackets, as in x^{(t)}, so that a bare superscript may be a power
    TRANSPOSE = auto()  # a primed letter that is the transpose of the plain one, as in x'Ax
    INTRODUCED = auto()  # declared or defined
    DECLARED_NUMBER = auto()
    FREE = auto()  # a family that occurs where its bare letter is not bound
    BOTH_SHAPES = auto()
    VARIABLE = auto()  # e or pi, used as no constant would be
    MAP = auto()  # a capital that is declared a function, and so is applied in Tv
    VALUED = auto()  # equal to a number, such as a probability, or said to be a mean or the like
    DUAL = auto()  # of the norm itself: it has a dual or a definition, so it need not be Euclidean


NONE = Use(0)
FUNCTION_LETTERS = frozenset([*"fghFG", r"\phi", r"\psi", r"\ell", r"\sigma"])
NORM = r"\|"
# An inner scope that says anything of one of these groups hides what the outer one says of it.
_GROUPS = (
    Use.APPLIED | Use.UNARY | Use.ALONE | Use.MEASURE,
    Use.NUMBER | Use.DECLARED_NUMBER | Use.VECTOR | Use.MATRIX | Use.SET | Use.MAP,
    Use.RANDOM | Use.FIXED,
)


class Notation:
    """The uses of each name. Names are as `letters` gives them."""

    def __init__(self, uses: Mapping[str, Use] | None = None) -> None:
        self._uses = dict(uses or {})

    def __getitem__(self, name: str | None) -> Use:
        return self._uses.get(name or "", NONE)

    def __or__(self, other: "Notation") -> "Notation":
        return Notation(self._uses | {name: use | self[name] for name, use in other._uses.items()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Notation) and self._uses == other._uses

    def __hash__(self) -> int:
        return hash(frozenset(self._uses.items()))

    def __repr__(self) -> str:
        return f"Notation({sorted((name, int(use)) for name, use in self._uses.items())})"

    def over(self, outer: "Notation") -> "Notation":
        merged = dict(outer._uses)
        for name, use in self._uses.items():
            hidden = sum(group for group in _GROUPS if use & group)
            merged[name] = use | Use(outer[name] & ~hidden)
        return Notation(merged)

    def within(self, scope: "Notation") -> "Notation":
        """The uses of a few formulas, with all that their scope adds but for a type that they contradict."""
        merged = dict(scope._uses)
        for name, use in self._uses.items():
            hidden = _GROUPS[1] if use & (_GROUPS[1] ^ Use.NUMBER) else NONE
            hidden |= Use.ALONE if use & Use.UNARY else NONE
            merged[name] = use | Use(scope[name] & ~hidden)
        return Notation(merged)

    def for_claim(self, own: "Notation") -> "Notation":
        """A letter that the claim itself has as a plain number is no function there."""
        plain = [name for name, use in own._uses.items() if use & (Use.ALONE | Use.APPLIED) == Use.ALONE]
        return Notation(self._uses | {name: self[name] & ~Use.UNARY for name in plain})

    def only(self, names: Iterable[str]) -> "Notation":
        """A letter's family stays with it, and so does what is known of norms."""
        stems = {name.removesuffix("_") for name in names}
        kept = {NORM, *stems, *(stem + "_" for stem in stems)}
        return Notation({name: self._uses[name] for name in kept if name in self._uses})


@lru_cache(maxsize=2**12)
def core(name: str) -> str:
    """The letter without its fonts, accents, labels and primes."""
    match = re.match(r"(?:\\[A-Za-z]+\{)*(\\?[A-Za-z]+|.)", name)
    return match[1] if match else name


def is_capital(name: str) -> bool:
    letter = core(name)
    return letter.lstrip("\\")[:1].isupper() and (len(letter) == 1 or letter.startswith("\\"))


def is_bold(name: str) -> bool:
    return r"\mathbf{" in name.split("_")[0] or name.startswith(r"\vec{")


def is_calligraphic(name: str) -> bool:
    return bool(re.match(r"(\\[a-z]+\{)*\\math(cal|scr|bb)\{", name))


def is_word(name: str) -> bool:
    return len(core(name)) > 1 and not core(name).startswith("\\")


def is_measure_name(name: str) -> bool:
    return core(name).lstrip("\\") in ("mu", "nu", "xi", "pi", "rho", "lambda", "zeta", "P", "Q", "D")


def looks_like_matrix(name: str) -> bool:
    return core(name) in (*"ABCHMPQUVW", r"\Sigma", r"\Lambda") and not is_calligraphic(name)


def looks_random(name: str) -> bool:
    """By custom: capitals late in the alphabet, estimates with a hat or a bar, and the usual noises."""
    is_estimate = name.startswith((r"\hat", r"\bar", r"\tilde"))
    return is_estimate or core(name) in (*"SUVWXYZ", r"\xi", r"\zeta")
