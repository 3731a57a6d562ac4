"""A function is positive on a box: ball arithmetic, with bisection."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

from flint import ctx

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.derivatives import derivative, smooth
from pacproof.logic.term import Term, all_of
from pacproof.logic.values import Evaluation, ball

Box: TypeAlias = Mapping[Term, tuple[Fraction, Fraction]]
MAX_PIECES = 4000
MAX_HALVINGS = 250


def is_positive(f: Term, box: Box) -> bool:
    """True only if f > 0 on the whole box. False means that MAX_PIECES pieces did not show it."""
    try:
        slopes = {x: derivative(f, x) for x in box}
    except Rejected:
        slopes = {}
    differentiable = all_of(*(condition for x in slopes for condition in smooth(f, x)))
    pending = [box]
    with ctx.workprec(96):
        for _ in range(MAX_PIECES):
            piece = pending.pop()
            if not _encloses_above_zero(f, piece, slopes, differentiable):
                x = max(piece, key=lambda x: (piece[x][1] - piece[x][0]) / (box[x][1] - box[x][0]))
                lo, hi = piece[x]
                pending += [{**piece, x: (lo, (lo + hi) / 2)}, {**piece, x: ((lo + hi) / 2, hi)}]
            if not 0 < len(pending) <= MAX_HALVINGS:
                return not pending
    return False


def _encloses_above_zero(f: Term, piece: Box, slopes: Mapping[Term, Term], differentiable: Term) -> bool:
    balls = {x: ball(lo).union(ball(hi)) for x, (lo, hi) in piece.items()}
    everywhere = Evaluation(balls)
    try:
        if everywhere.value(f) > 0:
            return True
        if not slopes or not everywhere.holds(differentiable):
            return False
        # The mean value theorem, about the centre, gives a tighter enclosure on a small piece.
        centre = {x: ball((lo + hi) / 2) for x, (lo, hi) in piece.items()}
        change = sum(ball(everywhere.value(slopes[x])) * (balls[x] - centre[x]) for x in piece)
        return bool(ball(Evaluation(centre).value(f)) + change > 0)
    except ArithmeticError:
        return False
