"""A claim in its scope as a statement, with one plain statement for each way to read it."""

from dataclasses import dataclass, field, replace
from functools import partial

from pacproof.language.document import Given, Hints, Reference, Statement, Step
from pacproof.logic import term as t
from pacproof.logic.problem import Problem
from pacproof.logic.term import Term
from pacproof.logic.traversal import variables
from pacproof.papers.context.givens import Assumed, Scope, quantify, read_assumptions, survey
from pacproof.papers.context.subscripts import coincidences
from pacproof.papers.math.ambiguity import Ambiguity, Choices, Chooser, every_reading
from pacproof.papers.math.comparisons import read_conditions, read_formula
from pacproof.papers.math.context import Context, Usage
from pacproof.papers.math.layout import Claim
from pacproof.papers.math.opaque import instance
from pacproof.papers.math.parser import read_term
from pacproof.papers.tex.tokens import Token, Tokens


@dataclass(frozen=True)
class Reading:
    """`trusted` holds the cited steps that it rests on, or itself if it is one.

    A cited step speaks of the paper's own quantities, not of all numbers. So it is passed on as a
    given, under the same names, and the prover never tries it at other values unasked.
    """

    choices: Choices
    statement: Statement
    trusted: tuple[Problem, ...] = ()
    radicands: tuple[Term, ...] = ()
    coincidences: tuple[Term, ...] = ()  # further givens that a counterexample must satisfy


@dataclass(frozen=True, eq=False)
class LatexStatement(Statement):
    """Its own fields are those of the first reading."""

    readings: tuple[Reading, ...] = ()
    usage: Usage = field(default_factory=Usage)
    remarks: tuple[str, ...] = ()
    in_paper: bool = True  # advice names comments, and not options

    @property
    def ambiguities(self) -> list[Ambiguity]:
        return list(dict.fromkeys(ambiguity for reading in self.readings for ambiguity in reading.choices))

    def reading_for(self, chooser: Chooser) -> Reading:
        return next(
            reading
            for reading in self.readings
            if all(chooser.choose(ambiguity) == n for ambiguity, n in reading.choices.items())
        )


@dataclass(frozen=True)
class Use:
    """An earlier step named after `by`, with values for some of its names."""

    step: LatexStatement
    label: Token
    lapsed: tuple[Assumed, ...]  # in force where it stands, and not here: what is cited may need any of them
    arguments: tuple[tuple[str, Tokens], ...] = ()


@dataclass(frozen=True)
class Justification:
    uses: tuple[Use, ...] = ()
    cases: Tokens = ()
    induction: Tokens = ()
    cite: str = ""


def survey_claims(claims: list[Claim], known: Usage) -> Usage:
    return survey(lambda context: _read_claims(claims, context), known)


def _read_claims(claims: list[Claim], context: Context) -> tuple[list[Term], Term]:
    """The conditions that all the claims share, and the rest as one formula."""
    shared = [part for part in claims[0].conditions if all(part in claim.conditions for claim in claims)]
    conditions, formulas = read_assumptions(shared, context), []
    for claim in claims:
        whole = set(context.found.integers)
        guards = read_assumptions([part for part in claim.conditions if part not in shared], context)
        context.found.integers &= whole
        formulas.append(quantify(read_formula(claim.tokens, claim.sign, context), guards, []))
    return conditions, t.all_of(*formulas)


def read_step(name: str, claims: list[Claim], scope: Scope, why: Justification) -> LatexStatement:
    usage = survey_claims(claims, scope.usage)
    for use in why.uses:
        usage.update(replace(use.step.usage, integers=set()))
        for given in use.lapsed if use.step.readings[0].trusted else ():
            usage.mentioned |= given.usage.mentioned
        for _, tokens in use.arguments:
            usage.update(survey(partial(read_term, tokens, use.label), scope.usage))
    read = partial(_reading, name, claims, scope.knowing(usage), usage, why)
    readings = tuple(reading for _, reading in every_reading(read))
    first = readings[0].statement
    # The runner follows these references, so they name the earlier steps with all their readings.
    pairs = zip(first.steps[0].hints.references, why.uses, strict=True)
    hints = replace(
        first.steps[0].hints, references=tuple(replace(ref, statement=use.step) for ref, use in pairs)
    )
    shared = vars(replace(first, steps=(replace(first.steps[0], hints=hints),)))
    return LatexStatement(**shared, readings=readings, usage=usage)


def _reading(
    name: str, claims: list[Claim], scope: Scope, usage: Usage, why: Justification, chooser: Chooser
) -> Reading:
    context, span = Context(scope.usage, scope.settings, chooser), claims[0].sign.span
    relevant = scope.relevant(usage.mentioned)
    givens = [Given(part, given.tokens[0].span) for given in relevant for part in given.read(context)]
    conditions, claim = _read_claims(claims, context)
    givens += [Given(condition, span) for condition in conditions]
    stated = tuple(given.formula for given in givens)
    references, trusted = [], list[Problem]()
    for use in why.uses:
        reference, inherited = _reference(use, context)
        references.append(reference)
        trusted += [problem for problem in inherited if problem not in trusted]
    givens += [Given(_as_given(problem, stated), span) for problem in trusted]
    values = [value for reference in references for _, value in reference.arguments]
    fixed = variables(*(given.formula for given in givens), claim, *values)
    step = Step("show", claim, span, hints=_hints(why, tuple(references), fixed, context))
    statement = Statement(name, "theorem", tuple(fixed), tuple(givens), (step,), claim, span, str(claim))
    if why.cite:
        statement, trusted = replace(statement, kind="fact", cite=why.cite), [Problem(stated, claim)]
    further = coincidences(scope, context, relevant)
    return Reading(chooser.choices, statement, tuple(trusted), tuple(context.radicands), further)


def _reference(use: Use, context: Context) -> tuple[Reference, list[Problem]]:
    earlier = use.step.reading_for(context.chooser)
    written = {name: read_term(tokens, use.label, context) for name, tokens in use.arguments}
    if hidden := sorted(written.keys() & use.step.usage.inside_names) if earlier.trusted else []:
        raise use.label.error(f"{hidden[0]} is part of a name in {use.step.id}, so it cannot be replaced")
    values = {
        variable: written.get(variable.name) or context.variable(variable.name)
        for variable in earlier.statement.variables
        if earlier.trusted or variable.name in written
    }
    whole = tuple(t.integer(new) for old, new in values.items() if (old.sort, new.sort) == ("int", "real"))
    lapsed = [part for given in use.lapsed for part in given.read(context)] if earlier.trusted else []
    inherited = []
    for problem in earlier.trusted:
        needed = dict.fromkeys(instance(given, values) for given in (*problem.givens, *lapsed))
        inherited.append(Problem((*whole, *needed), instance(problem.claim, values)))
    return Reference(earlier.statement, tuple(values.items())), inherited


def _as_given(cited: Problem, stated: tuple[Term, ...]) -> Term:
    return quantify(cited.claim, [given for given in cited.givens if given not in stated], [])


def _hints(
    why: Justification, references: tuple[Reference, ...], fixed: list[Term], context: Context
) -> Hints:
    cases = tuple(read_conditions(why.cases, context)) if why.cases else ()
    if stray := [variable for variable in variables(*cases) if variable not in fixed]:
        raise why.cases[0].error(f"{stray[0]} is not a variable of this step")
    induction = read_term(why.induction, why.induction[0], context) if why.induction else None
    if induction is not None and (induction not in fixed or induction.sort != "int"):
        raise why.induction[0].error(
            f"induction needs an integer variable of this step, and {induction} is not one"
        )
    return Hints(references, cases, induction)


def defined_name(statement: Statement) -> Term | None:
    """The m of `m \\ge 1/\\epsilon`: a variable alone on one side, and absent from the other."""
    sides = statement.claim.args if statement.claim.op in t.RELATIONS else ()
    pairs = zip(sides, reversed(sides), strict=True)
    return next((side for side, other in pairs if side.op == "var" and not other.mentions(side)), None)
