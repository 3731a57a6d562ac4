"""The letters of which more may have been said than was read, so that a counterexample may be ruled out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pacproof.logic.relations import ORDERS
from pacproof.logic.traversal import subterms
from pacproof.logic.types import kind_of
from pacproof.papers.context.facts import Fact
from pacproof.papers.context.prose.words.naming import says_more_than_names
from pacproof.papers.judging.premises.settings import Premise, Setting, letters_of
from pacproof.papers.judging.questions import Question
from pacproof.papers.judging.shapes import comparison, residual, symbols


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
    for fact in (*setting.facts, *question.unread):
        if fact.role in ("hypothesis", "unread") and says_more_than_names(_words(fact)):
            names |= {name for name in setting.names if setting.letter[name] in fact.letters}
    is_short = not question.extent.is_long
    return Doubts(frozenset(names), (), is_short and not names, is_short).about(
        setting, [*question.unread, *lost]
    )


def _words(fact: Fact) -> str:
    return re.sub(r"\$[^$]*\$", "", fact.source).lower()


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
    left, right = (unfolded(setting, symbols(side)) for side in core.args)
    stated = [premise for premise in setting.premises if not (premise.fact and premise.fact.steps)]
    tied = symbols(*(premise.formula for premise in stated if ties(premise)))
    signs = [premise.formula for premise in setting.assumed if not ties(premise)]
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


def ties(premise: Premise) -> bool:
    """Whether it says more than that a number lies on one side of a constant."""
    core = comparison(premise.formula)
    return (
        core is None
        or core.op == "=="
        or not all(a.op in ("var", "app", "num") for a in core.args)
        or (all(side.free for side in core.args))
    )


def unfolded(setting: Setting, names: frozenset[str]) -> frozenset[str]:
    """With the names in their definitions."""
    for premise in setting.definitions:
        if setting.defined_by(premise) & names:
            names |= symbols(premise.formula)
    return names
