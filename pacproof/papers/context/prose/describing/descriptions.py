"""From a clause to its description."""

import re
from dataclasses import replace

from pacproof.papers.context.names import COUNTERS, indices, is_name, is_range, subject_of
from pacproof.papers.context.prose.describing.contents import Content, Description
from pacproof.papers.context.prose.describing.leftovers import (
    COUNTED,
    bearing_of,
    bearing_of_story,
    concerned,
    is_notation,
)
from pacproof.papers.context.prose.describing.predicates import ClauseReader
from pacproof.papers.context.prose.manners import is_set_apart, manner_of
from pacproof.papers.context.prose.phrases import Formula, Phrase
from pacproof.papers.context.prose.words.naming import Bearing, only_names
from pacproof.papers.context.prose.words.nouns import (
    SELECTING,
    is_restrictive,
)
from pacproof.papers.math.api import filled, latex, letters
from pacproof.papers.math.syntax import (
    Expr,
    Number,
    Property,
    Relation,
    Says,
    Sub,
    Symbol,
)

_NEGATION = re.compile(
    r"\b(?:(?:not|no|never)(?! (?:more|greater|larger|bigger|less|smaller|exceeds?)\b)"
    r"|neither|nor|cannot|fails?"
    r"|false|either|whether|would|might|may(?!.* any )|could|should|approximately|roughly"
    r"|typically|usually|eg|instead of|respectively|resp"
    r"|sometimes|often|occasionally|rarely|unlikely|violat\w+|(?:is|are) (?:im)?possible(?! to)"
    r"|most(?<!at most)(?= (?:of the )?T\d)|possibly$)\b"
)
_COUNTERS = list(map(Symbol, COUNTERS))  # "in round t" says nothing of t
_STANDS_FOR = re.compile(
    r"S\d+ (?:(?:record|indicate|denote|encode|tell|flag|count|control|measure|govern|determine)s? |"
    r"(?:be|is) (?:the|an?) )"
)
_COUNTS = re.compile(rf"{COUNTED.pattern}|S\d+ of them\b")
_HAS_CHANCE = re.compile(r"\b(?:has|occurs with) (?:probability|chance) $")
_NO_SUBJECT = re.compile(
    r"(?!(?:the|an?|we|it|its|this|these|there|their|they|our|one|no|so|all|each) )[a-z ]+"
)
_DENYING = re.compile(r"\b(?:not?|never|except|without|like|unless|until|whether|only|cannot)\b")
_WHOLE_RANGE = re.compile(
    r"(?:in|of|from|on) the (?:[a-z]+ )?(?:domain|class|sample|space|support|data|dataset|set)"
)


def describe(
    text: str, phrase: Phrase, earlier: Formula | None, others: list[Formula], *, is_naming: bool
) -> Description:
    """The clause may say more of the `earlier` subject, and a plural verb takes in the `others` before it."""
    found = Description()
    values = (*COUNTED.finditer(phrase.text), *re.finditer(r"\bmean ([TS]\d+) and ", phrase.text))
    if any(phrase.formula(each[1]) is earlier for each in values):
        earlier = (
            None if re.search(r"mean|varia|deviation|moment|norm|independ", text) else earlier
        )  # n points
    negation = _NEGATION.search(text)
    for mark in re.finditer(r"\b[SD]\d+\b", text):
        manner = manner_of(text[: mark.start()], text[mark.end() + 1 :], is_display=mark[0][0] == "D")
        is_plain = _introduces_plainly(text, mark, phrase.formula(mark[0]).expr)
        manner = "apposed" if is_plain and manner == "mentioned" else manner
        if (
            "D" not in text
            and not is_plain
            and is_set_apart(text[: mark.start()], phrase.formula(mark[0]), manner)
        ):
            found = describe(text[: mark.start()].strip(), phrase, earlier, others, is_naming=is_naming)
            free = frozenset().union(*(each.letters for each in phrase.marks(text)))
            return replace(found, unread=free, predicates=True, only_names=False)
        if manner == "mentioned" and _names_a_point(text[: mark.start()], phrase.formula(mark[0]).expr):
            manner = "apposed"
        is_name_of = manner == "apposed" and (mark.start() > 0 or _STANDS_FOR.match(text) is not None)
        is_kept = (
            not negation or is_plain or mark[0][0] == "D" or (is_name_of and mark.end() < negation.start())
        )
        found.contents.append(Content(manner if is_kept else "mentioned", phrase.formula(mark[0])))
    for formula in [each.formula for each in found.contents if each.manner != "mentioned"]:
        match formula.expr:  # the letters "iid" over the sign
            case Relation((subject, law), (r"\sim",)) if "iid" in re.sub(r"[^a-z]", "", formula.math.text):
                found.contents.append(Content("described", formula, Says(Property.IID, subject, (law,))))
    for counted in COUNTED.finditer(text):
        formula = phrase.formula(counted[1])
        if formula.expr and is_range(formula.expr) and isinstance(count := subject_of(formula.expr), Symbol):
            found.contents.append(Content("attributed", formula, Says(Property.INTEGER, count)))
    for chance in () if negation else re.finditer(rf"{_HAS_CHANCE.pattern[:-1]}([TS]\d+)", text):
        formula = phrase.formula(chance[1])
        if (name := formula.expr and subject_of(formula.expr)) and is_name(name):
            found.contents.append(Content("attributed", formula, filled(r"0 \le A \le 1", name)))
    reader = ClauseReader(phrase, found, others)
    if negation and not re.search(r"\b(?:that|which|whose)\b.", text[1 : negation.start()]):
        reader.is_whole, found.predicates = False, True
    else:
        reader.clause(text, earlier, is_naming=is_naming)
    order = {phrase.formula(mark[0]): mark.start() for mark in re.finditer(r"[TSD]\d+", text)}
    found.contents.sort(
        key=lambda each: order.get(each.formula, 0) if each.manner != "described" else len(text)
    )
    if not reader.is_whole:
        _leave_unread(found, text, phrase, earlier, is_naming=is_naming)
    elif reader.labels:
        _leave_labels(found, text, reader.labels)
    return found


def _introduces_plainly(text: str, mark: re.Match[str], expr: Expr | None) -> bool:
    """Whether it says what a letter is, whatever the verb: "n > 1 items", or "any x in R^d"."""
    before, name = text[: mark.start()], subject_of(expr) if expr and is_range(expr) else None
    if name is None or not isinstance(expr, Relation) or _DENYING.search(before):
        return False
    if expr.signs == (r"\in",) and latex(expr.sides[1]).startswith(r"\mathbb{R}"):
        return True
    is_chance = bool(re.search(r"\b(?:has|an?(?: [a-z]+)?|of) (?:probability|chance) $", before))
    is_count = bool(_COUNTS.match(text, mark.start()))
    return bool(_HAS_CHANCE.search(before)) or ((is_chance or is_count) and letters(expr) == letters(name))


def _restricts(text: str) -> bool:
    before, *after = re.split(r" ?[TS]\d+ ?", text, maxsplit=1)
    return is_restrictive(before) or any(each and not _WHOLE_RANGE.fullmatch(each) for each in after)


def _leave_unread(
    found: Description, text: str, phrase: Phrase, earlier: Formula | None, *, is_naming: bool
) -> None:
    found.restricts = _restricts(text)
    is_verb = _NO_SUBJECT.fullmatch(text) and re.search(rf"\b(?:is|are) [^,;]* and {text}", phrase.text)
    marked = [*phrase.marks(text), *([earlier] if earlier and (is_verb or not found.has_subject) else [])]
    subject = found.subject and found.subject.expr
    own = indices(subject) if subject and is_name(subject) else frozenset()  # "the error e_s in state s"
    marked = [
        each
        for each in marked
        if each is found.subject or not (each.expr in _COUNTERS or (each.letters and each.letters <= own))
    ]
    bearing = bearing_of_story(text, phrase, marked)
    found.only_names = bearing < Bearing.ANY or only_names(text, subjects=len(marked))
    found.is_idle = bearing is Bearing.NONE
    is_named = is_naming or " denote" in text or " is the " in text
    if is_named and found.subject and is_notation(found.subject.expr) and len(marked) < 3 and "S" not in text:
        marked = []
    found.unread = frozenset().union(*map(concerned, marked))


def _leave_labels(found: Description, text: str, labels: list[tuple[Formula, str]]) -> None:
    """All was understood but what some things are called."""
    said = [(each.formula, each.expr or each.formula.expr) for each in found.contents]
    bearings = [
        bearing_of(words, [expr for of, expr in said if expr and concerned(of) >= concerned(formula)])
        for formula, words in labels
    ]
    found.restricts, found.only_names = _restricts(text), max(bearings) < Bearing.ANY
    found.is_label = not any(re.search(rf"\b{SELECTING}\b", words) for _, words in labels)
    is_picky = found.restricts and not re.match(r"(?:the|its|their|our) |[TS]", text)
    left = [formula for (formula, _), bearing in zip(labels, bearings, strict=True) if bearing or is_picky]
    named = (concerned(each) for each in left if not is_notation(each.expr))
    found.unread = frozenset().union(*named) if left else None


def _names_a_point(before: str, expr: Expr | None) -> bool:
    """ "They meet at t_0 = a/b" says what t_0 is, where "at t = 0" only says where to look."""
    match expr:
        case Relation((Sub(Symbol(), Number()), value), ("=",)):
            return before.endswith(" at ") and bool(letters(value))
        case Relation((Symbol(name), value), ("=",)):
            return before.endswith(" at ") and "*" in name and bool(letters(value))
    return False
