"""Vectors and matrices as linear combinations of words. Nothing here is proved.

A letter is a matrix that is not built from others, or the transpose of one. A word is a product of letters.
"""

from functools import reduce
from typing import TypeAlias, TypeVar

from pacproof.logic import build as b
from pacproof.logic.term import ONE, Term
from pacproof.prover.normal.polynomials import Poly, TooLarge, rank
from pacproof.prover.rewrite.atoms import polynomial

Word: TypeAlias = tuple[Term, ...]
Key = TypeVar("Key")

COMPOUND_VECTORS = ("vector_add", "scale", "zero_vector")
COMPOUND_MATRICES = ("matrix_add", "matrix_scale", "matrix_product", "identity", "outer")
_MOST_WORDS = 64
_UNIT = Poly.constant(1)


def is_letter(matrix: Term) -> bool:
    core = matrix.args[0] if matrix.op == "transpose" else matrix
    return core.op not in (*COMPOUND_MATRICES, "transpose")


def flipped(letter: Term) -> Term:
    return letter.args[0] if letter.op == "transpose" else b.transpose(letter)


def transposed(word: Word) -> Word:
    return tuple(map(flipped, reversed(word)))


def acting(word: Word, vector: Term) -> Term:
    return reduce(lambda v, letter: b.act(letter, v), reversed(word), vector)


def spine(vector: Term) -> tuple[Word, Term]:
    """The letters in front of a vector, and what they act on."""
    word: list[Term] = []
    while vector.op == "act" and is_letter(vector.args[0]):
        word.append(vector.args[0])
        vector = vector.args[1]
    return tuple(word), vector


def is_plain(vector: Term) -> bool:
    """Whether it is a word acting on an atom."""
    return spine(vector)[1].op not in (*COMPOUND_VECTORS, "act")


def reading(product: Term) -> tuple[Term, Word, Term]:
    """An inner product of plain vectors as x, W and y, for <x, W y>."""
    (left, x), (right, y) = map(spine, product.args)
    return x, (*transposed(left), *right), y


def order(word: Word) -> tuple[object, ...]:
    """Shorter words first. Transposes count last, so that dropping them changes no other choice."""
    cores = [letter.args[0] if letter.op == "transpose" else letter for letter in word]
    return len(word), [rank(core) for core in cores], [letter.op == "transpose" for letter in word]


def is_canonical(x: Term, word: Word, y: Term) -> bool:
    """Whether <x, W y> is preferred to <y, W' x>."""
    return (rank(x), order(word)) <= (rank(y), order(transposed(word)))


def splits(product: Term) -> list[tuple[Term, Term]]:
    """Every way to share the letters of an inner product between its sides, and both ways round."""
    x, word, y = reading(product)
    pairs = [(acting(transposed(word[:k]), x), acting(word[k:], y)) for k in range(len(word) + 1)]
    return list(dict.fromkeys([*pairs, *((v, u) for u, v in pairs)]))


def _collected(terms: list[tuple[Key, Poly]]) -> dict[Key, Poly]:
    if len(terms) > _MOST_WORDS:
        raise TooLarge
    found: dict[Key, Poly] = {}
    for key, c in terms:
        found[key] = found.get(key, Poly()) + c
    return {key: c for key, c in found.items() if c.terms}


def words(matrix: Term) -> dict[Word, Poly]:
    """An outer product counts as a letter here."""
    match matrix.op, matrix.args:
        case "identity", _:
            return {(): _UNIT}
        case "matrix_add", summands:
            return _collected([item for summand in summands for item in words(summand).items()])
        case "matrix_scale", [c, inner]:
            return _collected([(word, polynomial(c) * k) for word, k in words(inner).items()])
        case "matrix_product", [left, right]:
            return _collected(
                [(u + v, j * k) for u, j in words(left).items() for v, k in words(right).items()]
            )
        case "transpose", [inner]:
            return {transposed(word): c for word, c in words(inner).items()}
    return {(matrix,): _UNIT}


def combination(vector: Term) -> dict[Term, Poly]:
    match vector.op, vector.args:
        case "zero_vector", _:
            return {}
        case "vector_add", summands:
            return _collected([item for summand in summands for item in combination(summand).items()])
        case "scale", [c, inner]:
            return _collected([(atom, polynomial(c) * k) for atom, k in combination(inner).items()])
        case "act", [matrix, inner]:
            pairs = [
                (word, j, atom, k)
                for word, j in words(matrix).items()
                for atom, k in combination(inner).items()
            ]
            return _collected([(acting(word, atom), j * k) for word, j, atom, k in pairs])
    return {vector: _UNIT}


def vector_of(coefficients: dict[Term, Term]) -> Term:
    parts = [atom if c is ONE else b.scale(c, atom) for atom, c in coefficients.items()]
    return reduce(b.vector_add, parts) if parts else b.ZERO_VECTOR


def canonical(term: Term) -> Term:
    """The same term for any two vectors, or matrices, that are the same combination."""
    if term.sort == "vector":
        found = combination(term)
        return vector_of({atom: found[atom].term for atom in sorted(found, key=rank)})
    parts = []
    for word, c in sorted(words(term).items(), key=lambda item: order(item[0])):
        product = reduce(b.matrix_product, word) if word else b.IDENTITY
        parts.append(product if c == _UNIT else b.matrix_scale(c.term, product))
    return reduce(b.matrix_add, parts) if parts else b.matrix_scale(0, b.IDENTITY)
