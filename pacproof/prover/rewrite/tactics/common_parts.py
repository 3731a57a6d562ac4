"""An author changes one thing in a step. What both sides share is set aside before any normal form."""

from collections import Counter
from collections.abc import Iterator

from pacproof.logic.relations import ascending
from pacproof.logic.roles import Role
from pacproof.logic.term import BINDERS, ZERO, Term, add, all_of, apply, eq, mul, placeholder
from pacproof.logic.traversal import at, substitute, subterms
from pacproof.logic.types import NUMBERS
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal import written
from pacproof.prover.normal.polynomials import spelling
from pacproof.prover.rewrite.atoms import foreign_in, is_polynomial_step, outside_binders
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import backwards, follows, inside
from pacproof.prover.rewrite.placeholders import Placeholders, shape_of
from pacproof.prover.rewrite.scalars import by_scalar_prover
from pacproof.prover.rewrite.scope import EVIDENT, FULL, SIDE, Scope, Theory
from pacproof.prover.rewrite.tactics.logic import power_of_e

_GENERAL = "in general"
_WORK_A_GUESS = 0.08


def _sides(goal: Term) -> tuple[Term, Term, str]:
    small, large = facts.compared(goal)
    return small, large, ascending(goal.op)


def _has_structure(goal: Term) -> bool:
    """Arithmetic alone is better left whole, to the scalar prover."""
    return goal.nesting > 0 or any(part.op in ("card", "norm") for part in subterms(goal))


def _total(terms: Counter[tuple[int, Term]]) -> Term:
    return add(*(term if sign > 0 else -term for sign, term in terms.elements()))


def _product(terms: Counter[tuple[int, Term]]) -> Term:
    top, bottom = (mul(*(t for power, t in terms.elements() if power == wanted)) for wanted in (1, -1))
    return top / bottom if any(power < 0 for power, _ in terms) else top


def without_common_terms(scope: Scope, goal: Term, effort: int) -> Fact | None:
    small, large, relation = _sides(goal)
    left, right = Counter(written.summands(small)), Counter(written.summands(large))
    if not goal.nesting or not left & right:
        return None
    shown = scope.prove(apply(relation, _total(left - right), _total(right - left)), effort + 1)
    return shown and follows(goal, shown, hiding=[term for _, term in left & right])


def without_common_factors(scope: Scope, goal: Term, effort: int) -> Fact | None:
    small, large, relation = _sides(goal)
    left, right = Counter(written.factors(small)), Counter(written.factors(large))
    common = left & right
    if not _has_structure(goal) or not any(term.free for _, term in common):
        return None
    factor = _product(common)
    conditions = [apply("!=", term, ZERO) for power, term in (*left, *right) if power < 0]
    conditions += [] if relation == "==" else [apply(relation, ZERO, factor)]
    met = scope.prove(all_of(*conditions), SIDE)
    shown = met and scope.prove(apply(relation, _product(left - right), _product(right - left)), effort + 1)
    hidden = [term for _, term in (*left, *right) if term.args]
    return met and shown and hence(goal, met, shown, theory="real", opaque=hidden)


def by_arguments(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """One function on both sides: any for an equation, and else an increasing one."""
    small, large, relation = _sides(goal)
    if not _has_structure(goal) or not {small.op, large.op} <= {"sqrt", "exp", "ln", "pow", "abs"}:
        return None
    if step := inside(goal, [power_of_e(scope, side) for side in (small, large) if side.op == "pow"]):
        shown = by_arguments(scope, step.formula.args[1], effort)
        return shown and backwards(step, shown)
    if small.op != large.op:
        return None
    if small.args[1:] != large.args[1:] or (small.op == "abs" and relation != "=="):
        return None
    a, b = small.args[0], large.args[0]
    if relation == "==":
        same = scope.prove(eq(a, b), effort + 1)
        return same and inside(small, [same])
    roots = [lemma("sqrt_is_power", side) for side in (a, b) if small.op == "sqrt"]
    if small.op in ("exp", "ln"):
        rule = lemma(f"{small.op}_increasing", a, b)
    else:
        rule = lemma(
            "power_increasing", a, b, roots[0].formula.args[1].args[1].args[1] if roots else small.args[1]
        )
    met = scope.prove(rule.formula.args[0], FULL + 1) if rule.formula.op == "implies" else rule
    order = met and scope.prove(apply(relation, a, b), effort + 1)
    return met and order and follows(goal, rule, met, order, *roots, hiding=[a, b])


def part_by_part(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Two sums, or two products, whose parts stand in the same order and are alike."""
    small, large, relation = _sides(goal)
    if not _has_structure(goal) or small.op not in ("add", "mul", "div"):
        return None
    split = written.summands if small.op == "add" else written.factors
    left, right = list(split(small)), list(split(large))
    if relation == "<" or len(left) != len(right) or not 1 < len(left) <= 3:
        return None
    pairs = [(sign, a, b) for (sign, a), (other, b) in zip(left, right, strict=True) if sign == other]
    unlike = sum(not _are_alike(a, b) for _, a, b in pairs)
    if len(pairs) < len(left) or unlike > (split is written.summands and goal.nesting > 0):
        return None
    needs = [apply(relation, *(a, b)[::sign]) for sign, a, b in pairs]
    if split is written.factors:
        signs = (a >= 0 if sign > 0 else b > 0 for sign, a, b in pairs if relation == "<=" or sign < 0)
        needs = [*signs, *needs]
    shown = _briefly(scope, all_of(*needs), effort)
    hidden = [term for _, term in (*left, *right) if term.args]
    return shown and hence(
        goal, shown, theory="linear" if split is written.summands else "real", opaque=hidden
    )


def _briefly(scope: Scope, guess: Term, effort: int) -> Fact | None:
    with scope.search.attempt.budget.at_most(_WORK_A_GUESS * (effort - FULL)):
        return scope.prove(guess, effort + 1)
    return None


def _are_alike(a: Term, b: Term) -> bool:
    if a.op == b.op == "mul" and len(a.args) == len(b.args):
        return all(map(_are_alike, a.args, b.args))
    return a is b or (bool(a.args) and (a.op == b.op or {a.op, b.op} == {"pow", "exp"}))


class _Generaliser:
    """Names each costly term that both sides hold, as a function of the bound variables in it."""

    def __init__(self, small: Term, large: Term) -> None:
        self._shared = set(self._shapes(small, ())) & set(self._shapes(large, ()))
        self.placeholders = Placeholders("shared")

    def _shapes(self, term: Term, bound: tuple[Term, ...]) -> Iterator[Term]:
        if _is_costly(term):
            yield shape_of(term, _parameters(term, bound))
        args, bound = _opened(term, bound)
        for arg in args:
            yield from self._shapes(arg, bound)

    def hidden(self, term: Term, bound: tuple[Term, ...] = ()) -> Term:
        if _is_costly(term) and shape_of(term, own := _parameters(term, bound)) in self._shared:
            return self.placeholders.of(term, own)(*own)
        args, inner = _opened(term, bound)
        new = tuple(self.hidden(arg, inner) for arg in args)
        if term.op in BINDERS:
            return apply(term.op, new[0], inner[-1], *new[1:], letter=term.letter)
        return term.with_args(new)


def _is_costly(term: Term) -> bool:
    """Whether its normal form would scatter it, as it holds a binder or a length."""
    has_vectors = any(part.op in ("norm", "inner") for part in subterms(term))
    return term.sort in (*NUMBERS, "bool") and (term.nesting > 0 or has_vectors)


def _opened(term: Term, bound: tuple[Term, ...]) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    if term.op not in BINDERS:
        return term.args, bound
    x = placeholder(f"bound{len(bound)}", term.args[1].sort)
    return (at(term, x), *term.args[2:]), (*bound, x)


def _parameters(term: Term, bound: tuple[Term, ...]) -> list[Term]:
    return [x for x in subterms(term) if x in bound]


def in_general(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Jensen's, Markov's and Boole's inequalities hold whatever is inside them."""
    if _GENERAL in scope.spent or goal.nesting < 2 or Role.PLACEHOLDER in goal.roles:
        return None
    generaliser = _Generaliser(*goal.args)
    general = goal.with_args(tuple(map(generaliser.hidden, goal.args)))
    placeholders = generaliser.placeholders
    if not general.nesting or all(name.sort in (*NUMBERS, "bool") for name in placeholders.by_shape.values()):
        return None
    reasons = placeholders.signs(scope)
    for fact in scope.stated:
        if (said := generaliser.hidden(fact.formula)) is not fact.formula:
            reasons[said] = fact
    shown = _briefly(scope.knowing(*map(facts.assume, reasons), spent=[_GENERAL]), general, effort)
    return shown and placeholders.restored(goal, shown, reasons)


def mostly_shared(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Where most of a step is one large term over again, that is named before anything else."""
    if goal is not scope.search.goal or goal.nesting < 2:
        return None
    hidden = _Generaliser(*goal.args).hidden
    is_most = 2 * sum(hidden(side).size for side in goal.args) < goal.size
    return in_general(scope, goal, effort) if is_most else None


def as_numbers(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """Powers and logarithms of a few probabilities or sums mostly need nothing of what is inside those."""
    curved = (p for p in outside_binders(goal) if p.op in ("pow", "exp", "ln", "log2", "sqrt") and p.nesting)
    if goal is not scope.search.goal or all(map(is_polynomial_step, curved)):
        return None
    chances = (atom for atom in foreign_in(goal) if atom.op == "Pr")
    bounds = [scope.prove(bound, EVIDENT) for atom in chances for bound in (atom >= 0, atom <= 1)]
    known = [fact for fact in (*scope.stated, *bounds) if fact and is_comparison(fact.formula)]
    return by_scalar_prover(scope, goal, known, scope.search.scalar_effort + 2)


def with_long_vectors_named(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """A sum of vectors that a hypothesis has too is one vector, which expanding would scatter."""
    if goal is not scope.search.goal:
        return None
    sums = {part for part in outside_binders(goal) if part.op in ("vector_sum", "matrix_sum")}
    stated = [fact for fact in scope.stated if not sums.isdisjoint(subterms(fact.formula))]
    if not any(_is_vector_equation(fact.formula) for fact in stated):
        return None
    placeholders = Placeholders("long")
    inverses = {part for part in outside_binders(goal) if part.op == "inverse"}
    names = {part: placeholders.of(part, ()) for part in sorted(sums | inverses, key=spelling)}
    reasons = {substitute(fact.formula, names): fact for fact in scope.stated}
    reasons = {said: fact for said, fact in reasons.items() if not _has_sums(said)}
    shown = _briefly(scope.bare().knowing(*map(facts.assume, reasons)), substitute(goal, names), effort)
    return shown and placeholders.restored(goal, shown, reasons)


def _is_vector_equation(formula: Term) -> bool:
    return any(part.op == "==" for part in subterms(formula))


def _has_sums(formula: Term) -> bool:
    return any(part.op in ("vector_sum", "matrix_sum", "invertible") for part in subterms(formula))


THEORY = Theory(
    as_written=[
        mostly_shared,
        as_numbers,
        with_long_vectors_named,
        without_common_terms,
        without_common_factors,
        by_arguments,
    ]
)
GUESSES = Theory(as_written=[part_by_part, in_general])
