"""Finding the subject of a clause, and what the words around it say of it."""

import re
from collections.abc import Sequence

from pacproof.papers.context.names import is_name, subject_of
from pacproof.papers.context.prose.describing.contents import Content, Description
from pacproof.papers.context.prose.describing.idioms import read_idiom
from pacproof.papers.context.prose.describing.leftovers import (
    COUNTED,
)
from pacproof.papers.context.prose.manners import STATING, Manner
from pacproof.papers.context.prose.phrases import Formula, Phrase
from pacproof.papers.context.prose.words.lexicon import CONSTANT, VALUE, matching, number
from pacproof.papers.context.prose.words.nouns import (
    PREPOSITION,
    Reading,
    read_attributes,
    read_predicate,
)
from pacproof.papers.math.api import is_statement, letters
from pacproof.papers.math.syntax import (
    DEFINES,
    DOTS,
    Bracket,
    Expr,
    Listing,
    Relation,
    Sub,
    Sup,
    Symbol,
    children,
    items,
)

_COPULA = re.compile(
    r"\b(?:(?:is|are) (?:assumed|supposed|taken|known|chosen) to be|(?:will |to )?(?:be|denotes?)|is|are"
    r"|stands? for|represents?|abbreviates)\b(?: (?:chosen|taken|assumed|kept)"
    r"(?= no | at [ml]| small| less| larg| great))? ?"
)
_FILLER = re.compile(
    r"\b(?:an?|the|our|its|their|this|these|that|we|it|of course|following|above|below|simply|just|R"
    r"|satisf\w+|obeys?|holds?|is|are|be|defined|by|as|in|follows|namely"
    r"|almost surely|everywhere|true|have|has"
    r"|(?:equation|lemma|theorem|assumption|definition|section|proposition|corollary)s?|constants?"
    r"|learner|algorithm|method|oracle|player|adversary|environment|agent|nature|forecaster|mechanism"
    r"|(?:pick|choose|receive|return|observe|play|pull|suffer|incur|output|reveal|release|use|make|place|run)s?"
    r"|work|with|throughout|usual|parameters?|under|any|some|all|every|each|both|also|they|[SD]\d+)\b"
)
_SUBJECT = re.compile(
    r"(?:that )?((?:[a-z-]+ ){0,6}?)([TSD]\d+)(?!-)"
    r"(?: (?:as )?(?:defined |given )?(?:in|from|by) (?:\w+ )?R| (?:above|below)(?! [TS]| zero| one))?(?: |$)"
)
# In "the losses T0 of the models are independent", these words only say which things are meant.
_WHOSE = re.compile(r"of (?:the|our|these|each|an?|two) (?:(?!that |which |whose )[a-z-]+ ){1,3}(?=is |are )")
_INDEXED = re.compile(
    r"\b(?:(?:in|at|of|on|for) (?:round|epoch|step|time|iteration|episode|phase|arm|expert|iterate"
    r"|client) T\d+"
    r"|after [TS]\d+ (?:rounds|steps|iterations|epochs|episodes))\b"
)
_WHEN = re.compile(
    rf"(?:{_INDEXED.pattern}|in (?:the|a) (?:(?!that |which |whose )[a-z-]+ ){{1,7}}?) ?(?=is |are |lies? )"
)
_LABEL = re.compile(r"(?:(?:an?|the|its|their|our|this) (?:[a-z-]+ ){0,3})?(?!we )[a-z-]+ ")
_ENDS_IN_VERB = re.compile(r"(?:[a-z-]+ ){2,}[a-z-]+(?:[^su]s|ed) |[a-z]+(?:[^su]s|ed|ing) ")
_PLURAL = re.compile(
    r"(?!an? |the )(?:(?!(?:of|in|on|with|at|to) )[\w-]+ )*[a-z]+[^su ]s (?:of|in|on|with|taking) "
)
_SHARED_VERB = re.compile(
    r"(?:both|all|each) (?=lie|take|have|belong|exceed|equal)"
    r"|(?=(?:lie|take|have|belong|exceed|equal(?! to)|sum|add|never exceed|minimi[sz]e|maximi[sz]e) )"
)
_BEFORE_VERB = re.compile(
    r"((?:supported|bounded|taking|with) (?:(?!that |which |whose )\S+ )*?\S+) (?=has |is )"
)
_A_TERM = re.compile(r"the (?:(?:random )?variable|quantity|term|ratio|difference|factor|expression|number) ")
_PRONOUN = re.compile(r"(?:it|they|which|that|each|all|both|each of (?:which|them))?")
_GRADIENT = re.compile(r"(?:that )?(?:its|their) gradients? (?:is|are) ([TS]\d+)-lipschitz(?: continuous)?")
_OCCASION = re.compile(
    r"^(?:at|in|on) (?:each |every )?(?:(?:round|time|step|iteration|time step) )T\d+ (?=[a-z])"
    r"|^(?:at (?:initiali[sz]ation|the (?:start|outset))|in (?:our|this) (?:model|setting)) (?=T)"
)
_NAMED_FIRST = re.compile(r"([TS]\d+) (?:for|as|to denote) (.*)")
_NAMED_LAST = re.compile(r"(.*?) (?:(?:is|are) )?(?:denoted(?: by| as)?|called|written) (T\d+)")


class ClauseReader:
    def __init__(self, phrase: Phrase, found: Description, others: list[Formula]) -> None:
        self.is_whole = True  # but for the labels
        self.labels: list[tuple[Formula, str]] = []  # unknown words that a thing is called by
        self._phrase, self._found, self._others = phrase, found, others
        self._kinds: dict[Formula, set[str]] = {}  # what the noun before each name has made of it

    def clause(self, text: str, earlier: Formula | None, *, is_naming: bool) -> None:
        found, phrase = self._found, self._phrase
        text = _OCCASION.sub("", self._without_attributes(text))
        text = COUNTED.sub(r"\1", text) if text[:1] == "S" and COUNTED.fullmatch(text) else text
        verb = _COPULA.search(text)
        left, right = (text[: verb.start()].strip(), text[verb.end() :]) if verb else (text, "")
        subject = _SUBJECT.match(text)
        if subject and any(map(PREPOSITION.fullmatch, subject[1].split())):
            subject = None
        found.predicates = verb is not None
        if is_naming and (named := _NAMED_FIRST.fullmatch(text)):
            self._say(phrase.formula(named[1]), named[2])
        elif named := _NAMED_LAST.fullmatch(text):
            self._say(phrase.formula(named[2]), named[1])
        elif earlier and (smooth := _GRADIENT.fullmatch(text)):
            found.has_subject = False
            self._say(earlier, f"{smooth[1]}-smooth")
        elif earlier and verb and _PRONOUN.fullmatch(left):
            found.has_subject = False
            self._say(earlier, right)
        elif earlier and self._goes_on(text):
            found.has_subject = False
            self._say(earlier, re.sub(r"^(?:each|all|both|which|that) ", "", text))
        elif subject:
            formula, rest = phrase.formula(subject[2]), text[subject.end() :]
            is_about = subject[2][0] != "T" and STATING.search(subject[1])  # "the rate and the radius obey S"
            if not (is_about or _A_TERM.fullmatch(subject[1])) and _FILLER.sub("", subject[1]).strip():
                is_label = _LABEL.fullmatch(subject[1]) and (
                    re.search(r"\b(?:is|are|be)\b", rest) or not _ENDS_IN_VERB.fullmatch(subject[1])
                )
                self.labels += [(formula, subject[1])] * bool(is_label)
                self.is_whole &= bool(is_label) and self._is_named(formula)
            self._after_subject(formula, rest, is_modified=bool(subject[1]))
        elif verb and re.fullmatch(r"[TS]\d+", right) and self._is_named(phrase.formula(right)):
            self._say(phrase.formula(right), left)
        else:
            self.is_whole &= not _FILLER.sub("", text).strip()
            found.has_subject = not (
                earlier and re.fullmatch(r"(?:an?|the|which|whose|[a-z]+ed) [a-z -]+", text)
            )
            if (last := re.fullmatch(r"[a-z -]+ ([TS]\d+)", text)) and not matching(text, 0, "after"):
                found.last = phrase.formula(last[1])

    def _is_named(self, formula: Formula) -> bool:
        expr = formula.expr
        if expr is None or (subject := subject_of(expr)) is None:
            return False
        return all(item == DOTS or is_name(item) or _is_family(item) for item in items(subject))

    def _without_attributes(self, text: str) -> str:
        """Read "a finite set T3" wherever it stands, and leave "T3"."""
        for mark in reversed(list(re.finditer(r"(?<=[a-z] )[TS]\d+\b(?!-)", text))):
            formula, before = self._phrase.formula(mark[0]), text[: mark.start()]
            is_label = before.endswith("class ") and formula.letters <= set("cijky")  # and no set
            start, reading = read_attributes(f"{before[:-6]}index " if is_label else before)
            is_value = not re.match(r"(?:an?|the|some|any|all|every|each|two) ", before[start:]) and start > 0
            is_adjective = re.match(
                r" (?:(?!is|are|be)\w+ ){0,3}(?:matri|iid|independent)", text[mark.end() :]
            )
            is_object = bool(re.search(r"\b(?:of|to) $", before[:start])) and before.startswith("the ", start)
            if (
                not (reading.uses or is_object)
                or is_adjective
                or (
                    mark[0][0] == "S"
                    and re.search(r"(?<!the) (?:sets|maps|draws|samples) $", before)
                    and "=" in formula.math.text
                )
                or (mark[0][0] == "S" and before.endswith("event "))  # the formula is the event
                or not self._is_named(formula)
                or (is_value and not reading.is_whole)
            ):
                continue
            self._kinds[formula] = reading.kinds
            if not (reading.is_whole or is_value):
                self._label(formula, before[start:], reading)
            self._use(reading, formula, "attributed", is_plural=before.endswith("s "))
            if not is_value:
                text = before[:start] + text[mark.start() :]
        return text

    def _label(self, formula: Formula, words: str, reading: Reading) -> None:
        for use in reading.uses:
            words = words.replace(use.words, "", 1)
        words = COUNTED.sub(lambda found: found[0].removeprefix(found[1]), _INDEXED.sub("", words))
        if not re.search(r"[TSD]\d", words):
            self.labels.append((formula, words))
            reading.is_whole = True

    def _goes_on(self, text: str) -> bool:
        """Whether the words only describe, as "with mean T1" or "a real random variable" do."""
        words = re.sub(r"^(?:each|all|both|which|that) ", "", text)
        if matching(words, 0, "after"):
            return True
        reading = read_predicate(words)
        return bool(reading.uses) and reading.is_whole and not text.startswith("the ")

    def _after_subject(self, formula: Formula, rest: str, *, is_modified: bool) -> None:
        found = self._found
        found.subject = formula
        kinds = self._kinds.get(formula)
        is_number = (is_modified or kinds is not None) and "function" not in (kinds or ())
        if owner := _WHOSE.match(rest) or (_WHEN.match(rest) if is_number else None):
            self._label(formula, owner[0], reading := Reading(is_whole=False))
            self.is_whole, rest = self.is_whole and reading.is_whole, rest[owner.end() :]
        if (limit := _BEFORE_VERB.match(rest)) and (
            reading := read_predicate(limit[1], is_verb=True)
        ).is_whole:
            self._use(reading, formula, "attributed", is_plural=False)  # "a reward R in [0, 1] has ..."
            rest = rest[limit.end() :]
        verb = _COPULA.match(rest)
        value = re.fullmatch(
            rf"(?:given by |defined (?:as|by|to be) )?({VALUE})", rest[verb.end() if verb else 0 :]
        )
        if not (_FILLER.sub("", rest).strip() or (verb and re.search(r"constants?$", rest))):
            self.is_whole &= (
                not re.fullmatch(r"holds?|is true", rest)
                or bool(formula.expr and is_statement(formula.expr))
                or formula.expr is None
            )
        elif value and (verb or rest[0] == "T"):
            self._say(formula, f"equal to {value[1]}")
        elif verb or re.match(r"(?:an?|the) ", rest):
            words = rest[verb.end() :] if verb else rest
            is_plural = rest.startswith("are") or bool(re.search(r"[^su]s$", words))
            is_single = not isinstance(formula.expr and subject_of(formula.expr), Listing)
            is_plural |= words.startswith(("independent", "iid", "disjoint")) and " of " not in words
            is_plural |= rest.startswith("be ") and bool(_PLURAL.match(words))
            self._say(_together([*self._others, formula]) if is_plural and is_single else formula, words)
        elif shared := _SHARED_VERB.match(rest):
            found.predicates, is_single = (
                True,
                not isinstance(formula.expr and subject_of(formula.expr), Listing),
            )
            subjects = _together([*self._others, formula]) if is_single else formula
            self._say(subjects, rest[shared.end() :], is_verb=True)
        elif is_modified and not re.match(
            r"ha(?:s|ve)|takes?|lies?|with|consists?|m(?:in|ax)imi|belongs?|exceeds|below|above|of at"
            r"|(?:does not|never) exceed",
            rest,
        ):
            self.is_whole = False
        else:
            found.predicates |= not PREPOSITION.match(rest)
            self._say(formula, rest, is_verb=True)

    def _say(self, formula: Formula, words: str, *, is_verb: bool = False) -> None:
        self._found.subject = formula
        if formula.expr and (
            said := read_idiom(words, formula.expr, lambda mark: self._phrase.formula(mark).expr)
        ):
            kept = [
                each
                for each in self._found.contents
                if each.formula not in self._phrase.marks(words) or "iid" in words
            ]
            self._found.contents = [*kept, Content("described", formula, said)]
            return
        if re.fullmatch(r"T\d+", words):
            words = f"equal to {words}"
        words, of_members = _about_members(words, formula.expr)
        reading = read_predicate(words, is_verb=is_verb and not of_members)
        if not (reading.is_whole or is_verb) and re.match(r"(?:the|its|their) (?!.*\bevent\b)", words):
            self._label(formula, words, reading)
        self._use(
            reading, formula, "described", is_plural=bool(re.search(r"s\b", words)), of_members=of_members
        )

    def _use(
        self, reading: Reading, formula: Formula, manner: Manner, *, is_plural: bool, of_members: bool = False
    ) -> None:
        whole = formula.expr or next((link.bare for link in formula.links), None)
        subject = subject_of(whole, is_plural=is_plural) if whole else None
        subject = (_components(whole) if of_members else None) or (subject and _as_family(subject))
        if isinstance(subject, Listing) and all(_as_family(item) != item for item in subject.items):
            for family in subject.items:  # "(a_k) and (b_k)"
                own = Formula(formula.math, letters(family), family)
                self._use(reading, own, manner, is_plural=is_plural)
            return
        kinds = reading.kinds | self._kinds.get(formula, set())
        self.is_whole &= reading.is_whole and subject is not None
        for use in reading.uses if subject else ():
            entry, values = use.entry, [self._value(text) for text in use.values]
            if entry.binds and len(values) == 2 and use.values[1][0] == "S":
                over = self._phrase.formula(use.values[1]).expr  # "a minimiser of f(x) over x in K"
                values[1] = (
                    over if isinstance(over, Relation) and "subset" not in over.signs[0] else values[1]
                )
            if entry.place != "noun" and entry.of and kinds and kinds.isdisjoint(entry.of.split()):
                self.is_whole &= entry.is_safe
            elif subject in values or (entry.meaning is CONSTANT and manner == "attributed"):
                continue  # "r is bounded by r < 1", and "Lipschitz with constant L"
            elif bounds := self._bounds_on(subject, use.values):
                self._found.contents += [Content(manner, formula, each) for each in bounds]
            elif subject is None or None in values:
                self.is_whole = False
            else:
                self.is_whole &= not entry.is_partial
                said = entry.meaning(subject, tuple(filter(None, values)))
                self.is_whole &= said is not None
                self._found.contents += [Content(manner, formula, each) for each in said or ()]

    def _bounds_on(self, subject: Expr | None, marks: Sequence[str]) -> list[Expr]:
        """After "with variance", Var(X) <= v says all that there is to say."""
        stated = [self._phrase.formula(text).expr for text in marks if text[0] == "S"]
        own = letters(subject) if subject and len(marks) == 1 else frozenset()
        return [expr for expr in stated if expr and _is_a_bound(expr) and own & letters(children(expr)[0])]

    def _value(self, text: str) -> Expr | None:
        if text[0] not in "TS":
            return number(text)
        expr = self._phrase.formula(text).expr
        value = subject_of(expr) if expr and text[0] == "S" else expr
        if _is_a_bound(expr) and text[0] == "S":
            return None
        return value and (_as_family(value) if isinstance(value, Bracket) and value.opener == "(" else value)


def _is_a_bound(expr: Expr | None) -> bool:
    """Whether the only name among its sides just bounds the first, and so is no value of anything."""
    if not isinstance(expr, Relation) or not letters(expr.sides[0]):
        return False
    return subject_of(expr) not in (None, expr.sides[0])


def _about_members(words: str, subject: Expr | None) -> tuple[str, bool]:
    """ "A sequence of positive numbers" says "positive numbers" of its members, if the subject shows them."""
    rules = [(r"^consists? of (?:[TS]\d+ )?", "")]
    is_tuple = _components(subject) is not None
    if not isinstance(subject, Symbol):
        holders = "sequence|family|collection" + "|vector|sample|set" * is_tuple
        rules += [
            (rf"^(?:an? |two |(?=[a-z -]*?s of))((?:[a-z-]+ ){{0,2}})(?:{holders})s? of (?:T\d+ )?", r"\1")
        ]
    if is_tuple:
        rules += [(r"\b(?:an )?iid sample\b(?: of size T\d+)?", "iid")]
        rules += [(r"probability (?:vector|distribution)$", "vector of probabilities")]
    for pattern, replacement in rules:
        if re.search(pattern, words):
            return re.sub(pattern, replacement, words), True
    return words, False


def _components(expr: Expr | None) -> Expr | None:
    r"""What the right side of `S = (x_1, \dots, x_m)` or `S = \{x_i\}_{i=1}^m` lists."""
    right = expr.sides[1] if isinstance(expr, Relation) and expr.signs[0] in ("=", DEFINES) else None
    if isinstance(right, Bracket):
        return right.inside if DOTS in items(right.inside) else None
    return (
        right
        if isinstance(right, Sup) and isinstance(right.base, Sub) and isinstance(right.base.base, Bracket)
        else None
    )


def _as_family(expr: Expr) -> Expr:
    """`(X_t)` is short for `(X_t)_t`."""
    match expr:
        case Bracket("(" | r"\{", Sub(Symbol(), Symbol() as index)):
            return Sub(expr, index)
    return expr


def _together(formulas: list[Formula]) -> Formula:
    subjects = [subject_of(formula.expr) if formula.expr else None for formula in formulas]
    if len(formulas) == 1 or None in subjects:
        return formulas[-1]
    listing = Listing(tuple(item for subject in subjects if subject for item in items(subject)))
    return Formula(formulas[-1].math, letters(listing), listing)


def _is_family(expr: Expr) -> bool:
    r"""`(X_t)_{t \ge 1}`."""
    inner = expr.base if isinstance(expr, Sup) else expr
    inner = inner.base if isinstance(inner, Sub) else inner
    return (
        isinstance(inner, Bracket)
        and inner.opener in ("(", r"\{")
        and all(map(is_name, items(inner.inside)[:1]))
    )
