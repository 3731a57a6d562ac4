"""The variables that letters stand for, and the unknown functions that stand for the rest."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from pacproof.logic.latex import Spelling
from pacproof.logic.term import Term, forall, var
from pacproof.logic.traversal import variables
from pacproof.logic.types import NUMBERS, Sort, function, is_subtype, kind_of, parts
from pacproof.papers.math.elaboration.kinds import OUTCOME, Cell
from pacproof.papers.math.printing import latex
from pacproof.papers.math.syntax import Expr, Mark

_WORDS = {r"\varepsilon": "eps", r"\epsilon": "eps", r"\mathbf": "bold", r"\mathrm": "", r"\mathit": ""}
_WORDS |= {"*": "star", "+": "plus", "-": "minus", r"\infty": "oo", r"\nabla": "grad", r"\text": ""}
_WRAPPED = re.compile(r"(\\[A-Za-z]+)\{([^{}]*)\}")


def plain_name(text: str) -> str:
    r"""`\hat{p}_{1}'` is p_hat_1'. Different letters may share such a name; `Names` tells them apart."""

    def word(piece: str) -> str:
        return _WORDS.get(piece, piece.removeprefix(r"\math").lstrip("\\"))

    while (unwrapped := _WRAPPED.sub(lambda found: f"{found[2]} {word(found[1])} ", text)) != text:
        text = unwrapped
    name = "_".join(filter(None, map(word, re.findall(r"\\[A-Za-z]+|[A-Za-z0-9]+|[*+-]", text))))
    return (name if name[:1].isalpha() else f"u_{name}".rstrip("_")) + "'" * text.count("'")


def hole(number: int) -> Expr:
    return Mark(f"\0{number}\0")


def spelling(template: Expr) -> Spelling:
    pieces = latex(template, as_written=True).split("\0")
    return tuple(int(piece) if number % 2 else piece for number, piece in enumerate(pieces))


class Typed:
    """A term whose type is still being inferred, and which is built once that is done."""

    __slots__ = ("build", "cell")

    def __init__(self, cell: Cell, build: Callable[[], Term]) -> None:
        self.cell, self.build = cell, build


@dataclass(eq=False)
class Variable:
    """Its arguments are its hidden parameters and indices, and then the outcome if it is random."""

    text: str  # in LaTeX
    spelling: Spelling
    parameters: list[Cell] = field(default_factory=list)
    cell: Cell = field(default_factory=Cell)
    is_random: bool = False
    is_whole: bool = False
    is_bound: bool = False
    is_opaque: bool = False
    is_gradient: bool = False  # of what its letter names
    letter: str = ""  # as `letters` names it

    @property
    def sort(self) -> Sort:
        value = "int" if self.is_whole and self.cell.sort == "real" else self.cell.sort
        return function(*(cell.sort for cell in self.parameters), *[OUTCOME] * self.is_random, value)


@dataclass
class Frame:
    """The names that one binder binds, or else all the free ones."""

    names: frozenset[str] = frozenset()
    random: frozenset[str] = frozenset()
    variables: dict[Hashable, Variable] = field(default_factory=dict)
    aliases: dict[str, Typed] = field(default_factory=dict)  # such as the halves of a bound pair


class Names:
    """Gives each variable a name of its own, and remembers how the author wrote it."""

    def __init__(self) -> None:
        self.spellings: dict[str, Spelling] = {}
        self.opaque: set[str] = set()
        self.coercions: frozenset[tuple[str, Sort]] = frozenset()
        self._bound: set[str] = set()
        self._names: dict[Hashable, str] = {}

    def _name(self, key: Hashable, wanted: str, written: Spelling) -> str:
        if key not in self._names:
            stem, primes, count, name = wanted.rstrip("'"), "'" * wanted.count("'"), 1, wanted
            while name in self.spellings or name in ("e", "pi", "oo"):
                count += 1
                name = f"{stem}_{count}{primes}" if wanted not in ("e", "pi") or count > 2 else f"{stem}_var"
            self._names[key], self.spellings[name] = name, written
        return self._names[key]

    def term(self, variable: Variable) -> Term:
        wanted = plain_name(variable.text)
        if variable.parameters and variable.letter.endswith("_"):
            wanted = wanted.replace("'", "_prime") + "_"
        name = self._name(variable, f"bound_{wanted}" if variable.is_bound else wanted, variable.spelling)
        if variable.is_opaque:
            self.opaque.add(name)
        if variable.is_bound:
            self._bound.add(name)
        return var(name, variable.sort)

    def closed(self, formula: Term) -> Term:
        """For all values of the variables that are bound where it arose."""
        for x in variables(formula):
            formula = forall(x, formula) if x.name in self._bound else formula
        return formula

    def special(self, name: str, sort: Sort, written: Spelling, key: Hashable = None) -> Term:
        """A variable that the notation implies, such as the probability measure."""
        return var(self._name((name, sort, key), name, written), sort)

    def unknown(
        self, written: Spelling, arguments: Sequence[Term], result: Sort, key: Hashable = None
    ) -> Term:
        """Notation whose meaning is not encoded, as a function of its parts."""
        sort = function(*(_widest(argument.sort) for argument in arguments), result)
        text = " ".join(piece for piece in written if isinstance(piece, str))
        symbol = self.special(_short_name(text, result), sort, written, (written, key))
        self.opaque.add(symbol.name)
        return symbol(*arguments) if arguments else symbol

    def coerced(self, term: Term, sort: Sort) -> Term:
        """Where the evidence on a type conflicts, nothing is assumed of how the two readings relate."""
        if is_subtype(term.sort, sort):
            return term
        symbol = self.special("as_" + kind_of(sort), function(_widest(term.sort), sort), ("", 0, ""))
        self.opaque.add(symbol.name)
        self.coercions |= symbol.free
        return symbol(term)


def _short_name(text: str, result: Sort) -> str:
    words = (
        plain_name(text.replace(r"\|", " norm ")).rstrip("'").split("_") if re.search(r"\w|\|", text) else []
    )
    return "_".join(list(dict.fromkeys(words))[:3]) or ("law" if kind_of(result) == "dist" else "unknown")


def _widest(sort: Sort) -> Sort:
    if kind_of(sort) == "function":
        return function(parts(sort)[0], _widest(parts(sort)[1]))
    if isinstance(sort, str):
        return "real" if sort in NUMBERS else sort
    return sort._replace(args=tuple(map(_widest, sort.args)))
