"""Which repairs tell of a slip, since nothing that was left unread could explain them away."""

import re
from collections.abc import Iterable

from pacproof.logic.relations import ASCENDING, ORDERS
from pacproof.logic.term import ONE, ZERO, Term
from pacproof.logic.traversal import subterms, variables
from pacproof.papers.judging.alarms.doubts import Doubts, ties, unfolded
from pacproof.papers.judging.alarms.edits import Edit
from pacproof.papers.judging.premises.settings import Setting
from pacproof.papers.judging.shapes import bounded_name, comparison, is_trivial, outline, residual, symbols

# An equation that one of these mends could only have been true if a term were 0 or a ratio were 1.
_ARITHMETICAL = ("sign", "constant", "inversion", "operator", "index", "complement")
# No author has such a letter stand for a 0 or a 1.
_PARAMETER = re.compile(r"\\((var)?epsilon|eta|lambda|gamma|alpha|beta|tau)")
# What unread words would have to say, for an equation to hold both with an edit and without it.
_COMMUTING = re.compile(
    r"commut|diagonal|simultaneous|eigen|polynomial|power|multiple|inverse|root|function of|="
)
_SELF_ADJOINT = re.compile(
    rf"symmetr|adjoint|hermit|orthog|normal|projec|covarian|gram|hessian|{_COMMUTING.pattern}"
)
_UNCHANGING = re.compile(
    r"constant|period|cycl|wrap|modul|same|equal|identical|i\.i\.d|stop|stationar|converge|zero|vanish|last"
    r"|final|terminat|convention|remain|stay|chang|frozen|initial|first"
    r"|(?:start|end)(?! of [a-z]+ \$)|=(?![^$]*dots)"  # but not "the start of round t", nor "t = 1, ..., T"
)


def may_be_telling(setting: Setting, doubts: Doubts) -> bool:
    """No one edit evens out sides that differ in a doubted variable which no premise could account for.

    An inequality may drop a term, but not on both sides.
    """
    core = comparison(setting.claim)
    if core is None:
        return False
    # A bound on a letter alone, such as p <= 1, is a case or a hypothesis that was taken for a claim.
    if bounded_name(core) and not setting.needed_definitions:
        return False
    if _ranks_two_letters(residual(core), doubts.names | doubts.named) and not setting.needed_definitions:
        return False
    near = (*setting.ranges, *setting.needed_definitions, *setting.near)
    free = doubts.names - symbols(*(p.formula for p in near if ties(p))) - setting.ambient
    left, right = map(symbols, core.args)
    alone = (bool(free & (left - right)), bool(free & (right - left)))
    return not (any(alone) if core.op == "==" else all(alone))


def _ranks_two_letters(core: Term, described: frozenset[str]) -> bool:
    """Which of two things is the larger is easily said in words, with no letter at all."""
    if core.op not in ORDERS or len(symbols(core)) != 2 or not symbols(core) <= described:
        return False
    return all(part.op in ("var", "add", "neg") or part is ZERO for part in subterms(*core.args))


def is_telling(edit: Edit, setting: Setting, doubts: Doubts) -> bool:
    """Whether nothing unread could make the step as it stands say the same as the edited one.

    A symmetry could explain an edit inside f(x, y), a normalisation could explain a factor, and an edit
    that only repeats what was said before is what "similarly" means.
    """
    if _empties(edit, setting):
        return False
    if doubts.is_complete and (explanation := _explanation(edit, setting.claim)):
        return not any(explanation.search(fact.source.lower()) for fact in doubts.facts)
    if edit.inside & doubts.names:
        return False
    if edit.kind == "relation":
        return doubts.is_short and not doubts.names and all(fact.only_names for fact in doubts.facts)
    if "Pr" in edit.inside and doubts.names & symbols(edit.old):
        return False  # any event can be edited until it is impossible
    if edit.kind == "direction" and _may_be_implied(setting.claim, doubts):
        return False
    if edit.new is ONE:
        powers = (p for p in subterms(setting.claim) if p.op == "pow" and p.args[0].op in ("var", "app"))
        if _may_be_idempotent([p.args[0] for p in powers if p not in subterms(edit.claim)], setting, doubts):
            return False
    if edit.kind in (*_ARITHMETICAL, "direction"):
        return True
    core = comparison(setting.claim)
    assert core is not None and edit.side is not None
    mended = comparison(edit.claim)
    assert mended is not None
    before, after = symbols(core.args[edit.side]), symbols(mended.args[edit.side])
    if edit.kind in ("factor", "letter"):
        # One letter for another is the least telling edit, so all that either stands for has to be known.
        if edit.kind == "letter":
            return (doubts.names | doubts.named).isdisjoint(unfolded(setting, before ^ after))
        is_explicable = _may_be_idempotent([edit.old, edit.new], setting, doubts)
        return doubts.names.isdisjoint(before ^ after) and not is_explicable
    # Unread orthogonality explains a square on the wrong side of a sum, and an unread sign explains bars.
    is_explicable = core.op == "==" and (edit.old.nesting > 0 or "abs" in (edit.old.op, edit.new.op))
    if edit.kind == "exponent" and is_explicable and not doubts.names.isdisjoint(symbols(edit.old)):
        return False
    # An unread Z^2 = Z or AB = BA explains an exponent or an order.
    touched = [part for part in (edit.old, edit.new) if part.op in ("var", "app") or edit.kind == "order"]
    if edit.kind == "exponent":
        touched = [
            x for x in touched if not (x.op == "var" and _PARAMETER.fullmatch(setting.letter.get(x.name, "")))
        ]
    return doubts.names.isdisjoint(x.name for x in variables(*touched))


def _explanation(edit: Edit, claim: Term) -> re.Pattern[str] | None:
    """The words that could explain the edit away, for those kinds of which few words could."""
    if edit.kind == "order" and edit.old.op in ("act", "matrix_product"):
        return _COMMUTING
    if edit.kind == "order" and edit.old.op == "inner":
        return _SELF_ADJOINT
    is_summed = claim.op == "==" and any(part.op == "sum" for part in subterms(claim))
    return _UNCHANGING if edit.kind == "index" and is_summed else None


def is_beyond_doubt(edit: Edit, doubts: Doubts) -> bool:
    """Whether it changes a number or a sign that was written, or a power of what is wholly known.

    To put in a letter as a factor is only to weaken. So is a number, unless all that is in doubt is known.
    """
    if edit.kind == "exponent" and doubts.is_complete:
        return (doubts.names | doubts.named).isdisjoint(symbols(edit.old, edit.new))
    is_number = edit.old.op == "num" and edit.kind not in ("factor", "index")
    is_scaled = edit.kind == "constant" and doubts.is_complete
    return edit.kind in ("sign", "operator", "inversion", "complement") or is_number or is_scaled


def _may_be_idempotent(terms: Iterable[Term], setting: Setting, doubts: Doubts) -> bool:
    """An unread y y = y would explain one y more or less, unless y is a number with a range of its own."""
    bounds = (comparison(premise.formula) for premise in setting.assumed if premise.fact)
    ranged = {side.name for bound in bounds if bound is not None for side in bound.args}
    return not doubts.names.isdisjoint(symbols(*terms) - ranged)


def _may_be_implied(claim: Term, doubts: Doubts) -> bool:
    """Pr(A) <= Pr(A and B) is how an author says that A implies B, for reasons that may be unread."""
    core = comparison(claim)
    if core is None or not all(any(part.op == "Pr" for part in subterms(side)) for side in core.args):
        return False
    left, right = map(symbols, core.args)
    return left != right and not doubts.names.isdisjoint(left | right)


def _bounds_by_certainty(core: Term) -> bool:
    """Whether it only says that a chance is at most 1 or at least 0, which no author stops to say."""
    small, large = core.args if core.op in ASCENDING else core.args[::-1]
    if small.op == "add" and all(part.op == "Pr" for part in small.args):
        return large.op == "num" and large.value >= len(small.args)
    is_one = large is ONE or (large.op == "div" and large.args[0] is large.args[1])
    is_certain = is_one or (large.op == "num" and large.value > 1)
    return (small.op in ("Pr", "E") and is_certain) or (
        large.op == "Pr" and small.op == "num" and small.value <= 0
    )


def _empties(edit: Edit, setting: Setting) -> bool:
    if is_trivial(edit.claim):
        return True
    core = comparison(edit.claim)
    if core is not None and core.op != "==" and _bounds_by_certainty(core):
        return True
    said = (comparison(premise.formula) for premise in setting.premises)
    if core is not None and any(other is not None and outline(other) == outline(core) for other in said):
        return edit.kind not in ("constant", "inversion")
    return not any(part.free for part in subterms(residual(edit.claim))) and edit.kind in ("factor", "letter")
