"""Induction on the outermost variable of a "for all", as a base and a step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pacproof.language.document import Local, Step, closed
from pacproof.language.names import canonical
from pacproof.language.parsing import Node
from pacproof.language.terms.reader import Reader
from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts, substitute
from pacproof.logic.types import kind_of, parts


@dataclass(frozen=True)
class Induction:
    variable: Term
    first: Term  # the variable's value in the base
    start: tuple[Local, ...]  # what the base assumes of that value
    advance: tuple[Local, ...]  # what the step fixes and assumes, before the hypothesis
    following: Term  # the variable's value in the step's goal
    opened: tuple[Local, ...]  # the formula's own further variables and conditions
    body: Term

    @property
    def hypothesis(self) -> Term:
        return closed(self.opened, self.body)

    @property
    def general(self) -> tuple[Term, ...]:
        return tuple(local.variable for local in self.opened if local.variable is not None)

    @property
    def step(self) -> tuple[Local, ...]:
        assumed = Local("hypothesis", None, self.hypothesis, self.advance[0].span)
        return (*self.advance, assumed, *self._opened_at(self.following))

    @property
    def goal(self) -> Term:
        return substitute(self.body, {self.variable: self.following})

    def base(self, step: Step) -> Step:
        inner = (*self.start, *self._opened_at(self.first))
        goal = substitute(self.body, {self.variable: self.first})
        added = [local.variable for local in self.advance[1:] if local.variable is not None]
        hints = step.hints.at({self.variable: self.first}, without=added)
        return replace(step, kind="base", formula=closed(inner, goal), hints=hints, inner=inner, goal=goal)

    def _opened_at(self, value: Term) -> list[Local]:
        return [
            local
            if local.assumption is None
            else replace(local, assumption=substitute(local.assumption, {self.variable: value}))
            for local in self.opened
        ]


def by_induction(reader: Reader, opened: Sequence[Local], body: Term, hints: list[Node]) -> Induction | None:
    """None unless a hint asks for induction on a variable that the formula itself binds."""
    bound = [local.variable.name for local in opened if local.variable is not None]
    nodes = [hint for hint in hints if hint.data == "induction" and canonical(hint.children[0]) in bound]
    if not nodes:
        return None
    (name, added), outermost, fail = nodes[0].children, opened[0], reader.source.error
    n, span = outermost.variable, outermost.span
    if n is None or n.name != canonical(name):
        raise fail(f'induction is on the outermost variable: write the "for all {name}" last', nodes[0])
    if kind_of(n.sort) == "set":
        said = opened[1].assumption if len(opened) > 1 and opened[1].variable is None else None
        if outermost.assumption is not None or said is not build.finite(n) or added is None:
            form = f"finite({n}) implies P for all {n} : {n.sort}   by induction on {n} adding x"
            raise fail(f"induction on a set is written {form}", nodes[0])
        x = t.var(canonical(added), parts(n.sort)[0])
        reader.declare(added, x)
        new = t.all_of(build.finite(n), t.negation(build.member(x, n)))
        advance = (outermost, Local("fix", x, new, span))
        larger = build.union(n, build.elements(x))
        return Induction(n, build.empty(x.sort), (), advance, larger, tuple(opened[2:]), body)
    guard = outermost.assumption
    if guard is None or guard.op == "in" or conjuncts(guard)[0].args[0].sort != "int" or added is not None:
        raise fail(f"induction needs a range that starts at an integer, as in {n} in 0..oo", nodes[0])
    lower, *upper = conjuncts(guard)
    first = lower.args[0]
    start = Local("assume", None, substitute(guard, {n: first}), span)
    within = Local("fix", n, t.all_of(lower, *(n + 1 <= limit.args[1] for limit in upper)), span)
    return Induction(n, first, (start,), (within,), n + 1, tuple(opened[1:]), body)
