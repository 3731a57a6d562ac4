"""A custom never contradicts the paper, not even words of it that were not understood."""

import re
from collections.abc import Iterable

from pacproof.logic.relations import DESCENDING
from pacproof.logic.term import ONE, Term
from pacproof.papers.context.facts import Fact
from pacproof.papers.judging.premises.settings import Setting
from pacproof.papers.judging.questions import Question
from pacproof.papers.judging.shapes import comparison, symbols

_OF_ANY_SIGN = (
    r"(?<!non)(?<!non-)(?<!not )(?<!never )negativ|\bsigned\b"
    r"|(below|under|less than|smaller than) \$?(zero|0)\b"
    r"|\b(either|both|any|arbitrary|opposite|mixed|unknown|changes?|no|its|their) signs?\b|\bin sign\b"
    r"|(not|n't) (\w+ ){0,3}(positive|non-?negative)"
)
_MAY_VANISH = r"\b(may|can|might|could|possibly|even) (\w+ ){0,2}(zero|vanish)"
_MAY_BE_SMALL = (
    r"(below|under|less than|smaller than) \$?(one|1)\b|tends? to zero|fraction|real number|arbitrarily small"
)
_MAY_BE_LARGE = (
    r"(above|over|beyond|exceeds?|(larger|greater|more|bigger) than) \$?(one|1|unity)\b"
    r"|\blarge\b|unbounded|densit|any positive|privacy|private|unnormali[sz]ed|odds|no upper"
)


def _denying(condition: Term) -> str:
    """The words that would tell against it."""
    core = comparison(condition)
    if core is None:
        return r"real number|fraction|not (\w+ ){0,3}(integer|whole)"
    if core.op not in DESCENDING:
        return _MAY_BE_LARGE
    if core.args[1] is ONE:
        return f"{_OF_ANY_SIGN}|{_MAY_VANISH}|{_MAY_BE_SMALL}"
    return f"{_OF_ANY_SIGN}|{_MAY_VANISH}" if core.op == ">" else _OF_ANY_SIGN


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
