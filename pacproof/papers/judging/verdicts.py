"""One step's verdict. A proof must hold in each general reading, and a counterexample in each special one."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial

from pacproof.language.tasks import Stage
from pacproof.logic.relations import CONVERSE, WEAK
from pacproof.logic.term import E, Term
from pacproof.logic.traversal import conjuncts, subterms, variables
from pacproof.papers.context.facts import Fact
from pacproof.papers.judging.alarms.refuting import Alarm, Refuter, has_no_value
from pacproof.papers.judging.judgements import Judgement, PaperStep
from pacproof.papers.judging.premises.conditions import as_said, restricts_any_number
from pacproof.papers.judging.premises.denials import may_be_denied
from pacproof.papers.judging.premises.sequences import as_sequences, may_be_whole
from pacproof.papers.judging.premises.settings import Setting, givens_of
from pacproof.papers.judging.proving import ProofSearch, Support
from pacproof.papers.judging.questions import Question
from pacproof.papers.judging.searches import Searches
from pacproof.papers.judging.shapes import comparison, difference, residual, with_sign
from pacproof.papers.judging.surveys import Survey
from pacproof.papers.math.api import Elaboration, Reading, elaborate, letters
from pacproof.results import Options, Verdict
from pacproof.runtime.budget import OutOfTime
from pacproof.runtime.errors import InputError, Span

_CONTRADICTION = "some of what the paper has said here is contradictory, as read, and was not used"

_OF_CALCULUS = ("exp", "derivative", "integral")
_MOST_MENDED = 2  # readings in which a repair is looked for
_SUSPECTING = 0.25  # the work of looking for a likely repair, in a step that is one of many


def judge(question: Question, searches: Searches) -> Judgement:
    try:
        return Judge(question, searches).judgement()
    except InputError as error:
        return Judgement(Verdict.UNKNOWN, notes=(error.message,), unreadable=True)


def missing_conditions(reading: Reading, options: Options) -> tuple[str, ...]:
    """The customary conditions with which a lone claim is proved from its assumptions, if any will do."""
    given = Fact("hypothesis", None, frozenset(), Span("given"), "")
    setting = Setting(reading, [given] * len(reading.assumptions), frozenset())
    searches = Searches("claim", Options(options.timeout, seed=options.seed), {})
    search = ProofSearch(Survey(setting, searches, setting.claim, setting.signs), searches)
    try:
        support = search.find() or search.persist()
    except OutOfTime:
        return ()
    conditions = () if support is None else search.with_fewest_conditions(support).conditions
    return tuple(setting.spell(as_said(condition)) for condition in conditions)


class Judge:
    def __init__(self, question: Question, searches: Searches) -> None:
        self._question, self._searches = question, searches
        elaboration = self._elaborated(question.facts)
        readings = {id(reading): reading for reading in (*elaboration.general, *elaboration.special)}
        settings = {
            key: Setting(reading, question.facts, question.cited) for key, reading in readings.items()
        }
        self.general = _with_natural_logarithms([settings[id(reading)] for reading in elaboration.general])
        self.special = _with_natural_logarithms([settings[id(reading)] for reading in elaboration.special])
        self._survey = cache(lambda setting: Survey(setting, searches, setting.claim, setting.signs))
        self._search = cache(lambda s: ProofSearch(self._guide(s), searches, self._goal(s), s))
        first = self.general[0]
        searches.plane = (*self.special, first)[0].reading.plane
        self._details = PaperStep(
            read_as=tuple(dict.fromkeys(str(setting.claim) for setting in self.general)),
            given=tuple(str(premise.formula) for premise in first.core if premise.fact),
            ambiguous=tuple(ambiguity.subject for ambiguity in elaboration.ambiguities),
            reading=first.spell(first.claim),
            is_probabilistic=any(part.op in ("E", "Pr", "Var") for part in subterms(first.claim)),
        )
        self._notes: list[str] = []
        self._widest = cache(lambda: self._elaborated((*question.facts, *question.further)))

    def _elaborated(self, facts: Sequence[Fact]) -> Elaboration:
        step = self._question.step
        hints = [hint for hint in (step.hints.cases,) if hint is not None]
        formulas = [*(fact.formula for fact in facts if fact.formula is not None), *hints]
        found, count = (
            elaborate(step.claim, formulas, step.notation, step.settings),
            len(self._question.facts),
        )
        whole = set[Term]().union(*map(may_be_whole, found.special[:1]))
        general = tuple(as_sequences(reading, count, whole, is_special=False) for reading in found.general)
        special = (as_sequences(one, count, may_be_whole(one), is_special=True) for one in found.special)
        shared = tuple(next((same for same in general if same == reading), reading) for reading in special)
        return replace(found, general=general, special=shared)

    def _guide(self, general: Setting) -> Survey:
        """A special reading has the plainer models, and an alarm needs its samples anyway."""
        return self._survey(next((s for s in self.special if s.claim is general.claim), general))

    def judgement(self) -> Judgement:
        try:
            return self._searched()
        except OutOfTime as error:
            return Judgement(Verdict.UNKNOWN, self._with_needs(), notes=(str(error),), is_cut_short=True)

    def _with_needs(self) -> PaperStep:
        return replace(self._details, needs=self.general[0].spell(residual(self.general[0].claim)))

    def _searched(self) -> Judgement:
        if self._question.step.hints.cite:
            return Judgement(Verdict.CITED, self._details)
        if supports := self._proofs(ProofSearch.find):
            return self._on_any_number(supports) or self._settled(supports)
        refuters = [self._refuter(k, self._survey(setting)) for k, setting in enumerate(self.special)]
        # What holds in the general reading holds in the special ones.
        survey = self._guide(self.general[0])
        seems_true = self._searches.is_thrifty and (survey.is_blocked or survey.met is None)
        if not seems_true and (alarm := self._alarm(refuters)):
            return alarm
        fails = bool(refuters) and all(refuter.fails_as_read for refuter in refuters)
        if not fails and (supports := self._proofs(ProofSearch.persist)):
            return self._on_any_number(supports) or self._settled(supports)
        return self._undefined(refuters) or self._unknown(refuters)

    def _proofs(self, find: Callable[[ProofSearch], Support | None]) -> list[Support]:
        supports: list[Support] = []
        for setting in self.general:
            search = self._search(setting)
            if supports and (alike := search.like(supports[0])):
                supports.append(alike)
                continue
            support = find(search)
            if search.contradictory:
                self._notes.append(_CONTRADICTION)
            if support is None:
                if supports:
                    self._notes.append(
                        f"it is ambiguous, and was proved with {self.general[0].reading.choices}"
                    )
                return []
            supports.append(search.with_fewest_conditions(support))
        return supports

    def _goal(self, setting: Setting) -> Stage:
        hints = self._question.step.hints
        test = setting.reading.assumptions[-1] if hints.cases is not None else None
        wanted = hints.induction and letters(hints.induction)
        over = (
            x
            for x in variables(setting.claim)
            if x.sort == "int" and wanted and setting.letter[x.name] in wanted
        )
        return Stage(
            setting.claim, cases=() if test is None else tuple(conjuncts(test)), induction=next(over, None)
        )

    def _settled(self, supports: Sequence[Support]) -> Judgement:
        pairs = zip(self.general, supports, strict=True)
        conditions = tuple(
            dict.fromkeys(s.spell(as_said(c)) for s, support in pairs for c in support.conditions)
        )
        used = sorted(
            {p.position for support in supports for p in support.premises if p.position is not None}
        )
        problems = (problem for support in supports for problem in support.proof.theorem.solver_problems)
        given = dict.fromkeys(str(p.formula) for p in supports[0].premises if p.fact)
        return Judgement(
            Verdict.CONDITIONAL if conditions else Verdict.PROVED,
            replace(self._details, conditions=conditions, given=tuple(given)),
            tuple(used),
            solver_problems=tuple(dict.fromkeys(problems)),
        )

    def _on_any_number(self, supports: Sequence[Support]) -> Judgement | None:
        """A sign may hide a slip: one that is given to an x, or one that makes an inequality an equality."""
        setting, searches = self.general[0], self._searches
        signs = [condition for condition in supports[0].conditions if condition not in setting.values]
        core = comparison(setting.claim)
        if not signs or core is None:
            return None
        if may_be_denied(self._question, setting, signs):
            return self._unknown([])
        reverse = with_sign(setting.claim, CONVERSE[core.op])
        givens = givens_of(supports[0].premises, *setting.values)
        is_turned = core.op in WEAK and not searches.seems_false(givens, reverse)
        is_turned = is_turned and searches.seems_false(givens, setting.claim)
        is_any = not self._question.extent.is_long and any(
            restricts_any_number(s, setting.letter) for s in signs
        )
        if not (is_turned or is_any):
            return None
        refuters = [self._refuter(k, Survey(s, searches, s.claim, ())) for k, s in enumerate(self.special)]
        found = (
            self._alarm(refuters) if is_turned or not any(refuter.doubts for refuter in refuters) else None
        )
        if found is not None and found.details.repair:
            return found
        return self._unknown(refuters) if is_turned else None

    def _refuter(self, position: int, survey: Survey) -> Refuter:
        return Refuter(self._question, survey, self._searches, partial(self._wide, position))

    def _wide(self, position: int) -> Setting | None:
        question = self._question
        if not question.further:
            return self.special[position]
        readings = self._widest().special
        same = [reading for reading in readings if reading.claim is self.special[position].claim]
        # The further facts may have changed a type or a name, and with it what the premises so far say.
        mine = self.special[position].reading.assumptions[: len(question.facts)]
        same = [reading for reading in same if reading.assumptions[: len(mine)] == mine]
        return Setting(same[0], (*question.facts, *question.further), question.cited) if same else None

    def _alarm(self, refuters: Sequence[Refuter]) -> Judgement | None:
        """One reading with a repair is enough: the author meant some one of them."""
        cases = list(zip(self.special, refuters, strict=True))
        if self._question.step.is_tentative:
            return None
        if not self._searches.is_thrifty and not all(refuter.seems_false() for refuter in refuters):
            return None
        with self._searches.allowance(_SUSPECTING):
            for setting, refuter in cases[:_MOST_MENDED]:
                if not refuter.seems_false():
                    return None
                # Few edits mend an equation, so the search for one is seldom in vain.
                with self._searches.allowance(_SUSPECTING * (2 if setting.claim.op == "==" else 1)):
                    if alarm := refuter.alarm():
                        return self._refuted(setting, alarm) if self._fail_too(refuters, refuter) else None
        return None

    def _fail_too(self, refuters: Sequence[Refuter], first: Refuter) -> bool:
        others = [other for other in refuters if other is not first and not first.answers_for(other)]
        with self._searches.allowance(math.inf):
            return all(map(Refuter.seems_false, others)) and all(o.alarm(needs_repair=False) for o in others)

    def _refuted(self, setting: Setting, alarm: Alarm) -> Judgement:
        details, failure = self._details, alarm.failure
        if alarm.repair is not None:
            edit = alarm.repair
            parts = difference(setting.claim, edit.claim)
            # A slip that was copied along its line is named once.
            parts = (edit.old, edit.new) if parts[0].size > 4 * max(edit.old.size, 4) else parts
            change = (edit.old.op, edit.new.op) if edit.side is None else map(setting.spell, parts)
            old, new = (_SIGNS.get(text, text) for text in change)
            details = replace(details, repair=setting.spell(edit.claim), change=(old, new))
        notes = [failure.sides]
        if len(self.special) > 1:
            notes.append(f"it fails in every reading, and is shown with {setting.reading.choices}")
        witness = {key: text for key, text in failure.witness.items() if _named(key, setting.names)}
        values = tuple((_respelled(key, setting), text) for key, text in witness.items())
        details = replace(details, values=values)
        untested = tuple(sorted({p.position for p in alarm.untested if p.position is not None}))
        return Judgement(Verdict.REFUTED, details, (), witness, tuple(filter(None, notes)), untested)

    def _undefined(self, refuters: Sequence[Refuter]) -> Judgement | None:
        if (
            not refuters
            or self._question.step.is_tentative
            or self._question.extent.is_long
            or any(refuter.fails_as_read or refuter.doubts.facts for refuter in refuters)
        ):
            return None
        missing: list[Term] = []
        for setting in self.special:
            if (condition := has_no_value(setting, self._searches)) is None:
                return None
            missing.append(condition)
        note = f"it needs {self.special[0].spell(missing[0])}, which holds nowhere in the stated range"
        return Judgement(Verdict.UNDEFINED, self._details, notes=(note,))

    def _unknown(self, refuters: Sequence[Refuter]) -> Judgement:
        first, notes = self.general[0], list(dict.fromkeys(self._notes))
        survey = self._guide(first)
        fails = survey.met is not None and not (survey.is_blocked or survey.untested)
        failing = next((refuter for refuter in refuters if fails or refuter.fails_as_read), None)
        doubted: tuple[int, ...] = ()
        if failing is not None:
            is_all = not self._searches.is_thrifty or set(survey.setting.tied) <= set(survey.met or ())
            notes.append(f"it does not follow from {'what was read' if is_all else 'the nearest facts'}")
            everything = self._question.all_facts
            doubted = tuple(everything.index(fact) for fact in failing.doubts.facts[:3])
        return Judgement(Verdict.UNKNOWN, self._with_needs(), notes=tuple(notes), doubted=doubted)


def _with_natural_logarithms(settings: list[Setting]) -> list[Setting]:
    """Beside an exponential, a derivative or an integral, a bare logarithm is the natural one."""
    natural = [setting for setting in settings if set(setting.reading.style.logarithms) <= {r"\ln"}]
    if not natural or len(natural) == len(settings):
        return settings
    parts = subterms(natural[0].claim, *(premise.formula for premise in natural[0].tied))
    return natural if any(part is E or part.op in _OF_CALCULUS for part in parts) else settings


def _named(key: str, names: Iterable[str]) -> str:
    """The variable that an entry of a witness is about, as x is for "x(2)"."""
    return next((name for name in names if key == name or key.startswith(f"{name}(")), "")


def _respelled(key: str, setting: Setting) -> str:
    name = _named(key, setting.names)
    spelling = setting.reading.style.spellings.get(name, (name,))
    inside = re.fullmatch(r"\((.*?)\)( .*)?", key.removeprefix(name))
    arguments = inside[1].split(", ") if inside else []
    holes = [piece for piece in spelling if isinstance(piece, int)]
    filled = (
        piece if isinstance(piece, str) else "".join(arguments[piece : piece + 1]) or r"\cdot"
        for piece in spelling
    )
    rest = ", ".join(arguments[len(set(holes)) :])
    case = rf"\text{{{inside[2]}}}" if inside and inside[2] else ""
    return "".join(filled) + f"({rest})" * bool(rest) + case


_SIGNS = {"<=": r"\le", ">=": r"\ge", "==": "="}
