"""Unknown values as variables, which the search can sample and differentiate by."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from pacproof.logic.relations import ORDERS
from pacproof.logic.term import ZERO, Term, all_of, any_of, eq, implies, negation, pattern_var
from pacproof.logic.traversal import substitute, variables
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.atoms import is_unknown, leaves
from pacproof.prover.normal.families import unifying_step
from pacproof.prover.normal.forms import Stuck
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.numeric.fitting import stacked
from pacproof.prover.numeric.floats import Approx, Array, Points
from pacproof.prover.numeric.sampling import NARROW, Sampler, can_evaluate
from pacproof.prover.search.combining import opposite
from pacproof.prover.search.context import ROWS, SIDE_EFFORT, Context
from pacproof.prover.sums.comparing import sum_sign
from pacproof.prover.unknowns.instances import family, instances

_MOST_LEAVES = 40
_FOR_UNROLLING = 0.25
# A hypothesis may bound each term of a sum by another sum, without end.
_DEEPEST = 2


class Abstraction:
    """The hypotheses that bear on some terms, with a variable for each unknown value, or with `names`."""

    def __init__(
        self,
        context: Context,
        terms: Sequence[Term],
        known: Sequence[Fact],
        names: dict[Term, Term] | None = None,
    ) -> None:
        found = leaves(*(fact.formula for fact in known), *terms)
        # Numbered names let the same hypotheses, met again at another index, share all that was worked out.
        self.names = names or {
            u: pattern_var(str(k), u.sort) for k, u in enumerate(filter(is_unknown, found))
        }
        self._given = {self.forward(fact.formula): fact for fact in known}
        shared, key = context.attempt.plain_contexts, tuple(self._given)
        if key not in shared:
            shared[key] = Context(context.attempt, map(facts.assume, key))
            shared[key].is_moderate = len(self.names) > 3
        self.plain = shared[key]
        self.is_unrolled = False  # whether it follows a recurrence beyond the values at hand
        stated = leaves(*terms, *(fact.formula for fact in known if fact.formula in context.facts))
        sums = [u for u in stated if u.op == "sum"]
        inner = [u for s in sums for u in leaves(s.args[0]) if u.op == "sum" and not u.mentions(s.args[1])]
        self.written_sums = list(dict.fromkeys(sums + inner))
        rewritten = [fact.formula.args[0] for fact in known if fact.rule == "algebra"]
        self.normal_sums = [u for u in self.names if u.op == "sum" and u not in rewritten]

    @property
    def known(self) -> list[Fact]:
        return list(self._given.values())

    def forward(self, term: Term) -> Term:
        return substitute(term, self.names)

    def back(self, term: Term) -> Term:
        return substitute(term, {x: u for u, x in self.names.items()})

    def points_for(self, *terms: Term) -> Points:
        return self.plain.points_for(*map(self.forward, terms))

    def table(self, terms: Sequence[Term]) -> Approx:
        """The terms' values, with a row for each point."""
        points = self.points_for(*terms)
        return stacked([points[self.forward(term)] for term in terms])

    def has_values(self, terms: Sequence[Term]) -> Array:
        """For each term, whether it has a value at nearly every point."""
        return np.asarray(20 * (~np.isfinite(self.table(terms).value)).sum(axis=0) < self.points_for().rows)

    def allows(self, formula: Term) -> bool:
        return self.plain.allows(self.forward(formula))

    def bears_out(self, formula: Term) -> bool:
        """As `allows`, but the formula must also have a value at most points."""
        points = self.points_for(formula)
        return (
            self.allows(formula)
            and 2 * int(points.truth(self.forward(formula)).plausible.sum()) >= points.rows
        )

    def follows(self, formula: Term) -> bool:
        """As `allows`, after a search for a point against it. Among many linked values those are rare."""
        plain, goal = self.plain, self.forward(formula)
        if plain.allows(goal) and plain.is_moderate and goal.op in ORDERS and can_evaluate(goal):
            plain.remember(("against", goal), partial(_add_points_against, plain, goal))
        return plain.allows(goal)

    def prove(self, formula: Term, effort: int) -> Fact | None:
        goal = self.forward(formula)
        if effort > SIDE_EFFORT and not self.follows(formula):
            return None
        if self.is_unrolled and effort > SIDE_EFFORT:
            shown = self.plain.remember(("briefly", goal), partial(_briefly, self.plain, goal))
        else:
            shown = self.plain.prove(goal, effort)
        if shown is None:
            return None
        used = [given for given in self._given if given in shown.sequent.assumptions]
        general = facts.discharge(shown, all_of(*used))
        instance = facts.instance(
            general, {x: u for u, x in self.names.items() if general.formula.mentions(x)}
        )
        return hence(formula, instance, *(self._given[given] for given in used))


def _briefly(plain: Context, goal: Term) -> Fact | None:
    """Points seldom tell against a goal among so many values, so most that seem to follow do not."""
    with plain.attempt.budget.at_most(_FOR_UNROLLING):
        return plain.prove(goal, SIDE_EFFORT + 2)
    return None


def _add_points_against(plain: Context, goal: Term) -> None:
    formulas, order = [*filter(can_evaluate, plain.facts), opposite(goal)], list(plain.points.columns)
    for sorts in (True, False):
        found = Sampler(formulas, order, spreads=NARROW, sorts=sorts).draw(ROWS, plain.attempt.rng)
        if len(rows := np.flatnonzero(found.truth(goal).false & found.within(1e4))) > 1:
            plain.points = plain.points.joined(found.select(rows[:40]))
            return


def abstraction(context: Context, *terms: Term, more: Sequence[Fact] = (), reach: int = 0) -> Abstraction:
    """`more` is known besides. A recurrence is followed `reach` steps beyond the values at hand."""
    wanted = leaves(*terms)

    def build() -> Abstraction:
        context.abstractions_open += 1
        try:
            view = Abstraction(context, wanted, _Relevance(context, wanted, more).gather(reach))
            view.is_unrolled = reach > 0
            return view
        finally:
            context.abstractions_open -= 1

    return context.remember(("abstraction", wanted, reach, *(fact.formula for fact in more)), build)


class _Relevance:
    """Follows hypotheses, instances and normal forms from some leaves to all that they are tied to."""

    def __init__(self, context: Context, wanted: Sequence[Term], more: Sequence[Fact]) -> None:
        self._context = context
        self._pool = [fact for fact in context.stated() if leaves(fact.formula)]
        self._seen: dict[Term, None] = {}
        self._values: list[Term] = []  # the unknown leaves that are in normal form
        self._pending = list(wanted) or list(leaves(*(fact.formula for fact in self._pool)))
        if not any(map(is_unknown, wanted)):
            self._pending += indexed_by(context, *wanted)
        self._known: dict[Term, Fact] = {}
        self._add(more)

    def gather(self, reach: int) -> list[Fact]:
        self._close()
        for _ in range(reach):
            present = {family(u) for u in self._values}
            self._add([f for f in self._pool if any(family(u) in present for u in _unknowns(f))])
            self._close()
            self._add(list(instances(self._context, self._values, outwards=True)))
            self._close()
        # In the order of the givens, so that other questions about the same leaves meet the same context.
        stated = [fact for fact in self._pool if fact.formula in self._known]
        return list({fact.formula: fact for fact in (*stated, *self._known.values())}.values())

    def _add(self, found: Sequence[Fact]) -> None:
        for fact in found:
            if fact.formula not in self._known and (own := leaves(fact.formula)):
                self._known[fact.formula] = fact
                self._pending += own

    def _close(self) -> None:
        context = self._context
        while self._pending and len(self._seen) < _MOST_LEAVES:
            while self._pending:
                if (leaf := self._pending.pop(0)) not in self._seen:
                    self._seen[leaf] = None
                    self._meet(leaf)
            self._add(
                [fact for fact in self._pool if fact.formula not in self._known and self._is_tied(fact)]
            )
            if not self._pending:
                self._add(list(instances(context, self._values, outwards=False)))
            if not self._pending:
                self._unify()

    def _meet(self, leaf: Term) -> None:
        if is_unknown(leaf):
            described = _described(self._context, leaf)
            self._add(described)
            if not any(fact.formula.op == "==" and fact.formula.args[0] is leaf for fact in described):
                self._values.append(leaf)

    def _unify(self) -> None:
        """Sums over nearly the same range, from different formulas, are written in terms of one another."""
        with suppress(Stuck, TooLarge):
            while step := unifying_step(self._context, [u for u in self._values if u.op == "sum"]):
                self._values.remove(step.formula.args[0])
                self._add([step])

    def _is_tied(self, fact: Fact) -> bool:
        if any(leaf in self._seen for leaf in leaves(fact.formula)):
            return True
        for u in _unknowns(fact):
            if u.op == "sum" and (u.args[2].free or u.args[3].free):
                if any(value.op == "sum" for value in self._values):
                    return True
                if {family(v) for v in leaves(u.args[0])}.isdisjoint(map(family, self._values)):
                    continue
            if any(leaf in self._seen for leaf in leaves(_normal(self._context, u))):
                return True
        return False


def indexed_by(context: Context, *terms: Term) -> list[Term]:
    """The values in the hypotheses whose place depends on a variable of the terms."""
    own = variables(*terms) if not (context.is_summand or context.is_inductive) else []
    return [u for u in leaves(*context.facts) if u.op == "app" and any(map(u.args[-1].mentions, own))]


def _unknowns(fact: Fact) -> list[Term]:
    return list(filter(is_unknown, leaves(fact.formula)))


def _normal(context: Context, value: Term) -> Term:
    try:
        return context.normal(value).term
    except (Stuck, TooLarge):
        return value


def _described(context: Context, value: Term) -> list[Fact]:
    """The value's normal form, and what is plainly true of it."""
    # A sum is studied inside itself, where a hypothesis about it would start the question again.
    home = context.origin(value) if value.op == "sum" else context

    def find() -> Iterator[Fact | None]:
        if (normal := _normal(home, value)) is not value:
            with suppress(Stuck, TooLarge):
                yield home.normal.equal(value, normal)
        if value.op == "sum" and (normal is value or normal.op == "add"):
            yield sum_sign(home, value) if home.sums_around < _DEEPEST else None
        elif value.op in ("if", "indicator") and normal is value:
            test, (yes, no) = value.args[0], value.args[1:] or (1, ZERO)
            yield hence(implies(test, eq(value, yes)))
            yield hence(implies(negation(test), eq(value, no)))
            if value.op == "indicator":
                yield from map(hence, (value >= 0, value <= 1, any_of(eq(value, 0), eq(value, 1))))

    return home.collect(("described", value), lambda: filter(None, find()))
