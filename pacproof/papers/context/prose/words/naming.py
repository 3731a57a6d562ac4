"""Words that were not understood, but that only say what a letter is called."""

import re

from pacproof.papers.context.prose.patterns import any_of

# The beginnings of words that may tell how large a thing is, or how it stands to another.
_STEMS = any_of(
    r"""probabilit chance likel fraction frequenc proportion share percent ratio\b averag mean expect varian
    deviation moment sum total product differ minus plus times multipl divid squar root norm length distance
    radius diameter dimension size number.of count\b counts indic max min larg small great least most best
    worst optim last upper lower bound exceed equal same unit zero one half twice positive non negative
    sign\b signs independ identical iid disjoint ortho partition complement union intersect subset contain
    neighbo adjacent convex concav smooth lipschitz monoton increas decreas sorted order linear quadratic
    derivative hessian eigen singular inver transpos project kernel martingale filtration measurab gauss
    uniform bernoulli rademacher distribut densit law entrop divergen solution solv fixed.point limit
    estimat unbias exact gap margin sensitiv correlat covarian symmetr definite matri residual remain rest\b
    other complexit accura confidence enough suffic no\b not\b every all\b both neither either only draw
    sampl choose chose pick select updat iterat next previous result output"""
)
_MATHEMATICAL = re.compile(rf"\b{_STEMS}")
_MARK = re.compile(r"\b[TSD]\d+\b")
_NAME = re.compile(
    r"|(?:(?:be|is|are|denotes?|for|to denote) )?(?:the|its|their) [a-z -]+|(?:of|on|in) the [a-z -]+"
)
_UNITS = re.compile(r"[a-z]+s")
_CITING = re.compile(r"[a-z-]+ (?:s )?inequality (?:applies )?to (?:T\d+|it)")


def only_names(clause: str, *, subjects: int) -> bool:
    """As in "let T0 be the risk" or "we have S0 experts". Words on two `subjects` may relate them."""
    if _CITING.fullmatch(clause):
        return True
    mark = _MARK.search(clause)
    if mark is None or subjects > 1 or re.search(r"\bD\d", clause) or _MATHEMATICAL.search(clause):
        return False
    before, after = clause[: mark.start()], _MARK.sub("it", clause[mark.end() :]).strip()
    is_value = bool(re.search(r"\b(?:is|are|be|has|have|to|by|at) $", before))
    return not is_value and bool(_NAME.fullmatch(after) or (mark[0][0] == "S" and _UNITS.fullmatch(after)))
