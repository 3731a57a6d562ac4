"""What a certificate uses that is worth a mention. It also holds side conditions and the search's spares."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import BINDERS, RELATIONS, Term
from pacproof.logic.traversal import conjuncts, subterms, unfold
from pacproof.logic.types import NUMBERS, kind_of
from pacproof.results import LemmaUse
from pacproof.teaching.explanation.laws import is_minor
from pacproof.teaching.explanation.notation import fingerprint

K = TypeVar("K")
# By the first word of a law's name: a minor law is mentioned only where a step has one of these in it.
_SUBJECTS = {"card": {"card"}, "sum": {"sum", "sum_over"}, "E": {"E", "Pr", "Var"}, "Pr": {"Pr"}}


def _quantities(formula: Term) -> set[int]:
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


def bearing_on(goal: Term, premises: Mapping[K, Term], facts: Sequence[Term]) -> dict[K, Term]:
    """An equation takes equations. A quantity that stands in one premise alone can play no part."""
    kept = dict(premises)
    if goal.op == "==" and goal.args[0].sort in NUMBERS and not _is_piecewise(goal):
        kept = {key: one for key, one in kept.items() if any(part.op == "==" for part in subterms(one))}
    for key, premise in list(kept.items()):
        others = [goal, *facts, *(one for name, one in kept.items() if name is not key)]
        if (own := _quantities(premise)) and own.isdisjoint(set().union(*map(_quantities, others))):
            del kept[key]
    return kept


def _is_piecewise(goal: Term) -> bool:
    cases = ("abs", "min", "max", "if", "indicator", "Pr", "card", "sup", "inf", "floor", "ceil")
    return any(part.op in cases for part in subterms(unfold(goal)))


def needed_by(goal: Term, lemmas: Sequence[LemmaUse], premises: Sequence[Term]) -> list[LemmaUse]:
    """If the premises speak of every quantity that changes, laws about those only show that they exist."""
    operators = {part.op for part in subterms(goal)}
    lemmas = [lemma for lemma in lemmas if not is_minor(lemma) or _is_on_subject(lemma, goal, operators)]
    if len(goal.args) != 2 or goal.args[0].sort not in NUMBERS:
        return lemmas
    changing = _quantities(goal.args[0]) ^ _quantities(goal.args[1])
    is_scalar = all(part.op in (*SCALAR_OPERATORS, "num", "var", "app") for part in subterms(unfold(goal)))
    if changing and not is_scalar and changing <= set().union(*map(_quantities, premises)):
        return [lemma for lemma in lemmas if _is_about_numbers(lemma)]
    return [lemma for lemma in lemmas if changing or _is_about_numbers(lemma) or not is_minor(lemma)]


def _is_on_subject(lemma: LemmaUse, goal: Term, operators: set[str]) -> bool:
    if lemma.name in ("same_members", "subset_means"):
        is_equation = goal.op == "==" and kind_of(goal.args[0].sort) == "set"
        return is_equation if lemma.name == "same_members" else conjuncts(goal)[0].op == "subset"
    subject = _SUBJECTS.get(lemma.name.partition("_")[0])
    return subject is None or (bool(operators & subject) and conjuncts(goal)[0].op in RELATIONS)


def _is_about_numbers(lemma: LemmaUse) -> bool:
    return all(x.sort in NUMBERS for x, _ in lemma.values)
