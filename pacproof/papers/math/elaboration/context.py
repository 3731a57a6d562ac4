"""The state of one elaboration, and what every part of it needs."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from pacproof.language.sizes import past_limit
from pacproof.logic import build
from pacproof.logic.term import TRUE, Term, apply
from pacproof.logic.types import Sort, dist
from pacproof.papers.math.binders import free_names, head, letters
from pacproof.papers.math.elaboration.kinds import OUTCOME, Cell, Inference, Kind, Weight
from pacproof.papers.math.elaboration.scope import Frame, Names, Typed, Variable, hole, plain_name, spelling
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.choices import Chooser
from pacproof.papers.math.reading.setting import Setting
from pacproof.papers.math.syntax import Expr, Mark, Symbol, Words, rebuilt, walk
from pacproof.runtime.errors import InputError, Span


class Context:
    """`read` elaborates any node; it is given from outside, so that the parts need not import each other."""

    def __init__(
        self,
        read: Callable[["Context", Expr], Typed],
        setting: Setting,
        random: frozenset[str],
        chooser: Chooser,
        *,
        is_paper: bool,
    ) -> None:
        self._read, self.setting, self.uses, self.chooser = read, setting, setting.uses, chooser
        self.is_paper = is_paper  # and not a lone formula, whose givens say all that is known
        self.inference, self.names = Inference(), Names()
        self.frames = [Frame(random=random)]
        self.background: list[Callable[[], Term]] = []
        self.logarithms: dict[str, Span | None] = {}  # those with no base, and where each is first
        self.norms: set[Expr] = set()  # the orders of those that are taken of vectors
        self.in_the_plane: dict[Term, Callable[[Term], Term]] = {}  # what some unknown functions mean there
        self.frobenius: Callable[[Term], Term] | None = None  # that norm, if it is taken
        self.likely_whole: dict[Variable, None] = {}  # subscripts, which a counterexample has to keep whole
        self.summed: list[Cell] = []  # the types of the variables of sums with no range
        self._indices: dict[Cell, str] = {}
        self._cells: dict[Hashable, Cell] = {}
        # Whether a proof may use the formula at hand (True), has to show it (False), or both (None).
        self.is_granted: bool | None = None
        self.declaring: Frame | None = None  # whose variables the formula at hand may give a type
        self.is_partial = False  # only a consequence of the formula at hand has been kept
        self.is_guessed = False  # a range was guessed, so no counterexample can be trusted
        self.outcome = self.names.special("outcome", OUTCOME, (r"\omega",))

    @property
    def ambient(self) -> Term:
        return self.names.special("Pr", dist(OUTCOME), (r"\Pr",))

    def read(self, node: Expr) -> Typed:
        """As a part of something else, where it declares nothing."""
        with self.position(None):
            return self._read(self, node)

    def statement(self, node: Expr) -> Typed:
        """In the position of the formula at hand."""
        return self.expecting(self._read(self, node), "bool", Weight.STRUCTURE)

    def formula(self, node: Expr) -> Typed:
        return self.expecting(self.read(node), "bool", Weight.STRUCTURE)

    def number(self, node: Expr) -> Typed:
        return self.expecting(self.read(node), "number", Weight.NUMBER)

    def expecting(self, typed: Typed, kind: Kind, weight: Weight) -> Typed:
        self.inference.expect(typed.cell, kind, weight)
        cell = Cell(kind)
        return Typed(cell, lambda: self.built(typed, cell.sort))

    def built(self, typed: Typed, sort: Sort | None = None) -> Term:
        """The term, as one of this sort or else of its own inferred one."""
        term, sort = typed.build(), sort or typed.cell.sort
        if cause := past_limit(term):
            raise InputError(cause)
        if term.sort == "bool" and sort == "real":
            return build.indicator(term)
        return self.names.coerced(term, sort)

    def made(self, kind: Kind, make: Callable[..., Term], *parts: Typed) -> Typed:
        return Typed(Cell(kind), lambda: make(*map(self.built, parts)))

    def true(self) -> Typed:
        return Typed(Cell("bool"), lambda: TRUE)

    def shared_cell(self, key: Hashable) -> Cell:
        return self._cells.setdefault(key, Cell())

    @contextmanager
    def position(self, is_granted: bool | None, declaring: Frame | None = None) -> Iterator[None]:
        before = self.is_granted, self.declaring
        self.is_granted, self.declaring = is_granted, declaring
        try:
            yield
        finally:
            self.is_granted, self.declaring = before

    @contextmanager
    def binding(self, names: Iterable[str], random: Iterable[str] = ()) -> Iterator[Frame]:
        self.frames.append(Frame(frozenset(names), frozenset(random)))
        try:
            yield self.frames[-1]
        finally:
            self.frames.pop()

    def frame_of(self, *names: str) -> Frame:
        return next((f for f in reversed(self.frames) if not f.names.isdisjoint(names)), self.frames[0])

    def is_random(self, name: str) -> bool:
        return name in self.frame_of(name).random

    def fresh(self, letter: str, cell: Cell | None = None, *, is_whole: bool = False) -> Variable:
        """A bound variable that the author did not write."""
        return Variable(letter, (letter,), cell=cell or Cell(), is_whole=is_whole, is_bound=True)

    def first_index(self, variable: Variable) -> str:
        """Letters that index the same things run over the same set, which is named after the first."""
        return self._indices.setdefault(variable.cell.root, variable.text)

    def value(self, variable: Variable) -> Typed:
        return Typed(variable.cell, lambda: self.names.term(variable))

    def bind(self, op: str, body: Term, variable: Variable, *rest: Term) -> Term:
        return apply(op, body, self.names.term(variable), *rest, letter=plain_name(variable.text))

    def unknown_of(self, template: Expr, parts: Sequence[Typed], cell: Cell | None = None) -> Typed:
        """An unknown function of the values of these parts, which stand in the template's holes."""
        result = cell or self.shared_cell(template)
        return Typed(
            result, lambda: self.names.unknown(spelling(template), list(map(self.built, parts)), result.sort)
        )

    def unknown(self, node: Expr, cell: Cell | None = None) -> Typed:
        """Notation that may bind letters or look into them: an unknown function of everything in it.

        Words and references may hide any letter, so they also depend on all that is bound here.
        """
        free, occurrences = letters(node), {id(name): name for name in free_names(node)}
        found: dict[Expr, int] = {}

        def with_holes(part: Expr) -> Expr:
            if id(part) not in occurrences:
                return rebuilt(part, with_holes)
            return hole(found.setdefault(part, len(found)))

        template = with_holes(node)
        parts = [self._whole_family(name, letters(name) - free) for name in found]
        if any(map(_may_hide_letters, walk(node))):
            parts += [
                self.read(Symbol(name))
                for frame in self.frames
                for name in sorted(frame.names)
                if "_" not in name
            ]
        if node in self.setting.averaged or any(map(self.is_random, free)):
            parts.append(Typed(Cell("outcome"), lambda: self.outcome))
        return self.unknown_of(template, parts, cell)

    def _whole_family(self, name: Expr, local: frozenset[str]) -> Typed:
        """The a_n under a limit in n is the sequence, and not one of its members."""
        with self.binding(local - {head(name)}) as frame:
            value = self.read(name)

        def function() -> Term:
            term = self.built(value)
            for variable in reversed(frame.variables.values()):
                term = self.bind("lambda", term, variable)
            return term

        cell = value.cell
        for variable in reversed(frame.variables.values()):
            cell = Cell("function", variable.cell, cell)
        return Typed(cell, function)

    def is_claimed(self, node: Expr) -> bool:
        """Whether it is a part of a paper's claim, and not only of its assumptions."""
        return self.is_paper and node in walk(self.setting.formulas[0])

    def is_bound(self, node: Expr) -> bool:
        return self.frame_of(latex(node)) is not self.frames[0]


def _may_hide_letters(node: Expr) -> bool:
    if isinstance(node, Mark):
        return node.text.startswith(r"\ref")
    return isinstance(node, Words)
