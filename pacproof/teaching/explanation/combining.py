"""Which of some facts a step puts together, with each probability, sum or norm taken as an unknown number."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from pacproof.kernel.smtlib import refutation_problem
from pacproof.logic.relations import ORDERS, RELATIONS
from pacproof.logic.term import Term, apply, eq, is_whole, pattern_var
from pacproof.logic.traversal import conjuncts, unfold
from pacproof.logic.types import NUMBERS
from pacproof.prover.facts import gap, sides
from pacproof.prover.work import OutOfWork, WorkBudget
from pacproof.teaching.explanation.notation import fingerprint, meaning_of

_ARITHMETIC = ("add", "mul", "neg", "div", "abs", "min", "max", "and", "or", "not", "implies", "num")
_NOT_NEGATIVE = ("Pr", "indicator", "card", "norm", "Var", "sqrt")
_WORK, _RESOURCES = 0.3, 40_000


def unknowns(*terms: Term) -> list[Term]:
    """The outermost parts that are not arithmetic, as they are written. Variables are left out."""
    found: dict[Term, None] = {}
    for term in terms:
        if _is_arithmetic(meaning := meaning_of(term)):
            found |= dict.fromkeys(unknowns(*meaning.args))
        elif meaning.op != "var":
            found[term] = None
    return list(found)


def _is_arithmetic(term: Term) -> bool:
    if term.op in RELATIONS:
        return term.args[0].sort in NUMBERS
    return term.op in _ARITHMETIC or (term.op == "pow" and is_whole(term.args[1]))


def could_combine(goal: Term, facts: Sequence[Term]) -> bool:
    """Each unknown that is on one side only must be spoken of."""
    known = set(map(fingerprint, unknowns(*facts)))
    for part in conjuncts(goal):
        if part.op in RELATIONS and _is_arithmetic(part):
            left, right = (set(map(fingerprint, unknowns(side))) for side in part.args)
            if left ^ right and known.isdisjoint(left ^ right):
                return False
        elif known.isdisjoint(map(fingerprint, unknowns(part))) and unknowns(part):
            return False
    return True


def combined(goal: Term, facts: Sequence[Term], seconds: float) -> list[Term] | None:
    """The fewest that give the goal, by the kernel's rule of arithmetic. Later ones are preferred."""
    names: dict[int, Term] = {}
    values: dict[Term, Term] = {}
    ranges: list[Term] = []
    for part in unknowns(*map(unfold, (goal, *facts))):
        is_new, is_number = fingerprint(part) not in names, part.sort in NUMBERS
        x = names.setdefault(fingerprint(part), pattern_var(str(len(names)), "real"))
        values[part] = x if is_number else x > 0
        if is_new:
            ranges += [x >= 0] * (part.op in _NOT_NEGATIVE) + [x > 0] * (part.op in ("exp", "e", "pi"))
            ranges += [x <= 1] * (part.op == "Pr") + [apply("or", eq(x, 0), eq(x, 1))] * (
                part.op == "indicator"
            )

    def abstracted(term: Term) -> Term:
        return values[term] if term in values else term.with_args(tuple(map(abstracted, term.args)))

    claim, plain = abstracted(unfold(goal)), {fact: abstracted(unfold(fact)) for fact in facts}
    budget = WorkBudget(_WORK, seconds)

    def suffice(theory: str, kept: Iterable[Term]) -> bool:
        problem = refutation_problem(theory, [*ranges, *(plain[fact] for fact in kept)], claim, ())
        return budget.ask(theory, problem, _RESOURCES) == "unsat"

    with suppress(OutOfWork):
        for theory in (theory for theory in ("linear", "real") if suffice(theory, plain)):
            kept = list(plain)
            for fact in plain:
                rest = [one for one in kept if one is not fact]
                kept = rest if suffice(theory, rest) else kept
            return kept
    return None


def joining(facts: Sequence[Term], goal: Term) -> str | None:
    """How they give the goal, if that is by nothing more than adding them."""
    if not facts or not all(one.op in ORDERS for one in (goal, *facts)):
        return None
    if fingerprint(apply("add", 0, *map(gap, facts))) != fingerprint(gap(goal)):
        return None
    small, large = ({fingerprint(sides(one)[k]) for one in facts} for k in (0, 1))
    if len(facts) == 1:
        return "Rearrange"
    return "Chain these together" if len(small & large) == len(facts) - 1 else "Add these inequalities"
