"""Markdown, with its dialects and notebooks, as the tokens of a paper in LaTeX.

Formulas come first, as they do for MathJax: between $$ and $$, a line that starts with > or - is mathematics.
A general Markdown parser would cut such a formula into blocks before it saw the dollar signs.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from pacproof.papers.tex.tokens import PARAGRAPH, Token, tokenize
from pacproof.papers.tex.vocabulary import DISPLAYS, STANDARD
from pacproof.runtime.errors import InputError, Span

_DEFINES = r"\\(?:newcommand|renewcommand|def|DeclareMathOperator)\b"
_INLINE = re.compile(
    rf"""<!--(?P<comment>.*?)(?:-->|\Z)
       | (?:\{{(?:eq|numref|ref|prf:ref)\}}|:(?:eq|num)?ref:)`(?P<reference>[^`\n]*)`
       | (?:@|\\@ref\()(?P<at>(?:eq|thm|lem|cor|prp|def|sec)[-:][\w-]*\w)\)?
       | \\(?:eq)?ref\{{(?P<ref>[^{{}}]*)\}}
       | :label:`(?P<label>[^`\n]*)` | :\w+:`[^`\n]*`
       | (?:\$`|\{{math\}}`)(?P<quoted>[^`]+)`\$?
       | (?<!`)(?P<ticks>`{{1,9}})(?!`).{{1,2000}}?(?P=ticks)
       | \$\$(?P<display>.*?)(?P<closed>\$\$|\Z)
         (?:\s*(?:\{{\#(?P<quarto>[\w:-]+)[^{{}}]*\}}|:eqlabel:`(?P<sphinx>[^`\n]*)`)
           |[ ]\((?P<myst>[\w:-]+)\)$)?
       | \\?\\\[(?![\w ,.-]*\\\])(?P<brackets>(?:(?!\\\[).)*?)\\?\\\]
       | \\?\\\((?P<parentheses>(?:(?!\\\().)*?)\\?\\\)
       | (?P<tex>\\begin\{{(?P<environment>[A-Za-z]+\*?)\}}.*?(?:\\end\{{(?P=environment)\}}|\Z)
           | ^{_DEFINES}[^\n]*)
       | \$(?P<inline>(?:[^$\\]|\\.)+)\$(?!\d)
       | ~~[^~]{{1,2000}}~~ | \]\([^()\s]*\) | </?[a-zA-Z][^<>\n$]*> | \{{[%#:][^{{}}\n]*\}} | &\w+;
       | \\. | (?P<word>[^\W_]+|[.,;:!?()'=<>/∎□■◻…-])""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# Authors escape these so that Markdown leaves them for MathJax. In a word, TeX's own \_ is meant.
_ESCAPED = {r"\*": "*", r"\_": "_", "&lt;": "<", "&gt;": ">", "&amp;": "&"}
_ESCAPE = re.compile(r"\\(?:text\w*|math(?:rm|tt|sf|it)|operatorname)\{[^{}]*\}|\\.|&\w+;")
_DIRECTIVE = re.compile(r"\s*pacproof\s*:", re.IGNORECASE)
_FENCE = re.compile(r"\s*(?P<fence>`{3,}(?=[^`]*$)|~{3,}|:{3,})\s*(?P<info>.*)")
_HEADING = re.compile(r" {0,3}(#{1,6})\s")
_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,3}[.)])\s+(?=\S)")
_QUOTE = re.compile(r" {0,3}> ?")
_OPTION = re.compile(r"\s*:(\w+):(?:\s+(.*))?$")
_QUARTO = {"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "def": "definition"}
_QUARTO |= {"exm": "example", "exr": "exercise", "rem": "remark", "cnj": "conjecture"}
_CONTAINERS = ("note", "admonition", "tip", "important", "warning", "hint", "dropdown", "margin", "toggle")
_SECTIONS = ("section", "section", "subsection", "subsubsection", "paragraph", "paragraph")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def markdown_tokens(text: str, path: Path) -> Iterator[Token]:
    is_notebook = path.suffix.lower() == ".ipynb"
    lines = _notebook_lines(text, path) if is_notebook else list(enumerate(text.split("\n"), 1))
    # Jekyll has only $$, which is inline where it stands in a line of text.
    is_jekyll = text.startswith("---") and "$" not in text.replace("$$", "").replace(r"\$", "")
    return _Blocks(str(path), is_jekyll).read(lines)


def _notebook_lines(text: str, path: Path) -> list[tuple[int, str]]:
    """The lines of the Markdown cells, each with the line of the file that holds it."""
    try:
        cells = [cell["source"] for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"]
        pieces = [piece for cell in cells for piece in [*([cell] if isinstance(cell, str) else cell), None]]
        rows = enumerate(text.split("\n"), 1)
        written = ((number, json.loads(found)) for number, row in rows for found in _STRING.findall(row))
        lines, number = list[tuple[int, str]](), 1
        for piece in pieces:
            if piece:
                number = next((n for n, string in written if string == piece), number)
            lines += [(number, line) for line in (piece or "").removesuffix("\n").split("\n")]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("not a Jupyter notebook: it has no list of cells", Span(str(path))) from None
    return lines


class _Blocks:
    def __init__(self, file: str, is_jekyll: bool) -> None:
        self._file, self._is_jekyll = file, is_jekyll
        self._out: list[Token] = []
        self._lines: list[tuple[int, str]] = []  # of the open paragraph
        self._quotes = 0  # how many marks of quotation its lines have
        self._in_math = self._in_comment = self._in_list = False
        self._fences: list[tuple[str, str]] = []  # the mark of each, and the environment that it stands for
        self._is_fresh = False  # options or a title may follow the fence that has just opened

    def read(self, lines: list[tuple[int, str]]) -> Iterator[Token]:
        ends = (n for n, (_, line) in enumerate(lines[1:200], 1) if line.rstrip() in ("---", "..."))
        start = next(ends, -1) + 1 if lines and lines[0][1].rstrip() == "---" else 0
        for number, line in lines[:start]:
            self._tex(line[found.start() :] if (found := re.search(_DEFINES, line)) else "", number)
        for number, line in [*lines[start:], (lines[-1][0] if lines else 1, "")]:
            self._line(number, line)
            yield from self._out
            self._out.clear()
        self._paragraph()
        yield from self._out

    def _tex(self, text: str, line: int) -> None:
        self._out += tokenize(text, self._file, line, words=True)

    def _line(self, number: int, line: str) -> None:
        in_code = bool(self._fences) and self._fences[-1][1] in ("code", "math")
        marks = end = 0
        while not ((self._in_math or in_code) and marks >= self._quotes) and (
            mark := _QUOTE.match(line, end)
        ):
            marks, end = marks + 1, mark.end()
        line, fence = " " * end + line[end:], _FENCE.match(line, end)
        if fence and not fence["info"] and self._fences and fence["fence"].startswith(self._fences[-1][0]):
            self._close_fence(number)
        elif self._is_fresh and (option := _OPTION.match(line)):
            self._tex(rf"\label{{{option[2]}}}" if option[1] in ("label", "name") else "", number)
        elif in_code:
            self._tex(line if self._fences[-1][1] == "math" else "", number)
        elif self._in_comment or (self._in_math and (line.strip() or self._holds_no_formula_yet())):
            self._add(number, line)
        elif not line.strip():
            self._paragraph()
        else:
            self._quotes = marks
            self._block(number, line, line[end:], fence)

    def _holds_no_formula_yet(self) -> bool:
        return self._lines[-1][1].rstrip().endswith("$$")

    def _block(self, number: int, line: str, content: str, fence: re.Match[str] | None) -> None:
        is_fresh, self._is_fresh = self._is_fresh, False
        is_indented = content.startswith(("    ", "\t"))
        item = _ITEM.match(line)
        if self._in_list and not item and not self._lines and not content[0].isspace():
            self._in_list = False
            self._tex(r"\end{itemize}", number)
        if fence:
            self._open_fence(number, fence["fence"], fence["info"].strip())
        elif heading := _HEADING.match(content):
            self._paragraph()
            if not is_fresh:  # where it is, it names a theorem of Quarto
                self._tex(f"\\{_SECTIONS[len(heading[1]) - 1]}{{", number)
                self._out += self._inline([(number, line)])
                self._tex("}", number)
        elif item:
            self._paragraph()
            self._tex(r"\item{}" if self._in_list else r"\begin{itemize}\item{}", number)
            self._in_list = True
            self._add(number, " " * item.end() + line[item.end() :])
        elif not is_indented or self._lines or self._in_list or content.lstrip().startswith("$$"):
            self._add(number, line)

    def _add(self, number: int, line: str) -> None:
        self._lines.append((number, line))
        if "<!--" in line or "-->" in line:
            self._in_comment = line.rfind("<!--") > line.rfind("-->")
        bare = re.sub(r"`[^`]*`|\\\$|<!--.*", " ", line)
        edges = [name for name in re.findall(r"\\(?:begin|end)\{([^{}]*)\}", bare) if name in DISPLAYS]
        if not self._in_comment and "$$" in bare:
            self._in_math ^= bare.count("$$") % 2 == 1
        elif not self._in_comment and not any("$$" in text for _, text in self._lines[-50:]):
            self._in_math ^= (len(edges) + len(re.findall(r"^\s*\\?\\[][]\s*$", bare))) % 2 == 1

    def _open_fence(self, number: int, mark: str, info: str) -> None:
        self._paragraph()
        words = re.findall(r"[\w-]+", info.replace("prf:", "")) or [""]
        label = words[0] if "#" in info[:3] else ""
        name = _QUARTO.get(label.partition("-")[0], words[0])
        if name == "math":
            self._tex(r"\[", number)
        elif name in STANDARD or name == "proof":
            self._tex(rf"\begin{{{name}}}[", number)
            self._out += self._inline([(number, info.partition("}")[2])])
            self._tex(rf"]\label{{{label}}}" if label else "]", number)
        else:
            name = "" if mark[0] == ":" or (info[:1] == "{" and name in _CONTAINERS) else "code"
        self._fences.append((mark, name))
        self._is_fresh = True

    def _close_fence(self, number: int) -> None:
        _, name = self._fences.pop()
        self._paragraph()
        self._is_fresh = False
        if name not in ("", "code"):
            self._in_list &= name == "math"
            self._tex(r"\]" if name == "math" else rf"\end{{{name}}}", number)

    def _paragraph(self) -> None:
        if self._lines:
            self._out += self._inline(self._lines)
            self._out.append(Token(PARAGRAPH, self._file, self._lines[-1][0], 0))
        self._lines, self._in_math = [], False

    def _inline(self, lines: list[tuple[int, str]]) -> Iterator[Token]:
        text, row, counted = "\n".join(line for _, line in lines), 0, 0
        start_of_row = 0
        for part in _INLINE.finditer(text):
            if breaks := text.count("\n", counted, part.start()):
                row, start_of_row = row + breaks, text.rfind("\n", counted, part.start()) + 1
            counted = part.start()
            column = part.start() - start_of_row + 1
            spaced = text[max(0, part.start() - 9) : part.start()].rstrip("*_[")[-1:].strip() == ""
            for token in self._part(part, Token("", self._file, row, column, spaced)):
                yield token._replace(line=lines[min(token.line, len(lines) - 1)][0])

    def _part(self, part: re.Match[str], at: Token) -> list[Token]:
        """Lines count from 0 here, within the paragraph."""
        if part["word"]:
            return [at.spelled(part["word"])]
        if part["comment"] and (marker := _DIRECTIVE.match(part["comment"])):
            rows = part["comment"][marker.end() :].split("\n")
            first = at.column + len("<!--") + marker.end() - 1
            return [Token(f"%{row}", at.file, at.line + n, 0 if n else first) for n, row in enumerate(rows)]
        if label := part["reference"] or part["at"] or part["ref"]:
            return [at.spelled(r"\ref"), *tokenize(f"{{{label}}}", at.file, at.line, at.column)]
        if part["label"]:
            return [at.spelled(rf"\label{{{part['label']}}}")]
        kind = next(
            (
                name
                for name in ("display", "brackets", "parentheses", "quoted", "inline", "tex")
                if part[name]
            ),
            "",
        )
        if not kind:
            return []
        body = _ESCAPE.sub(lambda found: _ESCAPED.get(found[0], found[0]), part[kind])
        column = at.column + part.start(kind) - part.start()
        tokens = [token for token in tokenize(body, at.file, at.line, column) if token.text != PARAGRAPH]
        if kind == "tex" or re.match(rf"\s*{_DEFINES}", body):
            return tokens
        if label := part["quarto"] or part["sphinx"] or part["myst"]:
            tokens.append(at.spelled(rf"\label{{{label}}}"))
        is_alone = "\n" in body or not part.string[part.start() - at.column + 1 : part.start()].strip()
        is_display = kind == "brackets" or (kind == "display" and (is_alone or not self._is_jekyll))
        closer = at._replace(text=r"\]" if is_display else r"\)", line=at.line + body.count("\n"))
        is_open = kind == "display" and not part["closed"]
        return [at.spelled(r"\[" if is_display else r"\("), *tokens, *[closer] * (not is_open)]
