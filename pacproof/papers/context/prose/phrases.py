"""A sentence as a line of lower-case words, with a mark in place of each formula and reference.

The marks are T3 for a term, S3 for a statement, D3 for a display, and R for a reference. The number is the
formula's place in `Phrase.formulas`. The rest of the grammar is written as patterns over such lines.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from unicodedata import normalize

from pacproof.papers.context.names import normalised
from pacproof.papers.context.prose.sentences import final_mark
from pacproof.papers.math.api import Link, is_statement, letters, parse_display, parse_formula
from pacproof.papers.math.syntax import Expr, Listing, items
from pacproof.papers.tex.document import Comment, Math, Part, Reference, Word
from pacproof.papers.tex.tokens import Token, Tokens, closing, commands, joined, made, text_at
from pacproof.runtime.errors import InputError

Rewrite = Callable[[Tokens], Tokens]
_Shown = Word | Math | Reference

_SIGNS = commands("le leq ge geq ne neq in subset subseteq sim to leqslant geqslant coloneqq") | set("=<>")
_INFIXES = _SIGNS | {"+", "-", r"\cdot", r"\times"}
_DOTS = commands("dots ldots cdots")
_HYPHENS = dict.fromkeys(range(0x2010, 0x2014), "-")
_UNSPOKEN = frozenset("`'\"∎\u2018\u2019\u201c\u201d")
_PREFIXES = ("non", "sub", "semi", "super")
_KEPT_BRACKETS = re.compile(
    r"(?:where|with|for|if|when|assuming|since|as|because|using|provided|recall|note|by|which|so|and"
    r"|the optim\w+)\b"
)
_SPELLINGS = {
    "i.i.d.": "iid",
    "i.i.d": "iid",
    "s.t.": "such that",
    "i.e.": "ie",
    "e.g.": "eg",
    "r.v.": "random variable",
}
_SPELLINGS |= {"a.s.": "almost surely", "w.p.": "with probability", "w.h.p.": "with high probability"}
_SPELLINGS |= {"w.l.o.g.": "wlog", "w.r.t.": "wrt", "p.s.d.": "psd", "iff": "if and only if"}
_SPELLINGS |= {"r.v.s": "random variables", "rvs": "random variables", "lipschitzian": "lipschitz"}


@dataclass(frozen=True, eq=False)
class Formula:
    """An inline formula has `expr` if it could be read, and a display has `links`."""

    math: Math
    letters: frozenset[str]
    expr: Expr | None = None
    links: tuple[Link, ...] = ()


@dataclass
class Phrase:
    text: str
    formulas: list[Formula] = field(default_factory=list)
    aside: list[Formula] = field(default_factory=list)  # in brackets that the grammar passes over
    absorbed: list[Formula] = field(default_factory=list)  # displays that have become a part of a term
    last: Link | None = None  # of the latest display

    def formula(self, mark: str) -> Formula:
        return self.formulas[int(mark[1:])]

    def marks(self, text: str) -> list[Formula]:
        return [self.formulas[int(number)] for number in re.findall(r"[TSD](\d+)", text)]

    def made(self, expr: Expr, words: str) -> str:
        """A mark for the formula that the words stand for."""
        parts = self.marks(words)
        self.absorbed += [part for part in parts if part.math.environment]
        self.formulas.append(Formula(replace(parts[0].math, environment=""), letters(expr), expr))
        return f"{'S' if is_statement(expr) else 'T'}{len(self.formulas) - 1}"

    def listed(self, text: str) -> str:
        """One mark for several terms, as in "T0 and T1"."""
        parts = self.marks(text)
        terms = [item for part in parts if part.expr for item in items(part.expr)]
        expr = Listing(tuple(terms)) if all(part.expr for part in parts) else None
        self.formulas.append(Formula(parts[0].math, frozenset().union(*(p.letters for p in parts)), expr))
        return f"T{len(self.formulas) - 1}"


def phrase_of(parts: list[Part], rewrite: Rewrite, after: Link | None) -> Phrase:
    """A display that opens with a sign goes on from the link that it comes `after`."""
    phrase, words = Phrase(""), list[str]()
    shown = _hyphens_outside([part for part in parts if not isinstance(part, Comment)])
    for part in _with_lists_joined(_with_pieces_joined(shown)):
        if isinstance(part, Math):
            phrase.formulas.append(formula := read(part, rewrite, after))
            after = phrase.last = formula.links[-1] if formula.links else after
            word = f"{_kind(formula)}{len(phrase.formulas) - 1}"
        else:
            word = "R" if isinstance(part, Reference) else _spelled(part.text)
        if not part.text or word in _UNSPOKEN:
            continue
        if word == "-" and words[-1:] == ["-"]:
            continue
        if words[-1:] == ["non"] and word.isalpha():
            words[-1] += word
        elif len(words) > 1 and words[-1] == "-" and not part.spaced and "R" not in (word, words[-2]):
            words[-2:] = [words[-2] + "-" * (words[-2] not in _PREFIXES) + word]
        else:
            words.append(word)
        if isinstance(part, Math) and final_mark(part) in (",", ";"):
            words.append(final_mark(part))
    is_tagged = len(words) > 3 and words[0] + words[2] == "[]" and words[1].isalpha()  # as in "[Todo] Fix n"
    phrase.text = _without_brackets(words[3 * is_tagged :], phrase)
    return phrase


def _spelled(word: str) -> str:
    """Text that was pasted from a PDF has ligatures and hyphens of its own."""
    plain = word.lower() if word.isascii() else normalize("NFKC", word).lower().translate(_HYPHENS)
    return _SPELLINGS.get(plain, plain)


def _hyphens_outside(parts: list[_Shown]) -> Iterator[_Shown]:
    """`$L-$smooth` is `$L$-smooth`."""
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        is_joined = isinstance(following, Word) and not following.spaced and following.text.isalpha()
        if is_joined and isinstance(part, Math) and len(part.tokens) > 1 and part.tokens[-1].text == "-":
            yield from (replace(part, tokens=part.tokens[:-1]), Word("-", part.span, spaced=False))
        else:
            yield part


def _with_pieces_joined(parts: Iterator[_Shown]) -> list[_Shown]:
    r"""`$x$ $> 0$`, `2$x > 1$` and `$x > 1$/2` are each one formula."""
    result: list[_Shown] = []
    for part in parts:
        last = result[-1] if result else None
        if not (isinstance(part, Math) or isinstance(last, Math)):
            result.append(part)
            continue
        left, right = _as_tokens(last) if last else (), _as_tokens(part)
        formula = next((each for each in (last, part) if isinstance(each, Math)), None)
        if not (last and formula and left and right):
            result.append(part)
        elif isinstance(last, Math) and isinstance(part, Math):
            is_one = left[-1].text in _INFIXES or right[0].text in _INFIXES - {"-"} or joined(right) == "-"
            is_one &= text_at(left, len(left) - 2) not in ("^", "_") or right[0].text in _INFIXES
            result[-1:] = [replace(last, tokens=[*left, *right])] if is_one else [last, part]
        else:
            is_one = not part.spaced and any(token.text in _SIGNS for token in formula.tokens)
            is_one &= part.text != "-" and not (last.text == "-" and not last.spaced)  # a hyphen or a dash
            result[-1:] = [replace(formula, tokens=[*left, *right])] if is_one else [last, part]
    return result


def _as_tokens(part: _Shown) -> Tokens:
    """Of an inline formula, or of a number or a sign that stands in the text."""
    if isinstance(part, Math):
        return () if part.environment else part.tokens
    if not (isinstance(part, Word) and re.fullmatch(r"\d+|[/%-]", part.text)):
        return ()
    place = Token("", part.span.file, part.span.line, part.span.column)
    return made(place, *([r"\%"] if part.text == "%" else part.text))


def read(math: Math, rewrite: Rewrite, after: Link | None = None) -> Formula:
    tokens = rewrite(math.tokens)
    if math.environment:
        links = (
            parse_display(tokens, one_formula="multline" in math.environment, after=after) if tokens else ()
        )
        found = [letters(link.formula) for link in links if link.formula is not None]
        is_partial = any(link.formula is None for link in links)
        return Formula(
            math, frozenset().union(*found, _loose_letters(tokens) if is_partial else ()), None, links
        )
    return Formula(math, *_inline(_Written(tuple((token.text, token.spaced) for token in tokens), tokens)))


@dataclass(frozen=True)
class _Written:
    spelling: tuple[tuple[str, bool], ...]
    tokens: Tokens = field(compare=False)


@lru_cache(maxsize=4096)
def _inline(written: _Written) -> tuple[frozenset[str], Expr | None]:
    """Most inline formulas of a paper occur many times."""
    with suppress(InputError):
        if written.tokens:
            expr = normalised(parse_formula(written.tokens))
            return letters(expr), expr
    return frozenset(_loose_letters(written.tokens)), None


def _kind(formula: Formula) -> str:
    if formula.math.environment:
        return "D"
    if formula.expr is None:
        return "S" if any(token.text in _SIGNS for token in formula.math.tokens) else "T"
    return "S" if is_statement(formula.expr) else "T"


def _loose_letters(tokens: Tokens) -> Iterator[str]:
    """The letters of a formula that cannot be read as a whole."""
    for position, token in enumerate(tokens[:2000]):
        yield from _letters_of((token.text,))
        if token.text[0] == "\\" and text_at(tokens, position + 1):
            window = tokens[position + 1 : position + 20]
            with suppress(InputError):
                end = closing(window, 0) if window[0].text == "{" else 0
                yield from _letters_of(tuple(part.text for part in [token, *window[: end + 1]]))


@lru_cache(maxsize=4096)
def _letters_of(texts: tuple[str, ...]) -> frozenset[str]:
    with suppress(InputError):
        return letters(parse_formula(made(Token("", "", 0, 0), *texts)))
    return frozenset()


def _with_lists_joined(parts: list[_Shown]) -> list[_Shown]:
    """`$k = 1$, $2$, ..., $n$` is one formula."""
    result: list[_Shown] = []
    position = 0
    while position < len(parts):
        part, position = parts[position], position + 1
        last = result[-2] if _is_dots(part) and len(result) > 1 and result[-1].text == "," else None
        if not isinstance(last, Math) or last.environment:
            result.append(part)
            continue
        tokens, following = (
            made(last.opener, r"\dots"),
            [each.text for each in parts[position : position + 2]],
        )
        if following[:1] == [","] and following[1:] and isinstance(end := parts[position + 1], Math):
            tokens, position = [*tokens, end.opener.spelled(","), *end.tokens], position + 2
        while (
            len(result) > 1
            and result[-1].text == ","
            and isinstance(item := result[-2], Math)
            and _is_inline(item)
        ):
            tokens, last = (
                [*item.tokens, item.closer.spelled(","), *tokens],
                replace(last, opener=item.opener),
            )
            del result[-2:]
            if any(token.text in _SIGNS for token in item.tokens):
                break
        result.append(replace(last, tokens=tokens))
    return result


def _is_inline(part: Part) -> bool:
    return isinstance(part, Math) and not part.environment


def _is_dots(part: Part) -> bool:
    if isinstance(part, Math):
        return len(part.tokens) == 1 and part.tokens[0].text in _DOTS
    return isinstance(part, Word) and part.text == "…"


def _without_brackets(words: list[str], phrase: Phrase) -> str:
    """A clause in brackets moves to the end of the sentence, and other remarks in brackets go."""
    kept, later, opened = list[str](), list[str](), list[int]()
    for word in words:
        if word == "(":
            opened.append(len(kept))
        elif word == ")" and opened:
            inside = " ".join(kept[(start := opened.pop()) :])
            del kept[start:]
            if kept[-1:] == ["bernoulli"] and re.fullmatch(r"T\d+", inside):
                kept[-1] += f"-{inside}"
            elif "D" in inside or re.fullmatch(r"[SR]\d*", inside):
                kept += inside.split()
            elif re.match(r"(for|if|when|assuming|provided) .*[TS]", inside):
                kept += [*inside.split(), ","]
            elif "S" in inside and _KEPT_BRACKETS.match(inside):
                later += [";", *inside.split()]
            else:
                phrase.aside += phrase.marks(inside)
        elif word not in (")", ".", "!", "?", "-", "[", "]"):
            kept.append(word)
    return " ".join(kept + later)
