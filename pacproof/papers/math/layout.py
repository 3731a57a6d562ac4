"""A display's pieces as claims: chains that run over rows, their side conditions, and implications."""

from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from pacproof.papers.limits import MAX_SIDE_CONDITIONS
from pacproof.papers.math.comparisons import is_name, is_numeral
from pacproof.papers.math.pieces import AND, ARROWS, CLAIM, IF, REASON, Piece, cut
from pacproof.papers.tex.symbols import GAP, OPERATORS, RELATIONS, ROW
from pacproof.papers.tex.tokens import Token, Tokens, outermost, split


@dataclass(frozen=True)
class Condition:
    role: str
    tokens: Tokens
    guessed: bool = False  # no word says what part it plays


@dataclass(frozen=True)
class Claim:
    """One link of a chain, or a whole formula that is no chain."""

    tokens: Tokens
    sign: Token
    conditions: tuple[Condition, ...] = ()
    chain: int = 0
    row: int = 0


@dataclass
class _Chain:
    first: Piece
    tokens: list[Token] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # of each token
    conditions: list[Condition] = field(default_factory=list)
    compares: bool = False

    def add(self, tokens: Tokens, row: int) -> None:
        self.compares |= bool(outermost(tokens, RELATIONS))
        self.tokens += tokens
        self.rows += [row] * len(tokens)


def arrange(tokens: Tokens, *, one_formula: bool = False) -> tuple[list[Claim], list[tuple[int, Token]]]:
    """The claims, and each \\label with its row. In `one_formula`, such as multline, rows only continue."""
    pieces, labels = cut(tokens)
    pieces = _with_a_claim(_without_bare_arrows(pieces))
    if outermost(tokens, [r"\lor"]) and any(AND in piece.breaks for piece in pieces):
        raise tokens[0].error('how "and" and "or" group is ambiguous; add brackets')
    return _claims(_chains(pieces, one_formula)), labels


def arrange_given(tokens: Tokens) -> tuple[Tokens, list[Condition]]:
    """A given's formulas as one list, and the conditions under which it is assumed."""
    pieces = _with_a_claim(cut(tokens)[0])
    if arrows := [piece.breaks[arrow] for piece in pieces for arrow in ARROWS if arrow in piece.breaks]:
        raise arrows[0].error(r'in a given, write "B \text{ if } A" for an implication')
    stated = [replace(piece, role=CLAIM) if piece.role == REASON else piece for piece in pieces]
    return _listed([piece for piece in stated if piece.role == CLAIM]), _conditions(stated)


def _listed(pieces: list[Piece]) -> Tokens:
    tokens: list[Token] = []
    for piece in pieces:
        if tokens and not _is_unfinished(tokens) and not _goes_on(piece):
            tokens.append(piece.tokens[0].spelled(","))
        tokens += piece.tokens
    return tokens


def _conditions(pieces: list[Piece]) -> list[Condition]:
    groups = groupby(pieces, key=lambda piece: piece.role)
    return [Condition(role, _listed(list(group)), role == REASON) for role, group in groups if role != CLAIM]


def _without_bare_arrows(pieces: list[Piece]) -> list[Piece]:
    """An arrow at the end of a row belongs to the next."""
    for piece, following in pairwise(pieces):
        if not piece.tokens:
            following.breaks |= piece.breaks
    return [piece for piece in pieces if piece.tokens]


def _with_a_claim(pieces: list[Piece]) -> list[Piece]:
    """In `\\forall x > 0, \\quad a \\le b`, the last piece of the row is the claim."""
    row = [piece for piece in pieces if piece.row == pieces[0].row]
    if (
        len(row) > 1
        and all(piece.role != CLAIM for piece in row)
        and (row == pieces or GAP in row[-1].breaks)
    ):
        start = len(row) - 1
        while start > 1 and (_goes_on(row[start]) or _is_unfinished(row[start - 1].tokens)):
            start -= 1
        for piece in row[start:]:
            piece.role = CLAIM
    return pieces


def _is_unfinished(tokens: Tokens) -> bool:
    return tokens[-1].text in RELATIONS or tokens[-1].text in (*OPERATORS - {"*"}, r"\lor")


def _goes_on(piece: Piece) -> bool:
    first = piece.tokens[0].text
    is_listed = first == "-" and bool(piece.breaks.keys() & {",", AND, GAP})
    return (first in RELATIONS or first in OPERATORS or first == r"\lor") and not is_listed


def _chains(pieces: list[Piece], one_formula: bool) -> list[_Chain]:
    chains: list[_Chain] = []
    leading: list[Condition] = []
    has_arrows = any(arrow in piece.breaks for piece in pieces for arrow in ARROWS)
    for is_claim, group in groupby(pieces, key=lambda piece: piece.role == CLAIM):
        if not is_claim:
            _attach(_conditions(list(group)), chains, leading)
            continue
        names: list[Token] = []
        for piece in group:
            bounded = [*names, *piece.tokens]
            if (
                chains
                and not has_arrows
                and "," in piece.breaks
                and ROW not in piece.breaks
                and is_name(piece.tokens)
            ):
                names += [*piece.tokens, piece.breaks[","].spelled(",")]
                continue
            if chains and not has_arrows and _bounds_a_variable_of(chains[-1], piece):
                _attach([Condition(IF, bounded, guessed=True)], chains, leading)
            else:
                _extend(chains, replace(piece, tokens=bounded), one_formula)
            names = []
        if names:
            chains[-1].add([names[-1], *names[:-1]], chains[-1].rows[-1])
    for chain in chains:
        chain.conditions[:0] = leading
    return chains


def _attach(conditions: list[Condition], chains: list[_Chain], leading: list[Condition]) -> None:
    """A condition covers the chain before it, and those before that which have none of their own."""
    if not chains:
        leading += conditions
        return
    shared = chains[-1].conditions
    for chain in reversed(chains[:-1]):
        if chain.conditions and chain.conditions is not shared:
            break
        chain.conditions = shared
    shared += conditions
    if len(shared) > MAX_SIDE_CONDITIONS:
        raise conditions[0].tokens[0].error(f"more side conditions than the limit of {MAX_SIDE_CONDITIONS}")


def _bounds_a_variable_of(chain: _Chain, piece: Piece) -> bool:
    """The `x > 0` of `\\ln x \\le x, \\quad x > 0`."""
    sides = split(piece.tokens, RELATIONS)
    if ROW in piece.breaks or AND in piece.breaks or len(sides) < 2 or not chain.compares:
        return False
    simple = outermost(piece.tokens, [r"\in"]) or all(is_name(side) or is_numeral(side) for side in sides)
    texts = {token.text for token in chain.tokens}
    mentioned = any(is_name(side) and {token.text for token in side} - {*"{}"} <= texts for side in sides)
    return bool(simple and mentioned and not _is_unfinished(chain.tokens))


def _extend(chains: list[_Chain], piece: Piece, one_formula: bool) -> None:
    is_new = _starts_anew(chains[-1], piece, one_formula) if chains else True
    if is_new:
        chains.append(_Chain(piece))
    elif is_new is None:
        # The parser refuses the links on both sides of this mark.
        chains[-1].add([piece.tokens[0].spelled("," if "," in piece.breaks else GAP)], piece.row)
    chains[-1].add(piece.tokens, piece.row)


def _starts_anew(chain: _Chain, piece: Piece, one_formula: bool) -> bool | None:
    """Whether the piece is another formula, or more of the chain. None if readers could not tell."""
    breaks, is_signed = piece.breaks.keys(), piece.tokens[0].text == "-"
    if breaks & {AND, *ARROWS}:
        return True
    if _is_unfinished(chain.tokens) or (_goes_on(piece) and not is_signed):
        return False
    is_formula = outermost(piece.tokens, RELATIONS) or piece.before_ampersand
    follows_formula = chain.compares or (ROW in breaks and piece.before_ampersand)
    if not (is_formula and follows_formula) or (one_formula and ROW in breaks and "," not in breaks):
        return False if is_signed and "," not in breaks else None
    if ROW not in breaks or not breaks & {"&", GAP}:
        return True
    is_indented = GAP in breaks or "&" not in chain.first.breaks
    if is_signed:
        return False if is_indented else None
    return None if is_indented else True


def _claims(chains: list[_Chain]) -> list[Claim]:
    groups: list[list[_Chain]] = []
    for chain in chains:
        if not groups or {ROW, *ARROWS} & chain.first.breaks.keys():
            groups.append([])
        groups[-1].append(chain)
    claims: list[Claim] = []
    premises: list[_Chain] = []
    for number, group in enumerate(groups):
        arrow = _arrow(group) if number else None
        if arrow is None:
            premises = []
            if not groups[number + 1 :] or _arrow(groups[number + 1]) is None:
                claims += _links(group, [], len(claims))
        else:
            before = groups[number - 1]
            if arrow.text != r"\impliedby":
                claims += _links(group, premises if arrow.text == r"\implies" else before, len(claims))
            if arrow.text != r"\implies":
                back = _links(before, group, len(claims))
                claims += [replace(claim, sign=arrow, row=group[0].rows[0]) for claim in back]
        premises = [*premises, *group]
    return claims


def _arrow(group: list[_Chain]) -> Token | None:
    return next((token for kind, token in group[0].first.breaks.items() if kind in ARROWS), None)


def _links(group: list[_Chain], premises: list[_Chain], number: int) -> list[Claim]:
    claims: list[Claim] = []
    for chain in group:
        stated = [condition for part in (*premises, chain) for condition in part.conditions]
        conditions = (*stated, *(Condition(IF, part.tokens) for part in premises))
        cuts, chain_number = outermost(chain.tokens, RELATIONS), number + len(claims)
        if not cuts or outermost(chain.tokens, (r"\lor", r"\wedge", r"\vee")):
            at = cuts[0] if cuts else 0
            claims.append(Claim(chain.tokens, chain.tokens[at], conditions, chain_number, chain.rows[at]))
            continue
        for start, at, end in zip([-1, *cuts], cuts, [*cuts[1:], len(chain.tokens)], strict=False):
            link = chain.tokens[start + 1 : end]
            claims.append(Claim(link, chain.tokens[at], conditions, chain_number, chain.rows[at]))
    return claims
