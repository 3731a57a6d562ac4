"""Noun phrases and predicates: adjectives, a noun, and what comes after it."""

import re
from dataclasses import dataclass, field

from pacproof.papers.context.prose.patterns import any_of
from pacproof.papers.context.prose.words.lexicon import CONSTANT, NOTHING, Entry, Place, matching

_DETERMINER = re.compile(
    r"(?:an?|the|our|its|their|this|these|some|any|all|every|each|both|another|two|three)(?: |$)"
)
_LINK = re.compile(r"(?:that|which) (?:is |are )?|(?:each |all )?(?=with |of )|being ")
PREPOSITION = re.compile(
    r"(?:of|on|in|at|to|from|by|for|whose|that|which|between|over|under"
    r"|onto|into|with|wrt|than|as|given|along|among"
    r"|conditionally|except|before|after|per|up|via|about|within|without"
    r"|through|against|across|around|is|are|be)\b"
)
_WEAKENING = re.compile(r"\w+ly|almost|pairwise|piecewise|quasi|sub|semi|half|not|more|less|most|least|too")
SELECTING = any_of(
    """bad good poor large small big such other odd even heavy light long short high low true wrong best worst
    optimal suboptimal active feasible admissible consistent prime sparse dense rare far close"""
)
_RESTRICTING = re.compile(rf"{SELECTING}|non\w+|\w*-[\w-]+|\w+(?:al|ble|ive|ent|ant|ous|ed|ic|est|ly|ar|ing)")
_COMPOUNDING = re.compile(r"learning|training|gradient|clipping|smoothing|scaling|mixing|step-size|real")


def is_restrictive(words: str) -> bool:
    """Whether "every suboptimal arm" is less than "every arm". Words that the lexicon knows are not meant."""
    found = words.split()
    return any(
        re.fullmatch(SELECTING, word)
        or (
            number < len(found) - 1
            and _RESTRICTING.fullmatch(word)
            and not (_COMPOUNDING.fullmatch(word) or matching(" ".join(found[number:]), 0, "adjective"))
        )
        for number, word in enumerate(found)
    )


@dataclass(frozen=True)
class Use:
    entry: Entry
    values: tuple[str, ...]  # the marks and numbers that stood for the pattern's # signs
    words: str


@dataclass
class Reading:
    uses: list[Use] = field(default_factory=list)
    is_whole: bool = True

    @property
    def kinds(self) -> set[str]:
        found = {use.entry.of for use in self.uses if use.entry.place == "noun"}
        return found | {"random" for use in self.uses if use.entry.is_random}


def _take(text: str, position: int, place: Place, reading: Reading) -> int:
    """Use the longest entry that matches here. Returns where it ends."""
    if (found := matching(text, position, place)) is None:
        return position
    reading.uses.append(Use(found[0], tuple(filter(None, found[1].groups())), found[1][0].strip()))
    return found[1].end()


def read_predicate(text: str, *, is_verb: bool = False) -> Reading:
    """What follows "is". With `is_verb`, the words follow the subject directly, as "has mean T1" does."""
    reading, position = Reading(), 0
    if not is_verb and not matching(text, 0, "after"):
        position = _noun_phrase(text, reading)
    if (
        reading.uses
        and reading.uses[-1].entry.place == "adjective"
        and reading.uses[-1].entry.of.startswith("function")
        and text.startswith(("in ", "wrt ", "on ", "over "), position)
    ):
        return Reading(is_whole=False)  # "convex in x" speaks of one argument, and "on T1" of a part
    is_role = bool(reading.uses) and reading.uses[-1].entry.meaning is NOTHING and text.startswith("the ")
    if is_role and re.fullmatch(r"(?:of|for|in|at) (?:the|our|this|each) [a-z -]+", text[position:]):
        return reading  # "the radius of the class"
    while position < len(text):
        link = None if matching(text, position, "after") else _LINK.match(text, position)
        start, count = link.end() if link else position, len(reading.uses)
        end = _take(text, start, "after", reading)
        if end == start and (link or not is_verb):
            end = _take(text, start, "adjective", reading)
        is_followed = end < len(text) and not (PREPOSITION.match(text, end) or matching(text, end, "after"))
        if end == start or is_followed:  # "at most T1 nodes" compares nothing with T1
            del reading.uses[count:]
            reading.is_whole = False
            break
        position = end
    is_limited = bool(reading.uses) and reading.uses[-1].entry.place == "adjective"
    if is_limited and re.match(
        r"(?:in|within|for|under|when|only|inside) (?!T|all |each |every )", text[position:]
    ):
        reading.uses.pop()  # "independent in pairs"
    if re.match(
        r"given|conditional|except|up to|on (?!T)|in (?:the limit|expectation|distribution)|at ",
        text[position:],
    ):
        reading.uses = [use for use in reading.uses if use.entry.place == "noun"]
    return reading


def _only_names(word: str, text: str, position: int) -> bool:
    """ "A privacy parameter" says no more than "a parameter", nor "the total loss" than "the loss"."""
    noun = matching(text, position, "noun")
    if noun is None or noun[0].meaning not in (NOTHING, CONSTANT) or _WEAKENING.fullmatch(word):
        return False
    if text.startswith(("the ", "its ")):
        return noun[0].of in ("number", "thing") and not is_restrictive(word)
    return noun[0].of == "number" and not is_restrictive(f"{word} noun")


def _noun_phrase(text: str, reading: Reading) -> int:
    """A word that is unknown may be the noun: a "vector space" is no vector, nor a "convex hull" convex."""
    position, is_open = 0, False
    while found := _DETERMINER.match(text, position):
        position = found.end()
    while position < len(text) and not (
        PREPOSITION.match(text, position) or matching(text, position, "after")
    ):
        nouns, adjectives = matching(text, position, "noun"), matching(text, position, "adjective")
        is_noun = nouns is not None and (not adjectives or nouns[1].end() > adjectives[1].end())
        if nouns or adjectives:
            reading.uses = [use for use in reading.uses if use.entry.place != "noun"]
            position, is_open = _take(text, position, "noun" if is_noun else "adjective", reading), False
            continue
        word = text[position:].split(" ", 1)[0]
        if word[0] in "TSDR" or (
            word.endswith(("ed", "ing")) and any(use.entry.place == "noun" for use in reading.uses)
        ):
            break
        position, is_open = position + len(word) + 1, True
        reading.is_whole &= _only_names(word, text, position)
        if _WEAKENING.fullmatch(word):
            position += len(text[position:].split(" ", 1)[0]) + 1
    if is_open:
        reading.uses = [use for use in reading.uses if use.entry.is_safe]
    return position


def read_attributes(before: str) -> tuple[int, Reading]:
    """The words that lead up to a name, as in "on a finite set": where they start, and what they say."""
    words = before.split()
    start = len(words)
    while start and len(words) - start < 8 and not PREPOSITION.fullmatch(words[start - 1]):
        if _DETERMINER.fullmatch(words[start - 1]) or re.fullmatch(r"[SDR]\d*", words[start - 1]):
            start -= words[start - 1].islower()
            break
        start -= 1
    text = " ".join(words[start:])
    reading = Reading()
    if _noun_phrase(text, reading) < len(text):
        return len(before), Reading(is_whole=False)
    return len(before) - len(text) - bool(text), reading
