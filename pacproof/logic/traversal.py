"""Walking and rewriting terms."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain

from pacproof.logic.term import BINDERS, Sort, Term, call, replaced, var
from pacproof.logic.types import instance


def subterms(*terms: Term, under_binders: bool = True) -> Iterator[Term]:
    """Each distinct subterm once, children before parents, left to right."""
    if len(terms) == 1:
        return iter(_subterms(terms[0], under_binders))
    return iter(dict.fromkeys(chain.from_iterable([_subterms(term, under_binders) for term in terms])))


@lru_cache(maxsize=4096)
def _subterms(whole: Term, under_binders: bool) -> tuple[Term, ...]:
    found: dict[Term, None] = {}
    stack = [whole]
    while stack:
        term = stack[-1]
        args = term.args if under_binders or term.op not in BINDERS else term.args[2:]
        if waiting := [arg for arg in args if arg not in found]:
            stack += waiting[::-1]
        else:
            found[stack.pop()] = None
    return tuple(found)


def variables(*terms: Term) -> list[Term]:
    """The free variables, in order of first appearance."""
    free = frozenset().union(*[term.free for term in terms])
    return [t for t in subterms(*terms) if t.op == "var" and (t.name, t.sort) in free]


def fresh(name: str, sort: Sort, avoiding: Iterable[Term]) -> Term:
    """A variable whose name is free in none of the terms."""
    taken = {used for term in avoiding for used, _ in term.free}
    while name in taken:
        name += "'"
    return var(name, sort)


def at(binder: Term, value: Term) -> Term:
    """The binder's body at that value of its variable."""
    return replaced(binder.args[0], binder.args[1], value)


def opened(binder: Term, avoiding: Iterable[Term] = ()) -> tuple[Term, Term]:
    """The binder's body and variable, with the author's letter for it where that is free to use."""
    body, bound = binder.args[:2]
    x = fresh(binder.letter or ("i" if bound.sort == "int" else "x"), bound.sort, [binder, *avoiding])
    return replaced(body, bound, x), x


def substitute(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replace subterms, outermost first and all at once. Bound variables are never captured."""
    done = dict(replacements)
    # Unless something closed is to be replaced, a subterm with none of these variables stays as it is.
    wanted = frozenset().union(*(old.free for old in done)) if all(old.free for old in done) else None

    def visit(node: Term) -> Term:
        if node not in done:
            if wanted is not None and wanted.isdisjoint(node.free):
                return node
            if node.op in BINDERS:
                scope = _substitute_in_scope(node.args[0], node.args[1], replacements)
                done[node] = node.with_args((*scope, *map(visit, node.args[2:])))
            else:
                done[node] = node.with_args(tuple(map(visit, node.args)))
        return done[node]

    return visit(term)


def _substitute_in_scope(body: Term, bound: Term, replacements: Mapping[Term, Term]) -> tuple[Term, Term]:
    visible = {
        old: new for old, new in replacements.items() if not old.mentions(bound) and old.free <= body.free
    }
    if any(name == bound.name for new in visible.values() for name, _ in new.free):
        visible[bound] = fresh(bound.name, bound.sort, [body, *visible.values()])
    if len(visible) == 1:
        return replaced(body, *next(iter(visible.items()))), bound
    return substitute(body, visible) if visible else body, visible.get(bound, bound)


def with_types(term: Term, binding: Mapping[Sort, Sort]) -> Term:
    """The term with sorts for its type variables. No bound variable shares its name with a free one."""
    done: dict[Term, Term] = {}
    for node in subterms(term) if any(old != new for old, new in binding.items()) else ():
        args, sort = tuple(done[arg] for arg in node.args), instance(node.sort, binding)
        if node.op in ("var", "call"):
            done[node] = var(node.name, sort) if node.op == "var" else call(node.name, sort, *args)
        else:
            done[node] = node.with_args(args)
    return done.get(term, term)


@lru_cache(maxsize=1024)
def unfold(term: Term) -> Term:
    """Replace every use of a `def` or `let` by its meaning."""
    done: dict[Term, Term] = {}
    for node in subterms(term):
        args = tuple(done[arg] for arg in node.args)
        done[node] = args[-1] if node.op == "named" else node.with_args(args)
    return done[term]


def conjuncts(formula: Term) -> list[Term]:
    """The parts of a conjunction, such as the links of a chain."""
    if formula.op == "and":
        return [part for arg in formula.args for part in conjuncts(arg)]
    return [formula]


def arguments(*terms: Term) -> Iterator[tuple[tuple[Term, int], Term]]:
    """Each argument of a function variable, after its place: the function, and a position from 0."""
    for use in subterms(*terms):
        if use.op == "app" and use.args[0].op == "var":
            yield from (((use.args[0], k), arg) for k, arg in enumerate(use.args[1:]))
