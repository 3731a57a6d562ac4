"""The norm and the order of the space that a paper works in."""

from collections.abc import Sequence

from pacproof.papers.math.binders import head
from pacproof.papers.math.reading.notation import core, is_calligraphic, is_capital
from pacproof.papers.math.reading.uses import carriers
from pacproof.papers.math.syntax import Bracket, Expr, Relation, Sub, Sup, Symbol, rebuilt, walk

_OWN_ORDERS = {r"\le": r"\preceq", r"\ge": r"\succeq", "<": r"\prec", ">": r"\succ"}


def in_one_space(formulas: Sequence[Expr]) -> list[Expr]:
    r"""The subscript of `\|f\|_{\mathcal{H}}` only names a Hilbert space, if a step has no other."""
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


def in_order(formula: Expr, order: str) -> Expr:
    r"""Where a paper has its own `\le`, that is the one between capitals."""
    if not isinstance(formula, Relation) or not set(formula.signs) <= _OWN_ORDERS.keys():
        return rebuilt(formula, lambda part: in_order(part, order))
    names = [head(name) or "" for side in formula.sides for name in carriers(_without_power(side))]
    if not names or not all(map(is_capital, names)):
        return formula
    signs = (_OWN_ORDERS[sign] if order == "semidefinite" else r"\sqsubseteq" for sign in formula.signs)
    return Relation(formula.sides, tuple(signs))


def _without_power(node: Expr) -> Expr:
    return node.base if isinstance(node, Sup) else node
