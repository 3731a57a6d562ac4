"""Reading a sentence clause by clause, to its meaning."""

import re
from dataclasses import replace

from pacproof.papers.context.names import (
    COUNTERS,
    defines,
    indices,
    introduced,
    is_declaration,
    is_range,
    subject_of,
)
from pacproof.papers.context.prose.calculations import begins_calculation, is_taken_for_granted
from pacproof.papers.context.prose.clauses import Clause
from pacproof.papers.context.prose.describing.contents import Content, Description
from pacproof.papers.context.prose.describing.descriptions import describe
from pacproof.papers.context.prose.describing.leftovers import concerned, is_measured
from pacproof.papers.context.prose.meaning import ASSUMING, Guard, Meaning, Mood, Statement
from pacproof.papers.context.prose.phrases import Formula, Phrase
from pacproof.papers.context.prose.qualifiers import qualify
from pacproof.papers.context.prose.structure import MOODS, Structure
from pacproof.papers.math.api import head, is_statement, letters
from pacproof.papers.math.syntax import DOTS, OR, Expr, Operation, Property, Says, Symbol, items

_DEFINING = re.compile(
    r"\b(?:defined|given by|denote[ds]?|definition of|is|are|by|(?<!^)(?<!, )as|as follows|via|reads?)"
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
_OWN_SUBJECT = re.compile(r"(?:the|an?) [a-z -]+ (?:is|are|can|may|has|have) [a-z -]+")
_DERIVING = re.compile(
    r"(?!starting|following|according|using the notation|learning|training|\w+thing)[a-z]+ing\b"
)


def interpret(phrase: Phrase, mood: Mood, guards: list[Guard], before: Meaning | None) -> Meaning:
    return _Interpreter(phrase, mood, list(guards), before).run()


def _fixed(clause: Clause, description: Description) -> list[Content]:
    """After "fix a level t", t is not random. To fix a capital may be to condition on it."""
    subject = description.subject
    if not (clause.cue.endswith("fix") and subject and isinstance(subject.expr, Symbol)):
        return []
    is_small = subject.expr.letter.lstrip("\\").islower() and "{" not in subject.expr.letter
    is_plain = (
        is_small and not description.contents and re.fullmatch(r"(?!.*random)[a-z -]*T\d+", clause.text)
    )
    return [Content("attributed", subject, Says(Property.FIXED, subject.expr))] * bool(is_plain)


class _Interpreter(Structure):
    def __init__(self, phrase: Phrase, mood: Mood, guards: list[Guard], before: Meaning | None) -> None:
        super().__init__(phrase, mood, guards, before)
        self.is_derived = self.has_verb = self.is_selecting = self.is_final = False
        self.embedding: Formula | None = None  # the name of the set or event that is being described
        self.named = frozenset[str]()  # the letters of the clause that a "with" goes on from
        self.said: list[list[Statement]] = []  # by each clause
        self.labels: list[Statement] = []  # unread words that are a noun phrase for a thing
        self.given: Expr | None = None  # the T of "given T"

    def run(self) -> Meaning:
        has_subject, predicates, fresh = True, False, 0
        is_lost = False  # in words that were not understood, as after "the ball with centre x and"
        others: list[Formula] = []  # subjects that still wait for a verb
        topic: Formula | None = None
        for number, clause in enumerate(self.clauses):
            self.said.append([])
            if begins_calculation(self, number):
                self._settle_equivalence(self.clauses[:number])
                self.start_afresh()
                fresh = number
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
            is_main = self.guard and self._has_own_subject(number)
            earlier = None if "whose" in clause.joint or is_resumed or is_main else earlier
            earlier = self._antecedent(number, earlier) if clause.text.startswith("which ") else earlier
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
            if (
                description.unread
                and clause.joint == "and"
                and re.match(r"T\d+ (?!an? |the |for )", clause.text)
            ):
                description.unread = description.unread.union(*map(concerned, others))  # "A and B commute"
            if self._is_explained(number):
                description.unread = None
            if self._is_embedded(clause, description):
                self._embed(clause.text)
                continue
            self._begin_embedding(clause, description)
            topic = description.subject if clause.marker in ("let", "define") else topic
            description.predicates |= predicates and not (description.has_subject or clause.marker)
            predicates = description.predicates
            self.is_derived |= clause.marker in ("since", "letting") or bool(_DERIVING.match(clause.text))
            is_lost = description.unread is not None and "S" not in clause.text
            is_bare = (
                description.subject is not None and description.has_subject and not description.predicates
            )
            is_bare &= clause.marker != "letting"
            others = [*others, description.subject] if is_bare and description.subject else []
            self.turn(number, clause, description)
            if is_taken_for_granted(self, number):
                self.start_afresh()
            if (
                clause.marker == "such" and self.side == "where" and not has_subject
            ):  # "there is no x for which"
                description.contents = [replace(each, manner="mentioned") for each in description.contents]
            has_subject = (
                description.subject is not None or not clause.text or bool(_ONE.fullmatch(clause.text))
            )
            self.is_final = clause.text[-1:].isdigit() and not any(
                each.marker in MOODS or not (each.marker or each.joint in ("and", ", and"))
                for each in self.clauses[number + 1 :]
            )
            self._say(clause, description)
            if not self.is_required:
                self.named = frozenset().union(*(each.letters for each in self.phrase.marks(clause.text)))
            if not (self.side or self.guard) and self.mood in ("plain", "claim"):
                self.has_verb |= description.predicates or self.mood == "claim"
        self._settle_equivalence(self.clauses[fresh:])
        qualify(self.clauses, self.said)
        said = (each.expr for each in self.statements if each.expr and each.manner != "mentioned")
        declared = {name for expr in said if is_measured(expr) for name in introduced(expr)}
        for label in self.labels:  # "let G be the gap, a bounded random variable"
            label.only_names |= label.letters <= declared
        if any(re.search(r"\brespectively$", clause.text) for clause in self.clauses):
            for statement in self.statements:  # there is no telling which word is for which letter
                if statement.manner == "described" and len(statement.letters) > 1:
                    statement.manner = "mentioned"
        if aside := frozenset().union(*(formula.letters for formula in self.phrase.aside)):
            self.statements.append(Statement("plain", aside, predicates=False))
        used = {id(guard) for statement in self.statements if statement.formula for guard in statement.guards}
        idle = [guard for guard in self.all_guards if id(guard) not in used]
        is_open = not any(statement.formula for statement in self.group) or self.guard is not None
        lists = [each for each in self.phrase.formulas if each.expr and DOTS in items(each.expr)]
        listed = lists[0] if len(lists) == 1 else None
        return Meaning(
            self.statements, self.prefix, self.mood, is_open, idle, self.phrase.absorbed, topic, listed
        )

    def _settle_equivalence(self, clauses: list[Clause]) -> None:
        """Neither side of an "if and only if" is asserted."""
        for statement in self.statements if any(clause.marker == "iff" for clause in clauses) else ():
            if statement.mood in ("plain", "claim") and statement.manner in ("stated", "described"):
                statement.mood = "goal"

    def _has_own_subject(self, number: int) -> bool:
        """In "for x > 0, the last lemma gives ...", the lemma is no other name for x."""
        clause, following = self.clauses[number], self.clauses[number + 1 : number + 2]
        has_verb = any(each.marker == "then" and not each.joint for each in following)
        is_subject = has_verb and re.fullmatch(r"(?:the|an?) [a-z -]+", clause.text)
        return clause.joint == "," and bool(is_subject or _OWN_SUBJECT.fullmatch(clause.text))

    def _is_specifying(self, clause: Clause) -> bool:
        """Whether a "so that" says what is chosen. After a comma it does, if it spells out unread words."""
        is_in_words = bool(self.group) and self.group[-1].formula is None and bool(self.group[-1].letters)
        return (self.side or self.mood) in ("choose", "let") and (not clause.joint or is_in_words)

    def _antecedent(self, number: int, subject: Formula | None) -> Formula | None:
        """In "X is multiplied by a mask M, which is ...", the "which" is M."""
        before = self.clauses[number - 1].text if number else ""
        last = re.search(r"\b(?:an?|the) (?:[a-z-]+ ){0,2}(?!of |in |on |to |from )[a-z]+ ([TS]\d+)$", before)
        return self.phrase.formula(last[1]) if last and subject else subject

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
        said = [each.expr for each in self.phrase.marks(self.clauses[number].text) if each.expr]
        if number + 1 == len(self.clauses) or any(is_statement(x) and not is_declaration(x) for x in said):
            return False
        after, *rest = self.clauses[number + 1 :]
        if after.marker == "all" and after.joint == ":":
            return any(re.fullmatch(r"[SD]\d+", each.text) for each in rest)
        is_spelled = (
            after.marker == "namely" or (after.joint == ":" and not after.marker) or "enough" in after.cue
        )
        is_formula = re.match(r"[SD]\d", after.text) or (after.cue == "specifically" and "T" in after.text)
        return (
            is_spelled
            and bool(is_formula)
            and not (after.text[0] == "D" and any(map(is_statement, said)) and not self._defines(after))
        )

    def _defines(self, clause: Clause) -> frozenset[str]:
        """The names that its formulas could define."""
        formulas = self.phrase.marks(clause.text)
        said = (each.expr or (each.links[0].bare if each.links else None) for each in formulas)
        return frozenset(name for expr in said if expr and (name := defines(expr)))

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

    def _say(self, clause: Clause, description: Description) -> None:
        mood, guard = self.side or self.mood, self.guard
        new = [
            self._statement(mood, each, clause)
            for each in [*description.contents, *_fixed(clause, description)]
        ]
        is_condition = guard is not None and guard.kind == "if" and description.predicates
        is_idle = description.is_idle and guard is None and mood not in ("suppose", "standing")
        if not is_idle and (
            description.unread or (description.unread is not None and (is_condition or not new))
        ):
            new.append(Statement(mood, description.unread, restricts=description.restricts))
            self.labels += [new[-1]] * (description.is_label and mood not in ("suppose", "standing"))
            if mood in ("suppose", "standing") and description.unread:  # "it changes by at most c := ..."
                new[-1].letters |= self._defines(clause)
            new[-1].only_names = description.only_names and mood not in ("suppose", "standing")
        if clause.marker == "letting" and description.subject and not description.contents:
            self.given = description.subject.expr
        is_term = bool(re.fullmatch(r"[a-z -]*T\d+", clause.text)) and description.has_subject
        is_aside = not clause.text or (
            clause.marker in ("with", "such") and not (description.predicates or is_term)
        )
        is_aside |= clause.joint == "," and clause.text.startswith("that ") and description.subject is None
        is_aside |= clause.joint == "," and not (description.has_subject or description.subject)
        self.subject = (self.subject if is_aside else None) or description.subject or description.last
        target = guard.statements if guard else self.statements
        if "or" in clause.joint.split() and clause.marker != "namely":
            new = self._either(target, new, is_listed=self._ends_list(clause))
        elif self._continues_an_option(clause):
            for statement in new:
                statement.manner = "mentioned"
        self.is_required = clause.marker in ("such", "with") or (
            self.is_required and clause.marker not in MOODS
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
        self.said[-1] = new if not guard else []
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
