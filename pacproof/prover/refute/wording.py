"""A model in words that a person can check: "X is 0 or 2, each with probability 1/2"."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import cast

from flint import ctx

from pacproof.kernel.confirmation import ModelChecker
from pacproof.logic.build import ZERO_VECTOR
from pacproof.logic.models import folding
from pacproof.logic.models.model import Model
from pacproof.logic.models.objects import Distribution, Function, Object, Set
from pacproof.logic.term import Sort, Term, add, num
from pacproof.logic.traversal import opened, subterms, variables
from pacproof.logic.types import kind_of, parts
from pacproof.logic.values import Evaluation, ball, between

_LONGEST_EXACT = 40  # characters; a longer irrational is shown by its first digits


def digits(number: Term, count: int = 5, model: Model | None = None) -> str:
    """Rounded to so many significant digits, all of which are right."""
    with ctx.workprec(1024):
        roots = {
            root.variable: between(root.lo.value, root.hi.value) for root in (model.roots if model else ())
        }
        text: str = ball(Evaluation(roots).value(number)).str(count, radius=False)
    mantissa, e, exponent = text.partition("e")
    return (
        "0"
        if mantissa == "0"
        else (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + e + exponent
    )


class Wording:
    def __init__(self, formulas: Sequence[Term], model: Model) -> None:
        self._model, self._values = model, dict(model.values)
        self._grounding = ModelChecker(model).grounding
        self._variables = variables(*formulas)
        sorts = {part.sort for part in subterms(*formulas)}
        self._spaces = {parts(sort)[0] for sort in sorts if kind_of(sort) == "dist"} & set(
            self._grounding.sizes
        )

    def witness(self) -> dict[str, str]:
        """A text for each variable, or for each entry of its table."""
        model, defined, found = self._model, dict(self._model.definitions), dict[str, str]()
        roots = {root.variable: root for root in model.roots}
        lone = self._lone_random_variable()
        for x in dict.fromkeys([*self._values, *self._variables] if model.is_plain else self._variables):
            with suppress(ArithmeticError):
                if x in roots:
                    found[x.name] = f"the zero of {_tidied(roots[x].polynomial)} near {digits(x, 6, model)}"
                elif lone and x in lone:
                    found |= {x.name: self._law(*lone)} if x is lone[0] else {}
                elif x in self._values and x.sort in ("real", "int", "class") and x not in defined:
                    found[x.name] = str(self._values[x] if model.is_plain else _tidied(self._values[x]))
                elif x in defined and (kind_of(x.sort) != "function" or self._is_random(x.sort)):
                    found[x.name] = self.text(x)
                elif x in self._values:
                    found |= dict(self._entries(x.name, self._values[x], (), (), is_rest=x in defined))
        for formula, term in model.witnesses:
            name = opened(formula, self._variables)[1].name
            with suppress(ArithmeticError):
                found |= {key: text for key, text in self._entries(name, term, (), ()) if key not in found}
        for sort, size in self._grounding.sizes.items():
            if (sort not in self._spaces and any(x.sort == sort for x in self._variables)) or any(
                sort in parts(x.sort)[:1] and sort not in self._spaces for x in self._variables
            ):
                found.setdefault(
                    str(sort), "{" + ", ".join(self._text(num(k), sort) for k in range(size)) + "}"
                )
        return found

    def _is_random(self, sort: Sort) -> bool:
        return (
            kind_of(sort) == "function"
            and parts(sort)[0] in self._spaces
            and kind_of(parts(sort)[1]) != "function"
        )

    def _lone_random_variable(self) -> tuple[Term, Term] | None:
        """It and the distribution, if nothing else speaks of outcomes. Its law then says all."""
        about = [x for x in self._variables if any(space in _within(x.sort) for space in self._spaces)]
        about.sort(key=lambda x: kind_of(x.sort) == "dist")
        is_lone = len(about) == 2 and self._is_random(about[0].sort) and kind_of(about[1].sort) == "dist"
        return (about[0], about[1]) if is_lone else None

    def _law(self, x: Term, distribution: Term) -> str:
        at, atoms = (
            self._grounding.of_kind(Function, x, {}).at,
            self._grounding.of_kind(Distribution, distribution, {}).atoms,
        )
        return self._text(Distribution(tuple((at(w), p) for w, p in atoms)), parts(x.sort)[1], is_law=True)

    def _entries(
        self,
        name: str,
        term: Term,
        arguments: tuple[str, ...],
        cases: tuple[str, ...],
        *,
        is_rest: bool = False,
    ) -> Iterator[tuple[str, str]]:
        """The rows of a table. `is_rest` marks one that counts only where a definition is silent."""
        term = self._chosen(term)
        if kind_of(term.sort) != "function" or self._is_random(term.sort):
            label = f"{name}({', '.join(arguments)})" if arguments else name
            cases = (
                (*cases, "where it is not defined")
                if is_rest and not all(map(_is_numeral, arguments))
                else cases
            )
            yield (
                " ".join([label, *cases[:1], *(f"and {case.removeprefix('for ')}" for case in cases[1:])]),
                self.text(term),
            )
        elif elements := [x for x in self._model.elements if x.sort == parts(term.sort)[0]]:
            for x in elements:
                yield from self._entries(name, term(x), (*arguments, x.name), cases, is_rest=is_rest)
        elif term.op == "lambda":
            body, x = opened(term, self._variables)
            for argument, case, branch in self._cases(body, x):
                yield from self._entries(
                    name, branch, (*arguments, argument), (*cases, *case), is_rest=is_rest
                )

    def _chosen(self, term: Term) -> Term:
        """Past the tests of elements, which are settled."""
        names = frozenset().union(*(x.free for x in self._model.elements))
        head = term.args[0] if term.op == "app" else term
        if head.op == "if" and head.args[0].free <= names:
            branch = head.args[1 if self._grounding.decide(self._grounding.scalar(head.args[0], {})) else 2]
            return self._chosen(branch if head is term else branch(*term.args[1:]))
        return term

    def _cases(self, body: Term, x: Term) -> Iterator[tuple[str, tuple[str, ...], Term]]:
        """The argument to show, the case that it is in, and the value there."""
        last: Term | None = None
        rest: tuple[str, ...] = ()
        while body.op == "if" and body.args[0].mentions(x):
            test, there, body = body.args
            if test.op == "==" and test.args[0] is x:
                yield self.text(test.args[1]), (), there
                rest = ("elsewhere",)
            elif test.op == "<=" and test.args[0] is x and x.sort == "int":
                first, last = None if last is None else num(last.value + 1), test.args[1]
                span = f"for {x} <= {last}" if first is None else f"for {first} <= {x} <= {last}"
                yield (str(last), (), there) if first is last else (x.name, (span,), there)
                rest = (f"for {x} >= {last.value + 1}",)
            else:
                yield x.name, (f"for {test}",), there
                rest = ("elsewhere",)
        yield x.name, rest, body

    def text(self, term: Term) -> str:
        """The value of a term. A formula in a function's argument stays a formula."""
        names = frozenset().union(*(x.free for x in (*self._model.elements, *self._variables)))
        if not term.free <= names:
            return str(_tidied(term))
        return self._text(self._grounding.meaning(term, {}), term.sort)

    def _text(self, x: Object, sort: Sort, *, is_law: bool = False) -> str:
        kind, inner = kind_of(sort), parts(sort)
        if isinstance(x, Distribution):
            masses: dict[str, Term] = {}
            for outcome, p in x.atoms:
                key = self._text(outcome, sort if is_law else inner[0])
                masses[key] = folding.plus(masses.get(key, num(0)), p)
            if len(masses) == 1:
                return f"{next(iter(masses))} with certainty"
            if len(set(masses.values())) == 1:
                return (
                    f"{_listed(list(masses), 'or')}, each with probability {self._text(masses[key], 'real')}"
                )
            return _listed(
                [f"{key} with probability {self._text(p, 'real')}" for key, p in masses.items()], "or"
            )
        if isinstance(x, Function):
            return self._function(x, sort)
        if isinstance(x, Set):
            try:
                return (
                    "{"
                    + ", ".join(self._text(member, inner[0]) for member in self._grounding.members(x))
                    + "}"
                )
            except ArithmeticError:
                return next(
                    (str(t) for t in self._values.values() if self._grounding.known.get((t,)) is x),
                    "an infinite set",
                )
        if isinstance(x, tuple):
            sorts = inner or cast(list[Sort], ["real" if kind == "vector" else "vector"] * len(x))
            texts = ", ".join(map(self._text, x, sorts))
            return f"rows {texts}" if kind == "matrix" else f"({texts})"
        if kind == "variable":
            return [y.name for y in self._model.elements if y.sort == sort][int(x.value)]
        if kind == "bool":
            return "true" if self._grounding.decide(x) else "false"
        exact = str(_tidied(x))
        return (
            exact if x.op == "num" or len(exact) <= _LONGEST_EXACT else f"about {digits(x, 6, self._model)}"
        )

    def _function(self, function: Function, sort: Sort) -> str:
        domain, result = parts(sort)
        places = self._grounding.all_of_type(domain)
        if places is None:
            return (
                "a function with "
                + ", ".join(f"{self._text(function.at(num(i)), result)} at {i}" for i in (1, 2))
                if domain == "int"
                else "a function"
            )
        groups: dict[str, list[str]] = {}
        for place in places:
            groups.setdefault(self._text(function.at(place), result), []).append(self._text(place, domain))
        if result == "bool" and domain in self._spaces:
            return "the event {" + ", ".join(groups.get("true", [])) + "}"
        if self._is_knowledge(sort):
            return "the partition " + ", ".join("{" + ", ".join(group) + "}" for group in groups.values())
        if len(groups) == 1:
            return f"{next(iter(groups))} everywhere"
        return "; ".join(f"{text} at {', '.join(group)}" for text, group in groups.items())

    def _is_knowledge(self, sort: Sort) -> bool:
        """Whether its values are never looked at, so that all it does is to tell outcomes apart."""
        domain, result = parts(sort)
        is_label = kind_of(result) == "variable" and result not in self._spaces and domain in self._spaces
        return is_label and not any(result == x.sort or result in _taken(x.sort) for x in self._variables)


def _within(sort: Sort) -> list[Sort]:
    return [sort, *(inner for part in parts(sort) for inner in _within(part))]


def _taken(sort: Sort) -> list[Sort]:
    """The types of a function's arguments, or of the members of a set or a distribution."""
    return [parts(sort)[0], *_taken(parts(sort)[1])] if kind_of(sort) == "function" else list(parts(sort))


def _is_numeral(text: str) -> bool:
    return text.lstrip("-").isdigit()


def _listed(texts: list[str], word: str) -> str:
    return f"{', '.join(texts[:-1])} {word} {texts[-1]}"


def _tidied(term: Term) -> Term:
    """A formula without the parts that a coefficient of 0 or 1 makes idle."""
    if not term.args or term.nesting:
        return term
    term = term.with_args(tuple(map(_tidied, term.args)))
    op, args = term.op, term.args
    zeros = [
        arg.op == "zero_vector" or (arg.op == "coordinates" and all(x is num(0) for x in arg.args))
        for arg in args
    ]
    if op == "inner" and any(zeros):
        return num(0)
    if op == "vector_add" and any(zeros):
        return args[zeros[0]]
    if op == "scale" and (args[0] is num(0) or args[0] is num(1)):
        return args[1] if args[0].value else ZERO_VECTOR
    if op not in ("add", "mul", "div"):
        return term
    term = folding.fold(op, *(folding.fold("neg", *arg.args) if arg.op == "neg" else arg for arg in args))
    return add(*map(_signed, folding.summands(term)))


def _signed(summand: Term) -> Term:
    """So that it prints as a difference."""
    return -folding.fold("neg", summand) if folding.factors(summand)[0] < 0 else summand
