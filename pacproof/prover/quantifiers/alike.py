"""Terms that differ only in how their arithmetic is written, such as f(n) and f((n - 1) + 1)."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from pacproof.kernel.certificate import Rejected
from pacproof.logic.term import BINDERS, Term, eq
from pacproof.logic.traversal import at, fresh, substitute, subterms
from pacproof.logic.types import IllTyped
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import TooLarge
from pacproof.prover.rewrite.atoms import is_polynomial_step, polynomial, same_polynomial
from pacproof.prover.rewrite.equations import chain, inside, result, turned
from pacproof.prover.rewrite.scope import with_body
from pacproof.prover.work import uncounted

_MOST_BRIDGES = 12


@lru_cache(maxsize=8192)
@uncounted()
def _tidy(term: Term) -> Term:
    if term.op == "converges":
        return term
    term = term.with_args(tuple(map(_tidy, term.args)))
    return polynomial(term).term if is_polynomial_step(term) and term.args else term


def tidying(term: Term) -> Fact | None:
    if _tidy(term) is term:
        return None
    step = inside(term, map(tidying, term.args[2:] if term.op in BINDERS else term.args))
    moved = result(term, step)
    if moved.op not in BINDERS:
        return chain(step, same_polynomial(moved, _tidy(moved)) if is_polynomial_step(moved) else None)
    x = fresh("x", moved.args[1].sort, [moved])
    if (each := tidying(at(moved, x))) is None:
        return step
    rule = lemma("same_values", moved, other := with_body(moved, each.formula.args[1], x))
    wanted = substitute(rule.formula.args[0].args[0], {rule.formula.args[0].args[1]: x})
    return chain(step, hence(eq(moved, other), rule, facts.generalize(hence(wanted, each), x)))


def bridges(formulas: Iterable[Term]) -> Iterator[Fact]:
    """Equations between the terms of these formulas that are alike."""
    first: dict[Term, Term] = {}
    count = 0
    for term in subterms(*formulas, under_binders=False):
        is_linear = term.op in ("add", "neg", "and", "or", "not", "implies", "<", "<=", ">", ">=", "==", "!=")
        if not term.args or is_linear or count >= _MOST_BRIDGES:
            continue
        with suppress(TooLarge, IllTyped, Rejected):
            if (other := first.setdefault(_tidy(term), term)) is not term:
                there, back = tidying(term), tidying(other)
                if result(term, there) is result(other, back) and (
                    step := chain(there, back and turned(back))
                ):
                    count += 1
                    yield step
