"""Terms as MathML, which needs no script and no network, and the blocks that notebooks show."""

from contextlib import suppress
from functools import lru_cache

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from pacproof.logic.latex import to_latex
from pacproof.logic.term import Term

_CONVERTER = LatexToMathML(fancy_error=False)
_LARGEST = 1500  # nodes in a typeset term
_COLOURS = {0: "#1a7f37", 1: "#cf222e", 3: "#9a6700"}
_BLOCK = Markup('<div style="margin: 0.4em 0">{}</div>')


@lru_cache(maxsize=4096)
def math(term: Term, large: bool = False) -> Markup:
    """What cannot be typeset is shown as escaped text."""
    if term.size <= _LARGEST:
        with suppress(LatexError):
            latex = r"\displaystyle " * large + to_latex(term)
            return Markup(_CONVERTER.convert_with_local_state(latex, displaystyle=False))
    return Markup("<code>{}</code>").format(str(term))


def verdict_line(status: int, label: str, title: str) -> Markup:
    return Markup('<strong style="color: {}">{}</strong> {}').format(_COLOURS[status], label, title)


def block(*lines: str) -> Markup:
    """Lines that are not Markup are escaped."""
    return _BLOCK.format(Markup().join(_BLOCK.format(line) for line in lines if line))
