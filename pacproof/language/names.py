"""One spelling for each name, so that ε and eps are the same variable."""

import unicodedata

from pacproof.logic.signature import FUNCTIONS

# The names of arithmetic cannot be declared. A declaration hides any other built-in name.
RESERVED = frozenset({"e", "pi", "oo", "sum", *FUNCTIONS})

_SPECIAL = {"ε": "eps", "λ": "lambda", "Λ": "Lambda", "∞": "oo", "′": "'", "’": "'", "ς": "sigma"}


def canonical(name: str) -> str:
    return str(name) if name.isascii() else "".join(map(_spell, unicodedata.normalize("NFKC", name)))


def _spell(letter: str) -> str:
    if letter in _SPECIAL:
        return _SPECIAL[letter]
    words = unicodedata.name(letter, "").split()
    if len(words) == 4 and words[0] == "GREEK":
        return words[3].capitalize() if words[1] == "CAPITAL" else words[3].lower()
    return letter


def misleading(name: str) -> str | None:
    """Why the text must not pass for a name, if it must not: xⁿ is not xn, and ½ is a number."""
    for letter in name if not name.isascii() else ():
        kind, spelled = unicodedata.decomposition(letter).partition(" ")[0], canonical(letter)
        if kind == "<super>":
            return f"write the power {letter} as ^{spelled}"
        if kind == "<fraction>":
            return f"write {letter} as {spelled.replace('⁄', '/')}"
    return None if canonical(name).rstrip("'").isidentifier() else f"{name} is not a name"
