"""The loop: find a model of the facts so far, and add the witnesses and instances that it has overlooked.

A "for all" that is false in the model gets a new variable, and the assumption that it holds if it holds
there. Some value always justifies that assumption, so the finished proof is freed of it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, islice

from pacproof.kernel.certificate import Rejected
from pacproof.logic.build import card, elements, finite
from pacproof.logic.roles import Role, role_of
from pacproof.logic.signature import QUANTIFIERS
from pacproof.logic.term import BINDERS, FALSE, TRUE, Term, fresh_var, implies, negation, pattern_var, var
from pacproof.logic.traversal import at, subterms, variables
from pacproof.logic.types import NUMBERS, IllTyped, is_subtype, kind_of
from pacproof.prover import facts
from pacproof.prover.facts import Fact, hence
from pacproof.prover.quantifiers.counting import Counting
from pacproof.prover.quantifiers.ground import Ground, Literal, Model, is_interpreted, is_plain
from pacproof.prover.quantifiers.meanings import branches, congruence, extensionality, meanings
from pacproof.prover.rewrite.matching import Matcher, head
from pacproof.prover.search.attempt import Attempt
from pacproof.prover.sets.membership import base_of
from pacproof.prover.work import charge

_OPEN = (Role.BOUND, Role.PATTERN)  # such a variable has no one value
_INSTANCES_A_ROUND = 40
_GUESSES_A_ROUND = 12
_INCLUSIONS_A_ROUND = 3
_DEEPEST_WITNESS = 8
_MOST_FACTS = 2000
_SIZES = ("finite", "card")


@dataclass
class _Relevant:
    """The literals that the model needs, and the terms in them, in the order in which they were met."""

    literals: dict[Literal, None] = field(default_factory=dict)
    terms: dict[Term, None] = field(default_factory=dict)


class Search:
    """For the goal, by first-order logic, linear arithmetic, and what sets and functions are."""

    def __init__(self, known: Sequence[Fact], goal: Term, attempt: Attempt) -> None:
        self._goal, self._attempt, self._ground = goal, attempt, Ground(goal, attempt.z3_context)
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
        self._round, self._is_over, self._oldest = -1, False, 4
        self._counting: Counting = attempt.scopes.setdefault("counting", Counting())
        for fact in known:
            self._add(fact)

    def run(self) -> Fact | None:
        """It can be stopped only between rounds, and a later call goes on from there."""
        while not self._is_over:
            self._attempt.tick(0)
            self._round += 1
            model = self._ground.check()
            if not isinstance(model, Model):
                self._is_over = True
                return None if model is None else self._freed(hence(self._goal, *model))
            relevant = self._relevant(model)
            charge(25 * len(relevant.terms))
            self._is_over = not self._refine(model, relevant) or len(self._formulas) > _MOST_FACTS
        return None

    def _refine(self, model: Model, relevant: _Relevant) -> bool:
        """Rule out the model. What is certain to matter comes before guesses, and guesses before depth."""
        before = len(self._formulas)
        self._unfold(relevant)
        self._congruences(model, relevant, guessing=False)
        if len(self._formulas) == before or self._round % 3 == 2:
            self._instantiate(relevant, self._matches, _INSTANCES_A_ROUND)
            self._instantiate(relevant, self._witnesses_under_binders, _INCLUSIONS_A_ROUND)
        guesses = (
            partial(self._inclusions, model, relevant),
            partial(self._emptiness, relevant),
            partial(self._congruences, model, relevant, guessing=True),
            partial(self._instantiate, relevant, _at_hand, _GUESSES_A_ROUND),
        )
        for guess in guesses:
            if len(self._formulas) == before or self._round % 24 == 23:
                guess()
        if len(self._formulas) == before and self._oldest < _DEEPEST_WITNESS:
            self._oldest += 2
            return self._refine(model, relevant)
        return len(self._formulas) > before

    def _add(self, fact: Fact, key: Literal | Term | None = None, follows: Term | None = None) -> None:
        if key is not None:
            self._following.setdefault(key, []).append(fact.formula if follows is None else follows)
        if fact.formula not in self._formulas:
            charge(500 + 4 * fact.formula.size)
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
            if any(arg.op == "if" for arg in term.args) and self._is_new("branches", term):
                for fact in branches(term):
                    self._add(fact, term)
            if term.op != "finite" and self._is_new("meaning", term):
                with suppress(IllTyped, Rejected):
                    for fact in self._counting.about(term) if term.op in _SIZES else meanings(term):
                        self._add(fact, term)
        sized = any(term.op in _SIZES for term in relevant.terms)
        for atom, truth in relevant.literals:
            if (
                atom.op in ("==", "!=")
                and not is_plain(atom.args[0])
                and self._is_new("meaning", atom, truth)
            ):
                with suppress(IllTyped, Rejected):
                    for fact in extensionality(*atom.args, are_equal=truth == (atom.op == "==")):
                        self._add(fact, (atom, truth))
            if atom.op == "==" and truth and kind_of(atom.args[0].sort) == "set":
                self._equal_sizes(atom, relevant)
            if atom.op == "finite" and self._is_new("meaning", atom, truth):
                for fact in self._counting.if_finite(atom.args[0]) if truth else self._counting.about(atom):
                    self._add(fact, (atom, truth))
            if atom.op == "subset" and truth and sized and self._is_new("smaller", atom):
                self._add(self._counting.smaller(*atom.args), (atom, True))
            is_open = atom.op == "forall" and not truth and self._oldness(atom) < self._oldest
            if is_open and self._is_new("witness", atom):
                x = self._attempt.new_variable(atom.args[1].sort)
                body = at(atom, x)
                self._age[x.name, x.sort] = self._oldness(atom) + 1
                self._witnesses.append((x, implies(body, atom)))
                self._add(facts.assume(implies(body, atom)), (atom, False), body)

    def _equal_sizes(self, equation: Term, relevant: _Relevant) -> None:
        for a, b in (equation.args, equation.args[::-1]):
            for size in (finite, card):
                is_wanted = size(a) in relevant.terms and b.args and self._is_new("equal", size(a), b)
                if is_wanted and (rule := congruence(size(a), size(b))):
                    self._add(rule, (equation, True), rule.formula.args[1])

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

    def _emptiness(self, relevant: _Relevant) -> None:
        for term in relevant.terms:
            if term.op in _SIZES and (term, True) not in relevant.literals and self._is_new("empty", term):
                self._add(self._counting.if_empty(term.args[0]), term)

    def _inclusions(self, model: Model, relevant: _Relevant) -> None:
        """Where the model has one set larger than another, ask whether it is a part of the other."""
        sets = list(dict.fromkeys(term.args[0] for term in relevant.terms if term.op in _SIZES))
        bounded = [S for S in sets if finite(S) in relevant.terms and model.value(finite(S))]

        def is_larger(S: Term, T: Term) -> bool:
            return card(S) in relevant.terms and (
                T not in sets or model.value(card(S)) > model.value(card(T))
            )

        pairs = (
            (S, T)
            for S in sets
            for T in dict.fromkeys((*filter(None, [base_of(S)]), *bounded, *_only_value(S)))
            if S is not T and S.sort == T.sort
            if (finite(S), False) in relevant.literals or is_larger(S, T)
            if self._is_new("inclusion", S, T)
        )
        for S, T in islice(pairs, _INCLUSIONS_A_ROUND):
            rule = self._counting.smaller(S, T)
            self._add(rule, finite(S))
            self._add(rule, card(S))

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
        x = pattern_var("x", atom.args[1].sort)
        body = at(atom, x)
        for pattern in subterms(body):
            if pattern.op in ("==", "!=") and x in pattern.args:
                yield from (side for side in pattern.args if side.roles.isdisjoint(_OPEN))
            if not pattern.args or not pattern.mentions(x) or is_interpreted(pattern):
                continue
            if pattern.op in QUANTIFIERS:
                continue
            matcher = Matcher([x, *(var(*key) for key in pattern.free if role_of(key[0]) is Role.BOUND)])
            flexible = pattern.op == "app" and pattern.role in _OPEN
            for term in relevant.terms:
                if term.op == pattern.op and (flexible or head(term) == head(pattern)):
                    if (pattern, term) not in self._found:
                        charge(30)
                        self._found[pattern, term] = _values_for(x, pattern, term, matcher)
                    yield from self._found[pattern, term]

    def _witnesses_under_binders(self, atom: Term, relevant: _Relevant) -> Iterator[Term]:
        """No pattern can find these, as they are not terms of the model."""
        for x, _ in self._witnesses:
            if x not in relevant.terms and any(other.mentions(x) for other, _ in relevant.literals):
                yield from () if atom.mentions(x) else (x,)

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


def _values_for(x: Term, pattern: Term, term: Term, matcher: Matcher) -> list[Term]:
    """A function that ignores its argument would match nearly anything."""
    if pattern.op == "app" and pattern.args[0] is x:
        return [term.args[0]]
    found = [binding[x] for binding in islice(matcher.match(pattern, term, {}), 2) if x in binding]
    return [value for value in found if value.op != "lambda" or value.args[0].mentions(value.args[1])]


def _only_value(members: Term) -> list[Term]:
    """An image may have one member, whatever it is an image of."""
    x = fresh_var("any", members.args[1].sort) if members.op == "image" else None
    return [] if x is None else [elements(at(members, x))]


def _at_hand(atom: Term, relevant: _Relevant) -> Iterable[Term]:
    sort = atom.args[1].sort
    if sort == "bool":
        return TRUE, FALSE
    if sort in NUMBERS:
        arguments = (arg for term in relevant.terms if term.op in ("app", "in") for arg in term.args)
        return [*arguments, *(term for term in relevant.terms if term.op in ("var", "num"))]
    terms = (*relevant.terms, *variables(*(other for other, _ in relevant.literals)))
    return [term for term in terms if is_subtype(term.sort, sort)] or [fresh_var("any", sort)]


def _is_worth_comparing(term: Term) -> bool:
    """Whether its arguments could be equal for a reason that only extensionality would find."""
    if term.op in ("forall", "exists", "set", "lambda", "in", "subset", "image", "nonempty"):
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
