"""The loop: find a model of the facts so far, and add the witnesses and instances that it has overlooked.

A "for all" that is false in the model gets a new variable, and the assumption that it holds if it holds
there. Some value always justifies that assumption, so the finished proof is freed of it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, islice

from pacproof.kernel.certificate import Rejected
from pacproof.logic.term import BINDERS, FALSE, TRUE, Term, implies, negation, var
from pacproof.logic.traversal import substitute, subterms
from pacproof.logic.types import NUMBERS, IllTyped, is_subtype, kind_of
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.quantifiers.ground import Ground, Literal, Model, is_interpreted, is_plain
from pacproof.prover.quantifiers.meanings import congruence, meanings
from pacproof.prover.rewrite.matching import Matcher, head
from pacproof.prover.search.attempt import Attempt

_INSTANCES_A_ROUND = 40
_GUESSES_A_ROUND = 12
_DEEPEST_WITNESS = 7


@dataclass
class _Relevant:
    """The literals that the model needs, and the terms in them, in the order in which they were met."""

    literals: dict[Literal, None] = field(default_factory=dict)
    terms: dict[Term, None] = field(default_factory=dict)


def by_instances(known: Sequence[Fact], goal: Term, attempt: Attempt, rounds: int = 40) -> Fact | None:
    """The goal by first-order logic, linear arithmetic, and what sets and functions are."""
    return _Search(known, goal, attempt).run(rounds)


class _Search:
    def __init__(self, known: Sequence[Fact], goal: Term, attempt: Attempt) -> None:
        self._goal, self._attempt, self._ground = goal, attempt, Ground(goal)
        self._roots = [goal, *(fact.formula for fact in known)]
        self._formulas: set[Term] = set()
        self._following: dict[Literal | Term, list[Term]] = {}  # what matters wherever the key does
        self._guesses: list[
            tuple[Term, Term, Term]
        ] = []  # two terms, and that they are equal if their parts are
        self._done: set[object] = set()
        self._witnesses: list[tuple[Term, Term]] = []  # each with what is assumed of it
        self._age: dict[tuple[str, object], int] = {}  # how many witnesses led up to this one
        self._found: dict[tuple[Term, Term], list[Term]] = {}  # values from matching a pattern to a term
        for fact in known:
            self._add(fact)

    def run(self, rounds: int) -> Fact | None:
        for number in range(3 * rounds):
            self._attempt.tick(0)
            model = self._ground.check()
            if not isinstance(model, Model):
                return None if model is None else self._freed(hence(self._goal, *model))
            relevant, before = self._relevant(model), len(self._formulas)
            self._attempt.tick(15 * len(relevant.terms))
            self._unfold(relevant)
            self._congruences(model, relevant, guessing=False)
            if len(self._formulas) > before and number % 4 != 3:
                continue
            self._instantiate(relevant, self._matches, _INSTANCES_A_ROUND)
            if len(self._formulas) == before or number % 8 == 7:
                self._congruences(model, relevant, guessing=True)
                self._instantiate(relevant, _at_hand, _GUESSES_A_ROUND)
            if len(self._formulas) == before or len(self._formulas) > 15 * rounds + len(self._roots):
                break
        return None

    def _add(self, fact: Fact, key: Literal | Term | None = None, follows: Term | None = None) -> None:
        if key is not None:
            self._following.setdefault(key, []).append(fact.formula if follows is None else follows)
        if fact.formula not in self._formulas:
            self._attempt.tick(150)
            self._formulas.add(fact.formula)
            self._ground.add(fact)

    def _is_new(self, *key: object) -> bool:
        before = len(self._done)
        self._done.add(key)
        return len(self._done) > before

    def _relevant(self, model: Model) -> _Relevant:
        found, waiting = _Relevant(), list(self._roots)
        guesses = list(self._guesses)
        for term in waiting:
            if term.sort == "bool":
                for literal in model.reasons(term):
                    if literal not in found.literals:
                        found.literals[literal] = found.terms[literal[0]] = None
                        waiting += [*model.parts(literal[0]), *self._following.get(literal, ())]
                        waiting += self._following.get(literal[0], ())
            elif term not in found.terms:
                found.terms[term] = None
                waiting += [*model.parts(term), *self._following.get(term, ())]
            if term is waiting[-1]:
                ready = [guess for guess in guesses if guess[0] in found.terms and guess[1] in found.terms]
                guesses = [guess for guess in guesses if guess not in ready]
                waiting += [rule.args[0] for a, b, rule in ready if model.value(a) != model.value(b)]
        return found

    def _unfold(self, relevant: _Relevant) -> None:
        for term in relevant.terms:
            if self._is_new("meaning", term):
                with suppress(IllTyped, Rejected):
                    for fact in meanings(term):
                        self._add(fact, term)
        for atom, truth in relevant.literals:
            is_open = atom.op == "forall" and not truth and self._oldness(atom) < _DEEPEST_WITNESS
            if is_open and self._is_new("witness", atom):
                x = self._attempt.new_variable(atom.args[1].sort)
                body = _at(atom, x)
                self._age[x.name, x.sort] = self._oldness(atom) + 1
                self._witnesses.append((x, implies(body, atom)))
                self._add(facts.assume(implies(body, atom)), (atom, False), body)

    def _oldness(self, term: Term) -> int:
        return max((self._age.get(key, 0) for key in term.free), default=0)

    def _congruences(self, model: Model, relevant: _Relevant, *, guessing: bool) -> None:
        """With `guessing`, the arguments need not be known to be equal: that becomes a question."""
        kin: dict[tuple[object, ...], list[Term]] = {}
        classes = _classes(model, relevant)
        for term in relevant.terms:
            if term.args and not is_interpreted(term) and (not guessing or _is_worth_comparing(term)):
                fixed = (term.args[1].sort if guessing else term.args[:2]) if term.op in BINDERS else None
                name = term.name if term.op == "call" or guessing else None
                args = () if guessing else term.args[2:] if term.op in BINDERS else term.args
                values = [model.value(arg) if is_plain(arg) else classes.get(arg, arg) for arg in args]
                kin.setdefault((term.op, name, fixed, len(term.args), *values), []).append(term)
        pairs = (
            (a, b)
            for group in kin.values()
            for a, b in (combinations(group, 2) if guessing else ((group[0], b) for b in group[1:]))
            if (
                model.value(a) != model.value(b)
                if is_plain(a)
                else classes.get(a, a) is not classes.get(b, b)
            )
            if self._is_new("congruence", a, b, guessing)
        )
        for a, b in islice(pairs, _GUESSES_A_ROUND if guessing else _INSTANCES_A_ROUND):
            with suppress(IllTyped, Rejected):
                if (rule := congruence(a, b)) is not None:
                    self._add(rule, *(() if guessing or is_plain(a) else (a, rule.formula.args[1])))
                    if guessing:
                        self._guesses.append((a, b, rule.formula))
                        self._formulas.add(negation(rule.formula))  # progress, even if the rule was there

    def _instantiate(
        self, relevant: _Relevant, candidates: Callable[[Term, _Relevant], Iterable[Term]], most: int
    ) -> None:
        """The instances with the fewest witnesses behind them go first."""
        wanted = [
            (atom, value)
            for atom, truth in relevant.literals
            if atom.op == "forall" and truth
            for value in dict.fromkeys(candidates(atom, relevant))
            if is_subtype(value.sort, atom.args[1].sort) and ("instance", atom, value) not in self._done
        ]
        wanted.sort(key=lambda pair: self._oldness(pair[0]) + self._oldness(pair[1]) + pair[1].depth)
        for atom, value in wanted[:most]:
            self._done.add(("instance", atom, value))
            instance = facts.specialize(facts.assume(atom), value)
            self._add(facts.discharge(instance, atom), (atom, True), instance.formula)

    def _matches(self, atom: Term, relevant: _Relevant) -> Iterator[Term]:
        x = var("?x", atom.args[1].sort)
        body = _at(atom, x)
        for pattern in subterms(body):
            if pattern.op in ("==", "!=") and x in pattern.args:
                yield from (
                    side for side in pattern.args if all(name[0] not in "#?" for name, _ in side.free)
                )
            if not pattern.args or not pattern.mentions(x) or is_interpreted(pattern):
                continue
            if pattern.op in ("forall", "exists"):
                continue
            matcher = Matcher([x, *(var(*key) for key in pattern.free if key[0][0] == "#")])
            flexible = pattern.op == "app" and pattern.args[0].name[:1] in ("#", "?")
            for term in relevant.terms:
                if term.op == pattern.op and (flexible or head(term) == head(pattern)):
                    if (pattern, term) not in self._found:
                        self._attempt.tick(30)
                        found = [b[x] for b in islice(matcher.match(pattern, term, {}), 2) if x in b]
                        self._found[pattern, term] = found
                    yield from self._found[pattern, term]

    def _freed(self, fact: Fact) -> Fact:
        """Were the goal false, each assumption about a witness would be false at every value. None is."""
        denial = negation(self._goal)
        for x, assumption in reversed(self._witnesses):
            if assumption in fact.sequent.assumptions:
                step, (body, atom) = facts.discharge(fact, assumption), assumption.args
                every = facts.generalize(hence(body, step, facts.assume(denial)), x)
                assert every.formula is atom
                fact = hence(self._goal, step, facts.discharge(every, denial))
        return fact


def _at(binder: Term, value: Term) -> Term:
    return substitute(binder.args[0], {binder.args[1]: value})


def _at_hand(atom: Term, relevant: _Relevant) -> Iterable[Term]:
    sort = atom.args[1].sort
    if sort == "bool":
        return TRUE, FALSE
    if sort in NUMBERS:
        arguments = (arg for term in relevant.terms if term.op in ("app", "in") for arg in term.args)
        return [*arguments, *(term for term in relevant.terms if term.op in ("var", "num"))]
    return [term for term in relevant.terms if is_subtype(term.sort, sort)] or [var("any·", sort)]


def _is_worth_comparing(term: Term) -> bool:
    """Whether its arguments could be equal for a reason that only extensionality would find."""
    if term.op in ("forall", "exists", "set", "lambda", "in", "subset", "image"):
        return False
    inner = term.args[term.op == "app" :]
    return is_plain(term) and (
        term.op in BINDERS or any(kind_of(a.sort) in ("set", "function") for a in inner)
    )


def _classes(model: Model, relevant: _Relevant) -> dict[Term, Term]:
    """One term for each group that the model's true equations join."""
    groups: dict[Term, list[Term]] = {}
    links = [atom.args for atom, truth in relevant.literals if atom.op == ("==" if truth else "!=")]
    links += [(term, [*model.parts(term)][1]) for term in relevant.terms if term.op == "if"]
    for a, b in links:
        one, other = groups.setdefault(a, [a]), groups.setdefault(b, [b])
        if one is not other:
            one += other
            groups.update(dict.fromkeys(other, one))
    return {term: group[0] for term, group in groups.items()}
