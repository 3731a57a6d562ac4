"""The prover's terms, put back into the author's notation. This is for display, and proves nothing."""

from collections.abc import Iterable
from copy import copy
from fractions import Fraction
from functools import lru_cache
from hashlib import blake2b
from math import prod

from flint import fmpz

from pacproof.logic.term import BINDERS, ONE, ZERO, Term, add, is_whole, mul, num
from pacproof.logic.traversal import conjuncts, fresh, substitute, subterms, unfold, variables
from pacproof.logic.types import IllTyped

_PRIME = 2**61 - 1


def _hashed(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest()) % _PRIME


@lru_cache(maxsize=2**15)
def fingerprint(term: Term) -> int:
    """Terms share it if they differ only by arithmetic, or by the rules of logarithms."""
    if term.op == "named":
        return fingerprint(term.args[-1])
    if term.op == "num":
        return term.value.numerator * pow(term.value.denominator, _PRIME - 2, _PRIME) % _PRIME
    if term.op == "ln":
        return _logarithm(term.args[0])
    if term.op in ("exp", "e", "sqrt") or (term.op == "pow" and not is_whole(term.args[1])):
        return _hashed("exp", _logarithm(term))
    if term.op == "and":
        return _hashed("and", sorted(map(fingerprint, conjuncts(unfold(term)))))
    parts = list(map(fingerprint, term.args))
    match term.op:
        case "add":
            return sum(parts) % _PRIME
        case "mul":
            return prod(parts) % _PRIME
        case "neg":
            return -parts[0] % _PRIME
        case "div":
            return parts[0] * pow(parts[1], _PRIME - 2, _PRIME) % _PRIME
        case "pow":
            return pow(parts[0], int(term.args[1].value) % (_PRIME - 1), _PRIME)
    return _hashed(term.op, term.name, parts)


def _logarithm(term: Term) -> int:
    match term.op:
        case "named":
            return _logarithm(term.args[-1])
        case "e":
            return 1
        case "exp":
            return fingerprint(term.args[0])
        case "mul":
            return sum(map(_logarithm, term.args)) % _PRIME
        case "div":
            return (_logarithm(term.args[0]) - _logarithm(term.args[1])) % _PRIME
        case "pow" | "sqrt":
            power = term.args[1] if term.op == "pow" else num(Fraction(1, 2))
            return _logarithm(term.args[0]) * fingerprint(power) % _PRIME
        case "num" if 0 < term.value.numerator < 2**40 > term.value.denominator:
            top, bottom = (fmpz(n).factor() for n in term.value.as_integer_ratio())
            powers = [*top, *((p, -k) for p, k in bottom)]
            return sum(int(k) * _hashed("ln", int(p)) for p, k in powers) % _PRIME
    return _hashed("ln of", fingerprint(term))


def written_size(term: Term) -> int:
    """Its size with definitions left folded."""
    return 1 + sum(map(written_size, term.args[:-1] if term.op == "named" else term.args))


class Notation:
    """The terms that an author wrote, each of which stands for all that are equal to it."""

    def __init__(self, written: Iterable[Term]) -> None:
        written = list(written)
        self._terms: dict[int, Term] = {}
        self._variables = variables(*written)
        self._letters = [(part.letter, part.args[1].sort) for part in subterms(*written) if part.letter]
        for term in sorted(subterms(*written), key=written_size):
            self._terms.setdefault(fingerprint(term), term)

    def including(self, term: Term) -> "Notation":
        """For a step whose "for all"s have been opened."""
        wider = Notation([term])
        wider._terms |= self._terms
        wider._variables = variables(*self._variables, term)
        wider._letters = self._letters
        return wider

    def folding(self, claim: Term) -> "Notation":
        """With the uses of the author's definitions in another result's claim."""
        own = {term.name for term in self._terms.values() if term.op == "named" and term.args[1:]}
        wider = copy(self)
        uses = (part for part in subterms(claim) if part.op == "named" and part.name in own)
        wider._terms = {fingerprint(use): use for use in uses} | self._terms
        return wider

    def __call__(self, term: Term) -> Term:
        done: dict[Term, Term] = {}
        for part in subterms(term):
            try:
                plain = _tidied(part.with_args(tuple(done[arg] for arg in part.args)))
            except IllTyped:  # an operator may need its argument written out, as `converges` does
                plain = part
            own = self._terms.get(fingerprint(part), plain) if part.args else plain
            fits = own.sort == part.sort or (own.sort, part.sort) == ("int", "real")
            # A short term of the prover's may say more than an equal one elsewhere in the proof.
            is_better = written_size(own) < written_size(plain) or (own.op == plain.op and own.size > 5)
            done[part] = own if fits and is_better and own.free <= part.free else plain
        return self._renamed(done[term])

    def _renamed(self, term: Term) -> Term:
        """A variable that the prover made up gets a letter that the author binds at its type, or else t."""
        for x in variables(term):
            if x not in self._variables and (x.name, x.sort) not in self._letters:
                letter = next((name for name, sort in self._letters if sort == x.sort), "t")
                term = substitute(term, {x: fresh(letter, x.sort, [term, *self._variables])})
        return term

    def has_names_for(self, term: Term) -> bool:
        """False if it speaks of a variable, an expectation or a set that only the prover brought in."""
        bound = (
            part for part in subterms(term, under_binders=False) if part.op in BINDERS and part.op != "sum"
        )
        return all(fingerprint(part) in self._terms for part in bound) and all(
            x in self._variables or x.sort == "int" or (x.name, x.sort) in self._letters
            for x in variables(term)
        )


def tidied(term: Term) -> Term:
    """For a formula into which 0 or n + 1 was put."""
    done: dict[Term, Term] = {}
    for part in subterms(term):
        done[part] = _tidied(part.with_args(tuple(done[arg] for arg in part.args)))
    return done[term]


def _tidied(term: Term) -> Term:
    """Without the clutter of substitution, such as x + 0, 1*x, x/1 and 1/(1/x)."""
    args = term.args
    if term.op == "add":
        if args[0].op == "add" and args[0].args[-1].op == args[-1].op == "num":
            args = (*args[0].args, *args[1:])
        constant = sum(arg.value for arg in args if arg.op == "num")
        if sum(arg.op == "num" for arg in args) > 1 or ZERO in args:
            return add(*(arg for arg in args if arg.op != "num"), *([num(constant)] if constant else []))
    elif term.op == "mul":
        if ZERO in args:
            return ZERO
        if num(-1) is args[0]:
            return _tidied(-mul(*args[1:]))
        if args[0].op == "num" and args[0].value.numerator == 1 < args[0].value.denominator:
            return mul(*args[1:]) / args[0].value.denominator
        return mul(*(arg for arg in args if arg is not ONE))
    elif term.op == "neg" and args[0].op == "neg":
        return args[0].args[0]
    elif (term.op in ("div", "pow") and args[1] is ONE) or (term.op == "div" and args[0] is ZERO):
        return args[0]
    elif term.op == "pow" and args[0] is ONE:
        return ONE
    elif term.op == "div" and args[0] is ONE and args[1].op == "div":
        return _tidied(args[1].args[1] / args[1].args[0])
    elif term.op == "lambda" and args[0].op == "app" and args[0].args[1:] == (args[1],):
        return term if args[0].args[0].mentions(args[1]) else args[0].args[0]
    elif term.op == "ln" and args[0] is ONE:
        return ZERO
    return term
