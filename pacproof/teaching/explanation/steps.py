"""A step's explanation: the shortest argument that is found for it, or else its certificate's main ideas."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, product

from pacproof.evidence.provenance import provenance
from pacproof.kernel.certificate import Rejected
from pacproof.kernel.laws.table import instantiated
from pacproof.language.document import LawUse, Reference, Statement, Step
from pacproof.language.tasks import Stage, Task
from pacproof.logic.relations import ASCENDING, DESCENDING, ORDERS, RELATIONS, STRICT
from pacproof.logic.term import TRUE, Term, all_of, implies
from pacproof.logic.traversal import conjuncts, opened, subterms, unfold, variables
from pacproof.logic.types import NUMBERS, IllTyped
from pacproof.prover.facts import gap, sides
from pacproof.results import StepResult, Verdict
from pacproof.teaching.explanation import laws
from pacproof.teaching.explanation.both_sides import EXPECTATIONS, Move, moves
from pacproof.teaching.explanation.instances import General, Instance, instances
from pacproof.teaching.explanation.notation import Notation, fingerprint, written_size
from pacproof.teaching.explanation.relevance import (
    bearing_on,
    has_series,
    is_about_numbers,
    is_aside,
    is_bound,
    needed_by,
    quantities,
)
from pacproof.teaching.explanation.sentences import Explanation, Mention, Sentence, listed, taking

_WORK = 0.25  # for the lines of one explanation, which are meant to be easy
_MOST_IDEAS, _MOST_PREMISES, _NEAREST_STEPS, _MOST_FAILURES = 4, 4, 3, 2
_BRIEF, _LONGEST = 30, 90  # nodes, of the formulas in a sentence and of one on a line of its own


def explanations(
    statement: Statement, checked: Sequence[StepResult], seconds: float
) -> list[Explanation | None]:
    """One for each step that is proved."""
    notation = notation_of(statement)
    return [
        _Explainer(statement, position, step, notation, seconds).explanation()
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
    def __init__(
        self, statement: Statement, position: int, checked: StepResult, notation: Notation, seconds: float
    ) -> None:
        self._statement, self._checked, self._seconds = statement, checked, seconds
        self._step, self._failures = statement.steps[position], 0
        path = (*self._step.scope, *self._step.inner)
        self._assumed = [part for given in statement.givens for part in conjuncts(given.formula)]
        self._assumed += [part for x in path if x.assumption is not None for part in conjuncts(x.assumption)]
        inductive = (x.assumption for x in path if x.kind == "hypothesis" and x.assumption is not None)
        self._inductive = [part for formula in inductive for part in conjuncts(formula)]
        self._opening: list[Sentence] = []
        self._goal = self._opened(self._step.local)
        self._notation = notation.including(self._goal) if self._opening else notation
        visible = [
            k for k, step in enumerate(statement.steps[:position]) if step.scope == path[: len(step.scope)]
        ]
        self._chain = _chain_to(self._goal, {k + 1: statement.steps[k] for k in visible})
        recalled = {recall.formula for recall in self._step.hints.steps}
        # The author's steps are the better reason, although the prover may have done without them.
        stated = [k for k in visible if statement.steps[k].kind != "link"][-_NEAREST_STEPS:]
        stated += visible[-2 * _NEAREST_STEPS :] if self._step.kind != "link" else []
        before = statement.steps[position - 1]
        self._follows_chain = position > 0 and before.kind == "link" != self._step.kind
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
        self._fixed = all_of(*self._assumed).free
        self._namesakes = {x.name: x for x in (*statement.variables, *variables(self._goal))}
        self._namesakes |= {let.name: unfold(let.body) for let in statement.lets if not let.parameters}

    def _called(self, assumed: Term) -> str:
        if assumed in self._inductive:
            return "the inductive hypothesis"
        names = (recall.name for recall in self._step.hints.steps if recall.formula is assumed)
        return "the hypothesis" + "".join(f" ({name})" for name in islice(names, 1))

    def _opened(self, goal: Term) -> Term:
        while goal.op == "forall":
            goal, x = opened(goal, self._assumed)
            guard, goal = goal.args if goal.op == "implies" else (TRUE, goal)
            self._assumed += conjuncts(guard)
            self._opening.append(Sentence(taking(x, guard)))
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
        elif self._chain and self._step.kind != "link":
            first, last = self._chain[0], self._chain[-1]
            found = Explanation((Sentence((f"Read the chain from step {first} to step {last}",)),))
        elif self._step.kind == "obtain" and (witness := _defined_by(self._goal)) is not None:
            found = Explanation((Sentence(("This only defines ", witness)),))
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
                cores = [level] if needs is None else [] if self._is_in_certificate(source) else needs
                if self._proof(ladder[:depth], cores) is not None:
                    start = [replace(source, gives=fact), Sentence(("Rearrange",), level)]
                    start = [replace(source, gives=level)] if is_same else start
                    return _with_moves(Explanation(tuple(start), tuple(needs or ())), ladder[:depth])
                break
        return None

    def _is_in_certificate(self, applying: Sentence) -> bool:
        """Then the kernel has proved the conditions of this instance already."""
        return any(
            Mention(name) in applying.words and _gives(applying, self._notation(one.fact))
            for name, one in self._applied
        )

    @cached_property
    def _applied(self) -> list[tuple[str, Instance]]:
        """The certificate's instances of the results that the author names."""
        cited = {use.statement.id: use.statement.problem for use in self._step.hints.references}
        found = []
        for use in (use for use in self._checked.applied if use.id in cited):
            with suppress(Rejected, IllTyped):
                problem = cited[use.id]
                needs, fact = instantiated(
                    implies(all_of(*problem.givens), problem.claim), dict(use.values)
                ).args
                found.append((use.id, Instance(use.values, fact, tuple(conjuncts(needs)))))
        return found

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
        for general, instance in self._instances_for(level):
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
        fact = self._goal if _is_same(fact, self._goal) else fact
        is_shown = fact is self._goal or written_size(fact) <= _LONGEST
        words = (*general.words, *laws.with_values(instance.values, self._notation, is_shown))
        return Sentence(words, fact if is_shown else None)

    def _afresh(self, ladder: list[Move]) -> Explanation | None:
        """A short proof of what is left under the moves, from the results that the author names."""
        hints = self._step.hints
        if hints.laws or hints.definitions or hints.induction is not None:
            return None
        is_plain = not self._named and not laws.telling(self._checked.lemmas)
        for depth in dict.fromkeys((len(ladder), min(1, len(ladder)), 0)):
            # With no move to undo, a new proof beyond numbers is as long as the certificate, and no clearer.
            if depth == 0 and (is_plain or not is_about_numbers(unfold(self._goal))):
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
            if (core := self._proof(ladder[:depth], [*conditions, level], facts, is_told=True)) is not None:
                said = [self._applying(general, one) for general, one in applied]
                found = self._main_ideas(core, level, said, is_part=depth > 0)
                needed = (*map(self._notation, conditions), *found.conditions)
                return _with_moves(replace(found, conditions=needed), ladder[:depth])
        return None

    def _instances_for(self, level: Term) -> list[tuple[General, Instance]]:
        """One of each result that the author names, if it says something about the level."""
        goal, found = unfold(level), []
        for general in self._named:
            candidates = chain(instances(general, goal), instances(general, goal, self._namesakes))
            found += [(general, one) for one in islice((c for c in candidates if _bears_on(c.fact, goal)), 1)]
        return found

    def _proof(
        self, ladder: list[Move], cores: list[Term], facts: Sequence[Term] = (), is_told: bool = False
    ) -> StepResult | None:
        """The kernel's word for the moves' conditions, and for the cores. The last one's provenance.

        A proof that `is_told` is elementary, and after a chain it rests on that chain.
        """
        from pacproof.prover.decide import Decider

        wherever, claims = list[Term](), list[Term]()
        for move in ladder:
            claims += [implies(all_of(*wherever), c) if wherever else c for c in move.conditions]
            wherever += [] if move.wherever is None else [move.wherever]
        claims += [implies(all_of(*wherever), core) if wherever else core for core in cores]
        assumed = [one for one in self._assumed if not (is_told and self._follows_chain) or is_bound(one)]
        known = list(map(unfold, (*assumed, *(step.formula for step in self._earlier.values()))))
        if not (wanted := [claim for claim in map(unfold, claims) if claim not in known]):
            return StepResult(Verdict.PROVED, assumed=tuple(map(unfold, claims)))
        if self._failures == _MOST_FAILURES:
            return None
        givens = (*_relevant(known, [*wanted, *facts], self._checked.assumed), *facts)
        if has_series(*wanted):
            return None
        givens = tuple(given for given in givens if not has_series(given))
        # The checked step has shown that its expectations exist.
        automation = "basic" if is_told else "full"
        task = Task(givens, tuple(map(Stage, wanted)), wanted[-1], automation, expectations_exist=True)
        if (proof := Decider(task, self._seconds).prove(_WORK)) is None:
            self._failures += 1
            return None
        return list(provenance(task, proof.certificate))[-1]

    def _from_certificate(self) -> Explanation:
        hints, used = self._step.hints, self._checked.uses
        said = [Sentence((f"Write out {one.name}",)) for one, _ in hints.definitions]
        said += [self._as_used(one) for one in hints.references if one.statement.id in used]
        said += [Sentence(one.words) for one in self._named if len(one.words) == 1]
        # If one result is the step, the others only show that it applies.
        said = [one for one in said if _gives(one, self._goal)][:1] or said
        steps = [self._statement.steps[k].formula for k in self._checked.earlier]
        checked = replace(self._checked, assumed=(*self._checked.assumed, *map(unfold, steps)))
        if self._named and said:  # its other laws mostly show that the result applies
            checked = replace(
                checked, lemmas=tuple(x for x in checked.lemmas if x.name in _names(hints.laws))
            )
        return self._main_ideas(checked, self._goal, said)

    def _as_used(self, use: Reference) -> Sentence:
        """At the certificate's values if the author has names for them, and otherwise at the author's."""
        for name, one in self._applied:
            is_named = one.fact.free <= self._goal.free | self._fixed and _bears_on(
                one.fact, unfold(self._goal)
            )
            if name == use.statement.id and is_named and one.fact.op != "implies":
                fact = self._notation.folding(instantiated(use.statement.claim, dict(one.values)))(one.fact)
                if _is_same(fact, self._goal) or self._notation.has_names_for(fact):
                    return self._applying(_as_general(use), replace(one, fact=fact))
        return Sentence(
            ("Apply ", Mention(use.statement.id), *laws.with_values(use.arguments, self._notation))
        )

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
        if not (sentences and _gives(sentences[-1], goal)):
            fresh = [key for key in premises if not any(one.words[0] == f"Apply {key}" for one in applied)]
            if fresh or is_part or not sentences or is_about_numbers(unfold(goal)):
                sentences.append(_closing(fresh, goal, bool(sentences), is_part))
            conditions += [one for one in fresh if isinstance(one, Term) and one not in sentences[-1].words]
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
    weighty = [one for one in formulas if not is_bound(one)] or ([] if premises or is_rest else formulas)
    is_brief = len(premises) + len(weighty) <= _MOST_PREMISES and sum(map(written_size, weighty)) <= _BRIEF
    premises += (
        weighty
        if is_brief
        else ["the hypotheses"] * (not premises or any(one.op in RELATIONS for one in weighty))
    )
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


def _chain_to(goal: Term, steps: dict[int, Step]) -> list[int]:
    """The numbers of the latest links that lead from its one side to its other, if there are several."""
    found: list[int] = []
    end = goal.args[1] if goal.op in RELATIONS else None
    for number, step in reversed(steps.items()):
        if step.kind == "link" and step.formula.args[1] is end:
            found.insert(0, number)
            if (end := step.formula.args[0]) is goal.args[0]:
                return found if found[1:] and _composes([steps[k].formula.op for k in found], goal.op) else []
        elif step.kind == "link" and found:
            break
    return []


def _composes(links: list[str], relation: str) -> bool:
    is_strict = relation in ("<", ">")
    allowed = {"==", *next((side for side in (ASCENDING, DESCENDING) if relation in side), ())}
    return relation != "!=" and set(links) <= allowed and (not is_strict or relation in links)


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


def _bears_on(fact: Term, goal: Term) -> bool:
    """False of an instance that is about other things, or that compares a term with itself."""
    is_empty = fact.op in RELATIONS and fact.args[0] is fact.args[1]
    return not is_empty and (
        bool(fact.free & goal.free) or any(x.args for x in {*subterms(fact)} & {*subterms(goal)})
    )


def _written_out(goal: Term) -> list[str]:
    """The definitions that are folded on one side only, if an equation says no more than they do."""
    if goal.op != "==" or unfold(goal.args[0]) is not unfold(goal.args[1]):
        return []
    left, right = ({part.name for part in subterms(side) if part.op == "named"} for side in goal.args)
    return sorted(left ^ right)


def _gives(sentence: Sentence, formula: Term) -> bool:
    return sentence.gives is not None and _is_same(sentence.gives, formula)


def _is_same(a: Term, b: Term) -> bool:
    return _as_gap(unfold(a)) == _as_gap(unfold(b))


def _as_gap(formula: Term) -> object:
    """The same for a < b and b > a, and for a == b and b == a."""
    if formula.op == "==":
        return frozenset(map(fingerprint, formula.args))
    if formula.op in ORDERS:
        return formula.op in STRICT, tuple(map(fingerprint, sides(formula)))
    return fingerprint(formula)


def _rearranges(fact: Term, goal: Term) -> bool:
    if fact.op not in ORDERS or goal.op not in ORDERS or (goal.op in STRICT and fact.op not in STRICT):
        return False
    return fingerprint(gap(fact)) == fingerprint(gap(goal))


def _compares_logarithms(checked: StepResult, goal: Term) -> bool:
    """The prover takes logarithms of products with exponentials in them."""
    compared = [value for use in checked.lemmas if use.name == "ln_increasing" for _, value in use.values]
    is_product = goal.op in ORDERS and not any(side.op in ("add", "sum") for side in goal.args)
    return is_product and any(part.op == "exp" for part in subterms(*compared))


def _relevant(known: list[Term], claims: list[Term], used: Sequence[Term]) -> tuple[Term, ...]:
    """Each given has to be shown to have a value, so those about other things are left out."""
    about = set().union(*map(quantities, claims))
    known = [one for one in known if one in used or not quantities(one) or quantities(one) & about]
    names = frozenset().union(*(claim.free for claim in claims))
    names = names.union(*(f.free for f in known if f.free & names and f.size < 12))
    return tuple(dict.fromkeys(formula for formula in known if formula.free <= names))
