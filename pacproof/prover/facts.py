"""Proofs under construction. A Fact records an inference and believes it; the kernel checks it later."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import final

from pacproof.kernel import rules
from pacproof.kernel.certificate import Certificate, Line
from pacproof.kernel.definedness import as_premise
from pacproof.kernel.laws import LAWS
from pacproof.kernel.rules import Sequent
from pacproof.logic.problem import Problem
from pacproof.logic.relations import ASCENDING, STRICT
from pacproof.logic.term import ZERO, Term, TermLike, all_of, eq, num
from pacproof.logic.traversal import conjuncts
from pacproof.prover.work import charge


@final
@dataclass(frozen=True, eq=False, slots=True)
class Fact:
    rule: str
    name: str
    terms: tuple[Term, ...]
    premises: tuple[Fact, ...]
    sequent: Sequent

    @property
    def formula(self) -> Term:
        return self.sequent.formula

    @property
    def strict(self) -> bool:
        return self.formula.op in STRICT

    @property
    def gap(self) -> Term:
        """For an inequality, the quantity that it shows not to be negative."""
        return gap(self.formula)


def sides(inequality: Term) -> tuple[Term, Term]:
    """The smaller side, then the larger."""
    a, b = inequality.args
    return (a, b) if inequality.op in ASCENDING else (b, a)


def compared(comparison: Term) -> tuple[Term, Term]:
    """As `sides`, with those of an equation as they are written."""
    left, right = comparison.args
    return (left, right) if comparison.op == "==" else sides(comparison)


def gap(inequality: Term) -> Term:
    small, large = sides(inequality)
    return large if small is ZERO else -small if large is ZERO else large - small


def assume(formula: Term) -> Fact:
    return Fact("assume", "", (formula,), (), rules.assume(formula))


def cite(name: str, problem: Problem) -> Fact:
    return Fact("cite", name, (), (), rules.following([], as_premise(problem)))


def lemma(name: str, *arguments: TermLike) -> Fact:
    terms = tuple(term if isinstance(term, Term) else num(term) for term in arguments)
    formula = LAWS[name].instance(*terms)
    charge(100 + min(formula.size, 20_000))
    return Fact("lemma", name, terms, (), rules.following([], formula))


def discharge(fact: Fact, assumption: Term) -> Fact:
    return Fact("discharge", "", (assumption,), (fact,), rules.discharge(fact.sequent, assumption))


def generalize(fact: Fact, variable: Term, bound: Term | None = None) -> Fact:
    names = variable, variable if bound is None else bound
    return Fact("generalize", "", names, (fact,), rules.generalize(fact.sequent, *names))


def specialize(fact: Fact, value: Term) -> Fact:
    return Fact("specialize", "", (value,), (fact,), rules.specialize(fact.sequent, value))


def congruence(term: Term, equations: Iterable[Fact]) -> Fact:
    premises = tuple(equations)
    return Fact("congruence", "", (term,), premises, rules.congruence([p.sequent for p in premises], term))


def algebra(left: Term, right: Term, support: Iterable[Fact]) -> Fact:
    premises, goal = tuple(support), eq(left, right)
    return Fact("algebra", "", (goal,), premises, rules.following([p.sequent for p in premises], goal))


def hence(goal: Term, *premises: Fact, theory: str = "linear", opaque: Iterable[Term] = ()) -> Fact:
    """The goal, by logic and arithmetic alone."""
    for premise in premises:
        if premise.formula is goal:
            return premise
    premises = tuple(dict.fromkeys(premises))
    sequent = rules.following([premise.sequent for premise in premises], goal)
    return Fact("arithmetic", theory, (goal, *opaque), premises, sequent)


def parts(fact: Fact) -> list[Fact]:
    return [hence(part, fact) for part in conjuncts(fact.formula)]


def together(*facts: Fact) -> Fact:
    return hence(all_of(*(fact.formula for fact in facts)), *facts)


def instantiate(fact: Fact, values: dict[Term, Term]) -> Fact:
    """Replace free variables, which no assumption mentions, by terms of their sorts."""
    for variable in reversed(values):
        fact = generalize(fact, variable)
    for value in values.values():
        fact = specialize(fact, value)
    return fact


def instance(fact: Fact, values: dict[Term, Term]) -> Fact:
    """As `instantiate`, for a fact that rests on no assumption. Its type variables may change too."""
    terms = tuple(term for pair in values.items() for term in pair)
    return Fact("instantiate", "", terms, (fact,), rules.instantiate(fact.sequent, values))


def ancestry(fact: Fact, known: Iterable[Fact] = ()) -> list[Fact]:
    """Every fact behind this one, premises first, not looking behind the known ones."""
    ordered: dict[Fact, None] = {}
    stop = set(known)
    stack = [(fact, False)]
    while stack:
        node, expanded = stack.pop()
        if expanded:
            ordered[node] = None
        elif node not in ordered and node not in stop:
            stack += [(node, True), *((premise, False) for premise in reversed(node.premises))]
    return list(ordered)


def certificate(fact: Fact, beside: Sequence[Fact] = ()) -> Certificate:
    """It ends with the fact. The kernel checks those `beside` it too, whether or not it needs them."""
    lines: dict[Line, int] = {}
    position: dict[Fact, int] = {}
    first_proof: dict[Sequent, int] = {}
    for node in (node for root in (*beside, fact) for node in ancestry(root, position)):
        if node.sequent not in first_proof or node is fact:
            line = Line(node.rule, node.name, node.terms, tuple(position[p] for p in node.premises))
            first_proof[node.sequent] = lines.setdefault(line, len(lines))
        position[node] = first_proof[node.sequent]
    return _reachable(list(lines), position[fact], [position[other] for other in beside])


def _reachable(lines: list[Line], last: int, others: list[int]) -> Certificate:
    needed = {last, *(k for k in others if k < last)}
    for k in range(last, -1, -1):
        if k in needed:
            needed.update(lines[k].premises)
    renumbered = {old: new for new, old in enumerate(sorted(needed))}
    return tuple(
        Line(lines[k].rule, lines[k].name, lines[k].terms, tuple(renumbered[p] for p in lines[k].premises))
        for k in renumbered
    )
