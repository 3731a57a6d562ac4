"""What is known at a place in a proof, and the theories that the search may draw on there."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias, TypeVar

from pacproof.logic.signature import in_scope
from pacproof.logic.term import TRUE, Sort, Term, TermLike, apply, fresh_var
from pacproof.logic.traversal import at, conjuncts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.search.attempt import Attempt

T = TypeVar("T")

# Efforts. At EVIDENT only linear arithmetic is tried, at SIDE the scalar prover briefly too, and at FULL
# with all its strength. Each unit beyond that allows one more tactic in a row.
EVIDENT, SIDE, FULL = 0, 1, 2

Step: TypeAlias = "Callable[[Scope, Term], Fact | None]"
Tactic: TypeAlias = "Callable[[Scope, Term, int], Fact | None]"


@dataclass(frozen=True)
class Theory:
    """How to reason about some operators.

    `steps` rewrite a term whose arguments are in normal form; the result is normalised again. `facts` are
    the plain facts about an atom. `predicates` prove a formula by its operator. `as_written` tactics see a
    comparison before it is normalised, and `tactics` after; both are given the effort for their subgoals.
    """

    steps: Mapping[str, Sequence[Step]] = field(default_factory=dict)
    facts: Mapping[str, Sequence[Callable[[Scope, Term], Iterable[Fact | None]]]] = field(
        default_factory=dict
    )
    predicates: Mapping[str, Tactic] = field(default_factory=dict)
    as_written: Sequence[Tactic] = ()
    tactics: Sequence[Tactic] = ()
    # For a distribution, its variable and some bodies: conditions of probability 1, to be assumed in those.
    certainties: Sequence[Callable[[Scope, Term, Term, Sequence[Term]], Iterable[Fact]]] = ()
    # Steps that see a term before its arguments are normalised.
    outer_steps: Mapping[str, Sequence[Step]] = field(default_factory=dict)
    # Each chooses the values at which to use a general fact, or gives None to leave that to matching.
    values: Sequence[Callable[..., list[Mapping[Term, Term]] | None]] = ()

    def __or__(self, other: Theory) -> Theory:
        def merged(a: Mapping[str, Sequence[T]], b: Mapping[str, Sequence[T]]) -> dict[str, Sequence[T]]:
            return {op: [*a.get(op, ()), *b.get(op, ())] for op in (*a, *b)}

        def either(op: str) -> Tactic:
            one, another = self.predicates[op], other.predicates[op]
            return lambda *question: one(*question) or another(*question)

        return Theory(
            merged(self.steps, other.steps),
            merged(self.facts, other.facts),
            {**self.predicates, **other.predicates}
            | {op: either(op) for op in self.predicates if op in other.predicates},
            [*self.as_written, *other.as_written],
            [*self.tactics, *other.tactics],
            [*self.certainties, *other.certainties],
            merged(self.outer_steps, other.outer_steps),
            [*self.values, *other.values],
        )


@dataclass
class Search:
    """What all the scopes of one search share."""

    attempt: Attempt
    theory: Theory
    prove: Tactic
    normal: Callable[[Scope, Term, bool], Fact | None]
    unfolds: bool = False  # whether definitions are rewrite rules
    lowest: Mapping[Term, int] = field(default_factory=dict)  # a recurrence unfolds down to this offset
    cited: Sequence[Fact] = ()  # these hold for all values and types of their free variables
    expectations_exist: bool = False
    scalar_effort: int = 2
    defers_long: bool = False  # whether long hypotheses are known only as they are written
    goal: Term | None = None  # what the search is for
    started: float = 0  # the work that had been spent when it began


class Scope:
    def __init__(
        self, search: Search, given: Iterable[Fact], parent: Scope | None = None, about: Term | None = None
    ) -> None:
        """All that is given here is `about` a new variable, if one is named."""
        self.search, self.parent, self.about = search, parent, about
        self.depth: int = parent.depth + 1 if parent else 0
        self.own = [part for fact in given for part in facts.parts(fact)]
        self.proved: dict[Term, Fact] = {fact.formula: fact for fact in self.own}
        self.failed: dict[Term, tuple[int, int]] = {}
        # Atoms that a tactic has dealt with on the way here, and must leave alone.
        self.spent: frozenset[Hashable] = parent.spent if parent else frozenset()
        self.memory: dict[Hashable, Any] = {}

    @property
    def stated(self) -> list[Fact]:
        """The hypotheses, as they were written."""
        return [*(self.parent.stated if self.parent else ()), *self.own]

    def remember(self, key: Hashable, compute: Callable[[], T], meanwhile: Any = None) -> T:
        """`meanwhile` is the answer for as long as the computation asks for itself."""
        if key in self.memory:
            found: T = self.memory[key]
            return found
        self.memory[key] = meanwhile
        try:
            found = self.memory[key] = compute()
        except BaseException:
            self.memory.pop(key, None)
            raise
        return found

    def home(self, term: Term) -> Scope:
        """The outermost scope that knows as much about the term."""
        scope = self
        while scope.parent and scope.about is not None and not term.mentions(scope.about):
            scope = scope.parent
        return scope

    def bare(self) -> Scope:
        """A scope in which nothing is given, for facts that hold of everything."""
        search = replace(self.search, cited=(), unfolds=False, goal=None)
        scopes = search.attempt.scopes
        found: Scope = scopes.get("bare") or scopes.setdefault("bare", Scope(search, ()))
        return found

    def recall(self, formula: Term) -> Fact | None:
        return self.proved.get(formula) or (self.parent.recall(formula) if self.parent else None)

    def learn(self, fact: Fact) -> Fact:
        self.proved.update((part.formula, part) for part in facts.parts(fact))
        return fact

    def knowing(self, *more: Fact, spent: Iterable[Hashable] = ()) -> Scope:
        return self._child(more, None, frozenset(spent), tuple(fact.formula for fact in more))

    def assuming(self, formula: Term, about: Term | None = None, spent: Iterable[Hashable] = ()) -> Scope:
        return self._child(map(facts.assume, conjuncts(formula)), about, frozenset(spent), formula)

    def _child(
        self, given: Iterable[Fact], about: Term | None, spent: frozenset[Hashable], key: Hashable
    ) -> Scope:
        def make() -> Scope:
            child = Scope(self.search, given, self, about)
            child.spent |= spent
            return child

        return self.remember(("scope", key, about, spent), make)

    def fresh(self, sort: Sort) -> Term:
        """A variable that nothing here mentions. Use it only in a scope inside this one."""
        return fresh_var("x", sort, str(self.depth))

    def opened(self, binder: Term) -> tuple[Term, Term, Term]:
        """A fresh variable, what the binder lets one assume of it, and the body there."""
        x = self.fresh(binder.args[1].sort)
        guard = in_scope(apply, binder, x)
        return x, TRUE if guard is None else guard, at(binder, x)

    def normal(self, term: Term, *, tidy: bool = True) -> Fact | None:
        """term == its normal form. Unless `tidy`, the arithmetic outside all atoms stays as written."""
        return self.search.normal(self, term, tidy)

    def prove(self, formula: Term, effort: int = SIDE) -> Fact | None:
        return self.search.prove(self, formula, effort)

    def use(self, rule: Fact, effort: int = SIDE) -> Fact | None:
        """The conclusion of an implication, if its conditions can be proved."""
        if rule.formula.op != "implies":
            return rule
        met = self.prove(rule.formula.args[0], effort)
        return met and hence(rule.formula.args[1], rule, met)

    def instance_of(
        self, general: Term, values: dict[Term, Term], spent: Hashable, effort: int = SIDE
    ) -> Fact | None:
        """As `law`, for a formula that is first proved with nothing given and without the `spent` tactic.

        So it is proved only once, and nothing in the values is rewritten on the way.
        """
        shown = self.bare().knowing(spent=[spent]).prove(general, FULL + 3)
        return shown and self.use(facts.instance(shown, values), effort)

    def law(self, name: str, *arguments: TermLike, effort: int = SIDE) -> Fact | None:
        """A law's conclusion, if its conditions can be proved."""
        fact = self.use(lemma(name, *arguments), effort)
        return fact and self.learn(fact)


def function_of(binder: Term) -> Term:
    return apply("lambda", *binder.args[:2])


def with_body(binder: Term, body: Term, x: Term, op: str = "") -> Term:
    """The binder, or another over the same range, with a body that is written in x."""
    return apply(op or binder.op, body, x, *binder.args[2:], letter=binder.letter)


def for_all(fact: Fact, x: Term, guard: Term) -> Fact:
    return facts.generalize(fact if guard is TRUE else facts.discharge(fact, guard), x)
