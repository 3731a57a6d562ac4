"""Words that steer the reading of a whole sentence or section, whatever its formulas say."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from pacproof.papers.context.prose.sentences import Sentence, is_display
from pacproof.papers.math.syntax import Expr, Listing, Sub, Sup
from pacproof.papers.tex.document import Block, Math, Part, Reference, Word

_SETTING = (
    r"notation|setting|set-?up|preliminar|assumption|convention"
    r"|problem (statement|formulation)|\bmodel\b|definition"
)
_DIGRESSION = (
    r"experiment|numerical|simulation|related work|empirical (study|evaluation)|example|exercise|discussion"
    r"|\bdemo(nstration)?s?\b|illustration"
)
_AFTER_CASES = (
    r"in (both|all|either|each|any) cases?|either way|in general|for (general|arbitrary) \$"
    r"|(\w+ ){0,4}general (case|statement|result|claim|bound)|(undoing|in the original|scaling back)"
    r"|(combining|together|putting) (\w+ ){0,3}cases"
    r"|(we (\w+ )?|to )(remove|drop|lift) (this|the) (\w+ )?(assumption|restriction)"
)
_CASE = (
    r"(case|step) \w{1,3}\b|otherwise|else\b|conversely|for the (converse|other|second|remaining|lower|upper)"
    r"|(in|for|consider|turning to) the (\w+ )?(case|direction)"
    rf"|(for the |in the )?induct(ive|ion) step|{_AFTER_CASES}"
    r"|((now|next|finally|second|secondly|third|lastly|on the other hand"
    r"|similarly|instead|it remains to)\b[^.]{0,30}?)"
    r"\b(suppose|assume|if|case)\b|(suppose|assume|if) (, )?(now|next|instead|finally|conversely|on the)"
)
_ANNOUNCEMENT = r"\b(proof of|prove|proving) (\w+ ){0,2}R"
_ABSURDITY = r"contradict|absurd|impossible|cannot (be|happen)( [.,]|$)|, (violating|contrary to) "
_PARTICULAR = r"(?:first|last|final|best|worst|\w*optimal|\w+est|good|bad)"
_SINGLING = re.compile(
    r"\b(?:let|choose|pick|take|fix|select) (?:[a-z]+ ){0,3}(T\d+) (?:be (?:[a-z]+ ){0,3})?"
    r"(?:such that|so that|with|where|[a-z]+ which|satisfy\w*|solve) [SD]"
    rf"|\bthe {_PARTICULAR} (?:[a-z]+ )?(T\d+)"
    r"|\b(?:suppose|assume|say|that) (?:round|step|iteration|arm|example|expert) (T\d+) (?:is|was)\b"
    rf"|(T\d+) (?:be|is|denotes?) (?:the|an?) (?:{_PARTICULAR} |(?:time )?horizon)"
)
_INTRODUCING = re.compile(
    r"\b(?:an?|the|each|every|any|all|some|this|that|its|our|two|for) (?:[a-z-]+ ){0,3}"
    r"(?!(?:of|to|by|than|most|least|is|in|and|about|constant|number|factor|value|power) )[a-z-]+ (T\d+)"
    r"|(T\d+) (?:be|denotes?|stands? for|for the|(?:is|are) (?:an?|the|its|our))\b"
    r"(?! (?:the )?(?:usual|mathematical|constant))"
    r"|\b(?:denoted?(?: [a-z ]+)? by|denoted|called|for (?:all|each|every|any|some)) (T\d+)"
)
_EXPLAINS = re.compile(
    r"(here|where|this is because|this (holds|follows) (because|since|from)|above ,|we (have )?used"
    r"|this (step |bound )?(uses|requires|needs|(holds|is valid) (provided|as long|whenever))"
    r"|in the (\w+ )?(last|first|second|third|final|above) (step|line|display|(in)?equality)"
    r"|the (\w+ )?(in)?equalit(y|ies)|the (\w+ )(step|line))\b"
)


def wording(parts: list[Part]) -> str:
    """Its words in lower case, with $ for each formula and R for each reference."""
    marks = {Math: "$", Reference: "R"}
    words = [part.text.lower() if isinstance(part, Word) else marks.get(type(part), "") for part in parts]
    return " ".join(words).strip()


def with_explanations(items: Iterable[Sentence | Block]) -> Iterator[Sentence | Block]:
    """A sentence such as "Here c > 0." belongs to the display before it."""
    held: Sentence | None = None
    for item in items:
        if held and isinstance(item, Sentence) and (cue := _EXPLAINS.match(wording(item.parts[:9]))):
            first = item.parts[0]
            word = "where" if cue[0] in ("here", "where") else "since"
            link = [Word(";", first.span, False), *[Word(word, first.span)] * (cue[0] != "where")]
            rest = item.parts[cue[0] == "here" :]
            if (start := _proviso(item.parts)) is not None:
                link, rest = [Word("provided", first.span)], item.parts[start:]
            yield Sentence([*held.parts, *link, *rest], held.starts_paragraph)
            held = None
            continue
        yield from [held] if held else []
        is_held = isinstance(item, Sentence) and any(map(is_display, item.parts))
        held = item if isinstance(item, Sentence) and is_held else None
        yield from [] if is_held else [item]
    yield from [held] if held else []


def _proviso(parts: list[Part]) -> int | None:
    """Where the condition starts in "The last step holds provided that ..."."""
    start = next((number for number, part in enumerate(parts) if isinstance(part, Math)), 0)
    cue = r"[^$]*\b(requires|needs|provided|as long as|whenever|(holds|valid|true) (if|when|for))( that)?"
    return start if re.fullmatch(cue, wording(parts[:start])) else None


def is_setting(title: str) -> bool:
    return bool(re.search(_SETTING, title.lower()))


def is_convention(name: str) -> bool:
    return name.lower().startswith(("notation", "convention", "setting"))


def is_digression(title: str) -> bool:
    return bool(re.search(_DIGRESSION, title.lower()))


def is_a_case(title: str) -> bool:
    """What is assumed under such a heading is not meant for the next."""
    return bool(re.search(r"\b(regimes?|case|scenario|warm-?up)\b", title.lower()))


def is_proof(title: str) -> bool:
    return bool(
        re.search(r"\bproofs? (sketch )?(of|for)\b|^proof \(?(lemma|theorem|prop|cor)", title.lower())
    )


def announces_proof(words: str) -> bool:
    is_elsewhere = re.search(
        r"appendix|section|defer|postpone|found in|given in|omit|supplement|similar|as in", words
    )
    return not is_elsewhere and bool(re.search(_ANNOUNCEMENT, words))


def may_announce_proof(parts: list[Part]) -> bool:
    return bool(re.search(_ANNOUNCEMENT, wording(parts)))


def borrows(words: str) -> Literal["hypotheses", "notation", ""]:
    """What the sentence takes over from another theorem."""
    kinds = r"(assumptions?|hypothes[ie]s|conditions?|setting|setup)"
    of = r"( (and|,) \w+)? (of|as in|in|from|as) (the )?(\w+ )?(R|\d|previous|preceding|last|above)"
    if re.search(
        rf"\b(under|in|with|assume|suppose|keep) the (same )?{kinds}{of}|\b(under|in) the same {kinds}", words
    ):
        return "hypotheses"
    if re.search(r"^let [$ ,and]+be as in (\w+ )?R", words):
        return "hypotheses"
    return "notation" if re.search(rf"notations?{of}|(as|defined) in the proof of (\w+ )?R", words) else ""


def starts_case(words: str) -> bool:
    return bool(re.match(_CASE, words))


def ends_cases(words: str) -> bool:
    return bool(re.match(_AFTER_CASES, words))


def stays_within(words: str) -> bool:
    """Whether it begins the first of several cases, or a part of one calculation."""
    return bool(
        re.match(
            r"(case|step) (1|i|a|one)\b|(in|for|consider) the first case|for the \w+ (term|sum|factor)", words
        )
    )


def is_for_now(words: str) -> bool:
    return bool(re.search(r"^(we )?(first|base case)|(suppose|assume) (first|for now|for the moment)", words))


def starts_part(words: str) -> bool:
    return bool(re.match(r"\( (\w|[ivx]+) \) ", words))


def turns_round(words: str) -> bool:
    """Whether a theorem goes on to what holds without its supposition."""
    return bool(re.match(r"conversely|(if|suppose|assume) (, )?instead|without (this|that) ", words))


def singled_out(text: str) -> list[str]:
    """The marks of things that a sentence picks out, so that what it says of them is not said of all."""
    return [mark for found in _SINGLING.findall(text) for mark in found if mark]


def introduced_in_words(text: str) -> list[str]:
    """The marks of things that a noun introduces, as in "each edge T0". A known constant is not one."""
    if re.search(r"euler|napier|\bbase\b|logarithm|irrational|transcendental|circumference", text):
        return []
    return [mark for found in _INTRODUCING.findall(text) for mark in found if mark]


def is_absurd(words: str) -> bool:
    return bool(
        re.search(
            r"(by|for|towards?|of) (a |the sake of )?contradiction"
            r"|(suppose|assume) (not|otherwise|the contrary)|to the contrary|absurdum",
            words,
        )
    )


def ends_absurdly(words: str) -> bool:
    return bool(re.search(_ABSURDITY, words)) and not is_absurd(words)


def is_trivial(words: str) -> bool:
    return bool(
        re.search(
            r"nothing (left )?to (prove|show|do)|trivial|obvious|are done|is (clear|immediate|vacuous)", words
        )
    )


def disowns(words: str) -> bool:
    """Whether the sentence shows a formula only to say that it is wrong."""
    return bool(
        re.search(
            r"(this|which|it|that) (is|would be) (\w+ )?(false|wrong|incorrect|not (true|valid|the case))"
            r"|(this|which) (fails|(does|need) not hold)|^(it is|one might be) tempt"
            r"|mistakenly|erroneous|disprove"
            r"|(impossible|cannot be the case) that|\?$",
            words,
        )
    )


def is_hearsay(words: str) -> bool:
    """Whether running text only reports or wishes for what it says, or says what a word means."""
    return bool(
        re.search(
            r"^(ideally|naively|hopefully|(prior|previous|earlier|existing|other) (works?|analys|results?"
            r"|papers?))"
            r"|^(?!we |let |one |it |this |the |our )\w+ ((and \w+|et al \.?) )?(R )?(assumes|requires?) \$"
            r"|^\w+s with \$ are called\b|^an? [a-z ]+ is one (with|where|for which) "
            r"|\b(conjecture|hope|suspect|believe|wonder)s? that|, who |^\w+ R (assum|requir|us|tak"
            r"|consider)es?\b"
            r"|\b(drop|remove|relax|avoid|lift)(s|ed)? the (\w+ )?(assumption|condition|requirement)"
            r"|^an? [a-z ]+(\$ )?means \$",
            words,
        )
    )


def offers_alternatives(words: str) -> bool:
    return bool(re.search(r"\b(one|either|any|some) of the (\w+ )?following|\beither :?$|\beither : ", words))


def extends_arithmetic(words: str, text: str) -> bool:
    """Whether it gives a value to something that has none, as in "by convention 1/0 is infinite"."""
    return "convention" in words and bool(re.search(r"infty|[/{ ]0\b", text))


def is_by_chance(words: str) -> bool:
    return bool(
        re.search(r"with (high )?probability(?! one| 1)|w\.h\.p|\b(on|under) (the|this) (\w+ )?event", words)
    )


_PREDICATE = (
    r"(an? ([a-z-]+ ){0,2}(variable|vector|matrix|function|integer|number|set|event|constant)"
    r"|non-?negative|positive|negative|bounded|convex|concave|symmetric|at (most|least)|integrable)"
)


def pronoun(text: str, subject: Expr) -> str:
    """The words at its start that stand for the subject of the sentence before, if any do."""
    is_plural = isinstance(subject, Listing | Sub | Sup)
    pattern = (
        r"(they|these( random)?( variables)?)(?= (all )?(are|have|lie|take) )"
        r"|each( one| of (them|these))?(?= (is|has|lies|takes) )|all( of (them|these))?(?= (are|have|lie) )"
        if is_plural
        else rf"it(?= (has|lies|takes values) | is {_PREDICATE}\b)"
    )
    found = re.match(pattern, text)
    return found[0] if found else ""


def is_standing(words: str) -> bool:
    return bool(
        re.search(
            r"throughout|henceforth|from now on|in what follows|in the sequel"
            r"|always|(in|of) (this|the) (paper|work|thesis)",
            words,
        )
    )


def explains_a_remark(words: str) -> bool:
    return (
        re.match(r"(?:indeed|in fact|namely|specifically|(?:more )?precisely|to see (?:this|why))\b", words)
        is not None
    )


def goes_on(words: str, *, is_statement: bool) -> bool:
    """Whether the conditions of the sentence before still hold."""
    adding = r"in particular|moreover|furthermore|consequently|hence|in addition"
    if is_statement and re.match(
        rf"(\( \w+ \) )?({adding}|if (, )?(in addition|moreover|further|also))", words
    ):
        return True
    return bool(re.match(r"then\b|in (this|that) case|it then|we then", words))


def without_link(text: str) -> str:
    return re.sub(r"^in (this|that) case", "then", text)


def matters(words: str) -> bool:
    """Whether a sentence with no formula in it can bear on a step."""
    return bool(
        re.search(
            r"\b(suppose|assume|either|following|as follows)\b|:$"
            r"|(^|\b(the|each|every|all) ([a-z]+ )?)[a-z]+ (is|are|lies?|takes?|have"
            r"|(does not|never) exceeds?) ",
            words,
        )
    )


def names_range(words: str) -> bool:
    return bool(re.search(r"R (- |to |through |– )+R", words))
