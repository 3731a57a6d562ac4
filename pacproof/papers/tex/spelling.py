"""One spelling for each thing: sizes, spaces and colours go, and synonyms become the usual command."""

import re
import unicodedata
from collections.abc import Iterable

from pacproof.language.names import canonical
from pacproof.logic.latex import LETTERS
from pacproof.papers.tex import symbols
from pacproof.papers.tex.symbols import DEFINES, DIGITS, GAP, OPERATORS, RELATIONS, ROW, commands
from pacproof.papers.tex.tokens import PARAGRAPH, Cursor, Token, Tokens, joined, made, text_at

_SIZES = {rf"\{size}{side}": side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}
_SIZES |= {r"\left": "l", r"\right": "r", r"\mleft": "l", r"\mright": "r", r"\middle": ""}
_SIDED = {("l", "|"): r"\lvert", ("r", "|"): r"\rvert", ("l", r"\|"): r"\lVert", ("r", r"\|"): r"\rVert"}
_SIDED |= {("l", "<"): r"\langle", ("r", ">"): r"\rangle"}
_SPACES = {*commands(", ; : > thinspace medspace thickspace enspace enskip space"), "\\ ", "~", PARAGRAPH}
_SILENT = commands(
    "! / negthinspace negmedspace displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits "
    "nonumber notag qedhere qed allowbreak nobreak mathstrut strut relax xspace protect small footnotesize "
    "MoveEqLeft displaybreak"
) | {"\u200b", "\ufeff"}
_SILENT_WITH_ARGUMENT = commands("tag label color phantom hphantom vphantom vspace footnote noalign")
_SHOWS_ITS_ARGUMENT = commands(
    "ensuremath boxed smash mathop mathrel mathbin mathord mathopen mathclose mathnormal mathclap lefteqn "
    "shoveleft shoveright"
)
_LAYOUTS = ("aligned", "split", "gathered", "multlined", "alignedat")
_NEGATED = {"=": r"\ne", "<": r"\ge", ">": r"\le", r"\le": ">", r"\ge": "<", r"\in": r"\notin"}
_DIGRAPHS = {
    ("<", "="): r"\le",
    (">", "="): r"\ge",
    (":", "="): DEFINES,
    ("=", ":"): DEFINES,
    ("=", "="): "=",
}
_NAMED_COMMANDS = symbols.FUNCTIONS | symbols.BIG_OPERATORS
_BARE_IN_BRACES = RELATIONS | OPERATORS | _NAMED_COMMANDS
_LENGTH = re.compile(r"-?[\d.]+(pt|mu|em|ex|mm)")
_NUMBER_SETS = {"ℕ": "N", "ℤ": "Z", "ℝ": "R"}


def respell(tokens: Tokens) -> list[Token]:
    """The tokens must have balanced braces. A space that is dropped leaves the next token `spaced`."""
    if not tokens:
        return []
    cursor, result, spaced = Cursor([_usual(token) for token in tokens], tokens[0]), list[Token](), False
    while cursor.peek():
        token = cursor.take()
        spaced |= token.spaced or token.text in _SPACES
        new = _respelled(token, cursor, result)
        if joined(new[:3]) == "{}" and text_at(result, len(result) - 1) in ("^", "_"):
            result.pop()  # an empty script, put there for its height
        elif new:
            result += [new[0]._replace(spaced=spaced), *new[1:]]
            spaced = False
    return result


def _usual(token: Token) -> Token:
    text = symbols.SYNONYMS.get(token.text, token.text)
    if not text.isascii() and len(text) == 1 and text not in _NUMBER_SETS:
        text = r"\epsilon" if text == "ϵ" else LETTERS.get(canonical(text), text)
    return token if text == token.text else token.spelled(text)


def _respelled(token: Token, cursor: Cursor, before: list[Token]) -> list[Token]:
    text = token.text
    if text in _SPACES or text in _SILENT:
        return []
    if text == "{":
        cursor.position -= 1
        return _group(token, respell(cursor.bracketed()), text_at(before, len(before) - 1), cursor.peek())
    if text in _SIZES:
        delimiter = cursor.take()
        sided = _SIDED.get((_SIZES[text], delimiter.text), delimiter.text)
        return [] if sided == "." else [delimiter.spelled(sided)]
    if (text, cursor.peek()) in _DIGRAPHS and not cursor.here.spaced:
        return [token.spelled(_DIGRAPHS[text, cursor.take().text])]
    if text == "!" and cursor.peek() == "=" and token.spaced and not cursor.here.spaced:
        raise token.error(r"!= prints as a factorial and an equals sign; write \ne")
    if text == "." and cursor.peek() == cursor.peek(1) == ".":
        cursor.position += 2
        return [token.spelled(r"\dots")]
    if text in _NUMBER_SETS:
        return made(token, r"\mathbb", "{", _NUMBER_SETS[text], "}")
    if len(text) == 1 and unicodedata.name(text, "").startswith("SUPERSCRIPT"):
        return made(token, "^", unicodedata.normalize("NFKC", text))
    return _command(token, cursor) if text[0] == "\\" else [token]


def _group(brace: Token, inside: list[Token], before: str, after: str) -> list[Token]:
    """Braces that only adjust the spacing around an operator go."""
    is_argument = before in ("^", "_") or before in symbols.WORD_FONTS
    if not is_argument and len(inside) == 1 and inside[0].text in _BARE_IN_BRACES:
        return inside
    if not is_argument and not inside and {before, after} & {*_BARE_IN_BRACES, "&", ROW, GAP}:
        return []
    return [brace, *inside, brace.spelled("}")]


def _braced(like: Token, inside: Tokens) -> list[Token]:
    return [like.spelled("{"), *inside, like.spelled("}")]


def _command(token: Token, cursor: Cursor) -> list[Token]:
    text = token.text
    if text in _SILENT_WITH_ARGUMENT or text in (r"\hspace", r"\intertext", r"\shortintertext"):
        cursor.accept("*")
        width = joined(cursor.argument())
        is_wide = text == r"\hspace" and width[:1] != "-" and width.endswith(("em", "cm", "in"))
        return [token.spelled(GAP)] if is_wide else []
    if text in (r"\eqno", r"\leqno"):
        cursor.position = len(cursor.tokens)
        return []
    if text in (r"\kern", r"\mkern", r"\hskip", r"\mskip"):
        length = _LENGTH.match(joined(cursor.tokens[cursor.position : cursor.position + 12]))
        cursor.position += length.end() if length else 0
        return [] if length else [token]
    if text == ROW:
        cursor.accept("*")
        if cursor.peek() == "[" and not cursor.here.spaced:
            cursor.bracketed()
        return [token]
    if text in _SHOWS_ITS_ARGUMENT or text == r"\textcolor":
        if text == r"\textcolor":
            cursor.argument()
        return _shown(token, cursor)
    if text in symbols.FONT_SWITCHES:
        rest = cursor.tokens[cursor.position :]
        cursor.tokens[cursor.position :] = [token.spelled(symbols.FONT_SWITCHES[text]), *_braced(token, rest)]
        return []
    if text in symbols.WORD_FONTS:
        return _word(token, cursor)
    if text in (r"\overset", r"\stackrel", r"\underset"):
        return _stacked(token, cursor.argument(), respell(cursor.argument()))
    if text in (r"\underbrace", r"\overbrace"):
        inside = respell(cursor.argument())
        if cursor.accept("_" if text == r"\underbrace" else "^"):
            script(cursor)
        return _braced(token, inside)
    if text == r"\not" and cursor.peek() in _NEGATED:
        return [token.spelled(_NEGATED[cursor.take().text])]
    if text.startswith((r"\begin{", r"\end{")) and text[text.index("{") + 1 : -1] in _LAYOUTS:
        if text.startswith(r"\begin") and cursor.peek() == "[" and cursor.peek(2) == "]":
            cursor.bracketed()
        if text == r"\begin{alignedat}":
            cursor.argument()
        return []
    return [token]


def _shown(token: Token, cursor: Cursor) -> list[Token]:
    """Put the argument back without its braces; `\\mathop` makes an operator of a word."""
    inside = cursor.argument()
    if token.text == r"\mathop" and text_at(inside, 0) in (r"\mathrm", r"\rm", r"\text"):
        letters = [part for part in inside[1:] if part.text not in "{}"]
        inside = [token.spelled(r"\operatorname"), *_braced(token, letters)]
    cursor.position -= 1
    cursor.tokens[cursor.position : cursor.position + 1] = inside
    return []


def _word(font: Token, cursor: Cursor) -> list[Token]:
    cursor.accept("*")
    inside = cursor.argument()
    end = cursor.tokens[cursor.position - 1]
    inside = inside if font.text == r"\text" else respell(inside)
    command = "\\" + "".join(token.text for token in inside)
    if command in _NAMED_COMMANDS - {r"\sum", r"\int"}:
        return [font.spelled(command)]
    return [font, *made(font, "{"), *inside, end.spelled("}")]


def _stacked(token: Token, remark: Tokens, main: list[Token]) -> list[Token]:
    if len(main) != 1 or main[0].text not in RELATIONS:
        return [
            *main,
            token.spelled("_" if token.text == r"\underset" else "^"),
            *_braced(token, respell(remark)),
        ]
    words = "".join(part.text for part in remark if part.text not in {*"{}.", *symbols.WORD_FONTS, r"\rm"})
    if main[0].text == "=" and words in ("def", r"\triangle", r"\Delta"):
        return [token.spelled(DEFINES)]
    # Equality in distribution is no comparison of numbers.
    return [token.spelled(r"\sim" if (main[0].text, words) == ("=", "d") else main[0].text)]


def unglued(cursor: Cursor, argument: Tokens) -> Tokens:
    """Refuse x^23, which TeX prints as a square times 3."""
    last = cursor.tokens[cursor.position - 1]
    if last.text in DIGITS and cursor.peek() in DIGITS and not cursor.here.spaced:
        raise last.error(f"TeX takes only the {last.text} of {last.text}{cursor.peek()} here; add braces")
    return argument


def script(cursor: Cursor) -> Tokens:
    """What follows ^ or _. LaTeX lets a few commands bring their own arguments there."""
    start, text = cursor.position, cursor.peek()
    count = (
        2
        if text == r"\frac"
        else text in symbols.WORD_FONTS or text in symbols.MARK_NAMES or text == r"\sqrt"
    )
    if not count:
        return unglued(cursor, cursor.argument())
    cursor.take()
    for _ in range(count):
        cursor.argument()
    return cursor.since(start)


def read_scripts(cursor: Cursor) -> dict[str, Tokens]:
    """The subscript and the superscript that stand here, in either order."""
    scripts: dict[str, Tokens] = {}
    while cursor.peek() in ("_", "^") and cursor.peek() not in scripts:
        kind = cursor.take().text
        scripts[kind] = script(cursor)
    return scripts


def both_shapes(tokens: Iterable[Token]) -> list[tuple[Token, str]]:
    """A remark for each letter that appears in both of its shapes, at the first use of the later one."""
    first: dict[str, Token] = {}
    for token in tokens:
        if token.text in symbols.LETTER_NAMES:
            first.setdefault(token.text, token)
    order = list(first)
    return [
        (
            first[max(pair, key=order.index)],
            f"{pair[0]} and {pair[1]} both appear, and are read as one name, {symbols.LETTER_NAMES[pair[0]]}",
        )
        for pair in symbols.VARIANTS.items()
        if first.keys() >= set(pair)
    ]
