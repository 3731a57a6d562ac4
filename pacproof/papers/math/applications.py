"""A name as a factor: a variable, a member of a sequence, or a function with its arguments."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.math.ambiguity import Ambiguity
from pacproof.papers.math.context import NotAStep
from pacproof.papers.math.names import Name, letter, read_name, read_size, whole_name
from pacproof.papers.math.opaque import opaque
from pacproof.papers.math.sums import opaque_operator
from pacproof.papers.tex.spelling import script
from pacproof.papers.tex.symbols import DIGITS, FUNCTIONS, LETTER_NAMES, OPENERS, RELATIONS, WORD_FONTS
from pacproof.papers.tex.tokens import Cursor, Tokens, is_wrapped, joined, outermost, split
from pacproof.runtime.errors import InputError

if TYPE_CHECKING:
    from pacproof.papers.math.parser import Parser

_CONSTANTS = {"e": t.E, "pi": t.PI}
_ASYMPTOTIC = re.compile(r"(O|o|Omega|Theta|omega)(_cal)?(_tilde)?")
_BINDS = re.compile("(arg|ess)(min|max|sup|inf)")
_USUALLY_FUNCTIONS = ("f", "g", "h")
_NOT_IN_A_FACTOR = {",", ";", ":", r"\cap", r"\cup", *RELATIONS}
# Typed without their backslash, these would be read as products of letters.
_WORDS = {command[1:] for command in (*FUNCTIONS, *LETTER_NAMES) if len(command) > 3}
_WORDS |= {"ln", "min", "max", "sqrt", "sum", "frac", "eps", "abs", "floor", "ceil", "binom"}


def named(parser: Parser) -> Term | None:
    """The term that a name starts here, or None if there is no name."""
    start = parser.position
    _refuse_bare_word(parser)
    size = read_size(parser)
    name = size or read_name(parser)
    if name is None:
        is_indicator = parser.peek() in (r"\mathbb", r"\mathbf")
        if is_indicator:
            parser.take()
            parser.argument()
        return opaque_operator(parser, start) if is_indicator else None
    if size is None and (applied := _applied(parser, name, start)) is not None:
        return applied
    if name.stem.endswith(("_bold", "_bb")):
        raise parser.tokens[start].error(
            f"{joined(parser.since(start))} may be a vector or a set, not a number"
        )
    return _value(parser, name, start)


def _refuse_bare_word(parser: Parser) -> None:
    if parser.peek(-1).isalpha() and not parser.here.spaced:
        return
    word = ""
    while parser.peek(len(word)).isalpha() and not (
        word and parser.tokens[parser.position + len(word)].spaced
    ):
        word += parser.peek(len(word))
    is_applied = parser.peek(len(word)) in (*OPENERS, "_")
    for known in sorted(_WORDS) if len(word) > 1 else ():
        if word == known or (is_applied and word.endswith(known)):
            raise parser.here.error(f"{known} prints as a product of letters; write it as a LaTeX command")
    if word == "pi":
        raise parser.here.error(r"pi is ambiguous; write \pi, or p i for a product")


def _value(parser: Parser, name: Name, start: int) -> Term:
    context = parser.context
    if name.text in _CONSTANTS:
        return _CONSTANTS[name.text]
    letters, family = name.index_letters, name.family
    context.free_uses += [index for index in letters if not context.is_bound(index)]
    context.found.mentioned.update([family] if letters else [])
    is_indexed = any(map(context.is_bound, letters))
    if is_indexed:
        context.found.sequences.add(family)
    if is_indexed or (name.subscript and family in context.known.sequences):
        if (indices := _indices(parser, name.subscript)) is not None:
            context.found.mentioned.add(family)
            return t.call(f"{family}_", "real", *indices)
        if is_indexed:
            return opaque(parser.since(start), context)
    context.found.numbers.add(name.text)
    context.found.inside_names.update(letters)
    if name.subscript:
        context.found.subscripted[name.text] = name
    return context.variable(name.text)


def _indices(parser: Parser, subscript: Tokens) -> list[Term] | None:
    """x_{ij} has two indices, not their product, so letters side by side are not read."""
    if any(letter(a.text) and letter(b.text) for a, b in pairwise(subscript)):
        return None
    return None if any(token.text in WORD_FONTS for token in subscript) else _terms(parser, subscript)


def _terms(parser: Parser, tokens: Tokens) -> list[Term] | None:
    try:
        return [parser.term(part) for part in split(tokens, ",")]
    except InputError:
        return None


def _applied(parser: Parser, name: Name, start: int) -> Term | None:
    """The name as a function or an operator, or None if it is a number."""
    after_name = parser.position
    exponent = script(parser) if parser.accept("^") else ()
    is_operator = name.font == r"\operatorname" or re.fullmatch("[EPI]_bold|[A-Z]_bb", name.stem)
    if name.text != "e" and is_wrapped(exponent, "(") and _is_label(parser, name, exponent, start):
        if parser.peek() in OPENERS:
            parser.bracketed()
        return opaque(parser.since(start), parser.context)
    if parser.peek() in OPENERS and not (is_operator and _BINDS.fullmatch(name.stem)):
        opener, inside = parser.peek(), parser.bracketed()
        if is_operator or _is_function(parser, name, inside, start):
            if name.stem.startswith("E_") and opener == "(":
                _skip_rest_of_operand(parser)
            plain = (
                opener == "("
                and not exponent
                and not any(map(parser.context.is_bound, name.index_letters))
                and not name.stem.endswith(("_bb", "_bold"))
            )
            if plain and (arguments := _terms(parser, inside)):
                parser.context.found.mentioned.add(name.text)
                parser.context.found.inside_names.update(name.index_letters)
                parser.context.free_uses += name.index_letters
                return t.call(name.text, "real", *arguments)
            return opaque(parser.since(start), parser.context)
    elif parser.at_factor() and (is_operator or _may_be_operator(parser, name)):
        parser.position = after_name
        return opaque_operator(parser, start, name.subscript)
    parser.position = after_name
    return None


def _skip_rest_of_operand(parser: Parser) -> None:
    """In E(X - a)^2 and E(X - a)(Y - b), all of it is usually under the expectation."""
    while parser.peek() in ("^", "("):
        script(parser) if parser.accept("^") else parser.bracketed()


def _may_be_operator(parser: Parser, name: Name) -> bool:
    """\\mathrm{tr} A, as against \\mathrm{OPT} \\epsilon where OPT stands alone elsewhere."""
    return name.font in (r"\mathrm", r"\text") and name.text not in parser.context.known.numbers


def _is_single(tokens: Tokens) -> bool:
    return whole_name(tokens) is not None or all(token.text in DIGITS for token in tokens)


def _names_in(tokens: Tokens) -> set[str]:
    cursor, names = Cursor(tokens, tokens[0]), set()
    while cursor.peek():
        name = read_name(cursor)
        names.add(name.text if name else cursor.take().text)
    return names


def _is_label(parser: Parser, name: Name, exponent: Tokens, start: int) -> bool:
    if _is_single(exponent[1:-1]):
        return True
    if name.text in parser.context.known.numbers:
        return False
    options = (f"a labelled {name.text}", f"a power of {name.text}")
    advice = "for a power, drop the brackets"
    return not parser.context.choose(
        Ambiguity(joined(parser.since(start)), options, advice, exponent[0].span)
    )


def _is_function(parser: Parser, name: Name, inside: Tokens, start: int) -> bool:
    context, text, known = parser.context, name.text, parser.context.known
    is_number = text in known.numbers or text in _CONSTANTS or context.is_bound(text)
    if _ASYMPTOTIC.fullmatch(text) and not is_number:
        raise NotAStep(f"{joined(parser.since(start))} is asymptotic notation", parser.tokens[start].span)
    if outermost(inside, _NOT_IN_A_FACTOR) or len(outermost(inside, ("|", r"\|"))) % 2:
        context.found.functions.add(text)
        return True
    if text in known.declared or text == "e" or context.is_bound(text):
        return False
    # Nobody brackets a lone factor. What is proved of a function holds of a product too.
    if _is_single(inside):
        context.found.functions.add(text)
        return True
    if text in known.functions and not is_number:
        return True
    head = joined(parser.since(start)[: -len(inside) - 2])
    if text not in known.functions and (
        (is_number and text not in _USUALLY_FUNCTIONS) or text in _names_in(inside)
    ):
        return False
    advice = rf"for a product write {head} \cdot (...), and for a function \operatorname"
    comments = (f"function {text}", f"real {text}")
    place = parser.tokens[start].span
    return not context.choose(Ambiguity(f"{text}(...)", ("a function", "a product"), advice, place, comments))
