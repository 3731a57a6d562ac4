"""Words that were not understood, but that only say what a letter is called."""

import re
from enum import IntEnum

from pacproof.papers.context.prose.patterns import any_of
from pacproof.papers.context.prose.words.nouns import SELECTING
from pacproof.papers.tex.tokens import word_set


class Bearing(IntEnum):
    """What unread words may do to a counterexample."""

    NONE = 0  # nothing, since formulas say all that there is to know
    NAME = 1  # they say what a thing is called, and nothing of how large it is
    ANY = 2


# The beginnings of words that give a number its range, which a formula beside them may state too.
_RANGING = any_of(
    r"""probabilit chance fraction frequenc proportion percent varian deviation squar norm length distance
    radius diameter dimension size number.of count\b counts gap margin sensitiv complexit accura confidence
    estimat sampl iterat updat next previous result output optim(?:um|ality) suboptimality"""
)
# And of those that may tell how it stands to another.
_RELATING = any_of(
    r"""likel share ratio\b averag mean expect moment sum total product differ minus plus times multipl divid
    root indic max min larg small great least most best worst optim(?!um|ality) last upper lower bound exceed
    equal same unit zero one half twice positive non negative sign\b signs independ identical iid disjoint
    ortho partition complement union intersect subset contain neighbo adjacent convex concav smooth lipschitz
    monoton increas decreas sorted order linear quadratic derivative hessian eigen singular inver transpos
    project kernel martingale filtration measurab gauss uniform bernoulli rademacher distribut densit law
    entrop divergen solution solv fixed.point limit unbias exact correlat covarian symmetr definite matri
    residual remain rest\b other enough suffic no\b not\b every all\b both neither either only draw choose
    chose pick select below above"""
)
# These name numbers that have a law or a formula of their own.
_SPECIAL = any_of("median quantil rank trace prime [pe]-value advantage softmax sigmoid coin mask condition")
_GIVES_RANGE, _RELATES = re.compile(rf"\b{_RANGING}"), re.compile(rf"\b{_RELATING}")
# A word that picks things out, or tells what was done to one, is never a mere label.
_QUALIFIES = re.compile(rf"\b(?:{SELECTING}|[a-z]+[^e]ed|{_SPECIAL}[a-z]*)\b")
# Many nouns make a vector, a matrix or a function one of a special kind. These do not.
_PLAIN = word_set(
    """the a an its their our this that which we it is are was has have been be for of in at on by to from
    just now current new given first second two input output target data feature parameter weight model
    arm action context point vector direction hint memory iterate example query image signal state round
    step time learner player agent algorithm client played observed received realised realized seen true
    response reward loss score noise variable function class set"""
)
_MARK = re.compile(r"\b[TSD]\d+\b")
_NAME = re.compile(
    r"|(?:(?:be|is|are|denotes?|for|to denote) )?(?:the|its|their) [a-z -]+|(?:of|on|in) the [a-z -]+"
)
_EVENT = re.compile(r"T\d+ (?:(?:be|is|denotes?|for) )?the event that ([^SD]*)")
# Events that are described with these may well exclude or imply one another.
_OPPOSING = re.compile(
    r"\b(?:too|large|small|high|low|above|below|exceed|more|less|than|not?\b|never|none|both|[n]?either|only"
    r"|all\b|every|some|least|most|exact|other|same|differ|positive|negative|equal|first|last|again|also)"
)
_OPPOSITES = word_set(
    r"""succe|pass(?:es)?\b/fail the.accuracy/the.error accept/reject heads/tails win/los(?:e|es|ing)\b
    correct/incorrect|wrong|mistake present/absent kept|keep|retain/drop|discard|flip explor/exploit
    stay/leav|mov|switch surviv/di(?:e|es)\b|eliminat even\b/odd\b hit/miss(?:es)?\b"""
)
_NORMALISING = re.compile(r"\b(?:normali[sz]|rescal|standardi[sz]|whiten)")
_UNITS = re.compile(r"[a-z]+s")
_CITING = re.compile(r"[a-z-]+ (?:s )?inequality (?:applies )?to (?:T\d+|it)")


def may_relate(words: str) -> bool:
    return bool(_RELATES.search(words))


def says_more_than_names(words: str) -> bool:
    """Things with opposite names may add up to 1 or exclude each other, and what is normalised has size 1."""
    is_opposed = any(
        all(re.search(rf"\b(?:{stem})", words) for stem in pair.split("/")) for pair in _OPPOSITES
    )
    return is_opposed or bool(_NORMALISING.search(words))


def only_names(clause: str, *, subjects: int) -> bool:
    """As in "let T0 be the risk" or "we have S0 experts". Words on two `subjects` may relate them."""
    if _CITING.fullmatch(clause):
        return True
    if event := _EVENT.fullmatch(clause):
        return subjects == 1 and not _OPPOSING.search(event[1])
    mark = _MARK.search(clause)
    if (
        mark is None
        or subjects > 1
        or re.search(r"\bD\d", clause)
        or may_relate(clause)
        or _GIVES_RANGE.search(clause)
    ):
        return False
    before, after = clause[: mark.start()], _MARK.sub("it", clause[mark.end() :]).strip()
    is_value = bool(re.search(r"\b(?:is|are|be|has|have|to|by|at) $", before))
    return not is_value and bool(_NAME.fullmatch(after) or (mark[0][0] == "S" and _UNITS.fullmatch(after)))


def bearing_of_label(words: str, *, is_declared: bool, is_number: bool, has_range: bool) -> Bearing:
    """Of the "regret" in "the regret R is a random variable in [0, T]"."""
    unknown = " ".join(word for word in words.split() if word not in _PLAIN or not is_declared)
    if _RELATES.search(unknown):
        return Bearing.ANY
    if _GIVES_RANGE.search(unknown):
        return Bearing.NAME if has_range else Bearing.ANY
    is_idle = is_declared and (not unknown or (is_number and not _QUALIFIES.search(unknown)))
    return Bearing.NONE if is_idle else Bearing.NAME
