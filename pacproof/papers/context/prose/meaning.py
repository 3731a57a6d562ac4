"""What a sentence assumes, defines and claims, and under which conditions."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from pacproof.papers.context.names import (
    COUNTERS,
    defines,
    indices,
    introduced,
    is_declaration,
    is_range,
    subject_of,
)
from pacproof.papers.context.prose.clauses import Clause, clauses
from pacproof.papers.context.prose.descriptions import Content, Description, Manner, describe
from pacproof.papers.context.prose.markers import Marker
from pacproof.papers.context.prose.phrases import Formula, Phrase
from pacproof.papers.limits import MAX_GUARDS
from pacproof.papers.math.api import head, letters
from pacproof.papers.math.syntax import OR, Expr, Operation, Property, Says, Symbol, items
from pacproof.runtime.errors import Span

# `plain` is a statement with no word that says what it is for: its place in the paper decides.
Mood: TypeAlias = Literal[
    "plain", "let", "choose", "define", "suppose", "standing", "where", "instance", "claim", "reason", "goal"
]
GuardKind: TypeAlias = Literal["all", "some", "if", "hedge", "chance"]

_MOODS: dict[Marker, Mood] = {
    "let": "let",
    "choose": "choose",
    "define": "define",
    "suppose": "suppose",
    "standing": "standing",
}
_MOODS |= {"then": "claim", "implies": "claim", "goal": "goal", "iff": "goal"}
_SUBORDINATE: dict[Marker, Mood] = {
    "letting": "choose",
    "assuming": "suppose",
    "since": "reason",
    "purpose": "goal",
}
_SUBORDINATE |= {"where": "where", "with": "where", "such": "where"}
_GUARDS: dict[Marker, GuardKind] = {"all": "all", "some": "some", "exists": "some", "if": "if"}
_GUARDS |= {"hedge": "hedge", "chance": "chance"}
ASSUMING = ("let", "choose", "define", "suppose", "standing")
_DEFINING = re.compile(
    r"\b(?:defined|given by|denote[ds]?|definition of|is|are|by|as|via|reads?)"
    r"(?: as| by)?(?: follows)?(?: [SD]\d+)?$"
)
# What follows these describes the members of a set or the outcomes in an event, and is not assumed.
_EMBEDDING = re.compile(
    r"\bthe (?:[a-z]+ )?(?:(?:event|probability|indicator) (?:that|[oi]n which)|(?:set|number|fraction) of)\b"
    r"|\bthe (?:[a-z]+ )?event$"
)
_PRESENTING = re.compile(
    r"\b(?:the|an?) (?:[a-z-]+ ){0,3}(?:function|objective|loss|update|rule|estimat(?:e|or)|iteration"
    r"|recursion"
    r"|model|quantity|statistic|potential) D\d+$"
)
_ONE = re.compile(r"(?!.*\b(?:not?|never|cannot|is|are|called|say)\b)[a-z -]+ an? (?:[a-z-]+ )?[a-z]+")
_AFTER_A_NOUN = re.compile(
    r"\b(?:the|an?) (?:[a-z-]+ )?(?!bound|(?:in)?equa|identity|relation|following|estimate)[a-z]+ D\d+$"
)
_POSTULATING = re.compile(
    r"(?:the |our )?(?:[a-z]+ )?(?:noise|oracle|step[ -]?size|rate|parameter|constant|data|feature|input"
    r"|reward)s?"
    r"(?: T\d+)? (?:satisf\w+|obeys?) D\d+"
)
_SELECTING = re.compile(
    r"\bthe (?:first|last|smallest|largest|least|earliest|latest) (?:[a-z]+ ){0,2}[TS]\d+$"
)
_HALF_A_SUBJECT = re.compile(
    r"(?!.*\b(?:is|are|be)\b)(?:the|at least|at most|exactly|one) (?:[a-z]+ )*of T\d+"
)
_OF_A_LAW = {Property.INDEPENDENT, Property.INDEPENDENT_OF, Property.IID, Property.HAS_VARIANCE}
_DERIVING = re.compile(r"(?!starting|following|according|using the notation|learning|training)[a-z]+ing\b")


@dataclass(eq=False)
class Statement:
    """A formula or a description. With neither, it stands for words that were not understood."""

    mood: Mood
    letters: frozenset[str]
    formula: Formula | None = None
    expr: Expr | None = None  # None for a display, whose links are in `formula`
    manner: Manner = "mentioned"
    guards: list["Guard"] = field(default_factory=list)  # outermost first
    is_named: bool = False  # words such as "is given by" lead to it
    predicates: bool = True  # its words say that something is so, and do not only name it
    is_required: bool = False  # it comes after "such that" or "with"
    qualifies: bool = False  # and that goes on from a statement in words, as in "it is a point with ..."
    is_presented: bool = False  # a noun leads to it, as in "we arrive at the loss ..."
    is_after_noun: bool = False  # any noun does, as in "give it the weight ..."
    is_postulated: bool = False  # it is said of the model's own parts: "the noise satisfies ..."
    is_derived: bool = False  # a reason or words such as "Expanding," lead to it
    restricts: bool = False  # its unread words pick out some of the things that they name
    only_names: bool = False  # they say what a thing is called
    trails: bool = False  # it comes after the formula that it is said for


@dataclass(eq=False)
class Guard:
    """A "for all", an "if" or the like.

    A `hedge` or a `chance` is a condition that no formula here states.
    """

    kind: GuardKind
    statements: list[Statement] = field(default_factory=list)
    bound: list[Expr] = field(default_factory=list)  # the subjects of a "for all" or a "for some"
    is_explicit: bool = (
        False  # it says "all", "every" or "any", where a mere "for" may only state a condition
    )
    span: Span | None = None  # of its sentence
    source: str = ""
    cue: str = ""  # the words that begin it
    lingers: bool = True  # its variables stay in their range after the sentence
    is_noted: bool = False  # its displays have been listed
    opposite: "Guard | None" = None  # of an "otherwise", the "if" before it
    is_witnessed: bool = False  # what it says there is has been given a name


@dataclass
class Meaning:
    statements: list[Statement]
    guards: list[Guard]  # those still in force at its end, for a list or a "Then" that follows
    mood: Mood
    is_open: bool  # it ends before saying what it is about, as "Assume that:" does
    idle: list[Guard]  # those that govern no formula
    absorbed: list[Formula]  # displays that are a part of a term, as after "the event that"
    has_alternatives: bool = False

    def as_alternatives(self) -> None:
        """One of its formulas holds, so that none may be used."""
        self.has_alternatives = True
        for statement in self.statements:
            if statement.manner in ("stated", "described") and statement.mood != "where":
                statement.manner = "mentioned"

    def disown(self) -> None:
        """Its formulas are wrong, or wished for, or somebody else's."""
        for statement in self.statements:
            if statement.mood in ("plain", "claim", "define", "choose", "reason") and statement.formula:
                statement.mood, statement.manner = "plain", "mentioned"

    @property
    def only_condition(self) -> Guard | None:
        guards = {*self.idle, *(guard for statement in self.statements for guard in statement.guards)}
        return next((guard for guard in guards if guard.kind == "if"), None) if len(guards) == 1 else None

    @property
    def subject(self) -> Expr | None:
        """What a "they" in the next sentence stands for: the last thing that this one introduced."""
        named = (
            subject_of(each.expr)
            for each in reversed(self.statements)
            if each.expr and each.mood in ("let", "define") and each.manner != "mentioned"
        )
        return next(named, None)


def interpret(phrase: Phrase, mood: Mood, guards: list[Guard], before: Meaning | None) -> Meaning:
    return _Interpreter(phrase, mood, list(guards), before).run()


class _Interpreter:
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
        self.is_derived = self.has_verb = self.is_selecting = self.is_final = False
        self.embedding: Formula | None = None  # the name of the set or event that is being described
        self.named = frozenset[str]()  # the letters of the clause that a "with" goes on from
        self.given: Expr | None = None  # the T of "given T"

    def run(self) -> Meaning:
        has_subject, predicates = True, False
        is_lost = False  # in words that were not understood, as after "the ball with centre x and"
        others: list[Formula] = []  # subjects that still wait for a verb
        for number, clause in enumerate(self.clauses):
            if clause.cue == "so that" and self._is_specifying(clause):
                clause = self.clauses[number] = replace(clause, marker="such")
            elif self._is_range(clause):
                clause = self.clauses[number] = replace(clause, marker="all", cue="for")
            earlier = (
                self.subject if clause.marker in ("", "such", "with") and ";" not in clause.joint else None
            )
            others = others if not clause.marker and clause.joint in ("and", ",", ", and") else []
            is_naming = "define" in (clause.marker, self.mood) or clause.marker == "letting"
            is_resumed = (
                self.side is not None and clause.joint == "," and clause.text.startswith(("is ", "are "))
            )
            earlier = None if "whose" in clause.joint or is_resumed else earlier
            description = describe(clause.text, self.phrase, earlier, others, is_naming=is_naming)
            if (
                is_lost
                and not (clause.marker or description.predicates)
                and re.fullmatch(r"[a-z ]*T\d+ in T\d+", clause.text)
            ):
                description = Description(
                    unread=frozenset().union(*(f.letters for f in self.phrase.marks(clause.text)))
                )
            if self._is_severed(number):
                description = Description(unread=self._letters(number - 1, number), predicates=True)
            if self._is_explained(number):
                description.unread = None
            if self._is_embedded(clause, description):
                self._embed(clause.text)
                continue
            self._begin_embedding(clause, description)
            description.predicates |= predicates and not (description.has_subject or clause.marker)
            predicates = description.predicates
            self.is_derived |= clause.marker in ("since", "letting") or bool(_DERIVING.match(clause.text))
            is_lost = description.unread is not None and "S" not in clause.text
            is_bare = (
                description.subject is not None and description.has_subject and not description.predicates
            )
            is_bare &= clause.marker != "letting"
            others = [*others, description.subject] if is_bare and description.subject else []
            self._turn(number, clause, description)
            if (
                clause.marker == "such" and self.side == "where" and not has_subject
            ):  # "there is no x for which"
                description.contents = [replace(each, manner="mentioned") for each in description.contents]
            has_subject = (
                description.subject is not None or not clause.text or bool(_ONE.fullmatch(clause.text))
            )
            self.is_final = clause.text[-1:].isdigit() and not any(
                each.marker in _MOODS or not (each.marker or each.joint in ("and", ", and"))
                for each in self.clauses[number + 1 :]
            )
            self._say(clause, description)
            if not self.is_required:
                self.named = frozenset().union(*(each.letters for each in self.phrase.marks(clause.text)))
            is_main = not (self.side or self.guard) and self.mood in ("plain", "claim")
            self.has_verb |= is_main and (description.predicates or self.mood == "claim")
        if any(clause.marker == "iff" for clause in self.clauses):
            for statement in self.statements:
                if statement.mood in ("plain", "claim") and statement.manner in ("stated", "described"):
                    statement.mood = "goal"
        if any(re.search(r"\brespectively$", clause.text) for clause in self.clauses):
            for statement in self.statements:  # there is no telling which word is for which letter
                if statement.manner == "described" and len(statement.letters) > 1:
                    statement.manner = "mentioned"
        if aside := frozenset().union(*(formula.letters for formula in self.phrase.aside)):
            self.statements.append(Statement("plain", aside, predicates=False))
        used = {id(guard) for statement in self.statements if statement.formula for guard in statement.guards}
        idle = [guard for guard in self.all_guards if id(guard) not in used]
        is_open = not any(statement.formula for statement in self.group) or self.guard is not None
        return Meaning(self.statements, self.prefix, self.mood, is_open, idle, self.phrase.absorbed)

    def _is_specifying(self, clause: Clause) -> bool:
        """Whether a "so that" says what is chosen. After a comma it does, if it spells out unread words."""
        is_in_words = bool(self.group) and self.group[-1].formula is None and bool(self.group[-1].letters)
        return (self.side or self.mood) in ("choose", "let") and (not clause.joint or is_in_words)

    def _letters(self, *numbers: int) -> frozenset[str]:
        formulas = (each for number in numbers for each in self.phrase.marks(self.clauses[number].text))
        return frozenset().union(*(each.letters for each in formulas))

    def _is_severed(self, number: int) -> bool:
        """Whether its subject is only the end of one, as y is in "the sum of x and y is positive"."""
        clause, before = self.clauses[number], self.clauses[number - 1].text if number else ""
        if clause.marker or not re.match(r"T\d+ (?:is|has|lies) (?!.*[SD]\d)", clause.text):
            return False
        if clause.joint in ("or", ", or"):
            return bool(re.fullmatch(r"(?:either |the [a-z ]+)?T\d+", before))
        return clause.joint == "and" and bool(_HALF_A_SUBJECT.fullmatch(before))

    def _is_explained(self, number: int) -> bool:
        """In "the losses are bounded: S", the formula says what the words mean."""
        following = self.clauses[number + 1 : number + 2]
        return "S" not in self.clauses[number].text and any(
            (each.marker == "namely" or (each.joint == ":" and not each.marker))
            and re.match(r"[SD]\d", each.text)
            for each in following
        )

    def _is_embedded(self, clause: Clause, description: Description) -> bool:
        if self.is_selecting and not clause.joint:  # "it stops at the first t with ..."
            return clause.marker in ("such", "with", "where", "if")
        if self.embedding is None or (description.predicates and clause.joint):
            return False
        name = subject_of(self.embedding.expr) if self.embedding.expr else None
        if name and any(head(name) in formula.letters for formula in self.phrase.marks(clause.text)):
            return False  # "the number of arms, with K > 1"
        if clause.joint:
            return clause.joint in ("and", "or") and not clause.marker and clause.text.startswith("S")
        return clause.marker in ("such", "with", "all", "some", "if", "where", "exists")

    def _embed(self, words: str) -> None:
        self.phrase.absorbed += [each for each in self.phrase.marks(words) if each.math.environment]

    def _begin_embedding(self, clause: Clause, description: Description) -> None:
        found = _EMBEDDING.search(clause.text)
        is_named = found and description.subject in self.phrase.marks(clause.text[: found.start()])
        self.embedding = description.subject if is_named else None
        self.is_selecting = bool(_SELECTING.search(clause.text)) and (
            self.mood not in ASSUMING or len(self.phrase.marks(clause.text)) > 1
        )
        if found and is_named:
            inside = self.phrase.marks(clause.text[found.end() :])
            description.contents = [each for each in description.contents if each.formula not in inside]
            self._embed(clause.text[found.end() :])

    def _is_range(self, clause: Clause) -> bool:
        """The "for" is often left out of ", i = 1, ..., n"."""
        last = self.group[-1].formula if self.group and not self.guard else None
        if clause.marker or clause.joint != "," or not last or not re.fullmatch(r"S\d+", clause.text):
            return False
        expr, said = (
            self.phrase.formula(clause.text).expr,
            last.expr or next((each.bare for each in last.links), None),
        )
        return bool(expr and said and is_range(expr) and indices(said) & set(introduced(expr)) & COUNTERS)

    def _turn(self, number: int, clause: Clause, description: Description) -> None:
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
            self._begin_main(number, clause, _MOODS[marker])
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
        free = frozenset().union(*(each.letters for each in self.phrase.marks(clause.text)))
        return (
            clause.joint == ","
            and guard.kind == "all"
            and all(free.isdisjoint(letters(x)) for x in guard.bound)
        )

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
        if mood in ASSUMING and self.has_main:
            self.prefix = []
        is_inside = mood == "claim" and (
            self.is_required or (not self.has_main and self.mood in ("goal", "suppose", "standing"))
        )
        is_inside &= self.guard is not None or not self.clauses[number - 1].text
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
        return not any(each.marker in _MOODS or "D" in each.text for each in self.clauses[number + 1 :])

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
            within = before.statements if before and before.kind == "if" and not clause.joint else []
            for statement in within or (self.group if kind == "all" else self._last_run()):
                statement.guards.insert(0 if kind == "some" else len(statement.guards), guard)
        elif self.side and not self.group:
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
                free = frozenset().union(*(each.letters for each in self.phrase.marks(clause.text)))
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
            if clause.marker in _MOODS:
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
                return is_binder and bool(_subjects(description) & governed)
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
            (each.marker in _MOODS and each.marker != "iff" and "and" not in each.joint)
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
        return is_said and (
            ";" in clause.joint
            or (clause.joint in (",", ":") and "D" in clause.text and self.mood != "define")
        )

    def _say(self, clause: Clause, description: Description) -> None:
        mood, guard = self.side or self.mood, self.guard
        new = [self._statement(mood, content, clause) for content in description.contents]
        is_condition = guard is not None and guard.kind == "if" and description.predicates
        if description.unread or (description.unread is not None and (is_condition or not new)):
            new.append(Statement(mood, description.unread, restricts=description.restricts))
            new[-1].only_names = description.only_names and mood not in ("suppose", "standing")
        if clause.marker == "letting" and description.subject and not description.contents:
            self.given = description.subject.expr
        is_term = bool(re.fullmatch(r"[a-z -]*T\d+", clause.text)) and description.has_subject
        is_aside = not clause.text or (
            clause.marker in ("with", "such") and not (description.predicates or is_term)
        )
        self.subject = (self.subject if is_aside else None) or description.subject or description.last
        target = guard.statements if guard else self.statements
        if "or" in clause.joint.split() and clause.marker != "namely":
            new = self._either(target, new, is_listed=self._ends_list(clause))
        elif self._continues_an_option(clause):
            for statement in new:
                statement.manner = "mentioned"
        self.is_required = clause.marker in ("such", "with") or (
            self.is_required and clause.marker not in _MOODS
        )
        for statement in new:
            statement.is_required, statement.is_derived = self.is_required, self.is_derived
            is_range_only = statement.expr is not None and is_declaration(statement.expr)
            statement.qualifies = (
                self.is_required
                and (self.has_verb or (self.is_final and not self.has_main))
                and not (is_range_only and statement.letters.isdisjoint(self.named))
            )
            statement.is_presented = bool(_PRESENTING.search(clause.text))
            statement.is_after_noun = bool(_AFTER_A_NOUN.search(clause.text))
            statement.is_postulated = bool(_POSTULATING.fullmatch(clause.text)) and not self.is_derived
            statement.predicates, statement.trails = (
                description.predicates,
                bool(self.side) and self.is_postfix,
            )
            outer = [] if guard else self.prefix
            if mood == "where" and statement.expr and defines(statement.expr):
                outer = [other for other in outer if other.kind == "all"]
            statement.guards = [*outer, *(other for other in self.inner if self._is_within(other, guard))]
        target += new
        if guard and guard.kind != "if":
            subject = description.subject or description.last
            named = [
                each.expr
                for each in description.contents
                if each.manner == "attributed" and each.formula is subject
            ]
            guard.bound += [each.subject for each in named if isinstance(each, Says)]
            is_bound = description.has_subject and not (clause.marker in ("with", "such") and guard.bound)
            guard.bound += [subject.expr] if subject and subject.expr and is_bound else []
        elif not (guard and self.is_postfix):
            self.group += new
        self.has_main |= not guard and not self.side and any(statement.formula for statement in new)

    def _is_within(self, inner: Guard, outer: Guard | None) -> bool:
        return outer is None or (
            outer in self.all_guards and self.all_guards.index(inner) > self.all_guards.index(outer)
        )

    def _statement(self, mood: Mood, content: Content, clause: Clause) -> Statement:
        expr = content.expr or content.formula.expr
        if isinstance(expr, Says) and expr.property is Property.FIXED and self.given and not self.side:
            expr = Says(Property.MEASURABLE, expr.subject, (self.given,))
        found = letters(expr) if expr else content.formula.letters
        if isinstance(expr, Says) and expr.property in _OF_A_LAW and self.given and not self.side:
            return Statement(mood, found)  # it is so only given that
        return Statement(
            mood, found, content.formula, expr, content.manner, is_named=bool(_DEFINING.search(clause.text))
        )

    def _continues_an_option(self, clause: Clause) -> bool:
        """Whether it is the C of "A, or B and C"."""
        before = self.clauses[: self.clauses.index(clause)]
        is_plain = clause.joint == "and" and not clause.marker
        return (
            is_plain and bool(before) and "or" in before[-1].joint.split() and before[-1].marker != "namely"
        )

    def _ends_list(self, clause: Clause) -> bool:
        """Whether it is the last of "A, B or C"."""
        before = self.clauses[self.clauses.index(clause) - 1]
        return before.joint == "," and not before.marker and bool(re.fullmatch(r"[SD]\d+", before.text))

    def _either(self, target: list[Statement], new: list[Statement], *, is_listed: bool) -> list[Statement]:
        """Two formulas make one disjunction. Anything else with "or" in it is unread."""
        if not target:
            return new
        last = target[-1]
        for statement in (self.guard.statements if self.guard else self.group)[:-1] if is_listed else ():
            statement.manner = "mentioned"
        both = last.letters.union(*(statement.letters for statement in new))
        if len(new) == 1 and last.expr and new[0].expr and last.manner == new[0].manner != "mentioned":
            last.expr, last.letters = Operation(OR, (last.expr, new[0].expr)), both
            return []
        for statement in [*(each for each in target if each.formula is last.formula), *new]:
            statement.manner = "mentioned"
        return new


def _subjects(description: Description) -> frozenset[str]:
    return description.subject.letters if description.subject else frozenset()
