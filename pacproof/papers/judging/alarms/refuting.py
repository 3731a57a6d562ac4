"""When a counterexample is an alarm.

It must meet all that was read. Then either nothing unread could rule it out, or a small edit makes the step
provable and nothing unread could explain that edit away.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from pacproof.language.tasks import Stage
from pacproof.logic.relations import CONVERSE, RELATIONS, non_strict
from pacproof.logic.term import ZERO, Term
from pacproof.logic.traversal import subterms
from pacproof.papers.judging.alarms.doubts import doubts_of
from pacproof.papers.judging.alarms.edits import Edit
from pacproof.papers.judging.alarms.repairs import Repairs
from pacproof.papers.judging.alarms.telling import is_beyond_doubt, is_telling, may_be_telling
from pacproof.papers.judging.premises.conditions import comfortable
from pacproof.papers.judging.premises.settings import Premise, Premises, Setting, givens_of
from pacproof.papers.judging.proving import QUICK
from pacproof.papers.judging.questions import Question
from pacproof.papers.judging.searches import Searches
from pacproof.papers.judging.shapes import comparison, denied, is_trivial, residual, symbols, with_sign
from pacproof.papers.judging.surveys import Survey
from pacproof.prover.outcomes import Failure
from pacproof.runtime.budget import OutOfTime

_CONFIRMING, _SEARCHING, _MENDING = 0.5, 0.5, 0.8  # work
_EXPLAINING = 1.5  # for a repair that the alarm does not need
_LINEAR = ("var", "num", "add", "neg")


@dataclass(frozen=True)
class Alarm:
    """`untested` are premises of which no finite model was found. They count as unread."""

    failure: Failure
    repair: Edit | None
    untested: Premises = ()


class Refuter:
    """`widest` gives the same reading with every fact that was read, and is asked only before an alarm."""

    def __init__(
        self, question: Question, survey: Survey, searches: Searches, widest: Callable[[], Setting | None]
    ) -> None:
        self._question, self._survey, self._searches, self._widest = question, survey, searches, widest
        self._setting, self._claim = survey.setting, survey.claim
        self.doubts = doubts_of(question, survey.setting)
        self.fails_as_read = False

    def seems_false(self) -> bool:
        survey, tied = self._survey, self._setting.tied
        if self._searches.is_thrifty and self.doubts and not may_be_telling(self._setting, self.doubts):
            return False
        # In a long paper, a comparison of two letters is a case or a choice that was taken for a claim.
        is_plain = self._claim.op in RELATIONS and not any(side.args for side in self._claim.args)
        if is_plain and self._question.extent.is_long and not self._setting.definitions:
            return False
        # So is a reason such as "because q > 2n", which recalls a condition.
        if self._question.step.kind == "reason" and self._question.extent.is_long and _is_linear(self._claim):
            return False
        if any(name.rstrip("_'") in self._question.extent.varying for name in self._question.step.letters):
            return False
        survey.finish()
        is_open = survey.met is None or survey.is_blocked or survey.untested
        # Thin regions escape samples, so a paper of few steps has a longer search.
        if is_open and not self._searches.is_thrifty and self._confirmed(tied, _SEARCHING):
            survey.met, survey.untested, survey.is_blocked = tied, (), False
        if survey.met is None or survey.is_blocked:
            return False
        self.fails_as_read = not survey.untested
        self._doubt_untested(self._setting)
        return True

    def answers_for(self, other: "Refuter") -> bool:
        """Whether the two readings differ only in facts that have nothing to do with the counterexample."""
        met = {premise.position for premise in self._survey.met or ()}
        pairs = zip(self._setting.reading.assumptions, other._setting.reading.assumptions, strict=True)
        differing = {k for k, (mine, theirs) in enumerate(pairs) if mine is not theirs}
        near = {premise.position for premise in self._setting.with_ranges(self._setting.near)}
        return other._claim is self._claim and differing.isdisjoint(
            met & near if self._searches.is_thrifty else met
        )

    def alarm(self, *, needs_repair: bool = True) -> Alarm | None:
        """Of a step that `seems_false`. Without `needs_repair`, another reading has shown the slip."""
        repair = None
        if self.doubts and needs_repair and (repair := self._repair()) is None:
            return None
        with self._searches.allowance(math.inf):
            return self._confirmed_alarm(repair, needs_repair=needs_repair)

    def _confirmed_alarm(self, repair: Edit | None, *, needs_repair: bool) -> Alarm | None:
        before = self.doubts
        if self._is_pedantic() or self._leaves_a_domain():
            return None
        if not self._meets_all():
            self.fails_as_read = False
            return None
        if self.doubts != before and needs_repair and (repair := self._repair()) is None:
            return None
        failure = self._confirmed(self._survey.met or (), _CONFIRMING)
        if failure is not None and needs_repair and repair is None:
            with suppress(OutOfTime), self._searches.allowance(_EXPLAINING, always=True):
                repair = self._repair()
        return failure and Alarm(failure, repair, self._survey.untested)

    def _doubt_untested(self, setting: Setting) -> None:
        facts = [p.fact for p in self._survey.untested if p.fact and p.fact not in self.doubts.facts]
        self.doubts = self.doubts.about(setting, dict.fromkeys(facts))

    def _confirmed(self, premises: Premises, work: float) -> Failure | None:
        return self._searches.refute(
            givens_of(premises, *self._survey.conditions(premises)), self._claim, work
        )

    def _leaves_a_domain(self) -> bool:
        """Whether it fails only where a function is taken beyond the range for which it was defined."""
        inside = self._setting.domains
        return bool(inside) and not self._searches.seems_false((*self._survey.givens, *inside), self._claim)

    def _is_pedantic(self) -> bool:
        """Whether it fails only for tiny counts or large accuracies, where more may have been assumed."""
        if not (self.doubts or self._question.extent.is_long):
            return False
        survey = self._survey
        # A hypothesis that was read as conditional may have been meant outright.
        outright = [
            p.formula.args[1] for p in survey.met or () if not p.is_claimed and p.formula.op == "implies"
        ]
        usual = [*comfortable([self._claim], self._setting.letter), *givens_of((), *outright)]
        givens = (*survey.givens, *usual)
        return (
            bool(usual)
            and not self._searches.seems_false(givens, self._claim)
            and self._searches.seems_false(givens, denied(self._claim))
            and (self._searches.is_thrifty or not self._searches.refute(givens, self._claim, _SEARCHING))
        )

    @cached_property
    def _repairs(self) -> Repairs:
        return Repairs(self._survey, self._searches)

    def _repair(self) -> Edit | None:
        if not self.doubts:
            return self._repairs.find(lambda edit: not is_trivial(edit.claim))
        core = comparison(self._claim)
        if core is None or core.op == "!=" or not may_be_telling(self._setting, self.doubts):
            return None
        if core.op == "==":
            edit = self._repairs.find(lambda edit: is_telling(edit, self._setting, self.doubts))
            return None if edit and self._leans_on_a_doubted_sign(edit) else edit
        defining = [premise.formula for premise in self._setting.needed_definitions]
        functions = {part.name for part in subterms(*defining) if part.op == "app"}
        is_clear = self.doubts.names.isdisjoint(symbols(residual(self._claim)) | functions)
        if is_clear or self._is_turned():
            with self._searches.allowance(_MENDING):
                edit = self._repairs.find(lambda edit: is_telling(edit, self._setting, self.doubts))
                return edit if edit is None or is_clear or self._is_no_weakening(edit) else None
            return None
        # Any false inequality can be weakened until it is true, and an unread bound might have justified it.
        return self._repairs.find(
            lambda edit: is_beyond_doubt(edit, self.doubts) and is_telling(edit, self._setting, self.doubts),
            is_sharp=True,
        )

    def _is_turned(self) -> bool:
        """Whether the inequality holds strictly in no sample, so that no unread bound could justify it."""
        reverse, givens, seems_false = self._reverse, self._survey.givens, self._searches.seems_false
        if self._is_a_doubted_sign():
            givens = givens_of(self._survey.met or (), *self._survey.values)
        if not seems_false(givens, reverse):
            return True
        # Nor does an author assume that a count is tiny or an accuracy large.
        usual = (*givens, *comfortable([self._claim], self._setting.letter))
        return usual != givens and not seems_false(usual, reverse) and seems_false(usual, self._claim)

    def _leans_on_a_doubted_sign(self, edit: Edit) -> bool:
        """Whether the mended equation fails once a random variable in doubt may take either sign."""
        survey, setting = self._survey, self._setting
        signs = [
            sign for sign in survey.signs if setting.is_random(sign) and symbols(sign) & self.doubts.names
        ]
        others = tuple(given for given in survey.givens if given not in signs)
        return bool(signs) and self._searches.seems_false(others, edit.claim)

    def _is_no_weakening(self, edit: Edit) -> bool:
        """Samples can be too few to show that an inequality is turned, so that takes a proof."""
        if edit.kind == "direction" or self._repairs.is_sharp(edit):
            return True
        givens = (*self._survey.givens, *comfortable([self._claim], self._setting.letter))
        return self._searches.prove(givens, Stage(self._reverse), QUICK) is not None

    @cached_property
    def _reverse(self) -> Term:
        core = comparison(self._claim)
        assert core is not None
        return with_sign(self._claim, non_strict(CONVERSE[core.op]))

    def _is_a_doubted_sign(self) -> bool:
        """Whether the step only gives a sign to something in doubt, which no custom may then overrule."""
        core = residual(self._claim)
        return ZERO in core.args and not self.doubts.names.isdisjoint(symbols(core))

    def _meets_all(self) -> bool:
        """Whether the facts that no proof was offered leave a counterexample too."""
        survey, widest = self._survey, self._widest()
        if widest is None:
            self.doubts = self.doubts.about(self._setting, self._question.further)
            widest = self._setting
        met = survey.met or ()
        waiting = _connected(widest, (*met, *survey.untested))
        if self._searches.is_thrifty:  # these were tried only all at once
            waiting, survey.untested = (*sorted(survey.untested, key=_size), *waiting), ()
        if waiting and survey.fails((*met, *waiting)):
            survey.met = (*met, *waiting)
        elif any(survey.extend(widest.grouped(waiting))):
            return False
        wider = doubts_of(self._question, widest)
        if wider.names - self.doubts.names:
            names, facts = self.doubts.names | wider.names, (*self.doubts.facts, *wider.facts)
            self.doubts = replace(wider, names=names, facts=facts)
        self._doubt_untested(widest)
        return True


def _is_linear(claim: Term) -> bool:
    def is_plain(part: Term) -> bool:
        if part.op == "div":
            return not part.args[1].free
        return sum(bool(x.free) for x in part.args) < 2 if part.op == "mul" else part.op in _LINEAR

    return claim.op in RELATIONS and bool(claim.free) and all(map(is_plain, subterms(*claim.args)))


def _size(premise: Premise) -> int:
    return premise.formula.size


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
    if defined := widest.defined_by(premise):
        others = symbols(*(p.formula for p in widest.premises if p.fact is not premise.fact))
        if defined.isdisjoint(names | others):
            return False
    return bool(own & names)


def has_no_value(setting: Setting, searches: Searches) -> Term | None:
    """A condition for the claim's terms to have values that fails throughout the stated range."""
    givens = givens_of(setting.core)
    for k, condition in enumerate(setting.values):
        before = (*givens, *setting.values[:k])
        if not searches.has_model((*before, condition)) and searches.has_model(before):
            return condition if searches.prove(before, Stage(denied(condition)), QUICK) else None
    return None
