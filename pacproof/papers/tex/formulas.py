"""Taking one formula out of running text."""

import re

from pacproof.papers.tex.expansion.expander import Expander
from pacproof.papers.tex.expansion.stream import Stream
from pacproof.papers.tex.tokens import PARAGRAPH, Token, check_braces, commands, made, spelled_out
from pacproof.papers.tex.vocabulary import DISPLAYS, SILENT, WITH_COLUMNS
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_FORMULA_TOKENS

CLOSERS = {"$": "$", r"\(": r"\)", r"\begin{math}": r"\end{math}", r"\[": r"\]", "$$": "$$"}
CLOSERS |= {rf"\begin{{{name}}}": rf"\end{{{name}}}" for name in DISPLAYS}
INLINE = ("$", r"\(", r"\begin{math}")
# The bare forms, which definitions of environments use.
BARE = {rf"\{name}": rf"\begin{{{name}}}" for name in DISPLAYS}
BARE |= {rf"\end{name}": rf"\end{{{name}}}" for name in DISPLAYS}

_ENVIRONMENT_ENDS = {end for pair in CLOSERS.items() for end in pair if end.endswith("}")}
_INVISIBLE = commands("begingroup endgroup")
_INTERTEXTS = commands("intertext shortintertext")
_COUNTING = commands("addtocounter setcounter stepcounter refstepcounter")
_STOPS = re.compile(r"\\end\{(document|proof|theorem|lemma)\}|\\(sub)*section")


def environment_of(opener: Token) -> str:
    """Empty for an inline formula."""
    return "" if opener.text in INLINE else opener.text.partition("{")[2].rstrip("}") or "displaymath"


def takes_dollar(stream: Stream) -> bool:
    following = stream.peek()
    return following is not None and not following.spaced and stream.accept("$")


class FormulaReader:
    """A formula that is never closed ends where TeX would stop: at a blank line, or at the next display."""

    def __init__(self, opener: Token, stream: Stream, expander: Expander) -> None:
        self.tokens, self.comments, self.closer = list[Token](), list[Token](), opener
        self.environment = environment_of(opener)
        self.error: InputError | None = None
        self._opener, self._stream, self._expander = opener, stream, expander

    def read(self) -> None:
        conditionals = self._expander.conditionals
        conditionals.in_math = True
        try:
            self._arguments()
            self._body()
            check_braces(self.tokens)
        except InputError as error:
            self.error = self.error or error
        finally:
            conditionals.in_math = False
        self.tokens = [] if self.error else _unquoted(self.tokens)

    def _arguments(self) -> None:
        opener, stream = self._opener, self._stream
        if WITH_COLUMNS.match(self.environment):
            stream.optional(opener)
            columns = stream.name(opener)
            self.environment = columns if self.environment == "empheq" else self.environment
        elif self.environment.startswith(("dmath", "dgroup")):
            stream.optional(opener)
        elif "numcases" in self.environment and (left := stream.argument(opener)):
            body = stream.until(closer := CLOSERS[opener.text], opener)
            start, end, last = made(opener, r"\begin{cases}", r"\end{cases}", closer)
            stream.put_back([*left, start, *body, end, last])

    def _body(self) -> None:
        opener, stream, depth = self._opener, self._stream, 0
        closer = CLOSERS[opener.text]
        for token in stream:
            text = token.text
            if text[0] == "\\":
                if self._expands(token) or text in _INVISIBLE:
                    continue
                text = BARE.get(text, text)
            elif text == "$" and closer == "$$" and depth <= 0 and takes_dollar(stream):
                text = "$$"
            if text == closer and (depth <= 0 or closer != "$"):
                self.closer = token
                return
            if text in _INTERTEXTS and depth <= 0 and closer.endswith("}"):
                if self._is_interrupted(token):
                    return
            elif text in _ENVIRONMENT_ENDS and (closer in ("$$", r"\]") or "dgroup" in closer):
                self._nested(token)
            elif text == PARAGRAPH or _STOPS.fullmatch(text) or (text in CLOSERS and text not in INLINE):
                stream.put_back([token])
                break
            elif text[0] == "%":
                self.comments.append(token)
            elif len(self.tokens) > MAX_FORMULA_TOKENS:
                message = f"the formula is longer than the limit of {MAX_FORMULA_TOKENS} tokens"
                self.error = self.error or token.error(message)
            else:
                depth += (text == "{") - (text == "}")
                self.tokens += spelled_out(token)
        raise opener.error(f"this {opener.text} is not closed before the paragraph ends")

    def _is_interrupted(self, command: Token) -> bool:
        """Words between the rows may assume or define something, so they part the display in two."""
        words = self._stream.argument(command)
        if all(token.text.isalnum() or token.text in ",.:;" for token in words):
            return False
        self.closer = command
        columns = made(command, "{", "1", "}") if WITH_COLUMNS.match(self.environment) else []
        self._stream.put_back([*words, words[-1].spelled(self._opener.text), *columns])
        return True

    def _nested(self, token: Token) -> None:
        """Markdown puts environments inside $$."""
        if token.text.startswith(r"\begin"):
            self.environment = environment_of(token)
            if WITH_COLUMNS.match(self.environment):
                self._stream.argument(token)
        elif "dmath" in token.text:
            self.tokens.append(token.spelled("\\\\"))

    def _expands(self, token: Token) -> bool:
        try:
            if token.text in (r"\ensuremath", r"\index"):
                argument = self._stream.argument(token)
                self._stream.put_back(argument if token.text == r"\ensuremath" else ())
                return True
            if token.text in _COUNTING:
                for _ in range(SILENT[token.text]):
                    self._stream.argument(token)
                return True
            return self._expander.step(token, self._stream)
        except InputError as error:
            self._stream.drop_expansion()
            self.error = self.error or error
            return True


def _unquoted(tokens: list[Token]) -> list[Token]:
    """TeX refuses a bare #, so a pair of them is for a preprocessor: it quotes a name from code."""
    marks = [position for position, token in enumerate(tokens) if token.text == "#"]
    for start, end in reversed(list(zip(marks[::2], marks[1::2], strict=False))):
        name = tokens[start + 1 : end]
        font = made(tokens[start], r"\mathtt") if len(name) > 1 else []
        tokens[start : end + 1] = [*font, *made(name[0], "{"), *name, *made(name[0], "}")] if font else name
    return tokens
