r"""What a sentence says of the bare \log, \le and norm. If that is not understood, they are unknown."""

import re

_CONVENTIONS = [
    (r"log(arithm)?s?\$? (\w+ ){1,8}base[ -]\$?(10|ten)\b|(common|decimal|decadic)\W+(\w+\W+)?logarithm",
     "log", "10"),
    (r"log(arithm)?s?\$? (are|is) (\w+ ){0,2}in nats", "log", "e"),
    (r"log(arithm)?s?\$? (are|is) (\w+ ){0,2}in bits|in bits\b.*logarithms", "log", "2"),
    (r"log(arithm)?s?\$? (are|is) (the |always |taken to be )*natural"
     r"|\\log\$ (\w+ ){1,5}(natural|neperian) log|natural logarithms? throughout", "log", "e"),
    (r"log(arithm)?s?\$? (\w+ ){1,8}base[ -]\$?(2|two)\b|log(arithm)?s are binary"
     r"|\\log\$ (\w+ ){1,4}(binary|base-\$?2\$?) log", "log", "2"),
    (r"log(arithm)?s?\$? (\w+ ){1,6}base[ -]\$?e\b", "log", "e"),
    (r"norms? (is|are) (the )?euclidean"
     r"|(use|denotes?|is|for) the (euclidean|\$\\ell_2\$)[ -](norm|length)(?! of the)", "norm", "euclidean"),
    (r"\blet .* (be|in) an? (real )?(inner[ -]product|hilbert) space", "norm", "euclidean"),
    (r"(\\\||vert) ?\$ (be|is|denotes?|for|stands for) ((an?|any|some) (arbitrary |general |given |fixed )?"
     r"|the (sup\w*|uniform|max\w*|\$\\ell_\{?(1|p|\\infty)\}?\$)[ -])norm\b"
     r"|banach space|normed (vector |linear )?space", "norm", "other"),
]  # fmt: skip
_BARE_NORM = r"\$(\\left)?\\(\||l?vert) ?(\\,)?\\cdot ?(\\,)?(\\right)?\\(\||r?vert) ?\$"
_MEANS = r"(is|are|be|means?|denotes?|stands? for|refers? to|for|to (mean|denote)|abbreviates|is short)\b"
# Each symbol, and the signs that a sentence says what it means.
_SPOKEN_OF = {
    "log": rf"\$\\log( ?\(?[a-z]\)?)?\$ (\w+ )?{_MEANS}"
    r"(?! (\w+ )?(concave|increasing|monoton|at most|at least|bounded"
    r"|negative|positive|non|small\b|large\b|the (price|cost)|\$))"
    r"(?=.*(logarithm|\\ln|\\log|max|larger|base|truncat))"
    r"|\$\\log( ?\(?[a-z]\)?)? ?(:=|\\coloneqq|\\triangleq)"
    r"|\blogarithms are (\w+ ){0,3}(floor|truncat|clip|base|taken)",
    "norm": rf"{_BARE_NORM}|\$\\\|[a-z]\\\|\$ {_MEANS} (the|its) (?!(\w+ )?(norm|length)\b)"
    r"|\b(all )?norms (are|will be) (\w+ ){0,3}(\$\\ell|sup|max|arbitrary|general|weighted|dual|taken"
    r"|measured)"
    r"|\b(the|our|unadorned|plain|bare|unsubscripted|default|every|each) norms? "
    r"(is|are|means?|denotes?|refers? to) (\w+ )?(arbitrary|general|not|\$\\ell"
    r"|the (sup|max|sum|largest|\$\\ell))"
    r"|\b(an arbitrary|a general|a generic|any) norm\b|\bnon-?euclidean\b",
    "order": rf"\$(\\leq?|\\geq?|\\leqslant|<)\$ (\w+ ){{0,3}}?{_MEANS}"
    r"|\b(inequalities|comparisons) (between|of|for) (\w+ )?(matrices|operators|random variables"
    r"|distributions)",
}
_USUAL_NORM = re.compile(
    r"(?<!non)(?<!non-)euclid|ell_\{?2|\b2-norm|hilbert|usual|standard"
    r"|inner product|operator|spectral|frobenius"
)


def conventions(text: str) -> dict[str, str]:
    lowered = text.lower()
    if not re.search(r"log|euclid|norm|space|\\cdot|\\\||order|inequalities|comparisons|\$\\[lg]e", lowered):
        return {}
    found = {name: value for pattern, name, value in _CONVENTIONS if re.search(pattern, lowered)}
    for name in (
        name for name, signs in _SPOKEN_OF.items() if name not in found and re.search(signs, lowered)
    ):
        if name == "order":
            found[name] = "semidefinite" if re.search(r"definite|l(oe|.{1,3})wner|psd", lowered) else "other"
        elif name != "norm" or "arbitrary" in lowered or not _USUAL_NORM.search(lowered):
            found[name] = "other"
    return found
