r"""TeX's `\if` and the tests of LaTeX and its packages.

Where the outcome is not known here, both branches are read, so that no display is lost.
"""

from collections.abc import Callable, Mapping

from pacproof.papers.tex.expansion.definitions import NO_VALUE, TRUE, Macro
from pacproof.papers.tex.expansion.stream import Stream
from pacproof.papers.tex.tokens import Token, Tokens, commands, joined, made

_IS_EMPTY = commands("ifstrempty ifblank @ifmtarg")
_WITH_ARGUMENTS = (
    commands("iff ifthenelse ifstrequal iftoggle ifbool ifdef ifundef ifdefempty ifcsdef") | _IS_EMPTY
)
_XPARSE = {
    rf"\If{name}{branches}": (marker, is_equal, branches)
    for name, marker, is_equal in (
        ("NoValue", NO_VALUE, True),
        ("Value", NO_VALUE, False),
        ("Boolean", TRUE, True),
    )
    for branches in ("TF", "T", "F")
}


def _is_conditional(text: str) -> bool:
    return text.startswith(r"\if") and text not in _WITH_ARGUMENTS


class Conditionals:
    def __init__(self, macros: Mapping[str, Macro], expanded: Callable[[Tokens], list[Token]]) -> None:
        self.in_math = False
        self._macros, self._expanded = macros, expanded
        self._flags: dict[str, bool | None] = {r"\iftrue": True, r"\iffalse": False}
        self._open: list[bool] = []  # for each, whether its outcome is known
        self._doubts = 0

    @property
    def in_doubt(self) -> bool:
        return self._doubts > 0

    @property
    def depth(self) -> int:
        return len(self._open)

    def close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            self._doubts -= not self._open.pop()

    def forget_flags(self, kept: set[str]) -> None:
        """A package's own flags follow its options, which are not read."""
        self._flags.update(dict.fromkeys(self._flags.keys() - kept))

    def flags(self) -> set[str]:
        return set(self._flags)

    def let(self, name: str, meaning: str) -> bool:
        if _is_conditional(name) and _is_conditional(meaning):
            self._flags[name] = None if self.in_doubt else self._flags.get(meaning)
            return True
        return False

    def step(self, token: Token, stream: Stream) -> bool:
        text = token.text
        if text == r"\newif":
            self._flags[(stream.single() or token).text] = False
        elif text == r"\fi":
            self.close_to(max(0, self.depth - 1))
        elif text == r"\else":
            if self._open and self._open[-1]:
                self._open.pop()
                _skip(stream, to_else=False)
        elif _is_conditional(text):
            outcome = self._outcome(token, stream)
            if outcome is not False or _skip(stream, to_else=True):
                self._open.append(outcome is not None)
                self._doubts += outcome is None
        elif (flag := rf"\if{text[1:].removesuffix('true').removesuffix('false')}") in self._flags:
            if not text.endswith(("true", "false")):
                return False
            self._flags[flag] = None if self.in_doubt else text.endswith("true")
        else:
            return self._choose(token, stream)
        return True

    def _outcome(self, test: Token, stream: Stream) -> bool | None:
        if test.text == r"\ifmmode":
            return self.in_math
        if test.text == r"\ifdefined":
            return True if (stream.single() or test).text in self._macros else None
        if test.text == r"\ifx":
            first, second = ((stream.single() or test).text for _ in range(2))
            if first == second:
                return True
            if first in self._macros and second in self._macros:
                return self._macros[first].means(self._macros[second])
            is_command = [text[0] == "\\" and text not in self._macros for text in (first, second)]
            return None if all(is_command) and "undefined" in first + second else False
        if test.text == r"\if" and stream.accept(r"\relax") and stream.accept(r"\detokenize"):
            return not stream.argument(test) and stream.accept(r"\relax")
        if test.text == r"\ifnum":
            return self._compare(test, stream)
        return self._flags.get(test.text)

    def _compare(self, test: Token, stream: Stream) -> bool | None:
        r"""`\ifnum\draft=1`, with one digit or macro on each side."""
        left, sign, right = (joined(self._expanded([stream.single() or test.spelled("?")])) for _ in range(3))
        following = stream.peek()
        goes_on = following is not None and following.text.isdecimal() and not following.spaced
        if goes_on or not (left.isdecimal() and right.isdecimal()) or len(left + right) > 18:
            return None
        return {"=": int(left) == int(right), "<": int(left) < int(right), ">": int(left) > int(right)}.get(
            sign
        )

    def _choose(self, test: Token, stream: Stream) -> bool:
        """The tests that take their branches as arguments."""
        text, branches, outcome = test.text, "TF", None
        if text in _XPARSE:
            marker, is_equal, branches = _XPARSE[text]
            outcome = (joined(stream.argument(test)) == marker) == is_equal
        elif text in _IS_EMPTY:
            outcome = not stream.argument(test)
        elif text == r"\ifstrequal":
            outcome = stream.name(test) == stream.name(test)
        elif text == r"\ifthenelse":
            outcome = self._if_then(test, Stream(stream.argument(test)))
        elif text in (r"\@ifstar", r"\@ifnextchar"):
            wanted = "*" if text == r"\@ifstar" else stream.name(test)
            yes, no = stream.argument(test), stream.argument(test)
            stream.put_back(yes if (stream.accept if text == r"\@ifstar" else stream.sees)(wanted) else no)
            return True
        elif text in _WITH_ARGUMENTS - {r"\iff"} or text in (r"\@ifundefined", r"\@ifpackageloaded"):
            stream.argument(test)
        else:
            return False
        written = {branch: stream.argument(test) for branch in branches}
        if outcome is None:
            opening, closing = made(test, r"\ifunknown", r"\fi")
            stream.put_back([opening, *written["T"], *written["F"], closing])
        else:
            stream.put_back(written.get("T" if outcome else "F", ()))
        return True

    def _if_then(self, test: Token, condition: Stream) -> bool | None:
        outcome = None
        if condition.accept(r"\isempty"):
            outcome = not condition.argument(test)
        elif condition.accept(r"\equal"):
            first, second = (joined(self._expanded(condition.argument(test))) for _ in range(2))
            outcome = first == second
        return None if condition.peek() else outcome


def _skip(stream: Stream, *, to_else: bool) -> bool:
    r"""Pass over a branch. Returns whether it ended at an \else."""
    depth, before = 1, ""
    for token in stream:
        depth += (_is_conditional(token.text) and before != r"\newif") - (token.text == r"\fi")
        if depth == 0 or (to_else and depth == 1 and token.text == r"\else"):
            return depth > 0
        if token.text == r"\begin{document}":
            stream.put_back([token])
            break
        before = token.text
    return False
