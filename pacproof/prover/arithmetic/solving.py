"""Goals that need no search: by evaluation, by the signs of the terms, or by Z3 on known facts."""

import re
from collections.abc import Iterator
from itertools import permutations

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.smtlib import refutation_problem
from pacproof.logic.roles import INTRODUCED
from pacproof.logic.term import FALSE, Term, add, eq
from pacproof.logic.traversal import subterms
from pacproof.prover.arithmetic.estimates import (
    basics,
    logarithms_of_hypotheses,
    orderings,
    pays_to_evaluate,
    powers_of_hypotheses,
)
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.atoms import atoms_in, has_unknowns, is_root, root_degree
from pacproof.prover.normal.polynomials import monomial_term
from pacproof.prover.search.context import SIDE_EFFORT, Context
from pacproof.prover.search.goals import Goal, Move

_MOST_ATOMS = 24
_LONGEST_PROBLEM = 12_000
_HUGE_NUMBER = re.compile(r"(?<!\d)\d{200}")
FEW_RESOURCES = 20_000
# Beyond this Z3 computes with huge algebraic numbers, which its count of resources hardly sees.
MOST_NONLINEAR = 70_000
_FOR_A_PLANE = 250_000
_EFFORT_FOR_SURDS = 8  # they stall its count, so squaring them away is tried first
# With products of integers, a larger problem may stall when it is replayed.
_MOST_MIXED_ATOMS = 6


def by_evaluation(formula: Term) -> Fact | None:
    try:
        return lemma("evaluation", formula) if pays_to_evaluate(formula) else None
    except (Rejected, ArithmeticError):
        return None


def by_termwise_signs(goal: Goal) -> Fact | None:
    """A sum of terms, each of which has the right sign. A closed coefficient counts as one number."""
    context = goal.context
    if not goal.strict and (stronger := context.recall(goal.term > 0)):
        return hence(goal.formula, stronger)
    groups = goal.poly.grouped(lambda atom: bool(atom.free))
    if len(groups) < 2:
        return None
    terms = [coefficient.term * monomial_term(monomial) for monomial, coefficient in groups.items()]
    if not all(context.allows(term >= 0) for term in terms):
        return None
    shown = []
    for term in terms:
        if (fact := (goal.strict and context.prove(term > 0, 0)) or context.prove(term >= 0, 0)) is None:
            return None
        shown.append(fact)
    return goal.conclude(add(*terms), *shown) if not goal.strict or any(f.strict for f in shown) else None


def by_solver(context: Context, formula: Term, effort: int, *, everything: bool) -> Fact | None:
    """Z3, given the facts about the formula's own atoms, or with `everything` all that is connected."""
    premises = context.remember(
        ("premises", formula, everything), lambda: _premises(context, formula, everything)
    )
    resources = FEW_RESOURCES if effort <= SIDE_EFFORT else 15_000 * effort
    for theory in _theories([formula, *(premise.formula for premise in premises)], everything, effort):
        key = (theory, formula, *premises)
        limit = min(resources, MOST_NONLINEAR) if theory == "real" else resources
        if effort < _EFFORT_FOR_SURDS and any(is_root(a) and not a.free for a in atoms_in(formula)):
            limit = FEW_RESOURCES
        if context.solver_gave_up.get(key, 0) * 2 > limit:
            continue
        answer = ask(context, theory, premises, formula, limit)
        if answer == "unsat":
            return hence(
                formula,
                *(needed(context, theory, premises, formula) if everything else premises),
                theory=theory,
            )
        if answer == "sat" and everything and _is_exact(context, theory, formula, premises):
            context.refuted.add(formula)
            break
        context.solver_gave_up[key] = 10**9 if answer == "sat" else limit
    return None


def in_the_plane(goal: Goal) -> Iterator[Move]:
    """Z3 at length, on a polynomial in two unknowns for which no certificate was found."""
    context = goal.context
    premises = context.remember(
        ("premises", goal.formula, True), lambda: _premises(context, goal.formula, True)
    )
    atoms = atoms_in(goal.formula, *(fact.formula for fact in premises))

    def decide() -> Fact | None:
        follows = ask(context, "real", premises, goal.formula, _FOR_A_PLANE) == "unsat"
        return hence(goal.formula, *premises, theory="real") if follows else None

    if len(atoms) == 2 and all(atom.op == "var" and atom.sort == "real" for atom in atoms):
        yield Move(3, lambda _: context.remember(("plane", goal.formula), decide))


def _is_exact(context: Context, theory: str, formula: Term, premises: list[Fact]) -> bool:
    """Whether Z3 was told all that there is to know, so that its model is a counterexample."""
    atoms = atoms_in(formula, *(premise.formula for premise in premises))
    stated = {premise.formula for premise in premises}
    defined = (a.op == "var" or (is_root(a) and eq(a ** root_degree(a), a.args[0]) in stated) for a in atoms)
    whole = theory != "real" or all(atom.sort != "int" for atom in atoms)
    linear = theory != "linear" or not any(map(is_nonlinear, subterms(formula, *stated)))
    complete = len(atoms) <= _MOST_ATOMS and not context.hypotheses.undigested and not context.is_digesting
    names = frozenset().union(*(atom.free for atom in atoms))
    untold = (
        k for k in context.hypotheses.known if k.fact.formula not in stated and k.poly.term.free & names
    )
    return whole and linear and complete and all(defined) and not any(untold)


def from_premises(context: Context, goal: Term, premises: list[Fact], theory: str = "linear") -> Fact | None:
    follows = ask(context, theory, premises, goal, FEW_RESOURCES) == "unsat"
    return hence(goal, *needed(context, theory, premises, goal), theory=theory) if follows else None


def ask(context: Context, theory: str, premises: list[Fact], formula: Term, resources: int) -> str:
    problem = refutation_problem(theory, [premise.formula for premise in premises], formula, ())
    # Z3 overruns its limits on large nonlinear problems, which it would not settle anyway.
    if theory != "linear" and (len(problem) > _LONGEST_PROBLEM or _HUGE_NUMBER.search(problem)):
        return "unknown"
    return context.attempt.budget.ask(theory, problem, resources)


def needed(
    context: Context, theory: str, premises: list[Fact], formula: Term, among: list[Fact] | None = None
) -> list[Fact]:
    """Without the derived premises that are not needed, so that a certificate cites only what it uses."""
    for premise in reversed(premises if among is None else among):
        fewer = [other for other in premises if other is not premise]
        is_plain_given = premise.rule == "assume" and not premise.formula.roles & INTRODUCED
        if not is_plain_given and ask(context, theory, fewer, formula, FEW_RESOURCES) == "unsat":
            premises = fewer
    return premises


def _theories(formulas: list[Term], everything: bool, effort: int) -> list[str]:
    parts = list(subterms(*formulas, under_binders=False))
    if not any(is_nonlinear(part) for part in parts):
        return ["linear"]
    integers = everything and any(
        part.sort == "int" and part.op in ("var", "floor", "ceil") for part in parts
    )
    rounding = any(part.op in ("floor", "ceil", "integer") for part in parts)
    plain = len(atoms_in(*formulas)) <= _MOST_MIXED_ATOMS and all(
        atom.op in ("var", "floor", "ceil") for atom in atoms_in(*formulas)
    )
    return (
        ["linear"] * (integers and rounding)
        + ["real"]
        + ["mixed"] * (integers and plain and effort > SIDE_EFFORT)
    )


def is_nonlinear(term: Term) -> bool:
    if term.op == "mul":
        return sum(arg.op != "num" for arg in term.args) > 1
    return term.op == "pow" or (term.op == "div" and term.args[1].op != "num")


def _premises(context: Context, formula: Term, everything: bool) -> list[Fact]:
    hypotheses = context.hypotheses
    atoms = dict.fromkeys(atoms_in(formula))
    candidates = [known.fact for known in hypotheses.known]
    candidates += [k.fact for k in powers_of_hypotheses(context) if all(a in atoms for a in k.poly.atoms)]
    if everything:
        candidates += [
            fact
            for fact in hypotheses.undigested
            if fact.formula.op != "forall" and not has_unknowns(fact.formula)
        ]
        exponential = any(
            atom.op == "exp" and atom.free for known in hypotheses.known for atom in known.poly.atoms
        )
        logarithmic = any(atom.op == "ln" and atom.free for atom in atoms)
        if (logarithmic or exponential) and context.attempt.automation != "algebra":
            logarithms = logarithms_of_hypotheses(context)
            candidates += [k.fact for k in logarithms if all(a in atoms or not a.free for a in k.poly.atoms)]
    chosen: dict[Fact, None] = {}
    described: set[Term] = set()
    while True:
        new = [
            fact for fact in candidates if fact not in chosen and _bears_on(fact, atoms, formula, everything)
        ]
        for atom in [atom for atom in atoms if atom not in described]:
            described.add(atom)
            new += basics(context, atom)
        if not new or len(atoms) > _MOST_ATOMS:
            break
        chosen |= dict.fromkeys(new)
        atoms |= dict.fromkeys(atoms_in(*(fact.formula for fact in new)))
    if everything:
        pairs = [rule for a, b in permutations(atoms, 2) if a.op != "ln" for rule in orderings(a, b)]
        chosen |= dict.fromkeys(pairs if len(pairs) <= 6 else [])
    return list(chosen)


def _bears_on(fact: Fact, atoms: dict[Term, None], formula: Term, everything: bool) -> bool:
    own = [atom for atom in atoms_in(fact.formula) if atom.free]
    if everything:
        return formula is FALSE or not own or any(atom in atoms for atom in own)
    return all(atom in atoms for atom in own)
