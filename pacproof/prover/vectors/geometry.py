"""The order in which a comparison of lengths and inner products is attacked."""

from collections.abc import Iterator, Sequence
from functools import partial

from pacproof.logic import build as b
from pacproof.logic.relations import STRICT, ascending
from pacproof.logic.term import ZERO, Term, all_of, apply, eq, is_whole, ne
from pacproof.logic.traversal import subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import Poly
from pacproof.prover.rewrite.atoms import is_closed, outside_binders, polynomial, same_polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import backwards, follows, part, result
from pacproof.prover.rewrite.knowledge import gather, hypotheses, instances
from pacproof.prover.rewrite.scalars import by_scalar_prover, by_solver
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope
from pacproof.prover.vectors import relations, theorems, words
from pacproof.prover.vectors.expanding import equal, tested
from pacproof.prover.vectors.instances import completing
from pacproof.prover.vectors.lengths import Lengths, has_roots, measured
from pacproof.prover.vectors.metrics import PLAIN, Metric, is_semidefinite
from pacproof.prover.vectors.normal import flat, flattened
from pacproof.prover.vectors.squares import by_squares, gap_of, is_geometric


def by_geometry(scope: Scope, written: Term, effort: int) -> Fact | None:
    """It sees the goal as written, since expanding a square forgets whose length it was."""
    if not _has_vectors(written):
        may_bear = scope.search.cited or any(_has_vectors(fact.formula) for fact in scope.stated)
        if not may_bear or not any(is_geometric(f.formula) for f in gather(scope, written, EVIDENT)):
            return None
    if fact := scope.prove(written, EVIDENT):
        return fact
    step = flattened(scope, written)
    goal = result(written, step)
    if not is_comparison(goal):
        return None
    fact = scope.prove(goal, EVIDENT) or scope.remember(
        ("geometry", written, effort > FULL), partial(_search, scope, goal, written, effort)
    )
    return fact and backwards(step, fact)


def _has_vectors(term: Term) -> bool:
    return any(p.sort == "vector" for p in subterms(term))


def _search(scope: Scope, goal: Term, written: Term, effort: int) -> Fact | None:
    stated = _known(scope, goal, written)
    known = [flat(scope, fact) if is_geometric(fact.formula) else fact for fact in stated]
    known += [*_about_matrices(scope, goal), *_distances(scope)]
    if fact := _linearly(scope, goal, known):
        return fact
    given = [fact.formula for fact in hypotheses(scope).ground if _has_vectors(fact.formula)]
    roots = [p for p in outside_binders(goal, *(fact.formula for fact in stated)) if p.op in ("norm", "sqrt")]
    # A factor of a product goes first if something is known of its length.
    factors = [b.norm(v) for p in outside_binders(written) if p.op == "inner" for v in p.args]
    roots = [length for length in factors if result(length, scope.normal(length)) in roots] + roots
    spaces = [
        Lengths(scope, metric, vectors, known)
        for matrix, vectors in measured([written, *roots, *given]).items()
        if (metric := _metric(scope, matrix) if matrix is None or has_roots(goal) else None)
    ]
    wanted = [goal, *(fact.formula for fact in known if is_geometric(fact.formula))]
    squared = [fact for space in spaces for fact in space.squared_bounds()]
    if squared and (fact := _linearly(scope, goal, [*squared, *known])):
        return fact
    triangles = [fact for space in spaces for fact in space.triangles()]
    products = [fact for space in spaces for fact in space.products(wanted)]
    if (triangles or products) and (
        fact := _linearly(scope, goal, [*products, *triangles, *squared, *known])
    ):
        return fact
    if fact := _by_squaring(scope, written, effort):
        return fact
    if fact := _by_lengths_of_terms(scope, goal, effort):
        return fact
    if effort <= FULL or any(p.nesting for p in outside_binders(goal) if p.sort == "real"):
        return None
    links = [fact for space in spaces for fact in space.links()] if products or has_roots(goal) else []
    for more in (triangles, products, links and [*links, *products]):
        if more and (fact := by_scalar_prover(scope, goal, [*more, *squared, *known], 4)):
            return fact
    return None


def _linearly(scope: Scope, goal: Term, known: list[Fact]) -> Fact | None:
    return by_solver(scope, goal, known) or by_squares(scope, goal, known)


def _known(scope: Scope, goal: Term, written: Term) -> list[Fact]:
    """The facts about the goal, and those that speak of its vectors in other products or lengths."""
    known = hypotheses(scope)
    found = dict.fromkeys(gather(scope, goal, FULL, written))
    for _ in range(2):
        targets = [goal, written, *(fact.formula for fact in found if is_geometric(fact.formula))][:10]
        vectors = {p for p in subterms(*targets) if p.sort == "vector" and p.op in ("var", "app", "call")}
        general = (f for rule in list(known.rules) for f in instances(scope, rule, targets, FULL))
        for fact in (*known.ground, *general):
            if not _has_vectors(fact.formula) or not vectors.isdisjoint(subterms(fact.formula)):
                found[fact] = None
    return list({fact.formula: fact for fact in found}.values())


def _about_matrices(scope: Scope, goal: Term) -> Iterator[Fact]:
    matrices = [p for p in subterms(goal) if p.sort == "matrix" and words.is_letter(p) and is_closed(p)]
    products = [p for p in outside_binders(goal) if p.op == "inner" and not words.reading(p)[1]]
    for matrix in matrices:
        if matrix.op == "inverse" and not words.is_letter(matrix.args[0]):
            for product in products[:4]:
                yield from relations.undone_inverses(scope, product, matrix.args[0])
        if any(
            p is b.matrix_product(matrix, matrix)
            for r in relations.equations(scope)
            for p in r.conclusion.args
        ):
            # What a projection leaves has a length too.
            for v in completing(goal, matrix):
                yield flat(scope, PLAIN.not_negative(b.vector_add(v, b.scale(-1, b.act(matrix, v)))))


def _distances(scope: Scope) -> Iterator[Fact]:
    """Vectors that differ are at a positive distance."""
    for fact in hypotheses(scope).ground:
        if fact.formula.op == "!=" and fact.formula.args[0].sort == "vector":
            rule = theorems.apart(*fact.formula.args)
            yield from (flat(scope, found) for found in facts.parts(hence(rule.formula.args[1], rule, fact)))


def differs(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A length or its square is not 0 because it is positive."""
    if effort < SIDE or goal.args[0].sort != "real" or not is_geometric(goal):
        return None
    base = goal.args[0].args[0] if goal.args[0].op == "pow" and is_whole(goal.args[0].args[1]) else None
    if base is not None and goal.args[1] is ZERO and (known := scope.prove(ne(base, ZERO), effort)):
        return by_solver(scope, goal, [known], "real")
    fact = scope.prove(goal.args[0] > goal.args[1], FULL + 2)
    return fact and follows(goal, fact, hiding=goal.args)


def _metric(scope: Scope, matrix: Term | None) -> Metric | None:
    if matrix is None:
        return PLAIN
    fact = scope.remember(("semidefinite", matrix), partial(semidefinite, scope, matrix))
    return fact and Metric(fact)


def semidefinite(scope: Scope, matrix: Term) -> Fact | None:
    """For an inverse N of M, <p, N p> is <N p, M N p>."""
    goal = is_semidefinite(matrix)
    if matrix.op != "inverse":
        return scope.prove(goal, FULL + 2)
    original, undoes = _metric(scope, matrix.args[0]), scope.law("inverse_undoes", matrix.args[0])
    if original is None or undoes is None or (symmetric := scope.prove(goal.args[0], SIDE)) is None:
        return None
    p = scope.fresh("vector")
    undone = tested(part(undoes, 0), against=b.act(matrix, p), on=p)
    ends = original.product(b.act(matrix, p), b.act(matrix, p)), b.inner(p, b.act(matrix, p))
    same = map(equal, ends, undone.formula.args)
    each = follows(ends[1] >= 0, original.not_negative(b.act(matrix, p)), undone, *same)
    return facts.together(symmetric, facts.generalize(each, p))


def _by_lengths_of_terms(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """The length of a sum or a mean gives way to the sum or the mean of the lengths."""
    gap = polynomial(gap_of(goal))
    for atom in gap.atoms if goal.op != "==" else ():
        is_long = atom.op == "norm" and atom.args[0].op in ("vector_sum", "vector_mean")
        if is_long and max(line := gap.in_powers_of(atom)) == 1 and (sign := scope.prove(line[1].term <= 0)):
            bound = scope.use(theorems.long_triangle(atom.args[0]))
            slope, rest = line[1].term, line.get(0, Poly()).term
            relation = ">" if goal.op in STRICT else ">="
            enough = bound and scope.prove(
                apply(relation, slope * bound.formula.args[1] + rest, 0), effort + 1
            )
            if bound and enough:
                hidden = [term for term in (slope, rest) if term.args]
                own = hence(
                    apply(relation, slope * atom + rest, 0), enough, bound, sign, theory="real", opaque=hidden
                )
                return follows(goal, own, same_polynomial(gap_of(goal), slope * atom + rest))
    return None


def _by_squaring(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A length is compared by its square."""
    sides: Sequence[Term] = facts.compared(goal)
    if ("squared",) in scope.spent or not any(map(_is_a_root, sides)):
        return None
    op = ascending(goal.op)
    signs = scope.prove(all_of(*(side >= 0 for side in sides[op != "==" :])), FULL)
    if signs is None:
        return None
    steps = [_square_of(scope, side) for side in sides]
    squares = apply(op, *(step.formula.args[1] for step in steps))
    fact = scope.knowing(spent=[("squared",)]).prove(squares, effort + 1)
    if fact is None:
        return None
    hidden = [side for step in steps for side in step.formula.args]
    plain = follows(apply(op, *(side**2 for side in sides)), fact, *steps, hiding=hidden)
    return hence(goal, plain, signs, theory="real", opaque=[side for side in sides if side.args])


def _is_a_root(term: Term) -> bool:
    if term.op in ("mul", "div"):
        return any(map(_is_a_root, term.args))
    return term.op in ("norm", "sqrt", "abs")


def _square_of(scope: Scope, term: Term) -> Fact:
    """term^2, with the square taken into each factor."""
    hidden = [arg for arg in term.args if arg.args]
    if term.op == "mul":
        spread = apply("mul", *(arg**2 for arg in term.args))
        whole = facts.congruence(spread, [_square_of(scope, arg) for arg in term.args])
        first = hence(eq(term**2, spread), theory="real", opaque=hidden)
        return follows(eq(term**2, whole.formula.args[1]), first, whole)
    if term.op == "abs":
        return hence(eq(term**2, term.args[0] ** 2), theory="real", opaque=hidden)
    if term.op == "sqrt" and (sign := scope.prove(term.args[0] >= 0, FULL + 1)):
        laws = lemma("sqrt_is_power", *term.args), lemma("root", term.args[0], 2)
        return hence(eq(term**2, term.args[0]), sign, *laws, theory="real", opaque=hidden)
    return hence(eq(term**2, term**2), opaque=[term**2])
