"""Where a chain gives its slack away: every line's values, in floating point, where the givens hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pacproof.language.document import Statement, Step
from pacproof.logic.term import Sort, Term, var
from pacproof.logic.traversal import conjuncts, substitute, unfold, variables
from pacproof.prover.numeric.floats import Array, Float, Points, exactly
from pacproof.prover.numeric.sampling import can_evaluate

MAX_FRAMES = 36
_MOST_STOPS, _MOST_POINTS = 6, 28
_WINDOW = 80  # the allowed values nearest to 0 that a variable ranges over
_TWO_DIGITS = np.concatenate([np.arange(10, 100) * 10.0**power for power in range(9)])


def _by_size(positive: Array) -> Array:
    return np.concatenate([[0], np.column_stack([positive, -positive]).ravel()])


_WHOLE = _by_size(np.concatenate([np.arange(1, 10), _TWO_DIGITS]))
_REAL = _by_size(np.concatenate([np.arange(1, 50) / 50, np.arange(10, 100) / 10, _TWO_DIGITS]))
_GRIDS: dict[Sort, list[Array]] = {"int": [_WHOLE], "real": [_REAL, _REAL / 1e3, _REAL / 1e6]}


@dataclass(frozen=True)
class Frame:
    """One setting of the controls: their stops and values, and each line's values along the axis."""

    stops: tuple[int, ...]
    values: tuple[float, ...]
    axis: list[float]
    lines: list[list[float]]


@dataclass(frozen=True)
class Slack:
    """`lines` are numbered from 1 as in the chain; those about unknown functions are left out."""

    lines: list[tuple[int, Term]]
    length: int
    axis: Term
    controls: list[Term]
    frames: list[Frame]


def chains(statement: Statement) -> list[list[Step]]:
    """Its steps, with the links of each `calc` together and any other step alone."""
    groups: list[list[Step]] = []
    for step in statement.steps:
        last = groups[-1][-1] if groups else None
        if (
            last
            and last.kind == step.kind == "link"
            and last.scope == step.scope
            and last.formula.args[1] is step.formula.args[0]
        ):
            groups[-1].append(step)
        else:
            groups.append([step])
    return groups


def slack_plots(statement: Statement) -> list[Slack]:
    plots = (
        _slack(statement, chain)
        for chain in chains(statement)
        if chain[0].kind == "link" and not chain[0].scope
    )
    return [plot for plot in plots if plot]


def _slack(statement: Statement, chain: list[Step]) -> Slack | None:
    # `let d = vc(H)` makes d a parameter like any other.
    parameters = {
        unfold(let.body): var(let.name, let.body.sort) for let in statement.lets if let.body.op == "call"
    }
    written = [chain[0].formula.args[0], *(step.formula.args[1] for step in chain)]
    plain = {number: substitute(unfold(line), parameters) for number, line in enumerate(written, 1)}
    plain = {number: line for number, line in plain.items() if can_evaluate(line)}
    givens = [substitute(part, parameters) for g in statement.problem.givens for part in conjuncts(g)]
    givens = [given for given in givens if can_evaluate(given)]
    moving = variables(*plain.values())
    if len(plain) < 2 or not moving or any(x.sort not in _GRIDS for x in variables(*givens, *moving)):
        return None
    order = variables(*givens, *moving)
    axis = [x for x in order if x in moving][-1]
    controls = [x for x in order if x is not axis]
    frames = list(_Sweep(givens, list(plain.values()), controls, axis).frames({}, ()))
    lines = [(number, written[number - 1]) for number in plain]
    return _without_idle_controls(Slack(lines, len(written), axis, controls, frames)) if frames else None


def _without_idle_controls(slack: Slack) -> Slack:
    """A variable that only the givens mention may leave the picture as it is, wherever it is set."""
    for k in reversed(range(len(slack.controls))):
        by_others: dict[tuple[int, ...], list[Frame]] = {}
        for frame in slack.frames:
            by_others.setdefault(frame.stops[:k] + frame.stops[k + 1 :], []).append(frame)
        groups = by_others.values()
        is_fixed = all(len(group) == 1 for group in groups)
        if not is_fixed and all(len({repr((f.axis, f.lines)) for f in group}) == 1 for group in groups):
            frames = [
                replace(first, stops=stops, values=first.values[:k] + first.values[k + 1 :])
                for stops, (first, *_) in by_others.items()
            ]
            slack = replace(slack, controls=slack.controls[:k] + slack.controls[k + 1 :], frames=frames)
    return slack


class _Sweep:
    """Sets the controls one after another, each within what the earlier ones allow."""

    def __init__(self, givens: list[Term], lines: list[Term], controls: list[Term], axis: Term) -> None:
        self._givens, self._lines, self._controls, self._axis = givens, lines, controls, axis
        self._stops = max(n for n in range(1, _MOST_STOPS + 1) if n ** len(controls) <= MAX_FRAMES)

    def frames(self, fixed: dict[Term, float], stops: tuple[int, ...]) -> Iterator[Frame]:
        if len(stops) < len(self._controls):
            x = self._controls[len(stops)]
            for stop, value in enumerate(self._spread(self._allowed(x, fixed))):
                yield from self.frames({**fixed, x: value}, (*stops, stop))
            return
        along = np.sort(self._allowed(self._axis, fixed))
        along = along[:: len(along) // _MOST_POINTS + 1]
        points = _points(fixed, self._axis, along)
        with np.errstate(all="ignore"):
            lines = [_as_floats(points[line].value) for line in self._lines]
        if len(along) and np.isfinite(lines).any():
            yield Frame(stops, tuple(fixed.values()), along.tolist(), lines)

    def _allowed(self, x: Term, fixed: dict[Term, float]) -> Array:
        known = {(y.name, y.sort) for y in (*fixed, x)}
        givens = [given for given in self._givens if given.mentions(x) and given.free <= known]
        best: Array = np.array([])
        for grid in _GRIDS[x.sort]:
            points, allowed = _points(fixed, x, grid), np.ones(len(grid), bool)
            for given in givens:
                allowed &= points.truth(given).plausible
            best = max(best, grid[allowed][:_WINDOW], key=len)
            if len(best) >= _MOST_STOPS:
                break
        return best

    def _spread(self, allowed: Array) -> Sequence[float]:
        """A few of the values, closer together near 0. A control that cannot move takes a middling one."""
        if not len(allowed):
            return []
        shares = np.linspace(0, 1, self._stops) if self._stops > 1 else np.array([0.5])
        return sorted(set(allowed[np.rint(len(allowed) ** shares).astype(int) - 1].tolist()))


def _points(fixed: dict[Term, float], x: Term, values: Array) -> Points:
    columns = {y: exactly(np.full(len(values), value, Float)) for y, value in fixed.items()}
    return Points({**columns, x: exactly(values)}, len(values), sum_terms=_WINDOW + 1)


def _as_floats(values: Array) -> list[float]:
    """NaN where a double would overflow, or round to 0."""
    size = np.abs(values)
    floats: list[float] = (
        np.where((size == 0) | ((size > 1e-300) & (size < 1e300)), values, np.nan).astype(float).tolist()
    )
    return floats
