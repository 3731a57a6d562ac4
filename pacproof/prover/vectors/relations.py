"""Equations between matrices as rules for rewriting words, and equations between vectors as facts."""

from collections.abc import Iterator
from dataclasses import dataclass

from pacproof.logic import build as b
from pacproof.logic.term import TRUE, Term, eq
from pacproof.logic.traversal import subterms
from pacproof.prover import facts
from pacproof.prover.facts import Fact
from pacproof.prover.rewrite.atoms import is_closed, polynomial, same_polynomial
from pacproof.prover.rewrite.equations import follows, forwards, part, turned
from pacproof.prover.rewrite.knowledge import bindings
from pacproof.prover.rewrite.matching import Binding, Matcher
from pacproof.prover.rewrite.rules import Rule, rules_of
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope
from pacproof.prover.vectors import words
from pacproof.prover.vectors.expanding import Expansion, tested
from pacproof.prover.vectors.words import Word

_MOST_FACTS = 8


@dataclass(frozen=True)
class WordRule:
    """The equation lets its longest word be replaced by the others."""

    rule: Rule
    word: Word
    shortens: bool


def equations(scope: Scope) -> list[Rule]:
    """The hypotheses that equate vectors or matrices, as they were given."""

    def find() -> list[Rule]:
        own = [rule for fact in scope.own for rule in rules_of(fact)]
        about = [
            r for r in own if r.conclusion.op == "==" and r.conclusion.args[0].sort in ("vector", "matrix")
        ]
        return [*(equations(scope.parent) if scope.parent else ()), *about]

    return scope.remember("vector equations", find)


def _word_rules(scope: Scope) -> list[WordRule]:
    found = []
    for rule in equations(scope):
        left, right = rule.conclusion.args
        if left.sort == "matrix" and (terms := words.words(b.matrix_add(left, b.matrix_scale(-1, right)))):
            *others, word = sorted(terms, key=words.order)
            # A name by itself is a definition, which is unfolded only if need be.
            is_relation = len(word) > 1 or any(letter.op == "transpose" for letter in word)
            if is_relation and not terms[word].atoms and all(map(words.is_letter, word)):
                found.append(WordRule(rule, word, all(len(other) < len(word) for other in others)))
    return found


def by_word_rule(scope: Scope, product: Term) -> Fact | None:
    """A canonical inner product, with a part of its word rewritten."""
    x, word, y = words.reading(product)
    if not word:
        return None
    for left, letters, right in ((x, word, y), (y, words.transposed(word), x)):
        for start in range(len(letters)):
            for length, equation in _equations_at(scope, letters[start:], is_turned=letters is not word):
                against, on = (
                    words.acting(words.transposed(letters[:start]), left),
                    words.acting(letters[start + length :], right),
                )
                if step := _solved_for(scope, product, tested(equation, against=against, on=on)):
                    return step
    return None


def _equations_at(scope: Scope, letters: Word, *, is_turned: bool) -> Iterator[tuple[int, Fact]]:
    """Equations whose longest word starts these letters. Read backwards, only shortening is sure to end."""
    for found in scope.remember("word rules", lambda: _word_rules(scope)):
        rule, length = found.rule, len(found.word)
        if length <= len(letters) and (found.shortens or not is_turned):
            binding: Binding | None = {}
            for pattern, letter in zip(found.word, letters, strict=False):
                binding = (
                    None
                    if binding is None
                    else next(Matcher(rule.unknowns).match(pattern, letter, binding), None)
                )
            if (
                binding is not None
                and len(binding) == len(rule.unknowns)
                and (fact := rule.at(scope, binding, SIDE))
            ):
                yield length, fact
    first, second = (*letters, b.IDENTITY)[:2]
    for position, (matrix, inverse) in enumerate(((first, second), (second, first))):
        if inverse is b.inverse(matrix) and (fact := scope.law("inverse_undoes", matrix)):
            yield 2, part(fact, position)
    if first.op == "transpose" and first.args[0].op == "inverse" and not is_turned:
        yield from ((1, fact) for fact in [_symmetric_inverse(scope, first.args[0].args[0])] if fact)


def _proposed_inverse(matrix: Term) -> Term | None:
    match matrix.op, matrix.args:
        case "matrix_product", [left, right]:
            return b.matrix_product(b.inverse(right), b.inverse(left))
        case "matrix_scale", [c, inner]:
            return b.matrix_scale(1 / c, b.inverse(inner))
        case "transpose", [inner]:
            return b.transpose(b.inverse(inner))
    return matrix if matrix.op == "identity" else matrix.args[0] if matrix.op == "inverse" else None


def of_an_inverse(scope: Scope, term: Term) -> Fact | None:
    """The inverse of a product, a multiple, a transpose or an inverse, and that there is one."""
    other = _proposed_inverse(term.args[0])
    fact = other and scope.law("inverse_unique", term.args[0], other, effort=FULL)
    return fact and (part(fact, 1) if term.op == "inverse" else follows(eq(term, TRUE), fact))


def is_the_inverse(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A formula for the inverse of a sum is checked by multiplying."""
    for one, other in (goal.args, goal.args[::-1]):
        is_wanted = one.op == "inverse" and one not in subterms(other) and effort > FULL
        if is_wanted and (fact := scope.law("inverse_unique", one.args[0], other, effort=FULL)):
            return follows(goal, fact)
    return None


def _symmetric_inverse(scope: Scope, matrix: Term) -> Fact | None:
    """If M' = M, then the transpose of its inverse N is N' M N = (M N)' N = N."""

    def prove() -> Fact | None:
        symmetric = scope.prove(eq(b.transpose(matrix), matrix), SIDE)
        if (undoes := symmetric and scope.law("inverse_undoes", matrix)) is None or symmetric is None:
            return None
        inverse, one = b.inverse(matrix), part(undoes, 0)
        turned_inverse, product = b.transpose(inverse), one.formula.args[0]
        there = b.matrix_product(turned_inverse, product)
        back = b.matrix_product(b.transpose(product), inverse)
        middle = b.matrix_product(b.matrix_product(turned_inverse, matrix), inverse)
        steps = [
            _replacing(there, product, one),
            _replacing(back, product, one),
            _replacing(middle, matrix, turned(symmetric)),
        ]
        ends = [step.formula.args[1] for step in steps]
        pairs = [(turned_inverse, ends[0]), (there, middle), (ends[2], back), (ends[1], inverse)]
        same = [Expansion(*pair, opaque=(inverse,)).equal(*pair) for pair in pairs]
        return None if None in same else follows(eq(turned_inverse, inverse), *steps, *same)

    return scope.remember(("symmetric inverse", matrix), prove)


def _replacing(term: Term, old: Term, equation: Fact) -> Fact:
    """The term with the equation applied where `old` stands among its matrices, but not inside an inverse."""
    if term is old:
        return equation
    inner = [_replacing(arg, old, equation) for arg in term.args if arg.op != "inverse" and _holds(arg, old)]
    return facts.congruence(term, inner)


def _holds(term: Term, old: Term) -> bool:
    return term is old or (
        term.op in ("matrix_product", "transpose") and any(_holds(arg, old) for arg in term.args)
    )


def _solved_for(scope: Scope, product: Term, equation: Fact) -> Fact | None:
    left, right = equation.formula.args
    steps = [Expansion(side).of(side) for side in (left, right)]
    sides = [
        side if step is None else step.formula.args[1]
        for side, step in zip((left, right), steps, strict=True)
    ]
    line = (polynomial(sides[0]) - polynomial(sides[1])).in_powers_of(product)
    if 1 not in line or line[1].atoms or max(line) > 1:
        return None
    slope = line[1].constant_term
    value = line[0].scaled(-1 / slope).term if 0 in line else polynomial(product - product).term
    same = same_polynomial(sides[0] - sides[1], slope * (product - value))
    return follows(eq(product, value), equation, *steps, same)


def cancelled(scope: Scope, product: Term) -> Fact | None:
    """A compound matrix against its inverse, before expanding the matrix would hide that they meet."""
    parts = list(subterms(product, under_binders=False))
    for matrix in (p.args[0] for p in parts if p.op == "inverse" and not words.is_letter(p.args[0])):
        step = Expansion(product, opaque=(matrix,)).of(product)
        expanded = product if step is None else step.formula.args[1]
        for atom in polynomial(expanded).atoms:
            if atom.op == "inner" and (found := _cancelled_in(scope, atom, matrix)):
                whole = _within(expanded, atom, found)
                return (
                    whole
                    if step is None
                    else follows(eq(product, whole.formula.args[1]), step, whole, hiding=whole.formula.args)
                )
    return None


def _cancelled_in(scope: Scope, atom: Term, matrix: Term) -> Fact | None:
    inverse, x, y, letters = b.inverse(matrix), *atom.args, list[Term]()
    while y.op == "act":
        letters.append(y.args[0])
        y = y.args[1]
    for left, word, right in ((x, tuple(letters), y), (y, words.transposed(tuple(letters)), x)):
        for k in range(len(word) - 1):
            if {word[k], word[k + 1]} == {matrix, inverse} and (
                undoes := scope.law("inverse_undoes", matrix)
            ):
                against, on = (
                    words.acting(words.transposed(word[:k]), left),
                    words.acting(word[k + 2 :], right),
                )
                equation = tested(part(undoes, int(word[k] is inverse)), against=against, on=on)
                same = Expansion(atom, opaque=(matrix,)).equal(atom, equation.formula.args[0])
                return same and follows(eq(atom, equation.formula.args[1]), same, equation)
    return None


def _within(term: Term, atom: Term, equation: Fact) -> Fact:
    if term is atom:
        return equation
    holders = [arg for arg in term.args if atom in polynomial(arg).atoms]
    return facts.congruence(term, [_within(arg, atom, equation) for arg in holders])


def tests_of_equations(scope: Scope, atom: Term) -> Iterator[Fact]:
    """Each equation between vectors that bears on the atom, multiplied by what its vectors meet there."""
    rules = [rule for rule in equations(scope) if rule.conclusion.args[0].sort == "vector"]
    products = (
        [p for p in subterms(atom) if p.op == "inner" and all(map(words.is_plain, p.args))] if rules else []
    )
    found: dict[tuple[Term, Term], None] = {}
    for rule in rules:
        own = _heads(rule.conclusion, under_binders=atom.op != "inner")
        sides = [
            z
            for product in products
            for u, z in words.splits(product)
            if is_closed(z) and _head(words.spine(u)[1]) in own
        ]
        if not sides or (scope.search.unfolds and rule.conclusion.args[0].op in ("var", "app")):
            continue
        for binding in bindings(scope, rule, [atom])[:2] if rule.unknowns else [{}]:
            equation = rule.at(scope, binding, EVIDENT) or rule.at(scope, binding, SIDE)
            for z in sides if equation else ():
                if equation and (equation.formula, z) not in found and len(found) < _MOST_FACTS:
                    found[equation.formula, z] = None
                    fact = tested(equation, against=z)
                    yield forwards(fact, scope.normal(fact.formula, tidy=False))


def _head(vector: Term) -> Term:
    return vector.args[0] if vector.op == "app" else vector


def _heads(equation: Term, *, under_binders: bool) -> set[Term]:
    return {
        _head(part)
        for part in subterms(equation, under_binders=under_binders)
        if part.sort == "vector" and part.op in ("var", "app", "call")
    }


def undone_inverses(scope: Scope, product: Term, matrix: Term) -> Iterator[Fact]:
    """<x, y> = <x, N M y> for the inverse N of a compound M, with that M expanded."""
    if undoes := scope.law("inverse_undoes", matrix):
        for x, y in words.splits(product):
            fact = tested(part(undoes, 1), against=x, on=y)
            steps = [Expansion(side).of(side) for side in fact.formula.args]
            sides = [step.formula.args[1] for step in steps if step]
            fact = follows(eq(*sides), fact, *steps, hiding=[*sides, *fact.formula.args])
            yield forwards(fact, scope.normal(fact.formula, tidy=False))
