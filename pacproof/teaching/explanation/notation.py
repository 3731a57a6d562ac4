"""The prover's terms, put back into the author's notation. This is for display, and proves nothing."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from math import prod

from flint import fmpz

from pacproof.language.document import Definition
from pacproof.logic.relations import ORDERS, STRICT
from pacproof.logic.term import BINDERS, ONE, ZERO, Term, add, is_whole, mul, num, pattern_var
from pacproof.logic.traversal import conjuncts, fresh, substitute, subterms, unfold, variables
from pacproof.logic.types import IllTyped
from pacproof.prover.facts import sides
from pacproof.prover.rewrite.atoms import is_closed
from pacproof.prover.rewrite.matching import Matcher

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


def meaning_of(term: Term) -> Term:
    """With its outermost names written out."""
    return meaning_of(term.args[-1]) if term.op == "named" else term


def written_size(term: Term) -> int:
    """Its size with definitions left folded."""
    return 1 + sum(map(written_size, term.args[:-1] if term.op == "named" else term.args))


class Notation:
    """The terms that an author wrote, each of which stands for all that are equal to it."""

    def __init__(self, written: Iterable[Term], lets: Sequence[Definition] = ()) -> None:
        written, self._lets = list(written), lets
        self._terms: dict[int, Term] = {}
        self._variables = variables(*written)
        self._letters = [(part.letter, part.args[1].sort) for part in subterms(*written) if part.letter]
        for term in sorted(subterms(*written), key=written_size):
            self._terms.setdefault(fingerprint(term), term)

    def including(self, term: Term) -> "Notation":
        """For a step whose "for all"s have been opened."""
        wider = Notation([term], self._lets)
        wider._terms |= self._terms
        wider._variables = variables(*self._variables, term)
        wider._letters = self._letters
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
            is_better = written_size(own) < written_size(plain) or (
                own.op == plain.op != "app" and own.size > 5
            )
            done[part] = own if fits and is_better and own.free <= part.free else plain
            if done[part] is plain and (folded := self._as_let(plain)) is not None:
                done[part] = folded
        return self._renamed(done[term])

    def _as_let(self, term: Term) -> Term | None:
        """One of the author's abbreviations, at arguments at which the author did not write it."""
        for let in self._lets if term.size > 5 else ():
            if not let.parameters or meaning_of(let.body).op != meaning_of(term).op:
                continue
            holes = {x: pattern_var(x.name, x.sort) for x in let.parameters}
            # The matcher takes no value with a bound variable in it.
            masks = {
                x: fresh(f"free{k}", x.sort, [term])
                for k, x in enumerate(variables(term))
                if not is_closed(x)
            }
            pattern, target = substitute(unfold(let.body), holes), substitute(unfold(term), masks)
            for found in islice(Matcher(list(holes.values())).match(pattern, target, {}), 1):
                with suppress(IllTyped, KeyError):
                    use = let.applied(*(tidied(found[hole]) for hole in holes.values()))
                    use = substitute(use, {mask: x for x, mask in masks.items()})
                    if fingerprint(use) == fingerprint(term) and written_size(use) < written_size(term):
                        return use
        return None

    def opened(self, function: Term) -> tuple[Term, Term]:
        """The body and the variable, which gets a letter that the author binds at its type."""
        sort = function.args[1].sort
        letters = (name for name, own in self._letters if own == sort and (name, sort) not in function.free)
        is_own = (function.letter, sort) in self._letters
        x = fresh(function.letter if is_own else next(letters, function.letter or "x"), sort, [function])
        return substitute(function.args[0], {function.args[1]: x}), x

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


def is_same(a: Term, b: Term) -> bool:
    return _as_gap(unfold(a)) == _as_gap(unfold(b))


def _as_gap(formula: Term) -> object:
    """The same for a < b and b > a, and for a == b and b == a."""
    if formula.op == "==":
        return frozenset(map(fingerprint, formula.args))
    if formula.op in ORDERS:
        return formula.op in STRICT, tuple(map(fingerprint, sides(formula)))
    return fingerprint(formula)
