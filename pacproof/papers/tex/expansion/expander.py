"""Expanding a paper's macros, and keeping track of what they mean."""

from collections.abc import Callable

from pacproof.papers.tex.expansion.conditionals import Conditionals
from pacproof.papers.tex.expansion.definitions import (
    COMMAND_DEFINERS,
    ENVIRONMENT_DEFINERS,
    Macro,
    Unexpandable,
    alphabet,
    read_arguments,
    read_environment,
)
from pacproof.papers.tex.expansion.stream import Stream
from pacproof.papers.tex.tokens import (
    Token,
    Tokens,
    commands,
    is_wrapped,
    joined,
    made,
    spelled_out,
    split,
    text_at,
)
from pacproof.runtime.limits import MAX_EXPANSION, MAX_FORMULA_TOKENS, MAX_MACRO_DEPTH, MAX_TEX_DEPTH

_GLOBAL = commands("gdef xdef")
_PREFIXES = commands(
    "global long protected outer noexpand protect makeatletter makeatother relax ignorespaces"
)
_NAMED = commands("begin end label")


class Expander:
    """`fixed` says which names keep their usual meaning, whatever the paper defines."""

    def __init__(self, fixed: Callable[[str], bool]) -> None:
        self.macros: dict[str, Macro] = {}
        self.conditionals = Conditionals(self.macros, self.expanded)
        self.allowance = MAX_EXPANSION  # the reader adds to it for each file
        self._fixed = fixed
        self._shadowed: list[dict[str, Macro | None]] = []  # for each open group
        self._spent = self._nested = 0  # tokens made since the last one that came from a file
        self._actions: dict[str, Callable[[Token, Stream], object]] = {
            **dict.fromkeys(COMMAND_DEFINERS, self._define_command),
            **dict.fromkeys(ENVIRONMENT_DEFINERS, self._define_environment),
            **dict.fromkeys(_PREFIXES, lambda token, stream: None),
            **dict.fromkeys(_NAMED, self._name),
            **dict.fromkeys(commands("let LetLtxMacro NewCommandCopy"), self._let),
            r"\expandafter": self._expand_after,
            r"\csname": self._name_command,
            r"\foreach": self._for_each,
            **dict.fromkeys(
                commands("newglossaryentry glsxtrnewsymbol newabbreviation newacronym"), self._define_entry
            ),
            **dict.fromkeys(
                commands("gls Gls glspl glssymbol glsentrytext glsentryname glstext"), self._entry
            ),
            r"\mathchoice": _in_display_style,
        }

    def open_group(self) -> None:
        self._shadowed.append({})

    def close_group(self) -> None:
        for name, macro in self._shadowed.pop().items() if self._shadowed else ():
            self.macros.pop(name, None)
            self.macros.update({name: macro} if macro else {})

    def define(self, name: str, macro: Macro, *, is_global: bool = False) -> None:
        if self._fixed(name):
            return
        old = self.macros.get(name)
        if self.conditionals.in_doubt and old and not old.means(macro):
            macro = Macro((), refusal=r"its meaning depends on an \if")
        if self._shadowed and not is_global:
            self._shadowed[-1].setdefault(name, old)
        self.macros[name] = macro

    def step(self, token: Token, stream: Stream) -> bool:
        """If the token is a macro or a part of the macro language, act on it and return True."""
        text = token.text
        if text in self.macros and not token.builtin:
            self._substitute(token, self.macros[text], stream)
        elif text in self._actions:
            self._actions[text](token, stream)
        else:
            return self.conditionals.step(token, stream)
        return True

    def expanded(self, tokens: Tokens) -> list[Token]:
        """The tokens with all macros expanded, and one token for each letter."""
        stream, result = Stream(tokens), list[Token]()
        self._enter(tokens)
        try:
            for token in stream:
                if token.text[0] != "\\" or not self.step(token, stream):
                    result += spelled_out(token)
                if len(result) > MAX_FORMULA_TOKENS:
                    raise token.error(f"the formula is longer than the limit of {MAX_FORMULA_TOKENS} tokens")
        finally:
            self._nested -= 1
        return result

    def _enter(self, tokens: Tokens) -> None:
        if tokens and self._nested >= MAX_TEX_DEPTH:
            raise tokens[0].error(f"macros are nested deeper than the limit of {MAX_TEX_DEPTH}")
        self._nested += 1

    def _substitute(self, use: Token, macro: Macro, stream: Stream) -> None:
        """Replace the macro's arguments in the stream by its body, placed at the use."""
        limit = MAX_TEX_DEPTH if self.conditionals.in_math else MAX_MACRO_DEPTH
        if use.depth >= limit:
            raise use.error(f"the macro {use.text} is recursive, or nested deeper than the limit of {limit}")
        if macro.refusal:
            raise Unexpandable(f"{use.text} cannot be expanded: {macro.refusal}", use.span)
        numbered = {str(n): argument for n, argument in enumerate(read_arguments(use, macro, stream), 1)}
        file, line, column, depth = use.file, use.line, use.column, use.depth + 1
        result: list[Token] = []
        body = iter(macro.body)
        for token in body:
            if token.text != "#":
                result.append(Token(token.text, file, line, column, token.spaced, depth, token.builtin))
                continue
            argument = numbered.get(next(body, token).text, [use.spelled("#")])
            result += [part._replace(depth=depth) for part in argument]
            if argument and len(result) <= MAX_FORMULA_TOKENS:
                result[-len(argument)] = result[-len(argument)]._replace(spaced=token.spaced)
            elif argument:
                break
        self._spend(use, len(result) + 1)
        result[:1] = [token._replace(spaced=use.spaced) for token in result[:1]]
        stream.put_back(result)

    def _spend(self, use: Token, count: int) -> None:
        self._spent = count + (self._spent if use.depth else 0)
        self.allowance -= count
        if self._spent > MAX_FORMULA_TOKENS:
            raise use.error(f"the macro {use.text} grows past the limit of {MAX_FORMULA_TOKENS} tokens")
        if self.allowance < 0:
            self.macros.clear()
            self._shadowed.clear()
            self.allowance = MAX_FORMULA_TOKENS
            raise use.error(f"the paper's macros have made more than the limit of {MAX_EXPANSION} tokens")

    def _define_command(self, command: Token, stream: Stream) -> None:
        stream.accept("*")
        name = joined(stream.argument(command))
        macro = COMMAND_DEFINERS[command.text](command, stream)
        if command.text in (r"\edef", r"\xdef"):
            # Where the name is left in its own body, that is the meaning which LaTeX gave it before.
            body = [
                token._replace(builtin=token.builtin or token.text == name)
                for token in self.expanded(macro.body)
            ]
            macro = Macro(body, macro.parameters)
        if not (command.text.lower().startswith(r"\provide") and name in self.macros):
            self.define(name, macro, is_global=command.text in _GLOBAL)

    def _define_environment(self, command: Token, stream: Stream) -> None:
        name, start, end = read_environment(command, stream)
        opening, closing = made(command, r"\begingroup", r"\endgroup")
        self.define(rf"\begin{{{name}}}", Macro([opening, *start.body], start.parameters))
        self.define(rf"\end{{{name}}}", Macro([*end.body, closing]))

    def _define_entry(self, command: Token, stream: Stream) -> None:
        """A glossary keeps notation too."""
        stream.optional(command)
        key, body = stream.name(command), stream.argument(command)
        if command.text in (r"\newabbreviation", r"\newacronym"):
            stream.argument(command)
        fields = {field[0].text: field[2:] for field in split(body, ",") if text_at(field, 1) == "="}
        body = fields.get("text") or fields.get("name") or body
        self.define(rf"\gls{{{key}}}", Macro(body[1:-1] if is_wrapped(body, "{") else body), is_global=True)

    def _entry(self, command: Token, stream: Stream) -> None:
        _ = stream.accept("*") or stream.accept("+"), stream.optional(command)
        key = stream.name(command)
        body = self.macros.get(rf"\gls{{{key}}}", Macro(made(command, r"\text", "{", *key, "}"))).body
        bare = [token for token in body if token.text != "$"]
        self._substitute(command, Macro(bare if self.conditionals.in_math else body), stream)

    def _let(self, command: Token, stream: Stream) -> None:
        name = joined(stream.argument(command))
        stream.accept("=")
        meaning = stream.argument(command) if command.text != r"\let" else [stream.single() or command]
        if joined(meaning) in (r"\relax", r"\undefined", r"\@undefined"):
            self.macros.pop(name, None)
        elif not self.conditionals.let(name, joined(meaning)):
            own = self.macros.get(joined(meaning))
            self.define(name, own or Macro([token._replace(builtin=True) for token in meaning]))

    def _name(self, command: Token, stream: Stream) -> None:
        r"""`\begin{#1}` becomes one token, now that the name is known."""
        name = joined(self.expanded(stream.argument(command)), spaces=True)
        stream.put_back([command.spelled(f"{command.text}{{{name}}}")])

    def _expand_after(self, command: Token, stream: Stream) -> None:
        first, second = stream.single(), stream.single()
        self._enter([command])
        try:
            if second and not self.step(second, stream):
                stream.put_back([second])
        finally:
            self._nested -= 1
        stream.put_back([first] if first else [])

    def _name_command(self, command: Token, stream: Stream) -> None:
        name = "".join(token.text for token in self.expanded(stream.until(r"\endcsname", command)))
        stream.put_back([command.spelled(f"\\{name}")] if name else [])

    def _for_each(self, command: Token, stream: Stream) -> None:
        r"""The `\foreach \x in {A,...,Z} {...}` that defines an alphabet of macros."""
        variable = stream.single()
        if variable is None or not stream.accept("in") or not stream.sees("{"):
            return
        values = alphabet(stream.argument(command))
        body = stream.argument(command)
        self._spend(command, len(values) * len(body))
        for value in filter(None, reversed(values)):
            each = [token.spelled(value) if token.text == variable.text else token for token in body]
            stream.put_back([token._replace(depth=command.depth + 1) for token in each])


def _in_display_style(command: Token, stream: Stream) -> None:
    first, *_ = (stream.argument(command) for _ in range(4))
    stream.put_back(first)
