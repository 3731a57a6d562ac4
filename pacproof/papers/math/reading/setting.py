"""What is known of all the formulas of a step before any of them is elaborated."""

from collections import defaultdict
from collections.abc import Sequence

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import (
    bound_by,
    builder_parts,
    builder_variables,
    head,
    is_name,
    letters,
    operator_variables,
)
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.notation import Notation, Use, core
from pacproof.papers.math.reading.randomness import (
    conditioned,
    definitions,
    draws,
    hidden_parameters,
    is_given_a_field,
    is_moment,
    is_round,
)
from pacproof.papers.math.reading.uses import is_complement, is_index, subjects
from pacproof.papers.math.syntax import (
    DERIVATIVE,
    DOTS,
    MEASURE,
    PROBABILITY,
    UPPER_INDEX,
    Bracket,
    Call,
    Expr,
    Juxtaposed,
    Listing,
    Number,
    Operation,
    Operator,
    Property,
    Quantified,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    children,
    items,
    operands,
    unbracketed,
    walk,
)

_IMAGINARY = {"i", r"\mathrm{i}", r"\imath"}
_E = Symbol("e")
_COUNTS = Use.INTRODUCED | Use.COMPARED
_SIZE_PROPERTIES = (Property.FINITE, Property.NONEMPTY, Property.SET, Property.HAS_SIZE)


def script_parts(script: Expr) -> tuple[Expr, ...]:
    """The separate indices in `i, j`, `ij` or `1:t`. The 2k of x_{2k} is one."""
    if isinstance(script, Listing) or (isinstance(script, Operation) and script.sign in (":", ";", r"\mid")):
        return children(script)
    if isinstance(script, Juxtaposed):
        first = script.factors[0]
        is_multiple = isinstance(first, Number) and first.text not in "01" and len(script.factors) == 2
        if not is_multiple and all(isinstance(part, Number) or is_name(part) for part in script.factors):
            return script.factors
    return (script,)


class Setting:
    def __init__(self, formulas: Sequence[Expr], uses: Notation) -> None:
        self.formulas, self.uses = formulas, uses
        self.bound: set[str] = set()  # somewhere
        self.said: dict[str, dict[Property, Says]] = defaultdict(dict)
        self.calls: dict[str, set[int]] = defaultdict(set)  # how many arguments each function takes
        self.operands: set[str] = set()  # names that stand in arithmetic or a comparison with no arguments
        self.events: set[str] = set()
        self.ranges: dict[str, set[tuple[Expr, Expr | None]]] = defaultdict(set)  # of each bound letter
        self.measures: set[Expr | None] = set()  # the subscripts of E and Pr
        self.averaged: set[Expr] = set()  # all that stands in an expectation
        self.drawn_from: set[str] = set()
        self.laws_drawn: set[Expr] = set()  # each `x ~ D` under an operator
        self.integrated: set[Expr] = set()  # the variables of integration
        self.counters: set[str] = set()  # the letters that sums run through the integers
        self.varying: set[str | None] = set()  # what is differentiated
        self.sums_masses = self.has_integrals = False
        self.dimensions: set[Expr] = set()
        self.orders: set[Expr] = set()  # the numbers of rows and of columns
        self._complex: set[str] = set()
        self._listed: set[str] = set()  # in a list with dots
        self._in_exponents: set[str] = set()
        self._scripts: dict[str, list[Expr]] = defaultdict(list)
        self._sized: dict[str, int] = defaultdict(int)  # occurrences between bars
        self._count: dict[str, int] = defaultdict(int)
        self._as_constant: dict[str, int] = defaultdict(int)
        self._in_scripts: dict[str, int] = defaultdict(int)
        for node in walk(*formulas):
            self._note(node)
        self.drawn_from |= self._in_places_of(self.drawn_from)
        self.defined = {name: left for name, left, _ in definitions(formulas)}
        self._defined_before = {name for name, _, _ in definitions(formulas[1:])}
        self.declared = {name for formula in formulas[1:] for name in _declared(formula)}
        self.hidden = hidden_parameters(formulas, uses)
        self.families = {name for name, scripts in self._scripts.items() if any(map(self._is_index, scripts))}
        self.families |= self._listed & self._scripts.keys()

    @property
    def has_moments(self) -> bool:
        return bool(self.measures)

    def contrasts(self, node: Operator) -> bool:
        """Whether the claim has the operator with this subscript and with none, as a change of measure."""
        alike = [
            part for part in walk(self.formulas[0]) if isinstance(part, Operator) and part.name == node.name
        ]
        return {part.below for part in alike} >= {None, node.below}

    def occurs(self, name: str) -> bool:
        return self._count[name] > 0

    def is_only_counted(self, name: str) -> bool:
        """Whether nothing is used of the set but its size."""
        return self._sized[name] == self._count[name] and name not in self.bound

    def has_unclear_indices(self, name: str) -> bool:
        """Whether the 12 of a_{12} or the nk of x_{nk} might be one index, or two."""
        scripts = self._scripts[name]
        is_run_together = any(
            isinstance(s, Juxtaposed) or (isinstance(s, Number) and len(s.text) > 1) for s in scripts
        )
        return is_run_together and len({len(script_parts(script)) for script in scripts}) > 1

    def _in_places_of(self, names: set[str]) -> set[str]:
        """The names that some function takes where it elsewhere takes one of these, as KL does."""
        places: dict[tuple[str | None, int], set[str]] = defaultdict(set)
        for node in walk(*self.formulas) if names else ():
            if isinstance(node, Call) and isinstance(node.arguments, Bracket):
                is_divergence = len(operands(node.arguments.inside, r"\parallel")) > 1
                for number, part in enumerate(children(node.arguments.inside)):
                    places[head(node), 0 if is_divergence else number] |= (
                        {part.name} if isinstance(part, Symbol) else set()
                    )
        return {name for place in places.values() if place & names for name in place}

    def _is_index(self, script: Expr) -> bool:
        """As against a label: x_1 and L_D are names of their own, unless other subscripts vary."""
        for part in script_parts(script):
            if isinstance(part, Number):
                continue
            name = head(part) or ""
            if (
                not isinstance(part, Symbol)
                or name in self.bound
                or (core(name) == "S" and part in self.averaged)  # a sample
                or self._count[name] > self._in_scripts[name]
            ):
                return True
        return False

    def _note(self, node: Expr) -> None:
        match node:
            case Symbol():
                self._count[node.name] += 1
            case Sub(Symbol() as symbol, script):
                self._count[symbol.name] -= 1
                self._count[symbol.name + "_"] += 1
                self._scripts[symbol.name + "_"].append(script)
                for part in script_parts(script):
                    self._in_scripts[head(part) or ""] += 1
            case Call(function, Bracket(_, inside)) if is_name(function):
                self.calls[head(function) or ""].add(len(items(inside)))
            case Bracket("|", Symbol() as symbol):
                self._sized[symbol.name] += 1
            case Bracket() if parts := builder_parts(node):
                self.bound.update(map(latex, builder_variables(*parts)))
            case Quantified(_, variables, conditions):
                self.bound.update(variables)
                for condition in conditions:
                    self._note_range(condition, None)
            case Says(property, subject):
                for name in filter(None, map(head, subjects(subject))):
                    self.said[name][property] = node
                    self._sized[name] += property in _SIZE_PROPERTIES
                    self.events |= {name} if property is Property.EVENT else set()
            case Listing(parts) | Relation(parts) if DOTS in parts:
                self._listed.update(letters(node))
            case Operator():
                self._note_operator(node)
            case Sup(Symbol(r"\mathbb{R}"), Symbol() | Number() as dimension):
                self.dimensions.add(dimension)
            case Sup(
                Symbol(r"\mathbb{R}"),
                Operation(r"\times", (Symbol() | Number(), Symbol() | Number()) as sides),
            ):
                self.orders.update(sides)
            case Sup(Symbol("e" | r"\mathrm{e}"), exponent):
                self._in_exponents |= letters(exponent)
                self._as_constant["e"] += node.base == _E and not (
                    is_index(exponent) or not letters(exponent)
                )
            case Operation(r"\frac" | "/", (Sup(Symbol(r"\pi"), Number("2")), Number())):
                self._as_constant[r"\pi"] += 1
            case Operation(r"\sqrt", (Juxtaposed((Number("2"), Symbol(r"\pi"), *_)),)):
                self._as_constant[r"\pi"] += 1
            case Relation((left, space), (r"\in",)) if _is_other_ring(space):
                self._complex.update(head(name) or "" for name in items(left))
        self.operands.update(head(part) or "" for part in _operands(node) if is_name(part))

    def _note_operator(self, node: Operator) -> None:
        self.bound.update(map(latex, operator_variables(node)))
        if node.below is not None and node.name in words.BIG_OPERATORS:
            self._note_range(node.below, node.above)
        self._in_exponents |= letters(node.body) if node.name == r"\exp" else set()
        self.has_integrals |= node.name in words.INTEGRALS
        self.integrated.update(operator_variables(node) if node.name in words.INTEGRALS else ())
        if node.name == DERIVATIVE:
            self.varying.add(head(node.body))
        if node.name == r"\sum":
            is_counted = isinstance(node.below, Relation) and node.below.signs[0] in ("=", *words.ORDERS)
            self.counters.update(map(latex, operator_variables(node) if is_counted else ()))
            summed = [Bracket("(", variable, ")") for variable in operator_variables(node)]
            self.sums_masses |= any(isinstance(p, Call) and p.arguments in summed for p in walk(node.body))
        if is_moment(node):
            self.averaged.update(walk(node.body))
            self.laws_drawn.update(draws(node))
            self.drawn_from.update(head(draw.sides[1]) or "" for draw in draws(node))
            is_parameter = (
                node.name != MEASURE and not is_round(node.below) and not isinstance(node.below, Relation)
            )
            self.measures.add(node.below if is_parameter else None)
        if node.name in (PROBABILITY, MEASURE) and not is_given_a_field(node):
            self.events.update(_event_names(conditioned(node.body)[0]))

    def _note_range(self, below: Expr, above: Expr | None) -> None:
        if isinstance(below, Relation) and (below.signs == (r"\in",) or above is not None):
            for variable in bound_by(below):
                if below.sides[0] == variable and not letters(below.sides[1]) & {latex(variable)}:
                    self.ranges[latex(variable)].add((below, above))

    def is_variable(self, name: str, *, is_paper: bool) -> bool:
        """Whether the e or pi is the author's own, and not the constant."""
        if is_paper and self._is_usual_constant(name):
            return False
        signs = Use.VARIABLE | Use.INTRODUCED if is_paper else Use.APPLIED
        return bool(self.uses[name] & signs) or name in self.bound

    def _is_usual_constant(self, name: str) -> bool:
        r"""Whatever the letter is elsewhere, `e^{-x}`, `\pi^2/6` and `\sqrt{2\pi}` have the constant."""
        return self._count[name] == self._as_constant[name] and name not in self.bound

    def is_stated(self, name: str) -> bool:
        """Whether some assumption gives the name a meaning. The claim, which comes first, gives none."""
        return name in self._defined_before or bool(self.said[name])

    def is_complex(self, name: str) -> bool:
        """A free i that is a factor in an exponent, and never counts anything, is the imaginary unit."""
        if name in self._complex:
            return True
        is_counter = name in self.bound or self._in_scripts[name] or self.uses[name] & _COUNTS
        return name in self._in_exponents & _IMAGINARY and not is_counter


def _declared(formula: Expr) -> list[str | None]:
    r"""The Q' of `Q, Q' : A \to B` and the barred x of `x, \bar x \in K` are things of their own."""
    match formula:
        case Operation(":", (Listing(names), Relation(_, (r"\to",)))) | Relation(
            (Listing(names), _), (r"\in",)
        ):
            plain = {name.name for name in names if isinstance(name, Symbol) and name.name == core(name.name)}
            return [head(name) for name in names if core(head(name) or "") in plain]
        case Operation(":", (Symbol(r"\Phi" | r"\Gamma" | r"\ell") as name, Relation(_, (r"\to",)))):
            return [name.name]
    return []


def _is_other_ring(space: Expr) -> bool:
    """The complex numbers, a finite field, the integers modulo n, or the semidefinite matrices."""
    if isinstance(space, Sup):
        return _is_other_ring(space.base) or (head(space.base) or "").startswith(r"\mathbb{S}_{+")
    if isinstance(space, Sub) and space.base == Symbol(r"\mathbb{Z}"):
        return isinstance(space.index, Symbol) or (
            isinstance(space.index, Number) and space.index.text != "0"
        )
    return head(space) in (r"\mathbb{C}", r"\mathbb{F}_")


def _operands(node: Expr) -> tuple[Expr, ...]:
    match node:
        case Juxtaposed(parts):
            return parts
        case Operation(sign, parts) if sign in (*words.SIGNS, *words.TIMES, "/", r"\frac", r"\sqrt"):
            return parts
        case Relation(sides, signs) if set(signs) & words.ORDERS:
            return tuple(item for side in sides for item in items(side))
        case Sup(base, exponent):
            return base, exponent
        case Bracket("|" | r"\|" | r"\langle", inside):
            return items(inside)
        case Operator(name, body) if name not in words.GRADIENTS and name != UPPER_INDEX:
            return (unbracketed(body),)
    return ()


def _event_names(node: Expr) -> list[str]:
    node = unbracketed(node, ("(", "[", r"\{"))
    match node:
        case Bracket("(" | "[", inside):
            return _event_names(inside)
        case Operation(
            r"\cup" | r"\sqcup" | r"\cap" | r"\setminus" | r"\lnot" | r"\land" | r"\lor", parts
        ) | Listing(parts):
            return [name for part in parts for name in _event_names(part)]
        case Operator(r"\bigcup" | r"\bigsqcup" | r"\bigcap", body):
            return _event_names(body)
        case Sup(base, exponent) if is_complement(exponent):
            return _event_names(base)
    return [name] if (name := head(node)) else []
