"""Long formulas in pieces that can wrap, since browsers do not break MathML across lines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5
from xml.etree.ElementTree import Element, fromstring, tostring

from markupsafe import Markup

from pacproof.logic.term import Term
from pacproof.typeset import math

# Widths are estimates, in em. A phone has room for about 19.
_PIECE = 13.0
_RELATIONS, _SUMMING = set("<≤>≥=≠⊆⟹⇒⟺⇔∧∨"), set("+−∪∩∖:∣")
_FENCES = set("()[]{}|‖⌈⌉⌊⌋")


@lru_cache(maxsize=4096)
def wrapping(term: Term, large: bool = False) -> Markup:
    """It breaks before a relation if that is enough, and otherwise between terms and factors."""
    whole = math(term, large)
    if not whole.startswith("<math"):
        return whole
    root = fromstring(re.sub(r"&(?!lt|gt|amp|quot|apos)(\w+;)", lambda name: html5[name[1]], str(whole)))
    if _width(root) <= _PIECE:
        return whole
    sides: list[list[list[Element]]] = [[[]]]
    for part in _opened(root):
        piece, sign = sides[-1][-1], part.text if part.tag == "mo" else ""
        if (sign in _RELATIONS or part.tag == "mtext") and piece:
            sides.append([[]])
        elif piece and _may_break(piece, part):
            sides[-1].append([])
        if sign in _RELATIONS | _SUMMING:
            part.attrib.setdefault("form", "infix")  # at the start of a piece it would count as a prefix
        sides[-1][-1].append(part)
    written = (Markup("<wbr>").join(_piece(parts, large) for parts in side) for side in sides)
    return Markup("<wbr>").join(Markup('<span class="side">{}</span>').format(side) for side in written)


def _may_break(piece: list[Element], part: Element) -> bool:
    last = piece[-1]
    if part.tag == "mo":
        return part.text in _SUMMING and last.tag != "mo"
    is_bound = last.tag == "mo" and last.text not in (",", "⋅", "·", "×")
    return not is_bound and sum(map(_width, piece)) + _width(part) > _PIECE - 4


def _opened(row: Element) -> Iterator[Element]:
    """The row's parts, with those that are too wide for a line opened in their turn."""
    is_tall = any(part.tag in ("mfrac", "munderover", "mtable") for part in row.iter())
    for part in row:
        if part.tag in ("mrow", "mpadded") and (len(row) == 1 or _width(part) > _PIECE + 2):
            yield from _opened(part)
            continue
        if part.tag == "mo" and part.text in _FENCES and not part.attrib.keys() & {"stretchy", "minsize"}:
            # Apart from what it encloses, a bracket no longer knows how far to stretch.
            size = {"minsize": "2.2em", "maxsize": "2.2em", "stretchy": "true", "symmetric": "true"}
            part.attrib |= size if is_tall else {"stretchy": "false"}
        yield part


def _width(part: Element) -> float:
    inside = [_width(child) for child in part]
    if part.tag in ("mfrac", "munder", "mover", "munderover"):
        return max(inside) * (1 if part.tag == "mfrac" else 0.8) + 0.3
    if part.tag == "mtable":
        return max(inside, default=0)
    if part.tag in ("msub", "msup", "msubsup"):
        return inside[0] + 0.65 * max(inside[1:])
    return sum(inside) + 0.55 * len(part.text or "") + 0.7 * (part.text in _RELATIONS | _SUMMING)


def _piece(parts: list[Element], large: bool) -> Markup:
    row = Element("mrow", {"displaystyle": "true", "scriptlevel": "0"} if large else {})
    row.extend(parts)
    return Markup(f"<math>{tostring(row, encoding='unicode', short_empty_elements=False)}</math>")
