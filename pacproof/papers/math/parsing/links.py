"""Whole formulas, and the links of a display: each comparison, with the conditions on it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import is_statement, quantified, ranges
from pacproof.papers.math.informal import informality
from pacproof.papers.math.parsing.chains import BREAK, Chain, Condition, chains_of
from pacproof.papers.math.parsing.environments import phrase, text_parts
from pacproof.papers.math.parsing.grammar import parse
from pacproof.papers.math.parsing.habits import prepared, rows_of_system
from pacproof.papers.math.parsing.pieces import ALMOST_SURELY, Notes, Role, cut, is_simple, outermost
from pacproof.papers.math.parsing.reach import with_reach
from pacproof.papers.math.parsing.spelling import is_annotation
from pacproof.papers.math.syntax import (
    AND,
    DEFINES,
    EXISTS,
    FOR_ALL,
    IMPLIES,
    OR,
    Expr,
    Quantified,
    Relation,
    Words,
    conjunction,
    implication,
    rebuilt,
)
from pacproof.papers.math.vocabulary import RELATIONS
from pacproof.papers.tex.tokens import (
    Token,
    Tokens,
    joined,
    text_at,
    tokenize,
    too_deep,
)
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.limits import MAX_RELATIONS

_REFERENCE = re.compile(r"\\(?:eq|c|C|auto)?ref\{([^{}]*)\}")
_PROVISO = re.compile(
    r"^(\\text\{)?[ (]*(if|when|whenever|for|provided|assuming|w\.?h?\.?p|with (high )?prob\w*)\b"
    r"|\\(to|rightarrow)\b"
)


class Kind(Enum):
    CLAIM = "claim"
    DEFINITION = "definition"
    INFORMAL = "informal"  # \approx, O(n) or a lone term: nothing exact is stated
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Link:
    """One link of a chain, or a whole formula that is no chain."""

    formula: Expr | None  # with its conditions and quantifiers; a condition that is unread is `Words`
    span: Span  # of its sign
    kind: Kind = Kind.CLAIM
    problem: str = ""  # why it is informal or unreadable
    chain: int = 0
    row: int = 0
    bare: Expr | None = None
    conditions: tuple[Expr, ...] = ()
    variables: tuple[str, ...] = ()  # bound by a "for all" in the display
    unread: tuple[str, ...] = ()
    guessed: bool = False  # a formula beside it was taken for a condition, with no word to say so
    labels: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    remark: str = ""
    reasons: tuple[Expr, ...] = ()  # the comparisons in the remark


def _parsed(tokens: Tokens) -> Expr:
    if breaks := [token for token in tokens if token.text == BREAK]:
        raise breaks[0].error("after this wide space or line break, a formula may go on or another begin")
    try:
        return with_reach(parse(tokens, tokens[0]))
    except RecursionError:
        raise too_deep(tokens[0]) from None


def parse_formula(tokens: Tokens) -> Expr:
    """An inline formula: a term, a statement, or a list of either."""
    kept = [token for token in prepared(tokens) if not is_annotation(token)]
    if (texts := outermost(kept, (r"\text",))) and phrase(kept[texts[-1] :]) in ALMOST_SURELY and texts[-1]:
        del kept[texts[-1] :]
    while kept and kept[-1].text in (".", ",", ";", words.GAP) and text_at(kept, len(kept) - 2) not in "^_":
        kept.pop()
    if not kept:
        raise InputError("the formula is empty", tokens[0].span if tokens else None)
    if outermost(kept, (r"\text", words.GAP)) and outermost(kept, words.RELATIONS):
        links = parse_display(tokens)
        if any(link.formula != link.bare or link.remark or link.chain for link in links):
            if bad := [link for link in links if link.formula is None]:
                raise InputError(bad[0].problem, bad[0].span)
            return conjunction(*(link.formula for link in links if link.formula))
    return _parsed(kept)


def parse_display(tokens: Tokens, one_formula: bool = False, after: Link | None = None) -> tuple[Link, ...]:
    """Every link, in order. What cannot be read is a link too, which says why.

    A display that opens with a relation goes on from the link that it comes `after`.
    """
    try:
        if sum(token.text in RELATIONS for token in tokens) > MAX_RELATIONS:
            raise InputError(f"the formula has more relations than the limit of {MAX_RELATIONS}")
        pieces, notes = cut(rows_of_system(prepared(tokens)))
        chains = chains_of(pieces, one_formula=one_formula)
        if chains and after and isinstance(after.bare, Relation):
            chains[0].opening = after.bare.sides[-1]
        links = _all_links(chains)
    except InputError as error:
        return (Link(None, error.span or tokens[0].span, Kind.UNREADABLE, error.message),)
    return tuple(_annotated(link, links, notes) for link in links)


def _annotated(link: Link, links: list[Link], notes: list[Notes]) -> Link:
    """A row with no sign of its own belongs to the link before it, or else to the first."""
    end = next((other.row for other in links if other.row > link.row), len(notes))
    own = notes[0 if link.row == links[0].row else link.row : end]
    remark = " ".join(text for row in own for text in row.remarks)
    references = [label.strip() for match in _REFERENCE.findall(remark) for label in match.split(",")]
    labels = tuple(label for row in own for label in row.labels)
    remarks = [text for row in own for text in row.remarks]
    return replace(
        link,
        labels=labels,
        references=tuple(references),
        remark=remark,
        unread=(*link.unread, *filter(_PROVISO.search, remarks)),
        reasons=tuple(reason for text in remarks for reason in _comparisons_in(text, link.span)),
    )


def _comparisons_in(remark: str, place: Span) -> Iterator[Expr]:
    r"""A remark is a formula, words with formulas between dollar signs, or a formula beside a \text."""
    for part in re.split(r"\\text\{([^{}]*)\}", remark) if "$" not in remark else [remark]:
        tokens = list(tokenize(part, place.file, place.line))
        for formula in text_parts(tokens)[1::2] if "$" in part else [tokens]:
            with suppress(InputError):
                kept = prepared(formula)
                if outermost(kept, words.COMPARISONS) and isinstance(found := _parsed(kept), Relation):
                    yield found


def _all_links(chains: list[Chain]) -> list[Link]:
    groups: list[list[Chain]] = []
    for chain, following in zip(chains, [*chains[1:], None], strict=False):
        # A second implication may stand beside the first.
        is_apart = bool({words.GAP, AND} & chain.first.breaks.keys()) and groups and _arrow(groups[-1])
        is_premise = (
            is_apart and following and _arrow([following]) and words.ROW not in following.first.breaks
        )
        if not groups or {words.ROW, *words.ARROWS} & chain.first.breaks.keys() or is_premise:
            groups.append([])
        groups[-1].append(chain)
    links: list[Link] = []
    premises: list[Chain] = []
    for number, group in enumerate(groups):
        arrow = _arrow(group) if number else None
        if arrow is None:
            premises = []
            if not groups[number + 1 :] or _arrow(groups[number + 1]) is None:
                links += _links(group, [], len(links))
        else:
            before = groups[number - 1]
            if arrow.text != words.IMPLIED_BY:
                links += _links(group, premises if arrow.text == IMPLIES else before, len(links))
            if arrow.text != IMPLIES:
                back = _links(before, group, len(links))
                links += [replace(link, span=arrow.span, row=group[0].rows[0]) for link in back]
        premises = [*premises, *group]
    return links


def _arrow(group: list[Chain]) -> Token | None:
    return next((token for kind, token in group[0].first.breaks.items() if kind in words.ARROWS), None)


def _links(group: list[Chain], premises: list[Chain], number: int) -> list[Link]:
    links: list[Link] = []
    for chain in group:
        tokens, chain_number = chain.tokens, number + len(links)
        cuts = outermost(tokens, words.RELATIONS)
        spans = list(zip([-1, *cuts], cuts, [*cuts[1:], len(tokens)], strict=False))
        if not cuts or _is_one_statement(tokens, cuts):
            spans = [(-1, cuts[0] if cuts else 0, len(tokens))]
        for (start, at, end), following in zip(spans, [*spans[1:], None], strict=True):
            link = Link(None, tokens[at].span, chain=chain_number, row=chain.rows[at])
            own = tokens[start + 1 : end]
            if following and tokens[end].text == DEFINES and is_simple(tokens[at + 1 : end]):
                own = [
                    *tokens[start + 1 : at + 1],
                    *tokens[end + 1 : following[2]],
                ]  # in a < b := c, b is new
            links.append(_read(link, own, chain, premises))
            if any(tokens[cut].text == r"\to" for cut in cuts[1:-1]):  # a limit, or else an implication
                links[-1] = replace(links[-1], unread=(*links[-1].unread, r"\to"))
    return links


def _is_one_statement(tokens: Tokens, cuts: list[int]) -> bool:
    if outermost(tokens, (OR, EXISTS, ":", ",")):
        return True
    if not outermost(tokens, (r"\wedge", r"\vee")):
        return False
    try:
        return not isinstance(_parsed(tokens), Relation)
    except InputError:
        return len(cuts) < 2


def _read(link: Link, tokens: Tokens, chain: Chain, premises: list[Chain]) -> Link:
    is_open = tokens[0].text in words.RELATIONS
    if is_open and chain.opening is None:
        return replace(link, kind=Kind.UNREADABLE, problem=f"a term is missing before {tokens[0].text}")
    try:
        if is_open and chain.opening and tokens[1:]:
            bare: Expr = Relation((chain.opening, _parsed(tokens[1:])), (tokens[0].text,))
        else:
            bare = _parsed(tokens)
    except InputError as error:
        if not outermost(tokens, words.COMPARISONS | words.INCLUSIONS | words.MEMBERSHIPS):
            return replace(link, kind=Kind.INFORMAL, problem="it compares nothing")
        return replace(link, kind=Kind.UNREADABLE, problem=error.message)
    # A "for all" that opens the display covers its premises too; a later one covers only its own formula.
    shared = [c for c in chain.conditions if not premises or any(c in p.conditions for p in premises)]
    own = [condition for condition in chain.conditions if condition not in shared]
    assumed = tuple(_premise(premise, shared) for premise in premises)
    formula = _under(shared, implication(assumed, _under(own, bare)))
    stated = [_condition(condition) for condition in chain.conditions]
    conditions = (*(part for c in stated for part in ranges(c) if is_statement(part)), *assumed)
    bound = [
        quantified(FOR_ALL, [c], bare)
        for c, raw in zip(stated, chain.conditions, strict=True)
        if raw.role is Role.FOR_ALL
    ]
    problem = informality(bare)
    defines = isinstance(bare, Relation) and bare.signs == (DEFINES,)
    return replace(
        link,
        formula=formula,
        kind=Kind.INFORMAL if problem else Kind.DEFINITION if defines else Kind.CLAIM,
        problem=problem,
        bare=bare,
        conditions=conditions,
        variables=tuple(name for q in bound if isinstance(q, Quantified) for name in q.variables),
        unread=tuple(part.text for part in (*stated, *assumed) if isinstance(part, Words)),
        guessed=any(condition.guessed for condition in chain.conditions),
    )


def _premise(chain: Chain, shared: list[Condition]) -> Expr:
    own = [condition for condition in chain.conditions if condition not in shared]
    return _under(own, _condition(Condition(Role.IF, chain.tokens)))


def _condition(condition: Condition) -> Expr:
    if condition.role is not Role.UNREAD:
        try:
            formula = _parsed(condition.tokens)
        except InputError:
            pass
        else:
            if is_statement(formula) or condition.role in (Role.FOR_ALL, Role.FOR):
                return formula
    kept = [
        token for token in condition.tokens if token.text not in (r"\text", "{", "}", "$", words.GAP, "&")
    ]
    return Words(joined(kept, spaces=True).strip(" .,"))


def _under(conditions: Sequence[Condition], body: Expr) -> Expr:
    read = [(condition.role, _condition(condition)) for condition in conditions]
    binders = [formula for role, formula in read if role is Role.FOR_ALL and not isinstance(formula, Words)]
    others = [formula for _, formula in read if formula not in binders]
    body = implication(tuple(f for f in others if is_statement(f) or isinstance(f, Words)), body)
    return quantified(FOR_ALL, binders, body) if binders else body


def whole_chain(links: Sequence[Link]) -> Expr | None:
    """What the links of one chain say of its first side and its last, if they all point one way."""
    relations = [link.bare for link in links if isinstance(link.bare, Relation) and len(link.bare.signs) == 1]
    if len(relations) != len(links) or not links or any(link.kind is Kind.INFORMAL for link in links):
        return None
    signs = {relation.signs[0] for relation in relations} - {"=", DEFINES}
    for strict, weak in (("<", r"\le"), (">", r"\ge"), (r"\subset", r"\subseteq")):
        if signs <= {strict, weak}:
            sign = strict if strict in signs else weak if signs else "="
            whole = Relation((relations[0].sides[0], relations[-1].sides[-1]), (sign,))
            return _replaced(links[-1].formula, relations[-1], whole) if links[-1].formula else None
    return None


def _replaced(formula: Expr, bare: Expr, whole: Expr) -> Expr:
    return whole if formula is bare else rebuilt(formula, lambda part: _replaced(part, bare, whole))
