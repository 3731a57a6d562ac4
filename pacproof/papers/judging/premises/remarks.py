"""Sentences that are tied to no letter's scope, and may still rule a counterexample out."""

import re
from collections.abc import Iterator

from pacproof.papers.context.facts import Fact
from pacproof.papers.context.prose.cues import wording
from pacproof.papers.context.prose.phrases import read
from pacproof.papers.context.prose.sentences import Sentence, sentences
from pacproof.papers.math.api import is_statement
from pacproof.papers.tex.document import Block, Environment, Heading, Math, Part, plain_text, walk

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


def _sentences(blocks: list[Block], *, with_results: bool) -> Iterator[list[Part]]:
    for item in sentences(blocks):
        if isinstance(item, Sentence):
            yield item.parts
        elif isinstance(item, Heading):
            yield item.title
        elif isinstance(item, Environment) and (with_results or item.kind != "result"):
            yield from _sentences(item.body, with_results=with_results)


def restrictions(blocks: list[Block]) -> list[Fact]:
    """Those with no formula that sound like a condition, such as "They cannot both happen"."""
    found = []
    for parts in filter(None, _sentences(blocks, with_results=False)):
        words = wording(parts)
        is_bare = words.startswith("case ") or not any(isinstance(part, Math) for part in parts)
        if is_bare and _RESTRICTING.search(words) and not _CONCLUDING.match(words):
            found.append(Fact("unread", None, frozenset(), parts[0].span, plain_text(parts)))
    return found


def mentions(blocks: list[Block]) -> list[Fact]:
    """A theorem's words on a letter, as in "The second moment of a martingale $M$ grows"."""
    found = []
    for result in (
        block for block in walk(blocks) if isinstance(block, Environment) and block.kind == "result"
    ):
        for parts in _sentences(result.body, with_results=True):
            inline = (part for part in parts if isinstance(part, Math) and not part.environment)
            formulas = [read(math, lambda tokens: tokens) for math in inline]
            terms = [each.letters for each in formulas if each.expr and not is_statement(each.expr)]
            if free := frozenset[str]().union(*terms):
                found.append(Fact("unread", None, free, parts[0].span, plain_text(parts)))
    return found


def varying_constants(blocks: list[Block]) -> tuple[str, ...]:
    """The letters whose value is said to change from line to line."""
    found = set[str]()
    for parts in _sentences(blocks, with_results=True):
        if "constant" in (words := wording(parts)) and _VARYING.search(words):
            tokens = (token.text for part in parts if isinstance(part, Math) for token in part.tokens)
            found.update("C", "c", (text for text in tokens if text in ("K", "L", "M", r"\kappa")))
    return tuple(sorted(found))
