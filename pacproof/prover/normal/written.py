"""A term's summands and factors as they are written, before anything is expanded."""

from fractions import Fraction

from pacproof.logic.term import Term


def summands(term: Term) -> list[tuple[int, Term]]:
    """Each with its sign."""
    if term.op == "neg":
        return [(-sign, part) for sign, part in summands(term.args[0])]
    return [part for arg in term.args for part in summands(arg)] if term.op == "add" else [(1, term)]


def multiples(term: Term) -> list[tuple[Fraction, Term]]:
    """As `summands`, with numerical coefficients taken out too."""
    found: list[tuple[Fraction, Term]] = []
    for sign, part in summands(term):
        if part.op == "div" and part.args[1].op == "num" and part.args[1].value:
            found += [(sign * c / part.args[1].value, x) for c, x in multiples(part.args[0])]
        elif part.op == "mul" and len(part.args) == 2 and part.args[0].op == "num":
            found += [(sign * c * part.args[0].value, x) for c, x in multiples(part.args[1])]
        else:
            found.append((Fraction(sign), part))
    return found


def factors(term: Term) -> list[tuple[int, Term]]:
    """Each with its exponent, which is -1 below the line."""
    if term.op == "div":
        return [*factors(term.args[0]), *((-power, part) for power, part in factors(term.args[1]))]
    return [part for arg in term.args for part in factors(arg)] if term.op == "mul" else [(1, term)]
