"""Kinds of atom."""

from functools import lru_cache

from pacproof.kernel.algebra import is_arithmetic
from pacproof.logic.term import Term
from pacproof.logic.traversal import subterms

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
        if is_arithmetic(term) or term.op in ("abs", "min", "max") or term.sort == "bool":
            found |= dict.fromkeys(atoms_in(*term.args) if term.op not in ("forall", "converges") else ())
        else:
            found[term] = None
    return tuple(found)
