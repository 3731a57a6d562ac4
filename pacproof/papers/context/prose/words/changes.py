"""The words with which a paper takes something back, or ties a thing to the data."""

import re
from functools import cache, lru_cache

from pacproof.papers.context.prose.patterns import Table, alternatives, any_of, either
from pacproof.papers.context.prose.words.widening import WIDENING
from pacproof.papers.tex.tokens import word_set

_PREMISE = any_of(
    r"""assum\w+ hypothes[ie]s conditions? restrictions? requirements? constraints? simplification convention
    normali[sz]ation (?:upper|lower|uniform).bounds? bound.on R cente?ring
    [a-z]+(?:icity|ivity|bility|exity|avity|arity|ality|rsity|edness|thness|tzness|teness|ndence|metry|eity)"""
)
_DROPPING = any_of(
    r"""drop\w* remov\w+ lift\w* relax\w* abandon\w* discard\w* waiv\w+ withdraw\w* weaken\w* forg[eo]\w*
    suspend\w* gives?.up giving.up gave.up do(?:es|ing)?.away.with dispens\w+.with do(?:es|ing)?.without
    get\w*.rid.of set\w*.aside leav\w+.behind mov\w+.beyond go\w*.beyond depart\w*.from renounc\w+ retract\w*
    sacrific\w+ los(?:e|es|ing) break\w* violat\w+ destroy\w* (?:work|proceed|continue|go.on)\w*.without"""
)
_FREE = any_of("arbitrary unbounded unconstrained unrestricted general dependent biased")
_NOW = r"(?:now|next|henceforth|from (?:now|here) on|in what follows|below|in this section)"
_IMPOSE = r"(?:assume|require|impose|suppose|insist)"
_FEW = r"(?:[\w-]+ ){0,4}?"
# What was assumed no longer is.
RETRACTING = re.compile(
    either(rf"""
        \b{_DROPPING} (?:(?!(?:of|in|to|by|loss|further|any|extra|additional) )[\w-]+ ){{0,3}}?{_PREMISE}\b
        \bno longer\b(?! than)|\bany ?(?:more|longer)\b|\bceases? to\b|\bstop (?:assuming|requiring|insisting)
        \b{_PREMISE} {_FEW}(?:is|are|will be) (?:now )?(?:{_DROPPING}|off\b|void|gone|lost)
        \b{_PREMISE} {_FEW}(?:not (?:in force|assumed|imposed|made|available|apply|hold|needed)|fails?\b)
        \b(?:here|now|section|part|on) (?:, )?we (?:do|will|shall) not {_IMPOSE}
        \bwe (?:do|will) not {_IMPOSE} (?:[\w-]+ ){{0,6}}?(?:here|now|section|below)\b
        \b(?:we|now|here|section)\b.* without (?:assuming|imposing|any bound)\b
        ^without (?:assuming|the {_PREMISE})|\bno such {_PREMISE}
        \bnothing is assumed\b(?!.*(?:except|beyond|but))
        \b(?:remainder|rest|section)\b.* not (?:use|need|rely on|make) (?:this|that|the above) {_PREMISE}
        \b(?:now|next|henceforth|from (?:now|here) on) (?:, )?(?:we )?(?:also )?(?:allow|permit|admit)
        \b(?:may|can) now\b|\bnow (?:, )?{_FEW}(?:may|can) (?:be|take|have|exceed|vary|depend)
        \b(?:is|are) now (?:allowed|free|{_FREE})|\bT\d+ is not (?:restricted|constrained)\b
        \b{_NOW} (?:we )?(?:turn to|treat|consider|handle|study|address) (?:the |an? )?{_FREE} (?:case|T\d)
        \b(?:{_NOW}|in general)\b.* T\d+ (?:be|is|can be|may be) (?:arbitrary|any real number|anything)$
        \b(?:contrary to|unlike|in contrast (?:to|with)) {_FEW}(?:assumed|previous|above|before|earlier).* T\d
        \bunder the alternative\b
        \b(?:opposite|complementary) (?:case|regime)\b|\bwhen (?:this|that|it) (?:fails|does not hold)\b""")
)
_MEANS = r"(?:denotes?|stands?|means?|refers?|represents?|is|are|be|will be)"
_ALTERING = any_of(
    "halve double triple rescale shrink enlarge increase decrease raise lower negate flip shift change switch"
)
# A letter has another meaning or another value.
RENAMING = re.compile(
    either(rf"""
        T\d+ (?:will )?(?:now|instead|henceforth) {_MEANS}|T\d+ {_MEANS} (?:now|instead|henceforth)\b
        \b(?:henceforth|from (?:now|here) on|this time|(?:in|for) the rest of)\b.* T\d+ {_MEANS}\b
        \b(?:recod|relabel|redefin|re-?us|recycl|overload|repurpos|reinterpret|reassign|overwrit|reset)\w*
        \b(?:keep|still|again|continue) (?:to )?(?:call|writ|denot)\w*
        \bkeep(?:ing)? the (?:same )?(?:name|symbol|letter|notation)
        \b(?:same|old) (?:name|symbol|letter)\b|\babus\w+ (?:of )?(?:the )?notation\b|\bin place(?! of)
        ^(?:(?:we|now|next|then|,) )*{_ALTERING} (?!to |our |gears|the (?:order|sum|roles?|variables?|ind))
        \bT\d+ (?:has|have) (?:now )?(?:grown|shrunk|changed|doubled|been (?:\w+ )?(?:updated|changed))\b""")
)
CHANGING = re.compile(r"\b(?:replace[sd]?|replacing|swap\w*)\b")
REPLACING = re.compile(
    r"\b(?:replace|weaken|relax|swap) (?:[a-z]+ ){0,2}R (?:by|with|to|for)\b|\bR is replaced\b"
)
DESCRIBING = re.compile(
    r"(?:\blet|^here|^in this \w+(?: ,)?) (T\d+) (?:be|is|denotes?) (?:the|an?) ([a-z -]+)(?: ,|$)"
)
_UNTELLING = word_set(
    """with that this from over each where some given fixed real number positive constant parameter assume
    suppose define denote write same above before such"""
)
_SAME = {"step": "rate", "stepsize": "rate", "size": "rate", "rounds": "horizon", "iterations": "horizon"}
NOT_WHOLE = re.compile(r"\b(?:real number|fractional|non-?integer|not (?:\w+ ){0,3}(?:integers?|whole))\b")
OF_SIGNS = re.compile(r"(?<!keep )\b(?:positiv|nonnegativ|negativ|sign)")
_DATA = any_of(
    r"""data\w* samples? observ\w+ outcomes? past history seen batch minibatch training validation scores?
    noise gradients? draws? rewards? losses labels results? feedback it them same random\w* reali[sz]\w+
    [TS]\d+"""
)
_MADE = any_of(
    r"""computed chosen estimated selected picked derived obtained read set tuned learn\w+ fitted built
    calibrated"""
)
_STATISTIC = r"(?:mean|average|variance|median|maximum|minimum|quantile|standard|largest|smallest)"
# A thing is made from the data, and so may be random.
DEPENDING = re.compile(
    either(rf"""
        (?<!not )(?<!never )\b(?:depend\w*|based) (?:\w+ )?(?:on|upon) (?:[\w-]+ ){{0,3}}?{_DATA}\b
        \b{_MADE} (?:\w+ )?(?:from|on|using|after|by looking|to fit|in light|with)\b
        \b(?:adaptive\w*|data-(?:dependent|driven)|in hindsight|post hoc|after the fact|plug-in)\b
        \b(?:var(?:y|ies)|changes?) (?:from|with|across|between) (?:{_DATA}|runs?|trials?)\b
        \bfluctuat\w+|\bstandard error\b|\ban? (?:[\w-]+ )?statistic\b
        \bcross-validat\w+|\bafter (?:seeing|observing|looking|inspecting)\b
        \bfunction of (?:[\w-]+ ){{0,2}}?(?:data|sample|past|history)
        \bwith the (?:smallest|largest|lowest|highest|best|least|greatest|fewest|most)\b|\bthe winner\b
        \b(?:looks?|seems?|performs?|performed|scores?|did|does) (?:the )?(?:best|worst)\b
        \bbest-(?:looking|performing)
        \b(?:empirical\w*|sample|batch|running|observed) (?:best|risk minimi\w+|{_STATISTIC})
        \b{_STATISTIC} of the (?:\w+ )?(?:batch|sample|data|observations)
        \b(?:output|returned|selected|chosen|produced|found) (?:of|by) (?:the|our|empirical)\b
        \b(?:stops?|halts?|stopping|quits?|terminates?)\b
        \bthe (?:first|last) (?:time|round|step|index)\b""")
)
STOPPING = re.compile(r"\b(?:stop|halt|quit|terminat)")
LASTING = re.compile(r"\b(?:now|henceforth|here on|throughout|everywhere|section)\b")


@cache
def _table() -> Table:
    signs = (RETRACTING, RENAMING, CHANGING, REPLACING, WIDENING, DEPENDING)
    return Table(option for each in signs for option in alternatives(each.pattern))


def telling_words(text: str) -> set[str]:
    """The stems of those that say what a thing is."""
    words = re.findall(r"\b[a-z]{4,}", re.sub(r"\$[^$]*\$?", "", text.lower()))
    return {_SAME.get(word, word)[:5] for word in words if word not in _UNTELLING}


@lru_cache(maxsize=8)
def may_revise(words: str) -> bool:
    return any(_table().compiled(number).search(words) for number in _table().candidates(words))


def widens(words: str) -> bool:
    return may_revise(words) and WIDENING.search(words) is not None
