"""What an atom means, as an instance of a law: membership, inclusion, and equality of sets and functions."""

from collections.abc import Iterator

from pacproof.logic import build
from pacproof.logic.term import BINDERS, Term, all_of, apply, eq, negation
from pacproof.logic.traversal import at, fresh
from pacproof.logic.types import kind_of, parts
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.rewrite.tactics.logic import introduce

_COMPOUND = ("set", "function", "pair")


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
            yield from [_inhabited_image(atom)] if args[0].op == "image" else []
        case "bounded":
            yield lemma("bounded_means", _function(atom), args[2])
        case "pow" if args[1].op != "num":
            yield lemma("power_of_zero", *args)
        case "sup":
            y = fresh("y", args[1].sort, [atom])
            yield facts.generalize(lemma("sup_above", _function(atom), args[2], y), y)
        case "inf":
            yield lemma("inf_is_sup", _function(atom), args[2])
        case "max_over" | "min_over":
            yield lemma("max_is_sup", _function(atom), args[2])
        case "attains":
            yield lemma("attains_means", _function(atom), args[2])
        case "<" | "<=" | ">" | ">=":
            yield from _least_bounds(*args)
        case "in":
            yield from _membership(*args)
        case "first" | "second" if args[0].op == "pair":
            yield lemma("pair_parts", *args[0].args)
        case "pair":
            yield lemma("pair_parts", *args)


def branches(term: Term) -> Iterator[Fact]:
    """An operator at a choice of two sets or functions is the operator at one of them."""
    choice = next((arg for arg in term.args if arg.op == "if" and kind_of(arg.sort) in _COMPOUND), None)
    if choice is None or term.op in (*BINDERS, "if"):
        return
    test = choice.args[0]
    for case, value in zip((test, negation(test)), choice.args[1:], strict=True):
        same = hence(eq(choice, value), facts.assume(case))
        yield facts.discharge(facts.congruence(term, [same]), case)


def _inhabited_image(atom: Term) -> Fact:
    image = atom.args[0]
    y = fresh("y", image.args[1].sort, [atom])
    value, inside = at(image, y), facts.assume(build.member(y, image.args[2]))
    rule, means = lemma("in_image", value, _function(image), image.args[2]), lemma("nonempty_means", image)
    source = introduce(rule.formula.args[1], y, hence(at(rule.formula.args[1], y), inside))
    some = introduce(means.formula.args[1], value, hence(rule.formula.args[0], rule, source))
    return facts.generalize(_under(inside.formula, hence(atom, means, some)), y)


def _least_bounds(a: Term, b: Term) -> Iterator[Fact]:
    for one, other in ((a, b), (b, a)):
        if one.op in ("sup", "max_over"):
            yield lemma("sup_least", _function(one), one.args[2], other)
        elif one.op in ("inf", "min_over"):
            yield lemma("sup_least", apply("lambda", -one.args[0], one.args[1]), one.args[2], -other)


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


def extensionality(a: Term, b: Term, *, are_equal: bool) -> Iterator[Fact]:
    kind = kind_of(a.sort)
    if kind == "pair":
        yield from (lemma("pair_whole", side) for side in (a, b))
        for half in (build.first, build.second):
            yield _under(eq(a, b), facts.congruence(half(a), [facts.assume(eq(a, b))]))
    if kind not in ("set", "function") or a is b:
        return
    if not are_equal:
        yield lemma("same_members" if kind == "set" else "same_function", a, b)
        return
    x, same = fresh("x", parts(a.sort)[0], [a, b]), facts.assume(eq(a, b))
    if kind == "set":
        each = facts.congruence(build.member(x, a), [same])
    else:
        f, g = fresh("f", a.sort, [x]), fresh("g", b.sort, [x])
        general = _under(eq(f, g), facts.congruence(f(x), [facts.assume(eq(f, g))]))
        rule = facts.instance(general, {f: a, g: b})
        each = hence(rule.formula.args[1], rule, same)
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
