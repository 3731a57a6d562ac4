"""The conditions under which a sentence says something, as formulas."""

from dataclasses import dataclass, field, replace

from pacproof.papers.context.closing import quantified
from pacproof.papers.context.frames import Scope
from pacproof.papers.context.names import CONSTANTS, COUNTERS, indices, letter_of
from pacproof.papers.context.prose.meaning import Guard, Statement
from pacproof.papers.math.api import for_all, letters
from pacproof.papers.math.syntax import EXISTS, Expr, Number, Quantified, Relation, Says, conjunction

_OPPOSITES = {"=": r"\ne", "<": r"\ge", ">": r"\le", r"\in": r"\notin"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_ACCURACIES = {r"\delta", r"\varepsilon", r"\beta"}
_MIRRORED = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}


@dataclass
class Condition:
    """One guard, read."""

    guard: Guard
    variables: tuple[str, ...] = ()
    formulas: list[Expr] = field(default_factory=list)
    unread: frozenset[str] | None = None  # the letters of what was not understood; None if all was
    is_vague: bool = True  # what was not understood only names things, as "for every arm a" might

    @property
    def is_whole(self) -> bool:
        return self.unread is None or self.is_vague

    @property
    def is_hedge(self) -> bool:
        """Whether a claim under it may be false as it stands, and yet no error."""
        return self.guard.kind == "some" or (self.guard.kind in ("hedge", "chance") and not self.is_whole)


def read_guard(guard: Guard, scope: Scope) -> Condition:
    found = Condition(guard)
    for statement in guard.statements:
        formulas = _formulas(statement, scope)
        found.formulas += formulas or ()
        if formulas is None:
            found.unread = statement.letters | (found.unread or frozenset())
            is_naming = not (
                statement.formula or statement.predicates or statement.restricts or guard.kind == "if"
            )
            found.is_vague &= is_naming and statement.letters <= _variables(guard)
    if guard.kind in ("hedge", "chance") or not (found.formulas or guard.bound):
        found.formulas, found.unread, found.is_vague = [], frozenset(), False
    if opposite := guard.opposite and negation_of(guard.opposite):
        found.formulas, found.unread = [opposite], None
    if guard.kind in ("all", "some"):
        names = _variables(guard)
        if not guard.is_explicit:
            names = {name for name in names if not scope.knows(name, local=True)}
        found.variables = tuple(sorted(names))
    return found


def fixes_its_letters(condition: Condition, said: Expr) -> bool:
    """ "Var(X) = 2b for a scale b" and "for a given delta, Pr(A) < delta" cannot be meant of every one."""
    names, cue = set(map(letter_of, condition.variables)), condition.guard.cue
    is_given = cue.endswith(("given", "fixed"))
    if not (cue == "for" or is_given) or not isinstance(said, Relation) or names & (COUNTERS | indices(said)):
        return False
    sides = [letters(side) for side in said.sides if letters(side)]
    is_one_sided = len(sides) == 2 and bool(names & sides[0]) != bool(names & sides[1])
    is_solved = said.signs == ("=",) and is_one_sided and not names & sides[0]
    return is_solved or (is_one_sided and (is_given or names <= _ACCURACIES))


def negation_of(guard: Guard) -> Expr | None:
    """Of a condition that is one comparison."""
    match guard.statements:
        case [Statement(expr=Relation(sides, (sign,)), manner="stated", guards=[])] if sign in _OPPOSITES:
            return Relation(sides, (_OPPOSITES[sign],))
    return None


def are_exclusive(first: Expr | None, second: Expr | None) -> bool:
    """Whether two comparisons of the same terms are two cases, which may share their border."""
    match first, second:
        case Relation(sides, (sign,)), Relation(others, (other,)) if {*sides} == {*others}:
            other = other if sides == others else _MIRRORED.get(other, other)
            is_opposed = {sign, other} in ({"<", ">"}, {"<", "="}, {">", "="}, {r"\le", r"\ge"})
            return is_opposed or _OPPOSITES.get(sign) == other
    return False


def _variables(guard: Guard) -> set[str]:
    wholes = (for_all([binder], Number("0")) for binder in guard.bound)
    return {name for whole in wholes if isinstance(whole, Quantified) for name in whole.variables}


def _formulas(statement: Statement, scope: Scope) -> list[Expr] | None:
    if statement.formula is None or statement.manner == "mentioned":
        return None
    links = () if isinstance(statement.expr, Says) else statement.formula.links
    if any(link.formula is None or link.unread or link.kind.name == "INFORMAL" for link in links):
        return None
    found = [link.formula for link in links if link.formula] if statement.expr is None else [statement.expr]
    conditions = [read_guard(guard, scope) for guard in statement.guards]
    if not found or not all(condition.is_whole for condition in conditions):
        return None
    return [
        guarded(each, governing(each, conditions, is_claim=False), scope, witness=False) for each in found
    ]


def governing(formula: Expr, conditions: list[Condition], *, is_claim: bool = True) -> list[Condition]:
    """A "for all i" has no hold on a formula without an i.

    But a claim about iterates may well depend on a step size that it does not show.
    """
    free, kept = letters(formula), list[Condition]()
    guards = [condition.guard for condition in conditions]
    for condition in reversed(conditions):
        if condition.guard.opposite in guards:  # in "A if S, and 0 otherwise", the A has only the S
            continue
        if not condition.variables or not free.isdisjoint(map(letter_of, condition.variables)):
            kept.append(condition)
            free = free.union(*map(letters, condition.formulas))
        elif is_claim and not set(condition.variables) <= COUNTERS:
            kept.append(replace(condition, variables=()))
    return kept[::-1]


def guarded(formula: Expr, conditions: list[Condition], scope: Scope, *, witness: bool = True) -> Expr:
    """The formula under its conditions.

    With `witness`, an outermost "for some c" leaves c to stand for one.
    """
    for position in reversed(range(len(conditions))):
        condition = conditions[position]
        if condition.guard.kind != "some":
            hidden = _hidden(formula, condition.variables, scope)
            formula = quantified(set(condition.variables) - hidden, condition.formulas, formula)
        elif not witness or any(
            outer.variables and outer.guard.kind == "all" for outer in conditions[:position]
        ):
            formula = existential(formula, condition)
    return formula


def existential(formula: Expr, condition: Condition) -> Expr:
    if not condition.variables:
        return conjunction(*condition.formulas, formula)
    return Quantified(EXISTS, condition.variables, tuple(condition.formulas), formula)


def _hidden(formula: Expr, variables: tuple[str, ...], scope: Scope) -> set[str]:
    """The variables that a defined name in the formula depends on unseen. To bind them would cut that tie."""
    seen, waiting = set[str](), [*(letters(formula) - CONSTANTS).difference(variables)] if variables else []
    while waiting and len(seen) < 50:
        for entry in scope.definitions(waiting.pop()):
            waiting += entry.fact.letters - seen - set(entry.names)
            seen |= entry.fact.letters
    return seen.intersection(variables)
