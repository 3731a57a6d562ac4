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
from pacproof.logic.traversal import conjuncts, opened, substitute, subterms, unfold
from pacproof.logic.types import NUMBERS, IllTyped
from pacproof.prover.facts import gap, sides
from pacproof.prover.tasks import Stage, Task
from pacproof.results import ResultUse, StepResult, Verdict
from pacproof.teaching.explanation import laws
from pacproof.teaching.explanation.both_sides import ORDERS, Move, moves
from pacproof.teaching.explanation.notation import Notation, fingerprint, written_size
from pacproof.teaching.explanation.sentences import Explanation, Mention, Sentence, listed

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
    fixed = [x.variable for step in statement.steps for x in (*step.scope, *step.inner) if x.variable]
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
        """A known inequality, and then what is done to both of its sides."""
        ladder = moves(self._goal, self._assumed)
        levels = [self._goal, *(move.premise for move in ladder)]
        for word_for_word, (depth, level) in product((True, False), enumerate(levels)):
            bound = [move.variable for move in ladder[:depth] if move.variable is not None]
            for source, fact in self._sources(level, bound):
                is_same = _as_gap(unfold(fact)) == _as_gap(unfold(level))
                if not (is_same if word_for_word else _rearranges(fact, level)):
                    continue
                is_known = is_same and not bound and fact in self._known
                if self._proof(ladder[:depth], None if is_known else level) is not None:
                    start = [replace(source, gives=fact), Sentence(("Rearrange",), level)]
                    start = [replace(source, gives=level)] if is_same else start
                    return _with_moves(Explanation(tuple(start)), ladder[:depth])
                break
        if ladder and not self._applied and (core := self._proof(ladder, levels[-1])) is not None:
            return _with_moves(self._from_certificate(core, levels[-1], is_part=True), ladder)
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

    def _sources(self, level: Term, bound: list[Term]) -> Iterator[tuple[Sentence, Term]]:
        """What is known, at the variables of the sums that were opened, and then the standard facts."""
        for formula, sentence in self._known.items():
            for x in bound:
                if formula.op == "forall" and formula.args[1].sort == x.sort:
                    formula = substitute(formula.args[0], {formula.args[1]: x})
                    formula = formula.args[1] if formula.op == "implies" else formula
            yield from ((sentence, part) for part in conjuncts(formula))
        for fact, value, instance in laws.standard_facts(level) if level.op in ORDERS else ():
            yield laws.putting(fact, self._notation(value)), Notation([level])(instance)

    def _proof(self, ladder: list[Move], core: Term | None) -> StepResult | None:
        """The kernel's word for the moves' conditions, and for the core, whose provenance this is."""
        from pacproof.prover.decide import Decider

        wherever, claims = list[Term](), list[Term]()
        for move in ladder:
            claims += [implies(all_of(*wherever), c) if wherever else c for c in move.conditions]
            wherever += [] if move.wherever is None else [move.wherever]
        if core is None and not claims:
            return self._checked
        known = [*self._assumed, *(step.formula for step in self._earlier.values())]
        known += [sentence.gives for sentence in self._applied if sentence.gives is not None]
        claims += [] if core is None else [implies(all_of(*wherever), core) if wherever else core]
        wanted = [unfold(claim) for claim in claims]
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
        ideas = laws.telling(checked.lemmas, named)
        sentences = [*self._framing(self._step), *self._applied]
        by_logarithms = _compares_logarithms(checked, goal)
        if sentences or by_logarithms:
            ideas = [idea for idea in ideas if idea.name in named or not idea.name.endswith("_increasing")]
        said: dict[str, Sentence] = {}
        for idea in ideas:
            said.setdefault(idea.name, laws.sentence(idea, self._notation))
        sentences += list(said.values())[:_MOST_IDEAS]
        if by_logarithms:
            sentences.insert(0, Sentence(("Both sides are positive, so compare their logarithms",)))
        used = [formula for formula in self._assumed if unfold(formula) in checked.assumed]
        steps = [
            k for k, step in self._earlier.items() if not is_part or unfold(step.formula) in checked.assumed
        ]
        sentences.append(_closing(steps, used, goal, bool(sentences), is_part))
        conditions = [c for idea in ideas for c in laws.parts_of(idea, self._notation)[1]]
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
    means = "algebra" if is_numeric else "logic"
    start = f"The rest is {means}" if is_rest and not is_part else f"By {means}"
    if not is_rest and not is_part:
        start = f"This is {means}"
    return Sentence((start, *((", from ", *listed(premises)) if premises else ())), goal if is_part else None)


def _with_moves(start: Explanation, ladder: list[Move]) -> Explanation:
    sentences = (Sentence(move.words, move.conclusion) for move in reversed(ladder))
    conditions = (condition for move in ladder for condition in move.conditions)
    return Explanation((*start.sentences, *sentences), (*start.conditions, *conditions), start.laws)


def _as_gap(formula: Term) -> object:
    """The same for a < b and b > a."""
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
