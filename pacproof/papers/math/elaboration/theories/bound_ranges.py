"""What stands below and above a sum or the like, as a variable and the range of its values."""

from collections.abc import Callable
from dataclasses import dataclass

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.logic.types import set_of
from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import (
    bound_by,
    is_statement,
    letters,
    mentions,
    ranges,
)
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell
from pacproof.papers.math.elaboration.scope import Typed, Variable
from pacproof.papers.math.elaboration.theories.sets import (
    bound_together,
    integer_range,
    limits,
    number_set,
    set_term,
)
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.choices import Ambiguity
from pacproof.papers.math.reading.randomness import draws, is_moment
from pacproof.papers.math.syntax import (
    DOTS,
    INFINITY,
    Bracket,
    Expr,
    Listing,
    Number,
    Operation,
    Operator,
    Relation,
    Sub,
    Symbol,
    conjunction,
    items,
    operands,
    replaced,
    span_of,
    unbracketed,
    unsigned,
    walk,
)
from pacproof.papers.tex.tokens import commands

_ONE = Number("1")
_REAL_LETTERS = {*"xyz", *words.GREEK} - commands("ell tau nu kappa")


@dataclass
class Range:
    """A bound variable and its set. `ends` are those of a run of integers."""

    variable: Variable
    members: Callable[[], Term]
    ends: Callable[[], tuple[Term, Term]] | None = None

    def holds(self, cx: Context) -> Term:
        x = cx.names.term(self.variable)
        if self.ends:
            return t.within(x, *self.ends())
        members = self.members()
        return (
            build.lam(members.args[1], members.args[0])(x)
            if _is_builder_of(members, x)
            else build.member(x, members)
        )


def _is_builder_of(members: Term, x: Term) -> bool:
    return members.op == "set" and members.args[1].sort == x.sort


def _counted(below: Expr, above: Expr | None, *, is_discrete: bool) -> tuple[Expr, Expr, bool, bool] | None:
    """The ends of a run of integers, and whether each is left out."""
    match below:
        case Relation((_, Listing() as listed), ("=",)) | Relation((_, listed), (r"\in",)) if above is None:
            ends = integer_range(listed)
            return ends and (*ends, False, False)
        case Relation((_, first), ("=",)) if above is not None and unsigned(first) != INFINITY:
            return first, above, False, False
        case Relation((first, _, last), ("<" | r"\le" as low, "<" | r"\le" as high)) if (
            is_discrete and above is None
        ):
            return first, last, low == "<", high == "<" and last != INFINITY
        case Relation((_, first), (">" | r"\ge" as low,)) if is_discrete and (above or not letters(first)):
            return first, above or INFINITY, low == ">", False
    return None


def _run(
    cx: Context,
    variable: Variable,
    built: Callable[[], tuple[Term, Term]],
    skips: tuple[bool, bool],
    *,
    rounds: bool,
) -> Range:
    variable.is_whole = variable.cell.become("number")

    def ends() -> tuple[Term, Term]:
        first, last = built()
        if rounds and first.sort != "int":
            first = t.floor(first) if skips[0] else t.ceil(first)
        if rounds and last.sort == "real":
            last = t.ceil(last) if skips[1] else t.floor(last)
        if skips[0]:
            first = t.num(first.value + 1) if first.op == "num" else first + 1
        return first, (t.num(last.value - 1) if last.op == "num" else last - 1) if skips[1] else last

    return Range(variable, lambda: build.range_(*ends()), ends)


def _is_index_letter(name: Expr) -> bool:
    return isinstance(name, Symbol) and name.letter in (*"ijklmn", r"\ell")


def _may_be_interval(below: Expr | None) -> bool:
    """Whole numbers are seldom said to be above 0, or to end at 1."""
    match below:
        case Relation((_, Number("0")), (">",)) | Relation((Number("0"), _, Number("1"))):
            return True
    return False


def _is_discrete(cx: Context, node: Operator, name: Expr) -> bool:
    """Whether bounds on the variable mean a run of integers. Time may be continuous, but then starts at 0."""
    if node.name not in words.EXTREMES | words.OPTIMISERS:
        return node.above is not None or latex(name) not in _REAL_LETTERS
    is_subscript = any(isinstance(part, Sub) and mentions(part.index, (name,)) for part in walk(node.body))
    if _is_index_letter(name):
        if is_subscript or not _may_be_interval(node.below):
            return True
        subject = f"the {latex(name)} of {latex(node.below or name)}"
        return not cx.chooser.choose(
            Ambiguity(subject, ("whole", "real"), r"write \in \mathbb{N}", span_of(name))
        )
    if not is_subscript:
        return False
    starts_at_one = isinstance(node.below, Relation) and node.below.sides[0] == _ONE
    return starts_at_one or any(above is not None for _, above in cx.setting.ranges[latex(name)])


def _known_range(cx: Context, name: Expr) -> tuple[Expr, Expr | None] | None:
    """A letter that has one range wherever it is given one has that where it is given none."""
    found = cx.setting.ranges[latex(name)]
    if len(found) != 1:
        return None
    below, above = next(iter(found))
    outer = letters(below) | (letters(above) if above else frozenset())
    return None if (outer - {latex(name)}) & cx.setting.bound else (below, above)


def _whole_range(cx: Context, node: Operator, below: Expr) -> tuple[Expr, Expr | None] | None:
    r"""That of a bare letter, and of the `i \le N` of a maximum beside a sum from i = 1 to N."""
    if below == bound_by(below)[0]:
        return _known_range(cx, below)
    match below:
        case Relation((Symbol() as name, last), (r"\le",)) if node.name in words.EXTREMES:
            found = [(start, end) for start, end in cx.setting.ranges[name.name] if end == last]
            return found[0] if len(found) == 1 else None
    return None


def _range_behind(cx: Context, below: Expr) -> tuple[Expr, Expr | None] | None:
    r"""The range that `j \ne i` or `j : a_j > 0` picks from: that of j elsewhere, or else that of i."""
    match below:
        case Operation(":", (Symbol() as name, Relation())):
            return _known_range(cx, name)
        case Relation((Symbol() as name, other), (r"\ne" | ">" | "<" as sign,)):
            if sign != r"\ne" and not (isinstance(other, Symbol) and cx.is_bound(other)):
                return None
            if not cx.setting.ranges[name.name] and (found := _known_range(cx, other)):
                assert isinstance(found[0], Relation)
                return Relation((name, found[0].sides[1]), found[0].signs), found[1]
            return _known_range(cx, name)
    return None


def _universe(cx: Context, variable: Variable, *, is_sum: bool, is_bare: bool) -> Callable[[], Term]:
    """What a variable runs over when the page does not say. A maximum has the range of a sum beside it."""
    cx.summed += [variable.cell] * is_sum

    def members() -> Term:
        sort = cx.names.term(variable).sort
        if any(cell.root is variable.cell.root for cell in cx.summed) and (is_sum or is_bare):
            return cx.names.unknown(
                (rf"\mathrm{{all}}\ {cx.first_index(variable)}",), [], set_of(sort), variable.cell.root
            )
        cx.is_guessed |= variable.cell.sort == "real" or variable.is_random
        return build.everything(sort)

    return members


def _is_averaged(cx: Context, name: Expr, body: Expr) -> bool:
    """Whether the variable is an event or a random variable: nothing else in some expectation is random."""
    for node in walk(body):
        if (
            isinstance(node, Operator)
            and is_moment(node)
            and not draws(node)
            and mentions(node.body, (name,))
        ) and (latex(name) in cx.setting.events or not any(map(cx.is_random, letters(node.body)))):
            return True
    return False


def within_range(cx: Context, node: Operator, read_body: Callable[[], Typed]) -> tuple[Range, Typed] | None:
    """The operator's range and its body, or None if the limits are not understood."""
    assert node.below is not None
    below, above, names = node.below, node.above, bound_by(node.below)
    is_sum = node.name in (r"\sum", r"\prod")
    if not names or DOTS in names or has_second_index(cx, node):
        return None
    if node.name in words.EXTREMES | words.OPTIMISERS and not uses_variable(cx, node.body, names):
        return None
    if (
        len(names) > 1
        and len({type(name) for name in names}) > 1
        and isinstance(below, Relation)
        and below.signs[0] in words.ORDERS
    ):
        return None  # the bound may be on the last of them alone
    if above is None and (known := _whole_range(cx, node, below)):
        below, above = known
    elif above is None and (known := _range_behind(cx, below)):
        below, above = conjunction(known[0], ranges(below)[-1]), known[1]
    parts = [part for part in ranges(below) if is_statement(part)]
    if any(
        not is_statement(part)
        and not all(name in names for name in items(unbracketed(part)))
        and not isinstance(part, Bracket)
        for part in ranges(below)
    ):
        return None
    first = parts[0] if parts and len(names) == 1 and isinstance(parts[0], Relation) else None
    subject = first and first.sides[len(first.sides) == 3]
    is_discrete = _is_discrete(cx, node, names[0])
    counted = _counted(first, above, is_discrete=is_discrete) if first and subject == names[0] else None
    if counted is None and (
        above is not None
        or any(isinstance(p, Relation) and p.signs == ("=",) and p.sides[0] in names for p in parts[:1])
    ):
        return None
    random = [latex(name) for name in names if not counted and _is_averaged(cx, name, node.body)]
    is_member = bool(first and subject == names[0] and first.signs == (r"\in",)) and not random
    if (
        len(names) > 1
        and parts
        and isinstance(parts[0], Relation)
        and parts[0].signs == (r"\in",)
        and parts[0].sides[0] == Bracket("(", Listing(names), ")")
    ):
        first, is_member = parts[0], not operands(parts[0].sides[1], r"\times")[1:]
    built = limits(cx, counted[:2]) if counted else None
    members = set_term(cx, first.sides[1]) if is_member and first and not counted else None
    with cx.binding(map(latex, names), random) as frame:
        variable = bound_together(cx, names)
        if counted and built and first:
            found = _run(cx, variable, built, counted[2:], rounds=first.signs[0] not in ("=", r"\in"))
        elif members and first:
            cx.inference.same(members.cell, Cell("set", variable.cell))
            variable.is_whole = (number_set(first.sides[1]) or "R")[0] != "R"
            found = Range(
                variable,
                lambda: (
                    cx.built(members, set_of(variable.cell.sort))
                    if not variable.is_whole
                    else members.build()
                ),
            )
        else:
            is_ranged = len(names) > 1 and _are_ranged(names, parts)
            found = Range(
                variable, _universe(cx, variable, is_sum=is_sum and not is_ranged, is_bare=not parts)
            )
        if conditions := parts[bool(counted or members) :]:
            whole = [
                Relation((name, Symbol(r"\mathbb{Z}")), (r"\in",))
                for name in names
                if _is_counter(name, parts, is_discrete=is_discrete) and not counted
            ]
            with cx.position(None, frame):
                found = _restricted(
                    cx,
                    found,
                    cx.statement(conjunction(*whole, *conditions)),
                    is_stated=_are_ranged(names, parts),
                )
        return found, read_body()


def uses_variable(cx: Context, body: Expr, names: tuple[Expr, ...]) -> bool:
    """If it does not seem to, some letter in it depends on the variable, and there is no telling which."""
    hidden = (variable for letter in letters(body) for variable in cx.setting.hidden.get(letter, ()))
    return mentions(body, names) or any(variable in names for variable in hidden)


def _is_counter(name: Expr, parts: list[Expr], *, is_discrete: bool) -> bool:
    chains = [
        p for p in parts if isinstance(p, Relation) and len(p.sides) > 2 and set(p.signs) <= words.ORDERS
    ]
    return is_discrete and any(name in items(side) for chain in chains for side in chain.sides[1:-1])


def _are_ranged(names: tuple[Expr, ...], parts: list[Expr]) -> bool:
    """Whether the conditions themselves say where each variable lies."""
    stated = [p for p in parts if isinstance(p, Relation) and (p.signs[-1] == r"\in" or len(p.sides) > 2)]
    return all(any(name in bound_by(part) for part in stated) for name in names)


def _restricted(cx: Context, whole: Range, condition: Typed, *, is_stated: bool) -> Range:
    def members() -> Term:
        was_guessed = cx.is_guessed
        inside = whole.holds(cx)
        cx.is_guessed = was_guessed or (
            cx.is_guessed and not is_stated and _is_index_letter(Symbol(whole.variable.text))
        )
        return cx.bind(
            "set", t.all_of(*([] if inside is t.TRUE else [inside]), condition.build()), whole.variable
        )

    return Range(whole.variable, members)


def has_second_index(cx: Context, node: Operator) -> bool:
    """Under `i < j`, the j is bound too if it means nothing elsewhere."""
    match node.below:
        case Relation((_, Symbol() as other), (sign,)) if (
            sign != r"\in" and sign != "=" and not cx.is_bound(other)
        ):
            if mentions(node.body, (other,)) and other.letter in (*"ijklstxy", r"\ell"):
                return not any(other.name in letters(replaced(f, node, _ONE)) for f in cx.setting.formulas)
    return False


def is_over_integers(node: Operator) -> bool:
    return (
        node.below is not None
        and _counted(
            node.below,
            node.above,
            is_discrete=_is_index_letter(bound_by(node.below)[0] if bound_by(node.below) else _ONE),
        )
        is not None
    )
