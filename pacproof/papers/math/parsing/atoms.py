"""Tokens as a flat list of operands, signs and operators, each with its scripts. Brackets are one operand."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from pacproof.papers.math import vocabulary as words
from pacproof.papers.math.parsing import names
from pacproof.papers.math.parsing.bars import BETWEEN, EVALUATED, nesting, with_paired_bars
from pacproof.papers.math.parsing.environments import environment, prose
from pacproof.papers.math.parsing.spelling import script
from pacproof.papers.math.printing import latex
from pacproof.papers.math.syntax import (
    AND,
    DERIVATIVE,
    EXISTS,
    FOR_ALL,
    GIVEN,
    NOT,
    NOTHING,
    OR,
    Bracket,
    Expr,
    Juxtaposed,
    Listing,
    Mark,
    Number,
    Operation,
    Operator,
    Sub,
    Sup,
    Symbol,
    factors_of,
    product,
)
from pacproof.papers.tex.tokens import Cursor, Token, Tokens, joined, outermost, split, text_at
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_DIGITS

_PUNCTUATION = {*",;:", GIVEN, BETWEEN, FOR_ALL, EXISTS, NOT}
_SIGNS = words.RELATIONS | words.CONNECTIVES | words.INFIXES | _PUNCTUATION
_OPERATORS = words.FUNCTIONS | words.BIG_OPERATORS | words.GRADIENTS
_PARTNERS = {"(": ")]", "[": "])", r"\{": [r"\}"], r"\langle": [r"\rangle"], r"\llbracket": [r"\rrbracket"]}
_PARTNERS |= {rf"\l{name}": [rf"\r{name}"] for name in ("floor", "ceil", "vert", "Vert")}
_BARS = {r"\lvert": "|", r"\rvert": "|", r"\lVert": r"\|", r"\rVert": r"\|"}
_LATTICE = {AND: r"\wedge", OR: r"\vee"}
_DIFFERENTIALS = (Symbol("d"), Symbol(r"\mathrm{d}"))
_LOOSE = {*words.SIGNS, *words.RELATIONS, *words.SET_OPERATIONS, ",", "/"}


@dataclass(frozen=True)
class Head:
    """An operator that has not yet been given the term after it."""

    name: str
    token: Token
    below: Expr | None = None
    above: Expr | None = None
    is_grouped: bool = False  # braces follow, which hold its whole argument


Atom: TypeAlias = Expr | Token | Head
Parse: TypeAlias = Callable[[Tokens, Token, bool], Expr]


def is_differential(atom: Atom) -> bool:
    return atom in _DIFFERENTIALS


class Atoms(Cursor):
    """`parse` reads the insides of brackets and scripts; its last argument says that it is a subscript."""

    def __init__(self, tokens: Tokens, near: Token, parse: Parse, *, is_script: bool = False) -> None:
        super().__init__(with_paired_bars(tokens), near)
        self._parse, self._is_script, self._atoms = parse, is_script, list[Atom]()

    def read(self) -> list[Atom]:
        while self.peek():
            text = self.peek()
            if text in ("&", words.ROW, words.GAP):
                self.take()
            elif text == "{" and self._opened_out():
                continue
            elif text in (r"\cup", r"\cap", r"\otimes") and self.peek(1) == "_":
                self._atoms.append(self._head(r"\big" + text[1:], self.take()))
            elif text in _SIGNS:
                self._atoms.append(self.take())
            elif text == r"\text" and (said := prose(self, self._inner)) is not None:
                self._atoms += said
            elif text == EVALUATED:
                self.take()
                self._atoms.append(self._scripted(Mark("|")))
            else:
                self._operand_or_operator()
        return self._atoms

    def _inner(self, tokens: Tokens, *, is_script: bool = False) -> Expr:
        return self._parse(tokens, self.here, is_script)

    def _opened_out(self) -> bool:
        """Braces do not print, so they go. Where that changes the meaning, the formula is refused."""
        start, before = self.position, self._atoms[-1] if self._atoms else None
        inside = self.bracketed()
        after, end, self.position = self.peek(), self.position, start
        if outermost(inside, (r"\over", r"\choose")) or after in ("^", "_", "'", "!"):
            return False
        is_sum = any(n and inside[n - 1].text not in ("^", "_") for n in outermost(inside, words.SIGNS))
        if isinstance(before, Head) and before.name in words.FUNCTIONS and not is_sum:
            self._atoms[-1] = replace(before, is_grouped=True)
            return False
        is_free = before is None or (
            isinstance(before, Token) and before.text in _SIGNS - words.INFIXES | {"+"}
        )
        is_free |= isinstance(before, Head) and before.name in words.BIG_OPERATORS
        if is_sum and not (is_free and (not after or after in _SIGNS - words.TIMES - {"/"})):
            raise self.here.error("braces do not print, so readers will not see this group; use brackets")
        if isinstance(before, Token) and before.text == "/":
            return False
        self.tokens[start:end] = with_paired_bars(inside)
        return True

    def _operand_or_operator(self) -> None:
        token = self.here
        word = names.bare_word(self, is_script=self._is_script)
        if word in _OPERATORS or (not word and token.text in _OPERATORS):
            self._atoms.append(self._head(word or self.take().text, token))
            return
        operand = Symbol(word, span=token.span) if word else self._primary()
        if operand == Number("1") and self.peek() == "_":
            operand = Symbol(r"\mathbf{1}")
        spelled = latex(operand) if isinstance(operand, Symbol | Mark) else ""
        if isinstance(operand, Operator) and operand.body == NOTHING:
            self._atoms.append(Head(operand.name, token, operand.below, operand.above))
        elif spelled in words.OPERATOR_NAMES and not self._is_script:
            start, head = self.position, self._head(words.OPERATOR_NAMES[spelled], token)
            is_vector = spelled == r"\mathbf{1}" and not self._indicates(head)
            if is_vector or (head.below is None and self.peek() in ("", *_SIGNS - {"-"})):
                self.position = start
                self._atoms.append(self._scripted(operand))
            else:
                self._atoms.append(head)
        else:
            self._atoms.append(self._scripted(operand))

    def _indicates(self, head: Head) -> bool:
        """A bold 1 is also the vector of ones, whose subscript is its length."""
        is_length = isinstance(head.below, Symbol) and head.below.letter in "dkmnpKN"
        return head.above is None and (
            self.peek() in ("(", "[", r"\{") or not (head.below is None or is_length)
        )

    def _head(self, name: str, token: Token) -> Head:
        scripts: dict[str, Expr] = {}
        while self.peek() in ("^", "_"):
            kind = self.take().text
            found = self._inner(script(self), is_script=False)
            scripts[kind] = Listing((scripts[kind], found)) if kind in scripts else found
        if self.peek() == "'" and name in words.MOMENTS:
            scripts["^"] = Mark(self.take().text)
        return Head(name, token, scripts.get("_"), scripts.get("^"))

    def _scripted(self, base: Expr) -> Expr:
        while True:
            if self.accept("'"):
                base = names.primed(base, 1)
            elif self.accept("_"):
                base = names.with_subscript(base, self._script(is_subscript=True))
            elif self.peek() == "^":
                token = self.take()
                if (
                    self.peek() == "-"
                    and self.peek(1) in words.DIGITS
                    and not self.tokens[self.position + 1].spaced
                ):
                    raise token.error("put the whole exponent in braces")
                if isinstance(base, Operation) and base.sign == r"\frac":
                    raise token.error("a power of a bare fraction is ambiguous; add brackets")
                base = names.with_superscript(base, self._script(is_subscript=False, base=base))
            elif self.peek() == "!":
                self.take()
                base = Operation("!!" if self.accept("!") else "!", (base,))
            else:
                return base

    def _script(self, *, is_subscript: bool, base: Expr | None = None) -> Expr:
        tokens = script(self)
        text = joined(tokens)
        if text in _OPERATORS or text in _SIGNS or text in ("!", "'"):
            return Mark(r"\prime" if text == "'" else text)
        if text == "**":
            return Juxtaposed((Mark("*"), Mark("*")))
        is_label = isinstance(base, Symbol | Sub) and base != Symbol("e") and text.isalpha()
        try:
            if is_subscript and not outermost(tokens, words.RELATIONS):  # an index, as in X_{s \land t}
                tokens = [token.spelled(_LATTICE.get(token.text, token.text)) for token in tokens]
            return self._inner(tokens, is_script=is_subscript or is_label)
        except InputError:  # such as the t+ of a right limit: unknown notation, which depends on its letters
            if "{" in text and len(tokens) > 20:
                raise
            return product(*(names.letter(t) or Mark(t.text) for t in tokens if t.text not in ("{", "}")))

    def _primary(self) -> Expr:
        token = self.here
        text = token.text
        if text in words.DIGITS or (text == "." and self.peek(1) in words.DIGITS):
            return self._number()
        if text in _PARTNERS:
            return self._bracket()
        if text == "{":
            return self._group(self.bracketed())
        if text.startswith(r"\begin{"):
            return environment(token, self.bracketed(), self._inner)
        if text in ("^", "_"):
            return NOTHING
        self.take()
        if symbol := names.letter(token):
            return symbol
        if (text[0] != "\\" and text not in "#?.") or text in (r"\}", r"\rangle", r"\rvert", r"\rVert"):
            raise token.error(f"this {text} closes nothing" if text in ")]" else f"cannot read this {text}")
        return self._command(token)

    def _number(self) -> Number:
        digits = self.take().text
        while True:
            if self.peek() in words.DIGITS or (self.peek() == "." and self.peek(1) in words.DIGITS):
                if self.here.spaced and not self._has_thousands(0):
                    if self._is_script:
                        break
                    raise self.here.error("two numbers stand side by side")
                digits += self.take().text
            elif (self.peek(), self.peek(1), self.peek(2)) == ("{", ",", "}"):
                if not self._has_thousands(3):
                    raise self.here.error("a comma in a number is ambiguous; use a point for decimals")
                self.position += 3
            else:
                break
        if digits.count(".") > 1:
            raise self.here.error(f"{digits} is not a number")
        if len(digits) > MAX_DIGITS:
            raise self.here.error(f"a number has more digits than the limit of {MAX_DIGITS}")
        return Number(digits)

    def _has_thousands(self, ahead: int) -> bool:
        if not all(self.peek(ahead + n) in words.DIGITS for n in range(3)):
            return False
        return self.peek(ahead + 3) not in words.DIGITS or self.tokens[self.position + ahead + 3].spaced

    def _bracket(self) -> Expr:
        opener = self.here
        if opener.text in _BARS or opener.text == r"\llbracket":
            inside = self._between(opener.text, _PARTNERS[opener.text][0])
        else:
            inside = self._between_brackets()
        closer = self.tokens[self.position - 1]
        if opener.text == r"\{" and text_at(inside, 0) == r"\begin{array}":
            return environment(
                inside[0].spelled(r"\begin{cases}"), inside[1:-1], self._inner, has_columns=True
            )
        content = self._inner(inside)
        is_interval = isinstance(content, Listing) or (isinstance(content, Operation) and content.sign == ";")
        is_rounding = (opener.text, closer.text) == (r"\lfloor", r"\rceil")
        if (
            closer.text != _PARTNERS[opener.text][0]
            and not is_rounding
            and not (closer.text in _PARTNERS[opener.text] and is_interval)
        ):
            raise closer.error(f"this {closer.text} does not match its {opener.text}")
        return Bracket(_BARS.get(opener.text, opener.text), content, _BARS.get(closer.text, closer.text))

    def _between(self, opener: str, closer: str) -> Tokens:
        from_here, depth, brackets = self.position, 0, 0
        while self.peek():
            text = self.take().text
            brackets += nesting(text) if opener in _BARS else 0
            depth += 0 if brackets else (text == opener) - (text == closer)
            if depth == 0:
                return self.tokens[from_here + 1 : self.position - 1]
        raise self.tokens[from_here].error(f"this {opener} is never closed")

    def _between_brackets(self) -> Tokens:
        start, depth = self.position, 0
        while self.peek():
            depth += nesting(self.take().text)
            if depth == 0:
                return self.tokens[start + 1 : self.position - 1]
        raise self.tokens[start].error(f"this {self.tokens[start].text} is never closed")

    def _group(self, inside: Tokens) -> Expr:
        group = self._inner(inside, is_script=self._is_script)
        is_compound = isinstance(group, Juxtaposed) or (isinstance(group, Operation) and group.sign in _LOOSE)
        if not is_compound:
            return Bracket("(", group, ")") if isinstance(group, Sup) and self.peek() == "^" else group
        is_applied = len(parts := factors_of(group)) == 2 and isinstance(parts[1], Bracket)
        if self.peek() in ("^", "!") and not is_applied:
            raise inside[0].error("braces do not print, so readers will not see this group; use brackets")
        return Bracket("(", group, ")")

    def _command(self, token: Token) -> Expr:
        text = token.text
        if text == r"\frac":
            return fraction(self._inner(self.argument()), self._inner(self.argument()))
        if text == r"\binom":
            return Operation(text, (self._inner(self.argument()), self._inner(self.argument())))
        if text == r"\sqrt":
            degree = [self._inner(self.bracketed())] if self.peek() == "[" else []
            if self.peek() == "(":
                raise token.error(r"put the argument of \sqrt in braces")
            return Operation(text, (self._inner(script(self)), *degree))
        if text == r"\underbrace":
            inside = self._inner(self.argument())
            return inside if isinstance(inside, Symbol | Sub | Bracket) else Bracket("(", inside, ")")
        if text == r"\substack":
            return self._inner([t.spelled(",") if t.text == words.ROW else t for t in self.argument()])
        if text == r"\ref":
            return Mark(rf"\ref{{{joined(self.argument())}}}")
        if text in words.ACCENTS:
            return names.with_accent(text, self._inner(script(self)))
        if text in words.FONTS or text in words.WORD_FONTS:
            return self._in_font(token, script(self))
        arguments = []
        while self.peek() == "{" and text not in (r"\dots", r"\infty", *words.OPERATOR_NAMES):
            arguments.append(self._inner(self.bracketed()))
        return Operation(text, tuple(arguments)) if arguments else Mark(text)

    def _in_font(self, font: Token, inside: Tokens) -> Expr:
        word = names.as_word(inside)
        is_product = font.text == r"\mathbf" and len(word) == 2 and word not in ("Pr", "tr", "Tr", "KL")
        if word and not is_product:
            return names.word_symbol(font, word)
        stem, *scripts = split(inside, ("_", "^"))
        if scripts and (word := names.as_word(stem)) and font.text in words.WORD_FONTS:
            self.tokens[self.position : self.position] = inside[len(stem) :]
            return names.word_symbol(font, word)
        if font.text == r"\text" and not re.fullmatch(r"[\d.]+", joined(inside)):
            return Mark(rf"\text{{{joined(inside, spaces=True)}}}")
        plain = self._inner(inside)
        changed = plain if font.text in (r"\mathit", r"\operatorname") else names.in_font(font.text, plain)
        if isinstance(plain, Symbol) and plain.letter.startswith("\\") and font.text == r"\mathrm":
            return plain
        return Bracket("(", changed, ")") if isinstance(changed, Operation) else changed


def fraction(top: Expr, bottom: Expr) -> Expr:
    """A derivative, if a d or a partial sign opens both parts."""
    upper, lower = _after_differential(top), _after_differential(bottom)
    if upper is None or lower is None or lower[0] == NOTHING:
        return Operation(r"\frac", (top, bottom))
    return Operator(DERIVATIVE, upper[0], lower[0], upper[1])


def _after_differential(node: Expr) -> tuple[Expr, Expr | None] | None:
    """What follows the d, and the order."""
    first, *rest = factors_of(node)
    if isinstance(first, Operator) and first.name == r"\partial" and first.below is None:
        return product(*([first.body] if first.body != NOTHING or not rest else []), *rest), first.above
    base, order = (first.base, first.exponent) if isinstance(first, Sup) else (first, None)
    return (product(*rest) if rest else NOTHING, order) if is_differential(base) else None
