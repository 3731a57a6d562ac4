"""Results that hold for all values of some unknowns, and the values at which they bear on a goal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, islice

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.laws import LAWS
from pacproof.language.tasks import Citation, Recall
from pacproof.logic.relations import RELATIONS
from pacproof.logic.roles import Role, spelled
from pacproof.logic.signature import CONNECTIVES, PIECEWISE
from pacproof.logic.term import BINDERS, Term, all_of, bound_var, implies, pattern_var
from pacproof.logic.traversal import at, conjuncts, substitute, subterms, variables, with_types
from pacproof.logic.types import IllTyped, Sort, type_variable, type_variables
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.rewrite.atoms import is_closed
from pacproof.prover.rewrite.matching import Matcher
from pacproof.prover.work import charge

_MOST_INSTANCES = 6
_LONGEST_SEARCHED = 60
_ARITHMETIC = ("add", "neg", "mul", "div", *PIECEWISE)
_CONNECTIVES = (*CONNECTIVES, "forall")


@dataclass(frozen=True, eq=False)
class General:
    """`fact` says that some conditions imply a conclusion. Its pattern variables are the unknowns."""

    name: str
    fact: Fact
    has_claim: bool = False  # the conclusion says that its last part is defined, and then that part
    namesakes: Mapping[str, Term] = field(default_factory=dict)  # by the names of the unknowns
    unknown_types: frozenset[Sort] = frozenset()

    @property
    def conditions(self) -> list[Term]:
        return conjuncts(self.fact.formula.args[0])

    @property
    def conclusion(self) -> Term:
        return self.fact.formula.args[1]

    @property
    def claims(self) -> list[Term]:
        return conjuncts(self.conclusion.args[-1] if self.has_claim else self.conclusion)

    @cached_property
    def unknowns(self) -> list[Term]:
        return [x for x in variables(self.fact.formula) if x.role is Role.PATTERN]

    def at(self, binding: Mapping[Term, Term]) -> General:
        """May raise IllTyped or Rejected."""
        charge(100 + 3 * self.fact.formula.size)
        fact = self.fact
        values = {x: value for x, value in binding.items() if x in self.unknowns}
        rounded = {x: values.pop(x) for x in list(values) if (x.sort, values[x].sort) == ("int", "real")}
        if values:
            fact = (facts.instantiate if fact.sequent.assumptions else facts.instance)(fact, values)
        for x, value in rounded.items():
            rule = facts.specialize(facts.generalize(fact, x), value)
            whole, (conditions, conclusion) = rule.formula.args[0], rule.formula.args[1].args
            fact = hence(implies(all_of(whole, conditions), conclusion), rule)
        return replace(self, fact=fact)

    def closed(self) -> Fact:
        """With a "for all" for each unknown that is left."""
        fact = self.fact if self.conditions else hence(self.conclusion, self.fact)
        for x in reversed(self.unknowns):
            fact = facts.generalize(fact, x)
        return fact


def from_citation(citation: Citation) -> General:
    """Its type variables are renamed too, since the proof at hand may have others of the same names."""
    if citation.is_law:
        fact = facts.lemma(citation.name, *LAWS[citation.name].variables)
        fact = fact if fact.formula.op == "implies" else facts.discharge(fact, all_of())
    else:
        fact = facts.cite(citation.name, citation.problem)
    kinds = (kind for part in subterms(fact.formula) for kind in type_variables(part.sort))
    types = {kind: type_variable(spelled(Role.PATTERN, str(kind))) for kind in kinds}
    own = [*variables(fact.formula), *(bound_var(str(kind), kind) for kind in types)]
    unknowns = {x: with_types(pattern_var(x.name, x.sort), types) for x in own}
    has_claim = not citation.is_law and fact.formula.args[1] is not citation.problem.claim
    namesakes = {pattern_var(x.name).name: value for x, value in citation.namesakes}
    fact = facts.instance(fact, unknowns)
    general = General(citation.name, fact, has_claim, namesakes, frozenset(types.values()))
    return general.at({unknowns[x]: value for x, value in citation.chosen if x in unknowns})


def from_fact(name: str, fact: Fact, values: Sequence[Term | None] = ()) -> General:
    """The fact's "for all"s are opened. `values` are for those, outermost first."""
    conditions: list[Term] = []
    unknowns: list[Term] = []
    while fact.formula.op in ("forall", "implies"):
        if fact.formula.op == "forall":
            binder = fact.formula
            unknowns.append(pattern_var(f"{binder.letter} {binder.nesting}", binder.args[1].sort))
            fact = facts.specialize(fact, unknowns[-1])
        else:
            conditions += (new := conjuncts(fact.formula.args[0]))
            fact = hence(fact.formula.args[1], fact, *map(facts.assume, new))
    general = General(name, facts.discharge(fact, all_of(*conditions)))
    return general.at({x: value for x, value in zip(unknowns, values, strict=False) if value is not None})


def from_recall(recall: Recall, fact: Fact) -> list[General]:
    return [from_fact(recall.name, part, recall.values) for part in facts.parts(fact)]


def opened_everywhere(term: Term) -> Iterator[Term]:
    """The bodies of its binders, each with an unknown for the bound variable."""
    for part in subterms(term, under_binders=False):
        if part.op in BINDERS:
            x = pattern_var(f"opened at {part.nesting}", part.args[1].sort)
            yield (body := at(part, x))
            yield from opened_everywhere(body)


def instances(general: General, goals: Sequence[Term], known: Sequence[Term]) -> list[General]:
    """What it concludes is looked for in the goals. The known formulas settle the unknowns that are left."""
    found = {one.fact.formula: one for one in islice(_completed(general, goals, known), 2 * _MOST_INSTANCES)}
    return list(found.values())[:_MOST_INSTANCES]


def _completed(general: General, goals: Sequence[Term], known: Sequence[Term]) -> Iterator[General]:
    """The first way of settling anything is the only one taken."""
    # The goals' own unknowns, from `opened_everywhere`, are values here.
    unknowns = [x for x in general.unknowns if not any(goal.mentions(x) for goal in goals)]
    claims = [part for claim in general.claims for part in (claim, *_under_quantifiers(claim))]
    named = {x: general.namesakes[x.name] for x in unknowns if x.name in general.namesakes}
    ground = [formula for formula in known if formula.op != "forall" and formula.size < _LONGEST_SEARCHED]
    ways = (
        *(_matches(level, goals, unknowns) for level in _levels(claims, unknowns)),
        _matches([c for c in general.conditions if not _is_numeric(c)], known, unknowns, whole=True),
        [named] if named else [],
        *([{x: value}] for x, value in named.items()),
        *(_matches(level, ground, unknowns) for level in _levels(claims, unknowns)),
        *(_matches(level, [*goals, *ground], unknowns) for level in _levels(general.conditions, unknowns)),
    )
    for way in ways if unknowns else ():
        partial = []
        for binding in islice(way, _MOST_INSTANCES):
            with suppress(IllTyped, Rejected):
                partial.append(general.at(binding))
        if partial:
            for one in partial:
                yield from _completed(one, goals, known)
            return
    sorts = {part.sort for part in subterms(general.fact.formula) if part.op == "var"}
    if general.unknown_types.isdisjoint(kind for sort in sorts for kind in type_variables(sort)):
        yield general


def _under_quantifiers(claim: Term) -> Iterator[Term]:
    while claim.op in ("forall", "implies"):
        claim = claim.args[claim.op == "implies"]
        yield from conjuncts(claim)


def _is_numeric(formula: Term) -> bool:
    """Such as 0 < eps, which would match any comparison."""
    return all(part.op in (*_ARITHMETIC, *RELATIONS, "var", "num", "integer") for part in subterms(formula))


def _levels(formulas: Sequence[Term], unknowns: Sequence[Term]) -> Iterator[list[Term]]:
    """Patterns to look for, the most telling first: whole formulas, their terms, and parts of those."""

    def weight(pattern: Term) -> int:
        return sum(map(pattern.mentions, unknowns))

    def outermost(term: Term) -> Iterator[Term]:
        if term.op in (*_ARITHMETIC, *RELATIONS, *_CONNECTIVES):
            for arg in term.args:
                yield from outermost(arg)
        else:
            yield term

    def is_telling(term: Term) -> bool:
        return bool(term.args) and weight(term) > 0 and term.op not in (*_CONNECTIVES, *_ARITHMETIC)

    wholes = [formula for formula in formulas if is_telling(formula)]
    terms = [t for t in dict.fromkeys(t for f in formulas for t in outermost(f)) if is_telling(t)]
    inner = [t for t in subterms(*terms) if is_telling(t) and t not in terms and t.op not in RELATIONS]
    yield wholes
    for group in (terms, inner):
        # An unknown function at the head would match any application.
        rigid = [t for t in group if t.op != "app" or t.args[0] not in unknowns]
        for _, level in groupby(sorted(rigid, key=weight, reverse=True), weight):
            yield list(level)


def _matches(
    patterns: Iterable[Term], formulas: Sequence[Term], unknowns: Sequence[Term], *, whole: bool = False
) -> Iterator[dict[Term, Term]]:
    seen: list[dict[Term, Term]] = []
    targets = list(formulas) if whole else [part for one in formulas for part in reversed([*subterms(one)])]
    for pattern in patterns:
        loose = {x: pattern_var(f"loose{x.name}", x.sort) for x in variables(pattern) if x.role is Role.BOUND}
        matcher, pattern = Matcher([*unknowns, *loose.values()], generic=True), substitute(pattern, loose)
        for target in targets:
            is_alike = target.op == pattern.op or (target.op in RELATIONS and pattern.op in RELATIONS)
            if is_alike and target.nesting >= pattern.nesting and (loose or is_closed(target)):
                charge(20 + pattern.size)
                for match in islice(matcher.match(pattern, target, {}), 2):
                    binding = {x: match[x] for x in unknowns if x in match}
                    if binding and binding not in seen:
                        seen.append(binding)
                        yield binding
