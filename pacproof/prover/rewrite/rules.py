"""General facts, taken apart into their variables, their conditions and what they conclude."""

from dataclasses import dataclass
from functools import cached_property

from pacproof.logic.term import Term, pattern_var, placeholder
from pacproof.logic.traversal import at, conjuncts, substitute, variables
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.rewrite.matching import Binding
from pacproof.prover.rewrite.scope import Scope


@dataclass(frozen=True)
class Rule:
    """One conclusion of a fact. `path` has a variable for each "for all" on the way to it, a condition for
    each implication, and a position for each conjunction. A cited fact's free variables are unknowns too.
    """

    fact: Fact
    free: tuple[tuple[Term, Term], ...]
    path: tuple[Term | tuple[Term] | int, ...]
    conclusion: Term

    @cached_property
    def unknowns(self) -> tuple[Term, ...]:
        """A "for all" over several conclusions may have no bearing on this one."""
        said = (self.conclusion, *self.conditions)
        bound = (x for x in self.path if isinstance(x, Term) and any(part.mentions(x) for part in said))
        return (*(x for _, x in self.free), *bound)

    @cached_property
    def conditions(self) -> list[Term]:
        return [part for step in self.path if isinstance(step, tuple) for part in conjuncts(step[0])]

    def at(self, scope: Scope, binding: Binding, effort: int) -> Fact | None:
        """The conclusion at these values, if the conditions can be proved there."""
        fact: Fact | None = self.fact
        if self.free:
            fact = facts.instance(self.fact, {own: binding[x] for own, x in self.free})
        for step in self.path:
            if fact is None:
                return None
            if isinstance(step, int):
                fact = hence(fact.formula.args[step], fact)
            elif isinstance(step, tuple):
                fact = scope.use(fact, effort)
            else:
                sort = fact.formula.args[1].sort
                value = binding[step] if step in binding else placeholder("any", sort)
                needs_integer = sort == "int" != value.sort
                fact = facts.specialize(fact, value)
                fact = scope.use(fact) if needs_integer else fact
        return fact


def rules_of(fact: Fact, *, cited: bool = False) -> list[Rule]:
    free = {x: pattern_var(x.name, x.sort) for x in variables(fact.formula)} if cited else {}
    found: list[Rule] = []

    def walk(formula: Term, path: tuple[Term | tuple[Term] | int, ...]) -> None:
        if formula.op == "forall":
            x = pattern_var(str(len(path)), formula.args[1].sort)
            walk(at(formula, x), (*path, x))
        elif formula.op == "implies":
            walk(formula.args[1], (*path, (formula.args[0],)))
        elif formula.op == "and":
            for position, part in enumerate(formula.args):
                walk(part, (*path, position))
        else:
            found.append(Rule(fact, tuple(free.items()), path, formula))

    walk(substitute(fact.formula, free), ())
    return found
