"""Generalising a goal: some of its terms are replaced by unknown functions, and put back in the proof."""

from collections.abc import Mapping, Sequence

from pacproof.logic.build import lam, probability
from pacproof.logic.term import ZERO, Term, all_of, apply, forall, num, placeholder
from pacproof.logic.traversal import at
from pacproof.logic.types import function
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.polynomials import spelling
from pacproof.prover.rewrite.scope import Scope, function_of


class Placeholders:
    """One for each shape, which is a term as a function of its parameters."""

    def __init__(self, stem: str) -> None:
        self._stem = stem
        self.by_shape: dict[Term, Term] = {}

    def of(self, term: Term, parameters: Sequence[Term]) -> Term:
        sort = function(*(x.sort for x in parameters), term.sort)
        new = placeholder(f"{self._stem}{len(self.by_shape)}", sort)
        return self.by_shape.setdefault(shape_of(term, parameters), new)

    def signs(self, scope: Scope | None = None) -> dict[Term, Fact]:
        """That a placeholder is never negative, with the proof of that for what it stands for."""
        return dict(filter(None, (_sign(name, shape, scope) for shape, name in self.by_shape.items())))

    def restored(self, goal: Term, general: Fact, reasons: Mapping[Term, Fact]) -> Fact:
        """The goal from its generalisation. `reasons` prove the originals of what that assumes."""
        used = sorted(general.sequent.assumptions, key=spelling)
        meanings = {name: shape for shape, name in self.by_shape.items()}
        rule = facts.instance(facts.discharge(general, all_of(*used)), meanings)
        return hence(goal, rule, *(reasons.get(one) or facts.assume(one) for one in used))


def shape_of(term: Term, parameters: Sequence[Term]) -> Term:
    for x in reversed(parameters):
        term = lam(x, term)
    return term


def _not_negative(scope: Scope, chance: Term) -> Fact | None:
    x, law = placeholder("outcome", chance.args[1].sort), placeholder("law", chance.args[2].sort)
    event = placeholder("event", function(x.sort, "bool"))
    general = scope.bare().prove(probability(event(x), x, law) >= 0)
    return general and facts.instance(general, {event: function_of(chance), law: chance.args[2]})


def _sign(name: Term, shape: Term, scope: Scope | None) -> tuple[Term, Fact] | None:
    places: list[Term] = []
    while shape.op == "lambda":
        places.append(placeholder(f"bound{len(places)}", shape.args[1].sort))
        shape = at(shape, places[-1])
    if shape.op == "norm":
        fact = facts.parts(lemma("norm_means", shape.args[0]))[0]
    elif shape.op == "exp":
        fact = lemma("exp_positive", shape.args[0])
    elif shape.op == "abs" or (shape.op == "pow" and shape.args[1] is num(2)):
        fact = hence(shape >= 0, theory="real", opaque=shape.args[:1])
    elif shape.op == "Pr" and scope is not None and (chance := _not_negative(scope, shape)):
        fact = chance
    else:
        return None
    relation = ">" if shape.op == "exp" else ">="
    said, fact = apply(relation, name(*places), ZERO), hence(apply(relation, shape, ZERO), fact)
    for x in reversed(places):
        said, fact = forall(x, said), facts.generalize(fact, x)
    return said, fact
