"""Normal forms: inner products of atoms, norms with no common factor, and canonical arguments."""

from collections.abc import Iterator
from functools import reduce

from pacproof.logic import build as b
from pacproof.logic.relations import WEAK
from pacproof.logic.term import ONE, TRUE, ZERO, Term, absolute, apply, eq, is_whole, num
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import Poly, Ratio, TooLarge, rank
from pacproof.prover.rewrite.atoms import polynomial
from pacproof.prover.rewrite.equations import chain, follows, forwards, inside, part
from pacproof.prover.rewrite.normalising.normal import with_equal_body
from pacproof.prover.rewrite.scope import SIDE, Scope, function_of
from pacproof.prover.vectors import relations, theorems, words
from pacproof.prover.vectors.expanding import Expansion, equal, tested
from pacproof.prover.vectors.metrics import PLAIN


def inner_product(scope: Scope, product: Term) -> Fact | None:
    try:
        return (
            relations.cancelled(scope, product)
            or Expansion(product).of(product)
            or _through_a_binder(scope, product)
            or relations.by_word_rule(scope, product)
        )
    except TooLarge:
        return None


def _through_a_binder(scope: Scope, product: Term) -> Fact | None:
    """An inner product goes inside a sum or a mean."""
    x, word, y = words.reading(product)
    for whole, other in ((x, words.acting(word, y)), (y, words.acting(words.transposed(word), x))):
        if whole.op in ("vector_sum", "vector_mean"):
            name = "inner_sum" if whole.op == "vector_sum" else "inner_mean"
            if fact := scope.law(name, function_of(whole), whole.args[2], other):
                return _from(product, facts.parts(fact)[-1])
    for left, letters, right in ((x, word, y), (y, words.transposed(word), x)):
        for k, letter in enumerate(letters):
            if letter.op == "matrix_sum":
                on = words.acting(letters[k + 1 :], right)
                spread = lemma("act_sum", function_of(letter), letter.args[2], on)
                return _from(
                    product, tested(spread, against=words.acting(words.transposed(letters[:k]), left))
                )
    return None


def _from(product: Term, step: Fact) -> Fact | None:
    """The step, which starts from another way of writing the product."""
    start = step.formula.args[0]
    return step if start is product else (same := equal(product, start)) and chain(same, step)


def square_of_a_norm(scope: Scope, power: Term) -> Fact | None:
    length, exponent = power.args
    if length.op != "norm" or not is_whole(exponent) or exponent.value < 2 or exponent.value % 2:
        return None
    square = part(lemma("norm_means", *length.args), 1)
    return (
        square
        if exponent.value == 2
        else facts.algebra(power, square.formula.args[1] ** (exponent.value / 2), [square])
    )


def length(scope: Scope, term: Term) -> Fact | None:
    """A common factor comes out, and the first coefficient that is left is positive."""
    try:
        coefficients = dict(sorted(words.combination(term.args[0]).items(), key=lambda item: rank(item[0])))
    except TooLarge:
        return None
    common = _common_factor(list(coefficients.values()))
    rest = words.vector_of(
        {atom: Ratio(c, common).term for atom, c in coefficients.items()} if common.terms else {}
    )
    if common == Poly.constant(1):
        return None if rest is term.args[0] else inside(term, [equal(term.args[0], rest)])
    if (same := equal(term.args[0], b.scale(common.term, rest))) is None:
        return None
    step = chain(inside(term, [same]), PLAIN.homogeneous(common.term, rest))
    if common.atoms:
        signed = scope.prove(common.term >= 0, SIDE) or scope.prove(common.term <= 0, SIDE)
        size = signed and (common if signed.formula.op == ">=" else -common).term
    else:
        signed, size = None, num(abs(common.constant_term))
    if size is None:
        return step
    plain = follows(eq(absolute(common.term), size), signed)
    return chain(step, inside(absolute(common.term) * b.norm(rest), [plain]))


def _common_factor(coefficients: list[Poly]) -> Poly:
    """The first coefficient if all are multiples of it, and else its number times the shared atoms."""
    if not coefficients or all(Ratio(c, coefficients[0]).number is not None for c in coefficients):
        return coefficients[0] if coefficients else Poly()
    monomials = [dict(monomial) for c in coefficients for monomial in c.terms]
    shared = [
        Poly.of(atom, min(m.get(atom, 0) for m in monomials)) for atom in sorted(monomials[0], key=rank)
    ]
    return reduce(Poly.__mul__, shared, Poly.constant(coefficients[0].items[0][1]))


def arguments(scope: Scope, term: Term) -> Fact | None:
    """What an unknown function is applied to, in canonical form."""
    try:
        pairs = [
            (arg, words.canonical(arg)) for arg in term.args if arg.sort in ("vector", "matrix") and arg.args
        ]
        return inside(term, [equal(arg, other) for arg, other in pairs if arg is not other])
    except TooLarge:
        return None


def equation(scope: Scope, formula: Term) -> Fact | None:
    """Vectors are equal if all their inner products are, and matrices if they act alike."""
    left, right = formula.args
    if left.sort not in ("vector", "matrix") or left is right:
        return None
    z, test = scope.fresh("vector"), b.inner if left.sort == "vector" else b.act
    each = facts.generalize(facts.congruence(test(left, z), [facts.assume(formula)]), z)
    rule = lemma(f"same_{left.sort}", left, right)
    return hence(eq(formula, each.formula), rule, facts.discharge(each, formula))


def _radius(members: Term) -> Term | None:
    """That of a closed ball about 0."""
    if members.op != "set" or members.args[0].op not in WEAK:
        return None
    small, large = facts.sides(members.args[0])
    return large if small is b.norm(members.args[1]) and not large.mentions(members.args[1]) else None


def _coefficient(body: Term, w: Term) -> Term | None:
    """The vector v for which the body, in normal form, is <w, v>."""
    found = []
    for monomial, _ in polynomial(body).items:
        moving = [(atom, k) for atom, k in monomial if atom.mentions(w)]
        if len(moving) != 1 or moving[0][1] != 1:
            return None
        atom, v = moving[0][0], None
        if atom.op == "inner":
            v = next((z for u, z in words.splits(atom) if u is w and not z.mentions(w)), None)
        elif (
            atom.op == "sum_over" and not atom.args[2].mentions(w) and (each := _coefficient(atom.args[0], w))
        ):
            v = apply("vector_sum", each, *atom.args[1:], letter=atom.letter)
        if v is None:
            return None
        factor = Poly([(monomial - set(moving), polynomial(body).terms[monomial])]).term
        found.append(v if factor is ONE else b.scale(factor, v))
    return reduce(b.vector_add, found) if found else None


def over_a_ball(scope: Scope, term: Term) -> Fact | None:
    """The sup of a linear function over a ball is the radius times a length."""
    if term.args[-1].sort != _BALLS or (radius := _radius(term.args[-1])) is None:
        return None
    w, _, body = (scope.fresh("vector"), TRUE, ZERO) if term.op == "nonempty" else scope.opened(term)
    v = b.ZERO_VECTOR if term.op == "nonempty" else _coefficient(body, w)
    dual = v and scope.use(theorems.dual_norm(radius, v))
    if v is None or dual is None or dual.formula.args[2].args[0] is not term.args[-1]:
        return None
    if term.op == "nonempty":
        return follows(eq(term, TRUE), part(dual, 2))
    if (same := with_equal_body(scope, term, b.inner(w, v), SIDE)) is None:
        return None
    return follows(eq(term, dual.formula.args[0].args[1] if term.op == "sup" else TRUE), same, dual)


_BALLS = b.everything("vector").sort


def about_a_product(scope: Scope, atom: Term) -> Iterator[Fact]:
    if all(map(words.is_plain, atom.args)):
        for u, v in words.splits(atom):
            if u is v or (
                atom.args[0] is words.spine(atom.args[1])[1] and _normal_form(scope, b.inner(u, u)) is atom
            ):
                yield in_normal_form(scope, PLAIN.not_negative(u))
                return


def _normal_form(scope: Scope, term: Term) -> Term:
    step = scope.normal(term)
    return term if step is None else step.formula.args[1]


def about_a_length(scope: Scope, atom: Term) -> Iterator[Fact | None]:
    yield part(lemma("norm_means", *atom.args), 0)
    if atom.args[0].op in ("vector_sum", "vector_mean") and (
        fact := scope.use(theorems.long_triangle(atom.args[0]))
    ):
        yield in_normal_form(scope, fact)


def in_normal_form(scope: Scope, fact: Fact) -> Fact:
    return forwards(fact, scope.normal(fact.formula, tidy=False))


def flattened(scope: Scope, formula: Term) -> Fact | None:
    """Multiplied out, and then once more, since that makes new squares of lengths."""
    first = scope.normal(formula)
    return chain(first, first and scope.normal(first.formula.args[1]))


def flat(scope: Scope, fact: Fact) -> Fact:
    return forwards(fact, flattened(scope, fact.formula))
