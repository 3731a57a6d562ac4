"""Sentences that are tied to no letter, and may still rule a counterexample out."""

import re

from pacproof.papers.context.facts import Fact
from pacproof.papers.context.prose.meaning import Meaning
from pacproof.papers.context.prose.phrases import Phrase
from pacproof.papers.context.reading.recorder import Recorder
from pacproof.papers.math.api import is_statement
from pacproof.papers.tex.document import Math, Part, plain_text

_RESTRICTING = re.compile(
    r"\b(without loss|wlog|consider (a|an|any|the case)|on such|suppose|assume|restrict|otherwise|case \w+ ?:"
    r"|never|cannot|no (larger|greater|smaller|more|less)|exceeds?|(are|is) (non-?)?(positive|negative)"
    r"|unit (interval|ball|norm)|(are|is) bounded|lies? (in|between)|disjoint|exclusive|(are|is) symmetric"
    r"|normali[sz]ed|sums? to|(in|de)creasing|sorted|unbiased|(are|is) (independent|at most|at least)"
    r"|convex|concave|lipschitz|monoton\w+|orthogonal|cent(e?red)|binary|(zero|plus) or \w+|they are)\b"
)
_CONCLUDING = re.compile(r"(then|hence|thus|so|therefore|consequently)\b")
_VARYING = re.compile(
    r"(line|place|step|occurrence|appearance|display|equation) to (the )?(\1|next|another)"
    r"|(change|vary|differ)\w* (\w+ ){0,3}(line|occurrence|appearance)"
)


def note_restriction(parts: list[Part], words: str, meaning: Meaning | None, recorder: Recorder) -> None:
    """One with no formula that sounds like a condition, such as "They cannot both happen"."""
    is_bare = words.startswith("case ") or "$" not in words
    if not is_bare or recorder.place.kind == "result" or not _RESTRICTING.search(words):
        return
    said = meaning.statements if meaning else []
    if not (_CONCLUDING.match(words) or (said and all(each.expr for each in said))):
        _add(Fact("unread", None, frozenset(), parts[0].span, plain_text(parts)), recorder)


def note_mentions(parts: list[Part], phrase: Phrase, recorder: Recorder) -> None:
    """A theorem's words on a letter, as in "The second moment of a martingale $M$ grows"."""
    terms = [each.letters for each in phrase.formulas if each.expr and not is_statement(each.expr)]
    if recorder.place.kind == "result" and (free := frozenset[str]().union(*terms)):
        _add(Fact("unread", None, free, parts[0].span, plain_text(parts)), recorder)


def _add(fact: Fact, recorder: Recorder) -> None:
    """What a proof says stays there. Anything else may be meant for the rest of the chapter."""
    place = recorder.place
    outer = next(view.frame for view in place.views if not view.frame.is_local)
    (place.frame if place.kind == "proof" else outer).cautions.append((recorder.time, fact))


def varying_constants(parts: list[Part], words: str) -> set[str]:
    """The letters whose value the sentence says may change from line to line."""
    if "constant" not in words or not _VARYING.search(words):
        return set()
    tokens = (token.text for part in parts if isinstance(part, Math) for token in part.tokens)
    return {"C", "c", *(text for text in tokens if text in ("K", "L", "M", r"\kappa"))}
