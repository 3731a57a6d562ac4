"""A step's explanation: the shortest argument that is found for it, or else its certificate's main ideas."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from pacproof.kernel.rules import follows_by_logic
from pacproof.language.document import Statement
from pacproof.logic.relations import ORDERS, STRICT
from pacproof.logic.term import TRUE, Term, all_of, implies
from pacproof.logic.traversal import conjuncts, opened, subterms, unfold
from pacproof.prover.facts import gap
from pacproof.results import StepResult, Verdict
from pacproof.teaching.explanation import laws
from pacproof.teaching.explanation.both_sides import EXPECTATIONS, Move, moves
from pacproof.teaching.explanation.gathering import combination
from pacproof.teaching.explanation.ideas import from_certificate, main_ideas
from pacproof.teaching.explanation.instances import instances
from pacproof.teaching.explanation.notation import Notation, fingerprint, is_same
from pacproof.teaching.explanation.relevance import (
    is_about_numbers,
)
from pacproof.teaching.explanation.sentences import Explanation, Sentence, listed, merged
from pacproof.teaching.explanation.situation import Situation, gives, notation_of


def explanations(
    statement: Statement, checked: Sequence[StepResult], seconds: float
) -> list[Explanation | None]:
    """One for each step that is proved."""
    notation = notation_of(statement)
    return [
        _explanation(Situation(statement, position, step, notation, seconds))
        if step.verdict is Verdict.PROVED
        else None
        for position, step in enumerate(checked)
    ]


def _explanation(at: Situation) -> Explanation:
    hints = at.step.hints
    if hints.on_quantifier and hints.induction is not None:
        words = ("The base case and the inductive step give this, by induction on ", hints.induction)
        return Explanation((Sentence(words),))
    if at.cases:
        return Explanation((Sentence(("The cases cover every possibility, and each gives this",)),))
    if (names := _written_out(at.goal)) and not hints.references:
        found = Explanation((Sentence(("This is the definition of ", *listed(names))),))
    elif at.chain and at.step.kind != "link":
        first, last = at.chain[0], at.chain[-1]
        found = Explanation((Sentence((f"Read the chain from step {first} to step {last}",)),))
    elif at.step.kind == "obtain" and (witness := _defined_by(at.goal)) is not None:
        found = Explanation((Sentence(("This only defines ", witness)),))
    else:
        context = [*at.assumed, *(step.formula for step in at.earlier.values())]
        ladder = moves(at.goal, context)
        found = _direct(at, ladder) or _combining(at, ladder) or _afresh(at, ladder) or from_certificate(at)
    said = (part for sentence in merged(found.sentences) for part in at.spelled_out(sentence, found))
    return replace(found, sentences=(*at.opening, *dict.fromkeys(said)))


def _direct(at: Situation, ladder: list[Move]) -> Explanation | None:
    """A known fact, and then what is done to both of its sides."""
    levels = [at.goal, *(move.premise for move in ladder)]
    for word_for_word, (depth, level) in product((True, False), enumerate(levels)):
        for source, fact, needs in _sources(at, level, ladder[:depth]):
            is_exact = is_same(fact, level)
            if not (is_exact if word_for_word else _rearranges(fact, level)):
                continue
            cores = [level] if needs is None else [] if _is_in_certificate(at, source) else needs
            if at.proof(ladder[:depth], cores) is not None:
                start = [replace(source, gives=fact), Sentence(("Rearrange",), level)]
                start = [replace(source, gives=level)] if is_exact else start
                return _with_moves(Explanation(tuple(start), tuple(needs or ())), ladder[:depth])
            break
    return None


def _is_in_certificate(at: Situation, applying: Sentence) -> bool:
    """Then the kernel has proved the conditions of this instance already."""
    return any(
        general.words[-1] in applying.words and gives(applying, at.notation(one.fact))
        for general, one in at.applied
    )


def _sources(
    at: Situation, level: Term, ladder: list[Move]
) -> Iterator[tuple[Sentence, Term, list[Term] | None]]:
    """Facts that might give the level, each with what is left to prove: None for the level itself.

    What the author names comes first, then what is known, and then the standard facts.
    """
    for event in (move.wherever for move in ladder if move.is_event and move.wherever is not None):
        yield from ((Sentence(()), part, []) for part in conjuncts(event))
        for part in conjuncts(event):
            if part.op == "named" and follows_by_logic([unfold(part)], unfold(level)):
                yield Sentence(("By the definition of ", part)), level, []
    for general in (*at.named, *(one for one, _ in at.generals)):
        for instance in instances(general, unfold(level)):
            conditions = list(map(at.notation, instance.conditions))
            yield at.applying(general, instance), at.notation(instance.fact), conditions
    for general, instance in at.instances_for(level):
        conditions = list(map(at.notation, instance.conditions))
        yield at.applying(general, instance), at.notation(instance.fact), conditions
    known = [(f"Start from step {k}", step.formula) for k, step in at.earlier.items()]
    for words, formula in (*known, *((f"Start from {at.called(one)}", one) for one in at.assumed)):
        for part in conjuncts(formula):
            yield Sentence((words,)), part, [] if is_same(part, level) else None
    for fact, value, formula in laws.standard_facts(level) if level.op in ORDERS else ():
        yield laws.putting(fact, at.notation(value)), Notation([level])(formula), None


def _combining(at: Situation, ladder: list[Move]) -> Explanation | None:
    """Instances of what is known, and of textbook facts, from which the rest is arithmetic."""
    if at.step.hints.laws or at.step.hints.induction is not None:
        return None
    for depth in dict.fromkeys((len(ladder), min(1, len(ladder)), 0)):
        level = ladder[depth - 1].premise if depth else at.goal
        if _is_identity(level):
            return None
        if is_about_numbers(unfold(level)) and not at.named:
            continue
        if (said := combination(at, level, ladder[:depth])) is not None:
            return _with_moves(said, ladder[:depth])
    return None


def _afresh(at: Situation, ladder: list[Move]) -> Explanation | None:
    """A short proof of what is left under the moves, from the results that the author names."""
    hints = at.step.hints
    if hints.laws or hints.definitions or hints.induction is not None:
        return None
    is_plain = not at.named and not laws.telling(at.checked.lemmas)
    for depth in dict.fromkeys((len(ladder), min(1, len(ladder)), 0)):
        # With no move to undo, a new proof beyond numbers is as long as the certificate, and no clearer.
        if depth == 0 and (is_plain or not is_about_numbers(unfold(at.goal))):
            return None
        level = ladder[depth - 1].premise if depth else at.goal
        is_linear = _is_identity(level) and depth and ladder[depth - 1].words is EXPECTATIONS
        if is_linear and at.proof(ladder[:depth], []) is not None:
            last = ladder[depth - 1]
            linear = Sentence(("Expectation is linear",), last.conclusion if depth > 1 else None)
            return _with_moves(Explanation((linear,), last.conditions), ladder[: depth - 1])
        applied = at.instances_for(level)
        if at.named and not applied:
            continue
        conditions = [condition for _, one in applied for condition in one.conditions]
        facts = [
            implies(all_of(*one.conditions), one.fact) if one.conditions else one.fact for _, one in applied
        ]
        if (core := at.proof(ladder[:depth], [*conditions, level], facts, is_told=True)) is not None:
            said = [at.applying(general, one) for general, one in applied]
            found = main_ideas(at, core, level, said, is_part=depth > 0)
            needed = (*map(at.notation, conditions), *found.conditions)
            return _with_moves(replace(found, conditions=needed), ladder[:depth])
    return None


def _is_identity(formula: Term) -> bool:
    return formula.op == "==" and fingerprint(formula.args[0]) == fingerprint(formula.args[1])


def _with_moves(start: Explanation, ladder: list[Move]) -> Explanation:
    events = [
        Sentence(
            (
                "Take any outcome ",
                move.variable,
                *(() if move.witness is None else (" and ", move.witness)),
                " with",
            ),
            move.wherever,
        )
        for move in ladder
        if move.is_event and move.variable is not None
    ]
    sentences = (Sentence(move.words, move.conclusion) for move in reversed(ladder))
    conditions = (condition for move in ladder for condition in move.conditions)
    said = (*events, *(sentence for sentence in start.sentences if sentence.words), *sentences)
    return Explanation(said, (*start.conditions, *conditions), start.laws)


def _defined_by(goal: Term) -> Term | None:
    """The witness, if all that is asked of it is to equal something else."""
    if goal.op != "exists":
        return None
    body, witness = opened(goal)
    while body.op == "forall":
        body, _ = opened(body)
    head = body.args[0] if body.op == "==" and not body.args[1].mentions(witness) else TRUE
    while head.op == "app" and all(arg.op == "var" for arg in head.args[1:]):
        head = head.args[0]
    return witness if head is witness else None


def _written_out(goal: Term) -> list[str]:
    """The definitions that are folded on one side only, if an equation says no more than they do."""
    if goal.op != "==" or unfold(goal.args[0]) is not unfold(goal.args[1]):
        return []
    left, right = ({part.name for part in subterms(side) if part.op == "named"} for side in goal.args)
    return sorted(left ^ right)


def _rearranges(fact: Term, goal: Term) -> bool:
    if fact.op not in ORDERS or goal.op not in ORDERS or (goal.op in STRICT and fact.op not in STRICT):
        return False
    return fingerprint(gap(fact)) == fingerprint(gap(goal))
