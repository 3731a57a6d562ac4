"""Telling a definition or a hypothesis from a claim, by the words around it and its place in the paper."""

from itertools import pairwise
from typing import Literal, TypeAlias

from pacproof.papers.context.frames import Scope
from pacproof.papers.context.names import defines, introduced, is_declaration, is_range, shape
from pacproof.papers.context.prose.meaning import Statement
from pacproof.papers.context.reading.places import Place
from pacproof.papers.math.api import as_definition, conclusion, head, holds_arguments, latex, letters
from pacproof.papers.math.syntax import (
    DEFINES,
    IMPLIES,
    Bracket,
    Expr,
    Juxtaposed,
    Operation,
    Property,
    Quantified,
    Relation,
    Says,
    Sub,
    Symbol,
    items,
    walk,
)

# What is `asserted` is taken on the paper's word, and is no step.
Action: TypeAlias = Literal["define", "assume", "claim", "reason", "asserted", "goal", "unread"]

_ARGUING = ("result", "proof")
KINDS = {
    Property[name] for name in ("FUNCTION", "REAL_FUNCTION", "RANDOM", "VECTOR", "MATRIX", "SET", "REAL")
}


def action_for(statement: Statement, expr: Expr, place: Place, scope: Scope, *, is_chain: bool) -> Action:
    """`is_chain` says that further links follow it."""
    mood, is_display = statement.mood, statement.expr is None
    name = defines(expr)
    if isinstance(expr, Relation) and expr.signs[0] == DEFINES:
        return "define" if name else "assume"
    if statement.manner == "mentioned" and not (name and mood in ("let", "define", "where")):
        is_assumed = mood in ("suppose", "standing", "let") or place.kind == "assumption"
        return "goal" if is_display and not is_assumed else "unread"
    if mood == "goal":
        return "goal"
    if (
        isinstance(expr, Says)
        and place.kind not in _ARGUING
        and any(guard.kind == "if" for guard in statement.guards)
    ):
        return "unread"  # "f is smooth if ..." defines a word
    if statement.manner == "attributed":
        return "assume"
    if statement.is_required and any(guard.kind == "some" for guard in statement.guards):
        name = None  # it describes what is said to exist
    if name and mood in ("where", "plain") and _is_value_of_defined(expr, name, scope):
        name = None
        if place.kind == "proof" or is_display:
            return "claim" if mood == "plain" else "reason"
    if mood == "instance":
        return "define" if name and not scope.knows(name, local=True) else "unread"
    if mood in ("suppose", "standing"):
        return "define" if name and _is_for_all_arguments(expr, scope) else "assume"
    if statement.manner == "described" and not name:
        return _described(statement, place)
    if mood in ("let", "choose", "define"):
        if name and is_chain and is_display and _is_defined(expr, name, scope):
            return "claim"  # "write it out:" leads to a calculation
        return _introduced(statement, expr, name, place, is_chain=is_chain)
    if mood == "where" and statement.qualifies and place.kind == "result" and not name:
        return "claim"
    if statement.is_postulated and mood == "plain" and place.kind == "text" and not _has_defined(expr, scope):
        return "assume"
    if mood == "where":
        return _where(expr, name, place, scope, is_chain=is_chain)
    if statement.manner == "apposed" and not (
        mood == "reason" and (statement.trails or not (name or is_range(expr)))
    ):
        return _apposed(statement, expr, name, place, scope)
    if mood == "reason" and name and not (is_display or statement.trails or scope.knows(name)):
        return "define"
    if mood == "reason" or (statement.manner == "quoted" and mood != "claim"):
        return "reason" if place.kind in _ARGUING else "asserted"
    if name and _is_definition(statement, expr, name, place, scope, is_chain=is_chain):
        return "define"
    if place.kind == "assumption":
        return "assume"
    if place.kind in ("definition", "algorithm") and mood == "plain":
        return "assume" if is_declaration(expr) else "goal" if is_display else "unread"
    if is_display or place.kind in _ARGUING:
        return "claim"
    return "assume" if mood == "plain" else "asserted"


def _described(statement: Statement, place: Place) -> Action:
    if statement.mood in ("let", "choose", "define", "where"):
        return "assume"
    if not statement.predicates:
        return "assume" if place.kind not in _ARGUING or statement.mood == "plain" else "asserted"
    if place.kind in _ARGUING:
        return "reason" if statement.mood == "reason" else "claim"
    return "assume" if statement.mood == "plain" or place.kind == "assumption" else "asserted"


def _introduced(
    statement: Statement, expr: Expr, name: str | None, place: Place, *, is_chain: bool
) -> Action:
    if name:
        return "define"
    is_chosen = statement.mood == "choose" and is_declaration(expr)
    is_argued = place.kind == "proof" or (place.kind == "text" and is_chain)
    if statement.expr is None and is_argued and not (statement.is_required or is_range(expr) or is_chosen):
        return "claim"  # "Consider the first term:" leads to a calculation
    if isinstance(expr, Relation) and expr.signs == ("=",) and expr.sides[0] == expr.sides[1]:
        return "unread"
    if statement.mood == "define" and not is_declaration(expr):  # "write a + b = c" may well be a claim
        return "claim" if place.kind == "proof" and not statement.is_named else "assume"
    return "assume" if statement.manner != "apposed" or is_declaration(expr) else "unread"


def _where(expr: Expr, name: str | None, place: Place, scope: Scope, *, is_chain: bool) -> Action:
    if name:
        is_new = place.kind != "proof" or not _is_defined(expr, name, scope, local=True)
        return "define" if is_new or not is_chain else "reason"
    return "assume" if place.kind != "proof" or is_declaration(expr) else "reason"


def _apposed(statement: Statement, expr: Expr, name: str | None, place: Place, scope: Scope) -> Action:
    if name and place.kind == "result" and statement.mood == "claim" and scope.definitions(name):
        return "claim"
    if name:
        return "asserted" if place.kind == "proof" and scope.knows(name, local=True) else "define"
    # Whatever verb leads to a comparison in running text, the paper vouches for it.
    is_vouched = place.kind == "text" and statement.mood in ("plain", "claim") and is_comparison(expr)
    otherwise: Action = "asserted" if is_vouched and not place.is_digression else "unread"
    if not is_declaration(expr):
        return "assume" if place.kind == "assumption" else otherwise
    is_new = not any(scope.knows(letter, local=True) for letter in introduced(expr))
    if place.kind in _ARGUING:
        return "assume" if is_new and is_range(expr) else "unread"
    is_unknown = not any(map(scope.knows, introduced(expr)))  # as after "recall that"
    return "assume" if is_range(expr) and (statement.mood != "reason" or is_unknown) else otherwise


def is_comparison(expr: Expr) -> bool:
    return isinstance(expr, Relation) and set(expr.signs) <= {"=", "<", ">", r"\le", r"\ge"}


def as_naming(statement: Statement, expr: Expr, scope: Scope) -> Expr:
    r"""An `\equiv` after a new name defines it. Any other may be a congruence."""
    if not isinstance(expr, Relation) or expr.signs[0] != r"\equiv" or "mod" in latex(expr):
        return expr
    named = Relation(expr.sides, (DEFINES, *expr.signs[1:]))
    name, is_said = defines(named), statement.mood in ("let", "define", "where") or statement.is_named
    if not name or scope.definitions(name) or statement.mood in ("claim", "goal", "reason"):
        return expr
    is_function = isinstance(as_definition(named), Quantified)
    is_new = not scope.knows(name) and (is_function or len(letters(expr)) > 2)
    return named if is_said or is_new else expr


def _is_value_of_defined(expr: Expr, name: str, scope: Scope) -> bool:
    """Once g is defined, "with g(a) = 1" does not define it again."""
    is_general = (isinstance(entry.fact.formula, Quantified) for entry in scope.definitions(name))
    is_applied = isinstance(expr, Relation) and isinstance(expr.sides[0], Juxtaposed)
    return is_applied and any(is_general) and not isinstance(as_definition(expr), Quantified)


def _is_unheard_of(name: str, scope: Scope) -> bool:
    return not any(scope.about(name, "own", "other", "unread"))


def may_be_postulate(statement: Statement, expr: Expr, place: Place, scope: Scope) -> bool:
    """Whether running text just says what a name is, or what always holds of an unknown function."""
    if place.kind == "text" and (name := defines(expr)) and _is_loosely_known(name, scope):
        return True
    is_told = place.kind == "text" and statement.mood == "plain" and not statement.is_derived
    if is_told and (name := _recurring(expr)) and _has_only_a_range(name, scope):
        return True
    is_general = any(guard.kind == "all" and guard.is_explicit for guard in statement.guards)
    if place.kind != "text" or statement.is_derived or not (is_general or isinstance(expr, Quantified)):
        return False
    rows = (pairwise(node.factors) for node in walk(expr) if isinstance(node, Juxtaposed))
    applied = {head(a) for row in rows for a, b in row if holds_arguments(b)} & letters(expr)
    return any(not _is_explained(name, scope) for name in filter(None, applied))


def _recurring(expr: Expr) -> str | None:
    """The sequence of `r_{t+1} <= c r_t`."""
    match expr.operands[-1] if isinstance(expr, Operation) and expr.sign == IMPLIES else conclusion(expr):
        case Relation((Sub() as left, right), _) if letters(left.index):
            is_shifted = any(isinstance(x, Sub) and x.base == left.base and x != left for x in walk(right))
            return head(left) if is_shifted else None
    return None


def _has_only_a_range(name: str, scope: Scope) -> bool:
    said = (entry.fact.formula for entry in scope.about(name, "own", "other", "result"))
    return all(is_declaration(each) for each in map(conclusion, filter(None, said)) if is_comparison(each))


def _is_loosely_known(name: str, scope: Scope) -> bool:
    """Whether nothing has been said from which an equation for it could follow."""
    said = [entry.fact.formula for entry in scope.about(name.rstrip("'"), "own", "other", "result")]
    return not any(
        (isinstance(node, Says) and node.property not in KINDS)
        or (isinstance(node, Relation) and not {"=", DEFINES, r"\sim"}.isdisjoint(node.signs))
        for node in walk(*filter(None, said))
    )


def _is_explained(name: str, scope: Scope) -> bool:
    said = (entry.fact for entry in scope.about(name, "own"))
    return any(
        fact.role == "definition" or (isinstance(fact.formula, Says) and fact.formula.property not in KINDS)
        for fact in said
    )


def _has_defined(expr: Expr, scope: Scope) -> bool:
    return any(map(scope.definitions, letters(expr)))


def _is_for_all_arguments(expr: Expr, scope: Scope) -> bool:
    """ "Suppose f(x) = 2x" defines f, unless x is something in particular."""
    match expr:
        case Relation((Juxtaposed((_, Bracket("(", inside))), right), _):
            free = letters(inside)
            is_plain = all(isinstance(item, Symbol) for item in items(inside))
            return (
                is_plain
                and free <= letters(right)
                and not any(scope.knows(name, local=True) for name in free)
            )
    return False


def _is_defined(expr: Expr, name: str, scope: Scope, *, local: bool = False) -> bool:
    entries = scope.about(name, "own", local=local)
    return any(entry.fact.role == "definition" and entry.shape == shape(expr) for entry in entries)


def _is_definition(
    statement: Statement, expr: Expr, name: str, place: Place, scope: Scope, *, is_chain: bool
) -> bool:
    """An equation with a name on its left, and no word such as "let" before it."""
    base = name.rstrip("'")
    if statement.is_presented and place.kind == "text" and not scope.knows(base):
        return True
    if statement.is_after_noun and place.kind == "proof" and not is_chain and _is_unheard_of(base, scope):
        return True
    is_update = isinstance(as_definition(expr), Quantified) and base == name and not scope.definitions(name)
    if is_update and statement.expr is not None and place.kind == "text" and not statement.guards:
        return True
    if statement.mood == "claim" or (base != name and scope.definitions(base)):
        return False
    is_worked_out = statement.is_derived and statement.expr is None and not statement.is_named
    if place.kind == "result" or (is_worked_out and place.kind in ("proof", "text", "remark")):
        return False
    if place.kind == "proof":
        return not scope.definitions(name) and (statement.is_named or not scope.knows(name))
    if place.kind == "assumption":
        return not scope.knows(name)
    if statement.expr is None and not statement.is_named:
        return not (is_chain and scope.definitions(name)) and not any(
            e.fact.is_comment for e in scope.about(name, "own", "other")
        )
    return not isinstance(expr, Says)
