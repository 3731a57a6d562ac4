"""Working on an event: what "on the event E" assumes, and how long that may be relied on."""

import re

from pacproof.papers.context.frames import Scope
from pacproof.papers.context.names import replaced
from pacproof.papers.context.prose.phrases import Formula, Phrase
from pacproof.papers.math.api import for_all, head, is_statement
from pacproof.papers.math.syntax import (
    EXPECTATION,
    PROBABILITY,
    VARIANCE,
    Bracket,
    Expr,
    Operation,
    Operator,
    Quantified,
    Relation,
    Sub,
    Symbol,
    conjunction,
    walk,
)

_NOUN = r"(?:the |this )?(?:[a-z-]+ )?event"
_ON = re.compile(
    rf"(?:^|(?<=, )|(?<=then )|(?<=hence )|(?<=thus )|(?<=that )|(?<=\d ))"
    rf"(?:on|under|given|condition(?:ed|ally|al) on) (?:{_NOUN} (T\d+)|(T\d+)(?= ,| we | D))"
)
_WORKING = re.compile(
    rf"\b(?:we )?(?:now )?(?:work|condition|place ourselves) (?:on|under) (?:{_NOUN} )?(T\d+)"
)
_HOLDS = re.compile(
    rf"\b(if|when|whenever|suppose|assume|assuming)(?: that)? (?:{_NOUN} )?(T\d+) (?:holds|occurs)"
)
_LEAVING = re.compile(
    r"\b(?:on|outside|under) (?:the|this|its) (?:\w+ )?(?:event|complement)|^(?:on|outside) \$|otherwise"
)


def assume_events(phrase: Phrase, scope: Scope, *, lasts: bool) -> bool:
    """Put the formula of each event in place of the words that say that it holds. Returns whether any does.

    Where it `lasts`, a sentence that begins "On E," supposes E for what follows too.
    """
    before = phrase.text

    def stated(words: str, mark: str, found: re.Match[str]) -> str:
        expr = phrase.formula(mark).expr
        formula = _formula_of(expr, scope) if expr else None
        return f"{words} {phrase.made(formula, mark)}" if formula else found[0]

    def on(found: re.Match[str]) -> str:
        is_supposed = lasts and found.start() == 0
        said = stated("assuming" if is_supposed else "if", found[1] or found[2], found)
        return said if said == found[0] or phrase.text[found.end() :].startswith(" ,") else f"{said} ,"

    if re.search(r"event|holds|occurs|\b(?:on|under) T", before):
        phrase.text = _WORKING.sub(lambda found: stated("suppose", found[1], found), phrase.text)
        phrase.text = _HOLDS.sub(lambda found: stated(found[1], found[2], found), phrase.text)
        phrase.text = _ON.sub(on, phrase.text)
    return phrase.text != before


def leaves_event(words: str, formulas: list[Formula]) -> bool:
    """What holds on an event only must not pass for almost sure inside a probability or an expectation."""
    said = [
        each for formula in formulas for each in (formula.expr, *(link.formula for link in formula.links))
    ]
    moments = (EXPECTATION, PROBABILITY, VARIANCE)
    return bool(_LEAVING.search(words)) or any(
        isinstance(node, Operator) and node.name in moments for node in walk(*filter(None, said))
    )


def _formula_of(event: Expr, scope: Scope) -> Expr | None:
    match event:
        case Bracket(r"\{", inside) if is_statement(inside):
            return inside
        case Operation(r"\cap", parts):
            found = [formula for part in parts if (formula := _formula_of(part, scope))]
            return conjunction(*found) if len(found) == len(parts) else None
        case Operator(r"\bigcap", Bracket(r"\{", inside), below, above) if below and is_statement(inside):
            if above is None:
                return for_all([below], inside)
            if isinstance(below, Relation) and below.signs == ("=",):
                return for_all([Relation((below.sides[1], below.sides[0], above), (r"\le", r"\le"))], inside)
        case Symbol() | Sub():
            return _defined(event, scope)
    return None


def _defined(event: Expr, scope: Scope) -> Expr | None:
    for entry in scope.definitions(head(event) or "")[:1]:
        said = entry.fact.formula
        match said.body if isinstance(said, Quantified) else said, event:
            case Relation((left, Bracket() | Operator() as right)), _ if left == event:
                return _formula_of(right, Scope([], 0))
            case Relation((Sub(_, Symbol() as index), Bracket() as right)), Sub(_, value):
                return _formula_of(replaced(right, {index: value}), Scope([], 0))
    return None
