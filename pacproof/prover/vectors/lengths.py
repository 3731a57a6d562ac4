"""What the lengths in a goal and its hypotheses say of each other, and of inner products."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, product

from pacproof.logic import build as b
from pacproof.logic.relations import ORDERS
from pacproof.logic.term import ZERO, Term, absolute, all_of, apply, eq
from pacproof.logic.traversal import subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.rewrite.atoms import outside_binders, polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import follows, part, result
from pacproof.prover.rewrite.scope import SIDE, Scope
from pacproof.prover.vectors import words
from pacproof.prover.vectors.expanding import equal
from pacproof.prover.vectors.metrics import Metric
from pacproof.prover.vectors.normal import flat

_MOST_LENGTHS, _MOST_TRIANGLES = 7, 10


class Lengths:
    """The lengths of these vectors. Every fact comes multiplied out."""

    def __init__(self, scope: Scope, metric: Metric, vectors: Sequence[Term], known: Sequence[Fact]) -> None:
        self._scope, self._metric, self._known = scope, metric, known
        self._vectors = list({self._normal(metric.length(v)): v for v in vectors}.values())[:_MOST_LENGTHS]

    def _normal(self, term: Term) -> Term:
        return result(term, self._scope.normal(term))

    @cached_property
    def _bounds(self) -> dict[Term, list[Fact]]:
        """For each vector, the facts that bound its length from above, or give it."""
        found: dict[Term, list[Fact]] = {}
        for v, fact in product(self._vectors, self._known):
            length, formula = self._metric.length(v), fact.formula
            if is_comparison(formula) and formula.args[0] is not formula.args[1]:
                small, large = formula.args if formula.op == "==" else facts.sides(formula)
                if small is self._normal(length):
                    relation = "==" if formula.op == "==" else "<="
                    step = self._scope.normal(length)
                    bound = follows(apply(relation, length, large), fact, step, hiding=[length, small, large])
                    found.setdefault(v, []).append(bound)
        return found

    def squared_bounds(self) -> Iterator[Fact]:
        for v, bounds in self._bounds.items():
            for fact in bounds[:2]:
                bound, means = fact.formula.args[1], self._metric.means(v)
                squares = apply(fact.formula.op, self._metric.product(v, v), bound**2)
                both = hence(all_of(bound >= 0, squares), fact, means, theory="real", opaque=_hidden(bound))
                yield from (flat(self._scope, found) for found in facts.parts(both))
        for v, fact in product(self._vectors, self._known):
            length, formula = self._metric.length(v), fact.formula
            if formula.op in ORDERS and facts.sides(formula)[1] is self._normal(length):
                bound = facts.sides(formula)[0]
                if (fact.strict or bound is not ZERO) and (sign := self._scope.prove(bound >= 0, SIDE)):
                    squares = apply("<" if fact.strict else "<=", bound**2, self._metric.product(v, v))
                    premises = filter(None, [fact, sign, self._scope.normal(length), self._metric.means(v)])
                    yield flat(self._scope, hence(squares, *premises, theory="real", opaque=_hidden(bound)))

    def links(self) -> Iterator[Fact]:
        """|u| |u| is the expansion of <u, u>. It is not written as a square, which would be expanded too."""
        for v in self._vectors:
            length, square, means = self._metric.length(v), self._metric.product(v, v), self._metric.means(v)
            own, expansion = self._normal(length), self._normal(square)
            steps = filter(None, map(self._scope.normal, (length, square)))
            both = all_of(own >= 0, eq(own * own, expansion))
            yield from facts.parts(hence(both, means, *steps, theory="real", opaque=_hidden(own, expansion)))

    def products(self, wanted: Sequence[Term]) -> Iterator[Fact]:
        """Cauchy and Schwarz for the pairs whose product shows in those formulas, and with bounds put in."""
        metric, atoms = self._metric, [p for p in outside_binders(*wanted) if p.op == "inner"]
        cores = {frozenset(words.spine(v)[1] for v in atom.args) for atom in atoms}
        ends = {v: {words.spine(atom)[1] for atom in words.combination(v)} for v in self._vectors}
        for u, v in combinations(self._vectors, 2):
            if any(frozenset(pair) not in cores for pair in product(ends[u], ends[v])):
                continue
            between = metric.product(u, v)
            if not any(atom in atoms for atom in polynomial(self._normal(between)).atoms):
                continue
            inequalities = facts.parts(metric.cauchy_schwarz(u, v))
            yield from (flat(self._scope, fact) for fact in inequalities)
            signs = [part(metric.means(x), 0) for x in (u, v)]
            options = [[(metric.length(x), sign)] for x, sign in zip((u, v), signs, strict=True)]
            for own, x in zip(options, (u, v), strict=True):
                own += [(fact.formula.args[1], fact) for fact in self._bounds.get(x, [])[:1]]
            for (p, one), (q, other) in islice(product(*options), 1, None):
                both, premises = all_of(between <= p * q, -(p * q) <= between), (*inequalities[:2], *signs)
                fact = hence(both, *premises, one, other, theory="real", opaque=_hidden(p, q))
                yield from (flat(self._scope, found) for found in facts.parts(fact))

    def triangles(self) -> Iterator[Fact]:
        return islice(self._triangles(), _MOST_TRIANGLES)

    def _triangles(self) -> Iterator[Fact]:
        """|u| <= sum of |c| |v|, wherever one of the vectors is a combination of up to three others."""
        forms = {v: words.combination(v) for v in self._vectors}
        related: list[set[Term]] = []
        for group in (group for size in (2, 3, 4) for group in combinations(forms, size)):
            if any(smaller <= set(group) for smaller in related):
                continue
            if relation := _relation([forms[v] for v in group]):
                related.append(set(group))
                for u, own in zip(group, relation, strict=True):
                    weights = {v: -c * own**-1 for v, c in zip(group, relation, strict=True) if v is not u}
                    if not any(c.bottom.atoms for c in weights.values()):
                        yield from filter(None, [self._triangle(u, weights)])

    def _triangle(self, u: Term, weights: dict[Term, Ratio]) -> Fact | None:
        metric, pieces = self._metric, [b.scale(c.term, v) for v, c in weights.items()]
        steps, whole = [self._scaled(*piece.args) for piece in pieces], pieces[0]
        bound = apply("add", *(step.formula.args[1] for step in steps))
        for piece in pieces[1:]:
            steps.append(metric.triangle(whole, piece))
            whole = b.vector_add(whole, piece)
        if metric.matrix is None:
            same = equal(u, whole)
        else:
            same = equal(metric.product(u, u), metric.product(whole, whole))
        step = same and facts.congruence(metric.length(u), [same])
        return step and flat(self._scope, follows(metric.length(u) <= bound, step, *steps))

    def _scaled(self, c: Term, v: Term) -> Fact:
        """|c v|, with |c| written out if its sign is known."""
        step = self._metric.homogeneous(c, v)
        sign = self._scope.prove(c >= 0, SIDE) or self._scope.prove(c <= 0, SIDE)
        if sign is None:
            return step
        plain = follows(eq(absolute(c), c if sign.formula.op == ">=" else -c), sign)
        inner = facts.congruence(step.formula.args[1], [plain])
        return follows(eq(step.formula.args[0], inner.formula.args[1]), step, inner)


def _hidden(*terms: Term) -> list[Term]:
    return [term for term in terms if term.args]


def measured(formulas: Sequence[Term]) -> dict[Term | None, list[Term]]:
    """The vectors whose lengths the formulas speak of, by the matrix that weighs them."""
    found: dict[Term | None, dict[Term, None]] = {}
    for term in outside_binders(*formulas):
        if term.op == "norm" or (term.op == "inner" and term.args[0] is term.args[1]):
            found.setdefault(None, {})[term.args[0]] = None
        for u, v in (term.args, term.args[::-1]) if term.op == "inner" else ():
            if v.op == "act" and v.args[1] is u:
                found.setdefault(v.args[0], {})[u] = None
    for matrix, vectors in found.items():
        # A length by the inverse is a length by the matrix itself.
        for v in found.get(b.inverse(matrix), ()) if matrix is not None else ():
            vectors[b.act(b.inverse(matrix), v)] = None
    return {matrix: list(vectors) for matrix, vectors in found.items()}


def has_roots(goal: Term) -> bool:
    """Whether it is more than linear in inner products."""
    return any(
        p.op == "norm" or (p.op in ("sqrt", "abs", "pow", "mul") and _inner_products(p) > (p.op == "mul"))
        for p in outside_binders(goal)
    )


def _inner_products(term: Term) -> int:
    return sum(any(p.op == "inner" for p in subterms(arg)) for arg in term.args)


def _relation(forms: Sequence[dict[Term, Poly]]) -> list[Ratio] | None:
    """Weights, none of them 0, with which the vectors add up to 0. By elimination."""
    zero, one = Ratio(Poly()), Ratio(Poly.constant(1))
    rows: list[tuple[Term, dict[Term | int, Ratio]]] = []
    for k, form in enumerate(forms):
        row: dict[Term | int, Ratio] = {k: one}
        row.update((atom, Ratio(c)) for atom, c in form.items())
        for pivot, earlier in rows:
            if pivot in row:
                factor = -row[pivot] * earlier[pivot] ** -1
                row = {key: row.get(key, zero) + factor * earlier.get(key, zero) for key in row | earlier}
                row = {key: c for key, c in row.items() if c.top.terms}
        if (lead := next((key for key in row if isinstance(key, Term)), None)) is None:
            return [row[j] for j in range(len(forms))] if len(row) == len(forms) else None
        rows.append((lead, row))
    return None
