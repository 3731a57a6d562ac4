"""Walking through a paper and the files that it reads in, to make its tree."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from pacproof.papers.tex import vocabulary as known
from pacproof.papers.tex.comments import directives
from pacproof.papers.tex.document import (
    Block,
    Comment,
    Document,
    Environment,
    Heading,
    Kind,
    Math,
    Paragraph,
    Part,
    Reference,
)
from pacproof.papers.tex.expansion.definitions import Macro, Unexpandable
from pacproof.papers.tex.expansion.expander import Expander
from pacproof.papers.tex.expansion.stream import Stream
from pacproof.papers.tex.formulas import BARE, CLOSERS, FormulaReader, takes_dollar
from pacproof.papers.tex.informal import find_environments
from pacproof.papers.tex.markup import markdown_tokens
from pacproof.papers.tex.sources import MARKDOWN_SUFFIXES, Sources, read_source
from pacproof.papers.tex.theorems import Theorems
from pacproof.papers.tex.tokens import PARAGRAPH, Token, Tokens, commands, joined, made, tokenize
from pacproof.papers.tex.tree import Tree
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_TEX_DEPTH

_USUAL = commands("left right label begin end item par ensuremath") | {*CLOSERS, *CLOSERS.values()}
_USUAL |= {*known.HEADINGS, *known.REFERENCES, *known.CITATIONS, *known.INPUTS, *known.STATEMENTS}
_USUAL |= {r"\footnote", r"\caption", r"\begin{document}", r"\end{document}", r"\lean", r"\emph"}


def read_document(path: Path, preamble: Path | None = None) -> Document:
    """Only an unreadable main file raises. `preamble` is a paper whose macros a loose fragment borrows."""
    return _Reader(path, preamble).read()


@dataclass(frozen=True)
class _Group:
    opener: Token
    environment: Environment | None = None


class _Reader:
    def __init__(self, path: Path, preamble: Path | None) -> None:
        self.document, self.sources = Document(path), Sources(preamble or path)
        self.tree, self.theorems = Tree(self.document.body), Theorems()
        self.expander = Expander(self._keeps_its_meaning)
        self._groups: list[_Group] = []
        self._borrowed = preamble
        self._in_preamble = self._ended = False  # in a package or a preamble, only definitions count
        self._nested = 0
        self._strayed: Token | None = None  # the environment in which a formula stood outside math mode
        self._actions: dict[str, Callable[[Token, Stream], object]] = {
            **dict.fromkeys(CLOSERS, self._formula),
            **dict.fromkeys(known.SILENT, self._silent),
            **dict.fromkeys(known.HEADINGS, self._heading),
            **dict.fromkeys(known.REFERENCES | known.CITATIONS, self._reference),
            **dict.fromkeys(known.FOOTNOTES, self._footnote),
            **dict.fromkeys(known.INPUTS, self._input),
            **dict.fromkeys(known.PACKAGES, self._packages),
            **dict.fromkeys(known.THEOREM_DEFINERS, self.theorems.declare),
            **dict.fromkeys(known.ONLY_IN_FORMULAS, self._stray),
            **dict.fromkeys(("{", r"\begingroup"), lambda token, _: self._open(token)),
            **dict.fromkeys(("}", r"\endgroup"), lambda token, _: self._close(token)),
            PARAGRAPH: lambda token, stream: self.tree.end_paragraph(),
            r"\appendix": lambda token, stream: self.theorems.appendix(),
            r"\AtBeginDocument": lambda token, stream: stream.put_back(stream.argument(token)),
            r"\ensuremath": self._ensure_math,
            r"\item": self._item,
            r"\hyperref": lambda token, stream: stream.optional(token),
        }

    def read(self) -> Document:
        path = self.document.path
        self._run(tokenize(known.PRELUDE, str(path), words=True))
        if self._borrowed:
            self._main(self._borrowed)
            self.sources.read.append(path)
            self._borrowed, self._in_preamble, self._ended = None, False, False
        self._main(path)
        self._close_groups(0)
        self.document.files = self.sources.read
        find_environments(self.document.body)
        return self.document

    def _main(self, path: Path) -> None:
        self._file(path, read_source(path))

    def _keeps_its_meaning(self, name: str) -> bool:
        environment = name.partition("{")[2].rstrip("}")
        return name in _USUAL or (bool(environment) and self._kind(environment) is not None)

    def _file(self, path: Path, text: str) -> None:
        self.expander.allowance += 20 * len(text)
        is_markdown = path.suffix.lower() in MARKDOWN_SUFFIXES
        self._run(markdown_tokens(text, path) if is_markdown else tokenize(text, str(path), words=True))

    def _run(self, tokens: Iterable[Token]) -> None:
        stream = Stream(tokens)
        for token in stream:
            text = token.text
            if text.isalnum():
                if not self._in_preamble:
                    self.tree.word(text, token)
            elif text == r"\endinput" or self._ended:
                break
            else:
                try:
                    self._act(token, stream)
                except Unexpandable:
                    continue
                except InputError as error:
                    stream.drop_expansion()
                    self._fail(error, is_comment=text[0] == "%")

    def _fail(self, error: InputError, *, is_comment: bool = False) -> None:
        if is_comment or not self._in_preamble:
            self.document.errors.append(error)

    def _act(self, token: Token, stream: Stream) -> None:
        text = token.text
        if text[0] == "\\" and self.expander.step(token, stream):
            self.tree.spaced |= token.spaced
        elif text[0] == "%":
            for comment in directives(token, self.expander.expanded):
                self.tree.add(comment)
        elif text in BARE:
            stream.put_back([token.spelled(BARE[text])])
        elif text in self._actions:
            self.tree.spaced |= token.spaced
            self._actions[text](token, stream)
        elif text.startswith(r"\begin{"):
            self._begin(token, text[len(r"\begin{") : -1], stream)
        elif text.startswith(r"\end{"):
            self._ended |= text == r"\end{document}" and self.sources.in_main_file
            self._close(token)
        elif not self._in_preamble:
            self._text(token, stream)

    def _text(self, token: Token, stream: Stream) -> None:
        text = token.text
        if text.startswith(r"\label{"):
            self.tree.label(text[len(r"\label{") : -1])
        elif text in known.STATEMENTS and any(part.kind == "algorithm" for part in self.tree.open):
            self.tree.end_paragraph()
            if known.STATEMENTS[text]:
                self.tree.word(known.STATEMENTS[text], token)
        elif text in known.ENDS_OF_PROOF:
            self.tree.word("∎", token)
        elif text == "&" and (stream.sees("=") or stream.sees("<") or stream.sees(">")):
            self._stray(token, stream)
        elif text in known.SPACES:
            self.tree.spaced = True
            if text == "\\\\" and (following := stream.peek()) and not following.spaced:
                stream.optional(token)
        elif text in known.PRINTED or text[0] != "\\":
            self.tree.word(known.PRINTED.get(text, text), token)
        else:
            self.tree.spaced |= token.spaced

    def _inner(self, tokens: Tokens) -> list[Block]:
        """Read an argument on its own."""
        if self._nested >= MAX_TEX_DEPTH and tokens:
            raise tokens[0].error(f"the text is nested deeper than the limit of {MAX_TEX_DEPTH}")
        blocks: list[Block] = []
        outer, self.tree, depth = self.tree, Tree(blocks), len(self._groups)
        self._nested += 1
        try:
            self._run(tokens)
            self._close_groups(depth)
        finally:
            self.tree, self._nested = outer, self._nested - 1
        return blocks

    def _title(self, tokens: Tokens | None) -> list[Part]:
        paragraphs = (block for block in self._inner(tokens or ()) if isinstance(block, Paragraph))
        return [part for paragraph in paragraphs for part in paragraph.parts]

    def _formula(self, opener: Token, stream: Stream) -> None:
        if self._in_preamble and opener.text in ("$", r"\(", r"\["):
            return
        if opener.text == "$" and takes_dollar(stream):
            opener = opener.spelled("$$")
        formula = FormulaReader(
            opener._replace(spaced=opener.spaced or self.tree.spaced), stream, self.expander
        )
        formula.read()
        last = stream.peek()
        if formula.environment and last and last.text[0] == "%" and last.line == formula.closer.line:
            formula.comments.append(next(stream))
        comments: list[Comment] = []
        for comment in formula.comments:
            try:
                comments += directives(comment, self.expander.expanded)
            except InputError as error:
                self._fail(error, is_comment=True)
        if not self._in_preamble and (formula.tokens or formula.error):
            opener = opener._replace(spaced=opener.spaced or self.tree.spaced)
            self.tree.add(
                Math(
                    formula.tokens,
                    opener,
                    formula.closer,
                    formula.environment,
                    tuple(comments),
                    formula.error,
                )
            )

    def _ensure_math(self, command: Token, stream: Stream) -> None:
        opener, closer = made(command, r"\(", r"\)")
        stream.put_back([opener, *stream.argument(command), closer])

    def _stray(self, token: Token, stream: Stream) -> None:
        """Mathematics outside a formula shows that an environment which is unknown here is a display."""
        opener = next(
            (g.opener for g in reversed(self._groups[-9:]) if g.opener.text.startswith(r"\begin{")), None
        )
        name = opener.text[len(r"\begin{") : -1] if opener else "document"
        if opener and opener is not self._strayed and name != "document" and not self._kind(name):
            self._strayed = opener
            error = Unexpandable(
                f"the environment {name} is not known, and seems to be a display", opener.span
            )
            self.tree.add(Math((), opener, token, name, error=error))

    def _silent(self, command: Token, stream: Stream) -> None:
        stream.accept("*")
        for _ in range(known.SILENT[command.text]):
            while stream.optional(command) is not None:
                pass
            if stream.sees("{") or command.text.endswith("length"):
                stream.argument(command)

    def _heading(self, command: Token, stream: Stream) -> None:
        if not self._in_preamble:
            level = known.HEADINGS[command.text]
            if not stream.accept("*") and command.text != r"\part":
                self.theorems.section(level)
            stream.optional(command)
            self.tree.heading(Heading(level, self._title(stream.argument(command)), command.span))

    def _reference(self, command: Token, stream: Stream) -> None:
        if self._in_preamble:
            return
        stream.accept("*")
        while stream.optional(command) is not None:
            pass
        text = joined(self.expander.expanded(stream.argument(command)), spaces=True)
        labels = () if command.text in known.CITATIONS else tuple(map(str.strip, text.split(",")))
        shown = "" if command.text in known.UNPRINTED else f"({text})" if labels else f"[{text}]"
        self.tree.add(Reference(labels, shown, command.span, self.tree.spaced))

    def _footnote(self, command: Token, stream: Stream) -> None:
        stream.accept("*")
        stream.optional(command)
        if stream.sees("{") and (tokens := stream.argument(command)) and not self._in_preamble:
            self.tree.defer(Environment("aside", command.text[1:], command.span, body=self._inner(tokens)))

    def _item(self, command: Token, stream: Stream) -> None:
        if self.tree.open and self.tree.open[-1].kind == "item":
            self.tree.end(self.tree.open[-1])
        if not self._in_preamble:
            self.tree.begin(Environment("item", "", command.span, self._title(stream.optional(command))))

    def _kind(self, name: str) -> Kind | None:
        plain = name.rstrip("*")
        if self.theorems.knows(name):
            return "result"
        if plain in known.LISTS or plain in known.ALGORITHMS:
            return "list" if plain in known.LISTS else "algorithm"
        return "aside" if plain in known.ASIDES else None

    def _begin(self, opener: Token, name: str, stream: Stream) -> None:
        if name == "document":
            self._in_preamble, self._ended = False, self._borrowed is not None
            self.expander.conditionals.close_to(0)
            self._groups.clear()
        if name in known.UNREAD:
            next((token for token in stream if token.text == rf"\end{{{name}}}"), None)
            return
        if self._in_preamble:
            return
        kind, title, restated = self._kind(name), None, ""
        if (
            (kind or "restatable" in name)
            and (following := stream.peek())
            and following.line <= opener.line + 1
        ):
            title = stream.optional(opener)
        if "restatable" in name:
            kind, name, restated = "result", stream.name(opener), stream.name(opener)
        environment = Environment(kind, name, opener.span) if kind else None
        if kind == "result":
            if title is None and name != "proof" and known.kind_of(name) == "proof" and stream.sees("{"):
                title = stream.argument(opener)
            environment = Environment(*self.theorems.begin(name), opener.span, self._title(title))
        if environment and restated:
            self._restatable(environment, restated, opener)
        self._open(opener, environment)

    def _restatable(self, theorem: Environment, name: str, opener: Token) -> None:
        """Where the theorem is stated again, a proof that follows is its proof."""
        theorem.labels.append(name)
        again = tokenize(rf"\@ifstar{{}}{{}}\proves{{{name}}}", opener.file)
        self.expander.define(f"\\{name}", Macro(list(again)), is_global=True)

    def _open(self, opener: Token, environment: Environment | None = None) -> None:
        if not self._in_preamble or opener.text == "{":
            self._groups.append(_Group(opener, environment))
            if not self._in_preamble:  # there, braces mostly hold code that runs later
                self.expander.open_group()
        if environment:
            self.tree.begin(environment)

    def _close(self, closer: Token) -> None:
        opener = "{" if closer.text == "}" else closer.text.replace(r"\end", r"\begin")
        for depth in range(len(self._groups) - 1, max(-1, len(self._groups) - MAX_TEX_DEPTH - 1), -1):
            if self._groups[depth].opener.text == opener:
                self._close_groups(depth + 1)
                self._leave()
                return
            if opener == "{":
                break
        if opener == "{":
            raise closer.error("unbalanced braces: this } closes nothing")

    def _close_groups(self, depth: int) -> None:
        while len(self._groups) > depth:
            if self._groups[-1].opener.text == "{":
                self._fail(self._groups[-1].opener.error("unbalanced braces: this { is never closed"))
            self._leave()

    def _leave(self) -> None:
        group = self._groups.pop()
        if not self._in_preamble:
            self.expander.close_group()
        if group.environment:
            self.tree.end(group.environment)

    def _input(self, command: Token, stream: Stream) -> None:
        name = self._file_name(command, stream)
        if command.text.endswith(("import", "from")):
            name = os.path.join(name, self._file_name(command, stream))
        path = self.sources.find(name, command)
        if command.text == r"\InputIfFileExists":
            branches = stream.argument(command), stream.argument(command)
            stream.put_back(branches[path is None])
        if path:
            self.document.parents.setdefault(str(path), command.file)
            with self.sources.reading(path, command) as text:
                self._file(path, text)
        elif command.text != r"\InputIfFileExists":
            message = f"no TeX file {name} to {command.text[1:]}"
            if not self._in_preamble and all(part.kind != "aside" for part in self.tree.open):
                raise command.error(message)
            self.document.remarks.append((command.span, f"{message}; it is passed over"))

    def _file_name(self, command: Token, stream: Stream) -> str:
        r"""In braces, or bare as in `\input intro`."""
        if stream.sees("{"):
            return joined(self.expander.expanded(stream.argument(command)), spaces=True).strip('" ')
        name = next(stream, command).text
        while (token := stream.peek()) and not token.spaced and re.fullmatch(r"[\w./-]+", token.text):
            name += next(stream).text
        return name

    def _packages(self, command: Token, stream: Stream) -> None:
        """Those that stand beside the paper may hold its macros. The rest of a package is TeX's business."""
        stream.optional(command)
        names = [name.strip() for name in stream.name(command).split(",")]
        self._in_preamble |= command.text == r"\documentclass"
        conditionals = self.expander.conditionals
        for name in names:
            path = self.sources.find(name, command, (known.PACKAGES[command.text],))
            if path is None or path in self.sources.read:
                continue
            before, groups, tests, flags = (
                self._in_preamble,
                len(self._groups),
                conditionals.depth,
                conditionals.flags(),
            )
            self._in_preamble = True
            try:
                with self.sources.reading(path, command) as text:
                    self._file(path, text)
            finally:
                self._in_preamble = before
                del self._groups[groups:]
                conditionals.close_to(tests)
                conditionals.forget_flags(flags)
