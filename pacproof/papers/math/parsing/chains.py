"""A display's pieces as chains that run over rows, each with its side conditions."""

from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from pacproof.papers.math.parsing.environments import phrase
from pacproof.papers.math.parsing.names import letter
from pacproof.papers.math.parsing.pieces import Piece, Role, is_simple, is_unfinished, outermost, split
from pacproof.papers.math.syntax import AND, OR, Expr
from pacproof.papers.math.vocabulary import ARROWS, GAP, INFIXES, RELATIONS, ROW, SIGNS
from pacproof.papers.tex.tokens import Token, Tokens
from pacproof.runtime.limits import MAX_SIDE_CONDITIONS

# Stands where readers could not tell whether one formula goes on or another begins.
BREAK = r"\break"
_FACTOR_OPENERS = ("(", "[", r"\sum", r"\prod", r"\exp", r"\frac", r"\int")


@dataclass(frozen=True)
class Condition:
    role: Role
    tokens: Tokens
    guessed: bool = False  # no word says what part it plays


@dataclass
class Chain:
    first: Piece
    tokens: list[Token] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # of each token
    conditions: list[Condition] = field(default_factory=list)
    compares: bool = False
    opening: Expr | None = None  # its first side, if that is in the display before

    def add(self, tokens: Tokens, row: int) -> None:
        self.compares |= bool(outermost(tokens, RELATIONS))
        self.tokens += tokens
        self.rows += [row] * len(tokens)


def chains_of(pieces: list[Piece], *, one_formula: bool) -> list[Chain]:
    """In `one_formula`, such as multline, rows only continue."""
    pieces = _with_cases_apart(_with_a_claim(_without_bare_arrows(pieces)))
    chains: list[Chain] = []
    leading: list[Condition] = []
    has_arrows = any(arrow in piece.breaks for piece in pieces for arrow in ARROWS)
    for is_claim, run in groupby(pieces, key=lambda piece: piece.role is Role.CLAIM):
        group = list(run)
        if not is_claim:
            opens_row = ROW in group[0].breaks and _leads(group, pieces)
            if opens_row and chains:
                _lead(chains, leading)
            _attach(_conditions(group), [] if opens_row else chains, leading)
            continue
        names: list[Token] = []
        for number, piece in enumerate(group):
            is_listed = "," in piece.breaks and ROW not in piece.breaks
            if (
                chains
                and is_listed
                and not outermost(piece.tokens, RELATIONS)
                and _lists(chains[-1], group, number)
            ):
                chains[-1].add([piece.breaks[","].spelled(","), *piece.tokens], piece.row)
            elif is_simple(piece.tokens) and _precedes_comma(group, number):
                names += [*piece.tokens, piece.tokens[0].spelled(",")]
            else:
                bounded = [*names, *piece.tokens]
                first = group[number - sum(token.text == "," for token in split_commas(names))]
                whole = replace(piece, tokens=bounded, breaks=first.breaks)
                if chains and _bounds_a_variable_of(chains[-1], whole) and not (has_arrows and is_listed):
                    _attach([Condition(Role.FOR, _with_range(bounded, group, number), True)], chains, leading)
                else:
                    _extend(chains, whole, one_formula)
                names = []
    if leading and not chains:  # conditions alone still state something
        return [_chain_of(piece) for piece in pieces]
    _lead(chains, leading)
    return chains


def _chain_of(piece: Piece) -> Chain:
    chain = Chain(piece)
    chain.add(piece.tokens, piece.row)
    return chain


def split_commas(tokens: Tokens) -> list[Token]:
    return [tokens[position] for position in outermost(tokens, (",",))]


def _with_range(tokens: list[Token], group: list[Piece], number: int) -> list[Token]:
    r"""With the rest of `i = 1, \dots, n`, which is taken out of the group."""
    while number + 1 < len(group) and _is_listed_term(group[number + 1]) and tokens[-1].text != ",":
        if not any(token.text == "=" for token in tokens):
            break
        piece = group.pop(number + 1)
        tokens = [*tokens, piece.breaks[","].spelled(","), *piece.tokens]
    return tokens


def _is_listed_term(piece: Piece) -> bool:
    return "," in piece.breaks and not {ROW, GAP} & {*piece.breaks} and not outermost(piece.tokens, RELATIONS)


def _precedes_comma(group: list[Piece], number: int) -> bool:
    """Whether the piece opens a list that ends in a relation, as in `a, b > 0`."""
    for piece in group[number + 1 :]:
        if "," not in piece.breaks or {ROW, GAP} & piece.breaks.keys():
            return False
        if outermost(piece.tokens, RELATIONS):
            return True
    return False


def _lists(chain: Chain, group: list[Piece], number: int) -> bool:
    return _is_listed_term(group[number]) and not (chain.compares and _precedes_comma(group, number))


def _leads(group: list[Piece], pieces: list[Piece]) -> bool:
    """Whether a claim follows these conditions in their own row."""
    return any(piece.row == group[-1].row and piece.role is Role.CLAIM for piece in pieces)


def _lead(chains: list[Chain], leading: list[Condition]) -> None:
    """Conditions that open a row cover what follows them."""
    if leading:
        start = (leading[0].tokens[0].line, leading[0].tokens[0].column)
        for chain in chains:
            if (chain.tokens[0].line, chain.tokens[0].column) >= start:
                chain.conditions = [*leading, *chain.conditions]
    leading.clear()


def _listed(pieces: list[Piece]) -> Tokens:
    tokens: list[Token] = []
    for piece in pieces:
        if tokens and not is_unfinished(tokens) and not _goes_on(piece):
            tokens.append(piece.tokens[0].spelled(","))
        tokens += piece.tokens
    return tokens


def _conditions(pieces: list[Piece]) -> list[Condition]:
    return [Condition(role, _listed(list(group))) for role, group in groupby(pieces, key=lambda p: p.role)]


def _without_bare_arrows(pieces: list[Piece]) -> list[Piece]:
    """An arrow at the end of a row belongs to the next."""
    for piece, following in pairwise(pieces):
        if not piece.tokens:
            following.breaks |= piece.breaks
    return [piece for piece in pieces if piece.tokens]


def _with_a_claim(pieces: list[Piece]) -> list[Piece]:
    r"""In `\forall x > 0, \quad a \le b`, the last piece of the row is the claim."""
    for number, (_, run) in enumerate(groupby(pieces, key=lambda piece: piece.row)):
        row = list(run)
        if len(row) < 2 or any(piece.role in (Role.CLAIM, Role.UNREAD) for piece in row):
            continue
        sides = split(row[-1].tokens, RELATIONS)
        is_range = all(map(is_simple, sides)) or outermost(row[-1].tokens, (r"\in",)) or len(sides) < 2
        is_aligned = row[-1].before_ampersand and row[0].role is Role.FOR_ALL
        has_claim = any(piece.role is Role.CLAIM for piece in pieces)
        if is_aligned or not has_claim or not is_range or (number == 0 and GAP in row[-1].breaks):
            start = len(row) - 1
            while start > 1 and (_goes_on(row[start]) or is_unfinished(row[start - 1].tokens)):
                start -= 1
            gap = next((n for n in range(start, 0, -1) if GAP in row[n].breaks), start)
            for piece in row[
                gap if row[gap].role is row[start].role and AND in row[start].breaks else start :
            ]:
                piece.role = Role.CLAIM
    return pieces


def _with_cases_apart(pieces: list[Piece]) -> list[Piece]:
    """In "a = b if x > 0" above "= c if x < 0", the second row is another case, and speaks of a again."""
    side, earlier, claimed = list[Token](), list[Token](), list[Token]()
    for _, run in groupby(pieces, key=lambda piece: piece.row):
        first, *rest = run
        condition = [token for piece in rest if piece.role is not Role.CLAIM for token in piece.tokens]
        if first.role is not Role.CLAIM or any(piece.role is Role.CLAIM for piece in rest):
            side, earlier, claimed = [], [], []
            continue
        if side and _is_other_case(earlier, condition, first.tokens[0]):
            first.tokens[:0] = side
            first.breaks[AND] = side[0]
        claimed = [*claimed, *first.tokens] if _goes_on(first) else list(first.tokens)
        sides = split(claimed, RELATIONS)[-2:]
        side, earlier, claimed = list(sides[0]) if sides[1:] else side, condition, list(sides[-1])
    return pieces


def _is_other_case(first: Tokens, second: Tokens, sign: Token) -> bool:
    """The conditions of one chain add up, but then they do not turn on the same letters."""
    if not (first and second) or sign.text not in RELATIONS:
        return False
    if phrase(second) in ("otherwise", "else"):
        return True
    names = [{token.text for token in tokens if letter(token)} for tokens in (first, second)]
    signs = [[tokens[n].text for n in outermost(tokens, RELATIONS)] for tokens in (first, second)]
    rises = [{sign in ("<", r"\le") for sign in each} for each in signs]
    return names[0] == names[1] and all(signs) and (sign.text == "=" or rises[0] != rises[1])


def _goes_on(piece: Piece) -> bool:
    first = piece.tokens[0].text
    is_listed = first == "-" and bool(piece.breaks.keys() & {",", AND, GAP})
    return (first in RELATIONS or first in INFIXES or first == OR) and not is_listed


def _attach(conditions: list[Condition], chains: list[Chain], leading: list[Condition]) -> None:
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


def _bounds_a_variable_of(chain: Chain, piece: Piece) -> bool:
    r"""The `x > 0` of `\ln x \le x, \quad x > 0`."""
    sides = [name for side in split(piece.tokens, RELATIONS) for name in split(side, (",",))]
    if piece.breaks.keys() & {ROW, AND, *ARROWS} or not outermost(piece.tokens, RELATIONS):
        return False
    if not chain.compares or is_unfinished(chain.tokens) or not all(sides):
        return False
    simple = outermost(piece.tokens, (r"\in",)) or all(map(is_simple, sides))
    written = _spelled(chain.tokens)
    names = [side for side in sides if is_simple(side) and not side[0].text.isdigit()]
    is_value = len(sides) == 2 and outermost(piece.tokens, ("=",)) and len(sides[0]) > 1
    mentioned = any(_spelled(side) in written for side in names)
    if len(names) > 1 and not outermost(piece.tokens, (r"\in",)):  # two names are as likely another claim
        mentioned = all(_spelled(side) in written for side in names) or (
            any(len(side) == 1 for side in names) and mentioned
        )
    return bool(simple and mentioned and not is_value)


def _spelled(tokens: Tokens) -> str:
    return "".join(f" {token.text} " for token in tokens if token.text not in "{}")


def _extend(chains: list[Chain], piece: Piece, one_formula: bool) -> None:
    is_new = _starts_anew(chains[-1], piece, one_formula) if chains else True
    if is_new:
        chains.append(Chain(piece))
    elif is_new is None:
        chains[-1].add([piece.tokens[0].spelled(BREAK)], piece.row)
    chains[-1].add(piece.tokens, piece.row)


def _starts_anew(chain: Chain, piece: Piece, one_formula: bool) -> bool | None:
    """Whether the piece is another formula, or more of the chain. None if readers could not tell."""
    breaks, is_signed = piece.breaks.keys(), piece.tokens[0].text == "-"
    if breaks & {AND, *ARROWS}:
        return True
    if is_unfinished(chain.tokens):
        if piece.tokens[0].text == chain.tokens[-1].text:
            if chain.tokens[-1].text in SIGNS - {"+"}:
                return None  # two minus signs may be one
            del chain.tokens[-1], chain.rows[-1]  # a sign that is repeated after the line break
        return False
    if _goes_on(piece) and not is_signed:
        return False
    is_formula = outermost(piece.tokens, RELATIONS) or piece.before_ampersand
    follows_formula = chain.compares or (ROW in breaks and piece.before_ampersand)
    if not (is_formula and follows_formula) or (one_formula and ROW in breaks and "," not in breaks):
        if is_signed or (ROW in breaks and (one_formula or _is_factor(piece))):
            return None if "," in breaks else False
        return True if not chain.compares and (is_formula or "," in breaks) else None
    if ROW not in breaks or not breaks & {"&", GAP}:
        return True
    is_indented = GAP in breaks or "&" not in chain.first.breaks
    if is_signed:
        return False if is_indented else None
    return None if is_indented and piece.tokens[0].text in _FACTOR_OPENERS else True


def _is_factor(piece: Piece) -> bool:
    """An indented row with no relation, which opens with a bracket or an operator."""
    return (
        piece.tokens[0].text in _FACTOR_OPENERS
        and GAP in piece.breaks
        and not outermost(piece.tokens, RELATIONS)
    )
