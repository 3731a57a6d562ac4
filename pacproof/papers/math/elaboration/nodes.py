"""Each kind of node to the part that elaborates it. What none of them knows is an unknown function."""

from pacproof.logic import build
from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import builder_parts, head, is_name, is_statement, letters
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell
from pacproof.papers.math.elaboration.scope import Typed, hole
from pacproof.papers.math.elaboration.theories import (
    algebra,
    calculus,
    functions,
    lengths,
    probability,
    ranged,
    sets,
    statements,
)
from pacproof.papers.math.elaboration.theories.letters import call, gradient, letter
from pacproof.papers.math.elaboration.theories.properties import says
from pacproof.papers.math.reading.notation import Use, is_calligraphic, is_capital
from pacproof.papers.math.reading.randomness import is_moment
from pacproof.papers.math.reading.templates import LOCAL_NAMES
from pacproof.papers.math.reading.uses import is_complement, is_event
from pacproof.papers.math.syntax import (
    DERIVATIVE,
    DOTS,
    INDICATOR,
    MATRIX_EXPONENTIAL,
    NOT,
    TRANSPOSE,
    Bracket,
    Call,
    Cases,
    Expr,
    Juxtaposed,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Quantified,
    Relation,
    Says,
    Sub,
    Sup,
    Symbol,
    Words,
    children,
    items,
    product,
    unsigned,
    walk,
)
from pacproof.runtime.errors import InputError

_COUNT = Mark(r"\#")


def read(cx: Context, node: Expr) -> Typed:
    if sets.is_literal_set(node) and not (
        isinstance(node, Bracket)
        and node.opener + node.closer in ("()", "[]")
        and not _is_closed_interval(node)
    ):
        return sets.set_term(cx, node)
    if is_name(node) and not isinstance(node, Sup):
        return letter(cx, node)
    match node:
        case Number():
            return algebra.numeral(cx, node)
        case Mark(r"\emptyset"):
            return sets.empty(cx)
        case Call():
            return probability.mass(cx, node) or call(cx, node)
        case Sup() | Sub():
            return _scripted(cx, node)
        case Bracket():
            return _bracket(cx, node)
        case Juxtaposed((first, counted)) if first == _COUNT:
            return cx.made("number", build.card, _as_set(cx, counted))
        case Juxtaposed((*before, Sup(Sub(Mark("|"), low), high))):
            return cx.read(Sup(Sub(Bracket("[", product(*before), "]"), low), high))
        case Juxtaposed(factors) if not any(map(_is_unknown_sign, factors)):
            return algebra.multiplication(cx, node)
        case Operation():
            return _operation(cx, node)
        case Operator():
            return _operator(cx, node)
        case Relation():
            return statements.relation(cx, node)
        case Quantified():
            return statements.quantifier(cx, node)
        case Cases():
            return statements.cases(cx, node)
        case Says():
            return says(cx, node)
        case Listing():
            return statements.tuple_of(cx, node)
    return cx.unknown(node)


def _is_closed_interval(node: Bracket) -> bool:
    return node.opener == "[" and len(items(node.inside)) == 2


def _as_set(cx: Context, node: Expr) -> Typed:
    typed, cell = sets.set_term(cx, node), Cell("set", Cell())
    cx.inference.same(typed.cell, cell)
    return Typed(cell, lambda: cx.built(typed, cell.sort))


def _is_unknown_sign(node: Expr) -> bool:
    """Words, or a command that might as well be an operator as a factor."""
    while isinstance(node, Sub | Sup | Call):
        node = children(node)[0]
    if isinstance(node, Operator):
        return (
            node.name in words.GRADIENTS
            and not is_name(node.body)
            and not isinstance(node.body, Bracket | Operator)
        )
    if isinstance(node, Operation):
        known = (
            *words.ACCENTS,
            r"\frac",
            r"\sqrt",
            r"\binom",
            *words.INFIXES,
            "!",
            "!!",
            "^",
            TRANSPOSE,
            NOT,
        )
        return node.sign not in known and not node.sign.startswith(r"\begin")
    return isinstance(node, Words) or (isinstance(node, Mark) and not node.text.startswith(r"\ref"))


def _scripted(cx: Context, node: Sub | Sup) -> Typed:
    base, script = children(node)
    if found := calculus.between_limits(cx, node):
        return found
    if isinstance(base, Bracket) and base.opener == r"\|" and isinstance(node, Sub):
        return lengths.norm(cx, base.inside, script)
    if isinstance(base, Bracket) and base.opener == r"\langle" and isinstance(node, Sub):
        return _weighted_product(cx, node, items(base.inside))
    if isinstance(base, Bracket) and base.opener in "([" and script == Mark("+"):
        return functions.positive_part(cx, base.inside, type(node)(Bracket("(", hole(0), ")"), script))
    if isinstance(node, Sup) and is_complement(script) and _may_have_complement(cx, base, script):
        return sets.complement(cx, base)
    if any(
        map(_is_unknown_sign, (base, script, *(children(script) if isinstance(script, Juxtaposed) else ())))
    ):
        return cx.unknown(node)
    if isinstance(node, Sup) and not isinstance(script, Listing):
        return algebra.power(cx, base, script)
    if (
        isinstance(node, Sub)
        and not is_statement(script)
        and not (isinstance(base, Bracket) and letters(script) & letters(base))
    ):
        return cx.unknown_of(Sub(hole(0), hole(1)), [cx.read(base), cx.read(script)])
    return cx.unknown(node)


def _weighted_product(cx: Context, node: Sub, pair: tuple[Expr, ...]) -> Typed:
    """Another inner product is a function of its two vectors, and not of their usual product."""
    if len(pair) != 2:
        return cx.unknown(node)
    if cx.uses[head(node.index)] & Use.MATRIX:
        weighted = Juxtaposed((node.index, Bracket("(", pair[1], ")")))
        return algebra.inner_product(cx, pair[0], weighted, prefers_vectors=True)
    template = Sub(Bracket(r"\langle", Listing((hole(0), hole(1))), r"\rangle"), hole(2))
    return cx.unknown_of(template, list(map(cx.read, (*pair, node.index))), Cell("number"))


def _may_have_complement(cx: Context, base: Expr, script: Expr) -> bool:
    name = head(base) or ""
    if script != Symbol("c") or is_event(base) or name in cx.setting.events or cx.uses[name] & Use.SET:
        return True
    is_number = cx.uses["c"] & (Use.NUMBER | Use.ALONE) or cx.uses[name] & (Use.NUMBER | Use.ALONE)
    return (is_capital(name) or is_calligraphic(name)) and not is_number


def _bracket(cx: Context, node: Bracket) -> Typed:
    inside, listed = node.inside, items(node.inside)
    if parts := builder_parts(node):
        return sets.builder(cx, node, *parts)
    match node.opener:
        case "(" | "[" | r"\llbracket" | r"\{" if is_statement(inside):
            return cx.statement(inside)
        case "[" if isinstance(inside, Symbol) and cx.is_paper and inside.name not in cx.setting.events:
            return cx.unknown(node)  # no one brackets a lone letter to group it
        case "(" | "[" if node.closer != "]" or len(listed) == 1:
            return cx.read(inside)
        case r"\{" if DOTS in listed:
            return sets.listed_family(cx, node)
        case r"\{" if any(isinstance(part, Words) for part in walk(inside)):
            return cx.unknown(node)
        case r"\{":
            is_set = len(listed) > 1 or is_name(inside) or isinstance(unsigned(inside), Number | Bracket)
            return sets.set_term(cx, node) if is_set or _is_both_signs(inside) else cx.read(inside)
        case "|":
            return lengths.bars(cx, inside)
        case r"\|" if inside != Mark(r"\cdot"):
            return lengths.norm(cx, inside, None)
        case r"\lfloor" | r"\lceil":
            return functions.rounded(cx, node)
        case r"\langle" if len(listed) == 2:
            return algebra.inner_product(cx, *listed, prefers_vectors=not letters(node) & LOCAL_NAMES)
    return cx.unknown(node)


def _is_both_signs(node: Expr) -> bool:
    return isinstance(node, Operation) and node.sign in (r"\pm", r"\mp")


def _operation(cx: Context, node: Operation) -> Typed:
    sign, parts = node.sign, node.operands
    if _is_both_signs(node):
        raise InputError(rf"{sign} stands for two values")
    if sign in words.CONNECTIVES or sign == NOT:
        return statements.connective(cx, node)
    if sign == ":" and is_statement(node):
        return statements.declaration(cx, node)
    if any(unsigned(part) == DOTS for part in parts):
        return cx.unknown(node)
    if sign == "+":
        return algebra.addition(cx, parts)
    if sign == "-":
        return algebra.negative(
            cx,
            parts[0],
            is_subtracted=isinstance(parts[0], Juxtaposed) and any(map(_is_unknown_sign, parts[0].factors)),
        )
    if sign in (r"\frac", "/"):
        return algebra.quotient(cx, *parts)
    if sign in words.TIMES and not any(
        _is_unknown_sign(f)
        for part in parts
        for f in (part, *(children(part) if isinstance(part, Juxtaposed) else ()))
    ):
        return algebra.multiplication(cx, node)
    if sign.startswith(r"\begin") and "matrix" in sign and "vmatrix" not in sign.lower():
        is_column, is_row = all(len(items(row)) == 1 for row in parts), len(parts) == 1
        is_numbers = not any(is_capital(name) for name in letters(node))  # and not blocks
        return cx.unknown(
            node, Cell("vector" if is_column and is_numbers else "row" if is_row and is_numbers else "matrix")
        )
    if sign == r"\binom" and isinstance(parts[1], Operation) and parts[1].sign == r"\le":
        index = Symbol(r"\mathit{i}")
        term, start = Operation(sign, (parts[0], index)), Relation((index, Number("0")), ("=",))
        return cx.read(Operator(r"\sum", term, start, parts[1].operands[0]))
    if sign == TRANSPOSE:
        return algebra.transposed(cx, parts[0])
    if sets.is_set_sign(sign):
        return sets.set_operation(cx, node)
    if sign == r"\bar" and is_event(parts[0]):
        return sets.complement(cx, parts[0])
    if sign in (r"\wedge", r"\vee") and any(
        is_event(part) or head(part) in cx.setting.events for part in parts
    ):
        return statements.connective(cx, Operation(r"\land" if sign == r"\wedge" else r"\lor", parts))
    if sign in words.OTHER_PRODUCTS or sign in (r"\oplus", r"\ominus", r"\triangle", r"\bmod", "!!"):
        template = Operation(sign, tuple(map(hole, range(len(parts)))))
        return cx.unknown_of(template, list(map(cx.read, parts)), Cell())
    return functions.operation(cx, node) or cx.unknown(node)


def _operator(cx: Context, node: Operator) -> Typed:
    name = node.name
    if is_moment(node):
        return probability.moment(cx, node)
    if name in words.FUNCTIONS:
        return functions.named_function(cx, node)
    if name in words.EXTREMES:
        return ranged.extreme(cx, node)
    if name in words.GRADIENTS:
        return gradient(cx, node)
    readers = {
        INDICATOR: probability.indicator,
        MATRIX_EXPONENTIAL: functions.matrix_exponential,
        DERIVATIVE: calculus.derivative,
        r"\int": calculus.integral,
        **dict.fromkeys((r"\lim", r"\limsup", r"\liminf"), calculus.limit),
        **dict.fromkeys((r"\sum", r"\prod"), ranged.repeated),
        **dict.fromkeys((r"\bigcup", r"\bigsqcup", r"\bigcap"), ranged.union),
    }
    return readers[name](cx, node) if name in readers else cx.unknown(node)
