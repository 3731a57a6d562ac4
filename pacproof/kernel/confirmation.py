"""What a problem does in a model. Every counterexample, and every instance of some givens, passes here."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from pacproof.kernel import solver
from pacproof.kernel.certificate import Rejected, require
from pacproof.kernel.definedness import defined
from pacproof.kernel.grounding import CLASSES, Grounding, quantity
from pacproof.kernel.smtlib import refutation_problem
from pacproof.logic.models import folding
from pacproof.logic.models.definitions import clauses
from pacproof.logic.models.model import Model, Root
from pacproof.logic.problem import Problem
from pacproof.logic.relations import RELATIONS
from pacproof.logic.signature import QUANTIFIERS, SCALAR_OPERATORS
from pacproof.logic.term import FALSE, TRUE, Term, all_of, eq, implies, is_whole, negation, num
from pacproof.logic.traversal import conjuncts, opened, substitute, subterms
from pacproof.logic.types import is_subtype, kind_of
from pacproof.logic.values import MAX_SUMMED_TERMS, Undecided, Undefined, between, holds

# Whether the kernel proves a formula about numbers: for exact ties, series, and "for all".
Oracle = Callable[[Term], bool]
MAX_DIMENSION = 6
_SOLVER_LIMITS = 5000, 500_000  # milliseconds as a backstop, and Z3's count of its work
_TRIED_AS_WITNESSES = [num(k) for k in (0, 1, -1, 2, -2, 3, 10, -10, 10**6, -(10**6))]


@dataclass(frozen=True)
class Counterexample:
    model: Model
    culprit: Term  # the false part of the claim, or the formula with an undefined term
    undefined: str = ""  # which term has no value, and why
    given: int | None = None  # the position of the given that is undefined


def examine(
    problem: Problem, model: Model, oracle: Oracle | None = None, most_terms: int = MAX_SUMMED_TERMS
) -> Counterexample | None:
    """The problem's failure in the model, if that is certain."""
    try:
        checker = ModelChecker(model, oracle, most_terms)
    except Rejected:
        return None
    for position, formula in enumerate((*problem.givens, problem.claim)):
        is_claim, parts = position == len(problem.givens), conjuncts(formula)
        truths: dict[Term, bool | None] = {}
        try:
            for part in parts:
                truths[part] = checker.truth(part)
            # The oracle is slow, and is asked only what is left open and would matter.
            for part in parts:
                if truths[part] is None and False not in truths.values():
                    truths[part] = checker.truth(part, hoped=not is_claim)
        except Undefined as error:
            found = Counterexample(model, part, str(error), None if is_claim else position)
            return found if checker.definitions_have_values() else None
        if is_claim and False in truths.values() and checker.definitions_have_values():
            return Counterexample(model, next(part for part in parts if truths[part] is False))
        if not all(truths.values()):
            break
    return None


def satisfies(givens: tuple[Term, ...], model: Model, oracle: Oracle | None = None) -> bool:
    found = examine(Problem(givens, negation(TRUE)), model, oracle)
    return found is not None and not found.undefined


def by_arithmetic(formula: Term) -> bool:
    """An oracle that needs no search: whether Z3 sees that a polynomial formula holds for all values."""
    guards: list[Term] = []
    body = formula
    while body.op in ("forall", "implies"):
        guards += body.args[:1] if body.op == "implies" else ()
        body = body.args[1] if body.op == "implies" else opened(body, guards)[0]
    problems = ((theory, refutation_problem(theory, guards, body, ())) for theory in ("real", "mixed"))
    return any(solver.ask(theory, problem, *_SOLVER_LIMITS) == "unsat" for theory, problem in problems)


def is_scalar(term: Term) -> bool:
    return all(
        part.sort in ("real", "int", "bool", "endless")
        and not (part.op in ("==", "!=") and part.args[0].sort == "bool")
        and (
            part.op in SCALAR_OPERATORS
            or part.op in ("num", "named")
            or (part.op == "var" and part.sort != "bool")
        )
        for part in subterms(term)
    )


def with_values(formula: Term, values: Mapping[Term, Term]) -> Term:
    """With the values put in, and the quantities of the classes among them worked out."""
    formula = substitute(formula, values)
    classes = [term for x, term in values.items() if x.sort == "class"]

    def visit(term: Term) -> Term:
        term = term.with_args(tuple(map(visit, term.args)))
        meaning = (
            quantity(term, term.args[0])
            if term.op == "call" and term.args and term.args[0] in classes
            else None
        )
        return term if meaning is None else meaning

    return visit(formula) if classes else formula


class _Confirming(Grounding):
    def __init__(self, model: Model, confirms: Callable[[Term], bool]) -> None:
        super().__init__(model)
        self._confirms = confirms

    def settle(self, condition: Term, likely: bool | None) -> bool:
        for answer in (bool(likely), not likely):
            if self._confirms(condition if answer else folding.negated(condition)):
                return answer
        return super().settle(condition, likely)


class ModelChecker:
    """Says which formulas hold in one model. It raises Rejected for a model that is malformed."""

    def __init__(
        self, model: Model, oracle: Oracle | None = None, most_terms: int = MAX_SUMMED_TERMS
    ) -> None:
        self._model, self._oracle, self._most_terms = model, oracle, most_terms
        self._values = dict(model.values)
        self._numbers = {x: term.value for x, term in model.values if term.op == "num"}
        self._is_numerical = model.is_plain and len(self._numbers) == len(model.values)
        self.obstacle = ""  # why a formula was last out of reach
        self._defining = {clause for _, clause in model.definitions}
        try:
            self._check_model()
        except ArithmeticError as error:
            raise Rejected(str(error)) from None

    @cached_property
    def grounding(self) -> Grounding:
        return _Confirming(self._model, self.confirms)

    def _check_model(self) -> None:
        model = self._model
        constants = [*model.elements, *(root.variable for root in model.roots)]
        names = [*constants, *(x for x, _ in model.values)]
        require(
            all(x.op == "var" for x in names) and len(set(names)) == len(names), "a variable has two values"
        )
        require(all(kind_of(x.sort) == "variable" for x in model.elements), "an element is of a fixed type")
        require(1 <= model.dimension <= MAX_DIMENSION, "its dimension is out of range")
        require(all(map(_has_a_zero, model.roots)), "a root is not one")
        require(set(constants).isdisjoint(x for x, _ in model.definitions), "a constant is defined")
        require(all(formula.op in QUANTIFIERS for formula, _ in model.witnesses), "a stray witness")
        allowed = frozenset().union(*(x.free for x in constants))
        for x, term in (*model.values, *((formula.args[1], term) for formula, term in model.witnesses)):
            require(is_subtype(term.sort, x.sort), f"{x} is given a value that is not of type {x.sort}")
            require(term.free <= allowed, f"the value of {x} depends on a variable")
            needs = defined(term)
            if x.sort == "class":
                is_known = term.args and any(term is kind(term.args[0]) for kind in CLASSES)
                require(is_known, f"{x} is no known class")
                require(term.args[0].sort == "int", f"{x} is no known class")
                needs.append(term.args[0] >= 1)
            require(all(self.confirms(self.grounding.scalar(c, {})) for c in needs), f"{x} has no value")
        # A model with definitions is checked as its grounding is made.
        require(model.is_plain or self.grounding, "the model is malformed")

    def definitions_have_values(self) -> bool:
        return not self._model.definitions or all(map(self.confirms, self.grounding.conditions))

    def truth(self, formula: Term, hoped: bool | None = None) -> bool | None:
        """None if it cannot be told. Raises Undefined if a term certainly has no value.

        With `hoped`, the oracle is asked for that answer.
        """
        if self._is_numerical and hoped is None:
            try:
                return holds(formula, self._numbers, self._most_terms)
            except Undecided:
                if is_scalar(formula) and not formula.nesting:
                    return None
        if (closed := self._substituted(formula)) is not None:
            if hoped is not None:
                return self._by_proof(closed, hoped)
            with suppress(Undecided):
                return holds(closed, None, self._most_terms)
        try:
            return self._grounded(formula, hoped) if closed is None or closed.nesting else None
        except (Undecided, RecursionError) as error:
            self.obstacle = str(error)
            return None

    def _substituted(self, formula: Term) -> Term | None:
        """The formula with the values put in, if it is then closed and about numbers alone."""
        if not self._model.is_plain:
            return None
        closed = with_values(formula, self._values)
        return closed if not closed.free and is_scalar(closed) else None

    def _by_proof(self, closed: Term, hoped: bool) -> bool | None:
        if self._oracle is None:
            return None
        if self._oracle(closed if hoped else folding.negated(closed)):
            return hoped
        for condition in defined(closed):
            if condition.op == "converges" and self._oracle(negation(condition)):
                raise Undefined(condition.args[0], "the series diverges")
            if condition.op in RELATIONS and self.confirms(folding.negated(condition)):
                raise Undefined(closed, f"it needs {condition}")
        return None

    def _grounded(self, formula: Term, hoped: bool | None) -> bool | None:
        by_proof = hoped is not None
        if self._defining:
            formula = all_of(*(clause for clause in clauses(formula) if clause not in self._defining))
        for condition in defined(formula):
            ground = self.grounding.scalar(condition, {})
            if not self.confirms(ground, by_proof):
                if self.confirms(folding.negated(ground), by_proof):
                    raise Undefined(_needing(formula, condition), f"it needs {condition}")
                return None
        ground = self.grounding.scalar(formula, {})
        for answer in (True, False) if hoped is None else (hoped,):
            if self.confirms(ground if answer else folding.negated(ground), by_proof):
                return answer
        return None

    def confirms(self, formula: Term, by_proof: bool = True) -> bool:
        """Whether a grounded formula is certainly true."""
        if formula is TRUE or formula is FALSE:
            return formula is TRUE
        if formula.op == "and":
            return all(self.confirms(part, by_proof) for part in formula.args)
        roots = [root for root in self._model.roots if formula.mentions(root.variable)]
        with suppress(ArithmeticError):
            around = {root.variable: between(root.lo.value, root.hi.value) for root in roots}
            return holds(formula, around, self._most_terms)
        if any(self.confirms(reason, False) for reason in _reasons(formula)):
            return True
        if not by_proof or self._oracle is None:
            return False
        if formula.op == "implies" and self.confirms(formula.args[0], False):
            return self.confirms(formula.args[1])
        facts = [c for r in roots for c in (r.lo <= r.variable, r.variable <= r.hi, eq(r.polynomial, 0))]
        return self._oracle(implies(all_of(*facts), formula) if facts else formula)


def _reasons(formula: Term) -> Iterator[Term]:
    """Formulas of which each implies this one."""
    if formula.op == "or":
        yield from formula.args
    elif formula.op == "implies":
        yield from (folding.negated(formula.args[0]), formula.args[1])
    elif formula.op == "exists" and formula.nesting <= 3:
        body, x = formula.args
        beside = [
            side for part in conjuncts(body) if part.op in RELATIONS for side in part.args if not side.free
        ]
        for witness in dict.fromkeys([*beside[:6], *_TRIED_AS_WITNESSES]):
            if is_subtype(witness.sort, x.sort):
                yield folding.folded(body, {x: witness})


def _needing(formula: Term, condition: Term) -> Term:
    """The innermost term that has the condition."""
    return next((part for part in subterms(formula) if condition in defined(part)), formula)


def _has_a_zero(root: Root) -> bool:
    """A polynomial that changes sign has a zero in between."""
    x, polynomial = root.variable, root.polynomial
    is_polynomial = all(
        part is x
        or part.op in ("num", "add", "mul", "neg")
        or (part.op == "pow" and is_whole(part.args[1]) and part.args[1].value > 0)
        for part in subterms(polynomial)
    )
    if not (is_polynomial and x.sort == "real" and root.lo.op == root.hi.op == "num"):
        return False
    return holds(
        all_of(
            root.lo < root.hi, substitute(polynomial, {x: root.lo}) * substitute(polynomial, {x: root.hi}) < 0
        )
    )
