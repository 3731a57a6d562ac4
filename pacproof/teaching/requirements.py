"""Where a proof would stop without a hypothesis: at a term with no value, or at a result that asks for it.

Only the numbers are looked at. A quantity such as vc(H) stands for any value of its kind, so the answer is
about this proof, and is no counterexample to the claim.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import dropwhile

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.definedness import defined
from pacproof.kernel.laws.table import instantiated
from pacproof.language.document import Statement
from pacproof.language.tasks import Stage, Task
from pacproof.logic.relations import ORDERS, STRICT
from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import BINDERS, Term, all_of, eq, negation, num, var
from pacproof.logic.traversal import conjuncts, opened, substitute, subterms, unfold, variables
from pacproof.logic.types import NUMBERS, IllTyped
from pacproof.prover.facts import sides
from pacproof.results import Options, StepResult
from pacproof.sample_size.conditions import truth
from pacproof.teaching.explanation.notation import Notation, tidied
from pacproof.teaching.explanation.relevance import is_about_numbers
from pacproof.teaching.explanation.sentences import Mention, Words, listed
from pacproof.teaching.explanation.situation import notation_of

_MOST_TRIED = 6


def just_outside(given: Term) -> Iterator[Term]:
    """Where the hypothesis fails by as little as it can."""
    if given.op == "!=":
        yield eq(*given.args)
    if given.op not in ORDERS:
        return
    small, large = sides(given)
    if given.op in STRICT:
        yield eq(large, small) if small.op == "num" else eq(small, large)
    elif small.sort == large.sort == "int":
        yield eq(large, num(small.value - 1)) if small.op == "num" else eq(small, tidied(large + 1))
    else:
        is_stepwise = any(side.sort == "int" and side.op != "num" for side in given.args)
        yield all_of(large < small, small <= large + (1 if is_stepwise else Fraction(1, 10)))


def without_value(formula: Term, values: Mapping[Term, Term]) -> tuple[Term, Term] | None:
    """The first term, as the author wrote it, that these numbers leave with no value, and what it needs."""
    if formula.op == "named" and formula.args[1:]:
        inside = next(filter(None, (without_value(arg, values) for arg in formula.args[:-1])), None)
        found = inside or without_value(formula.args[-1], values)
        return (formula, found[1]) if found and not inside and found[0].op != "named" else found
    parts = (*formula.args[2:], opened(formula)[0]) if formula.op in BINDERS else formula.args
    if found := next(filter(None, (without_value(part, values) for part in parts)), None):
        return found
    for condition in defined(unfold(formula)) if formula.sort != "bool" else ():
        at_values = substitute(condition, values)
        if not at_values.free and is_about_numbers(at_values) and truth(at_values) is False:
            return formula, condition
    return None


def requirement(
    statement: Statement, checked: Sequence[StepResult], given: Term, others: list[Term], options: Options
) -> Words | None:
    notation, wanted, tried = notation_of(statement), unfold(given), set[Term]()
    numbers = _Numbers(statement, [unfold(other) for other in others], options)
    for place, needed, reason in _demands(statement, checked, wanted, notation):
        if needed in tried or needed in numbers.known or len(tried) == _MOST_TRIED:
            continue
        tried.add(needed)
        if needed is wanted:
            return (f"{place} needs it: without it ", *reason)
        if (values := numbers.breaking(needed, wanted)) is not None:
            return (f"{place} needs it: at ", *values, ", ", *reason)
    return None


def asked_by_law(checked: Sequence[StepResult], given: Term) -> Words | None:
    """A condition such as finite(U), which no model of ours can break, may be what a law asks for."""
    wanted = unfold(given)
    for position, step in enumerate(checked) if not is_about_numbers(wanted) else ():
        for law in step.lemmas if wanted in step.assumed else ():
            if law.formula.op == "implies" and wanted in conjuncts(law.formula.args[0]):
                return (f"step {position + 1} uses the law “{law.words}”, which asks for it",)
    return None


def _demands(
    statement: Statement, checked: Sequence[StepResult], given: Term, notation: Notation
) -> Iterator[tuple[str, Term, Words]]:
    """Formulas that a step relies on, and what goes wrong if one fails. Missing values come first."""
    parts = [part for one in statement.givens for part in conjuncts(one.formula)]
    later = list(dropwhile(lambda part: unfold(part) is not given, parts))[1:]
    formulas = [(f"step {k + 1}", step.local) for k, step in enumerate(statement.steps)]
    for place, formula in (*formulas, *(("a later hypothesis", part) for part in later)):
        for part in subterms(unfold(formula), under_binders=False):
            inherited = {condition for arg in part.args for condition in defined(arg)}
            for condition in defined(part) if part.sort != "bool" else ():
                if condition not in inherited and _shares_atoms(condition, given):
                    yield place, condition, (notation(part), " has no value")
    cited = {one.id: one for one in statement.references}
    for position, proved in enumerate(checked):
        for use in proved.applied if given in proved.assumed else ():
            for asked in cited[use.id].problem.givens if use.id in cited else ():
                with suppress(Rejected, IllTyped):
                    for condition in conjuncts(instantiated(asked, dict(use.values))):
                        if _shares_atoms(condition, given):
                            result = Mention(use.id)
                            words = (result, " does not apply, since it asks for ", notation(condition))
                            yield f"step {position + 1}", condition, words


def _atoms(formula: Term) -> Iterator[Term]:
    """Its variables, and its outermost parts that are not arithmetic."""
    if formula.op == "var" or (formula.op not in SCALAR_OPERATORS and formula.op != "num"):
        yield formula
    elif formula.op in BINDERS:
        yield from variables(formula) if is_about_numbers(formula) else [formula]
    else:
        for arg in formula.args:
            yield from _atoms(arg)


def _shares_atoms(a: Term, b: Term) -> bool:
    return a is b or not set(_atoms(a)).isdisjoint(_atoms(b))


class _Numbers:
    """The other hypotheses, as far as they are about numbers."""

    def __init__(self, statement: Statement, known: list[Term], options: Options) -> None:
        self.known, self._options = known, options
        self._lets = {unfold(let.body): let.name for let in statement.lets if not let.parameters}
        self._names: dict[Term, Term] = {}

    def _abstracted(self, formula: Term) -> Term | None:
        for atom in _atoms(formula):
            if atom.sort not in NUMBERS:
                return None
            if atom.op != "var":
                self._names.setdefault(atom, var(self._lets.get(atom, str(atom)), atom.sort))
        with suppress(IllTyped):  # a number cannot stand for the series in converges(...)
            return substitute(formula, self._names)
        return None

    def breaking(self, needed: Term, given: Term) -> Words | None:
        """Values of the hypothesis's own terms at which the formula fails, although the others hold."""
        from pacproof.prover.decide import Decider

        claim, own = self._abstracted(needed), self._abstracted(given)
        if claim is None or own is None:
            return None
        givens = [formula for formula in map(self._abstracted, self.known) if formula is not None]
        ranges = [x >= 0 for atom, x in self._names.items() if atom.op in ("call", "card", "Pr", "Var")]
        task = Task((*ranges, *givens, next(just_outside(own), negation(own))), (Stage(claim),), claim)
        failure = Decider(task, self._options.timeout, self._options.seed).refute(0)
        if failure is None or failure.undefined:
            return None
        shown = [x for x in variables(own, claim) if x.name in failure.witness][:4]
        return listed((x, f" = {failure.witness[x.name]}") for x in shown)
