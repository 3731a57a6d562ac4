"""What the lengths in a goal and its hypotheses say of each other, and of inner products."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from pacproof.logic import build as b
from pacproof.logic.term import ONE, Term, absolute, all_of, apply, eq
from pacproof.logic.traversal import subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import Poly, Ratio
from pacproof.prover.rewrite.atoms import is_closed, outside_binders, polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import follows, part
from pacproof.prover.rewrite.knowledge import gather, hypotheses, instances
from pacproof.prover.rewrite.scalars import by_scalar_prover
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, for_all
from pacproof.prover.vectors import relations, theorems, words
from pacproof.prover.vectors.expanding import equal
from pacproof.prover.vectors.normal import in_normal_form
from pacproof.prover.vectors.squares import by_squares, is_geometric

_MOST_LENGTHS, _MOST_TRIANGLES = 7, 10


def by_geometry(scope: Scope, goal: Term, effort: int) -> Fact | None:
    if not is_comparison(goal) or not (
        is_geometric(goal) or any(part.sort == "vector" for part in subterms(goal))
    ):
        return None
    known = _known(scope, goal)
    lengths = _lengths([goal, *(fact.formula for fact in known)])[:_MOST_LENGTHS]
    bounds = [found for fact in known if (found := _bound(fact))]
    extra = [*_squared(scope, bounds), *_inverses(scope, goal)]
    if fact := by_squares(scope, goal, [*known, *extra]):
        return fact
    if not lengths and not any(part.op in ("sqrt", "abs", "pow") for part in outside_binders(goal)):
        return None
    triangles, products = (
        list(islice(_triangles(scope, lengths), _MOST_TRIANGLES)),
        list(_products(scope, goal, lengths, bounds)),
    )
    if (triangles or products) and (fact := by_squares(scope, goal, [*known, *extra, *triangles, *products])):
        return fact
    if fact := _by_squaring(scope, goal, effort):
        return fact
    own = _lengths([goal])
    links = [_link(scope, length) for length in own]
    for more in ([*extra, *triangles], [*extra, *products], [*extra, *links, *products]):
        if more and (fact := by_scalar_prover(scope, goal, [*more, *known], scope.search.scalar_effort + 2)):
            return fact
    return None


def _known(scope: Scope, goal: Term) -> list[Fact]:
    """The facts about the goal, and those that speak of its vectors in other products or lengths."""
    known = hypotheses(scope)
    found = dict.fromkeys(gather(scope, goal, FULL))
    for _ in range(2):
        targets = [goal, *(fact.formula for fact in found if _ > 0 and is_geometric(fact.formula))][:6]
        vectors = {p for p in subterms(*targets) if p.sort == "vector" and p.op in ("var", "app", "call")}
        candidates = [
            *known.ground,
            *(f for rule in list(known.rules) for f in instances(scope, rule, targets[: 1 + _], FULL)),
        ]
        for fact in candidates:
            parts = set(subterms(fact.formula))
            if parts & vectors or not any(p.sort == "vector" for p in parts):
                found[fact] = None
    # As they were given, hypotheses may still hold products that are not expanded.
    return list(
        {
            f.formula: f
            for f in found
            if scope.normal(f.formula, tidy=False) is None or not is_geometric(f.formula)
        }.values()
    )


def _lengths(formulas: Sequence[Term]) -> list[Term]:
    return [part for part in outside_binders(*formulas) if part.op == "norm"]


def _bound(fact: Fact) -> tuple[Term, Term, Fact] | None:
    """A vector, and what the fact bounds its length by."""
    if fact.formula.op not in ("<", "<=", ">", ">=", "==") or not is_comparison(fact.formula):
        return None
    small, large = facts.sides(fact.formula) if fact.formula.op != "==" else fact.formula.args
    return (
        (small.args[0], large, follows(small <= large, fact, hiding=[small, large]))
        if small.op == "norm"
        else None
    )


def _link(scope: Scope, length: Term) -> Fact:
    """|u| |u| equals the expansion of <u, u>. It is not written as a square, which would be expanded too."""
    square = part(lemma("norm_means", *length.args), 1)
    return in_normal_form(scope, hence(eq(length * length, square.formula.args[1]), square, theory="real"))


def _squared(scope: Scope, bounds: Sequence[tuple[Term, Term, Fact]]) -> Iterator[Fact]:
    for u, bound, fact in bounds:
        means, hidden = lemma("norm_means", u), [bound] if bound.args else []
        yield in_normal_form(scope, hence(bound >= 0, fact, part(means, 0), opaque=hidden))
        yield _expanded(scope, hence(b.inner(u, u) <= bound**2, fact, means, theory="real", opaque=hidden))
        if (exact := scope.recall(eq(b.norm(u), bound))) is not None:
            yield _expanded(
                scope, hence(b.inner(u, u) >= bound**2, exact, means, theory="real", opaque=hidden)
            )


def _expanded(scope: Scope, fact: Fact) -> Fact:
    """Twice over, since multiplying out makes new squares of lengths."""
    for _ in range(2):
        if step := scope.normal(fact.formula, tidy=True):
            fact = follows(step.formula.args[1], fact, step, hiding=step.formula.args)
    return fact


def _inverses(scope: Scope, goal: Term) -> Iterator[Fact]:
    parts = list(outside_binders(goal))
    for matrix in (
        p.args[0]
        for p in subterms(goal)
        if p.op == "inverse" and not words.is_letter(p.args[0]) and is_closed(p)
    ):
        for product in [p for p in parts if p.op == "inner" and not words.reading(p)[1]][:4]:
            yield from relations.undone_inverses(scope, product, matrix)


def _products(
    scope: Scope, goal: Term, lengths: Sequence[Term], bounds: Sequence[tuple[Term, Term, Fact]]
) -> Iterator[Fact]:
    """Cauchy and Schwarz for the pairs whose product shows in the goal, and with the bounds put in."""
    atoms = {part for part in outside_binders(goal) if part.op == "inner"}
    vectors = [length.args[0] for length in lengths]
    if any(p.op in ("pow", "sqrt") and atoms & set(outside_binders(p)) for p in outside_binders(goal)):
        vectors = list(dict.fromkeys([*vectors, *(v for atom in sorted(atoms, key=str) for v in atom.args)]))
    for u, v in combinations(vectors[:_MOST_LENGTHS], 2):
        step = scope.normal(b.inner(u, v))
        own = polynomial(b.inner(u, v) if step is None else step.formula.args[1]).atoms
        if not atoms.intersection(own):
            continue
        inequalities = facts.parts(theorems.cauchy_schwarz(u, v))
        is_named = b.norm(u) in lengths and b.norm(v) in lengths
        yield from (
            in_normal_form(scope, fact) for fact in (inequalities[:2] if is_named else inequalities[2:])
        )
        signs = [part(lemma("norm_means", x), 0) for x in (u, v)]
        options = [
            [(b.norm(x), signs[k]), *((bound, f) for y, bound, f in bounds if y is x)][:2]
            for k, x in enumerate((u, v))
        ]
        for (p, one), (q, other) in islice(((x, y) for x in options[0] for y in options[1]), 1, None):
            both = all_of(b.inner(u, v) <= p * q, -(p * q) <= b.inner(u, v))
            fact = hence(
                both,
                *inequalities[:2],
                *signs,
                one,
                other,
                theory="real",
                opaque=[t for t in (p, q) if t.args],
            )
            yield from (_expanded(scope, found) for found in facts.parts(fact))


def _triangles(scope: Scope, lengths: Sequence[Term]) -> Iterator[Fact]:
    """|u| <= sum of |c| |v|, wherever one of the vectors is a combination of up to three others."""
    forms = {length.args[0]: words.combination(length.args[0]) for length in lengths}
    related: list[set[Term]] = []
    for size in (2, 3, 4):
        for group in combinations(forms, size):
            if not any(smaller <= set(group) for smaller in related) and (
                relation := _relation([forms[v] for v in group])
            ):
                related.append(set(group))
                for k, u in enumerate(group):
                    weights = {
                        v: (-c * relation[k] ** -1)
                        for v, c in zip(group, relation, strict=True)
                        if v is not u
                    }
                    if not any(c.bottom.atoms for c in weights.values()) and (fact := _triangle(u, weights)):
                        yield _without_abs(scope, in_normal_form(scope, fact))


def _relation(forms: Sequence[dict[Term, Poly]]) -> list[Ratio] | None:
    """Weights, none of them 0, with which the vectors add up to 0. By elimination."""
    zero, one = Ratio(Poly()), Ratio(Poly.constant(1))
    rows: list[tuple[Term, dict[Term | int, Ratio]]] = []
    for k, form in enumerate(forms):
        row: dict[Term | int, Ratio] = {k: one, **{atom: Ratio(c) for atom, c in form.items()}}
        for pivot, earlier in rows:
            if pivot in row:
                factor = -row[pivot] * earlier[pivot] ** -1
                row = {
                    key: row.get(key, zero) + factor * earlier.get(key, zero) for key in {**row, **earlier}
                }
                row = {key: c for key, c in row.items() if c.top.terms}
        if (lead := next((key for key in row if isinstance(key, Term)), None)) is None:
            return [row[j] for j in range(len(forms))] if len(row) == len(forms) else None
        rows.append((lead, row))
    return None


def _triangle(u: Term, weights: dict[Term, Ratio]) -> Fact | None:
    pieces = [b.scale(c.term, v) for v, c in weights.items()]
    steps, whole = [theorems.homogeneous(*piece.args) for piece in pieces], pieces[0]
    bound = apply("add", *(step.formula.args[1] for step in steps))
    for piece in pieces[1:]:
        steps.append(theorems.triangle(whole, piece))
        whole = b.vector_add(whole, piece)
    same = equal(u, whole)
    return same and follows(b.norm(u) <= bound, facts.congruence(b.norm(u), [same]), *steps)


def _without_abs(scope: Scope, fact: Fact) -> Fact:
    """With each |c| whose sign is known written out."""
    small, large = fact.formula.args
    known, summands = [], []
    for summand in large.args if large.op == "add" else [large]:
        c = summand.args[0].args[0] if summand.op == "mul" and summand.args[0].op == "abs" else None
        sign = c and (scope.prove(c >= 0, SIDE) or scope.prove(c <= 0, SIDE))
        if c is not None and sign is not None:
            known.append(
                facts.congruence(
                    summand, [follows(eq(absolute(c), c if sign.formula.op == ">=" else -c), sign)]
                )
            )
        summands.append(known[-1].formula.args[1] if sign else summand)
    return follows(small <= apply("add", *summands), fact, *known) if known else fact


def _by_squaring(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A length is compared by its square."""
    small, large = goal.args if goal.op == "==" else facts.sides(goal)
    if ("squared",) in scope.spent or not any(_is_a_root(side) for side in (small, large)):
        return None
    op = goal.op.replace(">", "<")
    signs = [scope.prove(side >= 0, FULL) for side in ((small, large) if op == "==" else (large,))]
    if None in signs:
        return None
    steps = [_square_of(scope, side) for side in (small, large)]
    squares = apply(op, *(step.formula.args[1] for step in steps))
    fact = scope.knowing(spent=[("squared",)]).prove(squares, effort + 1)
    plain = fact and follows(
        apply(op, small**2, large**2), fact, *steps, hiding=[s for step in steps for s in step.formula.args]
    )
    return plain and hence(
        goal, plain, *filter(None, signs), theory="real", opaque=[s for s in (small, large) if s.args]
    )


def _is_a_root(term: Term) -> bool:
    return term.op in ("norm", "sqrt", "abs") or (
        term.op in ("mul", "div") and any(map(_is_a_root, term.args))
    )


def _square_of(scope: Scope, term: Term) -> Fact:
    """term^2, with the square taken into each factor."""
    hidden = [arg for arg in term.args if arg.args]
    if term.op == "mul":
        steps = [_square_of(scope, arg) for arg in term.args]
        spread = apply("mul", *(arg**2 for arg in term.args))
        whole = facts.congruence(spread, steps)
        return follows(
            eq(term**2, whole.formula.args[1]),
            hence(eq(term**2, spread), theory="real", opaque=hidden),
            whole,
        )
    if term.op == "abs":
        return hence(eq(term**2, term.args[0] ** 2), theory="real", opaque=hidden)
    if term.op == "sqrt" and (sign := scope.prove(term.args[0] >= 0, FULL + 1)):
        laws = lemma("sqrt_is_power", *term.args), lemma("root", term.args[0], 2)
        return hence(eq(term**2, term.args[0]), sign, *laws, theory="real", opaque=hidden)
    return hence(eq(term**2, term**2), opaque=[term**2])


def by_spread(scope: Scope, written: Term, effort: int) -> Fact | None:
    """The squared distances from the centre add up to no less than 0. That bounds the square of a mean."""
    wholes = [
        v
        for p in outside_binders(written)
        if p.op == "pow" and p.args[0].op == "norm"
        for v in words.combination(p.args[0].args[0])
        if v.op in ("vector_sum", "vector_mean") and ("spread", v) not in scope.spent
    ]
    if not wholes or written.op == "==":
        return None
    found = []
    for whole in wholes[:2]:
        is_sum, over = whole.op == "vector_sum", whole.args[2]
        x, guard, body = scope.opened(whole)
        count = b.card(over) if is_sum else ONE
        deviation = b.vector_add(b.scale(count, body), b.scale(-1, whole))
        square = b.lam(x, b.inner(deviation, deviation))
        rule = lemma("sum_over_monotone" if is_sum else "E_monotone", b.lam(x, ONE * 0), square, over)
        each = for_all(follows(square(x) >= ONE * 0, theorems.not_negative(deviation)), x, guard)
        if met := scope.prove(all_of(*rule.formula.args[0].args[:2]), FULL):
            found.append(in_normal_form(scope, hence(rule.formula.args[1].args[0], rule, met, each)))
    inner = scope.knowing(*found, spent=[("spread", whole) for whole in wholes])
    return inner.prove(written, effort + 1) if found else None
