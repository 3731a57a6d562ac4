"""One spelling for each thing: sizes, spaces and colours go, and synonyms become the usual command."""

import re
import string
import unicodedata

from pacproof.papers.math import vocabulary
from pacproof.papers.math.syntax import DEFINES, EXISTS, NOT
from pacproof.papers.math.vocabulary import DEFINED_AS, DIGITS, GAP, INFIXES, RELATIONS, ROW
from pacproof.papers.tex.tokens import (
    PARAGRAPH,
    Cursor,
    Token,
    Tokens,
    commands,
    joined,
    made,
    outermost,
    text_at,
    too_deep,
)
from pacproof.runtime.limits import MAX_TEX_DEPTH

# Like \label{..}, a tag is one token. It holds a remark: what \tag shows, or what stands over a relation.
LABEL, TAG = r"\label{", r"\tag{"

_SIZES = {rf"\{size}{side}": side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}
_SIZES |= {r"\left": "l", r"\right": "r", r"\mleft": "l", r"\mright": "r", r"\middle": "m"}
_SIDED = {("l", "|"): r"\lvert", ("r", "|"): r"\rvert", ("l", r"\|"): r"\lVert", ("r", r"\|"): r"\rVert"}
_SIDED |= {
    ("l", "<"): r"\langle",
    ("r", ">"): r"\rangle",
    ("m", "|"): r"\mid",
    ("l", "]"): "(",
    ("r", "["): ")",
}
_SPACES = {*commands(", ; : > thinspace medspace thickspace enspace enskip space"), "\\ ", "~", PARAGRAPH}
_SILENT = commands(
    "! / negthinspace negmedspace displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits "
    "nonumber notag qedhere qed allowbreak nobreak mathstrut strut relax xspace protect small footnotesize "
    "MoveEqLeft displaybreak normalfont nonscript scriptsize normalsize large Large tiny centering "
    "hline noindent footnotemark unskip ignorespaces"
) | {"\u200b", "\ufeff"}
_SILENT_WITH_ARGUMENT = commands("label color phantom hphantom vphantom vspace footnote noalign index")
_SHOWS_ITS_ARGUMENT = commands(
    "ensuremath boxed smash mathop mathrel mathbin mathord mathopen mathclose mathnormal mathclap lefteqn "
    "ensurestackMath shoveleft shoveright mathrlap mathllap mathinner mathpunct cancel bcancel xcancel"
)
# How many arguments of each come before its content.
_BOXES = {r"\resizebox": 2, r"\scalebox": 1, r"\adjustbox": 1, r"\raisebox": 1, r"\fbox": 0, r"\framebox": 0}
_DENIED_ARROWS = commands("nRightarrow nLeftarrow nLeftrightarrow centernot")
_OTHER_ORDERS = ("st", "cx", "icx", "lr", "hr", "lex", "+", "*", r"\times")
_LAYOUTS = ("aligned", "split", "gathered", "multlined", "alignedat")
_NEGATED = {"=": r"\ne", "<": r"\ge", ">": r"\le", r"\le": ">", r"\ge": "<", r"\in": r"\notin"}
_NEGATED |= {r"\subseteq": r"\nsubseteq", r"\subset": r"\nsubseteq", r"\sim": r"\nsim"}
_DIGRAPHS = {("<", "="): r"\le", (">", "="): r"\ge", (":", "="): DEFINES, ("=", ":"): DEFINED_AS}
_DIGRAPHS |= {("=", "="): "=", ("<", "<"): r"\ll", (">", ">"): r"\gg", (r"\perp", r"\perp"): r"\perp"}
_DIGRAPHS |= {("/", "/"): "//"}
_NAMED = vocabulary.FUNCTIONS | vocabulary.BIG_OPERATORS
_DELIMITERS = {*"|()[],;:", *commands(r"| lvert rvert lVert rVert mid { } langle rangle dots")}
_BARE_IN_BRACES = RELATIONS | INFIXES | _NAMED | _DELIMITERS - {","}
_ARGUMENTS = dict.fromkeys([*vocabulary.WORD_FONTS, *vocabulary.FONTS, *vocabulary.ACCENTS, r"\sqrt"], 1)
_ARGUMENTS |= dict.fromkeys(vocabulary.TEXT_FONTS, 1)
_ARGUMENTS |= {r"\frac": 2, r"\binom": 2, r"\substack": 1, r"\ref": 1}
_WORD_FONTS = vocabulary.WORD_FONTS.union(vocabulary.TEXT_FONTS)
_PLAIN = {*string.ascii_letters, *DIGITS, *"()[],+-^_", *vocabulary.GREEK}
_LENGTH = re.compile(r"-?[\d.]+(pt|mu|em|ex|mm|cm)")
_NUMBER_SETS = {"ℕ": "N", "ℤ": "Z", "ℝ": "R", "𝔼": "E", "ℙ": "P"}
_DEFINITION_MARKS = (r"\cdot", "def", "Def", "df", r"\triangle", r"\Delta", r"\vartriangle")


def is_annotation(token: Token) -> bool:
    return token.text.startswith((LABEL, TAG))


def respell(tokens: Tokens) -> list[Token]:
    """The tokens must have balanced braces. A space that is dropped leaves the next token `spaced`."""
    if not tokens:
        return []
    cursor, result, spaced = Cursor([_usual(token) for token in tokens], tokens[0]), list[Token](), False
    while cursor.peek():
        token = cursor.take()
        if token.text in _PLAIN:
            result.append(token._replace(spaced=True) if spaced else token)
            spaced = False
            continue
        spaced |= token.spaced or token.text in _SPACES
        new = _respelled(token, cursor, result)
        if len(new) == 2 and joined(new) == "{}" and text_at(result, len(result) - 1) in ("^", "_"):
            result.pop()  # an empty script, put there for its height
        elif len(new) == 2 and joined(new) == "{}" and _goes_on_with_a_script(result, cursor):
            continue
        elif _is_hyphen(new, result, cursor):
            _hyphenate(result, respell(script(cursor)))
        elif new:
            result += [new[0]._replace(spaced=spaced), *new[1:]]
            spaced = False
    return result


def _goes_on_with_a_script(before: Tokens, cursor: Cursor) -> bool:
    r"""LyX writes `x{}^{\top}`. Any other script after an empty group may stand before the next letter."""
    ahead = joined(cursor.tokens[cursor.position : cursor.position + 4])
    is_letter = bool(before) and (before[-1].text.isalpha() or before[-1].text in (*vocabulary.GREEK, ")"))
    return is_letter and re.match(r"\^\{?(\\top|\\intercal|-1|2\})", ahead) is not None


def _is_hyphen(new: Tokens, before: Tokens, cursor: Cursor) -> bool:
    is_between = bool(before) and (before[-1].text == "}" or before[-1].text.isalpha())
    return joined(new[:5]) == r"\text{-}" and is_between and cursor.peek() in _WORD_FONTS


def _hyphenate(before: list[Token], after: Tokens) -> None:
    r"""`\mathrm{kl}\text{-}\mathrm{UCB}` is one word."""
    if before[-1].text != "}":
        before[-1:] = [*made(before[-1], r"\mathrm"), *_braced(before[-1], before[-1:])]
    before[-1:] = [before[-1].spelled("-"), *after[2:-1], before[-1]]


def _usual(token: Token) -> Token:
    text = vocabulary.SYNONYMS.get(token.text, token.text)
    if len(text) == 1 and not text.isascii():
        text = _greek(text)
    return token if text == token.text else token.spelled(text)


def _greek(character: str) -> str:
    words = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "").split()
    if words[:1] != ["GREEK"]:
        return character
    name = words[-1].lower().replace("lamda", "lambda")
    if name == "epsilon":
        return r"\epsilon" if character == "ϵ" else r"\varepsilon"
    return "\\" + (name.capitalize() if "CAPITAL" in words else name)


def _respelled(token: Token, cursor: Cursor, before: list[Token]) -> list[Token]:
    text = token.text
    if text in _SPACES or text in _SILENT or text.startswith("%"):
        return []
    if text == "{":
        cursor.position -= 1
        return _group(token, respell(cursor.bracketed()), text_at(before, len(before) - 1), cursor.peek())
    if text in _SIZES:
        if cursor.peek() == "{":
            return _shown(token, cursor)
        delimiter = cursor.take()
        sided = _SIDED.get((_SIZES[text], delimiter.text), delimiter.text)
        return [] if sided == "." else [delimiter.spelled(sided)]
    while text == r"\perp" and cursor.accept(r"\!"):
        pass
    if (text, cursor.peek()) in _DIGRAPHS and not cursor.here.spaced:
        return [token.spelled(_DIGRAPHS[text, cursor.take().text])]
    if text == "!" and cursor.peek() == "=" and token.spaced and not cursor.here.spaced:
        raise token.error(r"!= prints as a factorial and an equals sign; write \ne")
    if text == "." and cursor.peek() == ".":
        while cursor.accept("."):
            pass
        return [token.spelled(r"\dots")]
    if text == "." and cursor.peek() in (r"\bar", r"\dot") and text_at(before, len(before) - 1) in DIGITS:
        raise token.error("write a repeating decimal as a fraction")
    if text in RELATIONS and cursor.peek() in ("^", "_") and text != r"\perp":
        is_below, mark = cursor.take().text == "_", script(cursor)
        if (
            is_below
            and text in vocabulary.COMPARISONS
            and re.fullmatch(r"\\?[A-Za-z]|\\math\w+\{.\}", joined(mark))
        ):
            return [token.spelled(r"\simeq" if text == "=" else r"\lesssim")]  # the order of a cone, say
        return _stacked(token, mark, [token])
    if text == r"\star" and (not before or before[-1].text in ("^", "_", "*", "'") or not cursor.peek()):
        return [token.spelled("*")]  # a label, and not a product of some other kind
    if text in _NUMBER_SETS:
        return made(token, r"\mathbb", "{", _NUMBER_SETS[text], "}")
    if len(text) == 1 and not text.isascii() and unicodedata.name(text, "").startswith("SUPERSCRIPT"):
        return made(token, "^", unicodedata.normalize("NFKC", text))
    return _command(token, cursor) if text[0] == "\\" else [token]


def _group(brace: Token, inside: list[Token], before: str, after: str) -> list[Token]:
    """Braces that only adjust the spacing around an operator go."""
    is_argument = before in ("^", "_") or before in _ARGUMENTS
    signs = [token for token in inside if not is_annotation(token)]
    if not is_argument and len(signs) == 1 and signs[0].text in _BARE_IN_BRACES:
        return inside
    if not is_argument and not inside and {before, after} & {*_BARE_IN_BRACES, "&", ROW, GAP}:
        return []
    return _braced(brace, inside)


def _braced(like: Token, inside: Tokens) -> list[Token]:
    return [like.spelled("{"), *inside, like.spelled("}")]


def _command(token: Token, cursor: Cursor) -> list[Token]:
    text = token.text
    if text in _SILENT_WITH_ARGUMENT or text in (r"\hspace", r"\intertext", r"\shortintertext", r"\tag"):
        cursor.accept("*")
        argument = joined(cursor.argument(), spaces=True)
        if text == r"\tag":
            return [token.spelled(f"{TAG}{argument}}}")]
        is_wide = text == r"\hspace" and argument[:1] != "-" and argument.endswith(("em", "cm", "in"))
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
        if cursor.peek() == "[" and _LENGTH.match(joined(cursor.tokens[cursor.position + 1 :][:12])):
            cursor.bracketed()
        return [token]
    if text in _BOXES:
        return _boxed(token, cursor)
    if text == r"\cancelto":
        cursor.argument()
        return _shown(token, cursor)
    if text in (r"\dot", r"\hat") and (cursor.peek() == "=" or cursor.peek() + cursor.peek(1) == "{="):
        cursor.argument()
        return [token.spelled(DEFINES)]
    if text in _SHOWS_ITS_ARGUMENT or text in (r"\textcolor", r"\colorbox", r"\hyperref"):
        if text == r"\hyperref" or (text == r"\smash" and cursor.peek() == "["):
            cursor.bracketed()
        elif text not in _SHOWS_ITS_ARGUMENT:
            cursor.argument()
        return _shown(token, cursor)
    if text in vocabulary.FONT_SWITCHES:
        rest = cursor.tokens[cursor.position :]
        if len(outermost(rest, vocabulary.FONT_SWITCHES)) > MAX_TEX_DEPTH:  # each takes in all the later ones
            raise too_deep(token)
        font = token.spelled(vocabulary.FONT_SWITCHES[text])
        cursor.tokens[cursor.position :] = [font, *_braced(token, rest)]
        return []
    if text in vocabulary.TEXT_FONTS:
        is_letter = cursor.peek() == "{" and cursor.peek(2) == "}" and cursor.peek(1).isalnum()
        is_letter = is_letter and not any(part.spaced for part in cursor.tokens[cursor.position + 1 :][:2])
        return _command(token.spelled(vocabulary.TEXT_FONTS[text] if is_letter else r"\text"), cursor)
    if text in vocabulary.WORD_FONTS:
        return _word(token, cursor)
    if text == r"\ref":
        return [token, *_braced(token, cursor.argument())]
    if text == r"\arg":
        return _optimiser(token, cursor)
    if text in (r"\overset", r"\stackrel", r"\underset"):
        return _stacked(token, cursor.argument(), respell(cursor.argument()))
    if text in (r"\stackon", r"\stackunder"):
        if cursor.peek() == "[":
            cursor.bracketed()
        main = respell(cursor.argument())
        return _stacked(
            token.spelled(r"\overset" if text == r"\stackon" else r"\underset"), cursor.argument(), main
        )
    if text in (r"\xrightarrow", r"\xlongequal"):
        if cursor.peek() == "[":
            cursor.bracketed()
        return _stacked(token, cursor.argument(), made(token, "=" if text == r"\xlongequal" else r"\to"))
    if text in (r"\underbrace", r"\overbrace", r"\underbracket", r"\overbracket"):
        return _under_brace(token, cursor)
    if text == r"\not" and cursor.peek() in _NEGATED:
        return [token.spelled(_NEGATED[cursor.take().text])]
    if text == r"\nexists" or (text == r"\not" and cursor.accept(EXISTS)):
        return made(token, NOT, EXISTS)
    if text in _DENIED_ARROWS or (text == r"\not" and cursor.peek() in vocabulary.ARROWS):
        raise token.error("a denied implication says only that there is some counterexample")
    if text.startswith((r"\begin{", r"\end{")) and text[text.index("{") + 1 : -1] in _LAYOUTS:
        if text.startswith(r"\begin") and cursor.peek() == "[" and cursor.peek(2) == "]":
            cursor.bracketed()
        if text == r"\begin{alignedat}":
            cursor.argument()
        return []
    return [token]


def _boxed(box: Token, cursor: Cursor) -> list[Token]:
    """A box holds text, which is most often one formula."""
    cursor.accept("*")
    for _ in range(_BOXES[box.text]):
        cursor.argument()
    while cursor.peek() == "[":
        cursor.bracketed()
    inside = [token for token in cursor.argument() if not token.text.startswith("%")]
    edges = [n for n, token in enumerate(inside) if token.text in ("$", r"\(", r"\)")]
    if edges and edges != [0, len(inside) - 1]:
        return [box.spelled(r"\text"), *_braced(box, inside)]
    cursor.tokens[cursor.position : cursor.position] = inside[1:-1] if edges else inside
    return []


def _under_brace(token: Token, cursor: Cursor) -> list[Token]:
    """A brace under a sum groups it, as brackets would. Its caption is a remark."""
    inside = respell(cursor.argument())
    if cursor.accept("_" if token.text.startswith(r"\under") else "^"):
        script(cursor)
    if text_at(inside, 0) in INFIXES or text_at(inside, 0) in RELATIONS:
        return inside
    return [token.spelled(r"\underbrace"), *_braced(token, inside)]


def _shown(token: Token, cursor: Cursor) -> list[Token]:
    """Put the argument back without its braces; `\\mathop` makes an operator of a word."""
    inside = cursor.argument()
    if token.text == r"\mathop" and text_at(inside, 0) in (r"\mathrm", r"\rm", r"\text"):
        letters = [part for part in inside[1:] if part.text not in "{}"]
        inside = [token.spelled(r"\operatorname"), *_braced(token, letters)]
    cursor.position -= 1
    cursor.tokens[cursor.position : cursor.position + 1] = inside
    return []


def _optimiser(token: Token, cursor: Cursor) -> list[Token]:
    while cursor.peek() in _SPACES or cursor.peek() in _SILENT:
        cursor.take()
    if cursor.peek() in (r"\min", r"\max", r"\inf", r"\sup"):
        return [token.spelled(r"\argmin" if cursor.take().text in (r"\min", r"\inf") else r"\argmax")]
    return [token]


def _word(font: Token, cursor: Cursor) -> list[Token]:
    cursor.accept("*")
    inside = script(cursor) if cursor.peek() in _ARGUMENTS else cursor.argument()
    end = cursor.tokens[cursor.position - 1]
    while font.text == r"\text" and text_at(inside, 0) in (r"\rm", r"\normalfont", r"\tiny", r"\scriptsize"):
        inside = inside[1:]
    inside = inside if font.text == r"\text" else respell(inside)
    command = "\\" + "".join(token.text.lstrip("\\") for token in inside if token.text not in _SPACES)
    if command in _NAMED - {r"\sum", r"\int", r"\prod"}:
        return [font.spelled(command)]
    if command == r"\arg":
        return _optimiser(font.spelled(command), cursor)
    if font.text == r"\operatorname" and len(inside) == 1 and inside[0].text in RELATIONS:
        cursor.tokens.insert(cursor.position, inside[0])
        return []
    return [font, *made(font, "{"), *inside, end.spelled("}")]


def _stacked(token: Token, remark: Tokens, main: list[Token]) -> list[Token]:
    signs = [part for part in main if not is_annotation(part)]
    if len(signs) != 1 or signs[0].text not in (*RELATIONS, *vocabulary.ARROWS):
        mark = token.spelled("_" if token.text == r"\underset" else "^")
        return [*main, mark, *_braced(token, respell(remark))]
    fonts = {*"{}.", *_WORD_FONTS, *_SILENT, r"\rm"}
    words, sign = "".join(part.text for part in remark if part.text not in fonts), signs[0].text
    if sign == "=" and (words in _DEFINITION_MARKS or joined(remark) == "."):
        sign = DEFINES
    elif sign == "=" and words in ("d", "D", "law", "dist", r"\mathcalD", r"\mathcalL"):
        sign = r"\simeq"  # equality in distribution is no comparison of numbers
    elif sign in vocabulary.COMPARISONS and words in ("?", r"\sim", "whp", "wp"):
        sign = r"\approx"
    elif sign in vocabulary.COMPARISONS and words in _OTHER_ORDERS:
        sign = r"\simeq" if sign == "=" else r"\lesssim"
    return [token.spelled(f"{TAG}{joined(remark, spaces=True)}}}"), token.spelled(sign)]


def script(cursor: Cursor) -> Tokens:
    """What follows ^ or _. LaTeX lets a few commands bring their own arguments there."""
    start, count = cursor.position, _ARGUMENTS.get(cursor.peek(), 0)
    if not count:
        argument = cursor.argument()
        last = cursor.tokens[cursor.position - 1]
        if last.text in DIGITS and cursor.peek() in DIGITS and not cursor.here.spaced:
            raise last.error(f"TeX takes only the {last.text} of {last.text}{cursor.peek()} here; add braces")
        return argument
    cursor.take()
    for _ in range(count):
        script(cursor) if cursor.peek() in _ARGUMENTS else cursor.argument()
    return cursor.since(start)
