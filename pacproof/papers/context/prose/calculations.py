"""A chain over several rows is a calculation, and so a claim, whatever words happen to lead to it."""

import re

from pacproof.papers.context.names import defines
from pacproof.papers.context.prose.clauses import Clause
from pacproof.papers.context.prose.phrases import Formula
from pacproof.papers.context.prose.structure import Structure
from pacproof.papers.math.syntax import Relation

_ANNOUNCING = re.compile(
    r"\b(?:following|follows|below|that|holds?|bound|(?:in)?equality|estimate|identity|claim|condition|this)$"
    r"|\bfollowing\b"
)
_POSITING = re.compile(
    r"assum|suppos|such that|so that|satisf|obey|subject to|provided|hypothes|wlog|without loss"
)


def _is_chain(display: Formula) -> bool:
    rows = {(link.chain, link.row) for link in display.links}
    return len(rows) > len({chain for chain, _ in rows})


def _display(sentence: Structure, clause: Clause) -> Formula | None:
    found = re.search(r"D\d+", clause.text)
    return sentence.phrase.formula(found[0]) if found else None


def begins_calculation(sentence: Structure, number: int) -> bool:
    """In "we need both at once: D", the words are complete, and the display is not what is needed."""
    clauses, clause = sentence.clauses, sentence.clauses[number]
    if not (clause.joint and clause.marker in ("", "then") and re.fullmatch(r"D\d+", clause.text)):
        return False
    starts = [n for n in range(number) if clauses[n].marker in ("goal", "iff", "where", "if")]
    words = [each.text for each in clauses[starts[-1] : number]] if starts else [""]
    if not words[0] or any(re.search(r"[SD]\d", text) or _ANNOUNCING.search(text) for text in words):
        return False
    start, display = clauses[starts[-1]], sentence.phrase.formula(clause.text)
    if start.marker == "if":  # "it holds whenever both do, and D"
        return clause.joint == ", and" and not start.joint and starts[-1] > 0 and _is_chain(display)
    is_equation = all(isinstance(link.bare, Relation) and link.bare.signs == ("=",) for link in display.links)
    is_named = is_equation and start.cue.endswith(("want", "need")) and re.fullmatch(r"the [a-z]+", words[0])
    is_apart = is_named or (start.cue == "only if" and clause.joint != ":")
    return bool(_is_chain(display) or is_apart) and (sentence.side == "where" or sentence.mood == "goal")


def is_taken_for_granted(sentence: Structure, number: int) -> bool:
    """Whether it would pass for a hypothesis, though no word says that it is one."""
    display = _display(sentence, sentence.clauses[number])
    mood = sentence.side or sentence.mood
    if (
        not display
        or sentence.guard
        or mood not in ("where", "instance", "suppose")
        or not _is_chain(display)
    ):
        return False
    first = display.links[0].bare
    if mood == "where" and first and defines(first):
        return False
    return not any(_POSITING.search(f"{each.cue} {each.text}") for each in sentence.clauses[: number + 1])
