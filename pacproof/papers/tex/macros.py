"""A paper's own macros: reading their definitions, and expanding them within limits."""

from collections.abc import Iterable, MutableMapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from pacproof.papers.limits import MAX_DEPTH, MAX_FORMULA_TOKENS, MAX_UNCLOSED
from pacproof.papers.tex.tokens import Token, Tokens, joined, made


@dataclass(frozen=True)
class Macro:
    body: Tokens
    arity: int = 0
    default: Tokens | None = None  # of an optional first argument
    starred: bool = False  # a star after it changes only the size
    refusal: str = ""  # why it cannot be expanded


Macros: TypeAlias = MutableMapping[str, Macro]


class Stream:
    """Tokens in order, with room to put some back."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._source, self._returned = iter(tokens), list[Token]()
        self._unclosed = 0

    def __iter__(self) -> "Stream":
        return self

    def __next__(self) -> Token:
        return self._returned.pop() if self._returned else next(self._source)

    def put_back(self, tokens: Tokens) -> None:
        self._returned += reversed(tokens)

    def peek(self) -> Token | None:
        token = next(self, None)
        self.put_back([token] if token else [])
        return token

    def accept(self, text: str) -> bool:
        token = self.peek()
        return token is not None and token.text == text and bool(next(self))

    def argument(self, owner: Token) -> Tokens:
        token = next(self, None)
        if token is None or token.text == "}":
            self.put_back([token] if token else [])
            raise owner.error(f"{owner.text} is missing an argument")
        return self._until("}", token) if token.text == "{" else [token]

    def optional(self, owner: Token) -> Tokens | None:
        return self._until("]", owner.spelled("[")) if self.accept("[") else None

    def _until(self, closer: str, opener: Token) -> Tokens:
        inside: list[Token] = []
        depth = 0
        for token in self:
            if depth == 0 and token.text == closer:
                return inside
            depth += (token.text == "{") - (token.text == "}")
            inside.append(token)
            if token.text == r"\begin{document}" or len(inside) > MAX_FORMULA_TOKENS:
                break
        self._unclosed += 1
        if self._unclosed > MAX_UNCLOSED:
            self._source, self._returned = iter(()), []
            raise opener.error(f"reading stops here, past the limit of {MAX_UNCLOSED} unclosed arguments")
        self.put_back(inside)
        raise opener.error(f"unbalanced braces: this {opener.text} is never closed")


def expand(tokens: Tokens, macros: Macros) -> list[Token]:
    stream, expanded, budget = Stream(tokens), [], MAX_FORMULA_TOKENS - len(tokens)
    for token in stream:
        if token.text in macros and not token.builtin:
            budget -= expand_once(token, macros[token.text], stream)
        else:
            expanded.append(token)
        if budget < 0:
            raise token.error(f"the formula is longer than the limit of {MAX_FORMULA_TOKENS} tokens")
    return expanded


def expand_once(use: Token, macro: Macro, stream: Stream) -> int:
    """Replace the macro's arguments in the stream by its body, placed at the use. Returns its length."""
    if use.depth >= MAX_DEPTH:
        raise use.error(f"the macro {use.text} is recursive, or nested deeper than the limit of {MAX_DEPTH}")
    if macro.refusal:
        stream.put_back([use._replace(builtin=True, text=f"{use.text} ({macro.refusal})")])
        return 1
    if macro.starred:
        stream.accept("*")
    arguments: list[Tokens] = []
    if macro.default is not None:
        written = stream.optional(use)
        arguments.append(macro.default if written is None else written)
    arguments += [stream.argument(use) for _ in range(macro.arity - len(arguments))]
    numbered = {str(number): argument for number, argument in enumerate(arguments, 1)}
    result: list[Token] = []
    body = iter(macro.body)
    for token in body:
        if token.text == "#":
            result += numbered.get(next(body, token).text, [use.spelled("#")])
        else:
            result.append(use._replace(text=token.text, spaced=token.spaced, builtin=token.builtin))
        if len(result) > MAX_FORMULA_TOKENS:
            raise use.error(f"the macro {use.text} grows past the limit of {MAX_FORMULA_TOKENS} tokens")
    result[:1] = [token._replace(spaced=use.spaced) for token in result[:1]]
    stream.put_back([token._replace(depth=use.depth + 1) for token in result])
    return len(result)


def read_definition(command: Token, stream: Stream, macros: Macros) -> tuple[str, Macro]:
    """The name and meaning that one of `DEFINERS` gives."""
    stream.accept("*")
    name = joined(stream.argument(command))
    macro = DEFINERS[command.text](command, stream)
    if command.text == r"\let":
        return name, macros.get(macro.body[0].text, macro)
    return name, macros.get(name, macro) if command.text == r"\providecommand" else macro


def _newcommand(command: Token, stream: Stream) -> Macro:
    count = joined(stream.optional(command) or made(command, "0"))
    default = stream.optional(command)
    macro = Macro(stream.argument(command), default=default)
    if count not in list("0123456789"):
        raise command.error(f"the number of arguments must be 0 to 9, not {count}")
    return replace(macro, arity=int(count))


def _def(command: Token, stream: Stream) -> Macro:
    parameters = ""
    while (token := stream.peek()) and token.text != "{" and token.line == command.line:
        parameters += next(stream).text
    return _plain(stream.argument(command), parameters, "#1#2#3#4#5#6#7#8#9", 2)


def _document_command(command: Token, stream: Stream) -> Macro:
    parameters = joined(stream.argument(command))
    return _plain(stream.argument(command), parameters, "m" * 9, 1)


def _plain(body: Tokens, parameters: str, longest: str, width: int) -> Macro:
    if not longest.startswith(parameters):
        return Macro(body, refusal="its arguments are not plain ones")
    return Macro(body, len(parameters) // width)


def _let(command: Token, stream: Stream) -> Macro:
    stream.accept("=")
    return Macro([next(stream, command)._replace(builtin=True)])


def _operator(command: Token, stream: Stream) -> Macro:
    return Macro([*made(command, r"\operatorname", "{"), *stream.argument(command), command.spelled("}")])


def _delimiters(command: Token, stream: Stream) -> Macro:
    left, right = stream.argument(command), stream.argument(command)
    body = [command.spelled(r"\left"), *left, *made(command, "#", "2", r"\right"), *right]
    return Macro(body, 2, default=(), starred=True)


DEFINERS = {rf"\{verb}command": _newcommand for verb in ("new", "renew", "provide")}
DEFINERS |= {rf"\{verb}DocumentCommand": _document_command for verb in ("New", "Renew", "Declare")}
DEFINERS |= {r"\def": _def, r"\gdef": _def, r"\edef": _def, r"\DeclareRobustCommand": _newcommand}
DEFINERS |= {r"\let": _let, r"\DeclareMathOperator": _operator, r"\DeclarePairedDelimiter": _delimiters}
