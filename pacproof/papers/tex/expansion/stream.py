"""Tokens in order, with TeX's ways of taking an argument."""

from collections.abc import Iterable

from pacproof.papers.tex.tokens import Token, Tokens, joined, spelled_out
from pacproof.runtime.limits import MAX_FORMULA_TOKENS, MAX_UNCLOSED


class Stream:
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
        if token:
            self._returned.append(token)
        return token

    def sees(self, text: str) -> bool:
        token = self.peek()
        return token is not None and token.text == text

    def accept(self, text: str) -> bool:
        return self.sees(text) and bool(next(self))

    def single(self) -> Token | None:
        """One token in TeX's sense: of a word, its first letter."""
        if token := next(self, None):
            token, *rest = spelled_out(token)
            self.put_back(rest)
        return token

    def argument(self, owner: Token) -> Tokens:
        token = self.single()
        if token is None or token.text == "}":
            self.put_back([token] if token else [])
            raise owner.error(f"{owner.text} is missing an argument")
        return self.until("}", token) if token.text == "{" else [token]

    def name(self, owner: Token) -> str:
        return joined(self.argument(owner), spaces=True).strip()

    def optional(self, owner: Token, opener: str = "[", closer: str = "]") -> Tokens | None:
        return self.until(closer, owner.spelled(opener)) if self.accept(opener) else None

    def until(self, closer: str, opener: Token) -> Tokens:
        """What stands before `closer`, outside braces. The closer is dropped."""
        inside: list[Token] = []
        depth = 0
        for token in self:
            if depth <= 0 and token.text == closer:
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
        if opener.text == "{":
            raise opener.error("unbalanced braces: this { is never closed")
        raise opener.error(f"no {closer} closes this {opener.text}")

    def drop_expansion(self) -> None:
        """Forget what macros have made and is still unread."""
        while self._returned and self._returned[-1].depth:
            self._returned.pop()
