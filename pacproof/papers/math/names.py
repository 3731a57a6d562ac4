"""Decorated letters as names that the plain grammar can read: \\hat{x}_1' is x_hat_1'."""

from dataclasses import dataclass, replace

from pacproof.papers.tex.spelling import script
from pacproof.papers.tex.symbols import (
    BIG_OPERATORS,
    DIGITS,
    EXTREMES,
    LETTER_NAMES,
    MARK_NAMES,
    WORD_FONTS,
)
from pacproof.papers.tex.tokens import Cursor, Tokens, closing, text_at

_IN_SUBSCRIPTS = {"+": "_plus_", "-": "_minus_", ",": "_", "_": "_sub_", "*": "_ast_", "'": "_prime_"}
_IN_SUBSCRIPTS |= {"/": "_over_", "^": "_to_", "(": "_of_", ")": "_end_", ":": "_through_", ".": "_point_"}
_IN_SUBSCRIPTS |= {"<": "_lt_", ">": "_gt_", r"\infty": "oo", r"\_": "_"} | {
    operator: operator[1:] for operator in BIG_OPERATORS
}
_SUPERSCRIPTS = {"*": "_star", "**": "_star_star", "+": "_up_plus", "-": "_up_minus", r"\dagger": "_dagger"}
_SUPERSCRIPTS |= {r"\prime" * count: "'" * count for count in (1, 2, 3)}
_SUPERSCRIPTS |= {extreme: f"_up_{extreme[1:]}" for extreme in EXTREMES}


@dataclass(frozen=True)
class Name:
    stem: str  # the letter or word, with its marks
    font: str = ""  # the outermost mark, or a word's font
    subscript: Tokens = ()
    suffix: str = ""  # from superscripts that are labels
    primes: str = ""

    @property
    def text(self) -> str:
        index = spell_subscript(self.subscript)
        return self.stem + (f"_{index}" if index else "") + self.suffix + self.primes

    @property
    def family(self) -> str:
        """The x of x_i."""
        return self.stem + self.suffix + self.primes

    @property
    def index_letters(self) -> list[str]:
        """The letters in the subscript that may be variables."""
        letters, cursor = [], Cursor(self.subscript, self.subscript[0]) if self.subscript else None
        while cursor and cursor.peek():
            text = cursor.take().text
            if text in WORD_FONTS:
                cursor.argument()
            elif name := letter(text):
                letters.append(name + "'" * (cursor.peek() == "'"))
        return letters


def letter(text: str) -> str | None:
    return text if len(text) == 1 and text.isascii() and text.isalpha() else LETTER_NAMES.get(text)


def spell_subscript(tokens: Tokens) -> str:
    parts = []
    for token in tokens:
        text = token.text
        if text in MARK_NAMES or text in LETTER_NAMES:
            parts.append(f"_{MARK_NAMES.get(text) or LETTER_NAMES[text]}_")
        elif letter(text) or text in DIGITS:
            parts.append(text)
        elif text not in WORD_FONTS and text not in "{}":
            parts.append(_IN_SUBSCRIPTS.get(text) or f"_{text[1:] if text[1:].isalpha() else ord(text[-1])}_")
    return "_".join(filter(None, "".join(parts).split("_")))


def read_name(cursor: Cursor) -> Name | None:
    """The name that starts here, if one does. An exponent is left unread, even from before a subscript."""
    start = cursor.position
    name = _stem(cursor)
    if name is None:
        cursor.position = start
        return None
    while True:
        if cursor.accept("'"):
            name = replace(name, primes=name.primes + "'")
        elif cursor.peek() == "_" and not name.subscript:
            cursor.take()
            name = replace(name, subscript=script(cursor))
        elif cursor.peek() == "^" and (labelled := _superscript(cursor, name)):
            name = labelled
        else:
            return name


def whole_name(tokens: Tokens) -> Name | None:
    """The name, if the tokens are one and nothing more."""
    if not tokens:
        return None
    cursor = Cursor(tokens, tokens[0])
    name = read_name(cursor)
    return None if cursor.peek() else name


def read_size(cursor: Cursor) -> Name | None:
    """|\\mathcal{H}|, the size of a set, is the name card_H."""
    start = cursor.position
    if cursor.accept("|", r"\lvert"):
        name = read_name(cursor)
        if name and name.stem.endswith(("_cal", "_scr")) and cursor.accept("|", r"\rvert"):
            return replace(name, stem="card_" + name.stem.removesuffix("_cal"), font="")
    cursor.position = start
    return None


def _stem(cursor: Cursor) -> Name | None:
    text = cursor.peek()
    if simple := letter(text):
        cursor.take()
        return Name(simple)
    if text == "{":
        return whole_name(cursor.bracketed())
    if text in MARK_NAMES:
        cursor.take()
        inside = script(cursor)
        inner = whole_name(inside) or _word(inside)
        return inner and replace(inner, stem=f"{inner.stem}_{MARK_NAMES[text]}", font=text)
    if text in WORD_FONTS:
        cursor.take()
        inside = cursor.argument()
        inner = _word(inside) or (whole_name(inside) if text != r"\text" else None)
        return inner and replace(inner, font=text if len(inside) > 1 or text == r"\operatorname" else "")
    return None


def _word(tokens: Tokens) -> Name | None:
    word = "".join("_" if token.text in (r"\_", "-") else token.text for token in tokens)
    return Name(word) if word.isidentifier() and word[0] != "_" and tokens[-1].text != "-" else None


def _superscript(cursor: Cursor, name: Name) -> Name | None:
    start = cursor.position
    cursor.take()
    inside = script(cursor)
    text = "".join(token.text for token in inside)
    is_word = text_at(inside, 0) in WORD_FONTS - {r"\mathit", r"\operatorname"} and len(inside) > 4
    if is_word and closing(inside, 1) == len(inside) - 1:
        return replace(name, suffix=f"{name.suffix}_up_{spell_subscript(inside)}")
    # In x^-1 the author meant a power, whatever TeX makes of it.
    if text in _SUPERSCRIPTS and cursor.tokens[start + 1].text != "-":
        mark = _SUPERSCRIPTS[text]
        return (
            replace(name, primes=name.primes + mark)
            if "'" in mark
            else replace(name, suffix=name.suffix + mark)
        )
    if cursor.peek() == "_" and not name.subscript:
        power, middle = cursor.since(start), cursor.position
        cursor.take()
        script(cursor)
        cursor.tokens[start : cursor.position] = [*cursor.since(middle), *power]
        cursor.position = start
        return name
    cursor.position = start
    return None
