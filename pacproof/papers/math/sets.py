"""Membership of an interval or a set of numbers, as comparisons."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import TypeAlias

from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.math.ambiguity import Ambiguity
from pacproof.papers.math.context import Context, NotAStep, comments_for
from pacproof.papers.tex.tokens import Token, Tokens, closing, is_wrapped, joined, split

Read: TypeAlias = Callable[[Tokens], Term]

_NUMBER_SET = re.compile(r"(?:\\math(?:bb|bf|rm) ?)([NZR])(?:[_^](.+))?")
_FROM = re.compile(r"(>|\\ge|<|\\le)(-?\d+)")
_ORDER = {">": ">", r"\ge": ">=", "<": "<", r"\le": "<="}


def membership(member: Term, sign: Token, tokens: Tokens, read: Read, context: Context) -> list[Term]:
    """What `member \\in tokens` says."""
    whole, *removed = split(tokens, [r"\setminus"])
    facts = _member_of(member, sign, whole, read, context)
    for part in removed:
        if not is_wrapped(part, r"\{"):
            raise sign.error(rf"only listed numbers can follow \setminus, not {joined(part)}")
        facts += [t.ne(member, read(value)) for value in split(part[1:-1], ",")]
    return facts


def _member_of(member: Term, sign: Token, tokens: Tokens, read: Read, context: Context) -> list[Term]:
    if known := _NUMBER_SET.fullmatch(re.sub("[{}]", "", joined(tokens))):
        if member.op == "var":
            context.found.declared.add(member.name)
        if (limits := _limits(member, known[1], known[2] or "", tokens, context)) is not None:
            return [t.integer(member)] * (known[1] != "R") + limits
    elif limits_of_range := integer_range(tokens, read):
        return [t.integer(member), t.within(member, *limits_of_range)]
    elif tokens and tokens[0].text in ("(", "[", r"\{") and closing(tokens, 0) == len(tokens) - 1:
        parts = split(tokens[1:-1], ",")
        if tokens[0].text == r"\{":
            values = [read(part) for part in parts]
            whole = [t.integer(member)] * all(map(t.is_whole, values))
            return [*whole, t.any_of(*(t.eq(member, value) for value in values))]
        if len(parts) == 2:
            return _interval(member, tokens[0].text + tokens[-1].text, parts, read)
    raise NotAStep(f"{joined(tokens)} is not an interval or a known set of numbers", sign.span)


def _interval(member: Term, brackets: str, ends: list[Tokens], read: Read) -> list[Term]:
    facts = []
    if joined(ends[0]) != r"-\infty":
        facts.append(t.apply("<" if brackets[0] == "(" else "<=", read(ends[0]), member))
    if joined(ends[1]) not in (r"\infty", r"+\infty"):
        facts.append(t.apply("<" if brackets[1] == ")" else "<=", member, read(ends[1])))
    return [t.all_of(*facts)] if facts else []


def _limits(member: Term, letter: str, mark: str, tokens: Tokens, context: Context) -> list[Term] | None:
    """Authors differ on whether the naturals, and the sets marked with a plus, hold 0."""
    if bound := _FROM.fullmatch(mark):
        if letter == "N" and bound[1] in ("<", r"\le"):
            return None
        return [t.apply(_ORDER[bound[1]], member, int(bound[2]))]
    positive, written = member > 0 if letter == "R" else member >= 1, joined(tokens)
    if (
        mark == "++"
        or (letter == "N" and mark in ("+", "*", "1"))
        or (letter == "Z" and re.search(r"\^\{?\+", written))
    ):
        return [positive]
    if (letter, mark) == ("N", "0"):
        return [member >= 0]
    if (letter, mark) == ("N", "") or mark == "+":
        setting = "naturals" if letter == "N" else ""
        base = rf"\mathbb{{{letter}}}"
        options = (base + "_{>0}", base + r"_{\ge 0}")
        comments = comments_for(setting) if setting else ()
        ambiguity = Ambiguity(written, options, f"write {' or '.join(options)}", tokens[0].span, comments)
        return [member >= 0 if context.choose(ambiguity, setting) else positive]
    return None if mark else []


def integer_range(tokens: Tokens, read: Read) -> tuple[Term, Term] | None:
    """The ends of [n], \\{1, \\dots, n\\} or \\{0, 1, 2, \\dots\\}."""
    parts = split(tokens[1:-1], ",")
    if is_wrapped(tokens, "[") and len(parts) == 1:
        return t.ONE, read(parts[0])
    texts = [joined(part) for part in parts]
    if not is_wrapped(tokens, r"\{") or r"\dots" not in texts[1:][-2:]:
        return None
    first = [read(part) for part in parts[: texts.index(r"\dots")]]
    if not first or any(not t.is_whole(a) or b is not t.num(a.value + 1) for a, b in pairwise(first)):
        raise tokens[0].error("a range with dots must go up in steps of 1")
    return first[0], t.OO if texts[-1] == r"\dots" else read(parts[-1])
