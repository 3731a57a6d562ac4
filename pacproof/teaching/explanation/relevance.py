"""What a certificate uses that is worth a mention. It also holds side conditions and the search's spares."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from pacproof.logic.relations import RELATIONS
from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import BINDERS, OO, Term
from pacproof.logic.traversal import conjuncts, subterms, unfold
from pacproof.logic.types import NUMBERS, kind_of
from pacproof.results import LemmaUse
from pacproof.teaching.explanation.laws import is_minor
from pacproof.teaching.explanation.notation import fingerprint, written_size

K = TypeVar("K")
# By the first word of a law's name: a minor law is mentioned only where a step has one of these in it.
_SUBJECTS = {"card": {"card"}, "sum": {"sum", "sum_over"}, "E": {"E", "Pr", "Var"}, "Pr": {"Pr"}}
# Other laws carry the idea only of a step that has one of these in it, with its definitions written out.
_TOPICS = {
    "finite_image": {"card", "finite"},
    "ceil_bounds": {"ceil"},
    "ln_increasing": {"ln", "log2"},
    "floor_bounds": {"floor"},
    "ln_tangent": {"ln", "log2", "exp", "pow"},
    "exp_tangent": {"ln", "log2", "exp", "pow"},
}


def is_about_numbers(term: Term) -> bool:
    return all(
        part.sort in NUMBERS if part.op in ("var", "num") else part.op in SCALAR_OPERATORS
        for part in subterms(term)
    )


def has_series(*terms: Term) -> bool:
    """To show again that one converges costs far more than a remark on a proof is worth."""
    return any(part.op == "sum" and part.args[-1] is OO for part in subterms(*terms))


def quantities(formula: Term) -> set[int]:
    """The expectations, sums over sets and the like that stand in it as numbers."""

    def outermost(term: Term) -> Iterator[Term]:
        if term.op == "sum" or (
            term.sort in NUMBERS and term.op not in (*SCALAR_OPERATORS, "num", "var", "app")
        ):
            yield term
        elif term.op not in BINDERS:
            for arg in term.args:
                yield from outermost(arg)

    return set(map(fingerprint, outermost(unfold(formula))))


def is_bound(formula: Term) -> bool:
    """Such as eps > 0, or m >= d."""
    return formula.op in RELATIONS and written_size(formula) <= 3


def is_aside(premise: Term, goal: Term, facts: Sequence[Term]) -> bool:
    """Whether it can only be a side condition of the comparison, or of the facts that are applied."""
    if goal.op not in RELATIONS or goal.args[0].sort not in NUMBERS:
        return False
    if premise.op == "forall" and facts and not quantities(premise):
        return bool(own := quantities(goal)) and own <= set().union(*map(quantities, facts))
    return premise.op == "in" or (
        is_bound(premise) and all(premise.free.isdisjoint(one.free) for one in (goal, *facts))
    )


def bearing_on(goal: Term, premises: Mapping[K, Term], facts: Sequence[Term]) -> dict[K, Term]:
    """An equation takes equations. A quantity that stands in one premise alone can play no part."""
    kept = dict(premises)
    if goal.op == "==" and goal.args[0].sort in NUMBERS and not _is_piecewise(goal):
        kept = {key: one for key, one in kept.items() if any(part.op == "==" for part in subterms(one))}
    for key, premise in list(kept.items()) if conjuncts(goal)[0].op in RELATIONS else ():
        others = [goal, *facts, *(one for name, one in kept.items() if name is not key)]
        if (own := quantities(premise)) and own.isdisjoint(set().union(*map(quantities, others))):
            del kept[key]
    return kept


def _is_piecewise(goal: Term) -> bool:
    cases = ("abs", "min", "max", "if", "indicator", "Pr", "card", "sup", "inf", "floor", "ceil")
    return any(part.op in cases for part in subterms(unfold(goal)))


def needed_by(goal: Term, lemmas: Sequence[LemmaUse], premises: Sequence[Term]) -> list[LemmaUse]:
    """If the premises speak of every quantity that changes, laws about those only show that they exist."""
    operators = {part.op for part in subterms(goal)}
    lemmas = [lemma for lemma in lemmas if not is_minor(lemma) or _is_on_subject(lemma, goal, operators)]
    inside = _operators(goal)
    if goal.op == "==" or sum(part.op == "exp" for part in subterms(goal, *premises)) < 2:
        lemmas = [lemma for lemma in lemmas if lemma.name != "exp_increasing"]
    lemmas = [lemma for lemma in lemmas if inside & _TOPICS.get(lemma.name, inside)]
    if len(goal.args) != 2 or goal.args[0].sort not in NUMBERS:
        return lemmas
    changing = quantities(goal.args[0]) ^ quantities(goal.args[1])
    is_scalar = all(part.op in (*SCALAR_OPERATORS, "num", "var", "app") for part in subterms(unfold(goal)))
    if changing and not is_scalar and changing <= set().union(*map(quantities, premises)):
        return [lemma for lemma in lemmas if _is_about_numbers(lemma)]
    return [lemma for lemma in lemmas if changing or _is_about_numbers(lemma) or not is_minor(lemma)]


def _operators(goal: Term) -> set[str]:
    """Those of an event, or of a claim that something exists, are not what the step is about."""
    found, waiting, seen = set[str](), [unfold(goal)], set[Term]()
    while waiting:
        if (part := waiting.pop()) not in seen:
            seen.add(part)
            found.add(part.op)
            waiting += () if part.op in ("Pr", "exists") else part.args
    return found


def _is_on_subject(lemma: LemmaUse, goal: Term, operators: set[str]) -> bool:
    if lemma.name in ("same_members", "subset_means"):
        is_equation = goal.op == "==" and kind_of(goal.args[0].sort) == "set"
        return is_equation if lemma.name == "same_members" else conjuncts(goal)[0].op == "subset"
    subject = _SUBJECTS.get(lemma.name.partition("_")[0])
    return subject is None or (bool(operators & subject) and conjuncts(goal)[0].op in RELATIONS)


def _is_about_numbers(lemma: LemmaUse) -> bool:
    return all(x.sort in NUMBERS for x, _ in lemma.values)
