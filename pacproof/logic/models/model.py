"""A finite model, as it is stored and shown."""

from dataclasses import dataclass

from pacproof.logic.build import lam
from pacproof.logic.term import Term, var
from pacproof.logic.types import kind_of, parts


@dataclass(frozen=True)
class Root:
    """The variable stands for a zero of the polynomial, which changes sign between the two numbers."""

    variable: Term
    polynomial: Term
    lo: Term
    hi: Term


@dataclass(frozen=True)
class Model:
    """A meaning for the variables of a problem. Its terms mention no variables but elements and roots.

    A variable without a value may hold anything: nothing that is confirmed in the model depends on it.
    """

    values: tuple[tuple[Term, Term], ...] = ()
    # Distinct variables that make up their types, each of which is a type variable.
    elements: tuple[Term, ...] = ()
    dimension: int = 2
    # Variables with the givens that define them. Where a definition is silent, the value counts.
    definitions: tuple[tuple[Term, Term], ...] = ()
    # Quantified formulas, each with a value of its variable that may settle it.
    witnesses: tuple[tuple[Term, Term], ...] = ()
    roots: tuple[Root, ...] = ()

    @property
    def is_plain(self) -> bool:
        """Whether substituting the values says all that there is to say."""
        return not (self.elements or self.definitions or self.witnesses or self.roots)


def linear(function: Term, height: Term, slope: Term | None) -> Term:
    """A function of the same type that is height + slope * its first argument, or else constant."""
    arguments, sort = list[Term](), function.sort
    while kind_of(sort) == "function":
        domain, sort = parts(sort)
        arguments.append(var("x" + "'" * len(arguments), domain))
    term = height if slope is None else height + slope * arguments[0]
    for x in reversed(arguments):
        term = lam(x, term)
    return term
