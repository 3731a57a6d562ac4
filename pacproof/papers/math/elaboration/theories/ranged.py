"""Sums, products, extremes and unions: operators that bind a variable and give it a range."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.logic.types import set_of
from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import (
    bound_by,
    builder_parts,
    builder_variables,
    is_statement,
    letters,
    mentions,
    ranges,
)
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell
from pacproof.papers.math.elaboration.scope import Typed, Variable, hole, spelling
from pacproof.papers.math.elaboration.theories.algebra import operand
from pacproof.papers.math.elaboration.theories.functions import extreme_of
from pacproof.papers.math.elaboration.theories.sets import (
    bound_together,
    integer_range,
    limits,
    number_set,
    set_term,
)
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.choices import Ambiguity
from pacproof.papers.math.reading.dots import find_run
from pacproof.papers.math.reading.randomness import draws, is_moment
from pacproof.papers.math.reading.resolver import span_of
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
    unbracketed,
    unsigned,
    walk,
)

_EXTREMES = {r"\sup": "sup", r"\inf": "inf", r"\max": "max_over", r"\min": "min_over"}
_REVERSED = {r"\ne": r"\ne", "<": ">", ">": "<"}
_ONE = Number("1")
_REAL_LETTERS = {*"xyz", *words.GREEK} - words.commands("ell tau nu kappa")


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
    if not names or DOTS in names or _has_second_index(cx, node):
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
    if below == names[0] and above is None and (known := _known_range(cx, below)):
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


def _has_second_index(cx: Context, node: Operator) -> bool:
    """Under `i < j`, the j is bound too if it means nothing elsewhere."""
    match node.below:
        case Relation((_, Symbol() as other), (sign,)) if (
            sign != r"\in" and sign != "=" and not cx.is_bound(other)
        ):
            if mentions(node.body, (other,)) and other.letter in (*"ijklstxy", r"\ell"):
                return not any(other.name in letters(replaced(f, node, _ONE)) for f in cx.setting.formulas)
    return False


def _nested(node: Operator) -> Operator | None:
    r"""A sum over `i, j \in S` or `i, j = 1`, as one sum inside another."""
    match node.below:
        case Relation((Listing((first, *rest)), whole), (r"\in" | "=" as sign,)) if DOTS not in rest:
            others = Listing(tuple(rest)) if len(rest) > 1 else rest[0]
            inner = replace(node, below=Relation((others, whole), (sign,)))
            return replace(node, below=Relation((first, whole), (sign,)), body=inner)
        case Listing((first, *rest)) if DOTS not in rest and node.above is None:
            return replace(
                node, below=first, body=replace(node, below=Listing(tuple(rest)) if rest[1:] else rest[0])
            )
        case Relation((low, Listing((first, second)), high), signs):
            inner = replace(node, below=Relation((low, second, high), signs))
            return replace(node, below=Relation((low, first, high), signs), body=inner)
        case Relation((low, first, second, high), (before, between, after)) if {before, between, after} <= {
            "<",
            r"\le",
        }:
            inner = replace(node, below=Relation((first, second, high), (between, after)))
            return replace(node, below=Relation((low, first, high), (before, after)), body=inner)
    return None


def _over_pairs(cx: Context, node: Operator) -> Operator | None:
    r"""A sum over `i \ne j` or `i < j` that binds both, as one sum inside another."""
    if not (isinstance(node.below, Relation) and node.above is None and _has_second_index(cx, node)):
        return None
    (first, second), (sign,) = node.below.sides, node.below.signs
    if not isinstance(first, Symbol) or sign not in _REVERSED:
        return None
    return replace(node, below=first, body=replace(node, below=Relation((second, first), (_REVERSED[sign],))))


def _grouping(body: Expr) -> Expr:
    is_group = isinstance(body, Bracket) and body.opener == r"\{" and not builder_parts(body)
    return (
        body.inside
        if is_group and isinstance(body, Bracket) and not isinstance(body.inside, Listing)
        else body
    )


def repeated(cx: Context, node: Operator) -> Typed:
    """A sum or a product."""
    node = _nested(node) or _over_pairs(cx, node) or node
    found = within_range(cx, node, lambda: operand(cx, _grouping(node.body))) if node.below else None
    if found is None:
        return cx.unknown(node)
    (over, body), cell = found, Cell()
    cx.inference.same(cell, body.cell)

    def built() -> Term:
        value, x = cx.built(body, "real" if cell.kind == "bool" else cell.sort), over.variable
        if value.sort in ("real", "int"):
            if node.name == r"\sum" and over.ends:
                return cx.bind("sum", value, x, *over.ends())
            return cx.bind("sum_over" if node.name == r"\sum" else "prod_over", value, x, over.members())
        if (
            node.name == r"\sum"
            and value.sort in ("vector", "matrix")
            and not (over.ends and over.ends()[1] is t.OO)
        ):
            return cx.bind(f"{value.sort}_sum", value, x, over.members())
        return _unknown_over(cx, node.name, value, over, cell)

    return Typed(cell, built)


def _unknown_over(cx: Context, name: str, value: Term, over: Range, cell: Cell) -> Term:
    written = spelling(Operator(name, hole(0), hole(1)))
    return cx.names.unknown(written, [cx.bind("lambda", value, over.variable), over.members()], cell.sort)


def _with_limits(node: Operator) -> Operator | None:
    r"""`\sup\{f(x) : x \in S\}` and `\max(x_1, \dots, x_n)`, with their ranges underneath."""
    if parts := builder_parts(node.body):
        left, right = parts
        names = builder_variables(left, right)
        if isinstance(left, Relation):
            return replace(node, body=left.sides[0], below=Operation(":", parts)) if len(names) == 1 else None
        listed = names[0] if len(names) == 1 else Listing(names)
        is_ranged = bound_by(right) == names
        return (
            replace(node, body=left, below=right if is_ranged else Operation(":", (listed, right)))
            if names
            else None
        )
    listed_items = items(node.body.inside) if isinstance(node.body, Bracket) else ()
    run = find_run(listed_items)
    if run and (run.start, run.end) == (0, len(listed_items)):
        found = run.under(node.name)
        return found if isinstance(found, Operator) else None
    return None


def extreme(cx: Context, node: Operator) -> Typed:
    if node.below is None:
        values = items(node.body.inside) if isinstance(node.body, Bracket) else ()
        if ranged := _with_limits(node):
            return extreme(cx, ranged)
        if len(values) > 1 and DOTS not in values and node.above is None:
            return extreme_of(cx, node.name, values)
        return cx.unknown(node, Cell("number"))
    body = _grouping(node.body)
    found = None if builder_parts(body) else within_range(cx, node, lambda: cx.number(body))
    if found is None:
        return cx.unknown(node, Cell("number"))
    over, value = found
    return cx.made("number", lambda v: cx.bind(_EXTREMES[node.name], v, over.variable, over.members()), value)


def optimisers(cx: Context, node: Operator) -> tuple[Cell, Callable[[Term], Term]] | None:
    """The type of the points, and what it means for one to be among the best."""
    found = within_range(cx, node, lambda: cx.number(_grouping(node.body))) if node.below else None
    if found is None or found[0].variable.is_random:
        return None
    over, body = found

    def is_best(point: Term) -> Term:
        x, value, inside = cx.names.term(over.variable), body.build(), over.holds(cx)
        if x.sort == "int" and point.sort != "int":
            point, whole = t.floor(point), [t.integer(point)]
        else:
            whole = []
        best = build.lam(x, value)(point)
        beats = best <= value if node.name == r"\argmin" else best >= value
        if inside is t.TRUE:
            return t.all_of(*whole, cx.bind("forall", beats, over.variable))
        return t.all_of(
            *whole, build.lam(x, inside)(point), cx.bind("forall", t.implies(inside, beats), over.variable)
        )

    return over.variable.cell, is_best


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


def union(cx: Context, node: Operator) -> Typed:
    """Of events or of sets; or an intersection."""
    node = _nested(node) or node
    found = (
        within_range(cx, node, lambda: set_term(cx, unbracketed(node.body, ("(",)))) if node.below else None
    )
    if found is None:
        return cx.unknown(node)
    (over, body), cell = found, Cell()
    cx.is_guessed |= node.name == r"\bigsqcup"  # a counterexample might not keep the sets apart
    cx.inference.same(cell, body.cell)
    cx.inference.watch(lambda must_guess: bool(cell.kind) or (must_guess and cell.become("set")))

    def quantified(holds: Term) -> Term:
        inside, is_union = over.holds(cx), node.name != r"\bigcap"
        if inside is not t.TRUE:
            holds = t.all_of(inside, holds) if is_union else t.implies(inside, holds)
        return cx.bind("exists" if is_union else "forall", holds, over.variable)

    def built() -> Term:
        value = cx.built(body, cell.sort)
        if cell.kind == "bool":
            return quantified(value)
        if cell.kind != "set":
            return _unknown_over(cx, node.name, value, over, cell)
        element = cx.fresh("x", cell.parts[0])
        return cx.bind("set", quantified(build.member(cx.names.term(element), value)), element)

    return Typed(cell, built)
