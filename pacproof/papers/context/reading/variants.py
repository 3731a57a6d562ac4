r"""`\epsilon` and `\varepsilon` are one letter, until a sentence introduces each of them."""

from pacproof.papers.math.vocabulary import VARIANTS
from pacproof.papers.tex.document import Math, Part
from pacproof.papers.tex.tokens import Tokens, made


class Variants:
    def __init__(self) -> None:
        self._apart: set[str] = set()

    def note(self, parts: list[Part]) -> None:
        inline = (part for part in parts if isinstance(part, Math) and not part.environment)
        first = {part.tokens[0].text for part in inline if part.tokens}
        self._apart.update(shape for shape, letter in VARIANTS.items() if {shape, letter} <= first)

    def told_apart(self, tokens: Tokens) -> Tokens:
        if not self._apart:
            return tokens
        spelled = (
            made(each, "{", r"\mathsf", "{", each.text, "}", "}") if each.text in self._apart else [each]
            for each in tokens
        )
        return [token for run in spelled for token in run]
