"""A logarithm with no base. It is a placeholder at first, so that a step is elaborated once for all bases."""

from collections.abc import Callable

from pacproof.logic import term as t
from pacproof.logic.build import lam
from pacproof.logic.term import Term
from pacproof.logic.types import function
from pacproof.papers.math.reading.choices import Ambiguity, Chooser, comments_for
from pacproof.papers.math.syntax import Bracket, Call, Expr, Operator, Symbol, rebuilt, unbracketed
from pacproof.runtime.errors import Span

_MEANINGS: dict[str, Callable[[Term], Term]] = {
    r"\ln": t.ln,
    r"\log_2": t.log2,
    r"\log_{10}": lambda x: t.ln(x) / t.ln(10),
}


def placeholder(command: str) -> Term:
    return t.var(command, function("real", "real"))


def with_unknown_logarithm(node: Expr) -> Expr:
    r"""Where a paper has a `\log` of its own, that is a function like any other."""
    node = rebuilt(node, with_unknown_logarithm)
    if isinstance(node, Operator) and node.name == r"\log" and node.below is None and node.above is None:
        return Call(Symbol(r"\mathrm{log}"), Bracket("(", unbracketed(node.body), ")"))
    return node


def chosen_meaning(command: str, span: Span | None, chooser: Chooser) -> tuple[str, Term]:
    r"""The logarithm that `\log` or `\lg` is in this reading: how it is written, and as a function."""
    setting = "log" if command == r"\log" else ""
    options = tuple(_MEANINGS)[not setting :]
    comments = comments_for(setting) if setting else ()
    written = options[
        chooser.choose(Ambiguity(command, options, r"write \ln or \log_2", span, comments), setting)
    ]
    return written, lam(x := t.var("x"), _MEANINGS[written](x))
