"""Refusing a bad `try` line before any checking starts."""

from contextlib import suppress
from math import prod

from pacproof.finite.quantities.instances import at_instance, instances, quantities_in
from pacproof.language.document import Statement, Trial
from pacproof.logic.term import Term, all_of
from pacproof.logic.traversal import subterms, variables
from pacproof.logic.values import holds
from pacproof.runtime.budget import Budget, Unsettled
from pacproof.runtime.errors import InputError
from pacproof.runtime.limits import MAX_INSTANCES, require_at_most

# Listing a class shows whether it has too many concepts. One that is slow to list is left to the trial.
_LISTING_SECONDS = 0.5


def validate(statement: Statement) -> None:
    """Raise InputError for a variable with no values, an unknown class, or an instance past a limit."""
    for trial in statement.trials:
        try:
            _validate_names(statement, trial)
            _validate_sizes(statement, trial)
        except InputError as error:
            raise InputError(error.message, trial.span) from None


def _validate_names(statement: Statement, trial: Trial) -> None:
    from pacproof.classes.catalog import family_parameters

    formulas = (*statement.problem.givens, statement.problem.claim)
    named = [variable for variable, _ in trial.values]
    if missing := [str(variable) for variable in variables(*formulas) if variable not in named]:
        raise InputError(f"try needs values for every variable, and has none for {', '.join(missing)}")
    for call in subterms(*formulas, *(choice for _, choices in trial.values for choice in choices)):
        if call.op == "call" and call.sort == "class":
            family_parameters(call.name)


def _validate_sizes(statement: Statement, trial: Trial) -> None:
    from pacproof.finite.quantities.values import grid_of, plan

    require_at_most(MAX_INSTANCES, prod(len(values) for _, values in trial.values), "the number of instances")
    problem, budget = statement.problem, Budget(_LISTING_SECONDS)
    plain = [given for given in problem.givens if not quantities_in(given)]
    parts = subterms(*problem.givens, problem.claim)
    quantities = quantities_in(all_of(*problem.givens, problem.claim))
    sized = [part for part in parts if part in quantities or part.sort == "class"]
    seen: set[Term] = set()
    for instance in instances(trial):
        fresh = [call for part in sized if (call := at_instance(part, instance)) not in seen]
        # What has no value yet, or none at all, is for the trial to report.
        with suppress(ArithmeticError):
            if fresh and all(holds(at_instance(given, instance)) for given in plain):
                for call in fresh:
                    seen.add(call)
                    with suppress(ArithmeticError, Unsettled):
                        grid_of(call).table(budget) if call.sort == "class" else plan(call)
