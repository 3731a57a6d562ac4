"""The author's own formulas as MathML, with marks after chosen signs. A paper's text never becomes markup."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML

from pacproof.papers.tex.document import Math
from pacproof.papers.tex.tokens import Token, closing, joined, made, split, text_at
from pacproof.runtime.errors import InputError, Span

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
# A private character stands for a mark while the formula is typeset.
_PLACEHOLDER = "\ue000"
_PLACED = re.compile(f"<mtext>{_PLACEHOLDER}([0-9]+)</mtext>")
# What a display has and a line of text has not.
_LAYOUT = re.compile(r"\\(?:label|tag)\*?\{[^{}]*\}|\\(?:nonumber|notag|qedhere)\b|\\\\|(?<!\\)&")
_SILENT = {
    r"\nonumber",
    r"\notag",
    r"\qedhere",
    r"\allowbreak",
    r"\displaybreak",
    r"\protect",
    r"\hfill",
    r"\par",
}
_SILENT |= {r"\xspace", r"\ensuremath", r"\relax", r"\noindent", r"\small", r"\footnotesize", _PLACEHOLDER}
# With its argument. Links and colours are left out, so that nothing a paper says can pass for a mark.
_SILENT_WITH_ARGUMENT = {
    r"\tag",
    r"\vspace",
    r"\color",
    r"\textcolor",
    r"\href",
    r"\index",
    r"\footnote",
    r"\label",
}
_REFERENCES = {r"\eqref", r"\ref", r"\cref", r"\Cref", r"\autoref", r"\cite", r"\citep", r"\citet"}
_SPELLINGS = {r"\mathds": r"\mathbb", r"\mathbbm": r"\mathbb", r"\bm": r"\boldsymbol", r"\mbox": r"\text"}
_SPELLINGS |= {r"\nicefrac": r"\tfrac", r"\intertext": r"\text", r"\hbox": r"\text", r"\emph": r"\textit"}
_RELATIONS = {"=", "<", ">", r"\le", r"\ge", r"\ne", r"\leq", r"\geq", r"\neq"}
_ARROWS = {
    r"\iff",
    r"\implies",
    r"\Rightarrow",
    r"\Leftrightarrow",
    r"\Longleftrightarrow",
    r"\Longrightarrow",
}
_JOINTS = {"+", "-", r"\cdot", r"\times", r"\quad", r"\qquad", r"\stackrel", r"\overset"}
_LONGEST_PIECE = 24  # tokens
_OPENING, _CLOSING = {"(", "[", "{", r"\{"}, {")", "]", "}", r"\}"}
_ARGUMENTS = {r"\stackrel": 2, r"\overset": 2, r"\underset": 2, r"\mathrel": 1, r"\not": 1}


def formula(latex: str) -> Markup:
    """What cannot be typeset is shown as it was typed."""
    latex = latex.replace(_PLACEHOLDER, "")
    typeset = _typeset(latex, display=False) or _typeset(_LAYOUT.sub(" ", latex), display=False)
    return typeset or Markup("<code>{}</code>").format(latex)


def relation(latex: str) -> Markup:
    """In two pieces, so that a long one wraps before its sign. Browsers do not break MathML across lines."""
    depth, latex = 0, latex.replace(_PLACEHOLDER, "")
    for token in re.finditer(r"\\[a-zA-Z]+|\\?.", latex):
        depth += (token[0] in _OPENING) - (token[0] in _CLOSING)
        if depth == 0 and token[0] in _RELATIONS:
            sides = latex[: token.start()], "{}" + latex[token.start() :]
            left, right = (_typeset(rf"\displaystyle {side}", display=False) for side in sides)
            if left and right:
                return left + Markup("<wbr>") + right
    return formula(latex)


def _typeset(latex: str, *, display: bool) -> Markup | None:
    with suppress(LatexError):
        return Markup(_CONVERTER.convert_with_local_state(latex, displaystyle=display))
    return None


def marked(math: Math, marks: Mapping[tuple[str, int, int], Sequence[Markup]]) -> tuple[Markup, list[Markup]]:
    """The formula, and the marks that went into it. Marks are keyed by the places of their signs."""
    placed: list[Markup] = []
    tokens = _with_placeholders(_cleaned(math.tokens), marks, placed)
    if (flowing := _flowing(tokens, display=bool(math.environment))) is not None:
        pieces = [flowing]
    elif math.environment:
        rows = split(tokens, {r"\\"})
        columns = "rcl" if math.environment.startswith("eqnarray") else None
        is_aligned = any(len(split(row, {"&"})) > 1 for row in rows)
        name = "array" if columns else "aligned" if is_aligned else "gathered"
        body = joined(tokens, spaces=True)
        if columns:
            body = r"\\".join(
                "&".join(rf"\displaystyle {joined(cell, spaces=True)}" for cell in split(row, {"&"}))
                for row in rows
            )
        whole = _typeset(rf"\begin{{{name}}}{'{rcl}' * bool(columns)}{body}\end{{{name}}}", display=True)
        pieces = [whole] if whole else [_row(row, placed, display=True) for row in rows]
    else:
        pieces = [_row(tokens, placed, display=False)]
    html = _PLACED.sub(lambda found: f"<mtext>{placed[int(found[1])]}</mtext>", Markup().join(pieces))
    html = re.sub(f"{_PLACEHOLDER}[0-9]*", "", html)
    shown = [mark for mark in placed if mark in html]
    return Markup(html), shown


def _flowing(tokens: Sequence[Token], *, display: bool) -> Markup | None:
    """In pieces that can wrap, with the rows in a grid. None for a table of many columns."""
    rows = [split(row, {"&"}) for row in split(tokens, {r"\\"}) if row]
    if not rows or max(map(len, rows)) > 2 or (not display and len(tokens) <= _LONGEST_PIECE):
        return None
    is_aligned, cells = max(map(len, rows)) == 2, list[Markup]()
    for cell in (cell for row in rows for cell in [*row, []][: 1 + is_aligned]):
        style = r"\displaystyle " * display
        texts = (
            f"{style}{'{}' * bool(k or is_aligned)}{joined(piece, spaces=True)}"
            for k, piece in enumerate(_pieces(cell))
        )
        if None in (typeset := [_typeset(text, display=False) for text in texts]):
            return None
        cells.append(Markup('<span class="flow">{}</span>').format(Markup().join(filter(None, typeset))))
    kind = "aligned" if is_aligned else "gathered"
    return (
        Markup('<div class="{}">{}</div>').format(kind, Markup().join(cells))
        if display
        else Markup().join(cells)
    )


def _pieces(tokens: Sequence[Token]) -> list[list[Token]]:
    """Cut before each outer relation, and before a sign or a space once a piece is long."""
    pieces: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        last = pieces[-1][-1].text if pieces[-1] else ""
        is_long = len(pieces[-1]) > _LONGEST_PIECE // 2 and token.text in _JOINTS
        is_free = (
            last
            and last not in {*_RELATIONS, *_ARGUMENTS, "^", "_", ":"}
            and not last.startswith((r"\big", r"\Big", r"\left", r"\right"))
        )
        if depth == 0 and is_free and (is_long or token.text in _RELATIONS | _ARROWS):
            pieces.append([])
        pieces[-1].append(token)
        if last not in (r"\left", r"\right"):
            depth += token.text in (*_OPENING, r"\left") or token.text.startswith(r"\begin{")
            depth -= token.text in (*_CLOSING, r"\right") or token.text.startswith(r"\end{")
    return [piece for piece in pieces if piece]


def _row(tokens: Sequence[Token], placed: Sequence[Markup], *, display: bool) -> Markup:
    text = joined([token for token in tokens if token.text != "&"], spaces=True)
    if typeset := _typeset(text, display=display):
        return typeset
    pieces = re.split(rf"\\text\{{{_PLACEHOLDER}([0-9]+)\}}", text)
    inside = Markup().join(placed[int(piece)] if k % 2 else escape(piece) for k, piece in enumerate(pieces))
    return Markup('<code class="{}">{}</code>').format("row" if display else "", inside)


def _cleaned(tokens: Sequence[Token]) -> list[Token]:
    kept, position = list[Token](), 0
    while position < len(tokens):
        token = tokens[position]
        position += 1
        if token.text in _SILENT_WITH_ARGUMENT or token.text in _REFERENCES:
            position = _after_argument(tokens, position + (text_at(tokens, position) == "*"))
            kept += made(token, "(", "·", ")") if token.text in _REFERENCES else []
        elif token.text not in _SILENT and not token.text.startswith((r"\label{", "%")):
            kept.append(token._replace(text=_SPELLINGS.get(token.text, token.text.replace(_PLACEHOLDER, ""))))
    return kept


def _after_argument(tokens: Sequence[Token], position: int) -> int:
    with suppress(InputError):
        return closing(tokens, position) + 1 if text_at(tokens, position) == "{" else position + 1
    return len(tokens)


def place_of(span: Span | Token) -> tuple[str, int, int]:
    return span.file, span.line, span.column


def _with_placeholders(
    tokens: Sequence[Token], marks: Mapping[tuple[str, int, int], Sequence[Markup]], placed: list[Markup]
) -> list[Token]:
    """Each goes after its sign, and after whatever is written over that sign."""
    last = {place_of(token): k for k, token in enumerate(tokens) if place_of(token) in marks}
    ends = {}
    for k, token in enumerate(tokens):
        end = k + 1
        for _ in range(_ARGUMENTS.get(token.text, 0)):
            end = _after_argument(tokens, end)
        ends[k] = min(end, len(tokens))
    after: dict[int, list[Markup]] = {}
    for place, k in last.items():
        end = max(end for start, end in ends.items() if start <= k < end)
        while text_at(tokens, end) in ("^", "_"):
            end = min(_after_argument(tokens, end + 1), len(tokens))
        after.setdefault(end - 1, []).extend(marks[place])
    result: list[Token] = []
    for k, token in enumerate(tokens):
        result.append(token)
        for mark in after.get(k, ()):
            result += made(token, rf"\text{{{_PLACEHOLDER}{len(placed)}}}")
            placed.append(mark)
    return result
