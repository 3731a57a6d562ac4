"""Which of the kernel's lemma instances carry a step's idea."""

from collections.abc import Sequence

from pacproof.logic.term import ONE, ZERO, Term, add, mul
from pacproof.logic.traversal import conjuncts, subterms
from pacproof.logic.values import holds
from pacproof.results import LemmaUse

# Rewriting and bookkeeping, which a textbook would do without a word.
_ROUTINE = {
    *("e_is_exp", "log2_is_ln", "sqrt_is_power", "power_is_exp", "ln_of_exp", "exp_of_sum", "ln_of_product"),
    *("power_of_product", "root", "power_of_zero", "power_of_negative", "integer_power", "power_step"),
    *("exp_positive", "evaluation", "sum_empty", "sum_same", "sum_linear", "binom_sign"),
}
# Routine too, unless a step has nothing else.
_MONOTONE = {"exp_increasing", "ln_increasing", "power_increasing", "factorial_increasing"}


def telling(lemmas: Sequence[LemmaUse]) -> list[LemmaUse]:
    ideas = [lemma for lemma in lemmas if lemma.name not in _ROUTINE]
    return _grouped([lemma for lemma in ideas if lemma.name not in _MONOTONE] or ideas)


def routine(lemmas: Sequence[LemmaUse]) -> list[LemmaUse]:
    shown = set(telling(lemmas))
    return _grouped([lemma for lemma in lemmas if lemma not in shown])


def _grouped(lemmas: list[LemmaUse]) -> list[LemmaUse]:
    return sorted(lemmas, key=lambda lemma: (lemma.name, lemma.formula.size))


def parts_of(lemma: LemmaUse) -> tuple[Term, list[Term]]:
    """Its conclusion and conditions, without the clutter of substitution, such as `x + 0` and `1 > 0`."""
    formula = _tidied(lemma.formula)
    if formula.op != "implies":
        return formula, []
    conditions = dict.fromkeys(conjuncts(formula.args[0]))
    return formula.args[1], [condition for condition in conditions if not _is_evident(condition)]


def _is_evident(condition: Term) -> bool:
    return all(side.op == "num" for side in condition.args) and holds(condition)


def _tidied(formula: Term) -> Term:
    done: dict[Term, Term] = {}
    for part in subterms(formula):
        args = tuple(done[arg] for arg in part.args)
        if part.op == "add":
            done[part] = add(*(arg for arg in args if arg is not ZERO))
        elif part.op == "mul":
            done[part] = mul(*(arg for arg in args if arg is not ONE))
        elif part.op == "neg" and args[0].op == "neg":
            done[part] = args[0].args[0]
        else:
            done[part] = part.with_args(args)
    return done[formula]
