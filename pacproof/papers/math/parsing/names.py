"""Letters and words with their fonts, accents and labels."""

import re
from dataclasses import replace

from pacproof.papers.math import vocabulary
from pacproof.papers.math.printing import latex
from pacproof.papers.math.syntax import (
    Expr,
    Juxtaposed,
    Mark,
    Number,
    Operation,
    Sub,
    Sup,
    Symbol,
    factors_of,
    product,
    rebuilt,
    walk,
)
from pacproof.papers.tex.tokens import Cursor, Token, Tokens, commands

_FORGOTTEN_BACKSLASH = ("argmin", "argmax", "max", "min", "log", "exp", "sup", "inf", "det", "ln")
_BARE_NAMES = ("Prob", "Var", "Cov", "Pr", "KL", "TV")
_LONGEST_WORD = 40
_INDEX_LETTERS = frozenset("ijklmnst")
_LABEL_MARKS = {"*", "+", "-", "!", *commands("dagger ddagger circ sharp flat natural min max log exp")}
_WORD = re.compile(r"[A-Za-z](?:\w|\\_|[-.](?=\w))*\.?")


def letter(token: Token) -> Symbol | None:
    text = token.text
    if text in vocabulary.VARIANTS:
        return Symbol(vocabulary.VARIANTS[text], span=token.span, shape=text)
    if text in vocabulary.GREEK or (len(text) == 1 and text.isalpha()):
        return Symbol(text, span=token.span)
    return None


def bare_word(cursor: Cursor, *, is_script: bool) -> str:
    """A word typed with no command, such as `max` or `loss`, if the letters that start here make one."""
    length = 0
    while _is_latin(cursor.peek(length)) and not (length and cursor.tokens[cursor.position + length].spaced):
        length += 1
        if length > _LONGEST_WORD:
            return ""
    if length < 2:
        return ""
    word = "".join(cursor.peek(n) for n in range(length))
    is_applied = cursor.peek(length) in ("(", "[", r"\{")
    is_pronounced = bool(re.search("[aeiou]", word[1:] if word[0] == "i" else word)) and word[1:].islower()
    is_sorted = list(word) == sorted(set(word))
    if word in _FORGOTTEN_BACKSLASH and (length > 2 or is_applied):
        word = "\\" + word
    elif word in _BARE_NAMES:
        if not (is_applied or is_script or length > 2):
            return ""
    elif is_script and word not in ("int", "init", "list"):
        if length < 3 or set(word) <= _INDEX_LETTERS or is_sorted or not (is_pronounced or word.isupper()):
            return ""
    elif (
        not is_script
        and word != "eps"
        and (not is_pronounced or is_sorted or length < (3 if is_applied else 4))
    ):
        return ""
    cursor.position += length
    return word


def _is_latin(text: str) -> bool:
    return len(text) == 1 and text.isascii() and text.isalpha()


def as_word(tokens: Tokens) -> str:
    """The text, if it is one word."""
    word = "".join(token.text for token in tokens if token.text not in ("{", "}"))
    return word if _WORD.fullmatch(word) and not any(token.text == "_" for token in tokens) else ""


def word_symbol(font: Token, word: str) -> Symbol:
    if font.text == r"\mathit" and len(word) == 1:
        return Symbol(word, span=font.span)
    command = r"\mathrm" if font.text in (r"\text", r"\operatorname") else font.text
    return Symbol(f"{command}{{{word}}}", span=font.span)


def _marked(symbol: Symbol, before: str, after: str) -> Symbol:
    shape = symbol.shape and before + symbol.shape + after
    return replace(symbol, letter=before + symbol.letter + after, shape=shape)


def with_accent(accent: str, inside: Expr) -> Expr:
    """An accent over `x_i` is taken to be on the x."""
    match inside:
        case Symbol():
            return _marked(inside, accent + "{", "}")
        case Sub(Symbol() as base, index):
            return Sub(_marked(base, accent + "{", "}"), index)
        case Sup(base, exponent) if accent != r"\bar" and not isinstance(exponent, Number):
            return Sup(with_accent(accent, base), exponent)
    return Operation(accent, (inside,))


def in_font(font: str, inside: Expr) -> Expr:
    """A font changes each letter, but not those in scripts."""
    match inside:
        case Symbol():
            return _marked(inside, font + "{", "}")
        case Number("0" | "1" as digit) if font in (r"\mathbf", r"\mathbb"):
            return Symbol(f"{font}{{{digit}}}")
        case Sub(base, script) | Sup(base, script):
            return type(inside)(in_font(font, base), script)
    return rebuilt(inside, lambda part: in_font(font, part))


def primed(base: Expr, count: int) -> Expr:
    match base:
        case Symbol():
            return replace(base, primes=base.primes + count)
        case Sub(Symbol() as symbol, index):
            return Sub(primed(symbol, count), index)
    return Sup(base, product(*[Mark(r"\prime")] * count))


def with_subscript(base: Expr, index: Expr) -> Expr:
    if isinstance(base, Sup):
        return Sup(with_subscript(base.base, index), base.exponent)
    if isinstance(base, Symbol) and _is_label(index) and not _is_number_set(base):
        return _marked(base, "", f"_{{{latex(index)}}}")
    return Sub(base, index)


def with_superscript(base: Expr, exponent: Expr) -> Expr:
    """A superscript that can only be a label, such as a star or a word, is part of the name."""
    marks = factors_of(exponent)
    if primes := next((n for n, mark in enumerate((*marks, None)) if mark != Mark(r"\prime")), 0):
        base = primed(base, primes)
        return with_superscript(base, product(*marks[primes:])) if marks[primes:] else base
    symbol = base.base if isinstance(base, Sub) else base
    if not (isinstance(symbol, Symbol) and _is_label(exponent)) or _is_number_set(symbol):
        return Sup(base, exponent)
    named = _marked(symbol, "", f"^{{{latex(exponent)}}}")
    return Sub(named, base.index) if isinstance(base, Sub) else named


def _is_number_set(symbol: Symbol) -> bool:
    return symbol.letter in (r"\mathbb{R}", r"\mathbb{N}", r"\mathbb{Z}", r"\mathbb{Q}")


def _is_label(script: Expr) -> bool:
    if isinstance(script, Symbol):
        return is_word(script)
    parts = [part for part in walk(script) if not isinstance(part, Juxtaposed)]
    return all(isinstance(part, Mark) and part.text in _LABEL_MARKS for part in parts)


def is_word(symbol: Symbol) -> bool:
    """Whether it is several letters, in whatever font."""
    return bool(re.fullmatch(r"(\\math(rm|it|sf|tt)\{)?[A-Za-z][^{}^]+\}?", symbol.letter))
