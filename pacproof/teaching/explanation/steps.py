"""A step's explanation: the shortest argument that is found for it, or else its certificate's main ideas."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import product

from pacproof.evidence.provenance import provenance
from pacproof.kernel.certificate import Rejected
from pacproof.kernel.laws.table import instantiated
from pacproof.language.document import Statement, Step
from pacproof.logic.term import RELATIONS, TRUE, Term, all_of, implies
from pacproof.logic.traversal import conjuncts, opened, subterms, unfold
from pacproof.logic.types import NUMBERS, IllTyped
from pacproof.prover.facts import gap, sides
from pacproof.prover.tasks import Stage, Task
from pacproof.results import ResultUse, StepResult, Verdict
from pacproof.teaching.explanation import laws
from pacproof.teaching.explanation.both_sides import EXPECTATIONS, ORDERS, Move, moves
from pacproof.teaching.explanation.instances import instances
from pacproof.teaching.explanation.notation import Notation, fingerprint, written_size
from pacproof.teaching.explanation.sentences import Explanation, Mention, Sentence, Words, listed

_WORK = 0.25  # for the lines of one explanation, which are meant to be easy
_MOST_IDEAS, _MOST_PREMISES, _LONGEST = 4, 4, 70


def explanations(
    statement: Statement, checked: Sequence[StepResult], seconds: float
) -> list[Explanation | None]:
    """One for each step that is proved."""
    return [
        _Explainer(statement, position, step, seconds).explanation()
        if step.verdict is Verdict.PROVED
        else None
        for position, step in enumerate(checked)
    ]


def notation_of(statement: Statement) -> Notation:
    written = [*(given.formula for given in statement.givens), *(step.local for step in statement.steps)]
    chosen = [
        value for step in statement.steps for use in step.hints.references for _, value in use.arguments
    ]
    fixed = [
        x.variable for step in statement.steps for x in (*step.scope, *step.inner) if x.variable is not None
    ]
    return Notation([*written, *chosen, *fixed, *statement.variables])


class _Explainer:
    def __init__(self, statement: Statement, position: int, checked: StepResult, seconds: float) -> None:
        self._statement, self._checked, self._seconds = statement, checked, seconds
        self._step, self._notation = statement.steps[position], notation_of(statement)
        path = (*self._step.scope, *self._step.inner)
        self._assumed = [part for given in statement.givens for part in conjuncts(given.formula)]
        self._assumed += [part for x in path if x.assumption is not None for part in conjuncts(x.assumption)]
        # The prover may reach past an earlier step, to the result that proved it.
        own = {use.statement.id for use in self._step.hints.references}
        borrowed = set(checked.uses) - own
        earlier = {*checked.earlier} | {
            k
            for k, step in enumerate(statement.steps[:position])
            if step.scope == path[: len(step.scope)]
            and any(use.statement.id in borrowed for use in step.hints.references)
        }
        self._earlier = {k + 1: statement.steps[k] for k in sorted(earlier)}
        borrowed &= {one.id for one in statement.references}
        self._unused = [
            use.statement for use in self._step.hints.references if use.statement.id not in checked.uses
        ]
        self._opening: list[Sentence] = []
        self._goal = self._opened(self._step.local)
        self._applied = list(
            dict.fromkeys(self._application(use) for use in checked.applied if use.id not in borrowed)
        )

    def _opened(self, goal: Term) -> Term:
        while goal.op == "forall":
            goal, x = opened(goal, self._assumed)
            guard, goal = goal.args if goal.op == "implies" else (TRUE, goal)
            self._assumed += conjuncts(guard)
            self._opening.append(Sentence(("Take any ", x, *(() if guard is TRUE else (" with ", guard)))))
        return goal

    def explanation(self) -> Explanation:
        found = self._direct() or self._from_certificate(self._checked, self._goal)
        return replace(found, sentences=(*self._opening, *found.sentences))

    def _direct(self) -> Explanation | None:
        """A known fact, and then what is done to both of its sides."""
        if (names := _written_out(self._goal)) and not self._applied:
            return Explanation((Sentence(("This is the definition of ", *listed(names))),))
        ladder = moves(self._goal, self._assumed)
        levels = [self._goal, *(move.premise for move in ladder)]
        for word_for_word, (depth, level) in product((True, False), enumerate(levels)):
            for source, fact, needs in self._sources(level, ladder[:depth]):
                is_same = _is_same(fact, level)
                if not (is_same if word_for_word else _rearranges(fact, level)):
                    continue
                if self._proof(ladder[:depth], [level] if needs is None else needs) is not None:
                    start = [replace(source, gives=fact), Sentence(("Rearrange",), level)]
                    start = [replace(source, gives=level)] if is_same else start
                    return _with_moves(Explanation(tuple(start), tuple(needs or ())), ladder[:depth])
                break
        if self._applied or self._step.hints.laws or self._step.hints.induction is not None:
            return None
        for depth in dict.fromkeys((len(ladder), 1) if ladder else ()):
            level, last = levels[depth], ladder[depth - 1]
            is_identity = level.op == "==" and fingerprint(level.args[0]) == fingerprint(level.args[1])
            if is_identity and last.words is EXPECTATIONS and self._proof(ladder[:depth], []) is not None:
                linear = Sentence(("Expectation is linear",), last.conclusion if depth > 1 else None)
                return _with_moves(Explanation((linear,), last.conditions), ladder[: depth - 1])
            if (core := self._proof(ladder[:depth], [level])) is not None:
                return _with_moves(self._from_certificate(core, level, is_part=True), ladder[:depth])
        return None

    @cached_property
    def _known(self) -> dict[Term, Sentence]:
        sentences = [
            *self._applied,
            *(Sentence((f"Start from step {k}",), step.formula) for k, step in self._earlier.items()),
            *(Sentence(("Start from the hypothesis",), formula) for formula in self._assumed),
        ]
        pairs = (
            (part, one)
            for one in reversed(sentences)
            if one.gives is not None
            for part in conjuncts(one.gives)
        )
        return dict(pairs)

    def _sources(self, level: Term, ladder: list[Move]) -> Iterator[tuple[Sentence, Term, list[Term] | None]]:
        """Facts that might give the level, each with what is left to prove: None for the level itself.

        What is known comes first, then instances of what holds in general, and then the standard facts.
        """
        for event in (move.wherever for move in ladder if move.is_event and move.wherever is not None):
            yield from ((Sentence(()), part, []) for part in conjuncts(event))
        for formula, sentence in self._known.items():
            yield sentence, formula, [] if _is_same(formula, level) else None
        general: list[tuple[Words, Term, Sequence[Term]]] = [
            *(
                (
                    ("Apply ", Mention(one.id)),
                    implies(all_of(*one.problem.givens), one.problem.claim),
                    one.variables,
                )
                for one in self._unused
            ),
            *(((f"Apply step {k}",), step.formula, ()) for k, step in self._earlier.items()),
            *((("Apply the hypothesis",), formula, ()) for formula in self._assumed),
        ]
        for words, formula, free in general:
            for values, fact, needs in instances(unfold(formula), free, unfold(level)):
                sentence = Sentence((*words, *laws.with_values(values, self._notation)))
                yield sentence, self._notation(fact), list(map(self._notation, needs))
        for fact, value, instance in laws.standard_facts(level) if level.op in ORDERS else ():
            yield laws.putting(fact, self._notation(value)), Notation([level])(instance), None

    def _proof(self, ladder: list[Move], cores: list[Term]) -> StepResult | None:
        """The kernel's word for the moves' conditions, and for the cores. The last one's provenance."""
        from pacproof.prover.decide import Decider

        wherever, claims = list[Term](), list[Term]()
        for move in ladder:
            claims += [implies(all_of(*wherever), c) if wherever else c for c in move.conditions]
            wherever += [] if move.wherever is None else [move.wherever]
        known = [*self._assumed, *(step.formula for step in self._earlier.values())]
        known += [sentence.gives for sentence in self._applied if sentence.gives is not None]
        claims += [implies(all_of(*wherever), core) if wherever else core for core in cores]
        given = set(map(unfold, known))
        if not (wanted := [claim for claim in map(unfold, claims) if claim not in given]):
            return StepResult(Verdict.PROVED, assumed=tuple(map(unfold, claims)))
        task = Task(_relevant(list(map(unfold, known)), wanted), tuple(map(Stage, wanted)), wanted[-1])
        if (proof := Decider(task, self._seconds).prove(_WORK)) is None:
            return None
        return list(provenance(task, proof.certificate))[-1]

    def _application(self, use: ResultUse) -> Sentence:
        cited = next((one for one in self._statement.references if one.id == use.id), None)
        if cited is None:
            return Sentence((f"Write out {use.id}",))
        words = ("Apply ", Mention(cited.id), *laws.with_values(use.values, self._notation))
        with suppress(Rejected, IllTyped):
            claim = self._notation(instantiated(cited.claim, dict(use.values)))
            # Its own `let`s would mean nothing here.
            if any(part.op == "named" and len(part.args) == 1 for part in subterms(cited.claim)):
                claim = self._notation(instantiated(cited.problem.claim, dict(use.values)))
            is_trivial = len(claim.args) == 2 and claim.args[0] is claim.args[1]
            if written_size(claim) <= _LONGEST and not is_trivial:
                return Sentence(words, claim)
        return Sentence(words)

    def _from_certificate(self, checked: StepResult, goal: Term, is_part: bool = False) -> Explanation:
        named = [law.name for law in self._step.hints.laws]
        sentences = [*self._framing(self._step), *self._applied]
        by_logarithms = _compares_logarithms(checked, goal)
        ideas = laws.telling(checked.lemmas, named, bool(sentences or by_logarithms))
        if self._step.hints.induction is not None:
            ideas = [idea for idea in ideas if not idea.name.endswith("induction")]
        said: dict[str, Sentence] = {}
        for idea in ideas:
            said.setdefault(idea.name, laws.sentence(idea, self._notation))
        sentences += list(said.values())[:_MOST_IDEAS]
        if by_logarithms:
            sentences.insert(0, Sentence(("Both sides are positive, so compare their logarithms",)))
        used = [formula for formula in self._assumed if unfold(formula) in checked.assumed]
        conditions = list(filter(laws.is_bookkeeping, used))
        used = [formula for formula in used if formula not in conditions]
        steps = [
            k for k, step in self._earlier.items() if not is_part or unfold(step.formula) in checked.assumed
        ]
        if not (sentences and (last := sentences[-1].gives) is not None and _is_same(last, goal)):
            sentences.append(_closing(steps, used, goal, bool(sentences), is_part))
        conditions += [c for idea in ideas for c in laws.parts_of(idea, self._notation)[1]]
        conditions = list(filter(self._notation.has_names_for, conditions))
        short = dict.fromkeys(condition for condition in conditions if condition.size < _LONGEST)
        return Explanation(tuple(sentences), tuple(short), tuple(said))

    def _framing(self, step: Step) -> Iterator[Sentence]:
        if step.hints.induction is not None:
            yield Sentence(("Argue by induction on ", step.hints.induction))
        if step.hints.cases:
            yield Sentence(("Split into cases, by whether ", *listed(step.hints.cases)))


def _closing(steps: list[int], used: list[Term], goal: Term, is_rest: bool, is_part: bool) -> Sentence:
    premises: list[str | Term] = [f"step {k}" for k in steps[-_MOST_PREMISES:]]
    # Bounds on one variable are side conditions, unless they are all that there is.
    weighty = [formula for formula in used if written_size(formula) > 3] or ([] if steps or is_rest else used)
    premises += [f for f in weighty if written_size(f) <= _LONGEST][: _MOST_PREMISES - len(premises)]
    is_numeric = all(part.op in RELATIONS and part.args[0].sort in NUMBERS for part in conjuncts(goal))
    shown = goal if is_part else None
    if not is_numeric:
        if premises:
            return Sentence((f"{'The rest' if is_rest else 'This'} follows from ", *listed(premises)), shown)
        return Sentence((f"{'The rest' if is_rest else 'This'} follows from what the terms mean",), shown)
    start = "By algebra" if is_part else "The rest is algebra" if is_rest else "This is algebra"
    return Sentence((start, *((", from ", *listed(premises)) if premises else ())), shown)


def _with_moves(start: Explanation, ladder: list[Move]) -> Explanation:
    events = [
        Sentence(("Take any outcome ", move.variable, " with"), move.wherever)
        for move in ladder
        if move.is_event and move.variable is not None
    ]
    sentences = (Sentence(move.words, move.conclusion) for move in reversed(ladder))
    conditions = (condition for move in ladder for condition in move.conditions)
    said = (*events, *(sentence for sentence in start.sentences if sentence.words), *sentences)
    return Explanation(said, (*start.conditions, *conditions), start.laws)


def _written_out(goal: Term) -> list[str]:
    """The definitions that are folded on one side only, if an equation says no more than they do."""
    if goal.op != "==" or unfold(goal.args[0]) is not unfold(goal.args[1]):
        return []
    left, right = ({part.name for part in subterms(side) if part.op == "named"} for side in goal.args)
    return sorted(left ^ right)


def _is_same(a: Term, b: Term) -> bool:
    return _as_gap(unfold(a)) == _as_gap(unfold(b))


def _as_gap(formula: Term) -> object:
    """The same for a < b and b > a, and for a == b and b == a."""
    if formula.op == "==":
        return frozenset(formula.args)
    return (formula.op in ("<", ">"), sides(formula)) if formula.op in ORDERS else formula


def _rearranges(fact: Term, goal: Term) -> bool:
    if (
        fact.op not in ORDERS
        or goal.op not in ORDERS
        or (goal.op in ("<", ">") and fact.op not in ("<", ">"))
    ):
        return False
    return fingerprint(gap(fact)) == fingerprint(gap(goal))


def _compares_logarithms(checked: StepResult, goal: Term) -> bool:
    """The prover takes logarithms of products with exponentials in them."""
    compared = [value for use in checked.lemmas if use.name == "ln_increasing" for _, value in use.values]
    is_product = goal.op in ORDERS and not any(side.op in ("add", "sum") for side in goal.args)
    return is_product and any(part.op == "exp" for part in subterms(*compared))


def _relevant(known: list[Term], claims: list[Term]) -> tuple[Term, ...]:
    """Each given has to be shown to have a value, so those about other variables are left out."""
    names = frozenset().union(*(claim.free for claim in claims))
    names = names.union(*(f.free for f in known if f.free & names and f.size < 12))
    return tuple(dict.fromkeys(formula for formula in known if formula.free <= names))
