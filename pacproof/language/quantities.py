"""The quantities of a class. They are folded names, and proofs/definitions.pac defines them."""

from dataclasses import dataclass

from pacproof.logic.term import Sort, Term, call
from pacproof.logic.types import function, set_of


@dataclass(frozen=True)
class Signature:
    arguments: tuple[Sort, ...]
    result: Sort
    words: str = ""


QUANTITIES = {
    "vc": Signature(("class",), "int", "the VC dimension of H; -1 if it is infinite or H is empty"),
    "size": Signature(("class",), "int", "the number of distinct concepts in H; 0 if it is infinite"),
    "growth": Signature(
        ("class", "int"), "int", "the most labelings that H gives to any m points, repeats allowed"
    ),
    "bad_consistent": Signature(
        ("class", "int", "real"),
        "real",
        "the worst probability, over targets in H and distributions, that a concept of H with error "
        "at least eps agrees with the target on m samples",
    ),
    "erm_failure": Signature(
        ("class", "int", "real"),
        "real",
        "the worst probability, over distributions with any labels, that an empirical risk minimiser "
        "on m samples has error at least eps above the best in H",
    ),
    "deviation": Signature(
        ("class", "int", "real"),
        "real",
        "the worst probability, over distributions with any labels, that some concept of H has a "
        "training error on m samples at least eps away from its true error",
    ),
    "bad_survivor": Signature(
        ("class", "real", "real"),
        "real",
        "the worst probability, over targets, distributions and numberings of a countable H, that some "
        "concept number i with error at least eps agrees with the target on the first m(i, eps, delta) "
        "samples, for the m of Lemma 3",
    ),
    "least_overrun": Signature(
        ("int", "int", "real", "real"),
        "real",
        "the least, over learners that keep the (eps, delta) promise for every labeling of d equally likely "
        "points, of the probability of drawing more than n samples on the worst labeling",
    ),
}

# The concrete classes whose concepts proofs/definitions.pac sets out, in terms of `coordinate`.
CLASSES = {"k_dnf": Signature(("int", "int"), "class")}
# Coordinate i of a point. Nothing is assumed of it.
COORDINATE = Signature(("point", "int"), "bool")


def concepts_of(concept_class: Term) -> Term:
    """A class, where a set is needed: its concepts, as functions on some type of points."""
    return call("concepts", set_of(function("point", "bool")), concept_class)
