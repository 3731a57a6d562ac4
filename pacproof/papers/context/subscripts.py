"""x_i and x_j are read as two variables, yet a counterexample may not set them apart where i = j."""

from itertools import combinations, pairwise

from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.context.givens import Assumed, Scope
from pacproof.papers.math.context import Context
from pacproof.papers.math.names import Name, letter
from pacproof.papers.math.parser import read_term
from pacproof.papers.tex.symbols import WORD_FONTS
from pacproof.papers.tex.tokens import split
from pacproof.runtime.errors import InputError


def coincidences(scope: Scope, in_step: Context, stated: list[Assumed]) -> tuple[Term, ...]:
    """That equal subscripts name one number, and then the further givens which that makes relevant."""
    families = {name.family for name in in_step.found.subscripted.values()}
    if not families:
        return ()
    known = {**scope.usage.subscripted, **in_step.found.subscripted}
    members = [name for name in known.values() if name.family in families]
    lettered = {name.family for name in members if name.index_letters}
    pairs = [
        (a, b)
        for a, b in combinations([name for name in members if name.family in lettered], 2)
        if a.family == b.family and _may_coincide(a, b, scope.usage.mentioned | in_step.found.mentioned)
    ]
    context = Context(scope.usage, scope.settings)
    links = [link for a, b in pairs if (link := _agreement(a, b, context)) is not None]
    if not links:
        return ()
    further = [given for given in scope.relevant(context.found.mentioned) if given not in stated]
    return (*links, *(part for given in further for part in given.read(context)))


def _may_coincide(a: Name, b: Name, in_use: set[str]) -> bool:
    """A letter that stands in one subscript and nowhere else can always be chosen to set them apart."""
    letters = set(a.index_letters), set(b.index_letters)
    return any(letters) and letters[0] ^ letters[1] <= in_use


def _agreement(a: Name, b: Name, context: Context) -> Term | None:
    left, right = _indices(a, context), _indices(b, context)
    if not left or len(left) != len(right):
        return None
    same = t.eq(context.variable(a.text), context.variable(b.text))
    return t.implies(t.all_of(*map(t.eq, left, right)), same)


def _indices(name: Name, context: Context) -> list[Term]:
    """Nothing if the subscript is a label. x_{ij} has two indices."""
    tokens = name.subscript
    if any(token.text in WORD_FONTS for token in tokens):
        return []
    side_by_side = all(letter(a.text) and letter(b.text) for a, b in pairwise(tokens))
    parts = [[token] for token in tokens] if side_by_side else split(tokens, ",")
    try:
        return [read_term(part, tokens[0], context) for part in parts]
    except InputError:
        return []
