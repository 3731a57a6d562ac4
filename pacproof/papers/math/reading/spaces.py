r"""The subscript of `\|f\|_{\mathcal{H}}` only names the space, if a step has no other."""

from collections.abc import Sequence

from pacproof.papers.math.reading.notation import core, is_calligraphic
from pacproof.papers.math.syntax import Bracket, Expr, Sub, Symbol, rebuilt, walk


def in_one_space(formulas: Sequence[Expr]) -> list[Expr]:
    """Without that subscript. An inner product or the letter H shows that the space is a Hilbert space."""
    nodes = list(walk(*formulas))
    marked = [node for node in nodes if isinstance(node, Sub) and _is_metric(node.base)]
    if len({node.index for node in marked}) != 1 or len(marked) < sum(map(_is_metric, nodes)):
        return list(formulas)
    space = marked[0].index
    if not (isinstance(space, Symbol) and is_calligraphic(space.name)):
        return list(formulas)
    has_product = any(isinstance(node.base, Bracket) and node.base.opener == r"\langle" for node in marked)
    is_supremum = any(isinstance(node, Symbol) and core(node.name) == "P" for node in walk(*marked))

    def plain(node: Expr) -> Expr:
        return rebuilt(node.base if node in marked and isinstance(node, Sub) else node, plain)

    is_hilbert = has_product or (core(space.name) == "H" and not is_supremum)
    return [plain(formula) if is_hilbert else formula for formula in formulas]


def _is_metric(node: Expr) -> bool:
    return isinstance(node, Bracket) and node.opener in (r"\|", r"\langle")
