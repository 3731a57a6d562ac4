"""The union bound as a first step, over a finite or a countable set."""

from pacproof.logic.build import exists_in, finite, indicator, lam, probability, sum_over
from pacproof.logic.relations import ORDERS, WEAK, ascending
from pacproof.logic.term import Term, all_of, apply, bound_var, eq, implies, negation, pattern_var
from pacproof.logic.traversal import at, conjuncts, substitute
from pacproof.logic.types import function
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.probability.events import rare_events
from pacproof.prover.rewrite.atoms import foreign_in, polynomial
from pacproof.prover.rewrite.equations import follows, part
from pacproof.prover.rewrite.normalising.normal import with_equal_body
from pacproof.prover.rewrite.scope import FULL, SIDE, Scope, Theory, function_of, with_body
from pacproof.prover.sets.comparing import through_a_bound
from pacproof.prover.sets.membership import base_of

_SPENT = "union bound"


def _index_set(guard: Term, k: Term) -> Term | None:
    if guard.op == "<=" and guard.args[1] is k and k.sort == "int":
        return apply("range", guard.args[0], apply("oo"))
    return base_of(apply("set", guard, k))


def _parts_of(event: Term, x: Term) -> tuple[Term, Term, Term] | None:
    """An event at each index k of a set, one of which holds if this one does: it, k, and the set."""
    if event.op in ORDERS:
        gap = polynomial(facts.gap(event))
        for atom in (atom for atom in foreign_in(event) if atom.op == "sup" and atom.mentions(x)):
            line, k = gap.in_powers_of(atom), bound_var("index", atom.args[1].sort)
            if max(line, default=0) == 1 and (line[1].atoms or line[1].constant_term > 0):
                return substitute(event, {atom: at(atom, k)}), k, atom.args[2]
    is_denial = event.op == "not" and event.args[0].op == "forall" and event.args[0].args[0].op == "implies"
    if not is_denial and not (event.op == "exists" and event.args[0].op == "and"):
        return None
    binder = event.args[0] if is_denial else event
    k = bound_var("index", binder.args[1].sort)
    guard, *rest = at(binder, k).args
    if (members := _index_set(guard, k)) is None:
        return None
    kept = [] if guard.op == "in" or len(conjuncts(guard)) <= 2 else [guard]
    return all_of(*kept, *(map(negation, rest) if is_denial else rest)), k, members


def _total(event: Term, x: Term, D: Term) -> Term | None:
    if (found := _parts_of(event, x)) is None or found[2].mentions(x):
        return None
    each, k, members = found
    return sum_over(probability(each, x, D), k, members)


def _finite_bound(scope: Scope, chance: Term, total: Term, x: Term, k: Term) -> Fact | None:
    members, D, each = total.args[2], chance.args[2], at(at(total, k), x)
    events, own, law = (
        pattern_var("A", function(k.sort, x.sort, "bool")),
        pattern_var("U", members.sort),
        pattern_var("D", D.sort),
    )
    some = probability(exists_in(k, own, events(k, x)), x, law)
    general = implies(finite(own), some <= sum_over(probability(events(k, x), x, law), k, own))
    rule = scope.instance_of(general, {events: lam(k, lam(x, each)), own: members, law: D}, _SPENT)
    within = rule and scope.prove(chance <= rule.formula.args[0], FULL + 3)
    return rule and within and hence(chance <= total, rule, within)


def _bound(scope: Scope, chance: Term, total: Term) -> Fact | None:
    members, D = total.args[2], chance.args[2]
    x, k = bound_var("outcome", chance.args[1].sort), bound_var("index", total.args[1].sort)
    if scope.prove(finite(members)):
        return _finite_bound(scope, chance, total, x, k)
    if k.sort != "int":
        return None
    terms = lam(x, lam(k, indicator(at(at(total, k), x))))
    rule = scope.law(
        "monotone_convergence", lam(x, indicator(at(chance, x))), terms, members, D, effort=FULL + 3
    )
    means = rule and part(rule, 1).formula.args[1]
    same = means and with_equal_body(scope, total, at(means, scope.fresh(k.sort)), SIDE)
    return same and follows(chance <= total, rule, same, lemma("Pr_means", function_of(chance), D))


def _as_written(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """The author's own event is a union, over a set that may be endless."""
    small, large = facts.compared(goal)
    if goal.op == "==" or _SPENT in scope.spent or small.op != "Pr" or small.args[0].op != "exists":
        return None
    x = bound_var("outcome", small.args[1].sort)
    if (total := _total(at(small, x), x, small.args[2])) is None:
        return None
    inner = scope.knowing(spent=[_SPENT])
    written = total
    if large.op == "sum" and total.args[2] is apply("range", *large.args[2:]):
        written = with_body(large, total.args[0], total.args[1])  # a union of unions goes a layer at a time
    enough = scope.prove(apply(ascending(goal.op), written, large), effort + 2)
    same = enough and scope.prove(eq(total, written), FULL)
    bound = same and _bound(inner, small, total)
    return enough and same and bound and hence(goal, bound, enough, same)


def _as_covered(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """The author has chosen the events, and one of them holds whenever the event on the left does."""
    small, large = facts.compared(goal)
    if (
        goal.op not in WEAK
        or _SPENT in scope.spent
        or small.op != "Pr"
        or large.op not in ("sum", "sum_over")
    ):
        return None
    if large.args[0].op != "Pr" or large.args[0].args[2] is not small.args[2]:
        return None
    members = large.args[2] if large.op == "sum_over" else apply("range", *large.args[2:])
    total = sum_over(large.args[0], large.args[1], members)
    bound = _bound(scope.knowing(spent=[_SPENT]), small, total)
    same = bound and scope.prove(eq(total, large), FULL)
    return bound and same and hence(goal, bound, same)


def _anywhere(scope: Scope, goal: Term, effort: int) -> Fact | None:
    """The probability of a union, of its complement, or that a sup is large, among other terms."""
    for event, x, D in rare_events(scope, goal) if _SPENT not in scope.spent and goal.nesting > 1 else ():
        if (total := _total(event, x, D)) is not None:
            chance, inner = probability(event, x, D), scope.knowing(spent=[_SPENT])
            enough = through_a_bound(scope, goal, chance <= total, effort + 1)
            if bound := enough and _bound(inner, chance, total):
                return enough and hence(goal, enough, bound)
    return None


THEORY = Theory(as_written=[_as_written, _as_covered], tactics=[_anywhere])
