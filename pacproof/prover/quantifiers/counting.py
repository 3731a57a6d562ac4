"""What is known of the sizes of sets. The general facts are derived here from the laws of sums."""

from collections.abc import Iterator
from functools import cached_property

from pacproof.logic import build as b
from pacproof.logic.build import card, finite, indicator, lam, member, subset, sum_over
from pacproof.logic.signature import A
from pacproof.logic.term import FALSE, ONE, Term, all_of, eq, forall, implies, negation, var
from pacproof.logic.traversal import fresh
from pacproof.logic.types import parts, set_of
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.quantifiers.meanings import meanings

_S, _T, _x, _y = var("S", set_of(A)), var("T", set_of(A)), var("x", A), var("y", A)


def _for_each(formula: Term, *atoms: Term, x: Term = _x) -> Fact:
    """A formula in x that follows from what these memberships mean."""
    return facts.generalize(hence(formula, *(fact for atom in atoms for fact in meanings(atom))), x)


def _weight(members: Term) -> Term:
    return indicator(member(_x, members)) * ONE


def _counted_in(part: Term, whole: Term) -> list[Fact]:
    """The size of a part is a sum over the whole."""
    return [
        lemma("finite_subset", part, whole),
        lemma("card_counts", part),
        lemma("sum_over_part", lam(_x, ONE), part, whole),
        lemma("finite_sum", lam(_x, _weight(part)), whole),
    ]


def _within(part: Term, whole: Term, x: Term = _x) -> Fact:
    atoms = member(x, part), member(x, whole)
    each = _for_each(implies(*atoms), *atoms, x=x)
    return hence(subset(part, whole), each, lemma("subset_means", part, whole))


class Counting:
    def about(self, term: Term) -> Iterator[Fact]:
        """For `card(S)`, or for `finite(S)` where that is in doubt."""
        members = term.args[0]
        if term.op == "card":
            yield hence(implies(finite(members), term >= 0), lemma("card_counts", members))
        match members.op, members.args:
            case "union", (first, second) if term.op == "card":
                yield facts.instance(self._union, {_S: first, _T: second})
            case "union", _:
                yield lemma("finite_union", *members.args)
            case "elements", [x]:
                yield facts.instance(self._single, {_y: x})
            case "elements", [x, *rest]:
                yield self.smaller(members, b.union(b.elements(x), b.elements(*rest)))
            case "set", (condition, _) if condition is FALSE:
                yield self.if_empty(members)
            case "range", (lo, hi) if hi.op != "oo":
                yield lemma("finite_range", lo, hi)
            case "image", (body, x, whole):
                yield lemma("finite_image", lam(x, body), whole)
            case "intersection" | "difference", (whole, _):
                yield self._part(members, whole)

    def if_finite(self, members: Term) -> list[Fact]:
        return [self._part(part, members) for part in members.args] if members.op == "union" else []

    def if_empty(self, members: Term) -> Fact:
        counts, inhabited = lemma("card_counts", members), b.nonempty(members)
        sizes = all_of(finite(members), eq(card(members), 0))
        either = all_of(
            implies(negation(inhabited), sizes), implies(finite(members), counts.formula.args[1].args[1])
        )
        return hence(either, counts, facts.instance(self._empty, {_S: members}))

    def _part(self, part: Term, whole: Term) -> Fact:
        x = fresh("x", parts(whole.sort)[0], [part, whole])
        rule = self.smaller(part, whole)
        return hence(rule.formula.args[1], rule, _within(part, whole, x))

    def smaller(self, part: Term, whole: Term) -> Fact:
        return facts.instance(self._subset, {_S: part, _T: whole})

    @cached_property
    def _subset(self) -> Fact:
        each = _for_each(implies(member(_x, _T), _weight(_S) <= 1))
        return hence(
            implies(subset(_S, _T), implies(finite(_T), all_of(finite(_S), card(_S) <= card(_T)))),
            *_counted_in(_S, _T),
            lemma("card_counts", _T),
            lemma("finite_sum", lam(_x, ONE), _T),
            lemma("sum_over_monotone", lam(_x, _weight(_S)), lam(_x, ONE), _T),
            each,
        )

    @cached_property
    def _union(self) -> Fact:
        whole, common = b.union(_S, _T), b.intersection(_S, _T)
        pairs = (_weight(_S), _weight(_T)), (_weight(whole), _weight(common))
        bodies = [ONE * f + ONE * g for f, g in pairs]
        atoms = member(_x, whole), member(_x, common)
        inside = _for_each(implies(atoms[1], atoms[0]), *atoms)
        sizes = eq(card(whole) + card(common), card(_S) + card(_T))
        return hence(
            implies(all_of(finite(_S), finite(_T)), all_of(finite(whole), sizes, card(common) >= 0)),
            lemma("finite_union", _S, _T),
            *(fact for part in (_S, _T, whole, common) for fact in _counted_in(part, whole)),
            *(_within(part, whole) for part in (_S, _T, whole)),
            hence(subset(common, whole), inside, lemma("subset_means", common, whole)),
            *(lemma("sum_over_linear", 1, lam(_x, f), 1, lam(_x, g), whole) for f, g in pairs),
            lemma("same_values", *(sum_over(body, _x, whole) for body in bodies)),
            _for_each(implies(atoms[0], eq(*bodies)), *atoms),
        )

    @cached_property
    def _single(self) -> Fact:
        members, body = b.elements(_y), indicator(eq(_x, _y)) * ONE
        return hence(
            all_of(finite(members), eq(card(members), 1)),
            lemma("finite_single", _y),
            lemma("card_counts", members),
            lemma("sum_over_point", 1, _y, members),
            lemma("in_elements", _y, _y),
            lemma("same_values", sum_over(ONE, _x, members), sum_over(body, _x, members)),
            _for_each(implies(member(_x, members), eq(ONE, body)), member(_x, members)),
        )

    @cached_property
    def _empty(self) -> Fact:
        whole, inside = b.elements(_y), member(_x, _S)
        none = forall(_x, negation(inside))
        each = hence(implies(inside, member(_x, whole)), facts.specialize(facts.assume(none), _x))
        return hence(
            implies(negation(b.nonempty(_S)), finite(_S)),
            facts.discharge(facts.generalize(each, _x), none),
            lemma("nonempty_means", _S),
            lemma("exists_means", lam(_x, inside)),
            lemma("subset_means", _S, whole),
            lemma("finite_subset", _S, whole),
            lemma("finite_single", _y),
        )
