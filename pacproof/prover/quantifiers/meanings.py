"""What an atom means, as an instance of a law: membership, inclusion, and equality of sets and functions."""

from collections.abc import Iterator

from pacproof.logic import build
from pacproof.logic.term import BINDERS, Term, all_of, apply, eq
from pacproof.logic.traversal import fresh
from pacproof.logic.types import kind_of, parts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma


def _function(binder: Term) -> Term:
    return apply("lambda", *binder.args[:2])


def meanings(atom: Term) -> Iterator[Fact]:
    """Facts that hold everywhere, and say what the atom means in simpler terms."""
    args = atom.args
    match atom.op:
        case "exists":
            yield lemma("exists_means", _function(atom))
        case "subset":
            yield lemma("subset_means", *args)
        case "nonempty":
            yield lemma("nonempty_means", *args)
        case "bounded":
            yield lemma("bounded_means", _function(atom), args[2])
        case "in":
            yield from _membership(*args)
        case "first" | "second" if args[0].op == "pair":
            yield lemma("pair_parts", *args[0].args)
        case "pair":
            yield lemma("pair_parts", *args)
        case "==" | "!=":
            yield from _extensionality(*args)


def _membership(x: Term, members: Term) -> Iterator[Fact]:
    match members.op:
        case "set":
            yield lemma("in_set", x, _function(members))
        case "range" if members.args[1].op == "oo":
            yield lemma("in_endless_range", x, members.args[0])
        case "range" | "union" | "intersection" | "difference" | "elements":
            yield lemma(f"in_{members.op}", x, *members.args)
        case "image":
            yield lemma("in_image", x, _function(members), members.args[2])


def _extensionality(a: Term, b: Term) -> Iterator[Fact]:
    kind = kind_of(a.sort)
    if kind == "pair":
        yield from (lemma("pair_whole", side) for side in (a, b))
        for half in (build.first, build.second):
            yield _under(eq(a, b), facts.congruence(half(a), [facts.assume(eq(a, b))]))
    if kind not in ("set", "function") or a is b:
        return
    x, same = fresh("x", parts(a.sort)[0], [a, b]), facts.assume(eq(a, b))
    if kind == "set":
        yield lemma("same_members", a, b)
        each = facts.congruence(build.member(x, a), [same])
    else:
        f, g = fresh("f", a.sort, [x]), fresh("g", b.sort, [x])
        general = _under(eq(f, g), facts.congruence(f(x), [facts.assume(eq(f, g))]))
        rule = facts.instance(general, {f: a, g: b})
        each = hence(rule.formula.args[1], rule, same)
        yield lemma("same_function", a, b)
    yield _under(eq(a, b), facts.generalize(each, x))


def _under(assumption: Term, fact: Fact) -> Fact:
    return facts.discharge(fact, assumption)


def congruence(a: Term, b: Term) -> Fact | None:
    """Two uses of one operator are equal if their arguments are. For a binder, that includes its values."""
    kept = 2 if a.op in BINDERS else 0
    equations = [eq(x, y) for x, y in zip(a.args[kept:], b.args[kept:], strict=True) if x is not y]
    step = facts.congruence(a, map(facts.assume, equations))
    moved = step.formula.args[1]
    if moved is b:
        return _under(all_of(*equations), step)
    if not kept or moved.op != b.op or moved.args[2:] != b.args[2:]:
        return None
    rule = lemma("same_values", moved, b)
    agree = rule.formula.args[0]
    return _under(all_of(*equations, agree), hence(eq(a, b), step, rule, facts.assume(agree)))
