"""Lengths, plain or weighted by a matrix, and their inequalities, each derived once from the laws."""

from dataclasses import dataclass
from functools import cache

from pacproof.logic import build as b
from pacproof.logic.term import Term, absolute, all_of, eq, forall, placeholder, sqrt
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.equations import follows, part
from pacproof.prover.vectors.expanding import equal, tested
from pacproof.prover.work import uncounted

_u, _v = placeholder("u", "vector"), placeholder("v", "vector")
_a, _c, _M = placeholder("a"), placeholder("c"), placeholder("M", "matrix")


def is_semidefinite(matrix: Term) -> Term:
    return all_of(eq(b.transpose(matrix), matrix), forall(_u, b.inner(_u, b.act(matrix, _u)) >= 0))


@dataclass(frozen=True)
class Metric:
    """The inner product <u, M v>, given the fact that M is semidefinite, or else the plain one."""

    semidefinite: Fact | None = None

    @property
    def matrix(self) -> Term | None:
        return self.semidefinite and self.semidefinite.formula.args[0].args[1]

    def product(self, u: Term, v: Term) -> Term:
        return b.inner(u, v if self.matrix is None else b.act(self.matrix, v))

    def length(self, u: Term) -> Term:
        return b.norm(u) if self.matrix is None else sqrt(self.product(u, u))

    def not_negative(self, u: Term) -> Fact:
        """<u, u> >= 0."""
        if self.semidefinite is None:
            return hence(b.inner(u, u) >= 0, lemma("norm_means", u), theory="real")
        return facts.specialize(part(self.semidefinite, 1), u)

    def means(self, u: Term) -> Fact:
        """|u| >= 0, and |u|^2 == <u, u>."""
        if self.semidefinite is None:
            return lemma("norm_means", u)
        square, length = self.product(u, u), self.length(u)
        laws = lemma("sqrt_is_power", square), lemma("root", square, 2)
        return hence(all_of(length >= 0, eq(length**2, square)), self.not_negative(u), *laws, theory="real")

    def cauchy_schwarz(self, u: Term, v: Term) -> Fact:
        """<u, v> <= |u| |v|, -|u| |v| <= <u, v>, and <u, v>^2 <= <u, u> <v, v>."""
        return self._at(_cauchy_schwarz(self._general), {_u: u, _v: v})

    def triangle(self, u: Term, v: Term) -> Fact:
        return self._at(_triangle(self._general), {_u: u, _v: v})

    def homogeneous(self, c: Term, u: Term) -> Fact:
        return self._at(_homogeneous(self._general), {_c: c, _u: u})

    @property
    def _general(self) -> "Metric":
        return _WEIGHTED if self.semidefinite else PLAIN

    def _at(self, theorem: Fact, values: dict[Term, Term]) -> Fact:
        if self.semidefinite is None or self.matrix is None:
            return facts.instance(theorem, values)
        rule = facts.instance(facts.discharge(theorem, is_semidefinite(_M)), {**values, _M: self.matrix})
        return hence(rule.formula.args[1], rule, self.semidefinite)


PLAIN, _WEIGHTED = Metric(), Metric(facts.assume(is_semidefinite(_M)))


def _symmetric(metric: Metric, u: Term, v: Term) -> Fact:
    if metric.semidefinite is None:
        return lemma("inner_symmetric", u, v)
    moved = tested(part(metric.semidefinite, 0), against=v, on=u)
    ends = metric.product(u, v), metric.product(v, u)
    return follows(eq(*ends), moved, *map(equal, ends, moved.formula.args))


@cache
@uncounted()
def _cauchy_schwarz(metric: Metric) -> Fact:
    uu, uv, vu, vv = (metric.product(x, y) for x in (_u, _v) for y in (_u, _v))
    both = b.vector_add(b.scale(_a, _u), b.scale(_c, _v))
    expansion = equal(metric.product(both, both), expanded := _a**2 * uu + _a * _c * (uv + vu) + _c**2 * vv)
    general = follows(expanded >= 0, expansion, metric.not_negative(both))
    # The first choice serves unless v has no length, and the second then.
    squares = [facts.instantiate(general, {_a: p, _c: q}) for p, q in ((vv, -uv), (uv, -uu - 1))]
    signs = metric.not_negative(_u), metric.not_negative(_v)
    squared = hence(uv**2 <= uu * vv, *squares, *signs, _symmetric(metric, _u, _v), theory="real")
    bound, lengths = metric.length(_u) * metric.length(_v), map(metric.means, (_u, _v))
    return hence(all_of(uv <= bound, -bound <= uv, squared.formula), squared, *lengths, theory="real")


@cache
@uncounted()
def _triangle(metric: Metric) -> Fact:
    whole, length = b.vector_add(_u, _v), metric.length
    steps = [
        lemma("inner_add", _u, _v, metric.product(whole, whole).args[1]),
        *(part(metric.cauchy_schwarz(x, whole), 0) for x in (_u, _v)),
        *(part(metric.means(x), 0) for x in (_u, _v)),
    ]
    return hence(length(whole) <= length(_u) + length(_v), *steps, metric.means(whole), theory="real")


@cache
@uncounted()
def _homogeneous(metric: Metric) -> Fact:
    scaled = b.scale(_c, _u)
    square = equal(metric.product(scaled, scaled), _c**2 * metric.product(_u, _u))
    steps = filter(None, [square, metric.means(scaled), metric.means(_u)])
    return hence(eq(metric.length(scaled), absolute(_c) * metric.length(_u)), *steps, theory="real")
