"""Tokens to terms: sums, products, powers and brackets."""

from pacproof.language.sizes import past_limit
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.papers.limits import MAX_DEPTH, MAX_READINGS
from pacproof.papers.math import applications, atoms, functions, sums
from pacproof.papers.math.ambiguity import TOO_MANY_READINGS, Ambiguity
from pacproof.papers.math.context import Context, comments_for
from pacproof.papers.math.names import letter
from pacproof.papers.tex import symbols
from pacproof.papers.tex.spelling import script
from pacproof.papers.tex.symbols import DIGITS, SIGNS, TIMES
from pacproof.papers.tex.tokens import BRACKETS, Cursor, Token, Tokens, joined, outermost, too_deep
from pacproof.runtime.errors import InputError

_STARTS = {*DIGITS, *BRACKETS, *symbols.FUNCTIONS, *symbols.BIG_OPERATORS, *symbols.MARK_NAMES}
_STARTS |= {*symbols.WORD_FONTS, *symbols.commands("frac binom sqrt |")}
_INFIX = {r"\over": "div", r"\choose": "binom"}
_LATTICE = {r"\wedge": "min", r"\vee": "max"}
_ADVICE = {
    ",": "if it is a decimal comma, write a point",
    r"\dots": r"write the sum with \sum",
    r"\infty": "it can only be the upper limit of a sum",
    r"\pm": "write the two cases apart",
    r"\top": "vectors and matrices are not read",
    symbols.GAP: r"if the two sides of the space or line break are factors, write \cdot between them",
    "^": "a second superscript needs brackets",
}


def read_term(tokens: Tokens, near: Token, context: Context) -> Term:
    """All of the tokens, as one term."""
    parser = Parser(tokens, near, context)
    if cuts := outermost(tokens, _INFIX):
        infix = tokens[cuts[-1]]
        if cuts[1:]:
            raise infix.error(f"a second {infix.text} needs braces")
        top, bottom = parser.term(tokens[: cuts[0]]), parser.term(tokens[cuts[0] + 1 :])
        return parser.checked(t.apply(_INFIX[infix.text], top, bottom))
    term = parser.expression()
    if parser.peek():
        raise parser.unexpected()
    return term


class Parser(Cursor):
    def __init__(self, tokens: Tokens, near: Token, context: Context) -> None:
        super().__init__(tokens, near)
        self.context = context
        self.open_bars = 0
        self.indices: list[str] = []  # of the sums read so far, outside all brackets

    def term(self, tokens: Tokens) -> Term:
        return read_term(tokens, self.here, self.context)

    def script_term(self) -> Term:
        if self.peek() in ("(", "[", *SIGNS):
            raise self.here.error(f"TeX takes only the {self.peek()} here; put the whole argument in braces")
        return self.term(script(self))

    def checked(self, term: Term) -> Term:
        if cause := past_limit(term):
            raise self.here.error(cause)
        return term

    def unexpected(self) -> InputError:
        text = self.peek()
        if not text:
            return self.here.error(f"a term is missing next to {self.here.text}")
        if text in _ADVICE:
            shown = "wide space" if text == symbols.GAP else text
            return self.here.error(f"unexpected {shown}; {_ADVICE[text]}")
        is_command = text[0] == "\\" and text[1:2].isalpha()
        return self.here.error(f"{text} is outside the grammar" if is_command else f"unexpected {text}")

    def at_factor(self) -> bool:
        """Whether a factor starts here. Between plain bars, a bar after a factor is the closing one."""
        text = self.peek()
        if text == "|":
            return not self.open_bars
        return text in _STARTS or letter(text) is not None

    def expression(self) -> Term:
        start = self.position
        summands = [self.product()]
        if self.peek() in _LATTICE:
            return self._lattice(summands[0], start)
        while self.peek() in SIGNS:
            sign, uses, closed = self.take(), len(self.context.free_uses), list(self.indices)
            summand = self.product()
            if stray := set(closed) & set(self.context.free_uses[uses:]):
                raise sign.error(f"the index {min(stray)} is used after its sum ends here; add brackets")
            summands.append(summand if sign.text == "+" else -summand)
        return self.checked(t.add(*summands))

    def _lattice(self, left: Term, start: int) -> Term:
        operator = self.take()
        right = self.product()
        if self.peek() in SIGNS or {left.op, right.op} & {"mul", "neg"} or outermost(self.since(start), "/"):
            raise operator.error(f"how far {operator.text} reaches is ambiguous; add brackets")
        return self.checked(t.apply(_LATTICE[operator.text], left, right))

    def product(self) -> Term:
        start, factors = self.position, [self.signed()]
        while True:
            if self.accept("/"):
                factors = self._divide(t.mul(*factors), start)
            elif self.accept(*TIMES):
                factors.append(self.signed())
            elif self.at_factor():
                factors.append(self.factor())
            else:
                return self.checked(t.mul(*factors))

    def _divide(self, top: Term, start: int) -> list[Term]:
        slash, first = self.tokens[self.position - 1], self.position
        run, ends = [self.signed()], [self.position]
        while self.at_factor():
            run.append(self.factor())
            self.mark_possible_end(ends)
        below = len(run)
        if below > 1:
            lead = joined(self.tokens[start:first])
            parts = [(joined(self.tokens[first:end]), joined(self.since(end))) for end in ends]
            wider = [f"{lead}({under}){beside}" for under, beside in parts[:0:-1]]
            options = (*wider, f"({lead}{parts[0][0]}){parts[0][1]}")
            subject = joined(self.since(start))
            ambiguity = Ambiguity(subject, options, r"write it with \frac", slash.span, comments_for("slash"))
            below -= self.context.choose(ambiguity, "slash")
        return [self.checked(top / t.mul(*run[:below])), *run[below:]]

    def mark_possible_end(self, ends: list[int]) -> None:
        ends.append(self.position)
        if len(ends) > MAX_READINGS:
            raise self.here.error(f"{TOO_MANY_READINGS}; add brackets")

    def signed(self) -> Term:
        if self.peek() not in SIGNS:
            return self.factor()
        return self.factor() if self.take().text == "+" else -self.factor()

    def factor(self) -> Term:
        if self.context.depth >= MAX_DEPTH:
            raise too_deep(self.here)
        self.context.depth += 1
        try:
            return self.raised(self.checked(self._atom()))
        finally:
            self.context.depth -= 1

    def raised(self, base: Term) -> Term:
        """The base with the factorial and the exponent that follow it."""
        if self.accept("!"):
            base = self.checked(t.factorial(base))
        if self.accept("^"):
            base = self.checked(base ** self.script_term())
        if self.peek() in ("!", "^"):
            raise self.here.error(f"what this {self.peek()} applies to is ambiguous; add brackets")
        return base

    def _atom(self) -> Term:
        text = self.peek()
        if text in DIGITS or (text == "." and self.peek(1) in DIGITS):
            return atoms.number(self)
        if text in symbols.FUNCTIONS:
            return functions.function(self)
        if text in symbols.BIG_OPERATORS:
            return sums.big_operator(self)
        if (named := applications.named(self)) is not None:
            return named
        if text in atoms.READERS:
            return atoms.READERS[text](self)
        raise self.unexpected()
