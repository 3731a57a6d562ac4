"""Which letters are random, and which depend on a variable that they do not show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import (
    bound_by,
    conclusion,
    free_names,
    head,
    is_name,
    letters,
    operator_variables,
    ranges,
)
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.notation import (
    Notation,
    Use,
    core,
    is_calligraphic,
    is_capital,
    looks_random,
)
from pacproof.papers.math.reading.uses import space_use, subjects
from pacproof.papers.math.syntax import (
    AND,
    DEFINES,
    DERIVATIVE,
    DOTS,
    EXPECTATION,
    GIVEN,
    INDICATOR,
    MEASURE,
    PROBABILITY,
    UPPER_INDEX,
    Bracket,
    Call,
    Expr,
    Listing,
    Number,
    Operation,
    Operator,
    Property,
    Quantified,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    Words,
    children,
    items,
    operands,
    unbracketed,
    walk,
)
from pacproof.papers.tex.tokens import commands

_RANDOM = (
    "RANDOM EVENT INDEPENDENT INDEPENDENT_OF IID COPIES_OF RADEMACHER BERNOULLI UNIFORM INDICATOR AVERAGE"
)
RANDOM_PROPERTIES = frozenset(Property[name] for name in f"{_RANDOM} MEASURABLE ADAPTED FILTRATION".split())
_WITH_RANDOM_DETAILS = (Property.INDEPENDENT_OF, Property.COPIES_OF, Property.MEASURABLE, Property.ADAPTED)
_FIXED_PROPERTIES = (Property.FIXED, Property.REAL, Property.DISTRIBUTION)
_PARAMETERS = commands("theta mu pi nu")
# By custom these are not what makes an expression random, though they may be random too.
_CONSTANTS = commands("varepsilon delta alpha beta gamma eta lambda") | {*"TKcdkmnt"}
_COUNTS = frozenset("dmn")
ROUNDS = frozenset("tksnr")


def is_moment(node: Expr) -> bool:
    return isinstance(node, Operator) and (node.name in words.MOMENTS or node.name == MEASURE)


def conditioned(body: Expr) -> tuple[Expr, tuple[Expr, ...]]:
    """What is averaged, and what it is conditioned on."""
    body = unbracketed(body, ("(", "[", r"\{"))
    is_list = isinstance(body, Bracket) and body.opener + body.closer in ("()", "[]")
    first, *given = operands(body.inside if is_list and isinstance(body, Bracket) else body, GIVEN)
    return first, tuple(item for part in given for both in operands(part, AND) for item in items(both))


def is_given_a_field(node: Operator) -> bool:
    r"""Whether it is like `P[X \mid \mathcal{F}]`, whose X is no event but is averaged."""
    body, conditions = conditioned(node.body)
    is_square = isinstance(node.body, Bracket) and node.body.opener == "["
    is_variable = core(head(body) or "A") in "XYZMfg"
    return is_square and is_variable and any(is_calligraphic(head(part) or "") for part in conditions)


def draws(node: Operator) -> list[Relation]:
    parts = ranges(node.below) if node.below and node.name != MEASURE else ()
    return [part for part in parts if isinstance(part, Relation) and part.signs == (r"\sim",)]


def has_own_variable(node: Operator) -> bool:
    """Whether each of its draws can bind a variable. If not, what is drawn is random in the one outcome."""
    drawn = draws(node)
    is_nested = node.name in (EXPECTATION, PROBABILITY) and not conditioned(node.body)[1]
    is_listed = any(isinstance(draw.sides[0], Listing) or DOTS in bound_by(draw) for draw in drawn)
    return (len(drawn) == 1 or is_nested) and node.above is None and not is_listed


def is_round(below: Expr | None) -> bool:
    """Whether the subscript is that of E_t, the mean given what is known at round t."""
    return (
        below is not None
        and bool(letters(below))
        and letters(below) <= ROUNDS
        and not isinstance(below, Relation)
    )


def averaged_letters(node: Operator, uses: Notation) -> frozenset[str]:
    """The letters of the body that a subscript names, as that of E_X[f(X, Y)] does."""
    if node.below is None or node.name == MEASURE or draws(node) or is_round(node.below):
        return frozenset()
    named = {core(head(item) or "") for item in items(node.below)}
    found = {name for name in letters(node.body) if core(name) in named}
    primes = {(head(item) or "").count("'") for item in items(node.below)}  # E_S leaves S' as it is
    found -= {name for name in _candidates(node.body, frozenset()) if name.count("'") not in primes}
    return frozenset(
        name
        for name in found
        if core(name) not in _PARAMETERS or (name == core(name) and uses[name] & Use.RANDOM)
    )


def _candidates(node: Expr, bound: frozenset[str]) -> Iterator[str]:
    """The free letters that could make the expression random. Indices and ranges do not count."""
    match node:
        case Symbol() | Sub(Symbol(), _):
            if (name := head(node)) and name not in bound and latex(node) not in bound:
                yield from letters(node) & {name}
            if isinstance(node, Sub):
                yield from (
                    name
                    for name in _candidates(node.index, bound)
                    if is_capital(name) and (name.endswith("_") or core(name) in "AIJS")
                )
            return
        case Operation(sign, (base, _)) if sign == UPPER_INDEX:
            yield from _candidates(base, bound)
            return
        case Sup(base, Symbol() as power) if letters(base) - {"e"} and not is_capital(power.name):
            yield from _candidates(base, bound)
            return
        case Operator(name, body, below):
            inner = bound.union(map(latex, operator_variables(node)))
            if is_moment(node):
                yield from (found for part in conditioned(body)[1] for found in _candidates(part, inner))
            else:
                yield from _candidates(body, inner)
                yield from _candidates(below, bound) if below and name == INDICATOR else ()
            return
        case Quantified(_, variables, _, body):
            yield from _candidates(body, bound.union(variables))
            return
    free = letters(node)
    for child in children(node):
        yield from (name for name in _candidates(child, bound) if name in free)


def ranged_names(node: Quantified) -> set[str]:
    """Those that run over a set of the paper's, and are no events. They are indices, whatever their shape."""
    sets = [
        c
        for c in node.conditions
        if isinstance(c, Relation) and c.signs == (r"\in",) and not space_use(c.sides[1])
    ]
    averaged = {
        unbracketed(conditioned(part.body)[0])
        for part in walk(node.body)
        if isinstance(part, Operator) and is_moment(part)
    }
    names = [name for condition in sets for name in items(condition.sides[0]) if name not in averaged]
    return {name.name for name in names if isinstance(name, Symbol) and name.name in node.variables}


def _moments(node: Expr, bound: frozenset[str]) -> Iterator[tuple[Operator, frozenset[str]]]:
    if isinstance(node, Operator):
        if is_moment(node):
            yield node, bound
        bound = bound.union(map(latex, operator_variables(node)))
    elif isinstance(node, Quantified):
        ranged = {name for name in node.variables if not (is_capital(name) or name.endswith("_"))}
        ranged -= {
            head(conditioned(part.body)[0]) or ""
            for part in walk(node.body)
            if isinstance(part, Operator) and is_moment(part)
        }
        bound = bound.union((name for name in ranged if not looks_random(name)), ranged_names(node))
    for child in children(node):
        yield from _moments(child, bound)


def _outside(node: Expr) -> Iterator[str]:
    """The letters that stand outside every expectation."""
    if is_moment(node):
        return
    if isinstance(node, Symbol | Sub) and (name := head(node)):
        yield name
        yield from _outside(node.index) if isinstance(node, Sub) else ()
        return
    for child in children(node):
        yield from _outside(child)


def definitions(formulas: Sequence[Expr]) -> list[tuple[str, Expr, Expr]]:
    """Each equation that has a name on its left: the name, the left side, and the right."""
    found = []
    for formula in formulas:
        for part in operands(conclusion(formula), AND):
            match conclusion(part):
                case Relation((left, right, *_), (sign, *_)) if name := head(left):
                    is_optimum = isinstance(right, Operator) and right.name in words.OPTIMISERS
                    if sign in ("=", DEFINES) or is_optimum:
                        found.append((name, left, right))
    return found


@dataclass
class Randomness:
    """`sure` is random in every reading. `possible` is random too in the most general one."""

    sure: set[str] = field(default_factory=set)
    possible: set[str] = field(default_factory=set)
    fixed: set[str] = field(default_factory=set)
    guessed: set[str] = field(default_factory=set)  # among the sure ones, only for want of a likelier letter


def randomness(formulas: Sequence[Expr], uses: Notation) -> Randomness:
    found, stated = Randomness(), set[str]()
    for formula in formulas:
        _note_statements(formula, found, stated)
    moments = [pair for formula in formulas for pair in _moments(formula, frozenset())]
    for node, bound in moments:
        found.sure |= averaged_letters(node, uses)
        for condition in conditioned(node.body)[1]:
            sides = condition.sides[:1] if isinstance(condition, Relation) else (condition,)
            for side in sides:
                names = _variables(side, bound)
                found.sure.update(names[:1] if is_name(side) else names)
    defined = definitions(formulas)
    for name, _, right in defined:  # the members of a random sample are random
        if name in found.sure and isinstance(right, Bracket) and DOTS in items(right.inside):
            found.sure.update(filter(None, map(head, subjects(right))))
    _close(found.sure, defined, stated)
    for node, bound in moments:
        _note_moment(node, bound, found, stated, uses)
    evident = found.sure - found.guessed
    _close(evident, defined, stated)
    _close(found.sure, defined, stated)
    found.guessed = found.sure - evident
    found.possible |= {name for formula in formulas for name in letters(formula) if uses[name] & Use.RANDOM}
    found.possible = (found.possible - stated) | found.sure
    _close(found.possible, defined, stated)
    found.possible -= found.sure
    found.fixed -= found.sure
    return found


def _variables(node: Expr, bound: frozenset[str]) -> list[str]:
    """The candidates, but for functions that are applied to one and are not estimates."""
    applied = {head(part.function) for part in walk(node) if isinstance(part, Call)}
    names = list(dict.fromkeys(_candidates(node, bound)))
    plain = [name for name in names if name not in applied and name not in ("e", r"\mathrm{e}", r"\pi")]
    return [
        name for name in names if name in plain or (name in applied and (looks_random(name) or not plain))
    ]


def _fixed_by_form(node: Expr) -> set[str]:
    """The x of X = x, and an n that counts terms."""
    match node:
        case Relation((left, right), ("=",)) if (name := head(right)) and is_name(right):
            return {name} if core(name).islower() and core(name).upper() == core(head(left) or "") else set()
        case Operator(r"\sum" | r"\prod", _, _, above) if above is not None:
            return {name for name in letters(above) if core(name) in _COUNTS}
    return set()


def _is_a_given_index(node: Expr) -> bool:
    r"""`j \in [n]`. An index that is drawn is a capital, or is said to be drawn."""
    match node:
        case Relation((Symbol("i" | "j" | "k" | "t"), Bracket("[" | r"\{")), (r"\in",)):
            return True
    return False


def _note_statements(formula: Expr, found: Randomness, stated: set[str]) -> None:
    for node in walk(formula):
        if isinstance(node, Says):
            names = {name for subject in subjects(node.subject) if (name := head(subject))}
            if node.property in RANDOM_PROPERTIES:
                found.sure |= names
            elif node.property in _FIXED_PROPERTIES:
                (found.fixed if node.property is Property.REAL else stated).update(names)
            if node.property in _WITH_RANDOM_DETAILS:
                found.sure.update(name for part in subjects(node.details[0]) if (name := head(part)))
        elif isinstance(node, Relation) and any(map(is_moment, walk(node))):
            found.fixed.update(_outside(node))
        found.fixed.update(_fixed_by_form(node))
    for part in operands(conclusion(formula), AND):
        if (
            isinstance(part, Relation)
            and part.signs[-1] == r"\sim"
            and set(part.signs[:-1]) <= {"=", DEFINES}
        ):
            drawn = (subject for side in part.sides[:-1] for subject in subjects(side))
            found.sure.update(filter(None, map(head, drawn)))
        elif _is_a_given_index(part):
            found.fixed |= letters(children(part)[0])
        elif isinstance(part, Relation) and any(not letters(side) for side in part.sides):
            names = {item.name for side in part.sides for item in items(side) if isinstance(item, Symbol)}
            found.fixed |= {name for name in names if not is_capital(name) and not looks_random(name)}
            members = (item for side in part.sides for item in items(side) if isinstance(item, Sub))
            found.fixed |= {name for item in members if core(name := head(item) or "") in _COUNTS}


def _note_moment(
    node: Operator, bound: frozenset[str], found: Randomness, stated: set[str], uses: Notation
) -> None:
    """Something in an expectation is random. If nothing is known to be, the likeliest letters are."""
    body, own = conditioned(node.body)[0], frozenset(map(latex, operator_variables(node)))
    drawn = {head(name) or "" for name in free_names(body) if latex(name) in own}
    if drawn and not has_own_variable(node):
        found.sure |= drawn
    if averaged_letters(node, uses) or drawn:
        return
    names = [name for name in _variables(body, bound) if name not in stated]
    everything = [name for name in _candidates(body, bound) if name not in stated]
    is_set = {name for name in names if uses[name] & Use.SET and (is_calligraphic(name) or len(names) > 1)}

    def is_open(name: str) -> bool:
        is_hinted = uses[name] & Use.FIXED and not uses[name] & Use.RANDOM and not looks_random(name)
        return name not in found.fixed and not is_hinted and name not in is_set

    has_unknown = any(
        isinstance(part, Words)
        or (isinstance(part, Operator) and (part.name == DERIVATIVE or _is_conditional(part)))
        for part in walk(body)
    )
    if not found.sure.intersection(everything) and not has_unknown:
        open_names = [name for name in names if is_open(name)] or [n for n in everything if is_open(n)]
        pool = [name for name in open_names if name not in _CONSTANTS] or open_names or names
        if _CONSTANTS.issuperset(pool):
            others = [name for name in everything if name not in _CONSTANTS]
            is_count = set(pool) <= {*_COUNTS, *"KT"}  # in E[N(T)], it is hardly the horizon that varies
            pool = list(filter(is_open, others)) or (others if is_count else []) or pool
        likely = [name for name in pool if looks_random(name) or uses[name] & Use.RANDOM]
        capitals = [name for name in pool if is_capital(name) or name.endswith("_")]
        applied = [name for name in everything if name not in names and is_open(name)]
        chosen = likely or capitals or (pool if len(pool) == 1 or not open_names else applied)
        found.guessed.update(name for name in chosen if not likely and name != head(unbracketed(body)))
        found.sure.update(chosen)
        found.possible.update(applied if not likely else ())
    found.possible.update(name for name in names if is_open(name))
    # To stand outside as well does not fix a Y: it may have been taken out by mistake.
    found.possible.update(n for n in names if core(n) in "XYZ" and not uses[n] & Use.DECLARED_NUMBER)
    found.sure.update(name for name in names if is_open(name) and looks_random(name))


def _is_conditional(node: Operator) -> bool:
    return is_moment(node) and (bool(conditioned(node.body)[1]) or is_round(node.below))


def _close(random: set[str], defined: list[tuple[str, Expr, Expr]], stated: set[str]) -> None:
    """What is defined from something random is random."""
    sources = []
    for name, left, right in defined:
        own = {found for part in children(left)[1:] for found in letters(part)}
        varies = any(
            isinstance(part, Operator) and is_round(part.below) and is_moment(part) for part in walk(right)
        )
        is_value = not isinstance(right, Number) and name not in stated
        if is_value:
            sources.append((name, set(_candidates(right, frozenset())) - own, varies))
    while new := {name for name, used, varies in sources if name not in random and (varies or used & random)}:
        random |= new


def hidden_parameters(formulas: Sequence[Expr], uses: Notation) -> dict[str, tuple[Symbol, ...]]:
    """For each letter, the bound variables that it may depend on although it does not show them.

    It is defined from the variable, or is a coordinate of it, or is the same letter with an accent
    where the variable would otherwise be idle.
    """
    sources: dict[str, set[str]] = {}
    for name, left, right in definitions(formulas):
        sources.setdefault(name, set()).update(letters(right) - letters(left))
    for _ in range(3):
        sources = {name: used.union(*(sources.get(u, ()) for u in used)) for name, used in sources.items()}
    hidden: dict[str, dict[Symbol, None]] = {}
    for node in walk(*formulas):
        for variable in _bound_symbols(node):
            assert isinstance(node, Operator | Quantified)
            inside = letters(node.body)
            found = {
                name
                for name in inside
                if variable.name in sources.get(name, ()) and isinstance(node, Operator)
            }
            is_idle = variable.name not in inside and not found
            if (own := variable.name + "_") in inside and _is_coordinate(
                variable, uses, node, is_idle=is_idle
            ):
                found.add(own)
            elif is_idle and (akin := {name for name in inside if core(name) == core(variable.name)}):
                found |= akin if isinstance(node, Operator) else set()
            elif isinstance(node, Operator) and is_moment(node) and not is_idle:
                found |= {
                    name
                    for name in inside
                    if name.startswith(r"\hat") and not _is_applied_to(node.body, name, variable)
                }
            for name in found:
                hidden.setdefault(name, {})[variable] = None
    return {name: tuple(variables) for name, variables in hidden.items()}


def _bound_symbols(node: Expr) -> list[Symbol]:
    if isinstance(node, Quantified):
        return [
            part
            for part in {*walk(*node.conditions)}
            if isinstance(part, Symbol)
            and part.name in node.variables
            and part.name + "_" not in node.variables
        ]
    if not isinstance(node, Operator):
        return []
    variables = (node.below,) if node.name == DERIVATIVE else operator_variables(node)
    return [variable for variable in variables if isinstance(variable, Symbol)]


def _is_coordinate(variable: Symbol, uses: Notation, node: Operator | Quantified, *, is_idle: bool) -> bool:
    """Whether v_i under a binder of v is part of that v, and not a family of its own."""
    own, whole = uses[variable.name + "_"], uses[variable.name]
    if isinstance(node, Operator) and node.above is not None:
        return False
    if is_idle or (whole & Use.VECTOR and not own & Use.VECTOR and own & (Use.NUMBER | Use.ALONE)):
        return True
    indices = [part.index for part in walk(node.body) if isinstance(part, Sub) and part.base == variable]
    is_counted = any(letters(index) - letters(node) for index in indices)
    return is_counted and not own & (Use.FREE | Use.VECTOR)


def _is_applied_to(body: Expr, name: str, variable: Symbol) -> bool:
    return any(head(part) == name and variable.name in letters(part) for part in walk(body))
