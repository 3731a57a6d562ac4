"""A custom never contradicts the paper, not even words of it that were not understood."""

import re
from collections.abc import Iterable

from pacproof.logic.relations import DESCENDING
from pacproof.logic.term import ONE, Term
from pacproof.papers.context.facts import Fact
from pacproof.papers.context.prose.words.widening import FRACTIONAL, LARGE, NEGATIVE, SMALL, ZERO
from pacproof.papers.judging.premises.settings import Setting
from pacproof.papers.judging.questions import Question
from pacproof.papers.judging.shapes import comparison, symbols


def _denying(condition: Term) -> str:
    """The words that would tell against it."""
    core = comparison(condition)
    if core is None:
        return FRACTIONAL
    if core.op not in DESCENDING:
        return LARGE
    if core.args[1] is ONE:
        return f"{NEGATIVE}|{ZERO}|{SMALL}"
    return f"{NEGATIVE}|{ZERO}" if core.op == ">" else NEGATIVE


def may_be_denied(question: Question, setting: Setting, conditions: Iterable[Term]) -> bool:
    """Whether something that is said of a letter speaks against the customary condition on it."""
    said = [fact for fact in question.all_facts if not fact.steps]

    def is_against(fact: Fact, condition: Term) -> bool:
        if fact.letters.isdisjoint(setting.letter[name] for name in symbols(condition) - setting.ambient):
            return False
        # That a random variable has a sign is much to assume, so in a short paper any unread words count.
        is_bold = condition.op == "forall" and setting.is_random(condition) and not question.extent.is_long
        is_vague = fact in question.unread and not fact.only_names
        return (is_bold and is_vague) or bool(re.search(_denying(condition), fact.source.lower()))

    return any(is_against(fact, condition) for condition in conditions for fact in said)
