"""Kinds of atom."""

from functools import lru_cache

from pacproof.kernel.algebra import is_arithmetic
from pacproof.logic.relations import RELATIONS
from pacproof.logic.signature import PIECEWISE, SCALAR_OPERATORS
from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms
from pacproof.logic.types import NUMBERS

# Finer roots and higher powers than this go through exp and ln, to keep degrees low.
MAX_DEGREE = 12


def is_root(atom: Term) -> bool:
    if atom.op != "pow" or atom.args[1].op != "num":
        return False
    return atom.args[1].value.numerator == 1 and 1 < root_degree(atom) <= MAX_DEGREE


def root_degree(root: Term) -> int:
    return root.args[1].value.denominator


def is_settled(atom: Term) -> bool:
    """Whether knowing more signs could not simplify the atom."""
    if atom.op in ("exp", "ln") or is_root(atom):
        inner = list(subterms(atom.args[0]))
        whole = atom.op == "exp" or not any(part.op in ("div", "pow") for part in inner)
        return whole and all(is_arithmetic(part) or is_settled(part) for part in inner)
    return atom.op in ("var", "pi")


def is_smooth(term: Term, x: Term) -> bool:
    """Whether the kernel can differentiate the term in x."""
    varying = (part for part in subterms(term, under_binders=False) if part.mentions(x))
    return all(is_arithmetic(part) or part.op in ("var", "exp", "ln", "pow") for part in varying)


@lru_cache(maxsize=4096)
def atoms_in(*terms: Term) -> tuple[Term, ...]:
    """The atoms that a polynomial solver sees: it looks inside abs, min and max, and no further."""
    found: dict[Term, None] = {}
    for term in terms:
        if is_arithmetic(term) or term.op in PIECEWISE or term.sort == "bool":
            found |= dict.fromkeys(atoms_in(*term.args) if term.op not in ("forall", "converges") else ())
        else:
            found[term] = None
    return tuple(found)


def is_unknown(term: Term) -> bool:
    """Whether the term is a number that numeric variables do not fix, such as f(x) or a sum of f."""
    if term.op == "sum":
        return has_unknowns(term.args[0])
    return term.sort in NUMBERS and term.op not in SCALAR_OPERATORS and term.op not in ("var", "num")


def has_unknowns(term: Term) -> bool:
    return any(map(is_unknown, leaves(term)))


@lru_cache(maxsize=16384)
def leaves(*terms: Term) -> tuple[Term, ...]:
    """The numeric variables and the unknown values, outside any other unknown value."""
    if len(terms) != 1:
        return tuple(dict.fromkeys(leaf for term in terms for leaf in leaves(term)))
    [term] = terms
    if term.sort in NUMBERS and (term.op == "var" or is_unknown(term)):
        return terms
    if term.op == "sum":
        return (*(x for x in leaves(term.args[0]) if x is not term.args[1]), *leaves(*term.args[2:]))
    if term.sort in NUMBERS or term.op in (*RELATIONS, "and", "or", "not", "implies", "integer"):
        return leaves(*term.args)
    return ()
