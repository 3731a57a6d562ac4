"""A model with cells for its numbers. A function is a table, whose entries are made as they are read."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from random import Random
from typing import cast

from pacproof.kernel.grounding import all_labelings
from pacproof.logic import build as b
from pacproof.logic.models import folding as f
from pacproof.logic.models.objects import Distribution, Function, Object
from pacproof.logic.term import FALSE, ONE, ZERO, Sort, Term, all_of, any_of, apply, eq, num, pattern_var, var
from pacproof.logic.types import kind_of, parts
from pacproof.logic.values import OutOfReach
from pacproof.prover.refute.finite.plan import Plan
from pacproof.prover.refute.finite.shape import TEMPLATES, Shape
from pacproof.prover.refute.finite.templates import first_axis, template
from pacproof.prover.refute.finite.unknowns import Unknowns

Key = tuple[Object, ...]
_LETTERS = {"int": "ijkl", "real": "xyzu", "vector": "xyzu", "matrix": "ABCD"}


class Learnt(Exception):
    """The plan has learnt something that makes the attempt worth starting again."""


@dataclass(frozen=True)
class Table:
    """An entry is chosen by the values of the probes, and is a term in the other parameters."""

    variable: Term
    parameters: tuple[Term, ...]
    probes: tuple[tuple[int, Term], ...]  # each with the position of the parameter that it looks at
    result: Sort


class Sketch(Unknowns):
    def __init__(
        self, plan: Plan, shape: Shape, definitions: Iterable[tuple[Term, Term]], rng: Random
    ) -> None:
        super().__init__(shape, definitions, rng)
        self.plan = plan
        self.tables: dict[Term, Table] = {}
        self.entries: dict[tuple[Term, Key], Term] = {}
        # A table that is read at every integer is constant up to the first of these, and from the last on.
        self.windows: dict[tuple[Term, int], tuple[int, int]] = {}
        self.witnesses: dict[Term, Term] = {}
        self._shared: dict[object, Term] = {}
        self._styles: dict[object, str] = {}
        self.keep(self.entries, self.windows, self._shared, self._styles)

    def open(self, quantified: Term) -> None:
        self.witnesses.setdefault(quantified, pattern_var(f"w{len(self.witnesses)}", quantified.args[1].sort))

    def witness(self, quantified: Term) -> "Object | None":
        return self.meaning(self.witnesses[quantified], {}) if quantified in self.witnesses else None

    def concepts(self, x: Term) -> Term | None:
        if x.op != "var" or x.sort != "class":
            return None
        if (x, ()) not in self.entries:
            self.tables[x], self.entries[x, ()] = Table(x, (), (), "class"), all_labelings(self.cell("int"))
            self.require(self.entries[x, ()].args[0] >= 1)
        return self.entries[x, ()]

    def value_of(self, x: Term) -> Object:
        if x not in self.tables:
            parameters, sort = list[Term](), x.sort
            while kind_of(sort) == "function":
                domain, sort = parts(sort)
                letter = _LETTERS.get(kind_of(domain), "abcd")[sum(p.sort == domain for p in parameters) % 4]
                parameters.append(var(letter + "'" * sum(p.name[0] == letter for p in parameters), domain))
            probes = [
                (k, probe)
                for k, parameter in enumerate(parameters)
                for probe in self._probes(parameter)
                if (x, k) not in self.plan.formulas
                if not (
                    self.shape.is_stationary
                    and (x, k) in self.plan.rounds
                    and x not in self.plan.draw_indices
                )
            ]
            self.tables[x] = Table(x, tuple(parameters), tuple(probes), sort)
        return self._read(self.tables[x], ())

    def elements(self, sort: Sort) -> list[Term]:
        return [x for x in self.shape.elements if x.sort == sort]

    def _probes(self, x: Term) -> list[Term]:
        """What a table looks at in an argument."""
        kind, inner = kind_of(x.sort), parts(x.sort)
        if kind == "pair":
            return self._probes(b.first(x)) + self._probes(b.second(x))
        if kind == "function":
            places = [ONE] if inner[0] == "int" else self.elements(inner[0])
            return [probe for place in places for probe in self._probes(x(place))]
        if kind == "set":
            return [b.member(element, x) for element in self.elements(inner[0])]
        if kind == "dist":
            y = var("y'''", inner[0])
            events = [b.probability(eq(y, element), y, x) for element in self.elements(inner[0])[1:]]
            return [b.expectation(y, y, x)] if y.sort in ("real", "int") else events
        return [] if kind == "class" else [x]

    def _read(self, table: Table, arguments: tuple[Object, ...]) -> Object:
        if len(arguments) < len(table.parameters):
            return Function(
                table.parameters[len(arguments)].sort, lambda x: self._read(table, (*arguments, x))
            )
        scope = dict(zip(table.parameters, arguments, strict=True))
        key = tuple(
            self._key(table, k, self.meaning(probe, scope)) for k, (_, probe) in enumerate(table.probes)
        )
        if (table.variable, key) not in self.entries:
            self.entries[table.variable, key] = self._entry(table, key)
        return self.meaning(self.entries[table.variable, key], scope)

    def _key(self, table: Table, k: int, seen: Object) -> Object:
        position, probe = table.probes[k]
        try:
            if probe.sort == "bool":
                return f.truth(self.decide(cast(Term, seen)))
            if _is_index(probe.sort):
                return self._index(table, k, cast(Term, seen))
            if not self.is_symbolic(seen):
                return seen
        except OutOfReach:
            if not self.is_symbolic(seen):
                raise
        self.plan.formulas.add((table.variable, position))
        raise Learnt

    def _index(self, table: Table, k: int, index: Term) -> Term:
        place = table.variable, k
        if self.is_symbolic(index) and place not in self.windows:
            # Reading starts with the claim, so what has been read by now is what matters.
            read = [
                _position(key[j])
                for x, key in self.entries
                for j, (_, probe) in enumerate(self.tables[x].probes)
                if probe.sort == "int" and (x is table.variable or not self.windows)
            ]
            lo, hi = next(iter(self.windows.values()), (0, 2))
            self.windows[place] = min([lo, *read]), max([hi, *(i + 1 for i in read)])
        for op, end in zip(("<=", ">="), map(num, self.windows.get(place, ())), strict=False):
            if self.decide(self.compare(op, index, end)):
                return end
        if self.is_symbolic(index):
            raise OutOfReach("a table cannot be read there")
        return num(self.whole(index))

    def _entry(self, table: Table, key: Key) -> Term:
        x, sorts = table.variable, [probe.sort for _, probe in table.probes]
        at = next((k for k, sort in enumerate(sorts) if sort in self.plan.sample_spaces), None)
        if at is not None and self.plan.has_coins:
            clock = self._clock(table)
            lead = self.plan.leads.get(x, 0)
            toss = None if clock is None else self._toss(table, _position(key[clock]) + lead, sorts[clock])
            coins, faces = self._coins_seen(table, toss), self.shape.faces
            seen = sum(_position(key[at]) // faces**coin % faces * faces**k for k, coin in enumerate(coins))
            if table.result in self.plan.knowledge and self._styles[x] != "own":
                return self.elements(table.result)[seen]
            # Entries that differ only in coins that are not seen, or only in which copy they are, are one.
            is_copy = self._styles[x] == "own" and coins and self.shape.is_identical
            key = tuple(
                num(seen) if k == at else () if is_copy and k == clock else y for k, y in enumerate(key)
            )
        if (x, key) not in self._shared:
            self._shared[x, key] = self._formula(table, key)
        return self._shared[x, key]

    def _clock(self, table: Table) -> int | None:
        """The probe that gives the time, or the number of the draw."""
        drawn = self.plan.draw_indices.get(table.variable)
        for k, (position, probe) in enumerate(table.probes):
            if probe.sort == "int" if drawn is None else position == drawn and _is_index(probe.sort):
                return k
        return None

    def _toss(self, table: Table, time: int, sort: Sort) -> int:
        """The number of the coin that is tossed at this time. Draws are numbered from 1."""
        if sort != "int":
            return time
        x, plan = table.variable, self.plan
        is_known = table.result in plan.knowledge or (x in plan.adapted and x not in plan.revealed)
        delay = self.shape.delay - (not is_known and self.shape.delay > 0)
        first = (self.shape.delay >= 0) if self.plan.draw_indices else time + delay
        return time - _position(self._shared.setdefault("first toss", num(int(first))))

    def _coins_seen(self, table: Table, toss: int | None) -> list[int]:
        """The coins that a random quantity depends on. Independence and filtrations hold by construction."""
        x, plan, coins = table.variable, self.plan, range(self.shape.coins)
        if x not in self._styles:
            if x in plan.draw_indices:
                options = ["own"]
            elif self.shape.is_stationary and (table.result in plan.knowledge or x in plan.adapted):
                options = ["first" if len(coins) > 1 else "none"]
            elif toss is not None and plan.leads and (x in plan.leads or table.result in plan.knowledge):
                options = ["past"]
            elif table.result in plan.knowledge:
                options = ["past"] * 4 + ["before"] if toss is not None else ["first", "first", "none", "all"]
            elif x in plan.sides:
                options = ["own"] if toss is not None else ["last" if plan.sides[x] else "first"]
            else:
                options = ["all"] * 4 + (
                    ["first", "last"] if toss is None else ["past", "past", "before", "own"]
                )
            self._styles[x] = self.rng.choice(options)
        now = toss or 0
        seen = {
            "own": [now],
            "past": range(now + 1),
            "before": range(now),
            "first": [0],
            "last": [coins[-1]],
            "none": [],
        }
        return [coin for coin in coins if coin in seen.get(self._styles[x], coins)]

    def _formula(self, table: Table, key: Key) -> Term:
        x = table.variable
        free = [
            parameter
            for k, parameter in enumerate(table.parameters)
            if (x, k) in self.plan.formulas and parameter.sort in _LETTERS
        ]
        if not free:
            return self.fresh(table.result)
        if x in self.plan.norms and table.result == "real":
            self._styles[x, "template"] = "norm"
        if (x, "template") not in self._styles:
            self._styles[x, "template"] = (
                self.shape.template if self.rng.random() < 0.85 else self.rng.choice(TEMPLATES)
            )

        def shared(sort: Sort) -> Term:
            return self._shared.get((sort, key)) or self._shared.setdefault((sort, key), self.fresh(sort))

        return template(
            self._styles[x, "template"], free, table.result, self.fresh, shared, first_axis(self.dimension)
        )

    def fresh(self, sort: Sort) -> Term:
        """A term in new cells."""
        shape, rng, axes = self.shape, self.rng, range(self.dimension)
        match kind_of(sort), parts(sort):
            case "real" | "int" | "bool", _:
                return self.cell(sort)
            case "variable", _:
                return rng.choice(self.elements(sort))
            case "vector", _:
                is_flat = shape.is_flat and not self.plan.has_matrices
                return apply("coordinates", *(ZERO if k and is_flat else self.cell() for k in axes))
            case "matrix", _:
                rows = [[ZERO if i != j and shape.is_flat else self.cell() for j in axes] for i in axes]
                return apply("rows", *(apply("coordinates", *row) for row in rows))
            case "pair", halves:
                return b.pair(*map(self.fresh, halves))
            case "function", _:
                return pattern_var(f"f{self.cell('bool').name}", sort)
            case "set", [member]:
                return self._fresh_set(member)
            case "dist", [outcome]:
                return self._fresh_distribution(outcome)
        raise OutOfReach(f"no model has a value of type {sort}")

    def _fresh_set(self, sort: Sort) -> Term:
        rng, size, x = self.rng, self.shape.size, var("x", sort)
        if elements := self.elements(sort):
            return b.such_that(
                x, any_of(*(all_of(eq(x, element), self.cell("bool")) for element in elements))
            )
        if self.shape.is_degenerate and rng.random() < 0.4:
            return b.empty(sort)
        if sort in ("vector", "real") and rng.random() < 0.25:
            return (
                b.everything(sort)
                if sort == "vector" or rng.random() < 0.3
                else b.such_that(x, x >= self.cell())
            )
        count = size if rng.random() < 0.7 else rng.randint(1, size)
        if sort == "int" and rng.random() < 0.6:
            return b.elements(*range(1, count + 1))
        return b.elements(*(self.fresh(sort) for _ in range(count)))

    def _fresh_distribution(self, sort: Sort) -> Term:
        shape = self.shape
        outcomes = self.elements(sort) or [self.fresh(sort) for _ in range(max(2, shape.size))]
        # A second distribution on the same outcomes is there to differ from the first.
        is_fair = shape.is_fair and (sort, "fair") not in self._styles
        self._styles[sort, "fair"] = ""
        if sort in self.plan.sample_spaces:
            coins = [
                self._masses(shape.faces, is_fair=is_fair)
                for _ in range(1 if shape.is_identical else shape.coins)
            ]
            tosses = product(*reversed(coins * shape.coins if shape.is_identical else coins))
            masses = [f.times(*toss) for toss in tosses]
        else:
            masses = self._masses(len(outcomes), is_fair=is_fair)
        i, count = var("i", "int"), len(outcomes)
        numbered = apply("weighted", by_position(i, masses), i, b.range_(1, count))
        term = b.pushforward(by_position(i, outcomes), i, numbered)
        # The masses are known to add up to 1, which the grounding of the term would not see.
        self.known[(term,)] = Distribution(
            tuple(zip(map(partial(self.meaning, scope={}), outcomes), masses, strict=True))
        )
        return term

    def _masses(self, count: int, *, is_fair: bool) -> list[Term]:
        if is_fair or count == 1:
            return [f.over(ONE, num(count))] * count
        cells = [self.cell() for _ in range(count - 1)]
        masses = [*cells, f.minus(ONE, f.plus(*cells))]
        self.require(all_of(*(p > 0 for p in masses), *(p < 1 for p in cells)))
        return masses

    def functionality(self) -> Iterable[Term]:
        """That a table has equal entries at keys that turn out to be equal."""
        rows: dict[Term, list[tuple[Key, Term]]] = {}
        for (x, key), entry in self.entries.items():
            if any(probe.sort in ("real", "vector", "matrix") for _, probe in self.tables[x].probes):
                rows.setdefault(x, []).append((key, entry))
        for x, found in rows.items():
            for (a, one), (b_, other) in combinations(found, 2):
                same = self.equal(a, b_)
                if same is not FALSE and not any(map(one.mentions, self.tables[x].parameters)):
                    yield f.implication(same, self.equal(self.meaning(one, {}), self.meaning(other, {})))


def _position(key: Object) -> int:
    return int(cast(Term, key).value)


def _is_index(sort: Sort) -> bool:
    return sort == "int" or kind_of(sort) == "variable"


def by_position(i: Term, terms: list[Term], first: int = 1) -> Term:
    if all(term is terms[0] for term in terms):
        return terms[0]
    return b.if_(eq(i, first), terms[0], by_position(i, terms[1:], first + 1))
