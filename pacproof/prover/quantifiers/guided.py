"""Proving one step with the results that its author names.

A named result is applied where it fits. Where both sides have the same shape, the search goes inside them and
looks there. What is left goes to the rewriter, or to the search for witnesses and instances.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce

from pacproof.kernel.certificate import Rejected
from pacproof.logic.build import lam
from pacproof.logic.relations import ORDERS, REFLEXIVE, RELATIONS, WEAK
from pacproof.logic.term import BINDERS, ONE, TRUE, Term, eq
from pacproof.logic.traversal import at, conjuncts, opened, subterms
from pacproof.logic.types import IllTyped, is_subtype
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.quantifiers import monotone
from pacproof.prover.quantifiers.alike import bridges
from pacproof.prover.quantifiers.at_hand import by_arithmetic, surely
from pacproof.prover.quantifiers.ground import is_interpreted
from pacproof.prover.quantifiers.instances import General, from_fact, instances, opened_everywhere
from pacproof.prover.quantifiers.search import Search
from pacproof.prover.rewrite.atoms import outside_binders
from pacproof.prover.rewrite.equations import backwards, chain, follows, inside, result, rewritten, turned
from pacproof.prover.rewrite.normalising.normal import enter, same_values
from pacproof.prover.rewrite.scalars import by_solver
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope
from pacproof.prover.rewrite.tactics.logic import introduce

WORK_AN_EFFORT = 0.1  # for each of the two provers, on one goal
_MOST_MOVES = 2
_DEEPEST_CONDITION = 2
_HAS_A_VALUE = ("integrable", "summable", "bounded", "attains", "finite", "nonempty")
_ANALYTIC = {"E", "Pr", "Var", "integrable", "sum", "sum_over", "prod_over", "summable", "exp", "ln", "pow"}
_ANALYTIC |= {"sqrt", "log2", "inner", "norm", "derivative", "integral"}


@dataclass(frozen=True)
class Guided:
    """Unless it is `thorough`, only what follows from the hints by linear arithmetic is accepted."""

    hints: tuple[General, ...]
    effort: int
    thorough: bool = False
    moves: int = 0  # how often a side has been replaced on the way here
    depth: int = 0  # how many results this is a condition of
    seen: frozenset[Term] = frozenset()

    def prove(self, scope: Scope, goal: Term) -> Fact | None:
        plain = replace(self, thorough=False)
        return plain.within(scope, goal) or replace(self, thorough=True).within(scope, goal)

    def within(self, scope: Scope, goal: Term) -> Fact | None:
        if known := scope.recall(goal):
            return known
        if goal.op in REFLEXIVE and goal.args[0] is goal.args[1]:
            return follows(goal, hiding=goal.args)
        key = "guided", goal, self.hints
        if found := scope.memory.get(key):
            return found  # type: ignore[no-any-return]
        if scope.memory.get((*key, self.thorough, self.moves, self.depth), 0) >= self.effort:
            return None
        scope.search.attempt.tick(100)
        fact = scope.memory[key] = self._by_shape(scope, goal)
        scope.memory[*key, self.thorough, self.moves, self.depth] = self.effort
        return fact

    def _by_shape(self, scope: Scope, goal: Term) -> Fact | None:
        if goal.op == "and":
            shown: list[Fact] = []
            for part in conjuncts(goal):
                if (fact := self.within(scope, part) or self._after(scope, shown, part)) is None:
                    return None
                shown.append(fact)
            return hence(goal, *shown)
        if goal.op == "implies":
            fact = self.within(scope.assuming(goal.args[0]), goal.args[1])
            return fact and facts.discharge(fact, goal.args[0])
        if goal.op == "forall":
            x, _, body = scope.opened(goal)
            fact = self.within(scope.assuming(TRUE, x), body)
            return fact and facts.generalize(fact, x)
        if goal.op == "exists" and (fact := _by_definition(goal)):
            return fact
        if fact := _tried(partial(self._has_a_value, scope, goal)):
            return fact
        found = self._instances(scope, goal)
        moves = self._at_once, self._by_arithmetic, self._inside, self._by_replacing, self._at_last
        return next(filter(None, (_tried(partial(move, scope, goal, found)) for move in moves)), None)

    def _after(self, scope: Scope, shown: list[Fact], goal: Term) -> Fact | None:
        return self.within(scope.knowing(*shown), goal) if shown and self.thorough else None

    def conclusions(self, scope: Scope, goal: Term) -> list[Fact]:
        """Those of the instances that bear on the goal."""
        return list(filter(None, (self._released(scope, one) for one in self._instances(scope, goal))))

    def _instances(self, scope: Scope, goal: Term) -> list[General]:
        """What one result concludes may call for another."""

        def find() -> list[General]:
            known = [fact.formula for fact in reversed(scope.stated)]
            first = {hint: instances(hint, [goal], known) for hint in self.hints}
            found = [one for ones in first.values() for one in ones]
            for hint in self.hints if len(self.hints) > 1 else ():
                others = [c for one in found if one.name != hint.name for c in one.claims if not one.unknowns]
                found += instances(hint, others, known)[:3] if others and hint.unknowns else []
            return list({one.fact.formula: one for one in found}.values())

        return scope.remember(("instances", goal, self.hints), find)

    def _released(self, scope: Scope, one: General) -> Fact | None:
        """The conclusion, if the conditions can be proved."""
        if one.unknowns or (self.depth >= _DEEPEST_CONDITION and one.conditions):
            return None
        others = tuple(hint for hint in self.hints if hint.name != one.name)
        inner, shown = Guided(others, self.effort, depth=self.depth + 1), []
        for condition in sorted(one.conditions, key=lambda condition: condition.size):
            if (fact := (inner.within if self.depth else inner.prove)(scope, condition)) is None:
                scope.search.attempt.unmet.setdefault(one.name, condition)
                return None
            shown.append(scope.learn(fact))
        return scope.learn(hence(one.conclusion, one.fact, *shown))

    def _at_once(self, scope: Scope, goal: Term, found: list[General]) -> Fact | None:
        """The conditions of an instance are proved only once it is known to be of use."""
        known = [fact for fact in scope.stated if fact.formula.op != "forall"]
        waiting = {facts.assume(one.conclusion): one for one in found if not one.unknowns}
        known += bridges([goal, *(fact.formula for fact in (*waiting, *known))])
        while (draft := by_solver(scope, goal, [*known, *waiting])) is not None:
            premises = list(draft.premises if draft.rule == "arithmetic" and draft not in known else [draft])
            for k, premise in enumerate(premises):
                if premise in waiting:
                    if (fact := self._released(scope, waiting[premise])) is None:
                        del waiting[premise]
                        break
                    premises[k] = fact
            else:
                return hence(goal, *premises)
        return None

    def _has_a_value(self, scope: Scope, goal: Term) -> Fact | None:
        if goal.op in _HAS_A_VALUE:
            return scope.search.theory.predicates[goal.op](scope, goal, SIDE)
        if goal.op == "==" and goal.args[0].op == "Pr" and goal.args[1] is ONE:
            return surely(scope, goal, self.within)
        return hence(goal) if goal.op == "integer" and goal.args[0].sort == "int" else None

    def _by_arithmetic(self, scope: Scope, goal: Term, found: list[General]) -> Fact | None:
        if goal.op not in RELATIONS or _is_side_by_side(goal):
            return None
        waiting = {one.conclusion: one for one in found if not one.unknowns}
        effort = self.effort + 2 if self.thorough else 0
        while True:
            draft = None
            with scope.search.attempt.budget.portion(WORK_AN_EFFORT * self.effort):
                draft = by_arithmetic(scope, goal, [*scope.stated, *map(facts.assume, waiting)], effort)
            if draft is None:
                return None
            used = [formula for formula in waiting if formula in draft.sequent.assumptions]
            unmet = next((formula for formula in used if not self._released(scope, waiting[formula])), None)
            if unmet is None:
                for formula in used:
                    released = self._released(scope, waiting[formula])
                    draft = hence(goal, facts.discharge(draft, formula), *filter(None, [released]))
                return draft
            del waiting[unmet]

    def _inside(self, scope: Scope, goal: Term, found: list[General]) -> Fact | None:
        """Compare the parts in which the two sides differ."""
        if self.thorough and not self.hints and not _is_analytic(goal):
            return None
        if goal.op == "==":
            left, right = goal.args
            return self._congruent(scope, left, right) or self._reordered(scope, left, right)
        if goal.op not in WEAK:
            return None
        order = monotone.by_parts(scope, *facts.sides(goal), self.within, self._side)
        return order and hence(goal, order)

    def _reordered(self, scope: Scope, left: Term, right: Term) -> Fact | None:
        """Both sides draw from the same distributions, in different orders."""
        orders = monotone.draws(left), monotone.draws(right)
        if not orders[0] or orders[0][:1] == orders[1][:1] or Counter(orders[0]) != Counter(orders[1]):
            return None
        step = monotone.drawn_first(scope, left, orders[1][0], self._side)
        rest = step and self.within(scope, eq(step.formula.args[1], right))
        return rest and chain(step, rest)

    def _side(self, scope: Scope, condition: Term) -> Fact | None:
        return Guided(self.hints, self.effort, depth=self.depth + 1).prove(scope, condition)

    def _congruent(self, scope: Scope, left: Term, right: Term) -> Fact | None:
        if (left.op, left.name, len(left.args)) != (right.op, right.name, len(right.args)) or not left.args:
            return None
        start = 2 if left.op in BINDERS else 0
        pairs = [(a, b) for a, b in zip(left.args[start:], right.args[start:], strict=True) if a is not b]
        is_unclear = len(pairs) > 1 and left.op in ("add", "mul", "div", "and", "or") and not left.nesting
        if is_unclear or (start and left.args[1].sort != right.args[1].sort):
            return None
        steps = []
        for a, b in pairs:
            # Ranges that differ are seldom equal, unless by arithmetic.
            if (
                start
                and (a.op != b.op or a.op == "var")
                and a.op != "set"
                and b.op != "set"
                and left.op == "E"
            ):
                return None
            if (same := self.within(scope, eq(a, b))) is None:
                return None
            steps.append(same)
        step = inside(left, steps)
        if start and (moved := result(left, step)) is not right:
            inner, x, body = enter(scope, moved)
            if (same := self.within(inner, eq(body, at(right, x)))) is None:
                return None
            step = chain(step, same_values(scope, moved, x, same))
        return step if result(left, step) is right else None

    def _by_replacing(self, scope: Scope, goal: Term, found: list[General]) -> Fact | None:
        """An instance leads from one side to another term, and the search goes on from there."""
        for one, claim, old, new in self._replacements(goal, found) if self.moves < _MOST_MOVES else ():
            further = replace(self, moves=self.moves + 1, seen=self.seen | {old})
            if claim.op == "==":
                draft = rewritten(goal, {old: facts.assume(eq(old, new))})
                rest = result(goal, draft)
            else:
                rest = goal.with_args(tuple(new if side is old else side for side in goal.args))
            if self.thorough and not self._released(scope, one):
                continue
            if (shown := further.within(scope, rest)) is not None and (whole := self._released(scope, one)):
                link = hence(claim, whole)
                if claim.op != "==":
                    return hence(goal, link, shown)
                return backwards(
                    rewritten(goal, {old: link if claim.args[0] is old else turned(link)}), shown
                )
        return None

    def _replacements(self, goal: Term, found: list[General]) -> Iterator[tuple[General, Term, Term, Term]]:
        places = [part for part in outside_binders(goal) if part.args and part is not goal]
        for one in (one for one in found if not one.unknowns):
            for claim in one.claims:
                if claim.op == "==":
                    options = [pair for pair in (claim.args, claim.args[::-1]) if pair[0] in places][:1]
                elif claim.op in WEAK and goal.op in ORDERS:
                    (a, b), (small, large) = facts.sides(claim), facts.sides(goal)
                    options = [(a, b)] if a is small else [(b, a)] if b is large else []
                else:
                    continue
                for old, new in options:
                    if (
                        new not in self.seen
                        and new.nesting + (claim.op == "==") > 0
                        and goal.nesting + new.nesting
                    ):
                        yield one, claim, old, new

    def _at_last(self, scope: Scope, goal: Term, found: list[General]) -> Fact | None:
        if not self.thorough:
            return None
        bodies, known = list(opened_everywhere(goal)), [fact.formula for fact in reversed(scope.stated)]
        deep = [
            one for hint in self.hints if bodies and hint.unknowns for one in instances(hint, bodies, known)
        ]
        every = list({one.fact.formula: one for one in (*found, *deep)}.values())
        attempt = scope.search.attempt

        def by_rewriting() -> Fact | None:
            more = [self._released(scope, one) or one.closed() for one in every]
            inner = scope.knowing(*more) if more else scope
            scope.search.scalar_effort = self.effort
            return inner.prove(goal, FULL + 2 + min(self.effort // 2, 5))

        def by_logic(*, releasing: bool = False, alone: bool = False) -> Fact | None:
            more = [(releasing and self._released(scope, one)) or one.closed() for one in every]
            known = [*(_nearby(scope) if alone else scope.stated), *more]
            key = "first order", goal, *(fact.formula for fact in known)
            return scope.remember(key, lambda: Search(known, goal, attempt)).run()

        provers: list[Callable[[], Fact | None]] = [by_rewriting, partial(by_logic, releasing=True)]
        if is_logical(goal):
            is_cheap = self.effort > 2 or not any(_is_about_sets(fact.formula) for fact in scope.stated)
            provers = [partial(by_logic, alone=True), by_logic, *provers[not is_cheap :]]
        for prover in provers:
            with attempt.budget.portion(WORK_AN_EFFORT * self.effort):
                if fact := prover():
                    return fact
            attempt.tick(0)
        return None


def _by_definition(goal: Term) -> Fact | None:
    """There is an f with f(x) == body for all x."""
    said, f = opened(goal)
    parameters: list[Term] = []
    while said.op == "forall":
        said, x = opened(said, [f, *parameters])
        parameters.append(x)
    if said.op != "==" or said.args[1].mentions(f) or said.args[0].args not in ((f, *parameters), ()):
        return None
    value = reduce(lambda body, x: lam(x, body), reversed(parameters), said.args[1])
    shown = reduce(
        facts.generalize, reversed(parameters), follows(eq(said.args[1], said.args[1]), hiding=said.args)
    )
    fits = is_subtype(value.sort, f.sort) and at(goal, value) is shown.formula
    return introduce(goal, value, shown) if fits else None


def _is_analytic(goal: Term) -> bool:
    return any(part.op in _ANALYTIC for part in subterms(goal))


def is_logical(goal: Term) -> bool:
    """Whether it is about sets and quantifiers, more than about numbers."""
    return not any(part.op in _ANALYTIC or _is_nonlinear(part) for part in outside_binders(goal))


def _is_nonlinear(term: Term) -> bool:
    return term.op in ("mul", "div") and not is_interpreted(term)


def _is_about_sets(formula: Term) -> bool:
    return formula.nesting > 2 and not _is_analytic(formula)


def _is_side_by_side(goal: Term) -> bool:
    left, right = goal.args
    return left.op == right.op and left.op in BINDERS and left.args[2:] == right.args[2:]


def _tried(move: Callable[[], Fact | None]) -> Fact | None:
    try:
        return move()
    except (IllTyped, Rejected):
        return None


def _nearby(scope: Scope) -> list[Fact]:
    """What the step itself assumes, and the earlier facts that cannot lead to many instances."""
    if scope.parent is not None:
        return [*_nearby(scope.parent), *scope.own]
    general = ("forall", "subset", "==")
    return [fact for fact in scope.own if not (fact.formula.op in general and fact.formula.nesting)]


def with_inner_rules(hints: Sequence[General]) -> tuple[General, ...]:
    """A result that concludes a "for all" is a result about one more unknown."""
    found = list(hints)
    for hint in hints:
        for claim in hint.claims:
            if claim.op in ("forall", "implies"):
                conditions = hint.fact.formula.args[0]
                inner = facts.discharge(hence(claim, hint.fact, facts.assume(conditions)), conditions)
                found.append(replace(hint, fact=from_fact(hint.name, inner).fact, has_claim=False))
    return tuple(found)
