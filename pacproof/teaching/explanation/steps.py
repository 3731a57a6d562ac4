"""A step's explanation: the shortest argument that is found for it, or else its certificate's main ideas."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product

from pacproof.evidence.provenance import provenance
from pacproof.language.document import LawUse, Reference, Statement, Step
from pacproof.logic.term import RELATIONS, TRUE, Term, all_of, implies
from pacproof.logic.traversal import conjuncts, opened, subterms, unfold, variables
from pacproof.logic.types import NUMBERS
from pacproof.prover.facts import gap, sides
from pacproof.prover.tasks import Stage, Task
from pacproof.results import StepResult, Verdict
from pacproof.teaching.explanation import laws
from pacproof.teaching.explanation.both_sides import EXPECTATIONS, ORDERS, Move, moves
from pacproof.teaching.explanation.instances import General, Instance, instances
from pacproof.teaching.explanation.notation import Notation, fingerprint, written_size
from pacproof.teaching.explanation.relevance import bearing_on, needed_by
from pacproof.teaching.explanation.sentences import Explanation, Mention, Sentence, listed

_WORK = 0.25  # for the lines of one explanation, which are meant to be easy
_MOST_IDEAS, _MOST_PREMISES, _NEAREST_STEPS = 4, 4, 3
_BRIEF, _LONGEST = 30, 90  # nodes, of the formulas in a sentence and of one on a line of its own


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
        inductive = (x.assumption for x in path if x.kind == "hypothesis" and x.assumption is not None)
        self._inductive = [part for formula in inductive for part in conjuncts(formula)]
        self._opening: list[Sentence] = []
        self._goal = self._opened(self._step.local)
        visible = [
            k for k, step in enumerate(statement.steps[:position]) if step.scope == path[: len(step.scope)]
        ]
        recalled = {recall.formula for recall in self._step.hints.steps}
        # The author's steps are the better reason, although the prover may have done without them.
        stated = [k for k in visible if statement.steps[k].kind != "link"][-_NEAREST_STEPS:]
        stated += visible[-2 * _NEAREST_STEPS :] if self._step.kind != "link" else []
        before = statement.steps[position - 1]
        self._cases = position > 0 and before.kind == "case" and before.local is self._step.local
        self._cases &= self._step.kind != "case" or before.span.line > self._step.span.line
        earlier = {*checked.earlier, *stated, *(k for k in visible if statement.steps[k].formula in recalled)}
        self._earlier = {k + 1: statement.steps[k] for k in sorted(earlier)}
        self._generals = [
            *(
                (General((f"Apply step {k}",), unfold(step.formula)), step.formula)
                for k, step in self._earlier.items()
            ),
            *((General((f"Apply {self._called(one)}",), unfold(one)), one) for one in self._assumed),
        ]
        self._named = [
            *map(_as_general, self._step.hints.references),
            *(one for one, formula in self._generals if formula in recalled and formula.op == "forall"),
        ]
        self._namesakes = {x.name: x for x in (*statement.variables, *variables(self._goal))}
        self._namesakes |= {let.name: unfold(let.body) for let in statement.lets if not let.parameters}

    def _called(self, assumed: Term) -> str:
        return "the inductive hypothesis" if assumed in self._inductive else "the hypothesis"

    def _opened(self, goal: Term) -> Term:
        while goal.op == "forall":
            goal, x = opened(goal, self._assumed)
            guard, goal = goal.args if goal.op == "implies" else (TRUE, goal)
            self._assumed += conjuncts(guard)
            self._opening.append(Sentence(("Take any ", x, *(() if guard is TRUE else (" with ", guard)))))
        return goal

    def explanation(self) -> Explanation:
        hints = self._step.hints
        if hints.on_quantifier and hints.induction is not None:
            words = ("The base case and the inductive step give this, by induction on ", hints.induction)
            return Explanation((Sentence(words),))
        if self._cases:
            return Explanation((Sentence(("The cases cover every possibility, and each gives this",)),))
        if (names := _written_out(self._goal)) and not hints.references:
            found = Explanation((Sentence(("This is the definition of ", *listed(names))),))
        else:
            context = [*self._assumed, *(step.formula for step in self._earlier.values())]
            ladder = moves(self._goal, context)
            found = self._direct(ladder) or self._afresh(ladder) or self._from_certificate()
        return replace(found, sentences=(*self._opening, *found.sentences))

    def _direct(self, ladder: list[Move]) -> Explanation | None:
        """A known fact, and then what is done to both of its sides."""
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
        return None

    def _sources(self, level: Term, ladder: list[Move]) -> Iterator[tuple[Sentence, Term, list[Term] | None]]:
        """Facts that might give the level, each with what is left to prove: None for the level itself.

        What the author names comes first, then what is known, and then the standard facts.
        """
        for event in (move.wherever for move in ladder if move.is_event and move.wherever is not None):
            yield from ((Sentence(()), part, []) for part in conjuncts(event))
        for general in (*self._named, *(one for one, _ in self._generals)):
            for instance in instances(general, unfold(level)):
                conditions = list(map(self._notation, instance.conditions))
                yield self._applying(general, instance), self._notation(instance.fact), conditions
        known = [(f"Start from step {k}", step.formula) for k, step in self._earlier.items()]
        for words, formula in (*known, *((f"Start from {self._called(one)}", one) for one in self._assumed)):
            for part in conjuncts(formula):
                yield Sentence((words,)), part, [] if _is_same(part, level) else None
        for fact, value, formula in laws.standard_facts(level) if level.op in ORDERS else ():
            yield laws.putting(fact, self._notation(value)), Notation([level])(formula), None

    def _applying(self, general: General, instance: Instance) -> Sentence:
        fact = self._notation(instance.fact)
        words = (*general.words, *laws.with_values(instance.values, self._notation))
        return Sentence(words, fact if written_size(fact) <= _LONGEST else None)

    def _afresh(self, ladder: list[Move]) -> Explanation | None:
        """A short proof of what is left under the moves, from the results that the author names."""
        hints = self._step.hints
        if hints.laws or hints.definitions or hints.induction is not None:
            return None
        is_plain = not self._named and not laws.telling(self._checked.lemmas)
        for depth in dict.fromkeys((len(ladder), min(1, len(ladder)), 0)):
            if depth == 0 and is_plain:
                return None
            level = ladder[depth - 1].premise if depth else self._goal
            is_identity = level.op == "==" and fingerprint(level.args[0]) == fingerprint(level.args[1])
            is_linear = is_identity and depth and ladder[depth - 1].words is EXPECTATIONS
            if is_linear and self._proof(ladder[:depth], []) is not None:
                last = ladder[depth - 1]
                linear = Sentence(("Expectation is linear",), last.conclusion if depth > 1 else None)
                return _with_moves(Explanation((linear,), last.conditions), ladder[: depth - 1])
            applied = self._instances_for(level)
            if self._named and not applied:
                continue
            conditions = [condition for _, one in applied for condition in one.conditions]
            facts = [
                implies(all_of(*one.conditions), one.fact) if one.conditions else one.fact
                for _, one in applied
            ]
            if (core := self._proof(ladder[:depth], [*conditions, level], facts)) is not None:
                said = [self._applying(general, one) for general, one in applied]
                found = self._main_ideas(core, level, said, is_part=depth > 0)
                needed = (*map(self._notation, conditions), *found.conditions)
                return _with_moves(replace(found, conditions=needed), ladder[:depth])
        return None

    def _instances_for(self, level: Term) -> list[tuple[General, Instance]]:
        goal = unfold(level)
        found = (
            (general, next(chain(instances(general, goal), instances(general, goal, self._namesakes)), None))
            for general in self._named
        )
        return [(general, one) for general, one in found if one is not None]

    def _proof(self, ladder: list[Move], cores: list[Term], facts: Sequence[Term] = ()) -> StepResult | None:
        """The kernel's word for the moves' conditions, and for the cores. The last one's provenance."""
        from pacproof.prover.decide import Decider

        wherever, claims = list[Term](), list[Term]()
        for move in ladder:
            claims += [implies(all_of(*wherever), c) if wherever else c for c in move.conditions]
            wherever += [] if move.wherever is None else [move.wherever]
        claims += [implies(all_of(*wherever), core) if wherever else core for core in cores]
        known = list(map(unfold, (*self._assumed, *(step.formula for step in self._earlier.values()))))
        if not (wanted := [claim for claim in map(unfold, claims) if claim not in known]):
            return StepResult(Verdict.PROVED, assumed=tuple(map(unfold, claims)))
        givens = (*_relevant(known, [*wanted, *facts]), *facts)
        # The checked step has shown that its expectations exist.
        task = Task(givens, tuple(map(Stage, wanted)), wanted[-1], expectations_exist=True)
        if (proof := Decider(task, self._seconds).prove(_WORK)) is None:
            return None
        return list(provenance(task, proof.certificate))[-1]

    def _from_certificate(self) -> Explanation:
        """The certificate does not say at which values a result is used, so only the author's are given."""
        hints, used = self._step.hints, self._checked.uses
        said = [Sentence((f"Write out {one.name}",)) for one, _ in hints.definitions]
        said += [
            Sentence(("Apply ", Mention(one.statement.id), *laws.with_values(one.arguments, self._notation)))
            for one in hints.references
            if one.statement.id in used
        ]
        said += [Sentence(one.words) for one in self._named if len(one.words) == 1]
        steps = [self._statement.steps[k].formula for k in self._checked.earlier]
        checked = replace(self._checked, assumed=(*self._checked.assumed, *map(unfold, steps)))
        if self._named and said:  # its other laws mostly show that the result applies
            checked = replace(
                checked, lemmas=tuple(x for x in checked.lemmas if x.name in _names(hints.laws))
            )
        return self._main_ideas(checked, self._goal, said)

    def _main_ideas(
        self, checked: StepResult, goal: Term, applied: list[Sentence], is_part: bool = False
    ) -> Explanation:
        used: dict[str | Term, Term] = {
            f"step {k}": step.formula
            for k, step in self._earlier.items()
            if any(unfold(part) in checked.assumed for part in (step.formula, *conjuncts(step.formula)))
        }
        for formula in (one for one in self._assumed if unfold(one) in checked.assumed):
            used["the inductive hypothesis" if formula in self._inductive else formula] = formula
        conditions = [formula for formula in used.values() if laws.is_bookkeeping(formula)]
        facts = [sentence.gives for sentence in applied if sentence.gives is not None]
        premises = bearing_on(goal, {key: one for key, one in used.items() if one not in conditions}, facts)
        lemmas = needed_by(goal, checked.lemmas, [*facts, *premises.values()])
        sentences, named = [*self._framing(self._step), *applied], _names(self._step.hints.laws)
        by_logarithms = _compares_logarithms(checked, goal)
        lemmas += [lemma for lemma in checked.lemmas if lemma.name in named]
        ideas = laws.telling(lemmas, named, bool(sentences or by_logarithms))
        if self._step.hints.induction is not None:
            ideas = [idea for idea in ideas if not idea.name.endswith("induction")]
        said: dict[str, Sentence] = {}
        for idea in ideas:
            said.setdefault(idea.name, laws.sentence(idea, self._notation))
        sentences += list(dict.fromkeys(said.values()))[:_MOST_IDEAS]
        if by_logarithms:
            sentences.append(Sentence(("Both sides are positive, so compare their logarithms",)))
        if not (sentences and (last := sentences[-1].gives) is not None and _is_same(last, goal)):
            fresh = [key for key in premises if not any(one.words[0] == f"Apply {key}" for one in applied)]
            sentences.append(_closing(fresh, goal, bool(sentences), is_part))
        conditions += [c for idea in ideas for c in laws.parts_of(idea, self._notation)[1]]
        short = (c for c in conditions if c.size < _LONGEST and self._notation.has_names_for(c))
        return Explanation(tuple(sentences), tuple(dict.fromkeys(short)), tuple(said))

    def _framing(self, step: Step) -> Iterator[Sentence]:
        if step.hints.induction is not None:
            yield Sentence(("Argue by induction on ", step.hints.induction))
        if step.hints.cases:
            yield Sentence(("Split into cases, by whether ", *listed(step.hints.cases)))


def _as_general(use: Reference) -> General:
    problem, chosen = use.statement.problem, tuple((x, unfold(value)) for x, value in use.arguments)
    formula = implies(all_of(*problem.givens), problem.claim)
    return General(("Apply ", Mention(use.statement.id)), formula, use.statement.variables, chosen)


def _names(uses: Sequence[LawUse]) -> list[str]:
    return [use.name for use in uses]


def _closing(used: list[str | Term], goal: Term, is_rest: bool, is_part: bool) -> Sentence:
    premises: list[str | Term] = [one for one in used if isinstance(one, str)]
    del premises[:-_MOST_PREMISES]
    formulas = [one for one in used if isinstance(one, Term)]
    # Bounds on one variable are side conditions, unless they are all that there is.
    weighty = [one for one in formulas if written_size(one) > 3] or ([] if premises or is_rest else formulas)
    is_brief = len(premises) + len(weighty) <= _MOST_PREMISES and sum(map(written_size, weighty)) <= _BRIEF
    premises += weighty if is_brief else ["what is assumed"] * bool(weighty)
    is_numeric = all(part.op in RELATIONS and part.args[0].sort in NUMBERS for part in conjuncts(goal))
    shown = goal if is_part else None
    if not is_numeric:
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
