"""Whether a superscript is a power, an index or a transpose."""

from pacproof.papers.math.binders import head, is_name
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.choices import Ambiguity, Chooser
from pacproof.papers.math.reading.notation import (
    Notation,
    Use,
    core,
    is_bold,
    is_calligraphic,
    is_capital,
)
from pacproof.papers.math.reading.uses import (
    carriers,
    is_complement,
    is_index,
)
from pacproof.papers.math.syntax import (
    Bracket,
    Expr,
    Listing,
    Number,
    Operation,
    Sub,
    Sup,
    Symbol,
    operands,
    span_of,
    unbracketed,
    unsigned,
    walk,
)
from pacproof.papers.math.vocabulary import EVENT_LETTERS

_NUMERIC = ("|", r"\|", r"\lfloor", r"\lceil", r"\langle")
_OF_MAPS = (r"\circ", r"\otimes")
_STOPPING_TIMES = (r"\tau", r"\sigma")
CONSTANT_BASES = (Symbol("e"), Symbol(r"\mathrm{e}"))


def is_transposed(uses: Notation, base: Expr, is_followed: bool) -> bool:
    """T is also the usual horizon."""
    found = [head(name) or "" for name in carriers(base)]
    if any(isinstance(unsigned(term), Number) for term in operands(unbracketed(base), "+")):
        return False
    if any(uses[name] & Use.UPPER_INDEX for name in found) or base in CONSTANT_BASES:
        return False
    if any(uses[name] & (Use.VECTOR | Use.MATRIX) or is_bold(name) for name in found):
        return is_followed or not uses["T"] & Use.NUMBER
    if uses["T"] & (Use.NUMBER | Use.ALONE | Use.COMPARED):
        return False
    is_greek = all(name.startswith("\\") and not is_capital(name) for name in found)
    return not (is_greek and any(uses[name] & Use.NUMBER for name in found)) and bool(found or is_followed)


def _is_stopping_time(node: Expr) -> bool:
    r"""`X^\tau` is the process X, stopped."""
    return all(core(head(part) or "").rstrip("_") in _STOPPING_TIMES for part in operands(node, r"\wedge"))


def is_stopped_again(node: Sup) -> bool:
    inner = (part for part in walk(node.base) if isinstance(part, Sup) and is_capital(head(part.base) or ""))
    return _is_stopping_time(node.exponent) and any(_is_stopping_time(part.exponent) for part in inner)


def is_upper_index(uses: Notation, chooser: Chooser, is_paper: bool, node: Sup) -> bool:
    name, exponent = head(node.base) or "", node.exponent
    use, bare = uses[name], unbracketed(exponent)
    if node.base in CONSTANT_BASES or name.startswith(r"\mathbb"):
        return False
    if isinstance(exponent, Listing) or (isinstance(bare, Bracket) and bare.opener not in _NUMERIC):
        return True
    if is_complement(exponent) and core(name) in EVENT_LETTERS | {"G"} and not use & Use.UPPER_INDEX:
        return False
    if isinstance(bare, Operation) and bare.sign in _OF_MAPS and len(bare.operands) > 1:
        return True
    if is_calligraphic(name) and isinstance(bare, Sub) and is_capital(head(bare) or ""):
        return True
    if is_name(exponent) and core(head(exponent) or "") == r"\pi":  # a policy
        return is_paper
    if is_capital(name) and _is_stopping_time(bare):
        return is_paper
    is_ranked = bare is not exponent
    if is_ranked and (is_name(bare) or isinstance(bare, Number) or use & (Use.UPPER_INDEX | Use.RANKED)):
        return True
    is_vector = (bool(use & Use.VECTOR) or is_bold(name)) and not is_capital(name) and not use & Use.NUMBER
    if not (is_paper or is_ranked or is_vector):
        return False
    if isinstance(exponent, Number):
        return exponent.text in "01" and not use & Use.DECLARED_NUMBER
    if not is_index(bare) or not (
        use & Use.UPPER_INDEX or is_vector or not any(isinstance(p, Sub) for p in walk(bare))
    ):
        return False
    if (
        is_vector
        or is_calligraphic(name)
        or (use & Use.UPPER_INDEX and not (use & Use.PLAIN and use & Use.DECLARED_NUMBER))
        or (use & Use.UPPER_INDEX and use & Use.RANDOM and name.endswith("_"))
    ):
        return True
    subject, options = f"the superscript of {latex(node)}", ("an index", "a power")
    ambiguity = Ambiguity(subject, options, "write (x)^n for a power", span_of(node))
    is_member = name.endswith("_") and is_capital(name) and not use & Use.MATRIX
    return (is_ranked or is_member or not use & Use.PLAIN) and chooser.is_general(ambiguity)
