"""Terms that the scalar prover cannot look into, and polynomials in them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from pacproof.kernel.algebra import is_arithmetic
from pacproof.logic.roles import Role
from pacproof.logic.signature import SCALAR_OPERATORS
from pacproof.logic.term import BINDERS, Term, eq, is_whole, pattern_var
from pacproof.logic.traversal import substitute, subterms
from pacproof.logic.types import NUMBERS
from pacproof.prover import facts
from pacproof.prover.facts import Fact
from pacproof.prover.normal.polynomials import Poly, monomial_term

_HIGHEST_POWER = 6


def is_foreign(term: Term) -> bool:
    if term.op in ("num", "var"):
        return term.sort not in NUMBERS
    if term.op in ("sum", "converges"):
        return any(map(is_foreign, subterms(*term.args[:1])))
    if term.op in ("==", "!="):
        return term.args[0].sort not in NUMBERS
    return term.op == "forall" or term.op not in SCALAR_OPERATORS


@lru_cache(maxsize=4096)
def foreign_in(term: Term) -> tuple[Term, ...]:
    """The outermost foreign subterms."""
    if is_foreign(term):
        return (term,)
    args = term.args[2:] if term.op in BINDERS else term.args
    return tuple(dict.fromkeys(atom for arg in args for atom in foreign_in(arg)))


@lru_cache(maxsize=4096)
def unknowns_in(term: Term) -> tuple[Term, ...]:
    """What linear arithmetic takes for unknowns, with the variables that stand outside foreign terms."""
    if term.op == "var" or (is_foreign(term) and term.op not in ("indicator", "if", "==", "!=")):
        return (term,)
    found = [
        part for arg in term.args for part in unknowns_in(arg) if term.op not in BINDERS or is_closed(part)
    ]
    return tuple(dict.fromkeys([*found, *[term] * (term.op in ("indicator", "if"))]))


def is_closed(term: Term) -> bool:
    """Whether it mentions no variable of a binder that it was taken out of."""
    return Role.BOUND not in term.roles


def outside_binders(*terms: Term) -> Iterator[Term]:
    return subterms(*terms, under_binders=False)


def is_polynomial_step(term: Term) -> bool:
    if term.op == "div":
        return term.args[1].op == "num" and term.args[1].value != 0
    if term.op == "pow":
        if term.args[0].op == "norm":
            return False  # an even power of it is an inner product
        return is_whole(term.args[1]) and 0 <= term.args[1].value <= _HIGHEST_POWER
    return term.op in ("num", "add", "neg", "mul")


def polynomial(term: Term) -> Poly:
    """Expanded, with whatever needs a side condition left as an atom."""
    if not is_polynomial_step(term):
        return Poly.of(term)
    if term.op == "num":
        return Poly.constant(term.value)
    first, *rest = map(polynomial, term.args[:1] if term.op in ("div", "pow") else term.args)
    if term.op in ("neg", "div"):
        return first.scaled(-1 if term.op == "neg" else Fraction(1) / term.args[1].value)
    if term.op == "pow":
        return first ** int(term.args[1].value)
    for other in rest:
        first = first + other if term.op == "add" else first * other
    return first


def apart(term: Term, x: Term) -> tuple[Term, list[tuple[Term, Term]]]:
    """What does not mention x, and the other terms, each as a coefficient and a product of what does."""
    groups = polynomial(_with_reciprocals(term, x)).grouped(lambda atom: atom.mentions(x))
    fixed = groups.pop(frozenset(), Poly())
    return fixed.term, [(coefficient.term, monomial_term(moving)) for moving, coefficient in groups.items()]


def _with_reciprocals(term: Term, x: Term) -> Term:
    if term.op == "div" and term.mentions(x) and not term.args[1].mentions(x):
        return _with_reciprocals(term.args[0], x) * (1 / term.args[1])
    return (
        term.with_args(tuple(_with_reciprocals(a, x) for a in term.args))
        if is_polynomial_step(term)
        else term
    )


def _leaves(term: Term) -> Iterable[Term]:
    return [leaf for arg in term.args for leaf in _leaves(arg)] if is_polynomial_step(term) else [term]


def _is_of_a_length(term: Term) -> bool:
    return term.op == "pow" and term.args[0].op == "norm" and term.args[1].value >= 0


def same_polynomial(left: Term, right: Term) -> Fact | None:
    """left == right, where both expand alike. The kernel would look into quotients, so they are hidden."""
    if left is right:
        return None
    names = names_for(t for t in _leaves(left - right) if is_arithmetic(t) and not _is_of_a_length(t))
    if not names:
        return facts.algebra(left, right, [])
    general = facts.algebra(_hidden(left, names), _hidden(right, names), [])
    fact = facts.instance(general, {x: leaf for leaf, x in names.items()})
    return fact if fact.formula is eq(left, right) else facts.hence(eq(left, right), fact)


def names_for(terms: Iterable[Term]) -> dict[Term, Term]:
    return {term: pattern_var(f"atom{k}", term.sort) for k, term in enumerate(dict.fromkeys(terms))}


def _hidden(term: Term, names: dict[Term, Term]) -> Term:
    if is_polynomial_step(term):
        return term.with_args(tuple(_hidden(arg, names) for arg in term.args))
    return names.get(term, term)


def replaced(term: Term, atoms: dict[Term, Term]) -> Term:
    """With these atoms replaced where they stand outside all other foreign terms."""
    return substitute(term, {atom: atoms.get(atom, atom) for atom in foreign_in(term)})
