"""From a sketch and the values of its cells to a model."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import cast

from pacproof.logic import build as b
from pacproof.logic.models import folding as f
from pacproof.logic.models.model import Model
from pacproof.logic.models.objects import Object
from pacproof.logic.term import FALSE, TRUE, ZERO, Sort, Term, apply, eq, negation
from pacproof.logic.traversal import substitute, variables
from pacproof.logic.types import kind_of
from pacproof.prover.refute.finite.sketch import Key, Sketch, Table

Rows = Sequence[tuple[Key, Term]]


def _worked_out(term: Term) -> Term:
    """With its arithmetic on numerals done, and the members of a set listed."""
    if term.op == "set" and term.args[0].args and kind_of(term.args[1].sort) == "variable":
        cases = term.args[0].args if term.args[0].op == "or" else term.args[:1]
        members = [case.args[0].args[1] for case in cases if case.args[1] is TRUE]
        return b.elements(*members) if members else b.empty(term.args[1].sort)
    term = term.with_args(tuple(map(_worked_out, term.args)))
    is_numerical = term.op in ("add", "mul", "div") and all(arg.op == "num" for arg in term.args)
    return f.fold(term.op, *term.args) if is_numerical else term


class Assembly:
    def __init__(self, sketch: Sketch, values: Mapping[Term, Term]) -> None:
        self._sketch, self._values = sketch, values
        self._rows: dict[Term, list[tuple[Key, Term]]] = {}
        for (x, key), entry in sketch.entries.items():
            self._rows.setdefault(x, []).append((key, entry))

    def model(self, definitions: Sequence[tuple[Term, Term]]) -> Model:
        sketch = self._sketch
        own = [x for x in self._rows if x.name in sketch.plan.names]
        return Model(
            tuple((x, self._value(x)) for x in own),
            sketch.shape.elements,
            sketch.dimension,
            tuple(definitions),
            tuple((formula, self._value(x)) for formula, x in sketch.witnesses.items() if x in self._rows),
        )

    def _value(self, x: Term) -> Term:
        if x not in self._rows:  # a function inside another value, which nothing has read
            self._sketch.value_of(x)
            self._rows[x] = [((), self._sketch.fresh(self._sketch.tables[x].result))]
        table = self._sketch.tables[x]
        return self._chain(table, [(key, self._filled(entry, table)) for key, entry in self._rows[x]], 0, 0)

    def _filled(self, term: Term, table: Table) -> Term:
        sketch = self._sketch
        unknown = [x for x in variables(term) if x not in table.parameters and x not in sketch.shape.elements]
        values = {x: self._number(x) if x in sketch.cells else self._value(x) for x in unknown}
        return _worked_out(substitute(term, values))

    def _number(self, cell: Term) -> Term:
        return self._values.get(cell, FALSE if cell.sort == "bool" else ZERO)

    def _chain(self, table: Table, rows: Rows, bound: int, k: int) -> Term:
        """The function of the parameters from position `bound` on, telling rows apart from probe k on."""
        if k == len(table.probes) or table.probes[k][0] >= bound:
            if bound == len(table.parameters):
                return rows[0][1]
            return b.lam(table.parameters[bound], self._chain(table, rows, bound + 1, k))
        probe, groups = table.probes[k][1], dict[Term, list[tuple[Key, Term]]]()
        for row in rows:
            groups.setdefault(self._literal(row[0][k], probe.sort) if row[0] else probe, []).append(row)
        cases = {key: self._chain(table, group, bound, k + 1) for key, group in groups.items()}
        if (table.variable, k) in self._sketch.windows:
            ordered = sorted(cases.items(), key=lambda case: case[0].value)
            term = following = ordered[-1][1]
            for key, there in reversed(ordered[:-1]):
                term, following = term if there is following else b.if_(probe <= key, there, term), there
            return term
        term = usual = Counter(cases.values()).most_common(1)[0][0]
        for key, there in reversed(cases.items()):
            if there is not usual:
                test = eq(probe, key) if probe.sort != "bool" else negation(probe) if key is FALSE else probe
                term = b.if_(test, there, term)
        return term

    def _literal(self, key: Object, sort: Sort) -> Term:
        if isinstance(key, tuple):
            op, inner = ("coordinates", "real") if sort == "vector" else ("rows", "vector")
            return apply(op, *(self._literal(part, cast(Sort, inner)) for part in key))
        term = cast(Term, key)
        if kind_of(sort) == "variable":
            return self._sketch.elements(sort)[int(term.value)]
        return f.folded(term, {cell: self._number(cell) for cell in variables(term)})
