"""Reading the definitions of macros and environments."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from pacproof.papers.tex.expansion.stream import Stream
from pacproof.papers.tex.tokens import Token, Tokens, joined, made, spelled_out
from pacproof.runtime.errors import InputError

NO_VALUE, TRUE, FALSE = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"


class Unexpandable(InputError):
    """The paper may well be valid TeX: it is this reader that cannot follow the macro."""


@dataclass(frozen=True)
class Parameter:
    """A `delimited` one runs up to `closer`, and a `flag` says whether `opener` stands there."""

    kind: Literal["plain", "optional", "flag", "delimited", "literal"] = "plain"
    opener: str = "["
    closer: str = "]"
    default: Tokens | None = None


@dataclass(frozen=True)
class Macro:
    body: Tokens
    parameters: tuple[Parameter, ...] = ()
    refusal: str = ""  # why it cannot be expanded

    def means(self, other: "Macro") -> bool:
        return joined(self.body) == joined(other.body) and len(self.parameters) == len(other.parameters)


def read_arguments(use: Token, macro: Macro, stream: Stream) -> list[Tokens]:
    arguments: list[Tokens] = []
    for parameter in macro.parameters:
        if parameter.kind == "plain":
            arguments.append(stream.argument(use))
        elif parameter.kind == "flag":
            arguments.append(made(use, TRUE if stream.accept(parameter.opener) else FALSE))
        elif parameter.kind == "delimited":
            try:
                arguments.append(stream.until(parameter.closer, use))
            except InputError as error:
                raise Unexpandable(error.message, error.span) from None
        elif parameter.kind == "literal":
            if not stream.accept(parameter.opener):
                raise Unexpandable(f"{use.text} must be followed by {parameter.opener}", use.span)
        elif (written := stream.optional(use, parameter.opener, parameter.closer)) is not None:
            arguments.append(written)
        else:
            default = made(use, NO_VALUE) if parameter.default is None else parameter.default
            arguments.append([use._replace(text=token.text, spaced=token.spaced) for token in default])
    return arguments


def _latex_parameters(command: Token, stream: Stream) -> tuple[Parameter, ...]:
    count = joined(stream.optional(command) or made(command, "0"))
    default = stream.optional(command)
    if count not in list("0123456789"):
        raise command.error(f"the number of arguments must be 0 to 9, not {count}")
    first = () if default is None else (Parameter("optional", default=default),)
    return first + (Parameter(),) * (int(count) - len(first))


def _xparse_parameters(command: Token, stream: Stream) -> tuple[Parameter, ...] | None:
    """None if some kind of argument is unknown here."""
    spec, found = Stream(stream.argument(command)), list[Parameter]()
    while token := spec.single():
        letter = token.text
        if letter == "m":
            found.append(Parameter())
        elif letter in ("s", "t"):
            found.append(Parameter("flag", "*" if letter == "s" else spec.name(command)))
        elif letter in "oOgGdDrR":
            pair = {"o": "[]", "g": "{}"}.get(letter.lower()) or (spec.name(command), spec.name(command))
            default = spec.argument(command) if letter.isupper() else None
            found.append(Parameter("optional", pair[0], pair[1], default))
        elif letter not in "+!":
            return None
    return tuple(found)


def _tex_parameters(command: Token, stream: Stream) -> tuple[Parameter, ...] | None:
    found: list[Parameter] = []
    while (token := stream.peek()) and token.text != "{" and token.line == command.line:
        next(stream)
        if token.text == "#":
            stream.single()
            found.append(Parameter())
        elif found and found[-1].kind == "plain":
            found[-1] = Parameter("delimited", closer=token.text)
        else:
            found.append(Parameter("literal", token.text))
    return tuple(found)


def _macro(body: Tokens, parameters: tuple[Parameter, ...] | None) -> Macro:
    if parameters is None:
        return Macro(body, refusal="its arguments are not plain ones")
    return Macro(body, parameters)


_Parameters = Callable[[Token, Stream], tuple[Parameter, ...] | None]


def _command(parameters: _Parameters) -> Callable[[Token, Stream], Macro]:
    def read(command: Token, stream: Stream) -> Macro:
        found = parameters(command, stream)
        return _macro(stream.argument(command), found)

    return read


def _operator(command: Token, stream: Stream) -> Macro:
    return Macro([*made(command, r"\operatorname", "{"), *stream.argument(command), command.spelled("}")])


def _delimiters(command: Token, stream: Stream) -> Macro:
    """The star and the size that may follow such a macro change only its looks."""
    is_general, has_ends = "DelimiterX" in command.text, command.text.endswith("PP")
    parameters = _latex_parameters(command, stream) if is_general else (Parameter(),)
    before = stream.argument(command) if has_ends else []
    left, right = stream.argument(command), stream.argument(command)
    after = stream.argument(command) if has_ends else []
    inside = list(stream.argument(command) if is_general else made(command, "#", "1"))
    for position, token in enumerate(inside[:-1]):
        if token.text == "#" and inside[position + 1].text.isdecimal():
            inside[position + 1] = token.spelled(str(int(inside[position + 1].text) + 2))
    inside = [token for token in inside if token.text != r"\delimsize"]
    opening = [command.spelled(r"\left"), *(left or made(command, "."))]
    closing = [command.spelled(r"\right"), *(right or made(command, "."))]
    looks = (Parameter("flag", "*"), Parameter("optional"))
    return Macro([*before, *opening, *inside, *closing, *after], looks + parameters)


def _names(pattern: str, verbs: str) -> list[str]:
    return ["\\" + pattern.format(verb) for verb in verbs.split()]


COMMAND_DEFINERS: dict[str, Callable[[Token, Stream], Macro]] = {
    **dict.fromkeys(_names("{}command", "new renew provide"), _command(_latex_parameters)),
    **dict.fromkeys(_names("{}", "DeclareRobustCommand newrobustcmd"), _command(_latex_parameters)),
    **dict.fromkeys(_names("{}DocumentCommand", "New Renew Declare Provide"), _command(_xparse_parameters)),
    **dict.fromkeys(_names("{}def", "g e x") + _names("{}", "def"), _command(_tex_parameters)),
    **dict.fromkeys(_names("DeclarePaired{}", "Delimiter DelimiterX DelimiterXPP"), _delimiters),
    r"\DeclareMathOperator": _operator,
}
ENVIRONMENT_DEFINERS: dict[str, _Parameters] = {
    **dict.fromkeys(
        _names("{}environment", "new renew") + _names("{}Environ", "New Renew"), _latex_parameters
    ),
    **dict.fromkeys(_names("{}DocumentEnvironment", "New Renew Declare"), _xparse_parameters),
}


def read_environment(command: Token, stream: Stream) -> tuple[str, Macro, Macro]:
    """Its name, and what its beginning and its end stand for."""
    stream.accept("*")
    name = stream.name(command)
    parameters = ENVIRONMENT_DEFINERS[command.text](command, stream)
    start = _macro(stream.argument(command), parameters)
    if not command.text.endswith("Environ"):
        return name, start, Macro(stream.argument(command))
    middle = next((n for n, token in enumerate(start.body) if token.text == r"\BODY"), len(start.body))
    return name, replace(start, body=start.body[:middle]), Macro(start.body[middle + 1 :])


def alphabet(tokens: Tokens) -> list[str]:
    """The items of a list such as `A,...,Z`."""
    found: list[str] = []
    written = joined([part for token in tokens for part in spelled_out(token)]).split(",")
    for before, item, after in zip(["", *written], written, [*written[1:], ""], strict=False):
        if item != "...":
            found.append(item)
        elif len(before) == len(after) == 1 and after.isascii():
            found += map(chr, range(ord(before) + 1, ord(after)))
    return found
