"""What could rule a counterexample out though it was not read, and which repairs it could explain away."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pacproof.logic.relations import ASCENDING, ORDERS
from pacproof.logic.term import ONE, ZERO, Term
from pacproof.logic.traversal import subterms, variables
from pacproof.logic.types import kind_of
from pacproof.papers.context.facts import Fact
from pacproof.papers.judging.alarms.edits import Edit
from pacproof.papers.judging.premises.settings import Premise, Setting, letters_of
from pacproof.papers.judging.questions import Question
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
    r"|final|terminat|convention|remain|stay|chang|frozen|initial|start|first|end|="
)


@dataclass(frozen=True)
class Doubts:
    """`names` are the variables of which more may be known than was read, and `facts` may say it.

    In a short paper, a variable that unread words only call something is `named`, and not in doubt.
    """

    names: frozenset[str]
    facts: tuple[Fact, ...] = ()
    is_complete: bool = False  # nothing but these facts is in doubt
    is_short: bool = False
    named: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.names or self.facts)

    def about(self, setting: Setting, facts: Iterable[Fact]) -> "Doubts":
        """With these unread facts too, as far as they speak of the claim's letters or of their neighbours."""
        near = setting.names.union(*(symbols(p.formula) for p in setting.assumed if setting.bears(p)))
        name_of = {letter: name for name, letter in setting.letter.items() if name in near}
        functions = {
            name for p in setting.premises for name, sort in p.formula.free if kind_of(sort) == "function"
        }
        foreign = {setting.letter[name] for name in functions - setting.names} - set(
            map(setting.letter.get, setting.names)
        )
        # Words on some other function, such as an event, say little of the numbers that they mention.
        own_functions = {setting.letter[name] for name in functions & setting.names}
        subjects = {
            fact: (own_functions.isdisjoint(_subjects(fact)) and _subjects(fact) & foreign) or _subjects(fact)
            for fact in facts
        }
        bearing = [fact for fact in subjects if not subjects[fact].isdisjoint(name_of)]
        names, named = set(self.names), set(self.named)
        for fact in bearing:
            own = (name_of[letter] for letter in subjects[fact] if letter in name_of)
            (named if fact.only_names and self.is_short else names).update(own)
        return replace(self, names=frozenset(names), named=frozenset(named), facts=(*self.facts, *bearing))


def _subjects(fact: Fact) -> frozenset[str]:
    """Words that introduce a letter say nothing new of the letters that they use."""
    return frozenset([fact.defines]) if fact.defines and fact.role != "hypothesis" else fact.letters


def doubts_of(question: Question, setting: Setting) -> Doubts:
    reading = setting.reading
    lost = [
        fact
        for k, (fact, formula) in enumerate(zip(setting.facts, reading.assumptions, strict=False))
        if formula is None or k in reading.partial
    ]
    described = letters_of(fact for fact in setting.facts if fact.role in ("hypothesis", "definition"))
    unsaid = {name for name in setting.names - setting.ambient if setting.letter[name] not in described}
    dropped = set() if question.extent.is_bare else _one_sided(setting) | _tabulated(setting)
    vague = reading.opaque & setting.names | dropped | (unsaid if question.extent.is_long else set())
    names = vague - reading.plane.names
    is_short = not question.extent.is_long
    return Doubts(frozenset(names), (), is_short and not names, is_short).about(
        setting, [*question.unread, *lost]
    )


def _tabulated(setting: Setting) -> set[str]:
    """The f of f(3) = 5, if it is known only at other points. This is one more row of its table."""
    core = comparison(setting.claim)
    if core is None or core.op != "==" or (row := core.args[0]).op != "app" or core.args[1].free:
        return set()
    formulas = [premise.formula for premise in setting.premises if premise.formula.mentions(row.args[0])]
    is_known = any(formula.nesting or row in subterms(formula) for formula in formulas)
    return set() if is_known else {row.args[0].name}


def _one_sided(setting: Setting) -> set[str]:
    """Variables on just one side that nothing ties down. A step that drops one knows something of it."""
    core = comparison(residual(setting.claim))
    core = comparison(setting.claim) if core is None else core
    if core is None:
        return set(setting.names)
    left, right = (_unfolded(setting, symbols(side)) for side in core.args)
    stated = [premise for premise in setting.premises if not (premise.fact and premise.fact.steps)]
    tied = symbols(*(premise.formula for premise in stated if _ties(premise)))
    signs = [premise.formula for premise in setting.assumed if not _ties(premise)]
    ranged = {name for name in symbols(*signs) if sum(name in symbols(sign) for sign in signs) > 1}
    lone = (left ^ right) | _may_be_defined(setting)
    # So does one that bounds a function of which it has only the name, though a definition hides that.
    bound = symbols(*(premise.formula for premise in stated if not setting.defined_by(premise)))
    defined = frozenset[str]().union(*map(setting.defined_by, setting.definitions))
    applied = (part for p in setting.definitions for part in subterms(p.formula) if part.op == "app")
    wild = {part.name for part in applied if any(x.op == "app" for x in subterms(*part.args[1:]))}
    hidden = lone & wild - bound - defined if core.op in ORDERS else frozenset()
    return set((lone & symbols(setting.claim) - tied - ranged | hidden) - setting.ambient)


def _may_be_defined(setting: Setting) -> set[str]:
    """The sequence that an equation would define, were it a recurrence that was taken for a claim."""
    core = comparison(setting.claim)
    return {core.args[0].name} if core is not None and core.op == "==" and core.args[0].op == "app" else set()


def _ties(premise: Premise) -> bool:
    """Whether it says more than that a number lies on one side of a constant."""
    core = comparison(premise.formula)
    return (
        core is None
        or core.op == "=="
        or not all(a.op in ("var", "app", "num") for a in core.args)
        or (all(side.free for side in core.args))
    )


def _unfolded(setting: Setting, names: frozenset[str]) -> frozenset[str]:
    for premise in setting.definitions:
        if setting.defined_by(premise) & names:
            names |= symbols(premise.formula)
    return names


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
    free = doubts.names - symbols(*(p.formula for p in near if _ties(p))) - setting.ambient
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
        is_explained = any(explanation.search(fact.source.lower()) for fact in doubts.facts)
        if not is_explained or edit.kind == "order":
            return not is_explained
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
            return (doubts.names | doubts.named).isdisjoint(_unfolded(setting, before ^ after))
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

    To put in a factor is only to weaken.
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
