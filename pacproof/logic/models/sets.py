"""Grounding sets, and sums, products and extremes over them."""

from collections.abc import Callable
from functools import partial, reduce
from typing import cast

from pacproof.logic.models import folding as f
from pacproof.logic.models.core import Core, Scope
from pacproof.logic.models.objects import Object, Piece, Set, T
from pacproof.logic.models.peaks import likely_peak
from pacproof.logic.term import FALSE, ONE, OO, TRUE, ZERO, Sort, Term, absolute, apply, converges, num, total
from pacproof.logic.values import OutOfReach


class Sets(Core):
    def _compute(self, term: Term, scope: Scope) -> Object:
        op, args = term.op, term.args

        def members(position: int) -> Set:
            return self.of_kind(Set, args[position], scope)

        match op:
            case "set":
                holds = self.scalar_body(term, scope)
                return self._such_that(self.domain(term, scope), holds, args[1].sort)
            case "range":
                return self._range(self.scalar(args[0], scope), self._limit(args[1], scope))
            case "elements":
                return self.listed([self.meaning(arg, scope) for arg in args])
            case "union":
                a, b = members(0), members(1)
                return Set(
                    lambda x: f.some(one.contains(x) for one in (a, b)),
                    lambda visit: a.each(visit) + b.each(visit),
                    a.is_listed and b.is_listed,
                )
            case "intersection":
                a, b = sorted((members(0), members(1)), key=lambda one: not one.is_listed)
                return self._such_that(a, b.contains)
            case "difference":
                return self._such_that(members(0), lambda x: f.negated(members(1).contains(x)))
            case "image":
                source, at = members(2), self.body(term, scope)
                return Set(
                    lambda y: f.negated(self.for_all(source, lambda x: f.negated(self.equal(at(x), y)))),
                    lambda visit: source.each(lambda x, guard: visit(at(x), guard)),
                    source.is_listed,
                )
            case "in":
                return members(1).contains(self.meaning(args[0], scope))
            case "subset":
                return self.for_all(members(0), members(1).contains)
            case "nonempty":
                return f.negated(self.for_all(members(0), lambda _: FALSE))
            case "finite":
                return self._is_finite(members(0))
            case "card":
                return f.plus(*self.scalars_over(members(0), lambda _: ONE, ZERO))
            case "prod_over":
                return f.times(*self.scalars_over(members(2), self.scalar_body(term, scope), ONE))
            case "sum" | "sum_over":
                return f.plus(*self._series(term, scope))
            case "converges":
                tail = self._series(args[0], scope)[1]
                starts = f.fold("integer", self.scalar(args[0].args[2], scope))
                return f.every([starts, TRUE if tail is ZERO else converges(tail)])
            case "summable":
                tail = self._series(term, scope)[1]
                return TRUE if tail is ZERO else converges(total(absolute(tail.args[0]), *tail.args[1:]))
            case "bounded" | "attains":
                values = self._candidates_for(term, scope)
                return TRUE if op == "bounded" else f.truth(bool(values))
            case "sup" | "max_over" | "inf" | "min_over":
                if not (values := self._candidates_for(term, scope)):
                    raise OutOfReach("an empty set has no extreme")
                return reduce(partial(f.fold, "max" if op in ("sup", "max_over") else "min"), values)
        return super()._compute(term, scope)

    def _limit(self, term: Term, scope: Scope) -> Term:
        return OO if term is OO else self.scalar(term, scope)

    def _such_that(self, source: Set, holds: Callable[[Object], Term], sort: Sort | None = None) -> Set:
        def contains(x: Object) -> Term:
            # A set of integers may be asked about any number, and a set of their pairs about any pair.
            there = f.every([TRUE if sort is None else self.is_of_type(sort, x), source.contains(x)])
            return FALSE if there is FALSE else f.every([there, holds(x)])

        def each(visit: Callable[[Object, Term], T | None]) -> list[Piece[T]]:
            def if_member(x: Object, guard: Term) -> T | None:
                guard = f.every([guard, holds(x)])
                return None if guard is FALSE else visit(x, guard)

            return source.each(if_member)

        return Set(contains, each, source.is_listed)

    def _ends(self, lo: Term, hi: Term) -> tuple[int | None, int | None]:
        """The first and last integer of a range. None for one that is missing, or depends on a symbol."""
        first = None if self.is_symbolic(lo) else self.whole(f.fold("ceil", lo))
        return first, None if hi is OO or self.is_symbolic(hi) else self.whole(f.fold("floor", hi))

    def _range(self, lo: Term, hi: Term) -> Set:
        def between(x: Object) -> Term:
            i = cast(Term, x)
            return f.every(self.compare("<=", a, b) for a, b in ((lo, i), (i, hi)) if b is not OO)

        def each(visit: Callable[[Object, Term], T | None]) -> list[Piece[T]]:
            return self.integers(*self._ends(lo, hi), lambda i: visit(i, TRUE))

        wider = Set(lambda _: TRUE, each, False)
        exact = self._such_that(wider, between, "int")
        return exact if self.is_symbolic((lo, hi)) else Set(exact.contains, each, hi is not OO)

    def _is_finite(self, members: Set) -> Term:
        answer = TRUE
        for symbols, (x, guard) in members.each(lambda x, guard: (x, guard)):
            if symbols and None in (end for symbol in symbols for end in self.stretch(symbol)):
                if guard is not TRUE or symbols != (x,):
                    raise OutOfReach("cannot tell whether a set is finite")
                answer = FALSE
        return answer

    def over(self, members: Set, at: Callable[[Object], Object], neutral: Object) -> list[Object]:
        """The value at each member, once. Where a symbol stands for many, it has to be the neutral one."""
        guards: dict[Object, Term] = {}
        pieces = members.each(lambda x, guard: (x, guard, at(x) if self.is_symbolic(x) else None))
        for symbols, (x, guard, there) in pieces:
            if symbols:
                if there != neutral:
                    raise OutOfReach("there are too many terms")
            elif self.is_symbolic(guard) or self.decide(guard):
                key = next((y for y in guards if self.decide(self.equal(x, y), likely=False)), x)
                guards[key] = f.some([guards.get(key, FALSE), guard if self.is_symbolic(guard) else TRUE])
                self.spend(len(guards))
        return [self.branch(guard, partial(at, x), lambda: neutral) for x, guard in guards.items()]

    def scalars_over(self, members: Set, at: Callable[[Object], Term], neutral: Term) -> list[Term]:
        return cast(list[Term], self.over(members, at, neutral))

    def _series(self, term: Term, scope: Scope) -> tuple[Term, Term]:
        """A sum, as a finite part and an infinite tail that is left as it is written, or is 0."""
        at, rest = self.scalar_body(term, scope), term.args[2:]
        if term.op != "sum" and rest[0].op != "range":
            return f.plus(*self.scalars_over(self.of_kind(Set, rest[0], scope), at, ZERO)), ZERO
        lo, hi = (self._limit(end, scope) for end in (rest if term.op == "sum" else rest[0].args))
        if self.is_symbolic(hi) and not self.is_symbolic(lo) and hi.sort == "int":
            return self._up_to(self.whole(f.fold("ceil", lo)), hi, at), ZERO
        if self.is_symbolic((lo, hi)):
            return f.plus(*self.scalars_over(self._range(lo, hi), at, ZERO)), ZERO
        found, tail = [], ZERO
        for symbols, summand in self.integers(*self._ends(lo, hi), at):
            first, last = self.stretch(symbols[0]) if symbols and summand is not ZERO else (None, None)
            if first is None:
                found.append(summand)
            elif last is None:
                tail = total(summand, symbols[0], first, OO)
            elif summand.mentions(symbols[0]):
                found.append(total(summand, symbols[0], first, last))
            else:
                found.append(f.times(num(last - first + 1), summand))
        return f.plus(*found), tail

    def _up_to(self, lo: int, hi: Term, at: Callable[[Object], Term]) -> Term:
        """A sum whose end is written in a symbol. Equal terms are counted."""
        found = []
        for symbols, (i, summand) in self.integers(lo, None, lambda i: (i, at(i))):
            first, last = self.stretch(i) if symbols else (self.whole(i),) * 2
            start = num(lo if first is None else first)
            end = hi if last is None else f.either(self.compare("<=", hi, num(last)), hi, num(last))
            is_varying = bool(symbols) and summand.mentions(i)
            count = f.plus(f.minus(end, start), ONE)
            whole = total(summand, i, start, end) if is_varying else f.times(count, summand)
            found.append(f.either(self.compare("<=", start, hi), whole, ZERO))
        return f.plus(*found)

    def _candidates_for(self, extreme: Term, scope: Scope) -> list[Term]:
        """Some values of the body on the set, among which is the extreme one."""
        try:
            return self._range_of(extreme, scope)
        except OutOfReach:
            if extreme.args[1].sort != "real":
                raise
        members, at = self.of_kind(Set, extreme.args[2], scope), self.scalar_body(extreme, scope)
        x, upwards = self.symbol("real"), num(-1 if extreme.op in ("inf", "min_over") else 1)
        guard, height = self.pinned(members.contains(x)), self.pinned(f.times(upwards, at(x)))
        if not guard.free | height.free <= x.free:
            raise OutOfReach("there are too many values")
        peak = likely_peak(height, x, guard)
        top = f.folded(height, {x: peak})
        is_below = f.implication(guard, f.compare("<=", height, top))
        if not self.checks_out(f.every([f.folded(guard, {x: peak}), apply("forall", is_below, x)])):
            raise OutOfReach("cannot tell where the extreme is taken")
        return [f.times(upwards, top)]

    def _range_of(self, term: Term, scope: Scope) -> list[Term]:
        """The finitely many values that the body takes on the set."""
        at = self.scalar_body(term, scope)
        pieces = self.of_kind(Set, term.args[2], scope).each(
            lambda x, guard: at(x) if self.decide(guard) else None
        )
        if any(found.mentions(symbol) for symbols, found in pieces for symbol in symbols):
            raise OutOfReach("there are too many values")
        return [found for _, found in pieces]
