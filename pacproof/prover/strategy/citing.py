"""Using a named result: choosing values for its variables, and proving its givens there."""

from collections.abc import Iterator

from pacproof.kernel.definedness import defined
from pacproof.language.tasks import Citation, Stage
from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import Term, all_of, integer
from pacproof.logic.traversal import conjuncts, substitute, subterms, variables
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.search.calls import calls_in
from pacproof.prover.search.context import Context
from pacproof.prover.search.matching import Binding, match

_MOST_INSTANCES = 4
_ROUNDS = 3


def with_citations(context: Context, stage: Stage, goal: Term, effort: int) -> Context:
    """The context with each instance whose givens can be proved. One instance may call for another."""
    used: dict[Term, Fact] = {}
    for _ in range(_ROUNDS):
        before = len(used)
        for citation in stage.citations:
            for binding in _bindings(citation, [goal, *used], list(context.facts)):
                claim = substitute(citation.problem.claim, binding)
                if claim not in used and (fact := _instance(context, citation, binding, effort)):
                    used[claim] = fact
        if len(used) == before or not calls_in(*used):
            break
    return context.remember(("citing", *used), lambda: context.knowing(*used.values())) if used else context


def unmet_givens(context: Context, citation: Citation, goal: Term) -> list[Term]:
    """For explaining a failure: what stops the likeliest instance from being used."""
    binding = next(iter(_bindings(citation, [goal], list(context.facts))), None)
    givens = [] if binding is None else [substitute(given, binding) for given in citation.problem.givens]
    return [part for given in givens for part in conjuncts(given) if not context.prove(part, 4)]


def _instance(context: Context, citation: Citation, binding: Binding, effort: int) -> Fact | None:
    rule = facts.cite(citation.name, citation.problem)
    for variable in reversed(list(binding)):
        rule = facts.generalize(rule, variable)
    for variable, value in binding.items():
        rule = facts.specialize(rule, value)
        if variable.sort == "int" and value.sort != "int":
            if (whole := context.prove(integer(value), effort)) is None:
                return None
            rule = hence(rule.formula.args[1], rule, whole)
    conditions, conclusions = rule.formula.args
    met = context.prove(conditions, effort)
    claim = (
        conclusions.args[-1] if conclusions.op == "and" and defined(citation.problem.claim) else conclusions
    )
    if met is None:
        return None
    series = [part for part in conjuncts(conclusions) if part.op == "converges"]
    return hence(all_of(*series, claim), rule, met)


def _bindings(citation: Citation, goals: list[Term], hypotheses: list[Term]) -> list[Binding]:
    problem = citation.problem
    unknowns = variables(*problem.givens, problem.claim)
    start: Binding = {x: value for x, value in citation.chosen if x in unknowns}
    found: dict[tuple[Term, ...], Binding] = {}
    for binding in (*_matches(problem.claim, goals, hypotheses, set(unknowns), start), start):
        for given in conjuncts(all_of(*problem.givens)):
            if any(x not in binding and x not in dict(citation.namesakes) for x in variables(given)):
                options = (match(given, hypothesis, set(unknowns), binding) for hypothesis in hypotheses)
                binding = next(filter(None, options), binding)
        complete = {x: binding.get(x) or dict(citation.namesakes).get(x) for x in unknowns}
        if None not in complete.values():
            values = {x: value for x, value in complete.items() if value is not None}
            found.setdefault(tuple(values.values()), values)
    return list(found.values())[:_MOST_INSTANCES]


def _matches(
    claim: Term, goals: list[Term], hypotheses: list[Term], unknowns: set[Term], start: Binding
) -> Iterator[Binding]:
    """The whole claim first, then its unknown functions, then its sides, then its other functions."""
    links = [part for part in conjuncts(claim) if part.op in RELATIONS]
    sides = [side for link in links for side in link.args if side.args]
    functions = [
        p
        for p in subterms(claim, under_binders=False)
        if p.op in ("sum", "binom", "factorial", "pow", "exp", "ln") and p.free
    ]
    targets = list(subterms(*goals, under_binders=False))
    calls = sorted(calls_in(claim), key=lambda call: -call.size)
    for patterns, among in (
        (links, targets),
        (calls[:1], calls_in(*goals, *hypotheses)),
        (sides, targets),
        (functions[::-1], targets),
    ):
        found = [b for pattern in patterns for term in among if (b := match(pattern, term, unknowns, start))]
        yield from found
        if found:
            return
