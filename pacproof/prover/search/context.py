"""A set of hypotheses, with all that has been worked out under them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from pacproof.logic.relations import ORDERS
from pacproof.logic.roles import INTRODUCED, role_of
from pacproof.logic.term import Sort, Term, all_of, ne
from pacproof.logic.traversal import conjuncts, variables
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.atoms import atoms_in, has_unknowns, is_unknown, leaves
from pacproof.prover.normal.forms import Normalizer
from pacproof.prover.numeric.floats import Points
from pacproof.prover.numeric.sampling import MODERATE, WIDE, Sampler, can_evaluate, has_sums
from pacproof.prover.search.attempt import Attempt
from pacproof.prover.search.hypotheses import Hypotheses
from pacproof.prover.work import charge

T = TypeVar("T")

ROWS = 320
# The search effort for side conditions and signs: enough for one step beyond plain arithmetic.
SIDE_EFFORT = 2


@dataclass(frozen=True)
class Signed:
    sign: int
    fact: Fact

    @property
    def strict(self) -> bool:
        return self.fact.strict


def _is_curved(formula: Term) -> bool:
    return formula.op in ORDERS and any(atom.op != "var" for atom in atoms_in(formula))


def _newly_constrained(formulas: Iterable[Term], parent: Context | None) -> frozenset[tuple[str, Sort]]:
    """The variables about which more is known than in the parent. A new variable's range adds nothing."""
    if parent is None:
        return frozenset()
    old = frozenset().union(*(formula.free for formula in parent.facts))
    added = [formula.free for formula in formulas if formula not in parent.facts]
    about_old = (free for free in added if not any(role_of(name) in INTRODUCED for name, _ in free - old))
    return frozenset().union(*about_old)


class Context:
    """Everything proved in `parent` holds here too."""

    def __init__(self, attempt: Attempt, given: Iterable[Fact], parent: Context | None = None) -> None:
        self.attempt, self.parent = attempt, parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.sums_around: int = parent.sums_around if parent else 0
        self.is_inductive: bool = parent is not None and parent.is_inductive  # inductions do not nest
        self.is_contraposed: bool = parent is not None and parent.is_contraposed  # nor do these
        self.has_invariants: bool = parent is not None and parent.has_invariants  # those of its recurrences
        # Among many linked unknowns, an extreme value lets a hypothesis hold by rounding alone.
        self.is_moderate: bool = parent is not None and parent.is_moderate
        self.abstractions_open, self.is_digesting = 0, False
        self.learned: dict[Term, Fact] = {}
        self._learned: dict[Term, Fact] = {}
        self.facts = {part.formula: part for fact in given for part in facts.parts(fact)}
        self.newly_constrained = _newly_constrained(self.facts, parent)
        charge(1500 + 150 * len(self.facts))
        self._normal: Normalizer = Normalizer(self, parent.normal if parent else None)
        self._hypotheses: Hypotheses | None = None
        self._memory: dict[Hashable, Any] = {}
        self._variables: dict[Sort, Term] = {}
        self.proved: dict[Term, Fact] = dict(self.facts)
        self.failed: dict[tuple[Term, bool], int] = {}
        self.refuted: set[Term] = set()  # Z3 has a counterexample
        self.solver_gave_up: dict[Hashable, int] = {}
        self.unifications: dict[tuple[Term, Term], Fact | None] = {}

    @property
    def is_summand(self) -> bool:
        return self.sums_around > 0

    @property
    def hypotheses(self) -> Hypotheses:
        if self._hypotheses is None:
            self._hypotheses = Hypotheses(self)
            self.is_digesting = True
            try:
                self._hypotheses.digest_all()
            except BaseException:
                self._hypotheses = None
                raise
            finally:
                self.is_digesting = False
            self.failed.clear()
            self._memory.clear()
            self._normal.forget_unsettled()
        return self._hypotheses

    @property
    def normal(self) -> Normalizer:
        _ = self.hypotheses  # they may solve for a variable, which changes every normal form
        return self._normal

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._memory:
            self._memory[key] = compute()
        result: T = self._memory[key]
        return result

    def collect(self, key: Hashable, find: Callable[[], Iterable[T]]) -> list[T]:
        """As `remember`, for a list whose making may ask for the list itself: that gets an empty one."""
        if key not in self._memory:
            self._memory[key] = []
            try:
                self._memory[key] = list(find())
            except BaseException:
                self._memory.pop(key, None)
                raise
        result: list[T] = self._memory[key]
        return result

    def origin(self, term: Term) -> Context:
        """The outermost context that knows as much about the term's variables as this one."""
        parent = self.parent
        if (
            parent is None
            or term.free & self.newly_constrained
            or term.free & (self._mentioned - parent._mentioned)
        ):
            return self
        return parent.origin(term)

    @cached_property
    def _mentioned(self) -> frozenset[tuple[str, Sort]]:
        return frozenset().union(*(formula.free for formula in self.facts))

    def recall(self, formula: Term) -> Fact | None:
        return self.proved.get(formula) or (self.parent.recall(formula) if self.parent else None)

    def knowing(self, *more: Fact) -> Context:
        return Context(self.attempt, [*self.facts.values(), *more], self)

    def assuming(self, formula: Term) -> Context:
        more = map(facts.assume, conjuncts(formula))
        return self.remember(("assuming", formula), lambda: self.knowing(*more))

    def new_variable(self, sort: Sort = "real") -> Term:
        """A variable that this context does not mention: always the same one, so that work is shared."""
        if sort not in self._variables:
            self._variables[sort] = self.attempt.new_variable(sort)
        return self._variables[sort]

    def learn(self, fact: Fact) -> Fact:
        self.proved.update((part.formula, part) for part in facts.parts(fact))
        self.learned.update((part.formula, part) for part in facts.parts(fact))
        signs = (part for part in facts.parts(fact) if part.formula.op in ("!=", ">", ">="))
        self._learned.update((part.formula, part) for part in signs if has_unknowns(part.formula))
        return fact

    def stated(self) -> list[Fact]:
        """The hypotheses, and the signs of unknown values that were shown for terms to be defined."""
        learned, context = dict(self._learned), self
        while context.parent is not None:
            context = context.parent
            learned |= context._learned
        return list((self.facts | learned).values())

    def is_entangled(self, formula: Term) -> bool:
        """Whether hypotheses about unknown values bear on its variables. The sample points ignore those."""
        own = leaves(formula)
        about_indices = (self.is_summand or self.is_inductive) and all(leaf.sort == "int" for leaf in own)
        return not self.abstractions_open and not about_indices and not self._entangled.isdisjoint(own)

    @cached_property
    def _entangled(self) -> set[Term]:
        groups = [leaves(formula) for formula in self.facts]
        tied = {leaf for group in groups if any(map(is_unknown, group)) for leaf in group}
        while more := {leaf for group in groups if not tied.isdisjoint(group) for leaf in group} - tied:
            tied |= more
        return tied

    def may_hold(self, formula: Term) -> bool:
        return self.is_entangled(formula) or self.allows(formula)

    def points_for(self, *terms: Term) -> Points:
        """Points that satisfy the hypotheses, with a column for each variable of the terms."""
        have = {(x.name, x.sort) for x in self.points.columns}
        if any(term.free - have for term in terms):
            missing = [x for x in variables(*terms) if x not in self.points.columns]
            self.points = self._sampler([], missing).extend(self.points, self.attempt.rng)
        return self.points

    def adopt(self, points: Points) -> None:
        """Take these points, which were drawn for the same hypotheses."""
        self.points = points.without_false_ties(filter(_is_curved, self.facts))

    def _sampler(self, formulas: list[Term], order: list[Term], *, sorts: bool = False) -> Sampler:
        return Sampler(formulas, order, spreads=MODERATE if self.is_moderate else WIDE, sorts=sorts)

    @cached_property
    def points(self) -> Points:
        """The parent's points where enough of them fit, and new ones otherwise."""
        formulas = [formula for formula in self.facts if can_evaluate(formula)]
        order, rng = variables(*formulas), self.attempt.rng
        points = None
        if self.parent is not None:
            new, points = [f for f in formulas if f not in self.parent.facts], self.parent.points
            points = self._sampler(new, [x for x in order if x not in points.columns]).extend(points, rng)
            points = points.select(points.truth(all_of(*new)).plausible)
        sizes = (ROWS // 2, ROWS // 2) if has_sums(*formulas) else (ROWS, 4 * ROWS)
        for size, sorts in zip(sizes, (self.is_moderate, False), strict=True):
            if points is None or points.rows < sizes[0] // 3:
                drawn = self._sampler(formulas, order, sorts=sorts).draw(size, rng)
                points, order = drawn if points is None else drawn.joined(points), order[::-1]
        assert points is not None
        if not points.rows and has_sums(*formulas):
            # Floats may give a series no value anywhere, and a search without points is blind.
            points = Sampler([f for f in formulas if not has_sums(f)], order).draw(sizes[0], rng)
            points = points.select(~points.truth(all_of(*formulas)).false)
        moderate = points.select(points.within(1e8)) if self.is_moderate else points
        return (moderate if moderate.rows >= 20 else points).without_false_ties(filter(_is_curved, formulas))

    def allows(self, formula: Term) -> bool:
        """False if a sample point shows that the formula cannot be proved here."""
        points = self.points_for(formula)
        return not points.rows or points.allow(formula)

    def prove(self, formula: Term, effort: int = SIDE_EFFORT) -> Fact | None:
        return self.attempt.prove(self, formula, effort)

    def prove_all(self, formulas: Iterable[Term], effort: int = SIDE_EFFORT) -> Fact | None:
        return self.prove(all_of(*formulas), effort)

    def use(self, rule: Fact, effort: int = SIDE_EFFORT) -> Fact | None:
        """The conclusion of an implication, if its conditions can be proved."""
        if rule.formula.op != "implies":
            return rule
        conditions, conclusion = rule.formula.args
        met = self.prove(conditions, effort)
        return met and hence(conclusion, rule, met)

    def sign(self, term: Term, effort: int = SIDE_EFFORT) -> Signed | None:
        """The term's sign, strict if that can be shown."""
        for sign, strictly, weakly in ((1, term > 0, term >= 0), (-1, term < 0, term <= 0)):
            if self.may_hold(weakly) and (fact := self.prove(strictly, effort) or self.prove(weakly, effort)):
                return Signed(sign, fact)
        return None

    def nonzero(self, term: Term, effort: int = SIDE_EFFORT) -> Fact | None:
        return self.prove(ne(term, 0), effort)
