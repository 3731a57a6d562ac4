"""What is known where a step stands, and short proofs from it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, product

from pacproof.evidence.provenance import provenance
from pacproof.kernel.certificate import Rejected
from pacproof.kernel.laws.table import instantiated
from pacproof.kernel.rules import follows_by_logic
from pacproof.language.document import Statement, Step
from pacproof.language.tasks import Stage, Task
from pacproof.logic.relations import ASCENDING, DESCENDING, ORDERS, RELATIONS, STRICT
from pacproof.logic.term import TRUE, Term, all_of, implies
from pacproof.logic.traversal import conjuncts, opened, subterms, unfold, variables
from pacproof.logic.types import IllTyped
from pacproof.results import StepResult, Verdict
from pacproof.teaching.explanation.applying import LONGEST, as_general, spelled_out, with_values
from pacproof.teaching.explanation.both_sides import Move
from pacproof.teaching.explanation.instances import General, Instance, chosen_for, instances
from pacproof.teaching.explanation.notation import Notation, fingerprint, is_same, written_size
from pacproof.teaching.explanation.relevance import (
    has_series,
    is_about_numbers,
    is_bound,
    quantities,
)
from pacproof.teaching.explanation.sentences import Explanation, Sentence, Words, taking

_WORK = 0.25  # for the lines of one explanation, which are meant to be easy
_NEAREST_STEPS, _MOST_FAILURES, _MOST_RENEWALS, _TRIAL = 3, 2, 1.5, 0.4


class Situation:
    def __init__(
        self, statement: Statement, position: int, checked: StepResult, notation: Notation, seconds: float
    ) -> None:
        self.statement, self.checked, self.seconds = statement, checked, seconds
        self.step, self._failures = statement.steps[position], 0.0
        path = (*self.step.scope, *self.step.inner)
        self.assumed = [part for given in statement.givens for part in conjuncts(given.formula)]
        self.assumed += [part for x in path if x.assumption is not None for part in conjuncts(x.assumption)]
        inductive = (x.assumption for x in path if x.kind == "hypothesis" and x.assumption is not None)
        self.inductive = [part for formula in inductive for part in conjuncts(formula)]
        self._folded = {x.assumption: x.variable for x in path if x.is_folded}
        self.opening: list[Sentence] = []
        self.goal = self._opened(self.step.local)
        self.notation = notation.including(self.goal) if self.opening else notation
        visible = [
            k for k, step in enumerate(statement.steps[:position]) if step.scope == path[: len(step.scope)]
        ]
        self.chain = _chain_to(self.goal, {k + 1: statement.steps[k] for k in visible})
        recalled = {recall.formula for recall in self.step.hints.steps}
        # The author's steps are the better reason, although the prover may have done without them.
        stated = [k for k in visible if statement.steps[k].kind != "link"][-_NEAREST_STEPS:]
        stated += visible[-2 * _NEAREST_STEPS :] if self.step.kind != "link" else []
        before = statement.steps[position - 1]
        self.follows_chain = position > 0 and before.kind == "link" != self.step.kind
        self.cases = position > 0 and before.kind == "case" and before.local is self.step.local
        self.cases &= self.step.kind != "case" or before.span.line > self.step.span.line
        earlier = {*checked.earlier, *stated, *(k for k in visible if statement.steps[k].formula in recalled)}
        self.earlier = {k + 1: statement.steps[k] for k in sorted(earlier)}
        self.generals = [
            *((self._general(f"step {k}", step.formula), step.formula) for k, step in self.earlier.items()),
            *((self._general(self.called(one), one), one) for one in self.assumed),
        ]
        self.named = [
            *map(as_general, self.step.hints.references),
            *(one for one, formula in self.generals if formula in recalled and formula.op == "forall"),
        ]
        self.known = {
            part: f"step {k}" for k, step in self.earlier.items() for part in conjuncts(step.formula)
        }
        self.known |= {one: self.called(one) for one in self.assumed}
        self.drawn_on = {*checked.assumed, *(unfold(statement.steps[k].formula) for k in checked.earlier)}
        self._applications: dict[Words, tuple[General, Instance]] = {}
        self.fixed = all_of(*self.assumed).free
        self.namesakes = {x.name: x for x in (*statement.variables, *variables(self.goal))}
        self.namesakes |= {let.name: unfold(let.body) for let in statement.lets if not let.parameters}

    def _general(self, name: str, formula: Term) -> General:
        values = next((one.values for one in self.step.hints.steps if one.formula is formula), ())
        return General((f"Apply {name}",), formula, chosen=chosen_for(formula, values))

    def called(self, assumed: Term) -> str:
        if assumed in self._folded:
            return f"the definition of {self._folded[assumed]}"
        if assumed in self.inductive:
            return "the inductive hypothesis"
        names = (recall.name for recall in self.step.hints.steps if recall.formula is assumed)
        return "the hypothesis" + "".join(f" ({name})" for name in islice(names, 1))

    def _opened(self, goal: Term) -> Term:
        while goal.op == "forall":
            goal, x = opened(goal, self.assumed)
            guard, goal = goal.args if goal.op == "implies" else (TRUE, goal)
            self.assumed += conjuncts(guard)
            self.opening.append(Sentence(taking(x, guard)))
        return goal

    @cached_property
    def applied(self) -> list[tuple[General, Instance]]:
        """The certificate's instances of the results that the author names."""
        found = []
        for use, general in product(self.checked.applied, self.named):
            values = dict(use.values)
            is_as_chosen = all(
                fingerprint(values.get(x, value)) == fingerprint(value) for x, value in general.chosen
            )
            if (
                general.cited is not None
                and general.cited[0].id == use.id
                and (is_as_chosen or self._is_named_once(use.id))
            ):
                with suppress(Rejected, IllTyped):
                    needs, fact = instantiated(general.formula, values).args
                    found.append((general, Instance(use.values, fact, tuple(conjuncts(needs)))))
        return found

    def _is_named_once(self, name: str) -> bool:
        return sum(use.statement.id == name for use in self.step.hints.references) == 1

    def applying(self, general: General, instance: Instance) -> Sentence:
        fact = self.notation(instance.fact)
        fact = self.goal if is_same(fact, self.goal) else fact
        is_shown = fact is self.goal or written_size(fact) <= LONGEST
        words = (*general.words, *with_values(instance.values, self.notation))
        self._applications[words] = general, instance
        return Sentence(words, fact if is_shown else None)

    def spelled_out(self, sentence: Sentence, whole: Explanation) -> Iterable[Sentence]:
        if (found := self._applications.get(sentence.words)) is None:
            return [sentence]
        general, instance = found
        shown = {
            fingerprint(part)
            for one in whole.sentences
            if one.gives is not None
            for part in conjuncts(one.gives)
        }
        unsaid = tuple(condition for condition in instance.conditions if fingerprint(condition) not in shown)
        return spelled_out(sentence, general, replace(instance, conditions=unsaid), self.known, self.notation)

    def instances_for(self, level: Term) -> list[tuple[General, Instance]]:
        """One of each result that the author names, if it says something about the level."""
        goal, found = unfold(level), []
        for general in self.named:
            candidates = chain(instances(general, goal), instances(general, goal, self.namesakes))
            found += [
                (general, one) for one in islice((c for c in candidates if bears_on(unfold(c.fact), goal)), 1)
            ]
        return found

    def proof(
        self,
        ladder: list[Move],
        cores: list[Term],
        facts: Sequence[Term] = (),
        *,
        is_told: bool = False,
        is_trial: bool = False,
    ) -> StepResult | None:
        """The kernel's word for the moves' conditions, and for the cores. The last one's provenance.

        A proof that `is_told` is elementary, and after a chain it rests on that chain. One that `is_trial`
        may well fail, so it gets less work.
        """
        from pacproof.prover.decide import Decider

        wherever, claims = list[Term](), list[Term]()
        for move in ladder:
            claims += [_under(wherever, condition) for condition in move.conditions]
            wherever += [] if move.wherever is None else [move.wherever]
        local = list(map(unfold, wherever))
        claims += [_under(wherever, core) for core in cores if not follows_by_logic(local, unfold(core))]
        assumed = [one for one in self.assumed if not (is_told and self.follows_chain) or is_bound(one)]
        known = list(map(unfold, (*assumed, *(step.formula for step in self.earlier.values()))))
        if not (wanted := [claim for claim in map(unfold, claims) if claim not in known]):
            return StepResult(Verdict.PROVED, assumed=tuple(map(unfold, claims)))
        if self._failures >= _MOST_FAILURES:
            return None
        facts, share = list(map(unfold, facts)), _TRIAL if is_trial else 1
        givens = (*_relevant(known, [*wanted, *facts], self.checked.assumed), *facts)
        if has_series(*wanted):
            return None
        givens = tuple(given for given in givens if not has_series(given))
        # The checked step has shown that its expectations exist.
        automation = "basic" if is_told and is_about_numbers(wanted[-1]) else "full"
        task = Task(givens, tuple(map(Stage, wanted)), wanted[-1], automation, expectations_exist=True)
        decider = Decider(task, self.seconds)
        decider.budget.cap(share * _WORK * _MOST_RENEWALS)
        if (proof := decider.prove(share * _WORK)) is None:
            self._failures += share
            return None
        return list(provenance(task, proof.certificate))[-1]


def notation_of(statement: Statement) -> Notation:
    written = [*(given.formula for given in statement.givens), *(step.local for step in statement.steps)]
    chosen = [
        value for step in statement.steps for use in step.hints.references for _, value in use.arguments
    ]
    fixed = [
        x.variable for step in statement.steps for x in (*step.scope, *step.inner) if x.variable is not None
    ]
    return Notation([*written, *chosen, *fixed, *statement.variables], statement.lets)


def bears_on(fact: Term, goal: Term) -> bool:
    """False of an instance that is about other things, or that compares a term with itself."""
    is_empty = fact.op in RELATIONS and fact.args[0] is fact.args[1]
    return not is_empty and (
        bool(fact.free & goal.free) or any(x.args for x in {*subterms(fact)} & {*subterms(goal)})
    )


def gives(sentence: Sentence, formula: Term) -> bool:
    return sentence.gives is not None and is_same(sentence.gives, formula)


def _under(assumptions: Sequence[Term], claim: Term) -> Term:
    """One at a time, since each may give the next its value."""
    for part in reversed([part for one in assumptions for part in conjuncts(one)]):
        claim = implies(part, claim)
    return claim


def _relevant(known: list[Term], claims: list[Term], used: Sequence[Term]) -> tuple[Term, ...]:
    """Each given has to be shown to have a value, so those about other things are left out."""
    about = set().union(*map(quantities, claims))
    known = [one for one in known if one in used or not quantities(one) or quantities(one) & about]
    names = frozenset().union(*(claim.free for claim in claims))
    names = names.union(*(f.free for f in known if f.free & names and f.size < 12))
    return tuple(dict.fromkeys(formula for formula in known if formula.free <= names))


def _chain_to(goal: Term, steps: dict[int, Step]) -> list[int]:
    """The numbers of the latest links that lead from its one side to its other, if there are several."""
    found: list[int] = []
    end = goal.args[1] if goal.op in RELATIONS else None
    for number, step in reversed(steps.items()):
        if step.kind == "link" and step.formula.args[1] is end:
            found.insert(0, number)
            if (end := step.formula.args[0]) is goal.args[0]:
                return found if found[1:] and _composes([steps[k].formula.op for k in found], goal.op) else []
        elif step.kind == "link" and found:
            break
    return []


def _composes(links: list[str], relation: str) -> bool:
    is_strict = relation in STRICT
    allowed = {"==", *(ASCENDING if relation in ASCENDING else DESCENDING if relation in ORDERS else ())}
    return relation != "!=" and set(links) <= allowed and (not is_strict or relation in links)
