"""Proving a task: the definedness of its givens, then each step with its hints, then the claim."""

from dataclasses import replace
from functools import partial
from itertools import chain

from pacproof.kernel.definedness import defined, obligation
from pacproof.language.tasks import Local, Stage, Task
from pacproof.logic.problem import Problem
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import FALSE, TRUE, Term, all_of, negation, var
from pacproof.logic.traversal import at, conjuncts
from pacproof.prover import facts, typed
from pacproof.prover.analysis.anchors import ends
from pacproof.prover.arithmetic.as_stated import directly
from pacproof.prover.arithmetic.integers import induct
from pacproof.prover.facts import Fact, hence
from pacproof.prover.numeric.floats import Points
from pacproof.prover.numeric.sampling import can_evaluate
from pacproof.prover.quantifiers import steps
from pacproof.prover.search.attempt import Attempt
from pacproof.prover.search.combining import opposite
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.strategy.citing import with_citations
from pacproof.prover.strategy.scopes import Scope, by_induction, enter, leave
from pacproof.prover.unknowns.generalising import by_generalising
from pacproof.prover.unknowns.implied import ordered_bounds


class Builder:
    """Holds the partial proof, so that the search can stop and go on with more effort."""

    def __init__(self, task: Task, attempt: Attempt, points: Points | None) -> None:
        self._task, attempt.expectations_exist = task, task.expectations_exist
        attempt.uses_library = task.uses_library
        self._contexts = [Context(attempt, [])]  # one for each prefix of the givens
        for k in range(len(task.givens)):
            earlier = next(
                c for j, c in reversed(list(enumerate(self._contexts))) if j == 0 or defined(task.givens[j])
            )
            assumed = [facts.assume(part) for given in task.givens[: k + 1] for part in conjuncts(given)]
            self._contexts.append(Context(attempt, assumed, earlier if earlier.facts else None))
        if points is not None:
            self._contexts[-1].adopt(points)
        self._definedness: list[Fact] = []
        self._conditions: list[Fact] = []  # that each step outside the blocks is defined
        implied = list(ordered_bounds(self._contexts[-1]))
        self._scopes = [Scope(None, self._contexts[-1].knowing(*implied) if implied else self._contexts[-1])]
        self._goal_conditions: Fact | None = None  # that the open step is defined
        self._moves = 0
        self.stage_facts: list[Fact] = []
        self.pending: tuple[int | None, Context, Term] | None = None  # the stage and the goal now open

    @property
    def progress(self) -> int:
        return len(self._definedness) + self._moves

    def contradiction(self, effort: int) -> Fact | None:
        if not self._givens_are_defined(effort):
            return None
        absurd = directly(self._contexts[-1], FALSE) or self._contexts[-1].prove(FALSE, effort)
        return absurd and self._closed(absurd, Problem(self._task.givens, FALSE))

    def advance(self, effort: int) -> Fact | None:
        """The finished proof, or None. It returns after each step that it completes."""
        task = self._task
        if not self._givens_are_defined(effort):
            return None
        if len(self.stage_facts) < len(task.stages):
            self._next_stage(effort)
        if len(self.stage_facts) < len(task.stages):
            return None
        outer = [fact for _, fact in self._scopes[0].steps]
        conditions = [*self._conditions, *outer, hence(task.claim, *outer)]
        whole = hence(all_of(*defined(task.problem.claim), task.problem.claim), *conditions)
        return self._closed(whole, task.problem)

    def _givens_are_defined(self, effort: int) -> bool:
        for k in range(len(self._definedness), len(self._task.givens)):
            if (fact := self._all(None, [self._contexts[k]], defined(self._task.givens[k]), effort)) is None:
                return False
            self._definedness.append(self._contexts[-1].learn(fact))
        return True

    def _all(
        self,
        stage: int | None,
        contexts: list[Context],
        goals: list[Term],
        effort: int,
        hinted: Stage | None = None,
    ) -> Fact | None:
        """The `hinted` step's citations cost work to use, so they are a last resort."""
        shown = []
        if (
            len(goals) > 1
            and can_evaluate(whole := all_of(*goals))
            and (fact := directly(contexts[0], whole))
        ):
            return fact
        for goal in goals:
            self.pending = stage, contexts[0], goal
            ways = [partial(_in_any, contexts, goal, effort)]
            if hinted is not None:
                # A result about a series says that it converges, which is hard to see unaided.
                is_first = goal.op == "converges" and bool(hinted.citations) and not contexts[0].recall(goal)
                ways.insert(not is_first, partial(_defined_by_hints, contexts[0], hinted, goal, effort))
            fact = next(filter(None, (way() for way in ways)), None)
            if fact is None:
                return None
            shown.append(fact)
        return facts.together(*shown)

    def _next_stage(self, effort: int) -> None:
        position = len(self.stage_facts)
        stage = self._task.stages[position]
        path = stage.scope if stage.trusted_as else (*stage.scope, *stage.inner)
        if not self._open(position, path, effort):
            return
        if stage.trusted_as:
            rule = facts.cite(stage.trusted_as, Problem(self._task.givens, stage.closed))
            granted = hence(
                rule.formula.args[1], rule, *self._definedness, *self._contexts[-1].facts.values()
            )
            del self._scopes[len(path) + 1 :]
            self._record(stage, enter(hence(stage.closed, granted), path), granted)
            return
        goal = stage.formula if stage.goal is None else stage.goal
        contexts = self._contexts_for(stage, effort)
        if self._goal_conditions is None:
            if (conditions := self._all(position, contexts, defined(goal), effort, stage)) is None:
                return
            self._goal_conditions = self._scopes[-1].context.learn(conditions)
            self._moves += 1
        self.pending = position, contexts[0], goal
        if stage.ends_induction:
            fact: Fact | None = by_induction(goal, *(fact for _, fact in self._scopes[-1].steps[-2:]))
        else:
            fact = next(
                filter(None, (_with_hints(context, stage, goal, effort) for context in contexts)), None
            )
        if fact is None:
            return
        conditions, self._goal_conditions = self._goal_conditions, None
        for _ in stage.inner:
            scope = self._scopes.pop()
            known = [*self._scopes[-1].context.facts.values(), *(f for _, f in self._scopes[-1].steps)]
            fact, conditions = leave(scope, fact, conditions, reversed(known))
        self._record(stage, fact, conditions)

    def _record(self, stage: Stage, fact: Fact, conditions: Fact) -> None:
        self._scopes[-1].steps.append((stage, fact))
        self._scopes[-1].context.learn(conditions)
        self._conditions += [] if stage.scope else [conditions]
        self.stage_facts.append(fact)
        self._moves += 1

    def _open(self, position: int, path: tuple[Local, ...], effort: int) -> bool:
        """Enter the scopes that are new at this step. What each assumes has to be defined."""
        for local in path[len(self._scopes) - 1 :]:
            needed = [] if local.is_witness or local.assumption is None else defined(local.assumption)
            contexts = self._contexts_for(Stage(TRUE), effort) if needed else []
            if (conditions := self._all(position, contexts, needed, effort)) is None:
                return False
            self._scopes.append(self._scopes[-1].inside(local, conditions))
            self._scopes[-1].context.learn(conditions)
        return True

    def _contexts_for(self, stage: Stage, effort: int) -> list[Context]:
        """A step seldom needs the links before it, or a named step that it does not name."""
        base = self._scopes[-1].context
        shown = [step for scope in self._scopes for step in scope.steps]
        lean = list(shown)
        while stage.is_link and lean and lean[-1][0].is_link and lean[-1][0].scope == stage.scope:
            lean.pop()
        recalled = {recall.formula for recall in stage.recalls}
        lean = [(step, fact) for step, fact in lean if not step.is_named or step.formula in recalled]
        folded = (scope.local.assumption for scope in self._scopes if scope.local and scope.local.is_folded)
        opened = [
            facts.assume(equation) for equation in folded if equation is not None and equation in recalled
        ]
        options = [lean, *([shown, []] if effort >= 6 else [])]
        return [
            base.remember(("steps", *(fact.formula for fact in known)), partial(base.knowing, *known))
            if known
            else base
            for known in dict.fromkeys((*(fact for _, fact in option), *opened) for option in options)
        ]

    def _closed(self, fact: Fact, problem: Problem) -> Fact:
        """Fold the givens back in, last first, with the definedness of each."""
        for k in reversed(range(len(problem.givens))):
            step = facts.discharge(fact, problem.givens[k])
            fact = hence(obligation(Problem(problem.givens[k:], problem.claim)), self._definedness[k], step)
        return fact


def _in_any(contexts: list[Context], goal: Term, effort: int) -> Fact | None:
    plainly = (directly(context, goal) or steps.as_rewritten(context, goal) for context in contexts)
    proofs = chain(plainly, (_unaided(context, goal, effort) for context in contexts))
    return next(filter(None, proofs), None)


def _unaided(context: Context, goal: Term, effort: int) -> Fact | None:
    attempt = context.attempt
    generalises = effort > SIDE_EFFORT and attempt.automation == "full" and not attempt.reordered
    if generalises and (fact := by_generalising(context, goal, effort)):
        return fact
    if context.attempt.expectations_exist or not steps.is_typed(goal, *context.facts):
        return typed.prove(context, goal, effort)
    return steps.prove(context, Stage(goal), goal, effort)


def _defined_by_hints(context: Context, stage: Stage, condition: Term, effort: int) -> Fact | None:
    goal = stage.formula if stage.goal is None else stage.goal
    if steps.has_typed_hints(context, stage, goal):
        return steps.prove(context, stage, condition, effort, about=goal)
    return (
        _in_any([with_citations(context, stage, goal, effort)], condition, effort)
        if stage.citations
        else None
    )


def _with_hints(context: Context, stage: Stage, goal: Term, effort: int) -> Fact | None:
    has_hints = stage.citations or stage.recalls or stage.cases or stage.induction is not None
    if goal.op == "forall" and goal.args[0].op == "implies" and has_hints:
        k = context.new_variable(goal.args[1].sort)
        guard, body = at(goal, k).args
        index = var(goal.letter, k.sort)
        citations = tuple(replace(c, namesakes=(*c.namesakes, (index, k))) for c in stage.citations)
        shown = _with_hints(context.assuming(guard), replace(stage, citations=citations), body, effort)
        return shown and facts.generalize(facts.discharge(shown, guard), k)
    if stage.cases:
        test, rest = stage.cases[0], replace(stage, cases=stage.cases[1:])
        cases = [test, *(opposite(p) if p.op in RELATIONS else negation(p) for p in conjuncts(test))]
        branches = [_with_hints(context.assuming(case), rest, goal, effort) for case in cases]
        return None if None in branches else hence(goal, *map(facts.discharge, filter(None, branches), cases))
    if steps.has_typed_hints(context, stage, goal) and stage.induction is None:
        return steps.prove(context, stage, goal, effort)
    context = with_citations(context, stage, goal, effort + 2)
    for start in ends(context, stage.induction, -1) if stage.induction is not None else ():
        if (
            start.sort == "int"
            and stage.induction is not None
            and (fact := induct(context, goal, stage.induction, start, effort))
        ):
            return fact
    return _in_any([context], goal, effort)
