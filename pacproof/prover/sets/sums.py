"""The normal form of a sum over a set, and when it has a value."""

from collections.abc import Iterator

from pacproof.logic.build import finite, indicator, lam, member
from pacproof.logic.term import ONE, OO, ZERO, Term, add, all_of, any_of, converges, eq, ne, total
from pacproof.logic.traversal import at, substitute, variables
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.rewrite.atoms import foreign_in, is_foreign, polynomial, same_polynomial
from pacproof.prover.rewrite.equations import backwards, chain, follows, leibniz, part, turned
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.normalising.normal import enter, same_values
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope, Theory, function_of, with_body
from pacproof.prover.sets.bounding import bounds_on_body
from pacproof.prover.sets.linear import by_linearity, combination, sign, split
from pacproof.prover.sets.membership import base_of

_MOST_UNROLLED = 4


def _between_limits(scope: Scope, term: Term) -> Fact | None:
    lo, hi = term.args[2:]
    if hi is not OO:
        return scope.law("sum_over_range", function_of(term), lo, hi)
    rule = scope.law("sum_over_endless_range", function_of(term), lo) if is_foreign(term) else None
    linked = rule and scope.use(part(rule, 1), FULL + 1)
    return linked and part(linked, 1)


def as_limits(scope: Scope, atom: Term) -> Fact | None:
    """A sum over a range, as the sum between limits that the scalar prover knows."""
    if atom.args[2].op != "range" or atom.args[1].sort != "int":
        return None
    lo, hi = atom.args[2].args
    if hi is not OO:
        rule = scope.law("sum_over_range", function_of(atom), lo, hi)
        return rule and turned(rule)
    rule = scope.law("sum_over_endless_range", function_of(atom), lo)
    linked = rule and scope.use(part(rule, 1))
    return linked and facts.together(turned(part(linked, 1)), part(linked, 0))


def _explicit(scope: Scope, atom: Term) -> Iterator[Fact | None]:
    if not foreign_in(atom.args[0]):
        yield as_limits(scope, atom)


def _constant(scope: Scope, term: Term) -> Fact | None:
    body, x, members = term.args
    if body is ONE:
        if members.op == "elements" or base_of(members) is not None:
            return None
        counted = scope.law("card_counts", members)
        return counted and turned(part(counted, 0))
    if body.mentions(x):
        return None
    rule, y = lemma("sum_over_scaled", body, lam(x, ONE), members), scope.opened(term)[0]
    same = hence(eq(body, body * 1), opaque=[body] * bool(body.args))
    return chain(same_values(scope, term, y, same_polynomial(body, body * 1) or same), rule)


def _over_base(scope: Scope, term: Term) -> Fact | None:
    """A sum over a part of a finite set is a sum over all of it."""
    base = base_of(term.args[2])
    if base is None or not scope.prove(finite(base)):
        return None
    rule = scope.law("sum_over_part", function_of(term), term.args[2], base)
    return rule and part(rule, 0)


def _listed(members: Term) -> list[Term]:
    if members.op == "elements":
        return list(members.args)
    if members.op == "range" and members.args[1] is not OO and members.args[0].sort == "int":
        span = polynomial(members.args[1] - members.args[0])
        if not span.atoms and span.constant_term.denominator == 1 and span.constant_term < _MOST_UNROLLED:
            return [polynomial(members.args[0] + k).term for k in range(int(span.constant_term) + 1)] or [OO]
    return []


def _unrolled(scope: Scope, term: Term) -> Fact | None:
    if not (points := _listed(term.args[2])) or term.args[0] is ZERO:
        return None
    inner, x, body = enter(scope, term)
    if points == [OO]:
        nothing = inner.prove(eq(body, 0), EVIDENT) or inner.prove(any_of(), EVIDENT)
        return nothing and same_values(scope, term, x, follows(eq(body, 0), nothing, hiding=[body]))
    if _point(body, x) is not None:
        return None
    apart = scope.prove(all_of(*(ne(a, b) for k, a in enumerate(points) for b in points[:k])))
    somewhere = inner.prove(any_of(*(eq(x, a) for a in points)), EVIDENT)
    if apart is None or somewhere is None:
        return None
    values = [at(term, a) for a in points]
    spread = add(*(indicator(eq(x, a)) * value for a, value in zip(points, values, strict=True)))
    same = [leibniz(body, x, x, a) for a in points]
    hidden = [t for t in (body, *values) if t.args]
    step = hence(eq(body, spread), apart, somewhere, *same, theory="real", opaque=hidden)
    return _at_points(scope, term, x, step)


def _at_points(scope: Scope, term: Term, x: Term, step: Fact) -> Fact | None:
    """`step` writes the body as a sum, whose terms with an indicator of x == a are summed at once."""
    pieces = step.formula.args[1].args if step.formula.args[1].op == "add" else step.formula.args[1:]
    points = [
        scope.learn(lemma("sum_over_point", p.args[1], p.args[0].args[0].args[1], term.args[2]))
        for p in pieces
        if p.op == "mul" and p.args[0].op == "indicator" and p.args[0].args[0].args[:1] == (x,)
    ]
    whole = combination(scope, term, x, [(ONE, piece) for piece in pieces])
    if whole is None:
        return None
    regrouped = follows(
        eq(step.formula.args[0], at(whole.formula.args[0], x)), step, hiding=[step.formula.args[0]]
    )
    values = {point.formula.args[1].args[0]: point.formula.args[1].args[1] for point in points}
    value = add(*(values.get(binder := with_body(term, piece, x), binder) for piece in pieces))
    return follows(eq(term, value), same_values(scope, term, x, regrouped), whole, *points)


def _point(body: Term, x: Term) -> tuple[Term, Term] | None:
    """An indicator among the body's factors that holds at one value of x alone, and that value."""
    for atom in body.args if body.op == "mul" else (body,):
        if atom.op == "indicator" and (test := atom.args[0]).op == "==" and test.mentions(x):
            for own, other in (test.args, test.args[::-1]):
                if own is x and not other.mentions(x):
                    return atom, other
            if x.sort in ("int", "real") and test.args[1] is ZERO:
                line = polynomial(test.args[0]).in_powers_of(x)
                value = Ratio(-line.get(0, Poly()), line[1]).term if max(line) == 1 else x
                if not value.mentions(x) and (x.sort == "real" or value.sort == "int"):
                    return atom, value
    return None


def _one_point(scope: Scope, term: Term) -> Fact | None:
    x, _, body = scope.opened(term)
    if (found := _point(body, x)) is None:
        return None
    atom, a = found
    rest = substitute(body, {atom: ONE})
    value = substitute(rest, {x: a})
    factored = same_polynomial(body, atom * rest)
    premises = filter(None, [factored, leibniz(rest, x, x, a)])
    hidden = [t for t in (body, rest, value) if t.args and t is not atom and t is not atom * rest]
    step = hence(eq(body, indicator(eq(x, a)) * value), *premises, theory="real", opaque=hidden)
    return _at_points(scope, term, x, step)


def _diagonal(scope: Scope, term: Term) -> Fact | None:
    """A term that simplifies away from one index, as the expectation of an independent pair does."""
    inner, x, body = enter(scope, term)
    expectations = [atom for atom in foreign_in(body) if atom.op == "E" and atom.mentions(x)]
    for a in variables(*expectations):
        if a.sort == x.sort and a is not x and scope.prove(member(a, term.args[2]), EVIDENT):
            if (apart := inner.assuming(ne(x, a)).normal(body)) is None:
                continue
            usual = apart.formula.args[1]
            extra = substitute(body - usual, {x: a})
            premises = facts.discharge(apart, ne(x, a)), leibniz(body - usual, x, x, a)
            hidden = [t for t in (body, usual, extra) if t.args]
            goal = eq(body, ONE * usual + indicator(eq(x, a)) * extra)
            return _at_points(scope, term, x, hence(goal, *premises, theory="real", opaque=hidden))
    return None


def _over_an_image(scope: Scope, term: Term) -> Fact | None:
    if (members := term.args[2]).op != "image":
        return None
    return scope.law(
        "sum_over_image", function_of(term), function_of(members), members.args[2], effort=FULL + 1
    )


def _summable(scope: Scope, goal: Term, effort: int) -> Fact | None:
    body, x, members = goal.args
    if fact := scope.law("finite_sum", function_of(goal), members, effort=max(effort, SIDE)):
        return fact
    if body is ZERO:
        y = scope.fresh(x.sort)
        point = part(lemma("sum_over_point", ZERO, y, members), 0)
        z = scope.assuming(all_of(), y).fresh(x.sort)
        nothing = hence(eq(indicator(eq(z, y)) * ZERO, ZERO))
        return follows(
            goal,
            point,
            lemma("same_values", point.formula, goal),
            facts.generalize(facts.discharge(nothing, member(z, members)), z),
        )
    if effort < SIDE:
        return None
    if members.op == "range" and x.sort == "int" and (fact := _converges_absolutely(scope, goal, effort)):
        return fact
    base = base_of(members)
    rule = base and scope.law("sum_over_part", function_of(goal), members, base)
    if rule and (whole := scope.prove(part(rule, 1).formula.args[1], effort)):
        return backwards(part(rule, 1), whole)
    return by_linearity(scope, goal, "sum_over", effort) or _dominated(scope, goal, effort)


def _converges_absolutely(scope: Scope, goal: Term, effort: int) -> Fact | None:
    lo = goal.args[2].args[0]
    rule = scope.law("sum_over_endless_range", function_of(goal), lo)
    if rule is None:
        return None
    absolutely = part(rule, 0).formula.args[1]
    series = total(*goal.args[:2], lo, OO)
    if not foreign_in(goal.args[0]) or scope.recall(converges(series)):
        plain = scope.prove(converges(series), max(effort, FULL))
        same = plain and scope.law("sum_same", series, absolutely.args[0], ZERO, effort=FULL + 1)
        shown = hence(absolutely, same) if same else scope.prove(absolutely, max(effort, FULL))
        return shown and backwards(part(rule, 0), shown)
    return None


def _dominated(scope: Scope, goal: Term, effort: int) -> Fact | None:
    if effort < FULL or ("dominating",) in scope.spent:
        return None
    x, members = scope.opened(goal)[0], goal.args[2]
    known = [fact.formula for fact in hypotheses(scope).ground]
    others = [at(f, x) for f in known if f.op == "summable" and f.args[2] is members and f is not goal]
    others += [at(f.args[0], x) for f in known if f.op == "converges" and x.sort == "int"]
    inner = scope.knowing(spent=[("dominating",)])
    for larger in (*bounds_on_body(scope, goal), *others[:3]):
        if larger.mentions(x) and (
            fact := inner.law(
                "summable_dominated", function_of(goal), lam(x, larger), members, effort=FULL + 1
            )
        ):
            return fact
    return None


def _converges(scope: Scope, goal: Term, effort: int) -> Fact | None:
    series = goal.args[0]
    if not is_foreign(series) or effort < FULL:
        return None
    rule = scope.law("sum_over_endless_range", function_of(series), series.args[2])
    linked = rule and scope.use(part(rule, 1), effort)
    return linked and part(linked, 0)


THEORY = Theory(
    steps={
        "sum": [_between_limits],
        "sum_over": [_over_base, _over_an_image, _one_point, _unrolled, _constant, split, _diagonal],
    },
    facts={"sum_over": [sign, _explicit]},
    predicates={"summable": _summable, "converges": _converges},
)
