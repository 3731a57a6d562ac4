"""Cutting running text into sentences. A display is a part of the sentence around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pacproof.papers.tex.document import Block, Comment, Math, Paragraph, Part, Word
from pacproof.papers.tex.tokens import word_set
from pacproof.runtime.limits import MAX_SENTENCE

_ABBREVIATED = word_set(
    """cf eq eqs eqn fig sec thm lem prop def al resp vs etc approx no ch app alg ineq viz p pp iid const"""
)
_OPENERS = word_set(
    """The A An Let Then We For If Suppose Assume Hence Thus Therefore By In It This Since Fix Define Set
    Write Put Take Consider Moreover Furthermore Along Now Under Each Every All There Here Our Given
    With Denote"""
)
_MAY_END = word_set("i.i.d. a.s. a.e. w.h.p. p.s.d. r.v. r.v.s.")
# These are capitalised in the middle of a sentence too.
_LAWS = re.compile(
    r"\w+ian|Bern|Radem|Norm|Lapl|Pois|Unif|Exp(on|$)|Beta|Gamma|Cauchy|Gumbel|Bin|Geom|Lip|Sub-"
)
_STOPS = (".", "?", "!", "∎")
_SPACING = {r"\,", r"\:", r"\;", r"\!", "\\ ", "~", "}", "\\\\", "&", r"\quad", r"\enspace", r"\qedhere"}
_SPACING |= {r"\nonumber", r"\notag", r"\qquad", r"\par"}


@dataclass(frozen=True)
class Sentence:
    parts: list[Part]
    starts_paragraph: bool = False


def sentences(blocks: list[Block]) -> Iterator[Sentence | Block]:
    """Blank lines around a display do not end its sentence. Blocks other than paragraphs pass through."""
    parts: list[Part] = []
    asides: list[Block] = []
    is_first = True
    for block in blocks:
        if not isinstance(block, Paragraph):
            is_aside = getattr(block, "kind", "") == "aside"
            if is_aside and parts:
                asides.append(block)
                continue
            yield from [Sentence(parts, is_first)] * bool(parts)
            yield from (*asides, block)
            parts, asides, is_first = [], [], True
            continue
        for position, part in enumerate(block.parts):
            is_break = position == 0 and not _continues(parts, part)
            if parts and (is_break or _ends(parts, part)):
                yield from (Sentence(parts, is_first), *asides)
                parts, asides, is_first = [], [], position == 0
            parts.append(part)
    yield from [Sentence(parts, is_first)] * bool(parts)
    yield from asides


def is_display(part: Part) -> bool:
    return isinstance(part, Math) and bool(part.environment)


def final_mark(formula: Math) -> str:
    """The punctuation at the end of a formula, if any."""
    for position in range(len(formula.tokens) - 1, -1, -1):
        text = formula.tokens[position].text
        if text not in _SPACING and not text.startswith((r"\label", r"\end{")):
            is_delimiter = position > 0 and formula.tokens[position - 1].text in (r"\right", ".")
            return text if text in ".,;" and not is_delimiter else ""
    return ""


def _continues(parts: list[Part], first: Part) -> bool:
    return bool(parts) and (is_display(first) or (is_display(parts[-1]) and first.text[:1].islower()))


def _ends(parts: list[Part], following: Part) -> bool:
    last = parts[-1]
    if isinstance(last, Word) and last.text.isalnum() and len(parts) < MAX_SENTENCE:
        return False
    is_lower = isinstance(following, Word) and not following.text[0].isupper()
    if isinstance(last, Comment):
        return all(isinstance(part, Comment) for part in parts[-9:])
    if len(parts) >= MAX_SENTENCE or (is_display(last) and isinstance(following, Comment)):
        return True
    if isinstance(last, Math):
        if isinstance(following, Word) and following.text[0].isupper():
            return bool(last.environment) or final_mark(last) == "."
        return bool(last.environment) and not is_lower and final_mark(last) == "."
    if last.text.endswith(".") and len(last.text) > 1:
        is_final = (
            last.text.lower() in _MAY_END and following.text.istitle() and not _LAWS.match(following.text)
        )
        return isinstance(following, Word) and (following.text in _OPENERS or is_final)
    if last.text not in _STOPS or not (isinstance(following, Comment) or following.spaced):
        return False
    return len(parts) < 2 or parts[-2].text.lower() not in _ABBREVIATED or following.text in _OPENERS
