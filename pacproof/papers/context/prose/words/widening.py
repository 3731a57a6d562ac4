"""Words that give a letter a wider range than custom would, by the custom that they tell against."""

import re

from pacproof.papers.context.prose.patterns import either

_MAY = r"\b(?:may|can|could|might|possibly|even|allow\w*) (?:\w+ ){0,2}"
_NOT_DENIED = r"(?<!no )(?<!not )(?<!never )(?<!non)(?<!non-)(?<!non )"
_BELOW = r"\b(?:below|under|(?:less|smaller) than) \$?"

NEGATIVE = either(rf"""
    {_NOT_DENIED}\bnegativ|{_BELOW}(?:zero|0)\b|\bsigned\b|\bindefinite\b|\bunconstrained\b|\bsaddle
    \b(?:both|either|any|arbitrary|opposite|mixed|unknown|changes?|no|in|its|their|about the) signs?\b
    (?:\bnot|n't) (?:\w+ ){{0,3}}(?:positive|non-?negative)|\b(?:gain|profit|win)s? or (?:an? )?loss
    \b(?:increase|rise|up) or (?:\w+ )?(?:decrease|fall|down)\b|\beither (?:direction|way|side)\b""")
ZERO = either(rf"{_MAY}(?:zero|empty)\b|\bvanish|\bzero or\b|\bor zero\b|\b(?:ties|tied)\b")
FRACTIONAL = either(r"\breal number\b|\bfraction|\bnot (?:\w+ ){0,3}(?:integer|whole)\b")
SMALL = either(rf"""
    {_BELOW}(?:one|1)\b|\btends? to zero\b|\b(?:arbitrarily|very) small\b|{_MAY}(?:tiny|small)\b
    {FRACTIONAL}""")
LARGE = either(rf"""
    {_NOT_DENIED}\b(?:above|beyond|exceed\w*|(?:larg|great|bigg)er than|more than) \$?(?:one|1|unity)\b
    {_MAY}(?:exceed|large|infinite|anything)\b|\b(?:large|big|huge|high) values\b
    \b(?:arbitrarily|very) large\b
    \bunbounded\b|\bdensit|\bany positive\b|\bprivacy\b|\bodds\b|\bno upper\b|\b(?:not |un)normali[sz]ed\b
    \bnot (?:an? )?probability\b""")
WIDENING = re.compile("|".join((NEGATIVE, ZERO, SMALL, LARGE, r"\bneed not\b|\bnot necessarily\b")))
