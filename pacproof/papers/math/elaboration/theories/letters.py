"""Letters with their indices and arguments."""

import re
from dataclasses import replace
from functools import partial

from pacproof.logic.build import IDENTITY, ZERO_VECTOR, act, if_, inner, norm, transpose
from pacproof.logic.term import PI, TRUE, E, Term, apply, eq, forall, implies, negation, num, placeholder
from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.binders import head, is_name, is_statement, letters
from pacproof.papers.math.elaboration.context import Context
from pacproof.papers.math.elaboration.kinds import Cell, Kind, Weight
from pacproof.papers.math.elaboration.scope import Typed, Variable, hole, spelling
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.notation import Use, core, is_bold, is_calligraphic, is_capital, is_word
from pacproof.papers.math.reading.setting import script_parts
from pacproof.papers.math.reading.uses import SEPARATORS
from pacproof.papers.math.syntax import (
    DOTS,
    UPPER_INDEX,
    Bracket,
    Call,
    Expr,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Property,
    Sub,
    Symbol,
    children,
    items,
    rebuilt,
    span_of,
    unbracketed,
    unsigned,
)
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_ARGUMENTS

_CONSTANTS = {"e": E, r"\mathrm{e}": E, r"\pi": PI}
_IDENTITIES = ("I", r"\mathbf{I}", r"\mathrm{I}", r"\mathrm{Id}", r"\mathbb{I}")
# Functions that readers know without being told.
_STANDARD = (r"\Gamma", r"\Phi", r"\zeta", r"\sigma", r"\phi", r"\Pi", "H", "I", "B")
_DERIVED = re.compile(r"[_^]\{(\+|-|\\dagger|\\max|\\min|(\\mathrm\{)?(max|min|avg)\}?)\}")
_EIGENVALUES = {r"\lambda_{\min}": "<=", r"\lambda_{\max}": ">="}
_EIGENVALUES |= {r"\lambda_{\mathrm{min}}": "<=", r"\lambda_{\mathrm{max}}": ">="}
_COUNTERS = frozenset("ijklmnstKNT")
_SMOOTH = (Property.DIFFERENTIABLE, Property.CONVEX, Property.CONCAVE, Property.SMOOTH)


def _with_holes(script: Expr, indices: list[Expr]) -> Expr:
    if isinstance(script, Bracket) and script.opener in "([":
        return replace(script, inside=_with_holes(script.inside, indices))
    if len(script_parts(script)) > 1 or (isinstance(script, Operation) and script.sign in words.RELATIONS):
        return rebuilt(script, lambda part: _with_holes(part, indices))
    if isinstance(script, Mark) and script != DOTS:
        return script
    indices.append(script)
    return hole(len(indices) - 1)


def _template(cx: Context, node: Expr, indices: list[Expr]) -> Expr:
    """The name with holes where its indices are."""
    match node:
        case Sub(Symbol() as symbol, script) if head(node) in cx.setting.families:
            is_list = DOTS in items(script)
            indices += [script] * is_list
            return Sub(symbol, hole(len(indices) - 1) if is_list else _with_holes(script, indices))
        case Operation(sign, (base, script)) if sign == UPPER_INDEX:
            return Operation(sign, (_template(cx, base, indices), _with_holes(script, indices)))
        case Operator(_, body):
            return replace(node, body=_template(cx, body, indices))
    return node


def _hidden(cx: Context, node: Expr, name: str, *, is_apart: bool) -> list[Expr]:
    """What the letter depends on without showing it."""
    if isinstance(node, Operator):
        return [node.body] if name in cx.setting.bound else []
    own = [Symbol(name)] if is_apart and name in cx.setting.bound and not name.endswith("_") else []
    return [*own, *cx.setting.hidden.get(name, ())]


def variable_of(cx: Context, node: Expr, call: Expr | None = None) -> tuple[Variable, list[Expr]]:
    """The variable that a name or a gradient stands for, and its indices.

    With `call`, the holes of an argument list, it is a function that is kept apart from the bare letter.
    """
    source = node.body if isinstance(node, Operator) else node
    name, text = head(source) or "", latex(source)
    frame = cx.frame_of(name, text)
    is_exact = text in frame.names and call is None and node is source
    hidden = [] if is_exact else _hidden(cx, node, name, is_apart=call is not None)
    if hidden and not any(bound.endswith("_") for bound in frame.names & {name}):
        frame = (
            cx.frames[0]
            if name in cx.frames[0].random or not frame.random
            else replace(cx.frames[0], random=frame.random)
        )
    indices = list(hidden)
    template = node if is_exact else _template(cx, node, indices)
    shown = template if call is None else Call(template, _shifted(call, len(indices)))
    key = latex(shown, as_written=bool(cx.uses[core(name)] & Use.BOTH_SHAPES) and cx.is_paper)
    key += " of a law" * _is_of_a_law(cx, node, name)
    if key not in frame.variables:
        bare = "".join(piece for piece in spelling(template) if isinstance(piece, str))
        variable = Variable(bare, spelling(shown), [Cell() for _ in indices], letter=name)
        variable.is_random = name in frame.random or text in frame.random
        variable.is_bound = frame.variables is not cx.frames[0].variables
        variable.is_opaque = bool(hidden) or _has_unstated_meaning(cx, node, name, call, len(indices))
        variable.is_gradient = isinstance(node, Operator) and node.name == r"\nabla"
        frame.variables[key] = variable
        if node is source:
            _hint(cx, variable, name)
    return frame.variables[key], indices


def _is_of_a_law(cx: Context, node: Expr, name: str) -> bool:
    """The risk L_D(h) under a distribution is another function than the L_S(h) on a sample."""
    if not (isinstance(node, Sub) and isinstance(node.index, Symbol) and name in cx.setting.calls):
        return False
    return core(node.index.name) in ("D", "P", "Q") and not cx.uses[node.index.name] & Use.NUMBER


def _shifted(call: Expr, by: int) -> Expr:
    if isinstance(call, Mark) and call.text.startswith("\0"):
        return hole(int(call.text.strip("\0")) + by)
    return rebuilt(call, lambda part: _shifted(part, by))


def _has_unstated_meaning(cx: Context, node: Expr, name: str, call: Expr | None, indices: int) -> bool:
    """Whether a counterexample that chose its value freely might break something that readers know."""
    setting, stem = cx.setting, name.removesuffix("_")
    is_stated = setting.is_stated(name) or name in setting.declared
    if isinstance(node, Operator):
        return name in setting.defined
    if name in _CONSTANTS or (cx.uses[core(name)] & Use.BOTH_SHAPES and cx.is_paper):
        return not is_stated and not cx.uses[name] & Use.INTRODUCED
    if setting.has_unclear_indices(name) or (call is not None and name in setting.operands):
        return True
    if name.endswith("_") and cx.uses[stem] & (Use.VECTOR | Use.MATRIX) and setting.occurs(stem):
        return not cx.uses[name] & (Use.VECTOR | Use.MATRIX) and not is_stated
    if not is_stated and _is_derived(cx, node, name):
        return True
    if name.endswith(("'", "'_")) and name in setting.calls and name.replace("'", "") in setting.calls:
        return not is_stated
    is_known = is_word(name) or "_{" in name or stem in _STANDARD or call is not None
    is_known |= name in setting.drawn_from
    is_run_together = is_word(name) and not name.startswith("\\")
    return not is_stated and (is_run_together or (is_known and name in setting.calls))


def _is_derived(cx: Context, node: Expr, name: str) -> bool:
    """Whether custom makes it from another letter: an inverse, a mean, a positive part, a least value."""
    setting, plain = cx.setting, core(name)
    if isinstance(node, Operation):
        if (
            isinstance(node.operands[1], Number)
            and not cx.uses[name] & Use.VECTOR
            and name not in setting.calls
        ):
            return True  # it may be a power after all
        script = unbracketed(node.operands[1])
        return name in setting.calls and (unsigned(script) is not script or cx.uses[name] & Use.PLAIN != 0)
    if isinstance(node, Sub) and isinstance(node.index, Bracket):
        return True  # an order statistic
    if isinstance(node, Sub) and name in (r"\delta_", "I_", r"\chi_"):  # Kronecker's, or an indicator
        is_event = is_statement(unbracketed(node.index, (r"\{",))) or is_capital(head(node.index) or "")
        return len(script_parts(node.index)) == 2 if name == r"\delta_" else is_event
    if name.endswith("'") and {name, name[:-1]} <= setting.events:
        return True  # the complement
    if name.removesuffix("_") in setting.drawn_from - {name}:
        return True  # the masses of a distribution
    if plain == "1" or (plain == "e" and cx.uses[name] & Use.VECTOR):
        return True  # the vector of ones, or one of the basis
    if name.startswith(plain) and "*" in name:
        return plain in setting.calls
    if name.startswith((r"\bar{", r"\dot{", r"\ddot{")) or _DERIVED.search(name):
        return setting.occurs(plain) or setting.occurs(plain + "_")
    return False


def _hint(cx: Context, variable: Variable, name: str) -> None:
    """What the rest of the paper suggests of the type. Of a function it says nothing."""
    use, cell, expect = cx.uses[name], variable.cell, cx.inference.expect
    is_function = name in cx.setting.calls
    if cx.setting.is_complex(name) and not is_function:
        # Complex numbers are among the matrices, so a proof carries over to them. A counterexample does not.
        expect(cell, "matrix", Weight.DECLARED)
        variable.is_opaque = True
    if name in cx.setting.events and not is_function:
        expect(cell, "bool", Weight.CUSTOM)
    if use & (Use.VECTOR | Use.MATRIX) and not is_function:
        kind: Kind = "matrix" if use & Use.MATRIX and (is_capital(name) or not use & Use.VECTOR) else "vector"
        if not use & Use.NUMBER:
            if kind == "matrix" and Property.MATRIX not in cx.setting.said[name]:
                cx.inference.later(Weight.NOT_SCALAR, cell.rule_out_numbers)
                expect(cell, kind, Weight.CUSTOM)
            else:
                expect(cell, kind, Weight.NOT_SCALAR)
        elif kind == "matrix" and not use & Use.DECLARED_NUMBER:
            expect(cell, kind, Weight.CUSTOM)
    elif is_bold(name) and not is_function and not use & Use.NUMBER:
        expect(cell, "matrix" if is_capital(name) else "vector", Weight.CUSTOM)
    elif use & Use.NUMBER and not is_function:
        expect(cell, "number", Weight.CUSTOM)


def _applied(cx: Context, variable: Variable, indices: list[Expr]) -> Typed:
    arguments = [_argument(cx, index) for index in indices]
    for index, parameter, argument in zip(indices, variable.parameters, arguments, strict=True):
        cx.inference.same(parameter, argument.cell)
        _suggest_whole(cx, index)

    def build() -> Term:
        values = [cx.built(a, p.sort) for a, p in zip(arguments, variable.parameters, strict=True)]
        values += [cx.outcome] * variable.is_random
        return cx.names.term(variable)(*values) if values else cx.names.term(variable)

    return Typed(variable.cell, build)


def _argument(cx: Context, node: Expr) -> Typed:
    if isinstance(node, Listing):
        return cx.unknown(node)
    return cx.number(node) if isinstance(node, Number) and node.text != "0" else cx.read(node)


def _suggest_whole(cx: Context, index: Expr) -> None:
    """A subscript such as t is most likely whole. A counterexample has to allow for that; a proof may not."""
    for name in sorted(letters(index) & _COUNTERS) if cx.is_paper else ():
        if not cx.is_bound(Symbol(name)) and name not in cx.setting.hidden:
            cx.likely_whole[variable_of(cx, Symbol(name))[0]] = None


def make_whole(cx: Context, node: Expr) -> None:
    """What counts terms or draws is an integer, or the notation would mean nothing."""
    if cx.is_paper and is_name(node) and latex(node) not in cx.frame_of(latex(node)).aliases:
        variable_of(cx, node)[0].is_whole = True


def letter(cx: Context, node: Expr) -> Typed:
    name, text = head(node) or "", latex(node)
    frame = cx.frame_of(name, text)
    if text in frame.aliases:
        return frame.aliases[text]
    if text in _CONSTANTS and not (
        cx.setting.is_variable(text, is_paper=cx.is_paper) and text != r"\mathrm{e}"
    ):
        return Typed(Cell("number"), lambda: _CONSTANTS[text])
    if text == r"\mathbf{0}":
        return Typed(Cell("vector"), lambda: ZERO_VECTOR)
    if (
        name.startswith(r"\bar{")
        and name in cx.setting.events
        and (plain := _without_bar(node))
        and cx.setting.occurs(head(plain) or "")
    ):
        return cx.made("bool", negation, cx.formula(plain))
    if (
        isinstance(node, Sub)
        and isinstance(node.base, Symbol)
        and node.base.name in _IDENTITIES
        and isinstance(node.index, Symbol)
        and node.index.name in "dnp"
        and not cx.is_bound(node.index)
    ):
        return _maybe_identity(cx, _applied(cx, *variable_of(cx, node)), name)
    typed = _applied(cx, *variable_of(cx, node))
    return _maybe_identity(cx, typed, name) if text in _IDENTITIES and frame is cx.frames[0] else typed


def _maybe_identity(cx: Context, typed: Typed, name: str) -> Typed:
    is_own = name in cx.setting.defined
    return Typed(
        typed.cell, lambda: IDENTITY if typed.cell.kind == "matrix" and not is_own else typed.build()
    )


def _without_bar(node: Expr) -> Expr | None:
    if isinstance(node, Sub) and (base := _without_bar(node.base)):
        return Sub(base, node.index)
    is_barred = isinstance(node, Symbol) and node.letter.endswith("}")
    return (
        replace(node, letter=node.letter[len(r"\bar{") : -1])
        if is_barred and isinstance(node, Symbol)
        else None
    )


def gradient(cx: Context, node: Operator) -> Typed:
    r"""`\nabla f`, with no arguments."""
    if is_name(node.body) and node.below is None and not cx.setting.bound & letters(node):
        return _applied(cx, *variable_of(cx, node))
    return cx.unknown(node)


def _argument_holes(inside: Expr, arguments: list[Expr]) -> Expr:
    is_separated = isinstance(inside, Operation) and inside.sign in SEPARATORS
    if (isinstance(inside, Listing) and DOTS not in inside.items) or is_separated:
        return rebuilt(inside, lambda part: _argument_holes(part, arguments))
    if inside == Mark(r"\cdot"):
        return inside
    arguments.append(inside)
    return hole(len(arguments) - 1)


def call(cx: Context, node: Call) -> Typed:
    function, bracket = node.function, node.arguments
    assert isinstance(bracket, Bracket)
    source = function.body if isinstance(function, Operator) else function
    if isinstance(function, Operator) and (function.name, function.above) == (r"\nabla", Number("2")):
        return _hessian(cx, node, function, bracket)
    if core(head(function) or "") in ("diag", "Diag"):
        return cx.unknown(node, Cell("matrix"))
    if core(head(function) or "") in ("sign", "sgn") and not cx.setting.is_stated(head(function) or ""):
        return _sign(cx, node, bracket)
    if not (is_name(source) or isinstance(function, Call)) or (
        isinstance(function, Operator) and function.above
    ):
        return cx.unknown(node)
    written: list[Expr] = []
    holes = replace(bracket, inside=_argument_holes(bracket.inside, written))
    if len(written) > MAX_ARGUMENTS:
        raise InputError(f"the formula is too large: the limit is {MAX_ARGUMENTS} arguments", span_of(node))
    arguments, name = [_argument(cx, part) for part in written], head(source) or ""
    if (slope := _derivative(cx, function, written)) is not None:
        return slope
    is_usual = holes.opener == "(" and all(
        isinstance(p, Mark) and p.text[:1] == "\0" for p in items(holes.inside)
    )
    is_one_function = len(cx.setting.calls[name]) <= 1 and name not in cx.setting.operands
    is_one_function &= not (Property.DISTRIBUTION in cx.setting.said[name] or cx.uses[name] & Use.MEASURE)
    is_one_function &= name not in cx.setting.drawn_from
    if isinstance(function, Call):
        value = call(cx, function)
    elif isinstance(function, Operator):
        value = _applied(cx, *variable_of(cx, function, None if is_usual and is_one_function else holes))
    elif latex(function) in cx.frame_of(latex(function)).aliases:
        value = letter(cx, function)
    else:
        value = _applied(cx, *variable_of(cx, function, None if is_usual and is_one_function else holes))
    result = _result(cx, value, arguments) if is_usual or not isinstance(function, Call) else None
    if result is not None and isinstance(function, Operator) and arguments:
        _type_gradient(cx, function, written, arguments, result)
    if result is not None and name in _EIGENVALUES and len(arguments) == 1 and cx.is_claimed(node):
        cx.inference.expect(arguments[0].cell, "matrix", Weight.CUSTOM)
        cx.background.append(partial(_rayleigh, cx, result, arguments[0], _EIGENVALUES[name]))
    return result or cx.unknown(node)


def _rayleigh(cx: Context, eigenvalue: Typed, of: Typed, sign: str) -> Term:
    """The extreme eigenvalues of a symmetric matrix bound its quadratic form."""
    if of.cell.sort != "matrix" or eigenvalue.cell.sort != "real":
        return TRUE
    matrix, u = cx.built(of), placeholder("u", "vector")
    bound = apply(sign, eigenvalue.build() * norm(u) ** 2, inner(u, act(matrix, u)))
    return cx.names.closed(implies(eq(transpose(matrix), matrix), forall(u, bound)))


def _hessian(cx: Context, node: Call, operator: Operator, bracket: Bracket) -> Typed:
    if not is_name(operator.body) or operator.below or isinstance(bracket.inside, Listing):
        return cx.unknown(node, Cell("matrix"))
    template = Call(replace(operator, body=hole(0)), replace(bracket, inside=hole(1)))
    return cx.unknown_of(template, [cx.read(operator.body), cx.read(bracket.inside)], Cell("matrix"))


def _sign(cx: Context, node: Call, bracket: Bracket) -> Typed:
    """Authors differ on the sign of 0, and of a vector it is taken coordinate by coordinate."""
    value = cx.read(bracket.inside)
    value.cell.root.is_operand = True
    other = cx.unknown_of(Call(node.function, replace(bracket, inside=hole(0))), [value], value.cell)

    def built() -> Term:
        if value.cell.sort != "real":
            return other.build()
        x = cx.built(value)
        return if_(x > 0, num(1), if_(x < 0, num(-1), other.build()))

    return Typed(value.cell, built)


def _type_gradient(
    cx: Context, node: Operator, written: list[Expr], arguments: list[Typed], result: Typed
) -> None:
    if len(written) == 1 and (node.name == r"\nabla" or node.below is None):
        cx.inference.same(result.cell, arguments[0].cell)
    if node.name == r"\nabla":
        cx.inference.expect(result.cell, "vector", Weight.CUSTOM)


def _result(cx: Context, function: Typed, arguments: list[Typed]) -> Typed | None:
    cell, parameters = function.cell, []
    for argument in arguments:
        if cell.kind is None:
            cell.unify(Cell("function", Cell(), Cell()))
        if cell.kind != "function":
            return None
        parameter, cell = cell.parts
        parameters.append(parameter)
        cx.inference.same(parameter, argument.cell)

    def build() -> Term:
        values = [cx.built(a, p.sort) for a, p in zip(arguments, parameters, strict=True)]
        return function.build()(*values) if values else function.build()

    return Typed(cell, build)


def _derivative(cx: Context, function: Expr, written: list[Expr]) -> Typed | None:
    """f'(x), if the formulas define f or call it differentiable. Otherwise f' may be another function."""
    symbol = function.base if isinstance(function, Sub) else function
    if not isinstance(symbol, Symbol) or not symbol.primes or len(written) != 1:
        return None
    lower: Expr = replace(symbol, primes=symbol.primes - 1)
    plain: Expr = replace(symbol, primes=0)
    if isinstance(function, Sub):
        lower, plain = Sub(lower, function.index), Sub(plain, function.index)
    name, setting = head(plain) or "", cx.setting
    is_smooth = isinstance(setting.defined.get(name), Call) or any(p in setting.said[name] for p in _SMOOTH)
    if not is_smooth or head(function) in setting.bound or setting.said[head(function) or ""]:
        return None
    point, local = cx.number(written[0]), Symbol(r"\mathit{x}")
    with cx.binding([local.name]):
        variable = variable_of(cx, local)[0]
        variable.cell.become("number")
        body = cx.number(Call(lower, Bracket("(", local, ")")))
    return cx.made("number", lambda value, at: cx.bind("derivative", value, variable, at), body, point)


def is_set_name(cx: Context, node: Expr) -> bool:
    name = head(node) or ""
    return bool(name) and (is_calligraphic(name) or bool(cx.uses[name] & Use.SET)) and not children(node)[2:]
