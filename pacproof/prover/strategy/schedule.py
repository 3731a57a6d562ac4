"""The order in which tactics are tried on a goal, and how effort is shared among them."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from pacproof.prover.analysis import one_variable, slopes
from pacproof.prover.arithmetic import (
    contraposition,
    elimination,
    integers,
    means,
    products,
    splitting,
    substitution,
    transforms,
)
from pacproof.prover.arithmetic.focusing import focused
from pacproof.prover.arithmetic.solving import by_evaluation, by_solver, by_termwise_signs, in_the_plane
from pacproof.prover.facts import Fact
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.positivity.tactics import by_certificates
from pacproof.prover.search.context import SIDE_EFFORT
from pacproof.prover.search.goals import Goal, Move, transcendental
from pacproof.prover.sums.merging import merge_sums

Tactic = Callable[[Goal], Iterable[Move]]

# In the usual order, each with the least effort at which it is worth looking for its moves.
# Moves that lose nothing, such as monotonicity, come before estimates, which may give away too much.
_TACTICS: dict[Tactic, int] = {
    transforms.raised_to_a_hypothesis: 1,
    products.through_a_product: 3,
    transforms.without_a_surd: 3,
    splitting.on_piecewise_atoms: 1,
    by_certificates: 3,
    substitution.by_scaling: 4,
    in_the_plane: 3,
    integers.by_rounding: 3,
    means.by_weighted_means: 3,
    transforms.logarithms: 1,
    elimination.by_hypotheses: 1,
    transforms.exponentials: 1,
    transforms.squares: 2,
    merge_sums: 3,
    elimination.by_bounds_on_sums: 3,
    elimination.by_logarithms_of_hypotheses: 3,
    splitting.by_coefficients: 3,
    one_variable.by_intervals: 3,
    slopes.by_monotonicity: 3,
    elimination.by_lemmas: 2,
    one_variable.by_pieces: 3,
    contraposition.by_contraposition: 3,
    substitution.by_residues: 3,
    integers.by_induction: 3,
    slopes.by_concavity: 4,
    elimination.by_half_a_hypothesis: 4,
    slopes.between_anchors: 4,
    substitution.changes_of_variable: 4,
    integers.by_small_cases: 4,
    splitting.on_signs: 4,
    elimination.by_finer_lemmas: 4,
}
_FIRST_WHEN_REORDERED = (integers.by_induction, substitution.changes_of_variable, elimination.by_lemmas)
# Limited automation keeps only the tactics that need no more effort than this.
_DEAREST = {"algebra": 0, "basic": 2, "full": 4}


def settle(goal: Goal, effort: int) -> Fact | None:
    context = goal.context
    if not goal.variables and (fact := by_evaluation(goal.formula)):
        return fact
    if fact := by_termwise_signs(goal) or by_solver(context, goal.formula, effort, everything=False):
        return fact
    if effort > 0 and (fact := by_solver(context, goal.formula, effort, everything=True)):
        return fact
    if goal.formula in context.refuted:
        return None
    if effort > SIDE_EFFORT and not context.attempt.reordered:
        goal = focused(goal)
    fact = _by_moves(goal, effort)
    if fact is None and effort > SIDE_EFFORT and transcendental(goal.poly):
        stuck = context.attempt.stuck
        if stuck is None or goal.term.size <= stuck.size:
            context.attempt.stuck = goal.formula
    return fact


def _by_moves(goal: Goal, effort: int) -> Fact | None:
    """Cheap moves first. Each failure makes the rest dearer, so that effort goes to the likeliest line."""
    attempt = goal.context.attempt
    tactics = [
        tactic for tactic, least in _TACTICS.items() if least <= min(effort, _DEAREST[attempt.automation])
    ]
    if attempt.reordered and effort > SIDE_EFFORT:
        tactics.sort(key=lambda tactic: tactic not in _FIRST_WHEN_REORDERED)
    elif any(atom.op in ("sum", "binom", "floor", "ceil") for atom in goal.poly.atoms):
        tactics.sort(key=lambda tactic: tactic is slopes.by_monotonicity)  # those atoms must go first
    elif any(atom.op == "factorial" and len(atom.free) > 1 for atom in goal.poly.atoms):
        tactics.sort(key=lambda tactic: tactic is not integers.by_induction)  # Stirling is too coarse there
    failures, postponed = 0, []
    for tactic in tactics:
        if tactic is elimination.by_finer_lemmas and failures + elimination.FINER_COST > effort:
            continue  # its moves are slow to find, and none could be tried
        for move in _moves(goal, tactic):
            if move.cost > 1:
                postponed.append(move)
            elif move.cost + failures <= effort:
                if fact := _run(move, effort - move.cost - failures):
                    return fact
                failures += tactic is not by_certificates  # it opens no subgoals
    for move in sorted(postponed, key=lambda move: move.cost):
        if move.cost + failures > effort:
            break
        if fact := _run(move, effort - move.cost - failures):
            return fact
        failures += 1
    return None


def _moves(goal: Goal, tactic: Tactic) -> list[Move]:
    def find() -> list[Move]:
        found: list[Move] = []
        with suppress(Stuck, TooLarge):
            found.extend(tactic(goal))
        return found

    return goal.context.remember((tactic, goal.formula), find)


def _run(move: Move, effort: int) -> Fact | None:
    try:
        return move.run(effort)
    except (Stuck, TooLarge):
        return None
