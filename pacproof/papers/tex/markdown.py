"""The mathematics and the pacproof comments of a Markdown file, as the tokens of a paper."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from pacproof.papers.limits import MAX_QUOTATIONS
from pacproof.papers.tex.tokens import PARAGRAPH, Token, tokenize

# Nothing here reaches past a blank line, so that a stray dollar sign costs one paragraph.
_WITHIN = r"(?:(?!\n[ \t]*\n).)"
_PART = re.compile(
    rf"""<!--(?P<comment>.*?)(?:-->|\Z)
       | (?P<ticks>`+){_WITHIN}+?(?P=ticks)
       | (?P<math>\$\$\s* {_WITHIN}*? (?:\s*\$\$|(?=\n[ \t]*\n)|\Z)
           | \\\[ (?!(?:[\w ,.-]*)\\\]) {_WITHIN}*? \\\]
           | \\begin\{{(?P<environment>[A-Za-z]+\*?)\}} {_WITHIN}*?
             (?:\\end\{{(?P=environment)\}}|(?=\n[ \t]*\n)|\Z)
           | \$\s*(?=\\(?:newcommand|renewcommand|def|DeclareMathOperator))[^$]*\$
           | ^\\(?:newcommand|renewcommand|def|DeclareMathOperator)[^\n]*)
       | \\.""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_DIRECTIVE = re.compile(r"\s*pacproof\s*:", re.IGNORECASE)
_CONTENT = re.compile(r"[^\s>*+\-\d.)].*")  # what follows the marks of quotations and lists


def markdown_tokens(text: str, file: str) -> Iterator[Token]:
    _limit_quotations(text, file)
    text = _without_code(text)
    line, counted = 1, 0
    for part in _PART.finditer(text):
        line += text.count("\n", counted, part.start())
        counted = part.start()
        column = part.start() - text.rfind("\n", 0, part.start())
        if part["comment"] and (marker := _DIRECTIVE.match(part["comment"])):
            first, *others = part["comment"][marker.end() :].split("\n")
            yield Token(f"%{first}", file, line, column + len("<!--") + marker.end() - 1)
            yield from (Token(f"%{other}", file, line + n, 0) for n, other in enumerate(others, 1))
        elif part["math"]:
            yield from (token for token in tokenize(part[0], file, line, column) if token.text != PARAGRAPH)
            yield from [Token(PARAGRAPH, file, line, column)] * (not part[0].endswith(("$$", r"\]", "}")))


def _limit_quotations(text: str, file: str) -> None:
    begun = depth = 0
    for number, line in enumerate(text.split("\n"), 1):
        before, depth = depth, _CONTENT.sub("", line).count(">")
        if not line.strip(" \t>"):
            begun = 0
        elif depth > before:
            begun += 1
        if begun > MAX_QUOTATIONS:
            raise Token(">", file, number, 1).error(
                f"more quotations than the limit of {MAX_QUOTATIONS} begin with no blank line between them"
            )


def _without_code(text: str) -> str:
    """Blank out code blocks and the marks of quotations. A ```math block becomes a $$ one."""
    lines = text.split("\n")
    for block in MarkdownIt("commonmark").disable("inline").parse(text):
        start, end = block.map or (0, 0)
        if block.type == "fence" and block.info.strip() in ("math", "{math}"):
            for edge in (start, end - 1):
                lines[edge] = re.sub(r"(```|~~~).*", "$$", lines[edge])
        elif block.type == "fence" or (block.type == "code_block" and "$$" not in block.content[:2]):
            lines[start:end] = [""] * (end - start)
        elif block.type == "blockquote_open" and lines[start].lstrip().startswith(">"):
            lines[start:end] = [
                line.replace(">", " ", line.lstrip().startswith(">")) for line in lines[start:end]
            ]
    return "\n".join(lines)
