"""Clearing roots and denominators that hold a sum or an expectation, so that the goal is a polynomial."""

from pacproof.logic.relations import ascending
from pacproof.logic.term import ZERO, Term, all_of, apply, eq, ne
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.rewrite.atoms import outside_binders
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.scalars import Algebra
from pacproof.prover.rewrite.scope import FULL, Scope


def _has_a_root(side: Term) -> bool:
    """Whether it is a product in which a root holds a binder."""
    if side.op in ("mul", "div"):
        return any(map(_has_a_root, side.args))
    return side.op == "sqrt" and side.nesting > 0


def _squared(side: Term) -> Term:
    if side.op in ("mul", "div") and _has_a_root(side):
        return side.with_args(tuple(map(_squared, side.args)))
    return side.args[0] if side.op == "sqrt" else side**2


def by_squaring(scope: Scope, goal: Term, effort: int) -> Fact | None:
    if not is_comparison(goal) or goal.op == "==":
        return None
    (small, large), relation = facts.sides(goal), ascending(goal.op)
    if not _has_a_root(small) and not _has_a_root(large):
        return None
    signed = scope.prove(large >= 0, FULL)
    squares = signed and scope.prove(apply(relation, _squared(small), _squared(large)), effort + 1)
    same = squares and scope.prove(all_of(eq(small**2, _squared(small)), eq(large**2, _squared(large))), FULL)
    if signed is None or squares is None or same is None:
        return None
    hidden = [side for side in (small, large, *squares.formula.args) if side.args and side.op != "pow"]
    return hence(goal, signed, squares, same, theory="real", opaque=hidden)


def by_multiplying_out(scope: Scope, goal: Term, effort: int) -> Fact | None:
    sides = goal.args if is_comparison(goal) else ()
    if not any(part.op == "div" and part.args[1].nesting for part in outside_binders(*sides)):
        return None
    gap = goal.args[0] - goal.args[1] if goal.op == "==" else facts.gap(goal)
    ratio = Algebra(scope, gap).ratio(gap)
    top, bottom = ratio.top.term, ratio.bottom.term
    if not bottom.nesting or ("cleared", top) in scope.spent:
        return None
    signed = scope.prove(ne(bottom, 0) if goal.op == "==" else bottom > 0, FULL + 2)
    same = signed and scope.prove(eq(gap * bottom, top))
    wanted = apply(ascending(goal.op), ZERO, top)
    shown = same and scope.knowing(spent=[("cleared", top)]).prove(wanted, effort + 1)
    if signed is None or same is None or shown is None:
        return None
    signed_gap = hence(
        apply(wanted.op, ZERO, gap), signed, same, shown, theory="real", opaque=[gap, top, bottom]
    )
    return hence(goal, signed_gap)
