"""Arithmetic in words: "the ratio of T0 to T1" is a term, and "T0 divides T1" is a statement."""

from pacproof.papers.context.names import is_name
from pacproof.papers.context.prose.paraphrases.rewrites import Rule, may_be_random, term
from pacproof.papers.math.api import head
from pacproof.papers.math.syntax import Expr, Listing

# Where a noun phrase surely ends.
END = (
    r"(?= [,;:]| (?:and|or|is|are|be|lies?|equals?|exceeds?|satisf\w+|by|as|for|where|with|then|so|has)\b|$)"
)
_OPENING = r"(?:^|(?<=that )|(?<=, )|(?<=suppose )|(?<=assume )|(?<=if ))"
_NOUN = r"(?:the (?:[a-z]+ ){1,2})?"
_PAIR = rf"{_OPENING}{_NOUN}# and #"
_ONE = rf"(?:{_OPENING}|(?<=and )){_NOUN}#"
_CLOSE = r"(?= [,;:]| (?:and|for|where|then)\b|$)"


def _is_number(expr: Expr) -> bool:
    """Capitals may be sets, matrices or spaces, which have products and sums of their own."""
    name = head(expr) or ""
    return not isinstance(expr, Listing) and not (is_name(expr) and (name[:1].isupper() or "{" in name))


def _is_event(expr: Expr) -> bool:
    return is_name(expr) and not _is_number(expr)


ARITHMETIC: list[tuple[str, Rule]] = [
    (rf"\bthe ratio of # (?:to|and) #{END}", term("A / B")),
    (rf"\bthe square root of #{END}", term(r"\sqrt{A}", _is_number)),
    (rf"\bthe square of #{END}", term("A^2", _is_number)),
    (rf"\bthe reciprocal of #{END}", term("1 / A", _is_number)),
    (rf"\bthe natural logarithm of #{END}", term(r"\ln(A)", _is_number)),
    (rf"\bthe (?:midpoint|average|arithmetic mean) (?:of|between) # and #{END}",
     term("(A + B) / 2", _is_number)),
    (rf"\bthe geometric mean of # and #{END}", term(r"\sqrt{A \cdot B}", _is_number)),
    (rf"\bthe sum of # and #{END}", term("A + B", _is_number)),
    (rf"\bthe product of # and #{END}", term(r"A \cdot B", _is_number)),
    (rf"\bthe euclidean distance (?:between|from) # (?:and|to) #{END}", term(r"\|A - B\|", _is_number)),
    (rf"\bthe standard deviation of #{END}", term(r"\sqrt{\mathrm{Var}(A)}", may_be_random)),
    (rf"(?:(?<=is )|(?<=be )|(?<=most )|(?<=least ))twice #{END}", term("2 A", _is_number)),
    (rf"(?:(?<=is )|(?<=be )|(?<=most )|(?<=least ))half (?:of )?#{END}", term("A / 2", _is_number)),
    # "The gap between a and b" does not lie between them.
    (r"\bthe ((?:[a-z-]+ ){0,2}(?:difference|distance|gap|angle|divergence|correlation|covariance|ratio"
     r"|discrepancy|information|entropy|product|margin|segment|edge|path|time|relation\w*)) between # and #",
     r"the \1 of \2 to \3"),
    (rf"{_PAIR} differ by at most #{_CLOSE}", term(r"|A - B| \le C", _is_number)),
    (rf"{_ONE} (?:is|lies|stays) within #(?: of| from) #{_CLOSE}", term(r"|A - C| \le B")),
    (rf"{_PAIR} have (?:the same|equal) sign{_CLOSE}", term(r"A \cdot B \ge 0", _is_number)),
    (rf"{_PAIR} have opposite signs{_CLOSE}", term(r"A \cdot B \le 0", _is_number)),
    (rf"{_ONE} divides #{_CLOSE}", term(r"B / A \in \mathbb{Z}", lambda each: not isinstance(each, Listing))),
    (rf"{_PAIR} (?:cannot|never) (?:both (?:occur|happen)|(?:occur|happen) (?:together|simultaneously))",
     r"\1 and \2 are disjoint events"),
    (rf"{_ONE} (?:forces|entails|is a sub-?event of) #{_CLOSE}", term(r"A \subseteq B", _is_event)),
    (rf"{_OPENING}neither # nor # is negative", r"\1 and \2 are nonnegative"),
    (rf"{_OPENING}neither # nor # (?:is zero|vanishes)", r"\1 and \2 are nonzero"),
    (r"\bnone of (?:the [a-z]+ |the )?# is negative", r"\1 are nonnegative"),
    (r"\bnone of (?:the [a-z]+ |the )?# (?:is zero|vanishes)", r"\1 are nonzero"),
    (rf"\b# (?:does not vanish|is not zero){_CLOSE}", r"\1 is nonzero"),
    (r"\b(?:is|are) confined to (?=T)|\b(?:stays?|remains?) (?:within|inside|in) "
     r"(?=T\d+(?! of))"
     r"|\branges? over (?=T)", "lies in "),
    (r"\b(?:is|are) (?:set|fixed|tuned) (?:to|at) (?=T\d+(?: [,;]| and |$))", "equals "),
    (r"^(?:we )?(?:tune|fix) # (?:to|at) (?=T\d+(?: [,;]| and |$))", r"set \1 to "),
    (r"^(?:we )?keep # (?=(?:strictly )?between )", r"let \1 be "),
    (r"\b(?:starts?|begins?|is started|is initiali[sz]ed) at (?=S)", "starts from "),
    (r"\b# and # (be|are|denote) the (mean|expectation) and (?:the )?variance of #",
     r"\1 \3 the mean of \5 and \2 \3 the variance of \5"),
]  # fmt: skip
