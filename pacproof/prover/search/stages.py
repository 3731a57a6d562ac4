"""Proving a task: the definedness of its givens, then each step with its hints, then the claim."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from pacproof.kernel.definedness import defined, obligation
from pacproof.logic.problem import Problem
from pacproof.logic.term import FALSE, RELATIONS, Term, all_of
from pacproof.logic.traversal import conjuncts, substitute
from pacproof.prover import facts
from pacproof.prover.arithmetic.anchors import ends
from pacproof.prover.arithmetic.integers import induct
from pacproof.prover.arithmetic.solving import directly
from pacproof.prover.facts import Fact, hence
from pacproof.prover.numeric.floats import Points
from pacproof.prover.search.attempt import Attempt
from pacproof.prover.search.citing import with_citations
from pacproof.prover.search.combining import opposite
from pacproof.prover.search.context import Context
from pacproof.prover.search.unknowns import prove_with_unknowns
from pacproof.prover.tasks import Citation, Stage, Task


class Builder:
    """Holds the partial proof, so that the search can stop and go on with more effort."""

    def __init__(self, task: Task, attempt: Attempt, points: Points | None) -> None:
        self._task = task
        self._contexts = [Context(attempt, [])]  # one for each prefix of the givens
        for k in range(len(task.givens)):
            earlier = next(
                c for j, c in reversed(list(enumerate(self._contexts))) if j == 0 or defined(task.givens[j])
            )
            assumed = [facts.assume(part) for given in task.givens[: k + 1] for part in conjuncts(given)]
            self._contexts.append(Context(attempt, assumed, earlier if earlier.facts else None))
        if points is not None:
            self._contexts[-1].points = points
        self._definedness: list[Fact] = []
        self._conditions: list[Fact] = []
        self.stage_facts: list[Fact] = []
        self.pending: tuple[int | None, Context, Term] | None = None  # the stage and the goal now open

    @property
    def progress(self) -> int:
        return len(self._definedness) + len(self._conditions) + len(self.stage_facts)

    def contradiction(self, effort: int) -> Fact | None:
        if not self._givens_are_defined(effort):
            return None
        absurd = directly(self._contexts[-1], FALSE) or prove_with_unknowns(self._contexts[-1], FALSE, effort)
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
        claim = hence(task.claim, *self.stage_facts)
        conditions = [*self._conditions, *self.stage_facts, claim]
        whole = hence(all_of(*defined(task.problem.claim), task.problem.claim), *conditions)
        return self._closed(whole, task.problem)

    def _givens_are_defined(self, effort: int) -> bool:
        for k in range(len(self._definedness), len(self._task.givens)):
            if (fact := self._all(None, [self._contexts[k]], defined(self._task.givens[k]), effort)) is None:
                return False
            self._definedness.append(self._contexts[-1].learn(fact))
        return True

    def _all(self, stage: int | None, contexts: list[Context], goals: list[Term], effort: int) -> Fact | None:
        shown = []
        for goal in goals:
            self.pending = stage, contexts[0], goal
            proofs = chain(
                (directly(context, goal) for context in contexts),
                (prove_with_unknowns(context, goal, effort) for context in contexts),
            )
            if (fact := next(filter(None, proofs), None)) is None:
                return None
            shown.append(fact)
        return facts.together(*shown)

    def _next_stage(self, effort: int) -> None:
        position = len(self.stage_facts)
        stage, base = self._task.stages[position], self._contexts[-1]
        if stage.trusted_as:
            rule = facts.cite(stage.trusted_as, Problem(self._task.givens, stage.formula))
            granted = hence(rule.formula.args[1], rule, *self._definedness, *base.facts.values())
            self._conditions.append(granted)
            self.stage_facts.append(hence(stage.formula, granted))
            return
        contexts = list(self._contexts_for(stage, effort))
        self.pending = position, contexts[0], stage.formula
        if len(self._conditions) == position:
            cited = (
                with_citations(c, stage.citations, stage.formula, effort)
                for c in contexts[:1]
                if stage.citations
            )
            conditions = self._all(position, [*contexts, *cited], defined(stage.formula), effort)
            if conditions is None:
                return
            self._conditions.append(base.learn(conditions))
        self.pending = position, contexts[0], stage.formula
        for context in contexts:
            if fact := _with_hints(context, stage, effort):
                self.stage_facts.append(fact)
                return

    def _contexts_for(self, stage: Stage, effort: int) -> Iterator[Context]:
        """A link seldom needs the links before it, so it is first tried without them."""
        base, stages = self._contexts[-1], self._task.stages
        links = 0
        while (
            stage.is_link
            and links < len(self.stage_facts)
            and stages[len(self.stage_facts) - 1 - links].is_link
        ):
            links += 1
        lean = self.stage_facts[: len(self.stage_facts) - links]
        options = [lean, *([self.stage_facts, []] if effort >= 6 else [])]
        for known in dict.fromkeys(map(tuple, options)):
            yield base.remember(("steps", *known), lambda: base.knowing(*known)) if known else base  # noqa: B023

    def _closed(self, fact: Fact, problem: Problem) -> Fact:
        """Fold the givens back in, last first, with the definedness of each."""
        for k in reversed(range(len(problem.givens))):
            step = facts.discharge(fact, problem.givens[k])
            fact = hence(obligation(Problem(problem.givens[k:], problem.claim)), self._definedness[k], step)
        return fact


def _with_hints(context: Context, stage: Stage, effort: int) -> Fact | None:
    goal = stage.formula
    if goal.op == "forall" and stage != Stage(goal, stage.is_link):
        (guard, body), index = goal.args[0].args, goal.args[1]
        k = context.new_variable("int")
        citations = tuple(_at_index(citation, index, k) for citation in stage.citations)
        tests = tuple(substitute(case, {index: k}) for case in stage.cases)
        inner = replace(stage, formula=substitute(body, {index: k}), citations=citations, cases=tests)
        shown = _with_hints(context.assuming(substitute(guard, {index: k})), inner, effort)
        return shown and facts.generalize(facts.discharge(shown, substitute(guard, {index: k})), k, index)
    if stage.cases:
        test, rest = stage.cases[0], replace(stage, cases=stage.cases[1:])
        cases = [test, *(opposite(part) for part in conjuncts(test) if part.op in RELATIONS)]
        branches = [_with_hints(context.assuming(case), rest, effort) for case in cases]
        return None if None in branches else hence(goal, *map(facts.discharge, filter(None, branches), cases))
    context = with_citations(context, stage.citations, goal, effort + 2)
    for start in ends(context, stage.induction, -1) if stage.induction is not None else ():
        if (
            start.sort == "int"
            and stage.induction is not None
            and (fact := induct(context, goal, stage.induction, start, effort))
        ):
            return fact
    return directly(context, goal) or prove_with_unknowns(context, goal, effort)


def _at_index(citation: Citation, index: Term, k: Term) -> Citation:
    chosen = tuple((x, substitute(value, {index: k})) for x, value in citation.chosen)
    return replace(citation, chosen=chosen, namesakes=(*citation.namesakes, (index, k)))
