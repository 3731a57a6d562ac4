"""Expectations and probabilities. Random letters are functions of one outcome, under one measure."""

from collections.abc import Callable
from dataclasses import replace

from pacproof.logic import build
from pacproof.logic import term as t
from pacproof.logic.term import Term, apply
from pacproof.logic.types import dist, function
from pacproof.papers.math.binders import bound_by, head, is_name, is_statement, letters, mentions
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import OUTCOME, THING, Cell, Weight
from pacproof.papers.math.elaboration.scope import Typed, hole, spelling
from pacproof.papers.math.elaboration.theories.algebra import operand
from pacproof.papers.math.elaboration.theories.letters import make_whole
from pacproof.papers.math.elaboration.theories.sets import bound_together, integer_range, set_term
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.notation import Use, core, is_bold, is_capital
from pacproof.papers.math.reading.randomness import (
    averaged_letters,
    conditioned,
    draws,
    has_own_variable,
    is_given_a_field,
    is_round,
)
from pacproof.papers.math.reading.uses import is_event
from pacproof.papers.math.syntax import (
    COVARIANCE,
    DOTS,
    EXPECTATION,
    INDICATOR,
    MEASURE,
    NOTHING,
    PROBABILITY,
    UPPER_INDEX,
    VARIANCE,
    Bracket,
    Call,
    Expr,
    Juxtaposed,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Property,
    Relation,
    Sup,
    Symbol,
    Words,
    conjunction,
    factors_of,
    items,
    operands,
    unbracketed,
    walk,
)

Built = Callable[[], Term]
_ANY_BRACKET = ("(", "[", r"\{", r"\llbracket")
_BERNOULLI = ("Bernoulli", "Ber", "Bern", "Be")
_UNIFORM = ("Uniform", "Unif", "unif", "U")


def event(cx: Context, node: Expr) -> Typed:
    """Commas mean "and", and a letter among them that is no number is an event of its own."""
    node = unbracketed(node, _ANY_BRACKET)
    node = node.inside if isinstance(node, Bracket) and node.opener + node.closer in ("()", "[]") else node
    parts: list[Expr] = []
    for part in (item for both in operands(node, r"\land") for item in items(both)):
        listed = items(part.sides[0]) if isinstance(part, Relation) else ()
        if (
            isinstance(part, Relation)
            and len(listed) > 1
            and all(_may_be_event(cx, item) for item in listed[:-1])
        ):
            parts += [*listed[:-1], Relation((listed[-1], *part.sides[1:]), part.signs)]
        else:
            parts.append(part)
    return cx.unknown(node, Cell("bool")) if DOTS in parts else cx.formula(conjunction(*parts))


def _may_be_event(cx: Context, node: Expr) -> bool:
    name = head(node)
    return node != DOTS and (
        is_event(node)
        or (
            name is not None
            and not cx.uses[name] & (Use.NUMBER | Use.ALONE)
            and (name in cx.setting.events or core(name) in "ABEFG")
        )
    )


def indicator(cx: Context, node: Operator) -> Typed:
    if node.above is not None or (node.below is None and node.body == NOTHING):
        return cx.unknown(node)
    if node.below is not None and node.body != NOTHING:
        return cx.made(
            "number", build.indicator, cx.formula(Relation((unbracketed(node.body), node.below), (r"\in",)))
        )
    return cx.made("number", build.indicator, event(cx, node.below or node.body))


def distribution(cx: Context, node: Expr) -> Typed:
    """What follows a tilde."""
    match node:
        case Sup(base, count) | Operation("^", (base, count)) if not isinstance(count, Bracket) and _is_count(
            count
        ):
            times = factors_of(count)[-1]
            make_whole(cx, times)
            one, number = distribution(cx, unbracketed(base)), cx.number(times)
            return Typed(
                Cell("dist", Cell("sample", one.cell.parts[0])),
                lambda: build.iid(one.build(), number.build()),
            )
        case Call(Symbol(letter), Bracket(opener, inside)) | Juxtaposed(
            (Symbol(letter), Bracket(opener, inside))
        ):
            if core(letter) in _BERNOULLI and not isinstance(inside, Listing):
                mean = cx.number(inside)
                return Typed(Cell("dist", Cell("number")), lambda: build.bernoulli(mean.build()))
            whole = Bracket(opener, inside, r"\}") if opener == r"\{" else inside
            if core(letter) in _UNIFORM and _is_finite(cx, whole):
                return uniform(cx, whole)
    value, cell = cx.read(node), Cell("dist", Cell())
    cx.is_partial |= isinstance(node, Call) and not cx.setting.is_stated(
        head(node) or ""
    )  # a law with a name
    cx.inference.later(Weight.NOT_SCALAR, lambda: value.cell.unify(cell))
    return Typed(cell, lambda: cx.built(value, cell.sort))


def _is_count(exponent: Expr) -> bool:
    *marks, last = factors_of(exponent)
    return marks in ([], [Mark(r"\otimes")]) and core(head(last) or "n") in "mnkNTMKd"


def _is_finite(cx: Context, node: Expr) -> bool:
    is_listed = isinstance(node, Bracket) and node.opener == r"\{" and DOTS not in items(node.inside)
    return is_listed or bool(integer_range(node)) or Property.FINITE in cx.setting.said[head(node) or ""]


def uniform(cx: Context, node: Expr) -> Typed:
    members, element = set_term(cx, node), Cell()
    whole = Cell("set", element)
    cx.inference.same(members.cell, whole)
    if _is_finite(cx, node):
        return Typed(Cell("dist", element), lambda: build.uniform(cx.built(members, whole.sort)))
    return cx.unknown_of(
        Call(Symbol(r"\mathrm{Unif}"), Bracket("(", hole(0), ")")), [members], Cell("dist", element)
    )


def mass(cx: Context, node: Call) -> Typed | None:
    """Q(h), where Q is a distribution that something is drawn from and summed over."""
    name, inside = head(node.function) or "", unbracketed(node.arguments)
    if not is_name(node.function) or isinstance(inside, Listing | Bracket) or not _is_discrete(cx, name):
        return None
    law, point = distribution(cx, node.function), cx.read(inside)
    x = cx.fresh("x", law.cell.parts[0])
    cx.inference.same(x.cell, point.cell)
    return Typed(
        Cell("number"),
        lambda: cx.bind("Pr", t.eq(cx.names.term(x), cx.built(point, x.cell.sort)), x, law.build()),
    )


def _is_discrete(cx: Context, name: str) -> bool:
    """A density is written in the same way, and is not a probability."""
    said = cx.setting.said[name].get(Property.DISTRIBUTION)
    if name not in cx.setting.drawn_from and said is None:
        return False
    if said and said.details and _is_finite(cx, said.details[0]):
        return True
    return cx.setting.sums_masses and not cx.setting.has_integrals


def moment(cx: Context, node: Operator) -> Typed:
    body, conditions = conditioned(node.body)
    if node.body == NOTHING or (node.name == COVARIANCE and len(items(body)) > 2):
        return cx.unknown(node)
    if node.above == Number("2"):
        return cx.read(Sup(replace(node, above=None), node.above))
    if node.name == EXPECTATION and len(parts := operands(body, ";")) == 2 and not conditions:
        value, where = (Bracket("(", part, ")") for part in parts)
        return cx.read(replace(node, body=Bracket("[", Juxtaposed((value, Operator(INDICATOR, where))), "]")))
    if node.name == COVARIANCE:
        if any(isinstance(part, Operator) and part.name == COVARIANCE for part in walk(body)):
            return cx.unknown(node)  # each level would double the term
        if len(items(body)) < 2:
            return cx.unknown(node, Cell("matrix"))
        if any(cx.uses[name] & (Use.VECTOR | Use.MATRIX) or is_bold(name) for name in letters(body)):
            return cx.unknown(node, Cell("matrix") if all(map(is_name, items(body))) else None)
        return _covariance(cx, node, body, conditions)
    drawn = draws(node)
    if len(drawn) > 1 and has_own_variable(node):
        inner = replace(node, below=conjunction(*drawn[1:]))
        return moment(cx, Operator(EXPECTATION, Bracket("[", inner, "]"), drawn[0]))
    if len(drawn) == 1 and _is_explicit(cx, node, drawn[0]):
        return _over_draw(cx, node, drawn[0], body, conditions)
    law = _law(cx, node)
    typed = _averaged(
        cx,
        node,
        body,
        _given(cx, law, conditions, lambda: cx.outcome),
        lambda op, v, d: apply(op, v, cx.outcome, d, letter="omega"),
    )
    return _weighted(cx, node, typed) if node.name == MEASURE else typed


def _covariance(cx: Context, node: Operator, body: Expr, conditions: tuple[Expr, ...]) -> Typed:
    def mean(of: Expr) -> Expr:
        inside = Operation(r"\mid", (of, Listing(conditions))) if conditions else of
        return replace(node, name=EXPECTATION, body=Bracket("[", inside, "]"))

    first, second = (Bracket("(", part, ")") for part in items(body))
    both = Juxtaposed((mean(first), mean(second)))
    return cx.read(Operation("+", (mean(Juxtaposed((first, second))), Operation("-", (both,)))))


def _is_explicit(cx: Context, node: Operator, draw: Relation) -> bool:
    """Whether the drawn letter is a variable of its own, and no other name of the one outcome."""
    names = bound_by(draw)
    if not names or not has_own_variable(node):
        return False
    hidden = any(name in cx.setting.hidden.get(letter, ()) for name in names for letter in letters(node.body))
    if not (mentions(node.body, names) or hidden):
        return False
    others = letters(node.body) - {head(name) for name in names}
    is_part = any(cx.is_random(other) for other in others) and any(
        cx.is_random(head(name) or "") for name in names
    )
    return not is_part


def _over_draw(
    cx: Context, node: Operator, draw: Relation, body: Expr, conditions: tuple[Expr, ...]
) -> Typed:
    law, names = distribution(cx, draw.sides[1]), bound_by(draw)
    if not all(is_statement(condition) for condition in conditions):
        return cx.unknown(node)
    with cx.binding(map(latex, names)):
        x = bound_together(cx, names)
        cx.inference.later(Weight.NOT_SCALAR, lambda: x.cell.unify(law.cell.parts[0]))
        measure = _given(cx, lambda: cx.built(law, dist(x.cell.sort)), conditions, lambda: cx.names.term(x))
        return _averaged(cx, node, body, measure, lambda op, value, d: cx.bind(op, value, x, d))


def _law(cx: Context, node: Operator) -> Built:
    """The distribution of the outcome that the operator's scripts name."""
    below, setting = node.below, cx.setting
    if node.name == MEASURE and below is not None:
        measure = cx.read(below)
        cx.inference.later(Weight.NOT_SCALAR, lambda: measure.cell.unify(Cell("dist", Cell("outcome"))))
        return lambda: cx.built(measure, dist(OUTCOME))
    if node.above is None and (below is None or (draws(node) and len(setting.laws_drawn) == 1)):
        return lambda: cx.ambient
    if below is not None and node.above is None and is_round(below):
        index = cx.number(below)
        return _knowing(
            cx,
            lambda: cx.names.special("known", function("real", OUTCOME, THING), (r"\mathcal{F}_{", 0, "}"))(
                index.build()
            ),
        )
    if below is not None and node.above is None and (own := averaged_letters(node, cx.uses)):
        return _holding_fixed(cx, node, below, own)
    scripts = [script for script in (below, node.above) if script is not None]
    if (
        len(setting.measures - {None}) == 1
        and node.above is None
        and not any(map(cx.is_bound, walk(*scripts)))
        and not draws(node)
        and not setting.contrasts(node)
    ):
        return lambda: cx.ambient
    if draws(node):
        scripts = [draw.sides[1] for draw in draws(node)]
    parts = [cx.read(item) for script in scripts for item in items(script)]
    holes = Listing(tuple(map(hole, range(len(parts)))))
    key = (node.above is None, tuple(draw.sides[0] for draw in draws(node)))
    return lambda: cx.names.unknown(spelling(holes), list(map(cx.built, parts)), dist(OUTCOME), key)


def _knowing(cx: Context, known: Built) -> Built:
    return lambda: apply(
        "given", known()(cx.outcome), cx.outcome, cx.ambient, known()(cx.outcome), letter="omega"
    )


def _holding_fixed(cx: Context, node: Operator, below: Expr, own: frozenset[str]) -> Built:
    """E_X averages over X alone, so it is conditioned on whatever else is random."""
    is_alone = not any(
        cx.is_random(name)
        for formula in cx.setting.formulas
        for name in letters(formula) - own
        if name not in cx.setting.defined
    )
    if is_alone and all(
        not cx.is_random(name) or name in own or name in cx.setting.defined for name in letters(node.body)
    ):
        return lambda: cx.ambient

    def rest() -> Term:
        return cx.names.unknown((rf"\text{{all but }} {latex(below)}",), [], function(OUTCOME, THING))

    def knows_others() -> Term:
        others = [
            v
            for v in cx.frames[0].variables.values()
            if v.is_random and v.letter not in own and v.letter not in cx.setting.defined
        ]
        return t.all_of(
            *(
                everywhere(cx.names.term(v), len(v.parameters), lambda f: build.measurable(f, rest()))
                for v in others
            )
        )

    cx.background.append(knows_others)
    return _knowing(cx, rest)


def everywhere(family: Term, count: int, holds: Callable[[Term], Term]) -> Term:
    """That something holds at all values of the first few arguments."""
    if count == 0:
        return holds(family)
    assert not isinstance(family.sort, str)
    x = t.var(f"index_{count}", family.sort.args[0])
    return apply("forall", everywhere(family(x), count - 1, holds), x, letter="ijk"[count % 3 - 1])


def _given(cx: Context, law: Built, conditions: tuple[Expr, ...], point: Built) -> Built:
    if not conditions:
        return law
    parts = [
        event(cx, part) if is_event(part) or isinstance(part, Words) else cx.read(part)
        for part in _gathered(conditions)
    ]

    def built() -> Term:
        values = list(map(cx.built, parts))
        events = [value for value in values if value.sort == "bool"]
        known = [value for value in values if value.sort != "bool"]
        seen, wanted = [*known, *[t.all_of(*events)] * bool(events)], [*known, *[t.TRUE] * bool(events)]
        return apply("given", _tuple(seen), point(), law(), _tuple(wanted), letter="omega")

    return built


def _gathered(conditions: tuple[Expr, ...]) -> tuple[Expr, ...]:
    """A list with dots is one thing that is known."""
    return (Listing(conditions),) if DOTS in conditions else conditions


def _tuple(values: list[Term]) -> Term:
    return values[0] if len(values) == 1 else build.pair(values[0], _tuple(values[1:]))


def _averaged(
    cx: Context, node: Operator, body: Expr, law: Built, bind: Callable[[str, Term, Term], Term]
) -> Typed:
    is_square = isinstance(node.body, Bracket) and node.body.opener == "["
    if node.name in (PROBABILITY, MEASURE) and not (is_square and _is_quantity(cx, node, body)):
        holds = event(cx, body)
        return Typed(Cell("number"), lambda: bind("Pr", holds.build(), law()))
    value, cell = operand(cx, body), Cell()
    cell.is_operand = True
    if node.name == VARIANCE:
        cx.inference.expect(value.cell, "number", Weight.NUMBER)
    cx.inference.same(cell, value.cell)

    def built() -> Term:
        term = cx.built(value, "real" if cell.kind == "bool" else cell.sort)
        if term.sort in ("real", "int"):
            return bind("Var" if node.name == VARIANCE else "E", term, law())
        if term.sort == "vector" and node.name != VARIANCE:
            return bind("vector_mean", term, law())
        written = spelling(
            Operator(node.name if node.name == VARIANCE else EXPECTATION, Bracket("[", hole(0), "]"))
        )
        return cx.names.unknown(written, [bind("pushforward", term, law())], cell.sort)

    return Typed(cell, built)


def _is_quantity(cx: Context, node: Operator, body: Expr) -> bool:
    """Some write P[X] for the expectation."""
    if is_event(body) or isinstance(body, Listing) or any(isinstance(part, Words) for part in walk(body)):
        return False
    name = head(body)
    if name is None or (isinstance(body, Operation) and body.sign != UPPER_INDEX):
        return not (
            isinstance(body, Operation)
            and body.sign in (r"\setminus", r"\bar", r"\lnot", r"\land", r"\lor", r"\wedge", r"\vee")
        )
    is_number = bool(cx.uses[name] & (Use.NUMBER | Use.ALONE | Use.COMPARED)) or is_given_a_field(node)
    return Property.EVENT not in cx.setting.said[name] and (
        is_number or (node.name == MEASURE and not is_capital(name))
    )


def _weighted(cx: Context, node: Operator, average: Typed) -> Typed:
    """A measure that is not said to be a distribution is some multiple of one."""
    assert node.below is not None
    name = head(node.below.base if isinstance(node.below, Sup) else node.below) or ""
    if Property.DISTRIBUTION in cx.setting.said[name] or name in cx.setting.drawn_from:
        return average
    law = _law(cx, node)
    if not cx.chooser.is_general():
        return average

    return Typed(Cell("number"), lambda: total_mass(cx, law()) * cx.built(average, "real"))


def total_mass(cx: Context, law: Term) -> Term:
    """Of the measure that is a multiple of this distribution."""
    total = cx.names.special("mass", function(law.sort, "real"), ("", 0, r"(\Omega)"))
    anyone = t.var("measure", law.sort)
    cx.background.append(lambda: t.forall(anyone, total(anyone) >= 0))
    return total(law)


def law_of(cx: Context, value: Term) -> Term:
    return apply("pushforward", value, cx.outcome, cx.ambient, letter="omega")


def has_law(cx: Context, subject: Expr, law: Typed) -> Typed:
    value = cx.read(subject)
    cx.inference.same(value.cell, law.cell.parts[0])
    return Typed(
        Cell("bool"), lambda: t.eq(law_of(cx, cx.built(value)), cx.built(law, dist(value.cell.sort)))
    )
