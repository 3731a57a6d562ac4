"""A step's main ideas, read off a certificate: the last resort, and the end of other explanations."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.laws.table import instantiated
from pacproof.language.document import Definition, LawUse, Step
from pacproof.logic.relations import ORDERS, RELATIONS
from pacproof.logic.term import BINDERS, Term, eq
from pacproof.logic.traversal import conjuncts, subterms, unfold
from pacproof.logic.types import NUMBERS, IllTyped, kind_of
from pacproof.results import StepResult
from pacproof.teaching.explanation import laws
from pacproof.teaching.explanation.applying import LONGEST, with_values
from pacproof.teaching.explanation.instances import General
from pacproof.teaching.explanation.notation import is_same, written_size
from pacproof.teaching.explanation.relevance import (
    bearing_on,
    is_about_numbers,
    is_aside,
    is_bound,
    needed_by,
)
from pacproof.teaching.explanation.sentences import Explanation, Sentence, listed
from pacproof.teaching.explanation.situation import Situation, bears_on, gives

_MOST_IDEAS, _MOST_PREMISES = 4, 4
_BRIEF = 30  # nodes, of the formulas in a sentence


def from_certificate(at: Situation) -> Explanation:
    hints, used = at.step.hints, at.checked.uses
    said = [_writing_out(one, at.goal) for one, _ in hints.definitions]
    named = (one for one in at.named if one.cited is None or one.cited[0].id in used)
    said += dict.fromkeys(sentence for one in named for sentence in _as_used(at, one))
    # If one result is the step, the others only show that it applies.
    said = [one for one in said if gives(one, at.goal)][:1] or said
    steps = [at.statement.steps[k].formula for k in at.checked.earlier]
    checked = replace(at.checked, assumed=(*at.checked.assumed, *map(unfold, steps)))
    if at.named and said:  # its other laws mostly show that the result applies
        checked = replace(checked, lemmas=tuple(x for x in checked.lemmas if x.name in _names(hints.laws)))
    return main_ideas(at, checked, at.goal, said)


def _as_used(at: Situation, general: General) -> Iterator[Sentence]:
    """At the certificate's values if the author has names for them, and otherwise at the author's."""
    found = [one for source, one in at.applied if source is general]
    found = [one for one in found if one.fact.free <= at.goal.free | at.fixed and one.fact.op != "implies"]
    if not found:
        matched = [one for source, one in at.instances_for(at.goal) if source is general]
        found = [
            x
            for x in matched
            if general.chosen or at.proof([], list(x.conditions), is_trial=True) is not None
        ]
    facts = {at.notation(one.fact): one for one in found if bears_on(unfold(one.fact), unfold(at.goal))}
    fit = [
        one
        for fact, one in facts.items()
        if general.chosen or is_same(fact, at.goal) or at.notation.has_names_for(fact)
    ]
    yield from (at.applying(general, one) for one in fit[:2])
    if fit:
        return
    source, claim = general.cited or (str(general.words[0]).removeprefix("Apply "), general.formula)
    values = with_values(general.chosen, at.notation)
    if written_size(claim) > (LONGEST if general.cited else _BRIEF):
        yield Sentence((*general.words, *values))
    else:
        yield Sentence(("Recall ", source), claim)
        yield from [Sentence(("Apply it", *values))] if values else []


def main_ideas(
    at: Situation, checked: StepResult, goal: Term, applied: list[Sentence], is_part: bool = False
) -> Explanation:
    used: dict[str | Term, Term] = {
        f"step {k}": step.formula
        for k, step in at.earlier.items()
        if any(unfold(part) in checked.assumed for part in (step.formula, *conjuncts(step.formula)))
    }
    for formula in (one for one in at.assumed if unfold(one) in checked.assumed):
        used["the inductive hypothesis" if formula in at.inductive else formula] = formula
    facts = [sentence.gives for sentence in applied if sentence.gives is not None]
    conditions = [one for one in used.values() if laws.is_bookkeeping(one) or is_aside(one, goal, facts)]
    premises = bearing_on(
        goal,
        {key: one for key, one in used.items() if one not in conditions},
        [*facts, *filter(is_bound, conditions)],
    )
    # Bounds on one variable are side conditions, unless they are all that there is.
    if not all(map(is_bound, premises.values())):
        conditions += filter(is_bound, premises.values())
        premises = {key: one for key, one in premises.items() if not is_bound(one)}
    lemmas = needed_by(goal, checked.lemmas, [*facts, *premises.values()])
    sentences, named = (
        [*_framing(at.step), *applied, *_substitutions(goal, premises)],
        _names(at.step.hints.laws),
    )
    by_logarithms = _compares_logarithms(checked, goal)
    lemmas += [lemma for lemma in checked.lemmas if lemma.name in named]
    ideas = laws.telling(lemmas, named, bool(applied or by_logarithms or [*_framing(at.step)]))
    if at.step.hints.induction is not None:
        ideas = [idea for idea in ideas if not idea.name.endswith("induction")]
    said: dict[str, Sentence] = {}
    for idea in ideas:
        said.setdefault(idea.name, laws.sentence(idea, at.notation))
    sentences += list(dict.fromkeys(said.values()))[:_MOST_IDEAS]
    if any(idea.name in ("same_members", "subset_means") for idea in ideas):
        sentences += _definitions(goal)
    if by_logarithms:
        sentences.append(Sentence(("Both sides are positive, so compare their logarithms",)))
    if not (sentences and gives(sentences[-1], goal)):
        fresh = [key for key in premises if not any(one.words[0] == f"Apply {key}" for one in applied)]
        if fresh or is_part or not sentences or is_about_numbers(unfold(goal)):
            sentences.append(closing(fresh, goal, bool(sentences), is_part))
        conditions += [one for one in fresh if isinstance(one, Term) and one not in sentences[-1].words]
    conditions += [c for idea in ideas for c in laws.parts_of(idea, at.notation)[1]]
    short = (c for c in conditions if c.size < LONGEST and at.notation.has_names_for(c))
    return Explanation(tuple(sentences), tuple(dict.fromkeys(short)), tuple(said))


def _framing(step: Step) -> Iterator[Sentence]:
    if step.hints.induction is not None:
        yield Sentence(("Argue by induction on ", step.hints.induction))
    if step.hints.cases:
        yield Sentence(("Split into cases, by whether ", *listed(step.hints.cases)))


def _writing_out(definition: Definition, goal: Term) -> Sentence:
    for use in (
        part
        for part in subterms(goal, under_binders=False)
        if part.op == "call" and part.name == definition.name
    ):
        with suppress(Rejected, IllTyped, ValueError):
            body = instantiated(definition.body, dict(zip(definition.parameters, use.args, strict=True)))
            if written_size(body) <= LONGEST:
                return Sentence(("By definition",), eq(use, body))
    return Sentence((f"Write out {definition.name}",))


def _definitions(goal: Term) -> list[Sentence]:
    """Of the sets that it names, the first use of each name."""
    found: dict[str, Term] = {}
    waiting = [goal]
    for part in waiting:
        if part.op == "named" and kind_of(part.sort) == "set" and written_size(part.args[-1]) <= _BRIEF:
            found.setdefault(part.name, part)
        waiting += () if part.op in BINDERS else part.args[: -1 if part.op == "named" else None]
    return [Sentence(("By definition",), eq(use, use.args[-1])) for use in found.values()][:_MOST_IDEAS]


def _substitutions(goal: Term, premises: dict[str | Term, Term]) -> Iterator[Sentence]:
    """A hypothesis that says what a vector or a set is. It is then no premise of the rest."""
    for key, one in list(premises.items()):
        if (
            one.op == "=="
            and one.args[0].op == "var"
            and one.args[0].sort not in NUMBERS
            and goal.mentions(one.args[0])
        ):
            del premises[key]
            yield Sentence(("Substitute ", one))


def compares_numbers(formula: Term) -> bool:
    return all(part.op in RELATIONS and part.args[0].sort in NUMBERS for part in conjuncts(formula))


def _names(uses: Sequence[LawUse]) -> list[str]:
    return [use.name for use in uses]


def closing(used: list[str | Term], goal: Term, is_rest: bool, is_part: bool) -> Sentence:
    premises: list[str | Term] = [one for one in used if isinstance(one, str)]
    del premises[:-_MOST_PREMISES]
    formulas = [one for one in used if isinstance(one, Term)]
    weighty = [one for one in formulas if not is_bound(one)] or ([] if premises or is_rest else formulas)
    is_brief = len(premises) + len(weighty) <= _MOST_PREMISES and sum(map(written_size, weighty)) <= _BRIEF
    premises += (
        weighty
        if is_brief
        else ["the hypotheses"] * (not premises or any(one.op in RELATIONS for one in weighty))
    )
    shown = goal if is_part else None
    if not compares_numbers(goal):
        if premises:
            return Sentence((f"{'The rest' if is_rest else 'This'} follows from ", *listed(premises)), shown)
        names = list(dict.fromkeys(part.name for part in subterms(goal) if part.op == "named"))[
            -_MOST_PREMISES:
        ]
        means = ("from the definitions of " if names[1:] else "from the definition of ", *listed(names))
        return Sentence(
            (f"{'The rest' if is_rest else 'This'} follows ", *(means if names else ("by logic",))), shown
        )
    start = "By algebra" if is_part else "The rest is algebra" if is_rest else "This is algebra"
    return Sentence((start, *((", from ", *listed(premises)) if premises else ())), shown)


def _compares_logarithms(checked: StepResult, goal: Term) -> bool:
    """The prover takes logarithms of products with exponentials in them."""
    compared = [value for use in checked.lemmas if use.name == "ln_increasing" for _, value in use.values]
    is_product = goal.op in ORDERS and not any(side.op in ("add", "sum") for side in goal.args)
    return is_product and any(part.op == "exp" for part in subterms(*compared))
