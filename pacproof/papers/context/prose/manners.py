"""Whether a clause states a formula, or only quotes or mentions it."""

import re
from typing import Literal, TypeAlias

from pacproof.papers.context.prose.phrases import Formula
from pacproof.papers.math.syntax import (
    Relation,
)
from pacproof.papers.math.vocabulary import ORDERS

# A formula is `stated` as a clause or after a verb, `apposed` as the name of a thing ("the step $z' = z -
# g$"),
# `quoted` as a known fact ("the inequality ..."), or only `mentioned`. Words give `described` ones, and
# `attributed` ones where they stand before a name.
Manner: TypeAlias = Literal["stated", "apposed", "quoted", "mentioned", "described", "attributed"]
# What follows these is an example or an exception, even in a sentence that begins with "let".
_SETTING_APART = re.compile(
    r"\b(?:like|except|exclud\w+|including|without(?: [a-z]+){0,2}|rules? out|allow\w*|covers?) $"
)
# In "we ignore x < 1", an inequality is the object of a verb that is not known, and names nothing.
_UNKNOWN_VERB = re.compile(
    r"(?:we|one|they) (?:[a-z]+ly |also |now |first )?(?!use|keep|maintain|impose|en)[a-z]+ "
)
# A display is most often a claim whatever else its clause says, so these must stand right beside it.
_DENYING = re.compile(
    r"(?:\b(?:not|cannot|never)(?: [a-z]+ly)? "
    r"(?:have|get|satisfy|obey|expect|conclude|guarantee|imply)(?: that)?"
    r"|^no [\w ]*(?:satisf\w+|obeys?|has)|\bwhether|^solve|\bmistake is to [a-z]+"
    r"|\bthe (?:curve|line|(?:hyper)?plane|surface|circle|sphere|ellips\w+|half-?space)) $"
)
_DENIED = re.compile(
    r"(?:(?:may |can )?fails?|is (?:false|violated)|(?:does not|need not|cannot) hold"
    r"|has (?:[a-z]+ ){1,3}(?:solution|root)s?)\b"
)
STATING = re.compile(
    r"(?:^(?:[a-z]+ly )?|\b(?:satisf\w+|obeys?|verif\w+|fulfil+s?|equals|is|are|be|by|as|via|reads?"
    r"|that|holds?|follows|have|has|form|namely) )$"
)
_QUOTING = re.compile(
    r"\b(?:inequalit\w+|bounds?|facts?|identity|equality|equation|relation"
    r"|estimate|formula|property|assumption|R) $"
)
_MENTIONING = re.compile(
    r"\b(?:events?|cases?|conditions?|constraints?|probability|chance|regime"
    r"|region|limit|requirement|problem|program)"
    r"(?: that| of| [oi]n which)? $|\b(?:than|like|at|over|until|while|before|after|unless) $"
)
_HOLDS = re.compile(
    r"(?:holds?|is (?:true|satisfied|valid)|follows|by|almost|everywhere"
    r"|pointwise|as|again|too|from|in R|(?:in|for|on|at) the|twice|together|along|to [a-z]+)\b|$"
)


def is_set_apart(before: str, formula: Formula, manner: Manner) -> bool:
    is_inequality = isinstance(formula.expr, Relation) and formula.expr.signs[0] in ORDERS
    is_object = manner == "apposed" and is_inequality and _UNKNOWN_VERB.fullmatch(before)
    return bool(is_object or _SETTING_APART.search(before))


def manner_of(before: str, after: str, *, is_display: bool) -> Manner:
    is_compared = is_display and before.endswith(" than ")  # "the cost is no more than ..."
    if (_MENTIONING.search(before) and not is_compared) or _DENYING.search(before) or _DENIED.match(after):
        return "mentioned"
    if is_display:
        return "stated"
    if _QUOTING.search(before):
        return "quoted"
    return "stated" if STATING.search(before) and _HOLDS.match(after) else "apposed"
