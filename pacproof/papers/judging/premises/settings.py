"""One reading of a step as terms: its premises, from the most local to all, and its customary conditions."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce

from pacproof.logic.build import lam
from pacproof.logic.models.definitions import definitions_in
from pacproof.logic.term import TRUE, Term, any_of
from pacproof.logic.traversal import at, conjuncts, substitute, subterms, variables
from pacproof.logic.types import dist, kind_of
from pacproof.papers.context.facts import Fact
from pacproof.papers.judging.premises import conditions
from pacproof.papers.judging.premises.instances import domain_at, lower_bounds
from pacproof.papers.judging.searches import Givens
from pacproof.papers.judging.shapes import (
    bounded_name,
    comparison,
    outline,
    residual,
    signed_function,
    symbols,
)
from pacproof.papers.math import syntax
from pacproof.papers.math.api import Reading, letters

_ANY_REAL = (syntax.Property.REAL, syntax.Property.REAL_FUNCTION, syntax.Property.REAL_VALUED)
_SMALL = 9  # nodes in a hypothesis that only gives a range
_MOST_NEAR = 4  # premises of a kind, in a step that is one of many
_DEEPEST = 2  # definitions within definitions, likewise


@dataclass(frozen=True, eq=False)
class Premise:
    """`position` is that of its fact. What the notation itself implies has none."""

    formula: Term
    position: int | None = None
    fact: Fact | None = None

    @property
    def is_claimed(self) -> bool:
        """Whether the paper asserts it, and does not assume it."""
        return self.fact is not None and self.fact.role in ("step", "reason", "result")

    @cached_property
    def givens(self) -> Givens:
        return tuple(conditions.with_value(self.formula))


Premises = tuple[Premise, ...]


def givens_of(premises: Iterable[Premise], *further: Term) -> Givens:
    """Each given comes after those that give its terms values."""
    extra = (part for condition in further for part in conditions.with_value(condition))
    return tuple(dict.fromkeys([*(part for premise in premises for part in premise.givens), *extra]))


class Setting:
    def __init__(self, reading: Reading, facts: Sequence[Fact], cited: frozenset[int]) -> None:
        self.reading, self.claim, self.facts, self._cited = reading, reading.claim, facts, cited
        read = [
            Premise(part, k, fact)
            for k, (fact, formula) in enumerate(zip(facts, reading.assumptions, strict=False))
            for part in (conjuncts(formula) if formula is not None else ())
            # A convention such as 0 ln 0 = 0 is false as it is written.
            if part.free or part.nesting
        ]
        background = [Premise(part) for formula in reading.background for part in conjuncts(formula)]
        # Ranges come first, since they give the other premises' terms their values.
        ordered = sorted([*background, *read], key=lambda premise: premise.formula.size > _SMALL)
        distinct = {premise.formula: premise for premise in sorted(ordered, key=lambda p: not p.is_claimed)}
        self.premises = tuple(p for p in ordered if distinct[p.formula] is p and not self._restates(p))
        self.assumed = tuple(premise for premise in self.premises if not premise.is_claimed)

    def _restates(self, premise: Premise) -> bool:
        """A reason that is the step over again, with a common factor less, is no reason. A plain bound is."""
        role = premise.fact and premise.fact.role
        if role == "reason" and premise.formula.size > _SMALL:
            return outline(residual(premise.formula)) == outline(residual(self.claim))
        return role in ("step", "reason") and outline(premise.formula) == outline(self.claim)

    def is_cited(self, premise: Premise) -> bool:
        return premise.position in self._cited

    def spell(self, term: Term) -> str:
        return self.reading.latex(term)

    @cached_property
    def letter(self) -> dict[str, str]:
        """The paper's letter for each variable's name."""
        names = symbols(self.claim, *(premise.formula for premise in self.premises))
        return {name: _letter(self.reading.style.spellings.get(name, ())) for name in sorted(names)}

    def defined_by(self, premise: Premise) -> frozenset[str]:
        """One letter may be several variables, as in x_t and x_t(s), and a definition gives just one."""
        if premise.fact is None or premise.fact.role != "definition":
            return frozenset()
        names = frozenset(
            name for name in symbols(premise.formula) if self.letter.get(name) == premise.fact.defines
        )
        core = comparison(premise.formula) if len(names) > 1 else None
        return names if core is None else names & symbols(core.args[0]) or names

    @cached_property
    def definitions(self) -> Premises:
        """Of the claim's letters, and of the letters in those definitions."""
        found: dict[Premise, None] = {}
        while new := [
            premise
            for premise in self.premises
            if premise not in found
            and self.defined_by(premise) & symbols(self.claim, *(p.formula for p in found))
        ]:
            found.update(dict.fromkeys(new))
        return tuple(found)

    @cached_property
    def names(self) -> frozenset[str]:
        """Of the variables in the claim, with its definitions unfolded."""
        return symbols(self.claim, *(premise.formula for premise in self.definitions))

    @cached_property
    def ranges(self) -> Premises:
        """The small hypotheses that speak only of the claim's own variables."""
        return self.with_ranges([])

    @cached_property
    def core(self) -> Premises:
        """The claim's definitions, and the hypotheses that speak of nothing else."""
        return self.with_ranges(self.definitions, every_size=True)

    @cached_property
    def cited(self) -> Premises:
        return self.with_ranges([premise for premise in self.tied if premise.position in self._cited])

    @cached_property
    def tied(self) -> Premises:
        """Without what some other function can be chosen to meet, whatever the claim's variables are."""
        kept = self.premises
        while True:
            large = [premise for premise in kept if not _is_range(premise)]
            uses = Counter(x for premise in large for x in premise.formula.free)
            lone = {name for (name, sort), n in uses.items() if n == 1 and kind_of(sort) == "function"}
            lone -= self.names | self.ambient
            loose = [p for p in large if p.position not in self._cited and self._is_free_in(p, lone)]
            if not loose:
                return self._reached(kept)
            kept = tuple(premise for premise in kept if premise not in loose)

    def _is_free_in(self, premise: Premise, lone: set[str]) -> bool:
        """One such function may still have a sign that matters."""
        own = lone & symbols(premise.formula)
        return len(own) > 1 or (bool(own) and own <= self.reading.opaque)

    def _reached(self, premises: Premises) -> Premises:
        """Those that the claim's variables lead to. A definition is reached only by what it defines."""
        entries = {p: self.defined_by(p) or symbols(p.formula) - self.ambient for p in premises}
        names = self.names
        while True:
            found = tuple(p for p in premises if entries[p] & names or not entries[p])
            if (wider := names | symbols(*(premise.formula for premise in found))) == names:
                return found
            names = wider

    @cached_property
    def groups(self) -> list[Premises]:
        """The premises beyond the ranges, a fact at a time, in the order in which a reader would try them."""

        def rank(premise: Premise) -> tuple[int, int, int]:
            kind = 0 if premise in self.definitions else 1 if premise.position in self._cited else 2
            foreign = len(symbols(premise.formula) - self.names - self.ambient)
            return kind, foreign if kind else 0, -(premise.position or 0) if kind else 0

        bounds = self.with_ranges([p for p in self.tied if _is_range(p) and self.bears(p)])
        rest = self.grouped(sorted((p for p in self.tied if not _is_range(p)), key=rank))
        count = len({premise.position for premise in self.definitions})
        return [*rest[:count], bounds, *rest[count:]]

    @cached_property
    def direct(self) -> Premises:
        """The comparisons of one of the claim's parts that speak of nothing but its variables."""
        parts = {outline(part) for part in subterms(self.claim) if part.args and part.free}
        own = symbols(self.claim) | self.ambient
        found = [
            premise
            for premise in self.tied
            if premise not in self.ranges and symbols(premise.formula) <= own
            if (core := comparison(premise.formula)) is not None
            and not parts.isdisjoint(map(outline, core.args))
        ]
        return tuple(found[-_MOST_NEAR:])

    @cached_property
    def needed_definitions(self) -> Premises:
        """Of what the two sides do not share. What they have alike can be anything."""
        core = comparison(residual(self.claim))
        left, right = (_atoms(self.claim), {}) if core is None else map(_atoms, core.args)
        names = frozenset(name for name in {*left, *right} if left.get(name) != right.get(name))
        found: list[Premise] = []
        for _ in range(_DEEPEST):
            found += [p for p in self.definitions if p not in found and self.defined_by(p) & names]
            names |= symbols(*(premise.formula for premise in found))
        return tuple(found[: 2 * _MOST_NEAR])

    @cached_property
    def near(self) -> Premises:
        """The few other premises that bring in least that is new. They come after what the step cites."""
        names = symbols(self.claim, *(premise.formula for premise in self.needed_definitions)) | self.ambient
        turning = symbols(residual(self.claim)) - self.ambient
        others = [p for p in self.tied if p not in (*self.ranges, *self.definitions)]

        def is_near(premise: Premise) -> bool:
            own = symbols(premise.formula)
            if premise.position in self._cited or own <= names:
                return not own.isdisjoint(names - self.ambient)
            # A new letter matters only as a bridge between two premises.
            new, rest = own - names, (symbols(p.formula) for p in others if p is not premise)
            return (
                len(new) == 1 and bool(own & turning) and any(r - names == new and r & turning for r in rest)
            )

        def rank(premise: Premise) -> tuple[bool, bool, int, int]:
            own = symbols(premise.formula)
            is_marked = premise in self.direct or premise.position in self._cited
            return not is_marked, not own <= names, -len(own & turning), -(premise.position or 0)

        found = sorted(filter(is_near, others), key=rank)
        return (*filter(_is_range, found), *[p for p in found if not _is_range(p)][:_MOST_NEAR])

    def values_of(self, claim: Term) -> tuple[Term, ...]:
        """The conditions under which its terms have values, and so have the functions that it applies."""
        unfolded = claim
        for premise in (p for p in self.definitions if p.givens[-1] is not p.formula):
            found = next(definitions_in(premise.formula), None)
            if found and found.parameters and not any(found.shifts) and not found.uses(found.function):
                body = reduce(lambda inner, x: lam(x, inner), reversed(found.parameters), found.body)
                unfolded = substitute(unfolded, {found.function: body})
        values = conditions.plain_values((claim, unfolded), [p.formula for p in self.ranges])
        indices = conditions.in_range([claim], [premise.formula for premise in self.assumed])
        return (*indices, *values, *self._within_ranges(claim))

    def _within_ranges(self, claim: Term) -> list[Term]:
        """A sequence that is defined for k = 1, ..., n has a value at k - 1 only if that lies there too."""
        found: list[Term] = []
        for premise in self.definitions:
            applied = (
                p for p in subterms(claim) if p.op == "app" and p.args[0].name in self.defined_by(premise)
            )
            found += (bound for call in applied for bound in lower_bounds(premise.formula, call))
        return [bound for bound in dict.fromkeys(found) if bound.free <= claim.free]

    @cached_property
    def domains(self) -> Givens:
        """That the claim takes each function of a real number where one of its definitions applies."""
        slopes = (part for part in subterms(self.claim) if part.op == "derivative")
        parts = subterms(self.claim, *(_at_its_point(slope) for slope in slopes))
        found = []
        for call in (part for part in parts if part.op == "app" and part.free <= self.claim.free):
            own = (p.formula for p in self.definitions if call.args[0].name in self.defined_by(p))
            if cases := [case for formula in own for case in domain_at(formula, call)]:
                found.append(any_of(*cases))
        return givens_of((), *(case for case in found if case is not TRUE))

    def grouped(self, premises: Sequence[Premise]) -> list[Premises]:
        """By their facts, each with the ranges of its variables."""
        groups: dict[int | None, list[Premise]] = {}
        for premise in premises:
            groups.setdefault(premise.position, []).append(premise)
        return [self.with_ranges(group) for group in groups.values()]

    def tied_at(self, positions: Collection[int | None]) -> Premises:
        """The tied premises of those facts, as another reading names them."""
        return tuple(premise for premise in self.tied if premise.position in positions)

    def joined(self, *parts: Premises) -> Premises:
        """In one order, so that equal sets make equal questions."""
        wanted = {premise.formula: premise for part in parts for premise in part}
        known = [premise for premise in self.premises if wanted.pop(premise.formula, None)]
        return *known, *wanted.values()

    def bears(self, premise: Premise) -> bool:
        """Whether it speaks of one of the claim's variables, and not just in order to define another."""
        return not self.defined_by(premise) and bool(self.names & symbols(premise.formula) - self.ambient)

    @property
    def ambient(self) -> frozenset[str]:
        """The probability space, which every statement about random things shares."""
        return frozenset([self.reading.style.ambient, "outcome"])

    def is_random(self, formula: Term) -> bool:
        """Whether it speaks of the outcomes of the claim's probability space."""
        spaces = [x.sort for x in variables(self.claim) if x.name == self.reading.style.ambient]
        return any(dist(part.sort) in spaces or part.sort in spaces for part in subterms(formula))

    def with_ranges(self, chosen: Sequence[Premise], *, every_size: bool = False) -> Premises:
        """With the hypotheses that speak only of the variables in these and in the claim."""
        known = symbols(self.claim, *(premise.formula for premise in chosen)) | self.ambient
        return tuple(
            premise
            for premise in self.premises
            if premise in chosen
            or (
                not premise.is_claimed
                and symbols(premise.formula) <= known
                and (every_size or _is_range(premise))
            )
        )

    def ranges_for(self, formulas: Sequence[Term]) -> Premises:
        """The hypotheses and definitions that may tell whether these hold."""
        names = symbols(*formulas) - self.ambient
        near = [
            p for p in self.assumed if p in self.definitions or (_is_range(p) and symbols(p.formula) & names)
        ]
        return self.with_ranges(near)

    @cached_property
    def values(self) -> tuple[Term, ...]:
        """The conditions under which the claim's terms have values."""
        return self.values_of(self.claim)

    @cached_property
    def signs(self) -> tuple[Term, ...]:
        """The customary conditions on the numbers in the claim and in its definitions."""
        fixed = {letter for fact in self.facts if fact.formula for letter in _said_to_be_real(fact.formula)}
        described = {name for name, letter in self.letter.items() if letter in fixed} | self.reading.opaque
        described = described.union(*map(self.defined_by, self.premises))
        # Or the step would be its own condition.
        described |= {bounded_name(self.claim), signed_function(self.claim)}
        formulas = [self.claim, *(premise.formula for premise in self.definitions)]
        stated = [premise.formula for premise in self.assumed]
        return tuple(conditions.signs(formulas, stated, described, self.letter))


@cache
def _letter(spelling: tuple[str | int, ...]) -> str:
    from pacproof.papers.math.api import head, parse_formula
    from pacproof.papers.tex.tokens import tokenize

    try:
        expr = parse_formula(list(tokenize("".join(p if isinstance(p, str) else "0" for p in spelling), "")))
    except Exception:
        return ""
    return head(expr) or min(letters(expr), default="")


def _at_its_point(term: Term) -> Term:
    return _at_its_point(at(term, term.args[2])) if term.op == "derivative" else term


def _atoms(term: Term) -> dict[str, set[str]]:
    """For each variable, what it is applied to."""
    found: dict[str, set[str]] = {name: set() for name in symbols(term)}
    for part in subterms(term):
        if part.op == "app" and part.args[0].name in found:
            found[part.args[0].name].add(outline(part))
    return found


def letters_of(facts: Iterable[Fact]) -> frozenset[str]:
    return frozenset().union(*(fact.letters for fact in facts))


def _is_range(premise: Premise) -> bool:
    return premise.fact is None or (premise.fact.role == "hypothesis" and _is_small(premise.formula))


@lru_cache(maxsize=1024)
def _is_small(formula: Term) -> bool:
    own = [part for part in subterms(formula) if part.op not in ("forall", "implies", "in", "range")]
    return len(own) <= _SMALL + 2


def _said_to_be_real(formula: syntax.Expr) -> frozenset[str]:
    match formula:
        case syntax.Says(said, subject, _) if said in _ANY_REAL:
            return letters(subject)
        case syntax.Relation((subject, syntax.Symbol(r"\mathbb{R}")), (r"\in",)):
            return letters(subject)
    return frozenset()
