"""Matching a pattern to a term: up to linear arithmetic, under binders, and with unknown functions."""

from collections.abc import Collection, Iterator, Mapping
from itertools import permutations
from typing import TypeAlias

from pacproof.logic.build import lam
from pacproof.logic.relations import CONVERSE
from pacproof.logic.term import BINDERS, Term, add, bound_var, mul, var
from pacproof.logic.traversal import substitute, subterms
from pacproof.logic.types import NUMBERS, IllTyped, Sort, kind_of, parts
from pacproof.prover.normal.polynomials import Poly, Ratio, TooLarge
from pacproof.prover.rewrite.atoms import is_closed, is_polynomial_step, polynomial

Binding: TypeAlias = Mapping[Term, Term]
ANY_APPLICATION = ("any app", "")  # the head under which `by_head` also lists every application
_FLIPPED = CONVERSE | {"inner": "inner"}


class Matcher:
    """A match is a guess at an instance, and proves nothing.

    With `tolerant`, an argument of a function that does not match is passed over. With `generic`, the
    pattern's type variables match any type.
    """

    def __init__(self, unknowns: Collection[Term], *, tolerant: bool = False, generic: bool = False) -> None:
        self._unknowns, self._tolerant, self._generic = frozenset(unknowns), tolerant, generic
        self._names = frozenset(key for x in unknowns for key in x.free)

    def open_in(self, term: Term, binding: Binding) -> list[Term]:
        found = (var(*key) for key in sorted(term.free & self._names, key=lambda key: key[0]))
        return [x for x in found if x not in binding]

    def match(self, pattern: Term, term: Term, binding: Binding) -> Iterator[Binding]:
        try:
            yield from self._match(pattern, term, binding, {})
        except (IllTyped, TooLarge):
            return

    def _match(self, pattern: Term, term: Term, binding: Binding, bound: Binding) -> Iterator[Binding]:
        """`bound` pairs the variables of the binders entered so far."""
        if pattern in bound:
            if bound[pattern] is term:
                yield binding
        elif pattern in self._unknowns:
            yield from self._assign(pattern, term, binding)
        elif pattern is term and self._names.isdisjoint(pattern.free):
            yield binding
        elif pattern.op == "app" and pattern.args[0] in self._unknowns:
            yield from self._function(pattern, term, binding, bound)
        elif is_polynomial_step(pattern) and term.sort in NUMBERS:
            yield from self._arithmetic(pattern, term, binding, bound)
        else:
            yield from self._alike(pattern, term, binding, bound)

    def _assign(self, x: Term, value: Term, binding: Binding) -> Iterator[Binding]:
        if x in binding:
            if binding[x] is value or (value.sort in NUMBERS and _same_number(binding[x], value)):
                yield binding
        elif x.sort == "int" and value.sort == "real" and value.nesting:
            return  # a real number may turn out to be whole, but an expectation or a sum hardly will
        elif is_closed(value) and self._fits(x.sort, value.sort):
            yield {**binding, x: value}

    def _fits(self, wanted: Sort, found: Sort) -> bool:
        if wanted == found or (self._generic and kind_of(wanted) == "variable"):
            return found != "endless"
        if wanted in NUMBERS:
            return found in NUMBERS
        same_kind = kind_of(wanted) == kind_of(found) and bool(parts(wanted))
        return same_kind and all(map(self._fits, parts(wanted), parts(found)))

    def _alike(self, pattern: Term, term: Term, binding: Binding, bound: Binding) -> Iterator[Binding]:
        if pattern.op == term.op and len(pattern.args) == len(term.args) and pattern.args:
            if pattern.op in BINDERS:
                inner = {**bound, pattern.args[1]: term.args[1]}
                for found in self._all(pattern.args[2:], term.args[2:], binding, bound):
                    if self._fits(pattern.args[1].sort, term.args[1].sort):
                        yield from self._match(pattern.args[0], term.args[0], found, inner)
            elif pattern.op == "app" and self._tolerant and pattern.args[0] is term.args[0]:
                for inner_pattern, arg in zip(pattern.args[1:], term.args[1:], strict=True):
                    binding = next(self._match(inner_pattern, arg, binding, bound), binding)
                yield binding
            elif pattern.op != "call" or pattern.name == term.name:
                yield from self._all(pattern.args, term.args, binding, bound)
        elif pattern.op == term.op == "call" and pattern.name == term.name:
            yield binding
        if _FLIPPED.get(pattern.op) == term.op:
            yield from self._all(pattern.args, term.args[::-1], binding, bound)

    def _all(
        self, patterns: tuple[Term, ...], terms: tuple[Term, ...], binding: Binding, bound: Binding
    ) -> Iterator[Binding]:
        if not patterns:
            yield binding
            return
        # What has structure goes first, so that arithmetic is left with one unknown to solve for.
        k = min(range(len(patterns)), key=lambda k: is_polynomial_step(patterns[k]))
        for found in self._match(patterns[k], terms[k], binding, bound):
            yield from self._all(patterns[:k] + patterns[k + 1 :], terms[:k] + terms[k + 1 :], found, bound)

    def _function(self, pattern: Term, term: Term, binding: Binding, bound: Binding) -> Iterator[Binding]:
        f, *arguments = pattern.args
        known = {**binding, **bound}
        if all(arg in known or not (self.open_in(arg, binding) or arg.args) for arg in arguments):
            values = [known.get(arg, arg) for arg in arguments]
            body = term
            for k, value in reversed(list(enumerate(values))):
                x = bound_var(f"argument{k}", value.sort)
                body = lam(x, substitute(body, {value: x}))
            if f in binding and _applied(binding[f], values) is term:
                yield binding
            elif f not in binding:
                yield from self._assign(f, body, binding)
        elif term.op == "app" and len(term.args) >= len(pattern.args):
            extra = len(term.args) - len(arguments)
            head = term.args[0](*term.args[1:extra])
            yield from self._all(pattern.args, (head, *term.args[extra:]), binding, bound)

    def _arithmetic(self, pattern: Term, term: Term, binding: Binding, bound: Binding) -> Iterator[Binding]:
        found = False
        for extended in self._by_shape(pattern, term, binding, bound):
            found = True
            yield extended
        if not found:
            yield from self._solved(pattern, term, binding, bound)

    def _by_shape(self, pattern: Term, term: Term, binding: Binding, bound: Binding) -> Iterator[Binding]:
        if pattern.op != term.op or not pattern.args or len(term.args) < len(pattern.args):
            return
        if pattern.op not in ("add", "mul") or len(term.args) > 4:
            if len(term.args) == len(pattern.args):
                yield from self._all(pattern.args, term.args, binding, bound)
            return
        join, last = add if pattern.op == "add" else mul, len(pattern.args) - 1
        for order in permutations(term.args):
            yield from self._all(pattern.args, (*order[:last], join(*order[last:])), binding, bound)

    def _solved(self, pattern: Term, term: Term, binding: Binding, bound: Binding) -> Iterator[Binding]:
        """Each atom with an unknown inside is matched to one of the term's, and the rest is solved for."""
        own, other = polynomial(pattern), polynomial(term)
        for atom in own.atoms:
            if atom not in self._unknowns and self.open_in(atom, binding):
                for target in other.atoms:
                    for found in self._match(atom, target, binding, bound):
                        if not self.open_in(atom, found):
                            yield from self._solved(pattern, term, found, bound)
                return
        gap = polynomial(substitute(pattern, {**binding, **bound})) - other
        left = self.open_in(pattern, binding)
        if not left and not gap.terms:
            yield binding
        elif len(left) == 1 and set(line := gap.in_powers_of(left[0])) in ({1}, {0, 1}):
            value = Ratio(-line.get(0, Poly()), line[1])
            if not value.bottom.atoms or not value.top.atoms or left[0].sort == "real":
                yield from self._assign(left[0], value.term, binding)


def _applied(f: Term, values: list[Term]) -> Term | None:
    try:
        return f(*values)
    except IllTyped:
        return None


def _same_number(a: Term, b: Term) -> bool:
    return a.sort in NUMBERS and not (polynomial(a) - polynomial(b)).terms


def head(term: Term) -> tuple[str, str]:
    """Terms can match only if they have the same head."""
    return (min(term.op, _FLIPPED[term.op]), "") if term.op in _FLIPPED else (term.op, term.name)


def by_head(*terms: Term) -> dict[tuple[str, str], list[Term]]:
    index: dict[tuple[str, str], list[Term]] = {}
    for part in subterms(*terms):
        if part.args:
            index.setdefault(head(part), []).append(part)
            if part.op == "app":
                index.setdefault(ANY_APPLICATION, []).append(part)
    return index
