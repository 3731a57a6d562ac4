"""When a counterexample is an alarm.

It must meet all that was read. Then either nothing unread could rule it out, or a small edit makes the step
provable and nothing unread could explain that edit away.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from pacproof.logic.term import Term
from pacproof.papers.judging.conditions import comfortable
from pacproof.papers.judging.doubts import Doubts, doubts_of, is_telling
from pacproof.papers.judging.edits import Edit
from pacproof.papers.judging.proving import QUICK
from pacproof.papers.judging.questions import Question
from pacproof.papers.judging.repairs import Repair, find_repair
from pacproof.papers.judging.searches import Givens, Searches
from pacproof.papers.judging.settings import Premise, Premises, Setting, givens_of
from pacproof.papers.judging.shapes import (
    REVERSED,
    comparison,
    denied,
    is_trivial,
    residual,
    symbols,
    with_sign,
)
from pacproof.prover.tasks import Failure, Stage

_CONFIRMING = 0.6  # work


@dataclass(frozen=True)
class Alarm:
    """`untested` are premises of which no finite model was found. They count as unread."""

    failure: Failure
    repair: Repair | None
    untested: Premises = ()


class Refuter:
    """`widest` gives the same reading with every fact that was read, and is asked only before an alarm."""

    def __init__(
        self, question: Question, setting: Setting, searches: Searches, widest: Callable[[], Setting | None]
    ) -> None:
        self._question, self._setting, self._searches, self._widest = question, setting, searches, widest
        self._conditions = (*setting.values, *setting.signs)
        self.doubts = doubts_of(question, setting)
        self.fails_as_read = False

    def without_signs(self) -> "Refuter":
        self._conditions = self._setting.values
        return self

    @cached_property
    def _core(self) -> Premises:
        """All that bears on the claim or, if no sample meets so much, what speaks of the claim alone."""
        least = self._setting.core
        return next(
            (rung for rung in reversed(self._setting.rungs) if rung == least or self._has_model(rung)), least
        )

    def seems_false(self) -> bool:
        if self._seems_false(self._core):
            return True
        # Thin regions escape samples. They are searched only where no repair would be asked for.
        return not (self.doubts or self._question.is_long) and self._confirmed(self._core) is not None

    def alarm(self, *, needs_repair: bool = True) -> Alarm | None:
        if not self.seems_false():
            return None
        core = self._core
        self.fails_as_read = True
        if self._is_pedantic(core):
            return None
        repair = self._repair(core, self.doubts) if needs_repair else None
        if self.doubts and repair is None and needs_repair:
            return None
        return self._meeting_all(core, repair, needs_repair=needs_repair)

    def _givens(self, premises: Premises, *further: Term) -> Givens:
        return givens_of(premises, *self._conditions, *further)

    def _seems_false(self, premises: Premises, *further: Term) -> bool:
        return self._searches.seems_false(self._givens(premises, *further), self._setting.claim)

    def _has_model(self, premises: Premises, *further: Term) -> bool:
        return self._searches.has_model(self._givens(premises, *further))

    def _confirmed(self, premises: Premises) -> Failure | None:
        return self._searches.refute(self._givens(premises), self._setting.claim, _CONFIRMING)

    def _is_pedantic(self, premises: Premises) -> bool:
        """Whether it fails only for tiny counts or large accuracies, where more may have been assumed."""
        if not (self.doubts or self._question.is_long):
            return False
        usual = comfortable([self._setting.claim], self._setting.letter)
        return bool(usual) and not self._seems_false(premises, *usual) and self._has_model(premises, *usual)

    def _repair(self, premises: Premises, doubts: Doubts) -> Repair | None:
        if doubts and not self._admits_repair(premises, doubts):
            return None
        return find_repair(self._setting, self._searches, premises, partial(self._is_wanted, doubts))

    def _is_wanted(self, doubts: Doubts, edit: Edit) -> bool:
        if doubts:
            return is_telling(edit, self._setting, doubts)
        return not is_trivial(edit.claim)

    def _admits_repair(self, premises: Premises, doubts: Doubts) -> bool:
        """Any false inequality can be weakened until it is true, so an edit alone shows little.

        It counts if the step holds strictly in no model, as then no unread bound could justify it; or if
        nothing is in doubt of the variables that it turns on.
        """
        claim = self._setting.claim
        core = comparison(claim)
        if core is None or core.op == "!=":
            return False
        if core.op == "==" or doubts.names.isdisjoint(symbols(residual(claim))):
            return True
        reverse = with_sign(claim, REVERSED[core.op][0] + "=")
        return not self._searches.seems_false(self._givens(premises), reverse)

    def _meeting_all(self, core: Premises, repair: Repair | None, *, needs_repair: bool) -> Alarm | None:
        widest = self._widest()
        if widest is None or widest.claim is not self._setting.claim:
            return None
        met, untested = self._extended(core, widest)
        if met is None:
            self.fails_as_read = False
            return None
        doubts = doubts_of(self._question, widest).about(widest, (p.fact for p in untested if p.fact))
        doubts = Doubts(doubts.names | self.doubts.names, doubts.facts)
        if doubts and needs_repair:
            if repair is None or not self._admits_repair(met, doubts):
                self.doubts = doubts
                return None
            if not self._is_wanted(doubts, repair.edit) and (repair := self._repair(core, doubts)) is None:
                self.doubts = doubts
                return None
        if repair is None and needs_repair and met != core:
            repair = self._repair(
                tuple(p for p in self._setting.premises if p.formula in _formulas(met)), doubts
            )
        failure = self._confirmed(met)
        return failure and Alarm(failure, repair, untested)

    def _extended(self, core: Premises, widest: Setting) -> tuple[Premises | None, Premises]:
        """All premises that a counterexample was found to meet, and those that it could not be tested on.

        None if some premise has models, and the step holds in all of them.
        """
        waiting = _connected(widest, core)
        if not waiting or self._seems_false((*core, *waiting)):
            return (*core, *waiting), ()
        met, untested = core, list[Premise]()
        for premise in waiting:
            company = tuple(p for p in widest.company(premise) if p.formula not in _formulas(met))
            if not company:
                continue
            if self._searches.clock.left > 0 and self._seems_false((*met, *company)):
                met = (*met, *company)
                continue
            alone = (*core, *(p for p in widest.company(premise) if p.formula not in _formulas(core)))
            if self._searches.clock.left <= 0 or (not self._seems_false(alone) and self._has_model(alone)):
                return None, ()
            untested.append(premise)
        return met, tuple(untested)


def _formulas(premises: Premises) -> set[Term]:
    return {premise.formula for premise in premises}


def _connected(widest: Setting, core: Premises) -> Premises:
    """The further premises that could constrain the claim's variables, the assumed ones first.

    Any model can be extended to a letter that is only defined, and to variables that are tied to none.
    """
    found: list[Premise] = []
    names = symbols(widest.claim, *_formulas(core)) - widest.ambient
    waiting = [premise for premise in widest.premises if premise.formula not in _formulas(core)]
    while new := [premise for premise in waiting if _constrains(premise, names, widest)]:
        found += new
        waiting = [premise for premise in waiting if premise not in new]
        names |= symbols(*(premise.formula for premise in new)) - widest.ambient
    return tuple(sorted(found, key=lambda premise: premise.is_claimed))


def _constrains(premise: Premise, names: frozenset[str], widest: Setting) -> bool:
    own = symbols(premise.formula)
    if premise.fact is not None and premise.fact.role == "definition":
        defined = {name for name in own if widest.letter[name] == premise.fact.defines}
        others = symbols(*(p.formula for p in widest.premises if p.fact is not premise.fact))
        if defined and defined.isdisjoint(names | others):
            return False
    return bool(own & names)


def has_no_value(setting: Setting, searches: Searches) -> Term | None:
    """A condition for the claim's terms to have values that fails throughout the stated range."""
    givens = givens_of(setting.assumed)
    for k, condition in enumerate(setting.values):
        before = (*givens, *setting.values[:k])
        if not searches.has_model((*before, condition)) and searches.has_model(before):
            return condition if searches.prove(before, Stage(denied(condition)), QUICK) else None
    return None
