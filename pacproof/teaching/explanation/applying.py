"""A known fact as a lecturer applies it: what it says, at which values, and why it applies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pacproof.language.document import Reference
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import ZERO, Term, all_of, implies, var
from pacproof.logic.traversal import conjuncts, subterms, unfold
from pacproof.teaching.explanation.combining import unknowns
from pacproof.teaching.explanation.instances import General, Instance
from pacproof.teaching.explanation.laws import is_bookkeeping
from pacproof.teaching.explanation.notation import Notation, is_same, written_size
from pacproof.teaching.explanation.relevance import is_bound
from pacproof.teaching.explanation.sentences import Mention, Sentence, Words, listed

LONGEST = 90  # nodes, of a formula on a line of its own
_LONGEST_VALUE, _LONGEST_CONDITION, _MOST_CONDITIONS = 45, 36, 3


def as_general(use: Reference) -> General:
    """The result's own abbreviations are written out, since its reader does not have them."""
    result, done = use.statement, dict[Term, Term]()
    local = {let.name for let in result.lets}
    formula = implies(all_of(*(given.formula for given in result.givens)), result.claim)
    for part in subterms(formula):
        args = tuple(done[arg] for arg in part.args)
        done[part] = args[-1] if part.op == "named" and part.name in local else part.with_args(args)
    chosen = tuple((x, unfold(value)) for x, value in use.arguments)
    cited = Mention(result.id, result.title), done[result.claim]
    return General(("Apply ", Mention(result.id)), done[formula], result.variables, chosen, cited)


def with_values(values: Sequence[tuple[Term, Term]], notation: Notation) -> Words:
    """The short ones that differ from their variable."""
    settings = [_setting(x, notation(value), notation) for x, value in values]
    short = [
        (value, " in place of ", x)
        if var(_head(x).name, _head(x).sort) in subterms(value)
        else (x, " = ", value)
        for x, value in settings
        if str(x) != str(value) and written_size(value) <= _LONGEST_VALUE
    ]
    return (" with ", *listed(short)) if short else ()


def _setting(x: Term, value: Term, notation: Notation) -> tuple[Term, Term]:
    """A function is given as f(w) = ..., and not as a term with a binder."""
    x = var(x.name, value.sort) if value.op == "lambda" else x
    while value.op == "lambda":
        value, argument = notation.opened(value)
        x = x(argument)
    return x, value


def _head(term: Term) -> Term:
    return term.args[0] if term.op == "app" else term


def spelled_out(
    applying: Sentence, general: General, instance: Instance, known: Mapping[Term, str], notation: Notation
) -> Iterator[Sentence]:
    """`known` has the steps and hypotheses in sight, each with what it is called."""
    # Values that only rename its variables leave nothing to recall.
    has_values = any(isinstance(word, Term) and word.op != "var" for word in applying.words)
    if general.cited is not None and has_values and written_size(general.cited[1]) <= LONGEST:
        yield Sentence(("Recall ", general.cited[0]), general.cited[1])
        yield replace(applying, words=("Apply it", *applying.words[len(general.words) :]))
    elif general.cited is not None:
        yield replace(applying, words=("Apply ", general.cited[0], *applying.words[len(general.words) :]))
    else:
        yield applying
    reasons: list[Words] = []
    for condition in dict.fromkeys(map(notation, instance.conditions)):
        source = next((name for one, name in known.items() if is_same(one, condition)), "")
        source = source if source.startswith("step") or not source else "assumed"
        is_plain = _is_routine(condition) and not source.startswith("step")
        if (
            not (is_plain or not condition.free or any(map(is_bookkeeping, conjuncts(unfold(condition)))))
            and written_size(condition) <= _LONGEST_CONDITION
        ):
            reasons.append((condition, f" ({source})") if source else (condition,))
    if 0 < len(reasons) <= _MOST_CONDITIONS:
        yield Sentence(("It asks for ", *listed(reasons)))


def _is_routine(condition: Term) -> bool:
    """A range or a sign, which is left to the side conditions."""
    while condition.op in ("forall", "implies"):
        condition = condition.args[condition.op == "implies"]
    if condition.op in RELATIONS and ZERO in condition.args:
        return True
    return (
        is_bound(condition)
        or condition.op == "in"
        or (
            condition.op in RELATIONS
            and any(x.op == "num" for x in condition.args)
            and not unknowns(condition)
        )
    )
