"""The vectors at which to use a hypothesis about all vectors, such as convexity or semidefiniteness.

Matching would propose any vector of any inner product. One about a function is used at the points that the
goal speaks of, and a quadratic form at the combinations that complete the goal's squares.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from pacproof.logic import build as b
from pacproof.logic.relations import WEAK
from pacproof.logic.term import Term
from pacproof.logic.traversal import substitute, subterms
from pacproof.prover import facts
from pacproof.prover.normal.polynomials import Poly, Ratio, TooLarge, rank
from pacproof.prover.rewrite.atoms import is_closed, outside_binders, polynomial
from pacproof.prover.rewrite.deciding import is_comparison
from pacproof.prover.rewrite.equations import result
from pacproof.prover.rewrite.knowledge import hypotheses
from pacproof.prover.rewrite.matching import Binding, Matcher
from pacproof.prover.rewrite.rules import Rule
from pacproof.prover.rewrite.scope import Scope
from pacproof.prover.vectors import words

_MOST_POINTS, _MOST_INSTANCES, _MOST_TRIED = 5, 8, 60


def values(scope: Scope, rule: Rule, targets: Sequence[Term]) -> list[Binding] | None:
    """None for a rule that is better left to matching."""
    vectors = [x for x in rule.unknowns if x.sort == "vector"]
    if rule.free or not vectors or not is_comparison(rule.conclusion):
        return None
    calls = [call for call in _calls(rule.conclusion) if any(map(call.mentions, vectors))]
    is_loose = not calls and (len(vectors) > 1 or bool(rule.conditions))
    if not _is_as_given(scope, rule) and (not is_loose or rule.conclusion.op == "=="):
        return []  # its normal form says no more
    if is_loose:
        return None
    targets = [*targets, *(result(term, scope.normal(term, tidy=False)) for term in targets[1:2])]
    try:
        found = [
            binding
            for start in _indices(rule, targets)
            for binding in (_at_points if calls else _at_squares)(scope, rule, start, targets)
            if len(binding) == len(rule.unknowns)
        ]
    except TooLarge:
        return []
    return [
        *found[:_MOST_INSTANCES],
        *(step for binding in found for step in _best(scope, rule, binding, targets[0])),
    ][: _MOST_INSTANCES + 1]


def _is_as_given(scope: Scope, rule: Rule) -> bool:
    return rule.fact in scope.own or (scope.parent is not None and _is_as_given(scope.parent, rule))


def _calls(*terms: Term) -> list[Term]:
    """The values of unknown functions at vectors."""
    return [p for p in subterms(*terms) if p.op == "app" and any(arg.sort == "vector" for arg in p.args)]


def _indices(rule: Rule, targets: Sequence[Term]) -> list[Binding]:
    """Values for the unknowns that choose among a family, as t does in f(t, x)."""
    patterns = [p for p in subterms(rule.conclusion) if p.op == "app"]
    others = [x for x in rule.unknowns if x.sort != "vector" and any(x in p.args for p in patterns)]
    matcher, found = Matcher(others, tolerant=True), dict[tuple[Term, ...], Binding]()
    for pattern, term in product(patterns, subterms(*targets)) if others else ():
        for binding in matcher.match(pattern, term, {}) if term.args[:1] == pattern.args[:1] else ():
            if len(binding) == len(others):
                found[tuple(binding[x] for x in others)] = binding
    return list(found.values())[:3] if others else [{}]


def _atoms(targets: Sequence[Term]) -> list[Term]:
    sides = (v for p in subterms(*targets) if p.op in ("inner", "norm") for v in p.args)
    found = (words.spine(atom)[1] for v in sides for atom in words.combination(v))
    return [atom for atom in dict.fromkeys(found) if is_closed(atom)]


def _at_points(scope: Scope, rule: Rule, start: Binding, targets: Sequence[Term]) -> Iterator[Binding]:
    """Those instances come first that bring in the fewest new values of functions."""
    unknowns = [x for x in rule.unknowns if x.sort == "vector"]
    patterns = _calls(substitute(rule.conclusion, start))
    stated = _calls(*(fact.formula for fact in hypotheses(scope).ground), rule.conclusion)
    seen = [call for call in _calls(*targets) if is_closed(call)]
    arguments = [arg for call in seen for arg in call.args if arg.sort == "vector"]
    points = list(dict.fromkeys(map(words.canonical, arguments)))
    atoms = _atoms(targets)
    plain = list(dict.fromkeys([*points, *(atom for atom in atoms if atom not in seen)]))
    options = [
        (plain if any(x in p.args for p in patterns) else [*dict.fromkeys([*atoms, *points])])[:_MOST_POINTS]
        for x in unknowns
    ]
    known, scored = set(map(_canonical, (*seen, *stated))), list[tuple[int, int, Binding]]()
    for chosen in islice(product(*options), _MOST_TRIED):
        if len(set(chosen)) == len(chosen):
            for binding in _weights(rule, patterns, dict(zip(unknowns, chosen, strict=True)), points):
                own = {_canonical(substitute(p, binding)) for p in patterns}
                cost = sum(3 if call.sort == "vector" else 1 for call in own - known)
                cost += sum(point not in points for point in chosen)
                scored += [(cost, len(scored), {**start, **binding})] if cost <= 4 else []
    yield from (binding for _, _, binding in sorted(scored))


def _best(scope: Scope, rule: Rule, binding: Binding, goal: Term) -> Iterator[Binding]:
    """Where a quadratic above f is least. If f has a lower bound, that bounds the square of its gradient."""
    calls = _calls(rule.conclusion)
    for q in (x for x in rule.unknowns if x.sort == "vector" and rule.conclusion.op != "=="):
        own, slopes = [c for c in calls if c.mentions(q)], [c for c in calls if c.sort == "vector"]
        if len(own) != 1 or len(slopes) != 1 or own[0] is not facts.sides(rule.conclusion)[0]:
            continue
        slope = substitute(slopes[0], binding)
        bounds = (r for r in hypotheses(scope).rules if len(r.unknowns) == 1 and r.conclusion.op in WEAK)
        is_bounded = any(facts.sides(r.conclusion)[1].args[:1] == own[0].args[:1] for r in bounds)
        if is_bounded and b.inner(slope, slope) in subterms(goal):
            y = scope.fresh("vector")
            above = substitute(facts.sides(rule.conclusion)[1], {**binding, q: y})
            terms = polynomial(result(above, scope.normal(above)))
            if (curvature := terms.in_powers_of(b.inner(y, y)).get(1)) is not None:
                linear = {
                    v: p for p in terms.atoms if p.op == "inner" and y in p.args for v in p.args if v is not y
                }
                least = {
                    v: Ratio(-terms.in_powers_of(p)[1], curvature.scaled(2)).term for v, p in linear.items()
                }
                yield {**binding, q: words.vector_of(least)}


def _canonical(call: Term) -> Term:
    return call.with_args(tuple(words.canonical(arg) if arg.sort == "vector" else arg for arg in call.args))


def _weights(rule: Rule, patterns: list[Term], binding: Binding, points: list[Term]) -> Iterator[Binding]:
    """With the l for which l*p + (1 - l)*q is one of the points, if the rule has such an argument."""
    mixed = [
        (x, substitute(arg, binding))
        for x in rule.unknowns
        for arg in (arg for p in patterns for arg in p.args)
        if x.sort == "real" and arg.sort == "vector" and arg.mentions(x)
    ]
    if not mixed:
        yield binding
    for (weight, argument), point in product(mixed[:1], points):
        gaps = words.combination(b.vector_add(argument, b.scale(-1, point))).values()
        lines = [gap.in_powers_of(weight) for gap in gaps]
        if all(1 in line and max(line) == 1 for line in lines) and point not in binding.values():
            roots = {Ratio(-line.get(0, Poly()), line[1]).term for line in lines}
            yield from ({**binding, weight: root} for root in roots if len(roots) == 1)


def _at_squares(scope: Scope, rule: Rule, start: Binding, targets: Sequence[Term]) -> Iterator[Binding]:
    """For a rule such as <p, A p> >= 0, |A p| <= L |p| or <g, p - x> >= 0."""
    [x] = (x for x in rule.unknowns if x.sort == "vector")
    conclusion = substitute(rule.conclusion, start)
    letters = [p for p in subterms(conclusion) if p.sort == "matrix" and p.op in ("var", "app")]
    found: list[Term] = []
    for term in subterms(*targets):
        if term.op == "norm":
            parts = words.combination(term.args[0])
            for letter in letters:
                inner = {atom.args[1]: c.term for atom, c in parts.items() if atom.args[:1] == (letter,)}
                found += [words.vector_of(inner)] if inner else []
    for goal in filter(is_comparison, targets[:1]):
        found += [v for letter in letters for v in completing(goal, letter)]
    acted_on = (p.args[1] for p in subterms(*targets) if p.op == "act" and p.args[0] in letters)
    inverted = (p for p in subterms(*targets) if p.op == "act" and p.args[0] in map(b.inverse, letters))
    found += [*acted_on, *inverted] if letters else _atoms(targets)
    yield from ({**start, x: v} for v in dict.fromkeys(map(words.canonical, filter(is_closed, found))))


def completing(goal: Term, letter: Term) -> Iterator[Term]:
    """Vectors p such that the terms of the goal with this matrix are a combination of their own forms."""
    gap = polynomial(goal.args[0] - goal.args[1])
    products = [atom for atom in outside_binders(gap.term) if atom.op == "inner" and atom in gap.atoms]
    for middle in ((letter,), (letter, letter), (b.transpose(letter), letter)):
        rows: dict[Term, dict[Term, Ratio]] = {}
        for atom in products:
            if (pair := _around(atom, middle)) and 1 in (line := gap.in_powers_of(atom)):
                for u, v in (pair, pair[::-1]):
                    row = rows.setdefault(u, {})
                    row[v] = row.get(v, Ratio(Poly())) + Ratio(line[1])
        while pivots := [u for u, row in rows.items() if u in row and row[u].top.terms]:
            pivot = min(pivots, key=lambda u: (rows[u][u].term.size, rank(u)))
            row = rows.pop(pivot)
            scaled = {v: c * row[pivot] ** -1 for v, c in row.items() if c.top.terms}
            yield words.vector_of({v: c.term for v, c in scaled.items()})
            for u, v in product(rows, scaled):
                if u in scaled:
                    rows[u][v] = rows[u].get(v, Ratio(Poly())) + -row[u] * scaled[v]


def _around(atom: Term, middle: words.Word) -> tuple[Term, Term] | None:
    """The u and v for which the atom is <u, W v>, as evenly split as can be."""
    x, word, y = words.reading(atom)
    for left, letters, right in ((x, word, y), (y, words.transposed(word), x)):
        places = range(len(letters) - len(middle) + 1)
        for k in sorted(places, key=lambda k: abs(2 * k + len(middle) - len(letters))):
            if letters[k : k + len(middle)] == middle:
                outer = words.transposed(letters[:k])
                return words.acting(outer, left), words.acting(letters[k + len(middle) :], right)
    return None
