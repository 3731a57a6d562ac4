"""Which clause of a sentence governs which: the main clause, those under it, and the guards."""

import re
from dataclasses import replace

from pacproof.papers.context.names import (
    COUNTERS,
    is_declaration,
    subject_of,
)
from pacproof.papers.context.prose.clauses import Clause, clauses
from pacproof.papers.context.prose.describing.contents import Description
from pacproof.papers.context.prose.markers import Marker
from pacproof.papers.context.prose.meaning import ASSUMING, Guard, GuardKind, Meaning, Mood, Statement
from pacproof.papers.context.prose.phrases import Formula, Phrase
from pacproof.papers.math.api import letters
from pacproof.papers.math.syntax import Symbol, items
from pacproof.runtime.limits import MAX_GUARDS

MOODS: dict[Marker, Mood] = {
    "let": "let",
    "choose": "choose",
    "define": "define",
    "suppose": "suppose",
    "standing": "standing",
    "then": "claim",
    "implies": "claim",
    "goal": "goal",
    "iff": "goal",
}
_SUBORDINATE: dict[Marker, Mood] = {
    "letting": "choose",
    "assuming": "suppose",
    "since": "reason",
    "purpose": "goal",
    "where": "where",
    "with": "where",
    "such": "where",
}
_GUARDS: dict[Marker, GuardKind] = {
    "all": "all",
    "some": "some",
    "exists": "some",
    "if": "if",
    "hedge": "hedge",
    "chance": "chance",
}

_PROMISING = re.compile(r"(?:guarantee|ensure|give|yield|produce|show)s?\b")  # "suppose it gives ..."


class Structure:
    """Which part of the sentence is being read, and the statements and guards so far."""

    def __init__(self, phrase: Phrase, mood: Mood, guards: list[Guard], before: Meaning | None) -> None:
        self.phrase, self.clauses = phrase, clauses(phrase)
        self.last_if = before.only_condition if before else None
        self.mood, self.prefix = mood, guards  # of the main clause
        self.side: Mood | None = None  # the mood of the subordinate clause that is being read
        self.guard: Guard | None = None  # the guard that is being read
        self.outer: Guard | None = None  # the "if" that it stands in
        self.inner: list[Guard] = []  # guards of the subordinate clause alone
        self.is_postfix = self.has_main = self.is_required = False
        self.group: list[Statement] = []  # those that a guard after them would govern
        self.statements: list[Statement] = []
        self.all_guards: list[Guard] = []
        self.subject: Formula | None = None

    def turn(self, number: int, clause: Clause, description: Description) -> None:
        """Settle what the clause belongs to."""
        marker = clause.marker
        if marker in _GUARDS:
            self._begin_guard(
                number, clause, _GUARDS[marker] if len(self.all_guards) < MAX_GUARDS else "hedge"
            )
        elif marker == "namely":
            self.guard = None if self.is_postfix else self.guard
            self.mood = "plain" if self.mood == "claim" and not self.has_main else self.mood
        elif marker == "with" and self.guard and self.is_postfix and self._is_apart(clause, self.guard):
            self._begin_side(number, clause, "where")
        elif marker in ("such", "with") and self.guard and (self.guard.kind != "some" or marker == "with"):
            return
        elif marker in ("such", "with") and (
            self.guard or (self.mood in (*ASSUMING, "goal") and not self.side)
        ):
            self._to_main(self.mood)
        elif marker in _SUBORDINATE:
            self._begin_side(number, clause, _SUBORDINATE[marker])
        elif marker:
            self._begin_main(number, clause, MOODS[marker])
        elif (self.guard or self.side) and not self._continues(number, description):
            if self.outer or (self.inner and self.guard):
                self.guard, self.outer = self.outer, None
            else:
                self._to_main(self.mood)
        elif (
            self.mood in ASSUMING
            and not (self.guard or self.side)
            and self._leaves_assumption(number, clause)
        ):
            self._to_main("plain")

    def _is_apart(self, clause: Clause, guard: Guard) -> bool:
        """In "for all x, with c > 0", c is no condition on x."""
        free = self.letters_in(clause)
        if guard.kind == "if":
            said = frozenset().union(*(each.letters for each in guard.statements))
            return clause.joint == "," and bool(said) and said <= COUNTERS - free
        is_free = all(free.isdisjoint(letters(x)) for x in guard.bound)
        return clause.joint == "," and guard.kind == "all" and is_free

    def letters_in(self, clause: Clause) -> frozenset[str]:
        return frozenset().union(*(each.letters for each in self.phrase.marks(clause.text)))

    def start_afresh(self) -> None:
        """What follows is a main clause of its own, and free of a condition in words that has just ended."""
        if self.guard and self.guard.kind == "if":
            self.prefix = [guard for guard in self.prefix if guard is not self.guard]
        self._to_main("plain")
        self.group, self.subject = [], None

    def _to_main(self, mood: Mood) -> None:
        self.guard = self.outer = self.side = None
        self.inner, self.group = [], self.group if mood == self.mood and self.is_postfix else []
        self.mood, self.is_postfix = mood, False

    def _begin_main(self, number: int, clause: Clause, mood: Mood) -> None:
        if mood == "claim" and self.inner and not (self.outer.statements if self.outer else self.group):
            # "since for all x we have ..."
            self.guard, self.outer = self.outer, None
            return
        if clause.marker == "implies" and not clause.joint and not self.guard and self._is_premise():
            premises = [statement for statement in self.group if statement in self.statements]
            self.statements = [statement for statement in self.statements if statement not in premises]
            self.prefix = [*self.prefix, Guard("if", [replace(each, guards=[]) for each in premises])]
        if mood in ASSUMING and self.has_main:  # only the guards that have just been opened go on
            used = {guard for statement in self.statements for guard in statement.guards}
            self.prefix = [guard for guard in self.prefix if guard not in used and self.guard]
        is_inside = mood == "claim" and (
            self.is_required or (not self.has_main and self.mood in ("goal", "suppose", "standing"))
        )
        before = self.clauses[number - 1].text
        is_its_verb = not clause.joint and _PROMISING.match(clause.cue) and not re.search(r"[SD]\d", before)
        is_inside &= self.guard is not None or not before
        is_inside |= bool(is_its_verb) and self.clauses[number - 1].marker in ("suppose", "standing")
        is_kept = is_inside or (mood == "claim" and self.mood == "goal" and ";" not in clause.joint)
        if mood == "claim" and self.guard and self.guard.kind == "if" and not self.guard.statements:
            return  # "if we have ..."
        if mood in ASSUMING and self.guard and self.guard.kind == "if" and not self.guard.statements:
            self.prefix = [guard for guard in self.prefix if guard is not self.guard]  # "if we set ..."
            self.all_guards = [guard for guard in self.all_guards if guard is not self.guard]
            self.guard, self.side = None, mood
            return
        self._to_main(self.mood if is_kept else mood)
        self.group, self.subject = [], None

    def _is_premise(self) -> bool:
        last = self.group[-1] if self.group else None
        return bool(last and last.expr and last.manner == "stated" and not self.side)

    def _begin_side(self, number: int, clause: Clause, mood: Mood) -> None:
        before = self.clauses[number - 1] if number else None
        if clause.marker in ("with", "such") and self.side and self.side != "reason":
            return
        if clause.marker == "with" and before and re.search(r"\bR\b|lemma|theorem|inequality", before.text):
            mood = "instance"
        if mood == "suppose" and self.has_main:
            mood = "where"
        goes_on = self.side is not None and self.is_postfix
        is_after = self.has_main and (not re.search(r"and|;|:", clause.joint) or self._is_last_word(number))
        self.is_postfix = goes_on or is_after or clause.marker == "where"
        self.guard, self.outer, self.side, self.inner, self.group = None, None, mood, [], []

    def _is_last_word(self, number: int) -> bool:
        """Whether no main clause follows."""
        return not any(each.marker in MOODS or "D" in each.text for each in self.clauses[number + 1 :])

    def _begin_guard(self, number: int, clause: Clause, kind: GuardKind) -> None:
        guard, before = Guard(kind, is_explicit=clause.cue != "for", cue=clause.cue), self.guard
        if clause.cue in ("otherwise", "else", "if not"):
            guard.opposite = next((each for each in self.all_guards[::-1] if each.kind == "if"), self.last_if)
        self.all_guards.append(guard)
        self.subject = None
        is_chained = before is not None and before.kind != "if" and self.is_postfix
        has_target = any(statement.formula for statement in self.group) and (
            before is None or before.kind == "if" or is_chained
        )
        following = self.clauses[number + 1 : number + 2]
        is_attached = not clause.joint and not any(not each.joint and not each.marker for each in following)
        has_target |= bool(self.group) and before is None and not self._leads(number)
        has_target &= not (
            before and kind == before.kind == "if" and "and" in clause.joint and not self.is_postfix
        )
        opened = self.outer or before
        if opened and opened.kind == "if" and not opened.statements:
            self.inner.append(guard)
            self.outer = opened
        elif has_target and clause.marker != "exists" and (is_attached or not self._leads(number)):
            if before and not self.is_postfix:
                self.outer = before
            self.is_postfix = self.outer is None or self.is_postfix
            guard.kind = kind = "some" if clause.cue == "for" and re.match(r"an? ", clause.text) else kind
            guard.follows = True
            within = before.statements if before and before.kind == "if" and not clause.joint else []
            governed = within or (self.group if kind == "all" else self._last_run())
            if kind == "if" and (free := self.letters_in(clause)) and free <= COUNTERS:  # "whenever i < j"
                governed = [each for each in governed if each.letters & free] or governed
            for statement in governed:
                statement.guards.insert(0 if kind == "some" else len(statement.guards), guard)
        elif self.side and not self.group and not (clause.joint == "," and self.clauses[number - 1].text):
            self.inner.append(guard)
        else:
            if (
                self.mood in ("suppose", "standing")
                and clause.cue == "for"
                and re.match(r"an? ", clause.text)
            ):
                guard.kind = "some"  # "assume that for a level a, ..."
            if self.has_main and kind in ("if", "hedge", "all") and before is None:
                self.prefix = [
                    other
                    for other in self.prefix
                    if other.kind
                    not in (kind, "hedge", "if" if clause.cue in ("otherwise", "else") else kind)
                ]
            if self.has_main and before is None:  # another case
                free = self.letters_in(clause)
                self.prefix = [
                    other
                    for other in self.prefix
                    if other.kind == "some"
                    or not (free and all(each.letters == free for each in other.statements))
                    or not other.statements
                ]
            if self.has_main and self.mood in ASSUMING and kind == "if" and clause.joint:
                self.mood = "plain"
            self.prefix = [*self.prefix, guard]
            self.side, self.outer, self.inner, self.is_postfix, self.group = None, None, [], False, []
        self.guard = guard

    def _last_run(self) -> list[Statement]:
        """An "if" after "A if B, and C" governs C alone."""
        cut = [
            n
            for n, each in enumerate(self.group)
            if each.guards and each.guards[-1] not in self.prefix and each.guards[-1].kind == "if"
        ]
        return self.group[cut[-1] + 1 :] or self.group if cut else self.group

    def _leads(self, number: int) -> bool:
        """Whether a guard has a main clause of its own after it."""
        for clause in self.clauses[number + 1 :]:
            if clause.marker in MOODS:
                return (
                    not re.search(r"and|;", clause.joint)
                    and clause.marker != "implies"
                    and bool(re.match(r"[SD]\d", clause.text))
                )
            if clause.marker in ("such", "with", "all") or (
                not clause.marker and clause.joint in ("and", "or")
            ):
                continue
            return not clause.marker and clause.joint in (",", ":", "") and not self._only_declares(clause)
        return False

    def _only_declares(self, clause: Clause) -> bool:
        formulas = self.phrase.marks(clause.text)
        bound = frozenset().union(*map(letters, self.guard.bound)) if self.guard else frozenset()
        subjects = [each for formula in formulas if formula.expr and (each := subject_of(formula.expr))]
        if any(
            not isinstance(item, Symbol) and letters(item) & bound
            for each in subjects
            for item in items(each)
        ):
            return False  # "for all t, a_t > 0"
        return (
            bool(formulas)
            and not clause.text.startswith("the ")
            and all(formula.expr and is_declaration(formula.expr) for formula in formulas)
        )

    def _continues(self, number: int, description: Description) -> bool:
        """Whether a clause with no marker goes on with the guard or the subordinate clause before it."""
        clause, guard = self.clauses[number], self.guard
        is_empty = not (guard.statements if guard else self.group)
        if not description.has_subject and not is_empty:
            return True
        if guard and guard.kind in ("hedge", "chance"):
            return False
        if guard and guard.kind != "if":
            is_binder = self._only_declares(clause) or bool(
                re.fullmatch(r"(?:(?:all|every|each|any|some) )?T\d+", clause.text)
            )
            is_last = number == len(self.clauses) - 1 and not self.is_postfix and clause.joint == ","
            if (self.is_postfix or self.outer) and guard not in self.inner:
                governed = frozenset().union(
                    *(each.letters for each in self.statements if guard in each.guards)
                )
                after = self.clauses[number + 1 : number + 2]
                has_guard = any(each.cue == guard.cue and not each.joint for each in after)
                return is_binder and not has_guard and bool(_subjects(description) & governed)
            return (is_binder and not is_last) or (clause.joint == "and" and "D" not in clause.text)
        if not clause.joint and self.clauses[number - 1].marker == "with":
            return False
        if is_empty and self.clauses[number - 1].text == "":
            return True
        if ";" in clause.joint or (":" in clause.joint and not self.is_postfix):
            return False
        if clause.joint in ("and", "or") or (self.is_postfix and not guard):
            return self.side != "reason" or "D" not in clause.text or not self.is_postfix
        if self.is_postfix or "D" in clause.text:
            return False
        later = self.clauses[number + 1 :]
        has_main = any(
            (each.marker in MOODS and each.marker != "iff" and "and" not in each.joint)
            or (not each.marker and each.joint == ",")
            for each in later
        )
        return has_main and (
            "and" in clause.joint or "or" in clause.joint or bool(re.fullmatch(r"S\d+", clause.text))
        )

    def _leaves_assumption(self, number: int, clause: Clause) -> bool:
        """In "Let S0, D1" the display is a claim."""
        is_said = (
            any(statement.formula for statement in self.group) and self.clauses[number - 1].marker != "namely"
        )
        is_awaited = number > 1 and self.clauses[number - 2].text == "that"  # "and that, with S1, D2"
        return (is_said and not is_awaited) and (
            ";" in clause.joint
            or (clause.joint in (",", ":") and "D" in clause.text and self.mood != "define")
        )


def _subjects(description: Description) -> frozenset[str]:
    return description.subject.letters if description.subject else frozenset()
