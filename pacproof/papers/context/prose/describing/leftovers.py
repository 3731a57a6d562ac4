"""Which letters the words that were not understood in a clause are about, and how much they may say."""

import re
from collections.abc import Sequence

from pacproof.papers.context.names import defines, is_declaration, is_range, subject_of
from pacproof.papers.context.prose.patterns import any_of
from pacproof.papers.context.prose.phrases import Formula, Phrase
from pacproof.papers.context.prose.words.naming import Bearing, bearing_of_label, may_relate
from pacproof.papers.context.prose.words.nouns import SELECTING
from pacproof.papers.math.api import head, letters
from pacproof.papers.math.syntax import (
    DEFINES,
    DOTS,
    Bracket,
    Expr,
    Juxtaposed,
    Number,
    Operation,
    Operator,
    Property,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    items,
)

_THINGS = any_of(
    """arms points samples examples rounds steps iterations experts actions elements draws pulls users queries
    hypotheses classes observations trials items epochs episodes coordinates states models records buckets
    bins clients features dimensions runs blocks copies tests trees layers nodes transitions configurations
    settings times tasks agents players machines workers candidates coins balls sweeps passes
    requests distances pairs visits"""
)
COUNTED = re.compile(rf"\b([TS]\d+) (?:(?!(?:of|in|on|to|the|is|are) )[a-z-]+ )?{_THINGS}\b")
_CALCULATING = re.compile(
    r"(?:we )?(?:(?P<scaling>divid|multiply)|expand|cancell?|subtract|add|differentiat|integrat|summ?|complet"
    r"|rearrang|regroup|collect|tak(?=(?:e|ing) expectations? ))(?:e|ing)?"
    r"(?: (?:by|both|sides|through|the|square|terms?|in|of|over|wrt|expectations?|out|T\d+))+(?: D\d+)?"
)
_PREDICATING = re.compile(
    r"\b(?:is|are|be|been|that|which|whose)\b|S\d+ [a-z]+(?:s|ed) (?:it|the|an?|to)\b|^[^S]*$"
)
_COUNT_LETTERS = frozenset("dkKmnNT")
_PRESENTING = re.compile(
    r"(?:the|its|their|our) [^D]* (?:is|are|is given by|is defined as|reads|equals"
    r"|is updated (?:as|by|via|according to)|evolves (?:as|according to)) (D\d+)"
)
_OF_NUMBERS = {
    Property[name]
    for name in ("REAL", "INTEGER", "NATURAL", "POSITIVE", "NONNEGATIVE", "REAL_VALUED", "RANDOM")
}


def concerned(formula: Formula) -> frozenset[str]:
    """Words around a formula are about its subject. A definition leaves them nothing to add."""
    expr = formula.expr
    if expr is None:
        return frozenset() if formula.math.environment else formula.letters
    is_tuple = (
        isinstance(expr, Relation)
        and isinstance(expr.sides[-1], Bracket)
        and DOTS in items(expr.sides[-1].inside)
    )
    subject = None if defines(expr) and not is_tuple else subject_of(expr)
    if subject is None or (subject is not expr and not (is_tuple or is_declaration(expr))):
        return frozenset()
    return frozenset().union(*({name} if (name := head(item)) else letters(item) for item in items(subject)))


def is_notation(expr: Expr | None) -> bool:
    """The letters in "we write |S| for ..." stand for anything."""
    base = expr.base if isinstance(expr, Sub | Sup) else expr
    is_bracket = isinstance(base, Bracket) and (
        base.opener not in ("(", r"\{") or isinstance(base.inside, Symbol)
    )
    return is_bracket or isinstance(expr, Operator | Operation)


def bearing_of(label: str, said: Sequence[Expr]) -> Bearing:
    """Of the unknown words that name a thing, where the clause has `said` this much of it."""
    said = [each for each in said if isinstance(each, Says) or is_declaration(each)]
    bounds = [each for each in said if _gives_a_range(each)]
    plain = [each for each in said if each not in bounds and _is_of_a_number(each)]
    is_number = bool(said) and len(bounds) + len(plain) == len(said)
    return bearing_of_label(label, is_declared=bool(said), is_number=is_number, has_range=bool(bounds))


def is_measured(said: Expr) -> bool:
    """Whether it declares a number or a vector. What a matrix or a function is called may tell much more."""
    match said:
        case Relation((_, Sup(Symbol(r"\mathbb{R}"), Symbol() | Number())), (r"\in",)):
            return True
    return _gives_a_range(said) or _is_of_a_number(said)


def _gives_a_range(said: Expr) -> bool:
    match said:
        case Says(Property.VALUES_IN, _, (values,)) | Relation((_, values), (r"\in",)):
            return isinstance(values, Bracket)
        case Says(kind):
            return kind in (Property.POSITIVE, Property.NONNEGATIVE, Property.NATURAL)
    return isinstance(said, Relation) and said.signs[0] in ("<", ">", r"\le", r"\ge") and is_range(said)


def _is_of_a_number(said: Expr) -> bool:
    match said:
        case Relation((_, Symbol(r"\mathbb{R}" | r"\mathbb{N}" | r"\mathbb{Z}")), (r"\in",)):
            return True
    return isinstance(said, Says) and said.property in (*_OF_NUMBERS, Property.FIXED, Property.INDEPENDENT)


def bearing_of_story(text: str, phrase: Phrase, marked: Sequence[Formula]) -> Bearing:
    """Of a clause that only counts things, names a manipulation, or presents a definition."""
    if re.search(rf"\b{SELECTING}\b", text):
        return Bearing.ANY
    if (found := _CALCULATING.fullmatch(text)) and any(each.math.environment for each in phrase.formulas):
        return Bearing.NAME if found["scaling"] else Bearing.NONE  # to divide by it suggests a sign
    if found := _PRESENTING.fullmatch(text):
        display = phrase.formula(found[1])
        is_shown = all(concerned(each) <= display.letters for each in marked)
        if is_shown and display.links and _is_a_definition(display.links[0].bare):
            return Bearing.NONE
    text = re.sub(rf"(?<=\d )({_THINGS} )of (?:length|size) (S\d+)", r"\1of \2 items", text)
    counts = [phrase.formula(found[1]) for found in COUNTED.finditer(text)]
    words = COUNTED.sub("", text)
    others = [each for each in marked if each not in counts and concerned(each)]
    if may_relate(words) or not (counts or others):
        return Bearing.ANY
    if others:  # "the method perturbs its iterate by S0", where formulas say what each thing is
        are_declared = all(each.expr and is_declaration(each.expr) for each in (*counts, *others))
        return Bearing.NAME if are_declared and not _PREDICATING.search(text) else Bearing.ANY
    names = frozenset().union(*map(concerned, counts))
    is_alone = names <= _COUNT_LETTERS and len(COUNTED.findall(phrase.text)) == 1  # others may be compared
    is_whole = is_alone or (len(counts) == 1 and re.search(r"\bS\d", text) is not None)
    is_plain = len(names) == 1 and is_whole and "_" not in min(names)
    return Bearing.NONE if is_plain else Bearing.NAME if re.search(r"\bS\d", text) else Bearing.ANY


def _is_a_definition(expr: Expr | None) -> bool:
    if not isinstance(expr, Relation) or not defines(expr):
        return False
    return expr.signs[0] == DEFINES or isinstance(expr.sides[0], Juxtaposed)
