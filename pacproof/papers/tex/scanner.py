"""Walking through a paper and its \\input files for displays and pacproof comments."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from pacproof.papers.limits import MAX_DEPTH, MAX_FORMULA_TOKENS
from pacproof.papers.tex.inputs import INPUT_COMMANDS, Inputs
from pacproof.papers.tex.macros import DEFINERS, Macro, Macros, Stream, expand_once, read_definition
from pacproof.papers.tex.markdown import markdown_tokens
from pacproof.papers.tex.symbols import commands
from pacproof.papers.tex.tokens import PARAGRAPH, Token, Tokens, joined, tokenize
from pacproof.runtime.errors import InputError
from pacproof.runtime.files import read_text

_ENVIRONMENTS = "align alignat flalign equation gather multline eqnarray displaymath dmath IEEEeqnarray"
DISPLAYS = {r"\[": r"\]", "$$": "$$"}
DISPLAYS |= {rf"\begin{{{n}{s}}}": rf"\end{{{n}{s}}}" for n in _ENVIRONMENTS.split() for s in ("", "*")}
_ENVIRONMENT_ENDS = {end for pair in DISPLAYS.items() for end in pair if end.endswith("}")}
_THEOREMS = "theorem lemma proposition corollary claim fact definition remark example exercise proof"
_NOT_CONDITIONALS = commands("iff ifthenelse")


@dataclass(frozen=True)
class Display:
    opener: Token
    closer: Token
    tokens: Tokens
    comments: list[Token]  # inside it, and after it on its last line


@dataclass(frozen=True)
class Boundary:
    """The start or the end of a theorem, a proof or the like."""

    environment: str
    opens: bool


# A token here is a pacproof comment.
Event: TypeAlias = Display | Boundary | Token | InputError


@dataclass
class _Group:
    opener: Token
    shadowed: dict[str, Macro | None] = field(default_factory=dict)


class Scanner:
    """`macros` is always as it stands at the latest event."""

    def __init__(self, path: Path) -> None:
        self.macros: Macros = {}
        self.inputs, self._path = Inputs(path), path
        self._groups: list[_Group] = []
        self._theorems = set(_THEOREMS.split())
        self._structural: set[str] = set()  # macros that open or close something, so prose must expand them
        self._conditionals = self._expansions = 0
        self._ended = False

    def events(self) -> Iterator[Event]:
        yield from self._file(self._path, read_text(self._path))
        yield from self._close_groups(0)

    def _file(self, path: Path, text: str) -> Iterator[Event]:
        stream = Stream((markdown_tokens if path.suffix.lower() == ".md" else tokenize)(text, str(path)))
        inline = False
        for token in stream:
            if token.text == r"\endinput" or self._ended:
                break
            if token.text == "$" and not inline and _takes_dollar(stream):
                token = token.spelled("$$")
            inline = token.text != PARAGRAPH and inline != (token.text == "$")
            if len(token.text) > 1 or token.text in "{}%":
                try:
                    yield from self._act(token, stream)
                except InputError as error:
                    _drop_expansion(stream)
                    yield error

    def _act(self, token: Token, stream: Stream) -> Iterable[Event]:
        text = token.text
        if text[0] == "%":
            return [token]
        if self._expands(token, stream):
            return []
        if text in DISPLAYS:
            return [self._display(token, stream)]
        if text in ("{", r"\begingroup") or text.startswith(r"\begin{"):
            self._groups.append(_Group(token))
            return self._boundary(token, opens=True)
        if text in ("}", r"\endgroup") or text.startswith(r"\end{"):
            return self._end_group(token)
        if text in INPUT_COMMANDS:
            return self._input(self.inputs.find(token, stream), token)
        if text == r"\usepackage":
            return [e for path in self.inputs.packages(token, stream) for e in self._package(path, token)]
        self._declaration(token, stream)
        return []

    def _expands(self, token: Token, stream: Stream) -> bool:
        if token.text not in self._structural or token.text not in self.macros or token.builtin:
            return False
        self._expansions = self._expansions + 1 if token.depth else 0
        if self._expansions > MAX_FORMULA_TOKENS:
            raise token.error(f"the macro {token.text} grows past the limit of {MAX_FORMULA_TOKENS} tokens")
        expand_once(token, self.macros[token.text], stream)
        return True

    def _declaration(self, token: Token, stream: Stream) -> None:
        if token.text in DEFINERS:
            self._define(*read_definition(token, stream, self.macros), is_global=token.text == r"\gdef")
        elif token.text in (r"\newenvironment", r"\renewenvironment"):
            for part in (stream.argument, stream.optional, stream.optional, stream.argument, stream.argument):
                part(token)
        elif token.text in (r"\newtheorem", r"\declaretheorem"):
            stream.accept("*")
            stream.optional(token)
            self._theorems.add(joined(stream.argument(token)))
        elif token.text == r"\newif":
            next(stream, None)
        elif token.text == r"\iffalse":
            _skip_false_branch(stream)
        elif _is_conditional(token) or token.text == r"\fi":
            self._conditionals = max(0, self._conditionals + (-1 if token.text == r"\fi" else 1))

    def _define(self, name: str, macro: Macro, *, is_global: bool) -> None:
        old = self.macros.get(name)
        if self._conditionals and old and joined(old.body) != joined(macro.body):
            macro = Macro((), refusal=r"its meaning depends on an \if")
        if self._groups and not is_global:
            self._groups[-1].shadowed.setdefault(name, old)
        self.macros[name] = macro
        marks = (r"\begin{", r"\end{", r"\[", r"\]", r"\input")
        is_structural = any(
            part.text.startswith(marks) or part.text in self._structural for part in macro.body
        )
        if is_structural or joined(macro.body) == "$$":
            self._structural.add(name)

    def _boundary(self, token: Token, *, opens: bool) -> list[Event]:
        name = token.text.partition("{")[2].rstrip("*}")
        return [Boundary(name, opens)] if name in self._theorems else []

    def _end_group(self, token: Token) -> list[Event]:
        self._ended |= token.text == r"\end{document}" and self.inputs.in_main_file
        opener = "{" if token.text == "}" else token.text.replace(r"\end", r"\begin")
        for depth in reversed(range(len(self._groups))[-1 if opener == "{" else -MAX_DEPTH :]):
            if self._groups[depth].opener.text == opener:
                return [*self._close_groups(depth + 1), *self._leave()]
        return [token.error("unbalanced braces: this } closes nothing")] if opener == "{" else []

    def _close_groups(self, depth: int) -> Iterator[Event]:
        while len(self._groups) > depth:
            if self._groups[-1].opener.text == "{":
                yield self._groups[-1].opener.error("unbalanced braces: this { is never closed")
            yield from self._leave()

    def _leave(self) -> list[Event]:
        group = self._groups.pop()
        for name, macro in group.shadowed.items():
            self.macros.pop(name, None)
            self.macros.update({name: macro} if macro else {})
        return self._boundary(group.opener, opens=False)

    def _display(self, opener: Token, stream: Stream) -> Display:
        """A display that is never closed ends where TeX would stop: at a blank line, or at the next one."""
        tokens, comments = list[Token](), list[Token]()
        if "alignat" in opener.text or "IEEE" in opener.text:
            stream.argument(opener)
        for token in stream:
            if opener.text == "$$" and token.text == "$" and _takes_dollar(stream):
                token = token.spelled("$$")
            if token.text == DISPLAYS[opener.text]:
                return Display(opener, token, tokens, comments + _trailing_comment(token, stream))
            if opener.text == "$$" and token.text in _ENVIRONMENT_ENDS:
                continue  # Markdown puts environments inside $$
            if token.text in (PARAGRAPH, r"\end{document}") or token.text in DISPLAYS:
                stream.put_back([token])
                break
            if not self._expands(token, stream):
                (comments if token.text[0] == "%" else tokens).append(token)
        raise opener.error(f"this {opener.text} is not closed before the paragraph ends")

    def _input(self, path: Path, command: Token) -> Iterator[Event]:
        with self.inputs.reading(path, command) as text:
            yield from self._file(path, text)

    def _package(self, path: Path, command: Token) -> list[Event]:
        """Only its macros and comments count: the rest of a package is TeX's business."""
        depth = len(self._groups)
        comments: list[Event] = [event for event in self._input(path, command) if isinstance(event, Token)]
        del self._groups[depth:]
        self._conditionals = 0
        return comments


def _takes_dollar(stream: Stream) -> bool:
    following = stream.peek()
    return following is not None and not following.spaced and stream.accept("$")


def _drop_expansion(stream: Stream) -> None:
    while (token := stream.peek()) and token.depth:
        next(stream)


def _trailing_comment(closer: Token, stream: Stream) -> list[Token]:
    token = stream.peek()
    return [next(stream)] if token and token.text[0] == "%" and token.line == closer.line else []


def _is_conditional(token: Token) -> bool:
    return token.text.startswith(r"\if") and token.text not in _NOT_CONDITIONALS


def _skip_false_branch(stream: Stream) -> None:
    depth = 1
    for token in stream:
        depth += _is_conditional(token) - (token.text == r"\fi")
        if depth == 0 or (depth == 1 and token.text == r"\else"):
            return
